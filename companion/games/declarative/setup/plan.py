"""A game's Setup."""

from collections.abc import Iterator

from companion.engine.messages import Text, all_of, labelled, msg, nmsg, pmsg, sentences, with_commas, with_dots
from companion.engine.setups.options import Flag, One, Places
from companion.engine.setups.pictures import Picture, Tile, tiles
from companion.engine.setups.setup import Figure, Phase, Rule, Setup, Step, Tag, Tally
from companion.games.declarative.file.shapes import texts_in
from companion.games.declarative.file.table_parts import CounterSpec
from companion.games.declarative.file.turns import out_of_play
from companion.games.declarative.setup.consequences import doubts, own_steps
from companion.games.declarative.setup.draft_steps import in_draft_order
from companion.games.declarative.setup.fetching import Fetching
from companion.games.declarative.setup.layout import Layout, Score
from companion.games.declarative.setup.lineups import lineups, pick_steps, player_cards
from companion.games.declarative.setup.piles import components, pile_steps, recipes

_MOST_BOXES = 60


def plan(layout: Layout) -> Setup:
    design, text, fetching = layout.design, layout.text, Fetching(layout)
    figures, headlines = _figures(layout)
    players, settings = nmsg("{count} player", "{count} players", layout.choices["players"]), _settings(layout)
    written = in_draft_order(layout, list(own_steps(layout)))
    named = [key for key in settings if design.option_by_key[key].heading]
    return Setup(
        title=with_dots(*(settings[key] for key in named)) or layout.name(design.name),
        subtitle=with_dots(players, *(settings[key] for key in settings if key not in named)),
        titled=tuple(settings),
        figures=figures,
        headlines=tuple(headlines),
        lineups=tuple(lineups(layout, fetching)),
        steps=(
            *pick_steps(layout, fetching),
            *fetching.steps,
            *(step for _, _, step in written),
            *_track_steps(layout),
            *pile_steps(layout),
        ),
        components=(*fetching.components, *(piece for stack in layout.stacks for piece in components(stack))),
        piles=tuple(recipe for stack in layout.stacks for recipe in recipes(stack)),
        phases=tuple(
            Phase(design.phase_id(stage.name), layout.name(stage.name), text(stage.text)) for stage in layout.phases
        ),
        rules=tuple(
            Rule(own.text(each.title), own.text(each.text), "", design.phase_id(each.phase), own.text(each.check))
            for each, own in layout.repeated(design.rules)
        ),
        win=tuple(map(text, texts_in(design.win))),
        lose=tuple(map(text, texts_in(design.lose))),
        notes=(*map(text, texts_in(design.notes)), *doubts(layout, (subject for _, subject, _ in written))),
        player_cards=tuple(player_cards(layout, fetching)),
        tallies=tuple(_tallies(layout)),
        tags=tuple(_tags(layout)),
        sides=layout.sides,
        has_table=bool(layout.stacks or layout.scores or layout.phases or layout.buttons),
    )


def _settings(layout: Layout) -> dict[str, Text]:
    """By key, what the title and subtitle tell. An option that is folded away is told only if it is unusual."""
    found: dict[str, Text] = {}
    for option in layout.options:
        given, value = layout.design.option_by_key.get(option.id), layout.choices[option.id]
        if given and value and layout.applying([given]) and not (given.folded and value == option.start):
            told = option.describe(value) if given.heading else labelled(option.label, option.describe(value))
            found[option.id] = option.label if isinstance(option, Flag) else told
    return found


def _figures(layout: Layout) -> tuple[dict[str, object], list[Figure]]:
    """For programs, and for players."""
    design, figures, headlines = layout.design, dict[str, object](), list[Figure]()
    for given in layout.applying(design.figures):
        numbers = [(own.subject, own.amount(given.value)) for own in layout.each(given)]
        by_value = {subject.value.id: number for subject, number in numbers if subject}
        figures[design.key(given.name)] = by_value if given.each else numbers[0][1]
        headlines += (
            Figure(layout.name(given.name), str(number), layout.name(subject.value.name) if subject else "")
            for subject, number in (numbers if given.listed else ())
        )
    starts: list[tuple[str, int, Text]] = [
        *(_opening(layout, each) for each in layout.applying(design.counters) if each.shown),
        *((s.entry, s.reading(s.counter.value), "") for s in layout.scores if s.values),
    ]
    figures |= {design.key(name): value for name, value, _ in starts}
    # There is nothing to set out for a counter that starts at 0.
    empty = {s.entry for s in layout.scores} - {s.entry for s in layout.scores if s.counter.value}
    headlines += (Figure(layout.name(name), str(value), detail) for name, value, detail in starts if name not in empty)
    if layout.rounds:
        figures["rounds"] = layout.rounds
        headlines.append(Figure(layout.round_words.plural, str(layout.rounds)))
    return figures, headlines


def _opening(layout: Layout, count: CounterSpec) -> tuple[str, int, Text]:
    """Where the players' own counters start apart, it is the first player's."""
    key = layout.design.counter_id(count.name)
    starts = [s.counter.value for s in layout.scores if s.counter.id in (key, f"{key}--{s.player}")]
    if len(set(starts)) > 1:
        return (
            count.name,
            starts[0],
            pmsg("after the first player's number", "then {numbers}", numbers=all_of(map(str, starts[1:]))),
        )
    return count.name, starts[0], pmsg("for each player", "each") if count.per_player else ""


def _track_steps(layout: Layout) -> Iterator[Step]:
    for score in (each for each in layout.scores if each.values):
        space = score.counter.value
        start: Text = msg(
            "Put its marker on space {space}, which gives {value}.", space=space, value=score.reading(space)
        )
        if layout.design.seats:
            start = sentences(msg("Its spaces give {values}.", values=with_commas(map(str, score.values))), start)
        yield Step(
            score.counter.name, start, pictures=(_spaces(score),), by_hand=bool(layout.stacks) or layout.design.seats
        )


def _spaces(score: Score) -> Picture:
    spaces = [
        Tile(str(value), tone="gold" if n == score.counter.value else "plain")
        for n, value in enumerate(score.values, 1)
    ]
    return tiles(spaces, max(5, min(len(spaces), 10)))


def _tallies(layout: Layout) -> Iterator[Tally]:
    if layout.rounds:
        yield Tally(layout.round_words.plural, layout.rounds)
    for score in (each for each in layout.scores if each.shown):
        counter = score.counter
        if score.values:
            start = msg("Starts on space {space}.", space=counter.value)
            yield Tally(counter.name, labels=tuple(map(str, score.values)), note=start)
            continue
        marks = [mark for mark in (score.win_at, score.lose_at) if mark is not None]
        top = counter.maximum if counter.maximum <= _MOST_BOXES else max([counter.value, *marks]) or 20
        note = msg("Starts at {value}.", value=counter.value) if counter.value else ""
        yield Tally(counter.name, max(1, min(top, _MOST_BOXES)), note=note)


def _tags(layout: Layout) -> Iterator[Tag]:
    unplayed = out_of_play(layout.design, layout.choices)
    for option in layout.options[1:]:
        if isinstance(option, One | Places) and option.id not in unplayed:
            chosen, given = layout.choices[option.id], layout.design.option_by_key.get(option.id)
            if given and given.folded and not given.rolled and chosen == option.start:
                continue
            if given and given.added and not layout.applying([given]):
                continue
            values = chosen if isinstance(option, Places) else [] if chosen is None else [chosen]
            yield from (Tag(option.id, str(value), option.describe(value)) for value in values)
