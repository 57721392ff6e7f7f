"""A Setup: all that is needed to lay out one game. It is a pure function of its choices and holds no secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.engine.messages import Text, copies, msg, with_commas
from companion.engine.setups.options import Choices
from companion.engine.setups.pictures import Later, Picture

TONES = (
    *("plain", "green", "yellow", "red", "blue", "purple", "grey", "gold"),
    *("jungle", "mountain", "sands", "wetland", "coastal"),
)
"""A card's colour, beside the name that says the same in words. Two tones with a space between split a card."""


@dataclass(frozen=True)
class Figure:
    """A number to read at arm's length."""

    label: Text
    value: Text
    detail: Text = ""


@dataclass(frozen=True)
class Step:
    title: Text
    text: Text = ""
    items: tuple[Text, ...] = ()
    piles: tuple[str, ...] = ()
    """Ids of the recipes to draw beside this step."""
    check: Text = ""
    """What is unconfirmed in it. Shown as a "check your rulebook" note."""
    pictures: tuple[Picture, ...] | Later = ()
    drawn: bool = False
    """The pictures show all that `items` and `piles` say, so those can be folded away."""
    dealt: "Step | None" = None
    """What to do instead when the app deals. A Step itself is for players who use all their own components."""
    by_hand: bool = False
    """It is left out when the app deals."""
    handed_over: bool = False
    """It is left out when players take up the Setup's `handover`."""
    pick: str = ""
    """The id of the option whose picked values are all that it lists."""
    fetches: bool = False
    """It is done by fetching the setup's components, which are then listed here and nowhere else."""


@dataclass(frozen=True)
class Handover:
    """More cards that a table takes over on request, by an action before play."""

    label: Text
    usual_label: Text
    """What the app deals without it."""
    step: Step
    """It comes first, in place of the steps that are `handed_over`."""
    action: str
    pile: str
    """The id of a pile that a table has only after that action."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """Arguments that hand over still more, each with the id of the pile that it adds."""


@dataclass(frozen=True)
class Component:
    name: Text
    count: int | None
    """None where no source gives a count."""
    group: Text = ""
    note: Text = ""
    """A few words beside it, such as where it goes."""

    @property
    def counted(self) -> Text:
        name = self.name if self.count is None else copies(self.count, self.name)
        return noted(name, self.note)


@dataclass(frozen=True)
class LineupEntry:
    id: str
    name: Text
    detail: Text = ""
    """The attributes that matter when it is laid out."""
    box: Text = ""
    """The one to take it from, where the players have several."""


@dataclass(frozen=True)
class Lineup:
    """What one option has picked for the whole table, in the order in which it is laid out."""

    id: str
    name: Text
    entries: tuple[LineupEntry, ...]

    @property
    def names(self) -> Text:
        return with_commas(entry.name for entry in self.entries)

    @property
    def detailed(self) -> Text:
        return with_commas(noted(entry.name, entry.detail) for entry in self.entries)


def noted(name: Text, note: Text) -> Text:
    return msg("{name} ({attributes})", name=name, attributes=note) if note else name


@dataclass(frozen=True)
class RecipeCard:
    """A card in a recipe, or `count` of a kind."""

    name: Text
    tone: str = "plain"
    count: int = 1
    text: Text = ""
    """What the card says, where players may read that before the game."""


@dataclass(frozen=True)
class Recipe:
    """How to build a pile, top first."""

    id: str
    name: Text
    slots: tuple[RecipeCard, ...]
    note: Text = ""
    shuffled: bool = False
    """Its slots are then in no order."""


@dataclass(frozen=True)
class Phase:
    id: str
    name: Text
    text: Text = ""


@dataclass(frozen=True)
class Rule:
    """A rule in force, or a reminder of one."""

    title: Text
    text: Text
    topic: Text = ""
    phase: str = ""
    """The id of the phase in which a table shows it."""
    check: Text = ""
    kind: str = ""
    """An id by which a game's table picks out rules. Titles and topics are only for reading."""
    is_a_hint: bool = False
    """At a table, it need not have been read before the large button offers its step."""


@dataclass(frozen=True)
class PlayerCard:
    """What one player needs, such as their character and board."""

    title: Text
    lines: tuple[Text, ...] = ()
    pictures: tuple[Picture, ...] | Later = ()


@dataclass(frozen=True)
class Tally:
    """A row of boxes on the paper tracker: `boxes` numbered from 1, or one for each of `labels`."""

    name: Text
    boxes: int = 0
    labels: tuple[Text, ...] = ()
    note: Text = ""


@dataclass(frozen=True)
class Tag:
    """What a play of this setup counts towards on a shelf, such as a scenario or an opponent."""

    facet: str
    value: str
    label: Text


@dataclass(frozen=True)
class Side:
    """One of those who can win a game between players. A Tag whose value is its id counts its wins and losses."""

    id: str
    name: Text
    """As a result names its winner."""


@dataclass(frozen=True)
class Doubt:
    """An unconfirmed fact that this setup rests on, with the value in use."""

    id: str
    label: Text
    standing: str
    note: Text
    value: int | Text | None
    overridden: bool
    worded: Text = ""
    """For a `value` that is an id."""

    @property
    def shown(self) -> int | Text | None:
        return self.worded or self.value


@dataclass(frozen=True)
class Setup:
    title: Text
    subtitle: Text
    figures: Mapping[str, Any]
    """The numbers that programs rely on, by the names in docs/api.md."""
    headlines: tuple[Figure, ...]
    steps: tuple[Step, ...]
    components: tuple[Component, ...]
    piles: tuple[Recipe, ...] = ()
    phases: tuple[Phase, ...] = ()
    rules: tuple[Rule, ...] = ()
    win: tuple[Text, ...] = ()
    lose: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    """Cautions, and what to keep the rulebook open for."""
    unconfirmed: tuple[Doubt, ...] = ()
    player_cards: tuple[PlayerCard, ...] = ()
    tallies: tuple[Tally, ...] = ()
    tags: tuple[Tag, ...] = ()
    sides: tuple[Side, ...] = ()
    """Empty where the players win or lose together."""
    titled: tuple[str, ...] = ()
    """The ids of the options whose choices the title and subtitle say, so that a card need not repeat them."""
    lineups: tuple[Lineup, ...] = ()
    handover: Handover | None = None
    sheet_pages: int = 1
    """Pictures give way to words where they would make its sheet any longer."""
    has_table: bool = True
    """With nothing to track, its page leads straight to logging the result. A program may still start a table."""
    # A game leaves the rest to `Game.setup`.
    code: str = ""
    game: str = ""
    game_name: Text = ""
    choices: Choices = field(default_factory=dict)

    @property
    def full_title(self) -> Text:
        """With its game's name, unless the title is that name."""
        if self.title == self.game_name:
            return self.title
        return msg("{game}: {title}", game=self.game_name, title=self.title)

    @property
    def grouped_components(self) -> dict[Text, list[Component]]:
        groups: dict[Text, list[Component]] = {}
        for component in self.components:
            groups.setdefault(component.group, []).append(component)
        return groups

    @property
    def fetches_in_a_step(self) -> bool:
        return any(step.fetches for step in self.steps)
