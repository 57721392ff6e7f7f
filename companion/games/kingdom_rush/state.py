"""What a Kingdom Rush table notes beside its cards and counters, and what follows from that.

A note about a card holds only while the card stays where the play left it, so it goes when the card is put back.
"""

from collections.abc import Mapping
from typing import TypedDict

from companion.engine.messages import Text
from companion.engine.rules.slots import ByRound, Slot
from companion.engine.views.view import View

ACTIONS, DISCARD = "boss-actions", "boss-discard"


class Turn(TypedDict):
    """The boss's token goes to a hero."""

    hero: str
    """A `Hero.id`."""
    card: int | None
    """The uid of the Action card that was then drawn. None where players only said who holds the token."""
    reshuffled: bool


class SpawnDemand(TypedDict):
    """What an Event wants the goal counter to reach before the next round."""

    goal: int
    card: int


TURNS = ByRound[list[Turn]]("boss-turns", "The boss's turns")
DEFEATED = ByRound[list[int]]("defeated", "The Life cards defeated")
LATE = ByRound[list[int]]("late-cards", "The cards drawn once the round's own were done with")
DEMANDS = ByRound[SpawnDemand]("demands", "What an Event demands")
NAMED = Slot[Mapping[str, str]]("named-actions", "By uid, the key of each real Action card that was named", {})
ENDED = Slot[int | None]("ended", "The round that ended with nothing left to spawn", None)


def spawn_piles(view: View) -> list[str]:
    return [key for key in view.piles if key.startswith("spawn-")]


def has_run_out(view: View) -> bool:
    """The round that drew the last card is played to its end first."""
    return ENDED.of(view) == view.count("round") and not any(view.piles[key].count for key in spawn_piles(view))


def missed_demand(view: View) -> bool:
    demand = DEMANDS.at(view, view.count("round") - 1)
    if demand is None or any(demand["card"] in view.piles[key].uids for key in spawn_piles(view)):
        return False
    return view.count("goal") < demand["goal"]


def turns_now(view: View) -> list[Turn]:
    deck = view.piles["boss-actions"].uids
    return [turn for turn in TURNS.at(view, view.count("round")) or () if turn["card"] not in deck]


def activation(view: View) -> Turn | None:
    """The boss's turn in this round, if it has been taken."""
    turns = turns_now(view)
    return turns[-1] if turns and turns[-1]["card"] is not None else None


def late_cards(view: View) -> list[int]:
    return LATE.at(view, view.count("round")) or []


def holders(view: View) -> list[str]:
    """The id of each hero who has had the token, the present one last."""
    earlier = [turn for turns in TURNS.until(view, view.count("round") - 1).values() for turn in turns]
    return [turn["hero"] for turn in (*earlier, *turns_now(view))]


def kept_token(view: View) -> bool:
    """Whether this round's turn gave the token to the hero who had it."""
    heroes = holders(view)
    return activation(view) is not None and len(heroes) > 1 and heroes[-1] == heroes[-2]


def just_defeated(view: View) -> Text:
    """The name of the Life card whose back is to be read in this round, if any."""
    pile = view.piles["boss-defeated"]
    return pile.cards[0].name if pile.cards and pile.uids[0] in (DEFEATED.at(view, view.count("round")) or ()) else ""
