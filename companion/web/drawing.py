"""From a Screen to the HTML parts of a table's page. It sees only a View, so a page can't hold more than that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from companion.app.again import NEXT_TABLE
from companion.app.screens import REAL_CARDS
from companion.engine.naming import shortened
from companion.engine.screen import (
    Block,
    Cards,
    Dials,
    Figures,
    Odds,
    Panel,
    PhaseTab,
    Piles,
    Rows,
    Screen,
    Steps,
    Text,
    meter_of,
    top_of,
)
from companion.engine.setup import Rule
from companion.engine.table import dumps
from companion.engine.view import View

RECENT = 6
"""How many lines of the log a page shows, and so all that its View needs."""
_BODY = Markup("<body>")
"""Marks where a wrapper's contents go. No text can hold it, once escaped."""

_Plan = tuple[Any, ...]
"""A function that draws a part as `_in_json` would, and all that it is given."""


class _Drawn(NamedTuple):
    plan: _Plan
    part: bytes


class _Told(NamedTuple):
    """A Screen's changing text."""

    title: str
    prompt: str
    alerts: tuple[Text, ...]
    rules: tuple[Rule, ...]


class Drawing:
    """A part's name starts with its zone: where on the page it goes."""

    def __init__(self, templates: Environment) -> None:
        self._templates = templates
        # Each key is all that a piece is drawn from, so tables can share them.
        self._piece = lru_cache(maxsize=1024)(self._drawn)
        self._last: Callable[[str, str], dict[str, _Drawn]] = lru_cache(maxsize=256)(lambda code, seat: {})

    @cached_property
    def _macros(self) -> Any:
        return self._templates.get_template("table/table_parts.html").module

    def _drawn(self, macro: str, *given: object) -> str:
        return _in_json(getattr(self._macros, macro)(*given))

    def parts(self, screen: Screen, view: View, title: str, path: str) -> dict[str, bytes]:
        """As members of a JSON object. A tap changes a few, so one is drawn only if its plan has changed."""
        last, parts = self._last(view.setup, view.seat), {}
        for name, plan in self._plans(screen, view, title, path):
            drawn = last.get(name)
            if drawn is None or drawn.plan != plan:
                draw, *given = plan
                drawn = last[name] = _Drawn(plan, f'"{_in_json(name)}":"{draw(*given)}"'.encode())
            parts[name] = drawn.part
        return parts

    def _plans(self, screen: Screen, view: View, title: str, path: str) -> Iterator[tuple[str, _Plan]]:
        draw, piece = self._drawn, self._piece
        folded = [panel for panel in screen.panels if panel.folded]
        seated = bool(view.seats) and not view.result and not self._templates.globals["pocket"]
        tabs = tuple([(panel.id, panel.tab, panel.icon, panel.beside) for panel in folded if panel.tab])
        listed = tuple([(panel.id, panel.title, panel.icon) for panel in folded if not panel.tab])
        told = _Told(screen.title, screen.prompt, screen.alerts, screen.rules)
        requests = self._macros.requests(view) if view.seats else ""
        yield "head/line", (self._head, title, view.players, screen.headline)
        yield "strip/phases", (piece, "strip", screen.phases, screen.phase)
        yield "now/now", (draw, "now", told, requests, view.result, bool(view.proposal), view.set_aside, view.phrased)
        yield "guide/phases", (self._guide, screen.phases, screen.phase)
        yield (
            "answers/now",
            (draw, "answers", bool(view.proposal), _may_end_now(screen, view), _has(screen, REAL_CARDS)),
        )
        for panel in screen.panels:
            filled = {n: _filled(each, view) for n, each in enumerate(panel.blocks) if type(each) in (Piles, Dials)}
            yield f"{_zone(panel)}/{panel.id}", (self._panel, panel, filled)
        if seated:
            yield "sheets/seats", (_in_json, self._macros.seats(view, path))
        yield "reading/recent", (self._recent, [(line.who, line.public, line.struck) for line in view.log[::-1]])
        yield "tabs/tabs", (draw, "tabs", tabs, seated)
        yield "menu/panels", (draw, "menu", listed, view.result is not None, path.rpartition("/")[2])
        yield "bar/undo", (self._undo, view.undo, view.undo_line, view.redo)
        if view.result:
            yield "bar/next", (draw, "again", path, NEXT_TABLE in view.values)
        else:
            yield "bar/next", (piece, "next", screen.primary)

    def _around(self, pieces: Sequence[str], name: str, *given: object) -> str:
        """The pieces in a wrapper, which is drawn once whatever it holds."""
        before, _, after = self._piece(name, *given, _BODY if pieces else "").partition(_BODY)
        return "".join([before, *pieces, after])

    def _head(self, title: str, players: tuple[str, ...], headline: str) -> str:
        names = ", ".join(dict.fromkeys(filter(None, shortened(players))))
        return self._piece("head", f"{title} · {names}" if names else title, headline)

    def _guide(self, phases: Sequence[PhaseTab], current: str) -> str:
        return self._around([self._piece("guide_section", each, each.id == current) for each in phases], "guide")

    def _undo(self, undone: str | None, line: int, redone: str | None) -> str:
        return self._around([] if undone is None else [str(line)], "undo", undone, redone)

    def _recent(self, lines: Sequence[tuple[str, str, bool]]) -> str:
        return self._around([self._piece("recent_line", *line) for line in lines], "recent")

    def _panel(self, panel: Panel, filled: Mapping[int, tuple[object, ...]]) -> str:
        blocks = [filled.get(n) or (block,) for n, block in enumerate(panel.blocks)]
        grows = any(isinstance(block, Cards) and block.size != "small" for block, *_ in blocks)
        outline = (panel.id, panel.title, panel.folded, panel.quiet, panel.stays, grows)
        return self._around([self._piece("block", *block) for block in blocks], "panel", *outline)


def _in_json(text: str) -> str:
    """As it stands between quotes. Pieces are kept so, and a part only joins them."""
    return dumps(text)[1:-1]


def _has(screen: Screen, panel_id: str) -> bool:
    return any(panel.id == panel_id for panel in screen.panels)


def _may_end_now(screen: Screen, view: View) -> bool:
    return view.set_aside is not None and not (screen.primary and screen.primary.action == "reconsider")


def _filled(block: Block, view: View) -> tuple[object, ...]:
    """A block, and all that it needs from the View."""
    if isinstance(block, Piles):
        return (Cards(tuple(top_of(view.piles[key]) for key in block.piles), "small"),)
    assert isinstance(block, Dials)
    return (block, tuple(meter_of(view.counters[dial.counter], dial.rolls_over) for dial in block.dials))


def _is_reading(block: Block) -> bool:
    if isinstance(block, Rows):
        return not any(row.button for row in block.rows)
    return isinstance(block, (Text, Odds, Figures)) or (isinstance(block, Steps) and not block.ticks)


def _zone(panel: Panel) -> str:
    """On a tablet, what is only read is kept apart from what is tapped, since its length changes."""
    if not panel.folded:
        return "stage"
    if not panel.beside:
        return "sheets"
    return "reading" if all(map(_is_reading, panel.blocks)) else "side"
