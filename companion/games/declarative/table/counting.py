"""Real cards of two kinds, of which only one matters: the players say how many of it came.

What they say stands, even where the app's count of the deck didn't allow for it. The count is then mended.
"""

from itertools import groupby
from typing import NamedTuple

from companion.engine.messages import Text, msg
from companion.engine.rules import cards
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card, Face, layer_of, mixed, source_of
from companion.engine.views.view import View
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import handling, state


class Kinds(NamedTuple):
    counted: Face
    other: Face


def kinds_of(layout: Layout, stack: Stack) -> Kinds | None:
    if stack.deck.real is not True or stack.deck.bag or stack.deck.states or len(stack.cards) != 2:
        return None
    other, counted = sorted(stack.cards, key=lambda face: not _is_plain(layout, face))
    is_counted = _is_plain(layout, other) and not _is_plain(layout, counted) and not layout.kinds[counted.id].again
    return Kinds(counted, other) if is_counted else None


def _is_plain(layout: Layout, face: Face) -> bool:
    return handling.does_nothing(layout, face.id) and not face.text


def possible(kinds: Kinds, stack: Stack, view: View, count: int) -> range:
    """How many may come among so many cards, however the deck was stacked. None, if it has to be told card by card."""
    pile = view.piles[stack.id]
    if count < 2 or pile.count < count or not all(pile.pools[:count]):
        return range(0)
    left = {kinds.counted.id: 0, kinds.other.id: 0}
    for layer, size in ((layer, len([*run])) for layer, run in groupby(sorted(filter(None, pile.pools)))):
        for face in left:
            held = (
                min(taken, each.count)
                for source, taken in view.layers[layer].items()
                for each in view.pools[source]
                if each.id == face
            )
            left[face] += min(size, sum(held))
    return range(max(0, count - left[kinds.other.id]), min(count, left[kinds.counted.id]) + 1)


def label(kinds: Kinds, number: int) -> Text:
    name = kinds.counted.name
    return msg("{count} × {name}", count=number, name=name) if number else msg("No {card}", card=name)


def ask(kinds: Kinds, draft: Draft, stack: Stack, count: int, notes: list[Text]) -> None:
    """Names the top cards where they lie."""
    numbers = possible(kinds, stack, draft.view(), count)
    answers = [Answer(number, label(kinds, number), kinds.counted.tone if number else "") for number in numbers]
    question = msg("{card}: how many came from {pile}?", card=kinds.counted.name, pile=stack.name)
    with handling.asking(question, notes):
        came = int(draft.args.choice("came", question, answers))
    faces = _in_order(kinds, draft, draft.piles[stack.id].cards[:count], came)
    surprises = [not _name(draft, stack.id, position, face) for position, face in enumerate(faces)]
    if any(surprises):
        draft.say(msg("The count of {pile} didn't allow for that, and has been put right.", pile=stack.name))


def _in_order(kinds: Kinds, draft: Draft, run: tuple[Card, ...], came: int) -> list[str]:
    """Each layer gives those that it must, and then as many as it can. Any more lie last."""
    layers = [[*alike] for _, alike in groupby(run, lambda card: layer_of(card.pool))]
    must = [max(0, len(each) - handling.most_of(draft, each[0], kinds.other.id)) for each in layers]
    can = [min(len(each), handling.most_of(draft, each[0], kinds.counted.id)) for each in layers]
    given = [0] * len(layers)
    for limits, step in ((must, 1), (can, 1), ([*map(len, layers)], -1)):
        for n in range(len(layers))[::step]:
            given[n] += max(0, min(limits[n] - given[n], came - sum(given)))
    return [
        kinds.counted.id if place < number else kinds.other.id
        for each, number in zip(layers, given, strict=True)
        for place in range(len(each))
    ]


def _nearest(draft: Draft, pile_id: str, face: str, start: int) -> int | None:
    """The highest place from `start` down at which that card could lie unseen."""
    tried = set()
    for position, card in list(enumerate(draft.piles[pile_id].cards))[start:]:
        if not cards.is_known(draft, card) and layer_of(card.pool) not in tried:
            if any(each.value == face for each in cards.could_be(draft, card)):
                return position
            tried.add(layer_of(card.pool))
    return None


def _name(draft: Draft, pile_id: str, position: int, face: str) -> bool:
    """False if the card there couldn't be that one. It then changes places with the nearest that could."""
    found = _nearest(draft, pile_id, face, position)
    if found is None:
        return False
    named = cards.turn_up_as(draft, pile_id, found, face)
    if found != position:
        displaced = draft.piles[pile_id].cards[position]
        _lay(draft, pile_id, position, named)
        _lay(draft, pile_id, found, _in_layer(draft, displaced, layer_of(named.pool)))
    return found == position


def _lay(draft: Draft, pile_id: str, position: int, card: Card) -> None:
    cards.take(draft, pile_id, position)
    cards.place(draft, pile_id, card, position)


def _in_layer(draft: Draft, card: Card, layer: str) -> Card:
    """A card whose face is certain, as an unseen one of that layer. A layer has one source for each face."""
    pools = {source_of(other.pool): other.pool for _, _, other in cards.unseen(draft, layer)}
    holders = {source_of(other.pool) for other in cards.all_unseen(draft) if other.face == card.face}
    alike = (pool for source, pool in sorted(pools.items()) if source in holders)
    return card._replace(pool=next(alike, mixed(layer, source_of(card.pool))), seen=False)


def stray(layout: Layout, draft: Draft, stack: Stack, face: str) -> Card | None:
    """The nearest such card is drawn. A plain one of the last draw, which it must have been, takes its place."""
    if (found := _nearest(draft, stack.id, face, 0)) is None:
        return None
    card, drawn = cards.turn_up_as(draft, stack.id, found, face), draft.piles[state.drawn(stack)].cards
    cards.take(draft, stack.id, found)
    plain = (n for n, each in enumerate(drawn) if each.seen and _is_plain(layout, draft.faces[each.face]))
    if (mistaken := next(plain, None)) is not None:
        back = cards.take(draft, state.drawn(stack), mistaken)
        draft.next_uid += 1
        cards.place(draft, stack.id, _in_layer(draft, back._replace(uid=draft.next_uid), layer_of(card.pool)), found)
    cards.place(draft, state.drawn(stack), card)
    return card
