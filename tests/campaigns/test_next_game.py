"""From a finished table to the next one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.app.campaigns import held
from tests.campaigns.playing import (
    WITH_SHED,
    Kept,
    ask,
    campaign_of,
    choices_of,
    coins,
    end,
    following,
    garden,
    prune,
    storm,
    view,
    weather,
)
from tests.shelf.groups import Group, Table


def count(app, what):
    return app.extensions["companion"].database.read(f"SELECT count(*) FROM {what}")[0][0]


def test_the_next_table_has_what_carries_over_and_the_same_group(group, spring):
    summer = following(spring)
    assert (choices_of(summer)["season"], coins(summer), weather(summer)) == ("summer", 13, 6)
    assert view(summer)["players"] == ["Ana", "Ben"]
    assert view(summer)["undo"] is None
    assert [each["id"] for each in group.get("").json["tables"]] == [summer.id]


def test_the_way_of_dealing_carries_over_unless_another_is_asked_for(group):
    summer = following(end(group.table(garden(group), mode="tracked")))
    assert view(summer)["mode"] == "tracked"
    assert ask(end(summer), "POST", "/next", {"mode": "dealt"}).json["view"]["mode"] == "dealt"


@pytest.mark.parametrize("has_shelf", [True, False])
def test_phones_that_ask_at_once_get_one_table(app, group, has_shelf):
    code = garden(group)
    first = (
        group.table(code)
        if has_shelf
        else Table(group.client, group.client.post("/api/v1/tables", json={"setup": code}).json)
    )
    end(first)
    phones = [Table(app.test_client(), vars(first)) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        made = {table.id for table in pool.map(following, phones)}
    assert (len(made), count(app, "tables")) == (1, 2)


def test_tables_on_no_shelf_play_a_whole_campaign_and_leave_nothing_behind(app, client, group):
    table = Table(client, client.post("/api/v1/tables", json={"setup": garden(group)}).json)
    for _ in range(2):
        table = following(end(storm(table)))
    assert (coins(table), weather(table)) == (23, 7)
    assert ask(end(table), "POST", "/next").status_code == 409
    assert campaign_of(table)["over"]["score"] == 15
    assert group.get("/campaigns").json["campaigns"] == []
    prune(app)
    assert [count(app, what) for what in ("shelves", "kept", "plays")] == [1, 0, 0]


def test_a_table_that_is_not_over_or_has_no_campaign_is_refused(group):
    assert ask(group.table(garden(group)), "POST", "/next").status_code == 409
    assert ask(end(group.table(garden(group, WITH_SHED))), "POST", "/next").status_code == 409


def test_another_tables_key_opens_nothing(group, spring):
    other = group.table(garden(group))
    other.id = spring.id
    assert [ask(other, *each).status_code for each in (("POST", "/next"), ("GET", "/campaign"))] == [404, 404]
    assert Kept(Group(group.client), Kept(group).id).send("GET").status_code == 404


@pytest.mark.parametrize("choices", [{"season": "autumn"}, {"seson": 1}, {"players": 1}, {"tools": [[]]}])
def test_a_choice_that_is_not_free_is_refused_and_starts_nothing(app, spring, choices):
    answer = ask(spring, "POST", "/next", {"choices": choices})
    assert (answer.status_code, list(answer.json["errors"]), count(app, "tables")) == (422, list(choices), 1)


def test_an_answer_decides_what_is_carried_and_a_program_may_leave_it_out(group):
    lost = [end(group.table(garden(group)), "loss") for _ in range(2)]
    assert campaign_of(lost[0])["next"] is None
    assert [coins(following(lost[0], reward="sell-some-seed")), coins(following(lost[1]))] == [5, 4]


def test_looking_again_or_undoing_the_ending_draws_the_same_reward(group):
    for _ in range(4):
        table = end(Kept(group, group.do("POST", "/campaigns", {"setup": garden(group, WITH_SHED)})["id"]).resume())
        shed = campaign_of(table)["carried"]["store_shed"]
        table.do("undo")
        assert len(shed) == 3
        assert campaign_of(end(table))["carried"]["store_shed"] == shed


def test_a_player_who_was_renamed_since_sits_under_the_new_name(app, group, spring):
    group.do("POST", "/renames", {"player": "Ben", "to": "Benedict"})
    prune(app)
    assert view(Kept(group).resume())["players"] == ["Ana", "Benedict"]


def test_a_full_shelf_still_lets_a_game_end_and_says_why_none_follows(group, spring, monkeypatch):
    monkeypatch.setattr(held, "MOST_CAMPAIGNS", 1)
    answer = ask(end(group.table(garden(group))), "POST", "/next")
    assert (answer.status_code, len(group.plays()), group.get("").json["tables"]) == (413, 2, [])
