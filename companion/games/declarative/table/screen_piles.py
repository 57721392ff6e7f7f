"""A game's piles on its screen: what was drawn, and what it says."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from companion.engine.content.places import filled
from companion.engine.messages import Text, all_of, in_order, labelled, msg, nmsg, pmsg, signed, with_dots
from companion.engine.setups.setup import Figure, Rule
from companion.engine.views.screen import Block, Button, Buttons, Cards, Paragraph, Shown, top_of
from companion.engine.views.view import View
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import odds, present, state
from companion.games.declarative.table.screen_odds import cards_left, chances, top_layer

_SIDE_BY_SIDE, _MOST_ROWS, _MOST_WITH_TWO_LINES, _MOST_IN_A_GRID = 3, 6, 4, 6
_ODDS_ON_A_BACK, _LONGEST_ON_A_CARD, _LINES_FOR_A_STATE = 6, 12, 4
_DRAWN = pmsg("a card's caption", "Drawn")


@dataclass(frozen=True)
class Drawn:
    id: str
    name: Text
    tone: str
    text: Text
    note: Text
    uid: int


def drawn_from(layout: Layout, stack: Stack, view: View) -> list[Drawn]:
    """In the order drawn, with any that the same tap shuffled back."""
    pile, notes = view.piles[state.drawn(stack)], state.NOTES.each(stack.id).of(view)
    found = []
    if swept := state.swept(stack, view, view.piles[stack.id].uids):
        for key, note in zip(swept["drawn"], swept["notes"], strict=True):
            if card := layout.kinds.get(key):
                words = layout.text(layout.notes[note])
                found.append(Drawn(key, layout.card_name(card), card.colour, layout.text(card.text), words, 0))
    # A bag can give the same token twice running, which must still look like a new draw.
    turn = view.count(state.draws(stack)) if stack.deck.bag else 0
    for each in pile.cards[::-1]:
        uid = pile.uids[each.position]
        words = layout.text(layout.notes[notes.get(str(uid), 0)])
        found.append(Drawn(each.id, each.name, each.tone, each.text, words, turn or uid))
    return _with_states(layout, stack, view, found) if state.follows_states(layout, stack, view) else found


def _with_states(layout: Layout, stack: Stack, view: View, cards: list[Drawn]) -> list[Drawn]:
    """Each says its state as it now is. If one was drawn twice, the first time keeps what it said then."""
    states, last = present.states_of(stack, view), {card.id: card for card in cards}
    return [
        replace(card, note=layout.text(stack.deck.states[states.get(card.id, 0)])) if last[card.id] is card else card
        for card in cards
    ]


def draw_button(layout: Layout, stack: Stack, view: View) -> Button:
    deck = stack.deck
    sources = (stack.id, *((state.drawn(stack), state.discards(stack)) if deck.reshuffle or deck.bag else ()))
    spent = not deck.if_short and not any(view.piles[key].count for key in sources)
    label = layout.live(deck.button, view.counters) or msg("Draw from {pile}", pile=stack.name)
    return Button(label, "draw", {"pile": stack.id}, off=spent or bool(state.PAUSED.of(view)))


def in_view(layout: Layout) -> list[Stack]:
    """One shared pile in rows, or up to six side by side."""
    stacks = [stack for stack in layout.stacks if stack.deck.shown != "odds" and not stack.is_supply]
    rows = [stack for stack in stacks if _is_in_rows(stack)]
    return rows[:1] or stacks[:_MOST_IN_A_GRID]


def _is_a_grid(layout: Layout) -> bool:
    return len(in_view(layout)) > _SIDE_BY_SIDE


def is_drawn_by_hand(layout: Layout, stack: Stack) -> bool:
    """Where each player has their own, an effect that draws from it is seldom the only way."""
    return bool(stack.player) or not any(e.do == "draw" and e.pile == stack.deck.name for e in layout.effects)


def _is_in_rows(stack: Stack) -> bool:
    return stack.deck.shown == "rows" and not stack.player


def is_a_button(layout: Layout, stack: Stack) -> bool:
    """Among many piles, and among the players' own, there is no room for a key to each."""
    is_among_many = _is_a_grid(layout) or bool(stack.player and in_view(layout)[1:])
    return is_among_many and is_drawn_by_hand(layout, stack)


def _has_no_back(stack: Stack) -> bool:
    """A back is there for its odds. Those of a total, or of many kinds of token, don't fit on one."""
    return bool(stack.deck.reach) or (stack.deck.bag and len(stack.cards) > _ODDS_ON_A_BACK)


def _room(layout: Layout, stack: Stack) -> int:
    shown = in_view(layout)
    if stack not in shown:
        return 0
    if _is_in_rows(stack):
        return _MOST_ROWS
    return 1 if shown[1:] else _SIDE_BY_SIDE if _has_no_back(stack) else _SIDE_BY_SIDE - 1


