"""The one place that decides what leaves the server. A View is built by allow-list, for one seat or for none."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any

from companion.engine.messages import Text, sentences
from companion.engine.setups.setup import Side
from companion.engine.tables.knowledge import hidden_from
from companion.engine.tables.parts import (
    BLURRED,
    Clue,
    Counter,
    Mode,
    Naming,
    Outcome,
    Pile,
    Result,
    Seat,
    Track,
    Value,
    layer_of,
    source_of,
)
from companion.engine.tables.table import LOOK, MENDS, Ballot, Line, Table
from companion.engine.tables.undo import next_mark, sealed_last
from companion.engine.text.short_names import shortened
from companion.engine.views.odds import next_from_heap, next_from_layer

LOG_LENGTH = 50
_NOT_MOVES = ("undo", "redo", *MENDS, LOOK, "seat", "again", "campaign")


@dataclass(frozen=True)
class CardView:
    id: str
    name: Text
    position: int
    tone: str
    text: Text


@dataclass(frozen=True)
class Copies:
    """So many cards with one face, or with one back."""

    id: str
    name: Text
    tone: str
    count: int


@dataclass(frozen=True)
class PileView:
    id: str
    name: Text
    count: int
    face_up: bool
    naming: Naming
    draws_to: str
    cards: tuple[CardView, ...]
    """Only the faces that this viewer knows."""
    sections: tuple[Copies, ...]
    """The runs of card backs, top first."""
    unseen: tuple[Copies, ...]
    """For a pile with odds: what its top card could be, if that is unseen."""
    odds: Mapping[str, Fraction] | None
    uids: tuple[int, ...]
    """Which cards these are, so that a fact can hold while its card stays put. A uid says nothing of a face."""
    pools: tuple[str, ...]
    """For each card, its key in `View.layers`, or "" if its face is known. Unless mixed, that is its key in `pools`."""
    bag: bool = False
    owner: str = ""

    def side_at(self, position: int) -> CardView | Copies:
        """That card's face if it has been seen, else its back."""
        for card in self.cards:
            if card.position == position:
                return card
        return [run for run in self.sections for _ in range(run.count)][position]

    @property
    def sides(self) -> tuple[Copies, ...]:
        """The pile from the top, in runs: each card's face if it has been seen, else its back."""
        known = {card.position: card for card in self.cards}
        backs = [run for run in self.sections for _ in range(run.count)]
        sides = ((side.id, side.name, side.tone) for side in (known.get(n, back) for n, back in enumerate(backs)))
        return tuple(Copies(*side, len(list(run))) for side, run in groupby(sides))


@dataclass(frozen=True)
class HeldCard:
    id: str
    name: Text
    tone: str
    text: Text
    pile: str


@dataclass(frozen=True)
class BallotView:
    id: str
    among: tuple[str, ...]
    chosen: tuple[str, ...]
    answer: str | None
    """This viewer's own, if it has chosen by name."""


@dataclass(frozen=True)
class ValueView:
    id: str
    name: str
    value: Any
    """None where this viewer may not see it."""
    secrecy: str
    owner: str
    is_set: bool


@dataclass(frozen=True)
class LogLine:
    version: int
    action: str
    who: Text
    text: Text
    public: Text
    """The text without this viewer's own secret, for where a neighbour could read it."""
    struck: bool
    """It was undone or taken back."""
    is_move: bool
    """It is shared play, which may be taken back while the game goes on."""


@dataclass(frozen=True)
class Proposal:
    """An ending that the parts suggest. The players confirm it, or play on."""

    id: str
    outcome: Outcome
    reason: Text
    victors: tuple[Side, ...] = ()
    occasion: int = 0
    """Such as the round. A proposal that was set aside comes back on another occasion."""

    @property
    def winners(self) -> tuple[Text, ...]:
        return tuple(side.name for side in self.victors)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.victors)

    @property
    def key(self) -> str:
        return " ".join((self.id, str(self.occasion), *self.sides))


