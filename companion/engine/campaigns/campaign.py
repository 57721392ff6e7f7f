"""What a game says of its campaigns: what is carried from one game to the next, and what comes next.

    begin -> carried -> upcoming -> picks -> a table, with `bring` -> `left` -> `asks` -> after -> carried -> ...

Every function is pure, and is called again whenever a page is drawn or an ending is corrected. The same Dice come with
the same question. A group may join in mid-campaign, or correct what it carries, so whatever decides the next game
belongs among the carried things, and no value of theirs may be assumed to be a usual one.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from companion.engine.campaigns.carried import Carried, Thing
from companion.engine.dice import Dice
from companion.engine.messages import Text, msg
from companion.engine.rules.draft import Draft
from companion.engine.setups.options import Choices, Option
from companion.engine.tables.parts import Outcome
from companion.engine.views.view import View


@dataclass(frozen=True)
class Played:
    """A game that has ended, at a table or without one."""

    choices: Choices
    carried: Carried
    """What was carried into it, with whatever its table `left`."""
    outcome: Outcome
    score: int | None = None
    picked: Choices = field(default_factory=dict)
    """The picks that it began with. Empty for a first game that began as an ordinary table."""
    answers: Choices = field(default_factory=dict)
    """One for each question that the game `asks` about it."""


@dataclass(frozen=True)
class SoFar:
    carried: Carried
    choices: Choices
    """Of the last game, or before any game, of the setup that the campaign was started from."""
    last: Played | None = None


@dataclass(frozen=True)
class Next:
    """The game that comes next."""

    choices: Choices
    """For `Game.setup`. Each pick that is an option of the game replaces its value here."""
    picks: Sequence[Option] = ()
    """What players may still choose: a One, Flag, Several or Places, holding only the values to choose among.

    Each starts at its value in `choices`, or else at its own default. One that is no option of the game only goes to
    `settle`, `bring` and `Played.picked`. A value's `detail` is shown beside it, and those not `common` fold away.
    """
    settle: Callable[[Choices], Choices] = lambda choices: choices
    """Given `choices` with every pick, the same with whatever follows from them. Invalid says why they won't do."""
    fixed: Collection[str] = ()
    """The options that a program may not change. It may change any other, as well as the picks."""
    lines: Sequence[Text] = ()
    """To read before setting up, such as the rewards."""
    overruled: Collection[Text] = ()
    """The labels of the setup's headlines that are not shown, since what is carried takes their place."""


@dataclass(frozen=True)
class Over:
    lines: Sequence[Text]
    """Why no game follows."""
    score: int | None = None


@dataclass(frozen=True)
class Campaign:
    things: Callable[[Choices], Sequence[Thing]]
    """What is carried, given the choices that the campaign started from. Those that are not `common` fold away."""
    begin: Callable[[Choices, Choices, Dice], Carried]
    """From a setup's choices and the roll's wishes, what goes into the first game. It may raise Invalid.

    The wishes are complete. Here and in `after`, a thing that is left out keeps its default or its last value.
    """
    after: Callable[[Played, Dice], Carried]
    upcoming: Callable[[SoFar, Dice], Next | Over]
    takes: Callable[[Choices], bool] = lambda choices: True
    """Whether a campaign can start from a setup of these choices."""
    from_table: Literal["never", "offered", "kept"] = "offered"
    """Whether an ordinary table of such a setup can be the first game. `begin` must then describe that table.

    If "offered", its ending offers the next game, unless the campaign would be Over. If "kept", its ending also puts
    the campaign on the shelf unasked, which suits a game that is seldom played any other way.
    """
    bring: Callable[[Draft, Carried, Choices], None] = lambda draft, carried, choices: None
    """Puts the carried things onto a table that its Rules have just opened. The choices are its own, and the picks."""
    left: Callable[[Choices, Carried, View], Carried] = lambda choices, carried, view: {}
    """The things that a table has changed, as they stand in its last public View. It must work in any state."""
    asks: Callable[[Played], Sequence[Option]] = lambda played: ()
    """Questions whose answers `after` needs. A program that gives no answer gets the default."""
    offered: Callable[[Choices], Mapping[str, Collection[object]]] = lambda choices: {}
    """By thing, the values that a correction may add, given the starting choices. One left out has its unsealed."""
    name: Callable[[Choices], Text] = lambda choices: ""
    """What a new campaign is called, if not after the game."""
    invitation: Text = ""
    """If an ordinary table should keep Play again as its large button: the label of the smaller one that goes on."""
    start_label: Text = field(default=msg("Start a campaign"))
    """The button on a setup's page."""
