"""JSON routes for campaigns. A finished table's key leads to the next game, and a shelf's key to all the rest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask_smorest import Blueprint
from werkzeug import Response

from companion.app.campaigns import beginning, changing, next_game, published
from companion.app.campaigns.held import Held, listed, on_shelf
from companion.app.campaigns.next_game import NextRequest
from companion.app.plays.from_tables import play_id
from companion.app.shelf.logging_results import Report
from companion.engine.errors import NotNow
from companion.engine.messages import msg
from companion.engine.text.parsing import whole
from companion.web.api import campaign_schemas as schemas
from companion.web.api.routes import route
from companion.web.api.schemas import NewTableSchema
from companion.web.api.tables import keys_of
from companion.web.http.access import visitor
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked, checked_query, json_response
from companion.web.http.services import services

blueprint = Blueprint("campaigns", __name__, url_prefix="/api/v1", description="Games that follow from one another.")

_NEW, _CHANGE, _NEXT = schemas.NewCampaignSchema(), schemas.CampaignChangeSchema(), schemas.NextRequestSchema()
_ENTERED, _ENDING = schemas.EnteredGameSchema(), schemas.EndingSchema()
_MENDING, _REMOVAL = schemas.MendingSchema(), schemas.RemovalSchema()
_ONE = "/shelf/campaigns/<id>"


def _held(campaign_id: str) -> Held:
    return on_shelf(services(), caller().opened_shelf(), campaign_id)


def _shown(held: Held, status: int = 200) -> Response:
    return json_response(published.whole(held), status)


def _report(body: Mapping[str, Any]) -> Report:
    return Report(outcome=body["outcome"], date=body["date"], score="" if body["score"] is None else str(body["score"]))


@route(blueprint, "POST", "/tables/<id>/next", NewTableSchema, takes=_NEXT, status=201, keyed=True)
def next_table(id: str) -> Response:
    """Starts the campaign's next game, with what carries over. NextRequest again, it gives the same table."""
    stored, body = visitor(id).stored, checked(_NEXT)
    if not stored.table.parts.results:
        raise NotNow(msg("This game is not over, so the next one can't start yet."))
    held = beginning.of_table(services(), stored, caller().shelf)
    asked = NextRequest(held.state.number_of(play_id(id)), body["choices"], body["mode"])
    return keys_of(next_game.start(caller(), held, asked), 201)


@route(blueprint, "GET", "/tables/<id>/campaign", schemas.CampaignSchema, keyed=True)
def read_table_campaign(id: str) -> Response:
    """The campaign that a table is in, or that a finished one would begin."""
    return _shown(beginning.of_table(services(), visitor(id).stored, caller().shelf))


@route(blueprint, "GET", "/shelf/campaigns", schemas.CampaignsSchema, keyed=True)
def read_campaigns() -> Response:
    """Every campaign, the one changed last first."""
    every = listed(services(), caller().opened_shelf())
    return json_response({"campaigns": [published.summary(each) for each in every]})


@route(blueprint, "POST", "/shelf/campaigns", schemas.CampaignSchema, takes=_NEW, status=201, keyed=True)
def start_campaign() -> Response:
    """Starts a campaign from a setup's code. It has no game yet."""
    caller().opened_shelf()
    body = checked(_NEW)
    given = (body[name] for name in ("setup", "constraints", "name", "players", "mode"))
    return _shown(beginning.from_setup(caller(), *given), 201)


@route(blueprint, "GET", _ONE, schemas.CampaignSchema, keyed=True)
def read_campaign(id: str) -> Response:
    """A campaign's games, what it carries and what comes next."""
    return _shown(_held(id))


@route(blueprint, "PATCH", _ONE, schemas.CampaignSchema, takes=_CHANGE, keyed=True)
def change_campaign(id: str) -> Response:
    """Changes the fields given."""
    held, body = _held(id), checked(_CHANGE)
    state = changing.answered(held, changing.named(held.state, body["name"], body["players"]), body["answers"])
    if body["carried"]:
        state = changing.corrected(held, state, body["carried"])
    return _shown(changing.save(caller(), held, replace(state, status=body["status"] or state.status)))


@route(blueprint, "DELETE", _ONE, None, query=_REMOVAL, status=204, keyed=True)
def remove_campaign(id: str) -> Response:
    """Removes a campaign. Setting its status brings it back, until it is removed for good."""
    held = _held(id)
    if checked_query(_REMOVAL)["for_good"]:
        changing.erase(caller(), held)
    else:
        changing.set_status(caller(), held, "removed")
    return Response(status=204)


@route(blueprint, "POST", f"{_ONE}/next", NewTableSchema, takes=_NEXT, status=201, keyed=True)
def resume_campaign(id: str) -> Response:
    """Starts the next game, or gives the table of the one that is under way."""
    held, body = _held(id), checked(_NEXT)
    ended = len(held.state.games) - bool(held.state.under_way)
    return keys_of(next_game.start(caller(), held, NextRequest(ended, body["choices"], body["mode"])), 201)


@route(blueprint, "POST", f"{_ONE}/games", schemas.CampaignSchema, takes=_ENTERED, status=201, keyed=True)
def enter_game(id: str) -> Response:
    """Enters the next game as it was played without a table, and logs its play."""
    held, body = _held(id), checked(_ENTERED)
    return _shown(
        next_game.enter(caller(), held, NextRequest(len(held.state.games), body["choices"]), _report(body)), 201
    )


@route(blueprint, "POST", f"{_ONE}/games/<number>/ending", schemas.CampaignSchema, takes=_ENDING, keyed=True)
def end_game(id: str, number: str) -> Response:
    """Says how a game ended that has neither a table nor a play on this shelf. Games are numbered from 1."""
    held = _held(id)
    return _shown(next_game.end_by_hand(caller(), held, whole(number, "number", 1, 999), _report(checked(_ENDING))))


@route(blueprint, "DELETE", f"{_ONE}/games/last", schemas.CampaignSchema, keyed=True)
def take_out_game(id: str) -> Response:
    """Takes the last game out of a campaign. Its table and its play stay on the shelf."""
    return _shown(changing.take_out_last(caller(), _held(id)))


@route(blueprint, "POST", f"{_ONE}/mending", schemas.CampaignSchema, takes=_MENDING, keyed=True)
def mend_campaign(id: str) -> Response:
    """Brings the games that no longer follow into line, or lets them stand."""
    return _shown(changing.mend(caller(), _held(id), **checked(_MENDING)))


@route(blueprint, "POST", f"{_ONE}/undo", schemas.CampaignSchema, keyed=True)
def undo_change(id: str) -> Response:
    """Takes back the last change, unless a game has begun or ended since."""
    return _shown(changing.undo(caller(), _held(id)))
