"""A group's shelf. Its key is its only door, and every query here is for one shelf."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from companion.engine.content.records import Title
from companion.engine.errors import Busy, Missing, TooLarge
from companion.engine.game import Content
from companion.engine.messages import Text, msg, nmsg, restore_text
from companion.engine.tables.table import dumps, restore_line
from companion.store import contents, people, plays
from companion.store.contents import Listed
from companion.store.database import Database
from companion.store.people import Ids, Person
from companion.store.plays import Play, load_play, renamed
from companion.store.tables import Stored, digest

_LIMITED = {"none": (), "entry": ("files", "setups"), "import": ("files", "setups", "plays")}
"""What each kind of change may not have too many of. A play that is logged is never refused."""
_HAS_ARRIVED = "arrival NOT IN (SELECT id FROM arrivals)"
_TOO_MANY: Mapping[str, Callable[[int], Text]] = {
    "files": lambda most: nmsg(
        "A shelf holds {count:,} file at most, so nothing was changed. Remove some first.",
        "A shelf holds {count:,} files at most, so nothing was changed. Remove some first.",
        most,
    ),
    "setups": lambda most: nmsg(
        "A shelf holds {count:,} setup at most, so nothing was changed. Remove some first.",
        "A shelf holds {count:,} setups at most, so nothing was changed. Remove some first.",
        most,
    ),
    "plays": lambda most: nmsg(
        "A shelf holds {count:,} play at most, so nothing was changed. Remove some first.",
        "A shelf holds {count:,} plays at most, so nothing was changed. Remove some first.",
        most,
    ),
}
_TURNS = [threading.RLock() for _ in range(64)]
_WAIT_SECONDS = 10

Games = Mapping[str, Sequence[str]]
"""Each owned game's id, to its boxes."""


@dataclass(frozen=True)
class Saved:
    setup: str
    name: Title
    detail: Text = ""


@dataclass(frozen=True)
class Unfinished:
    id: str
    saved: Saved
    updated: float
    created: float
    players: tuple[str, ...]
    last_line: Text
    people: Ids


def load_text(column: str) -> Text:
    """The name or the detail of a saved setup or of a shelf's table."""
    return restore_text(json.loads(column))


def _saved(code: str, name: str, detail: str) -> Saved:
    return Saved(code, load_text(name), load_text(detail))


def _text_of(line: str | None) -> Text:
    return restore_line(*json.loads(line)).text if line else ""


