"""Pages for what plays add up to: results and progress, the shelf's or one player's, and the players themselves."""

from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion.app.shelf import counting, offers, people, progress, results
from companion.app.shelf.roster import Player, Roster
from companion.engine.errors import Invalid, Missing
from companion.languages import sort_key
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services

blueprint = Blueprint("result_pages", __name__, url_prefix="/shelf")


def _player() -> str:
    return people.find(caller().shelf, name).name if (name := request.args.get("player")) else ""


def _with_plays() -> list[Player]:
    return [each for each in people.everyone(caller().shelf) if each.plays]


@blueprint.get("/results")
def show_results() -> str:
    """Every game's total, and the detail of one."""
    player = _player()
    every = results.by_game(counting.plays(caller(), player=player))
    whose = {"player": player, "people": _with_plays()}
    if not every:
        return render_template("shelf/results.html", totals=[], **whose)
    plays = next((plays for plays in every if plays[0].game == request.args.get("game")), every[0])
    possible: tuple[Any, ...] = ()
    if game := offers.known_game(caller(), plays[0].game):
        option = game.listing(offers.BOXES)
        unsealed = {option.id: [str(each.value) for each in option.values if not each.sealed]} if option else {}
        boxes = offers.boxes(caller(), game) or unsealed
        owned = tuple((name, tuple(values)) for name, values in boxes.items())
        possible = results.possible_tags(services().catalog, game.id, tuple(offers.own_for(caller(), game.id)), owned)
    shown = results.worth_showing(results.of_game(plays, possible, game, player), game)
    return render_template(
        "shelf/results.html",
        totals=[results.total(each, player) for each in every],
        shown=shown,
        uncounted=[each.id for each in (game.options if game else ()) if results.only_follows(each)],
        grids=results.grids(shown, game),
        has_progress=bool(game and game.logbook.progress),
        **whose,
    )


@blueprint.get("/progress")
def show_progress() -> str:
    """Of the game asked for, or else of the one played last."""
    player = _player()
    games = [each for each in services().catalog.games() if each.logbook.progress]
    wanted = (request.args.get("game"), *(play.game for play in caller().shelf.plays(most=50)))
    ids = [each.id for each in games]
    game = offers.game(caller(), next((key for key in wanted if key and key in ids), ids[0]))
    climbs = progress.climbs(caller(), game, player)
    return render_template(
        "shelf/progress.html",
        game=game,
        games=games,
        climbs=[*climbs[:1], *sorted(climbs[1:], key=lambda each: sort_key(each.label))],
        player=player,
        people=_with_plays(),
    )


@blueprint.get("/progress/next")
def roll_next() -> Response:
    args = request.args
    game = offers.game(caller(), args.get("game", ""))
    setup = progress.roll_next(caller(), game, args.get("climb", ""), args.get("ladder", ""), _player())
    return see_other(f"/s/{setup.code}")


@blueprint.route("/players", methods=["GET", "POST"])
def players() -> Response | tuple[str, int]:
    """A merge is asked about first, and can be taken back."""
    shelf, form, fault = caller().shelf, request.form, None
    if request.method == "POST":
        try:
            if "separate" in form:
                people.separate(caller(), form["separate"])
                return see_other("/shelf/players")
            player, to = people.find(shelf, form.get("player", "")), form.get("to", "")
            other = people.namesake(shelf, player, to)
            rivals = people.as_rivals(caller(), player, other) if other else []
            if other and ("merge" not in form or (rivals and form["merge"] != "rivals")):
                return render_template("shelf/merge.html", player=player, other=other, rivals=rivals), 200
            people.rename(caller(), player.name, to, even_rivals=bool(rivals))
            return see_other("/shelf/players")
        except (Invalid, Missing) as refusal:
            fault = refusal
    roster = Roster(shelf)
    merged = [(each, roster.now(each.id)) for each in roster.merged()]
    page = render_template("shelf/players.html", people=roster.players, merged=merged, fault=fault)
    return page, fault.status if fault else 200
