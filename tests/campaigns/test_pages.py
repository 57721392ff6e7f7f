"""A campaign's pages, as a browser with no JavaScript sends their forms."""

import io
import re

import pytest

from tests.campaigns.forms import Browser
from tests.campaigns.playing import (
    GARDEN,
    WITH_SHED,
    Kept,
    campaign_of,
    choices_of,
    coins,
    end,
    end_island,
    following,
    garden,
    island,
    view,
)
from tests.support.photos import camera_photo


@pytest.fixture
def owner(app, group):
    made = Browser(app)
    made.client.post("/shelf/join", data={"link": group.key})
    return made


def guest_at(app, table):
    made = Browser(app)
    made.client.post(f"/api/v1/tables/{table.id}/cookie", headers={"Authorization": f"Bearer {table.key}"})
    return made.open(f"/t/{table.id}")


def test_a_guest_with_no_shelf_changes_the_bag_and_starts_the_next_game_for_everyone(app, group, spring):
    guest = guest_at(app, spring).tap("Next game")
    assert "Added to Weather: 1 × Hail." in guest.text
    guest.tap("Change what is carried").tap("Save", {"v.pile_weather.weather--rain": "0"}).tap("Start this game")
    summer = following(spring)
    assert guest.path == f"/t/{summer.id}" == guest_at(app, spring).tap("Join the next game").path
    assert Kept(group).now()["carried"]["pile_weather"] == {"weather--sun": 3, "weather--hail": 1}


def test_a_guest_cannot_remove_the_campaign_or_open_an_earlier_table(app, group, spring):
    summer = end(following(spring))
    guest = guest_at(app, summer)
    assert guest.client.post(f"/t/{summer.id}/campaign", data={"do": "removed"}).status_code == 404
    assert guest.client.get(f"/campaigns/{Kept(group).id}").status_code == 404
    guest.tap("Next game").tap("Start this game", {"after": "0"})
    assert guest.client.get(f"/t/{spring.id}").status_code == 404
    assert len(Kept(group).now()["games"]) == 3


def test_a_page_that_was_left_open_joins_the_game_that_another_phone_began(app, group, owner, spring):
    owner.open("/").tap("A year")
    summer = following(spring)
    assert owner.tap("Start this game").path == f"/t/{summer.id}"


def test_a_game_does_not_start_from_a_page_that_no_longer_shows_what_is_carried(group, owner, spring):
    owner.open("/").tap("A year")
    Kept(group).do("PATCH", carried={"counter_coins": 77})
    assert (owner.tap("Start this game").status, "77" in owner.text) == (409, True)
    assert coins(Kept(group).resume()) == 77


def test_a_question_must_be_answered_and_may_be_answered_again(group, owner):
    end(group.table(garden(group)), "loss")
    assert owner.open("/").tap("A year").tap("Go on").status == 422
    owner.tap("Go on", {"v.reward": "beg"}).tap("Change your answer").tap("Go on", {"v.reward": "sell-some-seed"})
    assert coins(Kept(group).resume()) == 5


def test_a_group_joins_partway_picks_and_enters_a_game_once(group, owner):
    owner.open(f"/s/{garden(group, WITH_SHED)}").tap("Start a campaign")
    owner.tap("Go on", {"name": "<b>Ours</b>", "player": ["Ana", ""], "midway": "on"})
    owner.tap("Save", {"v.next": "summer", "v.store_shed": ["spade", "hoe", "twine"]})
    assert owner.tap("Show the setup with these", {"v.tools": ["spade"]}).status == 422
    owner.tap("Show the setup with these", {"v.tools": ["spade", "twine"]})
    assert owner.tap("Enter this game").status == 422
    twin = owner.twin()
    owner.tap("Enter this game", {"outcome": "win"})
    assert twin.tap("Enter this game", {"outcome": "win", "once": "another phone's form"}).status == 409
    [play] = group.plays()
    assert group.get(f"/api/v1/setups/{play['setup']}").json["choices"]["tools"] == ["spade", "twine"]
    assert ("<b>Ours</b>" in owner.open("/shelf").text, Kept(group).now()["carried"]["next"]) == (True, "autumn")


