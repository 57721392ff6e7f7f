"""Turns a file's conditions, amounts and limits into the roller's tests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.engine.roller.meter import WorkMeter
from companion.engine.roller.problem import ALWAYS, NEVER, AllOf, AnyOf, Not, Slots, Term, Test, Total, weighed
from companion.engine.setups.options import Choices
from companion.games.declarative.file.amounts import amount, attribute_of, form_of, named_in_amount
from companion.games.declarative.file.conditions import allows, holds, needed, picks_behind, tables_in, word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.pools import Pool
from companion.games.declarative.file.setup_parts import LimitSpec, PickSpec
from companion.games.declarative.file.shapes import BOXES, When

MOST_LOOKS = 2_000_000
"""At a value, by all the tests of one problem."""
_LOOKS_OF_A_TERM = 100


class Sum(NamedTuple):
    """An amount that is only known once the picks are drawn."""

    known: int = 0
    terms: tuple[Term, ...] = ()

    def times(self, factor: int) -> "Sum":
        return Sum(self.known * factor, tuple(replace(term, weight=term.weight * factor) for term in self.terms))

    def within(self, least: int | None = None, most: int | None = None) -> Test:
        if not self.terms:
            is_within = (least is None or self.known >= least) and (most is None or self.known <= most)
            return ALWAYS if is_within else NEVER
        low, high = (None if end is None else end - self.known for end in (least, most))
        return Total(self.terms, low, high)


def added(sums: Iterable[Sum]) -> Sum:
    parts = list(sums)
    return Sum(sum(part.known for part in parts), tuple(term for part in parts for term in part.terms))


def all_hold(tests: Iterable[Test]) -> Test:
    parts = tuple(dict.fromkeys(test for test in tests if test != ALWAYS))
    return NEVER if NEVER in parts else parts[0] if len(parts) == 1 else AllOf(parts)


def any_holds(tests: Iterable[Test]) -> Test:
    parts = tuple(dict.fromkeys(test for test in tests if test != NEVER))
    return ALWAYS if ALWAYS in parts else parts[0] if len(parts) == 1 else AnyOf(parts)


def negated(test: Test) -> Test:
    return NEVER if test == ALWAYS else ALWAYS if test == NEVER else Not(test)


@dataclass(frozen=True)
class Translator:
    """For one setup, whose options are settled."""

    design: Design
    choices: Choices
    draw_ids: Mapping[str, tuple[str, ...]]
    marking: frozenset[str]
    """The picks that take among others here, and so add nothing to their list."""
    meter: WorkMeter
    """Of the values that the tests look at."""
    apart_from: tuple[Pool, str] | None = None
    """A value that counts towards nothing."""

    def for_player(self, place: int) -> "Translator":
        return replace(self, draw_ids={key: ids[place : place + 1] for key, ids in self.draw_ids.items()})

    def takers(self, keys: Iterable[str]) -> list[str]:
        takers = ((key, taker) for key in keys for taker in self.design.takers[key])
        return list(dict.fromkeys(taker for key, taker in takers if taker == key or taker not in self.marking))

    def among(self, taker: str, values: frozenset[str], attribute: str = "") -> Sum:
        """How many of these values an option or a pick has, or what their attribute adds up to."""
        design, pool = self.design, self.design.pools[taker]
        self.meter.spend((_LOOKS_OF_A_TERM + len(values)) * (len(self.draw_ids.get(taker, ())) or 1))
        if self.apart_from and self.apart_from[0] is pool:
            values -= {self.apart_from[1]}

        def weight(word: str) -> int:
            return attribute_of(design, pool.values[word].table, attribute, self.choices) if attribute else 1

        if taker in design.option_by_key:
            return Sum(weight(word) if (word := word_of(self.choices[taker])) in values else 0)
        ids = self.draw_ids.get(taker, ()) if values else ()
        if not attribute:
            return Sum(0, tuple(Term(each, values) for each in ids))
        return Sum(0, tuple(term for each in ids for term in weighed(each, {word: weight(word) for word in values})))

    def tally(self, keys: Iterable[str], match: object, attribute: str = "") -> Sum:
        pools = self.design.pools
        return added(self.among(taker, pools[taker].fitting(match), attribute) for taker in self.takers(keys))

    def _part(self, key: str, match: Sequence[Any]) -> Test:
        if key in self.design.pools:
            return self.tally([key], match).within(least=needed(match))
        return ALWAYS if holds(self.design, {key: match}, self.choices) else NEVER

    def condition(self, when: When) -> Test:
        return any_holds(all_hold(self._part(key, match) for key, match in table.items()) for table in tables_in(when))

    def applying(self, part: PickSpec | LimitSpec) -> Test:
        return all_hold([self.condition(part.when), negated(self.condition(part.unless)) if part.unless else ALWAYS])

    def amount(self, given: Any) -> Sum:
        design = self.design
        if not picks_behind(design, named_in_amount(design, given)):
            return Sum(amount(design, given, self.choices))
        match form_of(design, given):
            case "attribute":
                key, attribute = given.split(".")
                return self.tally([key], None, attribute)
            case "tally":
                return self.tally(given["of"], given.get("with"), given.get("sum", ""))
            case "table":
                ((key, table),) = given.items()
                return self.amount(table[word_of(self.choices[key])])
            case "per_player":
                return self.amount(given["per_player"]).times(self.choices["players"])
            case "conditional":
                is_on = allows(design, given.get("when", {}), given.get("unless", {}), self.choices)
                return self.amount(given["value"]) if is_on else Sum()
        return added(map(self.amount, given))

    def _alike(self, taker: str, word: str) -> Mapping[object, frozenset[str]]:
        return self.design.pools[taker].alike(word, self.choices.get(BOXES, ()))

    def _sharing(self, limit: LimitSpec) -> Iterator[Test]:
        """For each thing that the values might have in common, that none of them lacks it."""
        groups = {taker: self._alike(taker, limit.same) for taker in self.takers(limit.of)}
        fitting = {taker: self.design.pools[taker].fitting(limit.with_) for taker in groups}
        # With no group at all, it still holds for a pick that takes nothing.
        for shared in dict.fromkeys(shared for alike in groups.values() for shared in alike) or [None]:
            others = (self.among(taker, fitting[taker].difference(groups[taker].get(shared, ()))) for taker in groups)
            yield added(others).within(most=0)

    def _differing(self, limit: LimitSpec) -> Iterator[Test]:
        alike: dict[object, list[Sum]] = {}
        for taker in self.takers(limit.of):
            pool = self.design.pools[taker]
            for shared, values in self._alike(taker, limit.differ).items():
                alike.setdefault(shared, []).append(self.among(taker, values & pool.fitting(limit.with_)))
        for sums in alike.values():
            total = added(sums)
            pools = {self.design.pools[term.draw.partition("/")[0]] for term in total.terms}
            # One list never gives a value twice, so a value with no like needs no test.
            if total.known or len(pools) > 1 or len(frozenset().union(*(term.values for term in total.terms))) > 1:
                yield total.within(most=1)

    def limit(self, limit: LimitSpec) -> Test:
        if limit.slots:
            pool = self.design.pools[limit.of[0]]
            return Slots(limit.of[0], tuple(map(pool.fitting, limit.slots)))
        if limit.differ:
            return all_hold(self._differing(limit))
        if limit.same:
            return any_holds(self._sharing(limit))
        total = self.tally(limit.of, limit.with_, limit.sum)
        least, most = (None if end is None else self.amount(end) for end in (limit.at_least, limit.at_most))
        if not any(end and end.terms for end in (least, most)):
            return total.within(None if least is None else least.known, None if most is None else most.known)
        above = ALWAYS if least is None else added([total, least.times(-1)]).within(least=0)
        below = ALWAYS if most is None else added([total, most.times(-1)]).within(most=0)
        return all_hold([above, below])
