"""A game with its choices made: only what applies, and every amount a number."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from companion.engine.messages import Text, all_of, english, msg
from companion.engine.setups.options import Choices, Option
from companion.engine.setups.setup import Side
from companion.engine.tables.parts import Counter, Face
from companion.engine.text.parsing import slug
from companion.games.declarative.file.amounts import IN_HAND, amount, attributes
from companion.games.declarative.file.braces import LONGEST_TEXT, about_each, about_player
from companion.games.declarative.file.conditions import applies, word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.round_words import RoundWords, round_words
from companion.games.declarative.file.seat_parts import MarkerSpec
from companion.games.declarative.file.shapes import EACH, FOR, PLAYER
from companion.games.declarative.file.table_parts import (
    ButtonSpec,
    CardSpec,
    Effect,
    PhaseSpec,
    PileSpec,
    TrackSpec,
    entries,
)
from companion.games.declarative.file.wording import OWN_WORDING, Wording, player_name
from companion.games.declarative.setup.subjects import Subject, first_of, subjects

T = TypeVar("T")


@dataclass(frozen=True)
class Stratum:
    """One layer of a pile as it is built: its sure cards, shuffled with some picked unseen from a source."""

    id: str
    name: Text
    sure: tuple[Face, ...]
    source: str
    picked: int
    second_source: str = ""
    second_picked: int = 0

    @property
    def size(self) -> int:
        return len(self.sure) + self.picked + self.second_picked


@dataclass(frozen=True)
class Stack:
    id: str
    name: Text
    deck: PileSpec
    sources: Mapping[str, tuple[Face, ...]]
    """Under the pile's id are its own cards, as listed. What no stratum picks stays in the box."""
    strata: tuple[Stratum, ...]
    """Top first. One that has the pile's id is its own cards and nothing else."""
    removed: int
    aside: tuple[Face, ...]
    player: int = 0
    """The number of the player whose it is, or 0 if it is shared."""
    supply: str = ""
    """The id of the pile whose cards aside are this one's too."""
    is_supply: bool = False
    """It has no cards but those aside, which are for other piles."""

    @property
    def order(self) -> tuple[Face, ...]:
        return self.sources[self.id]

    @property
    def size(self) -> int:
        return sum(stratum.size for stratum in self.strata)

    @property
    def last_state(self) -> int:
        return len(self.deck.states) - 1

    @property
    def is_random(self) -> bool:
        return self.deck.shuffle or bool(self.deck.layers)

    @property
    def cards(self) -> Mapping[Face, int]:
        """All that is needed to build it."""
        lists = (*self.sources.values(), *(stratum.sure for stratum in self.strata))
        return Tally(face for faces in lists for face in faces)


@dataclass(frozen=True)
class Score:
    entry: str
    """The name by which the file refers to it."""
    counter: Counter
    player: int
    """The number of the player whose it is, or 0 if it is shared."""
    win_at: int | None
    lose_at: int | None
    steps: tuple[int, ...] = ()
    values: tuple[int, ...] = ()
    """A track's, by space. Its counter is the number of the space."""
    losers: int = 1
    """How many counters of this entry must reach `lose_at`. With 0 the game goes on regardless."""
    empty_text: str = ""
    shown: bool | str = True
    """As the file has it: "at-end" is for paper and for how the game ended."""

    def has_reached(self, mark: int | None, value: int) -> bool:
        return mark is not None and (value >= mark if mark > self.counter.value else value <= mark)

    def reading(self, count: int) -> int:
        return self.values[min(count, len(self.values)) - 1] if self.values else count

    def standing(self, count: int) -> Text:
        name = self.counter.name
        if not self.values:
            return msg("{counter}: now {value}.", counter=name, value=count)
        if count > len(self.values):
            return msg("{track} reached the end of the track.", track=name)
        return msg("{track}: {value}, on space {space}.", track=name, value=self.reading(count), space=count)