def _shown(layout: Layout, stack: Stack, view: View, card: Drawn, caption: Text) -> Shown:
    kind, text = layout.kinds.get(card.id), card.note
    if kind and kind.value is not None and not text:
        worth = odds.worth(layout, card.id, view.counters)
        if worth is None:
            text = pmsg("a card's value", "Fails")
        elif signed(worth) != kind.name.replace("-", "−"):  # A token that is named for its value says it already.
            text = signed(worth)
    icon = layout.icon(card.id, f"{stack.id}-{card.tone}", stack.id)
    if stack.deck.states and card.note == layout.text(stack.deck.states[-1]):
        return Shown(card.name, "grey", caption, text, icon="loss", uid=card.uid)
    return Shown(card.name, card.tone, caption, text, icon=icon, uid=card.uid)


def _latest(layout: Layout, stack: Stack, view: View, caption: Text) -> list[Shown]:
    cards = drawn_from(layout, stack, view)[-_room(layout, stack) :]
    return [_shown(layout, stack, view, card, caption) for card in cards] or [Shown("", caption=caption)]


def _left(stack: Stack, view: View) -> Text:
    count = view.piles[stack.id].count
    left = msg("{count} inside", count=count) if stack.deck.bag else cards_left(count)
    return with_dots(top_layer(stack, view), left)


def round_of(layout: Layout, view: View) -> Text:
    """Where a pile counts the rounds."""
    counted = (view.count(key) for key in map(state.laps, layout.stacks) if key in view.counters)
    return next((filled(layout.round_words.numbered, number=number) for number in counted), "")


def _back(layout: Layout, stack: Stack, view: View) -> Shown:
    pile = view.piles[stack.id]
    found = chances(layout, view, odds.within(layout, stack, view, 1) or {})
    fits = len(found) <= _ODDS_ON_A_BACK and all(
        layout.wording.is_short(each.label, _LONGEST_ON_A_CARD) for each in found
    )
    name = "" if not (pile.count or found) else msg("Next draw") if pile.bag else msg("Next card")
    return Shown(
        name, caption=_left(stack, view), icon=layout.icon(stack.id), back=bool(name), odds=found if fits else ()
    )


def _by_note(cards: list[Drawn]) -> list[tuple[Text, Text]]:
    return [(note, all_of(card.name for card in run)) for note, run in groupby(cards, lambda card: card.note)]


def _fits_by_note(stack: Stack, cards: list[Drawn]) -> bool:
    """Rows take a long draw as one for each note."""
    runs = [len(list(run)) for _, run in groupby(card.note for card in cards)]
    return _is_in_rows(stack) and len(cards) > _MOST_ROWS and len(runs) <= 3 and max(runs) <= 3


def _alone(layout: Layout, stack: Stack, view: View) -> tuple[Shown, ...]:
    cards = drawn_from(layout, stack, view)
    if _fits_by_note(stack, cards):
        return tuple(Shown(names, text=note, icon=layout.icon(stack.id), back=True) for note, names in _by_note(cards))
    if not cards:
        return (Shown(stack.name, text=_left(stack, view), icon=layout.icon(stack.id), back=True),)
    latest = _latest(layout, stack, view, "")
    if stack.deck.states and len(latest) > _MOST_WITH_TWO_LINES:
        return tuple(
            replace(each, name=labelled(each.name, each.text), text="") if each.text else each for each in latest
        )
    return tuple(latest)


def _named(layout: Layout, stack: Stack, view: View) -> Shown:
    """A pile among others: its name, and its last card or how many it holds."""
    left, button = _left(stack, view), draw_button(layout, stack, view) if is_a_button(layout, stack) else None
    if cards := drawn_from(layout, stack, view):
        shown = _shown(layout, stack, view, cards[-1], stack.name)
        return replace(shown, text=shown.text or left, button=button)
    name, text = (pmsg("on a pile that can be tapped", "Draw"), left) if button else (left, "")
    return Shown(name, caption=stack.name, text=text, button=button, icon=layout.icon(stack.id), back=True)


