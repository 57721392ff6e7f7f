"""A lesson about a player's own scenario holds for every version of its file."""

import pytest

from tests.campaigns.playing import view
from tests.games.kingdom_rush.test_campaign import OWN
from tests.shelf.groups import Group, other_client

__all__ = ["other_client"]

WITH_BOSS = OWN + '[boss]\nname = "Miller"\nlife_cards = 2\naction_cards = 2\n'
EDITED = WITH_BOSS.replace("at Dusk", "at Dawn").replace("Miller", "Millwright")


@pytest.fixture
def group(client):
    return Group(client)


def teach(group, scenario, text, name="Grind"):
    lesson = {"topic": f"action-cards-{scenario}", "values": {"name": name, "text": text}}
    return group.do("POST", "/lessons", {"setup": group.code("kingdom-rush", scenario=scenario), **lesson})["id"]


def told(group, scenario):
    known = view(group.table(group.code("kingdom-rush", scenario=scenario)))["lessons"]
    return {key: each["text"] for key, each in known.get(f"action-cards-{scenario}", {}).items()}


def test_a_lesson_outlasts_an_edit_and_an_export_and_is_no_other_scenarios(group, other_client):
    old, another = group.upload(WITH_BOSS), group.upload(WITH_BOSS.replace("The Mill", "The Ford"))
    teach(group, old, "Move 1.")
    new = group.upload(EDITED, replaces=old)
    assert (told(group, new), told(group, another)) == ({"grind": "Move 1."}, {})
    assert [each["title"] for each in group.get("/lessons").json["lessons"]] == ["Millwright's Action cards"]
    for scenario in (old, new):
        address = f"/shelf/lessons?setup={group.code('kingdom-rush', scenario=scenario)}"
        assert "Move 1." in group.client.get(address, headers=group.auth).text
    there = Group(other_client)
    there.do("POST", "/import", group.get("/export").json)
    assert told(there, new) == {"grind": "Move 1."}


def test_teaching_it_again_or_forgetting_it_reaches_every_version(group):
    old = group.upload(WITH_BOSS)
    teach(group, old, "Move 1.")
    teach(group, old, "Heal.", "Rest")
    before = group.get("/export").json
    new = group.upload(EDITED, replaces=old)
    lesson = teach(group, new, "Move 2.")
    group.do("POST", "/import", before)
    assert told(group, old) == told(group, new) == {"grind": "Move 2.", "rest": "Heal."}
    assert len(group.get("/lessons").json["lessons"]) == 2
    assert group.send("DELETE", f"/lessons/{lesson}").status_code == 204
    assert told(group, old) == told(group, new) == {"rest": "Heal."}
