"""One SQLite file: a single writer, as many readers as are needed at once, and a bound on every wait.

A checkpoint that overlaps another connection's write can corrupt the file, in SQLite 3.7.0 to 3.51.2
(https://sqlite.org/wal.html). SQLite makes its own at the end of a COMMIT, when it has already let go of its write
lock. So every writer of every process holds a second lock until its COMMIT, and any checkpoint of its own, is done.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from companion.engine.errors import Busy, Refusal, TooLarge
from companion.engine.messages import Text, msg
from companion.settings import Limits
from companion.store.disk import create_private, hide_databases
from companion.store.erasing import erase_everywhere
from companion.store.migrations import people_ids, play_ids
from companion.store.migrations.old_encodings import convert_to_utf8

FILE_NAME = "companion.sqlite3"
_WRITER_LOCK = "writer.lock"


@dataclass(frozen=True)
class Migration:
    script: Path
    then: Callable[[sqlite3.Connection], None] = lambda db: None
    """What SQL can't do. It runs in the script's transaction."""


_HERE = Path(__file__).with_name("migrations")
MIGRATIONS: tuple[Migration, ...] = (
    Migration(_HERE / "schema.sql"),
    Migration(_HERE / "schema-2.sql"),
    Migration(_HERE / "schema-3.sql"),
    Migration(_HERE / "schema-4.sql"),
    Migration(_HERE / "schema-5.sql", people_ids.identify_people),
    Migration(_HERE / "schema-6.sql", play_ids.identify_plays),
    Migration(_HERE / "schema-7.sql"),
)
"""Step n takes the database from version n - 1 to n. A released step never changes."""

_LOCKED_MILLISECONDS = 200
_QUEUE_SECONDS = 3.0
_CAUSES = {
    sqlite3.SQLITE_BUSY: msg("Another program has locked the server's database. Nothing was changed."),
    sqlite3.SQLITE_FULL: msg("The server's disk is full. Nothing was changed."),
    sqlite3.SQLITE_IOERR: msg("The server can't write to its disk, which may be full. Nothing was changed."),
    sqlite3.SQLITE_READONLY: msg("The server's data folder is read-only. Nothing was changed."),
    sqlite3.SQLITE_CANTOPEN: msg("The server can't open its database. Nothing was changed."),
}


class Unusable(Refusal):
    """The port, the data folder or its database can't be used. The message is one line for the host."""


def busy() -> Busy:
    return Busy(msg("The server is busy, and nothing was changed. Try again."))


def reason_for(fault: Exception) -> str:
    return str(getattr(fault, "strerror", None) or fault)


def unusable_folder(folder: Path, fault: Exception) -> Unusable:
    return Unusable(
        msg(
            "Can't use the data folder {folder}: {reason}. Choose another with --data.",
            folder=str(folder),
            reason=reason_for(fault),
        )
    )


def _uri(path: Path) -> str:
    """`Path.as_uri` makes a host of the first name in a network share's path, and SQLite refuses any host."""
    return "file:" + quote(os.fsencode(path), safe="")


def _make_durable(connection: sqlite3.Connection) -> None:
    """A commit returns only once it would survive a power cut. macOS needs the second setting for that."""
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")


def sound_version(path: Path, called: Text = "") -> int:
    """The version of a database that this release can open. It only reads, so one that is refused is untouched.

    A refusal names it as `called`, if that is given.
    """
    called = called or str(path)
    # Even a read-only connection makes files beside the database, unless it is told that nothing can change.
    mode = "mode=ro" if path.with_name(path.name + "-wal").exists() else "immutable=1"
    damaged = Unusable(
        msg("{path} is damaged, or not Table Companion's. It was left as it is: restore a backup.", path=called)
    )
    try:
        with closing(sqlite3.connect(f"{_uri(path)}?{mode}", uri=True)) as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise Unusable(
                    msg("{path} comes from a newer Table Companion. Update this one to open it.", path=called)
                )
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            ours = "snapshots" in names if version > 0 else version == 0 and not names
            if not ours or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise damaged
    except sqlite3.DatabaseError as fault:
        if fault.sqlite_errorcode & 0xFF in _CAUSES:
            raise unusable_folder(path.parent, fault) from fault
        raise damaged from fault
    return version


