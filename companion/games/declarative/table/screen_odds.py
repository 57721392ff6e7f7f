"""A game's odds in words: a line or two on the still screen, and all of them a tab away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from companion.engine.messages import Text, all_of, english, msg, nmsg, percent, pmsg, sentences, signed, with_commas
from companion.engine.setups.setup import Figure, Rule
from companion.engine.views.odds import TooMuchWork
from companion.engine.views.screen import Block, Chance, Figures, Forecast, Odds, Paragraph
from companion.engine.views.view import View
from companion.games.declarative.file.shapes import MOST_DRAWN
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import odds, present

_ACROSS, _LONGEST_LABEL, _LONGEST_LIST = 3, 12, 64
_MOST_ALIKE, _MOST_ROWS = 20, 40


def chances(layout: Layout, view: View, found: Mapping[str, Fraction]) -> tuple[Chance, ...]:
    """In the file's order, then any cards that the players have brought in."""
    looks = {key: (layout.card_name(card), str(card.colour)) for key, card in layout.kinds.items()}
    if found.keys() - looks.keys():
        shown = ((card.id, card.name, card.tone) for pile in view.piles.values() for card in pile.cards)
        unseen = ((each.id, each.name, each.tone) for pool in view.pools.values() for each in pool)
        looks |= {
            key: (name, tone)
            for key, name, tone in sorted((*shown, *unseen), key=lambda look: look[0])
            if key not in looks
        }
    return tuple(
        Chance(name, found[key], tone, layout.icon(key)) for key, (name, tone) in looks.items() if key in found
    )


def _draws(layout: Layout, stack: Stack, view: View) -> int:
    wanted = 1 if stack.deck.within is None else present.number(layout, view, stack.deck.within, stack.player)
    return max(1, min(wanted, MOST_DRAWN))


def top_layer(stack: Stack, view: View) -> Text:
    """Its name, if the file gave it one. Which part of an even split is on top tells the players nothing."""
    top = view.piles[stack.id].pools[:1]
    return "" if stack.deck.split else next((stratum.name for stratum in stack.strata if (stratum.id,) == top), "")


def _or_more(total: int) -> Text:
    return msg("{total} or more", total=signed(total))


def _reached(layout: Layout, stack: Stack, view: View) -> tuple[Text, tuple[Chance, ...]]:
    """A heading, and the chance of each of the pile's marks, if that can be worked out."""
    deck = stack.deck
    try:
        found = odds.reached(layout, stack, view, deck.reach) or ()
    except TooMuchWork:
        return msg("{pile}: too many totals to give odds", pile=stack.name), ()
    marks = (Chance(_or_more(mark), chance) for mark, chance in zip(deck.reach, found, strict=False))
    return msg("{pile}: the chance of each total", pile=stack.name), tuple(marks)


def cards_left(count: int) -> Text:
    return nmsg("{count} left", "{count} left", count)


def _forecast_heading(stack: Stack, view: View, draws: int) -> Text:
    left = with_commas((cards_left(view.piles[stack.id].count), top_layer(stack, view)))
    span = nmsg("The next card:", "In the next {count} cards:", draws)
    return sentences(msg("{pile}: {details}.", pile=stack.name, details=left), span)


def _watched_in_words(pile: Text, shown: Sequence[Chance], draws: int) -> Text:
    each = with_commas(msg("{card} {chance}", card=one.label, chance=one.percent) for one in shown)
    if draws == 1 and shown:
        return msg("{pile}, next: {chances}.", pile=pile, chances=each)
    if draws == 1:
        return msg("{pile}, next: not known.", pile=pile)
    if shown:
        return msg("{pile}, in the next {draws} cards: {chances}.", pile=pile, draws=draws, chances=each)
    return msg("{pile}, in the next {draws} cards: not known.", pile=pile, draws=draws)


@dataclass(frozen=True)
class PileOdds:
    """What both the still screen and the tab show of one pile."""

    stack: Stack
    draws: int
    within: Mapping[str, Fraction] | None
    totals_heading: Text
    totals: tuple[Chance, ...]


