"""A table's page, and the smaller pages that it opens."""

from flask import Blueprint, render_template, request
from markupsafe import Markup
from werkzeug import Response

from companion.app.network import phones_can_reach
from companion.app.seats.seats import Visitor
from companion.app.shelf import people
from companion.app.tables import play_again as again
from companion.app.tables import tables
from companion.engine.errors import Invalid, Missing
from companion.engine.messages import msg
from companion.engine.text.short_names import shortened
from companion.engine.views.screen import chances_of
from companion.engine.views.view import log_for
from companion.printing.layout import qr
from companion.web.api import schemas
from companion.web.http.access import join_url, let_in, seated, visitor
from companion.web.http.addresses import address, see_other
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked
from companion.web.http.services import services

blueprint = Blueprint("table_pages", __name__)


def table_page(template: str, seen_by: Visitor, **values: object) -> str:
    playing = services().playing(seen_by.stored.table.code)
    path = address(f"/t/{seen_by.stored.id}")
    return render_template(template, game=playing.game, setup=playing.setup, path=path, **values)


@blueprint.post("/t")
def start() -> Response:
    fields = {name: value for name, value in request.form.items() if name != "player"}
    # The setup's page offers its handover as a third way of dealing.
    if handed_over := fields.get("mode") == "all":
        fields["mode"] = "dealt"
    body = checked(schemas.TableRequestSchema(), {**fields, "players": request.form.getlist("player")})
    stored = tables.start(caller(), body["setup"], body["mode"], body["deal"], body["players"], handed_over)
    return let_in(see_other(f"/t/{stored.id}"), stored)


@blueprint.post("/t/<table_id>/again")
def play_again(table_id: str) -> Response:
    asker = visitor(table_id)
    stored = again.next_table(caller(), asker)
    token = "" if seated(stored.id) else again.sit_again(caller(), asker, stored)
    return let_in(see_other(f"/t/{stored.id}"), stored, token)


@blueprint.get("/join/<table_id>")
def door(table_id: str) -> str:
    """The same for every table. Its script trades the key in the fragment for a cookie."""
    return render_template("table/join.html")


@blueprint.get("/t/<table_id>")
def table(table_id: str) -> str:
    seen_by = visitor(table_id)
    frame, players = services().frames.page(seen_by.stored, *seen_by.held), seen_by.stored.table.players
    has_seats = bool(seen_by.stored.table.parts.seats)
    asks_which = any(players) and len(players) > 1 and not has_seats and not frame.head["over"]
    return table_page(
        "table/table.html",
        seen_by,
        frame=frame,
        parts=frame.parts,
        id=table_id,
        has_seats=has_seats,
        which=dict(zip(players, shortened(players), strict=True)) if asks_which else {},
    )


@blueprint.route("/t/<table_id>/players", methods=["GET", "POST"])
def name_players(table_id: str) -> Response | tuple[str, int]:
    seen_by, fault = visitor(table_id), None
    names = seen = list(seen_by.stored.table.players)
    if request.method == "POST":
        names, seen = request.form.getlist("player"), request.form.getlist("was")
        try:
            people.name_players(services(), seen_by, names, seen)
            return see_other(f"/t/{table_id}")
        except Invalid as refusal:
            fault = refusal
    playing, known = services().playing(seen_by.stored.table.code), people.recent_groups(caller().shelf)
    values = {"roles": playing.game.roles_in(playing.setup), "known": people.recent_names(known), "fault": fault}
    return table_page("table/players.html", seen_by, names=names, seen=seen, **values), fault.status if fault else 200


@blueprint.get("/t/<table_id>/invite")
def invite(table_id: str) -> str:
    seen_by = visitor(table_id)
    link, (code, minutes) = join_url(seen_by.stored), tables.invitation(services(), seen_by.stored)
    picture = Markup(qr.svg(link)) if phones_can_reach(link) else None
    return table_page("table/invite.html", seen_by, link=link, qr=picture, code=code, minutes=minutes)


@blueprint.get("/t/<table_id>/log")
def log(table_id: str) -> str:
    seen_by = visitor(table_id)
    latest = seen_by.stored.table.version + 1
    before = min(max(request.args.get("before", latest, int), 0), latest)
    return table_page(
        "table/log.html",
        seen_by,
        lines=log_for(seen_by.stored.table, services().tables.lines(table_id, before), ""),
    )


@blueprint.get("/t/<table_id>/logged")
def logged(table_id: str) -> str:
    seen_by = visitor(table_id)
    stored, table = seen_by.stored, seen_by.stored.table
    return table_page(
        "table/logged.html",
        seen_by,
        id=table_id,
        is_over=bool(table.parts.results),
        play=tables.logged_play(caller(), stored),
        elsewhere=tables.is_logged(services(), stored),
        by_hand=[("setup", table.code), *(("player", name) for name in table.players), ("table", table_id)],
    )


@blueprint.get("/t/<table_id>/parts")
def parts(table_id: str) -> str:
    """Every pile, counter and track, with the means to correct it."""
    seen_by = visitor(table_id)
    view, pile = services().frames.view(seen_by.stored, ""), request.args.get("pile")
    if pile is None:
        return table_page("table/parts.html", seen_by, view=view)
    if pile not in view.piles:
        raise Missing(msg("This table has no such pile."), "pile")
    return table_page(
        "table/pile.html", seen_by, view=view, pile=view.piles[pile], chances=chances_of(view.piles[pile])
    )
