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
)
from companion.engine.views.view import View
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import (
    screen_counts,
    screen_moves,
    screen_notices,
    screen_odds,
    screen_piles,
    state,
)
from companion.games.declarative.table.names import named
from companion.games.declarative.table.phases import passed_over, rounds_are_over
from companion.games.declarative.table.screen_piles import draw_button

# About how tall things are on a phone, in pixels. `_ROOM` is what a small one has for the panels that are not folded.
_ROOM, _KEYS, _FIGURES, _LINE, _GAP = 346, 48, 57, 16, 4
_CARDS = {"small": 86, "medium": 102, "large": 179, "rows": 179}
_KEYS_ACROSS, _MOST_KEYS = 3, 6
_LONGEST_HEADLINE = 14
_ENDING = Button(msg("End the game"), "finish")


def screen(layout: Layout, phases: tuple[PhaseTab, ...], view: View) -> Screen:
    odds = [screen_odds.of_pile(layout, stack, view) for stack in layout.stacks if not stack.is_supply]
    shown = _in_a_round(layout, phases, view) if layout.phases else _with_no_rounds(layout, view)
    shown = replace(
        shown,
        panels=tuple(_panels(layout, view, odds)),
        alerts=tuple(dict.fromkeys(screen_notices.alerts(layout, view))),
        phases=phases,
        dealt=tuple(stack.id for stack in layout.stacks if stack.is_random and not stack.is_supply),
        record=(*screen_counts.record(layout, view), *screen_piles.record(layout, view)),
    )
    shown = screen_moves.with_answers(layout, shown, view)
    if not (shown.primary and shown.primary.follows):
        shown = replace(shown, rules=(*shown.rules, *screen_notices.reminders(layout, view, odds)))
    return named(shown, shortened(view.players))


def _large(layout: Layout) -> list[Stack]:
    """The pile that the large button draws from, if any."""
    return [stack for stack in layout.stacks[:1] if not (layout.phases or stack.player)]


def _with_no_rounds(layout: Layout, view: View) -> Screen:
    prompt = layout.live(layout.design.prompt, view.counters)
    headline: Text = msg("The end") if view.result else msg("In play")
    if not _large(layout) or (draw := draw_button(layout, layout.stacks[0], view)).off:
        return Screen(headline, prompt or msg("Play on, and end the game here when it is over."), _ENDING, ())
    # A card can say where the game stands, as whose turn it is. A token from a bag can't.
    names = [card.name for card in screen_piles.drawn_from(layout, layout.stacks[0], view)]
    fits = len(names) == 1 and layout.wording.is_short(names[0], _LONGEST_HEADLINE)
    names_it = fits and not layout.stacks[0].deck.bag
    if not view.result:
        headline = with_dots(screen_piles.round_of(layout, view), names[0] if names_it else "") or headline
    return Screen(headline, prompt or msg("Draw a card when the game calls for one."), draw, ())


def _in_a_round(layout: Layout, phases: tuple[PhaseTab, ...], view: View) -> Screen:
    track, design, words = view.tracks[state.TRACK], layout.design, layout.round_words
    if not state.has_begun(view):
        prompt = layout.live(design.prompt, view.counters) or msg("Start when the table is set.")
        return Screen(
            msg("Ready to play"), prompt, screen_moves.step(layout, view), (), rules=_passed_over(layout, view)
        )
    if rounds_are_over(layout, view) and not design.after_last_round:
        return Screen(msg("The end"), msg("Work out the result."), _ENDING, (), title=words.last_is_over_title)
    headline = filled(words.numbered, number=track.lap)
    if track.lap <= layout.rounds:
        headline = filled(words.numbered_of, number=track.lap, total=layout.rounds)
    phase, later = phases[track.at], _passed_over(layout, view)
    # Once the cards that a phase drew have gone, play has moved on to the phases that follow.
    moved_on = bool(later) and _has_lost_its_cards(layout, view)
    prompt, rules = ("", later) if moved_on else (phase.text, (*rules_in(phases, phase.id), *later))
    if state.SKIPPED.of(view) == state.moment(view):
        prompt, rules = msg("{phase} is skipped this time.", phase=phase.title), later
    title = "" if prompt or rules else phase.title
    return Screen(headline, prompt, screen_moves.step(layout, view), (), title=title, phase=phase.id, rules=rules)


def _passed_over(layout: Layout, view: View) -> tuple[Rule, ...]:
    stages = passed_over(layout, view)
    return tuple(
        Rule(layout.name(each.name), layout.text(each.text), kind="passed-over") for each in stages if each.text
    )


def _has_lost_its_cards(layout: Layout, view: View) -> bool:
    """A card with a note that the phase doesn't give came from something else."""
    stacks = [stack for stack in layout.stacks if state.is_own_phase(layout, stack, view)]
    effects = layout.effects_of(layout.phases[view.tracks[state.TRACK].at])
    notes = {"", *(effect.note for effect in effects), *(name for stack in stacks for name in stack.deck.states)}
    own = {layout.text(note) for note in notes}
    in_view = (card for stack in stacks for card in screen_piles.drawn_from(layout, stack, view))
    return bool(stacks) and not any(card.note in own for card in in_view)


def _keys(layout: Layout, view: View) -> tuple[list[Button], list[str]]:
    """Those on the screen, and the ids of the named ones that are a tab away."""
    stacks = [each for each in screen_piles.in_view(layout) if screen_piles.is_drawn_by_hand(layout, each)]
    keyed = [each for each in stacks if each not in _large(layout) and not screen_piles.is_a_button(layout, each)]
    draws = [draw_button(layout, stack, view) for stack in keyed]
    near = [key for key, control in layout.buttons.items() if not control.tab][: _MOST_KEYS - len(draws)]
    keys = [*draws, *(screen_moves.named_button(layout, key, view) for key in near)]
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
    cards = screen_piles.cards_blocks(layout, view)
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
    if far:
        tab = next((layout.name(layout.buttons[key].tab) for key in far if layout.buttons[key].tab), msg("Buttons"))
        keys = tuple(screen_moves.named_button(layout, key, view) for key in far)
        yield Panel("buttons", tab, (Buttons(keys, columns=2 if keys[1:] else 1),), folded=True, tab=tab, icon="plus")
    if counters:
        yield Panel(
            "more-counters", msg("More counters"), counters, True, tab=msg("Counters"), icon="token", stays=True
        )


def _piles(layout: Layout, view: View, odds: Sequence[screen_odds.PileOdds]) -> Iterator[Panel]:
    if blocks := [block for stack in layout.stacks for block in screen_piles.in_full(layout, stack, view)]:
        beside = len(layout.stacks) < 3 and len(layout.buttons) <= _MOST_KEYS
        yield Panel("piles", msg("The piles"), tuple(blocks), folded=True, tab=msg("Piles"), beside=beside, stays=True)
    if any(stack.is_random for stack in layout.stacks):
        found = [block for pile in odds for block in screen_odds.in_full(layout, pile, view)]
        shown = (*found,) or (Paragraph(msg("There are no odds to show now.")),)
        yield Panel("odds", msg("The odds"), shown, folded=True, tab=msg("Odds"), icon="hourglass")
