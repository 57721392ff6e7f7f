"""Finding a campaign from one of its tables. The campaigns themselves are kept records: see `kept.py`."""

import sqlite3
import time

from companion.store.database import Database

KIND = "campaign"

_NAMING = """SELECT shelf_id, key FROM shelf_kept
    WHERE shelf_id = ? AND kind = 'campaign' AND instr(body, ?) ORDER BY changed DESC"""
_SHELVES = "SELECT shelf_id FROM shelf_tables WHERE table_id = ? ORDER BY rowid DESC"


def shelves_with(database: Database, table_id: str) -> list[int]:
    """The one that the table came to last comes first."""
    return [shelf_id for (shelf_id,) in database.read(_SHELVES, table_id)]


def naming(database: Database, shelf_id: int, play_id: str) -> list[str]:
    """The keys of a shelf's campaigns that mention a play anywhere, the one changed last first."""
    return [key for _, key in database.read(_NAMING, shelf_id, play_id)]


def naming_within(db: sqlite3.Connection, shelf_id: int, play_id: str) -> list[str]:
    return [key for _, key in db.execute(_NAMING, (shelf_id, play_id)).fetchall()]


def is_finished(db: sqlite3.Connection, table_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM snapshots WHERE table_id = ? AND finished", (table_id,)).fetchone())


def keyless_shelf(db: sqlite3.Connection, table_id: str) -> int:
    """Holds the campaign of a table that is on no shelf. No key opens it, and it goes with its last table."""
    key = f"table:{table_id}"
    db.execute("INSERT OR IGNORE INTO shelves (key, created) VALUES (?, ?)", (key, time.time()))
    shelf_id: int = db.execute("SELECT id FROM shelves WHERE key = ?", (key,)).fetchone()[0]
    return shelf_id
