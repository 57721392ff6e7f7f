"""Random bags are played at random. `BAGS=300` is the long form."""

import os
import random
from collections import Counter
from dataclasses import fields
from fractions import Fraction
from functools import partial
from itertools import permutations

import pytest
import tomli_w

from companion.app.tables.screens import completed
from companion.engine.content.records import written_name
from companion.engine.tables.table import MENDS
from companion.engine.views.chains import Link, Traits, endings
from companion.games.declarative.file.bag import BagSetupSpec, InsteadSpec, TokenSpec
from tests.content.examples import catalog_with
from tests.games.declarative.campaigning import Journey
from tests.games.declarative.generated_bags import data_of
from tests.support.every_field import to_json
from tests.support.random_play import attempt, carry_out, next_move
from tests.support.twins import attempt_with_twins

SEEDS = range(int(os.environ.get("BAGS", 6)))


def outputs(game, seat):
    return {"view": to_json(game.view()), "screen": to_json(completed(game.screen(), game.view()))}


def every_token(parts):
    return Counter(card.face for pile in parts.piles.values() for card in pile.cards)


def in_play(parts):
    drawn = (card for card in parts.piles["cup--drawn"].cards if card.pool)
    return Counter(card.face for card in (*parts.piles["cup"].cards, *parts.piles["cup--sealed"].cards, *drawn))


def test_the_generated_bags_use_every_word():
    text = str([data_of(seed) for seed in SEEDS])
    words = (written_name(each.name) for spec in (TokenSpec, InsteadSpec, BagSetupSpec) for each in fields(spec))
    assert [word for word in words if f"'{word}':" not in text] == []


def check_conservation(before, after, action, args):
    """No token is ever lost, and one is made only where players say that it went into the bag."""
    uids = [card.uid for pile in after.piles.values() for card in pile.cards]
    assert len(set(uids)) == len(uids)
    if action in ("undo", "redo", *MENDS):
        return
    named, made = args.get("cards", []), every_token(after) - every_token(before)
    put_in = action == "add-card" or args.get("button") == "put-one-in"
    assert not every_token(before) - every_token(after)
    assert made.total() <= put_in + named.count("not:listed")
    if action in ("add-card", "remove-card"):
        more, fewer = (after, before) if put_in else (before, after)
        assert in_play(more) == in_play(fewer) + Counter([args["card"]])
    elif args.get("button") == "take-one-out" or action in ("add", "set", "confirm", "choose-tester", "set-value"):
        assert in_play(after) == in_play(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_conservation_undo_and_secrecy(seed):
    (content, catalog), dice, data = catalog_with(tomli_w.dumps(data_of(seed))), random.Random(seed), data_of(seed)
    journey = Journey(catalog, content.id, {"players": dice.choice(data["players"])}, seed=str(seed))
    game, watched = (
        journey.sit("tracked" if seed % 3 == 2 else "dealt"),
        partial(attempt_with_twins, dice=dice, outputs=outputs),
    )
    for step in range(50):
        before, (action, args) = game.table, next_move(game, dice, "")
        if dice.random() < 0.3 and not game.view().result:
            action, args = dice.choice(["add-card", "remove-card", "confirm", "set-value", "recount"]), {}
            args = {"pile": "cup", "card": dice.choice([*game.table.parts.faces])} if "card" in action else {}
        args, refusal = carry_out(game, "", action, args, dice, attempt if action == "take-back" else watched)
        if refusal is None:
            check_conservation(before.parts, game.table.parts, action, args)
        if refusal is None and action not in ("undo", "redo") and step % 2:
            after = game.table.parts
            assert watched(game, "", "undo", {}) is None
            assert game.table.parts == before.parts, (action, args)
            assert game.do("redo") and game.table.parts == after, (action, args)
    assert game.table.version > 20
    left, kinds = in_play(game.table.parts), {token["name"].lower(): token for token in data["bag"]["tokens"]}
    journey.end("win", game)
    following = in_play(journey.sit().table.parts)
    for face in left | following:
        kind = kinds.get(face.removeprefix("cup--"), {})
        assert kind.get("once") or following[face] == min(left[face], kind.get("limit", 100)), face


def by_every_order(cards):
    """How many of their orders come to each total, or are settled each way."""
    found = Counter()
    for order in permutations(cards):
        result, names, feared, cancelled = 0, set(), set(), set()
        for value, settles, again, name, fails_with, cancels in order:
            if name in feared or fails_with in names or settles:
                result = "fail" if name in feared or fails_with in names else settles
                break
            result += value - (cancels if cancels not in cancelled else 0)
            names.add(name), feared.add(fails_with), cancelled.add(cancels)
            if not again:
                break
        found[result] += 1
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_a_chains_endings_are_those_of_every_order(seed):
    dice = random.Random(seed)

    def card(always_again):
        settles = "" if always_again else dice.choice(["", "", "", "", "fail", "succeed"])
        again = always_again or (not settles and dice.random() < 0.6)
        return dice.randint(-2, 2), settles, again, dice.choice("abc"), dice.choice("ab----"), dice.choice([0, 0, 2, 3])

    for trial in range(12):
        kinds = [card(trial == 0) for _ in range(4)]
        cards = [dice.choice(kinds) for _ in range(dice.randint(1, 6))]
        heap = [
            (Link(value, settles, again, Traits(frozenset(name), frozenset(feared), frozenset([(str(cut), -cut)]))), n)
            for (value, settles, again, name, feared, cut), n in Counter(cards).items()
        ]
        found, wanted = endings(heap, 10_000), by_every_order(cards)
        for mark in range(-12, 8):
            enough = (ways for end, ways in wanted.items() if end == "succeed" or (end != "fail" and end >= mark))
            assert found.reaching(mark) == Fraction(sum(enough), wanted.total()), cards
