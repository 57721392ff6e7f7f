"""Tries a new file's rolls, and refuses it if they ask for too much work, or if its first setup has no answer."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import prod
from typing import Any

from companion.engine.content.places import filled
from companion.engine.dice import Dice
from companion.engine.errors import Invalid, quoted
from companion.engine.messages import msg
from companion.engine.roller.problem import Problem, TooMuchWorkError, terms_of
from companion.engine.roller.work import MOST_WORK, estimate
from companion.engine.setups.options import One, Places, with_defaults
from companion.engine.setups.rolling import Roll
from companion.games.declarative.file.amounts import amount
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import fault, numbered
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.reading.slips import as_written
from companion.games.declarative.roll.posing import Reason, Situation
from companion.games.declarative.roll.randomiser import Randomiser
from companion.games.declarative.roll.settling import Settling
from companion.games.declarative.roll.translating import MOST_LOOKS

MOST_MIXES = 1000
"""Of the values of the rolled options that bear on others, and the counts of the picks that have a range."""
_MOST_TRIALS = 12


def _place_of(design: Design, reason: Reason) -> str:
    """Where the file gives it."""
    if reason.kind == "limit":
        return f"limits[{int(reason.key) + 1}]"
    if reason.kind == "wish":
        return f"wishes[{[*design.wish_by_key].index(reason.key) + 1}]"
    if reason.kind in ("requires", "excludes"):
        pool = design.pools[reason.key]
        return f"{as_written(design, pool)[pool.values[reason.details[0]].number][0]}.{reason.kind}"
    return "options"


def _values_of(randomiser: Randomiser, key: str) -> Sequence[Any]:
    """Of an option or a wish. What asks most of the picks tends to come first."""
    option, wish = randomiser.menu.by_id[key], randomiser.design.wish_by_key.get(key)
    if wish and wish.of:
        return ["always"]
    return [*reversed([*option.by_value])] if isinstance(option, One) else [True, False]


def _check_mixes(randomiser: Randomiser) -> None:
    design, by_id, sizes = randomiser.design, randomiser.menu.by_id, []
    for path, key in (*numbered("options", design.option_by_key), *numbered("picks", design.pick_by_key)):
        option = by_id[key]
        if key in randomiser.ties.options and option.rolled:
            sizes.append(len(_values_of(randomiser, key)))
        elif isinstance(option, Places) and option.fewest is not None:
            sizes.append(max(1, option.most - option.fewest + 1))
        if prod(sizes) > MOST_MIXES:
            cause = msg(
                "{field}: a roll might have to try {mixes:,} mixes of options and counts, and the limit is {most:,}. "
                "Make a long option a pick.",
                mixes=prod(sizes),
                most=MOST_MIXES,
            )
            raise fault(path, cause)


def _trials(randomiser: Randomiser) -> Iterator[dict[str, Any]]:
    """The most players and every wish, with each option's and wish's values in turn.

    Wishes that clash cost nothing, and a limit may be for few players, so the first is also tried without each.
    """
    design = randomiser.design
    values = {key: _values_of(randomiser, key) for key in (*randomiser.ties.options, *design.wish_by_key)}
    for trial in range(min(_MOST_TRIALS, max(map(len, values.values()), default=1))):
        settled = {"players": design.players[-1]} | {key: each[trial % len(each)] for key, each in values.items()}
        yield settled
        if not trial:
            yield settled | {key: randomiser.menu.by_id[key].start for key in design.wish_by_key}
            yield settled | {"players": design.players[0]}


def _hardest(randomiser: Randomiser) -> Iterator[Problem]:
    """Each trial, with every box and with every range at its most."""
    design = randomiser.design
    ends = {key: pick.ends for key, pick in design.pick_by_key.items()}
    for settled in dict.fromkeys(tuple(trial.items()) for trial in _trials(randomiser)):
        choices = {**dict(settled), BOXES: [*design.box_by_id]}
        counts = tuple((key, amount(design, pair[1], choices)) for key, pair in ends.items() if pair)
        try:
            situation = Situation((*settled, (BOXES, tuple(design.box_by_id))), counts, randomiser.ties.seated)
            posed = randomiser.pose(situation)
        except TooMuchWorkError:
            raise _too_many_looks(design) from None
        draws = tuple(draw for each in posed.draws.values() for draw in each)
        yield Problem(draws, (*posed.demands, *posed.advice, *posed.wished))


def _too_many_looks(design: Design) -> Invalid:
    cause = msg(
        "{field}: the rules of a roll would look at values more than the limit of {most:,} times. "
        "Use fewer rules on long lists, or let each name fewer picks.",
        most=MOST_LOOKS,
    )
    return fault("limits" if design.limits else "lists" if design.lists else "picks", cause)


def _too_much(design: Design, problem: Problem) -> Invalid:
    """It blames what tells the most values apart."""
    sets = {
        (each.id, term.values) for each in problem.demands for test in (each.then, each.when) for term in terms_of(test)
    }
    told = Counter(demand for demand, _ in sets)
    worst = max((each.id for each in problem.demands), key=told.__getitem__, default="")
    cause = msg(
        "{field}: a roll would take more than the limit of {most:,} steps. "
        "Put fewer limits and wishes on one pick, or mark a pick as later.",
        most=MOST_WORK,
    )
    return fault(_place_of(design, Reason.of(worst)) if worst else "picks", cause)


def _check_work(randomiser: Randomiser) -> None:
    spent = 0
    for problem in _hardest(randomiser):
        if (work := estimate(problem)) > MOST_WORK:
            raise _too_much(randomiser.design, problem)
        if (spent := spent + work) > MOST_WORK:
            return


def _only_in_other_boxes(design: Design, keys: Collection[str]) -> Invalid | None:
    """For the first of these options and picks that has no value in the boxes that the game starts with."""
    start = [word for word, box in design.box_by_id.items() if box.start]
    for path, key in (*numbered("options", design.option_by_key), *numbered("picks", design.pick_by_key)):
        if key in keys and key in design.pools and design.pools[key].there(start).isdisjoint(design.values[key]):
            box = design.box_by_id[design.pools[key].values[next(iter(design.values[key]))].boxes[0]].name
            cause = msg(
                "{field}: nothing for {name} is in the boxes that the game starts with. If it is only played with "
                "{box}, add {example} here. If that is the main box, give the box start = true.",
                example=f'when = {{ expansions = "{box}" }}',
            )
            return fault(f"{path}.name", filled(cause, name=quoted(design.names[key]), box=quoted(box)))
    return None


def _no_first_setup(design: Design, refusal: Invalid, settling: Settling) -> Invalid:
    reasons = settling.reasons
    absent = (reason.key for reason in reasons if reason.kind == "absent")
    if found := _only_in_other_boxes(design, [*absent] if reasons else settling.unfilled):
        return found
    if design.boxes and not reasons and not any(box.start for box in design.boxes):
        return fault("boxes", msg("{field}: there is no setup with no box ticked. Give the main box start = true."))
    usual = "boxes" if design.boxes else "picks" if design.picks else "options"
    cause = msg(
        "{field}: there is no setup for the players, boxes and wishes that the game starts with. {reason}",
        reason=refusal.plain,
    )
    return fault(_place_of(design, reasons[-1]) if reasons else usual, cause)


def _check_first_setup(randomiser: Randomiser) -> None:
    """A game's page opens on it, and offers a roll."""
    for request in (None, Roll({}, with_defaults(randomiser.menu.constraints, {}), Dice())):
        settling = randomiser.settling(asked := randomiser.asked({}, request))
        try:
            randomiser.check(asked)
            settling.choices()
        except TooMuchWorkError:
            raise _too_much(randomiser.design, next(_hardest(randomiser))) from None
        except Invalid as refusal:
            raise _no_first_setup(randomiser.design, refusal, settling) from None


def check_rolls(randomiser: Randomiser) -> None:
    if randomiser.design.boxes or randomiser.ties.options or randomiser.ties.picks:
        _check_mixes(randomiser)
        _check_work(randomiser)
        _check_first_setup(randomiser)
