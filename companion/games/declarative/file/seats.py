"""The names by which a file picks out players, and the roles that some choices deal. See docs/hidden-roles.md."""

from collections.abc import Iterable, Mapping

from companion.engine.errors import Invalid
from companion.engine.messages import Text, all_of, copies, msg, nmsg, sentences
from companion.engine.setups.options import Choices
from companion.engine.text.parsing import slug
from companion.games.declarative.file.amounts import amount, named_in_amount
from companion.games.declarative.file.conditions import applies, named_in
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.seat_parts import RoleSpec
from companion.games.declarative.file.shapes import EACH, ONE
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.file.wording import OWN_WORDING, Wording

EVERYONE = "everyone"
SOMEONE = "someone"
"""One player, at random."""
REST = "rest"
"""A role's count, where it fills what the other roles leave."""
SIDE, ROLE = "side", "role"
"""As what is learned of a player: their true one."""
NEIGHBOURS = {"left": 1, "right": -1}
"""How many seats on. Seats are numbered clockwise, so the next player sits on the left."""

SEAT_FIELDS: Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "deal": (("pile", "who"), ("but", "count")),
    "keep": (("pile", "who"), ("but", "count", "to")),
    "play": (("pile", "who"), ("but", "count")),
    "discard": (("pile", "who"), ("but",)),
    "pass": (("to",), ("marker", "pile", "who", "but", "count")),
    "swap": (("pile", "who"), ("but",)),
    "peek": (("pile", "who"), ("about", "but", "count")),
    "show": (("who",), ("but", "pile")),
    "tell": (("who", "about", "as_"), ("but",)),
    "mark": (("marker", "who"), ("but", "keep")),
    "unmark": (("marker",), ("who", "but")),
    "choose": ((), ("marker", "counter", "who", "count", "among", "but", "text", "once", "provided")),
    "vote": (("vote",), ()),
    "announce": (("who",), ("but", "is_", "marker", "counter")),
    "go": (("phase",), ()),
    "say": (("text",), ()),
    "end": (("winners", "text"), ()),
}
"""For each verb about seats, the fields that it needs and those that it may have."""


def is_about_seats(effect: Effect) -> bool:
    if effect.do == "keep":  # Of cards that were drawn in the open, unless it names players who hold some.
        return bool(effect.who) and slug(str(effect.who)) not in (EACH, ONE)
    return bool(effect.winners) if effect.do == "end" else effect.do in SEAT_FIELDS


def secrets_among(design: Design, names: Iterable[str]) -> list[str]:
    """Those that pick out players by what the table doesn't know."""
    public = {EVERYONE, SOMEONE, *(marker.name for marker in design.markers if not marker.secret)}
    return [name for name in names if name not in public]


def behind_roles(design: Design) -> list[str]:
    """The keys of the choices that decide which roles are dealt."""
    counts = (*(side.count for side in design.sides), *(role.count for role in design.roles), design.spare_roles)
    keys = [key for count in counts if count not in (None, REST) for key in named_in_amount(design, count)]
    return list(dict.fromkeys((*keys, *(key for role in design.roles for key in named_in(role.when, role.unless)))))


def roles_dealt(design: Design, choices: Choices, wording: Wording = OWN_WORDING) -> list[tuple[RoleSpec, int]]:
    """Each role that is in the game, with its number of cards. Raises `Invalid` if they don't fit the seats."""
    roles, players = [role for role in design.roles if applies(design, role, choices)], int(choices["players"])
    counts = {role.name: amount(design, role.count, choices) for role in roles if role.count != REST}
    sized = {side.name: amount(design, side.count, choices) for side in design.sides if side.count is not None}
    rooms = [(name, size, [role for role in roles if role.side == name]) for name, size in sized.items()]
    for side, size, own in (*rooms, ("", players + amount(design, design.spare_roles, choices), roles)):
        left = size - sum(counts.get(role.name, 0) for role in own)
        filler = next((role for role in own if role.name not in counts), None)
        if roles and (left < 0 or (left and filler is None)):
            fixed = [(role, counts[role.name]) for role in own if counts.get(role.name)]
            raise _misfit(wording, players, side, size, fixed, _last_option(design, choices, fixed))
        counts |= {role.name: left if role is filler else 0 for role in own if role.name not in counts}
    return [(role, counts[role.name]) for role in roles if counts[role.name]]


def _last_option(design: Design, choices: Choices, roles: list[tuple[RoleSpec, int]]) -> str:
    """The choice to blame: the last option that brings one of these roles."""
    behind = {key for role, _ in roles for key in named_in(role.when)}
    return next((key for key in reversed(design.option_by_key) if key in behind and choices.get(key)), "players")


def counted_roles(wording: Wording, roles: Iterable[tuple[RoleSpec, int]]) -> Text:
    return all_of(wording.plain(r.name) if n == 1 else copies(n, wording.plain(r.name)) for r, n in roles)


def _misfit(
    wording: Wording, players: int, side: str, size: int, roles: list[tuple[RoleSpec, int]], field: str
) -> Invalid:
    room = nmsg("With {players} players, {count} role is dealt.", "With {players} players, {count} roles are dealt.",
                size, players=players)  # fmt: skip
    if side:
        room = nmsg(
            "With {players} players, {side} has {count} seat.",
            "With {players} players, {side} has {count} seats.",
            size,
            players=players,
            side=wording.plain(side),
        )
    total = sum(count for _, count in roles)
    these = msg("These choices have {number}: {roles}.", number=total, roles=counted_roles(wording, roles) or "-")
    return Invalid(sentences(room, these, msg("Leave a role out.") if total > size else msg("Add a role.")), field)
