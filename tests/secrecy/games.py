"""The games that the twins play, each from a seed."""

import random
from functools import cache

from tests.games.avalon import by_hand
from tests.games.declarative import generated_seats
from tests.secrecy.twin_play import QuickSitting, TwinPlay


def avalon(witness, seed, steps):
    dice, players = random.Random(seed), 5 + seed % 6
    mix = dice.choice([mix for mix in by_hand.EVERY_MIX if by_hand.roles(players, mix)])
    choices = {"players": players, "lady_of_the_lake": seed % 3 != 1, **dict.fromkeys(mix, True)}
    return TwinPlay(witness, lambda secret: QuickSitting("avalon", choices, secret=secret), seed).play(steps)


generated_game = cache(generated_seats.game_of)


def generated(witness, seed, steps):
    (content, catalog), choices = generated_game(seed), {"players": 3 + seed // 2 % 2}
    return TwinPlay(witness, lambda secret: QuickSitting(content.id, choices, "dealt", secret, catalog), seed).play(
        steps
    )
