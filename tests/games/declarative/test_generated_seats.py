"""Games that use every word for seats, played at random: no card is lost, undo is exact, and play never jams."""

import os
import random
from collections import Counter
from dataclasses import fields

import pytest

from companion.catalog import own
from companion.engine.content.records import written_name
from companion.engine.messages import english
from companion.games.declarative.file import seat_parts
from companion.games.declarative.file.seats import SEAT_FIELDS
from companion.games.declarative.seats.effects import SeatedChain
from tests.games.declarative.generated_seats import data_of, game_of
from tests.support.random_play import carry_out, next_move
from tests.support.sitting import Sitting
from tests.support.slips import step

SEEDS = range(int(os.environ.get("SEATED_GAMES", "6")))
MOVES = ("Dealt", "face down", "passed", "played", "discarded", "showed")
"""What the log says once cards have really moved, as an effect may find nothing to work on."""


def tables_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(item)


def test_they_use_every_word():
    files = [data_of(seed) for seed in range(12)]
    effects = [table for table in tables_in(files) if "do" in table]
    for verb, (needed, optional) in SEAT_FIELDS.items():
        used = {name for effect in effects if effect["do"] == verb for name in effect}
        # `but` means the same beside every verb.
        assert {*map(written_name, (*needed, *optional))} - {"but"} <= used, verb
    words = {name for table in tables_in(files) for name in table}
    records = [each for name, each in vars(seat_parts).items() if name.endswith("Spec")]
    every = {written_name(each.name) for record in records for each in fields(record)}
    assert every - words == {"unless"}
    assert {vote["shown"] for file in files for vote in file["votes"][1:]} == {"names", "count", "nothing"}


def test_a_file_that_is_written_out_reads_the_same():
    content, _ = game_of(0)
    assert own.understand(own.written(content)).id == content.id


def seated(seed):
    content, catalog = game_of(seed)
    game = Sitting(content.id, {"players": 3 + seed % 2}, ("dealt", "tracked")[seed % 3 == 0], str(seed), catalog)
    for seat in list(game.table.parts.seats):
        game.sit(seat)
    return game, random.Random(seed)


def every_card(game):
    return Counter(card.face for pile in game.table.parts.piles.values() for card in pile.cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_is_lost_and_undo_is_exact(seed):
    game, dice = seated(seed)
    cards, seats = every_card(game), list(game.table.parts.seats)
    for _ in range(60):
        seat = dice.choice(game.screen().waiting or ["", *seats])
        before, (action, args) = game.table, next_move(game, dice, seat)
        args, refusal = carry_out(game, seat, action, args, dice)
        assert every_card(game) == cards, (action, args)
        assert refusal is None or game.table is before
        if refusal is None and action not in ("undo", "redo", "vote") and dice.random() < 0.5:
            after = game.copy()
            assert game.do("undo", seat) and game.table.parts == before.parts, (action, args)
            assert game.do("redo", seat) and game.table.parts == after.table.parts, (action, args)
    assert game.table.version > 20


def test_ordinary_play_always_leads_on_through_every_verb_and_loses_no_card(monkeypatch):
    begun, begin, moves = set(), SeatedChain._begin, set()
    monkeypatch.setattr(SeatedChain, "_begin", lambda chain, effect: begun.add(effect.do) or begin(chain, effect))
    for seed in SEEDS:
        game, dice = seated(seed)
        cards, buttons = every_card(game), [f"do-{n}" for n in range(len(data_of(seed)["buttons"]))]
        for _ in range(25):
            version = game.table.version
            if buttons and "later" not in game.table.parts.values:
                game.do("press", button=buttons.pop())
            step(game, dice)
            assert game.table.version > version, game.shown()
            assert every_card(game) == cards
        moves |= {word for entry in game.entries for word in MOVES if word in english(entry.line.text)}
    assert begun | {"end"} == SEAT_FIELDS.keys()
    assert moves == {*MOVES}
