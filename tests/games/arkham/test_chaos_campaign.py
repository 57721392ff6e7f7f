"""What an Arkham campaign carries from one scenario to the next."""

from collections import Counter

import pytest

from companion.engine.errors import Invalid
from tests.games.arkham import oracle
from tests.games.arkham.playing import BAG, GAME, add, draw, id_of, inside
from tests.games.declarative.campaigning import Journey
from tests.support.sitting import CATALOG


def stock(campaign, difficulty):
    return Counter(map(id_of, oracle.BAGS[campaign, difficulty]))


def test_the_changed_bag_is_carried_with_its_sealed_tokens_and_frost_but_no_bless_or_curse():
    journey = Journey(CATALOG, GAME, {"campaign": "edge-of-the-earth"})
    table = journey.sit("tracked")
    add(table, "frost", "elder-thing", "bless", "bless", "curse")
    table.do("remove-card", pile=BAG, card="plus-1")
    table.do("press", button="take-one-out", card="auto-fail")
    table.do("set", counter="elder-sign-bonus--2", value=2)
    draw(table, "frost", "bless", "skull")
    journey.end("loss", table)
    wanted = stock("Edge of the Earth", "standard") + Counter(["frost", "elder-thing"]) - Counter(["plus-1"])
    assert journey.lines[:2] == [
        "Chaos bag: add 1 × Elder Thing and 1 × Frost to what the setup lists.",
        "Chaos bag: leave out 1 × +1.",
    ]
    for scenario in ("fatal-mirage", "to-the-forbidden-peaks"):
        table = journey.sit()
        assert (journey.choices["scenario"], inside(table)) == (scenario, wanted)
        assert [table.view().count(key) for key in ("elder-sign-bonus", "elder-sign-bonus--2")] == [0, 2]
        journey.end("win", table)


def test_a_scenario_that_adds_a_token_adds_it_once():
    journey = Journey(CATALOG, GAME, {"difficulty": "hard"})
    table = journey.sit()
    add(table, "minus-8")
    for _ in range(2):
        journey.end("win", table)
        table = journey.sit(scenario="the-devourer-below")
        assert inside(table) == stock("The Night of the Zealot", "hard") + Counter(["minus-8", "elder-thing"])


def test_players_pick_any_scenario_of_their_campaign():
    journey = Journey(CATALOG, GAME, {"scenario": "the-house-always-wins"})
    journey.play("win")
    assert journey.set_up(scenario="extracurricular-activity")["campaign"] == "the-dunwich-legacy"
    journey.end("win")
    assert journey.set_up()["scenario"] == "the-miskatonic-museum"
    with pytest.raises(Invalid):
        journey.set_up(scenario="curtain-call")


def test_a_campaign_is_over_after_its_last_scenario():
    journey = Journey(CATALOG, GAME, {"campaign": "brethren-of-ash"})
    played = [journey.play(outcome)["scenario"] for outcome in ("win", "loss", "win")]
    assert (played, journey.is_over) == (["spreading-flames", "smoke-and-mirrors", "queen-of-ash"], True)
