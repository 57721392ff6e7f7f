"""The table from which a page was reached. It is named by `?table=`, which passes from page to page.

A campaign's next game names itself by `?back=`, since its setup's own page would start a game outside the campaign.
"""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from flask import Flask, request
from werkzeug import Response

from companion.engine.errors import Refusal
from companion.web.http.access import visitor
from companion.web.http.addresses import address, see_other

_CARRIES = re.compile(r"/(s/|g/|guide/|shelf|language)[^.]*")
"""A setup's pages, a game's, the guide's, the shelf's and the picker of languages, but no file."""
_NEXT_GAME = re.compile(r"/(t|campaigns)/[\w-]+/next(\?[\w.~%&=+-]*)?", re.ASCII)


@dataclass(frozen=True)
class WayBack:
    id: str
    address: str
    setup: str
    players: tuple[str, ...]


def install(app: Flask) -> None:
    app.add_template_global(way_back)
    app.add_template_global(next_game_page)
    app.add_template_global(query_with_back)
    app.add_template_global(setup_page)
    app.before_request(_carry_on)


def _to(table_id: str) -> WayBack | None:
    """Only for a browser that may open that table: a copied address gives others the plain page."""
    try:
        stored = visitor(table_id).stored
    except Refusal:
        return None
    return WayBack(stored.id, address(f"/t/{stored.id}"), stored.table.code, stored.table.players)


def way_back() -> WayBack | None:
    table_id = (request.view_args or {}).get("table_id") or request.args.get("table")
    return _to(table_id) if table_id else None


def next_game_page() -> str:
    return asked if _NEXT_GAME.fullmatch(asked := request.args.get("back", "")) else ""


def setup_page(code: str) -> str:
    """The path of the page that showed this setup."""
    return next_game_page() or f"/s/{code}"


def query_with_back(**fields: str) -> str:
    """For a link that passes on the way back to a next game. Empty fields are left out."""
    query = urlencode({name: value for name, value in {**fields, "back": next_game_page()}.items() if value})
    return f"?{query}" if query else ""


def _carry_on() -> Response | None:
    """By the Referer, so that no link or form on any page has to know of it."""
    referrer = request.referrer or ""
    if request.method != "GET" or "table" in request.args or not _CARRIES.fullmatch(request.path):
        return None
    try:
        named = parse_qs(urlsplit(referrer).query).get("table")
    except ValueError:
        return None
    if not named or "answer" in request.args or not (back := _to(named[0])):
        return None
    return see_other(f"{quote(request.path)}?{urlencode([*request.args.items(multi=True), ('table', back.id)])}")
