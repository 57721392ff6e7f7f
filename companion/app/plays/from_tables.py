"""The play that a table logs on its shelves. It follows the table, and keeps what a shelf has corrected."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise, zip_longest
from typing import Any

from companion import clock
from companion.app.plays import fields
from companion.app.plays.identifying import identified
from companion.catalog.catalog import Catalog
from companion.engine.game import Game
from companion.engine.logbook import SEAT, Role, joined, unique_tags
from companion.engine.messages import AS_WRITTEN, english
from companion.engine.setups.setup import Setup, Side, Tag
from companion.engine.tables.parts import Result
from companion.store import people, plays, table_plays
from companion.store.people import Ids
from companion.store.plays import MOST_MINUTES, MOST_PLAYERS, Linked, Play, PlayedAs
from companion.store.tables import Stored, digest

_BREAK_SECONDS = 3 * 3600
"""A longer gap between two taps is a break, and no part of the game's length."""
_AFTERTHOUGHTS = ("seat", "again", "campaign")
"""Log lines that may follow an ending."""
_ENDING = ("outcome", "winners", "sides")
_TOGETHER = (
    ("game", "game_name", "setup", "title", "subtitle", "tags", "board", "versus"),
    ("players", "roles", "seats", "player_count"),
    ("minutes",),
    ("note",),
    ("score",),
    _ENDING,
)
"""Fields that must agree with each other, and so are all the shelf's or all the table's."""


def play_id(table_id: str) -> str:
    """The same on every shelf."""
    return digest(table_id)[:16]


def watch(catalog: Catalog, db: sqlite3.Connection, before: Stored, after: Stored) -> None:
    """Logs a table's result on its shelves, and takes it back on undo."""
    was, now = before.table.parts.results, after.table.parts.results
    if was == now and before.table.players == after.table.players:
        return
    if not (shelves := table_plays.people_by_shelf(db, after.id)):
        return
    game, setup = catalog.open(after.table.code)
    logged = _of_table(db, before, game, setup) if was else None
    latest = _of_table(db, after, game, setup) if now else None
    for shelf_id, known in shelves.items():
        is_removed = logged and not table_plays.set_aside(db, shelf_id, after.id, _linked(db, shelf_id, logged, known))
        ids = _seated(db, shelf_id, before.table.players, after.table.players, known)
        if latest and not is_removed:
            linked = _linked(db, shelf_id, latest, ids)
            ids |= linked.people
            _log(db, shelf_id, after.id, linked)
        table_plays.set_people(db, shelf_id, after.id, ids)


def _seated(
    db: sqlite3.Connection, shelf_id: int, before: Sequence[str], after: Sequence[str], known: Ids
) -> dict[str, str]:
    """A name that stays in its place is still its person's, whatever they are called now. A new one is its holder's."""
    ids = {name: key for name, key in known.items() if name in after or name not in before}
    for place, name in enumerate(after):
        is_typed = name and list(before[place : place + 1]) != [name]
        if is_typed and (name not in before or people.called(db, shelf_id, name)):
            ids[name] = people.identify(db, shelf_id, name)
    return ids


def _linked(db: sqlite3.Connection, shelf_id: int, play: Play, known: Ids) -> Linked:
    return Linked(play, {name: known.get(name) or people.identify(db, shelf_id, name) for name in play.people})


def _log(db: sqlite3.Connection, shelf_id: int, table_id: str, latest: Linked) -> None:
    if (undone := table_plays.pop_set_aside(db, shelf_id, table_id)) is None:
        plays.put(db, shelf_id, latest.shown(db, shelf_id), [latest])
        return
    logged, corrected = undone
    play = _corrected(*(each.shown(db, shelf_id) for each in (logged, corrected, latest)))
    plays.put(db, shelf_id, play, [latest, corrected])


def _corrected(logged: Play, corrected: Play, latest: Play) -> Play:
    """A corrected result or score is of the ending that was undone, so it holds only if that ending comes back."""
    same_ending = _agree(logged, latest, _ENDING)
    holds = {_ENDING: same_ending, ("score",): same_ending and logged.score == latest.score}
    kept: dict[str, Any] = {}
    for names in _TOGETHER:
        if not _agree(logged, corrected, names) and holds.get(names, True):
            kept |= _of(corrected, names)
    # Correcting a date clears `ended`. And an ending that stands keeps its day, whichever zone this phone is in.
    if corrected.ended != logged.ended or corrected.ended == latest.ended:
        kept |= _of(corrected, ("date", "ended"))
    return identified(replace(latest, **kept))


