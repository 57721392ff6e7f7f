"""The bag of one setup: its tokens, and the counts and conditions on which their worth depends."""

from collections import Counter as Tally
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from companion.engine.messages import Text, msg
from companion.engine.tables.parts import Counter, Face
from companion.engine.text.ids import ids_of
from companion.games.declarative.file.bag import MOST_TOKENS, BagSetupSpec, BagSpec, TokenSpec, WorthSpec
from companion.games.declarative.file.table_parts import PileSpec
from companion.games.declarative.setup.layout import Layout, Stack, Stratum

_MOST_COUNTED = 99


@dataclass(frozen=True)
class BagToken:
    face: Face
    kind: TokenSpec
    worth: WorthSpec
    """In this setup."""


@dataclass(frozen=True)
class Count:
    """A number that players keep for the tests."""

    counter: Counter
    """As it starts. It is the first player's, if each has their own."""
    label: Text
    per_player: bool = False
    folded: bool = False

    def id_for(self, player: int) -> str:
        return f"{self.counter.id}--{player}" if self.per_player and player > 1 else self.counter.id


@dataclass(frozen=True)
class Condition:
    id: str
    label: Text
    per_player: bool
    folded: bool

    def id_for(self, player: int) -> str:
        return f"{self.id}--{player}" if self.per_player else self.id


@dataclass(frozen=True)
class BagLayout(Layout):
    """Its one stack is the bag as it starts. Counts and conditions go by their words, so tokens can share one."""

    @cached_property
    def spec(self) -> BagSpec:
        assert self.design.bag is not None
        return self.design.bag

    @cached_property
    def id(self) -> str:
        return self.design.pile_id(self.spec.name)

    @cached_property
    def setups(self) -> list[BagSetupSpec]:
        return self.applying(self.spec.setups)

    @cached_property
    def token_ids(self) -> dict[str, str]:
        """By name."""
        ids = ids_of((token.name for token in self.spec.tokens), self.design.plain_ids)
        return ids if self.design.plain_ids else {name: f"{self.id}--{key}" for name, key in ids.items()}

    @cached_property
    def tokens(self) -> dict[str, BagToken]:
        """By id. Of two entries that give one a worth, the later holds."""
        worths: dict[str, WorthSpec] = {kind.name: kind for kind in self.spec.tokens}
        for setup in self.setups:
            worths |= {name: worth for name, worth in setup.values.items() if isinstance(worth, WorthSpec)}
        faces = (Face(self.token_ids[kind.name], self.name(kind.name), kind.colour) for kind in self.spec.tokens)
        return {
            face.id: BagToken(face, kind, worths[kind.name]) for face, kind in zip(faces, self.spec.tokens, strict=True)
        }

    def within_limits(self, wanted: Mapping[str, int]) -> list[Face]:
        faces: list[Face] = []
        for key, token in self.tokens.items():
            faces += [token.face] * min(wanted.get(key, 0), token.kind.limit or MOST_TOKENS)
        return faces[:MOST_TOKENS]

    @cached_property
    def bag(self) -> Stack:
        put = Tally(self.token_ids[name] for setup in self.setups for name in setup.put)
        faces = tuple(self.within_limits(put))
        whole = Stratum(self.id, "", (), self.id, len(faces))
        deck = PileSpec(self.spec.name, bag=True)
        return Stack(self.id, self.name(self.spec.name), deck, {self.id: faces}, (whole,), 0, ())

    @cached_property
    def stacks(self) -> list[Stack]:
        return [self.bag]

    @cached_property
    def skill(self) -> Count:
        return Count(Counter(f"{self.id}--skill", msg("Skill"), 3, -9, _MOST_COUNTED), msg("Skill"), per_player=True)

    @cached_property
    def difficulty(self) -> Count:
        return Count(Counter(f"{self.id}--difficulty", msg("Difficulty"), 2, 0, _MOST_COUNTED), msg("Difficulty"))

    def _part_id(self, token: BagToken, part: str) -> str:
        return f"{self.id}--{token.face.id.removeprefix(f'{self.id}--')}--{part}"

    def multiplier(self, token: BagToken) -> Count:
        worth, held = token.worth, self.shared.get(token.kind.counter)
        label = self.name(worth.per)
        counter = held.counter if held else Counter(self._part_id(token, "count"), label, maximum=_MOST_COUNTED)
        if worth.start:
            counter = replace(counter, value=min(max(worth.start, counter.minimum), counter.maximum))
        return Count(counter, label, worth.per_player, token.kind.folded)

    @cached_property
    def counts(self) -> dict[str, Count]:
        """By their words in the file."""
        found: dict[str, Count] = {}
        for token in self.tokens.values():
            if token.worth.per:
                found.setdefault(token.worth.per, self.multiplier(token))
            if words := token.worth.cancels:
                counter = Counter(self._part_id(token, "cancelled"), self.name(words), maximum=_MOST_COUNTED)
                found.setdefault(words, Count(counter, counter.name, folded=token.kind.folded))
        return found

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        """By their words in the file."""
        found: dict[str, Condition] = {}
        for token in self.tokens.values():
            for number, each in enumerate(token.worth.instead, 1):
                key = self._part_id(token, f"if-{number}")
                found.setdefault(each.if_, Condition(key, self.name(each.if_), each.per_player, token.kind.folded))
        return found

    def rivals_of(self, words: str) -> list[Condition]:
        """A token has one worth at a time, so its conditions rule each other out."""
        lists = ([each.if_ for each in token.worth.instead] for token in self.tokens.values())
        return [self.conditions[other] for listed in lists if words in listed for other in listed if other != words]

    @cached_property
    def test_counters(self) -> list[Counter]:
        """Every player's, as they start."""
        found = []
        for count in (self.skill, self.difficulty, *self.counts.values()):
            if not count.per_player or len(self.players) == 1:
                found.append(count.counter)
                continue
            for number, player in enumerate(self.players, 1):
                name = msg("{counter} ({player})", counter=count.label, player=player)
                found.append(replace(count.counter, id=count.id_for(number), name=name))
        return found
