"""A built-in file that gains options, picks, values and boxes keeps its codes and its seeds."""

import tomllib

import pytest

from companion.engine.game import Content
from companion.engine.setups import codes
from companion.engine.setups.code_bits import BitReader
from companion.engine.setups.options import unspell_choices
from companion.games import declarative

RELEASED = """
format = 1
kind = "game"
name = "Hike"
players = [1, 2, 3]
{first}
[[options]]
name = "Trail"
rolled = true
values = ["Ridge", "Valley", "Shore"{trails}]
{middle}
[[options]]
name = "At night"

[[picks]]
name = "Gear"
count = 2
values = ["Rope", "Map", "Torch", "Flask"]
"""
ONCE = """
[[options]]
name = "Season"
values = ["Summer", "Winter"]
added = 1

[[picks]]
name = "Sledge"
values = ["Light", "Heavy"]
when = { season = "Winter" }
added = 1
"""
TWICE = """
[[boxes]]
name = "Alps"
added = 2

[[options]]
name = "Guide"
rolled = true
when = { expansions = "Alps" }

[[options]]
name = "Huts"
added = 2
"""


def hike(first="", middle="", trails=""):
    text = RELEASED.format(first=first, middle=middle, trails=trails)
    return declarative.load(Content("hike", "game", tomllib.loads(text)))


VERSIONS = (hike(), hike(middle=ONCE), hike(TWICE, ONCE, ', { name = "Glacier", box = "Alps" }'))


def opened(game, code):
    return game.setup(unspell_choices(game.options, BitReader(codes.read(code)[1])))


@pytest.mark.parametrize(
    ("old", "new", "locks"),
    [
        (0, 1, {}),
        (0, 2, {"at_night": True}),
        (1, 2, {"season": "winter"}),
        (2, 2, {"expansions": ["alps"], "huts": True}),
    ],
)
def test_old_codes_and_seeds_mean_the_same(old, new, locks):
    old, new = VERSIONS[old], VERSIONS[new]
    for seed in range(30):
        given = {**locks, "players": 1 + seed % 3}
        before = old.roll(given, {}, str(seed))
        after = opened(new, before.code)
        assert after.choices == {option.id: option.start for option in new.options} | before.choices
        assert after.code == before.code == new.roll(given, {}, str(seed)).code


def test_an_added_option_is_shown_where_the_file_has_it():
    assert [option.id for option in VERSIONS[1].options][1:4] == ["trail", "season", "at_night"]
