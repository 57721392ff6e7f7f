"""The home page, and a setup's. They work with no JavaScript."""

import re
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion.app.content.versions import Versions
from companion.app.lessons import for_setups, lessons
from companion.app.photos import photos
from companion.app.setups.choosing import Choosing, unmet
from companion.app.shelf import own_first, people
from companion.app.tables import tables
from companion.catalog import needs
from companion.catalog.catalog import own_ids
from companion.engine.errors import Invalid, Missing
from companion.engine.game import Game
from companion.engine.setups.setup import Setup
from companion.store import join_codes
from companion.web.http.access import let_in
from companion.web.http.addresses import public_link, see_other
from companion.web.http.callers import caller
from companion.web.http.services import services
from companion.web.http.way_back import way_back
from companion.web.setups import forms
from companion.web.setups.forms import Form
from companion.web.setups.wishes import to_setup, wishes_for

blueprint = Blueprint("pages", __name__)

_MOST_NAMES = 30
_INVITATION = re.compile(r"/(?:(?:shelf/join|join/[\w-]+)#[\w.-]*[\w-]|t/[\w-]+)", re.ASCII)
"""The end of a link, which is opened on this server whatever host it names."""


def _home(**values: object) -> str:
    return render_template("setup/home.html", games=own_first.arranged(caller()), shelf=caller().shelf, **values)


@blueprint.get("/")
def home() -> str:
    return _home()


@blueprint.post("/open")
def open_code() -> Response | tuple[str, int]:
    """One box takes a setup's code, a link to it, a table's join code, or a link to a table or a shelf."""
    typed = request.form.get("code", "")
    if link := _INVITATION.search(typed[:2000]):
        return see_other(link[0])
    try:
        if join_codes.looks_like_one(typed):
            stored = tables.join(caller(), typed)
            return let_in(see_other(f"/t/{stored.id}"), stored)
        return see_other(f"/s/{services().catalog.open(typed)[1].code}")
    except (Invalid, Missing) as fault:
        if fault.field == "content":
            return see_other(needs.path_in(typed))
        return _home(typed=typed, fault=fault), fault.status


def _wishes(game: Game, setup: Setup) -> tuple[Choosing, forms.Pairs]:
    wished = wishes_for(setup.code)
    try:
        constraints = forms.read_constraints(game, wished)
    except Invalid:
        # A friend's link may ban a file of their own. The setup is worth showing all the same.
        constraints = forms.read_constraints(game, Form())
    starters = forms.read_starters(game, wished, constraints)
    now = Choosing(game, setup.choices, constraints, frozenset(wished.getlist("keep")), starters=starters)
    return now, forms.wish_pairs(now, wished.get("prefer", ""))


def _steps_key(game: Game, setup: Setup) -> str:
    """Ticks go by a step's number, so they outlast a corrected fact unless that adds or removes a step."""
    usual = game.setup({**setup.choices, "overrides": {}}) if setup.choices["overrides"] else setup
    return usual.code if len(usual.steps) == len(setup.steps) else setup.code


def _setup_page(game: Game, setup: Setup, fault: Invalid | None = None) -> str:
    named = own_ids({**setup.choices, "": game.id})
    now, wishes = _wishes(game, setup)
    groups, roles = people.recent_groups(caller().shelf), game.roles_in(setup)
    back = way_back()
    return render_template(
        "setup/setup.html",
        roles=roles,
        group=people.last_group(groups, len(roles)),
        known=people.recent_names(groups)[:_MOST_NAMES],
        names=back.players if back and back.setup == setup.code else None,
        game=game,
        setup=setup,
        link=public_link(needs.link_path(game, setup)),
        modes=services().playing(setup.code).rules.modes,
        now=now,
        unmet=unmet(now) if wishes else [],
        in_force=forms.narrowing(game, now.constraints),
        wishes=wishes,
        roll_query=urlencode(wishes),
        ticks=game.code({**setup.choices, "overrides": {}}),
        steps_key=_steps_key(game, setup),
        photos=photos.by_step(caller(), setup),
        facts={fact.id: fact for fact in game.facts},
        files=[content for key in dict.fromkeys(named) if (content := services().contents.find(key))],
        versions=Versions(caller()),
        saved=caller().shelf.has_saved(setup.code),
        taught=for_setups.settled(caller(), game, setup),
        topics=services().playing(setup.code).rules.topics,
        lasting=lessons.fact_topics(game, setup),
        has_shelf=bool(caller().shelf.id),
        fault=fault,
    )


@blueprint.get("/s/<code>")
def show(code: str) -> str:
    return _setup_page(*services().catalog.open(code))


@blueprint.route("/s/<code>/override", methods=["GET", "POST"])
def override(code: str) -> Response | tuple[str, int]:
    """A form's values are also taught to the shelf. A link's are not."""
    game, setup = services().catalog.open(code)
    given = {name[2:]: value.strip() or None for name, value in request.values.items() if name.startswith("o.")}
    try:
        changed = game.setup({**setup.choices, "overrides": {**setup.choices["overrides"], **given}})
    except Invalid as fault:
        return _setup_page(game, setup, fault), fault.status
    if request.method == "POST":
        for_setups.remember(caller(), game, setup, changed, given.keys())
    return to_setup(changed.code, _wishes(game, setup)[1])
