"""A campaign's own page, and those that start one and correct what it carries."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion import clock
from companion.app.campaigns import beginning, changing, next_game
from companion.app.campaigns.breaks import breaks, to_mend
from companion.app.campaigns.held import Held, listed
from companion.app.content.versions import Versions
from companion.app.shelf import people
from companion.engine.campaigns.campaign import Next
from companion.engine.errors import Invalid, Missing, NotNow, Refusal
from companion.engine.messages import msg
from companion.store.plays import MOST_PLAYERS
from companion.web.campaigns.fields import field_of, given_in
from companion.web.campaigns.reaching import Page, Reached, either_way, picks_in, reach, report, seen
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services
from companion.web.setups import forms
from companion.web.setups.wishes import wishes_for

blueprint = Blueprint("campaign_pages", __name__)


@blueprint.app_template_global()
def shelf_campaigns(game_id: str = "") -> list[Held]:
    """All of them, or those of one game in any of its versions."""
    every, counted_as = listed(services(), caller().shelf) if caller().shelf.id else [], Versions(caller()).counted_as
    return [held for held in every if not game_id or counted_as(held.record.game) == counted_as(game_id)]


@blueprint.route("/s/<code>/campaign", methods=["GET", "POST"])
def start(code: str) -> Page:
    game, setup = services().catalog.open(code)
    if not (game.campaign and game.campaign.takes(setup.choices)):
        raise Missing(msg("No campaign can start from this setup."))
    given, fault = request.form if request.method == "POST" else request.args, None
    name, names = given.get("name", beginning.usual_name(game, setup)), given.getlist("player")
    if request.method == "POST":
        try:
            wishes = forms.read_constraints(game, given)
            held = beginning.from_setup(caller(), setup.code, wishes, name, names)
            return see_other(f"/campaigns/{held.id}/{'carried' if 'midway' in given else 'next'}")
        except Invalid as refusal:
            fault = refusal
    wished, groups = given if fault else wishes_for(setup.code), people.recent_groups(caller().shelf)
    count = game.players_in(setup.choices)
    page = render_template(
        "campaign/start.html",
        game=game,
        setup=setup,
        name=name,
        names=[*(names or people.last_group(groups, count)), *[""] * count][:count],
        known=people.recent_names(groups),
        wishes=[pair for pair in wished.items(multi=True) if pair[0].startswith(forms.CONSTRAINT)],
        fault=fault,
    )
    return page, fault.status if fault else 200


def _page(at: Reached, fault: Refusal | None = None) -> Page:
    held = at.held
    try:
        course = held.course
        found, carried, upcoming = breaks(course), course.carried, course.upcoming
    except Refusal as refusal:
        return at.render("unreadable", fault, why=refusal)
    first = to_mend(found)
    return at.render(
        "campaign",
        fault,
        game=course.game,
        course=course,
        breaks=found,
        to_mend=first,
        questions=[field_of(each, None, is_pick=True) for each in first.questions] if first else (),
        carried=carried,
        upcoming=upcoming,
        unended=[n for n in range(1, course.count + 1) if next_game.needs_ending(held, n)],
        names=[*held.players, *[""] * (max(course.game.seatings) - len(held.players))],
        today=clock.today().isoformat(),
    )


def _change(at: Reached) -> Response:
    held, form = at.owned(), request.form
    held.check_seen(seen())
    match form.get("do"):
        case "line" | "keep" as way:
            given = given_in(form, first.questions) if (first := to_mend(breaks(held.course))) else {}
            changing.mend(caller(), held, way == "keep", {key: value for key, value in given.items() if value != ""})
        case "undo":
            changing.undo(caller(), held)
        case "name":
            state = changing.named(held.state, form.get("name", ""), form.getlist("player")[:MOST_PLAYERS])
            changing.save(caller(), held, state)
        case "take-out":
            changing.take_out_last(caller(), held)
        case "ending":
            next_game.end_by_hand(caller(), held, form.get("number", 0, int), report())
        case "open" | "ended" | "removed" as status:
            changing.set_status(caller(), held, status)
        case "erase":
            changing.erase(caller(), held)
            return see_other("/shelf")
        case _:
            raise Invalid(msg("That can't be done to a campaign."), "do")
    # The table that it was reached from may just have been taken out of it.
    return see_other(f"/campaigns/{held.id}")


@either_way(blueprint, "")
def campaign(**address: str) -> Page:
    at = reach(**address)
    if request.method != "POST":
        return _page(at)
    try:
        return _change(at)
    except (Invalid, NotNow) as refusal:
        return _page(at, refusal)


def _to_pick(held: Held) -> object:
    upcoming = held.course.upcoming
    return (upcoming.picks, upcoming.choices) if isinstance(upcoming, Next) else None


@either_way(blueprint, "/carried")
def carried(**address: str) -> Page:
    at, fault = reach(**address), None
    held, course = at.held, at.held.course
    given = given_in(request.form, course.things)
    if request.method == "POST":
        try:
            held.check_seen(seen())
            now = changing.save(caller(), held, changing.corrected(held, held.state, given))
            # The picks that players had made stay, unless the correction has changed what there is to pick.
            picks = picks_in(request.args) if _to_pick(now) == _to_pick(held) else ""
            return see_other(f"{at.base}/next{picks}")
        except Invalid as refusal:
            fault = refusal
        except NotNow as refusal:
            return _page(at, refusal)
    if course.upcoming is None:
        return see_other(at.page)
    offered, shown = course.rules.offered(course.choices), {**course.carried, **given}
    fields = [field_of(thing, shown[thing.id], offered.get(thing.id)) for thing in course.things]
    return at.render("carried", fault, game=course.game, fields=fields)
