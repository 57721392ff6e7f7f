"""What can be done to the cards of a draft: deal, move, turn up, reorder and shuffle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.tables.knowledge import losing_track
from companion.engine.tables.parts import BLURRED, Card, Face, layer_of, source_of
from companion.engine.tables.table import Shuffle

BOTTOM = 1 << 30
"""As a place in a pile: under every card."""


def make(draft: Draft, face: Face, back: Face | None = None, seen: bool = True) -> Card:
    """One card that everyone can account for. Unseen, it still hides its face's text."""
    draft.put(face, *([back] if back else []))
    draft.next_uid += 1
    return Card(draft.next_uid, face.id, back.id if back else "", f"card-{draft.next_uid}", seen)


def deal(draft: Draft, pool: str, faces: Iterable[Face], back: Face | None = None) -> list[Card]:
    """Shuffled, unseen cards. Every one must go into some pile (unused ones too), or the odds would leak."""
    order = draft.dice("deal", pool).shuffled(faces)
    return [make(draft, face, back, seen=False)._replace(pool=pool) for face in order]


def is_known(draft: Draft, card: Card) -> bool:
    return card.seen or card.uid in draft.table.glimpsed


def name_of(draft: Draft, card: Card) -> Text:
    """What the log may call this card."""
    side = card.face if is_known(draft, card) else card.back
    return draft.faces[side].name if side else msg("an unseen card")


def arrange(draft: Draft, pile_id: str, cards: Iterable[Card]) -> None:
    pile, arranged = draft.piles[pile_id], tuple(cards)
    draft.put(pile if arranged == pile.cards else replace(pile, cards=arranged))


def take(draft: Draft, pile_id: str, position: int = 0) -> Card:
    """Lifts a card out, as it is. Follow with `place`."""
    pile = draft.piles[pile_id]
    if position >= len(pile.cards):
        there, left = msg("{pile} has no card there.", pile=pile.name), msg("{pile} has no card left.", pile=pile.name)
        raise NotNow(there if pile.cards else left, "pile")
    arrange(draft, pile_id, pile.cards[:position] + pile.cards[position + 1 :])
    return pile.cards[position]


def place(draft: Draft, pile_id: str, card: Card, at: int = 0) -> None:
    cards = draft.piles[pile_id].cards
    arrange(draft, pile_id, (*cards[:at], card, *cards[at:]))


def move(draft: Draft, source: str, target: str, position: int = 0, at: int = 0) -> Card:
    """Moves one card, turning it up if it leaves a face-down pile for a face-up one."""
    pile = draft.piles[source]
    if draft.piles[target].face_up and not pile.face_up and position < len(pile.cards):
        reveal(draft, source, position)
    card = take(draft, source, position)
    place(draft, target, card, at)
    return card


def move_all(draft: Draft, source: str, target: str) -> None:
    """Puts a whole pile on top of another, turning nothing."""
    arrange(draft, target, draft.piles[source].cards + draft.piles[target].cards)
    arrange(draft, source, ())


def draw(draft: Draft, pile_id: str) -> Card:
    """The top card goes where its pile sends it. An empty pile refills first, if it can."""
    pile = draft.piles[pile_id]
    if not pile.draws_to:
        raise NotNow(msg("Cards are not drawn from {pile}. Move one instead.", pile=pile.name), "pile")
    if not pile.cards and pile.refills_from and draft.piles[pile.refills_from].cards:
        move_all(draft, pile.refills_from, pile_id)
        shuffle(draft, pile_id)
        draft.say(
            msg(
                "{discards} is shuffled to make a new {pile}.",
                discards=draft.piles[pile.refills_from].name,
                pile=pile.name,
            )
        )
    return move(draft, pile_id, pile.draws_to)


def pick_from_bag(draft: Draft, pile_id: str, number: int, faces: Sequence[str]) -> str:
    """The face of a bag's draw of this number. An action that is tried again draws the tokens that it did."""
    if draft.tokens_due:
        face = draft.tokens_due.pop(0)
        if face not in faces:
            raise NotNow(msg("That token is no longer in {pile}.", pile=draft.piles[pile_id].name))
        return face
    remixed = [str(draft.table.remixed)] if draft.table.remixed else []
    face = draft.dice("bag", pile_id, str(number), *remixed).pick(faces)
    draft.recalled["tokens"] = [*draft.recalled.get("tokens", ()), face]
    return face


