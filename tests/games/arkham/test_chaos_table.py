"""Arkham's table: its tests, and the changes to its bag."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.tables.table import load_entry, load_table
from companion.engine.views.screen import Dials
from tests.games.arkham.playing import (
    BAG,
    GAME,
    SKILL,
    add,
    blocks,
    chance,
    draw,
    inside,
    outlook,
    set_test,
    sit,
    totals,
)
from tests.support.choosing import Page
from tests.support.sitting import CATALOG, setup_of


def seal(table, token):
    table.do("press", button="take-one-out", card=token)


def release(table, token):
    table.do("press", button="put-one-in", card=token)


def test_a_tie_passes_and_a_total_is_never_below_0():
    table = sit()
    set_test(table, 4, 2)
    assert [draw(table, token) for token in ("plus-1", "minus-2", "minus-3")] == [
        "Passed by 3",
        "Passed by 0",
        "Failed by 1",
    ]
    set_test(table, 1, 2)
    assert draw(table, "minus-4") == "Failed by 2"
    set_test(table, 0, 0)
    assert (draw(table, "minus-4"), draw(table, "auto-fail")) == ("Passed by 0", "Failed outright")
    assert chance(table.screen()) == Fraction(15, 16)


def test_setting_up_the_next_test_leaves_the_last_result():
    table = sit()
    set_test(table, 4, 2)
    draw(table, "minus-2")
    set_test(table, 1, 5)
    assert (english(table.screen().headline), table.screen().offers) == ("Passed by 0", ())


def test_a_count_that_is_known_only_after_the_draw():
    table = sit("extracurricular-activity")
    add(table, "elder-thing")
    set_test(table, 5, 3)
    assert draw(table, "elder-thing") == "Passed by 2"
    table.do("add", counter=f"{BAG}--elder-thing--count", by=4)
    table.press(*table.screen().offers)
    assert (english(table.screen().headline), table.screen().offers) == ("Failed by 2", ())


def test_a_condition_that_was_set_late_draws_on_and_one_that_was_wrong_puts_back():
    table, condition = sit("the-midnight-masks", "hard"), f"{BAG}--cultist--if-1"
    add(table, "bless")
    set_test(table, 5, 3)
    draw(table, "cultist")
    table.do("confirm", condition=condition)
    table.do("recount", cards=["bless", "minus-1"])
    assert (english(table.screen().headline), inside(table)["bless"]) == ("Passed by 1", 0)
    table.do("confirm", condition=condition, holds=False)
    table.do("recount")
    assert (english(table.screen().headline), inside(table)["bless"]) == ("Passed by 0", 1)


def test_a_tokens_conditions_rule_each_other_out():
    table = sit("the-pit-of-despair")
    set_test(table, 5, 2)
    results = []
    for number in (2, 1):
        table.do("confirm", condition=f"{BAG}--skull--if-{number}")
        results.append(draw(table, "skull"))
    table.do("confirm", condition=f"{BAG}--skull--if-2")
    assert [*results, draw(table, "skull")] == ["Passed by 0", "Passed by 1", "Passed by 0"]


def test_bless_and_curse_leave_after_a_test_and_frost_goes_back():
    table = sit()
    add(table, "bless", "bless", "curse", "frost", "frost")
    set_test(table, 3, 3)
    assert draw(table, "bless", "curse", "frost", "plus-1") == "Passed by 0"
    assert [inside(table)[token] for token in ("bless", "curse", "frost")] == [1, 0, 2]
    assert draw(table, "frost", "bless", "frost") == "Failed outright"
    assert [inside(table)[token] for token in ("bless", "curse", "frost")] == [0, 0, 2]


@pytest.mark.parametrize("tokens", [("cultist", "curse"), ("curse", "bless", "cultist")])
def test_in_the_lair_of_dagon_a_cultist_fails_with_a_curse_before_or_after(tokens):
    table = sit("the-lair-of-dagon")
    add(table, "curse", "bless")
    set_test(table, 9, 0)
    assert draw(table, *tokens) == "Failed outright"


@pytest.mark.parametrize(("token", "limit"), [("bless", 10), ("curse", 10), ("frost", 8)])
def test_a_limit_counts_the_sealed_ones(token, limit):
    table = sit()
    add(table, *[token] * limit)
    seal(table, token)
    with pytest.raises(NotNow):
        add(table, token)
    table.do("remove-card", pile=BAG, card=token)
    add(table, token)
    assert inside(table)[token] == limit - 1


def test_a_bless_that_was_just_spent_can_be_added_again():
    table = sit()
    add(table, *["bless"] * 10)
    draw(table, "bless", "0")
    add(table, "bless")
    draw(table, "0")
    assert inside(table)["bless"] == 10


def test_any_token_can_be_added_past_the_boxs_supply_and_removed():
    table = sit()
    add(table, "skull", "minus-3", "minus-7", "minus-7", "auto-fail", "elder-sign")
    assert [inside(table)[token] for token in ("skull", "minus-3", "minus-7", "auto-fail")] == [3, 2, 2, 2]
    draw(table, "tablet")
    table.do("remove-card", pile=BAG, card="tablet")
    with pytest.raises(NotNow):
        table.do("remove-card", pile=BAG, card="tablet")
    draw(table, "0")
    assert (inside(table)["tablet"], inside(table).total()) == (0, 21)
    for args in ({"pile": BAG, "card": "blood"}, {"pile": f"{BAG}--drawn", "card": "skull"}):
        with pytest.raises(Invalid):
            table.do("add-card", **args)


def test_a_sealed_token_is_in_view_and_out_of_the_odds():
    table = sit()
    set_test(table, 9, 1)
    seal(table, "auto-fail")
    assert outlook(table.screen())[2] == "100%"
    assert "Sealed: Auto-fail." in english(table.screen().rules[0].text)
    release(table, "auto-fail")
    assert (chance(table.screen()), table.names(f"{BAG}--sealed")) == (Fraction(15, 16), [])


def test_a_real_bag_may_give_what_the_app_has_none_of():
    table = sit()
    seal(table, "elder-sign")
    set_test(table, 2, 4)
    with pytest.raises(Invalid):
        draw(table, "bless", "0")
    assert draw(table, "not:listed", "bless", "not:listed", "elder-sign") == "Passed by 0"
    assert (inside(table)["elder-sign"], inside(table)["bless"], table.names(f"{BAG}--sealed")) == (1, 0, [])


def test_a_real_chain_is_asked_for_token_by_token():
    table = sit()
    add(table, "curse")
    with pytest.raises(Ask) as asked:
        draw(table, "curse")
    assert "curse" not in [answer.value for answer in asked.value.fields[0].answers]


def test_each_investigator_has_their_own_skill_elder_sign_and_conditions():
    table = sit("heart-of-the-elders", players=2)
    add(table, "tablet")
    set_test(table, 2, 4)
    table.do("set", counter="elder-sign-bonus", value=2)
    table.do("confirm", condition=f"{BAG}--tablet--if-1")
    assert (draw(table, "elder-sign"), draw(table, "tablet")) == ("Passed by 0", "Failed outright")
    table.do("choose-tester", player=2)
    table.do("set", counter=f"{SKILL}--2", value=3)
    assert (draw(table, "elder-sign"), draw(table, "tablet")) == ("Failed by 1", "Failed by 3")
    table.do("confirm", condition=f"{BAG}--elder-sign--if-1")
    assert draw(table, "elder-sign") == "Passed outright"
    table.do("choose-tester", player=1)
    assert draw(table, "elder-sign") == "Passed by 0"


def test_a_value_can_be_changed_for_one_player_or_for_all():
    table = sit("the-gathering", "hard")
    set_test(table, 3, 3)
    table.do("set-value", card="skull", value=0, own=True)
    table.do("set-value", card="tablet", value="fail")
    assert (draw(table, "skull"), draw(table, "tablet")) == ("Passed by 0", "Failed outright")
    table.do("choose-tester", player=2)
    assert (draw(table, "skull"), draw(table, "tablet")) == ("Failed by 2", "Failed outright")
    table.do("set-value", card="tablet", value="usual")
    assert draw(table, "tablet") == "Failed by 3"


def test_another_token_joins_the_same_test():
    table = sit()
    set_test(table, 5, 2)
    draw(table, "minus-3")
    table.do("press", button="draw-another", card="minus-1")
    assert (english(table.screen().headline), table.names(f"{BAG}--drawn")) == ("Failed by 1", ["−1", "−3"])


def test_a_token_that_is_cancelled_by_hand_no_longer_counts():
    table = sit()
    add(table, "curse")
    set_test(table, 3, 3)
    assert draw(table, "curse", "0") == "Failed by 2"
    table.do("move", pile=f"{BAG}--drawn", position=1, to=BAG)
    assert (english(table.screen().headline), inside(table)["curse"]) == ("Passed by 0", 1)


def test_an_agenda_or_an_act_is_counted_from_1():
    table = sit("where-the-gods-dwell", "hard")
    add(table, "skull")
    set_test(table, 4, 2)
    assert draw(table, "skull") == "Passed by 0"


def test_a_campaign_has_its_own_scenarios():
    assert setup_of(GAME, campaign="The Dunwich Legacy").choices["scenario"] == "extracurricular-activity"
    assert setup_of(GAME, scenario="dim-carcosa").choices["campaign"] == "the-path-to-carcosa"
    with pytest.raises(Invalid) as refused:
        setup_of(GAME, campaign="the-dunwich-legacy", scenario="dim-carcosa")
    assert refused.value.field == "scenario"
    rolled = {CATALOG.roll(GAME, {"campaign": "brethren-of-ash"}, {}, str(n)).choices["scenario"] for n in range(30)}
    assert rolled == {"spreading-flames", "smoke-and-mirrors", "queen-of-ash"}


def test_choosing_a_campaign_on_the_page_goes_to_its_first_scenario(client):
    page = Page(client, f"/g/{GAME}").send(campaign="brethren-of-ash")
    choices = CATALOG.open(page.code)[1].choices
    assert choices["scenario"] == "spreading-flames"
    assert CATALOG.game(GAME).offered(choices)["scenario"] == ["spreading-flames", "smoke-and-mirrors", "queen-of-ash"]


def test_what_is_unconfirmed_says_so():
    assert [
        len(setup_of(GAME, campaign="the-innsmouth-conspiracy", difficulty=each).notes) for each in ("easy", "standard")
    ] == [3, 2]
    for difficulty, doubted in (("hard", ["Skull token"]), ("easy", [])):
        rules = setup_of(GAME, scenario="the-silent-heath", difficulty=difficulty).rules
        assert [english(rule.title) for rule in rules if rule.check] == [*doubted, "Between scenarios"]


def test_seeds_roll_what_they_did_when_there_was_one_campaign():
    codes = [CATALOG.roll(GAME, {"difficulty": "hard"}, {}, seed).code for seed in "abe"]
    assert codes == ["AH1-08R32", "AH1-04RPZ", "AH1-00RAZ"]


def test_a_table_that_was_saved_when_there_was_one_campaign_plays_on():
    """On The Midnight Masks on Hard, with 2 doom, an Elder Sign of +1, a −8 for the Auto-fail, and a Skull drawn."""
    table, saved = (
        sit("the-midnight-masks", "hard"),
        json.loads(Path(__file__).with_name("released_table.json").read_text()),
    )
    table.table, table.entries = (
        load_table(json.dumps(saved["table"])),
        [load_entry(json.dumps(e)) for e in saved["entries"]],
    )
    before = table.table.parts
    assert [totals(table.screen())[n] for n in (1, -1, -2, -8)] == [Fraction(n, 17) for n in (1, 6, 11, 17)]
    [skill, _] = blocks(table.screen(), "test", Dials)[0].dials
    table.do("add", counter=skill.counter, by=2)
    table.do("press", button="draw-another", card="0")
    assert english(table.screen().headline) == "Passed by 1"
    release(table, "auto-fail")
    assert inside(table).total() == 18
    for _ in range(3):
        table.do("undo")
    assert table.table.parts == before
    assert table.do("undo").piles[f"{BAG}--drawn"].count == 0
