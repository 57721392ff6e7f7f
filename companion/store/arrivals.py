"""Large writes to a shelf, made in small transactions so that other groups' taps get their turn between them.

An import's rows stay hidden until its last transaction, so it is still added whole or not at all.
"""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import accumulate

from companion.engine.errors import NotNow, Refusal
from companion.engine.game import Content
from companion.engine.messages import msg
from companion.engine.tables.table import dumps
from companion.store import contents, people
from companion.store.kept import Kept
from companion.store.people import Person
from companion.store.plays import Linked
from companion.store.shelves import Changes, Shelf, load_text

_ROWS, _TABLES = 200, 10
_PIECE = 256 * 1024
"""What one transaction writes: so many plays, people, tables or characters of text, or one file."""

# One statement for all the rows, since between statements a thread waits for the interpreter with the writer held.
_ADD_PLAYS = """INSERT OR IGNORE INTO plays (shelf_id, id, game, date, play, people, arrival)
    SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        json_extract(value, '$[3]'), json_extract(value, '$[4]'), ? FROM json_each(?)"""
_DROP_REPLACED = """DELETE FROM kept WHERE shelf_id = ? AND arrival NOT IN (SELECT id FROM arrivals) AND EXISTS (
    SELECT 1 FROM kept AS other WHERE (other.shelf_id, other.kind, other.key) = (kept.shelf_id, kept.kind, kept.key)
        AND other.arrival NOT IN (SELECT id FROM arrivals)
        AND (other.changed, other.arrival) > (kept.changed, kept.arrival))"""


@contextmanager
def _short_write(shelf: Shelf) -> Iterator[sqlite3.Connection]:
    """It then rests as long as it took. Locks are not fair, and a server beside a command only polls for its turn."""
    with shelf.database.write() as db:
        began = time.monotonic()
        yield db
    time.sleep(time.monotonic() - began)


@dataclass(frozen=True)
class Arrival:
    """What is added here is hidden until `finish`."""

    shelf: Shelf
    id: int

    def _check(self, db: sqlite3.Connection) -> None:
        """Only another process can have begun one meanwhile."""
        (latest,) = db.execute("SELECT max(id) FROM arrivals WHERE shelf_id = ?", (self.shelf.id,)).fetchone()
        if latest != self.id:
            raise NotNow(msg("Another import into this shelf began, so this one added nothing. Try it again."))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with _short_write(self.shelf) as db:
            self._check(db)
            yield db

    def add_people(self, new: Sequence[Person]) -> None:
        """They need no hiding, as nobody is listed who has no play."""
        for start in range(0, len(new), _ROWS):
            with self._writing() as db:
                people.add(db, self.shelf.id, new[start : start + _ROWS])

    def add_plays(self, new: Sequence[Linked]) -> None:
        for start in range(0, len(new), _ROWS):
            batch = [(each.play, each.people) for each in new[start : start + _ROWS]]
            rows = json.dumps([(p.id, p.game, p.date, dumps(p), dumps(ids)) for p, ids in batch], ensure_ascii=False)
            with self._writing() as db:
                db.execute(_ADD_PLAYS, (self.shelf.id, self.id, rows))

    def keep_contents(self, needed: Iterable[Content]) -> None:
        """They need no hiding, as they are on no shelf."""
        for content in needed:
            with self._writing() as db:
                contents.keep(db, content)

    def add_files(self, new: Iterable[tuple[str, str]]) -> None:
        """Each is the id of kept content, and its text."""
        for content_id, text in new:
            with self._writing() as db:
                db.execute(
                    "INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?)", (self.shelf.id, content_id, self.id, text)
                )

    def add_kept(self, new: Sequence[Kept]) -> None:
        """Where the shelf has one of the same key by then, `finish` leaves whichever was changed last."""
        rows = [(self.shelf.id, each.kind, each.key, self.id, each.changed, dumps(each.body)) for each in new]
        while rows:
            sizes = accumulate(len(row[-1]) for row in rows[:_ROWS])
            fitting = max(1, sum(size <= _PIECE for size in sizes))
            with self._writing() as db:
                db.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?, ?, ?)", rows[:fitting])
            del rows[:fitting]

    def finish(self, also: Callable[[Changes], object] = lambda changes: None, limited: bool = True) -> None:
        """The one transaction that shows it all. What is `also` done in it must be small."""
        with self.shelf.changing("import" if limited else "none") as changes:
            self._check(changes.db)
            changes.db.execute("DELETE FROM arrivals WHERE id = ?", (self.id,))
            changes.db.execute(_DROP_REPLACED, (self.shelf.id,))
            also(changes)