@dataclass(frozen=True)
class View:
    version: int
    setup: str
    mode: Mode
    phrased: bool
    seat: str
    counters: Mapping[str, Counter]
    piles: Mapping[str, PileView]
    tracks: Mapping[str, Track]
    values: Mapping[str, ValueView]
    seats: Mapping[str, Seat]
    result: Result | None
    undo: Text | None
    """What this viewer's undo would take back."""
    redo: Text | None
    log: tuple[LogLine, ...]
    pools: Mapping[str, tuple[Copies, ...]]
    """The faces that each pool has yet to show, in no telling order."""
    layers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """How many unseen cards each layer has from each of `pools`."""
    undo_line: int = 0
    """The version of the line that `undo` would take back."""
    proposal: Proposal | None = None
    set_aside: Proposal | None = None
    """An ending that still applies, though the players chose to play on."""
    players: tuple[str, ...] = ()
    """A name or "" for each of the setup's places, or none at all."""
    to_put_back: tuple[Text, ...] = ()
    """What a correction has just left players to do with their cards."""
    forgotten: tuple[Text, ...] = ()
    """The real cards whose naming has just been undone, and which lie face down again."""
    lessons: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    """What the table's shelf knows that bears on it. Read it with `rules.lessons.teaching.known`."""
    hand: tuple[HeldCard, ...] = ()
    """The cards of all this seat's own piles."""
    clues: tuple[Clue, ...] = ()
    """What this seat has been told, in the order of the seats that it is about, and then the oldest first."""
    ballots: Mapping[str, BallotView] = field(default_factory=dict)
    has_secrets: bool = False
    announced: tuple[int, ...] = ()
    """The versions of the latest corrections that could have given a secret away. Every phone must show their lines."""

    @property
    def knows(self) -> dict[str, str]:
        """By seat, the latest fact that this one has been told of it."""
        return {clue.about: clue.fact for clue in self.clues}

    def count(self, counter_id: str) -> int:
        return self.counters[counter_id].value

    def player(self, place: int, otherwise: Text = "") -> Text:
        """The name of whoever has this place, counted from 0, made short enough for a button."""
        return (shortened(self.players)[place] if place < len(self.players) else "") or otherwise


def make_view(table: Table, lines: Sequence[Line], seat: str = "") -> View:
    parts = table.parts
    latest, redo = next_mark(table.undo, seat), next_mark(table.redo, seat)
    undo = sealed_last(table, seat) or (latest[1] if latest else None)
    pools = _Pools(table, seat)
    return View(
        version=table.version,
        setup=table.code,
        mode=table.mode,
        phrased=table.phrased,
        seat=seat,
        counters=parts.counters,
        piles={key: _pile(pile, parts.piles, pools) for key, pile in parts.piles.items()},
        tracks=parts.tracks,
        values={key: _value(value, seat) for key, value in parts.values.items() if _is_listed(value, seat)},
        seats=parts.seats,
        result=parts.results.get("final"),
        undo=undo.text if undo and not undo.final else None,
        redo=redo[1].text if redo else None,
        log=log_for(table, lines[-LOG_LENGTH:], seat),
        pools=pools.left,
        layers=pools.layers,
        undo_line=undo.version if undo else 0,
        players=table.players,
        to_put_back=table.to_put_back,
        forgotten=_forgotten(table),
        hand=_hand(table, seat) if seat else (),
        clues=_clues(table, seat) if seat else (),
        ballots={key: _ballot(key, ballot, seat) for key, ballot in table.ballots.items()},
        has_secrets=table.has_secrets,
        announced=table.announced,
        lessons=table.lessons,
    )


def _hand(table: Table, seat: str) -> tuple[HeldCard, ...]:
    own = (pile for pile in table.parts.piles.values() if pile.owner == seat)
    held = ((table.parts.faces[card.face], pile.id) for pile in own for card in pile.cards)
    return tuple(HeldCard(face.id, face.name, face.tone, face.text, pile_id) for face, pile_id in held)


def _clues(table: Table, seat: str) -> tuple[Clue, ...]:
    """Sorted, as the order of telling could give away the roles of those that they are about."""
    places = list(table.parts.seats)
    own = (clue for clue in table.parts.clues.values() if clue.seat == seat)
    return tuple(sorted(own, key=lambda clue: (places.index(clue.about), clue.told_at, clue.fact)))


def _ballot(key: str, ballot: Ballot, seat: str) -> BallotView:
    return BallotView(key, ballot.among, ballot.chosen, ballot.answers.get(seat))


def _forgotten(table: Table) -> tuple[Text, ...]:
    lying = (card for pile in table.parts.piles.values() if not pile.face_up for card in pile.cards)
    unseen = {card.uid for card in lying if not card.seen} if table.forgotten else set()
    return tuple(table.parts.faces[face].name for uid, face in dict(table.forgotten).items() if uid in unseen)