def test_a_reward_is_marked_among_the_picks(group, owner):
    campaign = Kept(group, group.do("POST", "/campaigns", {"setup": garden(group, WITH_SHED)})["id"])
    end(campaign.resume())
    [drawn] = set(campaign.now()["carried"]["store_shed"]) - {"spade", "hoe"}
    assert re.findall(r"(\w+) \(new\)", owner.open("/").tap("A year").text) == [drawn.title()]


def test_correcting_a_play_leads_to_what_no_longer_follows_and_each_way_out_can_be_undone(group, owner, spring):
    summer = following(spring)
    page = f"/campaigns/{Kept(group).id}"
    owner.open(f"/shelf/plays/{group.plays()[0]['id']}").tap("Save", {"outcome": "loss"})
    assert (owner.path, "Game 2 no longer follows from game 1." in owner.text) == (page, True)
    assert "no longer follows" in owner.twin().open(f"/shelf/tables/{summer.id}").text
    for way, games in (("Keep it as played", 2), ("Bring it in line", 1)):
        assert "no longer follows" not in owner.tap(way).text
        assert len(Kept(group).now()["games"]) == games
        assert "no longer follows" in owner.tap("Undo the last change").text


def test_bringing_a_finished_game_in_line_needs_the_reward_chosen_and_keeping_it_does_not(group, owner, spring):
    end(following(spring))
    owner.open(f"/shelf/plays/{Kept(group).now()['games'][0]['play']}").tap("Save", {"outcome": "loss"})
    assert "no longer follows" not in owner.tap("Keep it as played").text
    assert owner.tap("Undo the last change").tap("Bring it in line").status == 422
    assert "no longer follows" not in owner.tap("Bring it in line", {"v.reward": "sell-some-seed"}).text
    assert Kept(group).now()["carried"]["counter_coins"] == 3 + 2 + 10


def test_one_that_is_ended_or_removed_is_not_offered_until_it_is_brought_back(group, owner, spring):
    def is_offered():
        return {"A year" in owner.twin().open(path).text for path in ("/", f"/g/{Kept(group).now()['game']}")}

    owner.open("/shelf").tap("A year")
    for away, back in (("End the campaign", "Open it again"), ("Remove it", "Bring it back")):
        owner.tap(away)
        assert is_offered() == {False}
        owner.open("/shelf").tap("A year").tap(back)
        assert is_offered() == {True}


def test_the_last_game_leads_to_the_score(app, spring):
    autumn = end(following(end(following(spring))))
    assert "Score: 15" in guest_at(app, autumn).tap("See the campaign").text


def test_a_first_game_that_was_taken_out_begins_no_second_campaign(app, group, spring):
    Kept(group).do("DELETE", "/games/last")
    assert "Next game" not in guest_at(app, spring).text


def test_a_win_that_seldom_goes_on_keeps_play_again_and_stores_nothing_until_it_does(app, group):
    guest = guest_at(app, end_island(group.table(island(group))))
    assert '<button class="primary">Play again' in guest.html
    guest.tap("Next game: Second Wave")
    assert group.get("/campaigns").json["campaigns"] == []
    guest.tap("Start this game", {"v.spirits": ["thunderspeaker", ""]})
    second = group.get(f"/api/v1/setups/{Kept(group).now()['games'][1]['setup']}").json
    assert second["choices"]["spirits"] == ["thunderspeaker", None]


def test_a_long_list_offers_what_is_in_a_sealed_box_only_if_that_is_ticked(group, owner):
    code = group.code("aeons-end", expedition=True, expansions=["the-new-age"])
    made = group.do("POST", "/campaigns", {"setup": code})
    owner.open(f"/campaigns/{made['id']}/carried")
    assert ("Arachnos" in owner.text, "Rageborne" in owner.text, "Add to Treasures" in owner.text) == (
        True,
        False,
        True,
    )
    assert Kept(group).now()["carried"] == made["carried"] != {}
    owner.tap("Save")
    assert Kept(group).now()["carried"] == made["carried"]


def header(app, table):
    return re.sub("<[^>]+>", "", re.search(r'<p class="clamped">(.*?)</p>', guest_at(app, table).html)[1])


def test_a_tables_header_names_its_scenario_and_which_game_of_the_campaign_it_is(app, group):
    first = end(group.table(group.code("arkham-horror-lcg"), players=["Ana"]))
    second = following(first)
    assert (header(app, first), header(app, second)) == ("The Gathering · Ana", "Game 2 · The Midnight Masks · Ana")
    Kept(group).do("DELETE", "/games/last")
    assert header(app, second) == "The Midnight Masks · Ana"


