"""What hands do to a game's piles: clear, shuffle, turn up, search and put down."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.engine.messages import Text, msg
from companion.engine.rules import cards, mixing
from companion.engine.rules.arguments import Answer, Ask
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card, layer_of, source_of
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import state

_ALL = "all:"


def lift_all(draft: Draft, pile_id: str) -> tuple[Card, ...]:
    lifted = draft.piles[pile_id].cards
    cards.arrange(draft, pile_id, ())
    return lifted


def stack_on(draft: Draft, pile_id: str, lifted: Sequence[Card], bottom: bool = False) -> None:
    lying = draft.piles[pile_id].cards
    cards.arrange(draft, pile_id, (*lying, *lifted) if bottom else (*lifted, *lying))


def is_once(layout: Layout, card: Card) -> bool:
    return card.seen and card.face in layout.kinds and layout.kinds[card.face].once


def clear(layout: Layout, draft: Draft, stack: Stack) -> None:
    """Those drawn before are discarded."""
    discard(layout, draft, stack, lift_all(draft, state.drawn(stack)))


def discard(layout: Layout, draft: Draft, stack: Stack, lifted: Sequence[Card]) -> None:
    """One that is for one use, or at its last state, is set aside instead."""
    states = state.STATES.each(stack.id).of(draft)
    gone = {card.face for card in lifted if card.seen and states.get(card.face) == stack.last_state}
    spent = [card for card in lifted if is_once(layout, card) or card.face in gone]
    stack_on(draft, state.discards(stack), [card for card in lifted if card not in spent])
    if spent:
        stack_on(draft, state.aside(stack), spent)


def shuffle_in(draft: Draft, pile_id: str, lifted: Sequence[Card] = ()) -> None:
    whole = (*lifted, *lift_all(draft, pile_id))
    cards.arrange(draft, pile_id, mixing.shuffled(draft, pile_id, whole))


def put_down(draft: Draft, stack: Stack, lifted: Sequence[Card], to: str) -> None:
    if to in ("aside", "discards") or stack.deck.bag:
        stack_on(draft, state.aside(stack) if to == "aside" else state.discards(stack), lifted)
    elif to == "shuffled":
        shuffle_in(draft, stack.id, lifted)
    else:
        stack_on(draft, stack.id, lifted, bottom=to == "bottom")


def from_bag(layout: Layout, draft: Draft, stack: Stack) -> Card:
    pile, counter = draft.piles[stack.id], draft.counters[state.draws(stack)]
    faces = sorted(card.face for card in pile.cards)
    if pile.naming == "dealt":
        face = cards.pick_from_bag(draft, stack.id, counter.value, faces)
    else:
        inside = set(faces)
        in_order = (key for key in dict.fromkeys((*layout.kinds, *faces)) if key in inside)
        answers = [Answer(key, draft.faces[key].name, draft.faces[key].tone) for key in in_order]
        face = draft.args.card(msg("What came from {pile}?", pile=pile.name), answers, len(answers) > 1) or faces[0]
    draft.set_count(counter.id, (counter.value + 1) % counter.maximum)
    card = cards.take(draft, stack.id, [card.face for card in pile.cards].index(face))
    return card._replace(pool="" if is_once(layout, card) else stack.id)


def answers_for(draft: Draft, ids: Iterable[str]) -> list[Answer]:
    faces = (draft.faces[key] for key in dict.fromkeys(ids))
    return [Answer(face.id, face.name, face.tone) for face in faces]


def name(draft: Draft, pile_id: str, position: int) -> None:
    """For a real card that was turned up and not named."""
    card = draft.piles[pile_id].cards[position]
    answers = [] if cards.is_known(draft, card) else cards.could_be(draft, card)
    face = draft.args.card(msg("Which card is it?"), answers) if answers[1:] else None
    cards.turn_up_as(draft, pile_id, position, face or card.face)


@contextmanager
def asking(question: Text, notes: Sequence[Text] = (), leave_out: Container[object] = ()) -> Iterator[None]:
    """Rewords any question about a card. What is left out of its answers is still taken from a program."""
    try:
        yield
    except Ask as ask:
        [field] = ask.fields
        answers = tuple(answer for answer in field.answers if answer.value not in leave_out)
        raise Ask(question, [replace(field, label=question, answers=answers)], dict.fromkeys(notes, ())) from None


def name_run(layout: Layout, draft: Draft, pile_id: str, count: int, notes: Sequence[Text]) -> None:
    """Where real cards are of two kinds, one answer can name all of the next few."""
    pile = draft.piles[pile_id]
    run = pile.cards[:count]
    if pile.naming == "dealt" or len(run) < 2 or any(cards.is_known(draft, card) for card in run):
        return
    if run[0].uid in draft.foreknown:
        return
    answers = cards.could_be(draft, run[0])
    if len(answers) != 2 or len({layer_of(card.pool) for card in run}) > 1:
        return
    most = {each.value: most_of(draft, run[0], str(each.value)) for each in answers}
    pairs = [(each, other) for each, other in (answers, answers[::-1]) if most[each.value] >= len(run)]
    whole = [Answer(f"{_ALL}{each.value}", msg("No {card}", card=other.label), each.tone) for each, other in pairs]
    # Where one card at most is of the other kind, and the rest do nothing, it is no matter which came first.
    fillers = [each.value for each, other in pairs if most[other.value] == 1 and does_nothing(layout, each.value)]
    question = msg("What came first from {pile}?", pile=pile.name)
    if fillers:
        question = msg("What came from {pile}?", pile=pile.name)
    with asking(question, notes, fillers):
        given = str(draft.args.card(question, [*whole, *answers]))
    for position in range(len(run) if given.startswith(_ALL) else 1):
        cards.turn_up_as(draft, pile_id, position, given.removeprefix(_ALL))


def does_nothing(layout: Layout, face: object) -> bool:
    kind = layout.kinds.get(str(face))
    return not (kind and (kind.effects or kind.again))


def most_of(draft: Draft, card: Card, face: str) -> int:
    """How many cards of this one's layer could have that face."""
    sources = [source_of(other.pool) for _, _, other in cards.unseen(draft, card.pool)]
    holders = [source_of(each.pool) for each in cards.all_unseen(draft) if each.face == face]
    return sum(min(sources.count(source), holders.count(source)) for source in set(sources))


