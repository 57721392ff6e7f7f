"""Two tables are played alike but for Daqan's secrets. Nobody else may be able to tell them apart."""

import random

import pytest

from companion.engine.errors import Refusal
from companion.engine.rules.arguments import Ask
from companion.engine.tables.table import dumps
from tests.games.runewars.seated import THREE, seated
from tests.support.every_field import to_json

AREAS = ("1A", "2B", "3C", "4D")
SECRETS = ("order", "bid", "ledger", "note")
PUBLIC = (
    *("reveal-orders", "reveal-bids") * 3,
    *("next-season", "cancel-bids", "break-tie", "correct-order", "claim"),
    *("resolve-claim", "withdraw-claim", "eliminate", "reinstate", "reshuffle-fate", "set-track", "set"),
    *("undo", "undo", "redo", "finish", "play-on"),
    *("take-back",) * 5,
    *("next-season", "reopen-claim", "forget-tie", "deal-fate", "draw-fate"),
)


def answer(field, dice):
    if field.kind == "choice":
        return dice.choice(field.answers).value
    if field.kind == "consent":
        return True
    if field.name == "entry":
        return dice.randint(max(1, field.maximum - 12), field.maximum)
    return dice.choice(AREAS) if field.kind == "text" else dice.randint(field.minimum, min(field.maximum, 8))


def attempt(table, action, seat, dice):
    """Answers each question at random, and gives all that the player was told on the way."""
    args, told = {}, []
    while True:
        try:
            table.do(action, seat, **args)
        except Ask as question:
            told.append(to_json([question.title, [*question.notes.items()], question.message, question.fields]))
            args |= {field.name: answer(field, dice) for field in question.fields}
        except Refusal as refusal:
            return [*told, refusal.status, refusal.message, refusal.errors]
        else:
            return [*told, "done"]


def act_in_secret(table, action, dice):
    """Daqan's own ledger may refuse a change, which nobody else learns of, so they try another."""
    while (told := attempt(table, action, "daqan", dice))[-1] != "done" and action == "ledger":
        if table.view().result:
            break
    return told[-1]


def outputs(table, seat):
    view = table.view(seat)
    return to_json([view, table.rules.screen(view)])


@pytest.mark.parametrize("seed", range(9))
def test_nobody_else_can_tell_one_seats_secrets(seed):
    seats = THREE[: seed % 3 + 1]
    tables, others = [seated(*seats, exploration=True) for _ in range(2)], ("", *seats[1:])
    dice, hands, differing = random.Random(seed), [random.Random(f"{seed}{side}") for side in "ab"], 0
    looked_at, differs = None, False
    for step in range(130):
        seat = dice.choice((*others, "daqan"))
        action = dice.choice((*SECRETS, "undo", "redo") if seat == "daqan" else SECRETS * 3 + PUBLIC)
        if tables[0].view().result:
            action = "undo"
        if seat == "daqan" and action in SECRETS:
            told = [act_in_secret(table, action, hand) for table, hand in zip(tables, hands, strict=True)]
        else:
            kind = action.removeprefix("reveal-").removesuffix("s")
            if action.startswith("reveal-") and tables[0].view().values[f"{kind}-daqan"].is_set:
                told = reveal(tables, action, kind, seat, step)
            else:
                told = [attempt(table, action, seat, random.Random(step)) for table in tables]
        assert told[0] == told[1], action
        # Many actions are refused, and leave the tables that were compared last.
        if looked_at != (now := [dumps(table.table) for table in tables]):
            for viewer in others:
                assert outputs(tables[0], viewer) == outputs(tables[1], viewer), action
            looked_at, differs = now, differing <= 60 and outputs(tables[0], "daqan") != outputs(tables[1], "daqan")
        differing += differs
    assert differing > 60


def reveal(tables, action, kind, seat, step):
    """A reveal must ask and refuse alike whatever is sealed. Then, as it ends the secret, both show the same one."""
    trials = []
    for table in tables:
        kept = table.table, list(table.entries)
        trials.append(attempt(table, action, seat, random.Random(step)))
        table.table, table.entries = kept
    assert trials[0] == trials[1]
    for table in tables:
        attempt(table, kind, "daqan", random.Random(step))
    return [attempt(table, action, seat, random.Random(step)) for table in tables]
