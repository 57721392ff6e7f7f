"""JSON routes for printables."""

import secrets
from collections.abc import Mapping
from typing import Any

from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema, fields, validate

from companion.app.shelf import offers
from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg, with_commas
from companion.printing import orders
from companion.printing.kits.selection import SLEEVES
from companion.printing.orders import Order
from companion.printing.printer_settings import FIELDS, MOST_OFFSET, WAYS, read_printer
from companion.web.api.answer_schemas import AnswerSchema
from companion.web.api.print_jobs import answer, desk, job_response, pdf_response, press, start, tent_order, with_photos
from companion.web.api.routes import route
from companion.web.http.addresses import public_link
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked
from companion.web.http.services import services

blueprint = Blueprint("prints", __name__, description="Printables.")

_PDF = {"type": "string", "format": "binary"}
_TAKES = {
    "sheet": ("setup",),
    "cards": ("setup", *FIELDS),
    "tracker": ("setup",),
    "deck": ("game", "choices", "constraints", "seed", "count", *FIELDS),
    "booklet": ("game", "players"),
    "kit": ("game", "choices", "cards", "sleeves", *FIELDS),
}
"""The fields of each printable, the required one first."""


def _about(description: str) -> dict[str, str]:
    return {"description": description}


def _one_of(ways: Mapping[str, Text], description: str) -> fields.String:
    return fields.String(validate=validate.OneOf(list(ways)), metadata=_about(description))


def _offset(description: str) -> fields.Float:
    return fields.Float(validate=validate.Range(-MOST_OFFSET, MOST_OFFSET), metadata=_about(description))


class PaperSchema(Schema):
    paper = fields.String(load_default="a4", validate=validate.OneOf(list(orders.PAPER_NAMES)))


class PrintRequestSchema(PaperSchema):
    printable = fields.String(required=True, validate=validate.OneOf(list(_TAKES)))
    setup = fields.String(metadata=_about("A setup code. Required for a sheet, cards or a tracker."))
    game = fields.String(metadata=_about("Required for a deck, a booklet or a kit."))
    choices = fields.Dict(metadata=_about("A deck's locks, as for a roll; or a kit's expansions."))
    constraints = fields.Dict(metadata=_about("A deck's constraints, as for a roll."))
    seed = fields.String(validate=validate.Length(max=1000), metadata=_about("The same seed gives the same deck."))
    count = fields.Integer(strict=True, validate=validate.Range(1, orders.MOST_ROLLS), metadata=_about("Of a deck."))
    players = fields.Integer(strict=True, metadata=_about("A booklet's player count."))
    cards = fields.List(fields.String(), metadata=_about("The ids of a kit's decks and cards to print."))
    sleeves = _one_of(SLEEVES, "The cards that a kit's dividers are for.")
    sides = _one_of(WAYS["sides"], "Backs overleaf, or beside their fronts to fold.")
    ink = _one_of(WAYS["ink"], "Of cards.")
    margins = _one_of(WAYS["margins"], "With wide, fewer cards go on a page.")
    offset_x = _offset("Millimetres by which the backs move right.")
    offset_y = _offset("Millimetres by which the backs move down.")


class PrintJobSchema(AnswerSchema):
    id = fields.String(required=True)
    state = fields.String(required=True, validate=validate.OneOf(["queued", "working", "done", "failed"]))
    done = fields.Integer(required=True, metadata=_about("Pages made so far."))
    total = fields.Integer(required=True, metadata=_about("Pages in all; 0 until that is known."))
    message = fields.String(
        required=True, metadata=_about("Why it failed, or what a deck or a booklet lacks; else empty.")
    )
    url = fields.String(required=True)
    pdf_url = fields.String(required=True)


_REQUEST = PrintRequestSchema()


def _order(printable: str, paper: str, body: Mapping[str, Any]) -> Order:
    takes, catalog, site = _TAKES[printable], services().catalog, public_link("")
    if takes[0] not in body:
        raise Invalid(msg("The printable “{printable}” needs {field}.", printable=printable, field=takes[0]), takes[0])
    if stray := next((name for name in body if name not in takes), None):
        message = msg(
            "The printable “{printable}” takes {fields}, and not {given}.",
            printable=printable,
            fields=with_commas(takes),
            given=stray,
        )
        raise Invalid(message, stray)
    if printable == "booklet":
        return orders.booklet(offers.game(caller(), body["game"]), body.get("players"), paper, site)
    if printable == "kit":
        game = offers.game(caller(), body["game"])
        boxes = body.get("choices") or offers.boxes(caller(), game)
        return orders.kit(game, boxes, body.get("cards"), body.get("sleeves"), paper, site)
    if printable == "deck":
        locks, seed = body.get("choices", {}), body.get("seed") or secrets.token_hex()
        game = offers.game(caller(), body["game"], locks)
        return orders.deck(game, locks, body.get("constraints", {}), seed, body.get("count"), paper, site)
    return orders.of_setup(printable, *catalog.open(body["setup"], "setup"), paper, site)


@route(blueprint, "POST", "/api/v1/prints", PrintJobSchema, takes=_REQUEST, status=202)
def start_print() -> Response:
    """Starts making a PDF."""
    body = checked(_REQUEST)
    printable, paper = body.pop("printable"), body.pop("paper")
    with desk(printable):
        order = with_photos(_order(printable, paper, body)).on(read_printer(body))
    return job_response(start(order), 202)


@route(blueprint, "GET", "/api/v1/prints/<job_id>", PrintJobSchema)
def read_print(job_id: str) -> Response:
    """How far a PDF has got."""
    return job_response(press().job(job_id))


@route(blueprint, "GET", "/api/v1/prints/<job_id>/pdf", _PDF, media="application/pdf")
def fetch_print(job_id: str) -> Response:
    """The PDF. Waits a while for one that is not done."""
    return pdf_response(press().job(job_id))


@route(blueprint, "GET", "/api/v1/tables/<id>/tent.pdf", _PDF, query=PaperSchema(), keyed=True, media="application/pdf")
def table_tent(id: str) -> Response:
    """A table tent with the table's join QR code."""
    return answer(tent_order(id))
