"""The parts of a game's file that make its table. As in `design.py`, no default may ever change."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from companion.engine.content.records import Name, Within
from companion.games.declarative.file.shapes import (
    LONGEST_TYPED,
    MOST_CARDS,
    Amount,
    Colour,
    Ending,
    If,
    Names,
    Quantity,
    Sentence,
    Short,
    ShortLabel,
    TrackValues,
    Verb,
    When,
    Word,
)


@dataclass(frozen=True)
class Effect:
    """One thing that a button, a phase or a card does. `do` decides which of the other fields it takes."""

    do: Verb
    pile: Short = ""
    count: Quantity = 1
    bottom: bool = False
    keep: bool = False
    note: ShortLabel = ""
    card: Short = ""
    out_of: Literal["", "discards", "pile", "top", "bottom", "aside", "seen"] = ""
    to: Literal["", "discards", "top", "bottom", "shuffled", "aside", "left", "right"] | Short = ""
    """A place. For `pass`, a neighbour or a marker."""
    into: Short = ""
    counter: Short = ""
    by: Quantity = 1
    value: Quantity = None
    phase: Short = ""
    outcome: Ending = ""
    text: Sentence = ""
    best: Literal["", "highest", "lowest"] = ""
    optional: bool = False
    who: Names = ""
    """`EACH`, `ONE`, or with seats some of the players. With none, what is a player's own is that of the player in
    hand, or else of each."""
    about: Names = ()
    among: Names = ()
    but: Names = ()
    is_: Names = ()
    as_: ShortLabel = ""
    marker: Short = ""
    vote: Short = ""
    winners: Names = ()
    once: bool = False
    """Of a number to choose: none that was chosen in an earlier round."""
    provided: If = field(default_factory=dict)
    """Of a number to choose: only one with which this would hold."""
    if_: If = field(default_factory=dict)
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


Effects = Annotated[tuple[Effect, ...], Within(0, 12)]


@dataclass(frozen=True)
class CardSpec:
    name: Name
    count: Amount = 1
    colour: Colour = "plain"
    text: Sentence = ""
    value: Amount = None
    """Or "fail"."""
    per: Short = ""
    again: bool = False
    once: bool = False
    reshuffle: bool = False
    effects: Effects = ()
    label: Short = ""
    """What players read in place of its name."""
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


CardSpecs = Annotated[tuple[CardSpec | Name, ...], Within(0, MOST_CARDS)]


def entries(cards: tuple[CardSpec | str, ...]) -> tuple[CardSpec, ...]:
    return tuple(CardSpec(card) if isinstance(card, str) else card for card in cards)


@dataclass(frozen=True)
class LayerSpec:
    """Its `cards`, shuffled with `pick` unseen ones: of its `pool`, or with none of the pile's own cards."""

    name: ShortLabel = ""
    cards: CardSpecs = ()
    pool: CardSpecs = ()
    pick: Amount = 0
    second_pool: CardSpecs = ()
    second_pick: Amount = 0
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class PileSpec:
    name: Name
    cards: CardSpecs = ()
    shuffle: bool = True
    remove: Amount = 0
    """So many go back in the box unseen."""
    layers: Annotated[tuple[LayerSpec, ...], Within(0, 20)] = ()
    split: Amount = 0
    into_each: CardSpecs = ()
    larger: Literal["top", "bottom"] = "top"
    aside: CardSpecs = ()
    bag: bool = False
    real: bool | Literal["optional"] = False
    reshuffle: bool | Literal["on-need", "at-once", "round-end"] = False
    when_empty: Ending = ""
    if_short: Effects = ()
    empty_text: Sentence = ""
    button: ShortLabel = ""
    shown: Literal["cards", "rows", "odds"] = "cards"
    watch: Annotated[tuple[Name, ...], Within(0, 6)] = ()
    within: Quantity = None
    reach: Annotated[tuple[int, ...], Within(0, 9)] = ()
    listed: bool = True
    counts_rounds: bool = False
    per_player: bool = False
    states: Annotated[tuple[Annotated[str, Within(1, 20)], ...], Within(0, 6)] = ()
    """Each card stands for a thing that every draw moves on to the next of these. At the last, it is set aside."""
    supply: Short = ""
    """The pile whose cards aside are this one's too."""
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)

    def lists(self) -> Iterator[tuple[CardSpec | str, ...]]:
        yield from (self.cards, self.into_each)
        yield from (cards for layer in self.layers for cards in (layer.cards, layer.pool, layer.second_pool))
        yield self.aside

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(card.name for cards in self.lists() for card in entries(cards)))


@dataclass(frozen=True)
class CounterSpec:
    name: Name
    start: Amount = 0
    minimum: Amount = 0
    maximum: Amount = 999
    win_at: Amount = None
    lose_at: Amount = None
    per_player: bool = False
    steps: Annotated[tuple[Annotated[int, Within(-99, 99)], ...], Within(0, 5)] = ()
    losers: Amount = None
    """How many of the players' own counters must reach `lose_at`."""
    empty_text: Sentence = ""
    shown: bool | Literal["at-end"] = True
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class TrackSpec:
    """A track: a marker on spaces numbered from 1, each with a value."""

    name: Name
    values: TrackValues | Annotated[Mapping[Name, Mapping[Name, TrackValues]], Within(1, 1)]
    """Or a list for each player count, or for each value of one option."""
    start: Amount = 1
    win_at: Amount = None
    lose_at: Amount = None
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class PhaseSpec:
    """A phase of the round."""

    name: Name
    text: Sentence = ""
    draw: Short = ""
    cards: Amount = 1
    effects: Effects = ()
    button: Short = ""
    once: bool = False
    stop: bool | Literal["if-needed"] = True
    if_: If = field(default_factory=dict)
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)

    @property
    def is_sure(self) -> bool:
        """Whether every round stops at it."""
        return self.stop is True and not (self.once or self.if_)


@dataclass(frozen=True)
class ButtonSpec:
    """A named button."""

    name: Annotated[str, Within(1, 40)]
    effects: Annotated[tuple[Effect, ...], Within(1, 12)]
    tab: Word = ""
    if_: If = field(default_factory=dict)
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)


@dataclass(frozen=True)
class EndingSpec:
    """It is proposed for as long as its `if` holds."""

    text: Annotated[str, Within(1, LONGEST_TYPED)]
    if_: If
    outcome: Ending = ""
    winners: Names = ()
    """With seats, the sides, roles or markers that win. The outcome is then a win."""
    when: When = field(default_factory=dict)
    unless: When = field(default_factory=dict)