@dataclass(frozen=True)
class Layout:
    design: Design
    options: Sequence[Option]
    choices: Choices
    icons: frozenset[str] = frozenset()
    """The names of the game's own symbols. A card, pile, counter or button has the one that is named as its id."""
    longest_text: int = LONGEST_TEXT
    wording: Wording = OWN_WORDING
    subject: Subject | None = None
    """The value in hand, for an entry that has `each`."""

    def about(self, subject: Subject) -> Self:
        return replace(self, choices={**self.choices, IN_HAND: subject.value.table}, subject=subject)

    def each(self, part: Any) -> list["Layout"]:
        """One for each picked value that an entry is for. With no `each`, it is there once."""
        if not part.each:
            return [self]
        found = subjects(self.design, self.choices, part.each, part.with_)
        return [self.about(subject) for subject in (first_of(self.design, found) if part.first else found)]

    def repeated(self, parts: Iterable[T]) -> list[tuple[T, "Layout"]]:
        return [(part, own) for part in self.applying(parts) for own in self.each(part)]

    def applying(self, parts: Iterable[T]) -> list[T]:
        return [part for part in parts if applies(self.design, part, self.choices)]

    def amount(self, given: object) -> int:
        return amount(self.design, given, self.choices)

    def _settled(self, given: object) -> object:
        """A number for an amount, so that a tap never adds it up again. A counter's name stays."""
        if not self.design.is_live(given):
            return given if given is None else self.amount(given)
        return [*map(self._settled, given)] if isinstance(given, list) else given

    def _effects(self, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        settled = self._settled
        return tuple(
            replace(each, count=settled(each.count), by=settled(each.by), value=settled(each.value), when={}, unless={})
            for each in self.applying(effects)
        )

    def _card(self, card: CardSpec) -> CardSpec:
        if card.value is None and not card.effects:
            return card
        value = card.value if card.value in (None, "fail") else self.amount(card.value)
        return replace(card, value=value, effects=self._effects(card.effects))

    def icon(self, *ids: str) -> str:
        return next((key for key in ids if key in self.icons), "")

    @property
    def players(self) -> list[Text]:
        return [player_name(n + 1) for n in range(self.choices["players"])]

    @property
    def sides(self) -> tuple[Side, ...]:
        rivals = self.players if self.design.versus else []
        return tuple(Side(f"player-{number}", name) for number, name in enumerate(rivals, 1))

    @cached_property
    def rounds(self) -> int:
        return self.amount(self.design.rounds) if self.phases else 0

    @cached_property
    def round_words(self) -> RoundWords:
        return round_words(self.name(self.design.round_name))

    @cached_property
    def phases(self) -> list[PhaseSpec]:
        stages = [
            replace(stage, cards=self.amount(stage.cards), effects=self._effects(stage.effects))
            for stage in self.applying(self.design.phases)
        ]
        return stages if any(stage.is_sure for stage in stages) else []

    @cached_property
    def buttons(self) -> dict[str, ButtonSpec]:
        return {
            self.design.button_id(each.name): replace(each, effects=self._effects(each.effects))
            for each in self.applying(self.design.buttons)
        }

    def _in_braces(self, key: str) -> Text | int:
        """Numbers stay numbers, so that a kit can merge its player counts."""
        if "." in key:
            return self._listed(attributes(self.design, self.choices, key))
        if option := next((each for each in self.options if each.id == key), None):
            return _described(option, self.choices[key])
        return self._numbers[key]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """A figure with `each` is the sum of them all."""
        key = self.design.key
        return {
            "rounds": self.rounds,
            **{key(name): 0 for name in self.design.answers},
            **{key(each.name): sum(own.amount(each.value) for own in self.each(each)) for each in self.design.figures},
            **{key(each.name): self.amount(each.start) for each in self.design.counters},
            **{key(each.name): self._spaces(each)[self._start(each) - 1] for each in self.design.tracks},
        }

    def _listed(self, values: Sequence[int | str]) -> Text | int:
        if len(values) == 1 and isinstance(values[0], int):
            return values[0]
        return all_of(self.name(str(value)) for value in values)

    def _players_own(self, meant: str, player: int) -> Text | int:
        """One player's value of a `per_player` pick, or its attribute."""
        key = meant.partition(".")[0]
        own = self.choices[key][player - 1 : player] if player else []
        return replace(self, choices={**self.choices, key: own})._in_braces(meant) if own else ""

    def _of_subject(self, name: str) -> Text | int | None:
        """None if the name in braces is not about the value in hand."""
        if self.subject is None:
            return None
        if attribute := about_each(name):
            return self._listed(attributes(self.design, self.choices, f"{EACH}.{attribute}"))
        if meant := about_player(self.design, name):
            return self._players_own(meant, self.subject.player)
        if slug(name) == PLAYER and self.subject.player:
            return player_name(self.subject.player)
        if slug(name) == FOR and self.subject.drawn_for:
            return self.name(self.subject.drawn_for.name)
        return "" if slug(name) in (PLAYER, FOR) and self.design.in_braces(name) is None else None

    def name(self, written: str) -> Text:
        """A name in the file, as players read it."""
        return self.wording.plain(written)

    def text(self, written: str, now: Mapping[str, int] | None = None) -> Text:
        """With the value of each name in braces. `now` has counters' present readings, by key."""

        def value_of(name: str) -> Text | int:
            if (found := self._of_subject(name)) is not None:
                return found
            if (meant := self.design.in_braces(name)) is None:
                return f"{{{name}}}"
            return now[meant] if now and meant in now else self._in_braces(meant)

        if "{" not in written:
            return self.name(written)
        text = self.wording.with_places(written, value_of)
        # Only a stored file can pass the bound on a text's size.
        if len(whole := english(text)) > self.longest_text:
            return f"{whole[: self.longest_text - 1]}…"
        return text if whole else ""

    def card_name(self, card: CardSpec) -> Text:
        return self.name(card.label or card.name)

    def face(self, deck: PileSpec, card: CardSpec) -> Face:
        return Face(self.design.card_ids[deck.name][card.name], self.card_name(card), card.colour, self.text(card.text))

    def _faces(self, deck: PileSpec, cards: tuple[CardSpec | str, ...]) -> tuple[Face, ...]:
        faces: list[Face] = []
        for card in self.applying(entries(cards)):
            faces += [self.face(deck, card)] * self.amount(card.count)
        return tuple(faces)

    @cached_property
    def kinds(self) -> dict[str, CardSpec]:
        """What the file says of each card, by its id."""
        return {
            self.design.card_ids[deck.name][card.name]: self._card(card)
            for deck in self.applying(self.design.piles)
            for cards in deck.lists()
            for card in self.applying(entries(cards))
        }

    def _stacks(self, deck: PileSpec) -> Iterator[Stack]:
        pile_id, name = self.design.pile_id(deck.name), self.name(deck.name)
        if not deck.per_player:
            yield self._stack(deck, pile_id, name)
        for n, player in enumerate(self.players if deck.per_player else (), 1):
            own = msg("{pile} ({player})", pile=name, player=player)
            yield replace(self._stack(deck, f"{pile_id}--{n}", own), player=n)

    def _stack(self, deck: PileSpec, pile_id: str, name: Text) -> Stack:
        deck = replace(deck, if_short=self._effects(deck.if_short), within=self._settled(deck.within))
        order = self._faces(deck, deck.cards)
        removed = min(self.amount(deck.remove), len(order))
        sources, left, lower = {pile_id: order}, len(order) - removed, []
        for number, layer in enumerate(self.applying(deck.layers), 1):
            key, wanted = f"{pile_id}--layer-{number}", self.amount(layer.pick)
            if layer.pool:
                source = f"{key}-pool"
                sources[source] = self._faces(deck, layer.pool)
                picked = min(wanted, len(sources[source]))
            else:
                source, picked = pile_id, min(wanted, left)
                left -= picked
            lower.append(Stratum(key, self.name(layer.name), self._faces(deck, layer.cards), source, picked))
            if others := self._faces(deck, layer.second_pool):
                sources[second := f"{key}-second-pool"] = others
                picked = min(self.amount(layer.second_pick), len(others))
                lower[-1] = replace(lower[-1], second_source=second, second_picked=picked)
        upper = [Stratum(pile_id, "", (), pile_id, left)]
        if parts := self.amount(deck.split):
            seeds, (size, spare) = self._faces(deck, deck.into_each), divmod(left, parts)
            sizes = sorted((size + (n < spare) for n in range(parts)), reverse=deck.larger == "top")
            upper = [
                Stratum(f"{pile_id}--part-{n}", msg("Part {number}", number=n), seeds, pile_id, k)
                for n, k in enumerate(sizes, 1)
            ]
        strata = tuple(stratum for stratum in (*upper, *lower) if stratum.size)
        return Stack(pile_id, name, deck, sources, strata, removed, self._faces(deck, deck.aside))

    @cached_property
    def stacks(self) -> list[Stack]:
        made = (stack for deck in self.applying(self.design.piles) for stack in self._stacks(deck))
        stacks = [stack for stack in made if stack.cards or stack.aside]
        wanted = {stack.deck.supply for stack in stacks}
        supplies = {stack.deck.name: stack.id for stack in stacks if stack.deck.name in wanted}
        return [
            replace(each, supply=supplies.get(each.deck.supply, ""), is_supply=each.deck.name in supplies)
            for each in sorted(stacks, key=lambda stack: stack.deck.name in supplies)
        ]

    def stack(self, name: str, player: int = 0) -> Stack | None:
        """Where each player has their own, it is that player's."""
        return next((stack for stack in self.stacks if stack.deck.name == name and stack.player in (0, player)), None)

    def effects_of(self, stage: PhaseSpec) -> list[Effect]:
        if stage.draw and self.amount(stage.cards):
            return [Effect("draw", stage.draw, stage.cards)]
        return list(stage.effects)

    @cached_property
    def effects(self) -> list[Effect]:
        """All that could happen in this setup."""
        lists = (
            *map(self.effects_of, self.phases),
            *(control.effects for control in self.buttons.values()),
            *(card.effects for card in self.kinds.values()),
            *(stack.deck.if_short for stack in self.stacks),
            self.opening,
        )
        return [effect for effects in lists for effect in effects]

    @cached_property
    def markers(self) -> dict[str, MarkerSpec]:
        return {marker.name: marker for marker in self.applying(self.design.markers)}

    @cached_property
    def opening(self) -> tuple[Effect, ...]:
        return self._effects(self.design.opening)

    @cached_property
    def notes(self) -> list[str]:
        """A table stores a note, or an ending, as its place in a list."""
        states = (name for stack in self.stacks for name in stack.deck.states)
        return list(dict.fromkeys(["", *(effect.note for effect in self.effects), *states]))

    @cached_property
    def endings(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys((each.outcome, each.text) for each in self.effects if each.do == "end"))

    def _counters(self) -> Iterator[Score]:
        for each in self.applying(self.design.counters):
            key, name = self.design.counter_id(each.name), self.name(each.name)
            for n, player in enumerate(self.players if each.per_player else [""], 1):
                own = replace(self, choices=self._choices_of(n)) if player else self
                low, high = sorted(map(own.amount, (each.minimum, each.maximum)))
                counter = Counter(key, name, min(max(own.amount(each.start), low), high), low, high)
                if player:
                    counter = replace(
                        counter, id=f"{key}--{n}", name=msg("{counter} ({player})", counter=name, player=player)
                    )
                score = Score(
                    each.name, counter, n if player else 0, *own._marks(each.win_at, each.lose_at), each.steps
                )
                losers = 1 if each.losers is None else self.amount(each.losers)
                yield replace(score, losers=losers, empty_text=each.empty_text, shown=each.shown)

    def _choices_of(self, player: int) -> Choices:
        """A player's own counter takes the attributes of that player's own pick."""
        keys = (self.design.key(pick.name) for pick in self.design.picks if pick.per_player)
        return {**self.choices, **{key: self.choices[key][player - 1] for key in keys if self.choices[key]}}

    def _marks(self, win_at: object, lose_at: object) -> tuple[int | None, int | None]:
        return None if win_at is None else self.amount(win_at), None if lose_at is None else self.amount(lose_at)

    def _spaces(self, track: TrackSpec) -> tuple[int, ...]:
        if not isinstance(track.values, Mapping):
            return track.values
        ((option, lists),) = track.values.items()
        return lists[word_of(self.choices[option])]

    def _start(self, track: TrackSpec) -> int:
        return min(self.amount(track.start), len(self._spaces(track)))

    def _tracks(self) -> Iterator[Score]:
        for each in self.applying(self.design.tracks):
            win_at, lose_at = self._marks(each.win_at, each.lose_at)
            values = self._spaces(each)
            last = max(len(values), win_at or 0, lose_at or 0)
            counter = Counter(self.design.counter_id(each.name), self.name(each.name), self._start(each), 1, last)
            yield Score(each.name, counter, 0, win_at, lose_at, values=values)

    @cached_property
    def scores(self) -> list[Score]:
        return [*self._counters(), *self._tracks()]

    @cached_property
    def shared(self) -> dict[str, Score]:
        """By name, the counters and tracks that an effect may read or change."""
        return {score.entry: score for score in (*self.scores, *self.answers) if not score.player}

    @cached_property
    def answers(self) -> list[Score]:
        """How many players gave each answer of a vote, when it was last shown."""
        key, most = self.design.counter_id, len(self.players)
        counters = {name: Counter(key(name), self.name(name), maximum=most) for name in self.design.answers}
        return [Score(name, counter, 0, None, None, shown=False) for name, counter in counters.items()]

    @cached_property
    def multipliers(self) -> set[str]:
        """The counters by which some card of the file, in this setup or another, multiplies its value."""
        cards = (card for deck in self.design.piles for cards in deck.lists() for card in entries(cards))
        return {card.per for card in cards if card.per}

    def score(self, name: str, player: int = 0) -> Score | None:
        """Where each player has their own, it is that player's."""
        return self.shared.get(name) or next((s for s in self.scores if (s.entry, s.player) == (name, player)), None)

    def quantity(self, given: object, counters: Mapping[str, Counter], player: int = 0) -> int:
        """An amount, or a counter or track. One that this setup or table lacks reads 0. See also `present.number`."""
        if isinstance(given, str) and given in self.design.counted:
            score = self.score(given, player)
            return score.reading(counters[score.counter.id].value) if score and score.counter.id in counters else 0
        return self.amount(given)

    def live(self, text: str, counters: Mapping[str, Counter]) -> Text:
        """With the counters and tracks in its braces as they now stand."""
        if "{" not in text:
            return self.name(text)
        return self.text(text, {self.design.key(name): self.quantity(name, counters) for name in self.shared})


def _described(option: Option, value: Any) -> Text | int:
    if isinstance(value, list):
        return all_of(map(option.describe, value))
    label = option.describe(value)
    return value if isinstance(value, int) and label == str(value) else label