@dataclass(frozen=True)
class Shelf:
    """With the id 0 it is the empty shelf of someone who has none yet."""

    database: Database
    id: int = 0
    key: str = ""

    def games(self) -> dict[str, list[str]]:
        rows = self.database.read("SELECT games FROM shelves WHERE id = ?", self.id)
        return json.loads(rows[0][0]) if rows else {}

    def files(self) -> list[Listed]:
        query = "SELECT id, kind, name FROM shelf_files JOIN contents ON id = content_id WHERE shelf_id = ?"
        return [Listed(*row) for row in self.database.read(f"{query} ORDER BY name, id", self.id)]

    def text(self, content_id: str) -> str | None:
        query = "SELECT text FROM shelf_files WHERE shelf_id = ? AND content_id = ?"
        return next((text for (text,) in self.database.read(query, self.id, content_id)), None)

    def setups(self) -> list[Saved]:
        query = "SELECT code, name, detail FROM shelf_setups WHERE shelf_id = ? ORDER BY rowid DESC"
        return [_saved(*row) for row in self.database.read(query, self.id)]

    def has_saved(self, code: str) -> bool:
        return bool(self.database.read("SELECT 1 FROM shelf_setups WHERE shelf_id = ? AND code = ?", self.id, code))

    def tables(self) -> list[Unfinished]:
        query = """SELECT id, code, name, detail, updated, created, json_extract(state, '$.players'),
                (SELECT line FROM entries WHERE table_id = id ORDER BY version DESC LIMIT 1),
                people
            FROM shelf_tables JOIN snapshots USING (table_id) JOIN tables ON id = table_id
            WHERE shelf_id = ? AND NOT finished ORDER BY updated DESC"""
        return [
            Unfinished(
                key, _saved(*saved), updated, created, tuple(json.loads(names or "[]")), _text_of(line), json.loads(ids)
            )
            for key, *saved, updated, created, names, line, ids in self.database.read(query, self.id)
        ]

    def now_called(self, names: Sequence[str], ids: Ids) -> tuple[str, ...]:
        present = self._present_names(ids.values())
        return tuple(present[ids[name]] if name in ids else name for name in names)

    def _present_names(self, ids: Iterable[str]) -> dict[str, str]:
        return dict(self.database.read(people.PRESENT_NAMES, self.id, json.dumps(list(set(ids)))))

    def last_ending(self) -> float:
        """When one of its tables last finished, or 0."""
        query = "SELECT max(updated) FROM shelf_tables JOIN snapshots USING (table_id) WHERE shelf_id = ? AND finished"
        return self.database.read(query, self.id)[0][0] or 0

    def people(self) -> list[Person]:
        """All that it has ever had, merged or not."""
        query = "SELECT name, id, formerly, merged_into FROM people WHERE shelf_id = ? ORDER BY rowid"
        rows = self.database.read(query, self.id)
        return [Person(name, key, tuple(json.loads(formerly)), into) for name, key, formerly, into in rows]

    def casts(self) -> list[tuple[list[str], int, str]]:
        """The ids of people who have played together, with how often and the last date."""
        query = "SELECT people, count(*), max(date) FROM shelf_plays WHERE shelf_id = ? GROUP BY people"
        return [(list(json.loads(ids).values()), count, day) for ids, count, day in self.database.read(query, self.id)]

    def seated(self) -> list[str]:
        """The ids of those at its unfinished tables."""
        query = """SELECT value FROM shelf_tables JOIN snapshots USING (table_id), json_each(people)
            WHERE shelf_id = ? AND NOT finished"""
        return [key for (key,) in self.database.read(query, self.id)]

    def has_table(self, table_id: str) -> bool:
        query = "SELECT 1 FROM shelf_tables WHERE shelf_id = ? AND table_id = ?"
        return bool(self.database.read(query, self.id, table_id))

    def plays(self, game: str = "", most: int = -1, skip: int = 0) -> list[Play]:
        """The latest first, with their players' present names."""
        return self._plays("? IN ('', game) ORDER BY date DESC, position DESC LIMIT ? OFFSET ?", game, most, skip)

    def play(self, play_id: str) -> Play:
        for play in self._plays("id = ?", play_id):
            return play
        raise Missing(msg("This shelf has no such play."), "play")

    def _plays(self, which: str, *values: object) -> list[Play]:
        query = f"SELECT play, people FROM shelf_plays WHERE shelf_id = ? AND {which}"
        rows = self.database.read(query, self.id, *values)
        casts = {text: json.loads(text) for text in {ids for _, ids in rows}}
        present = self._present_names(key for ids in casts.values() for key in ids.values())
        names = {text: {name: present[key] for name, key in ids.items()} for text, ids in casts.items()}
        return [renamed(load_play(play), names[ids]) for play, ids in rows]

    def play_ids(self) -> set[str]:
        return {key for (key,) in self.database.read("SELECT id FROM shelf_plays WHERE shelf_id = ?", self.id)}

    @contextmanager
    def turn(self) -> Iterator[None]:
        """For a change that is worked out before the writer is taken, such as an import. No tap waits for this."""
        lock = _TURNS[self.id % len(_TURNS)]
        if not lock.acquire(timeout=_WAIT_SECONDS):
            raise Busy(msg("An import is under way, and nothing was changed. Try again shortly."))
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def changing(self, limits: Literal["none", "entry", "import"] = "entry") -> Iterator["Changes"]:
        """One short transaction, refused whole if it takes the shelf past a limit.

        Tables take a shelf past its limits, and its export must still have somewhere to go. So an import is refused
        only by a shelf that is full already.
        """
        with self.database.write() as db:
            before = {what: self._count(db, what) for what in _LIMITED[limits]}
            yield Changes(db, self.id)
            for what, had in before.items():
                most = getattr(self.database.limits, f"shelf_{what}")
                if (limits != "import" or had >= most) and self._count(db, what) > max(most, had):
                    raise TooLarge(_TOO_MANY[what](most))

    def _count(self, db: sqlite3.Connection, what: str) -> int:
        count: int = db.execute(f"SELECT count(*) FROM shelf_{what} WHERE shelf_id = ?", (self.id,)).fetchone()[0]
        return count


