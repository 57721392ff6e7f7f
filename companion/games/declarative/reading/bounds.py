"""The work that a file may ask for. A new file past a bound is refused; a stored one is held to it as it is played."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from companion.engine.messages import msg
from companion.engine.views.odds import runs
from companion.games.declarative.file.braces import MOST_TEXT
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import numbered
from companion.games.declarative.file.shapes import MOST_DRAWN, ONE
from companion.games.declarative.file.table_parts import Effect, PileSpec, entries
from companion.games.declarative.reading.checking import Checker

MOST_RUNS = 5000
"""The different runs of cards with `again`, by length and total. A game's piles with `reach` share them evenly."""
MOST_STEPS = 100
"""Effects, and cards drawn, for one tap."""
MOST_HANDLED = 50_000
"""For one tap. A shuffle, and each card that is looked at or moved, goes through all the cards on the table."""
MOST_LOGGED = 20_000
"""Characters in the log, after which a tap stops."""

_LIGHTEST = 600
_APART = 100_000
"""More than any run of one kind can come to, so that multiples of its powers never have equal sums by chance."""


def weight(data: Mapping[str, Any], characters: int, cards: int) -> int:
    """See `Game.weight`. The values that are not chosen cost a setup next to nothing."""
    used = {name: value for name, value in data.items() if name not in ("options", "picks", "lists", "limits")}
    passed_over = 0
    if (bag := used.get("bag")) and isinstance(bag.get("setups"), list):
        # Of most of these a setup only tests the condition, which is far less work than wording a text as long.
        used["bag"] = {**bag, "setups": []}
        passed_over = len(json.dumps([[each.get("when"), each.get("unless")] for each in bag["setups"]])) // 2
    return _LIGHTEST + len(json.dumps(used, ensure_ascii=False)) + passed_over + min(characters, MOST_TEXT) + cards


def copies_of(design: Design, deck: PileSpec) -> int:
    """At most."""
    return design.players[-1] if deck.per_player else 1


def most_runs(design: Design) -> int:
    """For one pile."""
    return MOST_RUNS // max(1, sum(copies_of(design, deck) for deck in design.piles if deck.reach))


def _again_at_worst(check: Checker, deck: PileSpec) -> Counter[int]:
    """Stand-in values, whose sums differ wherever the real ones could, whatever the counters and the choices."""
    scales: dict[str, int] = {}
    copies, powers = Counter[int](), (_APART**n for n in count())
    cards = [card for each in deck.lists() for card in entries(each) if card.again]
    seeds = entries(deck.into_each)
    for card in cards:
        if card.value == "fail":
            continue
        is_fixed = card.value is None or isinstance(card.value, int)
        kind = json.dumps([card.per, None if is_fixed else card.value])
        if kind not in scales:
            scales[kind] = next(powers)
        factor: Any = (card.value or 0) if is_fixed else 1
        parts = check.spans.of(deck.split)[1] if card in seeds else 1
        copies[factor * scales[kind]] += check.spans.of(card.count)[1] * parts
    return copies


def handlings(effect: Effect, cards: int) -> int:
    """How often an effect whose count comes to so many `cards` goes through the table."""
    if effect.do in ("look", "reorder", "move", "remove", "insert"):
        return cards
    return 1 if effect.do in ("shuffle", "reshuffle", "keep", "restore", "stray") else 0


def _most_handlings(check: Checker, effect: Effect) -> int:
    design = check.design
    is_repeated = bool(effect.who) or not design.players_own.isdisjoint((effect.pile, effect.into))
    times = design.players[-1] if is_repeated and effect.who != ONE else 1
    return times * handlings(effect, MOST_DRAWN if design.is_live(effect.count) else check.spans.of(effect.count)[1])


def lists_of_effects(design: Design) -> Iterator[tuple[str, tuple[Effect, ...]]]:
    yield "opening", design.opening
    yield from ((f"{path}.effects", each.effects) for path, each in numbered("buttons", design.buttons))
    yield from ((f"{path}.effects", each.effects) for path, each in numbered("phases", design.phases))
    for path, deck in numbered("piles", design.piles):
        yield f"{path}.if_short", deck.if_short
        yield from ((f"{path}.cards", card.effects) for cards in deck.lists() for card in entries(cards))


def check_work(check: Checker, design: Design, cards: int) -> None:
    """Of a design that has been read, and holds so many `cards` at most."""
    for path, deck in numbered("piles", design.piles):
        if deck.reach and runs(_again_at_worst(check, deck), most := most_runs(design)) is None:
            check.too_much(
                f"{path}.reach",
                msg(
                    "{field}: the odds would take too much work: the cards with again can make more than the limit of "
                    "{most:,} different runs. Give fewer of them different values or counters, or leave out reach.",
                    most=most,
                ),
            )
    for path, effects in lists_of_effects(design):
        if (handled := cards * sum(_most_handlings(check, effect) for effect in effects)) > MOST_HANDLED:
            check.too_much(
                path,
                msg(
                    "{field}: one tap would go through {cards:,} cards, and the limit is {most:,}. Move fewer.",
                    cards=handled,
                    most=MOST_HANDLED,
                ),
            )
