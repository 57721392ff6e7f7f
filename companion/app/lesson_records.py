"""How a shelf stores its lessons, and how they pass between it and its tables.

A record keeps each table's answer apart, the latest last. So when a table undoes its answer, the one before it stands.
"""

import sqlite3
from collections.abc import Mapping
from typing import TypedDict

from companion.catalog.catalog import Catalog
from companion.engine.rules.lessons.teaching import TAUGHT, Taught
from companion.engine.rules.lessons.topics import Answers
from companion.engine.tables.table import MENDS, Table
from companion.store import kept, table_plays
from companion.store.shelves import Changes
from companion.store.tables import Stored, digest

KIND = "lesson"
MOST_LESSONS = 1000
MOST_ANSWERS = 8


class GivenAnswer(TypedDict):
    table: str
    """A mark of the table that gave it, which opens nothing. Empty for one that was given on the shelf."""
    values: Answers


class LessonRecord(TypedDict):
    setup: str
    """The code of a setup that has its topic."""
    answers: list[GivenAnswer]


def lesson_id(game_id: str, topic_id: str, key: str) -> str:
    return ".".join(part for part in (game_id, topic_id, key) if part)


def parts_of(lesson: str) -> tuple[str, str, str]:
    """Its game, topic and key."""
    game_id, _, rest = lesson.partition(".")
    topic_id, _, key = rest.partition(".")
    return game_id, topic_id, key


def mark_of(table_id: str) -> str:
    return digest(f"lesson {table_id}")[:16]


def _taught(table: Table) -> Mapping[tuple[str, str], Taught]:
    value = table.parts.values.get(TAUGHT.id)
    topics = value.value.items() if value else ()
    return {(topic_id, key): each for topic_id, lessons in topics for key, each in lessons.items()}


def watch(catalog: Catalog, db: sqlite3.Connection, before: Stored, after: Stored) -> None:
    """Gives a table's answers to its shelves, and takes them back as the table does."""
    if before.table.parts.values.get(TAUGHT.id) == after.table.parts.values.get(TAUGHT.id):
        return
    was, now = _taught(before.table), _taught(after.table)
    game_id, its_shelves = catalog.open(after.table.code)[0].id, table_plays.people_by_shelf(db, after.id).keys()
    for place in sorted(place for place in was.keys() | now.keys() if was.get(place) != now.get(place)):
        lesson = lesson_id(game_id, *place)
        # A shelf may have the table's answer and no longer have the table.
        holding = kept.shelves_saying(db, KIND, lesson, mark_of(after.id)) if place in was else []
        for shelf_id in {*its_shelves, *holding}:
            _follow(Changes(db, shelf_id), lesson, after, now.get(place))


def _follow(changes: Changes, lesson: str, stored: Stored, taught: Taught | None) -> None:
    """A full shelf learns nothing new, since a table's action is never refused for that."""
    record, own = kept.get_within(changes, KIND, lesson), mark_of(stored.id)
    if record is None and kept.count(changes, KIND) >= MOST_LESSONS:
        return
    before: list[GivenAnswer] = record.body["answers"] if record else []
    answers = [each for each in before if each["table"] != own]
    # An old answer that comes back must not overrule what the shelf has been told since.
    is_old = stored.lines[-1].action in ("undo", "redo", *MENDS)
    if taught and not (is_old and answers and answers[-1]["values"] != taught["replaces"]):
        answers.append(GivenAnswer(table=own, values=taught["values"]))
    if not answers:
        kept.remove(changes, KIND, lesson)
    elif answers != before:
        code = record.body["setup"] if record else stored.table.code
        kept.put(changes, KIND, lesson, LessonRecord(setup=code, answers=answers[-MOST_ANSWERS:]))
