"""A whole game as its TOML file gives it. See docs/game-format.md and docs/randomisers.md.

Names and texts here are plain strings, as the file spells them, and parts refer to each other by those names.
`wording.py` turns them into what players read.

A file's id is a hash of the fields that differ from their defaults, so no default may ever change.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from companion.engine.content.records import Name, Within
from companion.engine.rules.actions import EXTRA
from companion.engine.text.ids import identity, ids_of
from companion.games.declarative.file.bag import BagSpec
from companion.games.declarative.file.campaign import CampaignSpec
from companion.games.declarative.file.faults import NameIndex
from companion.games.declarative.file.pools import Pool, values_in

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


@dataclass(frozen=True)
class Design:
    format: Literal[1]
    kind: Literal["game"]
    name: Name
    players: Annotated[tuple[Annotated[int, Within(1, 12)], ...], Within(1, 12)]
    blurb: Annotated[str, Within(0, 200)] = ""
    colour: Colour = "blue"
    versus: bool = False
    plain_ids: bool = False
    rounds: Amount = 0
    round_name: Annotated[str, Within(1, 12)] = "Round"
    after_last_round: Ending = ""
    prompt: Sentence = ""
    win: Sentences | Sentence = ()
    lose: Sentences | Sentence = ()
    notes: Sentences | Sentence = ()
    boxes: Annotated[tuple[BoxSpec, ...], Within(0, 100)] = ()
    lists: Annotated[tuple[ListSpec, ...], Within(0, 200)] = ()
    tags: Annotated[tuple[TagSpec, ...], Within(0, 100)] = ()
    options: Annotated[tuple[OptionSpec, ...], Within(0, 24)] = ()
    picks: Annotated[tuple[PickSpec, ...], Within(0, 24)] = ()
    limits: Annotated[tuple[LimitSpec, ...], Within(0, 200)] = ()
    wishes: Annotated[tuple[WishSpec, ...], Within(0, 24)] = ()
    drafts: Annotated[tuple[DraftSpec, ...], Within(0, 4)] = ()
    figures: Annotated[tuple[FigureSpec, ...], Within(0, 24)] = ()
    components: Annotated[tuple[ComponentSpec, ...], Within(0, 200)] = ()
    steps: Annotated[tuple[StepSpec, ...], Within(0, 120)] = ()
    piles: Annotated[tuple[PileSpec, ...], Within(0, 12)] = ()
    bag: BagSpec | None = None
    counters: Annotated[tuple[CounterSpec, ...], Within(0, 12)] = ()
    tracks: Annotated[tuple[TrackSpec, ...], Within(0, 6)] = ()
    phases: Annotated[tuple[PhaseSpec, ...], Within(0, 12)] = ()
    buttons: Annotated[tuple[ButtonSpec, ...], Within(0, 16)] = ()
    endings: Annotated[tuple[EndingSpec, ...], Within(0, 16)] = ()
    rules: Annotated[tuple[RuleSpec, ...], Within(0, 60)] = ()
    campaign: CampaignSpec | None = None
    seats: bool = False
    sides: Annotated[tuple[SideSpec, ...], Within(0, 6)] = ()
    roles: Annotated[tuple[RoleSpec, ...], Within(0, 30)] = ()
    spare_roles: Amount = 0
    markers: Annotated[tuple[MarkerSpec, ...], Within(0, 16)] = ()
    votes: Annotated[tuple[VoteSpec, ...], Within(0, 8)] = ()
    opening: Effects = ()

    @cached_property
    def _ids(self) -> dict[str, dict[str, str]]:
        keyed = (*self.lists, *self.options, *self.picks, *self.wishes, *self.figures, *self.counters, *self.tracks)
        piles = (self.bag, *self.piles) if self.bag else self.piles
        groups = {
            "keys": (*keyed, *self.answers.values()), "boxes": self.boxes,
            "piles": piles, "phases": self.phases, "buttons": self.buttons
        }  # fmt: skip
        return {
            group: ids_of([vars(each)["name"] for each in parts], self.plain_ids)
            | {vars(each)["name"]: vars(each)["id"] for each in parts if vars(each).get("id")}
            for group, parts in groups.items()
        }

    @property
    def is_randomiser(self) -> bool:
        """Only then do `box`, `tags` and the like mean more than any other attribute."""
        return bool(self.boxes or self.lists or self.limits or self.wishes or self.drafts)

    @cached_property
    def counted(self) -> set[str]:
        """The names of the counters, the tracks and the votes' answers."""
        return {each.name for each in self.counters} | {each.name for each in self.tracks} | {*self.answers}

    @cached_property
    def group_ids(self) -> dict[str, str]:
        """By name, the id of each side, role and marker."""
        return ids_of([vars(each)["name"] for each in (*self.sides, *self.roles, *self.markers)], self.plain_ids)

    @cached_property
    def answers(self) -> dict[str, AnswerSpec]:
        """Those of every vote, by name. Each is counted, as by a counter that is not shown."""
        return {answer.name: answer for vote in self.votes for answer in vote.answer_specs}

    @cached_property
    def live(self) -> set[str]:
        """The names that stand for a number of the table as it is. A pile's is that of its cards."""
        piles = {deck.name for deck in self.piles if deck.name != "players" and not self.references.get(deck.name)}
        return self.counted | piles | {ROUND}

    def is_live(self, given: object) -> bool:
        """Of a quantity that has been read."""
        terms = given if isinstance(given, list) else [given]
        return any(isinstance(term, str) and term in self.live for term in terms)

    @cached_property
    def players_own(self) -> set[str]:
        """The names of the counters and the piles of which each player has one."""
        counters = {each.name for each in self.counters if each.per_player}
        return counters | {deck.name for deck in self.piles if deck.per_player}

    def key(self, name: str) -> str:
        """The name of a choice, a list, a wish or a figure."""
        return self._ids["keys"][name].replace("-", "_")

    @cached_property
    def names(self) -> dict[str, str]:
        """By key, what the file calls each choice, list, wish and figure."""
        return {self.key(name): name for name in self._ids["keys"]}

    def counter_id(self, name: str) -> str:
        return _apart(self._ids["keys"][name])

    def pile_id(self, name: str) -> str:
        return _apart(self._ids["piles"][name])

    def phase_id(self, name: str) -> str:
        return self._ids["phases"][name] if name else ""

    def button_id(self, name: str) -> str:
        return self._ids["buttons"][name]

    @cached_property
    def box_by_id(self) -> dict[str, BoxSpec]:
        return {self._ids["boxes"][box.name]: box for box in self.boxes}

    @cached_property
    def option_by_key(self) -> dict[str, OptionSpec]:
        return {self.key(each.name): each for each in self.options}

    @cached_property
    def pick_by_key(self) -> dict[str, PickSpec]:
        return {self.key(each.name): each for each in self.picks}

    @cached_property
    def wish_by_key(self) -> dict[str, WishSpec]:
        return {self.key(each.name): each for each in self.wishes}

    @cached_property
    def wish_values(self) -> dict[str, dict[str, str]]:
        """For each wish by its key, the names of the values that it lists, by id."""
        ids = {key: ids_of(wish.values, self.plain_ids) for key, wish in self.wish_by_key.items()}
        return {key: {word: name for name, word in named.items()} for key, named in ids.items()}

    @cached_property
    def choosers(self) -> dict[str, OptionSpec | PickSpec]:
        """The options and then the picks, by key."""
        return {**self.option_by_key, **self.pick_by_key}

    @cached_property
    def pools(self) -> dict[str, Pool]:
        """For the key of each list, and of each option or pick that has values, all that it takes them from."""
        entries: dict[str, list[tuple[Mapping[str, Any], Sequence[Any]]]] = {}
        for entry in self.lists:
            entries.setdefault(self.key(entry.name), []).append((entry.defaults, entry.values))
        entries |= {key: [({}, each.values)] for key, each in self.choosers.items() if each.values}
        brings = {tag.name: tuple(tag.brings) for tag in self.tags}
        found = {
            key: Pool(key, values_in(given, brings, self.plain_ids, self.is_randomiser))
            for key, given in entries.items()
        }
        for key, each in self.choosers.items():
            if source := each.from_ or next(iter(getattr(each, "among", ())), ""):
                found[key] = found[source]
        return found

    @cached_property
    def above(self) -> dict[str, dict[str, str]]:
        """For an option that is `under` another, by each value's id, the id of the value that it goes with."""
        found = {}
        for key, option in self.option_by_key.items():
            if option.under:
                heads = {identity(str(table["name"])): word for word, table in self.values[option.under].items()}
                named = {word: identity(str(table.get(option.under, ""))) for word, table in self.values[key].items()}
                found[key] = {word: heads.get(name, "") for word, name in named.items()}
        return found

    @cached_property
    def wholes(self) -> tuple[str, ...]:
        """The keys of the lists that are `whole`, in the file's order."""
        return tuple(dict.fromkeys(self.key(entry.name) for entry in self.lists if entry.whole))

    @cached_property
    def takers(self) -> dict[str, tuple[str, ...]]:
        """For a list's key, the options and picks that take from it. Any other key in `pools` stands for itself."""
        return {
            key: (key,) if key in self.choosers else tuple(k for k in self.choosers if self.pools.get(k) is pool)
            for key, pool in self.pools.items()
        }

    def sharing_out(self, key: str) -> list[str]:
        """A pick that is `among` others. If it is `per_player`, with the like picks that share those out with it."""
        own = self.pick_by_key[key]
        alike = (each for each, pick in self.pick_by_key.items() if pick.per_player and {*pick.among} == {*own.among})
        return list(alike) if own.per_player else [key]

    @cached_property
    def values(self) -> dict[str, dict[str, Mapping[str, Any]]]:
        """For each list, option and pick by its key, each value by its id, as a table of `name` and attributes."""
        found: dict[str, dict[str, Mapping[str, Any]]] = {key: {} for key in self.choosers}
        for key, pool in self.pools.items():
            chooser = self.choosers.get(key)
            fitting = pool.fitting(chooser and chooser.with_)
            parents = () if chooser is None or chooser.from_ else getattr(chooser, "among", ())
            found[key] = {
                word: value.table
                for word, value in pool.values.items()
                if word in fitting and (not parents or any(word in found[parent] for parent in parents))
            }
        return found

    @cached_property
    def placeholders(self) -> NameIndex:
        """What may stand in braces, each to its key."""
        parts = (*self.options, *self.picks, *self.figures, *self.counters, *self.tracks, *self.answers.values())
        names = [(name, self.key(name)) for name in (vars(each)["name"] for each in parts)]
        names += [(key, key) for key in (*(key for _, key in names), "players", *(["rounds"] if self.rounds else []))]
        return NameIndex(names)

    @cached_property
    def references(self) -> NameIndex:
        """Each attribute, as in "hero.life"."""
        names = []
        for name in dict.fromkeys(vars(each)["name"] for each in (*self.options, *self.picks, *self.lists)):
            key = self.key(name)
            for attribute in self.pools[key].attributes if key in self.pools else ():
                names += [(f"{spelling}.{attribute}", f"{key}.{attribute}") for spelling in (name, key)]
        return NameIndex(sorted(names))

    def in_braces(self, name: str) -> str | None:
        """A key, or with a dot an attribute."""
        return ("." in name and self.references.get(name)) or self.placeholders.get(name)

    @cached_property
    def shown(self) -> dict[str, tuple[str, ...]]:
        """By a list's key, the texts that go beside its picked values."""
        return {self.key(entry.name): texts_in(entry.shown) for entry in self.lists if entry.shown}

    @cached_property
    def sorts(self) -> dict[str, tuple[str, ...]]:
        """By a list's key, the attributes by which its picked values are put in order."""
        return {self.key(entry.name): texts_in(entry.sort) for entry in self.lists if entry.sort}

    @cached_property
    def card_ids(self) -> dict[str, dict[str, str]]:
        """By the names of the pile and the card. With `plain_ids`, the first pile that has a name need not say so."""
        found: dict[str, dict[str, str]] = {}
        taken: set[str] = set()
        for deck in self.piles:
            ids, pile = ids_of(deck.card_names, self.plain_ids), self.pile_id(deck.name)
            found[deck.name] = {
                name: key if self.plain_ids and key not in taken else f"{pile}--{key}" for name, key in ids.items()
            }
            taken.update(ids.values())
        return found

    @cached_property
    def ids_of_card(self) -> dict[str, set[str]]:
        """By a card's name, its id in each pile that has it."""
        found: dict[str, set[str]] = {}
        for ids in self.card_ids.values():
            for name, key in ids.items():
                found.setdefault(name, set()).add(key)
        return found


def _apart(key: str) -> str:
    """Kept apart from the ids of the parts that players add during play."""
    return f"the-{key}" if f"{key}-".startswith(EXTRA) else key


def name_of(value: Mapping[str, object] | str) -> str:
    return value if isinstance(value, str) else str(value.get("name", ""))


def texts_in(texts: tuple[str, ...] | str) -> tuple[str, ...]:
    return tuple(filter(None, (texts,) if isinstance(texts, str) else texts))
