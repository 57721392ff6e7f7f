"""Cards that only some seats see, and what seats are told of each other.

A hand is a face-down pile with an `owner`, who sees every card that comes into it, however it comes. So `cards.move`
deals or passes one card, and `cards.shuffle` mixes hands back into a deck. A seat goes on knowing a card until it is
shuffled, or until another seat chooses among it and others.

Nothing here writes to the log: the game says what happened. How many cards lie where is always public, so neither
that nor any public sentence or refusal may depend on a secret, unless the rules mean it to be shown.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import all_of, msg
from companion.engine.rules import cards, mixing
from companion.engine.rules.draft import Draft
from companion.engine.tables.knowledge import EVERYONE
from companion.engine.tables.parts import Card, Clue


def deal(draft: Draft, source: str, hand: str, count: int = 1) -> None:
    """From the top of one pile to the end of a hand. It is refused if there are too few."""
    for _ in range(count):
        cards.move(draft, source, hand, at=cards.BOTTOM)


def pass_on(draft: Draft, targets: Mapping[str, str]) -> None:
    """Moves whole piles at once, each to its target, as when hands go round the table or are swapped."""
    lifted = {source: draft.piles[source].cards for source in targets}
    for source in targets:
        cards.arrange(draft, source, ())
    for source, target in targets.items():
        cards.arrange(draft, target, draft.piles[target].cards + lifted[source])


def peek(draft: Draft, seats: Iterable[str], pile_id: str, count: int | None = None) -> None:
    """These seats see the top cards of a pile, or all of it. Call it even with no seat, if who peeks is a secret."""
    draft.note_secret()
    lying = draft.piles[pile_id].cards
    looked = lying[:count]
    for seat in seats:
        looked = tuple(card.known_to(seat) for card in looked)
    cards.arrange(draft, pile_id, looked + lying[len(looked) :])


def show(draft: Draft, pile_id: str) -> list[Card]:
    """Everyone sees a whole pile, which stays where it is. To show one card, `choose` it with `shown`."""
    return [cards.reveal(draft, pile_id, position) for position in range(len(draft.piles[pile_id].cards))]


def show_all(draft: Draft) -> None:
    for pile in list(draft.piles.values()):
        if pile.owner:
            show(draft, pile.id)


def choose(draft: Draft, hand: str, faces: Sequence[str], to: str, rest: str = "", shown: bool = False) -> list[Card]:
    """The acting seat picks cards from its hand, for the top of the pile `to`. The others stay, or go on `rest`.

    That is keeping, discarding, passing or playing, by where they go. Everyone sees the picked cards if they are
    `shown`, and any card that lands face up. Nobody else can tell which of the hand's cards went where.
    """
    _refuse_others(draft, hand)
    if Counter(faces) - Counter(card.face for card in draft.piles[hand].cards):
        raise NotNow(msg("That is no longer one of the choices."))
    draft.act_unrecorded(msg("You chose {cards}.", cards=all_of(draft.faces[face].name for face in faces)))
    _bring_to_top(draft, hand, faces)
    for position in range(len(faces) if shown else 0):
        cards.reveal(draft, hand, position)
    if rest:
        while len(draft.piles[hand].cards) > len(faces):
            cards.move(draft, hand, rest, len(faces))
    if to == hand:
        return list(draft.piles[hand].cards[: len(faces)])
    return [cards.move(draft, hand, to) for _ in faces]


def _refuse_others(draft: Draft, hand: str) -> None:
    pile = draft.piles[hand]
    if not draft.seat or pile.owner != draft.seat:
        raise NotNow(msg("Only the player who holds {pile} can choose from it.", pile=pile.name))


def _bring_to_top(draft: Draft, hand: str, faces: Sequence[str]) -> None:
    """The cards get new uids in their new order, so that nothing but their backs says which was which."""
    held = draft.piles[hand].cards
    if len(held) < 2:
        return
    for back in sorted({card.back for card in held}):
        alike = [card for card in draft.piles[hand].cards if card.back == back]
        others = [card for card in draft.piles[hand].cards if card.back != back]
        cards.arrange(draft, hand, others)
        mixed = mixing.pooled(draft, cards.lose_track(draft, alike))
        draft.next_uid += len(mixed)
        unseen = (card._replace(uid=draft.next_uid - n, seen=False) for n, card in enumerate(mixed))
        cards.arrange(draft, hand, (*draft.piles[hand].cards, *unseen))
    dice = draft.dice("choose", str(draft.next_uid))
    left = dice.shuffled(sorted(draft.piles[hand].cards, key=lambda card: (card.back, card.face)))
    picked = [left.pop([card.face for card in left].index(face)) for face in faces]
    order = (*sorted(dice.shuffled(picked), key=_back), *sorted(dice.shuffled(left), key=_back))
    cards.arrange(draft, hand, (card._replace(uid=uid) for uid, card in enumerate(order, draft.next_uid + 1)))
    draft.next_uid += len(order)


def _back(card: Card) -> str:
    return card.back


def tell(draft: Draft, clues: Iterable[Clue], about: Iterable[str] = ()) -> None:
    """Gives each clue to its seat. Call it even with none, if who is told is a secret.

    `about` names the piles that the rule read, or could have read, to find the clues: see `hint_at`.
    """
    draft.note_secret()
    draft.put(*(replace(clue, told_at=draft.table.version) for clue in clues))
    hint_at(draft, about)


def forget(draft: Draft) -> None:
    """Drops every clue, as when roles are dealt anew."""
    for clue in list(draft.clues.values()):
        draft.remove(clue)


def hint_at(draft: Draft, pile_ids: Iterable[str]) -> None:
    """Call it when anything is said that depends on these piles' hidden cards, short of showing them.

    Counting cards is then no longer exact, so nobody gets odds on their pools until they are shown or all shuffled.
    """
    draft.note_secret()
    uids = (card.uid for pile_id in pile_ids for card in draft.piles[pile_id].cards)
    doubted = {*draft.table.doubted, *((uid, EVERYONE) for uid in uids)}
    draft.table = replace(draft.table, doubted=tuple(sorted(doubted)))
