"""What a game tells a shelf: who plays what, how to read a play that people typed, and how far a group has come."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from companion.engine.messages import Series, Text, with_slashes
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup, Tag

BETWEEN_ROLES = "／"
"""Between one player's several roles, as `with_slashes` joins them. It is BG Stats' sign, and in no printed name."""
SEAT = "seat"
"""The facet of a numbered seat that stands in for a player who gave no name. It alone may have a role of its own."""


@dataclass(frozen=True)
class Role:
    """What one player plays."""

    name: Text = ""
    """Empty where it is not known, or the game has no roles."""
    tags: tuple[Tag, ...] = ()
    side: str = ""
    """The id of its `Side`, in a game between players."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.side, *(tag.value for tag in self.tags)))))


def unique_tags(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    """The first of each facet and value. Labels don't tell tags apart: a stored one may be of any release."""
    found: dict[tuple[str, str], Tag] = {}
    for tag in tags:
        found.setdefault((tag.facet, tag.value), tag)
    return tuple(found.values())


def slashed_parts(text: Text) -> tuple[Text, ...]:
    """What `with_slashes` made it of."""
    if isinstance(text, Series) and text.joint == "slash":
        return text.items
    return (text,) if text else ()


def joined(roles: Iterable[Role]) -> Role:
    """Several roles as those of one player."""
    every = list(dict.fromkeys(roles))
    name = with_slashes(dict.fromkeys(part for role in every for part in slashed_parts(role.name)))
    tags = unique_tags(tag for role in every for tag in role.tags)
    return Role(name, tags, next((role.side for role in every if role.side), ""))


@dataclass(frozen=True)
class Typed:
    """A play as somebody wrote it down. Each text is one name or one phrase, to be matched with English names."""

    roles: tuple[tuple[str, ...], ...]
    """For each player."""
    board: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    roles: tuple[Role, ...]
    """For each player. A text that was not understood stays in the name."""
    tags: tuple[Tag, ...] = ()
    """Besides those of the roles."""
    unread: tuple[str, ...] = ()
    versus: bool = False


@dataclass(frozen=True)
class Record:
    """A play against the game."""

    won: bool
    tags: tuple[Tag, ...]
    """Go by their facets and values. Their labels are as they were stored, by any release."""

    def values(self, facet: str) -> list[str]:
        return [tag.value for tag in self.tags if tag.facet == facet]


RungStanding = Literal["won", "tried", "new"]


def standing(records: Sequence[Record]) -> RungStanding:
    if any(record.won for record in records):
        return "won"
    return "tried" if records else "new"


@dataclass(frozen=True)
class Rung:
    id: str
    label: Text
    standing: RungStanding
    title: Text
    """Its whole name, for where its ladder is not shown."""
    locks: Choices
    """Of a roll that sets it up."""


@dataclass(frozen=True)
class Ladder:
    """Ever harder ways to play one thing."""

    id: str
    label: Text
    rungs: tuple[Rung, ...]
    note: Text = ""
    first: int = 0
    """The rung to offer while none is beaten."""

    @property
    def best(self) -> Rung | None:
        return next((rung for rung in reversed(self.rungs) if rung.standing == "won"), None)

    @property
    def next(self) -> Rung | None:
        above = self.rungs[self.rungs.index(self.best) + 1 if self.best else self.first :]
        return above[0] if above else None


@dataclass(frozen=True)
class Climb:
    """Ladders as climbed in some of the plays. A game's first is of all its plays."""

    id: str
    label: Text
    ladders: tuple[Ladder, ...]


@dataclass(frozen=True)
class Division:
    """A facet that divides another, as levels do an opponent. Each value is one of the other's, a dash and more."""

    facet: str
    caption: Text
    """Of the grid, such as "By level"."""
    list_heading: Text
    """Of the totals below it, such as "Each level played"."""


def as_typed(typed: Typed) -> Reading:
    """For a game that understands none of it."""
    return read_by_name(typed, lambda text: None, lambda text: None)


def read_by_name(
    typed: Typed, role: Callable[[str], Role | None], board: Callable[[str], Sequence[Tag] | None], versus: bool = False
) -> Reading:
    """People put things in the wrong box, so what is not understood in one is tried as the other."""
    roles, tags, unread = [], list[Tag](), []
    for texts in typed.roles:
        found = []
        for text in texts:
            known = role(text)
            found.append(known or Role(text))
            if known is None and (misplaced := board(text)):
                tags += misplaced
            elif known is None:
                unread.append(text)
        roles.append(joined(found))
    for text in typed.board:
        if named := board(text):
            tags += named
        elif known := role(text):
            tags += known.tags
        else:
            unread.append(text)
    return Reading(tuple(roles), unique_tags(tags), tuple(dict.fromkeys(unread)), versus)


@dataclass(frozen=True)
class Logbook:
    bgg_id: int | None = None
    """Its number at BoardGameGeek, only where a source confirms it."""
    full_name: str = ""
    """As on the box, if that is not the game's name here. It is for other programs, so it is never translated."""
    other_bgg_ids: Sequence[int] = ()
    """Of editions that BoardGameGeek lists apart."""
    other_words: Mapping[str, str] = field(default_factory=dict)
    """What players call a value, to words that `read` understands."""
    role_facets: Mapping[str, Text] = field(default_factory=dict)
    """The facets whose tags belong to one player each, with their headings."""
    facet_labels: Mapping[str, Text] = field(default_factory=dict)
    """The headings of any other facets that are not the ids of options."""
    divided_by: Mapping[str, Division] = field(default_factory=dict)
    """The facets whose results are shown as a grid."""
    roles: Callable[[Setup], Sequence[Role]] = field(default=lambda setup: ())
    """In the order of the setup's places. Players past the last have no role."""
    hidden_roles: Mapping[str, Role] = field(default_factory=dict)
    """By id, those that a table deals in secret. Only its result says who had which."""
    read: Callable[[Typed], Reading] = field(default=as_typed)
    board: Callable[[Sequence[Tag]], Sequence[Text]] = field(default=lambda tags: [tag.label for tag in tags])
    """Tags other than roles, in words whose English `read` understands."""
    counted: Callable[[Sequence[Tag], Choices], Sequence[Tag]] | None = None
    """What a play of these choices counts towards, where that is not just the tags that were stored with it."""
    is_versus: Callable[[Choices], bool] | None = None
    """Whether these choices make a game between players. None if none do."""
    won_with: tuple[str, ...] = ()
    """Between players nothing is beaten. A roll that prefers the unbeaten still avoids these facets' winners."""
    progress: Callable[[Sequence[Record], Choices], Sequence[Climb]] | None = None
    """Given the choices that the group would start from: its number of players, and its boxes if it has said."""
