"""Settles a game's options and picks in order, going back wherever one leaves the rest without an answer.

Taking the first value that works, in an order that the dice give, is an even draw among those that work.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from companion.engine.dice import Dice
from companion.engine.errors import Invalid
from companion.engine.messages import msg
from companion.engine.roller.meter import WorkMeter
from companion.engine.roller.problem import Answer, Demand, Problem
from companion.engine.roller.rolling import roll, solvable
from companion.engine.setups.options import Choices
from companion.games.declarative.file.amounts import amount
from companion.games.declarative.file.conditions import applies, choosers_behind, chosen, named_in, word_of
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.roll.asking import Asked, as_given, is_sound, picks_in, problem_for
from companion.games.declarative.roll.clashes import ClashWords, common_clash, starved
from companion.games.declarative.roll.options import Menu
from companion.games.declarative.roll.posing import Posed, Reason, Situation
from companion.games.declarative.roll.ties import Ties

WORK_OF_A_MIX = 2000
"""What it costs to pose one problem, in the roller's units."""
_WORK_OF_A_RETRY = 100
_LOOKS_IN_A_UNIT = 20

Counts = tuple[tuple[str, int | None], ...]


def _keys_of(draws: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(draw.partition("/")[0] for draw in draws))


class Settling:
    """One roll, or one setup made by hand."""

    def __init__(
        self, menu: Menu, ties: Ties, pose: Callable[[Situation], Posed], asked: Asked, seated: frozenset[str]
    ) -> None:
        self.menu, self.design, self.ties, self.asked = menu, menu.design, ties, asked
        self.words = ClashWords(menu, asked)
        self.meter = WorkMeter()
        self.reasons: Sequence[Reason] = ()
        """Those that clash, once it has failed."""
        self.unfilled: Sequence[str] = ()
        """The options and picks that they leave without an answer."""
        self._pose, self._seated = pose, seated
        self._failed: dict[Problem, None] = {}
        self._misplaced: Invalid | None = None
        self._has_steered = self._may_drop = False
        """A roll steers clear of what rules out a kept option. It drops that option only if it finds no way to."""

    def choices(self) -> dict[str, Any]:
        """With every pick as a list. Raises `Invalid` if there is no answer."""
        start = {key: self.asked.given[key] for key in ("players", BOXES) if key in self.asked.given}
        keys = [key for key, option in self.design.option_by_key.items() if not option.chance]
        found = self._options(keys, start)
        if found is None and self._has_steered:
            self._may_drop = True
            found = self._options(keys, start)
        if found is None:
            raise self._misplaced or self._clash()
        return found | {key: self._by_chance(key, found) for key in self.design.option_by_key if key not in keys}

    def _clash(self) -> Invalid:
        if self.asked.request and not self.asked.request.explained:
            return Invalid(msg("No setup fits these choices."))
        found = common_clash([*self._failed])
        self.reasons = [Reason.of(each) for each in found.demands]
        self.unfilled = _keys_of(found.draws)
        return self.words.clash(self.reasons, self.unfilled, _keys_of(starved([*self._failed], found)))

    def _shuffled(self, key: str, values: Sequence[Any]) -> Iterator[Any]:
        """Those that are not worn come first. The dice are thrown only for as many as are needed."""
        left, request = list(values), self.asked.request
        while left:
            value = request.dice.pick(request.fresh(key, left)) if request else left[0]
            yield value
            left.remove(value)

    def _inapplicable(self, key: str) -> Any:
        start = self.menu.by_id[key].start
        if self.asked.request is None and self.asked.given.get(key, start) != start:
            raise self.words.out_of_place(key)
        return start

    def _is_worth_another_try(self, key: str) -> bool:
        """Of an option that doesn't apply: whether it is kept, and another roll of those before it could let it."""
        option, given = self.design.option_by_key[key], self.asked.given
        start = self.menu.by_id[key].start
        if self._may_drop or not (self.asked.request and option.rolled) or given.get(key, start) == start:
            return False
        behind = choosers_behind(self.design, named_in(option.when, option.unless))
        return any(each not in given and self.menu.by_id[each].rolled for each in behind)

    def _unrefused(self, key: str, values: Sequence[Any]) -> list[Any]:
        """For an option or a pick that the roller never sees."""
        banned = self.asked.banned.get(self.design.pools[key].key, ()) if key in self.design.pools else ()
        passed = self.asked.passed_over(key)
        return [value for value in values if word_of(value) not in banned and word_of(value) not in passed]

    def _short(self, key: str, enough_there: bool) -> Invalid:
        self.unfilled = [key]
        reasons = [Reason("banned", "")] if self.asked.banned else []
        reasons += [Reason("passed", key)] if self.asked.passed_over(key) else []
        return self.words.clash(reasons if enough_there else [], [key])

    def _check_given(self, key: str, word: str) -> None:
        """Of an option or a pick that the roller never sees."""
        is_rolled, pool = self.menu.by_id[key].rolled, self.design.pools.get(key)
        if pool and not pool.values[word].is_in(self.asked.given.get(BOXES, ())):
            raise self.words.not_there(key, word)
        if pool and is_rolled and word in self.asked.banned.get(pool.key, ()):
            raise self.words.clash([Reason("kept", key, (word,)), Reason("banned", "")], [key])

    def _values_to_try(self, key: str, settled: Choices) -> Iterator[Any]:
        option, asked, is_tied = self.menu.by_id[key], self.asked, key in self.ties.options
        if not applies(self.design, self.design.option_by_key[key], settled):
            if self._is_worth_another_try(key):
                self._has_steered = True
                self.meter.spend(_WORK_OF_A_RETRY)
                return
            try:
                yield self._inapplicable(key)
            except Invalid as fault:
                self._misplaced = self._misplaced or fault
            return
        if key in asked.given:
            if not is_tied:
                self._check_given(key, word_of(asked.given[key]))
            yield asked.given[key]
            return
        values = there = self.menu.there(key, settled)
        if not (asked.request and option.rolled):
            values = sorted(there, key=lambda value: value != option.start)[: None if option.rolled else 1]
        elif not is_tied:
            values = self._unrefused(key, there)
        if not values and not is_tied:
            raise self._short(key, bool(there))
        order = self._shuffled(key, values) if option.rolled else iter(values)
        yield from (order if values else [option.start]) if is_tied else [next(order)]

    def _options(self, keys: Sequence[str], settled: Choices) -> dict[str, Any] | None:
        if not keys:
            picks = {key: self._untied(key, settled) for key in self.design.pick_by_key if key not in self.ties.picks}
            found = self._counts(self._counted(), settled, ())
            return None if found is None else {**settled, **picks, **found}
        tries = (self._options(keys[1:], {**settled, keys[0]: each}) for each in self._values_to_try(keys[0], settled))
        return next((found for found in tries if found is not None), None)

    def _is_left_empty(self, key: str) -> bool:
        given = self.asked.places.get(key, None if self.asked.request else ())
        return self.design.pick_by_key[key].optional and given is not None and not given

    def _untied(self, key: str, settled: Choices) -> list[str]:
        """Each place in turn is even over what is left. With no roll, it takes the first."""
        pick, request, given = self.design.pick_by_key[key], self.asked.request, self.asked.places.get(key)
        count = settled["players"] if pick.per_player else amount(self.design, pick.count, settled)
        if any((given or ())[count:]):
            raise self.words.too_many(key, count)
        for word in self.asked.kept(key):
            self._check_given(key, word)
        if self._is_left_empty(key):
            return []
        places, there = [*(given or ()), *[None] * count][:count], self.menu.there(key, settled)
        allowed, is_rolled = self._unrefused(key, there), not (pick.values and given is not None and not given)
        for n, place in enumerate(places):
            if place is None:
                if not (spare := [value for value in allowed if value not in places]):
                    raise self._short(key, len(there) >= count)
                places[n] = request.dice.pick(request.fresh(key, spare, place=n)) if request and is_rolled else spare[0]
        return [str(place) for place in places]

    def _counts_to_try(self, key: str, settled: Choices) -> Iterator[int | None]:
        pick = self.design.pick_by_key[key]
        if self._is_left_empty(key):
            yield None
        elif pick.ends:
            least, most = (amount(self.design, end, settled) for end in pick.ends)
            if key in self.asked.places:
                yield min(max(len(self.asked.places[key]), least), most)
            else:
                yield from self._shuffled("", range(min(least, most), most + 1))

    def _counted(self) -> list[str]:
        return [key for key in self.ties.picks if self.design.pick_by_key[key].ends or self._is_left_empty(key)]

    def _counts(self, keys: Sequence[str], settled: Choices, counts: Counts) -> dict[str, list[str]] | None:
        if not keys:
            return self._tied(settled, counts)
        each = self._counts_to_try(keys[0], settled)
        tries = (self._counts(keys[1:], settled, (*counts, (keys[0], count))) for count in each)
        return next((found for found in tries if found is not None), None)

    def situation_of(self, choices: Choices) -> Situation:
        """Of complete choices."""
        return self._situation(
            choices, tuple((key, next(self._counts_to_try(key, choices))) for key in self._counted())
        )

    def _situation(self, settled: Choices, counts: Counts) -> Situation:
        keys = [key for key in ("players", BOXES, *self.ties.options) if key in settled]
        pairs = ((key, tuple(settled[key]) if key == BOXES else settled[key]) for key in keys)
        return Situation((*pairs, *self.asked.wishes.items()), counts, self._seated)

    def _tied(self, settled: Choices, counts: Counts) -> dict[str, list[str]] | None:
        if not (self.ties.options or self.ties.picks):
            return {}
        posed = self._pose(self._situation(settled, counts))
        self.meter.spend(WORK_OF_A_MIX + posed.looks // _LOOKS_IN_A_UNIT)
        options = {key: settled[key] for key in ("players", BOXES, *self.ties.options) if key in settled}
        if request := self.asked.request:
            answer = self._rolled(problem_for(self.design, posed, self.asked, options, request.advised), request.dice)
        else:
            answer = self._by_hand(posed, options)
        if answer is None:
            return None
        return {key: [] for key in self.ties.picks} | picks_in(posed, self.asked, answer)

    def _rolled(self, problem: Problem, dice: Dice) -> Answer | None:
        if (answer := roll(problem, dice, self.meter)) is None:
            self._failed[problem] = None
        return answer

    def _by_hand(self, posed: Posed, options: Choices) -> Answer | None:
        """Blanks are filled by dice that are always the same, and within the advice if they can be."""
        given = as_given(posed, self.asked)
        for key in filter(self.asked.kept, self.ties.picks):
            draws = posed.draws.get(key, ())
            if not draws or (given is not None and not any(draw.id in given for draw in draws)):
                self._misplaced = self._misplaced or self.words.out_of_place(key)
                return None
        if given is not None and is_sound(posed, self.asked, given):
            return given
        advised = problem_for(self.design, posed, self.asked, options, True)
        if (posed.advice or posed.wished) and (answer := roll(advised, Dice("blanks"), self.meter)) is not None:
            return answer
        answer = self._rolled(problem_for(self.design, posed, self.asked, options, False), Dice("blanks"))
        if answer is None and not self._misplaced:
            never_due = (
                key for key in filter(self.asked.kept, self.ties.picks) if self._is_never_due(key, posed, options)
            )
            self._misplaced = next(map(self.words.out_of_place, never_due), None)
        return answer

    def _is_never_due(self, key: str, posed: Posed, options: Choices) -> bool:
        """Whether all else that is given has answers, but none in which this pick applies."""
        if key not in self.ties.waiting:
            return False
        others = {other: places for other, places in self.asked.places.items() if other != key}
        problem = problem_for(self.design, posed, replace(self.asked, places=others), options, False)
        with_it = replace(problem, demands=(*problem.demands, Demand(key, posed.draws[key][0].when)))
        return not solvable(with_it, self.meter) and solvable(problem, self.meter)

    def _by_chance(self, key: str, settled: Choices) -> bool:
        option, request = self.design.option_by_key[key], self.asked.request
        if not applies(self.design, option, settled):
            return bool(self._inapplicable(key))
        if key in self.asked.given:
            return bool(self.asked.given[key])
        if len(left := self._unrefused(key, [False, True])) == 1:
            return bool(left[0])
        ((pick, match),) = option.chance.items()
        fitting = self.design.pools[pick].fitting(match)
        fits = [word in fitting for word in chosen(settled, pick)] or [False]
        return request.dice.pick(fits) if request else all(fits)
