"""Putting several seats on one phone, which is then passed round."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.app.caller import Caller
from companion.app.seats import recovery_words, seats
from companion.app.seats.seats import Visitor, record
from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import Text, all_of, msg, nmsg, sentences
from companion.engine.tables import seating
from companion.engine.tables.parts import Seat
from companion.store.tables import Pass, Proof, Stored, Tables, digest, proof_of


@dataclass(frozen=True)
class Shared:
    token: str
    """Empty if the phone had a seat already: its token now stands for all of them."""
    seats: tuple[str, ...]
    """All that the phone holds."""
    claim: str
    """The mark of its request for those that were taken, if any were."""


def share(
    caller: Caller, visitor: Visitor, wanted: Sequence[str] | None, words: str | None, ask: bool, alone: bool = False
) -> Shared:
    """Takes the `wanted` seats, or with None all that are free. A taken one needs its `words`, or to `ask`.

    `alone`: no other phone can reach this table, so a taken seat came with a backup and there is nobody to ask.
    """
    tables = caller.core.tables
    with tables.turn(visitor.stored.id) as stored:
        held = stored.held_by(*visitor.proofs)
        chosen = [seat for seat in _chosen(stored, wanted) if seat.id not in held]
        known = stored.phone_of(*visitor.proofs)
        token = "" if known else secrets.token_urlsafe(18)
        phone = known or proof_of(token)
        if words is not None:
            if len(chosen) != 1:
                raise Invalid(msg("Recovery words are for one seat, on another phone."), "seats")
            with caller.guessing():
                seats.check_words(stored, seats.taken_seat(stored, chosen[0].id), words)
        asked = [seat for seat in chosen if seat.taken and words is None and not alone]
        if asked and not ask:
            name = seating.name_of(stored.table, asked[0].id)
            raise NotNow(msg("{seat} is on another phone. Ask for it, or give its recovery words.", seat=name), "seats")
        if at_once := [seat for seat in chosen if seat not in asked]:
            stored = _take(tables, stored, phone, at_once)
        mark = _ask(tables, stored, phone, asked, caller.core.settings.limits.refusal_seconds) if asked else ""
        return Shared(token, stored.held_by(phone), mark)


def _chosen(stored: Stored, wanted: Sequence[str] | None) -> list[Seat]:
    everyone = stored.table.parts.seats.values()
    ids = [seat.id for seat in everyone if not seat.taken] if wanted is None else wanted
    if not (found := {seats.named_seat(stored, seat_id).id for seat_id in ids}):
        raise NotNow(msg("No seat is free.") if wanted is None else msg("Choose at least one seat."), "seats")
    return [seat for seat in everyone if seat.id in found]


def _pass(seat_id: str, phone: Proof, claim: bool) -> Pass:
    """Nobody is given its words: on a shared phone they would be everyone's."""
    return Pass(seat_id, claim, phone, digest(secrets.token_hex()))


def _take(tables: Tables, stored: Stored, phone: Proof, chosen: Sequence[Seat]) -> Stored:
    table, held, ids = stored.table, stored.held_by(phone), [seat.id for seat in chosen]
    for seat in chosen:
        arrived = seating.lost(table, seat.id, "recovered") if seat.taken else replace(seat, taken=True)
        table = seating.with_seat(table, arrived)
    table = seating.sharing(table, ids, held)
    names, others = (all_of(seating.name_of(table, key) for key in keys) for keys in (ids, held))
    text: Text
    if held:
        text = nmsg(
            "{seats} joined the phone of {others}.",
            "{seats} joined the phone of {others}.",
            len(ids),
            seats=names,
            others=others,
        )
    else:
        text = nmsg("{seats} sat down at a shared phone.", "{seats} sat down at a shared phone.", len(ids), seats=names)
    if had_holder := any(seat.taken or seat.left_at for seat in chosen):
        text = sentences(text, msg("Another phone had a seat of these before."))
    if held or had_holder:
        table = seating.announced(table, *ids)
    return record(tables, stored, table, text, *(_pass(key, phone, claim=False) for key in ids))


def _ask(tables: Tables, stored: Stored, phone: Proof, asked: Sequence[Seat], wait: int) -> str:
    """One request for them all, so that each other phone answers once. This one approves by asking."""
    table, mark, held = stored.table, recovery_words.new_mark(), stored.held_by(phone)
    for seat in asked:
        wanted = seating.asked(stored.table, seat.id, mark, wait, frees=False)
        table = seating.with_seat(table, replace(wanted, approvals=held, to_share=True))
    names = all_of(seating.name_of(table, seat.id) for seat in asked)
    text = nmsg(
        "A shared phone marked “{mark}” asks for the seat of {seats}.",
        "A shared phone marked “{mark}” asks for the seats of {seats}.",
        len(asked),
        mark=mark,
        seats=names,
    )
    record(tables, stored, table, text, *(_pass(seat.id, phone, claim=True) for seat in asked))
    return mark
