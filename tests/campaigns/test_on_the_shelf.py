"""A shelf keeps a campaign without its tables, and takes it to another server."""

import copy
from itertools import cycle

import pytest

from tests.campaigns.playing import WITH_SHED, Kept, ask, choices_of, coins, end, following, garden, prune, weather
from tests.shelf.groups import Group


def names(group):
    return sorted((each["name"], len(each["games"])) for each in group.get("/campaigns").json["campaigns"])


def move(source, target):
    return target.do("POST", "/import", source.get("/export").json)


def test_an_ending_puts_it_on_the_shelf_and_it_resumes_after_its_tables_are_pruned(app, group, spring):
    prune(app)
    [listed] = group.get("/campaigns").json["campaigns"]
    assert (listed["name"], listed["players"], listed["games"][0]["outcome"]) == ("A year", ["Ana", "Ben"], "win")
    summer = Kept(group).resume()
    assert (coins(summer), weather(summer), Kept(group).resume().id) == (13, 6, summer.id)


def test_a_group_may_join_partway_and_enter_a_game_that_had_no_table(group):
    campaign = Kept(group, group.do("POST", "/campaigns", {"setup": garden(group), "players": ["Ana"]})["id"])
    campaign.do("PATCH", name="Tuesdays", carried={"next": "summer", "counter_coins": 20})
    campaign.do("POST", "/games", outcome="win", score=4, date="2024-05-06")
    [play] = group.plays()
    assert (play["players"], play["date"], play["score"]) == (["Ana"], "2024-05-06", 4)
    autumn = campaign.resume()
    assert (choices_of(autumn)["season"], coins(autumn)) == ("autumn", 30)


@pytest.mark.parametrize(
    "change",
    [
        {"name": " "},
        {"carried": {"gold": 1}},
        {"carried": {"pile_weather": {"weather--sun": -1}}},
        {"carried": {"pile_weather": ["weather--sun"]}},
        {"name": "New", "carried": {"next": "winter"}},
        {"answers": {"reward": "beg"}},
    ],
)
def test_a_bad_change_is_refused_whole(group, spring, change):
    before = Kept(group).now()
    assert Kept(group).send("PATCH", "", change).status_code == 422
    assert Kept(group).now() == before


def test_what_is_carried_is_not_corrected_behind_a_tables_back(group, spring):
    following(spring)
    assert Kept(group).send("PATCH", "", {"carried": {"counter_coins": 1}}).status_code == 409


def test_a_game_whose_table_is_gone_can_be_ended_by_hand(app, group, spring):
    following(spring)
    campaign = Kept(group)
    assert campaign.send("POST", "/games/2/ending", {"outcome": "win"}).status_code == 409
    prune(app, unfinished=True)
    assert campaign.send("POST", "/next").status_code == 409
    campaign.do("POST", "/games/2/ending", outcome="win")
    assert (coins(campaign.resume()), len(group.plays())) == (23, 2)


def test_one_that_is_removed_comes_back_until_it_is_removed_for_good(group, spring):
    campaign = Kept(group)
    assert campaign.send("DELETE", "?for_good=true").status_code == 409
    campaign.send("DELETE")
    assert ask(spring, "POST", "/next").status_code == 409
    assert campaign.do("PATCH", status="open")["carried"]["counter_coins"] == 13
    campaign.send("DELETE")
    assert campaign.send("DELETE", "?for_good=true").status_code == 204
    assert (names(group), len(group.plays())) == ([], 1)


def test_it_resumes_on_another_server_with_its_own_game_and_the_same_draws(group, other_client):
    campaign = Kept(group, group.do("POST", "/campaigns", {"setup": garden(group, WITH_SHED)})["id"])
    end(campaign.resume())
    group.send("DELETE", f"/content/{campaign.now()['game']}")
    move(group, there := Group(other_client))
    assert Kept(there).now() == campaign.now()
    assert there.get("/export").json["kept"][0]["body"] == group.get("/export").json["kept"][0]["body"]
    assert coins(Kept(there).resume()) == 13


def test_an_import_brings_a_later_copy_and_never_an_earlier_one(group, spring, other_client):
    there, early = Group(other_client), group.get("/export").json
    there.do("POST", "/import", early)
    end(following(spring))
    move(group, there)
    early["kept"][0]["changed"] += 1000
    there.do("POST", "/import", early)
    assert names(there) == [("A year", 2)]


def test_two_copies_that_both_went_on_are_both_kept_however_often_they_meet(group, spring, other_client):
    move(group, there := Group(other_client))
    end(following(spring))
    end(Kept(there).resume(), "loss")
    move(there, group)
    assert names(group) == [("A year", 2), ("A year (2)", 2)]
    [second] = [each["id"] for each in group.get("/campaigns").json["campaigns"] if each["name"] != "A year"]
    Kept(group, second).resume()
    move(there, group)
    assert names(group) == [("A year", 2), ("A year (2)", 3)]


def test_a_table_that_came_to_a_second_shelf_leads_both_copies_on(app, group, spring):
    other, browser = Group(group.client), app.test_client()
    for link in ({"link": group.key}, {"link": other.key, "bring": "1", "checked": "1"}):
        assert browser.post("/shelf/join", data=link).status_code == 303
    summer = end(Kept(group).resume())
    assert names(other) == names(group) == [("A year", 2)]
    assert Kept(other).resume().id == following(summer).id == Kept(group).resume().id


def test_an_export_holds_no_key_of_a_table(group, spring):
    summer = following(spring)
    assert not any(table.key in group.get("/export").text for table in (spring, summer))


def spoilt(body, wrong):
    """Each field of a record in turn, with a value that is wrong for it."""
    for key in list(body) if isinstance(body, dict) else range(len(body)):
        was = body[key]
        body[key] = next(wrong)
        yield
        body[key] = was
        if isinstance(was, dict | list):
            yield from spoilt(was, wrong)


def test_a_record_that_was_edited_is_refused_or_opens_without_a_crash(group, spring, other_client):
    export = copy.deepcopy(group.get("/export").json) | {"plays": [], "people": []}
    there, statuses = Group(other_client), set()
    for n, _ in enumerate(spoilt(export["kept"][0]["body"], cycle(["x", [[1]], "x", -1]))):
        export["kept"][0]["key"] = f"copy{n}"
        statuses.add(status := there.send("POST", "/import", export).status_code)
        if status == 200:
            for page in (f"/campaigns/copy{n}", f"/campaigns/copy{n}/next"):
                assert other_client.get(page, headers=there.auth).status_code < 500
            assert Kept(there, f"copy{n}").send("DELETE").status_code == 204
    assert statuses == {200, 422}
    assert other_client.get("/shelf", headers=there.auth).status_code == 200
