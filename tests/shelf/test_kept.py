"""What a shelf keeps between games, as an import brings it."""

import pytest

from companion.store import arrivals, kept, shelves
from companion.store.kept import Kept


@pytest.fixture
def shelf(app):
    return shelves.create(app.extensions["companion"].database)


def put(shelf, key, body):
    with shelf.changing() as changes:
        kept.put(changes, "note", key, body)


def bodies(shelf):
    return sorted((each.key, each.body) for each in kept.listed(shelf, "note"))


def test_an_import_shows_nothing_until_it_is_whole_and_leaves_the_later_of_two(shelf):
    put(shelf, "stale", "ours")
    put(shelf, "raced", "ours")
    later = kept.get(shelf, "note", "raced").changed + 0.0001
    with arrivals.arriving(shelf) as arrival:
        arrival.add_kept([Kept("note", key, "theirs", later) for key in ("new", "stale", "raced")])
        assert bodies(shelf) == [("raced", "ours"), ("stale", "ours")]
        put(shelf, "raced", "changed meanwhile")
        arrival.finish()
    assert bodies(shelf) == [("new", "theirs"), ("raced", "changed meanwhile"), ("stale", "theirs")]


def test_an_import_that_stops_changes_nothing(shelf):
    put(shelf, "key", "ours")
    with arrivals.arriving(shelf) as arrival:
        arrival.add_kept([Kept("note", "key", "theirs", 2**32), Kept("note", "new", "theirs", 2**32)])
    assert bodies(shelf) == [("key", "ours")]
    assert shelf.database.read("SELECT count(*) FROM kept") == [(1,)]
