"""A campaign as a shelf keeps it. It is whole by itself, so it outlives its tables and moves to any server.

Each game stores what was carried into it, and how it ended. What follows from that is derived: see `course.py`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, Literal

from companion.engine.campaigns.carried import Carried
from companion.engine.content.records import Name, Within
from companion.engine.tables.table import dumps
from companion.store.plays import MOST_PLAYERS, MOST_POINTS, Play
from companion.store.tables import digest

KIND = "campaign"
MOST_CAMPAIGNS, MOST_GAMES, LONGEST_NAME = 200, 100, 80
_REVISIONS_KEPT = 500

Values = Annotated[Mapping[Name, object], Within(0, 200)]
Dealing = Literal["dealt", "tracked", "all"]
"""A table's mode, or "all" for a dealt one that takes up its Setup's `handover`."""
Status = Literal["open", "ended", "removed"]


@dataclass(frozen=True)
class Alteration:
    """The things that differ, before and after. With both, it can be made again if an earlier game is corrected."""

    was: Values = field(default_factory=dict)
    now: Values = field(default_factory=dict)


def change_from(was: Carried, now: Carried) -> Alteration:
    differing = [key for key in now if now[key] != was[key]]
    return Alteration({key: was[key] for key in differing}, {key: now[key] for key in differing})


@dataclass(frozen=True)
class Leg:
    """One game of a campaign."""

    setup: str
    carried: Values
    """Into it."""
    play: str = ""
    """The id that its play has on the shelf once it has ended."""
    table: str = ""
    picked: Values = field(default_factory=dict)
    built_on: str = ""
    """The `mark` that the game before it had when this began, or when players last said that it stands."""
    outcome: Literal["", "win", "loss", "draw"] = ""
    score: Annotated[int, Within(-MOST_POINTS, MOST_POINTS)] | None = None
    date: Annotated[str, Within(0, 10)] = ""
    left: Alteration = field(default_factory=Alteration)
    """What its table changed."""
    answers: Values = field(default_factory=dict)
    corrected: Alteration = field(default_factory=Alteration)
    """What players changed in what follows from it."""
    brought: Values = field(default_factory=dict)
    """What its table began with, once `carried` has been brought in line with a correction."""

    @property
    def mark(self) -> str:
        """Of all that the next game rests on."""
        rested_on = (self.carried, self.outcome, self.score, self.left, self.answers, self.corrected)
        return digest(dumps(rested_on))[:12]


@dataclass(frozen=True)
class State:
    name: Name
    setup: str
    """The code that it was started from."""
    opening: Values
    """What goes into the first game."""
    players: Annotated[tuple[Annotated[str, Within(0, 80)], ...], Within(0, MOST_PLAYERS)] = ()
    dealing: Dealing = "dealt"
    games: Annotated[tuple[Leg, ...], Within(0, MOST_GAMES)] = ()
    status: Status = "open"
    is_over: bool = False
    has_break: bool = False
    """These two are as they were worked out at the last change, so that a list of campaigns loads no game."""

    def with_game(self, number: int, **changes: Any) -> "State":
        """Games are numbered from 1."""
        games = (replace(leg, **changes) if n == number else leg for n, leg in enumerate(self.games, 1))
        return replace(self, games=tuple(games))

    def number_of(self, play_id: str) -> int:
        """0 if it is not one of these games."""
        return next((n for n, leg in enumerate(self.games, 1) if leg.play == play_id), 0)

    @property
    def under_way(self) -> Leg | None:
        return self.games[-1] if self.games and not self.games[-1].outcome else None


def as_logged(state: State, play: Play) -> State:
    """With one game's ending as the shelf's play has it, which players may have corrected."""
    if play.outcome == "unknown":
        return state
    return state.with_game(state.number_of(play.id), outcome=play.outcome, score=play.score, date=play.date)


@dataclass(frozen=True)
class CampaignRecord:
    game: Name
    seed: Name
    """All its draws derive from this."""
    state: State
    earlier: State | None = None
    """Before the last change, if Undo may bring that back."""
    revisions: Annotated[tuple[Name, ...], Within(0, _REVISIONS_KEPT)] = ()
    """A mark for each change, the latest last. They tell a later copy from one that has gone another way."""

    @property
    def revision(self) -> str:
        return self.revisions[-1] if self.revisions else ""

    def then(self, state: State, undoable: bool = False) -> "CampaignRecord":
        revisions = (*self.revisions[1 - _REVISIONS_KEPT :], digest(self.revision + dumps(state))[:12])
        return replace(self, state=state, earlier=self.state if undoable else None, revisions=revisions)


def body_of(record: CampaignRecord) -> dict[str, Any]:
    """A field that is None is left out, as `records.read` expects."""
    return asdict(record, dict_factory=lambda pairs: {name: value for name, value in pairs if value is not None})


def record_in(body: Mapping[str, Any]) -> CampaignRecord:
    """From a body that has been checked."""
    earlier = _state(body["earlier"]) if "earlier" in body else None
    return CampaignRecord(body["game"], body["seed"], _state(body["state"]), earlier, tuple(body["revisions"]))


def _state(data: Mapping[str, Any]) -> State:
    games = (
        Leg(**{**leg, "left": Alteration(**leg["left"]), "corrected": Alteration(**leg["corrected"])})
        for leg in data["games"]
    )
    return State(**{**data, "players": tuple(data["players"]), "games": tuple(games)})
