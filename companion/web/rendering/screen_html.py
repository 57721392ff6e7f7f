"""From a Screen to the HTML parts of a table's page. It sees only a View, so a page can't hold more than that."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion.app.campaigns.onward import Onward
from companion.app.campaigns.telling import is_in_campaign, which_game, with_notice
from companion.app.tables.play_again import NEXT_TABLE
from companion.app.tables.screens import REAL_CARDS
from companion.app.tables.seat_screens import announcements
from companion.engine.messages import Text, with_commas, with_dots
from companion.engine.text.short_names import shortened
from companion.engine.views.screen import (
    Block,
    Cards,
    Dials,
    Figures,
    Meter,
    Odds,
    Panel,
    Paragraph,
    Piles,
    Rows,
    Screen,
    Steps,
    Timeline,
    meter_of,
    top_of,
)
from companion.engine.views.view import View

_RECENT = 6
"""How many lines of the log a page shows."""


def parts(
    templates: Environment,
    screen: Screen,
    view: View,
    title: Text,
    path: str,
    onward: Onward | None = None,
    held: Sequence[str] = (),
) -> dict[str, Markup]:
    """A part's name starts with its zone: where on the page it goes. `held` are the seats on this phone."""
    draw: Any = templates.get_template("table/table_parts.html").module
    folded = [panel for panel in screen.panels if panel.folded]
    names = with_commas(dict.fromkeys(filter(None, shortened(view.players))))
    made, in_campaign = NEXT_TABLE in view.values, onward or is_in_campaign(view)
    return {
        "head/line": draw.head(with_dots(which_game(view), title, names), screen.headline, screen.corrects),
        "strip/phases": draw.strip(screen.phases, screen.phase),
        "now/now": draw.now(with_notice(screen, view), view, held, announcements(view)),
        "guide/phases": draw.guide(screen.phases, screen.phase),
        "answers/now": draw.answers(
            view.proposal, _may_end_now(screen, view), _has(screen, REAL_CARDS), view.forgotten
        ),
        "offers/now": draw.ways_on(path, made, onward) if onward else draw.offers(screen.offers),
        **{f"{_zone(panel)}/{panel.id}": _panel(draw, panel, view) for panel in screen.panels},
        **({"sheets/seats": draw.seats(view, held, path)} if view.seats else {}),
        "reading/recent": draw.recent(view.log[::-1][:_RECENT]),
        "tabs/tabs": draw.tabs(
            [panel for panel in folded if panel.tab], bool(view.seats), bool(held) and not view.result
        ),
        "menu/panels": draw.menu(
            [panel for panel in folded if not panel.tab], view.result, path.rpartition("/")[2], in_campaign
        ),
        "bar/undo": draw.undo(view.undo, view.redo, view.undo_line),
        "bar/next": draw.again(path, made, onward) if view.result else draw.next(screen.primary),
    }


def _panel(draw: Any, panel: Panel, view: View) -> Any:
    blocks = [_filled(block, view) for block in panel.blocks]
    grows = any(isinstance(block, Cards | Timeline) for block, _ in blocks)
    return draw.panel(panel, blocks, grows)


def _has(screen: Screen, panel_id: str) -> bool:
    return any(panel.id == panel_id for panel in screen.panels)


def _may_end_now(screen: Screen, view: View) -> bool:
    return view.set_aside is not None and not (screen.primary and screen.primary.action == "reconsider")


def _filled(block: Block, view: View) -> tuple[Block, list[Meter]]:
    """Two kinds of block only name parts of the table. This gives what to draw for them, and a Meter for each dial."""
    if isinstance(block, Piles):
        return Cards(tuple(top_of(view.piles[key]) for key in block.piles), "small"), []
    if isinstance(block, Dials):
        meters = ((d, d.meter or meter_of(view.counters[d.counter], d.rolls_over)) for d in block.dials)
        return block, [replace(meter, name=dial.name or meter.name) for dial, meter in meters]
    return block, []


def _is_reading(block: Block) -> bool:
    if isinstance(block, Rows):
        return not any(row.button for row in block.rows)
    return isinstance(block, (Paragraph, Odds, Figures)) or (isinstance(block, Steps) and not block.ticks)


def _zone(panel: Panel) -> str:
    """On a tablet, what is only read is kept apart from what is tapped, since its length changes."""
    if not panel.folded:
        return "stage"
    if not panel.beside:
        return "sheets"
    return "reading" if all(map(_is_reading, panel.blocks)) else "side"
