"""A table's twin differs from it in all that one viewer may not know. Both take the same action, and must look alike.

Each action gets a fresh twin, since the cards that it turns up have to be the same on both.
"""

from collections import Counter, defaultdict
from dataclasses import replace

from companion.engine.tables.table import MENDS, SHARED
from tests.support.random_play import attempt, carry_out, seats_of

BREAK_SEALS = ("reveal-orders", "reveal-bids")
"""The only actions that may show what was sealed."""
DRAW_LOTS = ("explore", "draw", *MENDS)
"""The only actions that may show a pick made from the table's secret, such as an Escalation's terrain or, in
mending, a shuffle that has been seen."""


class Leak(AssertionError):
    """Something that a viewer gets depends on what they may not know."""


def _hidden(table):
    """By uid, each card that nobody has seen, with its pile."""
    placed = ((card, pile.id) for pile in table.parts.piles.values() for card in pile.cards)
    return {card.uid: (card, pile) for card, pile in placed if not card.seen and card.uid not in table.glimpsed}


def _uids(table):
    return {card.uid for pile in table.parts.piles.values() for card in pile.cards}


def _shuffled(game):
    changes = (change for entry in game.entries if entry.shuffles for change in entry.changes)
    return {card[0] for change in changes if change.field == "cards" for card in change.after}


def _stood_in(game):
    """Real cards whose stand-ins have changed places. With one face changed alone, the log would hold another deck."""
    changes = (change for entry in game.entries for change in entry.changes if change.field == "cards")
    held = {tuple(card[:2]) for change in changes for card in (*change.before, *change.after)}
    return {uid for uid, faces in Counter(uid for uid, _ in held).items() if faces > 1}


def _other_faces(before, after, shown, fixed, dice):
    """Other faces for the cards that stay hidden, by uid and true face. Every pool keeps the faces it holds."""
    alike, still, present = defaultdict(list), _hidden(after), _uids(after)
    for uid, (card, pile) in _hidden(before).items():
        if uid in fixed:
            continue
        if uid in still and still[uid][0].face == card.face:
            alike[card.pool, still[uid][0].pool].append(card)
        elif uid not in present and uid not in shown:
            # A shuffle gives its cards new uids, and the table knows which pile went into it.
            alike[card.pool, "shuffled", pile].append(card)
    faces = {}
    for cards in alike.values():
        others = dice.sample([card.face for card in cards], len(cards))
        faces |= {(card.uid, card.face): face for card, face in zip(cards, others, strict=True)}
    return faces


def _other_value(value, opening):
    """Another that the game could hold: a neighbouring number in a seal, or a private value as it began."""
    if value.secrecy == "sealed":
        return value.value - 1 if value.value > 1 else value.value + 1
    return opening.parts.values[value.id].value


def _other_entry(entry, viewer, faces):
    """The entry as the twin would have stored it, so that undo puts back the twin's cards."""

    def refaced(stored):
        if not isinstance(stored, list):
            return stored
        if len(stored) > 1 and isinstance(stored[0], int) and isinstance(stored[1], str):
            return [stored[0], faces.get((stored[0], stored[1]), stored[1]), *stored[2:]]
        return [refaced(item) for item in stored]

    changes = tuple(type(change)(*map(refaced, change)) if "piles" in change else change for change in entry.changes)
    line = entry.line._replace(whisper="Another.") if entry.line.whisper and entry.line.seat != viewer else entry.line
    return replace(entry, line=line, changes=changes)


def twin_of(game, viewer, dice, later=None, action=""):
    """`later` is the game one action on: what that action showed is the same in the twin."""
    table, after = game.table, (later or game).table
    entry = later.entries[-1] if later else None
    # A correction makes the log's shuffles again, from the cards that went into them, so those must stay as they fell.
    fixed = _shuffled(game) | _stood_in(game) if action in MENDS else set()
    faces = _other_faces(table, after, entry.revealed if entry else (), fixed, dice)
    piles = {
        key: replace(pile, cards=tuple(card._replace(face=faces.get(card[:2], card.face)) for card in pile.cards))
        for key, pile in table.parts.piles.items()
    }
    values = dict(table.parts.values)
    for key, value in table.parts.values.items():
        broken = entry and entry.line.action in BREAK_SEALS and after.parts.values.get(key) != value
        if value.secrecy != "public" and value.owner != viewer and value.value is not None and not broken:
            values[key] = replace(value, value=_other_value(value, game.opening))
    shuffled_and_shown = _uids(after) - _uids(table) - _hidden(after).keys()
    # Where a shuffled pile has several backs, everyone sees how they fell.
    backs_shown = len({card.back for uid, (card, _) in _hidden(after).items() if uid not in _uids(table)}) > 1
    # A bag's draws come straight from the table's secret.
    from_a_bag = any(key.endswith("--draws") and counter.value for key, counter in after.parts.counters.items())
    same_luck = from_a_bag or shuffled_and_shown or backs_shown or action in DRAW_LOTS
    twin = game.copy()
    twin.table = replace(
        table,
        secret=table.secret if same_luck else "another",
        parts=replace(table.parts, piles=piles, values=values),
    )
    twin.entries = [_other_entry(each, viewer, faces) for each in game.entries]
    return twin


def compare(what, ours, theirs):
    if ours != theirs:
        at = next((n for n, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), 0)
        around = slice(max(0, at - 120), at + 120)
        raise Leak(f"{what} depends on a secret:\n  table: {ours[around]}\n  twin:  {theirs[around]}")


def _told(refusal):
    # Not as JSON, since a question's notes have Texts for keys.
    return "It was done." if refusal is None else f"{type(refusal).__name__} {vars(refusal)!r}"


def attempt_with_twins(game, seat, action, args, dice, outputs):
    """As `attempt`, but raises `Leak` if anyone could tell the table from a twin that took the same action.

    `outputs(game, viewer)` gives each text that the viewer is sent, by name.
    """
    before, step = game.copy(), f"{action} {args} by {seat or 'the shared screen'}"
    if refusal := attempt(game, seat, action, args):
        other = attempt(twin_of(before, seat, dice, action=action), seat, action, args)
        compare(f"The refusal of {step}", _told(refusal), _told(other))
        return refusal
    secret = game.entries[-1].owner != SHARED
    viewers = seats_of(game)
    for viewer in dict.fromkeys([seat, dice.choice([each for each in viewers if each != seat] or viewers)]):
        twin = twin_of(before, viewer, dice, game, action)
        if secret and viewer != seat:
            # What the seat chose is itself the secret, so on the twin it chooses afresh.
            tries = (carry_out(twin, seat, action, {}, dice)[1] for _ in range(50))
            assert any(refused is None for refused in tries), f"The twin found no other way to {step}."
        else:
            compare(f"The answer to {step}", _told(None), _told(attempt(twin, seat, action, args)))
        ours, theirs = outputs(game, viewer), outputs(twin, viewer)
        for name in ours:
            compare(f"After {step}, the {name} of {viewer or 'the shared screen'}", ours[name], theirs[name])
    return None
