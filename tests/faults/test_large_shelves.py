"""Whatever a shelf has grown to, its export can be imported."""

import asyncio
import socket
from contextlib import ExitStack

import httpx
import pytest

from companion.server.front import Front
from companion.settings import Limits
from tests.content.examples import EXAMPLES
from tests.shelf.groups import Group
from tests.support.apps import app_on
from tests.support.server import Server

MEGABYTE = 1024 * 1024


def new_shelf(server):
    return {"Authorization": f"Bearer {server.http.post('/api/v1/shelves').json()['key']}"}


def test_a_shelf_that_its_tables_took_past_the_limits_moves_and_moves_again(app, client):
    app.extensions["companion"].database.limits = Limits(shelf_plays=2, shelf_setups=1)
    home, away, further = Group(client), Group(client), Group(client)
    for _ in range(2):
        home.log(game="sylvion")
    home.do("POST", "/setups", {"setup": home.code("sylvion")})
    home.table(home.code("kingdom-rush")).do("finish", outcome="win")
    home.table(home.code("runewars"))
    away.log(game="runewars")
    added = {"games": 0, "content": 0, "setups": 2, "plays": 3}
    assert away.take_in(home.get("/export").json) == added
    assert further.take_in(away.get("/export").json) == {**added, "plays": 4}
    assert home.send("POST", "/import", further.get("/export").json).status_code == 413
    assert len(home.plays()) == 3


def test_a_shelf_of_200_large_files_and_10001_plays_moves(own_server):
    http, home, away = own_server.http, new_shelf(own_server), new_shelf(own_server)
    http.timeout = 120
    comments = ("# " + "é" * 60 + "\n") * 750
    for number in range(200):
        text = comments + EXAMPLES["game"].replace("Lantern Watch", f"Lantern Watch {number}")
        assert http.post("/api/v1/shelf/content", json={"text": text}, headers=home).status_code == 201
    assert http.post("/api/v1/shelf/plays", json={"game": "sylvion", "outcome": "win"}, headers=home).is_success
    export = http.get("/api/v1/shelf/export", headers=home).json()
    export["plays"] = [{**export["plays"][0], "id": str(number)} for number in range(10_001)]
    answer = http.post("/api/v1/shelf/import", json=export, headers=away)
    assert len(answer.request.content) > 16 * MEGABYTE
    assert answer.json().items() >= {"games": 0, "content": 200, "setups": 0, "plays": 10_001}.items()


def test_a_file_of_brackets_is_refused_before_it_is_parsed(client):
    refused = client.post("/api/v1/shelf/import", data=b"[" + b"[]," * 6_000_000 + b"[]]", headers=Group(client).auth)
    assert (refused.status_code, "too many for one import" in refused.json["message"]) == (413, True)


@pytest.mark.parametrize("path", ["/api/v1/tables", "/import", "/s/import"])
def test_no_other_request_may_be_as_large(server, path):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {2 * MEGABYTE}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_large_imports_take_turns(tmp_path):
    with Server(tmp_path, "--limit", "body_bytes=1000") as server, ExitStack() as stack:
        auth = new_shelf(server)
        export = server.http.get("/api/v1/shelf/export", headers=auth).content.ljust(3000)
        head = f"POST /api/v1/shelf/import HTTP/1.1\r\nHost: x\r\nAuthorization: {auth['Authorization']}\r\n"
        slow = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20))
        slow.sendall(f"{head}Content-Length: 3000\r\n\r\n".encode() + export[:2000])
        assert server.table().do("spawn")["version"] == 1
        assert server.http.post("/api/v1/shelf/import", content=export, headers=auth).status_code == 503
        slow.sendall(export[2000:])
        assert slow.recv(12) == b"HTTP/1.1 200"
        assert server.http.post("/api/v1/shelf/import", content=export, headers=auth).status_code == 200


def test_the_next_large_import_may_come_as_soon_as_one_is_answered(tmp_path):
    statuses = []

    async def import_twice(front, export, auth):
        async def with_a_quick_client(scope, receive, send):
            async def hear(event):
                if event["type"] == "http.response.start":
                    await post(front)
                await send(event)

            await front(scope, receive, hear)

        async def post(to):
            async with httpx.AsyncClient(transport=httpx.ASGITransport(to), base_url="http://localhost") as http:
                statuses.append((await http.post("/api/v1/shelf/import", content=export, headers=auth)).status_code)

        await post(with_a_quick_client)

    with app_on(tmp_path, limits=Limits(body_bytes=1000)) as app:
        group = Group(app.test_client())
        asyncio.run(import_twice(Front(app), group.get("/export").data.ljust(3000), group.auth))
    assert statuses == [200, 200]
