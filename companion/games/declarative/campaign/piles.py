"""The piles whose make-up goes from one table to the next.

Beside each is carried the make-up that its last setup gave it. Where the next setup gives another, as when a scenario
adds a token, the pile changes by that difference.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from companion.engine.campaigns.carried import Carried, Counts, Thing
from companion.engine.messages import Text, all_of, copies, msg
from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Face
from companion.engine.views.view import View
from companion.games.declarative.file.campaign import CampaignSpec, CarriedPileSpec
from companion.games.declarative.file.shapes import MOST_CARDS
from companion.games.declarative.file.table_parts import PileSpec, entries
from companion.games.declarative.reading.spans import Spans
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import dealing, state


def _ids(layout: Layout, name: str) -> tuple[str, str]:
    """Of the things that hold its make-up now, and as its last setup gave it."""
    pile = layout.design.pile_id(name).replace("-", "_")
    return f"pile_{pile}", f"usual_{pile}"


def _deck(layout: Layout, name: str) -> PileSpec:
    return next(deck for deck in layout.design.piles if deck.name == name)


def _names(layout: Layout, pile: CarriedPileSpec) -> dict[str, Text]:
    """By id, the cards that are carried."""
    ids = layout.design.card_ids[pile.name]
    every = (card for each in _deck(layout, pile.name).lists() for card in entries(each))
    return {ids[card.name]: layout.card_name(card) for card in every if card.name not in pile.except_}


def _usual(layout: Layout, pile: CarriedPileSpec, stack: Stack) -> Counter[str]:
    names = _names(layout, pile)
    return Counter(face.id for face in stack.order if face.id in names)


def _faces(layout: Layout, stack: Stack) -> dict[str, Face]:
    """A card that only other setups have looks as it first does in the file."""
    every = [card for each in stack.deck.lists() for card in entries(each)]
    faces = (layout.face(stack.deck, card) for card in (*reversed(every), *layout.applying(every)))
    return {face.id: face for face in faces}


def _in_play(stack: Stack, view: View) -> Counter[str]:
    """Of a pile and its drawn cards and discards. What is set aside is out."""
    found, unseen = Counter[str](), set[str]()
    for pile in (view.piles[key] for key in state.in_play(stack) if key in view.piles):
        found.update(card.id for card in pile.cards)
        unseen.update(source for layer in pile.pools if layer for source in view.layers[layer])
    for each in (each for source in unseen for each in view.pools[source]):
        found[each.id] += each.count
    return found


@dataclass(frozen=True)
class CarriedPiles:
    spec: CampaignSpec

    def things(self, layout: Layout) -> Iterator[Thing]:
        for pile in self.spec.carried_piles:
            (now, usual), name, names = _ids(layout, pile.name), layout.name(pile.name), _names(layout, pile)
            most = MOST_CARDS // max(1, len(names))
            yield Counts(now, name, names, most=max(most, *_most_usual(layout, pile)))
            label = msg("{pile}, as the last setup gave it", pile=name)
            yield Counts(usual, label, names, most=MOST_CARDS, common=False)

    def _at_table(self, layout: Layout) -> Iterator[tuple[CarriedPileSpec, Stack]]:
        return ((pile, stack) for pile in self.spec.carried_piles if (stack := layout.stack(pile.name)))

    def start(self, layout: Layout) -> dict[str, Any]:
        at_table = self._at_table(layout)
        return {key: dict(_usual(layout, pile, stack)) for pile, stack in at_table for key in _ids(layout, pile.name)}

    def _due(self, layout: Layout, pile: CarriedPileSpec, stack: Stack, carried: Carried) -> Counter[str]:
        now, usual = (Counter[str](carried[key]) for key in _ids(layout, pile.name))
        return now + _usual(layout, pile, stack) - usual

    def bring(self, layout: Layout, draft: Draft, carried: Carried) -> None:
        for pile, stack in self._at_table(layout):
            usual, due = _usual(layout, pile, stack), self._due(layout, pile, stack, carried)
            if due == usual:
                continue
            faces, built = _faces(layout, stack), Counter(face.id for face in stack.order)
            order = _spread(faces, layout.design.card_ids[pile.name], built + due - usual)
            whole = dealing.of_cards(stack, order)
            dealing.build(draft, whole)
            if state.aside(stack) in draft.piles:
                spare = Counter(face.id for face in stack.aside) + usual - due
                aside = _spread(faces, layout.design.card_ids[pile.name], spare)
                cards.arrange(draft, state.aside(stack), [cards.make(draft, face) for face in aside])

    def left(self, layout: Layout, view: View) -> dict[str, Any]:
        found: dict[str, Any] = {}
        limits = {thing.id: thing for thing in self.things(layout) if isinstance(thing, Counts)}
        for pile, stack in self._at_table(layout):
            (now, usual), counts = _ids(layout, pile.name), _in_play(stack, view)
            found[now] = {key: min(counts[key], limits[now].most) for key in limits[now].names if counts[key]}
            found[usual] = dict(_usual(layout, pile, stack))
        return found

    def lines(self, layout: Layout, carried: Carried) -> Iterator[Text]:
        """How each differs from what the setup's own page says."""
        for pile, stack in self._at_table(layout):
            usual, due, names = (
                _usual(layout, pile, stack),
                self._due(layout, pile, stack, carried),
                _names(layout, pile),
            )
            if due - usual:
                yield msg(
                    "{pile}: add {cards} to what the setup lists.", pile=stack.name, cards=_listed(names, due - usual)
                )
            if usual - due:
                yield msg("{pile}: leave out {cards}.", pile=stack.name, cards=_listed(names, usual - due))


def _most_usual(layout: Layout, pile: CarriedPileSpec) -> list[int]:
    """For each card, the most that any setup has of it."""
    spans, most = Spans(layout.design), Counter[str]()
    for card in entries(_deck(layout, pile.name).cards):
        most[card.name] += spans.of(card.count)[1]
    return [0, *most.values()]


def _spread(faces: Mapping[str, Face], ids: Mapping[str, str], counts: Counter[str]) -> tuple[Face, ...]:
    return tuple(faces[key] for key in ids.values() for _ in range(counts[key]))


def _listed(names: Mapping[str, Text], counts: Counter[str]) -> Text:
    return all_of(copies(counts[key], name) for key, name in names.items() if counts[key])
