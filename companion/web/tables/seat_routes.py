"""The pages for seats: taking one or sharing several, getting one back, new recovery words, and leaving."""

from flask import Blueprint, request
from werkzeug import Response

from companion.app.seats import requests, seats, sharing
from companion.app.seats.seats import Visitor
from companion.engine.errors import Invalid, Missing, NotNow
from companion.engine.messages import msg
from companion.engine.tables import seating
from companion.engine.tables.parts import Seat
from companion.web.api import schemas
from companion.web.http.access import let_in, visitor
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked
from companion.web.http.services import services
from companion.web.tables.table_routes import table_page

blueprint = Blueprint("seat_pages", __name__, url_prefix="/t/<table_id>/seats")


def _seats(sitter: Visitor) -> dict[str, Seat]:
    return seating.named(sitter.stored.table.parts.seats, sitter.stored.table.players)


def _found(sitter: Visitor, seat: str) -> Seat:
    if (found := _seats(sitter).get(seat)) is None:
        raise Missing(msg("This table has no such seat."), "seat")
    return found


def _choices(sitter: Visitor, seat: Seat, **values: object) -> str:
    return _page("table/recover.html", sitter, seat=seat, may_withdraw=requests.may_withdraw(sitter, seat), **values)


def _page(template: str, sitter: Visitor, **values: object) -> str:
    wait = services().settings.limits.refusal_seconds
    return table_page(template, sitter, seats=_seats(sitter), held=sitter.held, wait=wait, **values)


@blueprint.route("", methods=["GET", "POST"])
def share(table_id: str) -> Response | str:
    sitter = visitor(table_id)
    if request.method != "POST":
        return _page("table/share.html", sitter)
    wanted = None if "everyone" in request.form else request.form.getlist("seat")
    body = checked(schemas.SharingSchema(), {"seats": wanted, "words": request.form.get("words")})
    alone = bool(services().host.static_site_script)
    try:
        shared = sharing.share(caller(), sitter, wanted, body["words"], ask=True, alone=alone)
    except (Invalid, NotNow) as fault:
        if wanted and body["words"] is not None:
            page = _choices(sitter, _found(sitter, wanted[0]), fault=fault, typed=body["words"])
        else:
            page = _page("table/share.html", sitter, fault=fault)
        return Response(page, fault.status, mimetype="text/html")
    return let_in(see_other(f"/t/{table_id}"), sitter.stored, shared.token)


@blueprint.route("/<seat>", methods=["GET", "POST"])
def take(table_id: str, seat: str) -> Response | str:
    sitter = visitor(table_id)
    found = _found(sitter, seat)
    if request.method != "POST":
        return _choices(sitter, found)
    body = checked(schemas.SeatRequestSchema(), request.form.to_dict())
    try:
        grant = requests.take(caller(), sitter, seat, body["words"], body["ask"])
    except Invalid as fault:
        return Response(_choices(sitter, found, fault=fault, typed=body["words"]), fault.status, mimetype="text/html")
    page = table_page("table/seated.html", sitter, seat=found, words=grant.words, mark=grant.claim)
    return let_in(Response(page, mimetype="text/html"), sitter.stored, grant.token)


@blueprint.route("/<seat>/words", methods=["GET", "POST"])
def renew_words(table_id: str, seat: str) -> Response | str:
    sitter = visitor(table_id)
    found = _found(sitter, seat)
    if request.method != "POST":
        return see_other(f"/t/{table_id}/seats/{seat}")
    words = seats.renew_words(services().tables, sitter, seat)
    return table_page("table/seated.html", sitter, seat=found, words=words)


@blueprint.post("/<seat>/approvals")
def approve(table_id: str, seat: str) -> Response:
    by, body = visitor(table_id), checked(schemas.ApprovalSchema(), request.form.to_dict())
    requests.answer(services().tables, by, seat, body["claim"], body["approve"])
    return see_other(f"/t/{table_id}")


@blueprint.post("/<seat>/withdrawal")
def withdraw(table_id: str, seat: str) -> Response:
    requests.withdraw(services().tables, visitor(table_id), seat)
    return see_other(f"/t/{table_id}")


@blueprint.post("/<seat>/release")
def leave(table_id: str, seat: str) -> Response:
    by, body = visitor(table_id), checked(schemas.ReleaseSchema(), request.form.to_dict())
    requests.release(services(), by, seat, body["ask"])
    return see_other(f"/t/{table_id}")
