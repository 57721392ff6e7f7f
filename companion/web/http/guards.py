"""What every request passes through: the cross-site check, safe headers, and errors as JSON or as a page."""

from urllib.parse import urlsplit

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from companion.engine.errors import Forbidden, Refusal
from companion.engine.messages import Text, msg
from companion.web.http.json_bodies import is_for_page, json_response
from companion.web.http.services import services

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; media-src 'self'; manifest-src 'self'; worker-src 'self'; frame-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # Not `no-referrer`: that also blanks the Origin header, on which the cross-site check relies.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-store",
}
_EXPLANATIONS = {
    400: msg("The browser (or proxy) sent a request that the app could not understand."),
    404: msg("There is nothing at this address."),
    405: msg("This address does not take that method."),
    413: msg("The data value transmitted exceeds the capacity limit."),
    500: msg("Something went wrong in the app. Reload to see how things stand."),
}


def install(app: Flask) -> None:
    app.before_request(_refuse_cross_site_writes)
    app.after_request(_add_headers)
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(HTTPException, _http_error)


def _refuse_cross_site_writes() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site is not None:
        ours = site in ("same-origin", "none")
    else:
        # Browsers send no Sec-Fetch-Site over plain HTTP. Programs send neither header.
        hosts = (request.headers.get("Host"), urlsplit(services().settings.public_url).netloc or None)
        ours = origin is None or origin.partition("://")[2] in hosts
    if not ours:
        raise Forbidden(msg("Another site tried to make a change here, and was refused."))


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.status_code in (429, 503):
        response.headers.setdefault("Retry-After", "3")
    return response


def _error(status: int, message: Text, errors: dict[str, list[Text]]) -> Response:
    wants_page = not request.path.startswith("/api/") and "text/html" in request.headers.get("Accept", "")
    if wants_page:
        return Response(render_template("error.html", status=status, message=message), status)
    return json_response({"message": message, "errors": errors}, status)


def _refusal(refusal: Refusal) -> Response:
    # A printable's address is for programs too, but its page shows the same words.
    message = refusal.message if request.path.startswith("/api/") and not is_for_page() else refusal.plain
    return _error(refusal.status, message, refusal.errors)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _error(status, _EXPLANATIONS.get(status) or error.description or error.name, {})
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return response
