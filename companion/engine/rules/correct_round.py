"""“This should be round 3”: takes out the steps that were tapped by mistake, and keeps all the play since.

Players say only where they should be. The extra steps are looked for in the log, and they are asked which those were
only where the answer would give another table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.engine.errors import NotNow
from companion.engine.messages import Text, labelled, msg
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.mending import OTHER_CARDS, SEALS_DROPPED, listed, mend
from companion.engine.rules.replay import Outcome, Replayer, without
from companion.engine.rules.rewinding import Rewound, Transition, back_to, latest, sealed_since
from companion.engine.rules.rounds import Position, Rounds
from companion.engine.tables.parts import Parts, Value
from companion.engine.tables.table import CORRECT_ROUND, Table
from companion.engine.views.view import View, make_view

ONE_STEP = "step"
_MOST_EXTRA = 3
"""How many rounds too many can be taken out at once."""
_ROUNDS_SEARCHED = 10
_MOST_TRIALS, _MOST_REPLAYED = 8, 1000


@dataclass(frozen=True)
class _Step:
    move: Transition
    start: Position
    end: Position

    @property
    def gain(self) -> int:
        return self.end.round - self.start.round


Run = Sequence[_Step]
"""Steps that follow one another, though perhaps with other play between them."""


def correct_round(game: Replayer, draft: Draft) -> None:
    if (rounds := game.rounds) is None:
        raise NotNow(msg("This table counts no rounds."))
    if draft.table.has_secrets:
        raise NotNow(msg("Playing this again could give a secret away. Use Undo, or take a line of the log back."))
    table, now = draft.table, rounds.position(draft.view())
    history = _recent(game, rounds, table, now)
    steps = [
        _Step(move, *(rounds.position(_view(table, parts)) for parts in (move.before, move.after)))
        for move in history.moves
        if rounds.is_step(move.entry)
    ]
    offers = _offers(rounds, steps, now)
    wanted = _wanted(draft, offers)
    runs = [[step] for step in steps] if isinstance(wanted, str) else list(_runs(steps, now.round - wanted))
    outcomes = _trials(game, history, _likeliest_first(history, steps, runs))
    if wanted != ONE_STEP:
        there = [o for o in outcomes if o.blind_from or rounds.position(_view(table, o.parts)).round == wanted]
        outcomes = there or outcomes
    outcome = _chosen(game, draft, history, _least_costly(outcomes))
    seals = sealed_since(table, outcome.removed[0].line.version, game.fetch)
    _confirm(draft, offers[wanted], outcome, seals)
    draft.keeps = True
    draft.say(msg("Corrected to: {where}.", where=game.screen(_view(table, outcome.parts)).headline))
    mend(game, draft, history, outcome, seals)


def _view(table: Table, parts: Parts) -> View:
    return make_view(replace(table, parts=parts), ())


def _recent(game: Replayer, rounds: Rounds, table: Table, now: Position) -> Rewound:
    oldest = table.version + 1
    for move in latest(table, game.fetch):
        if rounds.is_step(move.entry):
            if rounds.position(_view(table, move.after)).round <= now.round - _ROUNDS_SEARCHED:
                break
            oldest = move.version
    return back_to(table, oldest, game.fetch)


def _runs(steps: Run, count: int) -> Iterator[Run]:
    """Each stretch of so many whole rounds: from any point of a round to that point of a later one."""
    for first, step in enumerate(steps):
        gained = 0
        for last in range(first, len(steps)):
            gained += steps[last].gain
            if gained == count and steps[last].end.step == step.start.step:
                yield steps[first : last + 1]
                break


def _offers(rounds: Rounds, steps: Run, now: Position) -> dict[int | str, Text]:
    counts = (count for count in range(1, min(_MOST_EXTRA + 1, now.round)) if any(_runs(steps, count)))
    offers: dict[int | str, Text] = {now.round - count: rounds.offer(now.round - count) for count in counts}
    if steps and not (offers and all(step.gain for step in steps)):
        offers[ONE_STEP] = msg("We tapped the large button once too often")
    if not offers:
        raise NotNow(msg("No round has been played that could be put back."))
    return offers


def _wanted(draft: Draft, offers: dict[int | str, Text]) -> int | str:
    field = Field("round", msg("Round"), "choice", tuple(Answer(*offer) for offer in offers.items()))
    wanted: int | str | None = draft.args.optional(field)
    if wanted is None:
        notes = (
            msg("What was turned up too soon goes back. All that you have played since is kept."),
            msg("If the table is behind, the large button catches it up."),
        )
        raise Ask(msg("Has the table run ahead?"), [field], dict.fromkeys(notes, ()))
    return wanted


def _likeliest_first(history: Rewound, steps: Run, runs: Sequence[Run]) -> list[Run]:
    """Nothing is played in a round that never was. Runs that leave the same order of play count as one."""
    places = {move.version: n for n, move in enumerate(history.moves)}
    at = [-1, *(places[step.move.version] for step in steps), len(history.moves) + 1]
    # How many other moves come before each step, and after the last, where more may yet come.
    played = [later - earlier - 1 for earlier, later in pairwise(at)]
    numbers = {step.move.version: n for n, step in enumerate(steps)}

    def play_around(run: Run) -> tuple[int, int, int]:
        first, last = numbers[run[0].move.version], numbers[run[-1].move.version]
        return sum(played[first + 1 : last + 1]), min(played[first], played[last + 1]), -last

    def order_left(run: Run) -> tuple[object, ...]:
        gone = {step.move.version for step in run}
        moves = (move for move in history.moves if move.version not in gone)
        return tuple(_gist(move) if move.version in numbers else move.version for move in moves)

    distinct: dict[tuple[object, ...], Run] = {}
    # Without the step that began the game, the play after it would have come before the game.
    for run in sorted([run for run in runs if run[0].start.round] or runs, key=play_around):
        distinct.setdefault(order_left(run), run)
    return list(distinct.values())


def _gist(step: Transition) -> str:
    """Its action and choices. Real cards come in their own order, whichever step names them."""
    choices = (pair for pair in (step.entry.given or {}).items() if pair[0] not in ("card", "cards"))
    return str([step.entry.line.action, *choices])


def _trials(game: Replayer, history: Rewound, runs: Sequence[Run]) -> list[Outcome]:
    most = min(_MOST_TRIALS, max(1, _MOST_REPLAYED // len(history.moves)))
    return [without(game, history, {step.move.version for step in run}, CORRECT_ROUND) for run in runs[:most]]


def _least_costly(outcomes: Sequence[Outcome]) -> list[Outcome]:
    def cost(outcome: Outcome) -> tuple[int, int]:
        return len(outcome.known_dropped), 0 if outcome.blind_from else outcome.repeats

    least = min(map(cost, outcomes))
    return [outcome for outcome in outcomes if cost(outcome) == least]


def _chosen(game: Replayer, draft: Draft, history: Rewound, outcomes: Sequence[Outcome]) -> Outcome:
    table, by_version = history.table, {outcome.removed[0].line.version: outcome for outcome in outcomes}
    lines = {
        move.version: labelled(game.screen(_view(table, move.before)).headline, move.entry.line.text)
        for move in history.moves
        if move.version in by_version
    }
    field = Field("entry", msg("Line"), "choice", tuple(Answer(version, lines[version]) for version in by_version))
    if (version := draft.args.optional(field)) is not None:
        return by_version[version]
    likeliest, *others = outcomes
    view = _view(table, likeliest.parts)
    if any(likeliest.blind_from or each.blind_from or _view(table, each.parts) != view for each in others):
        raise Ask(msg("Which of these came too soon?"), [field], {msg("If you aren't sure, tap the first."): ()})
    return likeliest


def _confirm(draft: Draft, offer: Text, outcome: Outcome, seals: Sequence[Value]) -> None:
    """Only where something is lost, since Undo puts the rest back."""
    notes: dict[Text, Sequence[Text]] = {}
    if outcome.known_dropped:
        notes[msg("These can't be kept:")] = listed(outcome.known_dropped)
    if outcome.blind_from is not None:
        notes[OTHER_CARDS] = ()
    if seals:
        notes[SEALS_DROPPED] = ()
    consent = Field("confirm", msg("Put it right"), "consent")
    if not draft.args.optional(consent) and notes:
        raise Ask(offer, [consent], notes)
