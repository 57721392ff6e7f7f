"""The shelf's own page, and those for its games, and for sharing, exporting and leaving it. None needs JavaScript."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from markupsafe import Markup
from werkzeug import Response

from companion.app.caller import no_shelf
from companion.app.content import files
from companion.app.content.versions import Versions
from companion.app.exports import joining, kept_records, shelf_export
from companion.app.network import phones_can_reach
from companion.app.shelf import offers
from companion.app.shelf import shelves as changes
from companion.catalog.kinds import kinds
from companion.engine.errors import Invalid, Missing
from companion.engine.messages import all_of, msg, nmsg
from companion.engine.text.parsing import whole
from companion.printing.layout import qr
from companion.store import shelves
from companion.store.plays import MOST_PLAYERS
from companion.store.tables import no_table
from companion.web.http.access import let_in
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller, give_cookie, share_url
from companion.web.http.services import services
from companion.web.http.time_zones import take_zone

blueprint = Blueprint("shelf_pages", __name__, url_prefix="/shelf")
blueprint.before_app_request(take_zone)
blueprint.after_app_request(give_cookie)


def _overview(**values: object) -> str:
    shelf = caller().shelf
    caller().hold(shelf)
    dropped = services().contents.dropped()
    values |= {"own": files.by_pack(caller()), "versions": Versions(caller())}
    return render_template("shelf/shelf.html", shelf=shelf, kinds=kinds(), dropped=dropped, **values)


@blueprint.get("")
def overview() -> str:
    if "plays" not in request.args:
        return _overview()
    plays, files, setups, games = (request.args.get(name, 0, int) for name in ("plays", "content", "setups", "games"))
    added = (
        (plays, nmsg("{count} play", "{count} plays", plays)),
        (files, nmsg("{count} file", "{count} files", files)),
        (setups, nmsg("{count} saved setup", "{count} saved setups", setups)),
        (games, nmsg("{count} game", "{count} games", games)),
    )
    kept = kept_records.counted({kind: request.args.get(kind, 0, int) for kind in kept_records.KINDS})
    if things := all_of([*(label for count, label in added if count), *kept]):
        return _overview(news=msg("Added {things}.", things=things))
    return _overview(news=msg("Nothing was added: this shelf has it all already."))


@blueprint.route("/games", methods=["GET", "POST"])
def games() -> Response | tuple[str, int]:
    have, fault = offers.ticked(caller()), None
    if request.method == "POST":
        form = request.form
        have = {key: form.getlist(f"boxes.{key}") for key in form.getlist("game")}
        try:
            changes.set_games(caller(), have)
            return see_other("/shelf")
        except Invalid as refusal:
            fault = refusal
    covers, catalog = offers.games(caller()), services().catalog
    boxed = (*catalog.games(), *(catalog.game(each.id) for each in covers if each.has_boxes))
    boxes = {game.id: game.option(offers.BOXES) for game in boxed}
    page = render_template("shelf/games.html", games=covers, have=have, boxes=boxes, fault=fault)
    return page, fault.status if fault else 200


@blueprint.post("/setups")
def save_setup() -> Response:
    saved = changes.save_setup(caller(), request.form.get("setup", ""), request.form.get("name", ""))
    return see_other(f"/s/{saved.setup}#shelf")


@blueprint.post("/<any(content, setups, tables, plays):what>/<key>/remove")
def remove(what: str, key: str) -> Response:
    caller().opened_shelf()
    # Another phone, or an earlier tap, has removed it already.
    with suppress(Missing):
        changes.remove(caller(), what, key)
    return see_other("/shelf/plays" if what == "plays" else "/shelf")


@blueprint.get("/tables/<table_id>")
def resume(table_id: str) -> Response:
    if not caller().shelf.has_table(table_id):
        raise no_table()
    return let_in(see_other(f"/t/{table_id}"), services().tables.get(table_id))


@blueprint.get("/tonight")
def tonight() -> Response | tuple[str, int]:
    args, fault = request.args, None
    if "players" in args:
        try:
            players, prefer = whole(args["players"], "players", 1, MOST_PLAYERS), args.get("prefer", "")
            setup = offers.tonight(caller(), players, prefer, but=args.get("but", ""))
            return see_other(f"/s/{setup.code}?{urlencode({'rolled': 1, 'tonight': players, 'prefer': prefer})}")
        except Invalid as refusal:
            fault = refusal
    owned = offers.owned(caller(), offers.games(caller()))
    page = render_template(
        "shelf/tonight.html",
        games=owned,
        counts=sorted({count for each in owned for count in each.players}),
        preferences=offers.PREFERENCES if caller().shelf.plays(most=1) else {},
        fault=fault,
    )
    return page, fault.status if fault else 200


@blueprint.route("/share", methods=["GET", "POST"])
def share() -> Response | str:
    if request.method == "POST":
        caller().shelf_to_change()
        return see_other("/shelf/share")
    link = share_url(caller().opened_shelf())
    return render_template("shelf/share.html", link=link, qr=Markup(qr.svg(link)) if phones_can_reach(link) else None)


@blueprint.get("/export")
def export() -> str:
    shelf = caller().opened_shelf()
    parts = len(shelf_export.export_files(services(), shelf))
    return render_template("shelf/export.html", tables=shelf.tables(), parts=parts)


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> Response | tuple[str, int]:
    """A phone that has a shelf is asked first, so that a stray link can't take it away or read it."""
    mine, typed = caller().shelf, request.form.get("link", "")
    if request.method == "GET":
        return render_template("shelf/join.html", mine=mine), 200
    caller().count_shelf_change()
    theirs = shelves.find(services().database, typed.rpartition("#")[2].strip())
    if not theirs.id:
        return render_template("shelf/join.html", mine=mine, typed=typed, fault=no_shelf()), 404
    if mine.id not in (0, theirs.id):
        bring = "bring" in request.form
        if bring and "checked" not in request.form:
            report = joining.preview(services(), mine, theirs)
            changed = report.renamed or report.renamed_here or report.replaced or report.kept_replaced
            if changed or report.plays_differing:
                return render_template("shelf/join_check.html", report=report, typed=typed), 200
        joining.join(services(), mine, theirs, bring)
    caller().hold(theirs)
    return see_other("/shelf")
