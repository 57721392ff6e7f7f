"""What some players learn and the others don't: of each other, and of cards that they peek at."""

from collections.abc import Iterable, Iterator, Sequence

from companion.engine.messages import Text, msg, nmsg
from companion.engine.rules import hands
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Clue
from companion.engine.text.ids import ids_of
from companion.engine.views.view import View
from companion.games.declarative.file.seat_parts import SightSpec
from companion.games.declarative.file.seats import ROLE, SIDE, secrets_among
from companion.games.declarative.file.shapes import texts_in
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import players, waiting
from companion.games.declarative.setup.layout import Layout, Stack


def call_to_look(draft: Draft, seats: Iterable[str]) -> None:
    for seat in seats:
        waiting.NEWS.each(seat).set(draft, True)


def need_not_look(draft: Draft, seats: Iterable[str]) -> None:
    for seat in seats:
        waiting.NEWS.each(seat).reset(draft)


def should_look(layout: Layout, view: View, seat: str) -> bool:
    """Nothing waits on a look but the phone's large button, so a dead phone holds nobody up."""
    return waiting.NEWS.each(seat).of(view) or (bool(layout.design.roles) and not view.seats[seat].looked_at)


def _clues(layout: Layout, draft: Draft, seat: str, sight: SightSpec | Effect) -> Iterator[Clue]:
    for other in players.picked_out(layout, draft, sight.about, sight.but):
        role = players.role_of(layout, draft, other)
        if other != seat and sight.as_ not in (SIDE, ROLE):
            yield Clue(seat, other, ids_of([sight.as_])[sight.as_], layout.name(sight.as_))
        elif other != seat and role:
            name = role.side if sight.as_ == SIDE and role.side else role.name
            yield Clue(seat, other, layout.design.group_ids[name], layout.name(name))


def open_eyes(layout: Layout, draft: Draft) -> None:
    """Each role learns what it sees."""
    clues: list[Clue] = []
    for seat in players.seats_of(layout):
        role = players.role_of(layout, draft, seat)
        for sight in layout.applying(role.sees if role else ()):
            clues += _clues(layout, draft, seat, sight)
    hands.tell(draft, clues, players.role_piles(layout))


def _look_alike(layout: Layout, draft: Draft, effect: Effect, seats: Sequence[str]) -> bool:
    """Where it is a secret who learns something, everyone is called to look. It says whether that is so."""
    is_secret = bool(secrets_among(layout.design, (*texts_in(effect.who), *(() if effect.about else effect.but))))
    call_to_look(draft, players.still_in(layout, draft) if is_secret else seats)
    if is_secret:
        draft.say(msg("Some players may have learned something. Everyone looks, so that nobody can tell who."))
    return is_secret


def _others(layout: Layout, draft: Draft, effect: Effect) -> Text:
    """Whom it is about, as far as the log may say."""
    if secrets_among(layout.design, (*effect.about, *effect.but)):
        return ""
    return players.called(draft, players.picked_out(layout, draft, effect.about, effect.but))


def _say_who_learned(layout: Layout, draft: Draft, effect: Effect, seats: Sequence[str]) -> None:
    if _look_alike(layout, draft, effect, seats) or not seats:
        return
    learners = players.called(draft, seats)
    if others := _others(layout, draft, effect):
        draft.say(msg("{players} learned a secret of {others}.", players=learners, others=others))
    else:
        draft.say(msg("{players} may have learned a secret.", players=learners))


def tell(layout: Layout, draft: Draft, effect: Effect, seats: Sequence[str]) -> None:
    clues = [clue for seat in seats for clue in _clues(layout, draft, seat, effect)]
    hands.tell(draft, clues, players.role_piles(layout))
    _say_who_learned(layout, draft, effect, seats)


def peek_at_hands(layout: Layout, draft: Draft, effect: Effect, stack: Stack, seats: Sequence[str]) -> None:
    draft.note_secret()
    for other in players.picked_out(layout, draft, effect.about, effect.but):
        hands.peek(draft, seats, players.hand(stack, other))
    _say_who_learned(layout, draft, effect, seats)


def peek_at_top(layout: Layout, draft: Draft, effect: Effect, stack: Stack, seats: Sequence[str], count: int) -> None:
    count = min(count, len(draft.piles[stack.id].cards))
    hands.peek(draft, seats, stack.id, count)
    if not _look_alike(layout, draft, effect, seats) and seats:
        draft.say(
            nmsg(
                "{players} peeked at the top card of {pile}.",
                "{players} peeked at the top {count} cards of {pile}.",
                count,
                players=players.called(draft, seats),
                pile=stack.name,
            )
        )


def by_label(view: View) -> dict[Text, list[str]]:
    """What the viewer has been told, each with the seats of which it is true."""
    found: dict[Text, list[str]] = {}
    for clue in view.clues:
        found.setdefault(clue.text, []).append(clue.about)
    return found
