"""Renders a table for a viewer: as JSON for a program, or as a frame for a page."""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from jinja2 import Environment
from markupsafe import Markup

from companion import languages
from companion.app.campaigns.onward import Onward
from companion.app.core import Playing
from companion.app.tables import seat_screens
from companion.app.tables.screens import UNDRAWABLE, completed
from companion.engine.rules import play
from companion.engine.rules.arguments import Ask
from companion.engine.tables import seating
from companion.engine.text.bidi import isolated_html
from companion.engine.views.published import to_json
from companion.engine.views.screen import Screen
from companion.engine.views.view import View, make_view
from companion.store.tables import Stored
from companion.web.rendering import screen_html, turns
from companion.web.rendering.static_files import build

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Frame:
    """A table's page at one version, as HTML parts that a phone swaps in."""

    head: Mapping[str, object]
    parts: Mapping[str, Markup]

    @property
    def whole(self) -> bytes:
        return to_json(self.as_data).encode()

    @property
    def as_data(self) -> dict[str, object]:
        return {**self.head, "order": list(self.parts), "parts": self.parts}

    def since(self, earlier: "Frame") -> bytes:
        """Only the parts that differ from a frame the phone has."""
        changed = {name: part for name, part in self.parts.items() if earlier.parts.get(name) != part}
        return to_json({**self.as_data, "parts": changed}).encode()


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
        self._pages: WeakKeyDictionary[Stored, dict[tuple[str, ...], Frame]] = WeakKeyDictionary()
        """By language and seats, for as long as that version of the table is in memory."""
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

    def page(self, stored: Stored, *seats: str) -> Frame:
        """For the phone that holds these seats. It is drawn from the public View, and so holds no secret of theirs.

        Each version is rendered once for each set of seats and language, however many phones show it.
        """
        held = tuple(filter(None, seats))
        pages, viewer = self._pages.setdefault(stored, {}), (languages.current().tag, *held)
        if viewer not in pages:
            pages[viewer] = self._page(stored, held)
        return pages[viewer]

    def secrets(self, stored: Stored, seat: str) -> list[turns.Step]:
        """The pages of a seat's turn with the phone. They are never kept."""
        view, rules = self.view(stored, seat), self._playing(stored.table.code).rules
        of_game = () if view.result else rules.screen(view).secrets
        return turns.pages(self._templates, seat_screens.pages(of_game, view, self.view(stored, "")))

    def question(self, ask: Ask) -> str:
        return self._templates.get_template("table/ask.html").render(ask=ask)

    def _page(self, stored: Stored, held: Sequence[str]) -> Frame:
        view, playing = self.view(stored, ""), self._playing(stored.table.code)
        rules, roles = playing.rules, playing.game.roles_in(playing.setup)
        if held and not view.seats[held[0]].shared:
            # On a player's own phone, Undo is also for their secret actions. Its label is a public line.
            own = make_view(stored.table, (), held[0])
            view = replace(view, undo=own.undo, redo=own.redo, undo_line=own.undo_line)
        try:
            screen = completed(rules.screen(view), view, rules.rounds(view) is not None, roles)
            return self._frame(stored, view, screen, held)
        except Exception:
            _log.exception("The game could not draw a table of %s", stored.table.code)
            return self._frame(stored, view, UNDRAWABLE, held)

    def _frame(self, stored: Stored, view: View, screen: Screen, held: Sequence[str]) -> Frame:
        last = view.log[-1] if view.log else None
        head = {
            "version": view.version,
            "epoch": self.epoch,
            "build": build(),
            "seat": " ".join(held),
            "over": view.result is not None,
            "who": languages.render(last.who) if last else "",
            # Never a seat's whisper: news is shown large, where a neighbour could read it.
            "news": languages.render(last.public) if last else "",
        }
        if held:
            seats = seating.named(view.seats, view.players)
            head["turns"] = {
                "names": {key: languages.render(seats[key].name) for key in held},
                "shared": bool(seats[held[0]].shared),
                "due": seat_screens.due(screen, held),
            }
        screen = seat_screens.for_phone(screen, view, held)
        title, path = self._playing(view.setup).setup.title, f"{self._root}/t/{stored.id}"
        parts = screen_html.parts(self._templates, screen, view, title, path, self._onward(stored), held)
        return Frame(head, {name: Markup(isolated_html(str(part))) for name, part in parts.items()})
