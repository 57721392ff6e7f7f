"""From the names and texts in a game's file to what players read.

A shipped game's become Messages. In a player's own file they are that player's words, which only that file translates.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.engine.content.places import PLACEHOLDER, filled, place_name, template_of
from companion.engine.content.translations import OWN_WORDS, reworded
from companion.engine.messages import Message, Text, msg


@dataclass(frozen=True)
class Wording:
    templates: frozenset[str] = frozenset()
    """Those that translators are given. A player's own file has none."""
    long_names: frozenset[str] = frozenset()
    """The names of a shipped game that need a roomy layout."""
    context: str = ""
    """A shipped game's id."""
    own: Mapping[str, Message] = field(default_factory=dict, hash=False)
    """The texts that a player's own file translates."""

    def plain(self, written: str) -> Text:
        """A name, or a text in which braces mean nothing."""
        return Message(written, context=self.context) if written in self.templates else self.own.get(written, written)

    def with_places(self, written: str, value_of: Callable[[str], Text | int]) -> Text:
        """`value_of` is given what stands between each pair of braces."""
        if not (names := list(dict.fromkeys(PLACEHOLDER.findall(written)))):
            return self.plain(written)
        if self.templates and (template := template_of(written)) in self.templates:
            return Message(template, tuple((place_name(name), value_of(name)) for name in names), context=self.context)
        # A player's names may hold any sign, so their places are numbered.
        places = {name: str(number) for number, name in enumerate(names, 1)}
        text = self.own.get(written) or Message(written, context=OWN_WORDS)
        text = reworded(text, lambda each: PLACEHOLDER.sub(lambda found: f"{{{places[found[1]]}}}", each))
        return filled(text, **{places[name]: value_of(name) for name in names})

    def is_short(self, name: Text, most: int) -> bool:
        """Only a player's own words are measured, in the longest of their languages, so every reader has one layout."""
        if isinstance(name, Message) and name.translations:
            return all(len(each) <= most for each in (name.template, *dict(name.translations).values()))
        if isinstance(name, str):
            return len(name) <= most and name not in self.long_names
        return not (isinstance(name, Message) and name.template in self.long_names)


OWN_WORDING = Wording()


def player_name(number: int) -> Text:
    return msg("Player {number}", number=number)
