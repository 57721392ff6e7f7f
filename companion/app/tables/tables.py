"""Starting, joining and acting on tables."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.app.caller import Caller
from companion.app.core import Core
from companion.app.lessons import at_tables
from companion.app.plays.from_tables import play_id
from companion.app.seats import looks
from companion.app.seats.seats import Visitor
from companion.app.shelf import people
from companion.app.shelf.shelves import names_of
from companion.engine.errors import Invalid, Missing, NotNow, TooLarge
from companion.engine.messages import msg, nmsg
from companion.engine.rules import play
from companion.engine.rules.actions import Action
from companion.engine.tables.parts import Mode
from companion.engine.tables.table import Table
from companion.store import table_plays
from companion.store.plays import Play
from companion.store.tables import Stored, digest, no_table


def laid(
    caller: Caller, code: str, mode: Mode, deal: str | None, players: Sequence[str], bring: Action | None = None
) -> Table:
    """A new table that is not yet stored, counted against the caller's rate. `bring` adds to its opening parts."""
    core = caller.core
    playing = core.playing(code)
    if deal and mode != "dealt":
        raise Invalid(msg("A deal phrase needs the mode “dealt”: in “tracked” your own cards set the order."), "deal")
    secret = digest(f"{playing.setup.code}\0{deal.casefold()}") if deal else secrets.token_hex()
    table = play.open_table(playing.rules, playing.setup.code, mode, secret, bool(deal), bring)
    table = replace(table, players=people.placed(playing.game, playing.setup, players))
    caller.spend("new tables", core.settings.limits.tables_per_minute, 1)
    return table


def create(core: Core, table: Table, first: play.Request | None) -> Stored:
    """Stores a new table. `first` is logged as any action is, so Undo can take it back."""
    stored = core.tables.create(table)
    if first is None:
        return stored
    with core.tables.turn(stored.id):
        after, entry = play.act(core.playing(table.code).rules, table, first, partial(core.tables.entry, stored.id))
        return core.tables.append(stored, after, entry)


def _handing_over(core: Core, table: Table) -> play.Request:
    if not (handover := core.playing(table.code).setup.handover):
        raise Invalid(msg("This game has no more cards for the app to deal."), "mode")
    return play.Request(handover.action, table.version, dict.fromkeys(handover.flags, True))


def start(
    caller: Caller, code: str, mode: Mode, deal: str | None, players: Sequence[str] = (), handed_over: bool = False
) -> Stored:
    """The table goes on the shelf of whoever starts it. With `handed_over`, it takes up its Setup's `handover`."""
    core, table = caller.core, laid(caller, code, mode, deal, players)
    table = at_tables.told(core, table, caller.shelf)
    first = _handing_over(core, table) if handed_over else None
    shelf, stored = caller.needed_shelf() if caller.in_browser else caller.shelf, create(core, table, first)
    if shelf.id:
        with shelf.changing() as changing:
            changing.add_table(stored.id, *names_of(core.playing(code).setup))
    return stored


def act(core: Core, visitor: Visitor, body: Mapping[str, Any], outdated: bool = False) -> Visitor:
    """Takes an action once, however often it is sent. `outdated`: its View came from before a restart."""
    table_id = visitor.stored.id
    with core.tables.turn(table_id) as stored:
        seat = stored.seat_of(*visitor.proofs)
        if seat is None:
            raise no_table()
        if not core.tables.has_taken(table_id, body["id"]):
            rules = core.playing(stored.table.code).rules
            if outdated and not rules.adds_up(body["action"]):
                raise NotNow(msg("The app has restarted, so this was not done. Look at the table and tap again."))
            if stored.table.version >= (most := core.settings.limits.log_entries) and body["action"] != "finish":
                raise TooLarge(
                    nmsg(
                        "This table's log is full, at {count} entry. It can still be finished.",
                        "This table's log is full, at {count} entries. It can still be finished.",
                        most,
                    )
                )
            args = {name: value for name, value in body.items() if name not in ("id", "action", "version", "who")}
            who = people.in_seat(core, stored.table, seat) if seat else body["who"]
            request = play.Request(body["action"], looks.past_looks(stored, body["version"]), args, seat, who)
            table = stored.table if rules.adds_up(request.action) else at_tables.up_to_date(core, stored)
            table, entry = play.act(rules, table, request, partial(core.tables.entry, table_id))
            stored = core.tables.append(stored, table, entry, body["id"])
    return visitor.at(stored)


def logged_play(caller: Caller, stored: Stored) -> Play | None:
    """The table's play, if it is on the caller's shelf."""
    try:
        return caller.shelf.play(play_id(stored.id))
    except Missing:
        return None


def is_logged(core: Core, stored: Stored) -> bool:
    """On anyone's shelf."""
    return table_plays.is_on_a_shelf(core.database, stored.id, play_id(stored.id))


def invitation(core: Core, stored: Stored) -> tuple[str, int]:
    """A short join code, and the minutes for which it works."""
    code, minutes = core.join_codes.issue(stored.id, core.settings.limits.join_code_minutes)
    return f"{code[:3]}-{code[3:]}", minutes


def join(caller: Caller, code: str) -> Stored:
    with caller.guessing():
        if (table_id := caller.core.join_codes.table_of(code)) is None:
            raise Missing(
                msg("No table has that join code. Check it, or tap Invite at the table for a new one."), "code"
            )
    return caller.core.tables.get(table_id)
