"""Boss cards that players name: picking them again, their odds, and a deck that the app deals."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.games.edge_dawnfall import boss_cards, state
from tests.support.sitting import Sitting
from tests.support.taught import BOSS_CARDS, boss_lessons, told


def fight(lessons=None, secret="secret", **choices):
    return told(Sitting("edge-dawnfall", {"boss": "ish", **choices}, secret=secret), lessons or {})


def its_fight(table):
    return table.rules.open.args[0]


def odds(table):
    view = table.view()
    return boss_cards.odds(its_fight(table), view, state.next_place(view))


def known(table):
    return boss_cards.lessons(its_fight(table), table.view())


def beat(table):
    table.do("wound", wounds=99)
    table.do("next")
    table.do("next")


def offers(table):
    return [english(button.label) for button in table.screen().offers]


def every_deck(cards, size, without_top=False):
    """By the rulebook: TOP on top and BOTTOM at the bottom if there are such, and the rest at random."""
    top = [key for key in cards if cards[key].get("mark") == "top" and not without_top]
    bottom = [key for key in cards if cards[key].get("mark") == "bottom"]
    plain = [key for key in cards if "mark" not in cards[key]]
    return [(*top, *middle, *bottom) for middle in permutations(plain, size - len(top) - len(bottom))]


def shares(keys):
    return {key: Fraction(count, len(keys)) for key, count in Counter(keys).items()}


@pytest.mark.parametrize(("top", "bottom", "size"), list(product([True, False], [True, False], [2, 3, 4])))
def test_the_odds_are_those_of_counting_every_deck(top, bottom, size):
    box = {**BOSS_CARDS, "lash": {"name": "Lash", "endurance": 2}}
    box = {key: card for key, card in box.items() if {"top": top, "bottom": bottom}.get(card.get("mark"), True)}
    facts = {"normal-cards": size, "top-card": "yes" if top else "no", "bottom-card": "yes" if bottom else "no"}
    dice, decks = random.Random(size), every_deck(box, size)
    for named in (len(box), 3, 1):
        taught = {key: box[key] for key in dice.sample(sorted(box), named)}
        table, real = fight(boss_lessons("ish", taught, len(box)), overrides=facts), dice.choice(decks)
        for place, key in enumerate(real):
            coming = [deck[place] for deck in decks if deck[:place] == real[:place]]
            assert odds(table) == shares([each if each in taught else "new" for each in coming])
            if key in taught:
                table.do("next", known=key)
            else:
                table.do("next", name=box[key]["name"], endurance=box[key]["endurance"])
            assert table.view().count("endurance") == box[key]["endurance"]
            beat(table)


def test_there_are_no_odds_without_a_count_or_after_an_unnamed_card():
    assert odds(fight({"cards-ish": {"bite": BOSS_CARDS["bite"]}})) is None
    table = fight(boss_lessons("ish"), overrides={"normal-cards": 4})
    table.do("next", known="roar")
    beat(table)
    table.do("next", endurance=4)
    assert odds(table) is None
    table.do("correct-card", name="bite", endurance=4)
    assert odds(table) == {"claw": Fraction(1, 2), "stomp": Fraction(1, 2)}
    assert known(table)["bite"]["actions"] == "Attack twice."


def test_a_known_card_is_one_tap():
    table = fight(boss_lessons("ish"))
    assert english(table.screen().primary.label) == "It is Roar"
    table.press(table.screen().primary)
    table.do("next")
    assert "Target the nearest enemy." in table.shown()
    table.do("wound", wounds=6)
    table.do("next")
    assert offers(table) == ["Bite", "Claw", "Stomp"]
    assert "Bite 33%, Claw 33%, Stomp 33%" in table.shown()
    view = table.press(table.screen().offers[1])
    assert (view.count("endurance"), view.tracks["round"].lap) == (5, 2)


def test_the_first_card_asks_whether_it_is_top_only_while_nobody_knows():
    table = fight()
    with pytest.raises(Ask, match="marked TOP"):
        table.do("next", name="Roar", endurance=6)
    table.do("next", name="Roar", endurance=6, marked="yes")
    assert known(table) == {"roar": {"name": "Roar", "endurance": 6, "mark": "top"}}
    table.do("clear-endurance")
    assert "taught" not in table.view().values
    table = fight(boss="bullgrim")
    table.do("next", name="Roar", endurance=6)
    assert known(table)["roar"]["mark"] == "top"


@pytest.mark.parametrize(
    ("given", "field"),
    [({"name": "x" * 41}, "name"), ({"name": "A", "actions": "x" * 301}, "actions"), ({"actions": "Move."}, "name")],
)
def test_text_past_its_limit_or_with_no_name_is_refused(given, field):
    with pytest.raises(Invalid) as refusal:
        fight(boss="bullgrim").do("next", endurance=3, **given)
    assert refusal.value.field == field


def test_correcting_a_card_keeps_its_wounds_and_its_key():
    table = fight(boss="bullgrim")
    table.do("next", name="Raor", endurance=55, actions="Move.")
    table.do("set", counter="endurance", value=5)
    assert known(table)["raor"]["endurance"] == 5
    table.do("wound", wounds=2)
    assert table.do("correct-card", name="Roar", endurance=6).count("endurance") == 4
    assert known(table) == {"raor": {"name": "Roar", "endurance": 6, "actions": "Move.", "mark": "top"}}


def test_correcting_the_round_and_taking_back_a_wound_keep_a_card_that_the_shelf_has_forgotten():
    table = fight(boss_lessons("ish"))
    table.do("next", known="roar")
    table.do("add", counter="crystals", by=1)
    for _ in range(2):
        table.do("next")
    beat(table)
    table.do("next", known="claw")
    told(table, {})
    table.do("take-back", entry=2, confirm=True)
    view = table.do("correct-round", round=2, entry=3, confirm=True)
    assert (view.count("endurance"), view.tracks["round"].lap, view.count("crystals")) == (5, 2, 1)
    assert '"name": "Claw"' in table.shown()


def dealt(secret, **choices):
    table = fight(boss_lessons(choices.get("boss", "ish")), secret, **choices)
    table.do("deal-boss")
    return table


@pytest.mark.parametrize("without_top", [False, True])
def test_a_dealt_deck_follows_the_rulebook_and_its_odds_use_what_shows(without_top):
    decks, met = every_deck(BOSS_CARDS, 3, without_top), set()
    for secret in map(str, range(30)):
        table = dealt(secret, **({"boss": "uulsot", "scenario": 2} if without_top else {}))
        real = tuple(card.face.removeprefix("dealt-") for card in table.table.parts.piles["boss-covered"].cards)
        met.add(real)
        showing = [BOSS_CARDS[key].get("showing") for key in real]
        alike = [deck for deck in decks if [BOSS_CARDS[key].get("showing") for key in deck] == showing]
        for place, key in enumerate(real[:2]):
            assert odds(table) == shares([deck[place] for deck in alike if deck[:place] == real[:place]])
            assert table.do("next").count("endurance") == BOSS_CARDS[key]["endurance"]
            table.do("wound", wounds=99)
            table.do("next")
            under = [rule.text for rule in table.screen().rules if english(rule.title) == "Under it"]
            assert under == showing[place + 1 :]
            table.do("next")
    assert met == set(decks)


def test_undo_does_not_deal_another_card():
    table = dealt("1")
    table.do("next")
    beat(table)
    first = table.do("next").count("endurance")
    table.do("undo")
    assert list(odds(table).values()) == [1]
    assert table.do("next").count("endurance") == first
    table.do("clear-endurance")
    assert table.do("next").count("endurance") == first


@pytest.mark.parametrize(
    "lessons",
    [
        {"cards-ish": BOSS_CARDS},
        boss_lessons("ish", count=6),
        boss_lessons("ish", {**BOSS_CARDS, "bite": {"name": "Bite", "endurance": 4}}),
        boss_lessons("ish", {**BOSS_CARDS, "bite": {**BOSS_CARDS["bite"], "mark": "top"}}),
        boss_lessons("ish", {key: BOSS_CARDS[key] for key in ("roar", "gasp")}),
    ],
    ids=["uncounted", "one-unnamed", "no-actions", "two-tops", "too-few"],
)
def test_only_a_deck_that_is_wholly_known_is_dealt(lessons):
    table = fight(lessons)
    assert "Let the app deal" not in offers(table)
    with pytest.raises(NotNow):
        table.do("deal-boss")