def unseen(draft: Draft, pool: str) -> list[tuple[str, int, Card]]:
    """The pile, position and card of all that is unseen in a pool, or in its layer if it is mixed."""
    layer = layer_of(pool)
    return [
        (pile.id, position, card)
        for pile in draft.piles.values()
        for position, card in enumerate(pile.cards)
        if layer_of(card.pool) == layer and not is_known(draft, card)
    ]


def all_unseen(draft: Draft) -> list[Card]:
    return [card for pile in draft.piles.values() for card in pile.cards if not is_known(draft, card)]


def could_be(draft: Draft, card: Card) -> list[Answer]:
    """The faces that an unseen card may have, for all that the table knows."""
    sources = {source_of(other.pool) for _, _, other in unseen(draft, card.pool)}
    possible = {other.face for other in all_unseen(draft) if source_of(other.pool) in sources}
    return [Answer(face.id, face.name, face.tone) for face in draft.faces.values() if face.id in possible]


def turn_up_as(draft: Draft, pile_id: str, position: int, face: str) -> Card:
    """Shows an unseen card as one of the faces that it could be. Stand-ins change places to suit."""
    card = draft.piles[pile_id].cards[position]
    if card.face != face:
        layer = unseen(draft, card.pool)
        sources = {source_of(other.pool) for _, _, other in layer}
        holder = next(each for each in all_unseen(draft) if each.face == face and source_of(each.pool) in sources)
        if source_of(holder.pool) != source_of(card.pool):
            where, at, other = next(found for found in layer if source_of(found[2].pool) == source_of(holder.pool))
            _replace_card(draft, where, at, other._replace(face=card.face, pool=card.pool))
            card, swapped = card._replace(face=other.face, pool=other.pool), other.uid
        else:
            swapped = 0
        if holder.uid != swapped:
            where, at, holder = next(found for found in unseen(draft, holder.pool) if found[2].uid == holder.uid)
            _replace_card(draft, where, at, holder._replace(face=card.face))
    card = card._replace(face=face, seen=True)
    draft.named[card.uid] = face
    _replace_card(draft, pile_id, position, card)
    return card


def reveal(draft: Draft, pile_id: str, position: int = 0, needed: bool = False) -> Card:
    """Shows a card where it lies. Beside real cards the players name it, from those it could be.

    In an `optional` pile an unnamed card stays unseen, unless `needed`.
    """
    pile = draft.piles[pile_id]
    card = pile.cards[position]
    if card.seen:
        if pile.naming != "dealt" and not pile.face_up and card.uid not in draft.named:
            _may_name(draft, pile_id, card.face)
        return card
    # An unseen card that lies face up is a real one that went unnamed, so its face is only a stand-in.
    if pile.naming == "dealt" and not pile.face_up:
        # A program may name a card that everyone could foretell. Checking any other would give it away.
        if draft.table.mode == "tracked" and len(unseen(draft, card.pool)) == len(could_be(draft, card)) == 1:
            _may_name(draft, pile_id, card.face)
        draft.revealed.append(card.uid)
    elif not is_known(draft, card):
        answers = could_be(draft, card)
        answers = [each for each in answers if each.value == draft.foreknown.get(card.uid)] or answers
        must = len(answers) > 1 and (needed or pile.naming == "asked")
        named = draft.args.card(msg("Which card came from {pile}?", pile=pile.name), answers, must)
        if named is None and len(answers) > 1:
            return card
        return turn_up_as(draft, pile_id, position, named or str(answers[0].value))
    card = card._replace(seen=True)
    _replace_card(draft, pile_id, position, card)
    return card


def _may_name(draft: Draft, pile_id: str, face: str) -> None:
    draft.args.card(draft.piles[pile_id].name, [Answer(face, draft.faces[face].name)], needed=False)


