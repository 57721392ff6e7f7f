"""Where a bag's tokens lie, and what players have set for its tests."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.messages import msg
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import Slot, State
from companion.engine.tables.parts import Pile
from companion.engine.views.view import CardView, View
from companion.games.declarative.bag.layout import BagLayout, Count
from companion.games.declarative.bag.worth import Circumstances, OwnValue
from companion.games.declarative.table.state import aside, drawn


class LastTest(NamedTuple):
    tokens: list[str]
    """Those on the drawn pile, in the order drawn."""
    circumstances: Circumstances


TESTER = Slot("tester", "The player who is testing", 1)
HOLDING = Slot[list[str]]("holding", "The conditions that hold", [])
OWN_VALUES = Slot[Mapping[str, OwnValue]]("own-values", "What players have said that tokens are worth", {})
"""Everyone's. With `each`, one player's."""
AT_THE_DRAW = Slot[Circumstances | None]("at-the-draw", "What was set for the last test", None)
"""So that setting up the next test doesn't change how this one ended."""


def sealed(layout: BagLayout) -> str:
    return f"{layout.id}--sealed"


def sealed_in(layout: BagLayout, view: View) -> tuple[CardView, ...]:
    pile = view.piles.get(sealed(layout))
    return pile.cards if pile else ()


def drawn_tokens(layout: BagLayout, view: View) -> list[str]:
    return [card.id for card in view.piles[drawn(layout.bag)].cards[::-1]]


def last_test(layout: BagLayout, view: View) -> LastTest | None:
    """It follows the drawn pile, so a token that players move out of it no longer counts."""
    tokens, then = drawn_tokens(layout, view), AT_THE_DRAW.of(view)
    return LastTest(tokens, then) if tokens and then else None


def add_missing_parts(layout: BagLayout, draft: Draft) -> None:
    """A table that was opened when its game had a plainer bag gains these at its next action."""
    name = layout.bag.name
    piles = (
        Pile(aside(layout.bag), msg("{pile}: set aside", pile=name), face_up=True),
        Pile(sealed(layout), msg("{pile}: sealed", pile=name), face_up=True),
    )
    draft.put(*(pile for pile in piles if pile.id not in draft.piles))
    draft.put(*(counter for counter in layout.test_counters if counter.id not in draft.counters))


def reading(count: Count, state: State) -> int:
    """The tester's, if each player has their own."""
    return state.counters.get(count.id_for(TESTER.of(state)), count.counter).value


def circumstances(layout: BagLayout, state: State) -> Circumstances:
    player, holding = TESTER.of(state), HOLDING.of(state)
    return Circumstances(
        player=player,
        skill=reading(layout.skill, state),
        difficulty=reading(layout.difficulty, state),
        counts={count.counter.id: reading(count, state) for count in layout.counts.values()},
        holding=[each.id for each in layout.conditions.values() if each.id_for(player) in holding],
        values={**OWN_VALUES.of(state), **OWN_VALUES.each(player).of(state)},
    )
