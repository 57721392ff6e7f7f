"""Plays a rewound table again without some of its lines. Each later action is tried from what it was given.

An action *still fits* if it is accepted, handles the same cards and, unless it is independent, writes the same values.
One that doesn't is dropped, or else *kept*: done again on whichever cards now come up, as if nobody had slipped.

No secret can come of a trial. The table holds no seat's secrets, whether an action fits depends on no card's face, and
an Outcome says from which line on it depends on cards that nobody has seen. Where a game has hands, clues or ballots,
whether an action fits could depend on those, so none is tried: all later play goes, except for tallies.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.engine.errors import Refusal
from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.rules.endings import SET_ASIDE
from companion.engine.rules.patching import patched
from companion.engine.rules.rewinding import Rewound, Transition, public_changes
from companion.engine.rules.rounds import Rounds
from companion.engine.tables.changes import Change, difference
from companion.engine.tables.parts import Parts
from companion.engine.tables.table import CORRECT_ROUND, MENDS, Entry, Shuffle
from companion.engine.tables.undo import Fetch, knowing
from companion.engine.views.screen import Screen
from companion.engine.views.view import View, make_view


@dataclass(frozen=True)
class Replayer:
    """What mending needs of a game's rules and its log."""

    run: Callable[[Draft, str], None]
    """Does a named action on a draft."""
    screen: Callable[[View], Screen]
    rounds: Rounds | None
    fetch: Fetch


@dataclass(frozen=True)
class Outcome:
    parts: Parts
    next_uid: int
    removed: tuple[Entry, ...]
    dropped: tuple[Entry, ...]
    """The later actions that went with those removed."""
    stayed: int
    repeats: int
    """How many of those now come twice in one round, though they should come once."""
    revealed: frozenset[int]
    shuffles: tuple[Shuffle, ...]
    seen: Mapping[int, str]
    """The face of each real card that players have named, by uid."""
    blind_from: int | None
    """The first version that now turns up a dealt card that nobody has seen. Tell nothing of what follows from it."""

    @property
    def known_dropped(self) -> tuple[Entry, ...]:
        return tuple(each for each in self.dropped if self.blind_from is None or each.line.version < self.blind_from)


def without(game: Replayer, history: Rewound, versions: Collection[int], keeping: str = "") -> Outcome:
    """`keeping` names the correction, if it keeps the later play."""
    replay, kept_by, first = _Replay(game, history), history.kept_by(), min(versions)
    removed: list[Entry] = []
    dropped: list[Entry] = []
    stayed = 0
    moves = {move.version: move for move in history.moves}
    for entry in history.entries:
        later = entry.line.version > first
        if (move := moves.get(entry.line.version)) is None:
            replay.pass_over(entry)
        elif move.version in versions:
            removed.append(move.entry)
        elif history.table.has_secrets:
            stays = (move.entry.adds_up or all(each.adds_up for each in (*removed, *dropped))) and replay.patch(move)
            stayed += stays and later
            dropped += [] if stays else [move.entry]
        elif replay.again(move, keeping if keeping and later else kept_by.get(move.version, "")):
            stayed += later
        else:
            dropped.append(move.entry)
    return Outcome(
        replay.now.parts,
        replay.now.next_uid,
        tuple(removed),
        tuple(dropped),
        stayed,
        replay.repeats,
        frozenset(replay.revealed),
        tuple(replay.shuffles),
        replay.seen,
        replay.blind_from,
    )


