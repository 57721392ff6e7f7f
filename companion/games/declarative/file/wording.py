"""From the names and texts in a game's file to what players read.

A shipped game's become Messages. In a player's own file they are that player's words, and are never translated.
"""

from collections.abc import Callable
from dataclasses import dataclass

from companion.engine.content.places import PLACEHOLDER, place_name, template_of
from companion.engine.messages import Message, Text, msg

OWN_WORDS = "a player's own words"
"""The context of a player's text that has places. No catalog has it, so the text stays as it was written."""


@dataclass(frozen=True)
class Wording:
    templates: frozenset[str] = frozenset()
    """Those that translators are given. A player's own file has none."""
    long_names: frozenset[str] = frozenset()
    """The names of a shipped game that need a roomy layout."""
    context: str = ""
    """A shipped game's id."""

    def plain(self, written: str) -> Text:
        """A name, or a text in which braces mean nothing."""
        return Message(written, context=self.context) if written in self.templates else written

    def with_places(self, written: str, value_of: Callable[[str], Text | int]) -> Text:
        """`value_of` is given what stands between each pair of braces."""
        if not (names := list(dict.fromkeys(PLACEHOLDER.findall(written)))):
            return self.plain(written)
        if self.templates and (template := template_of(written)) in self.templates:
            return Message(template, tuple((place_name(name), value_of(name)) for name in names), context=self.context)
        # A player's names may hold any sign, so their places are numbered.
        places = {name: str(number) for number, name in enumerate(names, 1)}
        template = PLACEHOLDER.sub(lambda found: f"{{{places[found[1]]}}}", written)
        return Message(template, tuple((places[name], value_of(name)) for name in names), context=OWN_WORDS)

    def is_short(self, name: Text, most: int) -> bool:
        """Only a player's own words are measured, since they are the same for every reader."""
        if isinstance(name, str):
            return len(name) <= most and name not in self.long_names
        return not (isinstance(name, Message) and name.template in self.long_names)


OWN_WORDING = Wording()


def player_name(number: int) -> Text:
    return msg("Player {number}", number=number)
