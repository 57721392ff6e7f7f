"""Whom a file's names stand for at a table, and who holds each marker."""

from collections.abc import Iterable, Sequence

from companion.engine.messages import Text, all_of, msg
from companion.engine.rules import hands
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import Slot, State
from companion.engine.tables.parts import Clue
from companion.games.declarative.file.seat_parts import RoleSpec
from companion.games.declarative.file.seats import EVERYONE
from companion.games.declarative.file.shapes import Names, texts_in
from companion.games.declarative.setup.layout import Layout, Stack

SPARE_ROLES = "roles--spare"
_DRAWN = Slot("players-drawn", "How often a player has been picked at random", 0)


def seats_of(layout: Layout) -> list[str]:
    """Clockwise."""
    return [f"player-{number}" for number in range(1, len(layout.players) + 1)]


def role_pile(seat: str) -> str:
    return f"role--of--{seat}"


def role_piles(layout: Layout) -> list[str]:
    return [role_pile(seat) for seat in seats_of(layout)] if layout.design.roles else []


def picked(stack: Stack, seat: str) -> str:
    """Where a player's cards wait to be passed or played."""
    return f"{stack.id}--picked-by--{seat}"


def hand(stack: Stack, seat: str) -> str:
    return f"{stack.id}--of--{seat}"


def unseen(stack: Stack) -> str:
    """Where cards are discarded face down."""
    return f"{stack.id}--unseen"


def called(state: State, seats: Iterable[str]) -> Text:
    return all_of(state.seats[seat].name for seat in seats) or msg("nobody")


def _key(layout: Layout, marker: str) -> str:
    return f"marker--{layout.design.group_ids[marker]}"


def _slot(layout: Layout, marker: str) -> Slot[list[str]]:
    return Slot(_key(layout, marker), "The seats that hold a marker", [])


def _hidden(layout: Layout, marker: str, seat: str) -> Clue:
    """A secret marker is a clue that no seat has been told, so no View has it."""
    return Clue("", seat, _key(layout, marker), "")


def holders(layout: Layout, state: State, name: str) -> list[str]:
    marker = layout.markers.get(name)
    if marker and marker.secret and isinstance(state, Draft):
        return [seat for seat in seats_of(layout) if _hidden(layout, name, seat).id in state.clues]
    return _slot(layout, name).of(state) if marker else []


def give(layout: Layout, draft: Draft, name: str, seats: Iterable[str]) -> None:
    """They become the marker's only holders. A marker that this setup lacks goes to nobody."""
    marker, given = layout.markers.get(name), set(seats)
    in_order = [seat for seat in seats_of(layout) if seat in given]
    if marker and marker.secret:
        for seat in holders(layout, draft, name):
            draft.remove(_hidden(layout, name, seat))
        hands.tell(draft, (_hidden(layout, name, seat) for seat in in_order))
    elif marker:
        _slot(layout, name).set(draft, in_order)


def give_and_say(layout: Layout, draft: Draft, name: str, seats: Iterable[str]) -> None:
    before = holders(layout, draft, name)
    give(layout, draft, name, seats)
    marker, now = layout.markers.get(name), holders(layout, draft, name)
    if marker and marker.shown and not marker.secret and (now or before):
        draft.say(standing(layout, draft, name))


def standing(layout: Layout, state: State, name: str) -> Text:
    return msg("{marker}: {players}.", marker=layout.name(name), players=called(state, holders(layout, state, name)))


def still_in(layout: Layout, state: State) -> list[str]:
    out = {seat for name, each in layout.markers.items() if each.out for seat in holders(layout, state, name)}
    return [seat for seat in seats_of(layout) if seat not in out]


def role_with_id(layout: Layout, face: str) -> RoleSpec | None:
    ids = layout.design.group_ids
    return next((role for role in layout.design.roles if ids[role.name] == face), None)


def role_of(layout: Layout, state: State, seat: str) -> RoleSpec | None:
    """None where a View's viewer doesn't know it, or the players have moved the card away."""
    if role_pile(seat) not in state.piles:
        return None
    if isinstance(state, Draft):
        faces = [card.face for card in state.piles[role_pile(seat)].cards]
    else:
        faces = [card.id for card in state.piles[role_pile(seat)].cards]
    return role_with_id(layout, faces[0]) if faces else None


def is_one_of(layout: Layout, state: State, seat: str, names: Names) -> bool:
    """Whether or not that player is out."""
    role = role_of(layout, state, seat)
    own = {EVERYONE, *((role.name, role.side) if role else ())}
    return any(name in own or seat in holders(layout, state, name) for name in texts_in(names))


def picked_out(layout: Layout, state: State, names: Names, but: Names = ()) -> list[str]:
    """In seat order. A player who is out is picked out only by a marker."""
    playing = still_in(layout, state)
    marked = {seat for name in texts_in(names) for seat in holders(layout, state, name)}
    found = (s for s in seats_of(layout) if s in marked or (s in playing and is_one_of(layout, state, s, names)))
    return [seat for seat in found if not is_one_of(layout, state, seat, but)]


def at_random(layout: Layout, draft: Draft, marker: str, but: Names) -> list[str]:
    """One player, if there is any. After Undo it is the same one again."""
    seats, number = picked_out(layout, draft, EVERYONE, but), _DRAWN.of(draft)
    _DRAWN.set(draft, number + 1)
    return [draft.dice("someone", marker, str(number)).pick(seats)] if seats else []


def neighbour(layout: Layout, state: State, seat: str, step: int) -> str:
    """The next player that way who is still in, or else this one."""
    seats, playing = seats_of(layout), still_in(layout, state)
    at = seats.index(seat)
    onward: Sequence[str] = [seats[(at + step * n) % len(seats)] for n in range(1, len(seats))]
    return next((each for each in onward if each in playing), seat)
