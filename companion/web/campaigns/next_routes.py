"""The page before a campaign's next game: what the last one changed, what may be picked, and the setup."""

from collections.abc import Mapping
from typing import Any, get_args
from urllib.parse import urlencode

from flask import Blueprint, request
from werkzeug import Response

from companion import clock
from companion.app.campaigns import changing, next_game
from companion.app.campaigns.breaks import breaks
from companion.app.campaigns.next_game import NextRequest, begun_after
from companion.app.campaigns.record import Dealing
from companion.app.lessons import lessons
from companion.app.photos import photos
from companion.engine.campaigns.campaign import Next
from companion.engine.errors import Invalid, NotNow, Refusal
from companion.engine.messages import msg
from companion.engine.setups.options import One
from companion.web.campaigns.fields import field_of, for_players, given_in, with_new
from companion.web.campaigns.reaching import Page, Reached, either_way, picks_in, reach, report, seen, to_table
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services

blueprint = Blueprint("next_game_pages", __name__)


@blueprint.app_template_global()
def picks_shown() -> str:
    return picks_in(request.args)


def _dealing(at: Reached) -> Dealing:
    ways: tuple[Dealing, ...] = get_args(Dealing)
    return next((way for way in ways if way == request.values.get("mode")), at.held.state.dealing)


def _questions(at: Reached, fault: Refusal | None) -> Page:
    course = at.held.course
    asked, answers = course.questions(course.count), course.answers(course.count)
    fields = [field_of(each, answers.get(each.id), is_pick=True) for each in asked]
    return at.render("questions", fault, game=course.game, fields=fields)


def _next_page(at: Reached, upcoming: Next, fault: Refusal | None) -> Page:
    course, setup = at.held.course, None
    given = given_in(request.values, upcoming.picks)
    try:
        setup = at.held.as_taught(course.setup_for(upcoming, course.picked(upcoming, given)), given)
    except Invalid as refusal:
        fault = fault or refusal
    shown: Mapping[str, Any] = course.picked(upcoming, {}) | given
    fields = (with_new(field_of(pick, shown[pick.id], is_pick=True), course.gained) for pick in upcoming.picks)
    players = course.game.players_in(setup.choices if setup else {**course.choices, **upcoming.choices})
    return at.render(
        "next",
        fault,
        game=course.game,
        course=course,
        upcoming=upcoming,
        fields=[for_players(field, at.held.players, players) for field in fields],
        setup=setup,
        steps_key=setup and f"{setup.code}/{at.held.id}/{course.count}",
        modes=services().playing(setup.code).rules.modes if setup else (),
        photos=photos.by_step(caller(), setup) if setup else {},
        back_here="?" + urlencode({"back": f"{at.base}/next{picks_shown()}"}),
        teachable=setup and at.is_owner and lessons.subjects_of(services(), setup.code),
        dealing=_dealing(at),
        breaks=breaks(course),
        today=clock.today().isoformat(),
    )


def _shown(at: Reached, fault: Refusal | None = None) -> Page:
    held, course = at.held, at.held.course
    follows = at.game or course.count - bool(held.state.under_way)
    if (begun := begun_after(held, follows)) and not breaks(course):
        return to_table(held, begun)
    if not begun and held.state.status == "open":
        if course.unanswered or ("ask" in request.args and course.questions(course.count)):
            return _questions(at, fault)
        if isinstance(course.upcoming, Next):
            return _next_page(at, course.upcoming, fault)
    return see_other(at.page)


def _answer(at: Reached) -> Response:
    held, course = at.held, at.held.course
    held.check_seen(seen())
    asked = course.questions(course.count)
    given = given_in(request.form, asked)
    if any(isinstance(each, One) and not each.nullable and not given.get(each.id) for each in asked):
        raise Invalid(msg("Choose one first."))
    changing.save(caller(), held, changing.answered(held, held.state, given))
    return see_other(f"{at.base}/next")


def _done(at: Reached) -> Response:
    form, upcoming = request.form, at.held.course.upcoming
    if form.get("do") == "answer":
        return _answer(at)
    if form.get("do") == "look":
        return see_other(f"{at.base}/next{picks_in(form)}#picks")
    given = given_in(form, upcoming.picks) if isinstance(upcoming, Next) else {}
    asked = NextRequest(max(form.get("after", 0, int), at.game), given, _dealing(at), seen())
    if form.get("do") == "enter":
        next_game.enter(caller(), at.owned(), asked, report())
        return see_other(at.page)
    return to_table(at.held, next_game.start(caller(), at.held, asked))


@either_way(blueprint, "/next")
def next_page(**address: str) -> Page:
    at = reach(**address)
    if request.method != "POST":
        return _shown(at)
    try:
        return _done(at)
    except (Invalid, NotNow) as refusal:
        page = _shown(reach(**address), refusal)
        if isinstance(page, Response):
            raise
        return page


@either_way(blueprint, "/latest", ("GET",))
def latest_table(**address: str) -> Response:
    """The table of its latest game, whatever no longer follows."""
    at = reach(**address)
    count = len(at.held.state.games)
    return to_table(at.held, stored) if count and (stored := at.held.table_of(count)) else see_other(at.page)
