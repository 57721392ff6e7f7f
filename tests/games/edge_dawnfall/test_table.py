from dataclasses import replace

import pytest

from companion.engine.errors import NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.games.edge_dawnfall.state import BOSS, DEFEAT
from tests.support.random_play import buttons_of
from tests.support.sitting import Sitting
from tests.support.wording import values_of

GAME = "edge-dawnfall"


def fight(endurance=4, timer=None, **choices):
    table = Sitting(GAME, choices)
    table.do("next", endurance=endurance, **({"timer": timer} if timer else {}))
    return table


def play_round(table):
    table.do("next")
    return table.do("next")


def beat_card(table):
    table.do("wound", wounds=99)
    return play_round(table)


def checklist(table):
    return [english(rule.title) for rule in table.screen().rules]


def alerts(table):
    return [alert.id for alert in table.screen().alerts]


def cards(table, panel_id):
    return next(panel for panel in table.screen().panels if panel.id == panel_id).blocks[0].cards


def attributes(table):
    return [english(card.text).replace("\u00a0", " ") for card in cards(table, "bosses")]


def offered(table, action):
    return [button for button in buttons_of(table.screen()) if button.action == action]


def test_a_beaten_card_acts_once_more_and_excess_wounds_are_lost():
    table = fight(4)
    view = table.do("wound", wounds=6)
    assert (view.count("endurance"), view.piles["boss-deck"].count) == (0, 3)
    assert values_of(view.log[-1].text, "count") == [6, 2]
    view = table.do("next")
    assert (view.tracks["round"].at, view.piles["boss-deck"].count) == (BOSS, 3)
    view = table.do("next")
    assert (view.tracks["round"].at, view.piles["boss-deck"].count) == (DEFEAT, 2)
    view = table.do("next", endurance=5)
    assert (view.count("endurance"), view.tracks["round"].lap, view.tracks["round"].at) == (5, 2, 0)


def test_wounds_dealt_in_the_bosss_own_turn_count_in_that_rounds_defeat_phase():
    table = fight(1)
    table.do("next")
    table.do("add", counter="endurance", by=-1)
    view = table.do("draw", pile="boss-deck")
    assert (view.piles["boss-defeated"].count, view.tracks["round"].at) == (1, DEFEAT)


def test_a_card_discarded_before_its_wounds_were_tapped_leaves_the_round_where_it_is():
    table = fight(3)
    assert table.do("draw", pile="boss-deck").piles["boss-defeated"].count == 1
    view = table.press(table.screen().primary, endurance=5)
    assert (view.count("endurance"), view.tracks["round"].lap, view.tracks["round"].at) == (5, 1, 0)


def test_each_uncovered_card_asks_for_its_endurance_and_offers_earlier_ones():
    table = fight(6)
    beat_card(table)
    table.do("next", endurance=4)
    beat_card(table)
    with pytest.raises(NotNow):
        table.do("wound", wounds=1)
    with pytest.raises(Ask) as question:
        table.do("next")
    assert [answer.value for answer in question.value.fields[0].answers] == [4, 6]


def test_the_last_card_proposes_the_win_only_once_discarded():
    table = fight(difficulty="easy")
    beat_card(table)
    table.do("next", endurance=3)
    table.do("wound", wounds=3)
    assert table.do("next").proposal is None
    assert table.do("next").proposal.outcome == "win"
    assert table.do("undo").proposal is None


def test_a_card_put_back_by_hand_is_asked_about_again():
    table = fight()
    beat_card(table)
    table.do("next", endurance=5)
    table.do("move", pile="boss-defeated", to="boss-deck")
    assert english(table.screen().primary.label) == "Name the card"
    table.do("set", counter="endurance", value=2)
    assert english(table.screen().primary.label) == "Bullgrim acts"


