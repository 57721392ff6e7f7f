"""Who a visitor is at a table, and what they can do with a seat of their own. The log says when a seat moves."""

import hmac
import secrets
from dataclasses import dataclass, replace

from companion.app.seats import recovery_words
from companion.engine.errors import Invalid, NotNow, hint, quoted
from companion.engine.messages import Text, msg, sentences
from companion.engine.rules import play
from companion.engine.tables import seating
from companion.engine.tables.parts import Seat
from companion.engine.tables.table import Table
from companion.store.seats import holders_pass
from companion.store.tables import Pass, Proof, Stored, Tables, digest, no_table


@dataclass(frozen=True)
class Visitor:
    stored: Stored
    seat: str
    """Empty for the key alone, or for a shared phone between its turns. Both get the public View."""
    proofs: tuple[Proof, ...]

    @property
    def held(self) -> tuple[str, ...]:
        """Every seat that is on their phone."""
        return self.stored.held_by(*self.proofs)

    def at(self, stored: Stored) -> "Visitor":
        """At a later version. One who held only a seat's token, and has left it, gets the public View this once."""
        return Visitor(stored, stored.seat_of(*self.proofs) or "", self.proofs)


@dataclass(frozen=True)
class Grant:
    """Given once to the phone that asked, and never stored."""

    seat: str
    token: str
    words: str
    claim: str
    """Empty if the token works at once. Otherwise the mark by which the other seats approve it."""


def admit(tables: Tables, table_id: str, proofs: tuple[Proof, ...]) -> Visitor:
    stored = tables.get(table_id)
    seat = stored.seat_of(*proofs)
    if seat is None:
        raise no_table()
    return Visitor(stored, seat, proofs)


def named_seat(stored: Stored, seat_id: str) -> Seat:
    seats = stored.table.parts.seats
    if seat_id not in seats:
        unknown = msg("This table has no seat {seat}.", seat=quoted(seat_id))
        raise Invalid(sentences(unknown, hint(seat_id, seats)), "seat")
    return seats[seat_id]


def taken_seat(stored: Stored, seat_id: str) -> Seat:
    if not (seat := named_seat(stored, seat_id)).taken:
        raise NotNow(msg("{seat} is free: just take it.", seat=seat.name), "seat")
    return seat


def own_seat(visitor: Visitor, seat_id: str) -> Seat:
    seat = taken_seat(visitor.stored, seat_id)
    if seat.id not in visitor.held:
        raise NotNow(msg("Only the phone in the seat of {seat} can do that.", seat=seat.name), "seat")
    return seat


def issue(seat_id: str, words: str, claim: str = "") -> tuple[Grant, Pass]:
    grant = Grant(seat_id, secrets.token_urlsafe(18), words, claim)
    return grant, Pass(seat_id, bool(claim), digest(grant.token), digest(words))


def record(tables: Tables, stored: Stored, after: Table, text: Text, *new: Pass) -> Stored:
    """Logs a change to the seats. `new` replace the passes of their kind, and passes that `after` has no use for go."""
    passes = {(each.seat, bool(each.claim)): each for each in (*stored.passes, *new)}
    seats = after.parts.seats
    kept = tuple(each for each in passes.values() if _is_of_use(each, seats[each.seat]))
    table, entry = play.note(stored.table, text, after=after)
    return tables.append(stored, table, entry, passes=kept)


def _is_of_use(held: Pass, seat: Seat) -> bool:
    return bool(seat.claim and not seat.frees) if held.claim else seat.taken


def sit(tables: Tables, visitor: Visitor, seat_id: str, earlier: Pass | None = None) -> Grant:
    """With the pass that they held in an `earlier` game, its recovery words go on working in place of new ones."""
    with tables.turn(visitor.stored.id) as stored:
        if (seat := named_seat(stored, seat_id)).taken:
            raise NotNow(
                msg("{seat} is taken. If it is yours, get it back with your recovery words.", seat=seat.name), "seat"
            )
        grant, held = issue(seat.id, "" if earlier else recovery_words.new_words())
        if earlier:
            held = held._replace(words=earlier.words)
        after = seating.with_seat(stored.table, replace(seat, taken=True))
        text: Text = msg("{seat} took a private seat.", seat=seating.name_of(after, seat.id))
        if seat.left_at:
            text, after = sentences(text, msg("Another phone had it before.")), seating.announced(after, seat.id)
        record(tables, stored, after, text, held)
        return grant


def check_words(stored: Stored, seat: Seat, typed: str) -> str:
    """Gives them tidied, if they are this seat's."""
    words = recovery_words.tidied(typed)
    if not hmac.compare_digest(digest(words), holders_pass(stored, seat.id).words):
        wrong = msg("Those are not the recovery words of {seat}.", seat=seating.name_of(stored.table, seat.id))
        raise Invalid(sentences(wrong, recovery_words.slip_in(words)), "words")
    return words


def recover(tables: Tables, visitor: Visitor, seat_id: str, typed: str) -> Grant:
    """The words stay the same, as they may be written down."""
    with tables.turn(visitor.stored.id) as stored:
        seat = taken_seat(stored, seat_id)
        grant, held = issue(seat.id, check_words(stored, seat, typed))
        after = seating.with_seat(stored.table, seating.lost(stored.table, seat.id, "recovered"))
        text = msg(
            "{seat} moved to another phone, by its recovery words. The old phone has lost the seat.",
            seat=seating.name_of(after, seat.id),
        )
        record(tables, stored, seating.announced(after, seat.id), text, held)
        return grant


def renew_words(tables: Tables, visitor: Visitor, seat_id: str) -> str:
    with tables.turn(visitor.stored.id) as stored:
        seat, words = own_seat(visitor.at(stored), seat_id), recovery_words.new_words()
        if seat.shared:
            raise NotNow(
                msg("A seat on a shared phone has no recovery words. Ask for it from the other phone."), "seat"
            )
        held = holders_pass(stored, seat.id)._replace(words=digest(words))
        text = msg(
            "{seat} has new recovery words. The old ones no longer work.", seat=seating.name_of(stored.table, seat.id)
        )
        record(tables, stored, stored.table, text, held)
        return words


def leave(tables: Tables, visitor: Visitor, seat_id: str) -> Visitor:
    with tables.turn(visitor.stored.id) as stored:
        seat = own_seat(visitor.at(stored), seat_id)
        left = msg("{seat} left the private seat.", seat=seating.name_of(stored.table, seat.id))
        text = sentences(left, what_is_left(stored.table))
        after = seating.announced(seating.vacated(stored.table, seat), seat.id)
        return visitor.at(record(tables, stored, after, text))


def what_is_left(table: Table) -> Text:
    """Of a seat that has been left or freed."""
    if table.has_secrets:
        return msg("Its cards stay with it, and the old phone may have seen them.")
    return msg("Its secrets are erased, unseen.")
