"""Who decides on a request for a seat, and what becomes of a table when a seat changes hands.

None of it reads the game. Anyone at the table can eliminate a player, undo or finish, so none of those may count.
"""

from collections.abc import Mapping
from dataclasses import replace

from companion.engine.tables.parts import Loss, Seat
from companion.engine.tables.table import Ballot, Table

Seats = Mapping[str, Seat]


def deciders(seats: Seats, asked_for: str) -> list[Seat]:
    left_out = (asked_for, *seats[asked_for].excused)
    return [seat for seat in seats.values() if seat.taken and seat.id not in left_out]


def awaited(seats: Seats, asked_for: str) -> list[Seat]:
    return [seat for seat in deciders(seats, asked_for) if seat.id not in seats[asked_for].approvals]


def is_agreed(seats: Seats, asked_for: str) -> bool:
    """With nobody to decide, a seat may be freed, which shows nothing. It never moves, as its secrets would too."""
    seat = seats[asked_for]
    if not seat.claim or seat.wait or awaited(seats, asked_for):
        return False
    return seat.frees or bool(deciders(seats, asked_for))


def unasked(seat: Seat) -> Seat:
    unrefused = replace(seat, refused="", refused_at=0, lapsed=False)
    return replace(unrefused, claim="", approvals=(), frees=False, excused=(), wait=0, asked_at=0)


def asked(table: Table, seat_id: str, mark: str, wait: int, frees: bool) -> Seat:
    """The seat with a new request, in place of any earlier one.

    A phone that has let its own time to refuse run out has no say in freeing another. Otherwise two phones that are
    both gone would wait for each other for ever.
    """
    others = [seat for seat in table.parts.seats.values() if seat.id != seat_id]
    excused = tuple(seat.id for seat in others if not seat.taken or (frees and seat.claim and not seat.wait))
    seat = unasked(table.parts.seats[seat_id])
    return replace(seat, claim=mark, frees=frees, excused=excused, wait=wait, asked_at=table.version + 1)


def turned_down(table: Table, seat_id: str, lapsed: bool = False) -> Seat:
    seat = table.parts.seats[seat_id]
    return replace(unasked(seat), refused=seat.claim, refused_at=table.version + 1, lapsed=lapsed)


def lost(table: Table, seat_id: str, how: Loss) -> Seat:
    return replace(unasked(table.parts.seats[seat_id]), lost=how, lost_at=table.version + 1)


def with_seat(table: Table, seat: Seat) -> Table:
    return replace(table, parts=replace(table.parts, seats={**table.parts.seats, seat.id: seat}))


def handed_over(table: Table, seat: Seat) -> Table:
    """Its holder is gone, and so is every request that they had a say in: nobody else may answer for them."""
    seats = table.parts.seats
    for other in seats.values():
        if other.claim and seats[seat.id] in deciders(seats, other.id):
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
    table = handed_over(table, replace(unasked(seat), taken=False, left_at=table.version))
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
