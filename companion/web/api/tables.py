"""JSON routes for tables. Each goes through `access.visitor`."""

from flask import abort, request
from flask_smorest import Blueprint
from werkzeug import Response

from companion.app.campaigns import endings
from companion.app.seats import looks, requests, seats, sharing
from companion.app.seats.seats import Visitor
from companion.app.shelf import people
from companion.app.tables import tables
from companion.engine.errors import NotNow
from companion.engine.rules.arguments import Ask
from companion.engine.views.view import log_for
from companion.store.tables import Stored, proof_of
from companion.web.api import schemas
from companion.web.api.routes import route
from companion.web.http.access import join_url, let_in, visitor
from companion.web.http.callers import caller
from companion.web.http.host import SUBSCRIBE, from_server
from companion.web.http.json_bodies import checked, checked_query, is_for_page, json_response
from companion.web.http.services import services

blueprint = Blueprint("tables", __name__, url_prefix="/api/v1", description="Live tables.")

_NEW, _LOG = schemas.TableRequestSchema(), schemas.LogQuerySchema()
_JOIN, _SEAT, _APPROVAL = schemas.JoinRequestSchema(), schemas.SeatRequestSchema(), schemas.ApprovalSchema()
_RELEASE, _WITHDRAWAL = schemas.ReleaseSchema(), schemas.WithdrawalSchema()
_PLAYERS, _ACTION = schemas.PlayersRequestSchema(), schemas.ActionSchema()
_SHARING, _LOOK = schemas.SharingSchema(), schemas.LookSchema()
_STREAM_HEADERS = {"Cache-Control": "private, no-store, no-transform", "X-Accel-Buffering": "no"}


def _view(viewer: Visitor) -> Response:
    """A frame for a page, or the View for a program."""
    frames, stored, seat = services().frames, viewer.stored, viewer.seat
    return json_response(frames.page(stored, *viewer.held).whole if is_for_page() else frames.json(stored, seat))


def keys_of(stored: Stored, status: int) -> Response:
    view = services().frames.view(stored, "")
    return json_response({"id": stored.id, "key": stored.key, "join_url": join_url(stored), "view": view}, status)


@route(blueprint, "POST", "/tables", schemas.NewTableSchema, takes=_NEW, status=201)
def start_table() -> Response:
    """Starts a table from a setup's code."""
    body = checked(_NEW)
    return keys_of(tables.start(caller(), body["setup"], body["mode"], body["deal"], body["players"]), 201)


@route(blueprint, "POST", "/joins", schemas.NewTableSchema, takes=_JOIN)
def join_table() -> Response:
    """Trades a short join code for a table's key."""
    return keys_of(tables.join(caller(), checked(_JOIN)["code"]), 200)


@route(blueprint, "GET", "/tables/<id>", schemas.ViewSchema, keyed=True)
def read_table(id: str) -> Response:
    """The View that this key or token may see."""
    return _view(visitor(id))


@route(blueprint, "POST", "/tables/<id>/actions", schemas.ViewSchema, takes=_ACTION, keyed=True)
def take_action(id: str) -> Response:
    """Takes an action. A repeated id changes nothing."""
    actor, frames = visitor(id), services().frames
    outdated = request.args.get("epoch", frames.epoch) != frames.epoch
    try:
        return _view(endings.act(services(), actor, checked(_ACTION), outdated))
    except (Ask, NotNow) as refusal:
        if not is_for_page():
            raise
        # To a page these are part of play, and a browser would log any other status as an error.
        told = {"ask": frames.question(refusal)} if isinstance(refusal, Ask) else {"refused": refusal.message}
        return json_response(told)


@route(blueprint, "PUT", "/tables/<id>/players", schemas.ViewSchema, takes=_PLAYERS, keyed=True)
def name_players(id: str) -> Response:
    """Says who has each of the setup's places."""
    return _view(people.name_players(services(), visitor(id), checked(_PLAYERS)["players"]))


@route(blueprint, "GET", "/tables/<id>/log", schemas.LogSchema, query=_LOG, keyed=True)
def read_log(id: str) -> Response:
    """Up to 50 log entries from before a version, oldest first."""
    reader = visitor(id)
    before = checked_query(_LOG)["before"]
    lines = services().tables.lines(id, reader.stored.table.version + 1 if before is None else before)
    return json_response({"log": log_for(reader.stored.table, lines, reader.seat)})


