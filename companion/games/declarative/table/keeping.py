"""Of the cards just drawn, which are kept."""

from companion.engine.messages import msg
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import handling, odds, state

_FAILS = -(10**9)


def candidates(layout: Layout, draft: Draft, stack: Stack) -> list[Card]:
    """In the order drawn. A card with `again` isn't one of the draw's number, and stays whatever is kept."""
    named = (card for card in draft.piles[state.drawn(stack)].cards[::-1] if card.seen)
    return [card for card in named if not (card.face in layout.kinds and layout.kinds[card.face].again)]


def best(layout: Layout, draft: Draft, among: list[Card], count: int, end: str) -> list[Card]:
    """The "highest" or the "lowest". Of two that are worth the same, it is the first drawn."""

    def rank(card: Card) -> int:
        worth = odds.worth(layout, card.face, draft.counters)
        return (_FAILS if worth is None else worth) * (-1 if end == "highest" else 1)

    return sorted(among, key=rank)[:count]


def chosen(draft: Draft, stack: Stack, among: list[Card], count: int) -> list[Card]:
    """Players are asked only where their answer makes a difference."""
    left, kept = list(among), list[Card]()
    while len(kept) < count < len(among):
        faces = [card.face for card in left]
        answers = handling.answers_for(draft, faces)
        question = msg("Which do you keep from {pile}?", pile=stack.name)
        kept.append(left.pop(faces.index(draft.args.card(question, answers, len(answers) > 1) or faces[0])))
    return kept if count < len(among) else left
