"""Every game, played at random: no card is lost, undo and redo are exact, and nothing hidden shows."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from companion.catalog import builtin
from companion.engine.errors import NotNow
from companion.engine.rules import play
from companion.engine.tables.table import MENDS
from companion.store.tables import Stored
from companion.web.rendering.frames import Frames
from tests.support.random_play import PLAYED, attempt, carry_out, next_move, playing, seats_of, start
from tests.support.twins import Leak, attempt_with_twins

STEPS = 60
SEEDS = range(6)


@pytest.fixture
def outputs(app):
    """What the API, the page and both kinds of stream are made of."""
    frames = Frames(playing, app.jinja_env, "")

    def sent_to(game, seat):
        stored = Stored("id", "key", game.table, tuple(entry.line for entry in game.entries[-50:]))
        sent = {"JSON": frames.json(stored, seat).decode(), "page": frames.page(stored, seat).whole.decode()}
        return sent | {"turn": repr(frames.secrets(stored, seat)) if seat else ""}

    with app.test_request_context():
        yield sent_to


def deck_of_parts(parts):
    return Counter(card.face for pile in parts.piles.values() for card in pile.cards)


def deck_of(game):
    return deck_of_parts(game.table.parts)


def play_at_random(name, seed, outputs):
    game, dice = start(name, seed)
    # A deck that the app deals on request comes whole with its piles, and goes whole if that is undone.
    decks, watched = (
        {frozenset(game.table.parts.piles): deck_of(game)},
        partial(attempt_with_twins, dice=dice, outputs=outputs),
    )
    if game.table.has_secrets:
        # These twins differ in every card that is not public. Those of tests/secrecy/ leave each seat what it knows.
        watched = attempt
    for step in range(STEPS):
        seat = dice.choice(seats_of(game))
        before, (action, args) = game.table, next_move(game, dice, seat)
        args, refusal = carry_out(game, seat, action, args, dice, watched)
        assert refusal is None or game.table is before
        deck = deck_of(game)
        if "add-card" in game.rules.moves:
            # Such a game makes a token where none is spare. test_generated_bags.py accounts for each one.
            assert action in ("undo", *MENDS) or not deck_of_parts(before.parts) - deck, (action, args)
        else:
            assert decks.setdefault(frozenset(game.table.parts.piles), deck) == deck, (action, args)
        # Redo can't bring back a ballot that Undo has dropped.
        is_done = refusal is None and action not in ("undo", "redo") and not game.table.ballots
        if is_done and game.view(seat).undo is not None and step % 2:
            after = game.table.parts
            assert watched(game, seat, "undo", {}) is None
            assert game.table.parts == before.parts, (action, args)
            game.do("redo", seat)
            assert game.table.parts == after, (action, args)
    assert game.table.version > STEPS // 3


def seeds_of(name):
    """The games that are all data share their code with a player's own, so each is dealt once and tracked once."""
    usual = 2 if name != "own" and builtin.is_data(name) else 3
    return range(int(os.environ.get("RANDOM_GAMES", usual)))


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in PLAYED for seed in seeds_of(name)])
def test_random_play(outputs, name, seed):
    play_at_random(name, seed, outputs)


def hidden_tops(draft):
    return [pile.cards[0].face for pile in draft.piles.values() if pile.cards and not pile.cards[0].seen]


def seals(draft):
    return [value.value for value in draft.values.values() if value.secrecy == "sealed" and value.value is not None]


def log_hidden_tops(draft):
    draft.say(f"On top: {hidden_tops(draft)}.")


def log_own_seal(draft):
    if draft.secret:
        draft.say(
            f"Sealed: {[v.value for v in draft.values.values() if v.secrecy == 'sealed' and v.owner == draft.seat]}."
        )


def log_private_values(draft):
    if not draft.secret:
        draft.say(f"Noted: {[value.value for value in draft.values.values() if value.secrecy == 'private']}.")


def refuse_with_hidden_tops(draft):
    if draft.table.version > 2:
        raise NotNow(f"Not with {hidden_tops(draft)} on top.")


def refuse_with_seals(draft):
    if seals(draft) and not draft.secret:
        raise NotNow(f"Not while {seals(draft)} are sealed.")


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        ("spirit-island", log_hidden_tops),
        ("sylvion", log_hidden_tops),
        ("own", log_hidden_tops),
        ("own", refuse_with_hidden_tops),
        ("runewars", log_own_seal),
        ("runewars", log_private_values),
        ("runewars", refuse_with_seals),
    ],
)
def test_random_play_finds_a_leak_that_is_put_in(monkeypatch, outputs, name, leak):
    act = play.act

    def leaking(rules, *request):
        def settle(draft):
            rules.settle(draft)
            leak(draft)

        return act(replace(rules, settle=settle), *request)

    def play_every_seed():
        for seed in SEEDS:
            play_at_random(name, seed, outputs)

    monkeypatch.setattr(play, "act", leaking)
    with pytest.raises(Leak):
        play_every_seed()
