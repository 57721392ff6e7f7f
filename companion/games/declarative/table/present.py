"""Reads a file's quantities and each `if` off the table as it stands. A Draft and a View give the same answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import State
from companion.games.declarative.file.conditions import tables_in
from companion.games.declarative.file.shapes import DRAWN, ROUND, If
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import state


def size(now: State, pile_id: str) -> int:
    return len(now.piles[pile_id].cards) if isinstance(now, Draft) else now.piles[pile_id].count


def faces_in(now: State, pile_id: str) -> list[str]:
    """Those of a face-up pile that have been named."""
    if isinstance(now, Draft):
        return [card.face for card in now.piles[pile_id].cards if card.seen]
    return [card.id for card in now.piles[pile_id].cards]


def states_of(stack: Stack, now: State) -> dict[str, int]:
    """By face, the place among its pile's states of each card that is past the first.

    One that lies aside is at the last. One that players have moved back into play by hand is not.
    """
    drawn, last = faces_in(now, state.drawn(stack)), stack.last_state
    stored = state.STATES.each(stack.id).of(now)
    found = {face: steps if face in drawn else min(steps, last - 1) for face, steps in stored.items()}
    found |= dict.fromkeys(faces_in(now, state.aside(stack)), last)
    return {face: steps for face, steps in found.items() if steps}


def _is_in_a_state(layout: Layout, now: State, stack: Stack, card: str, names: Sequence[str]) -> bool:
    face = layout.design.card_ids[stack.deck.name].get(card, "")
    return bool(stack.deck.states and face) and stack.deck.states[states_of(stack, now).get(face, 0)] in names


def _round(layout: Layout, now: State) -> int:
    if layout.phases:
        return state.round_position(now).round
    return next((now.count(key) for key in map(state.laps, layout.stacks) if key in now.counters), 0)


def number(layout: Layout, now: State, given: Any, player: int = 0, lap: int | None = None) -> int:
    """`player` is the one in hand, and `lap` stands in for the round. What this setup lacks reads 0."""
    design = layout.design
    if isinstance(given, list) and design.is_live(given):
        return sum(number(layout, now, term, player, lap) for term in given)
    if not design.is_live(given) or given in design.counted:
        return layout.quantity(given, now.counters, player)
    if stack := layout.stack(given, player):
        return size(now, state.aside(stack) if stack.is_supply else stack.id)
    return 0 if given != ROUND else _round(layout, now) if lap is None else lap


def holds(layout: Layout, now: State, condition: If, player: int = 0, lap: int | None = None) -> bool:
    """With no player in hand, it is enough that it holds for one of them."""
    if not condition:
        return True
    players = [player] if player or not layout.design.players_own else range(1, len(layout.players) + 1)
    return any(
        all(_passes(layout, now, name, test, each, lap) for name, test in table.items())
        for table in tables_in(condition)
        for each in players
    )


def _passes(layout: Layout, now: State, name: str, test: Any, player: int, lap: int | None) -> bool:
    if name not in layout.design.live:
        stacks = (stack for stack in layout.stacks if stack.player in (0, player))
        if name != DRAWN:
            return any(_is_in_a_state(layout, now, stack, name, test) for stack in stacks)
        lying = {face for stack in stacks for face in faces_in(now, state.drawn(stack))}
        return any(not lying.isdisjoint(layout.design.ids_of_card[card]) for card in test)
    value = number(layout, now, name, player, lap)
    if not isinstance(test, Mapping):
        return value in test
    ends = {key: number(layout, now, end, player, lap) for key, end in test.items()}
    return ends.get("at_least", value) <= value <= ends.get("at_most", value)
