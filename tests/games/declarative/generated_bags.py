"""Random games that use every word of a `[bag]`."""

import random

NAMES = ("Moon", "Sun", "Star", "Comet", "Void")
COUNTS = ("Wounds", "Torches", "Foes")
CONDITIONS = ("It rains", "It is dark", "You are lost")


def _worth(dice):
    if dice.random() < 0.15:
        return {"value": dice.choice(["fail", "succeed"])}
    worth = {"value": dice.choice([-3, -2, -1, 1, 2]), "again": dice.random() < 0.5}
    if dice.random() < 0.5:
        worth |= {"per": dice.choice(COUNTS), "plus": dice.randint(-1, 1), "per_player": dice.random() < 0.5}
        extras = {"halved": dice.choice(["up", "down"]), "at_least": 1, "at_most": 3, "start": 2}
        worth |= dict(dice.sample(sorted(extras.items()), 2))
    if dice.random() < 0.3:
        worth["fails_with"] = dice.choice(NAMES)
    if dice.random() < 0.2:
        worth |= {"cancels": "Help", "check": "A guess."}
    worth["instead"] = [_instead(dice, words) for words in dice.sample(CONDITIONS, dice.randrange(3))]
    return worth


def _instead(dice, words):
    worths = [{"value": "fail"}, {"value": -4, "again": True}, {"value": 0, "also": dice.choice(NAMES)}]
    return {"if": words, "per_player": dice.random() < 0.5, **dice.choice(worths)}


def _token(dice, name):
    looks = {"colour": "blue", "text": "Mind the gap.", "once": True, "limit": 3, "folded": True}
    return {"name": name, **_worth(dice), **dict(dice.sample(sorted(looks.items()), 2))}


def data_of(seed):
    dice = random.Random(f"bag {seed}")
    tokens = [{"name": "+1", "value": 1}, {"name": "-2", "value": -2}, *(_token(dice, name) for name in NAMES)]
    tokens[2]["counter"] = "Dread"
    trails = {"Ridge": "Hills", "Scree": "Hills", "Dunes": "Coast"}
    return {
        **{"format": 1, "kind": "game", "name": f"Bag {seed}", "players": [1, 2, 5], "plain_ids": bool(seed % 2)},
        "options": [
            {"name": "Land", "values": ["Hills", "Coast"]},
            {"name": "Trail", "under": "Land", "values": [{"name": name, "land": trails[name]} for name in trails]},
        ],
        "counters": [{"name": "Dread", "maximum": 9}, {"name": "Supplies", "start": 5}],
        "campaign": {"order": "Trail", "same": "land"},
        "bag": {
            "name": "Cup",
            "tokens": tokens,
            "setups": [
                {"put": ["+1", "-2", *dice.sample(NAMES, 4)]},
                {"when": {"land": "Hills"}, "put": dice.sample(NAMES, 2), "values": {"Sun": _worth(dice), "Star": -1}},
                {"unless": {"trail": "Ridge"}, "values": {"Moon": _worth(dice)}, "check": "Another guess."},
            ],
        },
    }
