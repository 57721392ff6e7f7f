"""All that a file says for one player count, as notes for the aids and for each value's card."""

from dataclasses import dataclass, field, replace
from typing import Any

from companion.engine.messages import Text, all_of, copies, labelled, msg, one_of, sentences, with_commas
from companion.engine.setups.kit import Note
from companion.engine.setups.setup import noted
from companion.games.declarative.file.amounts import form_of
from companion.games.declarative.file.conditions import named_in, picks_behind, tables_in
from companion.games.declarative.file.setup_parts import (
    ComponentSpec,
    ItemSpec,
    LimitSpec,
    OptionSpec,
    PickSpec,
    StepSpec,
)
from companion.games.declarative.file.shapes import SOME
from companion.games.declarative.kit.placing import Card, KitEntry, Place, Placer, entry_of
from companion.games.declarative.kit.sketch import Sketch
from companion.games.declarative.kit.terms import Terms, between
from companion.games.declarative.reading.consequences import drawn_for

DRAWING, SETTING_UP, PLAYING = "drawing", "setting up", "playing"
"""The aids."""
_DRAW, _FETCH = msg("Draw"), msg("Fetch")


@dataclass
class _Said:
    """What stands under one title. Each line comes with its proviso."""

    text: Text = ""
    items: dict[tuple[Text, Text], None] = field(default_factory=dict)
    checks: dict[tuple[Text, Text], None] = field(default_factory=dict)
    is_on_cards_too: bool = False

    def note(self, title: Text) -> Note:
        """A proviso that all its lines have goes in the title."""
        provisos = {proviso for _, proviso in (*self.items, *self.checks)}
        common = provisos.pop() if len(provisos) == 1 and not (self.text or self.is_on_cards_too) else ""
        items, checks = (
            [line if common else noted(line, its) for line, its in each] for each in (self.items, self.checks)
        )
        pointer = [msg("See the drawn cards.")] if self.is_on_cards_too else []
        return Note(noted(title, common), self.text, (*items, *pointer), sentences(*checks))


