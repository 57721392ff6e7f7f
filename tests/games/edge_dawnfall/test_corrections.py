"""After a correction, a table of The Edge says only what its parts bear out."""

import pytest

from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.games.edge_dawnfall import state
from tests.games.edge_dawnfall.test_table import GAME, alerts, attributes, beat_card, fight, play_round
from tests.support.sitting import Sitting
from tests.support.wording import values_of


def take_back(table, entry):
    return table.do("take-back", entry=entry, confirm=True)


def remembered(table):
    return state.endurances(table.view())


@pytest.mark.parametrize(
    ("action", "args"), [("undo", {}), ("take-back", {"entry": 5, "confirm": True}), ("clear-endurance", {})]
)
def test_a_mistyped_endurance_is_forgotten(action, args):
    table = fight(6)
    beat_card(table)
    table.do("next", endurance=55)
    assert remembered(table) == (6, 55)
    table.do(action, **args)
    with pytest.raises(Ask) as question:
        table.do("next")
    assert [answer.value for answer in question.value.fields[0].answers] == [6]
    assert remembered(table) == (6,)


def test_setting_endurance_corrects_the_card_before_a_wound_and_the_wounds_after():
    table = fight(55)
    table.do("set", counter="endurance", value=5)
    assert remembered(table) == (5,)
    table.do("wound", wounds=3)
    table.do("set", counter="endurance", value=3)
    assert remembered(table) == (5,)


def test_a_card_that_is_covered_again_is_not_remembered():
    table = fight(6)
    beat_card(table)
    table.do("next", endurance=4)
    table.do("move", pile="boss-defeated", to="boss-deck")
    assert remembered(table) == (6,)


def test_wounds_from_two_phones_both_count_and_leave_the_next_step_fresh():
    table = fight(9)
    seen = table.table.version
    table.do("wound", version=seen, wounds=2)
    table.do("wound", version=seen, wounds=3)
    table.do("next", version=seen)
    assert table.do("wound", version=seen, wounds=2).count("endurance") == 2


@pytest.mark.parametrize("line", [2, 3])
@pytest.mark.parametrize(("scenario", "counter", "counts"), [(1, "shields", [2, 4]), (2, "timer", [4, 3])])
def test_an_extra_round_noticed_late_is_either_of_its_lines(line, scenario, counter, counts):
    table = fight(9, boss="war-golem", scenario=scenario, timer=5 if scenario == 2 else None)
    play_round(table)
    table.do("wound", wounds=2)
    play_round(table)
    table.do("add", counter="endurance", by=-1)
    views = [take_back(table, line), play_round(table)]
    assert [(view.tracks["round"].lap, view.tracks["round"].at) for view in views] == [(2, 0), (3, 0)]
    assert [view.count(counter) for view in views] == counts
    assert views[0].count("endurance") == 6


def test_the_next_cards_endurance_and_wounds_never_fall_on_a_card_that_comes_back():
    table = fight(6)
    beat_card(table)
    table.do("next", endurance=4)
    table.do("wound", wounds=2)
    table.do("add", counter="endurance", by=-1)
    table.do("add", counter="crystals", by=2)
    view = take_back(table, 2)
    assert (view.piles["boss-deck"].count, view.count("endurance"), view.count("crystals")) == (3, 6, 3)
    view = take_back(table, 1)
    assert (view.count("endurance"), remembered(table)) == (0, ())


def test_a_discarded_card_put_back_plays_on_and_withdraws_the_win():
    table = fight(difficulty="easy")
    beat_card(table)
    table.do("next", endurance=3)
    assert beat_card(table).proposal.id == "boss"
    table.do("play-on")
    view = table.do("move", pile="boss-defeated", position=0, to="boss-deck")
    assert (view.proposal, view.set_aside) == (None, None)
    assert english(table.screen().primary.label) == "Discard the card"
    assert table.do("next").proposal.id == "boss"


def test_shields_taken_off_by_hand_are_not_said_to_be_counted():
    table = fight(boss="war-golem")
    table.do("next")
    assert (alerts(table), values_of(table.screen().alerts, "count")) == (["shields-gained"], [1])
    table.do("set", counter="shields", value=0)
    assert alerts(table) == []


def test_the_timers_win_returns_with_the_next_round_and_goes_when_corrected():
    table = fight(boss="war-golem", scenario=2, timer=1)
    play_round(table)
    table.do("play-on")
    assert table.do("next").proposal is None
    assert table.do("next").proposal.id == "timer"
    assert table.copy().do("set", counter="timer", value=2).proposal is None
    assert table.do("stop-counting").proposal is None
    assert english(table.screen().primary.label) == "Set the timer"


def test_a_stray_tap_on_victory_points_need_not_lose():
    table = fight()
    table.do("add", counter="victory-points", by=1)
    assert table.do("add", counter="victory-points", by=-1).proposal.id == "no-points"
    assert table.do("stop-counting").proposal is None


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("set", {"counter": "tokens-2", "value": 0}),
        ("add", {"counter": "tokens-2", "by": -2}),
        ("lose-squad", {"squad": 2}),
    ],
)
def test_tokens_come_off_after_the_free_ones_were_corrected(action, args):
    table = fight(boss="ish")
    table.do("add", counter="tokens-2", by=2)
    table.do("set", counter="supply", value=10)
    view = table.do(action, **args)
    assert (view.count("tokens-2"), view.count("supply")) == (0, 10)


def test_a_change_of_mode_taken_back_leaves_the_wounds_and_the_other_boss():
    table = Sitting(GAME, {"mode": "pvp", "bosses": ["bullgrim", "metalgorger"]})
    table.do("change-mode", boss="bullgrim")
    table.do("add", counter="endurance-1", by=-4)
    table.do("change-mode", boss="metalgorger")
    table.do("change-mode", boss="bullgrim")
    assert take_back(table, 1).count("endurance-1") == 2
    assert alerts(table) == ["may-enrage"]
    assert attributes(table)[1] == "INI 6, ATT +6, DEF +4, MOV 4"
    assert table.do("finish", winner="metalgorger").result.sides == ("metalgorger",)
