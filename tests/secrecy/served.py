"""One table in an app of its own, with all chance but the deal the same in every such app, so two can be compared."""

import random
import secrets
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from companion.engine.messages import ENGLISH
from companion.engine.rules import play
from companion.server.hub import Hub, Listener
from companion.store.database import FILE_NAME
from companion.store.tables import proof_of
from tests.support.apps import app_on

_NOW = time.time()


@contextmanager
def served(folder, world, text=""):
    """The world's table, as yet unplayed. `text` is the game's file, if it is a player's own."""
    dice, open_table = random.Random(0), play.open_table
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_bytes", lambda size=None: dice.randbytes(size or 32))
        patch.setattr(secrets, "choice", dice.choice)
        patch.setattr(time, "time", lambda: _NOW)
        patch.setattr(
            play,
            "open_table",
            lambda rules, code, mode, *_, **__: open_table(rules, code, mode, world.game.table.secret),
        )
        with app_on(folder) as app:
            yield ServedTable(app, folder, world.game.setup.code, text)


class ServedTable:
    def __init__(self, app, folder, code, text):
        self.core, self.client, self.folder, self.code = app.extensions["companion"], app.test_client(), folder, code
        self.app, self.shelf = app, self.client.post("/api/v1/shelves").json["key"]
        if text:
            assert self.send("POST", "/api/v1/shelf/content", self.shelf, text=text).status_code == 201
        made = self.send("POST", "/api/v1/tables", self.shelf, setup=code).json
        self.id, self.api, self.tokens = made["id"], f"/api/v1/tables/{made['id']}", {"": made["key"]}
        for seat in made["view"]["seats"]:
            self.tokens[seat] = self.send("POST", f"{self.api}/seats/{seat}", made["key"]).json["token"]
        self.lines = len(made["view"]["seats"])
        """How many lines of the log come before the play."""
        self.hub, self.streamed = Hub(self.core), []

    def send(self, method, path, token, **body):
        headers = {"Authorization": f"Bearer {token}"}
        return self.client.open(path, method=method, headers=headers, json=body if method == "POST" else None)

    @property
    def stored(self):
        return self.core.tables.get(self.id)

    def act(self, seat, action, args):
        version = self.stored.table.version
        args = {**args, "entry": args["entry"] + self.lines} if "entry" in args else args
        body = {"id": f"tap {version}", "action": action, "version": version, **args}
        return self.send("POST", f"{self.api}/actions", self.tokens[seat], **body)

    def do(self, seat, action, args):
        answer = self.act(seat, action, args)
        assert answer.status_code == 200, answer.text
        with self.app.test_request_context():
            self.hub.publish(self.stored)
        return answer.text

    def watch(self, viewer):
        """Both kinds of stream: a program's and a page's."""

        def give(update):
            self.streamed.append((update if isinstance(update, bytes) else update.whole).decode())

        with self.app.test_request_context():
            for wants_html in (False, True):
                self.hub.join(Listener(self.id, (proof_of(self.tokens[viewer]),), wants_html, ENGLISH, give))

    def everything_for(self, viewer):
        """By address, all that this viewer can fetch. The offline copy of a table is its page."""
        token, page = self.tokens[viewer], f"/t/{self.id}"
        paths = [self.api, f"{self.api}/log", page, f"{page}/log", f"{page}/parts", f"{page}/tent.html"]
        paths += [f"{page}/parts?pile={pile}" for pile in list(self.stored.table.parts.piles)[:2]]
        paths += [f"/s/{self.code}/sheet.html", f"/s/{self.code}/rules?q=role"]
        answers = {path: self.send("GET", path, token) for path in paths}
        exports = ("/api/v1/shelf", "/api/v1/shelf/export", "/api/v1/shelf/plays.csv")
        answers |= {path: self.send("GET", path, self.shelf) for path in exports}
        assert {path: answer.status_code for path, answer in answers.items()} == dict.fromkeys(answers, 200)
        # A look's token is a keyed hash, which differs with the table's secret and says nothing of it.
        look = self.send("POST", f"{page}/seats/{viewer}/look", token).json if viewer else {"pages": "", "frame": ""}
        texts = {path: answer.text for path, answer in answers.items()}
        return texts | {"secret pages": repr([look["pages"], look["frame"]]), "streams": "\n".join(self.streamed)}

    def database(self):
        with closing(sqlite3.connect(f"file:{self.folder / FILE_NAME}?mode=ro", uri=True)) as db:
            return list(db.iterdump())
