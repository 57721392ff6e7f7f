"""What a table teaches its shelf, what it takes back, and what it is told."""

import pytest

from companion.app import lesson_records
from tests.campaigns.playing import ask, island, view
from tests.shelf.groups import Group

ROAR = "edge-dawnfall.cards-bullgrim.roar"


@pytest.fixture
def group(client):
    return Group(client)


def fight(group, boss="bullgrim", **choices):
    return group.table(group.code("edge-dawnfall", boss=boss, **choices))


def taught(group):
    return {each["id"]: each["values"] for each in group.get("/lessons").json["lessons"]}


def endurance(group):
    return taught(group).get(ROAR, {}).get("endurance")


def name(table, endurance=6, **more):
    return table.do("next", **{"name": "Roar", "endurance": endurance, **more})


def test_a_card_named_at_one_table_is_known_at_the_next_and_at_one_already_open(group):
    open_already = fight(group)
    name(fight(group), actions="Move.")
    assert taught(group) == {ROAR: {"name": "Roar", "endurance": 6, "actions": "Move.", "mark": "top"}}
    for table in (fight(group), open_already):
        assert table.do("next", known="roar")["counters"]["endurance"]["value"] == 6


@pytest.mark.parametrize(
    ("action", "args"), [("undo", {}), ("take-back", {"entry": 1, "confirm": True}), ("clear-endurance", {})]
)
def test_an_answer_that_is_withdrawn_gives_way_to_the_one_before_it(group, action, args):
    earlier, later = fight(group), fight(group)
    name(earlier, 6)
    name(later, 55)
    assert endurance(group) == 55
    later.do(action, **args)
    assert endurance(group) == 6
    earlier.do(action, **args)
    assert taught(group) == {}
    assert view(earlier)["lessons"] == {}
    later.do("redo" if action == "undo" else "undo")
    assert endurance(group) == 55


def test_taking_back_another_line_leaves_a_lesson_and_its_correction(group):
    table = fight(group)
    table.do("add", counter="crystals", by=1)
    name(table, 55)
    group.do("PUT", f"/lessons/{ROAR}", {"values": {"name": "Roar", "endurance": 5, "actions": "Put right."}})
    table.do("take-back", entry=1, confirm=True)
    assert endurance(group) == 5
    assert "Put right." in table.client.get(f"/t/{table.id}", headers={"Authorization": f"Bearer {table.key}"}).text
    table.do("take-back", entry=2, confirm=True)
    assert endurance(group) == 5


def test_undo_does_not_put_an_older_answer_over_the_shelfs_correction(group):
    table = fight(group)
    name(table, 55)
    table.do("correct-card", name="Roar", endurance=7)
    table.do("undo")
    assert endurance(group) == 55
    group.do("PUT", f"/lessons/{ROAR}", {"values": {"name": "Roar", "endurance": 5}})
    table.do("redo")
    assert endurance(group) == 5


def test_a_table_that_has_left_the_shelf_still_takes_its_answer_back(group):
    name(table := fight(group))
    assert group.send("DELETE", f"/tables/{table.id}").status_code == 204
    table.do("undo")
    assert taught(group) == {}


def test_a_correction_reaches_an_open_table_at_once(group):
    name(fight(group))
    table = fight(group)
    group.send("DELETE", f"/lessons/{ROAR}")
    assert view(table)["lessons"] == {}


def test_a_guest_sees_this_bosss_lessons_and_nothing_else_of_the_shelf(app, group):
    name(fight(group))
    name(fight(group, "uulsot"), name="Elsewhere")
    guest, table = Group(app.test_client()), fight(group)
    name(fight(guest), name="Guests own")
    assert view(table)["lessons"] == {"cards-bullgrim": {"roar": {"name": "Roar", "endurance": 6, "mark": "top"}}}
    with_the_tables_key = Group(guest.client, table.key)
    assert with_the_tables_key.get("/lessons").status_code == 404
    assert with_the_tables_key.send("DELETE", f"/lessons/{ROAR}").status_code == 404

    browser = app.test_client()
    code = guest.code("kingdom-rush")
    browser.post(f"/s/{code}/override", data={"o.map-hordes": "none"})
    table.do("finish", outcome="loss")
    browser.post(f"/api/v1/tables/{table.id}/cookie", headers={"Authorization": f"Bearer {table.key}"})
    page = browser.post(f"/t/{table.id}/again", follow_redirects=True).text
    assert ("It is Roar" in page, "Elsewhere" in page) == (True, False)
    assert "Roar" not in browser.get("/shelf/lessons").text


def test_the_timer_is_one_lesson_for_table_and_setup(group):
    table = fight(group, "war-golem", scenario=2)
    table.do("next", endurance=3, timer=7)
    assert taught(group) == {"edge-dawnfall.timer-spaces": {"value": 7}}
    table.do("stop-counting")
    assert taught(group) == {}
    fight(group).do("start-points", value=4)
    assert taught(group) == {"edge-dawnfall.starting-points": {"value": 4}}


def test_a_blight_card_that_the_app_lacks_is_named_once(group):
    for answers in ({"blight": 3, "name": "Home-made"}, {"known": "home-made"}):
        table = group.table(island(group))
        table.do("set", counter="blight", value=0)
        assert table.do("flip", card="other", **answers)["counters"]["blight"]["value"] == 6


def test_two_cards_may_not_have_one_name(group):
    name(table := fight(group))
    body = {"setup": view(table)["setup"], "topic": "cards-bullgrim", "values": {"name": "Bite", "endurance": 2}}
    assert group.do("POST", "/lessons", body)["key"] == "bite"
    assert group.send("PUT", f"/lessons/{ROAR}", {"values": {"name": "BITE", "endurance": 2}}).status_code == 422
    assert group.send("POST", "/lessons", {**body, "topic": "cards-ish"}).status_code == 422


def test_a_full_shelf_refuses_a_lesson_but_never_a_tables_action(group, monkeypatch):
    monkeypatch.setattr(lesson_records, "MOST_LESSONS", 0)
    monkeypatch.setattr("companion.app.lessons.lessons.MOST_LESSONS", 0)
    table = fight(group)
    assert name(table)["counters"]["endurance"]["value"] == 6
    body = {"setup": ask(table, "GET", "").json["setup"], "topic": "starting-points", "values": {"value": 2}}
    assert (group.send("POST", "/lessons", body).status_code, taught(group)) == (413, {})
