"""Builds a game's opening piles and counters."""

from dataclasses import replace

from companion.engine.messages import msg
from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card, Counter, Face, Naming, Pile, Track, mixed
from companion.games.declarative.setup.layout import Layout, Stack, Stratum
from companion.games.declarative.table import state

_MOST_DRAWS = 999_999


def open_table(layout: Layout, draft: Draft) -> None:
    draft.put(*(score.counter for score in layout.scores))
    for stack in layout.stacks:
        build(draft, stack)
        if stack.deck.counts_rounds:
            draft.put(Counter(state.laps(stack), layout.round_words.name, 1, minimum=1))
        if _sets_aside(layout, stack) and not stack.supply:
            spare = tuple(cards.make(draft, face) for face in stack.aside)
            draft.put(Pile(state.aside(stack), msg("{pile}: set aside", pile=stack.name), spare, face_up=True))
    if layout.phases:
        draft.put(
            Track(state.TRACK, layout.round_words.name, tuple(layout.name(stage.name) for stage in layout.phases))
        )
    for phase in dict.fromkeys(effect.phase for effect in layout.effects if effect.do == "skip"):
        name = msg("{phase}: to be skipped", phase=layout.name(phase))
        draft.put(Counter(state.skips(layout, phase), name, maximum=1))


def build(draft: Draft, stack: Stack) -> None:
    (_bag if stack.deck.bag else _deck)(draft, stack)


def of_cards(stack: Stack, faces: tuple[Face, ...]) -> Stack:
    """A bag, or a pile that is simply shuffled, with other cards."""
    return replace(stack, sources={stack.id: faces}, strata=(Stratum(stack.id, "", (), stack.id, len(faces)),))


def _sets_aside(layout: Layout, stack: Stack) -> bool:
    moves = (each for each in layout.effects if stack.deck.name in (each.pile, each.into))
    needed = any(each.do in ("remove", "insert") or "aside" in (each.to, each.out_of) for each in moves)
    return needed or bool(stack.aside or stack.deck.states) or any(card.once for card in layout.kinds.values())


def _naming(draft: Draft, stack: Stack) -> Naming:
    return "optional" if stack.deck.real == "optional" else "asked" if stack.deck.real else draft.naming


def _bag(draft: Draft, stack: Stack) -> None:
    name, drawn = stack.name, state.drawn(stack)
    tokens = tuple(cards.make(draft, face) for face in stack.order)
    draft.put(
        Pile(stack.id, name, tokens, True, _naming(draft, stack), drawn, drawn, odds=True, bag=True),
        Pile(drawn, msg("{pile}: drawn", pile=name), face_up=True),
        Counter(state.draws(stack), msg("{pile}: draws so far", pile=name), maximum=_MOST_DRAWS),
    )


def _unseen(draft: Draft, face: Face, pool: str) -> Card:
    return cards.make(draft, face, seen=False)._replace(pool=pool)


def _deck(draft: Draft, stack: Stack) -> None:
    deck, name, naming = stack.deck, stack.name, _naming(draft, stack)
    heaps = {source: draft.dice("deal", source).shuffled(faces) for source, faces in stack.sources.items()}
    made: list[Card] = []
    for stratum in stack.strata:
        heap = heaps[stratum.source]
        picked, heaps[stratum.source] = heap[: stratum.picked], heap[stratum.picked :]
        if stratum.id != stack.id:
            taken = [(face, f"{stratum.id}-sure") for face in stratum.sure]
            taken += ((face, stratum.source) for face in picked)
            taken += ((heaps[stratum.second_source].pop(), stratum.second_source) for _ in range(stratum.second_picked))
            layer = draft.dice("deal", stratum.id).shuffled(taken)
            made += (_unseen(draft, face, mixed(stratum.id, source)) for face, source in layer)
        elif deck.shuffle:
            made += (_unseen(draft, face, stack.id) for face in picked)
        else:
            made += (cards.make(draft, face, seen=False) for face in stack.order)
    refill = state.discards(stack) if deck.reshuffle else ""
    draft.put(
        Pile(stack.id, name, tuple(made), False, naming, state.drawn(stack), refill, stack.is_random),
        Pile(state.drawn(stack), msg("{pile}: drawn", pile=name), face_up=True),
        Pile(state.discards(stack), msg("{pile}: discards", pile=name), face_up=True),
    )
    if boxed := tuple(_unseen(draft, face, source) for source, heap in heaps.items() for face in heap):
        draft.put(Pile(f"{stack.id}--box", msg("{pile}: in the box", pile=name), boxed, naming=naming))
