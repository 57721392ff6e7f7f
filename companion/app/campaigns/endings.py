"""A campaign follows its games' endings, as a table records them and as a shelf corrects them."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from companion.app.caller import Caller
from companion.app.campaigns import beginning, telling
from companion.app.campaigns.held import Held, has_room, with_play, with_table, within, write
from companion.app.campaigns.record import KIND, as_logged
from companion.app.core import Core
from companion.app.plays.from_tables import play_id
from companion.app.seats.seats import Visitor
from companion.app.shelf import editing_plays
from companion.app.tables import tables
from companion.store import kept, plays, table_plays
from companion.store.plays import Play
from companion.store.shelves import Changes, Shelf
from companion.store.tables import Stored

_log = logging.getLogger(__name__)


def _naming(core: Core, changes: Changes, play: str) -> Iterator[Held]:
    every = (within(core, changes, key) for key in kept.mentioning_within(changes, KIND, play))
    return (held for held in every if held and held.state.number_of(play))


def watch(core: Core, db: sqlite3.Connection, before: Stored, after: Stored) -> None:
    """It runs after the table's play is logged, whose corrections hold here too. It never stops a game from ending."""
    if before.table.parts.results == after.table.parts.results:
        return
    for shelf_id in table_plays.people_by_shelf(db, after.id):
        try:
            _follow(core, Changes(db, shelf_id), after)
        except sqlite3.Error:
            raise
        except Exception:
            _log.exception("A campaign could not follow a table of %s", after.table.code)


def _follow(core: Core, changes: Changes, stored: Stored) -> None:
    if (rules := core.playing(stored.table.code).game.campaign) is None:
        return
    play, table = play_id(stored.id), stored.table
    logged, found = plays.find(changes.db, changes.shelf_id, play), list(_naming(core, changes, play))
    for held in found:
        state = beginning.as_table_stands(held.course, held.state.number_of(play), table)
        write(changes, held.then(as_logged(state, logged.play) if logged else state), held.record.revision)
    is_kept = rules.from_table == "kept" and table.parts.results and beginning.may_begin(core, table)
    if is_kept and not found and has_room(changes) and not within(core, changes, play):
        held = beginning.from_table(core, Shelf(core.database, changes.shelf_id), stored)
        write(changes, held.then(held.state), "")


def act(core: Core, visitor: Visitor, body: Mapping[str, Any], outdated: bool) -> Visitor:
    """Takes an action. If that changes the ending, the campaign's tables are told what no longer follows."""
    acted = tables.act(core, visitor, body, outdated)
    table = acted.stored.table
    if table.parts.results == visitor.stored.table.parts.results or not core.playing(table.code).game.campaign:
        return acted
    for held in with_table(core, acted.stored.id)[:1]:
        telling.tell(held)
    return acted.at(core.tables.get(acted.stored.id))


def correct_play(caller: Caller, play: str, given: Mapping[str, Any]) -> Play:
    """Corrects a play, and with it any campaign that it is a game of."""
    core, shelf = caller.core, caller.shelf
    corrected = editing_plays.correct_play(caller, play, given)
    if not any(with_play(core, shelf, play)):
        return corrected
    with shelf.changing() as changes:
        for held in list(_naming(core, changes, play)):
            if (state := as_logged(held.state, corrected)) != held.state:
                write(changes, held.then(state), held.record.revision)
    for held in with_play(core, shelf, play):
        telling.tell(held)
    return corrected
