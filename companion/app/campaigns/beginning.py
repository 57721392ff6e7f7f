"""How a campaign begins: from a setup, or from an ordinary table that has ended."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion import clock, languages
from companion.app.caller import Caller
from companion.app.campaigns.course import Course, rules_of
from companion.app.campaigns.held import Held, game_on, with_table, write
from companion.app.campaigns.record import (
    KIND,
    LONGEST_NAME,
    CampaignRecord,
    Dealing,
    Leg,
    State,
    as_logged,
    change_from,
)
from companion.app.core import Core
from companion.app.plays.from_tables import play_id
from companion.app.shelf import people
from companion.engine.campaigns.carried import completed
from companion.engine.dice import Dice
from companion.engine.errors import Invalid, Missing, NotNow
from companion.engine.game import Game
from companion.engine.messages import msg
from companion.engine.setups.options import Choices, read_choices, with_defaults
from companion.engine.setups.setup import Setup
from companion.engine.tables.table import Table
from companion.engine.text.parsing import line
from companion.engine.views.view import make_view
from companion.store import kept, shelves
from companion.store.shelves import Shelf
from companion.store.tables import Stored, digest

GAME_NUMBER = "campaign-game"
"""The id of the value in which a table that a campaign started says which of its games it is."""


def usual_name(game: Game, setup: Setup) -> str:
    """From then on it is the group's own word, so it is not translated again."""
    return " ".join(languages.render(rules_of(game).name(setup.choices) or game.name).split())[:LONGEST_NAME]


def _opened(core: Core, shelf: Shelf, campaign_id: str, seed: str, setup: Setup, wishes: Choices) -> Held:
    game = game_on(core, shelf, setup.game, core.catalog.own_in(setup.code))
    rules = rules_of(game)
    if not rules.takes(setup.choices):
        raise Invalid(msg("No campaign can start from this setup."), "setup")
    wishes = with_defaults(game.constraints, read_choices(game.constraints, wishes))
    opening = completed(rules.things(setup.choices), rules.begin(setup.choices, wishes, Dice(seed, "begin")))
    return Held(
        core, shelf, campaign_id, CampaignRecord(game.id, seed, State(usual_name(game, setup), setup.code, opening))
    )


def from_setup(
    caller: Caller, code: str, wishes: Choices, name: str, players: Sequence[str], dealing: Dealing = "dealt"
) -> Held:
    game, setup = caller.core.catalog.open(code, "setup")
    held = _opened(caller.core, caller.shelf, secrets.token_hex(8), secrets.token_hex(16), setup, wishes)
    named = line(name, "name", LONGEST_NAME) or held.state.name
    held = held.then(replace(held.state, name=named, players=people.placed(game, setup, players), dealing=dealing))
    with (shelf := caller.shelf_to_change()).changing() as changes:
        write(changes, held, "")
    return replace(held, shelf=shelf)


def may_begin(core: Core, table: Table) -> bool:
    playing = core.playing(table.code)
    rules, is_ordinary = playing.game.campaign, GAME_NUMBER not in table.parts.values
    return bool(rules and is_ordinary and rules.from_table != "never" and rules.takes(playing.setup.choices))


def from_table(core: Core, shelf: Shelf, stored: Stored) -> Held:
    """Not yet stored. Whoever asks, it has the same id and the same draws."""
    setup, play = core.playing(stored.table.code).setup, play_id(stored.id)
    held = _opened(core, shelf, play, digest(f"campaign {stored.key}")[:32], setup, {})
    first = Leg(setup.code, held.state.opening, play, stored.id)
    state = as_table_stands(held.course.at(replace(held.state, games=(first,))), 1, stored.table)
    with suppress(Missing):
        state = as_logged(state, shelf.play(play))
    return replace(held, record=replace(held.record, state=state))


def as_table_stands(course: Course, number: int, table: Table) -> State:
    """With that game's ending, or with none. Answers and corrections stay, in case the ending comes back."""
    if not (result := table.parts.results.get("final")):
        return course.state.with_game(number, outcome="", score=None)
    setup, carried = course.setup_of(table.code), course.brought_to(number)
    left = completed(
        course.things, carried, course.rules.left(course.as_now(setup.choices), carried, make_view(table, ()))
    )
    state = course.state.with_game(
        number,
        outcome=result.outcome,
        score=result.score,
        date=course.state.games[number - 1].date or clock.today().isoformat(),
        left=change_from(carried, left),
    )
    if number < course.count:
        return state
    is_handed_over = setup.handover and setup.handover.pile in table.parts.piles
    return replace(state, players=table.players or state.players, dealing="all" if is_handed_over else table.mode)


def of_table(core: Core, stored: Stored, shelf: Shelf) -> Held:
    """The campaign that a table is in, or else the one that it would begin. `shelf` is the asker's, if any."""
    for held in with_table(core, stored.id, shelf.id):
        return held
    having = shelves.with_table(core.database, stored.id)
    home = Shelf(core.database, having[0]) if having and shelf.id not in having else shelf
    # The campaign that it began is still there if it has been taken out of that.
    if not may_begin(core, stored.table) or kept.get(home, KIND, play_id(stored.id)):
        raise NotNow(msg("This table is not part of a campaign, so no game follows from it."))
    if not stored.table.parts.results:
        raise NotNow(msg("This game is not over, so the next one can't start yet."))
    return from_table(core, home, stored)
