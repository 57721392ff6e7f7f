"""Shuffles that keep the odds exact where a layer has several sources, such as three sure cards and five spares."""

from collections import defaultdict
from collections.abc import Sequence

from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.tables.knowledge import linked
from companion.engine.tables.parts import BLURRED, Card, layer_of, mixed, source_of


def shuffled(draft: Draft, pile_id: str, lifted: Sequence[Card], known_as: str = "") -> list[Card]:
    """Some cards that are in no pile just now, as one unseen layer for this pile."""
    layer = pooled(draft, cards.lose_track(draft, lifted))
    return [card._replace(seen=False) for card in cards.in_shuffled_order(draft, pile_id, layer, known_as)]


def pooled(draft: Draft, lifted: Sequence[Card]) -> list[Card]:
    """Some cards that are in no pile just now, in the pools that they have once nobody knows which is which."""
    hidden = [card for card in lifted if not cards.is_known(draft, card)]
    layers = {layer_of(card.pool) for card in hidden}
    if len(layers) == 1 and len(hidden) == len(lifted):
        return hidden
    draft.next_uid += 1
    fresh, rest = f"shuffle-{draft.next_uid}", cards.all_unseen(draft)
    sources: defaultdict[str, set[str]] = defaultdict(set)
    for card in (*hidden, *rest):
        sources[layer_of(card.pool)].add(source_of(card.pool))
    parted = {layer for card in rest if (layer := layer_of(card.pool)) in layers and len(sources[layer]) > 1}
    shared = {source_of(card.pool) for card in hidden} & {source_of(card.pool) for card in rest}
    if not parted and not shared:
        return [card._replace(pool=fresh) for card in lifted]

    def source(card: Card) -> str:
        is_shared = not cards.is_known(draft, card) and source_of(card.pool) in shared
        return source_of(card.pool) if is_shared else f"{fresh}-sure"

    outside = (card for card in rest if source(card) in shared)
    origins = {(card.face, source(card)) for card in (*lifted, *outside)}
    is_told_by_face = len(origins) == len(dict(origins))
    if not parted and is_told_by_face and not any(each.startswith(BLURRED) for each in shared):
        return [card._replace(pool=mixed(fresh, source(card))) for card in lifted]
    _blur(draft, linked((card.pool for card in (*hidden, *rest)), layers), BLURRED + fresh)
    return [card._replace(pool=BLURRED + fresh) for card in lifted]


def _blur(draft: Draft, layers: set[str], pool: str) -> None:
    for pile in list(draft.piles.values()):
        lost = {card.uid for card in pile.cards if not cards.is_known(draft, card) and layer_of(card.pool) in layers}
        if lost:
            cards.arrange(draft, pile.id, (c._replace(pool=pool) if c.uid in lost else c for c in pile.cards))
