"""Asking for a taken seat to be moved or freed. The other seats approve, and its holder has time to refuse."""

import hmac
from collections.abc import Sequence
from dataclasses import replace

from companion.app.caller import Caller
from companion.app.core import Core
from companion.app.seats import recovery_words, seats
from companion.app.seats.seats import Grant, Visitor, record, taken_seat
from companion.engine.errors import NotNow
from companion.engine.messages import Text, all_of, msg, sentences
from companion.engine.tables import seating
from companion.engine.tables.parts import Seat
from companion.store.seats import askers_pass
from companion.store.tables import Proof, Stored, Tables


def take(caller: Caller, visitor: Visitor, seat_id: str, words: str | None, ask: bool) -> Grant:
    """Sits in a free seat, recovers one by its words, or asks for one."""
    if visitor.held:
        raise NotNow(msg("This phone has a seat already."), "seat")
    if ask:
        return _ask_to_move(caller.core, visitor, seat_id)
    if words is None:
        return seats.sit(caller.core.tables, visitor, seat_id)
    with caller.guessing():
        return seats.recover(caller.core.tables, visitor, seat_id, words)


def release(core: Core, visitor: Visitor, seat_id: str, ask: bool) -> Visitor:
    """Leaves one's own seat, or asks that another be freed."""
    return _ask_to_free(core, visitor, seat_id) if ask else seats.leave(core.tables, visitor, seat_id)


def _asked(core: Core, stored: Stored, seat_id: str, frees: bool) -> Seat:
    seat, wait = taken_seat(stored, seat_id), core.settings.limits.refusal_seconds
    return seating.asked(stored.table, seat.id, recovery_words.new_mark(), wait, frees)


def _ask_to_move(core: Core, visitor: Visitor, seat_id: str) -> Grant:
    with core.tables.turn(visitor.stored.id) as stored:
        seat = _asked(core, stored, seat_id, frees=False)
        grant, waiting = seats.issue(seat.id, recovery_words.new_words(), seat.claim)
        text = msg(
            "A phone marked “{mark}” asks for the seat of {seat}.",
            mark=seat.claim,
            seat=seating.name_of(stored.table, seat.id),
        )
        record(core.tables, stored, seating.with_seat(stored.table, seat), text, waiting)
        return grant


def _ask_to_free(core: Core, visitor: Visitor, seat_id: str) -> Visitor:
    """An asker who has another seat approves by asking."""
    with core.tables.turn(visitor.stored.id) as stored:
        seat, held = _asked(core, stored, seat_id, frees=True), visitor.at(stored).held
        seat = replace(seat, approvals=() if seat.id in held else held)
        text = msg("A phone asks to free the seat of {seat}.", seat=seating.name_of(stored.table, seat.id))
        return visitor.at(record(core.tables, stored, seating.with_seat(stored.table, seat), text))


def may_withdraw(visitor: Visitor, seat: Seat) -> bool:
    """A request to free a seat gives its asker no token, so anyone at the table may withdraw it."""
    if (waiting := askers_pass(visitor.stored, seat.id)) is None:
        return seat.frees
    return any(hmac.compare_digest(waiting.token, proof) for proof in visitor.proofs)


def withdraw(tables: Tables, visitor: Visitor, seat_id: str) -> Visitor:
    with tables.turn(visitor.stored.id) as stored:
        seat = taken_seat(stored, seat_id)
        if not may_withdraw(visitor.at(stored), seat):
            raise NotNow(msg("This phone has no request waiting for {seat}.", seat=seat.name), "claim")
        after = stored.table
        for key in _asked_with(stored, seat):
            after = seating.with_seat(after, seating.unasked(after.parts.seats[key]))
        text = msg("The request for {seat} was cancelled.", seat=seating.name_of(stored.table, seat.id))
        return visitor.at(record(tables, stored, after, text))


