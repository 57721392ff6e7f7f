"""The one check on every table route, and the links and cookies that lead through it."""

from flask import request
from werkzeug import Response

from companion.app.seats.seats import Visitor, admit
from companion.engine.errors import Busy, Missing, TooLarge
from companion.store import browsers
from companion.store.tables import Stored, proof_of
from companion.web.http.addresses import public_link
from companion.web.http.cookies import drop_cookie, mark, set_cookie, values_under
from companion.web.http.services import services

_BROWSER = "browser-"


def bearer_in(authorization: str) -> str | None:
    """The key or token in an Authorization header, if it is a bearer's."""
    scheme, _, bearer = authorization.partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else None


def visitor(table_id: str) -> Visitor:
    """Who is making this request. Raises `Missing` unless they hold the table's key or a seat's token.

    A bearer's key or token counts alone. Without one, all that the cookies hold for this table does.
    """
    core, cookies = services(), request.cookies
    if (bearer := bearer_in(request.headers.get("Authorization", ""))) is not None:
        return admit(core.tables, table_id, (proof_of(bearer),))
    on_server = browsers.proofs(core.database, values_under(_BROWSER, cookies), table_id)
    in_browser = [*cookies.getlist(f"table-{table_id}"), *cookies.getlist(f"seat-{table_id}")]
    return admit(core.tables, table_id, (*on_server, *map(proof_of, in_browser)))


def seated(table_id: str) -> Visitor | None:
    """The same, if they hold a seat there."""
    try:
        found = visitor(table_id)
    except Missing:
        return None
    return found if found.held else None


def join_url(stored: Stored) -> str:
    """The key is in the fragment, which browsers never send, so it stays out of logs and Referer headers."""
    return public_link(f"/join/{stored.id}#{stored.key}")


def let_in(response: Response, stored: Stored, token: str = "") -> Response:
    """Lets this browser open the table from now on, and a seat if there is a token.

    Tabs that join at once, in a browser with no cookie yet, each get one. All of them count from then on.
    """
    try:
        secrets = browsers.let_in(services().database, values_under(_BROWSER, request.cookies), stored.id, token)
    except (Busy, TooLarge):
        return _keep_in_browser(response, stored, token)
    for secret in secrets:
        set_cookie(response, _BROWSER + mark(secret), secret)
    if token and f"seat-{stored.id}" in request.cookies:
        # It may hold a request for another seat, and a phone has one seat at most.
        for path in _paths_of(stored):
            drop_cookie(response, f"seat-{stored.id}", path)
    return response


def _keep_in_browser(response: Response, stored: Stored, token: str) -> Response:
    """Cookies for this table alone, as the first release gave. They need no write, so they work on a full disk."""
    for path in _paths_of(stored):
        set_cookie(response, f"table-{stored.id}", stored.key, path)
        if token:
            set_cookie(response, f"seat-{stored.id}", token, path)
    return response


def _paths_of(stored: Stored) -> tuple[str, str]:
    return f"/t/{stored.id}", f"/api/v1/tables/{stored.id}"
