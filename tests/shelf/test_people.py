"""Names at a table and in its play, and a shelf's players."""

import re

import pytest

from tests.shelf.groups import COUNTED, Group
from tests.shelf.histories import export, played
from tests.shelf.test_plays import bg_stats
from tests.shelf.test_winners import DUEL

LIGHTNING, RIVER = "Lightning's Swift Strike", "River Surges in Sunlight"


@pytest.fixture
def group(client):
    return Group(client)


def island(group):
    return group.code("spirit-island", adversary="england", level=3, spirits=["lightning", "river"])


def everyone(group):
    return {each["name"]: each["plays"] for each in group.get("/players").json["players"]}


@pytest.mark.parametrize(
    ("game", "choices", "ending", "roles"),
    [
        ("spirit-island", {"spirits": ["lightning", "river"]}, COUNTED, [LIGHTNING, RIVER]),
        ("kingdom-rush", {"heroes": ["Oni", "Elora"]}, {}, ["Oni", "Elora"]),
        ("runewars", {"factions": ["uthuk", "daqan"]}, {"winner": "daqan"}, ["Uthuk Y'llan", "Daqan Lords"]),
        ("edge-dawnfall", {"mode": "pvp", "bosses": ["ish", "bullgrim"]}, {"winner": "bullgrim"}, ["Ish", "Bullgrim"]),
        (DUEL, {}, {"winner": "player-2"}, ["Elves", "Orcs"]),
        ("sylvion", {"players": 2}, {}, []),
    ],
    ids=lambda value: value[:13] if isinstance(value, str) else "",
)
def test_each_player_gets_their_role(group, game, choices, ending, roles):
    code = group.code(group.upload(game) if game == DUEL else game, **choices)
    view = group.table(code, players=["Ann", "Bo"]).do("finish", outcome="win", **ending)
    [play] = group.plays()
    assert (view["players"], view["setup"], play["players"]) == (["Ann", "Bo"], code, ["Ann", "Bo"])
    assert play["roles"] == dict(zip(["Ann", "Bo"], roles, strict=False))
    is_shared = "winner" not in ending
    sent = [(each["name"], each.get("role"), each["winner"]) for each in bg_stats(play)["players"]]
    assert sent == [("Ann", play["roles"].get("Ann"), is_shared), ("Bo", play["roles"].get("Bo"), True)]
    assert group.get("/results?player=ann").json["results"][0]["game"]["won"] == int(is_shared)


def test_a_place_may_be_unnamed_or_shared_but_not_invented(group):
    for names, roles in ((["", "Bo"], {"Bo": RIVER}), (["Ann", "ann"], {"Ann": f"{LIGHTNING}／{RIVER}"})):
        group.table(island(group), players=names).do("finish", outcome="win", **COUNTED)
        assert group.plays()[0]["roles"] == roles
    assert [[each["role"] for each in bg_stats(play)["players"]] for play in group.plays()] == [
        [f"{LIGHTNING}／{RIVER}"],
        [RIVER, LIGHTNING],
    ]
    for code, names in ((island(group), ["A", "B", "C"]), (group.code("runewars"), ["Ann", "ann"])):
        refused = group.send("POST", "/api/v1/tables", {"setup": code, "players": names})
        assert (refused.status_code, list(refused.json["errors"])) == (422, ["players"])


def test_names_given_later_outlast_undo_and_reach_a_finished_play(group, client):
    table = group.table(island(group))
    auth = {"Authorization": f"Bearer {table.key}"}
    table.do("explore")
    for name, place in (("Ann", 0), ("Bo", 1)):
        typed = [name if n == place else "" for n in range(2)]
        client.post(f"/t/{table.id}/players", data={"player": typed, "was": ["", ""]}, headers=auth)
    assert table.do("undo")["players"] == ["Ann", "Bo"]
    table.do("finish", outcome="loss", **COUNTED)
    group.do("PATCH", f"/plays/{group.plays()[0]['id']}", {"note": "Close"})
    client.put(f"/api/v1/tables/{table.id}/players", json={"players": ["Bo", "Ann"]}, headers=auth)
    assert [(play["roles"], play["note"]) for play in group.plays()] == [({"Bo": LIGHTNING, "Ann": RIVER}, "Close")]


def test_a_seat_signs_the_log_with_its_players_name(group, client):
    table = group.table(group.code("runewars", factions=["uthuk", "daqan"]), players=["Ann", "Bo"])
    auth = {"Authorization": f"Bearer {table.key}"}
    assert "Bo <small>Daqan</small>" in client.get(f"/t/{table.id}", headers=auth).text
    table.key = client.post(f"/api/v1/tables/{table.id}/seats/daqan", headers=auth).json["token"]
    assert table.do("finish", outcome="draw")["log"][-1]["who"] == "Bo"


