"""Each part of a Setup as blocks. Every printable picks from these."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from companion.engine.messages import Text, copies, msg, numbered, sentences, with_commas, with_semicolons
from companion.engine.setups.facts import STANDINGS
from companion.engine.setups.kit import KitCount, Note, of_endings
from companion.engine.setups.setup import (
    TONES,
    Component,
    Doubt,
    Figure,
    Lineup,
    Recipe,
    RecipeCard,
    Rule,
    Setup,
    Step,
    noted,
)
from companion.languages import render
from companion.printing.layout.blocks import TICK, Cell, Cells, CountBoxes, Pictures, PrintBlock, TextBlock, columns
from companion.printing.layout.measure import GLUE, ems

CHECK = "△"
"""Marks what is unconfirmed."""
_STOPS = tuple(".:?!。：？！")
_BRIEF = 5.2
"""In ems, like the next two. A figure whose value and detail are no wider fits a box on a card."""
_SHORT = 9.6
"""Items no wider than this stand in two columns."""
_HALF_COLUMN = 16
"""The same for what was picked, which has a sheet's column to itself."""
_UNBROKEN = 4.5
"""A name no wider than this stays on one line."""


def headed(title: Text, blocks: Iterable[PrintBlock]) -> list[PrintBlock]:
    found = list(blocks)
    return [TextBlock("heading", title), *found] if found else []


def with_colon(label: Text) -> Text:
    return msg("{label}:", label=label)


def _lead(title: Text, more: object) -> Text:
    """A title, with a stop if text runs on after it."""
    return msg("{title}.", title=title) if more and title and not render(title).endswith(_STOPS) else title


def glued(text: Text) -> str:
    return render(text).replace(" ", GLUE)


def glued_if_short(name: Text) -> Text:
    return glued(name) if ems(render(name)) <= _UNBROKEN else name


def figures(setup: Setup) -> Cells:
    cells = (Cell(each.value, f"{render(each.label)}\n{render(each.detail)}".strip()) for each in setup.headlines)
    return Cells("figures", tuple(cells))


def _figure_line(figure: Figure) -> TextBlock:
    value = msg("{value} ({detail})", value=figure.value, detail=figure.detail) if figure.detail else figure.value
    return TextBlock("close", with_colon(figure.label), value)


def figure_lines(setup: Setup) -> list[PrintBlock]:
    """The same figures, for a narrow place."""
    return [_figure_line(each) for each in setup.headlines]


def figure_boxes(setup: Setup) -> list[PrintBlock]:
    """For a card. One that needs many words gets a line instead."""
    wordy = [each for each in setup.headlines if max(ems(render(each.detail)), ems(render(each.value))) > _BRIEF]
    boxed = (KitCount(sentences(each.label, each.detail), each.value) for each in setup.headlines if each not in wordy)
    return [CountBoxes(setup.game, tuple(boxed)), *map(_figure_line, wordy)]


def card_cell(slot: RecipeCard) -> Cell:
    tone = slot.tone.partition(" ")[0]
    return Cell("", _counted(slot), tone=tone if tone in TONES[1:] else "")


def _counted(slot: RecipeCard) -> Text:
    if slot.count == 1:
        return slot.name
    return render(copies(slot.count, glued_if_short(slot.name))).replace(" ×", f"{GLUE}×", 1)


def _ordered(recipe: Recipe) -> bool:
    return len(recipe.slots) > 1 and not recipe.shuffled


def pile(recipe: Recipe) -> list[PrintBlock]:
    """Its cards from left to right."""
    order = msg("Top → bottom.") if _ordered(recipe) else ""
    texts = dict.fromkeys((slot.name, slot.text) for slot in recipe.slots if slot.text)
    return [
        TextBlock("label", _lead(recipe.name, order or recipe.note), sentences(order, recipe.note)),
        Cells("pile", tuple(map(card_cell, recipe.slots))),
        *(TextBlock("plain", with_colon(name), text, follows=True) for name, text in texts),
    ]


def pile_line(recipe: Recipe) -> PrintBlock:
    return TextBlock("close", with_colon(recipe.name), with_commas(glued(_counted(slot)) for slot in recipe.slots))


def _marked(sign: str, text: Text) -> str:
    return f"{sign}{GLUE}{render(text)}"


def _doubted(check: Text) -> str:
    return _marked(CHECK, msg("Check your rulebook: {doubt}", doubt=check)) if check else ""


def _bullets(items: Iterable[Text], style: str = "point") -> Iterator[TextBlock]:
    return (TextBlock(style, text=_marked("•", item), follows=True) for item in items)


def note(said: Note) -> Iterator[PrintBlock]:
    """A list of one runs on from its title."""
    alone = not said.text and len(said.items) == 1
    text, items = (said.items[0], ()) if alone else (said.text, said.items)
    yield TextBlock(
        "plain",
        with_colon(said.title) if said.is_label else _lead(said.title, text or said.check),
        text if items else sentences(text, _doubted(said.check)),
        keep=bool(items),
    )
    yield from _bullets(items)
    yield TextBlock("close", text=_doubted(said.check) if items else "", follows=True)


