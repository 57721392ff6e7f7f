"""Setups to print: a wide spread of each game's, and the smallest and largest of them."""

import contextlib
import os
from functools import cache

from companion.catalog import builtin
from companion.catalog.catalog import Catalog
from companion.engine.errors import Invalid
from companion.printing import orders, pdf
from tests.printing.reading import Pdf
from tests.support.every_field import to_json
from tests.support.shared import made_once

CATALOG = Catalog()
GAMES = list(builtin.prefixes())
WHOLE = bool(os.environ.get("WHOLE_KITS"))
"""Renders every card on both papers, which takes minutes."""
ADDRESS = "http://192.168.100.200:8000"
PRINTED_CODES = ("DES1", "DES2")
"""They are on cards in the box, and are the same in every language."""

NO_PANGO = """
import sys, cffi

def dlopen(ffi, name, flags=0, real=cffi.FFI.dlopen):
    if "pango" in name.lower():
        raise OSError(f"cannot load library {name}")
    return real(ffi, name, flags)

cffi.FFI.dlopen = dlopen
"""
"""Python that makes its process a host without Pango."""


def _with_everything(game, choices):
    """Every box, and every variant that the others allow."""
    for option in game.options:
        if option.kind in ("set", "flag"):
            with contextlib.suppress(Invalid):
                everything = list(option.by_value) if option.kind == "set" else True
                choices = game.setup({**choices, option.id: everything}).choices
    return game.setup(choices)


@cache
def spread(game_id):
    return made_once(f"spread-{game_id}", lambda: _spread(game_id))


def _spread(game_id):
    game = CATALOG.game(game_id)
    fewest, most = min(game.seatings), max(game.seatings)
    found = [game.setup({}), *(game.setup(choices) for seats in (fewest, most) for choices in game.tour(seats))]
    boxes = {option.id: list(option.by_value) for option in game.options if option.kind == "set"}
    for seed in range(40):
        rolled = CATALOG.roll(game_id, {**game.seatings[most if seed % 4 else fewest], **boxes}, {}, str(seed))
        found += (rolled, _with_everything(game, rolled.choices))
    return sorted({setup.code: setup for setup in found}.values(), key=lambda setup: len(to_json(setup)))


def extreme(game_id, which):
    return spread(game_id)[0 if which == "smallest" else -1]


def order_for(printable, setup, paper="a4"):
    return orders.of_setup(printable, CATALOG.game(setup.game), setup, paper, ADDRESS)


def printed(order):
    return Pdf(pdf.render(order))


def link(setup):
    return f"{ADDRESS}/s/{setup.code}"


def most_pages(setup):
    """One page, but for Spirit Island against two adversaries."""
    return 2 if setup.choices.get("supporting_adversary") else 1


def wording(setup):
    """What the sheet and the cards must both say."""
    yield from (setup.title, setup.subtitle, *setup.win, *setup.lose, *setup.notes)
    for step in setup.steps:
        yield from (step.title, step.text, step.check, *(() if step.drawn else step.items))
    for rule in setup.rules:
        yield from (rule.title, rule.text, rule.check)
    for recipe in setup.piles:
        yield from (recipe.name, recipe.note, *(slot.name for slot in recipe.slots))
    yield from (text for phase in setup.phases for text in (phase.name, phase.text))
    yield from (doubt.label for doubt in setup.unconfirmed)
