"""Random campaigns, on games that use the rest of the format."""

import random

from tests.games.declarative import generated

LOOT = [{"name": f"Loot {n}", "kind": "ab"[n % 2]} for n in range(40)]
FOES = [f"Foe {n}" for n in range(6)]


def _reward(dice, after, number):
    gift = dice.choice(
        [
            {"store": "Chest", "count": dice.randint(1, 2), "with": {"kind": dice.choice("ab")}},
            {"store": "Chest"},
            {"counter": "Gold", "by": dice.choice([2, -3])},
            {"counter": "Scars", "value": 1},
            {"text": "Rest."},
        ]
    )
    is_choice = after != "start" and dice.random() < 0.5
    return {"after": after, "name": f"Gift {after} {number}", "choice": is_choice, **gift}


def data_of(seed):
    dice, data = random.Random(seed), generated.data_of(seed)
    days = [{"name": f"Day {n}", "tale": n % 2} for n in range(dice.randint(2, 6))]
    is_free = dice.random() < 0.4
    rewards = [_reward(dice, after, n) for after in ("start", "win", "loss") for n in range(dice.randint(0, 3))]
    campaign = {
        "order": "Day",
        "after_win": dice.choice(["next", "next", "next", "end"]),
        "after_loss": dice.choice(["again", "again", "next", "end"]),
        "counters": ["Gold", "Scars", "Pace"],
        "piles": ["Bag", {"name": "Plain", "except": dice.choice([[], ["Spare"]])}],
        "stores": [{"name": "Chest", "picks": "Kit", "banish": dice.random() < 0.5}],
        "rewards": [*rewards, {"after": "start", "store": "Chest", "count": 3}],
        "points": [dice.randint(-2, 9) for _ in range(dice.randint(0, 3))],
        **({"free": "Day"} if is_free else {"anew": "Foe"}),
        **dice.choice([{}, {"same": "tale"}]),
        **dice.choice([{}, {"score": "Gold"}]),
    }
    return data | {
        "players": [2],
        "options": [{"name": "Day", "values": days}, {"name": "Foe", "values": FOES, "rolled": True}],
        "picks": [{"name": "Kit", "values": LOOT, "count": 2}],
        "counters": [
            *data["counters"],
            {"name": "Gold", "start": 2, "maximum": 9},
            {"name": "Scars", "per_player": True, "maximum": 3},
        ],
        "campaign": campaign,
    }
