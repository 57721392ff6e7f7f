"""Checks the effects of a button, a phase or a card."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import partial

from companion.engine.errors import hint, quoted
from companion.engine.messages import all_of, msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.faults import ANY, fault, numbered
from companion.games.declarative.file.seats import is_about_seats
from companion.games.declarative.file.shapes import EACH, MOST_DRAWN, ONE, Names
from companion.games.declarative.file.table_parts import Effect, PileSpec, entries
from companion.games.declarative.reading.checking import NOT_A_PHASE, NOT_A_PILE, Checker
from companion.games.declarative.reading.play import NOT_A_CARD, PlayReader
from companion.games.declarative.reading.seat_effects import SEEN_BY_ALL, read_seat_effect
from companion.games.declarative.reading.seats import GroupReader

_FIELDS: Mapping[str, tuple[str, ...]] = {
    "draw": ("pile", "count", "bottom", "keep", "note"),
    "look": ("pile", "count"),
    "reorder": ("pile", "count"),
    "move": ("pile", "card", "count", "out_of", "to", "into", "optional"),
    "remove": ("pile", "card", "count", "out_of", "optional"),
    "insert": ("pile", "card", "count", "to"),
    "keep": ("pile", "count", "to", "best"),
    "restore": ("pile", "card"),
    "stray": ("pile", "card"),
    "shuffle": ("pile",),
    "reshuffle": ("pile", "to"),
    "add": ("counter", "by"),
    "set": ("counter", "value"),
    "skip": ("phase",),
    "end": ("outcome", "text"),
}
"""The first of each is needed."""
_ALSO_NEEDED = {"move": "to", "set": "value", "end": "text", "stray": "card"}
_PLACES = ("", "discards", "top", "bottom", "shuffled", "aside")
_NEED_AN_ORDER = ("look", "reorder", "shuffle")
_NOT_A_COUNTER = msg("{field}: {name} is not a counter or a track.")


def asks_which(effect: Effect) -> bool:
    """Whether the players choose its cards."""
    if effect.do == "keep":
        return not (effect.best or is_about_seats(effect))
    moves = effect.do in ("move", "remove", "insert", "restore")
    return effect.do == "reorder" or (moves and not effect.card and effect.out_of not in ("top", "bottom"))


class EffectReader:
    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self._decks = {deck.name: deck for deck in checker.design.piles}
        self._real = {deck.name for deck in checker.design.piles if deck.real}
        self.play = PlayReader(checker)

    def effects(self, given: tuple[Effect, ...], path: str, carrier: PileSpec | None = None) -> tuple[Effect, ...]:
        """`carrier` is the pile whose draw sets them off. No real card may be asked for after one that the app has
        dealt, since asking would give that card away before it counts as drawn."""
        found, dealt = [], carrier is not None and not carrier.real
        for where, each in numbered(path, given):
            effect = self._effect(each, where, carrier)
            if asks_which(effect) and carrier:
                raise fault(
                    where,
                    msg("{field}: players choose the cards for this, so only a button or a phase can do it."),
                )
            if path == "opening" and (asks_which(effect) or effect.who == ONE or effect.pile in self._real):
                raise fault(where, msg("{field}: nobody can be asked as a table starts. Put this in a phase."))
            if effect.do == "reorder" and effect.pile in self.checker.design.players_own:
                raise fault(where, msg("{field}: only a shared pile can be put in order."))
            if effect.do == "reorder" and given[1:]:
                raise fault(where, msg("{field}: reorder takes two taps, so it must be its button's only effect."))
            if deck := self._decks.get(effect.pile):
                if deck.real and dealt:
                    raise fault(
                        where,
                        msg(
                            "{field}: {pile} is real cards, so it can't follow a pile that the app deals.",
                            pile=quoted(deck.name),
                        ),
                    )
                dealt = dealt or not deck.real
            found.append(effect)
        return tuple(found)

    def _effect(self, effect: Effect, path: str, carrier: PileSpec | None) -> Effect:
        if is_about_seats(effect):
            return read_seat_effect(self.play, effect, path)
        if effect.to not in _PLACES:
            unknown = msg("{field} can't be {value}.", value=quoted(effect.to))
            raise fault(f"{path}.to", unknown, advice=hint(effect.to, _PLACES))
        check, takes, usual = self.checker, _FIELDS[effect.do], Effect(effect.do)
        given = [each.name for each in fields(effect) if getattr(effect, each.name) != getattr(usual, each.name)]
        for name in given:
            if name not in (*takes, "who", "if_", "when", "unless"):
                raise fault(
                    f"{path}.{name}", msg("{field}: {verb} takes only {fields}.", verb=effect.do, fields=all_of(takes))
                )
        for name in (takes[0], _ALSO_NEEDED.get(effect.do, takes[0])):
            if name not in given:
                raise fault(f"{path}.{name}", msg("{field}: {verb} needs it.", verb=effect.do))
        effect = check.part(effect, path)
        effect = replace(
            effect,
            pile=effect.pile and check.piles.find(effect.pile, f"{path}.pile", NOT_A_PILE),
            into=effect.into and check.piles.find(effect.into, f"{path}.into", NOT_A_PILE),
            card=effect.card and self.play.cards.find(effect.card, f"{path}.card", NOT_A_CARD),
            counter=effect.counter and self.play.counters.find(effect.counter, f"{path}.counter", _NOT_A_COUNTER),
            phase=effect.phase and check.phases.find(effect.phase, f"{path}.phase", NOT_A_PHASE),
            who=effect.who and self._who(effect.who, f"{path}.who", carrier),
            if_=self.play.condition(effect.if_, f"{path}.if"),
        )
        is_own = not check.design.players_own.isdisjoint((effect.counter, effect.pile, effect.into))
        quantity = partial(self.play.quantity, own=bool(is_own or effect.who or (carrier and carrier.per_player)))
        effect = replace(
            effect,
            count=quantity(effect.count, f"{path}.count", (0, MOST_DRAWN)),
            by=quantity(effect.by, f"{path}.by", ANY),
            value=None if effect.value is None else quantity(effect.value, f"{path}.value", ANY),
        )
        if effect.pile:
            self._check_piles(effect, self._decks[effect.pile], path)
        return effect

    def _who(self, written: Names, path: str, carrier: PileSpec | None) -> Names:
        if (who := slug(str(written))) not in (EACH, ONE):
            if self.checker.design.seats:
                return GroupReader(self.checker.design).public(written, path, SEEN_BY_ALL)
            raise fault(path, msg("{field} can't be {value}.", value=quoted(written)), advice=hint(who, (EACH, ONE)))
        if who == ONE and carrier:
            raise fault(path, msg("{field}: only a button or a phase can ask which player."))
        return who

    def _check_piles(self, effect: Effect, deck: PileSpec, path: str) -> None:
        by_place = effect.out_of in ("top", "bottom", "seen")
        if effect.optional and not asks_which(effect):
            raise fault(f"{path}.optional", msg("{field}: it is for cards that the players choose."))
        if effect.do == "restore" and not deck.states:
            raise fault(path, msg("{field}: {pile} has no states.", pile=quoted(deck.name)))
        if effect.do == "stray" and (deck.real is not True or deck.bag):
            raise fault(path, msg("{field}: a stray card can only come from a deck that has real = true."))
        if effect.do in ("restore", "stray") and effect.card and effect.card not in deck.card_names:
            raise fault(f"{path}.card", msg("{field}: {name} is not a card of this pile.", name=quoted(effect.card)))
        if effect.best and all(card.value is None for cards in deck.lists() for card in entries(cards)):
            raise fault(f"{path}.best", msg("{field}: no card of this pile has a value."))
        if deck.bag and (effect.do in _NEED_AN_ORDER or effect.bottom or by_place):
            raise fault(path, msg("{field}: {pile} is a bag, which has no top or bottom.", pile=quoted(deck.name)))
        if effect.card and effect.out_of == "top":
            raise fault(f"{path}.card", msg("{field}: the top card is whichever lies there, so leave card out."))
        if effect.card and effect.out_of == "bottom":
            raise fault(f"{path}.card", msg("{field}: the bottom card is whichever lies there, so leave card out."))
        if effect.do == "reshuffle" and effect.to in ("discards", "aside"):
            raise fault(f"{path}.to", msg("{field}: discards are reshuffled to top, bottom or shuffled."))
        if effect.into and bool(self._decks[effect.into].real) != bool(deck.real):
            raise fault(
                f"{path}.into", msg("{field}: a card can't move between real cards and a pile that the app deals.")
            )