def test_a_hero_is_shown_and_logged_as_its_players(group, client):
    table = group.table(group.code("kingdom-rush", scenario="dark-elf-4"), players=["Ann", "Bo"])
    table.do("spawn")
    assert "Bo's hero has the" in table.do("activate", hero="Player 2's hero")["log"][-1]["text"]
    assert ">Bo<" in client.get(f"/t/{table.id}", headers={"Authorization": f"Bearer {table.key}"}).text


def test_an_own_games_counters_say_whose_they_are(group, client):
    game = group.upload(DUEL + 'counters = [{ name = "Life", start = 5, per_player = true }]')
    table = group.table(group.code(game), players=["Ann", "Bo"])
    page = client.get(f"/t/{table.id}", headers={"Authorization": f"Bearer {table.key}"}).text
    assert "Life (Bo)" in re.sub("</?bdi>|[\u2066-\u2069]", "", page)


def test_names_are_printed_but_are_in_no_code(group, client):
    code = island(group)
    for printable, words in (("sheet", f"Bo: {RIVER}"), ("cards", f"Bo: {RIVER}"), ("tracker", "&lt;Ann&gt;, Bo")):
        assert words in client.get(f"/s/{code}/{printable}.html?player=<Ann>&player=Bo").text
        assert "Ann" not in client.get(f"/s/{code}/{printable}.html").text
    table = group.table(code, players=["Ann", "Bo"])
    auth = {"Authorization": f"Bearer {table.key}"}
    for path in (f"/t/{table.id}/tent.html", f"/s/{code}/sheet.html?table={table.id}"):
        assert "Ann, Bo" in client.get(path, headers=auth).text
    assert "Ann" not in client.get(f"/s/{code}?table={table.id}").text


def test_a_rename_follows_into_plays_running_tables_and_imports(group):
    group.do("POST", "/import", export(played(roles=("River", "Lightning"))))
    running = group.table(island(group), players=["Ann", "Cy"])
    assert group.do("POST", "/renames", {"player": "ann", "to": "Anne"})["plays"] == 1
    assert group.get("/players").json["last_group"] == ["Anne", "Cy"]
    running.do("finish", outcome="win", **COUNTED)
    group.do("POST", "/import", export(played(uuid="later", playDate="2024-05-05")))
    assert everyone(group) == {"Anne": 3, "Bo": 1, "Cy": 1}
    group.table(island(group), players=["Ann"]).do("finish", outcome="win", **COUNTED)
    assert everyone(group)["Ann"] == 1


def test_a_merge_is_asked_twice_and_keeps_roles_and_wins(group, client):
    group.log(game="runewars", players=["Bob", "Cy"], winners=["Bob"], roles={"Bob": "Daqan"})
    group.table(island(group), players=["Bo", "Bob"]).do("finish", outcome="win", **COUNTED)
    form = {"player": "Bob", "to": "bo"}
    assert "Merge two players?" in client.post("/shelf/players", data=form, headers=group.auth).text
    client.post("/shelf/players", data={**form, "merge": "1"}, headers=group.auth)
    assert everyone(group) == {"Bo": 2, "Cy": 1}
    assert [(play["roles"], play["winners"]) for play in group.plays()] == [
        ({"Bo": f"{LIGHTNING}／{RIVER}"}, []),
        ({"Bo": "Daqan Lords"}, ["Bo"]),
    ]


def test_an_unnamed_seat_is_nobody(group, client):
    group.table(group.code("runewars")).do("finish", outcome="draw")
    away = Group(client)
    assert client.post("/api/v1/shelf/import", data=group.get("/plays.csv").data, headers=away.auth).json["plays"] == 1
    assert everyone(group) == everyone(away) == {}


def test_results_and_rolls_go_by_one_players_own_roles(group, client):
    low = ["Lightning", "River", "Earth", "Shadows"]
    group.do("POST", "/import", export(*(played(roles=(low[n], low[n + 1])) for n in range(3))))
    [spirits] = group.get("/results?player=Bo").json["results"][0]["facets"]
    assert sorted(total["label"].split()[0] for total in spirits["totals"]) == ["River", "Shadows", "Vital"]
    assert group.get("/results?player=Cy").status_code == 404
    body = {
        "game": "spirit-island",
        "prefer": "unplayed",
        "players": ["Ann", "Bo"],
        "constraints": {"complexity": ["low"]},
    }
    rolls = {tuple(group.do("POST", "/rolls", {**body, "seed": str(n)})["choices"]["spirits"]) for n in range(8)}
    assert rolls == {("shadows-flicker-like-flame", "lightnings-swift-strike")}
    assert "New to each of Ann and Bo" in client.get("/g/spirit-island", headers=group.auth).text
