"""Generated games that ask about the table in play: no card is lost, undo is exact, and nothing hidden shows."""

import random
from functools import cache, partial

import pytest

from companion.catalog import own
from companion.engine.messages import english
from tests.games.declarative.generated_play import data_of, game_of
from tests.games.declarative.test_effects import SEEDS, deck_of, outputs
from tests.support.random_play import attempt, carry_out, next_move
from tests.support.sitting import LongSitting
from tests.support.twins import attempt_with_twins

WORDS = (
    *("'if'", "'at_least'", "'at_most'", "'round'", "'drawn'", "['Pace', -1]", "'values': {'players'", "'endings'"),
    *("'who': 'each'", "'who': 'one'", "'per_player'", "'supply'", "'shown': False", "'states'", "'if-needed'"),
    *("'keep'", "'highest'", "'lowest'", "'seen'", "'optional': True", "'restore'", "'stray'"),
)
HAPPENINGS = {
    "a card was kept": lambda action, args, said: "Kept " in said,
    "effects waited": lambda action, args, said: action == "go-on",
    "a player was named": lambda action, args, said: "player" in args,
    "a player's own counter changed": lambda action, args, said: action == "press" and "Life (" in said,
    "a card wore out": lambda action, args, said: "Gone: " in said,
    "a card was restored": lambda action, args, said: ": Dry." in said or ": Wet." in said,
    "real cards were counted": lambda action, args, said: "came" in args,
    "the count was put right": lambda action, args, said: "didn't allow for that" in said,
    "a tap went through a phase": lambda action, args, said: ": Dawn." in said and ": Dusk." in said,
    "the supply was used": lambda action, args, said: "Shuffled Bless into" in said,
}


def sit(seed, mode, secret):
    content, catalog = game_of(seed)
    return LongSitting(content.id, {"players": 1 + seed % 3}, mode, secret, catalog)


@cache
def played(seed):
    """Checks the properties at every step, and gives what happened."""
    game, dice, happened = sit(seed, "tracked" if seed % 4 == 3 else "dealt", str(seed)), random.Random(seed), set()
    deck, watched = deck_of(game), partial(attempt_with_twins, dice=dice, outputs=outputs)
    for step in range(36):
        before, (action, args) = game.table, next_move(game, dice, "")
        args, refusal = carry_out(game, "", action, args, dice, attempt if action == "take-back" else watched)
        assert deck_of(game) == deck, (action, args)
        if refusal is None:
            said = english(game.entries[-1].line.text)
            happened |= {name for name, test in HAPPENINGS.items() if test(action, args, said)}
        if refusal is None and action not in ("undo", "redo") and step % 3 == 0:
            after = game.table.parts
            assert watched(game, "", "undo", {}) is None
            assert game.table.parts == before.parts, (action, args)
            assert game.do("redo") and game.table.parts == after, (action, args)
    return happened


@pytest.mark.parametrize("seed", SEEDS)
def test_conservation_undo_and_secrecy(seed):
    assert played(seed)


def test_the_games_use_every_word_and_play_reaches_each():
    text = str([*map(data_of, SEEDS)])
    assert [word for word in WORDS if word not in text] == []
    assert set().union(*map(played, SEEDS)) == HAPPENINGS.keys()


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_beside_real_cards_two_tables_that_were_told_the_same_look_the_same(seed):
    one, other, dice = sit(seed, "tracked", "a"), sit(seed, "tracked", "b"), random.Random(seed)

    def both(game, seat, action, args):
        refusals = [attempt(each, seat, action, args) for each in (one, other)]
        assert len({str(refusal) for refusal in refusals}) == 1
        return refusals[0]

    for _ in range(25):
        carry_out(one, "", *next_move(one, dice, ""), dice, both)
        assert outputs(one, "") == outputs(other, "")


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_such_a_file_reads_back_as_it_was_stored(seed):
    content, _ = game_of(seed)
    assert own.understand(own.written(content)) == content
