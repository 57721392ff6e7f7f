"""Random games that use the whole format."""

import random

import tomli_w

from tests.content.examples import catalog_with

PILES = ("Tiers", "Parts", "Bag", "Plain")
CARDS = ("Ash", "Elm", "Oak", "Boss", "+1", "-1", "Spare")


def _effect(dice, first=False):
    pile, deck = dice.choice(PILES), dice.choice([each for each in PILES if each != "Bag"])
    count, place = dice.choice([1, 2, 3, "Pace", "Heat"]), dice.choice(["top", "bottom", "shuffled"])
    card = {} if first and dice.random() < 0.6 else {"card": dice.choice(CARDS)}
    origin = dice.choice(["discards", "pile", "aside"])
    return dice.choice(
        [
            {"do": "draw", "pile": pile, "count": count, "keep": dice.random() < 0.3, "note": dice.choice(["", "Now"])},
            {"do": "draw", "pile": deck, "bottom": True},
            {"do": "look", "pile": deck, "count": count},
            {"do": "move", "pile": pile, "out_of": origin, "to": place, "into": dice.choice(PILES), **card},
            {
                "do": "move",
                "pile": deck,
                "out_of": dice.choice(["top", "bottom"]),
                "to": dice.choice([place, "discards"]),
            },
            {"do": "remove", "pile": pile, "out_of": dice.choice(["discards", "pile"]), **card},
            {"do": "insert", "pile": pile, "to": place, **card},
            {"do": "shuffle", "pile": deck},
            {"do": "reshuffle", "pile": pile, "to": place},
            {"do": "add", "counter": dice.choice(["Pace", "Heat"]), "by": dice.choice([1, -1, "Heat"])},
            {"do": "set", "counter": "Heat", "value": 2},
            {"do": "skip", "phase": "Night"},
            {"do": "end", "outcome": "loss", "text": "It is over."},
        ]
    )


def _effects(dice, asks=False):
    return [_effect(dice, asks and not n) for n in range(dice.randint(1, 3))]


def _cards(dice, *names):
    return [{"name": name, "count": dice.randint(1, 3)} for name in names]


def _deck(dice, name, **fields):
    refill = dice.choice([False, True, "at-once", "round-end"])
    return {"name": name, "reshuffle": refill, "aside": ["Spare"], "within": dice.choice([2, "Pace"]), **fields}


def data_of(seed):
    dice = random.Random(seed)
    boss = {"name": "Boss", "effects": _effects(dice), "once": dice.random() < 0.3}
    tiers = [
        {"name": "First", "cards": [boss], "pool": _cards(dice, "Ash", "Elm", "Oak"), "pick": 2},
        {"cards": _cards(dice, "Ash"), "pool": _cards(dice, "Elm", "Oak"), "pick": 1},
    ]
    if seed % 2:
        tiers[0] |= {"second_pool": ["Yew", "Yew", "Fir"], "second_pick": 1}
    tokens = [{"name": "+1", "value": 1, "count": 2}, {"name": "-1", "value": -1, "again": True, "once": seed % 2 == 0}]
    piles = [
        _deck(dice, "Tiers", layers=tiers, if_short=_effects(dice), shown=dice.choice(["cards", "rows"])),
        _deck(
            dice, "Parts", cards=_cards(dice, "Ash", "Elm", "Oak"), remove=dice.randint(0, 1), split=2, into_each=[boss]
        ),
        {"name": "Bag", "bag": True, "cards": [*tokens, boss], "aside": ["Spare"], "reach": [0, 1]},
        _deck(dice, "Plain", cards=[*_cards(dice, "Ash", "Elm"), {"name": "Oak", "reshuffle": True}], watch=["Oak"]),
    ]
    buttons = [{"name": f"Do {n}", "effects": _effects(dice, asks=True)} for n in range(9)]
    return {
        **{"format": 1, "kind": "game", "name": "Random", "players": [1], "plain_ids": seed % 3 == 0},
        "piles": piles,
        "counters": [{"name": "Heat", "start": 1, "maximum": 4}],
        "tracks": [{"name": "Pace", "values": [1, 2, 3]}],
        "phases": [{"name": name, "effects": _effects(dice)} for name in ("Day", "Night")],
        "buttons": [*buttons, {"name": "Sort", "effects": [{"do": "reorder", "pile": "Parts", "count": 3}]}],
    }


def game_of(seed):
    """Its content, and a catalog that has it."""
    return catalog_with(tomli_w.dumps(data_of(seed)))
