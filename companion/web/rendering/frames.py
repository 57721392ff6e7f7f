"""Renders a table for a viewer: as JSON for a program, or as a frame for a page."""

import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from jinja2 import Environment
from markupsafe import Markup

from companion import languages
from companion.app.campaigns.onward import Onward
from companion.app.core import Playing
from companion.app.tables.screens import UNDRAWABLE, completed
from companion.engine.rules import play
from companion.engine.rules.arguments import Ask
from companion.engine.text.bidi import isolated_html
from companion.engine.views.published import to_json
from companion.engine.views.screen import Screen
from companion.engine.views.view import View, make_view
from companion.store.tables import Stored
from companion.web.rendering import screen_html
from companion.web.rendering.static_files import build

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Frame:
    """A table's page at one version, as HTML parts that a phone swaps in."""

    head: Mapping[str, object]
    parts: Mapping[str, Markup]

    @property
    def whole(self) -> bytes:
        return self._with(self.parts)

    def since(self, earlier: "Frame") -> bytes:
        """Only the parts that differ from a frame the phone has."""
        return self._with({name: part for name, part in self.parts.items() if earlier.parts.get(name) != part})

    def _with(self, parts: Mapping[str, Markup]) -> bytes:
        return to_json({**self.head, "order": list(self.parts), "parts": parts}).encode()


class Frames:
    """Players can put a table into states that its game never foresaw. If the game then fails, the table is shown
    without it, so that they can still undo."""

    def __init__(
        self,
        playing: Callable[[str], Playing],
        templates: Environment,
        root: str,
        onward: Callable[[Stored], Onward | None] = lambda stored: None,
    ) -> None:
        self._onward = onward
        self._playing, self._templates, self._root = playing, templates, root
        self._pages: WeakKeyDictionary[Stored, dict[tuple[str, str], Frame]] = WeakKeyDictionary()
        """By seat and language, for as long as that version of the table is in memory."""
        self.epoch = secrets.token_hex(4)
        """New at every start, so a phone can tell a server restored from a backup from a late answer."""

    def view(self, stored: Stored, seat: str) -> View:
        rules = self._playing(stored.table.code).rules
        try:
            return play.view_of(rules, stored.table, stored.lines, seat)
        except Exception:
            _log.exception("The game could not read a table of %s", stored.table.code)
            return make_view(stored.table, stored.lines, seat)

    def json(self, stored: Stored, seat: str) -> bytes:
        return to_json(self.view(stored, seat), language=languages.current()).encode()

    def page(self, stored: Stored, seat: str) -> Frame:
        """Each version is rendered once for each seat and language, however many phones show it."""
        pages, viewer = self._pages.setdefault(stored, {}), (seat, languages.current().code)
        if viewer not in pages:
            pages[viewer] = self._page(stored, seat)
        return pages[viewer]

    def question(self, ask: Ask) -> str:
        return self._templates.get_template("table/ask.html").render(ask=ask)

    def _page(self, stored: Stored, seat: str) -> Frame:
        view, playing = self.view(stored, seat), self._playing(stored.table.code)
        rules, roles = playing.rules, playing.game.roles_in(playing.setup)
        try:
            return self._frame(stored, view, completed(rules.screen(view), view, rules.rounds(view) is not None, roles))
        except Exception:
            _log.exception("The game could not draw a table of %s", stored.table.code)
            return self._frame(stored, view, UNDRAWABLE)

    def _frame(self, stored: Stored, view: View, screen: Screen) -> Frame:
        last = view.log[-1] if view.log else None
        head = {
            "version": view.version,
            "epoch": self.epoch,
            "build": build(),
            "seat": view.seat,
            "over": view.result is not None,
            "who": languages.render(last.who) if last else "",
            # Never a seat's whisper: news is shown large, where a neighbour could read it.
            "news": languages.render(last.public) if last else "",
            "memory": screen.memory,
        }
        title, path = self._playing(view.setup).setup.title, f"{self._root}/t/{stored.id}"
        parts = screen_html.parts(self._templates, screen, view, title, path, self._onward(stored))
        return Frame(head, {name: Markup(isolated_html(str(part))) for name, part in parts.items()})
