"""Random games that ask about the table in play, and have the players' own piles, choices and cards that wear out."""

import random

import tomli_w

from tests.content.examples import catalog_with

DECKS = ("Events", "Own", "Tiles")
TILES = ("Ford", "Mill", "Quay", "Weir")


def _number(dice):
    return dice.choice([1, 2, "Pace", ["Pace", -1], ["Heat", "Pace", -1], "round", "Blessings"])


def _if(dice):
    tests = [
        {"Heat": {"at_least": dice.choice([1, "Pace"])}},
        {"Life": {"at_most": ["Heat", 1]}},
        {"round": [1, 3, 4]},
        {"drawn": ["Storm", "+1"]},
        {"Events": {"at_least": 3}},
        {dice.choice(TILES): ["Dry", "Wet"]},
    ]
    return dice.choice([dice.choice(tests), dice.sample(tests, 2), dice.choice(tests) | dice.choice(tests)])


def _unasked(dice):
    """What a card may do."""
    deck = dice.choice(DECKS)
    effect = dice.choice(
        [
            {"do": "draw", "pile": deck, "count": _number(dice)},
            {"do": "add", "counter": "Life", "by": dice.choice([-1, 1, ["Pace", -2]])},
            {"do": "add", "counter": "Heat", "by": dice.choice([1, -1, "Life"]), "who": "each"},
            {"do": "add", "counter": "Pace"},
            {"do": "insert", "pile": dice.choice(["Own", "Events"]), "card": "Bless"},
            {"do": "restore", "pile": "Tiles", "card": dice.choice(TILES)},
            {"do": "reshuffle", "pile": deck, "to": dice.choice(["top", "shuffled"])},
        ]
    )
    return effect | {"if": _if(dice)} if dice.random() < 0.4 else effect


def _flows(dice):
    deck, place = dice.choice(DECKS), dice.choice(["discards", "top", "bottom", "shuffled"])
    who = {"who": dice.choice(["one", "each"])}
    best = dice.choice(["highest", "lowest"])
    return [
        [{"do": "draw", "pile": deck, "count": 2}, {"do": "keep", "pile": deck, "to": place}, _unasked(dice)],
        [{"do": "draw", "pile": "Own", "count": 2, **who}, {"do": "keep", "pile": "Own", **who}],
        [{"do": "draw", "pile": "Own", "count": 3, **who}, {"do": "keep", "pile": "Own", "best": best, **who}],
        [
            {"do": "look", "pile": deck, "count": 3},
            {"do": "move", "pile": deck, "out_of": "seen", "to": place, "optional": dice.random() < 0.5},
        ],
        [{"do": "draw", "pile": "Tiles", "count": 3}, {"do": "remove", "pile": "Events"}],
        [{"do": "restore", "pile": "Tiles"}],
        [
            {"do": "insert", "pile": "Own", "who": "one", "card": "Bless"},
            {"do": "add", "counter": "Life", "who": "one"},
        ],
        [{"do": "stray", "pile": "Hands", "card": "Plague"}],
        [{"do": "draw", "pile": "Hands", "count": 2}],
        [_unasked(dice), _unasked(dice)],
    ]


def data_of(seed):
    dice = random.Random(f"play {seed}")
    refill = dice.choice([True, "at-once", "round-end"])
    values = [{"name": name, "value": value, "count": 2} for name, value in (("+1", 1), ("-1", -1), ("Miss", "fail"))]
    storm = {"name": "Storm", "count": 2, "effects": [_unasked(dice)]}
    plague = {"name": "Plague", "effects": [_unasked(dice)]}
    piles = [
        {"name": "Events", "cards": [storm, {"name": "Calm", "count": 3}, "Fog"], "reshuffle": refill},
        {"name": "Own", "per_player": True, "cards": values, "reshuffle": refill, "reach": [0]},
        {"name": "Tiles", "cards": list(TILES), "states": ["Dry", "Wet", "Gone"], "reshuffle": refill, "within": 2},
        {"name": "Hands", "real": True, "cards": [{"name": "Town", "count": 12}], "split": 3, "into_each": [plague]},
        {"name": "Blessings", "aside": [{"name": "Bless", "count": 3, "value": 2, "once": True}]},
    ]
    for pile in piles[:2]:
        pile["supply"] = "Blessings"
    buttons = [{"name": f"Do {n}", "effects": effects} for n, effects in enumerate(_flows(dice))]
    buttons[-1]["if"] = _if(dice)
    phases = [
        {"name": "Dawn", "stop": "if-needed", "effects": [{"do": "draw", "pile": "Hands", "count": 2}]},
        {"name": "Noon", "stop": "if-needed", "if": _if(dice), "effects": dice.choice(_flows(dice))},
        {"name": "Dusk", "effects": [{"do": "draw", "pile": "Tiles", "count": ["Pace", 1]}, _unasked(dice)]},
    ]
    return {
        **{"format": 1, "kind": "game", "name": "Random", "players": [1, 2, 3], "plain_ids": seed % 3 == 0},
        "piles": piles,
        "counters": [
            {"name": "Heat", "start": 1, "maximum": 3, "shown": seed % 2 == 0},
            {"name": "Life", "start": 2, "maximum": 3, "per_player": True},
        ],
        "tracks": [{"name": "Pace", "values": {"players": {"1": [1, 2], "2": [1, 1, 2], "3": [2, 2, 3]}}}],
        "phases": phases,
        "buttons": buttons,
        "endings": [{"outcome": "loss", "text": "It is lost.", "if": {"Ford": "Gone", "Life": 0}}],
    }


def game_of(seed):
    """Its content, and a catalog that has it."""
    return catalog_with(tomli_w.dumps(data_of(seed)))
