"""Whoever makes one request: their shelf, and the rates that they are held to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from companion.app.core import Core
from companion.engine.errors import Missing
from companion.engine.messages import msg
from companion.store import shelves
from companion.store.shelves import Shelf

Rated = Literal["checks", "new tables", "printables", "shelf changes", "wrong codes"]
"""What a client may do only so many times a minute."""


def no_shelf() -> Missing:
    """The same for a wrong key as for a missing shelf."""
    return Missing(msg("There is no such shelf, or this key does not open it."))


@dataclass
class Caller:
    core: Core
    shelf: Shelf
    """The empty shelf, if they have none."""
    spend: Callable[[Rated, int, int], None]
    """Takes what is counted, its limit a minute and a cost. Raises `TooFast` if they have none left."""
    in_browser: bool
    """A browser is given a shelf when it first needs one. A program asks for one, and so gets its key."""
    holds_shelf: bool = False
    """Whether the answer must give them the key of `shelf`."""

    def hold(self, shelf: Shelf) -> None:
        self.shelf, self.holds_shelf = shelf, bool(shelf.id)

    def opened_shelf(self) -> Shelf:
        if not self.shelf.id:
            raise no_shelf()
        return self.shelf

    def needed_shelf(self) -> Shelf:
        if self.in_browser:
            self.hold(self.shelf if self.shelf.id else shelves.create(self.core.database))
        return self.opened_shelf()

    def count_shelf_change(self) -> None:
        self.spend("shelf changes", self.core.settings.limits.shelf_changes_per_minute, 1)

    def shelf_to_change(self) -> Shelf:
        self.count_shelf_change()
        return self.needed_shelf()

    @contextmanager
    def guessing(self) -> Iterator[None]:
        """A guess is paid for first and refunded unless it raises, so that many at once can't slip past the limit."""
        most = self.core.settings.limits.wrong_codes_per_minute
        self.spend("wrong codes", most, 1)
        yield
        self.spend("wrong codes", most, -1)


def owner_of(core: Core, shelf: Shelf) -> Caller:
    """For reading a shelf outside its owner's request, which counts against no rate."""
    return Caller(core, shelf, lambda what, most, cost: None, in_browser=False)
