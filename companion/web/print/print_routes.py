"""The page for choosing a printable, and each printable as a PDF or as HTML for a browser to print."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from urllib.parse import quote, urlencode

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from companion.app.network import phones_can_reach
from companion.app.setups.locks import kept, locks_of
from companion.app.shelf import offers, people
from companion.engine.errors import Invalid, Refusal
from companion.engine.game import Game
from companion.engine.messages import Text, msg, nmsg
from companion.engine.setups.options import Bans, Choices, Option
from companion.engine.setups.setup import Setup
from companion.printing import html, orders
from companion.printing.kits import selection
from companion.printing.layout.blocks import Piece
from companion.printing.layout.measure import FONTS
from companion.printing.orders import PAPER_NAMES, Order
from companion.printing.players import with_players
from companion.printing.printer_settings import MOST_OFFSET, WAYS, Printer, read_printer
from companion.web.api.print_jobs import answer, desk, printing, tent_order, with_photos
from companion.web.http.access import visitor
from companion.web.http.addresses import address, public_link, see_other
from companion.web.http.assets import asset
from companion.web.http.callers import caller
from companion.web.http.print_habits import USUAL, asked_paper, habits, remember
from companion.web.http.services import services
from companion.web.http.way_back import way_back
from companion.web.setups import forms

blueprint = Blueprint("print_pages", __name__)
blueprint.after_request(remember)

_OFFERED = ("sheet", "cards", "tracker", "deck", "booklet")
_OFFERED_WITH_NO_TABLE = ("sheet", "cards", "deck")
"""Such a game has nothing to track, and its setups differ by their rolls and not by scenario."""
_PREVIEW_PAGES = 4


@cache
def _css(paper: str) -> str:
    return html.stylesheet(paper, {name: f"{name}.ttf" for name in FONTS})


@cache
def _version() -> str:
    return sha256("".join(map(_css, PAPER_NAMES)).encode()).hexdigest()[:10]


@blueprint.get("/print/<version>/<name>.<any(css, ttf):kind>")
def style_file(version: str, name: str, kind: str) -> Response:
    if name not in (PAPER_NAMES if kind == "css" else FONTS):
        abort(404)
    if kind == "css":
        response = Response(_css(name), mimetype="text/css")
    else:
        response = Response(FONTS[name].read_bytes(), mimetype="font/ttf")
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if version == _version() else "no-store"
    return response


def _page(title: Text, pages: list[Piece], paper: str, note: Text, back: str = "", status: int = 200) -> Response:
    script = "" if "preview" in request.args else asset("print/print-now.js")
    links = html.Links(address(f"/print/{_version()}/{paper}.css"), asset("icons/icon.svg"), script, back)
    return Response(html.html(title, pages, note, links), status, mimetype="text/html")


def _html(order: Order, chooser: str) -> Response:
    asked = [(name, value) for name, value in request.args.items(multi=True) if name != "printable"]
    back = address(f"{chooser}?{urlencode([('printable', order.printable), *asked])}")
    most = _PREVIEW_PAGES if order.printable == "kit" and "preview" in request.args else None
    pages = html.pages(order, most and most + 1)
    note = order.note
    if most and pages[most:]:
        note = nmsg("This shows the first page.", "This shows the first {count} pages.", most)
    return _page(order.title, pages[:most], order.paper, note, back)


def _file(printable: str, kind: str, chooser: str, make: Callable[[], Order]) -> Response:
    try:
        with desk(printable):
            order = with_photos(make()).on(_printer(kind))
            if kind == "html":
                return _html(order, chooser)
    except Refusal as refusal:
        if "preview" not in request.args:
            raise
        # An error page is too small to read there.
        return _page(msg("No preview"), [], "a4", refusal.plain, status=refusal.status)
    return answer(order)


def _printer(kind: str) -> Printer:
    """The form's choice of margins is for the browser. Where there are PDFs, its preview is of the PDF."""
    given = request.args.to_dict()
    if "preview" in given and makes_pdfs():
        given.pop("margins", None)
        kind = "pdf"
    return read_printer(given, "wide" if kind == "html" else "narrow")


def _players(game: Game, setup: Setup) -> Sequence[str]:
    """Those in the address, or else those of the table that this browser came from."""
    if not (names := request.args.getlist("player")) and (back := way_back()) and back.setup == setup.code:
        return back.players
    return people.placed(game, setup, names)


def _order(printable: str, code: str) -> Order:
    args, site, paper = request.args, public_link(""), asked_paper()
    game, setup = services().catalog.open(code)
    if printable in orders.OF_A_SETUP:
        return orders.of_setup(printable, game, with_players(game, setup, _players(game, setup)), paper, site)
    game = offers.game(caller(), game.id, setup.choices)
    if printable == "booklet":
        return orders.booklet(game, args.get("players") or game.players_in(setup.choices), paper, site)
    locks, seed = kept(game, setup.choices, args.getlist("keep")), args.get("seed") or secrets.token_hex()
    return orders.deck(game, locks, forms.read_constraints(game, args), seed, args.get("count") or None, paper, site)


def _listed(name: str) -> list[str]:
    return [word for value in request.args.getlist(name) for word in value.split(",") if word]


