"""Random campaigns are played at random, beside a model that reads their files. `CAMPAIGNS=300` is the long form."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest
import tomli_w

from companion.engine.errors import Refusal
from companion.engine.messages import english
from tests.content.examples import catalog_with
from tests.games.declarative.campaigning import Journey
from tests.games.declarative.generated_campaigns import data_of

COUNTERS = ("gold", "scars--1", "scars--2", "pace")


def _play_at_random(dice, sitting):
    for _ in range(12):
        action, args = dice.choice(
            [
                ("press", {"button": f"do-{dice.randrange(9)}"}),
                ("add", {"counter": dice.choice(COUNTERS), "by": dice.choice([1, 2, -1])}),
                ("next", {}),
                ("undo", {}),
            ]
        )
        with suppress(Refusal):
            sitting.do(action, **args)


def _own_cards(sitting, pile):
    """Counted face up, from the table itself. A card of another pile may have been moved in."""
    parts, ids = sitting.table.parts, sitting.opening.parts
    lying = (
        card
        for key in (pile, f"{pile}--drawn", f"{pile}--discards")
        if key in parts.piles
        for card in parts.piles[key].cards
    )
    own = {card.face for key in ids.piles if key.startswith(pile) for card in ids.piles[key].cards}
    return Counter(card.face for card in lying if card.face in own)


def _names(sitting, faces, but):
    named = Counter({english(sitting.table.parts.faces[face].name): count for face, count in faces.items()})
    return {name: count for name, count in named.items() if name not in but}


def _give(rewards, counts):
    """Changes the counters, and says how many values are drawn."""
    for reward in rewards:
        if reward.get("counter") == "Gold":
            counts["gold"] = min(max(counts["gold"] + reward["by"], 0), 9)
        elif reward.get("counter") == "Scars":
            counts.update({"scars--1": 1, "scars--2": 1})
    return sum(reward.get("count", 1) for reward in rewards if "store" in reward)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CAMPAIGNS", "25"))))
def test_each_game_follows_from_the_one_before(seed):
    dice, data = random.Random(seed), data_of(seed)
    content, catalog = catalog_with(tomli_w.dumps(data))
    file, journey = data["campaign"], Journey(catalog, content.id, {}, seed=str(seed))
    days = [f"day-{n}" for n, day in enumerate(data["options"][0]["values"]) if "same" not in file or not day["tale"]]
    excepted = {"bag": [], "plain": file["piles"][1]["except"]}
    counts, piles = {"gold": 2, "scars--1": 0, "scars--2": 0, "pace": 1}, None
    _give([each for each in file["rewards"] if each["after"] == "start"], counts)
    losses, points, foes, banished = 0, 0, {}, set()
    for _ in range(12):
        chest = journey.carried["store_chest"]
        kit = dice.sample(chest, 2)
        sitting = journey.sit(kit=kit)
        brought = _own_cards(sitting, "bag")
        assert (journey.choices["day"], sorted(journey.choices["kit"])) == (days[0], sorted(kit))
        assert {key: sitting.view().count(key) for key in COUNTERS} == counts
        assert piles in (
            None,
            {pile: _names(sitting, _own_cards(sitting, pile), but) for pile, but in excepted.items()},
        )
        if "anew" in file:
            assert foes.setdefault(days[0], journey.choices["foe"]) == journey.choices["foe"]
            assert len(set(foes.values())) == len(foes)

        _play_at_random(dice, sitting)
        undone = sitting.copy()
        while undone.view().undo:
            undone.do("undo")
        assert (undone.view().counters, _own_cards(undone, "bag")) == (sitting.opening.parts.counters, brought)
        counts = {key: sitting.view().count(key) for key in COUNTERS}
        piles = {pile: _names(sitting, _own_cards(sitting, pile), but) for pile, but in excepted.items()}
        outcome = dice.choice(["win", "win", "loss"])
        step = file[f"after_{outcome}"]
        days = {"again": days, "next": days[1:], "end": []}[step]
        if outcome == "win" and file["points"]:
            points += file["points"][min(losses, len(file["points"]) - 1)]
        losses = losses + 1 if step == "again" else 0
        due = [each for each in file["rewards"] if each["after"] == outcome and not each.get("choice")]
        to_choose = [each for each in file["rewards"] if each["after"] == outcome and each.get("choice") and days]
        offered = journey.rewards(outcome)
        assert len(offered) == len(to_choose)
        at = dice.randrange(len(offered) or 1)
        journey.end(outcome, sitting, **({"reward": offered[at]} if offered else {}))

        drawn = _give([*due, *to_choose[at : at + 1]], counts)
        if file["stores"][0]["banish"]:
            banished, chest = banished | {*chest} - {*kit}, kit
        now = set(journey.carried["store_chest"])
        assert now >= {*chest} and len(now) == len(chest) + (drawn if days else 0) and not now & banished
        assert journey.is_over == (not days)
        if not days:
            has_score = file["points"] or "score" in file
            assert journey.upcoming.score == (points + counts["gold"] * ("score" in file) if has_score else None)
            break
