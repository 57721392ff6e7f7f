"""Where each of a file's lines is printed, and what is left there of its conditions.

A line that a drawn value brings is on that value's card, and any other is on the aids. The boxes and the usual
wishes are known. Every other part of a condition is put in words, so that no line claims more than the file does.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from companion.engine.content.places import PLACEHOLDER
from companion.engine.errors import Invalid
from companion.engine.messages import Text, all_of, msg, one_of, with_commas
from companion.games.declarative.file.amounts import form_of, named_in_amount, named_in_attribute, parts_of
from companion.games.declarative.file.conditions import holds, named_in, needed, picks_behind, tables_in
from companion.games.declarative.file.shapes import BOXES, EACH, When
from companion.games.declarative.kit.decks import Decks
from companion.games.declarative.kit.sketch import Sketch
from companion.games.declarative.kit.terms import Part, Terms, fits_any
from companion.games.declarative.setup.subjects import Subject

MOST_LINES = 20_000
"""For one player count."""

Card = tuple[str, str]
"""A list's key, and an id."""


@dataclass(frozen=True)
class KitEntry:
    """What decides where a line goes."""

    whens: tuple[When, ...] = ()
    unlesses: tuple[When, ...] = ()
    each: Sequence[str] = ()
    with_: Any = None
    texts: tuple[str, ...] = ()
    amounts: tuple[object, ...] = ()
    first: bool = False


@dataclass(frozen=True)
class Place:
    card: Card | None
    """None for the aids."""
    proviso: Text
    sketch: Sketch


def entry_of(*parts: Any, texts: tuple[str, ...] = (), amounts: tuple[object, ...] = ()) -> KitEntry:
    """Of a part of the file, or of a step and one of its items."""
    repeated = next((part for part in reversed(parts) if getattr(part, "each", ())), None)
    each, match, first = (repeated.each, repeated.with_, repeated.first) if repeated else ((), None, False)
    whens, unlesses = (part.when for part in parts), (part.unless for part in parts)
    return KitEntry(tuple(filter(None, whens)), tuple(filter(None, unlesses)), each, match, texts, amounts, first)


