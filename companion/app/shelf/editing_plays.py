"""Entering a play by hand, and correcting one."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from companion import clock
from companion.app.caller import Caller
from companion.app.plays.fields import of_roles, of_setup, read_play
from companion.app.plays.identifying import by_english, identified, meant
from companion.app.shelf import counting, offers
from companion.app.shelf.shown_words import in_english
from companion.app.shelf.typed_roles import in_setup, parts_of, read_typed
from companion.engine.errors import Invalid, Refusal, quoted
from companion.engine.game import Game
from companion.engine.logbook import Role, Typed, as_typed, unique_tags
from companion.engine.messages import AS_WRITTEN, Text, all_of, dated, english, msg, nmsg, one_of, with_commas
from companion.engine.setups.setup import Setup, Side, Tag
from companion.engine.tables.table import dumps
from companion.engine.text.other_names import meant_in_any_language
from companion.engine.text.parsing import line
from companion.store.plays import LONGEST_ROLE, Play

TOMORROW = timedelta(days=1)
"""It is tomorrow already somewhere."""
_NEVER_TYPED = ("game_name", "title", "subtitle", "tags")
_TIME_OF_DAY = re.compile(r"(?<=\d)[T ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?$")


def add_play(caller: Caller, given: Mapping[str, Any]) -> Play:
    play = _entered(caller, given, None)
    with caller.shelf_to_change().changing() as changes:
        changes.add_play(play)
    return caller.shelf.play(play.id)


def correct_play(caller: Caller, play_id: str, given: Mapping[str, Any]) -> Play:
    """It starts again if another phone has corrected the play meanwhile, so that both corrections stand."""
    caller.opened_shelf()
    shelf = caller.shelf_to_change()
    while True:
        old = shelf.play(play_id)
        play = _entered(caller, given, old)
        with shelf.changing() as changes:
            if changes.replace_play(old, play):
                break
    return shelf.play(play_id)


def _entered(caller: Caller, given: Mapping[str, Any], old: Play | None) -> Play:
    fields = {**(vars(old) if old else {"id": secrets.token_hex(8), "date": clock.today().isoformat()}), **given}
    if not fields.get("setup") and not fields.get("game"):
        raise Invalid(msg("Name the game, or give a setup's code."), "game")
    is_another = bool(_changed(given, old) & {"setup", "game"})
    game, setup = _opened(caller, fields, must=is_another)
    given = in_english(given, old, game, setup)
    fields, changed = fields | given, _changed(given, old)
    if game and setup and "game" in changed and fields["game"] not in ("", game.id):
        raise Invalid(msg("That setup is for {game}. Choose that game, or clear the setup.", game=game.name), "setup")
    if game and is_another:
        blank = {"game_name": game.name, "title": "", "subtitle": "", "tags": (), "versus": False}
        fields |= {"seats": (), "board": given.get("board", ""), **(of_setup(setup) if setup else blank)}
    if "date" in changed:
        fields |= {"date": _TIME_OF_DAY.sub("", fields["date"]), "ended": ""}
    if game and setup and is_another and given.get("player_count") in (None, old and old.player_count):
        fields["player_count"] = game.players_in(setup.choices)
    if fields.get("player_count") is None:
        fields["player_count"] = len(fields.get("players", ())) or 1
    typed_roles = fields.pop("roles", {})
    play = _checked(fields)
    if "date" in changed:
        check_date(play.date)
    _check_count(play, old)
    if is_another or changed & {"players", "roles", "board"}:
        roles = _given_roles(play, typed_roles) if "roles" in changed else _carried_roles(play, old)
        play = _with_roles(play, old, roles, game, setup)
    else:
        play = replace(play, roles=old.roles if old else {})
    if is_another or changed & {"players", "roles", "winners", "outcome"}:
        play = _with_winners(play, old, game, setup, "winners" in changed)
    play = identified(_worded_as_before(play, old) if old else play)
    return counting.settled(game, play, setup.choices if setup else None) if game else play


def _changed(given: Mapping[str, Any], old: Play | None) -> set[str]:
    return {name for name in given if old is None or _as_json(given[name]) != _as_json(getattr(old, name))}


def _as_json(value: object) -> str:
    return dumps(AS_WRITTEN.localized(value))


def _checked(fields: Mapping[str, Any]) -> Play:
    """Its texts are checked as English strings. Those that nobody can type then go back to what they were."""
    play = read_play(json.loads(_as_json(fields)))
    return replace(play, **{name: fields[name] for name in _NEVER_TYPED if name in fields})


def _worded_as_before(play: Play, old: Play) -> Play:
    """A Message stays one if what was sent for it is what was shown."""

    def kept(text: Text, earlier: Iterable[Text]) -> Text:
        return by_english(earlier).get(text, text) if isinstance(text, str) else text

    return replace(
        play,
        note=kept(play.note, [old.note]),
        winners=tuple(name if name in play.people else kept(name, old.winners) for name in play.winners),
        roles={name: kept(role, old.roles.values()) for name, role in play.roles.items()},
        stand_ins=old.stand_ins,
    )


def _opened(caller: Caller, fields: Mapping[str, Any], must: bool) -> tuple[Game | None, Setup | None]:
    try:
        if fields.get("setup"):
            return caller.core.catalog.open(fields["setup"], "setup")
        return offers.game(caller, fields["game"]), None
    except Refusal:
        if must:
            raise
        # It was imported with a game or a setup that this server can't open.
        return None, None


def check_date(day: str) -> None:
    if (when := date.fromisoformat(day)) > clock.today() + TOMORROW:
        raise Invalid(msg("{date} has not come yet. Check the year.", date=dated(when.isoformat())), "date")


def _check_count(play: Play, old: Play | None) -> None:
    """Refuses only what this entry brings in: a table or an import may have logged anything."""
    recounted = old is None or (len(old.players), old.player_count) != (len(play.players), play.player_count)
    if recounted and len(play.players) > play.player_count:
        message = nmsg(
            "There are {names} names for {count} player. Raise the count, or remove a name.",
            "There are {names} names for {count} players. Raise the count, or remove a name.",
            play.player_count,
            names=len(play.players),
        )
        raise Invalid(message, "players")
    if (old is None or old.players != play.players) and len({*map(str.casefold, play.players)}) < len(play.players):
        raise Invalid(msg("Two players have the same name. Add an initial to one."), "players")


def _given_roles(play: Play, typed: Mapping[str, str]) -> dict[str, str]:
    players, roles = {name.casefold(): name for name in play.players}, {}
    for name, role in typed.items():
        if (player := players.get(line(name, "roles", 80).casefold())) is None:
            raise Invalid(msg("{name} has a role, but is not among the players.", name=quoted(name)), "roles")
        roles[player] = line(role, "roles", LONGEST_ROLE)
    return roles


def _carried_roles(play: Play, old: Play | None) -> dict[str, str]:
    """A name that takes another's place in the list takes its role too. Roles are not carried to another game."""
    if old is None or old.game != play.game:
        return {}
    roles = {name: old.role_of(name) for name in play.players if name in old.players}
    if len(old.players) == len(play.players):
        pairs = zip(old.players, play.players, strict=True)
        roles |= {new: old.role_of(was) for was, new in pairs if was not in play.players and new not in old.players}
    return {name: english(role) for name, role in roles.items()}


