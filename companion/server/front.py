"""The async front: it serves streams and taps, and reads each body in full so that no slow client holds a thread."""

import asyncio
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import cast

from a2wsgi.asgi_typing import HTTPScope, Receive, Send, SendEvent
from flask import Flask

from companion.engine.errors import Invalid, Refusal, Unreadable
from companion.server.bodies import Body
from companion.server.exchange import Asked, Reply, error_reply
from companion.server.hub import Hub
from companion.server.stream import serve_stream
from companion.server.taps import answer_tap
from companion.server.threads import Threads
from companion.server.wsgi import answer_by
from companion.web.once import REFUSED_BODY
from companion.web.services import Services

_STREAM = re.compile(r"/api/v1/tables/([^/]+)/events")
_TAP = re.compile(r"/api/v1/tables/([^/]+)/actions")


class Front:
    def __init__(self, app: Flask) -> None:
        self.services: Services = app.extensions["companion"]
        self._root = self.services.settings.root
        _check_root(app, self._root)
        self.hub = Hub(self.services.frames)
        self.services.followers.append(self.hub.publish)
        self.services.tables.foresee = self.hub.foresee
        self._app, self.threads = app, Threads()
        self.after_reply: Callable[[], object] = lambda: None
        self._large_turn = asyncio.Lock()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        with closing(Body(self.services.settings.limits, self._large_turn)) as reader:
            return await self._answer(scope, receive, send, reader)

    async def _answer(self, scope: HTTPScope, receive: Receive, send: Send, reader: Body) -> None:
        path = _within(self._root, scope["path"])
        scope["root_path"], scope["path"] = self._root, self._root + path
        try:
            if not scope["query_string"].isascii():
                raise Unreadable("The address holds characters that must be percent-encoded.")
            if scope["method"] == "GET" and (stream := _STREAM.fullmatch(path)):
                return await serve_stream(self.services, self.hub, stream[1], scope, receive, send)
            body = await reader.read(scope, receive)
        except Refusal as refusal:
            body, send = b"", _closing(send)
            if not _is_form(scope, path):
                return await error_reply(refusal.status, refusal.message, refusal.errors).send_to(send)
            # Flask words it as a page.
            cast(dict[str, object], scope)[REFUSED_BODY] = refusal
        if body is not None:
            reply = await self.threads.run(partial(self._reply, scope, path, body))
            await reply.send_to(send)
            # By then the reply is written, and any next request has its turn.
            asyncio.get_running_loop().call_soon(self.after_reply)
        return None

    def _reply(self, scope: HTTPScope, path: str, body: bytes) -> Reply:
        if scope["method"] == "POST" and (tap := _TAP.fullmatch(path)):
            return answer_tap(self.services, tap[1], Asked(scope), body)
        return answer_by(self._app, scope, body)


def _is_form(scope: HTTPScope, path: str) -> bool:
    wants_page = b"text/html" in dict(scope["headers"]).get(b"accept", b"")
    return wants_page and scope["method"] == "POST" and scope["query_string"].isascii() and not path.startswith("/api/")


def _closing(send: Send) -> Send:
    """The rest of a refused body is never read."""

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
        raise Invalid(f"The path in --public-url can't start with /{first}, which the app uses. Choose another.")
