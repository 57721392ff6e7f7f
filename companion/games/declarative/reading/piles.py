"""Checks a pile: its cards, and that its ways of being built and drawn go together."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any

from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.engine.text.ids import identity
from companion.engine.text.parsing import slug
from companion.games.declarative.file.conditions import tables_in
from companion.games.declarative.file.faults import NameIndex, distinct, fault, numbered
from companion.games.declarative.file.shapes import MOST_CARDS, MOST_DRAWN
from companion.games.declarative.file.table_parts import CardSpec, LayerSpec, PileSpec, entries
from companion.games.declarative.reading.bounds import copies_of
from companion.games.declarative.reading.checking import NOT_A_COUNTER, NOT_A_PILE, Checker
from companion.games.declarative.reading.effects import EffectReader

FAIL = "fail"
_CARDS = (0, MOST_CARDS)
_MOST_PARTS, _MOST_KINDS, _MOST_AGAIN = 20, 24, 24
_NOT_FOR_A_BAG = ("remove", "layers", "split", "reshuffle", "shuffle")


def _look(card: CardSpec) -> CardSpec:
    return replace(card, name="", count=1, when={}, unless={})


class PileReader:
    def __init__(self, checker: Checker, effects: EffectReader, deck: PileSpec, path: str) -> None:
        self.check, self.effects, self.deck, self.path = checker, effects, deck, path
        self._spelling: dict[tuple[str, ...], str] = {}
        self._kinds: dict[str, list[CardSpec]] = {}

    def read(self) -> PileSpec:
        deck, path, check = self.deck, self.path, self.check
        deck = check.part(deck, path, remove=_CARDS, split=(0, _MOST_PARTS))
        deck = replace(
            deck,
            cards=self._cards(deck.cards, f"{path}.cards"),
            into_each=self._cards(deck.into_each, f"{path}.into_each"),
            layers=tuple(self._layer(each, where) for where, each in numbered(f"{path}.layers", deck.layers)),
            aside=self._cards(deck.aside, f"{path}.aside"),
            reshuffle=True if deck.reshuffle == "on-need" else deck.reshuffle,
            if_short=self.effects.effects(deck.if_short, f"{path}.if_short", deck),
            within=None if deck.within is None else self._within(deck),
            supply=deck.supply and self._supply(deck),
        )
        names = NameIndex.of(deck.card_names)
        unknown = msg("{field}: {name} is not a card of this pile.")
        watch = (names.find(name, where, unknown) for where, name in numbered(f"{path}.watch", deck.watch))
        self._check_together(deck)
        if deck.states:
            self._check_states(deck)
        if deck.counts_rounds and deck.per_player:
            raise fault(f"{path}.counts_rounds", msg("{field}: only a shared pile can count the rounds."))
        if deck.counts_rounds and (check.design.phases or deck.reshuffle not in (True, "at-once")):
            raise fault(f"{path}.counts_rounds", msg("{field}: it needs reshuffle, in a game with no phases."))
        return replace(deck, watch=tuple(watch))

    def _check_states(self, deck: PileSpec) -> None:
        path = f"{self.path}.states"
        distinct(numbered(path, deck.states))
        if len(deck.states) < 2:
            raise fault(path, msg("{field}: list the state in which the cards start, and at least one more."))
        if deck.bag or deck.aside or deck.supply:
            raise fault(path, msg("{field}: it doesn't go with bag, aside or supply."))
        if most_cards(self.check, replace(deck, per_player=False)) > len(deck.card_names):
            raise fault(path, msg("{field}: each card stands for one thing, so there must be one of each name."))

    def _within(self, deck: PileSpec) -> object:
        return self.effects.play.quantity(deck.within, f"{self.path}.within", (1, MOST_DRAWN), deck.per_player)

    def _supply(self, deck: PileSpec) -> str:
        path = f"{self.path}.supply"
        name = self.check.piles.find(deck.supply, path, NOT_A_PILE)
        supply = next(each for each in self.check.design.piles if each.name == name)
        if supply.cards or supply.layers or supply.supply or supply.per_player:
            raise fault(path, msg("{field}: a supply is one shared pile, with all its cards in aside."))
        if deck.aside:
            raise fault(f"{self.path}.aside", msg("{field}: with a supply, list these cards there."))
        if bool(supply.real) != bool(deck.real):
            raise fault(path, msg("{field}: a card can't move between real cards and a pile that the app deals."))
        return name

    def _cards(self, cards: tuple[CardSpec | str, ...], path: str) -> tuple[CardSpec | str, ...]:
        found = (self._card(entry, where) for where, entry in numbered(path, entries(cards)))
        return tuple(card.name if card == CardSpec(card.name) else card for card in found)

    def _card(self, entry: CardSpec, path: str) -> CardSpec:
        if not identity(entry.name):
            raise fault(path, msg("{field}: {name} needs a letter, a digit or a sign in it.", name=quoted(entry.name)))
        value: Any = entry.value
        if value is not None:
            value = FAIL if slug(str(value)) == FAIL else self.check.amount(value, f"{path}.value", (-99, 99))
        if entry.per and value in (None, FAIL):
            raise fault(f"{path}.per", msg("{field}: it multiplies value, which needs a number."))
        card: CardSpec = replace(
            self.check.part(entry, path, count=_CARDS),
            name=self._spelling.setdefault(identity(entry.name), entry.name),
            value=value,
            per=entry.per and self.check.counters.find(entry.per, f"{path}.per", NOT_A_COUNTER),
            effects=self.effects.effects(entry.effects, f"{path}.effects", self.deck),
        )
        self._check_one_look(card, path)
        return card

    def _check_one_look(self, card: CardSpec, path: str) -> None:
        """Entries of one name may differ only where no setup has both. Those alike are kept as one, with the
        conditions that they share."""
        kinds = self._kinds.setdefault(card.name, [])
        for other in kinds:
            if _look(other) != _look(card) and not self._exclude(card, other):
                raise fault(
                    path,
                    msg(
                        "{field}: {name} is in this pile already, with another colour, text or effect.",
                        name=quoted(card.name),
                    ),
                )
        for n, other in enumerate(kinds):
            if _look(other) == _look(card) and (other.when == card.when or len(kinds) >= _MOST_KINDS):
                kinds[n] = other if other.when == card.when else replace(other, when={})
                return
        if len(kinds) >= _MOST_KINDS:
            raise fault(
                path, msg("{field}: {name} comes in more than {most} forms.", name=quoted(card.name), most=_MOST_KINDS)
            )
        kinds.append(card)

    def _exclude(self, card: CardSpec, other: CardSpec) -> bool:
        return all(self._apart(ours, theirs) for ours in tables_in(card.when) for theirs in tables_in(other.when))

    def _apart(self, ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> bool:
        def words(key: str, match: Any) -> Set[str]:
            pool = self.check.design.pools.get(key)
            return pool.fitting(match) if pool else set(match)

        shared = ours.keys() & theirs.keys() & self.check.options.keys()
        return any(words(key, ours[key]).isdisjoint(words(key, theirs[key])) for key in shared)

    def _layer(self, given: LayerSpec, path: str) -> LayerSpec:
        layer: LayerSpec = replace(
            self.check.part(given, path, pick=_CARDS, second_pick=_CARDS),
            cards=self._cards(given.cards, f"{path}.cards"),
            pool=self._cards(given.pool, f"{path}.pool"),
            second_pool=self._cards(given.second_pool, f"{path}.second_pool"),
        )
        if bool(layer.second_pool) != bool(layer.second_pick) or (layer.second_pool and not layer.pool):
            raise fault(
                f"{path}.second_pool", msg("{field}: second_pool goes with second_pick, and with a first pool.")
            )
        _check_apart(layer.second_pool, (*layer.cards, *layer.pool), f"{path}.second_pool")
        if layer.pool and not layer.pick:
            raise fault(f"{path}.pick", msg("{field}: say how many are picked from the pool."))
        if layer.pick and not (layer.pool or self.deck.cards):
            raise fault(f"{path}.pool", msg("{field}: list the cards to pick from, here or as the pile's cards."))
        if not (layer.cards or layer.pick):
            raise fault(path, msg("{field}: a layer needs cards, or some to pick."))
        if layer.pick:
            _check_apart(layer.cards, layer.pool or self.deck.cards, f"{path}.cards")
        return layer

    def _check_together(self, deck: PileSpec) -> None:
        path, usual = self.path, PileSpec(deck.name)
        if not (deck.cards or deck.layers or deck.aside):
            raise fault(f"{path}.cards", msg("{field}: a pile needs at least one card."))
        for name in _NOT_FOR_A_BAG if deck.bag else ():
            if getattr(deck, name) != getattr(usual, name):
                raise fault(
                    f"{path}.{name}", msg("{field}: a bag has no order and its tokens go back, so leave this out.")
                )
        if deck.reshuffle and deck.when_empty:
            raise fault(f"{path}.when_empty", msg("{field}: a pile that is reshuffled never runs out."))
        if deck.remove and not deck.shuffle:
            raise fault(f"{path}.remove", msg("{field}: only a shuffled pile can lose cards unseen."))
        if not deck.shuffle and (deck.split or any(layer.pick and not layer.pool for layer in deck.layers)):
            raise fault(f"{path}.shuffle", msg("{field}: only shuffled cards can be split or picked from."))
        if bool(deck.split) != bool(deck.into_each):
            raise fault(
                f"{path}.{'into_each' if deck.split else 'split'}", msg("{field}: split and into_each go together.")
            )
        _check_apart(deck.into_each, deck.cards, f"{path}.into_each")
        every = [card for cards in deck.lists() for card in entries(cards)]
        at_round_end = deck.reshuffle == "round-end" or any(card.reshuffle for card in every)
        if at_round_end and not self.check.design.phases:
            raise fault(
                f"{path}.reshuffle",
                msg("{field}: a reshuffle at the round's end needs at least one of {heading}.", heading="[[phases]]"),
            )
        if deck.reach and all(card.value is None for card in every):
            raise fault(f"{path}.reach", msg("{field}: no card of this pile has a value."))
        if sum(self.check.spans.of(card.count)[1] for card in every if card.again) > _MOST_AGAIN:
            raise fault(f"{path}.cards", msg("{field}: {most} cards at most may have again.", most=_MOST_AGAIN))


def _check_apart(sure: tuple[CardSpec | str, ...], pool: tuple[CardSpec | str, ...], path: str) -> None:
    """The odds rest on telling, from a card's name, whether it was one of those picked."""
    picked = {identity(card.name) for card in entries(pool)} if sure else set()
    for where, card in numbered(path, entries(sure)):
        if identity(card.name) in picked:
            raise fault(
                where,
                msg(
                    "{field}: {name} is also among the cards that it is shuffled into. Rename one.",
                    name=quoted(card.name),
                ),
            )


def most_cards(check: Checker, deck: PileSpec) -> int:
    def most(cards: tuple[CardSpec | str, ...]) -> int:
        return sum(check.spans.of(card.count)[1] for card in entries(cards))

    in_one = sum(map(most, deck.lists())) + most(deck.into_each) * max(0, check.spans.of(deck.split)[1] - 1)
    return in_one * copies_of(check.design, deck)