def test_each_phone_keeps_its_seat_in_the_next_game_and_one_that_had_none_gets_none(app, group):
    text = GARDEN.replace('piles = "Weather"\n', "").replace("players = [1, 2]", "players = [2]\nseats = true")
    spring = group.table(garden(group, text))
    ana, ben, onlooker = (guest_at(app, spring) for _ in range(3))
    for phone, seat in ((ana, "player-1"), (ben, "player-2")):
        phone.client.post(f"/t/{spring.id}/seats/{seat}")
    end(spring)

    def seat_of(phone):
        return phone.client.get(phone.path.replace("/t/", "/api/v1/tables/")).json["seat"]

    assert seat_of(ben.open(f"/t/{spring.id}").tap("Next game").tap("Start this game")) == "player-2"
    assert not seat_of(onlooker.open(f"/t/{spring.id}").tap("Join the next game"))
    assert not view(following(spring))["seats"]["player-1"]["taken"]
    for _ in range(2):
        assert seat_of(ana.open(f"/t/{spring.id}").tap("Join the next game")) == "player-1"


def test_an_own_games_page_offers_a_campaign_that_began_before_it_was_edited(group, spring, owner):
    edited = group.upload(GARDEN.replace("Hoe", "Fork"), replaces=Kept(group).now()["game"])
    assert "A year" in owner.open(f"/g/{edited}").text
    assert "A year" not in owner.open("/g/kingdom-rush").text


def test_a_story_opens_at_its_first_scenario_unless_that_is_banned(app):
    def scenario(address):
        return re.search(r"<h2>(The [^<]+)</h2><p>2 players", Browser(app).open(address).html)[1]

    assert {scenario("/g/arkham-horror-lcg") for _ in range(8)} == {"The Gathering"}
    assert scenario("/g/arkham-horror-lcg?c.banned=the-gathering") != "The Gathering"


def test_the_next_games_page_gives_no_starting_figure_that_the_campaign_has_changed(group, spring, owner):
    arkham = end(group.table(group.code("arkham-horror-lcg")))
    for table, label in ((spring, "Coins"), (arkham, "Tokens")):
        figure = f"<dt>{label}</dt><dd><span>"
        assert figure in owner.open(f"/s/{view(table)['setup']}").html
        assert figure not in owner.open(f"/campaigns/{campaign_of(table)['id']}/next").html


def test_a_pick_lasts_through_a_correction_a_photo_and_the_rules(group, owner):
    end(group.table(group.code("arkham-horror-lcg")))
    owner.open(f"/campaigns/{Kept(group).id}/next").tap("Show the setup", {"v.scenario": "the-devourer-below"})
    here, heading = owner.path, "<h1>The Devourer Below</h1>"

    def is_back():
        return owner.path == here and heading in owner.html

    assert is_back()
    owner.tap("Change what is carried").tap("Save", {"v.pile_chaos_bag.tablet": "3"})
    assert is_back() and "2 × Tablet" in owner.text
    owner.tap("Add a photo").tap("Add the photo", {"photo": (io.BytesIO(camera_photo()), "map.jpg")})
    assert is_back() and "Your photo for" in owner.html
    for words in ("Rules", "All printables"):
        assert owner.tap(words).tap("‹") and is_back()
    assert owner.tap("Add or remove a photo").tap("Yes, remove it").tap("‹") and is_back()
    assert "//elsewhere" not in owner.open(f"/s/{group.code('arkham-horror-lcg')}/rules?back=//elsewhere/next").html


def test_the_next_games_starting_hordes_can_be_taught_on_the_way_to_it(group, owner):
    table = end(group.table(group.code("kingdom-rush", scenario="dark-elf-4")))
    owner.open(f"/shelf/tables/{table.id}").tap("Next game").tap("What you have taught it").tap("Enter it")
    owner.tap("Save", {"v.value": "Green 9"}).tap("Back to the setup")
    assert (owner.path, "Green 9" in owner.text) == (f"/t/{table.id}/next", True)
    assert choices_of(following(table))["overrides"] == {"map-hordes": "Green 9"}
