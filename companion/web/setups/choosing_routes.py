"""A game's page, where a setup is chosen and rolled. It works with no JavaScript."""

from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from companion.app.content.versions import Versions
from companion.app.lessons import for_setups
from companion.app.setups import choosing, finding, hands
from companion.app.shelf import offers, shelves
from companion.engine.errors import Invalid, Missing
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.cookies import mark, set_cookie
from companion.web.http.inline_styles import allow_inline_styles
from companion.web.setups import chooser, finder, forms, rows
from companion.web.setups.chooser import SHOWN, WISHED, Offer, new_seed
from companion.web.setups.draft_routes import to_draft
from companion.web.setups.forms import Form
from companion.web.setups.wishes import LONGEST_COOKIE, has_wishes, to_setup

blueprint = Blueprint("choosing", __name__)

_COOKIE = "options"
_SHELF = "shelf"
"""In the cookie: marks the shelf's boxes as they were, since boxes ticked here hold until the shelf's are changed."""
_LESSONS = "_lessons"
"""In the cookie: marks the shelf's lessons as they were, so that a corrected or forgotten one can't come back."""


def _shelf_boxes(game_id: str) -> Form:
    game = offers.game(caller(), game_id)
    return forms.fill_form(game, offers.boxes(caller(), game))


def _starting_from(game_id: str, last: Form) -> Form:
    """The address, over the last visit, or over what suits a newcomer."""
    args, form, boxes = request.args, last.copy(), _shelf_boxes(game_id)
    if SHOWN in args:
        if args[SHOWN] != last.get(SHOWN):
            wishes = (forms.CONSTRAINT, forms.STARTER, "prefer")
            form = Form([pair for pair in last.items(multi=True) if pair[0].startswith(wishes)])
    else:
        if not last:
            form = forms.newcomer_form(offers.game(caller(), game_id))
        if boxes and last.get(_SHELF) != mark(str(boxes)):
            form.setlist(offers.BOXES, boxes.getlist(offers.BOXES))
    for name, values in args.lists():
        form.setlist(name, values)
    return form


def _following_edits(last: Form) -> Form:
    """The last visit, with the newest version of any own content that it showed."""
    known = Versions(caller())
    if not known.edited(last.get(SHOWN, "")):
        return last
    renewed = known.renewed(last[SHOWN])
    return Form(
        [*(pair for pair in last.items(multi=True) if pair[0] != SHOWN), (SHOWN, renewed.code if renewed else "")]
    )


def _lessons_mark(game_id: str) -> str:
    changes = for_setups.last_changes(caller().shelf, game_id)
    return mark(str(changes)) if changes else ""


def _following_lessons(game_id: str, last: Form) -> Form:
    """The last visit, less the facts that it took from the shelf, if those may have changed."""
    if not last.get(SHOWN) or last.get(_LESSONS, "") == _lessons_mark(game_id):
        return last
    game, setup = caller().core.catalog.open(last[SHOWN])
    form = last.copy()
    form[SHOWN] = game.code(for_setups.unsettled(game, setup.choices))
    return form


def _offer(game_id: str) -> Offer:
    if has_wishes(request.args) or WISHED in request.args:
        return chooser.answer(caller(), game_id, request.args)
    if last := Form(parse_qsl(request.cookies.get(_COOKIE, ""), keep_blank_values=True)):
        # It may name a player's file that has since been removed.
        with suppress(Invalid, Missing):
            last = _following_lessons(game_id, _following_edits(last))
            return chooser.answer(caller(), game_id, _starting_from(game_id, last))
    return chooser.answer(caller(), game_id, _starting_from(game_id, Form()))