def _of(play: Play, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(play, name) for name in names}


def _agree(one: Play, other: Play, names: Sequence[str]) -> bool:
    """An earlier release stored as strings what a table now gives as Messages, and that is no correction."""
    return AS_WRITTEN.localized(_of(one, names)) == AS_WRITTEN.localized(_of(other, names))


def _of_table(db: sqlite3.Connection, stored: Stored, game: Game, setup: Setup) -> Play:
    """It depends only on the table's log, so it can be worked out again to see what a shelf has corrected."""
    taps = table_plays.taps(db, stored.id, stored.table.version)
    while taps[1:] and taps[-1].action in _AFTERTHOUGHTS:
        taps.pop()
    result, ended = stored.table.parts.results["final"], taps[-1].at
    times = [table_plays.created(db, stored.id), *(tap.at for tap in taps)]
    gaps = (later - earlier for earlier, later in pairwise(times))
    hidden = [game.logbook.hidden_roles.get(key, Role()) for key in result.roles]
    roles = [joined(both) for both in zip_longest(game.roles_in(setup), hidden, fillvalue=Role())] if hidden else []
    play = Play(
        id=play_id(stored.id),
        date=clock.day_of(ended).isoformat(),
        ended=fields.moment(datetime.fromtimestamp(ended, UTC)),
        outcome=result.outcome,
        player_count=game.players_in(setup.choices),
        winners=result.winners,
        sides=_winning_ids(result, roles),
        score=result.score,
        minutes=min(round(sum(gap for gap in gaps if 0 < gap <= _BREAK_SECONDS) / 60), MOST_MINUTES),
        note=result.reason,
        **fields.of_setup(setup),
        **_players(stored, roles or game.roles_in(setup), [tap.signed for tap in taps if tap.signed]),
    )
    return identified(_with_hidden_roles(play, roles) if roles else play, setup.sides)


def _winning_ids(result: Result, roles: Sequence[Role]) -> tuple[str, ...]:
    """Where `roles` were hidden, a place, a role or a side has won if all who played it have."""
    losing = {key for role in roles if set(role.ids).isdisjoint(result.sides) for key in role.ids}
    return tuple(dict.fromkeys((*result.sides, *(key for role in roles for key in role.ids if key not in losing))))


def _with_hidden_roles(play: Play, roles: Sequence[Role]) -> Play:
    """They count towards its results. Seats that stand in for people are given theirs too."""
    by_side = {role.side: role for role in roles}
    own = {name: by_side[seat.id] for name, seat in play.stand_ins.items()}
    places = (Tag(SEAT, seat.id, seat.name) for seat in play.stand_ins.values())
    tags = unique_tags((*play.tags, *(tag for role in roles for tag in role.tags), *places))
    return replace(play, tags=tags, **(fields.of_roles(own) if own else {}))


def _players(stored: Stored, roles: Sequence[Role], signed: Sequence[str]) -> dict[str, Any]:
    """Those who were given places. Without them, the seats, or else whoever signed the log."""
    named, seats = stored.table.players, stored.table.parts.seats.values()
    if any(named):
        places = list(zip(named, roles, strict=False))
        own = {name: joined(role for each, role in places if each == name) for name in named if name}
        known = {name.casefold() for name in own}
        others = [name for name in dict.fromkeys(signed) if name.casefold() not in known and not seats]
        return fields.of_roles(own | dict.fromkeys(others[: named.count("")], Role()))
    if seats:
        # A player's name is also a key, in the play and in its JSON, so it must not change with the reader.
        stand_ins = {english(seat.name): Side(seat.id, seat.name) for seat in seats}
        sides = {role.side for role in roles}
        played = tuple(PlayedAs(seat.id, name) for name, seat in stand_ins.items() if seat.id in sides)
        return {"players": tuple(stand_ins), "seats": played, "stand_ins": stand_ins}
    names = list(dict.fromkeys(signed))[:MOST_PLAYERS]
    return fields.of_roles(dict.fromkeys(names, roles[0] if len(names) == len(roles) == 1 else Role()))
