"""What a tap is answered with. It uses no request context, so a host may call it without Flask."""

import re
from collections.abc import Mapping
from typing import Any

from companion.app import tables
from companion.app.published import to_json
from companion.app.seats import Visitor
from companion.engine.asking import Ask
from companion.engine.errors import NotNow
from companion.web.api.routes import checked, json_in
from companion.web.api.schemas import ActionSchema
from companion.web.services import Services

ACTION = ActionSchema()
_ASCII_WORDS = re.compile("([!-~]+( [!-~]+)*)?")
_SHORT = 40


def for_page(query: Mapping[str, str]) -> bool:
    return query.get("as") == "html"


def seen_by(services: Services, viewer: Visitor, query: Mapping[str, str]) -> bytes:
    """A frame for a page, or the View for a program."""
    if for_page(query):
        return services.frames.page(viewer.stored, viewer.seat).whole
    return services.frames.json(viewer.stored, viewer.seat)


def tap_in(data: Mapping[str, Any]) -> dict[str, Any]:
    """What `ACTION` gives. Most taps are plainly right, and are spared its cost."""
    tap = {"version": None, "who": "", **data}
    is_typed = type(tap.get("action")) is str and (tap["version"] is None or type(tap["version"]) is int)
    if is_typed and tap.get("id") and _is_tidy(tap["id"]) and _is_tidy(tap["who"]):
        return tap
    return checked(ACTION, data)


def _is_tidy(text: object) -> bool:
    return isinstance(text, str) and len(text) <= _SHORT and bool(_ASCII_WORDS.fullmatch(text))


def take(services: Services, actor: Visitor, query: Mapping[str, str], body: bytes) -> bytes:
    epoch = services.frames.epoch
    try:
        actor = tables.act(services, actor, tap_in(json_in(body)), query.get("epoch", epoch) != epoch)
    except (Ask, NotNow) as refusal:
        if not for_page(query):
            raise
        # To a page these are part of play, and a browser would log any other status as an error.
        told = {"ask": services.frames.question(refusal)} if isinstance(refusal, Ask) else {"refused": refusal.message}
        return to_json(told).encode()
    return seen_by(services, actor, query)
