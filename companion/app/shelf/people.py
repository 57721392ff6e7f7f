"""A shelf's players, and the names at a table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from companion.app.caller import Caller
from companion.app.core import Core
from companion.app.seats.seats import Visitor
from companion.app.shelf import counting
from companion.app.shelf.roster import Player, Roster
from companion.engine.errors import Invalid, Missing, NotNow, quoted
from companion.engine.game import Game
from companion.engine.logbook import Role
from companion.engine.messages import Text, all_of, msg, nmsg
from companion.engine.rules import play
from companion.engine.setups.setup import Setup
from companion.engine.tables import seating
from companion.engine.tables.table import Table
from companion.engine.text.parsing import line
from companion.store.people import Person
from companion.store.plays import Play
from companion.store.shelves import Shelf

LONGEST_NAME = 80
_LONGEST_AT_A_TABLE = 40
"""As for the name that signs an action."""
_RECENT_TABLES, _RECENT_PLAYS = 5, 100


def everyone(shelf: Shelf) -> list[Player]:
    """Whoever has played most comes first."""
    return Roster(shelf).players


def recent_groups(shelf: Shelf) -> list[tuple[str, ...]]:
    """Those of the latest tables, then of the latest plays. The same people count once, in their latest order."""
    groups = (*groups_at_tables(shelf), *(each.people for each in shelf.plays(most=_RECENT_PLAYS)))
    found: dict[frozenset[str], tuple[str, ...]] = {}
    for group in groups:
        if names := tuple(filter(None, group)):
            found.setdefault(frozenset(map(str.casefold, names)), names)
    return list(found.values())


def groups_at_tables(shelf: Shelf) -> list[tuple[str, ...]]:
    """The players, by their present names, of unfinished tables that began after the last ending."""
    recent, since = sorted(shelf.tables(), key=lambda table: -table.created)[:_RECENT_TABLES], shelf.last_ending()
    return [shelf.now_called(each.players, each.people) for each in recent if each.players and each.created >= since]


def last_group(groups: Sequence[Sequence[str]], count: int) -> Sequence[str]:
    """The latest of just so many, or else the latest that there is room for."""
    fitting = [group for group in groups if len(group) <= count]
    return min(fitting, key=lambda group: len(group) != count, default=())


def recent_names(groups: Sequence[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def find(shelf: Shelf, name: str) -> Player:
    return _named(Roster(shelf), name)


def _named(roster: Roster, name: str) -> Player:
    if player := roster.called(line(name, "player", LONGEST_NAME)):
        return player
    raise Missing(msg("Nobody on this shelf is called {name}.", name=quoted(name)), "player")


def namesake(shelf: Shelf, player: Player, name: str) -> Player | None:
    """Somebody else who has this name."""
    other = Roster(shelf).called(line(name, "to", LONGEST_NAME))
    return other if other and other.id != player.id else None


def as_rivals(caller: Caller, one: Player, other: Player) -> list[Play]:
    """Their plays against each other, the latest first."""
    shared = (play for play in caller.shelf.plays() if {one.name, other.name} <= {*play.people})
    return [play for play in counting.as_counted(caller.core.catalog, shared) if play.versus]


def rename(caller: Caller, old: str, new: str, even_rivals: bool = False) -> Player:
    """To a name that somebody has already, it merges the two."""
    caller.opened_shelf()
    if not (new := line(new, "to", LONGEST_NAME)):
        raise Invalid(msg("Give the new name."), "to")
    shelf = caller.shelf_to_change()
    with shelf.turn():
        roster = Roster(shelf)
        player, other = _named(roster, old), roster.called(new)
        if other is None or other == player:
            changed = _renamed(roster, roster.people[player.id], new)
        elif even_rivals or not as_rivals(caller, player, other):
            changed = [replace(roster.people[player.id], merged_into=other.id)]
        else:
            message = msg(
                "{name} and {other} have played against each other. To merge them all the same, add even_rivals.",
                name=quoted(player.name),
                other=quoted(other.name),
            )
            raise NotNow(message, "even_rivals")
        with shelf.changing() as changes:
            changes.change_people(changed)
        return find(shelf, new)


def _renamed(roster: Roster, person: Person, name: str) -> list[Person]:
    """A name that is given up is remembered only for whoever had it last."""
    given_up = person.name.casefold()

    def without(each: Person, *folded: str) -> tuple[str, ...]:
        return tuple(former for former in each.formerly if former.casefold() not in folded)

    if given_up == name.casefold():
        return [replace(person, name=name)]
    others = (each for each in roster.people.values() if each != person and without(each, given_up) != each.formerly)
    return [
        *(replace(each, formerly=without(each, given_up)) for each in others),
        replace(person, name=name, formerly=(*without(person, given_up, name.casefold()), person.name)),
    ]


def separate(caller: Caller, name: str) -> Player:
    """Takes back the latest merge of somebody who had this name. If another has it by now, they get a number."""
    caller.opened_shelf()
    shelf, wanted = caller.shelf_to_change(), line(name, "player", LONGEST_NAME).casefold()
    with shelf.turn():
        roster = Roster(shelf)
        found = [each for each in roster.merged() if wanted in (each.id, each.name.casefold())]
        if not found:
            raise Missing(msg("Nobody called {name} has been merged into another player.", name=quoted(name)), "player")
        person = found[-1]
        numbered = (f"{person.name[: LONGEST_NAME - 8].strip()} ({n})" for n in count(2))
        free = next(each for each in chain([person.name], numbered) if not roster.called(each))
        with shelf.changing() as changes:
            changes.change_people([replace(person, name=free, merged_into=None)])
        return find(shelf, free)


def placed(game: Game, setup: Setup, given: Sequence[str]) -> tuple[str, ...]:
    """A name or "" for each of the setup's places, or none at all. One person may take several, but not rivals'."""
    count = game.players_in(setup.choices)
    spelt: dict[str, str] = {}
    tidy = [line(name, "players", _LONGEST_AT_A_TABLE) for name in given]
    names = [spelt.setdefault(name.casefold(), name) for name in tidy]
    if any(names[count:]):
        message = nmsg(
            "There are {names} names, and this setup is for {count} player.",
            "There are {names} names, and this setup is for {count} players.",
            count,
            names=len(names),
        )
        raise Invalid(message, "players")
    if setup.sides and (twice := [name for name in names if name and names.count(name) > 1]):
        raise Invalid(msg("Two rivals are called {name}. Add an initial to one.", name=quoted(twice[0])), "players")
    return (*names, *[""] * count)[:count] if any(names) else ()


def name_players(core: Core, visitor: Visitor, given: Sequence[str], seen: Sequence[str] | None = None) -> Visitor:
    """With the names that the sender had `seen`, only those that they changed are set, so two phones' both stand."""
    with core.tables.turn(visitor.stored.id) as stored:
        playing, table = core.playing(stored.table.code), stored.table
        if seen is not None:
            now = (*table.players, *[""] * len(given))
            given = [now[n] if [name] == list(seen[n : n + 1]) else name for n, name in enumerate(given)]
        names = placed(playing.game, playing.setup, given)
        if names != table.players:
            if table.version >= core.settings.limits.log_entries:
                raise NotNow(msg("This table's log is full, so its names can't be changed."))
            roles = zip(names, playing.game.roles_in(playing.setup), strict=False)
            said = all_of(_with_role(name, role) for name, role in roles if name)
            text = msg("Now playing: {players}.", players=said) if names else msg("The players' names were cleared.")
            after = seating.announced(replace(table, players=names), *_renamed_after_a_look(table, names))
            stored = core.tables.append(stored, *play.note(table, text, after=after))
    return replace(visitor, stored=stored)


def _renamed_after_a_look(table: Table, names: Sequence[str]) -> list[str]:
    """A shared phone goes by names, so it would now show these seats' secrets to someone else."""
    before, after = (seating.named(table.parts.seats, each) for each in (table.players, names))
    return [key for key, seat in before.items() if seat.looked_at and seat.name != after[key].name]


def _with_role(name: str, role: Role) -> Text:
    return msg("{player} ({role})", player=name, role=role.name) if role.name else name


def in_seat(core: Core, table: Table, seat: str) -> Text:
    """The name of the player whose side a private seat is, or else the seat's."""
    playing = core.playing(table.code)
    places = zip(table.players, playing.game.roles_in(playing.setup), strict=False)
    return next((name for name, role in places if role.side == seat), "") or table.parts.seats[seat].name
