"""Second Wave follows from the game before it. The figures are the scenario card's and the FAQ's."""

import pytest

from tests.campaigns.playing import (
    SPIRITS,
    ask,
    blight_island,
    campaign_of,
    choices_of,
    end_island,
    following,
    island,
    view,
)
from tests.shelf.groups import Group


@pytest.fixture
def group(client):
    return Group(client)


def test_a_healthy_win_leads_to_new_spirits_on_the_same_boards_one_level_higher(group):
    second = choices_of(following(end_island(group.table(island(group)))))
    assert (second["scenario"], second["adversary"], second["level"]) == ("second-wave", "england", 2)
    assert second["boards"] == ["B", "D"]
    assert len(set(second["spirits"]) - set(SPIRITS)) == 2
    assert second["overrides"] == {}


def test_the_level_stops_at_the_adversarys_highest(group):
    assert choices_of(following(end_island(group.table(island(group, level=6)))))["level"] == 6


def test_after_a_blighted_win_the_level_stays_and_a_flip_loads_what_was_set_aside(group):
    first = end_island(blight_island(group.table(island(group))))
    assert [each["id"] for each in campaign_of(first)["questions"]] == ["blight"]
    second = following(first, blight=9)
    assert choices_of(second)["level"] == 1
    # Two boards take 2 each and 1 more of the 9.
    assert view(second)["counters"]["blight"]["value"] == 5
    assert view(blight_island(second))["counters"]["blight"]["value"] == 4


def test_blight_that_was_set_aside_for_one_wave_is_not_kept_for_the_next(group):
    second = following(end_island(blight_island(group.table(island(group)))), blight=9)
    third = choices_of(following(end_island(second)))
    assert (third["level"], third["overrides"]) == (2, {})


def test_a_loss_leads_to_no_wave(group):
    answer = ask(end_island(group.table(island(group)), "loss"), "POST", "/next")
    assert answer.status_code == 409
    assert group.get("/campaigns").json["campaigns"] == []


def test_it_needs_its_box(group):
    assert ask(end_island(group.table(island(group, expansions=["base"]))), "POST", "/next").status_code == 409


def test_players_may_pick_their_spirits_but_not_the_last_games(group):
    first = end_island(group.table(island(group)))
    assert ask(first, "POST", "/next", {"choices": {"spirits": SPIRITS}}).status_code == 422
    picked = ["thunderspeaker", "keeper-of-the-forbidden-wilds"]
    assert choices_of(following(first, spirits=picked))["spirits"] == picked


def test_a_game_without_a_table_is_asked_how_its_blight_card_ended(group):
    path = "/campaigns/" + group.do("POST", "/campaigns", {"setup": island(group)})["id"]
    entered = group.do("POST", f"{path}/games", {"outcome": "win"})
    assert [each["id"] for each in entered["questions"]] == ["island", "blight"]
    carried = group.do("PATCH", path, {"answers": {"island": "blighted", "blight": 3}})["carried"]
    assert (carried["level"], carried["set-aside"]) == (1, 0)


def test_a_win_in_any_scenario_or_layout_leads_to_a_wave(group, app):
    game = app.extensions["companion"].catalog.game("spirit-island")
    boxes = list(game.listing("expansions").by_value)
    seatings = [{"players": 1}, {"players": 3, "extra_board": True}, {"players": 2, "thematic": True}]
    for choices in (*game.tour(2), *seatings):
        table = group.table(group.code("spirit-island", **choices | {"expansions": boxes}))
        first = choices_of(table)
        upcoming = campaign_of(end_island(table))["next"]["setup"]
        second = group.get(f"/api/v1/setups/{upcoming}").json["choices"]
        assert (second["scenario"], second["boards"]) == ("second-wave", first["boards"])
