"""Where a game's cards lie, and how far its rounds have come."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from companion.engine.rules.draft import Draft
from companion.engine.rules.rounds import Position, on_track
from companion.engine.rules.slots import Slot, State
from companion.engine.views.view import View
from companion.games.declarative.setup.layout import Layout, Score, Stack


class Swept(TypedDict):
    """What a reshuffle took. It holds only while the pile stays as that action left it."""

    pile: list[int]
    """Its size and its top card's uid, then."""
    faces: list[str]
    drawn: list[str]
    """Those of `faces` that the same action drew, which the players have yet to read."""
    notes: list[int]


class Occasion(TypedDict):
    """Something that was done to a pile. It is news while play is in that phase and the pile is as it was left."""

    kind: str
    moment: list[int]
    pile: list[int]


class Pause(TypedDict):
    """Effects that wait for a choice, each by its place in `Layout.effects`."""

    effects: list[int]
    players: list[int]
    """Those for whom the first has yet to be done."""
    named: int
    """The player whom the table named for them, or 0."""


GUIDED = "guided"
"""The argument that the screen adds to a tap. The table then asks how many of a real card came, goes on through
phases that need no stop, and from the first tap follows its cards' states. A program may keep those to itself."""
TRACK = "round"
BEGUN = Slot("begun", "Play has begun", False)
OVER = Slot("rounds-over", "The last round is over", False)
GOES_TO = Slot[int | None]("goes-to", "The phase of this round that an effect has made the next", None)
ENDED = Slot[int | None]("ended", "The ending that the last effects came to", None)
NOTES = Slot[Mapping[str, int]]("notes", "The note with which each card was drawn", {})
ORDERING = Slot("ordering", "The button that has shown cards, whose order is yet to be set", "")
DRAW = Slot[Occasion | None]("draw", "The last draw that was not a phase's own", None)
SHUFFLE = Slot[Occasion | None]("shuffle", "The last shuffle by an effect", None)
SWEPT = Slot[Swept | None]("swept", "What the last reshuffle took", None)
PAUSED = Slot[Pause | None]("paused", "The effects that wait for a choice", None)
SKIPPED = Slot[list[int] | None]("skipped", "The round and the phase, if this phase was skipped", None)
FOLLOWED = Slot("followed", "The table follows its cards' states", False)
STATES = Slot[Mapping[str, int]]("states", "By face, how many states each card has moved on", {})
JUST_GONE = Slot[Mapping[str, int]]("gone", "The cards that the last draw took out, each with the pile's shuffles", {})


def drawn(stack: Stack) -> str:
    return f"{stack.id}--drawn"


def discards(stack: Stack) -> str:
    """A bag's tokens go back into it."""
    return stack.id if stack.deck.bag else f"{stack.id}--discards"


def aside(stack: Stack) -> str:
    return f"{stack.supply or stack.id}--aside"


def in_play(stack: Stack) -> set[str]:
    """Where its cards lie while they belong to it."""
    return {stack.id, drawn(stack), discards(stack)}


def draws(stack: Stack) -> str:
    """The counter of a bag's draws, from which the next one derives."""
    return f"{stack.id}--draws"


def laps(stack: Stack) -> str:
    """The counter of rounds, where each is one time through this pile."""
    return f"{stack.id}--round"


def lap_position(stack: Stack, view: View) -> Position:
    """Each card that has been drawn since the reshuffle is a step."""
    return Position(view.count(laps(stack)), view.piles[drawn(stack)].count + view.piles[discards(stack)].count)


def scores(layout: Layout, state: State) -> list[Score]:
    """A table that was opened before its game had some counter goes on without it."""
    return [score for score in layout.scores if score.counter.id in state.counters]


def skips(layout: Layout, phase: str) -> str:
    return f"{layout.design.phase_id(phase)}--skips"


def follows_states(layout: Layout, stack: Stack, state: State) -> bool:
    return bool(stack.deck.states) and (not layout.phases or FOLLOWED.of(state))


def mark_of(uids: Sequence[int]) -> list[int]:
    return [len(uids), *uids[:1]]


def swept(stack: Stack, state: State, uids: Sequence[int]) -> Swept | None:
    found = SWEPT.each(stack.id).of(state)
    return found if found and found["pile"] == mark_of(uids) else None


def has_begun(state: State) -> bool:
    """A track that was corrected by hand has begun too."""
    track = state.tracks[TRACK]
    return BEGUN.of(state) or (track.lap, track.at) != (1, 0)


def forget_last_effects(draft: Draft) -> None:
    ENDED.reset(draft)
    ORDERING.reset(draft)
    PAUSED.reset(draft)


def moment(state: State) -> list[int]:
    """The round and the phase. Round 0 is before play has begun."""
    track = state.tracks.get(TRACK)
    return [track.lap if has_begun(state) else 0, track.at] if track else []


def phases_drawing(layout: Layout, stack: Stack) -> list[int]:
    phases = enumerate(map(layout.effects_of, layout.phases))
    return [at for at, effects in phases if any(e.do == "draw" and e.pile == stack.deck.name for e in effects)]


def is_own_phase(layout: Layout, stack: Stack, state: State) -> bool:
    """Whether play is in a phase that draws from this pile."""
    return has_begun(state) and state.tracks[TRACK].at in phases_drawing(layout, stack)


def is_fresh(layout: Layout, stack: Stack, view: View) -> bool:
    """Whether its last cards were drawn in this phase, so that what they say is still to be done."""
    if not layout.phases or is_own_phase(layout, stack, view):
        return True
    found = DRAW.each(stack.id).of(view)
    if found and found["pile"] == mark_of(view.piles[drawn(stack)].uids):
        return found["moment"] == moment(view)
    return not phases_drawing(layout, stack)


def just_shuffled(stack: Stack, view: View) -> str:
    """The kind of shuffle that an effect did in this phase, unless the pile has been drawn from or looked at since."""
    found, pile = SHUFFLE.each(stack.id).of(view), view.piles[stack.id]
    if not found or (found["moment"], found["pile"]) != (moment(view), mark_of(pile.uids)):
        return ""
    return "" if pile.pools[:1] == ("",) else found["kind"]


def round_position(state: State) -> Position:
    return on_track(state.tracks[TRACK]) if has_begun(state) else Position(0, -1)
