"""What a game's table says beside its prompt. Each notice is derived afresh, so it goes when its cause does."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.engine.content.places import filled
from companion.engine.messages import Text, all_of, msg, sentences
from companion.engine.setups.setup import Rule
from companion.engine.views.screen import Paragraph
from companion.engine.views.view import View
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import screen_odds, screen_piles, state
from companion.games.declarative.table.effects import SHUFFLED, TO_SHUFFLE


def alerts(layout: Layout, view: View) -> Iterator[Paragraph]:
    """Above the prompt: what the cards of this phase say, and what its effects did."""
    for stack in layout.stacks:
        if state.is_fresh(layout, stack, view):
            yield from screen_piles.alerts(layout, stack, view)
        if stack.deck.empty_text and not view.piles[stack.id].count:
            yield Paragraph(layout.live(stack.deck.empty_text, view.counters), alert=True, id="empty")
    if done := sentences(*_done(layout, view)):
        yield Paragraph(done, id="done")


def _effects(layout: Layout, view: View) -> Iterator[Effect]:
    """Those of this phase, and of the cards drawn in it."""
    if layout.phases and state.has_begun(view):
        yield from layout.phases[view.tracks[state.TRACK].at].effects
    for stack in (each for each in layout.stacks if state.is_fresh(layout, each, view)):
        kinds = (layout.kinds.get(card.id) for card in screen_piles.drawn_from(layout, stack, view))
        yield from (effect for kind in kinds if kind for effect in kind.effects)


def _done(layout: Layout, view: View) -> Iterator[Text]:
    changed = {effect.counter for effect in _effects(layout, view)}
    yield from (
        each.standing(view.count(each.counter.id))
        for each in state.scores(layout, view)
        if each.entry in changed and each.shown is True and not each.player
    )
    for stack in layout.stacks:
        if kind := state.just_shuffled(stack, view):
            wording = SHUFFLED if view.piles[stack.id].naming == "dealt" else TO_SHUFFLE
            yield filled(wording[kind], pile=stack.name)


def reminders(layout: Layout, view: View, odds: Sequence[screen_odds.PileOdds]) -> Iterator[Rule]:
    """Under the prompt: what is good to know, and nothing that must be done."""
    yield from _run_out(layout, view)
    for pile in odds:
        stack = pile.stack
        if not state.is_fresh(layout, stack, view):
            yield from screen_piles.earlier_texts(layout, stack, view)
        yield from _not_followed(layout, stack, view)
        if top := screen_piles.known_top(stack, view):
            yield Rule(msg("On top of {pile}", pile=stack.name), msg("{cards}.", cards=top), kind="top", is_a_hint=True)
        else:
            yield from screen_odds.likeliest(layout, pile, view)


def _not_followed(layout: Layout, stack: Stack, view: View) -> Iterator[Rule]:
    if stack.deck.states and not state.follows_states(layout, stack, view) and state.has_begun(view):
        last = layout.name(stack.deck.states[-1])
        text = msg("At this table, tell the app when a card is {state}.", state=last)
        yield Rule(stack.name, text, kind="not-followed")


def _run_out(layout: Layout, view: View) -> Iterator[Rule]:
    """What the file says of a counter at its minimum, once for all the players whose own is there."""
    empty = (s for s in state.scores(layout, view) if s.empty_text and view.count(s.counter.id) == s.counter.minimum)
    for entry, run in groupby(empty, lambda score: score.entry):
        scores = list(run)
        whose = all_of(layout.players[score.player - 1] for score in scores if score.player)
        yield Rule(whose or layout.name(entry), layout.live(scores[0].empty_text, view.counters), kind="run-out")