@pytest.mark.parametrize(
    ("scenario", "shields"),
    [(None, [0, 1, 2, 3, 4, 5, 6]), (1, [0, 2, 4, 6, 8, 10, 10]), (2, [10] * 7)],
)
def test_shields_grow_by_themselves_while_tokens_last(scenario, shields):
    table = fight(boss="war-golem", scenario=scenario, timer=9 if scenario == 2 else None)
    views = [table.view(), *(play_round(table) for _ in range(6))]
    assert [view.count("shields") for view in views] == shields
    assert all(view.count("shields") + view.count("supply") == 10 for view in views)


@pytest.mark.parametrize("boss", ["war-golem", "destiny-titan"])
def test_the_timer_moves_once_a_round_and_its_end_is_a_win(boss):
    table = fight(boss=boss, scenario=2, timer=3)
    assert "victory-points" not in table.view().counters
    assert play_round(table).count("timer") == 2
    assert beat_card(table).count("timer") == 2
    view = table.do("next", endurance=4)
    assert (view.count("timer"), view.proposal) == (1, None)
    proposal = play_round(table).proposal
    assert proposal.outcome == "win" and "if you have a unit" in english(proposal.reason)
    assert english(table.do("finish", outcome="win").result.reason) == "The VP marker is at the end of its track."


def test_the_timer_is_asked_for_unless_the_setup_gives_it():
    table = Sitting(GAME, {"boss": "war-golem", "scenario": 2})
    assert table.view().proposal is None
    with pytest.raises(Ask) as question:
        table.do("next", endurance=3)
    assert "timer" in [field.name for field in question.value.fields]
    assert fight(boss="war-golem", scenario=2, overrides={"timer-spaces": 5}).view().count("timer") == 5


def test_ish_holds_three_to_a_squad_and_ten_in_all():
    table = fight(boss="ish", scenario=1)
    table.do("add", counter="tokens-1", by=1)
    assert alerts(table) == []
    table.do("add", counter="tokens-1", by=2)
    assert (alerts(table), values_of(table.screen().alerts, "numbers")) == (["pacified"], ["1"])
    assert table.do("add", counter="tokens-1", by=1).count("tokens-1") == 3
    for squad, tokens in ((2, 3), (3, 3), (4, 1)):
        table.do("add", counter=f"tokens-{squad}", by=tokens)
    assert table.do("add", counter="tokens-5", by=1).count("tokens-5") == 0
    table.do("next")
    assert alerts(table) == ["no-token-free"]
    view = table.do("lose-squad", squad=2)
    assert (view.count("tokens-2"), view.count("supply")) == (0, 3)


@pytest.mark.parametrize(
    ("boss", "scenario", "outcome"), [("ish", None, "loss"), ("bullgrim", 1, None), ("destiny-titan", 1, None)]
)
def test_no_victory_points_is_a_loss_only_for_those_who_count_them(boss, scenario, outcome):
    table = fight(boss=boss, scenario=scenario)
    assert table.view().proposal is None
    table.do("set", counter="victory-points", value=2)
    proposal = table.do("add", counter="victory-points", by=-2).proposal
    assert (proposal and proposal.outcome) == outcome


def test_the_checklist_changes_when_the_top_card_goes():
    harvest, actions = "Harvest", "Actions"
    table = fight(boss="uulsot", scenario=1)
    table.do("wound", wounds=4)
    table.do("next")
    assert checklist(table) == [harvest, actions, "Toxic tokens", "No Toxic text"]
    table.do("next")
    table.do("next", endurance=4)
    table.do("next")
    assert checklist(table) == [harvest, "Landing", actions, "Toxic tokens", "No Toxic text", "Taking off"]


def test_the_titans_end_of_stage_comes_up_as_a_card_is_discarded():
    table = fight(boss="destiny-titan", scenario=1)
    beat_card(table)
    assert checklist(table)[:2] == ["End of the stage", "Annihilation"]