class Database:
    def __init__(self, folder: Path, limits: Limits | None = None, journal: str = "WAL") -> None:
        self.path = folder / FILE_NAME
        self.limits = limits or Limits()
        self._journal = journal
        self._turn = threading.Lock()
        self.open()

    def open(self) -> None:
        """It may be opened again after `close`, on whatever file is then there."""
        folder = self.path.parent
        self._idle_readers: list[sqlite3.Connection] = []
        self._connections: list[sqlite3.Connection] = []
        self._locked_out = False
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            hide_databases(folder)
            version = sound_version(self.path) if self.path.exists() else 0
            create_private(self.path)
            self._writer, self._lock = self._connect(), self._connect(folder / _WRITER_LOCK)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN IMMEDIATE")
            self._writer.execute(f"PRAGMA journal_mode = {self._journal}")
            self._migrate(version)
            # SQLite opens a read-only file without complaint, and would refuse only the first game.
            self._writer.executescript("BEGIN IMMEDIATE; ROLLBACK")
            self._lock.rollback()
            self._page_size: int = self._writer.execute("PRAGMA page_size").fetchone()[0]
            self._pages: int = self._writer.execute("PRAGMA page_count").fetchone()[0]
        except (OSError, sqlite3.Error) as fault:
            self.close()
            raise unusable_folder(folder, fault) from fault

    def _connect(self, path: Path | None = None) -> sqlite3.Connection:
        seconds = _LOCKED_MILLISECONDS / 1000
        connection = sqlite3.connect(path or self.path, timeout=seconds, isolation_level=None, check_same_thread=False)
        self._connections.append(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        _make_durable(connection)
        return connection

    def _migrate(self, version: int) -> None:
        if 0 < version < 5:
            # These come first: the copy must lack what is erased, and a kill repeats them.
            erase_everywhere(self._writer)
            convert_to_utf8(self.path.parent)
        if 0 < version < len(MIGRATIONS):
            create_private(copy := self.path.with_suffix(f".version-{version}.sqlite3"))
            with closing(sqlite3.connect(copy)) as backup:
                _make_durable(backup)
                self._writer.backup(backup)
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            script = step.script.read_text(encoding="utf-8")
            self._writer.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};")
            step.then(self._writer)
            self._writer.execute("COMMIT")

    def read(self, query: str, *values: object) -> Sequence[Any]:
        try:
            reader = self._reader()
            try:
                rows: Sequence[Any] = reader.execute(query, values).fetchall()
            finally:
                self._idle_readers.append(reader)
        except sqlite3.OperationalError as fault:
            raise _refusal(fault) from fault
        return rows

    def _reader(self) -> sqlite3.Connection:
        try:
            return self._idle_readers.pop()
        except IndexError:
            return self._connect()

    @contextmanager
    def write(self, running_game: bool = False, forgetting: bool = False) -> Iterator[sqlite3.Connection]:
        """A transaction, committed on leaving. Raises a `Refusal`, with nothing changed, if that can't be done.

        A `running_game` may pass the limit on stored data by a tenth, so that it can be played to its end. With
        `forgetting`, what was overwritten is not left behind in the write-ahead log.
        """
        if not self._turn.acquire(timeout=_QUEUE_SECONDS):
            raise busy()
        try:
            self._begin()
            yield self._writer
            pages = self._writer.execute("PRAGMA page_count").fetchone()[0]
            if pages > self._pages:
                self._refuse_growth(pages, 1.1 if running_game else 1)
            self._writer.execute("COMMIT")
            self._pages = pages
            if forgetting:
                self._empty_log()
        except sqlite3.OperationalError as fault:
            raise _refusal(fault) from fault
        finally:
            try:
                self._writer.rollback()
                self._lock.rollback()
            finally:
                self._turn.release()

    def _empty_log(self) -> None:
        """Call it holding the writer's lock. If it fails, as during a backup, the commit still stands."""
        with suppress(sqlite3.OperationalError):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _begin(self) -> None:
        """Only the first write waits for another program's lock. If all did, they would use up the threads."""
        was_locked_out, self._locked_out = self._locked_out, True
        try:
            self._lock.execute("BEGIN IMMEDIATE")
            self._writer.execute("BEGIN IMMEDIATE")
            self._locked_out = False
        finally:
            if self._locked_out != was_locked_out:
                for connection in (self._lock, self._writer):
                    connection.execute(f"PRAGMA busy_timeout = {0 if self._locked_out else _LOCKED_MILLISECONDS}")

    def _refuse_growth(self, pages: int, allowance: float) -> None:
        if pages * self._page_size > (most := self.limits.stored_megabytes) * allowance * 2**20:
            raise TooLarge(
                msg(
                    "The app has reached its limit of {most} MB of stored games, so nothing was "
                    "changed. Its host can prune old tables or raise the limit.",
                    most=most,
                )
            )

    def close(self) -> None:
        for connection in self._connections:
            connection.close()


def _refusal(fault: sqlite3.OperationalError) -> Exception:
    cause = _CAUSES.get(fault.sqlite_errorcode & 0xFF)
    return Busy(cause) if cause else fault
