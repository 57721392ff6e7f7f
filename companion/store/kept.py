"""What a shelf remembers between games, such as a campaign or a photo. Each is a JSON body under a kind and a key."""

import json
import sqlite3
import time
from dataclasses import dataclass
from typing import Any

from companion.engine.tables.table import dumps
from companion.store.shelves import Changes, Shelf


@dataclass(frozen=True)
class Kept:
    kind: str
    key: str
    body: Any
    changed: float
    """When it was last written. It tells which of two shelves has the later one."""


_ONE = "SELECT changed, body FROM shelf_kept WHERE shelf_id = ? AND kind = ? AND key = ?"
_MENTIONING = "SELECT key FROM shelf_kept WHERE shelf_id = ? AND kind = ? AND instr(body, ?) ORDER BY changed DESC"
_STARTING = "FROM shelf_kept WHERE shelf_id = ? AND kind = ? AND substr(key, 1, length(?)) = ? ORDER BY changed, key"


def get(shelf: Shelf, kind: str, key: str) -> Kept | None:
    rows = shelf.database.read(_ONE, shelf.id, kind, key)
    return next((Kept(kind, key, json.loads(body), changed) for changed, body in rows), None)


def get_within(changes: Changes, kind: str, key: str) -> Kept | None:
    """As this transaction sees it. Read a record so before changing it, or another phone's change may be lost."""
    rows = changes.db.execute(_ONE, (changes.shelf_id, kind, key)).fetchall()
    return next((Kept(kind, key, json.loads(body), changed) for changed, body in rows), None)


def listed(shelf: Shelf, kind: str, prefix: str = "") -> list[Kept]:
    """Those whose keys start with `prefix`. The one changed last comes last."""
    rows = shelf.database.read(f"SELECT key, changed, body {_STARTING}", shelf.id, kind, prefix, prefix)
    return [Kept(kind, key, json.loads(body), changed) for key, changed, body in rows]


def times(shelf: Shelf, kind: str, prefix: str = "") -> dict[str, float]:
    """The same keys, each with when it was changed. It reads no body."""
    return dict(shelf.database.read(f"SELECT key, changed {_STARTING}", shelf.id, kind, prefix, prefix))


def mentioning(shelf: Shelf, kind: str, text: str) -> list[str]:
    """The keys of those whose bodies hold this text anywhere. The one changed last comes first."""
    return [key for (key,) in shelf.database.read(_MENTIONING, shelf.id, kind, text)]


def mentioning_within(changes: Changes, kind: str, text: str) -> list[str]:
    return [key for (key,) in changes.db.execute(_MENTIONING, (changes.shelf_id, kind, text)).fetchall()]


def has_any(shelf: Shelf) -> bool:
    return bool(shelf.database.read("SELECT 1 FROM shelf_kept WHERE shelf_id = ? LIMIT 1", shelf.id))


def shelves_saying(db: sqlite3.Connection, kind: str, key: str, text: str) -> list[int]:
    """The id of every shelf whose record of this key has some text in it."""
    query = "SELECT shelf_id FROM shelf_kept WHERE kind = ? AND key = ? AND instr(body, ?)"
    return [shelf_id for (shelf_id,) in db.execute(query, (kind, key, text))]


def count(changes: Changes, kind: str) -> int:
    query = "SELECT count(*) FROM shelf_kept WHERE shelf_id = ? AND kind = ?"
    found: int = changes.db.execute(query, (changes.shelf_id, kind)).fetchone()[0]
    return found


def put(changes: Changes, kind: str, key: str, body: object) -> None:
    """`body` may hold dataclasses and Messages, which come back as their JSON."""
    names = (changes.shelf_id, kind, key)
    query = "SELECT coalesce(max(changed), 0) FROM kept WHERE shelf_id = ? AND kind = ? AND key = ?"
    # Later than the one that it replaces, even if that came from a server whose clock is ahead.
    changed = max(time.time(), changes.db.execute(query, names).fetchone()[0] + 0.001)
    remove(changes, kind, key)
    changes.db.execute("INSERT INTO kept VALUES (?, ?, ?, 0, ?, ?)", (*names, changed, dumps(body)))


def remove(changes: Changes, kind: str, key: str) -> int:
    query = "DELETE FROM kept WHERE shelf_id = ? AND kind = ? AND key = ? AND arrival NOT IN (SELECT id FROM arrivals)"
    return changes.db.execute(query, (changes.shelf_id, kind, key)).rowcount
