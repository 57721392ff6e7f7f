"""Pages for the log of plays, and for entering or correcting one."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from itertools import zip_longest
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion import clock
from companion.app.campaigns import endings
from companion.app.campaigns.held import with_play
from companion.app.exports import other_apps
from companion.app.exports.other_apps import as_list, from_list
from companion.app.shelf import editing_plays, offers, people
from companion.engine.errors import Invalid, Missing, Refusal
from companion.engine.logbook import Role
from companion.engine.messages import msg
from companion.engine.tables.table import dumps
from companion.languages import render
from companion.store.plays import MOST_PLAYERS, Play
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services

blueprint = Blueprint("play_pages", __name__, url_prefix="/shelf")

_PAGE = 50
_TEXTS, _NUMBERS = ("game", "setup", "date", "outcome", "note", "board"), ("score", "minutes", "player_count")
_WAS = "was."
"""Before a field's name: what the form first showed there. Another phone may have corrected it since."""


@blueprint.get("/plays")
def log() -> str:
    skip = min(max(request.args.get("skip", 0, int), 0), 10**6)
    found = caller().shelf.plays(most=_PAGE + 1, skip=skip)
    return render_template("shelf/plays.html", plays=found[:_PAGE], earlier=skip + _PAGE if found[_PAGE:] else 0)


@dataclass(frozen=True)
class PlayerRow:
    name: str = ""
    role: str = ""
    won: bool = False


@dataclass(frozen=True)
class PlayForm:
    fields: Mapping[str, str]
    rows: tuple[PlayerRow, ...]
    """One for each player."""
    asks_who_won: bool = True

    def values(self) -> dict[str, str]:
        """What is compared to see what was changed. Who played what, and who won, is one thing."""
        cast = [[astuple(row) for row in self.rows if row != PlayerRow()], self.fields.get("winners", "")]
        return {**{name: value for name, value in self.fields.items() if name != "winners"}, "players": dumps(cast)}


def _places(play: Play) -> list[Role]:
    """Its setup's roles that no named player has."""
    if not play.setup or not all(map(play.role_of, play.players)):
        return []
    try:
        game, setup = services().catalog.open(play.setup)
    except Refusal:
        return []
    taken = {key for name in play.players for key in play.ids_of(name)}
    return [role for role in game.roles_in(setup) if role.ids and taken.isdisjoint(role.ids)]


def _stored(play: Play) -> PlayForm:
    """In the reader's language. `app/shelf/shown_words.py` knows these words again when they are sent back."""
    fields = {name: render(getattr(play, name)) for name in _TEXTS}
    fields |= {name: "" if (number := getattr(play, name)) is None else str(number) for name in _NUMBERS}
    rows = [
        PlayerRow(render(play.name_of(name)), render(play.role_of(name)), name in play.victors) for name in play.players
    ]
    rows += [PlayerRow("", render(role.name), not {*role.ids}.isdisjoint(play.sides)) for role in _places(play)]
    rows += [PlayerRow()] * (play.player_count - len(rows))
    unticked = play.winners
    if any(row.won for row in rows):
        unticked = () if play.sides else play.strangers
    fields["winners"] = as_list(map(render, unticked))
    return PlayForm(fields, tuple(rows), play.versus or bool(play.winners))


def _blank() -> PlayForm:
    fields, names = {"date": clock.today().isoformat()}, request.args.getlist("player")[:MOST_PLAYERS]
    if not (code := request.args.get("setup")):
        return PlayForm(fields, tuple(map(PlayerRow, names or ["", ""])))
    game, setup = services().catalog.open(code, "setup")
    roles = [render(role.name) for role in game.roles_in(setup)]
    fields |= {"game": game.id, "setup": setup.code, "title": render(setup.title), "player_count": str(len(roles))}
    return PlayForm(
        fields, tuple(PlayerRow(*each) for each in zip_longest(names, roles, fillvalue="")), bool(setup.sides)
    )


def _sent() -> PlayForm:
    form = request.form
    pairs = zip_longest(form.getlist("player"), form.getlist("role"), fillvalue="")
    rows = [
        PlayerRow(name.strip(), role.strip(), str(n) in form.getlist("won")) for n, (name, role) in enumerate(pairs)
    ]
    while rows[2:] and rows[-1] == PlayerRow():
        rows.pop()
    return PlayForm({name: form[name].strip() for name in (*_TEXTS, *_NUMBERS, "winners") if name in form}, tuple(rows))


def _given(form: PlayForm, shown: Mapping[str, str]) -> dict[str, Any]:
    """Only what this phone changed."""
    changed = {name: value for name, value in form.values().items() if value != shown.get(name)}
    given: dict[str, Any] = {name: changed[name] for name in _TEXTS if name in changed}
    given |= {name: changed[name] or None for name in _NUMBERS if name in changed}
    if "players" not in changed or not form.rows:
        return given
    named, has_setup = [row for row in form.rows if row.name], form.fields.get("setup")
    if any(row.won and not (row.name or row.role) for row in form.rows):
        raise Invalid(msg("A row is ticked as the winner, but has no name."), "winners")
    if not has_setup and any(row.role and not row.name for row in form.rows):
        raise Invalid(msg("A row says what somebody played, but not who. Give their name."), "roles")
    count = shown.get("player_count", "")
    if not has_setup and "player_count" not in given and count.isdecimal() and len(named) > int(count[:9]):
        given["player_count"] = len(named)
    winners = [*(row.name or row.role for row in form.rows if row.won), *from_list(form.fields.get("winners", ""))]
    return given | {
        "players": [row.name for row in named],
        "roles": {row.name: row.role for row in named},
        "winners": list(filter(None, winners)),
    }


@blueprint.route("/plays/<play_id>", methods=["GET", "POST"])
def play_page(play_id: str) -> Response | tuple[str, int]:
    old, fault = None if play_id == "new" else caller().shelf.play(play_id), None
    form = _stored(old) if old else _blank()
    shown = {name: request.form.get(_WAS + name, value) for name, value in form.values().items()} if old else {}
    if request.method == "POST":
        form = _sent()
        try:
            if old:
                endings.correct_play(caller(), old.id, _given(form, shown))
                for held in with_play(services(), caller().shelf, old.id):
                    if held.state.has_break:
                        return see_other(f"/campaigns/{held.id}")
            else:
                editing_plays.add_play(caller(), _given(form, shown))
            return see_other("/shelf/plays")
        except (Invalid, Missing) as refusal:
            fault = refusal
    groups = people.recent_groups(caller().shelf)
    page = render_template(
        "shelf/play.html",
        play=old,
        form=form.fields,
        rows=form.rows,
        spare_rows=[PlayerRow()] * (MOST_PLAYERS - len(form.rows)),
        asks_who_won=form.asks_who_won,
        shown={_WAS + name: value for name, value in shown.items()},
        names={each.id: each.name for each in offers.games(caller())} | ({old.game: old.game_name} if old else {}),
        last_group=people.last_group(groups, len(form.rows) if form.fields.get("setup") else MOST_PLAYERS),
        known=people.recent_names(groups),
        bg_stats=old and other_apps.bg_stats_url(services().catalog, old),
        fault=fault,
    )
    return page, fault.status if fault else 200
