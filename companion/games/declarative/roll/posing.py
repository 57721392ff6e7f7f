"""Puts a game's picks and limits to the roller, once its options are settled."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, NamedTuple

from companion.engine.roller.meter import WorkMeter
from companion.engine.roller.problem import ALWAYS, NEVER, Demand, Draw, Test
from companion.games.declarative.file.amounts import amount
from companion.games.declarative.file.conditions import applies, named_in, picks_behind, tables_in, word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.pools import ListedValue, Pool
from companion.games.declarative.file.setup_parts import PickSpec
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.roll.options import takes_from_list
from companion.games.declarative.roll.ties import Ties
from companion.games.declarative.roll.translating import (
    MOST_LOOKS,
    Sum,
    Translator,
    added,
    all_hold,
    any_holds,
    negated,
)

ReasonKind = Literal["limit", "wish", "requires", "excludes", "kept", "banned", "passed", "length", "absent", "twice"]


class Reason(NamedTuple):
    """Why a demand is made. The roller knows it by its `id`."""

    kind: ReasonKind
    key: str
    """A limit's place in the file; or the key of a wish, a list, an option or a pick."""
    details: tuple[str, ...] = ()
    """The ids of the values that it is about, or a count."""

    @property
    def id(self) -> str:
        return " ".join((self.kind, self.key, *self.details))

    @classmethod
    def of(cls, demand_id: str) -> "Reason":
        kind: Any
        kind, key, *details = demand_id.split(" ")
        return cls(kind, key, tuple(details))


@dataclass(frozen=True)
class Situation:
    """All that a problem depends on, but for what is kept, banned or worn."""

    settled: tuple[tuple[str, object], ...]
    """The players, the boxes, the tied options and the wishes."""
    counts: tuple[tuple[str, int | None], ...] = ()
    """For each pick whose count is a range. None is an `optional` pick that is left empty."""
    seated: frozenset[str] = frozenset()
    """The picks that have a draw for each player."""


@dataclass(frozen=True)
class Posed:
    draws: Mapping[str, tuple[Draw, ...]]
    """By the key of each tied pick that may apply."""
    demands: tuple[Demand, ...]
    """Those that bind every setup. The rest bind only a roll."""
    advice: tuple[Demand, ...]
    wished: tuple[Demand, ...]
    looks: int
    """See `MOST_LOOKS`."""


