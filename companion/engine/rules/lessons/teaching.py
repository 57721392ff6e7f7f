"""Lessons at a table. What its shelf knows lies beside its parts, and what it teaches is one of them.

So Undo and taking back treat a lesson as they do any other value, and the shelf has only to follow `TAUGHT`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict

from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons.topics import ONLY, VALUE, Answers, Topic, key_for
from companion.engine.rules.slots import Slot, State


class Taught(TypedDict):
    values: Answers
    replaces: Answers | None
    """What the shelf knew. Once it knows something else, it has been corrected since, and has the last word."""


TAUGHT = Slot[Mapping[str, Mapping[str, Taught]]]("taught", "What this table has taught, by topic and key", {})


def _on_shelf(state: State, topic: Topic) -> Mapping[str, Answers]:
    """An action that is tried again finds what it did the first time, whatever the shelf has learnt or forgotten."""
    if not isinstance(state, Draft):
        return state.lessons.get(topic.id, {})
    then: Mapping[str, Answers] = state.recalled.setdefault(f"shelf {topic.id}", state.table.lessons.get(topic.id, {}))
    return then


def known(state: State, topic: Topic) -> dict[str, Answers]:
    """By key, in the order of the keys."""
    shelf, here = _on_shelf(state, topic), TAUGHT.of(state).get(topic.id, {})
    standing = {key: each["values"] for key, each in here.items() if shelf.get(key) in (None, each["replaces"])}
    return dict(sorted({**shelf, **standing}.items()))


def value_of(state: State, topic: Topic, name: str = VALUE) -> Any:
    """One answer of a topic that has one lesson, or None."""
    return known(state, topic).get(ONLY, {}).get(name)


def is_taught_here(state: State, topic: Topic, key: str = ONLY) -> bool:
    return key in TAUGHT.of(state).get(topic.id, {})


def teach(draft: Draft, topic: Topic, given: Mapping[str, object], key: str | None = None) -> str:
    """Gives the lesson's key. Without `key`, a name that is known already is corrected, and another is added."""
    values = topic.read(given)
    key = key_for(topic, values, known(draft, topic)) if key is None else key
    taught, replaces = TAUGHT.of(draft), _on_shelf(draft, topic).get(key)
    TAUGHT.set(draft, {**taught, topic.id: {**taught.get(topic.id, {}), key: Taught(values=values, replaces=replaces)}})
    return key


def unteach(draft: Draft, topic: Topic, key: str = ONLY) -> None:
    """Withdraws this table's answer, if it gave one. What the shelf knew before stands again."""
    if is_taught_here(draft, topic, key):
        taught = TAUGHT.of(draft)
        rest = {**taught, topic.id: {other: each for other, each in taught[topic.id].items() if other != key}}
        TAUGHT.set(draft, {topic_id: lessons for topic_id, lessons in rest.items() if lessons})


def offering(state: State, topic: Topic, field: Field) -> Field:
    """A number's field, with the topic's value as an answer of one tap."""
    value = value_of(state, topic)
    return field if value is None else replace(field, answers=(Answer(value, str(value)),), start=value)
