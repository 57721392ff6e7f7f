"""Which of a game's options and picks bear on each other. The rest are drawn by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.declarative.file.amounts import named_in_amount
from companion.games.declarative.file.conditions import choosers_behind, named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import PickSpec
from companion.games.declarative.reading.limits import named_in_limit, seated_picks


@dataclass(frozen=True)
class Ties:
    options: tuple[str, ...]
    """Those that can decide whether a roll has an answer."""
    picks: tuple[str, ...]
    """Those that the roller draws."""
    seated: frozenset[str]
    """The picks whose values are told apart player by player."""
    waiting: frozenset[str]
    """The picks whose `when` or `unless` names a pick."""
    counting: frozenset[str]
    """The picks whose count depends on picks."""


def named_in_count(design: Design, pick: PickSpec) -> list[str]:
    return [key for end in pick.ends or (pick.count,) for key in named_in_amount(design, end)]


def _tied(design: Design) -> Iterator[str]:
    for key, option in design.option_by_key.items():
        if not option.chance and (named := [*named_in(option.when, option.unless)]):
            yield from (key, *named)
    for key, pick in design.pick_by_key.items():
        named = [*named_in(pick.when, pick.unless), *pick.among, *set(named_in_count(design, pick)) - {"players"}]
        if named or pick.later or pick.ends:
            yield from (key, *named)
    for limit in design.limits:
        yield from named_in_limit(design, limit)
    for wish in design.wishes:
        yield from (each for key in wish.of for each in (key, design.pools[key].key))
    for pool in set(design.pools.values()):
        if pool.key in design.wholes:
            continue
        if pool.conditional or len(design.takers[pool.key]) > 1:
            yield pool.key
        for value in pool.conditional:
            yield from named_in(value.requires, value.excludes)


def ties_in(design: Design) -> Ties:
    tied, picks = set(choosers_behind(design, _tied(design))), design.pick_by_key
    return Ties(
        tuple(key for key in design.option_by_key if key in tied),
        tuple(key for key in picks if key in tied),
        seated_picks(design),
        frozenset(key for key, pick in picks.items() if picks_behind(design, named_in(pick.when, pick.unless))),
        frozenset(key for key, pick in picks.items() if picks_behind(design, named_in_count(design, pick))),
    )