def _page(offer: Offer) -> Response:
    now, game = offer.now, offer.now.game
    form = forms.fill_form(game, {**now.choices, **now.constraints})
    if offer.fault:
        # What was typed stays, to be put right. So does a choice that is waiting for another box.
        waiting = now.fixed if game.offered and offer.fault.field == offers.BOXES else ()
        for name, values in request.args.lists():
            if name.partition(".")[0] in (offer.fault.field, *waiting):
                form.setlist(name, values)
    fixed, unmet = rows.fixed_options(now), choosing.unmet(now)
    page = render_template(
        "setup/options.html",
        fixed=[option for option in fixed if not rows.is_long_set(option)],
        long_sets=[option for option in fixed if rows.is_long_set(option)],
        game=game,
        setup=offer.setup,
        offer=offer,
        now=now,
        form=form,
        seed=new_seed(),
        groups=rows.row_groups(now, Versions(caller()), offer.sortings),
        typed={option.id for option in (*game.options, *game.constraints) if finding.is_typed(game, option)},
        shelf_boxes=offers.boxes(caller(), game),
        possible=now.possible,
        wishes=rows.wishes_offered(now),
        in_force=forms.narrowing(game, now.constraints),
        unmet=unmet,
        why_unmet=choosing.why_unmet(now) if unmet else "",
        advice=game.against_advice(now.choices),
        dealt=hands.dealt_option(game),
        can_deal=hands.can_deal(now),
        preferences=offers.preferences(caller(), game, offer.prefer),
    )
    return allow_inline_styles(make_response(page, offer.fault.status if offer.fault else 200))


def _finder_page(offer: Offer) -> Response:
    now = offer.now
    page = render_template(
        "setup/finder.html",
        game=now.game,
        offer=offer,
        finder=finder.finder_for(now, request.args["find-for"], request.args.get("find-words", "")),
        most=finder.MOST_LISTED,
        banned=now.banned,
        box_of=partial(finding.box_of, now.game, now.choices),
        seed=new_seed(),
    )
    return make_response(page)


def _remembering(response: Response, offer: Offer) -> Response:
    game = offer.now.game
    marks = {_SHELF: mark(str(_shelf_boxes(game.id))), _LESSONS: _lessons_mark(game.id)}
    remembered = f"{offer.query}&{urlencode(marks)}"
    if len(remembered) <= LONGEST_COOKIE:
        set_cookie(response, _COOKIE, remembered, f"/g/{game.id}")
    return response


def _onward(offer: Offer) -> Response:
    return _remembering(_page(offer) if offer.fault else to_setup(offer.setup.code, offer.wishes), offer)


@blueprint.get("/g/<game_id>")
def options(game_id: str) -> Response:
    if request.args.get("do") == "setup":
        offer = _offer(game_id)
        if not offer.fault and offer.now.game.draft(offer.now.choices):
            return _remembering(to_draft(offer.setup.code, offer.wishes), offer)
        return _onward(offer)
    if "fresh" in request.args:
        game = offers.game(caller(), game_id)
        return _remembering(
            see_other(f"/g/{game.id}"), chooser.answer(caller(), game.id, _starting_from(game.id, Form()))
        )
    offer = _offer(game_id)
    if "find-for" in request.args and not offer.fault:
        return _finder_page(offer)
    # A first look sets no cookie.
    return _remembering(_page(offer), offer) if request.args else _page(offer)


@blueprint.get("/g/<game_id>/go")
def choose(game_id: str) -> Response:
    """Straight to the setup, with only the choices and wishes in the address."""
    form = request.args.copy()
    form.setdefault("do", "setup")
    return _onward(chooser.answer(caller(), game_id, form))


@blueprint.post("/g/<game_id>/boxes")
def save_boxes(game_id: str) -> Response:
    """Those of the setup on show become the shelf's. The page then opens as it was."""
    query = urlencode(parse_qsl(request.form.get("page", ""), keep_blank_values=True))
    game, setup = caller().core.catalog.open(Form(parse_qsl(query)).get(SHOWN, ""))
    shelves.set_boxes(caller(), game.id, setup.choices.get(offers.BOXES, []))
    return see_other(f"/g/{game.id}?{query}&boxes-saved=1")


@blueprint.get("/s/<code>/reroll")
def reroll(code: str) -> Response:
    form = request.args.copy()
    form[SHOWN], form["do"] = code, "roll"
    return _onward(chooser.answer(caller(), "", form))
