"""A whole game as its TOML file gives it. See docs/game-format.md and docs/randomisers.md.

Names and texts here are plain strings, as the file spells them, and parts refer to each other by those names.
`wording.py` turns them into what players read.

A file's id is a hash of the fields that differ from their defaults, so no default may ever change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from companion.engine.content.records import Name, Within
from companion.engine.rules.actions import EXTRA
from companion.engine.text.ids import identity, ids_of
from companion.games.declarative.file.bag import BagSpec
from companion.games.declarative.file.campaign import CampaignSpec
from companion.games.declarative.file.faults import NameIndex
from companion.games.declarative.file.pools import Pool, values_in
from companion.games.declarative.file.seat_parts import AnswerSpec, MarkerSpec, RoleSpec, SideSpec, VoteSpec
from companion.games.declarative.file.setup_parts import (
    BoxSpec,
    ComponentSpec,
    DraftSpec,
    FigureSpec,
    LimitSpec,
    ListSpec,
    OptionSpec,
    PickSpec,
    RuleSpec,
    StepSpec,
    TagSpec,
    WishSpec,
)
from companion.games.declarative.file.shapes import ROUND, Amount, Colour, Ending, Sentence, Sentences, texts_in
from companion.games.declarative.file.table_parts import (
    ButtonSpec,
    CounterSpec,
    Effects,
    EndingSpec,
    PhaseSpec,
    PileSpec,
    TrackSpec,
)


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