def _step(number: int, step: Step, drawn: list[PrintBlock], piles: list[PrintBlock]) -> Iterator[PrintBlock]:
    items = () if drawn and step.drawn else step.items
    title = render(numbered(number, _lead(step.title, step.text)))
    yield TextBlock("step", f"{TICK} {title}", step.text, keep=bool(items or drawn or piles))
    if items[3:] and all(ems(render(item)) <= _SHORT for item in items):
        yield columns(items, 2)
    else:
        yield from _bullets(items, "item")
    yield from drawn
    yield TextBlock("aside", text=_doubted(step.check), follows=True)
    yield from piles


def _pictures(setup: Setup, step: Step) -> list[PrintBlock]:
    """With what they leave to the players."""
    noted = (picture for picture in step.pictures if picture.notes)
    notes = (TextBlock("close", _lead(picture.title, True), sentences(*picture.notes)) for picture in noted)
    return [Pictures(setup.game, tuple(step.pictures)), *notes]


def steps(
    setup: Setup, pictured: Collection[int] = (), photos: Mapping[int, Sequence[PrintBlock]] | None = None
) -> Iterator[PrintBlock]:
    """`pictured` numbers those that keep their pictures, from 1.

    Each pile is drawn once: at the first step that names it, or else at the end.
    """
    undrawn = {recipe.id: recipe for recipe in setup.piles}
    for number, step in enumerate(setup.steps, 1):
        recipes = [undrawn.pop(pile_id) for pile_id in dict.fromkeys(step.piles) if pile_id in undrawn]
        piles = [] if step.drawn and number in pictured else [block for each in recipes for block in pile(each)]
        drawn = _pictures(setup, step) if number in pictured else []
        yield from _step(number, step, [*drawn, *(components(setup, "aside") if step.fetches else ())], piles)
        yield from (photos or {}).get(number, ())
    for left in undrawn.values():
        yield from pile(left)


def _component(component: Component) -> str:
    name, count = component.name, component.count
    counted = _marked(TICK, glued(name if count is None else msg("{name} ×{count}", name=name, count=count)))
    return render(noted(counted, component.note))


def components(setup: Setup, style: str = "plain") -> Iterator[PrintBlock]:
    for group, found in setup.grouped_components.items():
        yield TextBlock(
            style, with_colon(group) if group else "", f"{GLUE} ".join(map(_component, found)), follows=style == "aside"
        )


def lineups(setup: Setup) -> Iterator[PrintBlock]:
    """A long one stands in two columns."""
    for lineup in setup.lineups:
        entries = [noted(entry.name, entry.detail) for entry in lineup.entries]
        if entries[3:] and all(ems(render(entry)) <= _HALF_COLUMN for entry in entries):
            yield from (TextBlock("label", with_colon(lineup.name)), columns(entries, 2))
        else:
            yield TextBlock("plain", with_colon(lineup.name), lineup.detailed)


def _by_box(lineup: Lineup) -> Text:
    names: dict[Text, list[Text]] = {}
    for entry in lineup.entries:
        names.setdefault(entry.box, []).append(entry.name)
    return with_semicolons(noted(with_commas(found), box) for box, found in names.items())


def lineup_lines(setup: Setup, by_box: bool) -> list[PrintBlock]:
    """Only the names, for a narrow place, perhaps with the boxes to take them from."""
    return [
        TextBlock("close", with_colon(each.name), _by_box(each) if by_box else each.names) for each in setup.lineups
    ]


def phases(setup: Setup, apart: bool = False) -> Iterator[PrintBlock]:
    """Unless `apart`, neighbours that are only names share lines."""
    for described, run in groupby(enumerate(setup.phases, 1), key=lambda pair: bool(pair[1].text)):
        if described or apart:
            yield from (
                TextBlock("plain", numbered(number, _lead(phase.name, phase.text)), phase.text, follows=apart)
                for number, phase in run
            )
        else:
            yield TextBlock(
                "plain", f"{GLUE}{GLUE} ".join(glued(numbered(number, phase.name)) for number, phase in run)
            )


def _rule(rule: Rule) -> TextBlock:
    return TextBlock("plain", _lead(rule.title, rule.text), sentences(rule.text, _doubted(rule.check)))


def rules(setup: Setup) -> Iterator[PrintBlock]:
    """By topic, in the order in which the topics first appear."""
    topics: dict[Text, list[Rule]] = {"": []}
    for rule in setup.rules:
        topics.setdefault(rule.topic, []).append(rule)
    for topic, found in topics.items():
        if found and len(found) < len(setup.rules):
            yield TextBlock("topic", topic)
        yield from map(_rule, found)


def endings(setup: Setup) -> Iterator[PrintBlock]:
    return (block for said in of_endings(setup.win, setup.lose) for block in note(said))


def doubt(doubt: Doubt) -> TextBlock:
    value = doubt.shown if doubt.shown is not None and doubt.shown != "" else "________"
    if doubt.overridden:
        said: Text = msg("{value} (your value).", value=value)
    else:
        said = sentences(msg("{value} ({standing}).", value=value, standing=STANDINGS[doubt.standing]), doubt.note)
    return TextBlock("plain", _marked(CHECK, with_colon(doubt.label)), said)


def cautions(setup: Setup) -> Iterator[PrintBlock]:
    yield from (TextBlock("plain", text=note) for note in setup.notes)
    yield from map(doubt, setup.unconfirmed)
