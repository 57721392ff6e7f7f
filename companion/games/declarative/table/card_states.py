"""A pile whose cards each stand for a thing that wears out, such as a tile that floods and then sinks."""

from itertools import takewhile

from companion.engine.messages import labelled, msg
from companion.engine.rules import cards, mixing
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import State
from companion.engine.tables.parts import Card, layer_of
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import handling, present, state


def _set(draft: Draft, stack: Stack, face: str, steps: int) -> None:
    slot = state.STATES.each(stack.id)
    slot.set(draft, {key: each for key, each in {**slot.of(draft), face: steps}.items() if each})


def move_on(draft: Draft, stack: Stack, face: str) -> str:
    """For a card that has just been drawn. Gives the name of its new state."""
    steps = min(present.states_of(stack, draft).get(face, 0) + 1, stack.last_state)
    _set(draft, stack, face, steps)
    if steps == stack.last_state:
        slot = state.JUST_GONE.each(stack.id)
        slot.set(draft, {**slot.of(draft), face: draft.piles[stack.id].shuffles})
    return stack.deck.states[steps]


def just_gone(stack: Stack, now: State) -> list[str]:
    """The faces that the last draw took to the last state, and that are still at it."""
    states = present.states_of(stack, now)
    return [face for face in state.JUST_GONE.each(stack.id).of(now) if states.get(face) == stack.last_state]


def restorable(stack: Stack, now: State) -> list[str]:
    """Players may say only when a card comes up that its thing had been restored, so those just gone are among them."""
    between = (face for face, steps in present.states_of(stack, now).items() if steps < stack.last_state)
    return [*just_gone(stack, now), *between]


def restore(layout: Layout, draft: Draft, stack: Stack, card: str) -> tuple[str, str] | None:
    """Takes one back a state: the `card` of that name, or one that players choose. Gives its face and state."""
    states, names = present.states_of(stack, draft), stack.deck.states
    faces = [face for face in restorable(stack, draft) if not card or face in layout.design.ids_of_card[card]]
    if not faces:
        draft.say(msg("{pile} has no such card to move.", pile=stack.name))
        return None
    answers = [
        Answer(each.value, each.label, each.tone, layout.name(names[states[str(each.value)]]))
        for each in handling.answers_for(draft, [key for key in draft.faces if key in faces])
    ]
    face = faces[0] if card else str(draft.args.card(msg("Which one?"), answers))
    _set(draft, stack, face, states[face] - 1)
    if face in (aside := [each.face for each in draft.piles[state.aside(stack)].cards]):
        _bring_back(draft, stack, cards.take(draft, state.aside(stack), aside.index(face)))
    reached = names[states[face] - 1]
    draft.say(msg("{change}.", change=labelled(draft.faces[face].name, layout.name(reached))))
    return face, reached


def _bring_back(draft: Draft, stack: Stack, card: Card) -> None:
    """If the discards have been shuffled since it left, it joins them where they now lie: on top."""
    pile = draft.piles[stack.id]
    if state.JUST_GONE.each(stack.id).of(draft)[card.face] == pile.shuffles:
        cards.place(draft, state.discards(stack), card)
        return
    top = [*takewhile(lambda each: layer_of(each.pool) == layer_of(pile.cards[0].pool), pile.cards)]
    cards.arrange(draft, stack.id, pile.cards[len(top) :])
    handling.stack_on(draft, stack.id, mixing.shuffled(draft, stack.id, [card, *top]))
    draft.say(msg("Shuffled {cards} into {pile}.", cards=draft.faces[card.face].name, pile=stack.name))