class Placer:
    def __init__(self, sketch: Sketch, decks: Decks, terms: Terms) -> None:
        self.sketch, self.design, self.decks, self._terms = sketch, sketch.design, decks, terms
        self._known = {BOXES, *self.design.wish_by_key}
        # A kit is for single games, so a yes or no that turns a campaign on is at its default too.
        campaign: Any = self.design.campaign
        switches = named_in(campaign.when) if campaign else ()
        self._known.update(key for key in switches if key in self.design.choosers and key not in self.design.pools)
        self._lines = 0
        for key in self.design.option_by_key:
            # One that never applies with these boxes stays at its default.
            if not self.may_apply(key):
                self._known.add(key)
        numbers = {
            **{self.design.key(each.name): each.value for each in self.design.figures},
            **{self.design.key(each.name): each.start for each in self.design.counters},
            **{self.design.key(each.name): each.start for each in self.design.tracks},
        }
        self._behind = {key: set(self.named(given)) - {"players", *self._known} for key, given in numbers.items()}
        self._summed = {key for key, given in numbers.items() if self.adds_up(given)}

    def may_apply(self, key: str) -> bool:
        """Of an option or a pick."""
        return all(list(self._tables(when)) for when in self.decks.calls(key))

    def spend(self) -> None:
        self._lines += 1
        if self._lines > MOST_LINES:
            raise Invalid(msg("These boxes hold too much for one kit. Make a kit for fewer of them."), BOXES)

    def named(self, given: Any, each: Sequence[str] = ()) -> Iterator[str]:
        """The keys that an amount depends on, besides the value in hand."""
        design, form = self.design, form_of(self.design, given)
        if form == "attribute" and given.startswith(f"{EACH}."):
            yield from (name for key in each for name in named_in_attribute(design, key, given.partition(".")[2]))
        elif form == "table":
            yield from given
        elif form == "conditional":
            yield from named_in(given.get("when", {}), given.get("unless", {}))
        elif form in ("attribute", "tally"):
            yield from named_in_amount(design, given)
        yield from (name for part in parts_of(design, given) for name in self.named(part, each))

    def adds_up(self, given: Any) -> bool:
        """Whether each picked value changes an amount by its own share, whatever else is picked."""
        if form_of(self.design, given) == "conditional" and picks_behind(
            self.design, self.named({**given, "value": 0})
        ):
            return False
        return all(map(self.adds_up, parts_of(self.design, given)))

    def _is_possible(self, part: Part) -> bool:
        key, match = part
        if key in self._known:
            return holds(self.design, {key: match}, self.sketch.choices)
        pool = self.design.pools.get(key)
        return pool is None or len(pool.fitting(match).intersection(self.decks.there[key])) >= needed(match)

    def _is_sure(self, part: Part) -> bool:
        """Of a part that is possible. A pick that is in every game always has something."""
        key, match = part
        pick = self.design.pick_by_key.get(key)
        is_always_drawn = pick is not None and isinstance(pick.count, int) and not (pick.when or pick.unless)
        return key in self._known or (is_always_drawn and fits_any(match) and needed(match) == 1)

    def _tables(self, when: When) -> Iterator[list[Part]]:
        """Each way in which a condition might hold, as its parts that are still open."""
        for table in tables_in(when):
            if all(map(self._is_possible, table.items())):
                yield [part for part in table.items() if not self._is_sure(part)]

    def _by_option(self, entry: KitEntry) -> Iterator[When]:
        """An amount that goes by an option is given for each of its values."""
        named = {key for given in entry.amounts for key in self.named(given, entry.each)}
        for key in (key for key in self.design.option_by_key if key in named - self._known):
            yield tuple({key: [word]} for word in self.decks.there.get(key, ("yes", "no")))

    def _ways(self, entry: KitEntry, key: str) -> Iterator[list[Part]]:
        """A pick that has no cards of its own is there only if something calls for it."""
        whens = (*entry.whens, *self._by_option(entry))
        for tables in product(*(list(self._tables(when)) for when in whens)):
            parts = [part for table in tables for part in table]
            named = dict.fromkeys((key, *(name for name, _ in parts)))
            called = (name for name in named if name in self.design.pick_by_key and name not in self.decks.on_cards)
            for more in product(*(list(self._tables(when)) for name in called for when in self.decks.calls(name))):
                self.spend()
                found = [*parts, *(part for table in more for part in table)]
                yield [part for at, part in enumerate(found) if part not in found[:at]]

    def _owner(self, entry: KitEntry, parts: Sequence[Part]) -> Part | None:
        """The part that one card is enough to meet. Failing that, a drawn choice whose attribute the line gives."""
        on_cards = self.decks.on_cards
        meetable = (part for part in parts if part[0] in on_cards and needed(part[1]) == 1 and not fits_any(part[1]))
        meant = (self.design.in_braces(name) or "" for text in entry.texts for name in PLACEHOLDER.findall(text))
        told: Iterator[Part] = (
            (key, [{}]) for key, dot, _ in (each.partition(".") for each in meant) if dot and key in on_cards
        )
        return next(meetable, None) or next(told, None)

    def _settles(self, key: str, word: str, part: Part) -> bool | None:
        """Whether a part holds, given that this choice has this value. None if that doesn't tell."""
        pool = self.design.pools.get(key)
        if pool is None or part[0] not in (key, pool.key) or needed(part[1]) > 1:
            return None
        if word in pool.fitting(part[1]):
            return True
        return False if part[0] in self.design.option_by_key else None

    def _left(self, parts: Iterable[Part], key: str, word: str) -> list[Part] | None:
        """None if one of them can't hold."""
        told = [(part, self._settles(key, word, part)) for part in parts]
        return None if any(held is False for _, held in told) else [part for part, held in told if held is None]

    def _proviso(self, parts: Sequence[Part], bars: Sequence[Sequence[Part]], key: str, word: str) -> Text:
        terms = self._terms
        needs = all_of(map(terms.part, parts))
        barred = one_of(all_of(map(terms.part, table)) for table in bars)
        said = (
            msg("for {pick}", pick=terms.label(key)) if word and self.decks.is_in_doubt(key, word) else "",
            needs and msg("if {condition}", condition=needs),
            barred and msg("unless {condition}", condition=barred),
        )
        return with_commas(filter(None, said))

    def ways_in_words(self, when: When) -> list[Text]:
        """Each way in which a condition might hold. One that always does has no words."""
        return [all_of(map(self._terms.part, table)) for table in self._tables(when)]

    def _taken(self, key: str, word: str) -> dict[str, Any]:
        taker = key if key in self.design.choosers else self.decks.home[key, word]
        pick = self.design.pick_by_key.get(taker)
        return {taker: [word] if pick and not pick.is_single else word}

    def drawn(self, key: str, word: str) -> Sketch:
        """For amounts, with just this value picked."""
        return replace(self.sketch, choices={**self.sketch.choices, **self._taken(key, word)})

    def with_value(self, key: str, word: str, parts: Sequence[Part] = ()) -> Sketch:
        """With one value drawn, if there is a `word`, and with each option that the parts leave one value."""
        design = self.design
        fixed: dict[str, Any] = {
            name: match[0] == "yes" if name not in design.pools else match[0]
            for name, match in parts
            if name in design.option_by_key and len(match) == 1 and isinstance(match[0], str)
        }
        fixed |= self._taken(key, word) if word else {}
        unknown = set(design.choosers).union(design.pools).difference(self._known, fixed, [key] if word else [])
        for name, behind in self._behind.items():
            picks = set(picks_behind(design, behind))
            # A sum over what is picked is given as it starts, and each card says what it adds.
            is_start = name in self._summed and not word and not behind.intersection(design.option_by_key)
            if not (is_start or (behind <= fixed.keys() and not picks)):
                unknown.add(name)
        return replace(self.sketch, choices={**self.sketch.choices, **fixed}, unknown=frozenset(unknown))

    def _place(self, entry: KitEntry, parts: Sequence[Part], key: str, word: str) -> Iterator[Place]:
        self.spend()
        left = self._left(parts, key, word)
        tables = (self._left(table, key, word) for unless in entry.unlesses for table in self._tables(unless))
        bars = [table for table in tables if table is not None]
        if left is not None and [] not in bars:
            card = (self.design.pools[key].key, word) if word else None
            only_first = msg("only for the first such card") if entry.first else ""
            proviso = with_commas(filter(None, (only_first, self._proviso(left, bars, key, word))))
            yield Place(card, proviso, self.with_value(key, word, parts))

    def _for_each_card(self, entry: KitEntry, key: str, parts: Sequence[Part]) -> Iterator[Place]:
        pool = self.design.pools[key]
        for word in self.decks.cards(key, entry.with_):
            for place in self._place(entry, parts, key, word):
                yield replace(place, sketch=place.sketch.about(Subject(pool.key, pool.values[word])))

    def _once(self, entry: KitEntry, each: str, parts: Sequence[Part]) -> Iterator[Place]:
        if each and not fits_any(entry.with_):
            parts = [*parts, (each, entry.with_)]
        key, match = self._owner(entry, parts) or ("", None)
        for word in self.decks.cards(key, match) if key else [""]:
            whose = self.sketch.name(self.design.pools[key].values[word].name) if word else ""
            for place in self._place(entry, parts, key, word):
                yield replace(place, sketch=replace(place.sketch, unknown_each=each, drawn_for=whose))

    def places(self, entry: KitEntry) -> Iterator[Place]:
        for key in entry.each or [""]:
            if not key or self.design.pools[key].fitting(entry.with_).intersection(self.decks.there[key]):
                for parts in self._ways(entry, key):
                    yield from (self._for_each_card if key in self.decks.on_cards else self._once)(entry, key, parts)
