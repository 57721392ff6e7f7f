"""The parts of a game's file that make its setup. As in `design.py`, no default may ever change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within
from companion.games.declarative.file.shapes import (
    MOST_VALUES,
    Added,
    Amount,
    Match,
    Names,
    Sentence,
    Short,
    ShortLabel,
    ValueSpec,
    When,
)


@dataclass(frozen=True)
class BoxSpec:
    name: Name
    id: Short = ""
    group: Short = ""
    start: bool = False
    sealed: bool = False
    requires: When = field(default_factory=dict)
    added: Added = 0


@dataclass(frozen=True)
class ListSpec:
    """Entries of one name are one list."""

    name: Name
    values: Annotated[tuple[ValueSpec, ...], Within(1, MOST_VALUES)]
    defaults: Annotated[Mapping[Name, object], Within(0, 14)] = field(default_factory=dict)
    shown: Annotated[tuple[ShortLabel, ...], Within(0, 6)] | ShortLabel = ()
    sort: Names = ()
    whole: bool = False
    """Nothing picks from it: a setup has every value whose box is ticked and whose conditions allow it."""
    sealed: bool = False
    """Its values give away what is in sealed boxes, so they are named only where their own box is ticked."""


@dataclass(frozen=True)
class TagSpec:
    name: Name
    brings: Names


@dataclass(frozen=True)
class OptionSpec:
    """An option. With no values it is yes or no."""

    name: Name
    values: Annotated[tuple[ValueSpec, ...], Within(0, 40)] = ()
    default: object = None
    rolled: bool = False
    help: Sentence = ""
    id: Short = ""
    from_: Short = ""
    with_: Match = None
    under: Short = ""
    """An earlier option. Each value has an attribute of that name, and goes with only that value of it."""
    chance: Mapping[Name, object] = field(default_factory=dict)
    added: Added = 0
    folded: bool = False
    heading: bool = False
    """Its value names the setup and its table, in place of the game's name."""
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class PickSpec:
    name: Name
    values: Annotated[tuple[ValueSpec, ...], Within(0, 200)] = ()
    count: Amount = 1
    """Or a range: a table of `at_least` and `at_most`."""
    per_player: bool = False
    id: Short = ""
    from_: Short = ""
    among: Names = ()
    with_: Match = None
    later: bool = False
    optional: bool = False
    added: Added = 0
    listed: bool = True
    help: Sentence = ""
    folded: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)

    @property
    def ends(self) -> tuple[object, object] | None:
        """The least and the most, if its count is a range."""
        count = self.count
        if isinstance(count, Mapping) and count.keys() == {"at_least", "at_most"}:
            return count["at_least"], count["at_most"]
        return None

    @property
    def is_single(self) -> bool:
        """Its choice is an id or null, and not a list."""
        return not self.values and not self.per_player and self.count == 1


@dataclass(frozen=True)
class LimitSpec:
    of: Names
    with_: Match = None
    sum: Short = ""
    at_least: Amount = None
    at_most: Amount = None
    slots: Annotated[tuple[Match, ...], Within(0, 20)] = ()
    differ: Short = ""
    same: Short = ""
    per_player: bool = False
    advice: bool = False
    text: Annotated[str, Within(0, 200)] = ""
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class WishSpec:
    """With neither `values` nor `of` it is yes or no."""

    name: Name
    id: Short = ""
    values: Annotated[tuple[Name, ...], Within(0, 40)] = ()
    default: object = None
    of: Names = ()
    with_: Match = None
    help: Sentence = ""
    folded: bool = False


@dataclass(frozen=True)
class LockSpec:
    until: Match
    text: Annotated[str, Within(1, 200)]
    with_: Match = None
    last: bool = False


@dataclass(frozen=True)
class DraftSpec:
    pick: Names
    pool: Names = ()
    hand: Annotated[int, Within(0, 12)] = 0
    order: Literal["forward", "backward", "snake"] = "forward"
    seats: Names = ()
    locks: Annotated[tuple[LockSpec, ...], Within(0, 8)] = ()
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class FigureSpec:
    name: Name
    value: Amount
    listed: bool = True
    each: Names = ()
    with_: Match = None
    first: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class ComponentSpec:
    name: Name
    count: Amount = 1
    """Or `SOME`."""
    box: Annotated[tuple[Name, ...], Within(0, 100)] | Name = ()
    group: Short = ""
    note: Short = ""
    check: Sentence = ""
    each: Names = ()
    with_: Match = None
    first: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class ItemSpec:
    """A line of a step that is there only in some setups."""

    text: Sentence = ""
    check: Sentence = ""
    each: Names = ()
    with_: Match = None
    first: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class StepSpec:
    title: Name
    text: Sentence = ""
    items: Annotated[tuple[ItemSpec | Sentence, ...], Within(0, 40)] = ()
    check: Sentence = ""
    each: Names = ()
    with_: Match = None
    first: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class RuleSpec:
    title: Name
    text: Sentence
    phase: Short = ""
    check: Sentence = ""
    each: Names = ()
    with_: Match = None
    first: bool = False
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)