def _boxes(game: Game) -> Choices:
    return {offers.BOXES: _listed(offers.BOXES)} if offers.BOXES in request.args else offers.boxes(caller(), game)


def _kit_order(game_id: str) -> Order:
    game, cards = offers.game(caller(), game_id), _listed("cards") if "cards" in request.args else None
    return orders.kit(game, _boxes(game), cards, request.args.get("sleeves"), asked_paper(), public_link(""))


@blueprint.get("/s/<code>/<any(sheet, cards, tracker, deck, booklet):printable>.<any(pdf, html):kind>")
def printable_file(code: str, printable: str, kind: str) -> Response:
    return _file(printable, kind, f"/s/{quote(code, safe='')}/print", lambda: _order(printable, code))


@blueprint.get("/g/<game_id>/kit.<any(pdf, html):kind>")
def kit_file(game_id: str, kind: str) -> Response:
    return _file("kit", kind, f"/g/{quote(game_id, safe='')}/kit", lambda: _kit_order(game_id))


@blueprint.get("/t/<table_id>/tent.<any(pdf, html):kind>")
def tent_file(table_id: str, kind: str) -> Response:
    order = tent_order(table_id)
    return _html(order, f"/t/{table_id}/tent") if kind == "html" else answer(order)


@blueprint.app_template_global()
def makes_pdfs() -> bool:
    return printing().press is not None


def _chooser(base: str, offered: tuple[str, ...], game: Game, **more: object) -> Response | str:
    """Its form comes back here, and `as` sends it on to the file, so that it works with no JavaScript."""
    form = request.args.copy()
    printable, kind = form.pop("printable", ""), form.pop("as", "")
    printable = printable if printable in offered else offered[0]
    if form.get("paper") == USUAL:
        del form["paper"]
    for name, value in habits().items():
        form[name] = form.get(name) or value
    form["paper"] = orders.read_paper(form["paper"])
    if "deck" in offered and (kind == "another" or not form.get("seed")):
        form["seed"] = secrets.token_hex(4)
    if kind == "pdf":
        form.pop("margins", "")
        form["download"] = "1"
    query = urlencode(list(form.items(multi=True)))
    if kind in ("pdf", "html"):
        return see_other(f"{base}/{printable}.{kind}?{query}")
    return render_template(
        "print/print.html",
        game=game,
        base=address(base),
        offered={name: orders.PRINTABLES[name] for name in offered},
        printable=printable,
        papers=PAPER_NAMES,
        ways=WAYS,
        of_cards=orders.OF_CARDS,
        most_offset=MOST_OFFSET,
        form=form,
        preview=address(f"{base}/{printable}.html?{query}&preview=1"),
        reachable=phones_can_reach(public_link("")),
        **more,
    )


def _constraints(game: Game, setup: Setup) -> list[Option]:
    """Only what the setup's boxes hold can be banned. The rest may be a spoiler."""
    offered = game.offered(setup.choices) if game.offered else {}
    return [
        replace(each, values=tuple(each.by_value[value] for value in offered[each.id]))
        if isinstance(each, Bans) and each.id in offered
        else each
        for each in game.constraints
    ]


@blueprint.get("/s/<code>/print")
def choose(code: str) -> Response | str:
    game, setup = services().catalog.open(code)
    game, boxes = offers.game(caller(), game.id, setup.choices), setup.choices.get(offers.BOXES)
    boxes = boxes if isinstance(boxes, list) else []
    return _chooser(
        f"/s/{setup.code}",
        _OFFERED if setup.has_table else _OFFERED_WITH_NO_TABLE,
        game,
        back=setup.title,
        # With no word from a shelf, a kit starts from this setup's boxes.
        kit_query=urlencode({offers.BOXES: [] if offers.boxes(caller(), game) else boxes}, doseq=True),
        locks=locks_of(game, setup.choices),
        constraints=_constraints(game, setup),
        players=request.args.get("players", game.players_in(setup.choices), int),
        seatings=[(seats, seats) for seats in game.seatings],
        usual_rolls=orders.USUAL_ROLLS,
        most_rolls=orders.MOST_ROLLS,
    )


@blueprint.get("/g/<game_id>/kit")
def choose_kit(game_id: str) -> Response | str:
    game = offers.game(caller(), game_id)
    fault: Text = ""
    boxes, option = _boxes(game), game.listing(offers.BOXES)
    try:
        with desk("kit"):
            groups = list(selection.groups(selection.kit_of(game, boxes)))
    except Invalid as refusal:
        groups, fault = [], refusal.plain
    return _chooser(
        f"/g/{game.id}",
        ("kit",),
        game,
        back=game.name,
        fault=fault,
        groups=groups,
        ticked=_listed("cards") if "cards" in request.args else [group.id for group in groups],
        box_option=option,
        boxes=boxes.get(offers.BOXES, option.start) if option else [],
        sleeves=selection.SLEEVES,
    )


@blueprint.get("/t/<table_id>/tent")
def choose_tent(table_id: str) -> Response | str:
    stored = visitor(table_id).stored
    playing = services().playing(stored.table.code)
    return _chooser(f"/t/{stored.id}", ("tent",), playing.game, back=playing.setup.title)
