"""Opens a table and takes its actions. Pure: the caller stores what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import get_args

from companion.engine.errors import Invalid, NotNow, hint, quoted
from companion.engine.messages import Text, msg, sentences
from companion.engine.rules import endings, putting_back
from companion.engine.rules.actions import COMMON, CORRECTIONS, Action
from companion.engine.rules.arguments import Arguments
from companion.engine.rules.correct_round import correct_round
from companion.engine.rules.draft import Draft
from companion.engine.rules.endings import ask_result
from companion.engine.rules.lessons.topics import Topic
from companion.engine.rules.replay import Replayer
from companion.engine.rules.rounds import Rounds
from companion.engine.rules.take_back import take_back
from companion.engine.tables import undo
from companion.engine.tables.changes import difference
from companion.engine.tables.parts import Mode, Result, Seat
from companion.engine.tables.table import MENDS, SHARED, TAKE_BACK, Entry, Line, Mark, Table
from companion.engine.tables.undo import Fetch
from companion.engine.views.screen import Screen
from companion.engine.views.view import Proposal, View, make_view


@dataclass(frozen=True)
class Rules:
    """How tables of one setup are played."""

    open: Action
    """Puts the opening parts into an empty draft."""
    screen: Callable[[View], Screen]
    actions: Mapping[str, Action] = field(default_factory=dict)
    """The game's own, and any of `actions.COMMON` that it replaces."""
    propose: Callable[[View], Proposal | None] = field(default=lambda view: None)
    """Given the public View."""
    result: Callable[[Draft, Proposal | None], Result] = field(default=ask_result)
    """Asks for whatever the ending needs. It must work in any state."""
    settle: Action = field(default=lambda draft: None)
    """Runs after every action, corrections too, to bring parts that follow from others into line."""
    modes: tuple[Mode, ...] = get_args(Mode)
    """The modes that differ for this game. A table accepts either; the page offers these."""
    tallies: tuple[str, ...] = ()
    """Actions that add up as `add` does, such as a wound. They are never stale, and must never reveal a card."""

    rounds: Callable[[View], Rounds | None] = field(default=lambda view: None)
    """How the game counts rounds at this point, if it does."""
    topics: tuple[Topic, ...] = ()
    """What this table asks players once, and is told by its shelf from then on."""

    @cached_property
    def moves(self) -> Mapping[str, Action]:
        """Every action but those that work on the log."""
        return {
            **COMMON,
            **self.actions,
            "finish": partial(endings.finish, self.propose, self.result),
            "play-on": partial(endings.play_on, self.propose),
            "reconsider": endings.reconsider,
            "remember": putting_back.remember,
        }

    def adds_up(self, action: str) -> bool:
        return action == "add" or action in self.tallies


@dataclass(frozen=True)
class Request:
    action: str
    version: int | None
    args: Mapping[str, object] = field(default_factory=dict)
    seat: str = ""
    who: Text = ""


def open_table(
    rules: Rules, code: str, mode: Mode, secret: str, phrased: bool = False, bring: Action | None = None
) -> Table:
    draft = Draft(Table(code, mode, secret, phrased), {})
    rules.open(draft)
    if bring:
        bring(draft)
    if phrased and draft.seats:
        raise Invalid(msg("A game with private seats takes no deal phrase."), "deal")
    rules.settle(draft)
    # Faces are met in shuffled order. Sorting them keeps that order out of every question asked.
    parts = replace(draft.parts(), faces=dict(sorted(draft.faces.items())))
    return replace(draft.table, parts=parts, next_uid=draft.next_uid)


def view_of(rules: Rules, table: Table, lines: Sequence[Line], seat: str = "") -> View:
    view = make_view(table, lines, seat)
    if view.result:
        return view
    return endings.with_proposal(view, rules.propose(make_view(table, ()) if seat else view))


def act(rules: Rules, table: Table, request: Request, fetch: Fetch) -> tuple[Table, Entry]:
    """The table after an action, and its log entry. Raises a `Refusal` otherwise."""
    if request.action not in (names := [*rules.moves, "undo", "redo", *MENDS]):
        raise Invalid(
            sentences(msg("There is no action {action}.", action=quoted(request.action)), hint(request.action, names)),
            "action",
        )
    if not rules.adds_up(request.action):
        _refuse_stale(table, request)
    if request.action in ("undo", "redo"):
        Arguments(request.args).finish()
        step = undo.undo if request.action == "undo" else undo.redo
        return step(table, request.seat, request.who, fetch)
    if table.parts.results:
        raise NotNow(msg("This game is over. Undo its ending to play on."))
    draft = Draft(table, request.args, request.seat)
    if request.action in MENDS:
        game = Replayer(partial(_run, rules), rules.screen, rules.rounds(draft.view()), fetch)
        (take_back if request.action == TAKE_BACK else correct_round)(game, draft)
        draft.args.finish()
    else:
        _run(rules, draft, request.action)
    return _commit(draft, request, rules.adds_up(request.action))


