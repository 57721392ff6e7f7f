"""Own content at rest: kept for ever by its hash, whether it was uploaded or dropped in the data folder."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.catalog import packs
from companion.engine.errors import Invalid, Refusal
from companion.engine.game import Content
from companion.engine.messages import Text, msg
from companion.engine.setups.code_bits import OWN_ID
from companion.engine.text.decoding import WrongEncoding
from companion.store.database import Database
from companion.store.disk import own_files
from companion.store.migrations.old_encodings import original_of

_NOT_UTF8 = msg(
    "It is not UTF-8 text. Save it again as UTF-8, or upload it on the shelf's page and choose its encoding."
)


class Listed(NamedTuple):
    id: str
    kind: str
    name: str


class Dropped(NamedTuple):
    """A file in the data folder: its content, or else why it can't be read."""

    file: str
    content: Listed | None
    fault: Text = ""
    original: str = ""
    """The name under which it is kept as it was before it was converted to UTF-8."""


def keep(db: sqlite3.Connection, content: Content) -> None:
    """A pack's files too."""
    for member in packs.members(content):
        keep(db, member)
    row = (content.id, content.kind, content.data["name"], json.dumps(content.data))
    db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?, ?, ?)", row)
    (kept,) = db.execute("SELECT data FROM contents WHERE id = ?", (content.id,)).fetchone()
    if json.loads(kept) != content.data:
        raise Invalid(msg("By a rare chance this file has the id of another. Change any word in it, and add it again."))


class Contents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[tuple[str, int, int, int], list[Dropped]] = {}
        self._lock = threading.Lock()

    def find(self, content_id: str) -> Content | None:
        if not OWN_ID.fullmatch(content_id):
            return None
        query = "SELECT kind, data FROM contents WHERE id = ?"
        rows = self._database.read(query, content_id)
        if not rows and any(each.id == content_id for each in self.offered()):
            rows = self._database.read(query, content_id)
        return Content(content_id, rows[0][0], json.loads(rows[0][1])) if rows else None

    def listed(self, content_id: str) -> Listed | None:
        if not OWN_ID.fullmatch(content_id):
            return None
        rows = self._database.read("SELECT id, kind, name FROM contents WHERE id = ?", content_id)
        return Listed(*rows[0]) if rows else None

    def came_first(self, one: str, other: str) -> bool:
        """Whether this server had `one` before `other`."""
        rows = self._database.read("SELECT id FROM contents WHERE id IN (?, ?) ORDER BY rowid", one, other)
        return [key for (key,) in rows] == [one, other]

    def offered(self) -> list[Listed]:
        """What the data folder offers to everyone."""
        return list(dict.fromkeys(each.content for each in self.dropped() if each.content))

    def dropped(self) -> list[Dropped]:
        """The data folder's files now. Each is kept as soon as it is seen, before any code can name it."""
        with self._lock:
            now, found = {}, []
            for path, stamp in _stamped(own_files(self._database.path.parent)):
                try:
                    now[stamp] = self._read.get(stamp) or self._take(path)
                except Refusal:
                    continue  # The database can't take it just now. It is tried again at the next look.
                first, *members = now[stamp]
                kept = original_of(path)
                found += [first._replace(original=_shown(kept) if kept.is_file() else ""), *members]
            self._read = now
            return found

    def _take(self, path: Path) -> list[Dropped]:
        """A pack is followed by its files."""
        from companion.catalog import own  # It loads the games' readers, which most commands never need.

        name = _shown(path)
        try:
            # A file here may be older than the bounds on work, and nothing says when it came.
            content = own.understand(own.read_file(path), bounded=False)
        except WrongEncoding:
            return [Dropped(name, None, _NOT_UTF8)]
        except Refusal as refusal:
            return [Dropped(name, None, refusal.message)]
        with self._database.write() as db:
            keep(db, content)
        held = (content, *packs.members(content))
        return [Dropped(name, Listed(each.id, each.kind, each.data["name"])) for each in held]


def _shown(path: Path) -> str:
    return path.name.encode(errors="replace").decode()


def _stamped(paths: Iterable[Path]) -> Iterable[tuple[Path, tuple[str, int, int, int]]]:
    for path in paths:
        try:
            stat = path.stat()
        except OSError:
            continue
        yield path, (path.name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
