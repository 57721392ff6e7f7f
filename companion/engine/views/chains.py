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


class Traits(NamedTuple):
    """What a card, or a set of them, brings to a chain besides its value."""

    names: frozenset[str] = frozenset()
    fails_with: frozenset[str] = frozenset()
    """The chain fails if another of its cards has one of these names."""
    once: frozenset[tuple[str, int]] = frozenset()
    """Named values that are added once, however many cards bring them."""

    def clashes(self, other: "Traits") -> bool:
        return bool(self.names & other.fails_with or other.names & self.fails_with)

    def joined(self, other: "Traits") -> "Traits":
        return Traits(self.names | other.names, self.fails_with | other.fails_with, self.once | other.once)

    @property
    def value(self) -> int:
        return sum(value for _, value in self.once)


@dataclass(frozen=True)
class Link:
    """One card of a chain. One that `settles` it never draws `again`."""

    value: int = 0
    settles: Settled = ""
    again: bool = False
    traits: Traits = field(default_factory=Traits)


class Ending(NamedTuple):
    settled: Settled
    total: int


def ending_of(chain: Iterable[Link]) -> Ending:
    """A failure outweighs a success."""
    traits, total, settled = Traits(), 0, set()
    for link in chain:
        settled.add("fail" if traits.clashes(link.traits) else link.settles)
        traits, total = traits.joined(link.traits), total + link.value
    return Ending("fail" if "fail" in settled else "succeed" if "succeed" in settled else "", total + traits.value)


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


_Sets = dict[Traits, Counter[tuple[int, int]]]
"""By their traits, how many sets of cards have each size and total."""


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
    named = frozenset().union(*(link.traits.fails_with for link, _ in present))
    merged = Counter[Link]()
    for link, copies in present:
        merged[replace(link, traits=link.traits._replace(names=link.traits.names & named))] += copies
    return merged


def _with_copies(sets: _Sets, link: Link, copies: int, work: _Work) -> _Sets:
    """Each set, with any number of these cards that doesn't make it fail."""
    found: _Sets = defaultdict(Counter, {traits: ways.copy() for traits, ways in sets.items()})
    most = 1 if link.traits.clashes(link.traits) else copies
    for traits, ways in sets.items():
        work.spend(len(ways) * (most + 1))
        if traits.clashes(link.traits):
            continue
        larger = found[traits.joined(link.traits)]
        for more in range(1, most + 1):
            chosen, added = comb(copies, more), more * link.value
            for (size, total), so_far in ways.items():
                larger[size + more, total + added] += so_far * chosen
    return found


def endings(heap: Iterable[tuple[Link, int]], most_steps: int) -> Endings:
    """`heap` has each card with its copies. A chain that uses them all ends there. Raises `TooMuchWork`."""
    cards, work = _merged(heap), _Work(most_steps)
    size = cards.total()
    sets: _Sets = {Traits(): Counter({(0, 0): 1})}
    for link in sorted((link for link in cards if link.again), key=cards.__getitem__):
        sets = _with_copies(sets, link, cards[link], work)
    orders_after = [factorial(n) * factorial(size - n - 1) for n in range(size)]
    last = [link for link in cards if not link.again and link.settles != "fail"]
    totals, succeeding = Counter[int](), 0
    for traits, ways in sets.items():
        leading = Counter[int]()
        for (length, total), count in ways.items():
            if length == size:
                totals[total + traits.value] += count * factorial(size)
            else:
                leading[total] += count * orders_after[length]
        work.spend(len(ways) + len(leading) * len(last))
        for link in (link for link in last if not traits.clashes(link.traits)):
            if link.settles:
                succeeding += leading.total() * cards[link]
                continue
            added, copies = link.value + traits.joined(link.traits).value, cards[link]
            for total, count in leading.items():
                totals[total + added] += count * copies
    return Endings(factorial(size), totals, succeeding)