def _with_roles(play: Play, old: Play | None, typed: Mapping[str, str], game: Game | None, setup: Setup | None) -> Play:
    board = () if setup else parts_of(play.board)
    asked = Typed(tuple(parts_of(typed.get(name, "")) for name in play.players), board)
    asked = replace(asked, roles=(*asked.roles, *[()] * (play.player_count - len(play.players))))
    reading = read_typed(game, asked) if game else as_typed(asked)
    roles = dict(zip(play.players, reading.roles, strict=False))
    if game and setup:
        places = game.roles_in(setup)
        for name, role in roles.items():
            found = in_setup(role, places)
            if found is None and (not old or typed[name] not in by_english(map(old.role_of, old.players))):
                there = all_of(place.name for place in places)
                message = msg("{role} is not in this setup, which has {roles}.", role=quoted(typed[name]), roles=there)
                raise Invalid(message, "roles")
            roles[name] = found or Role()
        if len(places) == len(roles) == 1 and not roles[play.players[0]].name:
            roles[play.players[0]] = places[0]
        kept = setup.tags
    elif old and (old.game, old.setup) == (play.game, play.setup):
        facets = game.logbook.role_facets if game else {}
        played = {seat.id for seat in old.seats}
        others = [tag for tag in old.tags if tag.facet in facets and tag.value not in played]
        kept = (*others, *(tag for tag in old.tags if tag.facet not in facets and old.board == play.board))
    else:
        kept = ()
    placed = {tag.value for tag in kept} if setup else set()
    added = (tag for role in roles.values() for tag in role.tags if tag.value not in placed)
    tags = unique_tags((*kept, *reading.tags, *added))
    return replace(play, **of_roles(roles), tags=tags, versus=play.versus if setup else reading.versus)


