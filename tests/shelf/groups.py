"""A shelf and its tables, as a program sees them through Flask's test client."""

import uuid

import pytest

from tests.support.apps import app_on

COUNTED = {"dahan": 8, "blight": 2}
"""What the end of a game of Spirit Island asks for."""


@pytest.fixture
def other_client(tmp_path):
    """Of a second server."""
    with app_on(tmp_path / "other") as app:
        yield app.test_client()


class Group:
    def __init__(self, client, key=None):
        self.client = client
        self.key = key or client.post("/api/v1/shelves").json["key"]
        self.auth = {"Authorization": f"Bearer {self.key}"}

    def send(self, method, path, body=None):
        address = path if path.startswith("/api/") else f"/api/v1/shelf{path}"
        return self.client.open(address, method=method, json=body, headers=self.auth)

    def get(self, path):
        return self.send("GET", path)

    def do(self, method, path, body):
        answer = self.send(method, path, body)
        assert answer.status_code in (200, 201), answer.text
        return answer.json

    def take_in(self, export):
        """How many things of each kind an import added."""
        answer = self.do("POST", "/import", export)
        return {name: answer[name] for name in ("games", "content", "setups", "plays")}

    def upload(self, text, **more):
        return self.do("POST", "/content", {"text": text, **more})["id"]

    def code(self, game, **choices):
        return self.do("POST", f"/api/v1/games/{game}/setups", {"choices": choices})["code"]

    def log(self, outcome="win", **fields):
        return self.do("POST", "/plays", {"outcome": outcome, **fields})

    def plays(self):
        return self.get("/plays").json["plays"]

    def table(self, code, **more):
        return Table(self.client, self.do("POST", "/api/v1/tables", {"setup": code, **more}))


class Table:
    def __init__(self, client, made):
        self.client, self.id, self.key = client, made["id"], made["key"]

    def do(self, action, **fields):
        address, auth = f"/api/v1/tables/{self.id}", {"Authorization": f"Bearer {self.key}"}
        version = self.client.get(address, headers=auth).json["version"]
        body = {"id": uuid.uuid4().hex, "version": version, "action": action, **fields}
        answer = self.client.post(f"{address}/actions", json=body, headers=auth)
        assert answer.status_code == 200, answer.text
        return answer.json
