"""The parts of a game's file that need seats. As in `design.py`, no default may ever change."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within
from companion.games.declarative.file.shapes import Amount, Colour, Names, Short, ShortLabel, When


@dataclass(frozen=True)
class SideSpec:
    name: Name
    count: Amount = None


@dataclass(frozen=True)
class SightSpec:
    """What a role learns of other players as the roles are dealt."""

    about: Names
    as_: ShortLabel = ""
    but: Names = ()
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class RoleSpec:
    name: Name
    side: Short = ""
    count: Amount = 1
    """Or "rest"."""
    text: Annotated[str, Within(0, 200)] = ""
    sees: Annotated[tuple[SightSpec, ...], Within(0, 6)] = ()
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class MarkerSpec:
    """Something that any number of the players hold."""

    name: Annotated[str, Within(1, 40)]
    colour: Colour = "plain"
    out: bool = False
    secret: bool = False
    shown: bool = True
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class AnswerSpec:
    name: Annotated[str, Within(1, 40)]
    only: Names = ()


@dataclass(frozen=True)
class GiftSpec:
    """A marker for the player who got most of the votes that count."""

    marker: Name
    who: Names = ()


@dataclass(frozen=True)
class VoteSpec:
    """A sealed choice: of one of its `answers`, or of a player `among` some."""

    name: Annotated[str, Within(1, 40)]
    who: Names = ()
    answers: Annotated[tuple[AnswerSpec | Name, ...], Within(0, 6)] = ()
    among: Names = ()
    gives: Annotated[tuple[GiftSpec, ...], Within(0, 6)] = ()
    shown: Literal["names", "count", "nothing"] = "names"
    text: Annotated[str, Within(0, 200)] = ""

    @property
    def answer_specs(self) -> tuple[AnswerSpec, ...]:
        return tuple(AnswerSpec(each) if isinstance(each, str) else each for each in self.answers)
