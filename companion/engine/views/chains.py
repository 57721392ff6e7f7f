"""Exact chances for a chain of draws from a heap, where some cards call for another and some settle the matter.

What a chain comes to doesn't depend on its order, so only the sets of cards that draw again are counted, by size and
total. A set of `n` comes first, and one given card right after it, in `n! (size - n - 1)!` of the heap's orders.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import comb, factorial
from typing import Literal, NamedTuple

from companion.engine.views.odds import TooMuchWork

Settled = Literal["", "fail", "succeed"]


class Marks(NamedTuple):
    """What a card, or a set of them, brings to a chain besides its value."""

    names: frozenset[str] = frozenset()
    fails_with: frozenset[str] = frozenset()
    """The chain fails if another of its cards has one of these names."""
    once: frozenset[tuple[str, int]] = frozenset()
    """Named values that are added once, however many cards bring them."""

    def clashes(self, other: "Marks") -> bool:
        return bool(self.names & other.fails_with or other.names & self.fails_with)

    def joined(self, other: "Marks") -> "Marks":
        return Marks(self.names | other.names, self.fails_with | other.fails_with, self.once | other.once)

    @property
    def value(self) -> int:
        return sum(value for _, value in self.once)


@dataclass(frozen=True)
class Link:
    """One card of a chain. One that `settles` it never draws `again`."""

    value: int = 0
    settles: Settled = ""
    again: bool = False
    marks: Marks = field(default_factory=Marks)


class Ending(NamedTuple):
    settled: Settled
    total: int


def ending_of(chain: Iterable[Link]) -> Ending:
    """A failure outweighs a success."""
    marks, total, settled = Marks(), 0, set()
    for link in chain:
        settled.add("fail" if marks.clashes(link.marks) else link.settles)
        marks, total = marks.joined(link.marks), total + link.value
    return Ending("fail" if "fail" in settled else "succeed" if "succeed" in settled else "", total + marks.value)


@dataclass(frozen=True)
class Endings:
    """In how many of a heap's `orders` its chain comes to each total, or succeeds outright. In the rest it fails."""

    orders: int
    totals: Mapping[int, int]
    succeeding: int

    def reaching(self, mark: int | None) -> Fraction:
        """The chance of that total or more, or of a success. With None, any total will do."""
        enough = sum(ways for total, ways in self.totals.items() if mark is None or total >= mark)
        return Fraction(enough + self.succeeding, self.orders)


_Sets = dict[Marks, Counter[tuple[int, int]]]
"""By their marks, how many sets of cards have each size and total."""


class _Work:
    def __init__(self, most: int) -> None:
        self._left = most

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork


def _merged(heap: Iterable[tuple[Link, int]]) -> Counter[Link]:
    """A name that nothing fails with makes no difference, so cards that differ only in that are counted together."""
    present = [(link, copies) for link, copies in heap if copies]
    feared = frozenset().union(*(link.marks.fails_with for link, _ in present))
    merged = Counter[Link]()
    for link, copies in present:
        merged[replace(link, marks=link.marks._replace(names=link.marks.names & feared))] += copies
    return merged


def _with_copies(sets: _Sets, link: Link, copies: int, work: _Work) -> _Sets:
    """Each set, with any number of these cards that doesn't make it fail."""
    found: _Sets = defaultdict(Counter, {marks: ways.copy() for marks, ways in sets.items()})
    most = 1 if link.marks.clashes(link.marks) else copies
    for marks, ways in sets.items():
        work.spend(len(ways) * (most + 1))
        if marks.clashes(link.marks):
            continue
        larger = found[marks.joined(link.marks)]
        for more in range(1, most + 1):
            chosen, added = comb(copies, more), more * link.value
            for (size, total), so_far in ways.items():
                larger[size + more, total + added] += so_far * chosen
    return found


def endings(heap: Iterable[tuple[Link, int]], most_steps: int) -> Endings:
    """`heap` has each card with its copies. A chain that uses them all ends there. Raises `TooMuchWork`."""
    cards, work = _merged(heap), _Work(most_steps)
    size = cards.total()
    sets: _Sets = {Marks(): Counter({(0, 0): 1})}
    for link in sorted((link for link in cards if link.again), key=cards.__getitem__):
        sets = _with_copies(sets, link, cards[link], work)
    orders_after = [factorial(n) * factorial(size - n - 1) for n in range(size)]
    last = [link for link in cards if not link.again and link.settles != "fail"]
    totals, succeeding = Counter[int](), 0
    for marks, ways in sets.items():
        leading = Counter[int]()
        for (length, total), count in ways.items():
            if length == size:
                totals[total + marks.value] += count * factorial(size)
            else:
                leading[total] += count * orders_after[length]
        work.spend(len(ways) + len(leading) * len(last))
        for link in (link for link in last if not marks.clashes(link.marks)):
            if link.settles:
                succeeding += leading.total() * cards[link]
                continue
            added, copies = link.value + marks.joined(link.marks).value, cards[link]
            for total, count in leading.items():
                totals[total + added] += count * copies
    return Endings(factorial(size), totals, succeeding)
