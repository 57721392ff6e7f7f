"""Runs the Flask app for a service worker, which hands it each request and stores what that changed.

The worker keeps a copy of Python's memory as it is after `prepare`, and starts from that. So `prepare` must touch
nothing of the user's, and `wake` makes afresh whatever may not repeat.
"""

import json
import random
import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from companion.engine.errors import Invalid
from companion.languages.files import is_at_hand
from companion.settings import Settings
from companion.static_site import files, jar, pages, replaced
from companion.web.factory import create_app
from companion.web.http import reader_language
from companion.web.http.host import Host
from companion.web.http.services import Services
from companion.web.rendering import static_files

COMPILED_TEMPLATES = Path(__file__).with_name("compiled_templates")
"""Only a phone has this folder, which the build fills."""
_TABLE_ID = re.compile(r"(?:/t/|/api/v1/tables/|[?&]table=)([0-9a-f]{12})")


def _by_way_of_home(settings: Settings, scheme: str, asked_for: str) -> str:
    """A file host has only the home page to give a phone that is new to the site. Its script follows the rest."""
    return f"{settings.public_url}/#"


def static_site_app(data: Path, site: str, script: str) -> Flask:
    settings = Settings(data, public_url=site, journal="MEMORY")
    app = create_app(settings, Host(_by_way_of_home, static_site_script=script))
    app.config["MAX_CONTENT_LENGTH"] = settings.limits.import_bytes
    app.register_blueprint(pages.blueprint)
    if COMPILED_TEMPLATES.is_dir():
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    return app


@dataclass
class Bridge:
    app: Flask
    data: Path
    published: Path
    """The folder of the own files that the site offers."""
    kept: dict[str, Any] = field(default_factory=dict)
    """What is stored beside the database: the `jar`, the `epoch`, and own `files` that came with a backup."""
    stored: dict[str, Any] = field(default_factory=dict)
    """`kept` as the worker has it."""

    @property
    def services(self) -> Services:
        found: Services = self.app.extensions["companion"]
        return found

    def prepare(self) -> None:
        """Does what every page needs, and drops the empty database that the app was made on."""
        static_files.build()
        self.services.database.close()
        shutil.rmtree(self.data)

    def wake(self, kept: str) -> None:
        """The database is in the data folder by now, if there is one."""
        random.seed()
        self.stored = json.loads(kept)
        files.write(self.stored["files"], self.data)
        # A stopped worker is no restart of a server: it loses nothing, so it must make no tap stale.
        self.services.frames.epoch = self.stored["epoch"]
        # An upgrade may change the files too. The first answer has both stored, in one transaction.
        self.services.database.open()
        files.give_way(self.data, self.published)
        self.kept = self.stored | {"files": files.read(self.data)}
        self.app.extensions[pages.RESTORED_FILES] = self.kept["files"]
        files.add_the_sites(self.data, self.published)

    def answer(self, method: str, url: str, headers: str, body: bytes, may_fetch: bool = False) -> tuple[str, bytes]:
        """The answer's head as JSON, and its body. The head has `kept`, and the `replaced` files' names, if changed.

        If the worker `may_fetch` a language that the reader wants, nothing is done, and the head says what it `needs`.
        """
        address, settings = urlsplit(url), self.services.settings
        copies = self._replaced()
        cookies = {"Cookie": jar.header_for(self.kept["jar"] + self._table_keys(url), address.path)}
        request = EnvironBuilder(
            address.path.removeprefix(settings.root),
            settings.public_url,
            address.query,
            method,
            headers=list((cookies | dict(json.loads(headers))).items()),
            data=body,
        ).get_environ()
        if may_fetch and (needs := self._unfetched(request)):
            return json.dumps({"needs": needs}), b""
        chunks, status, sent = run_wsgi_app(self.app, request, buffered=True)
        restored = self.app.extensions.pop(pages.RESTORED, None)
        if restored is not None:
            self.kept = self.kept | {"files": restored, "epoch": secrets.token_hex(4)}
        self.kept = self.kept | {"jar": jar.after(self.kept["jar"], sent.getlist("Set-Cookie"))}
        head = {
            "status": int(status[:3]),
            "headers": [pair for pair in sent if pair[0] != "Set-Cookie"],
            "kept": None if self.kept == self.stored else self.kept,
            "replaced": None if (now := self._replaced()) == copies else now,
            "restored": restored is not None,
        }
        self.stored = self.kept
        return json.dumps(head), b"".join(chunks)

    def _unfetched(self, request: dict[str, Any]) -> list[str]:
        # A language that does not exist is refused by the request itself.
        with self.app.request_context(dict(request)), suppress(Invalid):
            code, boxes = reader_language.wanted()
            return sorted({each for each in (code, *boxes.values()) if not is_at_hand(each)})
        return []

    def _replaced(self) -> list[str]:
        return sorted(path.name for path in replaced.folder_of(self.data).glob("*"))

    def _table_keys(self, url: str) -> jar.Jar:
        """Every table here is this phone's own, wherever it began. The key shows nothing of a seat's secrets."""
        return [
            [f"table-{table_id}", "/", key]
            for table_id in _TABLE_ID.findall(url)
            for (key,) in self.services.database.read("SELECT key FROM tables WHERE id = ?", table_id)
        ]


def make_bridge(data: str, published: str, site: str, script: str) -> Bridge:
    return Bridge(static_site_app(Path(data), site, script), Path(data), Path(published))
