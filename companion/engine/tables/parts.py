"""The general parts that every table is made of. They hold secrets: only `view` may let them out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

from companion.engine.messages import Text, restore_text

Mode = Literal["dealt", "tracked"]
Naming = Literal["dealt", "asked", "optional"]
Outcome = Literal["win", "loss", "draw"]
Secrecy = Literal["public", "private", "sealed"]
Loss = Literal["", "freed", "moved", "recovered"]

BLURRED = "~"
"""Starts the name of a pool whose cards are no longer equally likely, so that it gives no odds."""
KNOWN: Final = None
"""In place of a card's pool, for a seat that has seen its face."""


def mixed(layer: str, source: str) -> str:
    """The pool of a card in a layer that was shuffled together from several sources, no two with a face in common.

    The table knows how many cards of each source a layer holds, and which faces each source has yet to show. Which
    source a card is from is a secret. A plain pool is a layer and a source in one.
    """
    return f"{layer}|{source}"


def layer_of(pool: str) -> str:
    return pool.partition("|")[0]


def source_of(pool: str) -> str:
    return pool.rpartition("|")[2]


@dataclass(frozen=True)
class Face:
    """What is printed on one side of a card. Copies share it."""

    id: str
    name: Text
    tone: str = "plain"
    text: Text = ""


class Card(NamedTuple):
    """One physical card.

    Unseen cards of a `pool` are interchangeable for all that the table knows, and the table knows which faces
    a pool holds. Beside real cards, an unseen card's `face` is a stand-in, swapped when players name the card.
    """

    uid: int
    face: str
    back: str
    """The id of the Face that everyone can see while it lies face down, or ""."""
    pool: str
    seen: bool
    """Everyone knows its face."""
    private: tuple[tuple[str, str | None], ...] = ()
    """Each seat that knows more of it than the table does, with its pool for that seat, or `KNOWN`."""

    @property
    def knowers(self) -> list[str]:
        return [seat for seat, pool in self.private if pool is KNOWN]

    def pool_for(self, seat: str) -> str | None:
        return dict(self.private).get(seat, self.pool) if self.private else self.pool

    def with_pool_for(self, seat: str, pool: str | None) -> "Card":
        return self._replace(private=tuple(sorted({**dict(self.private), seat: pool}.items())))

    def known_to(self, seat: str) -> "Card":
        return self.with_pool_for(seat, KNOWN)

    def as_public_for(self, seat: str) -> "Card":
        return self._replace(private=tuple(pair for pair in self.private if pair[0] != seat))


@dataclass(frozen=True)
class Pile:
    id: str
    name: Text
    cards: tuple[Card, ...] = ()
    """Top first."""
    face_up: bool = False
    naming: Naming = "dealt"
    """Who says what a turned card is: the app, the players, or the players if they care to."""
    draws_to: str = ""
    refills_from: str = ""
    """The pile that is shuffled to make a new one when a draw finds this one empty."""
    odds: bool = False
    shuffles: int = 0
    bag: bool = False
    """It is face up and has no order. Before a draw, those in `refills_from` that have a pool go back into it."""
    owner: str = ""
    """The seat whose hand it is. That seat sees its cards, and the others see their backs."""


@dataclass(frozen=True)
class Counter:
    id: str
    name: Text
    value: int = 0
    minimum: int = 0
    maximum: int = 999
    supply: str = ""
    """The counter that loses what this one gains."""


@dataclass(frozen=True)
class Track:
    """Named steps that repeat."""

    id: str
    name: Text
    steps: tuple[Text, ...]
    at: int = 0
    lap: int = 1

    @property
    def step(self) -> Text:
        return self.steps[self.at]


@dataclass(frozen=True)
class Value:
    """What a `Slot` stores."""

    id: str
    name: str
    value: Any = None
    secrecy: Secrecy = "public"
    """Only `owner` sees a private value. Of a sealed one, the others see whether it is set."""
    owner: str = ""

    @property
    def is_set(self) -> bool:
        return self.value is not None