@dataclass(frozen=True)
class Changes:
    """Those that add something give the number of things added: 0 if it was there already."""

    db: sqlite3.Connection
    shelf_id: int

    def _run(self, query: str, *values: object) -> int:
        return self.db.execute(query, (self.shelf_id, *values)).rowcount

    def set_games(self, games: Games) -> None:
        self.db.execute("UPDATE shelves SET games = ? WHERE id = ?", (json.dumps(games), self.shelf_id))

    def add_file(self, content: Content, text: str) -> int:
        contents.keep(self.db, content)
        query = """INSERT INTO files VALUES (?, ?, 0, ?) ON CONFLICT (shelf_id, content_id)
            DO UPDATE SET arrival = 0, text = excluded.text WHERE arrival IN (SELECT id FROM arrivals)"""
        return self._run(query, content.id, text)

    def remove_file(self, content_id: str) -> int:
        return self._run(f"DELETE FROM files WHERE shelf_id = ? AND content_id = ? AND {_HAS_ARRIVED}", content_id)

    def add_setup(self, saved: Saved) -> int:
        query = "INSERT OR IGNORE INTO shelf_setups VALUES (?, ?, ?, ?)"
        return self._run(query, saved.setup, dumps(saved.name), dumps(saved.detail))

    def add_setups(self, new: Sequence[Saved]) -> None:
        query = """INSERT OR IGNORE INTO shelf_setups
            SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
            FROM json_each(?)"""
        self._run(query, json.dumps([(each.setup, dumps(each.name), dumps(each.detail)) for each in new]))

    def remove_setup(self, code: str) -> int:
        return self._run("DELETE FROM shelf_setups WHERE shelf_id = ? AND code = ?", code)

    def add_table(self, table_id: str, name: Text, detail: Text, known: Ids | None = None) -> int:
        """Names that are not `known` are their present holders'. Nothing, if the table has just been pruned."""
        query = "SELECT value FROM snapshots, json_each(state, '$.players') WHERE table_id = ? AND value != ''"
        ids = dict(known or {})
        for (player,) in self.db.execute(query, (table_id,)).fetchall():
            ids[player] = ids.get(player) or people.identify(self.db, self.shelf_id, player)
        query = "INSERT OR IGNORE INTO shelf_tables SELECT ?, id, ?, ?, ? FROM tables WHERE id = ?"
        return self._run(query, dumps(name), dumps(detail), json.dumps(ids), table_id)

    def remove_table(self, table_id: str) -> int:
        return self._run("DELETE FROM shelf_tables WHERE shelf_id = ? AND table_id = ?", table_id)

    def change_people(self, changed: Iterable[Person]) -> None:
        people.change(self.db, self.shelf_id, changed)

    def add_play(self, play: Play) -> None:
        plays.put(self.db, self.shelf_id, play)

    def replace_play(self, old: Play, new: Play) -> bool:
        """False, with nothing changed, if the shelf no longer shows it as `old`."""
        stored = plays.find(self.db, self.shelf_id, old.id)
        if stored is None or stored.shown(self.db, self.shelf_id) != old:
            return False
        plays.put(self.db, self.shelf_id, new, [stored])
        return True

    def remove_play(self, play_id: str) -> int:
        return self._run(f"DELETE FROM plays WHERE shelf_id = ? AND id = ? AND {_HAS_ARRIVED}", play_id)


