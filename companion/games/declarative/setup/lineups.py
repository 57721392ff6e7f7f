"""How picked values are told: together above the steps, or player by player."""

from collections.abc import Iterator

from companion.engine.content.places import PLACEHOLDER
from companion.engine.messages import Text, english, labelled, msg, with_commas, with_dots
from companion.engine.setups.setup import Lineup, LineupEntry, PlayerCard, Step, noted
from companion.games.declarative.file.amounts import attribute_of
from companion.games.declarative.file.braces import about_each
from companion.games.declarative.file.setup_parts import PickSpec
from companion.games.declarative.file.wording import player_name
from companion.games.declarative.setup.fetching import Fetching
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.subjects import Subject, subjects


def shown(layout: Layout, subject: Subject) -> Text:
    """Those of its list's `shown` for which it has every attribute."""
    texts = (
        text
        for text in layout.design.shown.get(subject.pool, ())
        if all(about_each(name) in subject.value.table for name in PLACEHOLDER.findall(text))
    )
    return with_commas(map(layout.about(subject).text, texts))


def _every_attribute(layout: Layout, subject: Subject) -> Text:
    table = subject.value.table

    def told(key: str) -> Text:
        is_text = isinstance(table[key], str)
        value = table[key] if is_text else str(attribute_of(layout.design, table, key, layout.choices))
        # The reader puts _ for the spaces that the file's writer had in an attribute's name.
        return labelled(layout.name(key.replace("_", " ")), layout.name(value))

    return with_commas(told(key) for key in sorted(table) if key != "name")


def _described(layout: Layout, fetching: Fetching, subject: Subject) -> Text:
    """A list says which attributes matter. A pick's own values are told in full."""
    is_listed = any(layout.design.key(entry.name) == subject.pool for entry in layout.design.lists)
    detail = shown(layout, subject) if is_listed else _every_attribute(layout, subject)
    return noted(layout.name(subject.value.name), with_dots(detail, fetching.box_name(subject.value.boxes)))


def _is_lined_up(pick: PickSpec) -> bool:
    return not (pick.values or pick.per_player)


def _entry(layout: Layout, fetching: Fetching, pick: PickSpec, subject: Subject) -> LineupEntry:
    """A value that is only marked has been told already."""
    value, name = subject.value, layout.name(subject.value.name)
    whose = msg("For {name}", name=layout.name(subject.drawn_for.name)) if subject.drawn_for else ""
    if pick.among and not pick.from_:
        return LineupEntry(value.id, name, whose)
    detail = shown(layout, subject)
    detail = "" if english(detail) == pick.name else detail
    return LineupEntry(value.id, name, with_dots(whose, detail), fetching.box_name(value.boxes))


def lineups(layout: Layout, fetching: Fetching) -> Iterator[Lineup]:
    for key, pick in layout.design.pick_by_key.items():
        if pick.listed and _is_lined_up(pick) and layout.choices[key]:
            found = subjects(layout.design, layout.choices, [key])
            yield Lineup(key, layout.name(pick.name), tuple(_entry(layout, fetching, pick, each) for each in found))


def pick_steps(layout: Layout, fetching: Fetching) -> Iterator[Step]:
    for key, pick in layout.design.pick_by_key.items():
        if pick.listed and not _is_lined_up(pick) and (found := subjects(layout.design, layout.choices, [key])):
            told = ((each.player, _described(layout, fetching, each)) for each in found)
            items = tuple(labelled(player_name(player), text) if player else text for player, text in told)
            yield Step(layout.name(pick.name), items=items, pick=key)


def player_cards(layout: Layout, fetching: Fetching) -> Iterator[PlayerCard]:
    lines: dict[int, list[Text]] = {}
    for key, pick in layout.design.pick_by_key.items():
        for each in subjects(layout.design, layout.choices, [key]) if pick.per_player else ():
            text = labelled(layout.name(pick.name), _described(layout, fetching, each))
            lines.setdefault(each.player, []).append(text)
    return (PlayerCard(player_name(player), tuple(lines[player])) for player in sorted(lines))