def surely_in(draft: Draft, pile_id: str) -> dict[str, str]:
    """Each face that is unseen but certainly in this pile, to the highest layer that must hold it."""
    own = [card for card in draft.piles[pile_id].cards if not cards.is_known(draft, card)]
    uids = {card.uid for card in own}
    homes: dict[str, set[str]] = {}
    parted = set()
    for card in cards.all_unseen(draft):
        homes.setdefault(source_of(card.pool), set()).add(layer_of(card.pool))
        if card.uid not in uids:
            parted.add(layer_of(card.pool))
    depth = {layer: n for n, layer in enumerate(dict.fromkeys(layer_of(card.pool) for card in own))}
    sure = (card for card in own if layer_of(card.pool) not in parted and len(homes[source_of(card.pool)]) == 1)
    deepest_first = sorted(sure, key=lambda card: -depth[layer_of(card.pool)])
    return dict(sorted({card.face: layer_of(card.pool) for card in deepest_first}.items()))


def search(draft: Draft, pile_id: str, face: str, layer: str) -> Card:
    """Takes a card out of a layer, and shuffles the rest of that layer so that nobody learns where it lay."""
    lying = draft.piles[pile_id].cards
    places = [n for n, card in enumerate(lying) if layer_of(card.pool) == layer and not cards.is_known(draft, card)]
    rest = [lying[n] for n in places]
    known_as = f"{sorted(card.uid for card in rest)} less {face}"
    found = rest.pop([card.face for card in rest].index(face))
    fresh = dict(zip(places[1:], mixing.shuffled(draft, pile_id, rest, known_as) if rest else (), strict=True))
    cards.arrange(draft, pile_id, (fresh.get(n, card) for n, card in enumerate(lying) if n != places[0]))
    draft.next_uid += 1
    return found._replace(uid=draft.next_uid, pool=f"card-{draft.next_uid}", seen=True)
