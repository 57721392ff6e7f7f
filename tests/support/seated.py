"""A table with seats, in an app with no server. No time passes but by `let_time_run_out`."""

import uuid

from companion.app.seats.countdown import Waits
from companion.store.seats import waiting_tables


class SeatedTable:
    def __init__(self, app, *seats, game="runewars", choices=None, players=()):
        self.core, self.client = app.extensions["companion"], app.test_client()
        choices = choices or {"factions": ["daqan", "latari", "uthuk", "waiqar"]}
        code = self.client.post(f"/api/v1/games/{game}/setups", json={"choices": choices}).json["code"]
        made = self.client.post("/api/v1/tables", json={"setup": code, "players": list(players)}).json
        self.id, self.key = made["id"], made["key"]
        self.tokens = {seat: self.post(f"seats/{seat}").json["token"] for seat in seats}

    def _auth(self, by):
        """`by` is a seat's first holder, or a token, or "" for the table's key."""
        return {"Authorization": f"Bearer {self.tokens.get(by, by) if by else self.key}"}

    def post(self, path, by="", **body):
        return self.client.post(f"/api/v1/tables/{self.id}/{path}", json=body, headers=self._auth(by))

    def view(self, by=""):
        return self.client.get(f"/api/v1/tables/{self.id}", headers=self._auth(by)).json

    def page(self, by="", path=""):
        return " ".join(self.client.get(f"/t/{self.id}{path}", headers=self._auth(by)).text.split())

    def do(self, action, by="", **args):
        done = self.post("actions", by, id=uuid.uuid4().hex, action=action, version=self.view()["version"], **args)
        assert done.status_code == 200, done.text
        return done.json

    def ask_to_move(self, seat):
        """Gives the token that will open the seat if that is granted."""
        return self.post(f"seats/{seat}", ask=True).json["token"]

    def ask_to_free(self, seat, by=""):
        assert self.post(f"seats/{seat}/release", by, ask=True).status_code == 200

    def answer(self, seat, by, approve=True):
        mark = self.view()["seats"][seat]["claim"] or "none"
        return self.post(f"seats/{seat}/approvals", by, claim=mark, approve=approve).status_code

    def leave(self, seat):
        assert self.post(f"seats/{seat}/release", seat).status_code == 200

    def seat_of(self, by):
        return self.view(by).get("seat")

    def let_time_run_out(self):
        waits = Waits(self.core.tables)
        for table_id in waiting_tables(self.core.database):
            waits.follow(self.core.tables.get(table_id))
        waits.end_due(float("inf"))