def log_for(table: Table, lines: Sequence[Line], seat: str) -> tuple[LogLine, ...]:
    struck, playing = set(table.struck), not table.parts.results
    left_at = table.parts.seats[seat].left_at if seat in table.parts.seats else 0
    return tuple(
        LogLine(
            version,
            action,
            who,
            sentences(text, whisper) if whisper and seat and owner == seat and version > left_at else text,
            text,
            version in struck,
            playing and not whisper and action not in _NOT_MOVES,
        )
        for version, action, who, text, owner, whisper in lines
    )


def _may_read(value: Value, seat: str) -> bool:
    return value.secrecy == "public" or (seat != "" and value.owner == seat)


def _is_listed(value: Value, seat: str) -> bool:
    """Others learn of a sealed value whether it is set, and of a private one nothing."""
    return value.secrecy == "sealed" or _may_read(value, seat)


def _value(value: Value, seat: str) -> ValueView:
    shown = value.value if _may_read(value, seat) else None
    return ValueView(value.id, value.name, shown, value.secrecy, value.owner, value.is_set)


class _Pools:
    """Which faces each pool has yet to show. The viewer could count them too, so this tells it nothing."""

    def __init__(self, table: Table, seat: str) -> None:
        self.faces = table.parts.faces
        self.of = hidden_from(table, (card for pile in table.parts.piles.values() for card in pile.cards), seat)
        """By uid, the pool of each card that the viewer doesn't know."""
        hidden: defaultdict[str, list[str]] = defaultdict(list)
        self.unnamed: set[str] = set()
        """Pools from which players have seen a card that the app was not told."""
        for pile in table.parts.piles.values():
            for card in pile.cards:
                if card.uid in self.of:
                    hidden[self.of[card.uid]].append(card.face)
                    if pile.face_up:
                        self.unnamed.add(layer_of(self.of[card.uid]))
        sources: defaultdict[str, list[str]] = defaultdict(list)
        self.layers: dict[str, dict[str, int]] = {}
        for pool, keys in sorted(hidden.items()):
            sources[source_of(pool)] += keys
            self.layers.setdefault(layer_of(pool), {})[source_of(pool)] = len(keys)
        self.left = {source: self.copies(keys) for source, keys in sources.items()}

    def copies(self, keys: Sequence[str]) -> tuple[Copies, ...]:
        return tuple(
            Copies(key, self.faces[key].name, self.faces[key].tone, n) for key, n in sorted(Tally(keys).items())
        )

    def next_from(self, layer: str) -> tuple[tuple[Copies, ...], dict[str, Fraction] | None]:
        """What a card of this layer could be, and the chance of each."""
        sources = self.layers[layer]
        if layer.startswith(BLURRED) or any(self.layers[each].keys() & sources.keys() for each in self.unnamed):
            return (), None
        heaps = {source: {copies.id: copies.count for copies in self.left[source]} for source in sources}
        return tuple(copies for source in sources for copies in self.left[source]), next_from_layer(sources, heaps)


def _pile(pile: Pile, piles: Mapping[str, Pile], pools: _Pools) -> PileView:
    faces, hidden = pools.faces, pools.of
    known = [(n, faces[card.face]) for n, card in enumerate(pile.cards) if card.uid not in hidden]
    runs = [(faces.get(back), len(list(run))) for back, run in groupby(card.back for card in pile.cards)]
    unseen: tuple[Copies, ...] = ()
    odds = None
    if pile.bag:
        tokens = (*pile.cards, *(card for card in piles[pile.refills_from].cards if card.pool))
        unseen = pools.copies([card.face for card in tokens if card.seen])
        odds = next_from_heap({copies.id: copies.count for copies in unseen}) or None
    elif pile.odds and pile.cards:
        if known and known[0][0] == 0:
            odds = {known[0][1].id: Fraction(1)}
        else:
            unseen, odds = pools.next_from(layer_of(hidden[pile.cards[0].uid]))
    return PileView(
        id=pile.id,
        name=pile.name,
        count=len(pile.cards),
        face_up=pile.face_up,
        naming=pile.naming,
        draws_to=pile.draws_to,
        cards=tuple(CardView(face.id, face.name, n, face.tone, face.text) for n, face in known),
        sections=tuple(Copies(b.id, b.name, b.tone, n) if b else Copies("", "", "plain", n) for b, n in runs),
        unseen=unseen,
        odds=odds,
        uids=tuple(card.uid for card in pile.cards),
        pools=tuple(layer_of(hidden.get(card.uid, "")) for card in pile.cards),
        bag=pile.bag,
        owner=pile.owner,
    )
