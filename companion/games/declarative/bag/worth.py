"""What a token is worth in a test, and how a test ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypedDict

from companion.engine.views.chains import Endings, Link, Settled, Traits, ending_of, endings
from companion.engine.views.odds import TooMuchWork
from companion.engine.views.view import Copies
from companion.games.declarative.bag.layout import BagLayout, BagToken
from companion.games.declarative.file.bag import FAIL, SUCCEED, WorthSpec

MOST_STEPS = 50_000
"""Of arithmetic, for one screen's odds."""


class OwnValue(TypedDict):
    """What players have said that a token is worth, in place of what the file says."""

    value: int | str
    again: bool


class Circumstances(TypedDict):
    """All that players have set for a test."""

    player: int
    skill: int
    difficulty: int
    counts: dict[str, int]
    """By the id of the first player's counter."""
    holding: list[str]
    """The ids of the conditions that hold."""
    values: dict[str, OwnValue]


def _plain(value: object, again: bool, traits: Traits) -> Link:
    if value in (FAIL, SUCCEED):
        return Link(settles="fail" if value == FAIL else "succeed", traits=traits)
    return Link(value if isinstance(value, int) else 0, again=again, traits=traits)


def _held(worth: WorthSpec, count: int) -> int:
    """Halved first, and then kept within its limits."""
    if worth.halved:
        count = (count + 1 if worth.halved == "up" else count) // 2
    if worth.at_least is not None:
        count = max(count, worth.at_least)
    return count if worth.at_most is None else min(count, worth.at_most)


def _count(layout: BagLayout, words: str, now: Circumstances) -> int:
    return now["counts"].get(layout.counts[words].counter.id, 0)


def _usual(layout: BagLayout, token: BagToken, now: Circumstances) -> Link:
    """While none of its conditions holds."""
    worth = token.worth
    traits = Traits(
        frozenset([token.face.id]),
        frozenset([layout.token_ids[worth.fails_with]] if worth.fails_with else ()),
        frozenset([(worth.cancels, -_count(layout, worth.cancels, now))] if worth.cancels else ()),
    )
    link = _plain(worth.value, worth.again, traits)
    if worth.per:
        return replace(link, value=link.value * _held(worth, _count(layout, worth.per, now)) + worth.plus)
    return link


def link_of(layout: BagLayout, face: str, now: Circumstances) -> Link:
    """A card that players have brought in from another pile is worth 0."""
    if (token := layout.tokens.get(face)) is None:
        return Link()
    usual = _usual(layout, token, now)
    if own := now["values"].get(face):
        return _plain(own["value"], own["again"], Traits(usual.traits.names))
    instead = next((each for each in token.worth.instead if layout.conditions[each.if_].id in now["holding"]), None)
    if instead is None:
        return usual
    link = _plain(instead.value, instead.again, usual.traits)
    if not instead.also:
        return link
    other = _usual(layout, layout.tokens[layout.token_ids[instead.also]], now)
    again = (link.again or other.again) and not other.settles
    return Link(link.value + other.value, other.settles, again, link.traits.joined(other.traits))


def goes_on(chain: Sequence[Link]) -> bool:
    """Whether another token must be drawn."""
    return chain[-1].again and not ending_of(chain).settled


@dataclass(frozen=True)
class Verdict:
    settled: Settled
    total: int
    """The skill with the tokens. It is never below 0."""
    margin: int

    @property
    def passed(self) -> bool:
        return self.settled == "succeed" if self.settled else self.margin >= 0


def verdict_of(chain: Iterable[Link], now: Circumstances) -> Verdict:
    ending = ending_of(chain)
    total = max(0, now["skill"] + ending.total)
    return Verdict(ending.settled, total, total - now["difficulty"])


def endings_of(layout: BagLayout, inside: Sequence[Copies], now: Circumstances) -> Endings | None:
    """None for an empty bag, or where it would take too much work."""
    try:
        return endings(((link_of(layout, each.id, now), each.count) for each in inside), MOST_STEPS) if inside else None
    except TooMuchWork:
        return None


def chance_to_pass(found: Endings, skill: int, difficulty: int) -> Fraction:
    """A total below 0 counts as 0, so any total meets a difficulty of 0."""
    return found.reaching(difficulty - skill if difficulty else None)