def answer(tables: Tables, visitor: Visitor, seat_id: str, mark: str, approve: bool) -> Visitor:
    """Any phone with a seat may refuse, the holder's too. One answer is for all the seats asked for at once."""
    with tables.turn(visitor.stored.id) as stored:
        seat, held = taken_seat(stored, seat_id), visitor.at(stored).held
        if not held or (approve and seat.id in held and not seat.shared):
            raise NotNow(msg("Only a player in another seat can approve that."), "seat")
        if not seat.claim or seat.claim != mark:
            raise NotNow(msg("No phone with that mark is asking for {seat}.", seat=seat.name), "claim")
        if approve and seat.id not in held and set(held) <= set(seat.excused):
            raise NotNow(
                msg("This request was made without you among those who decide. It must be made again."), "seat"
            )
        for key in _asked_with(stored, seat):
            stored = (_approve if approve else _refuse)(tables, stored, stored.table.parts.seats[key], held)
        return visitor.at(stored)


def _asked_with(stored: Stored, seat: Seat) -> list[str]:
    everyone = stored.table.parts.seats.values()
    return [each.id for each in everyone if (each.claim, each.asked_at) == (seat.claim, seat.asked_at)]


def _names(stored: Stored, seat: Seat, held: Sequence[str]) -> dict[str, Text]:
    players = all_of(seating.name_of(stored.table, key) for key in held)
    return {"player": players, "seat": seating.name_of(stored.table, seat.id)}


def _refuse(tables: Tables, stored: Stored, seat: Seat, held: Sequence[str]) -> Stored:
    after = seating.with_seat(stored.table, seating.turned_down(stored.table, seat.id))
    return record(tables, stored, after, msg("{player} refused the request for {seat}.", **_names(stored, seat, held)))


def _approve(tables: Tables, stored: Stored, seat: Seat, held: Sequence[str]) -> Stored:
    if not seating.may_approve(stored.table.parts.seats, seat.id, held):
        return stored
    approvals = tuple(sorted({*seat.approvals, *held}))
    approved = replace(seat, wait=0) if seat.id in held else replace(seat, approvals=approvals)
    text = msg("{player} approved the request for {seat}.", **_names(stored, seat, held))
    return _advance(tables, stored, approved, text)


def end_wait(tables: Tables, table_id: str, seat_id: str, asked_at: int) -> None:
    """The holder's time to refuse is over, unless that request has ended or been replaced."""
    with tables.turn(table_id) as stored:
        seat = stored.table.parts.seats[seat_id]
        if seat.wait and seat.asked_at == asked_at:
            text = msg(
                "{seat} has not refused the request for their seat.", seat=seating.name_of(stored.table, seat.id)
            )
            _advance(tables, stored, replace(seat, wait=0), text)


def _advance(tables: Tables, stored: Stored, seat: Seat, text: Text) -> Stored:
    """Grants the request if it now waits for nothing, and otherwise logs `text`."""
    table = seating.with_seat(stored.table, seat)
    if not seating.is_agreed(table.parts.seats, seat.id):
        return record(tables, stored, table, text)
    name = seating.name_of(table, seat.id)
    if seat.frees:
        after = seating.vacated(table, seating.lost(table, seat.id, "freed"))
        text = sentences(msg("The seat of {seat} was freed.", seat=name), seats.what_is_left(table))
        return record(tables, stored, seating.announced(after, seat.id), text)
    waiting = askers_pass(stored, seat.id)
    assert waiting is not None
    after = seating.handed_over(table, seating.lost(table, seat.id, "moved"))
    text = msg("{seat} moved to another phone, with the other seats' approval. The old phone has lost it.", seat=name)
    if seat.to_share:
        after = seating.sharing(after, [seat.id], stored.held_by(Proof(waiting.token)))
        text = msg("{seat} moved to a shared phone, with their secrets. The old phone has lost the seat.", seat=name)
    return record(tables, stored, seating.announced(after, seat.id), text, waiting._replace(claim=False))