@contextmanager
def arriving(shelf: Shelf) -> Iterator[Arrival]:
    """It clears away what a killed import has left, and its own rows unless it is finished."""
    with shelf.turn():
        with shelf.database.write() as db:
            made = db.execute("INSERT INTO arrivals (shelf_id) VALUES (?)", (shelf.id,)).lastrowid or 0
        _discard(shelf, made - 1)
        try:
            yield Arrival(shelf, made)
        finally:
            # With a full disk, say, they stay hidden until the next import.
            with suppress(Refusal):
                _discard(shelf, made)


def _discard(shelf: Shelf, up_to: int) -> None:
    for (arrival,) in shelf.database.read("SELECT id FROM arrivals WHERE shelf_id = ? AND id <= ?", shelf.id, up_to):
        _delete(shelf, "plays", _ROWS, "arrival = ?", arrival)
        _delete(shelf, "files", 1, "arrival = ?", arrival)
        _delete(shelf, "kept", _TABLES, "arrival = ?", arrival)
        with shelf.database.write() as db:
            db.execute("DELETE FROM arrivals WHERE id = ?", (arrival,))


def _delete(shelf: Shelf, table: str, at_once: int, condition: str, value: object) -> None:
    rows = f"SELECT rowid FROM {table} WHERE shelf_id = ? AND {condition} LIMIT {at_once}"
    while shelf.database.read(rows, shelf.id, value):
        with _short_write(shelf) as db:
            db.execute(f"DELETE FROM {table} WHERE rowid IN ({rows})", (shelf.id, value))


def copy_tables(source: Shelf, target: Shelf, ids_there: Mapping[str, str]) -> None:
    """`ids_there` are the target's, by each player's folded name on the source."""
    query = "SELECT table_id, name, detail, people FROM shelf_tables WHERE shelf_id = ? ORDER BY rowid"
    rows = source.database.read(query, source.id)
    for start in range(0, len(rows), _TABLES):
        with _short_write(target) as db:
            for table_id, name, detail, ids in rows[start : start + _TABLES]:
                names = people.present_names(db, source.id, json.loads(ids))
                known = {
                    spelling: ids_there.get(now.casefold()) or people.identify(db, target.id, now)
                    for spelling, now in names.items()
                }
                Changes(db, target.id).add_table(table_id, load_text(name), load_text(detail), known)


def keep_waiting(shelf: Shelf, token: str, text: str) -> None:
    """An import that is read and not yet agreed to. It replaces the shelf's last one."""
    with shelf.turn():
        for start in range(0, len(text), _PIECE):
            with _short_write(shelf) as db:
                db.execute(
                    "INSERT INTO waiting_pieces VALUES (?, ?, ?)", (shelf.id, token, text[start : start + _PIECE])
                )
        with shelf.database.write() as db:
            db.execute("REPLACE INTO waiting_imports VALUES (?, ?)", (shelf.id, token))
        _delete(shelf, "waiting_pieces", 1, "token != ?", token)


def waiting(shelf: Shelf) -> tuple[str, str] | None:
    """Its token and its text."""
    query = """SELECT token, text FROM waiting_imports JOIN waiting_pieces USING (shelf_id, token)
        WHERE shelf_id = ? ORDER BY waiting_pieces.rowid"""
    rows = shelf.database.read(query, shelf.id)
    return (rows[0][0], "".join(text for _, text in rows)) if rows else None


def drop_waiting(shelf: Shelf, token: str) -> None:
    with shelf.turn():
        with shelf.database.write() as db:
            db.execute("DELETE FROM waiting_imports WHERE shelf_id = ? AND token = ?", (shelf.id, token))
        _delete(shelf, "waiting_pieces", 1, "token = ?", token)
