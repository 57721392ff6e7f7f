"""Who decides on a request for a seat, and what becomes of a table when a seat changes hands.

None of it reads the game. Anyone at the table can eliminate a player, undo or finish, so none of those may count.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.engine.messages import Text
from companion.engine.tables.parts import Loss, Seat
from companion.engine.tables.table import Ballot, Table

Seats = Mapping[str, Seat]

ENOUGH_PHONES = 3
"""So many approvals settle a request. Seven players would otherwise wait for the slowest, or a second dead phone."""


def named(seats: Seats, players: Sequence[str]) -> dict[str, Seat]:
    """Each under its player's name, where there is one. Seats are in the order of the setup's places."""
    names = dict(zip(seats, players, strict=False))
    return {key: replace(seat, name=names.get(key) or seat.name) for key, seat in seats.items()}


def name_of(table: Table, seat_id: str) -> Text:
    return named(table.parts.seats, table.players)[seat_id].name


def _phones(seats: Iterable[Seat]) -> int:
    return len({seat.shared or seat.id for seat in seats})


def deciders(seats: Seats, asked_for: str) -> list[Seat]:
    left_out = (asked_for, *seats[asked_for].excused)
    return [seat for seat in seats.values() if seat.taken and seat.id not in left_out]


def awaited(seats: Seats, asked_for: str) -> list[Seat]:
    """Those who could still give an approval that is needed."""
    if _phones(_approvers(seats, asked_for)) >= ENOUGH_PHONES:
        return []
    return [seat for seat in deciders(seats, asked_for) if seat.id not in seats[asked_for].approvals]


def _approvers(seats: Seats, asked_for: str) -> list[Seat]:
    return [seat for seat in deciders(seats, asked_for) if seat.id in seats[asked_for].approvals]


def approvals_needed(seats: Seats, asked_for: str) -> int:
    """From how many more phones."""
    return min(_phones(awaited(seats, asked_for)), max(0, ENOUGH_PHONES - _phones(_approvers(seats, asked_for))))


def may_approve(seats: Seats, asked_for: str, held: Sequence[str]) -> bool:
    """A shared phone may let one of its own seats go, which ends its time to refuse."""
    seat = seats[asked_for]
    if asked_for in held:
        return bool(seat.claim and seat.shared and seat.wait)
    return bool(seat.claim) and any(
        each.id in held and each.id not in seat.approvals for each in deciders(seats, seat.id)
    )


def is_asked(seats: Seats, asked_for: str, held: Sequence[str]) -> bool:
    """Whether a request wants an answer from the phone that holds these seats."""
    return bool(seats[asked_for].claim) and (asked_for in held or any(s.id in held for s in awaited(seats, asked_for)))


def is_agreed(seats: Seats, asked_for: str) -> bool:
    """With nobody to decide, a seat may be freed, which shows nothing. It moves only from a shared phone, whose
    players had no recovery words, and would all be stuck if it died."""
    seat = seats[asked_for]
    if not seat.claim or seat.wait or awaited(seats, asked_for):
        return False
    return seat.frees or bool(seat.shared or deciders(seats, asked_for))


def unasked(seat: Seat) -> Seat:
    unrefused = replace(seat, refused="", refused_at=0, lapsed=False)
    return replace(unrefused, claim="", approvals=(), frees=False, excused=(), wait=0, asked_at=0, to_share=False)


def asked(table: Table, seat_id: str, mark: str, wait: int, frees: bool) -> Seat:
    """The seat with a new request, in place of any earlier one.

    A phone that has let its own time to refuse run out has no say in freeing another. Otherwise two phones that are
    both gone would wait for each other for ever. Nor have the seats that share this one's phone.
    """
    seat = unasked(table.parts.seats[seat_id])
    excused = tuple(
        other.id
        for other in table.parts.seats.values()
        if other.id != seat_id
        and (not other.taken or (frees and other.claim and not other.wait) or 0 < other.shared == seat.shared)
    )
    return replace(seat, claim=mark, frees=frees, excused=excused, wait=wait, asked_at=table.version + 1)


def turned_down(table: Table, seat_id: str, lapsed: bool = False) -> Seat:
    seat = table.parts.seats[seat_id]
    return replace(unasked(seat), refused=seat.claim, refused_at=table.version + 1, lapsed=lapsed)


def lost(table: Table, seat_id: str, how: Loss) -> Seat:
    return replace(unasked(table.parts.seats[seat_id]), lost=how, lost_at=table.version + 1, shared=0)


def with_seat(table: Table, seat: Seat) -> Table:
    return replace(table, parts=replace(table.parts, seats={**table.parts.seats, seat.id: seat}))


def sharing(table: Table, arrived: Sequence[str], held: Sequence[str]) -> Table:
    """The seats that `arrived` are on one shared phone with those that it `held`."""
    seats = table.parts.seats
    number = (seats[held[0]].shared if held else 0) or max(seat.shared for seat in seats.values()) + 1
    for key in (*held, *arrived):
        table = with_seat(table, replace(seats[key], shared=number))
    return table


def announced(table: Table, *seat_ids: str) -> Table:
    """Every phone is to show the next line of the log, which is about these seats."""
    for key in seat_ids:
        table = with_seat(table, replace(table.parts.seats[key], announced_at=table.version + 1))
    return table


def handed_over(table: Table, seat: Seat) -> Table:
    """Its holder is gone, and so is every request that still needed them: nobody else may answer for them."""
    seats = table.parts.seats
    for other in seats.values():
        is_settled = _phones(each for each in _approvers(seats, other.id) if each.id != seat.id) >= ENOUGH_PHONES
        if other.claim and seats[seat.id] in deciders(seats, other.id) and not is_settled:
            table = with_seat(table, turned_down(table, other.id, lapsed=True))
    return with_seat(table, seat)


def _without(ballot: Ballot, seat_id: str) -> Ballot:
    if seat_id not in ballot.answers:
        return ballot
    answers = {seat: answer for seat, answer in ballot.answers.items() if seat != seat_id}
    return replace(ballot, chosen=tuple(answers), answers=answers)


def vacated(table: Table, seat: Seat) -> Table:
    """The seat is free, and nothing that was done in secret there can be read, undone or redone.

    Its hands and clues stay, since the game can't go on without them, and so does its share of a count.
    """
    table = handed_over(table, replace(unasked(seat), taken=False, left_at=table.version, shared=0, looked_at=0))
    values = {
        key: replace(value, value=None) if value.owner == seat.id and value.secrecy != "public" else value
        for key, value in table.parts.values.items()
    }
    return replace(
        table,
        parts=replace(table.parts, values=values),
        ballots={key: left for key, ballot in table.ballots.items() if (left := _without(ballot, seat.id)).chosen},
        undo={owner: mark for owner, mark in table.undo.items() if owner != seat.id},
        redo={owner: mark for owner, mark in table.redo.items() if owner != seat.id},
    )
