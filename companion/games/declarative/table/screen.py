"""What a game's table shows. As much as fits a phone is on its screen, and the rest is a tab away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.content.places import filled
from companion.engine.messages import Text, msg, with_dots
from companion.engine.setups.setup import Rule
from companion.engine.text.short_names import shortened
from companion.engine.views.screen import (
    Block,
    Button,
    Buttons,
    Cards,
    Figures,
    Forecast,
    Panel,
    Paragraph,
    PhaseTab,
    Screen,
    rules_in,
    top_of,
)
from companion.engine.views.view import View
from companion.games.declarative.file.design import ButtonSpec
from companion.games.declarative.reading.effects import asks_which
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import screen_counts, screen_notices, screen_odds, screen_piles, state
from companion.games.declarative.table.effects import origin_of, places_of
from companion.games.declarative.table.names import named
from companion.games.declarative.table.phases import following, is_last, passed_over, rounds_are_over
from companion.games.declarative.table.present import holds
from companion.games.declarative.table.screen_piles import draw_button

# About how tall things are on a phone, in pixels. `_ROOM` is what a small one has for the panels that are not folded.
_ROOM, _KEYS, _FIGURES, _LINE, _GAP = 346, 48, 57, 16, 4
_CARDS = {"small": 86, "medium": 102, "large": 179, "rows": 179}
_KEYS_ACROSS, _MOST_KEYS = 3, 6
_LONGEST_HEADLINE = 14
_ENDING = Button(msg("End the game"), "finish")


def screen(layout: Layout, phases: tuple[PhaseTab, ...], view: View) -> Screen:
    odds = [screen_odds.of_pile(layout, stack, view) for stack in layout.stacks]
    shown = _in_a_round(layout, phases, view) if layout.phases else _with_no_rounds(layout, view)
    ordering = _being_ordered(layout, view)
    shown = replace(
        shown,
        panels=tuple(_panels(layout, view, odds)),
        alerts=tuple(dict.fromkeys(screen_notices.alerts(layout, view))),
        rules=(*shown.rules, *screen_notices.reminders(layout, view, odds)),
        phases=phases,
        dealt=tuple(stack.id for stack in layout.stacks if stack.is_random),
        record=(*screen_counts.record(layout, view), *screen_piles.record(layout, view)),
    )
    return named(_to_order(layout, shown, view, ordering) if ordering else shown, shortened(view.players))


def _being_ordered(layout: Layout, view: View) -> Stack | None:
    """The pile whose top cards a button has just shown, for the players to put in order."""
    control = layout.buttons.get(state.ORDERING.of(view))
    stack = layout.stack(control.effects[0].pile) if control else None
    return stack if stack and screen_piles.known_top(stack, view) else None


def _to_order(layout: Layout, shown: Screen, view: View, stack: Stack) -> Screen:
    """That comes before anything else, so the large button does it."""
    key, top = state.ORDERING.of(view), screen_piles.known_top(stack, view)
    return replace(
        shown,
        title=layout.name(layout.buttons[key].name),
        prompt=msg("On top of {pile}: {cards}.", pile=stack.name, cards=top),
        primary=Button(msg("Set the order"), "press", {"button": key}),
        alerts=(),
        rules=(),
    )


def _with_no_rounds(layout: Layout, view: View) -> Screen:
    prompt = layout.live(layout.design.prompt, view.counters)
    headline: Text = msg("The end") if view.result else msg("In play")
    if not layout.stacks or (draw := draw_button(layout, layout.stacks[0], view)).off:
        return Screen(headline, prompt or msg("Play on, and end the game here when it is over."), _ENDING, ())
    # A card can say where the game stands, as whose turn it is. A token from a bag can't.
    names = [card.name for card in screen_piles.drawn_from(layout, layout.stacks[0], view)]
    fits = len(names) == 1 and layout.wording.is_short(names[0], _LONGEST_HEADLINE)
    names_it = fits and not layout.stacks[0].deck.bag
    if not view.result:
        headline = with_dots(screen_piles.round_of(layout, view), names[0] if names_it else "") or headline
    return Screen(headline, prompt or msg("Draw a card when the game calls for one."), draw, ())


def _is_skipped(layout: Layout, phase: str, view: View) -> bool:
    counter = view.counters.get(state.skips(layout, phase))
    return bool(counter and counter.value)


def _step(layout: Layout, view: View) -> Button:
    track, words = view.tracks[state.TRACK], layout.round_words
    lap, at = following(layout, view)
    begun, stage = state.has_begun(view), layout.phases[at]
    if begun and is_last(layout, view) and not state.OVER.of(view):
        return Button(words.end_the_last, "next")
    if _is_skipped(layout, stage.name, view):
        return Button(msg("Skip {phase}", phase=layout.name(stage.name)), "next")
    usual = filled(words.start, number=lap)
    if begun and lap == track.lap:
        usual = msg("Next: {phase}", phase=layout.name(stage.name))
    return Button(layout.live(stage.button, view.counters) or usual, "next")


def _in_a_round(layout: Layout, phases: tuple[PhaseTab, ...], view: View) -> Screen:
    track, design, words = view.tracks[state.TRACK], layout.design, layout.round_words
    if not state.has_begun(view):
        prompt = layout.live(design.prompt, view.counters) or msg("Start when the table is set.")
        return Screen(msg("Ready to play"), prompt, _step(layout, view), (), rules=_passed_over(layout, view))
    if rounds_are_over(layout, view) and not design.after_last_round:
        return Screen(msg("The end"), msg("Work out the result."), _ENDING, (), title=words.last_is_over_title)
    headline = filled(words.numbered, number=track.lap)
    if track.lap <= layout.rounds:
        headline = filled(words.numbered_of, number=track.lap, total=layout.rounds)
    phase, later = phases[track.at], _passed_over(layout, view)
    # Once the cards that a phase drew have gone, play has moved on to the phases that follow.
    moved_on = bool(later) and _has_lost_its_cards(layout, view)
    prompt, rules = ("", later) if moved_on else (phase.text, (*rules_in(phases, phase.id), *later))
    title = "" if prompt or rules else phase.title
    return Screen(headline, prompt, _step(layout, view), (), title=title, phase=phase.id, rules=rules)


def _passed_over(layout: Layout, view: View) -> tuple[Rule, ...]:
    stages = passed_over(layout, view)
    return tuple(
        Rule(layout.name(each.name), layout.text(each.text), kind="passed-over") for each in stages if each.text
    )


def _has_lost_its_cards(layout: Layout, view: View) -> bool:
    stacks = [stack for stack in layout.stacks if state.is_own_phase(layout, stack, view)]
    return bool(stacks) and not any(screen_piles.drawn_from(layout, stack, view) for stack in stacks)


def named_button(layout: Layout, key: str, control: ButtonSpec, view: View) -> Button:
    """It is off where its `if` doesn't hold, or its first effect has nothing to work on."""
    button = Button(layout.name(control.name), "press", {"button": key}, icon=layout.icon(key))
    first = next(iter(control.effects), None)
    if first is None or not holds(layout, view, control.if_):
        return replace(button, off=True)
    if first.do == "skip":
        return replace(button, off=_is_skipped(layout, first.phase, view))
    stack = layout.stack(first.pile)
    if stack is None or not asks_which(first):
        return button
    if first.do == "reorder":
        return button
    pile = view.piles[stack.id]
    origin = origin_of(first)
    swept = origin == "discards" and state.swept(stack, view, pile.uids)
    return replace(button, off=not swept and not any(view.piles[each].count for each in places_of(stack, origin)))


