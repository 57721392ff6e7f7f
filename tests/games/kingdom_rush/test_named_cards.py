"""Baj'Nimen's cards, once named: three shuffled Action cards, and a heart card in the discard pile."""

import random
from fractions import Fraction

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.games.kingdom_rush import boss_cards
from tests.support.sitting import Sitting
from tests.support.taught import ACTION_CARDS, general_lessons, told

HERO = "Player 1's hero"


def general(lessons=None, secret="secret"):
    return told(Sitting("kingdom-rush", {"scenario": "dark-elf-4"}, secret=secret), lessons or {})


def odds(table):
    return boss_cards.odds(table.rules.screen.args[0].cards, table.view())


def act(table, **card):
    table.do("spawn")
    return table.do("activate", hero=HERO, **card)


def offers(table):
    return [english(button.label) for button in table.screen().offers]


def alerts(table):
    return {each.id: english(each.text) for each in table.screen().alerts}


def evenly(keys, taught):
    shown = [key if key in (*taught, "heart") else "new" for key in keys]
    return {key: Fraction(shown.count(key), len(keys)) for key in shown}


@pytest.mark.parametrize("named", [0, 1, 2, 3])
def test_the_odds_are_even_over_the_cards_left_through_two_reshuffles(named):
    dice, taught = random.Random(named), list(ACTION_CARDS)[:named]
    table = general(general_lessons({key: ACTION_CARDS[key] for key in taught}))
    for cycle in (list(ACTION_CARDS), [*ACTION_CARDS, "heart"], [*ACTION_CARDS, "heart"]):
        dice.shuffle(cycle)
        for place, key in enumerate(cycle):
            assert odds(table) == evenly(cycle[place:], taught)
            table.do("activate", hero=HERO)
            if key in (*taught, "heart"):
                table.do("name-action", known=key)
            else:
                table.do("name-action", **ACTION_CARDS[key])
                taught.append(key)


def test_a_known_card_is_one_tap_and_the_last_is_none():
    table = general(general_lessons())
    act(table)
    assert offers(table) == ["Gale", "Hail", "Mist"]
    table.press(table.screen().offers[1])
    assert alerts(table)["action-card"] == "Hail: The Storm's holder takes 2 damage."
    act(table)
    assert offers(table) == ["Gale", "Mist"]
    table.press(table.screen().offers[1])
    act(table)
    assert (offers(table), alerts(table)["action-card"]) == ([], "Gale: The Storm's holder moves 1 space.")


def test_a_wrong_pick_can_be_picked_again_and_an_unnamed_card_leaves_no_odds():
    table = general(general_lessons())
    act(table, card="action")
    assert odds(table) is None
    table.do("name-action", known="gale")
    table.do("name-action", known="mist")
    assert odds(table) == {"gale": Fraction(1, 2), "hail": Fraction(1, 2)}
    with pytest.raises(Invalid):
        table.do("name-action", known="heart")


def test_a_card_called_heart_is_not_the_heart_card():
    table = general()
    act(table)
    table.do("name-action", name="Heart", text="Not that one.")
    assert alerts(table)["action-card"] == "Heart: Not that one."
    assert odds(table) == {"new": 1}


def test_a_life_cards_back_shows_only_once_it_is_defeated():
    table = general(general_lessons())
    act(table)
    assert "Spawn a Brute." not in table.shown()
    table.do("draw", pile="boss-life")
    assert alerts(table)["life-card"] == "The back of Life card No. 1 says: Spawn a Brute."
    table.do("draw", pile="boss-life")
    assert "Enter its back" in offers(table)
    table.do("describe-life", text="He turns round.")
    assert alerts(table)["life-card"] == "The back of Life card No. 2 says: He turns round."


def test_a_dealt_deck_keeps_the_heart_card_out_of_his_first_three_turns():
    firsts = set()
    for secret in map(str, range(8)):
        table = general(general_lessons(), secret)
        table.press(table.screen().offers[0])
        for cycle in ([*ACTION_CARDS], [*ACTION_CARDS, "heart"]):
            while cycle:
                assert odds(table) == evenly(cycle, ACTION_CARDS)
                key = table.do("activate", hero=HERO).piles["boss-discard"].cards[0].id.removeprefix("dealt-")
                firsts |= {key} if len(cycle) == 4 else set()
                cycle.remove(key)
    assert firsts == {*ACTION_CARDS, "heart"}


def test_the_deck_is_dealt_only_when_it_is_known_and_untouched():
    for lessons in ({"action-cards-dark-elf-4": ACTION_CARDS}, general_lessons({"gale": ACTION_CARDS["gale"]})):
        with pytest.raises(NotNow, match="every Action card"):
            general(lessons).do("deal-actions")
    table = general(general_lessons())
    act(table)
    with pytest.raises(NotNow, match="at the start"):
        table.do("deal-actions")
