"""A table's snapshot and the entries of its log, with their stored form."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.engine.messages import Message, Series, Text, restore_text, stored_form
from companion.engine.tables.changes import Change
from companion.engine.tables.parts import Mode, Parts, restore_parts

SHARED = ""
"""The owner of an action that is no seat's secret."""
TAKE_BACK, CORRECT_ROUND = MENDS = "take-back", "correct-round"
"""The actions that wind the table back, and play the rest again."""
LOOK = "look"
"""The action of a line that says who looked at their secrets."""
FORMAT = 2
"""The version of what a table stores. The store migrates an older table before any of this code sees it."""


class Mark(NamedTuple):
    """Points at a log entry that could be undone or redone, so that a View need not read the log."""

    version: int
    text: Text
    final: bool = False


class Shuffle(NamedTuple):
    """One shuffle. If it is undone and made again its cards get the same uids, so what was seen of them stays known."""

    pile: str
    number: int
    """How often the pile had been shuffled before."""
    cards: str
    """A digest of what everyone knows of the cards that went in, which is usually their uids."""
    salted: bool
    """Other cards were shuffled at this number first. With the same dice, these would fall much as those did."""
    first_uid: int


@dataclass(frozen=True)
class Ballot:
    """Sealed choices that have yet to be opened. It has either `answers` or `counts`."""

    among: tuple[str, ...]
    """The seats that are to choose."""
    chosen: tuple[str, ...] = ()
    """Those that have, in the order of the seats."""
    sealed_at: int = 0
    """The version of the latest choice."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By seat."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """By answer."""


@dataclass(frozen=True)
class Table:
    code: str
    mode: Mode
    secret: str
    """Every shuffle derives from it."""
    phrased: bool
    """Whether the secret came from a deal phrase."""
    parts: Parts = field(default_factory=Parts)
    version: int = 0
    last_shared: int = 0
    """The version of the latest shared action other than `add`. An action from before it is stale."""
    next_uid: int = 0
    glimpsed: tuple[int, ...] = ()
    """Dealt cards that were shown and then put back by undo, which never takes back knowledge."""
    undone_shuffles: tuple[Shuffle, ...] = ()
    remixed: int = 0
    """How often a draw from a bag has been undone. A bag has no order, so the next draw is a fresh one."""
    forgotten: tuple[tuple[int, str], ...] = ()
    """The uid and face of each real card whose naming has just been undone. Only players know if it was misnamed."""
    to_put_back: tuple[Text, ...] = ()
    """What the latest step, if it was a correction, leaves players to do with their cards."""
    undo: Mapping[str, Mark] = field(default_factory=dict)
    """By owner, the latest standing action. Each entry links to the one before it."""
    redo: Mapping[str, Mark] = field(default_factory=dict)
    """By owner, the latest undo that can be redone."""
    struck: tuple[int, ...] = ()
    """The latest versions that were undone or taken back, so that a View can strike out their lines."""
    players: tuple[str, ...] = ()
    """A name or "" for each of the setup's places, or none at all. Undo leaves them, as no part of the game."""
    has_secrets: bool = False
    """It has had a hand, a clue or a ballot, so what an action does may depend on a secret."""
    peeked: tuple[tuple[int, str], ...] = ()
    """As `glimpsed`, for a card that only some seats saw: its uid with each of those."""
    doubted: tuple[tuple[int, str], ...] = ()
    """A card's uid with a seat, or "" for all, that knows more of it than a pool can say. That pool gives no odds."""
    ballots: Mapping[str, Ballot] = field(default_factory=dict)
    """They are no parts, so that the log has no record of how they changed."""
    announced: tuple[int, ...] = ()
    """The versions of the latest corrections that could have given a secret away. Every phone must show their lines."""
    lessons: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    """What its shelf knows that bears on it, by topic and key. Undo leaves that too."""
    format: int = FORMAT


class Line(NamedTuple):
    """The readable side of a log entry."""

    version: int
    action: str
    who: Text
    text: Text
    seat: str = ""
    whisper: Text = ""
    """What only `seat` may read."""


@dataclass(frozen=True)
class Entry:
    """What happened, not what was asked."""

    line: Line
    changes: tuple[Change, ...] = ()
    owner: str = SHARED
    touched: tuple[str, ...] = ()
    """The parts it wrote to, changed or not, so that a clash says nothing of their secrets."""
    seals: bool = False
    revealed: tuple[int, ...] = ()
    """The dealt cards that it showed."""
    named: tuple[tuple[int, str], ...] = ()
    """The uid and face of each real card that players named."""
    shuffles: tuple[Shuffle, ...] = ()
    previous: Mark | None = None
    """What lay under it among its owner's undo marks, or redo marks if it is an undo."""
    target: Mark | None = None
    """For an undo, the action undone."""
    # The rest is for taking back an earlier line, which tries this action again. A secret action keeps none of it.
    given: Mapping[str, object] | None = None
    """Its arguments. None where they were not kept, as in the first release's entries."""
    recalled: Mapping[str, Any] = field(default_factory=dict)
    first_uid: int = 0
    adds_up: bool = False
    shows_secret: bool = False
    tells: bool = False
    """It may have let somebody learn a secret. Undo may take it back, but says so on every phone."""
    takes_back: tuple[int, ...] = ()
    keeps: bool = False
    """It kept the later play, even where that then handled other cards."""


def _plain(record: object) -> object:
    return stored_form(record) if isinstance(record, Message | Series) else vars(record)


dumps = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
"""Compact JSON of anything built from dataclasses, tuples and JSON's own types."""


def _restore_mark(version: int, text: object, final: bool = False) -> Mark:
    return Mark(version, restore_text(text), final)


def _restore_ballot(among: list[str], chosen: list[str], **rest: Any) -> Ballot:
    return Ballot(tuple(among), tuple(chosen), **rest)


def restore_line(version: int, action: str, who: object, text: object, seat: str = "", whisper: object = "") -> Line:
    return Line(version, action, restore_text(who), restore_text(text), seat, restore_text(whisper))


def load_table(text: str) -> Table:
    data: dict[str, Any] = json.loads(text)
    data["parts"] = restore_parts(data["parts"])
    for name in ("glimpsed", "struck", "announced", "players"):
        data[name] = tuple(data.get(name, ()))
    data["undone_shuffles"] = tuple(Shuffle(*each) for each in data.get("undone_shuffles", ()))
    for name in ("forgotten", "peeked", "doubted"):
        data[name] = tuple(map(tuple, data.get(name, ())))
    data["ballots"] = {key: _restore_ballot(**ballot) for key, ballot in data.get("ballots", {}).items()}
    data["to_put_back"] = tuple(map(restore_text, data.get("to_put_back", ())))
    for name in ("undo", "redo"):
        data[name] = {owner: _restore_mark(*mark) for owner, mark in data[name].items()}
    return Table(**data)


def load_entry(text: str) -> Entry:
    data = json.loads(text)
    data["line"] = restore_line(*data["line"])
    data["changes"] = tuple(Change(*change) for change in data["changes"])
    for name in ("touched", "revealed", "takes_back"):
        data[name] = tuple(data.get(name, ()))
    data["named"] = tuple(map(tuple, data.get("named", ())))
    data["shuffles"] = tuple(Shuffle(*each) for each in data.get("shuffles", ()))
    for name in ("previous", "target"):
        data[name] = data[name] and _restore_mark(*data[name])
    return Entry(**data)
