"""Chromium shares cookies among a host's ports, and keeps only 180 of them."""

import json
import shutil
import time
from pathlib import Path

from companion.store.database import FILE_NAME
from tests.support.server import Server
from tests.support.turns import Turn

SAMPLES = Path(__file__).parent.parent / "compatibility"
# The requests of the join page and of the seat's form. Opening both pages for each table would take minutes.
JOIN_AND_SIT = """async tables => {
    for (const [id, key] of tables) {
        await fetch(`/api/v1/tables/${id}/cookie`, { method: "POST", headers: { Authorization: `Bearer ${key}` } });
        await fetch(`/t/${id}/seats/daqan`, { method: "POST" });
    }
}"""
SEATS = "ids => Promise.all(ids.map(async id => (await (await fetch(`/api/v1/tables/${id}`)).json()).seat))"


def test_servers_on_one_host_each_keep_their_shelf(phone, server, own_server, tmp_path):
    with Server(tmp_path / "third", "--public-url", "http://127.0.0.1/games") as under_a_path:
        sites = {server.url: "Sylvion", own_server.url: "Kingdom Rush", f"{under_a_path.url}/games": "Runewars"}
        player = phone()
        for site, game in sites.items():
            player.open(f"{site}/").tap(game).tap("Set up").tap("Start the table").live()
        for site, game in sites.items():
            listed = player.open(f"{site}/").page.locator("li[data-id]")
            assert [game in text for text in listed.all_inner_texts()] == [True]
            listed.get_by_role("link").click()
            player.live()
        assert player.errors == []


def test_after_200_tables_with_seats_the_first_still_opens(phone, own_server):
    code = own_server.code("runewars")
    first, *others = (own_server.table_for(code) for _ in range(200))
    player = phone(own_server).join(first)
    player.sit("Daqan")
    player.open("/").page.evaluate(JOIN_AND_SIT, [[table.id, table.key] for table in others])
    assert player.page.evaluate(SEATS, [table.id for table in (first, *others)]) == ["daqan"] * 200
    player.open(f"/t/{first.id}").live().sees("Secrets")
    assert sum(cookie["httpOnly"] for cookie in player.context.cookies()) == 1


def test_two_tabs_that_join_before_either_has_a_cookie_lose_nothing(phone, server):
    tables, player = [server.table("runewars") for _ in range(3)], phone(service_workers="block")
    tabs, held = [player.page, player.context.new_page()], []
    player.context.route(lambda url: "/cookie" in url, lambda route: held.append(route), times=2)
    for tab, table in zip(tabs, tables, strict=False):
        tab.goto(player.origin + table.join_path)
    deadline = time.monotonic() + 20
    while len(held) < 2:
        assert time.monotonic() < deadline
        player.page.wait_for_timeout(20)
    # Both are answered as they were asked, with no cookie, and only then does the browser get either answer.
    answers = [
        server.http.post(route.request.url, headers={**table.auth(), "Cookie": ""})
        for route in held
        for table in tables
        if table.id in route.request.url
    ]
    for route, answer in zip(held, answers, strict=True):
        route.fulfill(status=answer.status_code, headers=dict(answer.headers))
    server.http.cookies.clear()
    for tab in tabs:
        tab.wait_for_selector("main[data-online=true]")
    player.sit("Daqan")
    player.join(tables[2])
    assert player.page.evaluate(SEATS, [table.id for table in tables]) == ["daqan", "", ""]
    assert sum(cookie["httpOnly"] for cookie in player.context.cookies()) == 2


def test_the_first_releases_cookies_keep_their_shelf_table_and_seat(phone, server, tmp_path):
    stored = json.loads((SAMPLES / "database-1.json").read_bytes())
    table = next(each for each in stored["tables"] if each["id"] == stored["seat"]["table"])
    shutil.copy(SAMPLES / "database-1.sqlite3", tmp_path / FILE_NAME)
    with Server(tmp_path) as upgraded:
        api, auth = f"/api/v1/tables/{table['id']}", {"Authorization": f"Bearer {table['token']}"}
        key = upgraded.http.post(f"{api}/invitations", headers=auth).json()["join_url"].partition("#")[2]
        player = phone(upgraded)

        def give(name, value, path):
            player.context.add_cookies([{"name": name, "value": value, "domain": "127.0.0.1", "path": path}])

        give("shelf", stored["shelf"], "/")
        for path in (f"/t/{table['id']}", api):
            give(f"table-{table['id']}", key, path)
            give(f"seat-{table['id']}", table["token"], path)
        assert "Two cities" in Turn(player.open(f"/t/{table['id']}").live()).begin(topic="Notes").read()
        assert player.open("/").page.locator("li[data-id]").count() > 0
        # As a server of the first release would, on another port.
        give("shelf", server.http.post("/api/v1/shelves").json()["key"], "/")
        assert "Two cities" in Turn(player.open(f"/shelf/tables/{table['id']}").live()).begin(topic="Notes").read()

        player.open("/")
        moved = upgraded.http.post(
            f"{api}/seats/daqan", json={"words": stored["seat"]["words"]}, headers={"Authorization": f"Bearer {key}"}
        )
        assert moved.status_code == 201
        assert (
            "Two cities"
            not in player.open(f"/t/{table['id']}").live().tap("Seats").sees("Take a private seat").page.content()
        )
