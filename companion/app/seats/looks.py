"""A seat's turn with the phone. The look is logged before any secret is given out, and a second look is announced."""

from dataclasses import replace

from companion.app.core import Core
from companion.app.seats import seats
from companion.app.seats.seats import Visitor
from companion.engine.errors import NotNow, TooLarge
from companion.engine.messages import msg
from companion.engine.rules import play
from companion.engine.tables import seating
from companion.engine.tables.parts import Seat
from companion.engine.tables.table import LOOK, Table
from companion.store.tables import Stored, proof_of


def look(core: Core, visitor: Visitor, seat_id: str, request_id: str | None = None) -> tuple[Visitor, str]:
    """The visitor as that seat, and the token that opens it until the next look on this phone.

    A `request_id` that is sent again, after a lost answer, is the same look.
    """
    with core.tables.turn(visitor.stored.id) as stored:
        seat = seats.own_seat(visitor.at(stored), seat_id)
        earlier = core.tables.version_of(stored.id, request_id) if request_id else None
        if earlier is None and (seat.shared or not seat.looked_at):
            stored = _logged(core, stored, seat, request_id)
        token = stored.turn_token(seat.id)
        if earlier not in (None, seat.looked_at) or stored.seat_of(proof_of(token)) != seat.id:
            raise NotNow(msg("That look is over. Ask for another."), "id")
        return Visitor(stored, seat.id, (proof_of(token),)), token


def _waiting(core: Core, table: Table) -> tuple[str, ...]:
    rules = core.playing(table.code).rules
    return () if table.parts.results else rules.screen(play.view_of(rules, table, ())).waiting


def _is_second(core: Core, stored: Stored, seat: Seat) -> bool:
    """A seat may look once at first, and once for each choice that the game waits for."""
    if not seat.looked_at:
        return False
    if seat.id not in _waiting(core, stored.table):
        return True
    return seat.owes_choice and not core.tables.has_acted_in_secret(stored.id, seat.id, since=seat.looked_at)


def _logged(core: Core, stored: Stored, seat: Seat, request_id: str | None) -> Stored:
    table, is_second = stored.table, _is_second(core, stored, seat)
    if table.version >= core.settings.limits.log_entries:
        raise TooLarge(msg("This table's log is full, so it can't note another look."))
    seat = replace(seat, looked_at=table.version + 1, second_looks=seat.second_looks + is_second)
    after = seating.with_seat(table, seat)
    after = seating.with_seat(after, replace(seat, owes_choice=seat.id in _waiting(core, after)))
    if is_second:
        after = seating.announced(after, seat.id)
    text = msg("Took a second look at their secrets.") if is_second else msg("Looked at their secrets.")
    after, entry = play.note(table, text, after=after)
    line = entry.line._replace(action=LOOK, who=seating.name_of(table, seat.id))
    return core.tables.append(stored, after, replace(entry, line=line), request_id)


def past_looks(stored: Stored, version: int | None) -> int | None:
    """The version that a tap was meant for, moved past any looks straight after it, as they change nothing."""
    for line in stored.lines:
        if line.action == LOOK and line.version - 1 == version:
            version = line.version
    return version
