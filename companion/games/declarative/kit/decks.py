"""Which deck each value's card is in, and which choices those cards speak for."""

from collections.abc import Collection, Iterator

from companion.games.declarative.file.conditions import named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import OptionSpec, PickSpec
from companion.games.declarative.file.shapes import When
from companion.games.declarative.reading.consequences import drawn_for


def _only_marks(given: OptionSpec | PickSpec) -> bool:
    return isinstance(given, PickSpec) and bool(given.among) and not given.from_


class Decks:
    def __init__(self, design: Design, boxes: Collection[str]) -> None:
        self._design = design
        self.there = {
            key: [word for word in design.values[key] if pool.values[word].is_in(boxes)]
            for key, pool in design.pools.items()
        }
        """For each list, option and pick, its values that are in the boxes."""
        self.home: dict[tuple[str, str], str] = {}
        """By a list's key and an id, the option or pick whose deck has that card."""
        drawn = [key for key, given in design.choosers.items() if self._is_drawn(key, given)]
        for key in sorted(drawn, key=lambda key: bool(design.choosers[key].when or design.choosers[key].unless)):
            for word in self.there[key]:
                self.home.setdefault((design.pools[key].key, word), key)
        self.keys = [key for key in drawn if key in self.home.values()]
        """Those that have a deck."""
        speaking = {key for key in drawn if key in self.keys or not self._follows(key)}
        self.on_cards = speaking | {design.pools[key].key for key in speaking}
        """Their lines are on their values' cards. Another pick's are on the card that calls for it."""

    def _is_drawn(self, key: str, given: OptionSpec | PickSpec) -> bool:
        return key in self._design.pools and not _only_marks(given) and (isinstance(given, PickSpec) or given.rolled)

    def _follows(self, key: str) -> bool:
        return any(picks_behind(self._design, named_in(when)) for when in self.calls(key))

    def calls(self, key: str) -> Iterator[When]:
        """The conditions under which an option or a pick has anything."""
        if (given := self._design.choosers.get(key)) and given.when:
            yield given.when
        if isinstance(given, PickSpec) and (tally := drawn_for(self._design, given)):
            yield tuple({each: tally.get("with") or [{}]} for each in tally["of"])

    def cards(self, key: str, match: object = None) -> list[str]:
        """The values that have a card, among those of a list, an option or a pick that fit."""
        pool = self._design.pools[key]
        fitting = pool.fitting(match)
        return [word for word in self.there[key] if word in fitting and (pool.key, word) in self.home]

    def decks_for(self, key: str) -> list[str]:
        pool = self._design.pools[key]
        return list(dict.fromkeys(self.home[pool.key, word] for word in self.cards(key)))

    def is_in_doubt(self, key: str, word: str) -> bool:
        """Whether a card that is drawn might be for another choice than this, so that it must say which it means."""
        design = self._design
        marked = {parent for pick in design.picks for parent in pick.among if pick.from_}
        others = (each for each in design.takers[design.pools[key].key] if each != key and each not in marked)
        return key in design.choosers and any(each in self.on_cards and word in design.values[each] for each in others)
