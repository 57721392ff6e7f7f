"""Tables at rest. An action is one transaction: its log entry and the new snapshot."""

import hmac
import json
import secrets
import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple, NewType
from weakref import WeakValueDictionary

from companion.catalog.catalog import Catalog
from companion.engine.errors import Busy, Missing, TooLarge
from companion.engine.messages import msg
from companion.engine.tables.table import Entry, Line, Table, dumps, load_entry, load_table, restore_line
from companion.engine.views.view import LOG_LENGTH
from companion.store import table_formats
from companion.store.database import Database, busy
from companion.store.erasing import erase_from_log

_KEPT_IN_MEMORY = 400
_WAIT_SECONDS = 5.0
_LINES = "SELECT line FROM entries WHERE table_id = ? AND version < ? ORDER BY version DESC LIMIT ?"
_SECRET_MOVE = """SELECT 1 FROM entries WHERE table_id = ? AND version > ? AND json_extract(line, '$[4]') = ?
    AND json_extract(entry, '$.given') IS NULL AND json_extract(line, '$[1]') NOT IN ('undo', 'redo') LIMIT 1"""
_IDLE = "SELECT table_id FROM snapshots WHERE updated < ? AND (finished OR ?)"


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


Proof = NewType("Proof", str)
"""The hash of a key or a token that a visitor holds. Only the server makes one: no request may bring its own."""


def proof_of(secret: str) -> Proof:
    return Proof(digest(secret))


def no_table() -> Missing:
    """The same for a wrong key as for a missing table."""
    return Missing(msg("There is no such table, or this key does not open it. Scan its QR code again."))


class Pass(NamedTuple):
    """What proves a seat: the hashes of its token and its recovery words."""

    seat: str
    claim: bool
    token: str
    words: str


@dataclass(frozen=True, eq=False)
class Stored:
    """A table at one version."""

    id: str
    key: str
    table: Table
    lines: tuple[Line, ...] = ()
    passes: tuple[Pass, ...] = ()

    def seat_of(self, *proofs: Proof) -> str | None:
        """The seat that one of these opens, else "" if one is the table's key or a shared phone's token, else None."""
        if held := self._pass_of(proofs):
            return "" if self.table.parts.seats[held.seat].shared else held.seat
        if held := self._pass_in_turn(proofs):
            return held.seat
        return "" if _is_among(digest(self.key), proofs) else None

    def phone_of(self, *proofs: Proof) -> Proof | None:
        """The hash of the token under which a phone with these holds its seats, if it has any."""
        held = self._pass_of(proofs) or self._pass_in_turn(proofs)
        return Proof(held.token) if held else None

    def held_by(self, *proofs: Proof) -> tuple[str, ...]:
        """Every seat on that phone, in the table's order."""
        phone = self.phone_of(*proofs)
        held = {each.seat for each in self._holders() if each.token == phone}
        return tuple(key for key in self.table.parts.seats if key in held)

    def turn_token(self, seat_id: str) -> str:
        """Opens a taken seat until the next look on its phone. It is derived, so that nothing need be stored."""
        phone = next(each.token for each in self._holders() if each.seat == seat_id)
        look = f"turn {phone} {seat_id} {self.table.parts.seats[seat_id].looked_at}"
        return hmac.new(self.table.secret.encode(), look.encode(), sha256).hexdigest()

    def _holders(self) -> list[Pass]:
        return [each for each in self.passes if not each.claim]

    def _pass_of(self, proofs: Sequence[Proof]) -> Pass | None:
        return next((each for each in self._holders() if _is_among(each.token, proofs)), None)

    def _pass_in_turn(self, proofs: Sequence[Proof]) -> Pass | None:
        by_look = sorted(self._holders(), key=lambda each: self.table.parts.seats[each.seat].looked_at)
        latest = {each.token: each for each in by_look}.values()
        return next((each for each in latest if _is_among(digest(self.turn_token(each.seat)), proofs)), None)


def _is_among(hashed: str, proofs: Sequence[Proof]) -> bool:
    return any(hmac.compare_digest(hashed, each) for each in proofs)


def _lines(rows: Sequence[tuple[str]]) -> tuple[Line, ...]:
    return tuple(restore_line(*json.loads(line)) for (line,) in reversed(rows))


def _has_left(before: Table, after: Table) -> bool:
    return any(seat.left_at != before.parts.seats[key].left_at for key, seat in after.parts.seats.items())


def _counts(table: Table) -> list[Mapping[str, int]]:
    """Two snapshots with different counts would show, side by side, what one seat chose."""
    return [ballot.counts for ballot in table.ballots.values() if ballot.counts]


Watcher = Callable[[sqlite3.Connection, Stored, Stored], None]
"""Runs inside an action's transaction, given the table before and after."""


