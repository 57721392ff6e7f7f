"""What a randomiser gives its box kit."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace

from companion.engine.messages import Text, all_of, msg, one_of, with_dots
from companion.engine.setups.kit import Drawing, DrawnCard, DrawnDeck, Note
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup
from companion.games.declarative.file.conditions import named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.file.table_parts import entries
from companion.games.declarative.kit.decks import Decks
from companion.games.declarative.kit.lines import DRAWING, PLAYING, SETTING_UP, Lines, is_drawn
from companion.games.declarative.kit.placing import Placer
from companion.games.declarative.kit.sketch import Sketch
from companion.games.declarative.kit.terms import Terms
from companion.games.declarative.roll.options import Menu
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.lineups import shown
from companion.games.declarative.setup.plan import plan
from companion.games.declarative.setup.subjects import Subject


def _nothing_picked(design: Design) -> Choices:
    return {key: None if pick.is_single else [] for key, pick in design.pick_by_key.items()}


def _sketch(layout: Layout) -> Sketch:
    return Sketch(**{each.name: getattr(layout, each.name) for each in fields(layout)})


def _left_out(placer: Placer) -> Iterator[Text]:
    """What depends on the picks in a way that no card can tell."""
    design, name = placer.design, placer.sketch.name
    yield from (name(each.name) for each in design.figures if each.listed and not placer.adds_up(each.value))
    yield from (name(each.name) for each in design.counters if not placer.adds_up(each.start))
    yield from (name(each.name) for each in design.tracks if is_drawn(placer, each, each.start))
    yield from (name(each.name) for each in design.phases if is_drawn(placer, each, each.cards))
    for pile in design.piles:
        cards = [card for listed in pile.lists() for card in entries(listed)]
        amounts = [pile.remove, pile.split, *(layer.pick for layer in pile.layers), *(card.count for card in cards)]
        conditions = (when for each in (*pile.layers, *cards) for when in (vars(each)["when"], vars(each)["unless"]))
        if is_drawn(placer, pile, amounts) or picks_behind(design, named_in(*conditions)):
            yield name(pile.name)


def _deck(key: str, placer: Placer, terms: Terms, lines: Mapping[int, Lines], boxes: list[str]) -> DrawnDeck:
    design, sketch = placer.design, placer.sketch
    pool, pick = design.pools[key], design.pick_by_key.get(key)

    def card(word: str) -> DrawnCard:
        value = pool.values[word]
        box = one_of(sketch.name(design.box_by_id[box].name) for box in value.boxes if box in boxes and boxes[1:])
        about = with_dots(terms.shown_on(pool, value, "".join(design.shown.get(pool.key, ()))), box)
        notes = {
            n: [*([Note(text=about)] if about else []), *said.notes((pool.key, word))] for n, said in lines.items()
        }
        return DrawnCard(word, sketch.name(value.name), shown(sketch, Subject(pool.key, value)), notes)

    words = (word for word in placer.decks.there[key] if placer.decks.home[pool.key, word] == key)
    return DrawnDeck(key, terms.label(key), tuple(map(card, words)), bool(pick and pick.per_player))


def drawing(menu: Menu, layout_of: Callable[[Choices], Layout], usual: Choices) -> Drawing:
    """`usual` is any complete choices that have the kit's boxes."""
    design, boxes = menu.design, list(usual.get(BOXES, ()))
    decks, terms, nothing = Decks(design, boxes), Terms(menu), _nothing_picked(design)
    wishes = {key: menu.by_id[key].start for key in design.wish_by_key}
    placers = {
        count: Placer(_sketch(layout_of({**usual, **nothing, **wishes, "players": count})), decks, terms)
        for count in sorted(design.players)
    }
    lines, placer = {count: Lines(each, terms) for count, each in placers.items()}, placers[usual["players"]]
    figures = (replace(f, listed=f.listed and not f.each and not is_drawn(placer, f, f.value)) for f in design.figures)
    rest = replace(design, steps=(), components=(), rules=(), figures=tuple(figures))
    unknown = placer.with_value("", "").unknown
    of_picks = frozenset(key for key in unknown if picks_behind(design, [key]))

    def table(choices: Choices) -> Setup:
        choices = {**choices, **nothing}
        return replace(plan(replace(_sketch(layout_of(choices)), design=rest, unknown=of_picks)), choices=choices)

    names = all_of(_left_out(placer))
    lacking = [Note(text=msg("What is drawn also changes {names}. The app works that out.", names=names))]
    return Drawing(
        table,
        {count: [*said.notes(DRAWING), *(lacking if names else [])] for count, said in lines.items()},
        {count: said.notes(SETTING_UP) for count, said in lines.items()},
        {count: said.notes(PLAYING) for count, said in lines.items()},
        tuple(_deck(key, placer, terms, lines, boxes) for key in decks.keys if placer.may_apply(key)),
    )