class Lines:
    def __init__(self, placer: Placer, terms: Terms) -> None:
        self._placer, self._terms, self._design = placer, terms, placer.design
        self._said: dict[Card | str, dict[Text, _Said]] = {}
        design = self._design
        for key, option in design.option_by_key.items():
            self._option(key, option)
        for key, pick in design.pick_by_key.items():
            self._pick(key, pick)
        for limit in design.limits:
            self._limit(limit)
        for component in design.components:
            self._component(component)
        self._numbers()
        for step in design.steps:
            self._step(step)
        self._rules()
        self._values()

    def notes(self, where: Card | str) -> list[Note]:
        return [said.note(title) for title, said in self._said.get(where, {}).items()]

    def _under(self, where: Card | str, title: Text) -> _Said:
        return self._said.setdefault(where, {}).setdefault(title, _Said())

    def _add(self, place: Place, aid: str, title: Text, item: Text, check: Text = "") -> None:
        """A card has few provisos, so each heads its lines. An aid keeps a step's lines together."""
        if not (item or check):
            return
        said = self._under(place.card or aid, noted(title, place.proviso) if place.card else title)
        for lines, line in ((said.items, item), (said.checks, check)):
            if line:
                lines[line, "" if place.card else place.proviso] = None

    def _by_picks(self, given: object, each: Any = ()) -> list[str]:
        return picks_behind(self._design, self._placer.named(given, each))

    def _option(self, key: str, option: OptionSpec) -> None:
        """A rolled one is drawn from its deck. The file's help says how the others are settled."""
        for place in self._placer.places(entry_of(option)):
            if key in self._placer.decks.keys:
                self._add(place, DRAWING, _DRAW, labelled(self._terms.label(key), 1))
            elif option.rolled:
                self._add(place, DRAWING, self._terms.label(key), place.sketch.name(option.help))

    def _chosen_count(self, pick: PickSpec) -> Text:
        """Nothing, unless its count is just the number that players choose for an option."""
        count: Any = pick.count
        if pick.ends or form_of(self._design, count) != "table":
            return ""
        ((key, table),) = count.items()
        if key == "players" or any(word != str(number) for word, number in table.items()):
            return ""
        usual = str(self._placer.sketch.choices[key])
        return msg("{count}, or as chosen for {option}", count=usual, option=self._terms.label(key))

    def _count(self, pick: PickSpec, sketch: Sketch) -> Text:
        if drawn_for(self._design, pick):
            return "1"
        if any(map(self._by_picks, ends := pick.ends or (pick.count,))):
            return msg("as many as the rulebook says")
        least, most = sketch.amount(ends[0]), sketch.amount(ends[-1])
        count = between(least, most) if most or "players" in self._placer.named(ends[-1]) else ""
        return msg("{count} for each player", count=count) if pick.per_player and count else count

    def _pick(self, key: str, pick: PickSpec) -> None:
        decks, terms = self._placer.decks, self._terms
        if not decks.there[key]:
            return
        chosen, unlesses = self._chosen_count(pick), (pick.unless,) if pick.unless else ()
        entry = KitEntry(tuple(decks.calls(key)), unlesses, amounts=() if chosen else pick.ends or (pick.count,))
        for place in self._placer.places(entry):
            if count := chosen or self._count(pick, place.sketch):
                sources = []
                if pick.among:
                    sources.append(msg("among {picks}", picks=one_of(map(terms.label, pick.among))))
                if key not in decks.keys and (pick.from_ or pick.values):
                    sources.append(msg("from {box}", box=one_of(map(terms.label, decks.decks_for(key)))))
                elif pick.among and pick.from_:
                    sources = [msg("{among}, if those are drawn", among=sources[0])]
                is_whole_deck = decks.decks_for(key) == [key]
                match = "" if is_whole_deck else terms.match(self._design.pools[key], pick.with_)
                line = noted(labelled(terms.label(key), with_commas((count, *sources))), match)
                self._add(place, DRAWING, _DRAW, line)

    def _demand(self, limit: LimitSpec, sketch: Sketch) -> Text:
        pool, terms = self._design.pools[limit.of[0]], self._terms
        if limit.differ:
            says: Text = msg("no two with the same {attribute}", attribute=terms.attribute(pool, limit.differ))
        elif limit.same:
            says = msg("all with the same {attribute}", attribute=terms.attribute(pool, limit.same))
        elif self._by_picks([end for end in (limit.at_least, limit.at_most) if end is not None]):
            says = msg("as many as the rulebook says")
        else:
            says = between(*(None if end is None else sketch.amount(end) for end in (limit.at_least, limit.at_most)))
        if limit.sum:
            says = msg("{attribute} of {count}", attribute=terms.attribute(pool, limit.sum), count=says)
        return noted(says, terms.match(pool, limit.with_))

    def _slots(self, limit: LimitSpec, place: Place, title: Text) -> None:
        slots = [self._terms.match(self._design.pools[limit.of[0]], match) or msg("any") for match in limit.slots]
        said = self._under(place.card or DRAWING, noted(title, place.proviso))
        said.items |= {(copies(slots.count(each), each), ""): None for each in slots}

    def _limit(self, limit: LimitSpec) -> None:
        pools, there = self._design.pools, self._placer.decks.there
        is_moot = limit.at_least is None and not any(
            pools[key].fitting(limit.with_) & {*there[key]} for key in limit.of
        )
        ends = tuple(end for end in (limit.at_least, limit.at_most) if end is not None)
        title = all_of(map(self._terms.label, limit.of))
        for place in () if is_moot else self._placer.places(entry_of(limit, amounts=ends)):
            if limit.slots:
                self._slots(limit, place, title)
                continue
            says = self._demand(limit, place.sketch)
            says = msg("{count} for each player", count=says) if limit.per_player else says
            self._add(place, DRAWING, title, noted(says, msg("advised") if limit.advice else ""))

    def _component(self, given: ComponentSpec) -> None:
        is_counted = given.count != SOME and self._placer.adds_up(given.count)
        entry = entry_of(given, texts=(given.name, given.note), amounts=(given.count,) if is_counted else ())
        for place in self._placer.places(entry):
            own = place.sketch
            name = own.text(given.name) if given.each else own.name(given.name)
            # With no value in hand, a count that goes by its attribute is on that value's card.
            has_count = is_counted and (isinstance(given.count, int) or not own.unknown_each)
            count = self._start(given.count, own) if has_count else None
            if name and (count != 0 or self._by_picks(given.count, given.each)):
                line = noted(name if count is None else copies(count, name), own.text(given.note))
                self._add(place, SETTING_UP, _FETCH, line, own.text(given.check))
        if is_counted and not given.each:
            self._shares(self._placer.sketch.name(given.name), given.count)

    def _start(self, given: object, own: Sketch) -> int:
        """Before any card adds to it."""
        nothing = {key: self._placer.sketch.choices[key] for key in self._design.pick_by_key}
        return replace(own, choices={**own.choices, **nothing}).amount(given)

    def _shares(self, name: Text, given: object) -> None:
        """What each card adds to an amount."""
        placer, start = self._placer, self._placer.sketch.amount(given)
        for key in (key for key in self._by_picks(given) if key in placer.decks.on_cards):
            for word in placer.decks.cards(key):
                placer.spend()
                if share := placer.drawn(key, word).amount(given) - start:
                    change = msg("{count} more", count=share) if share > 0 else msg("{count} fewer", count=-share)
                    said = self._under((self._design.pools[key].key, word), msg("Changes"))
                    said.items[labelled(name, change), ""] = None

    def _numbers(self) -> None:
        """Those that depend on what is drawn. The rest are on the cards for the options."""
        design, placer = self._design, self._placer
        numbers = (*((each, each.value) for each in design.figures), *((each, each.start) for each in design.counters))
        for given, value in numbers:
            name, each = placer.sketch.name(vars(given)["name"]), getattr(given, "each", ())
            if not placer.adds_up(value):
                continue
            if getattr(given, "listed", True) and (each or is_drawn(placer, given, value)):
                for place in placer.places(entry_of(given, amounts=(value,))):
                    if not place.sketch.unknown_each:
                        self._add(place, SETTING_UP, msg("Numbers"), labelled(name, self._start(value, place.sketch)))
            if not each:
                self._shares(name, value)

    def _step(self, step: StepSpec) -> None:
        """The aids keep the steps' order, and point to the cards for what is on those."""
        items = [item if isinstance(item, ItemSpec) else ItemSpec(item) for item in step.items]
        lines = [ItemSpec(step.text, step.check), *items]
        for at, item in enumerate(lines):
            for place in self._placer.places(entry_of(step, item, texts=(item.text,))):
                own = place.sketch
                title, text, check = own.text(step.title), own.text(item.text), own.text(item.check)
                if not (text or check or items):
                    self._under(place.card or SETTING_UP, noted(title, place.proviso))
                elif not (at or place.card or place.proviso or check) and text:
                    self._under(SETTING_UP, title).text = text
                else:
                    self._add(place, SETTING_UP, title, text, check)
                if place.card and (text or check):
                    general = replace(self._placer.with_value("", ""), unknown_each=next(iter(step.each), ""))
                    self._under(SETTING_UP, general.text(step.title)).is_on_cards_too = True

    def _rules(self) -> None:
        for rule in self._design.rules:
            for place in self._placer.places(entry_of(rule, texts=(rule.text,))):
                own = place.sketch
                self._add(place, PLAYING, own.text(rule.title), own.text(rule.text), own.text(rule.check))

    def _values(self) -> None:
        """What each value needs, rules out, or leaves in doubt."""
        placer, title = self._placer, msg("Draw another")
        for pool, word in placer.decks.home:
            value = self._design.pools[pool].values[word]
            for when, is_needed in ((value.requires, True), (value.excludes, False)):
                if not any(tables_in(when)):
                    continue
                ways = placer.ways_in_words(when)
                if "" in ways or not ways:
                    said: Text = msg("with these boxes") if ("" in ways) != is_needed else ""
                elif is_needed:
                    said = msg("unless {condition}", condition=one_of(ways))
                else:
                    said = msg("if {condition}", condition=one_of(ways))
                if said:
                    self._under((pool, word), title).items[said, ""] = None
            if value.check:
                self._under((pool, word), "").checks[placer.sketch.name(value.check), ""] = None


def is_drawn(placer: Placer, given: Any, value: object) -> bool:
    """Whether a figure or a counter, or its being there at all, depends on picks."""
    return bool(picks_behind(placer.design, (*placer.named(value), *named_in(given.when, given.unless))))
