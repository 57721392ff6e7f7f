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
    drawn = (*state.JUST_GONE.each(stack.id).of(now), *present.faces_in(now, state.drawn(stack))[::-1])
    return [face for face in dict.fromkeys(drawn) if states.get(face) == stack.last_state]


def restorable(stack: Stack, now: State) -> list[str]:
    """Players may say only when a card comes up that its thing had been restored, so those just gone are among them."""
    between = (face for face, steps in present.states_of(stack, now).items() if steps < stack.last_state)
    return [*just_gone(stack, now), *between]


def restore(layout: Layout, draft: Draft, stack: Stack, card: str) -> None:
    """Takes one back a state: the `card` of that name, or one that players choose."""
    states, names = present.states_of(stack, draft), stack.deck.states
    faces = [face for face in restorable(stack, draft) if not card or face in layout.design.ids_of_card[card]]
    if not faces:
        draft.say(msg("{pile} has no such card to move.", pile=stack.name))
        return
    answers = [
        Answer(each.value, each.label, each.tone, layout.name(names[states[str(each.value)]]))
        for each in handling.answers_for(draft, [key for key in draft.faces if key in faces])
    ]
    face = faces[0] if card else str(draft.args.card(msg("Which one?"), answers))
    _set(draft, stack, face, states[face] - 1)
    if face in (aside := [each.face for each in draft.piles[state.aside(stack)].cards]):
        _bring_back(draft, stack, cards.take(draft, state.aside(stack), aside.index(face)))
    draft.say(msg("{change}.", change=labelled(draft.faces[face].name, layout.name(names[states[face] - 1]))))


def correct(layout: Layout, draft: Draft) -> None:
    """The action that sets one card's state by hand. Only a card in view can be given the last."""
    stacks = {stack.id: stack for stack in layout.stacks if stack.deck.states}
    piles = [Answer(key, stack.name) for key, stack in stacks.items()]
    stack = stacks[draft.args.choice("pile", msg("Which pile?"), piles)]
    states, names = present.states_of(stack, draft), [layout.name(name) for name in stack.deck.states]
    answers = [Answer(each.id, each.name, each.tone, names[states.get(each.id, 0)]) for each in stack.cards]
    face = str(draft.args.card(msg("Which one?"), answers))
    face_up = (state.drawn(stack), state.discards(stack), state.aside(stack))
    place = next((key for key in face_up if face in present.faces_in(draft, key)), "")
    offered = [Answer(steps, name) for steps, name in enumerate(names if place else names[:-1])]
    steps = int(draft.args.choice("state", msg("What should {card} be?", card=draft.faces[face].name), offered))
    _set(draft, stack, face, steps)
    if place and place != state.drawn(stack) and (place == state.aside(stack)) != (steps == stack.last_state):
        card = cards.take(draft, place, [each.face for each in draft.piles[place].cards].index(face))
        if place == state.aside(stack):
            _bring_back(draft, stack, card)
        else:
            cards.place(draft, state.aside(stack), card)
    draft.independent = True
    draft.say(msg("Corrected to: {where}.", where=labelled(draft.faces[face].name, names[steps])))


def _bring_back(draft: Draft, stack: Stack, card: Card) -> None:
    """If the discards have been shuffled since it left, it joins them where they now lie: on top."""
    pile = draft.piles[stack.id]
    if state.JUST_GONE.each(stack.id).of(draft).get(card.face, pile.shuffles) == pile.shuffles:
        cards.place(draft, state.discards(stack), card)
        return
    top = [*takewhile(lambda each: layer_of(each.pool) == layer_of(pile.cards[0].pool), pile.cards)]
    cards.arrange(draft, stack.id, pile.cards[len(top) :])
    handling.stack_on(draft, stack.id, mixing.shuffled(draft, stack.id, [card, *top]))
    draft.say(msg("Shuffled {cards} into {pile}.", cards=draft.faces[card.face].name, pile=stack.name))