def players_now(database: Database, stored: Stored) -> tuple[str, ...]:
    """A table's players, as the shelf that it came to last calls them now."""
    query = "SELECT shelf_id, people FROM shelf_tables WHERE table_id = ? ORDER BY rowid DESC"
    for shelf_id, ids in database.read(query, stored.id):
        return Shelf(database, shelf_id).now_called(stored.table.players, json.loads(ids))
    return stored.table.players


def of_table(database: Database, table_id: str) -> Shelf:
    """The one that it came to last, or the empty shelf."""
    rows = database.read("SELECT shelf_id FROM shelf_tables WHERE table_id = ? ORDER BY rowid DESC LIMIT 1", table_id)
    return Shelf(database, rows[0][0]) if rows else Shelf(database)


def with_table(database: Database, table_id: str) -> list[int]:
    """The ids of all that have it. The one that it came to last comes first."""
    query = "SELECT shelf_id FROM shelf_tables WHERE table_id = ? ORDER BY rowid DESC"
    return [shelf_id for (shelf_id,) in database.read(query, table_id)]


def keyless(db: sqlite3.Connection, table_id: str) -> int:
    """Holds the campaign of a table that is on no shelf. No key opens it, and it goes with its last table."""
    key = f"table:{table_id}"
    db.execute("INSERT OR IGNORE INTO shelves (key, created) VALUES (?, ?)", (key, time.time()))
    shelf_id: int = db.execute("SELECT id FROM shelves WHERE key = ?", (key,)).fetchone()[0]
    return shelf_id


def pass_on(database: Database, old: Stored, new: Stored) -> None:
    """Puts a rematch on every shelf that has the first game, with the same person in each place."""
    query = "SELECT shelf_id, name, detail, people FROM shelf_tables WHERE table_id = ? ORDER BY rowid"
    with database.write() as db:
        for shelf_id, name, detail, text in db.execute(query, (old.id,)).fetchall():
            ids, places = json.loads(text), zip(old.table.players, new.table.players, strict=False)
            known = {now: ids[was] for was, now in places if was in ids}
            Changes(db, shelf_id).add_table(new.id, load_text(name), load_text(detail), known)


def note_move(left: Shelf, joined: Shelf) -> None:
    query = "INSERT OR IGNORE INTO shelf_moves SELECT ?, ? UNION SELECT ?, shelf_id FROM shelf_moves WHERE joined = ?"
    with joined.database.write() as db:
        db.execute(query, (joined.id, left.id, joined.id, left.id))


def follow_move(shelf: Shelf, table_id: str) -> None:
    """Puts a table on this shelf, if it is on one that a browser left for this."""
    query = "SELECT name, detail FROM shelf_tables JOIN shelf_moves USING (shelf_id) WHERE joined = ? AND table_id = ?"
    for name, detail in shelf.database.read(query, shelf.id, table_id)[:1]:
        with shelf.changing() as changes:
            changes.add_table(table_id, load_text(name), load_text(detail))


def create(database: Database) -> Shelf:
    key = secrets.token_urlsafe(18)
    with database.write() as db:
        made = db.execute("INSERT INTO shelves (key, created) VALUES (?, ?)", (digest(key), time.time()))
    return Shelf(database, made.lastrowid or 0, key)


def add_key(database: Database, shelf_id: int) -> Shelf:
    """The shelf under a further key. Those that it had still open it."""
    key = secrets.token_urlsafe(18)
    with database.write() as db:
        db.execute("INSERT INTO shelf_keys VALUES (?, ?)", (digest(key), shelf_id))
    return Shelf(database, shelf_id, key)


def find(database: Database, key: str) -> Shelf:
    """The shelf that this key opens, or the empty one. Only hashes are compared, so timing tells nothing."""
    query = "SELECT id FROM shelves WHERE key = ? UNION ALL SELECT shelf_id FROM shelf_keys WHERE key = ?"
    rows = database.read(query, digest(key), digest(key)) if key else ()
    return Shelf(database, rows[0][0], key) if rows else Shelf(database)
