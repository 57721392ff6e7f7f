"""What a table is told of its shelf: the lessons of its own topics, and nothing else."""

from contextlib import suppress
from dataclasses import replace

from companion.app.caller import owner_of
from companion.app.core import Core
from companion.app.lessons.known import known_to
from companion.engine.errors import Busy, Missing
from companion.engine.messages import msg
from companion.engine.rules import play
from companion.engine.tables.table import Table
from companion.store import shelves
from companion.store.shelves import Shelf
from companion.store.tables import Stored


def told(core: Core, table: Table, shelf: Shelf, table_id: str = "") -> Table:
    playing = core.playing(table.code)
    return replace(table, lessons=known_to(owner_of(core, shelf), playing.game.id, playing.rules.topics, table_id))


def up_to_date(core: Core, stored: Stored) -> Table:
    """A table that is on no shelf keeps what it was last told."""
    if not core.playing(stored.table.code).rules.topics:
        return stored.table
    shelf = shelves.of_table(core.database, stored.id)
    return told(core, stored.table, shelf, stored.id) if shelf.id else stored.table


def tell_unfinished(core: Core, shelf: Shelf, game_id: str) -> None:
    """So that a correction shows at once. A table that is missed catches up at its next step."""
    for each in shelf.tables():
        with suppress(Busy, Missing):
            if core.catalog.open(each.saved.setup)[0].id == game_id:
                _tell(core, each.id)


def _tell(core: Core, table_id: str) -> None:
    with core.tables.turn(table_id) as stored:
        table = up_to_date(core, stored)
        if table.lessons != stored.table.lessons and table.version < core.settings.limits.log_entries:
            core.tables.append(stored, *play.note(table, msg("What the shelf knows of this game has changed.")))
