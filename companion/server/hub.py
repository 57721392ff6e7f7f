"""Hands each new version of a table to the streams that are watching it."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion import languages
from companion.engine.errors import TooFast
from companion.engine.messages import Language, msg
from companion.store.tables import Proof, Stored
from companion.web.http.services import Services
from companion.web.rendering.frames import Frame

Update = Frame | bytes | None
"""A frame for a page, a View's JSON for a program, or None to end the stream."""


@dataclass(frozen=True, eq=False)
class Listener:
    table_id: str
    proofs: tuple[Proof, ...]
    wants_html: bool
    language: Language
    give: Callable[[Update], None]


class Hub:
    """It renders in the request's thread, during the table's turn. So versions go out in order, and a table that is
    slow to draw holds up no other."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._lock = threading.Lock()
        self._listeners: list[Listener] = []

    def join(self, listener: Listener) -> None:
        """It is given the table as it stands, and then each change."""
        with self._services.tables.turn(listener.table_id) as stored:
            with self._lock:
                if len(self._listeners) >= self._services.settings.limits.streams:
                    raise TooFast(msg("This server has as many live connections as it allows. Try again shortly."))
                self._listeners.append(listener)
            listener.give(self._render(stored, listener))

    def leave(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.remove(listener)

    def publish(self, stored: Stored) -> None:
        with self._lock:
            watching = [listener for listener in self._listeners if listener.table_id == stored.id]
        for listener in watching:
            listener.give(self._render(stored, listener))

    def end_all(self) -> None:
        with self._lock:
            for listener in self._listeners:
                listener.give(None)

    def _render(self, stored: Stored, listener: Listener) -> Update:
        # Checked afresh each time, since a seat may have moved to another phone.
        seat, frames = stored.seat_of(*listener.proofs), self._services.frames
        if seat is None:
            return None
        try:
            with languages.speaking(listener.language):
                if listener.wants_html:
                    return frames.page(stored, *stored.held_by(*listener.proofs))
                return frames.json(stored, seat)
        except Exception:
            # The action is committed, so its sender must still get an answer.
            logging.getLogger(__name__).exception("A table could not be rendered")
            return None