def test_two_bosses_start_with_their_own_counters():
    view = Sitting(GAME, {"mode": "pvp", "bosses": ["war-golem", "destiny-titan"]}).view()
    counts = {key: (counter.value, counter.maximum) for key, counter in view.counters.items()}
    assert (counts["endurance-1"], counts["endurance-2"]) == ((6, 6), (4, 4))
    assert (counts["tokens-1"], counts["tokens-2"]) == ((0, 6), (0, 1))
    assert [view.count(key) for key in ("charge-1", "charge-2", "crystals-1", "crystals-2")] == [1, 1, 2, 1]


def test_wounds_bring_heavy_armor_and_enrage():
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["war-golem", "bullgrim"]})
    table.do("add", counter="endurance-1", by=-2)
    table.do("add", counter="endurance-2", by=-3)
    assert attributes(table)[0] == "INI 3, ATT +3, DEF +3, MOV 3"
    assert alerts(table) == []
    table.do("add", counter="endurance-2", by=-1)
    assert alerts(table) == ["may-enrage"]
    table.do("change-mode", boss="bullgrim")
    assert attributes(table)[1] == "INI 3, ATT +6, DEF +3, MOV 2"
    assert table.do("finish", winner="bullgrim").result.sides == ("bullgrim",)


def test_the_top_card_shows_its_endurance_and_wounds_shift_it():
    table = fight(6, boss="war-golem", scenario=2, timer=5)
    table.do("wound", wounds=2)
    play_round(table)
    (card,) = cards(table, "boss")
    assert (english(card.text), card.meter.value, card.meter.limit) == ("Card 1 of 3 · +10 DEF and INI", 4, 6)
    shifts = [(button.args["wounds"], button.shift.by) for button in offered(table, "wound")]
    assert shifts == [(1, -1), (2, -2), (3, -3), (4, -4)]
    clocks = next(panel for panel in table.screen().panels if panel.id == "clocks")
    assert [(gauge.meter.value, gauge.meter.limit) for gauge in clocks.blocks] == [(4, 5)]


@pytest.mark.parametrize("boss", ["ish", "metalgorger"])
def test_five_destroyed_squads_are_a_loss(boss):
    table = fight(boss=boss)
    proposals = [table.do("lose-squad", squad=squad).proposal for squad in (3, 1, 5, 2, 4)]
    assert proposals[:4] == [None] * 4
    assert (proposals[4].id, proposals[4].outcome) == ("no-units", "loss")
    assert table.copy().do("take-back", entry=3, confirm=True).proposal is None
    assert table.do("restore-squad", squad=5).proposal is None


def test_a_destroyed_squad_takes_no_token_and_cannot_die_twice():
    table = fight(boss="ish")
    table.do("lose-squad", squad=2)
    assert [card.button.off for card in cards(table, "squad-cards")] == [False, True, False, False, False]
    assert [button.args["squad"] for button in offered(table, "lose-squad")] == [1, 3, 4, 5]
    with pytest.raises(NotNow) as twice:
        table.do("lose-squad", squad=2)
    view = table.do("add", counter="tokens-2", by=1)
    assert (twice.value.field, view.count("tokens-2"), view.count("supply")) == ("squad", 0, 10)
    table.do("set", counter="tokens-2", value=1)
    assert table.do("add", counter="tokens-2", by=1).count("supply") == 8


@pytest.mark.parametrize(
    ("boss", "scenario", "ways"),
    [
        ("uulsot", None, ["No units are left", "No Action cards are left", "No VP are left"]),
        ("metalgorger", 1, ["No units are left", "No VP are left"]),
        ("bullgrim", 1, ["No units are left", "No Action cards are left"]),
        ("war-golem", 2, ["No units are left", "No Action cards are left"]),
    ],
)
def test_each_way_to_lose_has_a_button_that_asks_first(boss, scenario, ways):
    table = Sitting(GAME, {"boss": boss, "scenario": scenario})
    buttons = offered(table, "finish")
    assert [(english(button.label), english(button.asks.consent)) for button in buttons] == [
        (way, "Record the loss") for way in ways
    ]
    for button in buttons:
        result = table.copy().press(button).result
        assert (result.outcome, result.reason) == ("loss", button.asks.text)


