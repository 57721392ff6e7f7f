"""Effects that wait for players, and what the last ones left to be read.

An effect such as a vote stops its list. It and the rest are kept, by their places among `Layout.effects`, until the
players have answered.
"""

from collections.abc import Mapping
from typing import TypedDict

from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import Slot, State
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.setup.layout import Layout


class Tallied(TypedDict):
    """A vote that has been shown."""

    vote: str
    counts: Mapping[str, int]
    """By the id of an answer or a seat."""
    votes: Mapping[str, str]
    """By seat, if it is shown by name."""


LATER = Slot[list[int]]("later", "The effect that is waiting for players, and those that follow it", [])
ASKED = Slot[list[str]]("asked", "The seats that it asks", [])
CHOSEN = Slot("chosen", "Its players are chosen, and going on will show a secret", False)
NEWS = Slot("news", "This seat may have something new to look at", False)
TALLIED = Slot[Tallied | None]("tallied", "The last vote that was shown", None)
SAID = Slot[list[int]]("said", "The effects whose texts are on the screen", [])
WON = Slot[int | None]("won", "The effect that has named winners", None)


def forget_outcome(draft: Draft) -> None:
    for slot in (TALLIED, SAID, WON):
        slot.reset(draft)


def at(layout: Layout, places: list[int]) -> list[Effect]:
    """A table of an earlier edition of a shipped game may name more effects than it now has."""
    return [layout.effects[place] for place in places if place < len(layout.effects)]


def question(layout: Layout, state: State) -> Effect | None:
    """The effect that is waiting."""
    return next(iter(at(layout, LATER.of(state))), None)
