"""A checkpoint that overlaps another connection's write can corrupt the database."""

import re
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import companion
from companion.engine.errors import Busy
from companion.store.database import FILE_NAME, Database


def add_browser(database, name, forgetting=False):
    with database.write(forgetting=forgetting) as db:
        db.execute("INSERT INTO browsers (secret) VALUES (?)", (name,))


@pytest.mark.parametrize("checkpoint", ["COMMIT", "PRAGMA wal_checkpoint(TRUNCATE)"])
def test_nobody_can_write_until_a_commit_has_made_its_checkpoint(tmp_path, monkeypatch, checkpoint):
    class Slow(sqlite3.Connection):
        """Stops where SQLite checkpoints: its write lock is free, and the statement has not yet returned."""

        def execute(self, query, *values):
            cursor = super().execute(query, *values)
            if query == checkpoint and meanwhile:
                meanwhile.pop()()
            return cursor

    def command_is_kept_out():
        with pytest.raises(Busy):
            add_browser(command, "too early")

    meanwhile = []
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Slow))
    with closing(Database(tmp_path)) as server, closing(Database(tmp_path)) as command:
        meanwhile.append(command_is_kept_out)
        add_browser(server, "first", forgetting=checkpoint != "COMMIT")
        add_browser(command, "second")
        assert not meanwhile
        assert server.read("SELECT secret FROM browsers ORDER BY id") == [("first",), ("second",)]


def test_a_server_leaves_the_file_alone_while_a_command_writes(own_server):
    """Only a checkpoint changes the file itself."""
    path = own_server.data / FILE_NAME
    with closing(Database(own_server.data)) as command:
        table = own_server.table()
        add_browser(command, "waiting in the log")
        with command.write():
            before = path.stat().st_mtime_ns, path.stat().st_size
            for _ in range(10):
                assert table.view()["version"] == 0
                time.sleep(0.1)
            assert (path.stat().st_mtime_ns, path.stat().st_size) == before


def test_no_other_code_asks_for_a_checkpoint():
    sources = [path for path in Path(companion.__file__).parent.rglob("*") if path.suffix in (".py", ".sql")]
    asking = [path.name for path in sources for _ in re.finditer("wal_(auto)?checkpoint", path.read_text(), re.I)]
    assert asking == ["database.py"]