@dataclass(frozen=True)
class Clue:
    """Something that one seat has been told of another."""

    seat: str
    """Who knows it. With "", nobody does, and only the rules can read it."""
    about: str
    fact: str
    """An id, for programs."""
    text: Text
    told_at: int = 0

    @property
    def id(self) -> str:
        return f"{self.seat} {self.about} {self.fact}"


@dataclass(frozen=True)
class Seat:
    id: str
    name: Text
    taken: bool = False
    claim: str = ""
    """The mark shown on a phone that is asking for this seat."""
    approvals: tuple[str, ...] = ()
    """The other seats that agree to that claim."""
    frees: bool = False
    """The claim is to free the seat, not to move it to the phone that asks."""
    refused: str = ""
    """The mark of the last claim, if that was refused."""
    refused_at: int = 0
    left_at: int = 0
    """Secrets of this version and before are an earlier holder's."""
    excused: tuple[str, ...] = ()
    """The other seats that have no say in the claim, such as those that were free when it was made."""
    wait: int = 0
    """The seconds that the holder was given to refuse the claim, or 0 once they are over."""
    asked_at: int = 0
    lapsed: bool = False
    """Nobody refused the last claim, but a seat that had a say in it changed hands."""
    lost: Loss = ""
    """How a phone last lost this seat, other than by leaving it."""
    lost_at: int = 0
    shared: int = 0
    """The number of the shared phone that it is on, or 0 if it is on its player's own."""
    to_share: bool = False
    """The claim is to move it to a shared phone."""
    looked_at: int = 0
    """The version of its holder's latest logged look, or 0. On a player's own phone, only the first is logged."""
    owes_choice: bool = False
    """After that look, the game was still waiting for this seat."""
    second_looks: int = 0
    announced_at: int = 0
    """The version of the latest line about this seat that every phone must show until it is dismissed."""


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    reason: Text = ""
    score: int | None = None
    lines: tuple[Text, ...] = ()
    """How the score adds up."""
    winners: tuple[Text, ...] = ()
    """In a game between players, the names of those who won."""
    sides: tuple[str, ...] = ()
    """The ids of those winners, among `Setup.sides`. A result stored before there were ids has none."""
    roles: tuple[str, ...] = ()
    """Where roles were hidden, the id of each place's."""


@dataclass(frozen=True)
class Parts:
    faces: Mapping[str, Face] = field(default_factory=dict)
    piles: Mapping[str, Pile] = field(default_factory=dict)
    counters: Mapping[str, Counter] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    values: Mapping[str, Value] = field(default_factory=dict)
    seats: Mapping[str, Seat] = field(default_factory=dict)
    results: Mapping[str, Result] = field(default_factory=dict)
    """Empty until the game is over; then it holds "final"."""
    clues: Mapping[str, Clue] = field(default_factory=dict)


KINDS: Mapping[str, type] = {
    "faces": Face,
    "piles": Pile,
    "counters": Counter,
    "tracks": Track,
    "values": Value,
    "seats": Seat,
    "results": Result,
    "clues": Clue,
}


def _restore_card(uid: int, face: str, back: str, pool: str, seen: bool, private: Iterable[Any] = ()) -> Card:
    return Card(uid, face, back, pool, seen, tuple(map(tuple, private)))


def restore_field(name: str, value: Any) -> Any:
    """A part's field, from its JSON."""
    if name == "cards":
        return tuple(_restore_card(*card) for card in value)
    if name in ("name", "text", "reason"):
        return restore_text(value)
    if name in ("steps", "lines", "winners"):
        return tuple(map(restore_text, value))
    return tuple(value) if name in ("sides", "roles", "approvals", "excused") else value


def restore_part(kind: str, data: Mapping[str, Any]) -> Any:
    return KINDS[kind](**{name: restore_field(name, value) for name, value in data.items()})


def restore_parts(data: Mapping[str, Any]) -> Parts:
    return Parts(**{kind: {key: restore_part(kind, part) for key, part in data[kind].items()} for kind in data})
