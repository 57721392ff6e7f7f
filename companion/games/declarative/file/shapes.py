"""The kinds of value, the set words and the limits that all parts of a game's file share."""

from collections.abc import Mapping
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within

MOST_CARDS = 2000
MOST_DRAWN = 20
MOST_PICKED = 60
MOST_VALUES = 10_000
LONGEST_TYPED = 600

BOXES = "expansions"
"""The choice that the boxes make."""
EACH = "each"
"""In an entry that is repeated for picked values, it stands for the value in hand."""
PLAYER, FOR = "player", "for"
"""In braces, with `each`: whose the value is, and the value of another pick that it was drawn for."""
ROUND, DRAWN = "round", "drawn"
"""In an `if` or a quantity, unless a counter has that name: the round's number, and the cards last drawn."""
ONE = "one"
"""As an effect's `who`: the player whom the table names."""
SOME = "some"
"""A component's count, where it is a heap."""

Sentence = Annotated[str, Within(0, LONGEST_TYPED)]
Sentences = Annotated[tuple[Sentence, ...], Within(0, 20)]
Short = Annotated[str, Within(0, 80)]
ShortLabel = Annotated[str, Within(0, 40)]
Word = Annotated[str, Within(0, 12)]
Added = Annotated[int, Within(0, 99)]
"""Which addition to a released file brought it. Setup codes spell later additions later."""
Amount = object
"""A whole number, or one of the forms in `amounts.py`."""
Quantity = object
"""An amount; or what is read when it is needed: a name among `Design.live`, or a sum that has one."""
Match = object
"""Selects values. Once read, it is a list of ids and tables, of which any may fit. None selects them all."""
When = Annotated[tuple[Mapping[Name, object], ...], Within(1, 20)] | Mapping[Name, object]
"""Choices or lists, each with a match that it must fit; or several such tables, of which any may hold."""
If = When
"""The same shape, but about the table as it stands: see `reading/play.py`."""
TrackValues = Annotated[tuple[Annotated[int, Within(-99, 99)], ...], Within(2, 30)]
Names = Annotated[tuple[Name, ...], Within(0, 24)] | Name
"""One name or several. Once read, it is a tuple of keys."""
ValueSpec = Annotated[Mapping[Name, object], Within(1, 19)] | Name
"""A name, or a table of `name` and attributes. In a randomiser it may also have `pools.VALUE_FIELDS`."""
Colour = Literal["plain", "green", "yellow", "red", "blue", "purple", "grey", "gold"]
Ending = Literal["", "win", "loss"]
Verb = Literal[
    "draw", "look", "reorder", "move", "remove", "insert", "shuffle", "reshuffle", "add", "set", "skip", "end",
    "deal", "keep", "play", "discard", "pass", "swap", "peek", "show", "tell", "mark", "unmark", "choose", "vote",
    "announce", "go", "say", "restore", "stray",
]  # fmt: skip


def name_of(value: Mapping[str, object] | str) -> str:
    return value if isinstance(value, str) else str(value.get("name", ""))


def texts_in(texts: tuple[str, ...] | str) -> tuple[str, ...]:
    return tuple(filter(None, (texts,) if isinstance(texts, str) else texts))