def _keys(layout: Layout, view: View) -> tuple[list[Button], list[str]]:
    """Those on the screen, and the ids of the named ones that are a tab away."""
    by_effects = {effect.pile for effect in layout.effects if effect.do == "draw"}
    large = layout.stacks[:1] if not layout.phases else []
    stacks = [each for each in screen_piles.in_view(layout) if each.deck.name not in by_effects and each not in large]
    draws = [draw_button(layout, stack, view) for stack in stacks]
    near = [key for key, control in layout.buttons.items() if not control.tab][: _MOST_KEYS - len(draws)]
    keys = [*draws, *(named_button(layout, key, layout.buttons[key], view) for key in near)]
    return keys, [key for key in layout.buttons if key not in near]


def _height(block: Block) -> int:
    if isinstance(block, Cards):
        return _CARDS[block.size]
    if isinstance(block, Buttons):
        return _KEYS * -(-len(block.buttons) // _KEYS_ACROSS)
    if isinstance(block, Forecast | Paragraph):
        return _GAP + _LINE * (block.lines + 1)
    return _FIGURES if isinstance(block, Figures) else 0


def _odds_lines(layout: Layout, view: View, odds: Sequence[screen_odds.PileOdds], room: int) -> Iterator[Block]:
    """Those of each pile in turn, as large as there is room for. The rest are a tab away."""
    for pile in odds:
        for large in (True, False) if screen_piles.in_view(layout) == [pile.stack] else (False,):
            lines = list(screen_odds.lines(layout, pile, view, large))
            if (height := sum(map(_height, lines))) <= room:
                room -= height
                yield from lines
                break


def _panels(layout: Layout, view: View, odds: Sequence[screen_odds.PileOdds]) -> Iterator[Panel]:
    """The room goes first to the cards, the buttons and a row of counters, then to odds, then to more counters."""
    near, far = _keys(layout, view)
    cards = [block] if (block := screen_piles.cards_block(layout, view)) else []
    keys = [Buttons(tuple(near), columns=2 if len(near) == 4 else min(len(near), _KEYS_ACROSS))] if near else []
    room = _ROOM - sum(map(_height, cards)) - sum(map(_height, keys))
    kept = screen_counts.least_room(layout, view, room)
    lines = list(_odds_lines(layout, view, odds, room - kept if kept <= room else room))
    if blocks := (*cards, *lines, *keys):
        yield Panel("cards", msg("The cards"), blocks, quiet=True)
    shown, folded = screen_counts.counts(layout, view, room - sum(map(_height, lines)))
    yield from shown
    yield from _more(layout, view, far, folded)
    yield from _piles(layout, view, odds)


def _more(layout: Layout, view: View, far: Sequence[str], counters: tuple[Block, ...]) -> Iterator[Panel]:
    if not far:
        if counters:
            yield Panel(
                "more-counters", msg("More counters"), counters, True, tab=msg("Counters"), icon="token", stays=True
            )
        return
    controls = [layout.buttons[key] for key in far]
    tab = next((layout.name(control.tab) for control in controls if control.tab), msg("Buttons"))
    keys = tuple(named_button(layout, key, layout.buttons[key], view) for key in far)
    blocks: list[Block] = [Buttons(keys, columns=2 if keys[1:] else 1), *counters]
    yield Panel("buttons", tab, tuple(blocks), folded=True, tab=tab, icon="plus")


def _piles(layout: Layout, view: View, odds: Sequence[screen_odds.PileOdds]) -> Iterator[Panel]:
    blocks: list[Block] = []
    for stack in layout.stacks:
        ids = dict.fromkeys(
            (stack.id, state.drawn(stack) if stack.deck.bag else state.discards(stack), state.aside(stack))
        )
        tops = tuple(top_of(view.piles[key]) for key in ids if key in view.piles)
        blocks += (Cards(tops, "small"), Buttons((draw_button(layout, stack, view),)))
    if blocks:
        beside = len(layout.stacks) < 3 and len(layout.buttons) <= _MOST_KEYS
        yield Panel("piles", msg("The piles"), tuple(blocks), folded=True, tab=msg("Piles"), beside=beside, stays=True)
    if any(stack.is_random for stack in layout.stacks):
        found = [block for pile in odds for block in screen_odds.in_full(layout, pile, view)]
        shown = (*found,) or (Paragraph(msg("There are no odds to show now.")),)
        yield Panel("odds", msg("The odds"), shown, folded=True, tab=msg("Odds"), icon="hourglass")
