"""What a campaign carries of its game's bag: the tokens, with those that were sealed, and each player's folded counts.

As with a carried pile, the make-up that the last setup gave it is carried too. Where the next setup gives another, as
when a scenario adds a token, the bag changes by that difference.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.engine.campaigns.carried import Amount, Carried, Counts, Thing
from companion.engine.messages import Text, all_of, copies, msg, one_of
from companion.engine.rules import cards
from companion.engine.rules.draft import Draft
from companion.engine.setups.options import counting
from companion.engine.views.view import View
from companion.games.declarative.bag.layout import BagLayout, Count
from companion.games.declarative.bag.state import sealed_in
from companion.games.declarative.file.bag import MOST_TOKENS, MOST_VALUE
from companion.games.declarative.file.wording import player_name
from companion.games.declarative.setup.layout import Layout


def _of_bag(layout: Layout) -> BagLayout:
    assert isinstance(layout, BagLayout)
    return layout


def _ids(layout: BagLayout) -> tuple[str, str]:
    """Of the things that hold its make-up now, and as its last setup gave it."""
    pile = layout.id.replace("-", "_")
    return f"pile_{pile}", f"usual_{pile}"


def _names(layout: BagLayout) -> dict[str, Text]:
    """By id, the tokens that are carried. One that is for one use is not."""
    return {key: token.face.name for key, token in layout.tokens.items() if not token.kind.once}


def _carried_of(layout: BagLayout, counts: Counter[str]) -> dict[str, int]:
    names = _names(layout)
    return dict(Counter(face.id for face in layout.within_limits(counts) if face.id in names))


def _built(layout: BagLayout) -> Counter[str]:
    return Counter(face.id for face in layout.bag.order)


def _due(layout: BagLayout, carried: Carried) -> Counter[str]:
    now, usual = (Counter[str](carried[key]) for key in _ids(layout))
    return Counter(face.id for face in layout.within_limits(now + _built(layout) - usual))


def _listed(layout: BagLayout, counts: Counter[str]) -> Text:
    return all_of(copies(counts[key], token.face.name) for key, token in layout.tokens.items() if counts[key])


def _own_counts(layout: BagLayout) -> Iterator[tuple[str, Count, int]]:
    """Each with its thing's id and its player. They come from the tokens' usual worth, so every setup has them."""
    for token in layout.tokens.values():
        if token.kind.folded and token.kind.per_player:
            count = layout.multiplier(replace(token, worth=token.kind))
            for player in range(1, max(layout.design.players) + 1):
                yield f"count_{count.counter.id}_{player}".replace("-", "_"), count, player


def _span(count: Count) -> tuple[int, int]:
    return max(count.counter.minimum, -MOST_VALUE), min(count.counter.maximum, MOST_VALUE)


def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)


class CarriedBag:
    """It stands in for the carried piles, since a game with a bag has none."""

    def things(self, given: Layout) -> Iterator[Thing]:
        layout = _of_bag(given)
        (now, usual), names = _ids(layout), _names(layout)
        limits = {key: token.kind.limit for key, token in layout.tokens.items() if token.kind.limit}
        yield Counts(now, layout.bag.name, names, most=MOST_TOKENS, limits=limits)
        label = msg("{pile}, as the last setup gave it", pile=layout.bag.name)
        yield Counts(usual, label, names, most=MOST_TOKENS, common=False)
        for key, count, player in _own_counts(layout):
            name = msg("{counter} ({player})", counter=count.counter.name, player=player_name(player))
            start = _within(count.counter.value, *_span(count))
            yield Amount(key, name, counting(*_span(count)), default=start, common=False)

    def start(self, given: Layout) -> dict[str, Any]:
        layout = _of_bag(given)
        return dict.fromkeys(_ids(layout), _carried_of(layout, _built(layout)))

    def bring(self, given: Layout, draft: Draft, carried: Carried) -> None:
        layout = _of_bag(given)
        faces = layout.within_limits(_due(layout, carried))
        cards.arrange(draft, layout.id, [cards.make(draft, face) for face in faces])
        for key, count, player in _own_counts(layout):
            if (counter := draft.counters.get(count.id_for(player))) and key in carried:
                draft.set_count(counter.id, _within(carried[key], counter.minimum, counter.maximum))

    def left(self, given: Layout, view: View) -> dict[str, Any]:
        layout = _of_bag(given)
        in_play = Counter({each.id: each.count for each in view.piles[layout.id].unseen})
        in_play.update(card.id for card in sealed_in(layout, view))
        now, usual = _ids(layout)
        found: dict[str, Any] = {now: _carried_of(layout, in_play), usual: _carried_of(layout, _built(layout))}
        for key, count, player in _own_counts(layout):
            if count.id_for(player) in view.counters:
                found[key] = _within(view.count(count.id_for(player)), *_span(count))
        return found

    def lines(self, given: Layout, carried: Carried) -> Iterator[Text]:
        """How it differs from what the setup's own page says."""
        layout = _of_bag(given)
        pile, built, due = layout.bag.name, _built(layout), _due(layout, carried)
        if added := _listed(layout, due - built):
            yield msg("{pile}: add {cards} to what the setup lists.", pile=pile, cards=added)
        if removed := _listed(layout, built - due):
            yield msg("{pile}: leave out {cards}.", pile=pile, cards=removed)
        yield msg("Any sealed token goes back in.")
        if spent := one_of(token.face.name for token in layout.tokens.values() if token.kind.once):
            yield msg("No {tokens} is carried over.", tokens=spent)
