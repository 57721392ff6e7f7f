"""Decks whose cards only their owner can read: naming a card once, picking it after that, and the odds of the next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from companion.engine.errors import Invalid, quoted
from companion.engine.messages import Text, msg, percent, with_commas
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons import teaching
from companion.engine.rules.lessons.topics import NAME, NEW, Answers, Topic, key_named
from companion.engine.views.odds import next_from_heap
from companion.engine.views.screen import Button, Chance

MOST_CARDS, LONGEST_NAME, LONGEST_TEXT = 40, 40, 300
NAME_FIELD = Field(NAME, msg("A name for it"), "text", minimum=1, maximum=LONGEST_NAME)
NAME_IF_WANTED = replace(NAME_FIELD, label=msg("A name, so that your shelf remembers it"), minimum=0, optional=True)
PICKED = "known"
"""The argument that holds the key of a card that has been named before, or `NEW`."""
ANOTHER = msg("Another card")
_MOST_OFFERS = 3
_DEALT = "dealt-"


def text_field(name: str, label: Text, optional: bool = True) -> Field:
    return Field(name, label, "text", minimum=0 if optional else 1, maximum=LONGEST_TEXT, optional=optional)


def starting_from(fields: Sequence[Field], answers: Answers) -> list[Field]:
    """For a form that corrects these answers."""
    return [replace(field, start=answers.get(field.name, field.start)) for field in fields]


def pick(draft: Draft, question: Text, likely: Sequence[Answer], lessons: Mapping[str, Answers]) -> str:
    """A key, or `NEW`. Only the `likely` cards are offered, but whichever really came up is accepted."""
    every = {key: Answer(key, each[NAME]) for key, each in lessons.items()} | {each.value: each for each in likely}
    another = Answer(NEW, ANOTHER)
    if key := draft.args.optional(Field(PICKED, question, "choice", (*every.values(), another))):
        return str(key)
    return str(draft.args.choice(PICKED, question, (*likely, another))) if likely else NEW


def teach_card(draft: Draft, topic: Topic, given: Answers) -> str:
    """Of a card that has this name already, what is left blank stays as it was."""
    lessons, typed = teaching.known(draft, topic), {name: value for name, value in given.items() if value}
    return teaching.teach(draft, topic, {**lessons.get(key_named(given[NAME], lessons) or NEW, {}), **typed})


def face_of(key: str) -> str:
    """The id of the face of a known card that the app deals."""
    return _DEALT + key


def key_of(face: str) -> str | None:
    return face.removeprefix(_DEALT) if face.startswith(_DEALT) else None


def refuse_namesake(name: str, key: str, lessons: Mapping[str, Answers]) -> None:
    if key_named(name, lessons) not in (None, key):
        raise Invalid(msg("Another card is called {name} already.", name=quoted(name)), NAME)


def even_odds(keys: Sequence[str], size: int) -> dict[str, Fraction] | None:
    """Of one card from `size`, which include these. `NEW` has the share of the rest. None if they don't fit."""
    if not size or len(keys) > size:
        return None
    return next_from_heap(dict.fromkeys(keys, 1) | ({NEW: size - len(keys)} if size > len(keys) else {}))


def as_chances(odds: Mapping[str, Fraction], names: Mapping[str, Text]) -> tuple[Chance, ...]:
    return tuple(Chance(names.get(key) or msg("A card not yet named"), chance) for key, chance in odds.items())


def in_words(chances: Sequence[Chance]) -> Text:
    return with_commas(msg("{card} {chance}", card=each.label, chance=percent(each.chance)) for each in chances)


def one_tap_each(action: str, likely: Sequence[Answer], others: Sequence[Button] = ()) -> tuple[Button, ...]:
    """A Screen's offers: `others`, after a button for each likely card if they all fit."""
    picks = [Button(each.label, action, {PICKED: each.value}) for each in likely]
    return (*picks, *others) if len(picks) + len(others) <= _MOST_OFFERS else tuple(others)
