"""What a seat's holder sealed or noted is in no file once they have left, nor in any later backup."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from companion.store import backup, tables
from companion.store.database import FILE_NAME
from companion.store.erasing import erase_everywhere
from tests.support.apps import app_on
from tests.support.seated import SeatedTable

SECRETS = (b"Hold three cities", b"Hold four cities", b"Undone scheme", b"Frostgate", b"You chose", b"You bid")
KEPT = "The plan of a rival"


def scheming(app):
    table = SeatedTable(app, "daqan", "latari")
    table.do("note", "latari", about="objective", text=KEPT)
    table.do("note", "daqan", about="objective", text="Hold three cities")
    table.do("note", "daqan", about="objective", text="Hold four cities")
    table.do("ledger", "daqan", change="add", area="Frostgate", rune="mine-true")
    table.do("order", "daqan", order=7)
    season = table.do("next-season")["version"]
    table.do("bid", "daqan", influence=73)
    table.do("take-back", entry=season, confirm=True)
    table.do("bid", "daqan", influence=74)
    table.do("note", "daqan", about="rewards", text="Undone scheme")
    table.do("undo", "daqan")
    return table


def found_in(data):
    return [secret for secret in SECRETS if secret in data]


def files_holding_secrets(folder):
    return [path.name for path in folder.iterdir() if path.is_file() and found_in(path.read_bytes())]


def backed_up(folder, target):
    backup.make(folder, target)
    with zipfile.ZipFile(target) as archive:
        return archive.read(FILE_NAME)


def logged_seals(folder):
    """Every value that the log has for Daqan's sealed Order and bid."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        changes = [
            change for (row,) in db.execute("SELECT entry FROM entries") for change in json.loads(row)["changes"]
        ]
    return {value for change in changes if change[1] in ("order-daqan", "bid-daqan") for value in change[3:5]}


@pytest.mark.parametrize("how", ["left", "freed"])
def test_nothing_is_left_of_a_seats_secrets(tmp_path, how):
    folder = tmp_path / "data"
    with app_on(folder) as app:
        table = scheming(app)
        assert found_in(backed_up(folder, tmp_path / "before.zip")) == list(SECRETS)
        assert logged_seals(folder) == {None, 7, 73, 74}
        if how == "left":
            table.leave("daqan")
        else:
            table.ask_to_free("daqan", "latari")
            table.let_time_run_out()
        assert logged_seals(folder) == {None}
        assert found_in(repr(table.core.tables.get(table.id)).encode()) == []
        assert found_in(backed_up(folder, tmp_path / "after.zip")) == []
        assert KEPT in str(table.view("latari")["log"])
        table.do("undo")
        table.do("redo")
    assert files_holding_secrets(folder) == []


def test_the_next_holder_keeps_theirs_when_another_seat_is_left(app):
    table = scheming(app)
    table.leave("daqan")
    successor = table.post("seats/daqan").json["token"]
    for text in ("First thought", "Second thought"):
        table.do("note", successor, about="objective", text=text)
    table.leave("latari")
    assert table.do("undo", successor)["values"]["notes-daqan"]["value"]["objective"] == "First thought"


def test_a_seat_that_was_left_under_an_earlier_release_is_erased_too(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    with monkeypatch.context() as earlier, app_on(folder) as app:
        earlier.setattr(tables, "erase_from_log", lambda db, table_id: None)
        scheming(app).leave("daqan")
    assert files_holding_secrets(folder) == [FILE_NAME]
    assert found_in(backed_up(folder, tmp_path / "backup.zip")) == []
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        erase_everywhere(db)
    assert files_holding_secrets(folder) == []
    assert KEPT.encode() in (folder / FILE_NAME).read_bytes()
