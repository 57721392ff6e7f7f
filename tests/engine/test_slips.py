"""In every game, a table on which a slip was mended is like one that never slipped."""

import copy
import os
from functools import cache

import pytest

from companion.catalog import builtin
from tests.support.random_play import PLAYED, attempt
from tests.support.slips import (
    assert_alike,
    own_corrections,
    places,
    press_any,
    put_back,
    slip,
    step,
    tap,
    told_of,
    under_way,
)

SEEDS = range(int(os.environ.get("SLIPS", 16)))
BY_HAND = [name for name in PLAYED if name != "avalon"]
"""A vote that was under way can't be put back by hand. Its phase is started afresh."""


def seeds_of(name):
    """The games that are all data share their code with a player's own, so they take fewer."""
    return SEEDS[: len(SEEDS) * 2 // 5] if name != "own" and builtin.is_data(name) else SEEDS


_played = cache(under_way)


def begun(name, seed, may_sit):
    """The tests here start from the same tables, so each is played once."""
    game, dice = _played(name, seed, may_sit)
    return game.copy(), copy.copy(dice)


def slipped(name, seed, may_sit=True):
    sound, dice = begun(name, seed, may_sit)
    game = sound.copy()
    return game, sound, slip(game, dice), dice


def tap_on_both(game, sound, dice):
    """Where there are secrets nothing is played again, so a tap that met a counter's limit counts as it did."""
    was = game.table.parts.counters
    if args := tap(game, dice):
        counted = game.table.parts.counters[args["counter"]].value - was[args["counter"]].value
        attempt(sound, "", "add", {**args, "by": counted} if game.table.has_secrets else args)


@pytest.mark.parametrize("name", PLAYED)
def test_a_slip_taken_back_from_the_log_leaves_the_later_counter_taps(name):
    mended = 0
    for seed in seeds_of(name):
        game, sound, action, dice = slipped(name, seed)
        if action is None or game.entries[-1].shows_secret or game.entries[-1].seals:
            continue
        entry = game.table.version
        for _ in range(3):
            tap_on_both(game, sound, dice)
        before = game.table.parts
        game.do("take-back", entry=entry, confirm=True)
        after = game.table.parts
        game.do("undo")
        assert game.table.parts == before
        game.do("redo")
        assert game.table.parts == after
        assert_alike(game, told_of(sound, game), f"{action}, with seed {seed}")
        mended += 1
    assert mended > len(seeds_of(name)) / 2


@pytest.mark.parametrize("name", PLAYED)
def test_the_play_that_stays_is_a_game_that_could_have_been_played(name):
    stayed = went = 0
    for seed in seeds_of(name):
        game, sound, action, dice = slipped(name, seed, may_sit=False)
        if action is None:
            continue
        entry, later = game.table.version, {}
        for _ in range(6):
            if move := press_any(game, dice):
                later[game.table.version] = move
        if game.entries[entry - 1].shows_secret:
            continue
        gone = {line.version for line in game.do("take-back", entry=entry, confirm=True).log if line.struck}
        for version, (name_of_action, args) in later.items():
            if version not in gone:
                sound.do(name_of_action, **args)
        stayed, went = stayed + len(later.keys() - gone), went + len(later.keys() & gone)
        # A draw from a bag that stays keeps its token, while the other table makes a fresh one.
        if not any("tokens" in game.entries[version - 1].recalled for version in later.keys() - gone):
            assert_alike(game, told_of(sound, game), f"{action}, with seed {seed}", steps=3)
    assert stayed
    assert went


@pytest.mark.parametrize("name", BY_HAND)
def test_a_slip_put_back_by_hand(name):
    mended = 0
    for seed in seeds_of(name):
        game, sound, action, dice = slipped(name, seed)
        # Nobody can put a shuffled pile back in order, nor a broken seal.
        if action is None or places(game.table).keys() != places(sound.table).keys() or game.entries[-1].seals:
            continue
        own_corrections(name)(game, action, sound)
        put_back(game, sound, dice)
        assert_alike(game, told_of(sound, game), f"{action}, with seed {seed}")
        mended += 1
    assert mended > len(seeds_of(name)) / 2


@pytest.mark.parametrize("name", BY_HAND)
def test_several_steps_too_many_put_back_by_hand(name):
    mended = 0
    for seed in seeds_of(name):
        sound, dice = begun(name, seed, may_sit=False)
        game = sound.copy()
        for _ in range(dice.randint(2, 4)):
            step(game, dice)
        extra = game.entries[len(sound.entries) :]
        if places(game.table).keys() != places(sound.table).keys():
            continue
        for entry in reversed(extra):
            own_corrections(name)(game, entry.line.action, sound)
        put_back(game, sound, dice)
        assert_alike(game, told_of(sound, game), f"{[entry.line.action for entry in extra]}, with seed {seed}")
        mended += 1
    assert mended > len(seeds_of(name)) / 8
