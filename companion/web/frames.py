"""Renders a table for a viewer, once for each distinct View."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from jinja2 import Environment
from markupsafe import Markup

from companion.app.core import Playing
from companion.app.screens import completed
from companion.engine import play
from companion.engine.asking import Ask
from companion.engine.output import to_json
from companion.engine.table import dumps
from companion.engine.view import View
from companion.store.tables import Stored
from companion.web.build import build
from companion.web.drawing import RECENT, Drawing

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Frame:
    """A table's page at one version, as HTML parts that a phone swaps in."""

    head: Mapping[str, object]
    encoded: Mapping[str, bytes]
    """Each part as a member of a JSON object. One that has not changed is the same object as in the frame before."""

    @property
    def parts(self) -> dict[str, Markup]:
        return {name: Markup(part) for name, part in json.loads(self.whole)["parts"].items()}

    @property
    def whole(self) -> bytes:
        return self._with(self.encoded.values())

    def since(self, earlier: "Frame") -> bytes:
        """Only the parts that differ from a frame the phone has."""
        return self._with([new for name, new in self.encoded.items() if earlier.encoded.get(name) != new])

    @cached_property
    def _opening(self) -> bytes:
        return dumps({**self.head, "order": list(self.encoded)}).encode()[:-1]

    def _with(self, parts: Iterable[bytes]) -> bytes:
        return b'%b,"parts":{%b}}' % (self._opening, b",".join(parts))


class Frames:
    def __init__(self, playing: Callable[[str], Playing], templates: Environment, root: str) -> None:
        self._templates, self._drawing = templates, Drawing(templates)
        self._root = root
        self.playing = playing
        self.epoch = secrets.token_hex(4)
        """New at every start, so a phone can tell a server restored from a backup from a late answer."""

    def view(self, stored: Stored, seat: str) -> View:
        rules = self.playing(stored.table.code).rules
        return play.view_of(rules, stored.table, stored.lines, seat)

    def json(self, stored: Stored, seat: str) -> bytes:
        return _once(stored, ("json", seat), lambda: to_json(self.view(stored, seat)).encode())

    def page(self, stored: Stored, seat: str) -> Frame:
        return _once(stored, ("page", seat), lambda: self._page(stored, seat))

    def question(self, ask: Ask) -> str:
        return self._templates.get_template("table/ask.html").render(ask=ask)

    def _page(self, stored: Stored, seat: str) -> Frame:
        playing = self.playing(stored.table.code)
        view = play.view_of(playing.rules, stored.table, stored.lines[-RECENT:], seat)
        screen = completed(playing.rules.screen(view), view)
        last = stored.lines[-1] if stored.lines else None
        head = {
            "version": view.version,
            "epoch": self.epoch,
            "build": build(),
            "seat": view.seat,
            "over": view.result is not None,
            "who": last.who if last else "",
            # Never a seat's whisper: news is shown large, where a neighbour could read it.
            "news": last.text if last else "",
            "memory": screen.memory,
        }
        return Frame(head, self._drawing.parts(screen, view, playing.title, f"{self._root}/t/{stored.id}"))


def _once(stored: Stored, key: object, make: Callable[[], T]) -> T:
    if key not in stored.rendered:
        stored.rendered[key] = make()
    found: T = stored.rendered[key]
    return found
