"""How a randomiser's choices are spelt in a setup code. None of it depends on a list's length, so lists may grow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.engine.setups.code_bits import BitReader, spell_number
from companion.engine.setups.options import Choices, Flag, Listing, One, Places, Several
from companion.games.declarative.file.shapes import BOXES

_WIDEST = 14
"""Bits, for the longest list that a file may have."""
_MOST_BOXES = 100


def _spell_values(option: Listing, values: Sequence[object]) -> str:
    """The width of the largest number, and then each in that width."""
    numbers = [option.by_value[value].number for value in values]
    width = (max(numbers) + 1).bit_length()
    return spell_number(width, 4) + "".join(spell_number(number, width) for number in numbers)


def _unspell_values(option: Listing, reader: BitReader, length: int) -> list[str | int]:
    if not (width := reader.number(4, _WIDEST)):
        raise reader.unknown()
    numbers = [reader.number(width) for _ in range(length)]
    known = {choice.number: choice.value for choice in option.values}
    if not known.keys() >= set(numbers):
        raise reader.unknown()
    return [known[number] for number in numbers]


class TickedBoxes(Several):
    """A bit for each box, up to the last one that is not as it starts."""

    def spell(self, choices: Choices) -> str:
        changed = self._mask(choices[self.id]) ^ self._mask(self.default)
        return "1" + spell_number(changed.bit_length(), 6) + f"{changed:b}"[::-1] if changed else "0"

    def unspell(self, reader: BitReader, earlier: Choices) -> list[str | int]:
        length = reader.number(6, _MOST_BOXES) if reader.bit() else 0
        changed = {number for number in range(length) if reader.bit()}
        if max(changed, default=0) >= len(self.values):
            raise reader.unknown()
        return [box.value for box in self.values if (box.value in self.default) != (box.number in changed)]


@dataclass(frozen=True)
class BoxFlag(Flag):
    """An option that comes with a box takes no room unless that is ticked, so a new box may bring one."""

    boxes: frozenset[str] = field(kw_only=True)

    def spell(self, choices: Choices) -> str:
        return "" if self.boxes.isdisjoint(choices[BOXES]) else super().spell(choices)

    def unspell(self, reader: BitReader, earlier: Choices) -> bool:
        return self.default if self.boxes.isdisjoint(earlier[BOXES]) else super().unspell(reader, earlier)


@dataclass(frozen=True)
class BoxOne(One):
    """As `BoxFlag`, for an option that has values."""

    boxes: frozenset[str] = field(kw_only=True)

    def spell(self, choices: Choices) -> str:
        return "" if self.boxes.isdisjoint(choices[BOXES]) else super().spell(choices)

    def unspell(self, reader: BitReader, earlier: Choices) -> str | int | None:
        return self.default if self.boxes.isdisjoint(earlier[BOXES]) else super().unspell(reader, earlier)


@dataclass(frozen=True)
class ListPlaces(Places):
    """A pick from a list."""

    def spell(self, choices: Choices) -> str:
        places = choices[self.id]
        return "1" + spell_number(len(places), 4) + _spell_values(self, places) if places else "0"

    def unspell(self, reader: BitReader, earlier: Choices) -> list[object]:
        return [*_unspell_values(self, reader, reader.number(4, self.most))] if reader.bit() else []


@dataclass(frozen=True)
class ListPlace(One):
    """A pick of one value from a list, which is null where it doesn't apply."""

    def spell(self, choices: Choices) -> str:
        return "0" if choices[self.id] is None else "1" + _spell_values(self, [choices[self.id]])

    def unspell(self, reader: BitReader, earlier: Choices) -> str | int | None:
        return _unspell_values(self, reader, 1)[0] if reader.bit() else None
