"""Play again: one new table for everyone at a finished one, so that nobody has to scan a new code."""

from contextlib import suppress
from dataclasses import replace

from companion.app.caller import Caller
from companion.app.lessons import at_tables
from companion.app.seats import seats, sharing
from companion.app.seats.seats import Visitor
from companion.app.shelf.people import in_seat
from companion.app.tables.tables import create, laid
from companion.engine.errors import Invalid, Missing, NotNow
from companion.engine.messages import Text, msg
from companion.engine.rules.play import Request
from companion.engine.tables import seating
from companion.engine.tables.changes import difference
from companion.engine.tables.parts import Value
from companion.engine.tables.table import Entry, Line, Table
from companion.store import shelves
from companion.store.seats import holders_pass
from companion.store.tables import Stored, Tables

NEXT_TABLE = "next-table"
"""The id of the value in which a finished table names the one that "Play again" made from it."""


def next_table(caller: Caller, visitor: Visitor) -> Stored:
    """The first phone to ask starts it, with the same setup and players, and a fresh deal. The others get that one.

    It goes on the first game's shelves, whoever asks, and on the asker's if they have left one of those for it.
    """
    made = _found_or_made(caller, visitor)
    shelves.follow_move(caller.shelf, made.id)
    return made


def sit_again(caller: Caller, visitor: Visitor, made: Stored) -> str:
    """Gives a phone the seats that it had in the last game. The answer is their token, or "" if it got none.

    A seat is left alone if somebody has sat in it, or it now has another player's name.
    """
    last, tables = visitor.stored, caller.core.tables
    groups = (last.table.players, shelves.players_now(caller.core.database, last))
    with tables.turn(made.id) as stored:
        now = seating.named(stored.table.parts.seats, stored.table.players)
        free = [now[key] for key in visitor.held if key in now and not now[key].taken and not now[key].left_at]
        as_before = [seating.named(stored.table.parts.seats, group) for group in groups]
        wanted = [seat.id for seat in free if any(seat.name == each[seat.id].name for each in as_before)]
        if not wanted:
            return ""
        newcomer = Visitor(stored, "", ())
        if last.table.parts.seats[wanted[0]].shared:
            return sharing.share(caller, newcomer, wanted, None, ask=False).token
        return seats.sit(tables, newcomer, wanted[0], holders_pass(last, wanted[0])).token


def _found_or_made(caller: Caller, visitor: Visitor) -> Stored:
    tables = caller.core.tables
    named = visitor.stored.table.parts.values.get(NEXT_TABLE)
    if named:
        with suppress(Missing):
            return tables.get(named.value)
    with tables.turn(visitor.stored.id) as stored:
        if not stored.table.parts.results:
            raise NotNow(msg("This game is not over: its ending was undone."))
        link = stored.table.parts.values.get(NEXT_TABLE)
        if link is None or link == named:
            table = at_tables.told(
                caller.core, _rematch(caller, stored), shelves.of_table(caller.core.database, stored.id)
            )
            made = create(caller.core, table, _same_handover(caller, stored.table, table))
            shelves.pass_on(caller.core.database, stored, made)
            _announce(tables, stored, made, in_seat(caller.core, stored.table, visitor.seat) if visitor.seat else "")
            return made
    # Another phone got there first. One table's turn is never held while waiting for another's.
    return tables.get(link.value)


def _same_handover(caller: Caller, last: Table, table: Table) -> Request | None:
    """The app deals whatever it dealt in the last game."""
    handover, piles = caller.core.playing(last.code).setup.handover, last.parts.piles
    if handover is None or handover.pile not in piles:
        return None
    return Request(handover.action, table.version, {flag: pile in piles for flag, pile in handover.flags.items()})


def _rematch(caller: Caller, stored: Stored) -> Table:
    table = stored.table
    try:
        return laid(caller, table.code, table.mode, None, shelves.players_now(caller.core.database, stored))
    except Invalid:
        # A new name is too long for a table, or two rivals have been merged.
        return laid(caller, table.code, table.mode, None, table.players)


def _announce(tables: Tables, stored: Stored, made: Stored, who: Text) -> None:
    """Logs the new table's id, which opens nothing without this table's key. It can't be undone."""
    table = stored.table
    parts = replace(table.parts, values={**table.parts.values, NEXT_TABLE: Value(NEXT_TABLE, "Next table", made.id)})
    line = Line(table.version + 1, "again", who, msg("Started a new game with this setup."))
    after = replace(table, parts=parts, version=line.version)
    tables.append(stored, after, Entry(line, difference(table.parts, parts)))
