"""Choices that several seats seal, and that are opened together: by name, or only as a count.

A ballot lies outside the table's parts, so no log entry holds a choice. Undo drops an open one whole and unseen, and
after undoing its opening everybody chooses again. Nothing here writes to the log: the game says what happened.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import Text, all_of, msg
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import State
from companion.engine.tables.table import Ballot


def awaited(state: State, ballot_id: str, among: Sequence[str]) -> list[str]:
    """Those of these seats that have yet to choose. What was sealed among other seats counts for nothing."""
    ballot = state.ballots.get(ballot_id)
    chosen = ballot.chosen if ballot and set(ballot.among) == set(among) else ()
    return [seat for seat in among if seat not in chosen]


def seal_by_name(draft: Draft, ballot_id: str, among: Sequence[str], answer: str, label: Text) -> None:
    """The acting seat's choice, in place of any that it made before."""
    ballot = _joined(draft, ballot_id, among)
    draft.act_unrecorded(msg("You chose {answer}.", answer=label))
    answers = {**ballot.answers, draft.seat: answer}
    draft.ballots[ballot_id] = replace(ballot, answers={seat: answers[seat] for seat in ballot.chosen})


def seal_unnamed(draft: Draft, ballot_id: str, among: Sequence[str], answer: str) -> None:
    """Adds the acting seat's choice to a count. Nothing notes whose it was, so it can't be changed.

    The action must leave no other trace of the answer: no whisper, and no part that depends on it.
    """
    if draft.seat in among and draft.seat not in awaited(draft, ballot_id, among):
        raise NotNow(msg("You have chosen already. To change that, use Undo, and everyone chooses again."))
    ballot = _joined(draft, ballot_id, among)
    draft.act_unrecorded(msg("Nothing records which was yours."))
    counts = {**ballot.counts, answer: ballot.counts.get(answer, 0) + 1}
    draft.ballots[ballot_id] = replace(ballot, counts=dict(sorted(counts.items())))


def _joined(draft: Draft, ballot_id: str, among: Sequence[str]) -> Ballot:
    if draft.seat not in among:
        raise NotNow(msg("This choice is for other players.") if draft.seat else msg("Take a seat first."))
    seats, ballot = tuple(seat for seat in draft.seats if seat in among), draft.ballots.get(ballot_id)
    if ballot is None or ballot.among != seats:
        ballot = Ballot(seats)
    chosen = tuple(seat for seat in seats if seat in (*ballot.chosen, draft.seat))
    return replace(ballot, chosen=chosen, sealed_at=draft.table.version + 1)


def open_by_name(draft: Draft, ballot_id: str, among: Sequence[str]) -> Mapping[str, str]:
    """Each seat's answer, in the order of the seats. The game may show them, or keep what follows in a `Clue`."""
    return _opened(draft, ballot_id, among).answers


def open_count(draft: Draft, ballot_id: str, among: Sequence[str]) -> Mapping[str, int]:
    """How many gave each answer. One that nobody gave is left out."""
    return _opened(draft, ballot_id, among).counts


def _opened(draft: Draft, ballot_id: str, among: Sequence[str]) -> Ballot:
    if waiting := awaited(draft, ballot_id, among):
        raise NotNow(msg("Still waiting for {seats}.", seats=all_of(draft.seats[seat].name for seat in waiting)))
    draft.note_secret()
    ballot = draft.ballots.pop(ballot_id, None)
    return ballot if ballot and among else Ballot(())


def call_off(draft: Draft, ballot_id: str) -> bool:
    """Drops what has been sealed, unseen, and says whether there was anything."""
    return draft.ballots.pop(ballot_id, None) is not None
