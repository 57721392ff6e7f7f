"""An ending that is undone or corrected after the next game has begun loses nothing, and the app says so."""

import pytest

from tests.campaigns.playing import Kept, ask, choices_of, coins, end, following, prune, storm, view, weather


@pytest.fixture
def summer(spring):
    """Under way, and 4 of its 13 coins are spent."""
    table = following(spring)
    table.do("add", counter="coins", by=-4)
    return table


def notice(table):
    return view(table)["values"].get("campaign-notice", {}).get("value")


def broken(group):
    return [each["game"] for each in Kept(group).now()["breaks"]]


def lose_in_the_play(group, table=None):
    group.do("PATCH", f"/plays/{Kept(group).now()['games'][0]['play']}", {"outcome": "loss"})


def lose_at_the_table(group, table):
    table.do("undo")
    end(table, "loss")


def test_an_undone_ending_is_said_at_both_tables_until_it_comes_back(group, spring, summer):
    undone = spring.do("undo")
    assert undone == view(spring)
    assert notice(spring) == notice(summer) == {"why": "undone", "game": 2}
    assert (broken(group), coins(summer)) == ([2], 9)
    assert ask(spring, "POST", "/next").status_code == 409
    spring.do("redo")
    assert (notice(spring), notice(summer), broken(group)) == (None, None, [])
    assert following(spring).id == summer.id


def test_the_notice_leaves_the_later_tables_undo_alone(spring, summer):
    spring.do("undo")
    summer.do("undo")
    assert (coins(summer), notice(summer)["why"]) == (13, "undone")


@pytest.mark.parametrize("lose", [lose_in_the_play, lose_at_the_table])
def test_a_corrected_outcome_says_how_the_next_game_would_begin(group, spring, summer, lose):
    lose(group, spring)
    [found] = Kept(group).now()["breaks"]
    assert "Coins: 4, in place of 13." in found["lines"]
    assert any("Spring" in line for line in found["lines"])
    assert "Coins: 4, in place of 13." in view(summer)["log"][-1]["text"]
    assert (notice(summer), coins(summer)) == ({"why": "changed", "game": 2}, 9)


def test_a_bag_that_was_changed_after_the_ending_was_undone_is_noticed(group, spring, summer):
    spring.do("undo")
    end(storm(spring))
    assert "Added to Weather: 1 × Hail." in Kept(group).now()["breaks"][0]["lines"]


def test_a_correction_that_changes_nothing_that_follows_says_nothing(group, summer):
    version = view(summer)["version"]
    group.do("PATCH", f"/plays/{group.plays()[0]['id']}", {"score": 7})
    assert (Kept(group).now()["games"][0]["score"], broken(group), view(summer)["version"]) == (7, [], version)


def test_a_correction_before_the_next_game_simply_decides_it(group, spring):
    lose_in_the_play(group)
    assert choices_of(following(spring))["season"] == "spring"


def test_a_correction_holds_when_the_same_ending_is_undone_and_comes_back(group, spring):
    lose_in_the_play(group)
    spring.do("undo")
    spring.do("redo")
    assert Kept(group).now()["games"][0]["outcome"] == group.plays()[0]["outcome"] == "loss"


def test_players_may_keep_the_later_game_as_it_is(group, summer):
    lose_in_the_play(group)
    Kept(group).do("POST", "/mending", keep=True)
    assert (broken(group), notice(summer)) == ([], None)
    assert coins(following(end(summer))) == 19


def test_bringing_it_in_line_sets_up_the_game_under_way_again_and_keeps_its_table(group, spring, summer):
    lose_in_the_play(group)
    Kept(group).do("POST", "/mending")
    again = following(spring)
    assert (choices_of(again)["season"], coins(again), weather(again)) == ("spring", 4, 6)
    assert {each["id"] for each in group.get("").json["tables"]} == {summer.id, again.id}
    assert (notice(summer), coins(summer)) == ({"why": "taken-out"}, 9)
    end(summer)
    assert len(group.get("/campaigns").json["campaigns"]) == 1


def test_a_corrected_ending_that_offers_a_choice_asks_before_it_is_carried_through(group, summer):
    campaign = Kept(group)
    end(summer)
    lose_in_the_play(group)
    [found] = campaign.now()["breaks"]
    assert [each["id"] for each in found["questions"]] == ["reward"]
    assert group.send("POST", f"/campaigns/{campaign.id}/mending", {}).status_code == 422
    assert broken(group) == [2]
    # 3 at the start, 2 for the seed, 4 spent, and 10 for the win.
    mended = campaign.do("POST", "/mending", answers={"reward": "sell-some-seed"})
    assert (mended["breaks"], mended["carried"]["counter_coins"]) == ([], 11)


def test_two_corrected_endings_are_asked_about_one_at_a_time(group, summer):
    campaign = Kept(group)
    end(following(end(summer)))
    for game in campaign.now()["games"][:2]:
        group.do("PATCH", f"/plays/{game['play']}", {"outcome": "loss"})
    campaign.do("POST", "/mending", answers={"reward": "sell-some-seed"})
    assert broken(group) == [3]
    # 3 + 2 − 4 + 1 went into the third game, whose win gives 10.
    mended = campaign.do("POST", "/mending", answers={"reward": "beg"})
    assert (mended["breaks"], mended["carried"]["counter_coins"]) == ([], 12)


def test_undo_brings_back_a_game_that_was_taken_out_as_it_has_been_played_since(group, summer):
    campaign = Kept(group)
    campaign.do("DELETE", "/games/last")
    end(summer)
    assert [each["outcome"] for each in campaign.do("POST", "/undo")["games"]] == ["win", "win"]
    assert (notice(summer), coins(campaign.resume())) == (None, 19)


def test_a_change_is_carried_through_finished_games_with_what_they_and_players_changed(app, group, spring, summer):
    campaign = Kept(group)
    end(storm(summer))
    bag = campaign.now()["carried"]["pile_weather"]
    campaign.do("PATCH", carried={"pile_weather": bag | {"weather--rain": 1}})
    spring.do("undo")
    end(storm(spring))
    prune(app)
    mended = campaign.do("POST", "/mending")
    assert mended["breaks"] == []
    assert mended["carried"]["pile_weather"] == {"weather--sun": 3, "weather--rain": 1, "weather--hail": 3}
    assert campaign.do("POST", "/undo")["carried"]["pile_weather"]["weather--hail"] == 2


def test_what_was_brought_in_line_outlasts_the_later_games_ending_being_undone(group, spring, summer):
    campaign = Kept(group)
    end(summer)
    spring.do("undo")
    spring.do("add", counter="coins", by=2)
    end(storm(spring))
    campaign.do("POST", "/mending")
    summer.do("undo")
    summer.do("add", counter="coins", by=-1)
    end(summer)
    carried = campaign.now()["carried"]
    # Spring had two storms. 3 + 2 coins, 5 spent in summer, and two wins.
    assert (carried["pile_weather"]["weather--hail"], carried["counter_coins"]) == (2, 20)


def test_a_counter_that_is_brought_in_line_stays_within_its_limits(group, summer):
    summer.do("add", counter="coins", by=-9)
    end(summer)
    lose_in_the_play(group)
    # Summer spent 13 coins, and would have begun with 4. Its win gives 10.
    assert Kept(group).do("POST", "/mending", answers={"reward": "beg"})["carried"]["counter_coins"] == 10


def test_a_correction_of_what_is_carried_outlasts_an_undone_ending(group, spring):
    Kept(group).do("PATCH", carried={"counter_coins": 40})
    spring.do("undo")
    assert coins(following(end(spring))) == 40