def cards_blocks(layout: Layout, view: View) -> list[Cards]:
    stacks = in_view(layout)
    if not _is_a_grid(layout):
        return [_in_one_row(layout, stacks, view)] if stacks else []
    cards = [_named(layout, stack, view) for stack in stacks]
    half = -(-len(cards) // 2)
    return [Cards(tuple(row), "small") for row in (cards[:half], cards[half:])]


def _in_one_row(layout: Layout, stacks: list[Stack], view: View) -> Cards:
    first = stacks[0]
    if _is_in_rows(first):
        # Large cards are as tall as rows, so a short draw can be read from further away with nothing moved.
        return Cards(_alone(layout, first, view), "large" if len(drawn_from(layout, first, view)) < 3 else "rows")
    if len(stacks) == 1 and _has_no_back(first):
        return Cards(_alone(layout, first, view), "small")
    if len(stacks) == 1:
        return Cards((_back(layout, first, view), *_latest(layout, first, view, _DRAWN)))
    if len(stacks) == 2 and not first.player:
        own = _latest(layout, first, view, first.name)
        return Cards((_back(layout, first, view), *own, _named(layout, stacks[1], view)))
    return Cards(tuple(_named(layout, stack, view) for stack in stacks))


def _discards(stack: Stack, view: View) -> Shown:
    """The cards just drawn lie on top of them."""
    drawn, under = view.piles[state.drawn(stack)], view.piles[state.discards(stack)]
    if stack.deck.bag or not drawn.count:
        return top_of(drawn if stack.deck.bag else under)
    count = nmsg("{count} card", "{count} cards", drawn.count + under.count)
    return replace(top_of(drawn), caption=under.name, text=count, pile=under.id if under.count else drawn.id)


def by_state(layout: Layout, stack: Stack, view: View) -> list[tuple[Text, Text]]:
    """Each state but the first, with the cards that are in it."""
    states = present.states_of(stack, view)
    return [
        (layout.name(name), all_of(face.name for face in stack.cards if states.get(face.id) == steps))
        for steps, name in list(enumerate(stack.deck.states))[1:]
    ]


def in_full(layout: Layout, stack: Stack, view: View) -> Iterator[Block]:
    """For the tab that has every pile."""
    aside = [top_of(view.piles[key]) for key in [state.aside(stack)] if key in view.piles and not stack.supply]
    if stack.is_supply:
        yield Cards(tuple(aside), "small")
        return
    yield Cards((top_of(view.piles[stack.id]), _discards(stack, view), *aside), "small")
    is_followed = stack.deck.states and (state.follows_states(layout, stack, view) or not state.has_begun(view))
    correction = [Button(msg("Correct a card"), "set-state", {"pile": stack.id})] if is_followed else []
    yield Buttons((draw_button(layout, stack, view), *correction))
    if is_followed:
        for name, cards in by_state(layout, stack, view):
            yield Paragraph(labelled(name, cards or msg("none")), lines=_LINES_FOR_A_STATE)


def known_top(stack: Stack, view: View) -> Text:
    cards = () if stack.deck.bag else view.piles[stack.id].cards
    names = [card.name for n, card in enumerate(cards[:8]) if card.position == n]
    return in_order(names)


def _total(layout: Layout, view: View, cards: list[Drawn]) -> Paragraph:
    values = [odds.worth(layout, card.id, view.counters) for card in cards]
    if None in values:
        return Paragraph(msg("Together they fail."), True, id="total")
    return Paragraph(msg("Together: {total}.", total=signed(sum(filter(None, values)))), True, id="total")


def earlier_texts(layout: Layout, stack: Stack, view: View) -> Iterator[Rule]:
    """A card that still lies in view may hold for the whole round, but it is no longer the thing to do."""
    if stack in in_view(layout):
        for card in _with_texts(drawn_from(layout, stack, view)):
            yield Rule(msg("{card}, drawn earlier", card=card.name), card.text, kind="card-text")


def _with_texts(cards: list[Drawn]) -> Iterable[Drawn]:
    return {card.id: card for card in cards if card.text}.values()


def alerts(layout: Layout, stack: Stack, view: View) -> Iterator[Paragraph]:
    """What the cards just drawn say, and the names of those that there is no room to show."""
    cards, deck = drawn_from(layout, stack, view), stack.deck
    if (
        len(cards) > _room(layout, stack)
        and not _fits_by_note(stack, cards)
        and not (deck.real and deck.shown == "odds")
    ):
        for note, names in _by_note(cards):
            text = msg("From {pile}: {cards}.", pile=stack.name, cards=names)
            if note:
                text = msg("From {pile}, {note}: {cards}.", pile=stack.name, note=note, cards=names)
            yield Paragraph(text, id="drawn")
    if cards[1:] and any(card.id in layout.kinds and layout.kinds[card.id].value is not None for card in cards):
        yield _total(layout, view, cards)
    for card in _with_texts(cards):
        yield Paragraph(labelled(card.name, card.text), True, id="card-text")


def record(layout: Layout, view: View) -> Iterator[Figure]:
    """For "How it ended": a bag's draws, and what is left of a pile whose running out matters."""
    for stack in layout.stacks:
        if state.laps(stack) in view.counters:
            yield Figure(layout.round_words.plural, str(view.count(state.laps(stack))))
        if stack.deck.bag:
            yield Figure(msg("Drawn from {pile}", pile=stack.name), str(view.count(state.draws(stack))))
        elif stack.deck.when_empty or stack.deck.if_short or stack.deck.empty_text:
            yield Figure(msg("Left in {pile}", pile=stack.name), str(view.piles[stack.id].count))