def _run(rules: Rules, draft: Draft, action: str) -> None:
    draft.independent = rules.adds_up(action)
    rules.moves[action](draft)
    rules.settle(draft)
    draft.args.finish()
    assert not (rules.adds_up(action) and draft.revealed), "what adds up must never reveal a card"
    endings.settle(rules.propose, draft)


def note(table: Table, text: Text, seat: Seat | None = None, after: Table | None = None) -> tuple[Table, Entry]:
    """Logs something outside the game, such as a seat being taken. It can't be undone and makes nothing stale.

    `after` is the table as that leaves it, where more changes than one seat.
    """
    after = after or table
    parts = replace(after.parts, seats={**after.parts.seats, seat.id: seat}) if seat else after.parts
    entry = Entry(Line(table.version + 1, "seat", "", text), difference(table.parts, parts))
    return replace(after, parts=parts, version=table.version + 1), entry


def _refuse_stale(table: Table, request: Request) -> None:
    if request.version is None:
        raise Invalid(msg("version is missing: send that of the last View you saw."), "version")
    oldest = table.version if request.action in ("undo", "redo") else table.last_shared
    if not oldest <= request.version <= table.version:
        raise NotNow(msg("Someone else got there first, so this was not done. Here is the table now."), "version")


def _commit(draft: Draft, request: Request, adds_up: bool) -> tuple[Table, Entry]:
    table, parts = draft.table, draft.parts()
    written = [key.removeprefix("values/") for key in draft.touched if key.startswith("values/")]
    before = [table.parts.values[key] for key in written if key in table.parts.values]
    # What a sealed value holds is secret, but whether it holds anything is not.
    secrets = [v for v in before if v.secrecy == "private" or (v.secrecy == "sealed" and v.is_set)]
    shown = draft.shows_secret or any(v.id in parts.values and parts.values[v.id].secrecy == "public" for v in secrets)
    owner = request.seat if draft.secret else SHARED
    # Seals that go with a taking back are never read, so Undo may put them back.
    final = shown or (any(value.owner != owner for value in secrets) and not draft.takes_back)
    if final:
        owner = SHARED
    version = table.version + 1
    text = sentences(*draft.said)
    tells = table.has_secrets and (draft.tells or bool(draft.revealed))
    entry = Entry(
        Line(version, request.action, request.who, text, request.seat, sentences(*draft.whispered)),
        difference(table.parts, parts),
        owner,
        tuple(sorted(draft.touched)),
        seals=any(key in parts.values and parts.values[key].secrecy == "sealed" for key in written),
        revealed=tuple(draft.revealed),
        named=tuple(draft.named.items()),
        shuffles=tuple(draft.shuffles),
        previous=table.undo.get(owner),
        given=None if draft.secret or draft.unrecorded else request.args,
        recalled=draft.recalled,
        first_uid=table.next_uid,
        adds_up=adds_up,
        shows_secret=shown,
        tells=tells,
        takes_back=draft.takes_back,
        keeps=draft.keeps,
    )
    is_step = owner == SHARED and not adds_up and not draft.unrecorded
    # A sealed choice leaves nothing in the log for Undo to reverse: see `undo.sealed_last`.
    only_seals = draft.unrecorded and draft.ballots != table.ballots and not entry.changes
    if table.has_secrets and (draft.overrules or request.action in (*CORRECTIONS, *MENDS)):
        table = undo.announcing(table)
    return replace(
        table,
        parts=parts,
        version=version,
        last_shared=version if is_step else table.last_shared,
        next_uid=draft.next_uid,
        forgotten=() if is_step else table.forgotten,
        to_put_back=draft.to_put_back if is_step else table.to_put_back,
        ballots=draft.ballots,
        undo=table.undo if only_seals else {**table.undo, owner: Mark(version, text, final)},
        redo={},
        struck=undo.struck(table, draft.takes_back) if draft.takes_back else table.struck,
    ), entry