def test_the_large_button_leads_back_to_a_win_that_was_set_aside():
    table = fight(difficulty="easy", boss="destiny-titan")
    beat_card(table)
    table.do("next", endurance=3)
    beat_card(table)
    assert alerts(table) == ["last-card"]
    assert "At the end of the stage" in english(table.screen().alerts[0].text)
    table.do("play-on")
    assert table.press(table.screen().primary).proposal.id == "boss"


def test_a_fallen_boss_wins_nothing_and_the_large_button_asks_who_won():
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "ish"]})
    assert table.do("add", counter="endurance-1", by=-6).proposal is None
    assert (english(table.screen().title), alerts(table)) == ("Bullgrim is destroyed", [])
    with pytest.raises(Ask) as question:
        table.press(table.screen().primary)
    assert [field.name for field in question.value.fields] == ["winner"]
    result = table.press(table.screen().primary, winner="ish").result
    assert (result.sides, [*map(english, result.winners)]) == (("ish",), ["Demons (Ish)"])


@pytest.mark.parametrize(("left", "warns"), [(6, True), (3, True), (2, False), (1, False)])
def test_rage_above_2_endurance_is_warned_of_and_may_be_overruled(left, warns):
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "metalgorger"]})
    table.do("set", counter="endurance-1", value=left)
    rage, hunter = offered(table, "change-mode")
    assert (bool(rage.asks), hunter.asks) == (warns, None)
    said = table.press(rage).log[-1].text
    assert [*values_of(said, "most"), *values_of(said, "left")] == ([2, left] if warns else [])
    assert attributes(table)[0] == "INI 3, ATT +6, DEF +3, MOV 2"


def test_an_enraged_bullgrim_who_regains_endurance_is_not_warned_of():
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "ish"]})
    table.do("add", counter="endurance-1", by=-4)
    table.do("change-mode", boss="bullgrim")
    table.do("add", counter="endurance-1", by=1)
    assert alerts(table) == []


def test_named_players_are_shown_by_name():
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "ish"]})
    table.table = replace(table.table, players=("Ann", "Bo"))
    table.do("add", counter="endurance-1", by=-4)
    assert (english(table.screen().headline), values_of(table.screen().alerts, "player")) == ("Ann against Bo", ["Ann"])
    with pytest.raises(Ask) as question:
        table.do("finish")
    assert [english(answer.label) for answer in question.value.fields[0].answers[:2]] == ["Ann (Bullgrim)", "Bo (Ish)"]


def record(table):
    return [(english(figure.label), figure.value) for figure in table.screen().record]


def test_the_record_has_only_what_was_counted():
    table = fight(4)
    table.do("wound", wounds=1)
    assert record(table) == [("Boss cards discarded", "0"), ("Endurance left", "3")]
    table.do("set", counter="victory-points", value=2)
    beat_card(table)
    assert record(table) == [("Boss cards discarded", "1"), ("VP", "2")]
    duel = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "ish"]})
    assert record(duel) == [("Endurance left", "6"), ("Endurance left", "5")]
    duel.do("add", counter="victory-points-2", by=3)
    assert record(duel)[2:] == [("VP", "0"), ("VP", "3")]


@pytest.mark.parametrize("scenario", [None, 1, 2])
def test_your_turn_says_what_reaches_uulsot_in_the_air(scenario):
    table = fight(boss="uulsot", scenario=scenario)
    for _ in range(2):
        assert any("Range 2 or more" in english(rule.text) for rule in table.screen().rules)
        beat_card(table)
        table.do("next", endurance=4)


@pytest.mark.parametrize(
    ("boss", "scenario", "title"),
    [("uulsot", None, "Toxic tokens"), ("ish", 2, "Retribution"), ("metalgorger", None, "Slash")],
)
def test_a_rule_for_any_combat_shows_in_both_turns(boss, scenario, title):
    table = fight(boss=boss, scenario=scenario)
    assert checklist(table).count(title) == 1
    table.do("next")
    assert checklist(table).count(title) == 1
