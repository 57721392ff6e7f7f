"""The tables of each game that have the most on screen, which every test of layout plays.

A game lists them in `tests/games/GAME/variants.py`, as `VARIANTS`: a name for each, with its `Variant`.
"""

import importlib
import random
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.support.random_play import CATALOG, OWN_GAME, PLAYED, carry_out, seats_of
from tests.support.sitting import LongSitting
from tests.support.slips import folder_of, press_any, step, tap
from tests.support.taught import with_every_lesson


@dataclass(frozen=True)
class Variant:
    choices: dict
    mode: str = "dealt"
    opening: tuple = ()
    """Actions, each with its arguments, that are taken before the game is watched."""
    seat: str = ""
    """The seat whose phone is watched. Every seat is then taken."""
    rolled: dict = field(default_factory=dict)
    """Constraints for rolling what `choices` leaves out."""
    game: str = ""
    """Where several games share a folder of tests, the one that it is for."""
    taught: bool = False
    """Its shelf knows every card that can be taught."""
    content: str = OWN_GAME.id
    """For a player's own game, the id of its file."""
    until: Callable = lambda view: False
    """For one stage of a game: the watching stops short of the first View of which this is true."""


def every_variant():
    return {
        f"{game}-{name}": (game, variant)
        for game in PLAYED
        for name, variant in importlib.import_module(f"tests.{folder_of(game)}.variants").VARIANTS.items()
        if variant.game in ("", game)
    }


def whole_game(name, variant, seed=0, most=120):
    """Gives the table at its first turn and after each action, up to a proposed ending if play reaches one."""
    game_id, dice = variant.content if name == "own" else name, random.Random(seed)
    choices = CATALOG.roll(game_id, variant.choices, variant.rolled, "layout").choices
    game = LongSitting(game_id, choices, variant.mode, catalog=CATALOG)
    if variant.taught:
        with_every_lesson(game)
    for action, args in variant.opening:
        assert carry_out(game, "", action, args, dice)[1] is None
    for seat in list(game.table.parts.seats) if variant.seat else ():
        game.sit(seat)
    assert variant.seat in seats_of(game)
    yield game
    for _ in range(most):
        version = game.table.version
        dice.choice([step, step, step, tap, press_any])(game, dice)
        if variant.until(game.view()):
            return
        if game.table.version > version:
            yield game
        if game.view().proposal:
            if dice.random() < 0.4:
                return
            game.do("play-on")
            yield game
