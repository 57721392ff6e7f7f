"""What a shelf knows of some topics. A lesson about a player's own file holds for every version of that file."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from companion.app.caller import Caller
from companion.app.content.versions import Versions
from companion.app.lesson_records import KIND, mark_of, parts_of
from companion.engine.errors import Invalid
from companion.engine.rules.lessons.topics import Topic
from companion.store import kept


def known_to(
    caller: Caller, game_id: str, topics: Iterable[Topic], table_id: str = ""
) -> dict[str, dict[str, dict[str, Any]]]:
    """By topic and key. A table is not told its own answers, which it holds itself and may yet undo."""
    versions, own = Versions(caller), mark_of(table_id)
    wanted = {versions.counted_as(topic.id): topic for topic in topics}
    found: dict[str, dict[str, dict[str, Any]]] = {}
    for record in kept.listed(caller.shelf, KIND, f"{game_id}.") if wanted and caller.shelf.id else ():
        _, topic_id, key = parts_of(record.key)
        answers = [each["values"] for each in record.body["answers"] if each["table"] != own]
        topic = wanted.get(versions.counted_as(topic_id))
        if topic and answers and topic.is_list == bool(key) and len({key, *found.get(topic.id, ())}) <= topic.most:
            # An import may bring one that its topic refuses. The shelf's page shows it, to be put right.
            with suppress(Invalid):
                values = topic.read(answers[-1])
                found.setdefault(topic.id, {})[key] = values
    return found


def in_every_version(caller: Caller, lesson: str) -> list[str]:
    """The ids under which the shelf has this lesson. The last is the one that stands."""
    versions = Versions(caller)
    stored = kept.times(caller.shelf, KIND, f"{parts_of(lesson)[0]}.")
    return [each for each in stored if versions.counted_as(each) == versions.counted_as(lesson)]
