"""What a table of The Edge notes beside its cards and counters, and what follows from that."""

from collections.abc import Mapping
from typing import NamedTuple, NotRequired, TypedDict

from companion.engine.messages import Text, msg
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons.topics import Answers
from companion.engine.rules.slots import ByRound, Slot, State
from companion.engine.views.view import View
from companion.games.edge_dawnfall.solo import Fight

PLAYER, BOSS, DEFEAT = range(3)
"""The steps of the solo round's track."""
COVERED, TURNED, SPARE = "boss-covered", "boss-turned", "boss-spare"
"""The piles of a deck that the app deals. `boss-deck` holds only the places, whoever deals."""


class CardReading(TypedDict):
    """What players read off a Boss card."""

    card: str
    endurance: int | None
    """None where they raised the counter without saying what is printed."""
    tapped: bool
    """Whether wounds or taps have changed the counter since."""
    known: NotRequired[str]
    """The key of its lesson, if it was named."""
    values: NotRequired[Answers]
    """That lesson as it was then."""
    settled: NotRequired[str]
    """The mark of which naming this card told whether the Boss has one."""


class Gain(TypedDict):
    shields: int
    total: int


class Loss(NamedTuple):
    label: Text
    reason: Text


READINGS = Slot[list[CardReading]]("readings", "The Boss cards' Endurances. The counter is for the last", [])
DEALT = Slot[Mapping[str, Answers]]("dealt-cards", "All the Boss's cards, by key, if the app dealt from them", {})
COUNTING = Slot("counting", "Whether the timer or the VP counter is in use", False)
GAINS = ByRound[Gain]("shield-gains", "The Shields gained in each Boss Activation")
DESTROYED = Slot[list[int]]("destroyed", "The Squads that have no model left", [])
MODE = Slot("mode", "A Boss's mode", 0)
"""One for each side of a two-player table."""


def losses(fight: Fight) -> dict[str, Loss]:
    """The ways in which this fight can be lost, by id."""
    ways = {"no-units": Loss(msg("No units are left"), msg("All your units are destroyed."))}
    if not fight.scenario.reshuffles:
        ways["no-cards"] = Loss(msg("No Action cards are left"), msg("You have run out of Action cards."))
    if fight.loses_without_vp:
        ways["no-points"] = Loss(msg("No VP are left"), msg("You have run out of Victory Points."))
    return ways


def top_card(table: State) -> str | None:
    if isinstance(table, Draft):
        return next((card.face for card in table.piles["boss-deck"].cards), None)
    return next((card.id for card in table.piles["boss-deck"].cards), None)


def reading(table: State) -> CardReading | None:
    """The top card's, if the Endurance counter is counting for that card."""
    readings = READINGS.of(table)
    return readings[-1] if readings and readings[-1]["card"] == top_card(table) else None


def put_reading(draft: Draft, new: CardReading) -> None:
    READINGS.set(draft, [*(each for each in READINGS.of(draft) if each["card"] != new["card"]), new])


def place_of(card: str | None) -> int | None:
    """Where a card of `boss-deck` lay at the start, from 1 at the top. None for one from elsewhere."""
    number = (card or "").removeprefix("card-")
    return int(number) if number.isdecimal() else None


def next_place(view: View) -> int | None:
    """That of the first card that has yet to be read."""
    unread = view.piles["boss-deck"].cards[1 if reading(view) else 0 :]
    return place_of(unread[0].id) if unread else None


def endurances(view: View) -> tuple[int, ...]:
    """Those of the top card and the discarded ones."""
    uncovered = {top_card(view), *(card.id for card in view.piles["boss-defeated"].cards)}
    numbers = {each["endurance"] for each in READINGS.of(view) if each["card"] in uncovered}
    return tuple(sorted(number for number in numbers if number))


def squad_counter(number: int) -> str:
    """The id of the counter for the Boss's tokens on a Squad."""
    return f"tokens-{number}"


def is_pacified(fight: Fight, view: View, squad: int) -> bool:
    at = fight.scenario.pacified_at
    return at > 0 and view.count(squad_counter(squad)) >= at


def shields_gained(view: View) -> int:
    """In this round, while the count still includes them."""
    gain = GAINS.at(view, view.tracks["round"].lap)
    return gain["shields"] if gain and view.count("shields") == gain["total"] else 0
