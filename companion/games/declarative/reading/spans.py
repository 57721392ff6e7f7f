"""The least and the most that a file's amounts can come to, over every setup."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from companion.games.declarative.file.amounts import form_of
from companion.games.declarative.file.braces import about_each
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import PickSpec
from companion.games.declarative.file.shapes import MOST_PICKED


@dataclass(frozen=True)
class Repeating:
    """The entry being read is there once for each picked value."""

    keys: Sequence[str]
    tables: Sequence[Mapping[str, Any]]
    """Of the values that it may be for."""
    times: int
    names: Sequence[str]
    """Those besides `each` that may stand in its braces."""


class Spans:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.picked = dict.fromkeys(design.option_by_key, (1, 1))
        """The fewest and the most values of each option and pick that applies. Picks are added as they are read."""
        self._never_empty = set(design.option_by_key)
        self.each: Repeating | None = None
        self._of_attribute: dict[str, tuple[int, int]] = {}

    def most_picked(self, key: str) -> int:
        if key in self.design.wholes:
            return len(self.design.values[key])
        return sum(self.picked.get(each, (0, MOST_PICKED))[1] for each in self.design.takers.get(key, (key,))) or 1

    def note_pick(self, key: str, pick: PickSpec, fewest: int, most: int) -> None:
        """Of a checked pick, so that amounts which name it can be bounded."""
        self.picked[key] = fewest, most
        if fewest and not (pick.when or pick.unless or pick.optional or pick.among):
            self._never_empty.add(key)
        self._of_attribute.clear()

    @contextmanager
    def for_each(self, keys: Sequence[str], match: object, names: Sequence[str] = ()) -> Iterator[int]:
        """Within it, `each` is a value of `keys` that fits the match. It gives the most that there can be."""
        pools = dict.fromkeys(self.design.pools[key] for key in keys)
        tables = [pool.values[word].table for pool in pools for word in pool.fitting(match)]
        self.each = Repeating(keys, tables, min(len(tables), sum(map(self.most_picked, keys))), names)
        try:
            yield self.each.times
        finally:
            self.each = None

    def _attribute_span(self, key: str, attribute: str) -> tuple[int, int]:
        found = (value.get(attribute, 0) for value in self.design.values[key].values())
        lows, highs = map(sorted, zip(*map(self.of, found), strict=True))
        most, ends = self.most_picked(key), [lows[0], highs[-1], *([] if key in self._never_empty else [0])]
        return min(*ends, sum(lows[:most])), max(*ends, sum(highs[-most:]))

    def of(self, given: Any) -> tuple[int, int]:
        """The least and the most that a checked amount can be."""
        fewest, most = self.design.players[0], self.design.players[-1]
        match form_of(self.design, given):
            case "players":
                return fewest, most
            case "attribute" if self.each and (attribute := about_each(given)):
                spans = [self.of(table.get(attribute, 0)) for table in self.each.tables] or [(0, 0)]
                return min(low for low, _ in spans), max(high for _, high in spans)
            case "attribute":
                if given not in self._of_attribute:
                    self._of_attribute[given] = self._attribute_span(*given.split("."))
                return self._of_attribute[given]
            case "sum":
                lows, highs = zip(*map(self.of, given), strict=True)
                return sum(lows), sum(highs)
            case "table":
                lows, highs = zip(*map(self.of, next(iter(given.values())).values()), strict=True)
                return min(lows), max(highs)
            case "per_player":
                low, high = self.of(given["per_player"])
                return min(low * fewest, low * most), max(high * fewest, high * most)
            case "conditional":
                low, high = self.of(given["value"])
                return min(low, 0), max(high, 0)
            case "tally":
                lows, highs = zip(*(self._tally_span(key, given) for key in given["of"]), strict=True)
                return sum(lows), sum(highs)
        return given, given

    def _tally_span(self, key: str, tally: Mapping[str, Any]) -> tuple[int, int]:
        fitting, most = self.design.pools[key].fitting(tally.get("with")), self.most_picked(key)
        values = [value for word, value in self.design.values[key].items() if word in fitting]
        spans = [self.of(value.get(tally["sum"], 0)) if "sum" in tally else (1, 1) for value in values]
        lows, highs = sorted(min(low, 0) for low, _ in spans), sorted(max(high, 0) for _, high in spans)
        return sum(lows[:most]), sum(highs[-most:])