class _Poser:
    def __init__(self, design: Design, ties: Ties, situation: Situation) -> None:
        self.design, self.ties, self.counts = design, ties, dict(situation.counts)
        self.choices: dict[str, Any] = {
            key: list(value) if isinstance(value, tuple) else value for key, value in situation.settled
        }
        ids: dict[str, tuple[str, ...]] = {}
        marking = set()
        for key in ties.picks:
            pick = design.pick_by_key[key]
            if not takes_from_list(design, pick, self.choices):
                marking.add(key)
            if self._may_apply(key, pick) and (key not in marking or any(parent in ids for parent in pick.among)):
                places = range(self.choices["players"])
                ids[key] = tuple(f"{key}/{place}" for place in places) if key in situation.seated else (key,)
        self.tests = Translator(design, self.choices, ids, frozenset(marking), WorkMeter(MOST_LOOKS))
        self.draws: dict[str, tuple[Draw, ...]] = {}
        for key in ids:
            self.draws[key] = self._draws(key, design.pick_by_key[key])

    def _may_apply(self, key: str, pick: PickSpec) -> bool:
        if self.counts.get(key, 0) is None:
            return False
        if key not in self.ties.waiting and not applies(self.design, pick, self.choices):
            return False
        return bool(pick.ends) or key in self.ties.counting or amount(self.design, pick.count, self.choices) > 0

    def _there(self, pool: Pool) -> frozenset[str]:
        return pool.there(self.choices.get(BOXES, ()))

    def _draws(self, key: str, pick: PickSpec) -> tuple[Draw, ...]:
        design, tests, pool = self.design, self.tests, self.design.pools[key]
        held = {word_of(self.choices[each]) for each in design.takers[pool.key] if each in design.option_by_key}
        there = self._there(pool) - held
        count = Sum(self.counts[key] or 0) if pick.ends else tests.amount(pick.count)
        if pick.per_player and tests.draw_ids[key] == (key,):
            count = Sum(self.choices["players"])
        parents = [each for name in pick.among for each in self.draws.get(name, ())] if key in tests.marking else []
        draw = Draw(
            key,
            tuple(word for word in design.values[key] if word in there),
            count.known,
            source=f"among {design.sharing_out(key)[0]}" if parents else pool.key,
            when=all_hold([tests.applying(pick), any_holds(parent.when for parent in parents) if parents else ALWAYS]),
            more=count.terms,
            among=tuple(parent.id for parent in parents),
            later=pick.later or key in self.ties.waiting or key in self.ties.counting,
        )
        return tuple(replace(draw, id=each) for each in tests.draw_ids[key])

    def _in_play(self, keys: Iterable[str]) -> Test:
        """Whether any of these options and picks applies."""
        takers = self.tests.takers(keys)
        if any(taker in self.design.option_by_key for taker in takers):
            return ALWAYS
        return any_holds(draw.when for taker in takers for draw in self.draws.get(taker, ()))

    def limits(self, kind: Literal["rule", "advice", "wished"]) -> Iterator[Demand]:
        for place, limit in enumerate(self.design.limits):
            is_wished = any(key in self.design.wish_by_key for key in named_in(limit.when, limit.unless))
            if kind == ("advice" if limit.advice else "wished" if is_wished else "rule"):
                players = range(self.choices["players"])
                for tests in map(self.tests.for_player, players) if limit.per_player else [self.tests]:
                    if (when := all_hold([tests.applying(limit), self._in_play(limit.of)])) != NEVER:
                        yield Demand(Reason("limit", str(place)).id, tests.limit(limit), when)

    def wishes(self) -> Iterator[Demand]:
        for key, wish in self.design.wish_by_key.items():
            reason = Reason("wish", key).id
            if wish.of and self.choices[key] == "always":
                yield Demand(reason, self.tests.tally(wish.of, wish.with_).within(least=1))
            elif wish.of and self.choices[key] == "never":
                lists = (self.design.pools[each].key for each in wish.of)
                yield Demand(reason, self.tests.tally(lists, wish.with_).within(most=0))

    def _applying_options(self, keys: Iterable[str]) -> list[str]:
        options = self.design.option_by_key
        return [key for key in keys if key in options and applies(self.design, options[key], self.choices)]

    def options(self) -> Iterator[Demand]:
        """An option is settled without a look at the boxes or the other options, so here is what can be wrong."""
        seen = set()
        for key in self._applying_options(self.ties.options):
            if (pool := self.design.pools.get(key)) is not None:
                word = word_of(self.choices[key])
                if word not in self._there(pool):
                    yield Demand(Reason("absent", key, (word,)).id, NEVER)
                if (pool, word) in seen:
                    yield Demand(Reason("twice", key).id, NEVER)
                seen.add((pool, word))

    def _alike(self, pool: Pool, kind: str) -> Iterator[tuple[list[ListedValue], Translator]]:
        """The values that ask the same, each group with the tests to ask it by."""
        there, groups = self._there(pool), dict[str, list[ListedValue]]()
        for value in pool.conditional:
            when = getattr(value, kind)
            if not when or value.id not in there:
                continue
            parts = (part for table in tables_in(when) for part in table.items())
            if any(self.design.pools.get(key) is pool and value.id in pool.fitting(match) for key, match in parts):
                yield [value], replace(self.tests, apart_from=(pool, value.id))
            else:
                groups.setdefault(repr(when), []).append(value)
        yield from ((values, self.tests) for values in groups.values())

    def values(self) -> Iterator[Demand]:
        left_empty = {key for key, count in self.counts.items() if count is None}
        kinds: tuple[ReasonKind, ...] = ("requires", "excludes")
        pools = dict.fromkeys(pool for pool in self.design.pools.values() if pool.key not in self.design.wholes)
        for pool, kind in product(pools, kinds):
            for values, tests in self._alike(pool, kind):
                when, words = getattr(values[0], kind), tuple(value.id for value in values)
                if kind == "requires" and left_empty.intersection(picks_behind(self.design, named_in(when))):
                    continue
                takers = self.tests.takers([pool.key])
                takers = [*self._applying_options(takers), *(each for each in takers if each in self.draws)]
                taken = added(self.tests.among(taker, frozenset(words)) for taker in takers).within(least=1)
                test = tests.condition(when)
                yield Demand(Reason(kind, pool.key, words).id, test if kind == "requires" else negated(test), taken)


def _binding(*demands: Iterable[Demand]) -> tuple[Demand, ...]:
    return tuple(each for some in demands for each in some if each.then != ALWAYS and each.when != NEVER)


def pose(design: Design, ties: Ties, situation: Situation) -> Posed:
    """Raises `TooMuchWorkError` if it would pass `MOST_LOOKS`."""
    poser = _Poser(design, ties, situation)
    return Posed(
        poser.draws,
        _binding(poser.options(), poser.limits("rule"), poser.values()),
        _binding(poser.limits("advice")),
        _binding(poser.limits("wished"), poser.wishes()),
        poser.tests.meter.spent,
    )