class _Replay:
    def __init__(self, game: Replayer, history: Rewound) -> None:
        self.game, self.secret = game, history.secret
        known = knowing(history.table, history.entries)
        self.now = replace(history.table, parts=history.start, undone_shuffles=known.undone_shuffles)
        self.shown = {*known.glimpsed}
        self.seen = history.seen
        self.unused = [entry for entry in history.entries if entry.given and game.rounds and game.rounds.is_step(entry)]
        """The steps whose arguments have yet to be used. One that now comes at another time may need another's."""
        self.revealed: set[int] = set()
        self.shuffles: list[Shuffle] = []
        self.repeats = 0
        self.blind_from: int | None = None

    def pass_over(self, entry: Entry) -> None:
        """An earlier correction, or a line that it took back. The real cards that it put back were known from then."""
        if entry.line.action in MENDS:
            cards.remember(
                draft := Draft(self.now, {}), {uid: self.seen[uid] for uid, _ in entry.named if uid in self.seen}
            )
            self.now = replace(self.now, parts=draft.parts())

    def again(self, move: Transition, keeping: str) -> bool:
        """Whether the move stays."""
        entry, rounds = move.entry, self.game.rounds
        is_as_it_was = self.now.parts == move.before
        if keeping == CORRECT_ROUND and rounds and rounds.is_step(entry) and not is_as_it_was:
            return self._step(rounds, move)
        self._use(entry)
        if is_as_it_was:
            self.now = replace(self.now, parts=move.after)
            self.revealed.update(entry.revealed)
            return True
        if entry.given is None:
            return self.patch(move)
        return self._fits(move) or (bool(keeping) and self._keep(entry, entry.line.action, entry))

    def patch(self, move: Transition) -> bool:
        """Whether the move stays, by its changes alone."""
        changes = public_changes(move.entry, self.secret)
        # A bare note may name the round that it was made in, and would be left there.
        if {change.kind for change in changes} == {"values"} and self.now.parts.tracks != move.before.tracks:
            return False
        if parts := patched(self.now.parts, changes):
            self.now = replace(self.now, parts=parts)
            self.revealed.update(move.entry.revealed)
        return parts is not None

    def _fits(self, move: Transition) -> bool:
        entry = move.entry
        draft = Draft(replace(self.now, next_uid=entry.first_uid), entry.given or {}, entry.line.seat, entry.recalled)
        if not self._ran(draft, entry.line.action):
            return False
        did, does = difference(move.before, move.after), difference(self.now.parts, parts := draft.parts())
        if (did and not does and not entry.adds_up) or _handled(did) != _handled(does):
            return False
        written = {(change.kind, change.part) for change in (*did, *does) if change.kind in ("values", "tracks")}
        noted = () if draft.independent else written - {("values", SET_ASIDE.id)}
        if any(_held(parts, kind, key) != _held(move.after, kind, key) for kind, key in noted):
            return False
        self._take(draft)
        return True

    def _step(self, rounds: Rounds, move: Transition) -> bool:
        """Players who are a step ahead tap whatever the large button offers, so it becomes the step that is due."""
        entry, action = move.entry, move.entry.line.action
        if len(rounds.steps) > 1 and rounds.due(make_view(replace(self.now, parts=move.before), ())) == action:
            action = rounds.due(make_view(self.now, ()))
        for source in self._sources(entry):
            if self._keep(entry, action, source):
                self._use(source)
                return True
        return False

    def _sources(self, entry: Entry) -> Iterator[Entry | None]:
        yield from (each for each in self.unused if each is entry)
        yield None
        yield from (each for each in self.unused if each is not entry)

    def _use(self, source: Entry | None) -> None:
        self.unused = [each for each in self.unused if each is not source]

    def _keep(self, entry: Entry, action: str, source: Entry | None) -> bool:
        """Does the action with the arguments of `source`."""
        draft = Draft(self.now, (source and source.given) or {}, entry.line.seat, entry.recalled, self.seen)
        ran = self._ran(draft, action)
        if self.blind_from is None and not self.shown.issuperset(draft.revealed):
            self.blind_from = entry.line.version
        if not ran:
            return False
        if source and draft.named.keys() - self.seen.keys():
            # The names that it was given have gone to cards that had none, so those are the ones that players saw.
            self.seen = {uid: face for uid, face in self.seen.items() if uid not in dict(source.named)} | draft.named
        self.now = replace(self.now, next_uid=draft.next_uid)
        self._take(draft)
        return True

    def _ran(self, draft: Draft, action: str) -> bool:
        try:
            self.game.run(draft, action)
        except Refusal:
            return False
        return True

    def _take(self, draft: Draft) -> None:
        self.now = replace(self.now, parts=draft.parts())
        self.revealed.update(draft.revealed)
        self.shuffles += draft.shuffles
        self.repeats += draft.repeats


def _held(parts: Parts, kind: str, key: str) -> object:
    """What a value or a track holds. Names are left out, since an earlier release's are not today's."""
    if kind == "values":
        return parts.values[key].value if key in parts.values else None
    return (parts.tracks[key].lap, parts.tracks[key].at) if key in parts.tracks else None


def _handled(changes: Sequence[Change]) -> set[object]:
    """Which cards came to or left each pile, were turned or were reordered. No face is looked at."""
    found: set[object] = set()
    for change in changes:
        if change.field == "cards":
            old, new = ({card.uid: card.seen for card in cards} for cards in (change.before, change.after))
            moved = {uid for uid in old.keys() | new.keys() if old.get(uid) != new.get(uid)}
            found.update((change.part, uid) for uid in moved)
            if not moved and list(old) != list(new):
                found.add((change.part, tuple(new)))
        elif change.field == "shuffles":
            found.add((change.part, "shuffle", change.after))
    return found
