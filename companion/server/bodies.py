"""Reads a request's body in full, within limits on its size and time."""

import asyncio

from a2wsgi.asgi_typing import HTTPScope, Receive

from companion.engine.errors import Busy, TooLarge, Unreadable
from companion.engine.messages import msg, nmsg
from companion.settings import Limits

_MEGABYTE = 1024 * 1024
"""Each one that arrives renews the deadline, so that a large import can come over a slow line."""


class Body:
    """One request's body. Only an import may pass `body_bytes`, and only one at a time, which bounds the memory."""

    def __init__(self, limits: Limits, large_turn: asyncio.Lock) -> None:
        self._limits, self._large_turn = limits, large_turn
        self._has_turn = False

    async def read(self, scope: HTTPScope, receive: Receive) -> bytes | None:
        """None if the client has gone."""
        name = "import_bytes" if scope["path"].endswith("/shelf/import") else "body_bytes"
        most, seconds = getattr(self._limits, name), self._limits.request_seconds
        too_large = TooLarge(
            msg("The request is larger than this server's limit of {most} bytes ({setting}).", most=most, setting=name)
        )
        if any(header == b"content-length" and int(value) > most for header, value in scope["headers"]):
            raise too_large
        body, loop = bytearray(), asyncio.get_running_loop()
        try:
            async with asyncio.timeout(seconds) as deadline:
                while (message := await receive())["type"] == "http.request":
                    megabytes = len(body) // _MEGABYTE
                    body += message.get("body", b"")
                    if len(body) > most:
                        raise too_large
                    if len(body) > self._limits.body_bytes:
                        await self._take_turn()
                    if not message.get("more_body"):
                        return bytes(body)
                    if len(body) // _MEGABYTE > megabytes:
                        deadline.reschedule(loop.time() + seconds)
        except TimeoutError:
            raise Unreadable(
                nmsg(
                    "The request did not arrive whole within {count} second.",
                    "The request did not arrive whole within {count} seconds.",
                    seconds,
                )
            ) from None
        return None

    async def _take_turn(self) -> None:
        if not self._has_turn:
            if self._large_turn.locked():
                raise Busy(
                    msg("The server is taking in another large shelf, and nothing was changed. Try again shortly.")
                )
            self._has_turn = await self._large_turn.acquire()

    def close(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._large_turn.release()
