"""A layout in which some choices are still open. Its texts name those in square brackets."""

from dataclasses import dataclass

from companion.engine.messages import Text, msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.braces import about_each, about_player
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.shapes import FOR, PLAYER
from companion.games.declarative.setup.layout import Layout


def names_by_key(design: Design) -> dict[str, str]:
    parts = (*design.options, *design.picks, *design.lists, *design.figures, *design.counters, *design.tracks)
    return {design.key(name): name for name in (vars(each)["name"] for each in parts)}


def _blank(name: Text) -> Text:
    return msg("[{name}]", name=name)


@dataclass(frozen=True)
class Sketch(Layout):
    unknown: frozenset[str] = frozenset()
    """The keys of the open choices, and of the figures that depend on them."""
    unknown_each: str = ""
    """The key that an entry's `each` names, where no value is in hand."""
    drawn_for: Text = ""

    def _open(self, key: str, attribute: str) -> Text:
        is_name = attribute in ("", "name")
        return _blank(self.name(names_by_key(self.design)[key] if is_name else attribute.replace("_", " ")))

    def _in_braces(self, key: str) -> Text | int:
        owner, _, attribute = key.partition(".")
        return self._open(owner, attribute) if owner in self.unknown else super()._in_braces(key)

    def _of_subject(self, name: str) -> Text | int | None:
        if (self.subject or self.unknown_each) and self.design.in_braces(name) is None:
            if slug(name) == PLAYER:
                return _blank(msg("Player"))
            if slug(name) == FOR:
                return self.drawn_for or _blank(msg("its card"))
        if (self.subject or self.unknown_each) and (meant := about_player(self.design, name)):
            key, _, its_attribute = meant.partition(".")
            return self._open(key, its_attribute)
        if self.unknown_each and (attribute := about_each(name)):
            return self._open(self.unknown_each, attribute)
        return super()._of_subject(name)
