"""A campaign as a game's file gives it. See docs/campaign-format.md. As in `design.py`, no default may ever change."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within
from companion.engine.text.ids import identity
from companion.games.declarative.file.pools import ListedValue

MOST_GAMES = 40
"""In the order of one campaign."""
MOST_GAMES_ANEW = 12
"""The same, where something is drawn `anew`."""
MOST_REWARDED = 20
"""Values that one reward draws."""

_Short = Annotated[str, Within(0, 80)]
_Sentence = Annotated[str, Within(0, 600)]
_Names = Annotated[tuple[Name, ...], Within(0, 24)] | Name
_Condition = object

Occasion = Literal["start", "win", "loss"]


@dataclass(frozen=True)
class CarriedPileSpec:
    name: Name
    except_: _Names = ()
    """Cards that go back to their usual number."""


@dataclass(frozen=True)
class StoreSpec:
    """Values of one list that the players have come by. Its `picks` take no others."""

    name: Name
    picks: _Names
    banish: _Condition = False
    """True, or a condition: what a game's picks leave in the store is then gone for good."""


@dataclass(frozen=True)
class RewardSpec:
    """It draws values into a store, changes a counter, or only has a text."""

    after: Occasion = "win"
    name: _Short = ""
    choice: bool = False
    """Of the rewards that apply and have this, players take one."""
    store: _Short = ""
    with_: object = None
    count: object = 1
    counter: _Short = ""
    by: object = 1
    value: object = None
    text: _Sentence = ""
    when: _Condition = field(default_factory=dict)
    unless: _Condition = field(default_factory=dict)


@dataclass(frozen=True)
class CampaignSpec:
    order: Name
    """The option whose values are its games."""
    name: _Short = ""
    button: Annotated[str, Within(0, 40)] = ""
    """The words that start one."""
    same: _Short = ""
    """An attribute of those values, or "box". Only those that are alike in it make one campaign."""
    after_win: Literal["next", "end"] = "next"
    after_loss: Literal["again", "next", "end"] = "again"
    free: _Names = ()
    """The options and picks that players may change between games."""
    anew: _Short = ""
    """An option or a pick that is drawn for each game of the order, and is never the same twice."""
    counters: _Names = ()
    piles: Annotated[tuple[CarriedPileSpec | Name, ...], Within(0, 12)] | Name = ()
    stores: Annotated[tuple[StoreSpec, ...], Within(0, 8)] = ()
    rewards: Annotated[tuple[RewardSpec, ...], Within(0, 60)] = ()
    points: Annotated[tuple[Annotated[int, Within(-999, 999)], ...], Within(0, 10)] = ()
    """For a win at the first try, the second and so on. The last holds for all later tries."""
    score: _Short = ""
    """A carried counter that is added to the points."""
    when: _Condition = field(default_factory=dict)
    unless: _Condition = field(default_factory=dict)

    @property
    def carried_piles(self) -> list[CarriedPileSpec]:
        """Once it has been read."""
        return [each for each in self.piles if isinstance(each, CarriedPileSpec)]


def kinship(value: ListedValue, same: str) -> object:
    """What the games of one campaign have in common."""
    return value.boxes if same == "box" else identity(str(value.table.get(same, "")))
