"""What both corrections end with: saying what one would cost, and making it an ordinary entry that Undo reverses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.engine.messages import Text, msg, nmsg
from companion.engine.rules import cards, putting_back
from companion.engine.rules.draft import Draft
from companion.engine.rules.replay import Outcome, Replayer
from companion.engine.rules.rewinding import Rewound
from companion.engine.tables.parts import KINDS, Parts, Value
from companion.engine.tables.table import Entry
from companion.engine.tables.undo import STILL_KNOWN, ballots_before, knowing

_MOST_LISTED = 12

SEALS_DROPPED = msg("What has been sealed since is dropped unseen, to be chosen again.")
OTHER_CARDS = msg("Some later draws will take other cards, which nobody has seen yet.")


def listed(entries: Sequence[Entry]) -> list[Text]:
    more = len(entries) - _MOST_LISTED
    return [
        *(entry.line.text for entry in entries[:_MOST_LISTED]),
        *([msg("And {count} more.", count=more)] if more > 0 else []),
    ]


def mend(game: Replayer, draft: Draft, history: Rewound, outcome: Outcome, seals: Sequence[Value]) -> None:
    """Call it once the draft has said what was corrected."""
    table, gone = history.table, (*outcome.removed, *outcome.dropped)
    secrets = {key: table.parts.values[key] for key in history.secret}
    _write(draft, replace(outcome.parts, values={**outcome.parts.values, **secrets}))
    draft.put(*(replace(seal, value=None) for seal in seals))
    draft.next_uid = outcome.next_uid
    draft.takes_back = tuple(sorted(entry.line.version for entry in gone))

    shown = {uid for entry in history.entries for uid in entry.revealed}
    known = knowing(table, (*gone, *(entry for entry in history.entries if entry.shuffles)))
    draft.table = replace(known, glimpsed=tuple(sorted({*table.glimpsed, *(shown - outcome.revealed)})))
    draft.revealed = sorted(outcome.revealed - shown)
    draft.shuffles = list(outcome.shuffles)
    cards.remember(draft, outcome.seen)
    draft.named = dict(outcome.seen)

    if outcome.dropped:
        draft.say(nmsg("One later action went with it.", "{count} later actions went with it.", len(outcome.dropped)))
    if not outcome.removed[0].adds_up:
        draft.ballots = ballots_before(table, outcome.removed[0].line.version)
    if seals or draft.ballots != table.ballots:
        draft.say(SEALS_DROPPED)
    # Whether a hand was written to may depend on who peeked at it, so that must not decide this.
    draft.tells = any(entry.tells for entry in gone)
    if draft.tells:
        draft.say(STILL_KNOWN)
    draft.to_put_back = putting_back.instructions(draft, table.parts, game.screen(draft.view()).dealt)
    draft.said += draft.to_put_back


def _write(draft: Draft, parts: Parts) -> None:
    for kind in KINDS:
        old: Mapping[str, object] = getattr(draft, kind)
        new = getattr(parts, kind)
        for key in [key for key in old if key not in new]:
            draft.remove(getattr(draft, kind)[key])
        draft.put(*(part for key, part in new.items() if old.get(key) != part))
