"""Sits between uvicorn and Flask, and does the two things that would tie up a thread: it reads each body in full
before Flask is asked, and it keeps a stream open after Flask has answered."""

import asyncio
from contextlib import closing
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send, SendEvent
from a2wsgi.wsgi_typing import WSGIApp
from flask import Flask

from companion.engine.errors import Invalid, Refusal, TooFast, Unreadable
from companion.engine.messages import msg
from companion.server.bodies import Body
from companion.server.hub import Hub
from companion.server.stream import Stream
from companion.web.http.host import REFUSED_BODY, SUBSCRIBE
from companion.web.http.services import Services

THREADS = 16


class Front:
    def __init__(self, app: Flask) -> None:
        self.services: Services = app.extensions["companion"]
        self._root = self.services.settings.root
        _check_root(app, self._root)
        self.hub = Hub(self.services)
        self.services.followers.append(self.hub.publish)
        self._flask = WSGIMiddleware(cast(WSGIApp, app), workers=THREADS)
        self._large_turn = asyncio.Lock()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        scope["root_path"], scope["path"] = self._root, self._root + _within(self._root, scope["path"])
        with closing(Body(self.services.settings.limits, self._large_turn)) as reader:
            try:
                if not scope["query_string"].isascii():
                    scope["query_string"] = b""
                    raise Unreadable(msg("The address holds characters that must be percent-encoded."))
                body = await reader.read(scope, receive)
            except Refusal as refusal:
                # Flask words it, as JSON or as a page. The rest of the body is never read.
                cast(dict[str, object], scope)[REFUSED_BODY] = refusal
                body, send = b"", _closing(send)
            if body is not None:
                await self._answer(scope, body, receive, _done_with(reader, send))

    async def _answer(self, scope: HTTPScope, body: bytes, receive: Receive, send: Send) -> None:
        async def whole_body() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        async def send_but_keep_a_stream_open(event: SendEvent) -> None:
            if event["type"] == "http.response.start" and event["status"] == TooFast.status:
                # Refused streams would otherwise use up the connections that are kept back for taps.
                await _closing(send)(event)
            elif event["type"] == "http.response.start" or not stream.listener:
                await send(event)

        # The body may have come in chunks.
        others = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        scope["headers"] = [*others, (b"content-length", b"%d" % len(body))]
        with closing(Stream(self.hub)) as stream:
            cast(dict[str, object], scope)[SUBSCRIBE] = stream.subscribe
            await self._flask(scope, whole_body, send_but_keep_a_stream_open)
            if stream.listener:
                await stream.relay(receive, send)


def _done_with(reader: Body, send: Send) -> Send:
    """A large import's turn ends before its answer leaves, since the client may send the next one at once."""

    async def done_and_send(event: SendEvent) -> None:
        reader.close()
        await send(event)

    return done_and_send


def _closing(send: Send) -> Send:
    async def closing_send(event: SendEvent) -> None:
        if event["type"] == "http.response.start":
            event["headers"] = [*event.get("headers", ()), (b"connection", b"close")]
        await send(event)

    return closing_send


def _within(root: str, path: str) -> str:
    """A proxy may pass the root on, or take it off."""
    return path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path


def _check_root(app: Flask, root: str) -> None:
    """Under `/shelf`, nothing could tell the home page with its root from the shelf's page without it."""
    first = root.removeprefix("/").partition("/")[0]
    if first and any(rule.rule.split("/")[1] == first for rule in app.url_map.iter_rules()):
        raise Invalid(
            msg(
                "The path in --public-url can't start with /{folder}, which the app uses. Choose another.", folder=first
            )
        )
