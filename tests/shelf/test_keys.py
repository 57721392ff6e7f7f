"""One shelf can't read or change another."""

import re

import pytest

from companion.server.hosted import hosted_app
from companion.settings import Limits, Settings
from tests.content.examples import EXAMPLES
from tests.shelf.groups import Group
from tests.support.apps import cookies_of


@pytest.fixture
def full(client):
    group = Group(client)
    key = group.upload(EXAMPLES["game"] + "# Private remark")
    code = group.code("kingdom-rush", scenario="dark-elf-3")
    group.do("POST", "/setups", {"setup": code, "name": "Private evening"})
    play = group.log(game="sylvion", players=["Private person"])
    return group, {"content": key, "setups": code, "tables": group.table(code).id, "plays": play["id"]}


def test_another_shelf_reads_none_of_it(app, client, full):
    (owner, ids), other = full, Group(client)
    paths = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and "/shelf" in rule.rule]
    paths = ["/", "/api/v1/games", *(path for path in paths if "<" not in path)]
    marks = ("Private", "Lantern", ids["tables"], owner.key)

    def seen(group):
        return {mark for path in paths for mark in marks if mark in client.get(path, headers=group.auth).text}

    assert (seen(owner), seen(other)) == (set(marks), set())
    for path in (f"/shelf/plays/{ids['plays']}", f"/shelf/tables/{ids['tables']}"):
        assert [client.get(path, headers=each.auth).status_code == 404 for each in (other, owner)] == [True, False]
    assert "Private" not in client.get(f"/shelf/content/{ids['content']}", headers=other.auth).text


def test_another_shelf_changes_none_of_it(client, full):
    (owner, ids), other = full, Group(client)
    before = owner.get("/export").json
    for what, key in ids.items():
        assert other.send("DELETE", f"/{what}/{key}").status_code == 404
        assert client.post(f"/shelf/{what}/{key}/remove", headers=other.auth).status_code == 303
    assert other.send("PATCH", f"/plays/{ids['plays']}", {"outcome": "loss"}).status_code == 404
    other.upload(EXAMPLES["game"] + "# Mine now")
    other.upload(EXAMPLES["spirit"], replaces=ids["content"])
    other.do("POST", "/import", {**before, "plays": [{**before["plays"][0], "outcome": "loss"}]})
    other.do("PATCH", f"/plays/{ids['plays']}", {"note": "Mine now"})
    other.do("PUT", "/games", {"games": {"sylvion": []}})
    assert owner.get("/export").json == before


def test_every_route_gives_a_wrong_key_the_same_404(app, client, full):
    owner, _ = full
    table_key = owner.table(owner.code("sylvion")).key
    answers = set()
    for rule in app.url_map.iter_rules():
        if re.match(r"/api/v1/shelf\b", rule.rule):
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                for key in (" ", owner.key[:-1], table_key):
                    answer = Group(client, key).send(method, re.sub("<[^>]*>", "x", rule.rule), {})
                    answers.add((answer.status_code, answer.json["message"]))
    assert answers == {(404, "There is no such shelf, or this key does not open it.")}


def test_a_page_makes_a_shelf_only_when_it_needs_one(client, tmp_path):
    for path in ("/", "/shelf", "/shelf/plays", "/shelf/results", "/shelf/plays/new", "/shelf/tonight", "/g/sylvion"):
        assert client.get(path).status_code == 200
    code = client.post("/api/v1/games/sylvion/setups").json["code"]
    client.post("/api/v1/tables", json={"setup": code})
    assert cookies_of(client) == []
    client.post("/t", data={"setup": code})
    [cookie] = cookies_of(client, "shelf")
    assert (cookie.http_only, cookie.same_site, len(cookie.value)) == (True, "Lax", 24)
    assert len(client.get("/api/v1/shelf").json["tables"]) == 1
    assert not any(cookie.value.encode() in path.read_bytes() for path in (tmp_path / "data").iterdir())


@pytest.mark.parametrize("bring", [False, True])
def test_joining_copies_my_things_only_if_i_say_so(client, full, bring):
    mine, ids = full
    theirs = Group(client)
    client.set_cookie("shelf", mine.key)
    assert client.post("/shelf/join", data={"link": "wrong"}).status_code == 404
    assert [cookie.value for cookie in cookies_of(client, "shelf-")] == [mine.key]
    client.post("/shelf/join", data={"link": f"http://a/shelf/join#{theirs.key}", **({"bring": "on"} if bring else {})})
    assert [cookie.value for cookie in cookies_of(client, "shelf-")] == [theirs.key]
    assert [each["id"] for each in theirs.get("").json["tables"]] == [ids["tables"]] * bring
    assert (len(theirs.plays()), len(mine.plays())) == (bring, 1)


def test_changes_have_a_rate(tmp_path):
    app = hosted_app(Settings(tmp_path, limits=Limits(shelf_changes_per_minute=3)))
    group = Group(app.test_client())
    statuses = [group.send("POST", "/plays", {"game": "sylvion", "outcome": "win"}).status_code for _ in range(3)]
    assert (statuses, len(group.plays())) == ([201, 201, 429], 2)
    app.extensions["companion"].database.close()


def test_a_full_shelf_takes_no_import_but_logs_every_play(app, client):
    app.extensions["companion"].database.limits = Limits(shelf_plays=1)
    group, other = Group(client), Group(client)
    other.log(game="runewars")
    play = group.log(game="sylvion")
    assert group.send("POST", "/import", other.get("/export").json).status_code == 413
    group.log(game="sylvion")
    group.table(group.code("kingdom-rush")).do("finish", outcome="win")
    group.do("PATCH", f"/plays/{play['id']}", {"outcome": "loss"})
    assert [each["game"] for each in group.plays()] == ["kingdom-rush", "sylvion", "sylvion"]
