"""Where a finished table leads, besides Play again."""

from dataclasses import dataclass

from companion.app.campaigns import beginning
from companion.app.campaigns.next_game import begun_after
from companion.app.core import Core
from companion.app.plays.from_tables import play_id
from companion.engine.errors import Refusal
from companion.engine.messages import Text, msg
from companion.store.shelves import Shelf
from companion.store.tables import Stored

_NEXT = msg("Next game")


@dataclass(frozen=True)
class Onward:
    label: Text
    leads: bool = True
    """Whether it is the large button."""


def onward(core: Core, stored: Stored) -> Onward | None:
    if not stored.table.parts.results or not core.playing(stored.table.code).game.campaign:
        return None
    try:
        held = beginning.of_table(core, stored, Shelf(core.database))
        course = held.course
        if begun_after(held, held.state.number_of(play_id(stored.id))):
            return Onward(msg("Join the next game"))
        if not held.record.revision:
            return None if course.over else Onward(course.rules.invitation or _NEXT, not course.rules.invitation)
        return Onward(msg("See the campaign") if course.over or held.state.status != "open" else _NEXT)
    except Refusal:
        return None