def of_pile(layout: Layout, stack: Stack, view: View) -> PileOdds:
    draws = _draws(layout, stack, view)
    heading, totals = _reached(layout, stack, view) if stack.deck.reach else ("", ())
    return PileOdds(stack, draws, odds.within(layout, stack, view, draws), heading, totals)


def likeliest(layout: Layout, pile: PileOdds, view: View) -> Iterator[Rule]:
    """Only when a few cards stand out, since even odds guide no choice."""
    stack, found = pile.stack, pile.within
    if stack.deck.watch or stack.deck.within is None or not found:
        return
    best = max(found.values())
    names = [each.label for each in chances(layout, view, found) if each.chance == best]
    # The list is bounded as the file spells it, so that every phone at a table is told the same thing.
    if len(english(all_of(names))) > _LONGEST_LIST or (best < 1 and len(names) == len(stack.cards)):
        return
    title = msg("Coming from {pile}", pile=stack.name) if best == 1 else msg("Likeliest from {pile}", pile=stack.name)
    text = nmsg(
        "{cards}, at {chance}.", "{cards}, at {chance} each.", len(names), cards=all_of(names), chance=percent(best)
    )
    yield Rule(title, msg("{cards}.", cards=all_of(names)) if best == 1 else text, kind="likeliest", is_a_hint=True)


def lines(layout: Layout, pile: PileOdds, view: View, large: bool) -> Iterator[Block]:
    """The same blocks whatever the state. `large` totals have no heading, so they must stand under their own pile."""
    stack, deck, draws, found = pile.stack, pile.stack.deck, pile.draws, pile.within
    if deck.reach and not large:
        yield Forecast(pile.totals_heading, pile.totals, -(-len(deck.reach) // _ACROSS))
    elif deck.reach:
        figures = [Figure(each.label, each.percent) for each in pile.totals]
        figures = figures or [Figure(_or_more(mark), pmsg("odds that are not known", "?")) for mark in deck.reach]
        yield from (Figures(tuple(figures[first : first + _ACROSS])) for first in range(0, len(figures), _ACROSS))
    if not deck.watch:
        return
    ids = layout.design.card_ids[deck.name]
    shown = chances(layout, view, {ids[name]: found.get(ids[name], Fraction()) for name in deck.watch}) if found else ()
    if all(layout.wording.is_short(layout.name(name), _LONGEST_LABEL) for name in deck.watch):
        heading = _forecast_heading(stack, view, draws) if shown else _watched_in_words(stack.name, shown, draws)
        yield Forecast(heading, shown, -(-len(deck.watch) // _ACROSS))
    else:
        yield Paragraph(_watched_in_words(stack.name, shown, draws), lines=2)


def _rows(every: tuple[Chance, ...]) -> tuple[Chance, ...]:
    """The likeliest first, with a long run of equal chances as one row."""
    rows: list[Chance] = []
    for chance, run in groupby(sorted(every, key=lambda each: -each.chance), lambda each: each.chance):
        alike = list(run)
        together = Chance(nmsg("{count} card", "{count} cards, each", len(alike)), chance)
        rows += alike if len(alike) <= _MOST_ALIKE else [together]
    return tuple(rows[:_MOST_ROWS])


def in_full(layout: Layout, pile: PileOdds, view: View) -> Iterator[Block]:
    """A pile of many kinds that names a number of draws is shown for that number alone."""
    stack, draws = pile.stack, pile.draws
    if pile.totals_heading:
        yield from (Paragraph(pile.totals_heading), Odds(pile.totals))
    many = len(stack.cards) > _MOST_ALIKE
    for count in (draws,) if many else dict.fromkeys((1, draws)):
        if found := pile.within if count == draws else odds.within(layout, stack, view, count):
            if watched := [layout.design.card_ids[stack.deck.name][name] for name in stack.deck.watch]:
                found = {key: found.get(key, Fraction()) for key in watched} if count > 1 else found
            title = msg("{pile}: what comes next", pile=stack.name)
            if count > 1:
                title = msg("{pile}: the chance of being among the next {draws} drawn", pile=stack.name, draws=count)
            yield from (Paragraph(title), Odds(_rows(chances(layout, view, found))))
