"""Which odds a game asks for, from a View alone, and when they can't be exact."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from companion.engine.tables.parts import BLURRED
from companion.engine.tables.parts import Counter as Count
from companion.engine.views.odds import chance_that, in_any, total_reaches, within_heap, within_layers
from companion.engine.views.view import PileView, View
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.reading import bounds
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import state


def _staying(layout: Layout, faces: Iterable[str]) -> Counter[str]:
    """Those of the cards just drawn that are not set aside."""
    return Counter(face for face in faces if not (face in layout.kinds and layout.kinds[face].once))


def _bag(layout: Layout, stack: Stack, view: View) -> Counter[str]:
    """What it will hold at the next draw."""
    drawn = _staying(layout, (card.id for card in view.piles[state.drawn(stack)].cards))
    return Counter(card.id for card in view.piles[stack.id].cards) + drawn


def _is_lost(view: View, layers: Sequence[str]) -> bool:
    unnamed = {layer for pile in view.piles.values() if pile.face_up for layer in pile.pools if layer}
    doubtful = {source for layer in unnamed for source in view.layers[layer]}
    return any(layer.startswith(BLURRED) or view.layers[layer].keys() & doubtful for layer in layers)


def _changes(effect: Effect, stack: Stack, refills: bool) -> bool:
    """Whether it could change what comes next. The discards count only where the pile `refills` from them."""
    if stack.deck.name not in (effect.pile, effect.into) or effect.do == "look":
        return False
    if effect.do == "draw":
        return effect.bottom
    takes_a_spare = effect.do in ("move", "remove") and effect.out_of in ("", "discards", "aside")
    return refills or not (takes_a_spare and effect.to in ("", "discards", "aside"))


def within(layout: Layout, stack: Stack, view: View, draws: int) -> dict[str, Fraction] | None:
    """For each card that could come, the chance of at least one in so many draws.

    None where that can't be exact, as when an earlier one of those cards could change the pile.
    """
    refills = stack.deck.bag or draws > view.piles[stack.id].count
    if refills and state.follows_states(layout, stack, view):
        return None
    sets_off = (*(card.effects for card in layout.kinds.values()), *(each.deck.if_short for each in layout.stacks))
    if draws > 1 and any(_changes(effect, stack, refills) for effects in sets_off for effect in effects):
        earlier = (layout.kinds.get(face) for face in _as_it_lies(layout, stack, view, draws - 1) or ())
        effects = (effect for card in earlier if card for effect in card.effects)
        if any(effect.do == "draw" or _changes(effect, stack, refills) for effect in effects):
            return None
    return _as_it_lies(layout, stack, view, draws)


def _as_it_lies(layout: Layout, stack: Stack, view: View, draws: int) -> dict[str, Fraction] | None:
    pile = view.piles[stack.id]
    if pile.bag:
        if any(pile.pools) or any(view.piles[state.drawn(stack)].pools):
            return None
        return within_heap(_bag(layout, stack, view), draws)
    reached = Counter(layer for layer in pile.pools[:draws] if layer)
    if not stack.is_random or _is_lost(view, list(reached)):
        return None
    layers = [(view.layers[layer], drawn) for layer, drawn in reached.items()]
    sources = {key: {each.id: each.count for each in view.pools[key]} for layer, _ in layers for key in layer}
    parts = [within_layers(layers, sources), {card.id: Fraction(1) for card in pile.cards if card.position < draws}]
    if draws > pile.count and stack.deck.reshuffle:
        if (refill := _refill(layout, stack, view)) is None:
            return None
        parts.append(within_heap(refill, draws - pile.count))
    return {face: chance for face, chance in in_any(parts).items() if face}


def _refill(layout: Layout, stack: Stack, view: View) -> Counter[str] | None:
    """What the next reshuffle will take. Cards still in the pile count under "", as they'd have come already."""
    drawn, discards = view.piles[state.drawn(stack)], view.piles[state.discards(stack)]
    if any(drawn.pools) or any(discards.pools):
        return None
    heap = _staying(layout, (card.id for card in drawn.cards))
    heap.update(card.id for card in discards.cards)
    if stack.deck.reshuffle == "at-once" and (left := view.piles[stack.id].count):
        if any(card.once for card in layout.kinds.values()):
            return None
        heap[""] = left
    return heap


def worth(layout: Layout, face: str, counters: Mapping[str, Count]) -> int | None:
    """None for a card that always fails. One with no value is worth 0."""
    card = layout.kinds.get(face)
    if card is None or card.value is None:
        return 0
    if card.value == "fail":
        return None
    return layout.amount(card.value) * (layout.quantity(card.per, counters) if card.per else 1)


def _heap(layout: Layout, stack: Stack, view: View) -> Mapping[str, int] | None:
    """All that the next draw could come from, where each of them is as likely as any other."""
    pile: PileView = view.piles[stack.id]
    if pile.bag:
        return _bag(layout, stack, view)
    if not pile.count:
        return _refill(layout, stack, view) if stack.deck.reshuffle else None
    if pile.odds and len(set(pile.pools)) == 1 and len(view.layers.get(pile.pools[0], ())) == 1:
        heap = {each.id: each.count for each in pile.unseen}
        return heap if sum(n for face, n in heap.items() if _again(layout, face)) < pile.count else None
    return None


def _again(layout: Layout, face: str) -> bool:
    return face in layout.kinds and layout.kinds[face].again


def reached(layout: Layout, stack: Stack, view: View, marks: Sequence[int]) -> list[Fraction] | None:
    """The chance that one draw, with the cards that draw again, is worth each mark or more. Raises `TooMuchWork`."""
    pile = view.piles[stack.id]
    if pile.bag and (any(pile.pools) or any(view.piles[state.drawn(stack)].pools)):
        return None
    if not (heap := _heap(layout, stack, view)):
        if not pile.odds or pile.bag or any(_again(layout, face) for face in pile.odds):
            return None
        return [chance_that(pile.odds, partial(_is_worth, layout, view, mark)) for mark in marks]
    if all(_again(layout, face) for face in heap) or any(_upsets_a_total(layout, stack, face) for face in heap):
        return None
    again, last, failing = Counter[int](), Counter[int](), 0
    for face, copies in heap.items():
        if (value := worth(layout, face, view.counters)) is None:
            failing += copies
        else:
            (again if _again(layout, face) else last)[value] += copies
    return total_reaches(marks, again, last, failing, bounds.most_runs(layout.design))


def _is_worth(layout: Layout, view: View, mark: int, face: str) -> bool:
    value = worth(layout, face, view.counters)
    return value is not None and value >= mark


def _upsets_a_total(layout: Layout, stack: Stack, face: str) -> bool:
    """A card that draws again and changes the pile before the next one comes."""
    return _again(layout, face) and any(_changes(each, stack, stack.deck.bag) for each in layout.kinds[face].effects)
