"""A table's server-sent events. They run in the event loop, so an open stream costs no thread."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache

from a2wsgi.asgi_typing import HTTPScope, Receive, Send, SendEvent

from companion.engine.errors import TooFast
from companion.server.exchange import Asked
from companion.server.hub import Hub, Listener
from companion.web.api.taps import for_page
from companion.web.frames import Frame
from companion.web.services import Services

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
        await _relay(listener, send)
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


def _chunk(content: bytes, more: bool = True) -> SendEvent:
    return {"type": "http.response.body", "body": content, "more_body": more}


# The phones of a table are sent the same, one after another.
@lru_cache(maxsize=8)
def _event(view: bytes | Frame, last: bytes | Frame | None) -> bytes:
    if isinstance(view, Frame):
        view = view.since(last) if isinstance(last, Frame) else view.whole
    return b"data: %b\n\n" % view


class _Pings:
    """Says when a stream is due one. Putting it off sets no new timer, since most frames do so."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._loop, self._wake = asyncio.get_running_loop(), wake
        self.put_off()
        self._alarm = self._loop.call_at(self._due_at, self._ring)

    def put_off(self) -> None:
        self._due_at, self.is_due = self._loop.time() + PING_SECONDS, False

    def _ring(self) -> None:
        # A timer may fire a hair early.
        if self._loop.time() >= self._due_at - 0.1:
            self.put_off()
            self.is_due = True
            self._wake()
        self._alarm = self._loop.call_at(self._due_at, self._ring)

    def close(self) -> None:
        self._alarm.cancel()


async def _relay(listener: Listener, send: Send) -> None:
    last: bytes | Frame | None = None
    with closing(_Pings(listener.wake)) as pings:
        while not listener.ended:
            if pings.is_due:
                pings.is_due = False
                await send(_chunk(_PING))
            elif listener.waiting:
                view = listener.waiting.pop(0)
                await send(_chunk(_event(view, last)))
                last = view
                # To a page a frame is as good as a ping. Programs are promised theirs.
                if listener.wants_html:
                    pings.put_off()
            else:
                await listener.sleep()
    await send(_chunk(b"", more=False))
