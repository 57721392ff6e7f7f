"""The cards in players' hands: picking among them in secret, and what then becomes of those picked."""

from collections.abc import Iterator, Mapping, Sequence

from companion.engine.messages import Text, all_of, msg, nmsg
from companion.engine.rules import cards, hands
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import State
from companion.engine.views.screen import Button
from companion.engine.views.view import PileView, View
from companion.games.declarative.file.seats import is_about_seats
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import players
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import handling, present, state

_MOST_BUTTONS = 12


def verbs_on(layout: Layout, stack: Stack) -> set[str]:
    """What the effects about seats do with this pile."""
    return {effect.do for effect in layout.effects if effect.pile == stack.deck.name and is_about_seats(effect)}


def of_seat(layout: Layout, view: View, seat: str) -> list[PileView]:
    """Its hands, and what it has picked from them."""
    ids = (key for stack in layout.stacks for key in (players.hand(stack, seat), players.picked(stack, seat)))
    return [view.piles[key] for key in ids if key in view.piles]


def _sizes(layout: Layout, now: State, effect: Effect, seat: str) -> tuple[int, int]:
    """How many cards the effect is for, and how many the hand has."""
    stack = layout.stack(effect.pile)
    held = present.size(now, players.hand(stack, seat)) if stack else 0
    return min(max(0, present.number(layout, now, effect.count)), held), held


def must_pick(layout: Layout, now: State, effect: Effect, seat: str) -> bool:
    count, held = _sizes(layout, now, effect, seat)
    return 0 < count < held


def to_name(layout: Layout, now: State, effect: Effect, seat: str) -> tuple[int, bool]:
    """How many cards the player names, and whether those are the ones not kept, which is asked if they are fewer."""
    count, held = _sizes(layout, now, effect, seat)
    return (held - count, True) if effect.do == "keep" and held - count < count else (count, False)


def buttons(layout: Layout, view: View, effect: Effect) -> Iterator[Button]:
    """One for each card, so that their number says nothing of pairs. A large hand is asked for in a list."""
    stack = layout.stack(effect.pile)
    held = view.piles[players.hand(stack, view.seat)].cards if stack else ()
    if not 0 < len(held) <= _MOST_BUTTONS:
        yield Button(msg("Choose"), "pick")
        return
    yield from (Button(card.name, "pick", {"card": card.id}) for card in held)


def pick(layout: Layout, draft: Draft, effect: Effect, stack: Stack) -> None:
    """The acting seat's choice. What is passed or played waits face down until every player has picked."""
    hand, (count, is_rest) = players.hand(stack, draft.seat), to_name(layout, draft, effect, draft.seat)
    left, named = sorted(card.face for card in draft.piles[hand].cards), list[str]()
    for number in range(1, count + 1):
        answers = [Answer(face, draft.faces[face].name) for face in dict.fromkeys(left)]
        face = str(draft.args.card(msg("Which card? ({number} of {total})", number=number, total=count), answers))
        left.remove(face)
        named.append(face)
    if effect.do != "keep":
        hands.choose(draft, hand, named, players.picked(stack, draft.seat))
        draft.say(msg("Chose in secret."))
        return
    kept = left if is_rest else named
    hands.choose(draft, hand, kept, hand)
    give_up(draft, stack, draft.seat, len(kept), effect.to)


def give_up(draft: Draft, stack: Stack, seat: str, kept: int, to: str) -> None:
    """All but the first few cards of a hand go back, face down."""
    hand = players.hand(stack, seat)
    if rest := draft.piles[hand].cards[kept:]:
        cards.arrange(draft, hand, draft.piles[hand].cards[:kept])
        handling.stack_on(draft, stack.id if to else players.unseen(stack), rest, bottom=to == "bottom")
        draft.say(_gave_up(draft.seats[seat].name, len(rest), stack.name, to))


def _gave_up(player: Text, count: int, pile: Text, to: str) -> Text:
    if to == "top":
        return nmsg(
            "{player} put {count} card on top of {pile}.",
            "{player} put {count} cards on top of {pile}.",
            count,
            player=player,
            pile=pile,
        )
    if to == "bottom":
        return nmsg(
            "{player} put {count} card under {pile}.",
            "{player} put {count} cards under {pile}.",
            count,
            player=player,
            pile=pile,
        )
    return nmsg(
        "{player} discarded {count} card face down.",
        "{player} discarded {count} cards face down.",
        count,
        player=player,
    )


def settle_unasked(layout: Layout, draft: Draft, effect: Effect, stack: Stack, seat: str) -> None:
    """For a hand that leaves no choice: the effect is for all of it, or for none."""
    count, _ = _sizes(layout, draft, effect, seat)
    if effect.do == "keep":
        give_up(draft, stack, seat, count, effect.to)
    elif count:
        hands.pass_on(draft, {players.hand(stack, seat): players.picked(stack, seat)})


def take_back_picks(layout: Layout, draft: Draft) -> None:
    for stack in layout.stacks:
        back = {players.picked(stack, seat): players.hand(stack, seat) for seat in players.seats_of(layout)}
        hands.pass_on(draft, {key: hand for key, hand in back.items() if key in draft.piles and draft.piles[key].cards})


def pass_on(draft: Draft, stack: Stack, piles: Mapping[str, str], receivers: Mapping[str, str]) -> None:
    """By seat, the pile that it gives and the seat that gets it."""
    for seat, key in piles.items():
        if (count := len(draft.piles[key].cards)) and receivers[seat] != seat:
            giver, taker = draft.seats[seat].name, draft.seats[receivers[seat]].name
            draft.say(
                nmsg(
                    "{giver} passed {count} card to {taker}.",
                    "{giver} passed {count} cards to {taker}.",
                    count,
                    giver=giver,
                    taker=taker,
                )
            )
    hands.pass_on(draft, {key: players.hand(stack, receivers[seat]) for seat, key in piles.items()})


def lay_down(draft: Draft, stack: Stack, piles: Mapping[str, str], played: bool) -> list[str]:
    """Turns up each seat's pile, and gives the faces. Cards that are `played` lie where drawn ones do."""
    faces: list[str] = []
    for seat, key in piles.items():
        target = state.drawn(stack) if played else state.discards(stack)
        if shown := [cards.move(draft, key, target) for _ in draft.piles[key].cards]:
            player, names = draft.seats[seat].name, _names(draft, [card.face for card in shown])
            if played:
                draft.say(msg("{player} played {cards}.", player=player, cards=names))
            else:
                draft.say(msg("{player} discarded {cards}.", player=player, cards=names))
            faces += (card.face for card in shown)
    return faces


def show(draft: Draft, piles: Mapping[str, str]) -> None:
    for seat, key in piles.items():
        if shown := hands.show(draft, key):
            names = _names(draft, [card.face for card in shown])
            draft.say(msg("{player} showed {cards}.", player=draft.seats[seat].name, cards=names))


def _names(draft: Draft, faces: Sequence[str]) -> Text:
    return all_of(draft.faces[face].name for face in faces)
