"""Taking back one line of the log, however long ago. Later play that rests on it goes too, unless players keep it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg, nmsg
from companion.engine.rules.arguments import Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.mending import OTHER_CARDS, SEALS_DROPPED, listed, mend
from companion.engine.rules.replay import Outcome, Replayer, without
from companion.engine.rules.rewinding import Rewound, back_to, sealed_since
from companion.engine.tables.parts import Value
from companion.engine.tables.table import MENDS, SHARED, TAKE_BACK, Entry
from companion.engine.tables.undo import STILL_KNOWN, ballots_before, standing

_KEEP = Field("keep", msg("Take back only this line, and keep the later play"), "consent", optional=True)
_MISNAMED = Field("misnamed", msg("We tapped the wrong card, so forget it"), "flag", optional=True)


def take_back(game: Replayer, draft: Draft) -> None:
    table = draft.table
    version = draft.args.number("entry", msg("Which line of the log?"), 1, max(table.version, 1))
    history = back_to(table, version, game.fetch)
    target = _target(game, history, version)
    if draft.args.optional(_MISNAMED):
        history = replace(
            history, seen={uid: face for uid, face in history.seen.items() if uid not in dict(target.named)}
        )
    draft.keeps = bool(draft.args.optional(_KEEP))
    outcome = without(game, history, {version}, TAKE_BACK if draft.keeps else "")
    seals = [] if target.adds_up else sealed_since(table, version, game.fetch)
    confirm = Field("confirm", msg("Take them all back") if outcome.dropped else msg("Take it back"), "consent")
    if not draft.args.optional(confirm) and not draft.keeps:
        raise _question(game, history, outcome, seals, confirm)
    draft.say(msg("Took back: {line}", line=target.line.text))
    mend(game, draft, history, outcome, seals)


def _target(game: Replayer, history: Rewound, version: int) -> Entry:
    if any(version in entry.takes_back for entry in history.entries):
        raise NotNow(msg("That has been taken back already."), "entry")
    if history.table.version and game.fetch(version).owner != SHARED:
        raise NotNow(msg("That is a seat's secret. Only Undo, on that seat's phone, takes it back."), "entry")
    if all(entry.line.version != version for entry in history.entries):
        raise NotNow(msg("That line has been undone already, or is no move in the game."), "entry")
    mark, entry = next(each for each in standing(history.table.undo[SHARED], game.fetch) if each[0].version == version)
    if entry.line.action in MENDS:
        raise NotNow(msg("To put back what was taken back, use Undo."), "entry")
    if entry.shows_secret or (mark.final and entry.given is None):
        raise NotNow(msg("That showed a seat's secret, so it is final. Correct it by hand instead."), "entry")
    return entry


def _question(game: Replayer, history: Rewound, outcome: Outcome, seals: Sequence[Value], confirm: Field) -> Ask:
    (target,), dropped = outcome.removed, outcome.known_dropped
    fields = [_MISNAMED] if target.named else []
    notes: dict[Text, Sequence[Text]] = {target.line.text: ()}
    table = history.table
    unseals = bool(seals) or (not target.adds_up and ballots_before(table, target.line.version) != table.ballots)
    if dropped:
        notes[msg("These rest on it:")] = listed(dropped)
        kept = without(game, history, {target.line.version}, TAKE_BACK)
        if len(kept.known_dropped) < len(dropped):
            fields.append(_KEEP)
            notes |= _cost_of_keeping(kept)
        if game.rounds and game.rounds.is_step(target) and not table.has_secrets:
            notes[
                msg("If the table has run ahead of your game, cancel this and tap the round at the top instead.")
            ] = ()
    if outcome.stayed and outcome.blind_from is None:
        notes[nmsg("One later action stays.", "{count} later actions stay.", outcome.stayed)] = ()
    elif not (dropped or unseals or outcome.blind_from):
        notes[msg("Nothing else changes.")] = ()
    if any(entry.revealed for entry in (target, *dropped)):
        notes[msg("Cards that were shown stay known.")] = ()
    if any(entry.tells for entry in (target, *dropped)):
        notes[STILL_KNOWN] = ()
    if unseals:
        notes[SEALS_DROPPED] = ()
    return Ask(msg("Take this back?"), [*fields, confirm], notes)


def _cost_of_keeping(kept: Outcome) -> dict[Text, Sequence[Text]]:
    notes: dict[Text, Sequence[Text]] = {
        msg("If they really happened, keep them. They take the cards that would have come."): ()
    }
    if kept.known_dropped:
        notes[msg("These go in either case:")] = listed(kept.known_dropped)
    if kept.blind_from is not None:
        notes[OTHER_CARDS] = ()
    return notes
