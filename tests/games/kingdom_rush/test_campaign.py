"""The scenarios in order, as a program plays them."""

from pathlib import Path

import pytest

from tests.campaigns.playing import ask, campaign_of, choices_of, following, view
from tests.shelf.groups import Group
from tests.support.taught import ACTION_CARDS

OWN = (Path(__file__).parents[3] / "scenarios/kingdom-rush/examples/kingdom-rush-scenario.toml").read_text()


@pytest.fixture
def group(client):
    return Group(client)


def first(group, **choices):
    return group.table(group.code("kingdom-rush", **choices))


def after(table, outcome="win", **picks):
    table.do("finish", outcome=outcome)
    return following(table, **picks)


def played(table):
    choices = choices_of(table)
    return choices["scenario"], choices["iron_challenge"], choices["heroes"]


def test_a_win_leads_on_a_loss_does_not_and_regson_sits_out_scenario_2(group):
    table = after(first(group, heroes=["Reg'son", "Ann"]))
    assert played(table) == ("dark-elf-2", False, ["Ann"])
    table = after(table, "loss")
    assert played(table) == ("dark-elf-2", False, ["Ann"])
    table = after(table)
    assert played(table) == ("dark-elf-3", False, ["Reg'son", "Ann"])
    table = after(after(table, iron_challenge=True), "loss")
    assert played(table) == ("dark-elf-4", True, ["Reg'son", "Ann"])
    table.do("finish", outcome="win")
    carried = campaign_of(table)["carried"]
    assert (carried["won"], carried["iron_won"]) == ([f"dark-elf-{n}" for n in (1, 2, 3, 4)], ["dark-elf-4"])
    refusal = ask(table, "POST", "/next", {})
    assert (refusal.status_code, "3 Iron Challenges are left" in refusal.text) == (409, True)


def test_picking_another_scenario_brings_the_whole_group_back(group):
    table = after(first(group, heroes=["Reg'son", "Ann"]), scenario="dark-elf-3")
    assert played(table) == ("dark-elf-3", False, ["Reg'son", "Ann"])
    assert played(after(after(table))) == ("dark-elf-2", False, ["Ann"])


def test_a_campaign_begun_with_an_iron_challenge_ends_only_when_all_are_won(group):
    table = after(first(group, iron_challenge=True), iron_challenge=False)
    table = after(after(after(table, iron_challenge=True)))
    assert played(table)[:2] == ("dark-elf-2", True)
    table.do("finish", outcome="win")
    assert "and every Iron Challenge" in ask(table, "POST", "/next", {}).text


def test_own_scenarios_follow_by_name_unless_they_lack_towers_for_the_group(group):
    tenth, second = (group.upload(OWN.replace("The Mill at Dusk", name)) for name in ("Part 10", "Part 2"))
    table = after(first(group, scenario="dark-elf-4", iron_challenge=True))
    assert played(table)[:2] == (second, False)
    assert played(after(table))[0] == tenth
    assert played(after(first(group, scenario="dark-elf-4", players=3)))[0] == "dark-elf-1"


def test_the_next_game_has_what_the_shelf_knows_of_it_and_not_the_last_games_hordes(group):
    third, fourth = (group.code("kingdom-rush", scenario=f"dark-elf-{n}") for n in (3, 4))
    group.do("POST", "/lessons", {"setup": third, "topic": "map-hordes-dark-elf-3", "values": {"value": "Red 1"}})
    group.do("POST", "/lessons", {"setup": fourth, "topic": "action-cards-dark-elf-4", "values": ACTION_CARDS["gale"]})
    table = after(first(group, scenario="dark-elf-2", overrides={"map-hordes": "Green 9"}))
    assert choices_of(table)["overrides"] == {"map-hordes": "Red 1"}
    table = after(table)
    assert choices_of(table)["overrides"] == {}
    assert view(table)["lessons"] == {"action-cards-dark-elf-4": {"gale": ACTION_CARDS["gale"]}}


def test_a_campaign_goes_on_with_an_edited_scenario_and_keeps_its_win(group):
    one, two = (OWN.replace("The Mill at Dusk", name) for name in ("Part 1", "Part 2"))
    old_one, old_two = group.upload(one), group.upload(two)
    table = after(first(group, scenario=old_one))
    new_one, new_two = (
        group.upload(text.replace("hearts = 6", "hearts = 9"), replaces=old)
        for text, old in ((one, old_one), (two, old_two))
    )
    table = after(table, "loss")
    assert (played(table)[0], view(table)["counters"]["hearts"]["value"]) == (new_two, 9)
    table.do("finish", outcome="win")
    now = campaign_of(table)
    assert (now["carried"]["won"], now["breaks"]) == ([new_one, new_two], [])
    assert [each["value"] for each in now["next"]["picks"][0]["values"]][4:] == [new_one, new_two]


def test_an_edit_that_takes_away_an_iron_challenge_that_was_won_leaves_the_campaign_as_it_was(group):
    old = group.upload(OWN + '[iron_challenge]\ntext = "No mages."\n')
    table = after(first(group, scenario=old, iron_challenge=True))
    group.upload(OWN, replaces=old)
    assert campaign_of(table)["carried"]["iron_won"] == [old]
    assert played(after(table))[0] == "dark-elf-2"
