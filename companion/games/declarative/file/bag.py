"""A bag for skill tests, as a game's file gives it. See docs/bag-format.md. No default may ever change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within

MOST_TOKENS = 100
"""In the bag, with those that are drawn or sealed."""
MOST_KINDS = 24
MOST_VALUE = 99
FAIL, SUCCEED = "fail", "succeed"

_Short = Annotated[str, Within(0, 80)]
_Sentence = Annotated[str, Within(0, 600)]
_Number = Annotated[int, Within(-MOST_VALUE, MOST_VALUE)]
_Value = object
"""A whole number, `FAIL` or `SUCCEED`."""


@dataclass(frozen=True)
class InsteadSpec:
    """What a token is worth while the players say that something holds."""

    if_: Name
    value: _Value
    again: bool = False
    also: _Short = ""
    """Another token, all of whose worth is added."""
    per_player: bool = False


@dataclass(frozen=True, kw_only=True)
class WorthSpec:
    """With `per` it is `value` times that count, `plus` a number."""

    value: _Value = None
    per: _Short = ""
    start: Annotated[int, Within(0, MOST_VALUE)] = 0
    plus: _Number = 0
    halved: Literal["", "up", "down"] = ""
    at_least: _Number | None = None
    at_most: _Number | None = None
    per_player: bool = False
    again: bool = False
    fails_with: _Short = ""
    cancels: _Short = ""
    """A count that the skill loses, once in a test."""
    instead: Annotated[tuple[InsteadSpec, ...], Within(0, 3)] = ()
    check: _Sentence = ""


@dataclass(frozen=True, kw_only=True)
class TokenSpec(WorthSpec):
    """A kind of token, with its usual worth."""

    name: Annotated[str, Within(1, 20)]
    colour: Literal["plain", "green", "yellow", "red", "blue", "purple", "grey", "gold"] = "plain"
    text: _Sentence = ""
    once: bool = False
    limit: Annotated[int, Within(0, MOST_TOKENS)] = 0
    counter: _Short = ""
    """One of the file's counters, which holds this token's `per` in every setup."""
    folded: bool = False


@dataclass(frozen=True)
class BagSetupSpec:
    """What some setups put into the bag, or make its tokens worth."""

    put: Annotated[tuple[Name, ...], Within(0, MOST_TOKENS)] = ()
    values: Annotated[Mapping[Name, WorthSpec | str], Within(0, MOST_KINDS)] = field(default_factory=dict)
    """Once read, each is a `WorthSpec`."""
    check: _Sentence = ""
    when: object = field(default_factory=dict)
    unless: object = field(default_factory=dict)


@dataclass(frozen=True)
class BagSpec:
    name: Name
    tokens: Annotated[tuple[TokenSpec, ...], Within(1, MOST_KINDS)]
    setups: Annotated[tuple[BagSetupSpec, ...], Within(1, 600)]