@route(blueprint, "GET", "/tables/<id>/events", {"type": "string"}, keyed=True, media="text/event-stream")
def watch_table(id: str) -> Response:
    """Server-sent events: the View at once and after each change, and a ping every 5 seconds."""
    watcher, subscribe = visitor(id), from_server(SUBSCRIBE)
    if subscribe is None or request.method != "GET":
        abort(405)
    subscribe(id, watcher.proofs, is_for_page())
    # An iterator, so that the answer states no length.
    return Response(iter(()), mimetype="text/event-stream", headers=_STREAM_HEADERS)


@route(blueprint, "POST", "/tables/<id>/cookie", None, status=204, keyed=True)
def keep_key(id: str) -> Response:
    """Gives a browser a cookie that opens the table."""
    return let_in(Response(status=204), visitor(id).stored)


@route(blueprint, "POST", "/tables/<id>/invitations", schemas.InvitationSchema, keyed=True)
def invite(id: str) -> Response:
    """The table's link, and a short join code that works for a while."""
    stored = visitor(id).stored
    code, minutes = tables.invitation(services(), stored)
    return json_response({"join_url": join_url(stored), "join_code": code, "minutes": minutes})


@route(blueprint, "POST", "/tables/<id>/seats", schemas.SharedSchema, takes=_SHARING, status=201, keyed=True)
def share_seats(id: str) -> Response:
    """Puts several seats under one token, for a device that is passed round."""
    sitter, body = visitor(id), checked(_SHARING)
    return json_response(sharing.share(caller(), sitter, body["seats"], body["words"], body["ask"]), 201)


@route(blueprint, "POST", "/tables/<id>/seats/<seat>/look", schemas.TurnSchema, takes=_LOOK, keyed=True)
def look(id: str, seat: str) -> Response:
    """Logs a look. Gives that seat's View, and a token that acts for it until the device's next look."""
    looker, token = looks.look(services(), visitor(id), seat, checked(_LOOK)["id"])
    return json_response({"token": token, "view": services().frames.view(looker.stored, looker.seat)})


@route(blueprint, "POST", "/tables/<id>/seats/<seat>", schemas.GrantSchema, takes=_SEAT, status=201, keyed=True)
def take_seat(id: str, seat: str) -> Response:
    """Takes a free seat, recovers one by its words, or asks the other seats for one."""
    sitter, body = visitor(id), checked(_SEAT)
    return json_response(requests.take(caller(), sitter, seat, body["words"], body["ask"]), 201)


@route(blueprint, "POST", "/tables/<id>/seats/<seat>/approvals", schemas.ViewSchema, takes=_APPROVAL, keyed=True)
def answer_claim(id: str, seat: str) -> Response:
    """Approves or refuses a request for a seat, with another seat's token."""
    by, body = visitor(id), checked(_APPROVAL)
    return _view(requests.answer(services().tables, by, seat, body["claim"], body["approve"]))


@route(blueprint, "POST", "/tables/<id>/seats/<seat>/withdrawal", schemas.ViewSchema, takes=_WITHDRAWAL, keyed=True)
def withdraw_claim(id: str, seat: str) -> Response:
    """Cancels one's own request for a seat."""
    asker = visitor(id)
    proofs = (*asker.proofs, proof_of(checked(_WITHDRAWAL)["token"]))
    requests.withdraw(services().tables, Visitor(asker.stored, asker.seat, proofs), seat)
    return _view(visitor(id))


@route(blueprint, "POST", "/tables/<id>/seats/<seat>/release", schemas.ViewSchema, takes=_RELEASE, keyed=True)
def release_seat(id: str, seat: str) -> Response:
    """Leaves one's own seat, or asks the other seats to free one. Its secrets are erased."""
    return _view(requests.release(services(), visitor(id), seat, checked(_RELEASE)["ask"]))


@route(blueprint, "POST", "/tables/<id>/seats/<seat>/words", schemas.WordsSchema, keyed=True)
def renew_words(id: str, seat: str) -> Response:
    """Gives one's own seat new recovery words, and ends the old ones."""
    return json_response({"words": seats.renew_words(services().tables, visitor(id), seat)})
