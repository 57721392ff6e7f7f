"""A table's server-sent events. They run in the event loop, so an open stream costs no thread."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache
from typing import cast

from a2wsgi.asgi_typing import HTTPScope, Receive, Send, SendEvent

from companion.engine.errors import TooFast
from companion.server.exchange import Asked
from companion.server.hub import Hub, Listener
from companion.web.api.taps import for_page
from companion.web.frames import Frame
from companion.web.services import Services

Write = Callable[[bytes], bool]
WRITE_NOW = "companion.write_now"
"""The scope's key for a `Write`: it adds to a streamed answer at once, or says that it would have to wait."""
PING_SECONDS = 5
_PING = b"event: ping\ndata: {}\n\n"
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"private, no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]


async def serve_stream(
    services: Services, hub: Hub, table_id: str, scope: HTTPScope, receive: Receive, send: Send
) -> None:
    """Raises a `Refusal` only before anything is sent."""
    listener = await asyncio.to_thread(_admitted, services, table_id, scope)
    if hub.count >= services.settings.limits.streams:
        raise TooFast("This server has as many live connections as it allows. Try again shortly.")
    hub.join(listener)
    watcher = asyncio.create_task(_end_on_disconnect(receive, listener))
    try:
        await asyncio.to_thread(_greet, services, hub, listener)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        with closing(_Relay(listener, cast(Write, scope.get(WRITE_NOW, _cannot_write)))) as relay:
            await relay.run(send)
    finally:
        hub.leave(listener)
        watcher.cancel()


def _admitted(services: Services, table_id: str, scope: HTTPScope) -> Listener:
    """Apart from `serve_stream`, which would hold that version of the table for as long as it runs."""
    asked = Asked(scope)
    return Listener(table_id, asked.visitor(services, table_id).proofs, for_page(asked.query))


def _greet(services: Services, hub: Hub, listener: Listener) -> None:
    with services.tables.turn(listener.table_id) as stored:
        hub.greet(stored, listener)


async def _end_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()


def _cannot_write(content: bytes) -> bool:
    return False


def _chunk(content: bytes, more: bool = True) -> SendEvent:
    return {"type": "http.response.body", "body": content, "more_body": more}


# The phones of a table are sent the same, one after another.
@lru_cache(maxsize=8)
def _event(view: bytes | Frame, last: bytes | Frame | None) -> bytes:
    if isinstance(view, Frame):
        view = view.since(last) if isinstance(last, Frame) else view.whole
    return b"data: %b\n\n" % view


class _Relay:
    """Sends a listener's Views, and a ping when one is due."""

    __slots__ = ("_alarm", "_last", "_listener", "_loop", "_ping_at", "_ping_is_due", "_write")

    def __init__(self, listener: Listener, write: Write) -> None:
        self._loop, self._listener, self._write = asyncio.get_running_loop(), listener, write
        self._last: bytes | Frame | None = None
        self._ping_at, self._ping_is_due = self._loop.time() + PING_SECONDS, False
        self._alarm = self._loop.call_at(self._ping_at, self._ring)
        listener.pass_on = self._pass_on

    async def run(self, send: Send) -> None:
        listener = self._listener
        while not listener.ended:
            if self._ping_is_due:
                self._ping_is_due = False
                await send(_chunk(_PING))
            elif listener.waiting:
                await self._send_view(listener.waiting.pop(0), send)
            else:
                await listener.sleep()
        await send(_chunk(b"", more=False))

    async def _send_view(self, view: bytes | Frame, send: Send) -> None:
        await send(_chunk(_event(view, self._last)))
        self._sent(view)

    def _pass_on(self, view: bytes | Frame) -> bool:
        if written := self._write(_event(view, self._last)):
            self._sent(view)
        return written

    def _sent(self, view: bytes | Frame) -> None:
        self._last = view
        # To a page a frame is as good as a ping. Programs are promised theirs.
        if self._listener.wants_html:
            self._ping_at, self._ping_is_due = self._loop.time() + PING_SECONDS, False

    def _ring(self) -> None:
        """Putting a ping off sets no new timer, since most frames do so."""
        # A timer may fire a hair early.
        if self._loop.time() >= self._ping_at - 0.1:
            self._ping_at, self._ping_is_due = self._loop.time() + PING_SECONDS, True
            self._listener.wake()
        self._alarm = self._loop.call_at(self._ping_at, self._ring)

    def close(self) -> None:
        self._alarm.cancel()
        self._listener.pass_on = None