def remember(draft: Draft, faces: Mapping[int, str]) -> None:
    """Real cards that players have seen, and that lie face down again, become known where they lie."""
    lying = (pile for pile in draft.piles.values() if not pile.face_up)
    for pile_id, position in [(p.id, n) for p in lying for n, card in enumerate(p.cards) if card.uid in faces]:
        card = draft.piles[pile_id].cards[position]
        if not is_known(draft, card) and any(each.value == faces[card.uid] for each in could_be(draft, card)):
            turn_up_as(draft, pile_id, position, faces[card.uid])


def _replace_card(draft: Draft, pile_id: str, position: int, card: Card) -> None:
    cards = draft.piles[pile_id].cards
    arrange(draft, pile_id, (*cards[:position], card, *cards[position + 1 :]))


def in_shuffled_order(draft: Draft, pile_id: str, lifted: Sequence[Card], known_as: str = "") -> list[Card]:
    """The order derives from the table's secret, the pile and its count of shuffles, so undo can't fish.

    Each card gets a new uid, so that having seen it after the shuffle tells nothing about the order before it.
    A shuffle that is made again is recognised by the uids that went in. Where nobody may know which those are,
    `known_as` says what everyone does know of them.
    """
    pile = draft.piles[pile_id]
    digest = sha256((known_as or str(sorted(card.uid for card in lifted))).encode()).hexdigest()[:12]
    earlier = {each.cards: each for each in draft.table.undone_shuffles if each[:2] == (pile_id, pile.shuffles)}
    made = earlier.get(digest) or Shuffle(pile_id, pile.shuffles, digest, bool(earlier), draft.next_uid + 1)
    draft.shuffles.append(made)
    draft.next_uid += len(lifted)
    draft.put(replace(pile, shuffles=pile.shuffles + 1))
    dice = draft.dice("shuffle", pile_id, str(pile.shuffles), *([digest] if made.salted else []))
    order = dice.shuffled(sorted(lifted, key=lambda card: (card.back, card.face)))
    return [card._replace(uid=uid) for uid, card in enumerate(order, made.first_uid)]


def lose_track(draft: Draft, mixed: Sequence[Card]) -> list[Card]:
    """Some cards that are about to be mixed up and get new uids, with no seat knowing any longer which is which."""
    if not draft.table.has_secrets:
        return list(mixed)
    table = replace(draft.table, parts=draft.parts())
    every = {card.uid: card for card in (*(card for pile in draft.piles.values() for card in pile.cards), *mixed)}
    for back in sorted({card.back for card in mixed}):
        alike = {card.uid for card in mixed if card.back == back}
        every = losing_track(table, every, alike, f"mixed-{draft.next_uid}-{back}")
    # Not by `put`: a hand's owner would see its cards again, and nobody learns anything here.
    for key, pile in draft.piles.items():
        draft.piles[key] = replace(pile, cards=tuple(every[card.uid] for card in pile.cards))
    return [every[card.uid] for card in mixed]


def shuffle(draft: Draft, pile_id: str) -> None:
    lose_track(draft, draft.piles[pile_id].cards)
    pile = draft.piles[pile_id]
    backs = dict.fromkeys(card.back for card in pile.cards)
    pools = {back: _pool_after_shuffle(draft, pile_id, back) for back in backs}
    order = in_shuffled_order(draft, pile_id, pile.cards)
    arrange(draft, pile_id, (card._replace(pool=pools[card.back], seen=pile.face_up and card.seen) for card in order))


def _pool_after_shuffle(draft: Draft, pile_id: str, back: str) -> str:
    cards: Sequence[Card] = [card for card in draft.piles[pile_id].cards if card.back == back]
    hidden = [card for card in cards if not is_known(draft, card)]
    pools = {card.pool for card in hidden}
    if len(pools) == 1 and len(hidden) == len(cards):
        return pools.pop()
    draft.next_uid += 1
    fresh = f"shuffle-{draft.next_uid}"
    elsewhere = [found for pool in pools for found in unseen(draft, pool) if found[0] != pile_id]
    if not elsewhere:
        return fresh
    # Some of these cards are surely here and others may be elsewhere, which even odds can't express.
    for where, at, card in elsewhere:
        _replace_card(draft, where, at, card._replace(pool=BLURRED + fresh))
    return BLURRED + fresh
