"""A seat's turn with the phone, for `static/table/turn.js`. No other answer to a page holds a secret."""

from flask import Blueprint, request
from werkzeug import Response

from companion.app.seats import looks
from companion.app.seats.seats import Visitor
from companion.app.tables import tables
from companion.engine.errors import Invalid, NotNow
from companion.engine.rules.arguments import Ask
from companion.web.api import schemas
from companion.web.http.access import visitor
from companion.web.http.json_bodies import checked, json_response
from companion.web.http.services import services
from companion.web.rendering import turns

blueprint = Blueprint("turn_pages", __name__, url_prefix="/t/<table_id>")


def _turn(seen_by: Visitor, **more: object) -> Response:
    frames, stored = services().frames, seen_by.stored
    frame = frames.page(stored, *seen_by.held).as_data
    return json_response({"frame": frame, "pages": frames.secrets(stored, seen_by.seat), **more})


@blueprint.post("/seats/<seat>/look")
def look(table_id: str, seat: str) -> Response:
    looker, token = looks.look(services(), visitor(table_id), seat, checked(schemas.LookSchema())["id"])
    return _turn(looker, token=token)


@blueprint.post("/choices")
def choose(table_id: str) -> Response:
    """An action, sent with a look's token. To a page, a question or a refusal is part of play."""
    actor, body, epoch = visitor(table_id), checked(schemas.ActionSchema()), services().frames.epoch
    try:
        return _turn(tables.act(services(), actor, body, outdated=request.args.get("epoch", epoch) != epoch))
    except Ask as ask:
        return json_response({"steps": turns.steps(ask)})
    except (Invalid, NotNow) as refusal:
        return _turn(visitor(table_id), refused=refusal.plain)