def _rivals(play: Play, game: Game | None, setup: Setup | None) -> tuple[Side, ...]:
    """Those in a play who can win it besides its players, each by its shortest name."""
    tags = [tag for tag in play.tags if not (game and setup) or tag.facet in game.winning_facets]
    tagged = {tag.value: Side(tag.value, tag.label) for tag in tags}
    return (*tagged.values(), *(side for side in (setup.sides if setup else ()) if side.id not in tagged))


def _with_winners(play: Play, old: Play | None, game: Game | None, setup: Setup | None, typed: bool) -> Play:
    """Winners that are typed get the name of the player or the side that they stand for."""
    if typed and game and not setup:
        play = replace(play, tags=unique_tags((*play.tags, *_named_sides(play, game))))
    rivals = _rivals(play, game, setup)
    names = [*map((old or play).name_of, play.players), *(side.name for side in rivals)]
    known, winners = by_english(names), list[Text]()
    successors = dict(zip(old.players, play.players, strict=False)) if old and not typed else {}
    for winner in map(english, play.winners):
        if old and winner in successors and winner not in play.players and successors[winner] not in old.players:
            winner = successors[winner]
        found = known.get(meant(winner, list(known)))
        if (
            not found
            and len(printed := meant_in_any_language(winner, {each.name: [each.name] for each in rivals})) == 1
        ):
            found = printed[0]
        was_a_stranger = old and winner in by_english(old.strangers)
        if not found and play.players and not was_a_stranger:
            message = msg(
                "The winner {winner} is not among those who played: {players}.",
                winner=quoted(winner),
                players=with_commas(names),
            )
            raise Invalid(message, "winners")
        winners.append((found or winner) if typed else winner)
    is_contest = play.versus and (setup or len(play.players) > 1)
    if is_contest and play.outcome == "win" and not winners and not (old and old.outcome == "win" and not old.winners):
        raise Invalid(msg("Who won? Name the winner: {players}.", players=one_of(names)), "winners")
    is_same = old and not typed and (old.setup, old.seats) == (play.setup, play.seats)
    play = replace(play, winners=tuple(dict.fromkeys(winners)), sides=play.sides if is_same else ())
    return identified(play, rivals)


def _named_sides(play: Play, game: Game) -> list[Tag]:
    """With no setup to say who the rivals were, a winner that is no player may still be one of the game's sides."""
    strangers = [(winner,) for winner in map(english, play.winners) if not meant(winner, play.players)]
    roles = read_typed(game, Typed((*strangers, ()))).roles
    return [tag for role in roles if role.side for tag in role.tags]
