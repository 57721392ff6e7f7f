"""Hands each new version of a table to the streams that are watching it."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.store.tables import Proof, Stored
from companion.web.frames import Frame, Frames

_BACKLOG = 8
"""A client that stops reading misses the oldest Views; it can't grow memory."""


@dataclass(eq=False, slots=True)
class Listener:
    """There are thousands, so it has a list and a Future where a Queue would take five times the room."""

    table_id: str
    proofs: tuple[Proof, ...]
    wants_html: bool
    waiting: list[bytes | Frame] = field(default_factory=list)
    ended: bool = False
    pass_on: Callable[[bytes | Frame], bool] | None = None
    """Sends a View while the stream's task sleeps, if it can."""
    _woken: asyncio.Future[None] | None = None

    def sleep(self) -> asyncio.Future[None]:
        self._woken = asyncio.get_running_loop().create_future()
        return self._woken

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def give(self, view: bytes | Frame) -> None:
        is_asleep = self._woken and not self._woken.done()
        if is_asleep and self.pass_on and self.pass_on(view):
            return
        self.waiting.append(view)
        del self.waiting[:-_BACKLOG]
        self.wake()

    def end(self) -> None:
        self.ended = True
        self.wake()


class Hub:
    """`foresee`, `publish` and `greet` run in a request's thread, in the table's turn; the rest, in the event loop."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self._listeners: dict[str, tuple[Listener, ...]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.count = 0

    def join(self, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        self._listeners[listener.table_id] = (*self._listeners.get(listener.table_id, ()), listener)
        self.count += 1

    def leave(self, listener: Listener) -> None:
        rest = tuple(other for other in self._listeners[listener.table_id] if other is not listener)
        if rest:
            self._listeners[listener.table_id] = rest
        else:
            del self._listeners[listener.table_id]
        self.count -= 1

    def end_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.end()

    def foresee(self, stored: Stored) -> None:
        """Has the event loop render a version while its request waits for the disk. Nothing is sent yet."""
        self._in_loop(self._rendered, stored, self._listeners.get(stored.id, ()))

    def publish(self, stored: Stored) -> None:
        self._in_loop(self._deliver, stored, self._listeners.get(stored.id, ()))

    def greet(self, stored: Stored, listener: Listener) -> None:
        # A table's first rendering may have to load its game, which must not hold up the event loop.
        self._render(stored, listener)
        self._in_loop(self._deliver, stored, [listener])

    def _in_loop(self, work: Callable[..., object], stored: Stored, listeners: Sequence[Listener]) -> None:
        if listeners and self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work, stored, listeners)

    def _deliver(self, stored: Stored, listeners: Sequence[Listener]) -> None:
        for listener, rendered in zip(listeners, self._rendered(stored, listeners), strict=True):
            if rendered is None:
                listener.end()
            else:
                listener.give(rendered)

    def _rendered(self, stored: Stored, listeners: Sequence[Listener]) -> list[bytes | Frame | None]:
        alike = {(each.proofs, each.wants_html): each for each in listeners}
        rendered = {key: self._render(stored, each) for key, each in alike.items()}
        return [rendered[each.proofs, each.wants_html] for each in listeners]

    def _render(self, stored: Stored, listener: Listener) -> bytes | Frame | None:
        # Checked afresh each time, since a seat may have moved to another phone.
        seat = stored.seat_of(*listener.proofs)
        if seat is None:
            return None
        try:
            return self._frames.page(stored, seat) if listener.wants_html else self._frames.json(stored, seat)
        except Exception:
            # The action is committed, so its sender must still get an answer.
            logging.getLogger(__name__).exception("A table could not be rendered")
            return None
