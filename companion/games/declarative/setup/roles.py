"""What a game's hidden roles add to its Setup, and what each player was, once a result tells."""

from collections import Counter
from dataclasses import replace

from companion.engine.logbook import Role
from companion.engine.messages import Text, copies, labelled, msg, nmsg, pmsg, sentences
from companion.engine.setups.setup import Component, Figure, Rule, Setup, Step, Tag
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.seat_parts import RoleSpec
from companion.games.declarative.file.seats import ROLE, SIDE, counted_roles, roles_dealt
from companion.games.declarative.file.wording import Wording
from companion.games.declarative.setup.layout import Layout

FACETS: dict[str, Text] = {ROLE: pmsg("of a player", "Role"), SIDE: pmsg("of a player", "Side")}


def with_roles(layout: Layout, setup: Setup) -> Setup:
    design, ids = layout.design, layout.design.group_ids
    dealt = roles_dealt(design, layout.choices, layout.wording)
    if not dealt:
        return replace(setup, has_table=setup.has_table or design.seats)
    sizes = Counter[str]()
    for role, count in dealt:
        sizes[role.side] += count
    sides = [side.name for side in design.sides if sizes[side.name]]
    cards = (Component(layout.name(role.name), count, msg("Role cards")) for role, count in dealt)
    rules = (Rule(layout.name(role.name), layout.text(role.text), msg("Roles")) for role, _ in dealt if role.text)
    counts = {"roles": {ids[role.name]: n for role, n in dealt}, "sides": {ids[side]: sizes[side] for side in sides}}
    return replace(
        setup,
        figures={**counts, **setup.figures},
        headlines=(*(Figure(layout.name(side), str(sizes[side])) for side in sides), *setup.headlines),
        steps=(_dealing(layout, dealt, sides), *setup.steps),
        components=(*cards, *setup.components),
        rules=(*setup.rules, *rules),
        has_table=True,
    )


def _dealing(layout: Layout, dealt: list[tuple[RoleSpec, int]], sides: list[str]) -> Step:
    by_side = (
        labelled(layout.name(side), counted_roles(layout.wording, (each for each in dealt if each[0].side == side)))
        for side in sides
    )
    items = tuple(by_side) or tuple(copies(count, layout.name(role.name)) for role, count in dealt)
    spare = layout.amount(layout.design.spare_roles)
    left_over = nmsg("{count} is left over, unseen.", "{count} are left over, unseen.", spare) if spare else ""
    by_app = msg("The app deals these roles, and shows each player theirs in secret. Name the players clockwise.")
    return Step(
        msg("Deal the roles"),
        sentences(msg("Shuffle these cards, and deal one face down to each player."), left_over),
        items,
        dealt=Step(msg("Leave the role cards in the box"), sentences(by_app, left_over), items),
    )


def shelf_roles(design: Design, wording: Wording) -> dict[str, Role]:
    """Each role of the file by its id, as a shelf counts it."""
    ids, found = design.group_ids, {}
    for role in design.roles:
        named = ((ROLE, role.name), (SIDE, role.side))
        tags = tuple(Tag(facet, ids[name], wording.plain(name)) for facet, name in named if name)
        found[ids[role.name]] = Role(wording.plain(role.name), tags)
    return found