class Tables:
    def __init__(
        self, database: Database, catalog: Catalog, publish: Callable[[Stored], None] = lambda stored: None
    ) -> None:
        self._database = database
        self._catalog = catalog
        self._publish = publish
        self.watchers: list[Watcher] = []
        self._memory: OrderedDict[str, Stored] = OrderedDict()
        self._memory_lock = threading.Lock()
        self._unsaved: dict[str, table_formats.MigratedTable] = {}
        """Tables that were migrated when nothing could be written. They can be looked at, but not yet played."""
        self._turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()

    def create(self, table: Table) -> Stored:
        stored = Stored(secrets.token_hex(6), secrets.token_urlsafe(18), table)
        state, now = dumps(table), time.time()
        with self._database.write() as db:
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", (stored.id, stored.key, table.code, state, now))
            db.execute("INSERT INTO snapshots VALUES (?, ?, 0, ?)", (stored.id, now, state))
        self._remember(stored)
        return stored

    def get(self, table_id: str) -> Stored:
        """`companion prune` is another process, so only the database knows whether a table is still there."""
        if stored := self._memory.get(table_id):
            if not self._database.read("SELECT 1 FROM tables WHERE id = ?", table_id):
                raise self._pruned(table_id)
            return stored
        with self.turn(table_id) as stored:
            return stored

    @contextmanager
    def turn(self, table_id: str) -> Iterator[Stored]:
        """The current table, which nobody else can change until the block ends. Call `get` first."""
        with self._memory_lock:
            lock = self._turns.setdefault(table_id, threading.RLock())
        if not lock.acquire(timeout=_WAIT_SECONDS):
            raise busy()
        try:
            yield self._memory.get(table_id) or self._load(table_id)
        finally:
            lock.release()

    def append(
        self,
        before: Stored,
        table: Table,
        entry: Entry,
        request_id: str | None = None,
        passes: tuple[Pass, ...] | None = None,
    ) -> Stored:
        """Commits, then publishes. Call it inside `turn`."""
        self._save_migrated(before.id)
        lines = (*before.lines[1 - LOG_LENGTH :], entry.line)
        after = Stored(before.id, before.key, table, lines, before.passes if passes is None else passes)
        now = time.time()
        row = (before.id, table.version, request_id, now, dumps(entry.line), dumps(entry))
        snapshot = (now, bool(table.parts.results), dumps(table), before.id)
        update = "UPDATE snapshots SET updated = ?, finished = ?, state = ? WHERE table_id = ?"
        forgetting = _has_left(before.table, table) or _counts(before.table) != _counts(table)
        with self._database.write(running_game=True, forgetting=forgetting) as db:
            if not db.execute(update, snapshot).rowcount:
                raise self._pruned(before.id)
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
            if passes is not None:
                db.execute("DELETE FROM passes WHERE table_id = ?", (before.id,))
                db.executemany("INSERT INTO passes VALUES (?, ?, ?, ?, ?)", [(before.id, *each) for each in passes])
            if _has_left(before.table, table):
                after = self._erase(db, after)
            for watcher in self.watchers:
                watcher(db, before, after)
        self._remember(after)
        self._publish(after)
        return after

    def _erase(self, db: sqlite3.Connection, stored: Stored) -> Stored:
        """Takes a left seat's secrets out of the log, in the transaction that frees it."""
        erase_from_log(db, stored.id)
        rows = db.execute(_LINES, (stored.id, stored.table.version + 1, LOG_LENGTH)).fetchall()
        return replace(stored, lines=_lines(rows))

    def has_taken(self, table_id: str, request_id: str) -> bool:
        return self.version_of(table_id, request_id) is not None

    def version_of(self, table_id: str, request_id: str) -> int | None:
        query = "SELECT version FROM entries WHERE table_id = ? AND request_id = ?"
        return next((version for (version,) in self._database.read(query, table_id, request_id)), None)

    def has_acted_in_secret(self, table_id: str, seat: str, since: int) -> bool:
        return bool(self._database.read(_SECRET_MOVE, table_id, since, seat))

    def entry(self, table_id: str, version: int) -> Entry:
        """Call it inside `turn`."""
        self._save_migrated(table_id)
        query = "SELECT entry FROM entries WHERE table_id = ? AND version = ?"
        for (entry,) in self._database.read(query, table_id, version):
            return load_entry(entry)
        raise self._pruned(table_id)

    def lines(self, table_id: str, before: int) -> tuple[Line, ...]:
        """The log's last page before a version, oldest first."""
        return _lines(self._database.read(_LINES, table_id, before, LOG_LENGTH))

    def idle(self, since: float, unfinished: bool) -> list[str]:
        """The finished tables, and if asked the others, that nobody has played since that time."""
        return [table_id for (table_id,) in self._database.read(_IDLE, since, unfinished)]

    def delete_if_idle(self, table_id: str, since: float, unfinished: bool) -> bool:
        """Somebody may have taken it up again after it was listed."""
        with self._database.write() as db:
            query = f"DELETE FROM tables WHERE id IN ({_IDLE} AND table_id = ?)"
            return bool(db.execute(query, (since, unfinished, table_id)).rowcount)

    def _pruned(self, table_id: str) -> Missing:
        """For a table that the host has deleted since it was read into memory."""
        with self._memory_lock:
            self._memory.pop(table_id, None)
        return no_table()

    def _load(self, table_id: str) -> Stored:
        query = "SELECT key, state FROM tables JOIN snapshots ON table_id = id WHERE id = ?"
        rows = self._database.read(query, table_id) if table_id.isascii() else ()
        if not rows:
            raise no_table()
        table = load_table(self._up_to_date(table_id, rows[0][1]))
        passes = self._database.read("SELECT seat, claim, token, words FROM passes WHERE table_id = ?", table_id)
        lines = self.lines(table_id, table.version + 1)
        stored = Stored(table_id, rows[0][0], table, lines, tuple(Pass(*row) for row in passes))
        self._remember(stored)
        return stored

    def _up_to_date(self, table_id: str, state: str) -> str:
        if (migrated := table_formats.migrated(self._database, self._catalog, table_id, state)) is None:
            return state
        self._unsaved[table_id] = migrated
        with suppress(Busy, TooLarge):
            self._save_migrated(table_id)
        return migrated.state

    def _save_migrated(self, table_id: str) -> None:
        if migrated := self._unsaved.get(table_id):
            table_formats.save(self._database, migrated)
            del self._unsaved[table_id]

    def _remember(self, stored: Stored) -> None:
        with self._memory_lock:
            self._memory[stored.id] = stored
            self._memory.move_to_end(stored.id)
            if len(self._memory) > _KEPT_IN_MEMORY:
                self._memory.popitem(last=False)
