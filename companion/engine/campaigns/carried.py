"""The things that a campaign carries. They are declared, so that one form shows and corrects those of any game."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from companion.engine.errors import Invalid, quoted
from companion.engine.messages import Text, copies, msg, with_commas
from companion.engine.setups.options import Flag, Names, One, Places, Several
from companion.engine.text.parsing import whole

Carried = Mapping[str, Any]
"""A thing's id to its value, in JSON's types."""


@dataclass(frozen=True)
class Counts:
    """So many copies of each of some things, such as the make-up of a pile. Its value has no zeros."""

    kind = "counts"

    id: str
    label: Text
    names: Mapping[str, Text]
    """By id, in the order shown."""
    _: KW_ONLY
    most: int = 99
    """Of any one."""
    limits: Mapping[str, int] | None = None
    """For those that have a lower limit."""
    common: bool = True
    help: Text = ""

    @property
    def start(self) -> dict[str, int]:
        return {}

    def most_of(self, key: str) -> int:
        return (self.limits or {}).get(key, self.most)

    def read(self, raw: object) -> dict[str, int]:
        if not isinstance(raw, Mapping):
            raise Invalid(msg("{field} must give a number for each id.", field=self.id), self.id)
        for key in raw:
            if key not in self.names:
                raise Invalid(msg("{field} can't be {value}.", field=self.id, value=quoted(key)), self.id)
        counts = {key: whole(raw[key], f"{self.id}.{key}", 0, self.most_of(key)) for key in self.names if key in raw}
        return {key: count for key, count in counts.items() if count}

    def describe(self, value: Mapping[str, int]) -> Text:
        return with_commas(copies(count, self.names[key]) for key, count in value.items()) or msg("None")


@dataclass(frozen=True)
class Amount(One):
    """A number that play adds to and takes from. Its values are a range."""

    def within(self, number: int) -> int:
        return min(max(number, int(self.values[0].value)), int(self.values[-1].value))


Thing = Counts | Flag | Names | One | Places | Several
"""A number is a One whose values are `counting`."""


def completed(things: Sequence[Thing], *layers: Carried) -> dict[str, Any]:
    """Every thing, checked, from the last layer that has it."""
    given = {key: value for layer in layers for key, value in layer.items()}
    return {thing.id: thing.read(given[thing.id]) if thing.id in given else thing.start for thing in things}
