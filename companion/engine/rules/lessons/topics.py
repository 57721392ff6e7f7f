"""What a game thinks worth remembering. A lesson is one set of answers to a topic's fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Text, msg, sentences
from companion.engine.rules.arguments import Answer, Field
from companion.engine.setups.facts import LONGEST_FACT, ChoiceFact, Fact, NumberFact
from companion.engine.setups.options import Choices
from companion.engine.text.ids import identity, spelt_out

Answers = Mapping[str, Any]
"""By field name, a number, a flag or a text."""
ONLY = ""
"""The key of the lesson of a topic that has just one."""
VALUE, NAME = "value", "name"
NEW = "new"
"""No lesson has this key, so that it can stand for a card that has yet to be named."""
_LONGEST_KEY = 48


@dataclass(frozen=True)
class Topic:
    id: str
    """Lower case with dashes, for ever. Setups that give the same id share their lessons."""
    title: Text
    fields: tuple[Field, ...]
    most: int = 1
    """With more than one lesson it is a list, such as of cards, and has the field `name`."""
    fact: Fact | None = None
    """The unconfirmed fact that its one field, `value`, settles."""
    spoils: bool = False
    """The game keeps it unread until its moment, so the shelf's page folds it away."""
    reserved: tuple[str, ...] = ()
    """Keys that the game uses for cards of its own."""

    @property
    def is_list(self) -> bool:
        return self.most > 1

    def read(self, raw: Mapping[str, object]) -> dict[str, Any]:
        """The checked answers. An optional one that is blank is left out."""
        names = [field.name for field in self.fields]
        for name in raw:
            if name not in names:
                wrong = msg("{topic} has no {field}.", topic=self.title, field=quoted(name))
                raise Invalid(sentences(wrong, hint(name, names)), "values")
        answers = {}
        for field in self.fields:
            given = raw.get(field.name)
            if given is not None and str(given).strip():
                answers[field.name] = field.read(given)
            elif not field.optional:
                raise Invalid(msg("Fill in {label}.", label=quoted(field.label)), field.name)
        return answers


def key_named(name: str, lessons: Mapping[str, Answers]) -> str | None:
    """That of the lesson with this name, whatever its letter case and spacing."""
    return next((key for key, each in lessons.items() if identity(each[NAME]) == identity(name)), None)


def key_for(topic: Topic, answers: Answers, lessons: Mapping[str, Answers]) -> str:
    """Where these answers go among a topic's lessons. A key stays as it is when its name is corrected."""
    if not topic.is_list:
        return ONLY
    if key := key_named(answers[NAME], lessons):
        return key
    if len(lessons) >= topic.most:
        full = msg("{topic}: the limit is {most}. Forget one on the shelf first.", topic=topic.title, most=topic.most)
        raise Invalid(full, NAME)
    stem = spelt_out(answers[NAME])[:_LONGEST_KEY].strip("-") or "card"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in (NEW, *topic.reserved, *lessons))


def fact_topic(fact: Fact, choices: Choices) -> Topic:
    """A fact that belongs to some options has a topic for each of their values."""
    scope = (spelt_out(str(choices[option_id])) for option_id in fact.belongs_to)
    return Topic("-".join((fact.id, *scope)), fact.label, (_field_of(fact),), fact=fact)


def _field_of(fact: Fact) -> Field:
    if isinstance(fact, NumberFact):
        return Field(VALUE, fact.label, minimum=fact.minimum, maximum=fact.maximum)
    if isinstance(fact, ChoiceFact):
        return Field(VALUE, fact.label, "choice", tuple(Answer(each.value, each.label) for each in fact.values))
    return Field(VALUE, fact.label, "text", minimum=1, maximum=LONGEST_FACT)
