"""Unconfirmed facts that a shelf is taught on a setup's page, and offers to later setups."""

import html
import re

import pytest

from tests.shelf.groups import Group, other_client
from tests.support.sitting import CATALOG, setup_of

__all__ = ["other_client"]

FIRST, SECOND = (setup_of("kingdom-rush", scenario=f"dark-elf-{n}").code for n in (1, 2))
HORDES = "kingdom-rush.map-hordes-dark-elf-1"


def choices_after(answer):
    assert answer.status_code == 303, answer.text
    return CATALOG.open(re.search(r"/s/([\w-]+)", answer.location)[1])[1].choices


def teach(client, code, **facts):
    form = {f"o.{name.replace('_', '-')}": value for name, value in facts.items()}
    return client.post(f"/s/{code}/override", data=form)


def chosen(client, scenario):
    return choices_after(client.get(f"/g/kingdom-rush/go?scenario={scenario}"))["overrides"]


def test_a_fact_is_offered_again_for_the_scenario_that_it_was_given_for(client):
    teach(client, FIRST, map_hordes="Green 1, Red 3")
    assert chosen(client, "dark-elf-1") == {"map-hordes": "Green 1, Red 3"}
    assert chosen(client, "dark-elf-2") == {}
    assert chosen(client.application.test_client(), "dark-elf-1") == {}


def test_a_code_means_the_same_on_a_shelf_that_knows_better(client):
    teach(client, FIRST, map_hordes="Green 9")
    page = client.get(f"/s/{FIRST}").text
    assert "Probably Yellow 1, Red 1 and Green 2." in page
    link = html.unescape(re.search(r'href="([^"]+)">Use what the shelf knows', page)[1])
    assert choices_after(client.get(link))["overrides"] == {"map-hordes": "Green 9"}
    assert "Use what the shelf knows" not in client.get(link, follow_redirects=True).text
    assert "Use what the shelf knows" not in client.get(f"/s/{SECOND}").text


def test_a_link_teaches_nothing_and_a_friends_code_does_not_overrule_the_shelf(client):
    client.get(f"/s/{FIRST}/override?o.map-hordes=Red+1")
    assert chosen(client, "dark-elf-1") == {}
    teach(client, FIRST, map_hordes="Green 9")
    friends = setup_of("kingdom-rush", players=1, overrides={"map-hordes": "Red 1"}).code
    teach(client, friends, map_hordes="Red 1", solo_heroes="2")
    assert chosen(client, "dark-elf-1") == {"map-hordes": "Green 9"}


def test_clearing_a_fact_forgets_it(client):
    code = setup_of("kingdom-rush", **choices_after(teach(client, FIRST, map_hordes="Green 9"))).code
    assert choices_after(teach(client, code, map_hordes=""))["overrides"] == {}
    assert chosen(client, "dark-elf-1") == {}


@pytest.mark.parametrize(("path", "form", "left"), [("", {"v.value": "Red 2"}, "Red 2"), ("/remove", {}, None)])
def test_the_last_visit_does_not_bring_back_what_was_corrected_or_forgotten(client, path, form, left):
    teach(client, FIRST, map_hordes="Green 9")
    assert chosen(client, "dark-elf-1") == {"map-hordes": "Green 9"}
    assert client.post(f"/shelf/lessons/{HORDES}{path}", data=form).status_code == 303
    assert choices_after(client.get("/g/kingdom-rush?do=setup"))["overrides"].get("map-hordes") == left


def test_the_shelfs_page_refuses_what_the_setup_would(client):
    teach(client, FIRST, map_hordes="Special <b>Ogre</b>")
    page = client.get("/shelf/lessons").text
    assert "Special &lt;b&gt;Ogre&lt;/b&gt;" in page
    assert "Let Bygones Be Bygones" in page
    for typed, told in (("Gren 4", "“Gren 4” is not a card"), ("x" * 161, "up to 160 characters"), (" ", "Fill in")):
        answer = client.post(f"/shelf/lessons/{HORDES}", data={"v.value": typed})
        assert (answer.status_code, told in answer.text) == (422, True)
    assert chosen(client, "dark-elf-1") == {"map-hordes": "Special <b>Ogre</b>"}


def some_value(field, shown):
    if field["values"]:
        return field["values"][-1]
    return field["maximum"] if field["kind"] == "number" else shown or "A before B"


@pytest.mark.parametrize("game", [game for game in CATALOG.games() if game.facts], ids=lambda game: game.id)
def test_every_games_open_facts_can_be_taught(client, game):
    group = Group(client)
    setups = [game.setup(choices) for players in game.seatings for choices in game.tour(players)]
    lasting = {fact.id for fact in game.facts if fact.lasting}
    wanted = {doubt.id: (setup, doubt) for setup in setups for doubt in setup.unconfirmed if doubt.id in lasting}
    assert wanted
    for fact_id, (setup, doubt) in wanted.items():
        topics = group.get(f"/api/v1/setups/{setup.code}/topics").json["topics"]
        [topic] = [each for each in topics if each["id"].startswith(fact_id) and each["asks"][0]["name"] == "value"][:1]
        value = some_value(topic["asks"][0], doubt.value if isinstance(doubt.value, str) else "")
        value = "Green 1" if fact_id == "map-hordes" else value
        lesson = group.do("POST", "/lessons", {"setup": setup.code, "topic": topic["id"], "values": {"value": value}})
        assert lesson in group.get(f"/lessons?game={game.id}").json["lessons"]
        assert lesson["values"] == {"value": value}


def test_lessons_travel_in_the_export_and_a_misshapen_one_is_refused(client, other_client):
    here, there = Group(client), Group(other_client)
    here.do("POST", "/lessons", {"setup": FIRST, "topic": "map-hordes-dark-elf-1", "values": {"value": "none"}})
    export = here.get("/export").json
    there.do("POST", "/import", export)
    assert there.get("/lessons").json == here.get("/lessons").json
    assert there.get("/lessons").json["lessons"][0]["id"] == HORDES
    for body in ([], {"setup": FIRST, "answers": []}, {"setup": FIRST, "answers": [{"values": {"value": [1]}}]}):
        export["kept"][0]["body"] = body
        assert there.send("POST", "/import", export).status_code == 422


def test_an_imported_lesson_that_fits_no_topic_can_only_be_forgotten(client):
    group = Group(client)
    body = {"setup": "no such code", "answers": [{"table": "", "values": {"value": 3}}]}
    record = {"kind": "lesson", "key": "kingdom-rush.later-topic", "body": body}
    group.do("POST", "/import", {**group.get("/export").json, "kept": [record]})
    assert [each["title"] for each in group.get("/lessons").json["lessons"]] == [""]
    assert group.send("PUT", "/lessons/kingdom-rush.later-topic", {"values": {"value": 4}}).status_code == 422
    assert group.send("DELETE", "/lessons/kingdom-rush.later-topic").status_code == 204
    assert group.send("DELETE", "/lessons/kingdom-rush.later-topic").status_code == 404
