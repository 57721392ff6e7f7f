"""A campaign's pages have two addresses: on its shelf, and from any of its tables, for a phone that has only that."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from companion.app.campaigns import beginning
from companion.app.campaigns.held import Held, on_shelf
from companion.app.plays.from_tables import play_id
from companion.app.shelf.logging_results import Report
from companion.app.tables.play_again import sit_again
from companion.engine.errors import Missing, Refusal
from companion.engine.messages import msg
from companion.store.tables import Stored
from companion.web.http.access import let_in, seated, visitor
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services

F = TypeVar("F", bound=Callable[..., Any])
Page = Response | tuple[str, int]


@dataclass(frozen=True)
class Reached:
    held: Held
    base: str
    """What its other pages' addresses start with."""
    page: str
    game: int = 0
    """The number of the game whose table it was reached from."""

    @property
    def is_owner(self) -> bool:
        return self.held.shelf.id == caller().shelf.id != 0

    def owned(self) -> Held:
        if not self.is_owner:
            raise Missing(msg("Only a phone that has this campaign's shelf can do that."))
        return self.held

    def render(self, template: str, fault: Refusal | None, **values: object) -> tuple[str, int]:
        page = render_template(f"campaign/{template}.html", at=self, held=self.held, fault=fault, **values)
        return page, fault.status if fault else 200


def reach(campaign_id: str = "", table_id: str = "") -> Reached:
    if campaign_id:
        held = on_shelf(services(), caller().shelf, campaign_id)
        return Reached(held, f"/campaigns/{held.id}", f"/campaigns/{held.id}")
    held = beginning.of_table(services(), visitor(table_id).stored, caller().shelf)
    return Reached(held, f"/t/{table_id}", f"/t/{table_id}/campaign", held.state.number_of(play_id(table_id)))


def either_way(blueprint: Blueprint, ending: str, methods: tuple[str, ...] = ("GET", "POST")) -> Callable[[F], F]:
    def register(view: F) -> F:
        blueprint.route(f"/campaigns/<campaign_id>{ending}", methods=methods)(view)
        return blueprint.route(f"/t/<table_id>{ending or '/campaign'}", methods=methods)(view)

    return register


def to_table(held: Held, stored: Stored) -> Response:
    """A phone keeps the seats that it had in the game before. `held` may not have this game yet."""
    parts, token = stored.table.parts, ""
    before = [*takewhile(lambda leg: leg.table != stored.id, held.state.games)]
    if before and parts.seats and not (parts.results or seated(stored.id)) and (last := seated(before[-1].table)):
        token = sit_again(caller(), last, stored)
    return let_in(see_other(f"/t/{stored.id}"), stored, token)


def picks_in(given: MultiDict[str, str]) -> str:
    """The query that opens the next game's page with these picks."""
    picks = [pair for pair in given.items(multi=True) if pair[0] in ("shown", "mode") or pair[0].startswith("v.")]
    return f"?{urlencode(picks)}" if picks else ""


def seen() -> str:
    """The revision that the form was drawn from."""
    return request.form.get("seen", "")


def report() -> Report:
    outcome, date, score = (request.form.get(name, "").strip() for name in ("outcome", "date", "score"))
    return Report(outcome=outcome, date=date, score=score)
