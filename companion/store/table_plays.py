"""What is stored about the play that a table logs on its shelves. `app/plays/from_tables.py` decides what it says."""

import json
import sqlite3
from typing import NamedTuple

from companion.engine.tables.table import dumps
from companion.store.database import Database
from companion.store.people import Ids
from companion.store.plays import Linked, load_linked


class Tap(NamedTuple):
    """An entry of a table's log."""

    at: float
    action: str
    signed: str
    """The name that somebody typed. Empty where there is none, or the app named a seat instead."""


def taps(db: sqlite3.Connection, table_id: str, up_to: int) -> list[Tap]:
    query = """SELECT at, json_extract(line, '$[1]'),
            CASE json_type(line, '$[2]') WHEN 'text' THEN json_extract(line, '$[2]') ELSE '' END
        FROM entries WHERE table_id = ? AND version <= ? ORDER BY version"""
    return [Tap(*row) for row in db.execute(query, (table_id, up_to))]


def created(db: sqlite3.Connection, table_id: str) -> float:
    when: float = db.execute("SELECT created FROM tables WHERE id = ?", (table_id,)).fetchone()[0]
    return when


def is_finished(db: sqlite3.Connection, table_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM snapshots WHERE table_id = ? AND finished", (table_id,)).fetchone())


def people_by_shelf(db: sqlite3.Connection, table_id: str) -> dict[int, Ids]:
    """Who its players are, on each shelf that has it."""
    rows = db.execute("SELECT shelf_id, people FROM shelf_tables WHERE table_id = ?", (table_id,))
    return {shelf_id: json.loads(ids) for shelf_id, ids in rows}


def is_on_a_shelf(database: Database, table_id: str, play_id: str) -> bool:
    query = """SELECT 1 FROM shelf_tables JOIN shelf_plays USING (shelf_id) JOIN shelves ON shelves.id = shelf_id
        WHERE table_id = ? AND shelf_plays.id = ? AND key NOT LIKE 'table:%'"""
    return bool(database.read(query, table_id, play_id))


def set_people(db: sqlite3.Connection, shelf_id: int, table_id: str, ids: Ids) -> None:
    query = "UPDATE shelf_tables SET people = ? WHERE shelf_id = ? AND table_id = ?"
    db.execute(query, (dumps(ids), shelf_id, table_id))


def set_aside(db: sqlite3.Connection, shelf_id: int, table_id: str, logged: Linked) -> bool:
    """Takes the play off the shelf, and keeps it beside what the table `logged`. False if the shelf had removed it."""
    where, key = "WHERE shelf_id = ? AND id = ?", (shelf_id, logged.play.id)
    query = f"REPLACE INTO undone_plays SELECT ?, shelf_id, ?, play, ?, people FROM shelf_plays {where}"
    db.execute(query, (table_id, dumps(logged.play), dumps(logged.people), *key))
    return bool(db.execute(f"DELETE FROM plays {where}", key).rowcount)


def pop_set_aside(db: sqlite3.Connection, shelf_id: int, table_id: str) -> tuple[Linked, Linked] | None:
    """The play as the table logged it, and as the shelf had corrected it."""
    where, key = "FROM undone_plays WHERE table_id = ? AND shelf_id = ?", (table_id, shelf_id)
    row = db.execute(f"SELECT logged, logged_people, corrected, corrected_people {where}", key).fetchone()
    if row is None:
        return None
    db.execute(f"DELETE {where}", key)
    return load_linked(*row[:2]), load_linked(*row[2:])
