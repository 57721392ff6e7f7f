"""The language of one request: the one that `?lang=` names, else the reader's. Programs get English."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress

from flask import Flask, g, request
from werkzeug import Response

from companion import languages
from companion.engine.errors import Invalid
from companion.engine.messages import ENGLISH
from companion.languages.files import is_at_hand
from companion.web.http.cookies import drop_cookie, set_cookie
from companion.web.http.json_bodies import is_for_page

_LANGUAGE, _BOXES = "lang", "names"
"""Each is the name of a cookie, and of a field in an address."""


def install(app: Flask) -> None:
    """Before any hook that may refuse the request, so that its refusal is in that language too."""
    app.before_request(_speak)
    app.add_template_global(_is_unfetched, "language_is_unfetched")
    app.after_request(_remember)
    app.teardown_request(lambda _: g.pop("speaking", ExitStack()).close())


def _is_for_a_reader() -> bool:
    return not request.path.startswith("/api/") or is_for_page()


def picked() -> str:
    """The language that this browser has chosen, or "" to follow its own."""
    return code if (code := request.cookies.get(_LANGUAGE, "")) in languages.codes() else ""


def wanted() -> tuple[str, dict[str, str]]:
    """The language to read, and that of each game's printed names where it has been set."""
    code, boxes = request.args.get(_LANGUAGE), {}
    if _is_for_a_reader():
        code = code or picked() or _preferred(languages.codes())
        # A cookie may name a language that has since been taken away.
        with suppress(Invalid):
            boxes = languages.read_boxes(request.cookies.get(_BOXES, ""))
    boxes = languages.read_boxes(request.args[_BOXES]) if _BOXES in request.args else boxes
    return languages.known(code or ENGLISH.code), boxes


def _preferred(offered: list[str]) -> str:
    """Werkzeug's own choice puts any exact match first, and so gives Polish for `en-GB, pl;q=0.5`."""
    for wanted, quality in request.accept_languages:
        exact = [code for code in offered if code.casefold() == wanted.casefold()]
        # The pseudo-language is a kind of English, so it must be asked for exactly.
        near = [code for code in offered if _spoken(code) == _spoken(wanted) and code != languages.PSEUDO]
        if quality and (found := exact or near):
            return found[0]
    return ENGLISH.code


def _spoken(code: str) -> str:
    """A language without its region."""
    return code.partition("-")[0].casefold()


def _speak() -> None:
    """A phone with no connection may lack a language, and reads English until it has fetched that."""
    code, boxes = wanted()
    at_hand = {game: box if is_at_hand(box) else ENGLISH.code for game, box in boxes.items()}
    language = languages.find(f"{code if is_at_hand(code) else ENGLISH.code} {languages.spell_boxes(at_hand)}")
    g.wanted_language, g.speaking = (code, boxes), ExitStack()
    g.speaking.enter_context(languages.speaking(language))


def _is_unfetched() -> bool:
    code, boxes = g.get("wanted_language", (ENGLISH.code, {}))
    return not all(map(is_at_hand, (code, *boxes.values())))


def keep(response: Response, code: str, boxes: Mapping[str, str]) -> None:
    for name, value in ((_LANGUAGE, code), (_BOXES, languages.spell_boxes(boxes))):
        if value:
            set_cookie(response, name, value)
        elif name in request.cookies:
            drop_cookie(response, name)


def _remember(response: Response) -> Response:
    """So that the pages which this one leads to are in the same language."""
    is_named = request.args.get(_LANGUAGE) or _BOXES in request.args
    if is_named and "wanted_language" in g and response.mimetype == "text/html" and request.method == "GET":
        code, boxes = g.wanted_language
        keep(response, code if request.args.get(_LANGUAGE) else picked(), boxes)
    return response
