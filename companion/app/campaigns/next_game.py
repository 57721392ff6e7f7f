"""A campaign's next game: one new table for everyone, or a game that was played without one."""

from dataclasses import dataclass, field, replace
from typing import Literal

from companion.app.caller import Caller
from companion.app.campaigns import beginning, changing, telling
from companion.app.campaigns.course import Course
from companion.app.campaigns.held import Held, changed_meanwhile, on_shelf, with_table, within, write
from companion.app.campaigns.record import MOST_GAMES, Dealing, Leg, State, as_logged
from companion.app.lessons import at_tables
from companion.app.plays.from_tables import play_id
from companion.app.shelf import people
from companion.app.shelf.logging_results import Report, log_result
from companion.app.shelf.shelves import names_of
from companion.app.tables import tables
from companion.engine.campaigns.campaign import Over
from companion.engine.errors import Invalid, NotNow, Refusal, TooLarge
from companion.engine.messages import msg, nmsg, sentences
from companion.engine.rules.draft import Draft
from companion.engine.rules.play import Request
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup
from companion.engine.tables.parts import Value
from companion.store import shelves
from companion.store.shelves import Changes
from companion.store.tables import Stored


@dataclass(frozen=True)
class NextRequest:
    after: int
    """The number of the game that it is to follow. If a later one has a table, that is the answer."""
    choices: Choices = field(default_factory=dict)
    """Picks, answers to the last game's questions, and any other options."""
    dealing: Dealing | None = None
    seen: str | None = None
    """The revision that players were looking at."""


def begun_after(held: Held, number: int) -> Stored | None:
    later = (held.table_of(each) for each in range(number + 1, len(held.state.games) + 1))
    return next(filter(None, later), None)


def _planned(held: Held, asked: NextRequest) -> tuple[Course, Leg, Setup]:
    held.check_seen(asked.seen)
    state, course = held.state, held.course
    if state.status != "open":
        raise NotNow(msg("This campaign has been ended or removed. Open it again on its shelf first."))
    if state.under_way:
        raise NotNow(msg("Game {number} of this campaign has not ended.", number=course.count))
    if course.count >= MOST_GAMES:
        raise TooLarge(
            nmsg("A campaign has {count} game at most.", "A campaign has {count} games at most.", MOST_GAMES)
        )
    answers = course.played(course.count).answers if course.count else {}
    course = course.at(changing.answered(held, state, {key: asked.choices.get(key, answers[key]) for key in answers}))
    upcoming = course.following(course.count)
    if isinstance(upcoming, Over):
        raise NotNow(sentences(msg("This campaign is over."), *upcoming.lines))
    picked = course.picked(upcoming, {key: value for key, value in asked.choices.items() if key not in answers})
    setup, built_on = (
        held.as_taught(course.setup_for(upcoming, picked), picked),
        course.state.games[-1].mark if course.count else "",
    )
    return course, Leg(setup.code, course.carried, picked=picked, built_on=built_on), setup


def _group(held: Held, setup: Setup) -> tuple[str, ...]:
    """As many as have a place. A name may have grown too long for a table, or two rivals have been merged."""
    game = held.course.game
    count = game.players_in(setup.choices)
    for names in (held.players, held.state.players):
        try:
            return people.placed(game, setup, names[:count])
        except Invalid:
            continue
    return ()


def _as_it_is_now(held: Held) -> Held:
    if held.record.revision:
        return on_shelf(held.core, held.shelf, held.id)
    return beginning.of_table(held.core, held.core.tables.get(held.state.games[0].table), held.shelf)


def start(caller: Caller, held: Held, asked: NextRequest) -> Stored:
    """The first phone to ask starts it. The others get that one."""
    with held.shelf.turn():
        held = _as_it_is_now(held)
        made = begun_after(held, asked.after) or _started(caller, held, asked)
    shelves.follow_move(caller.shelf, made.id)
    return made


def _started(caller: Caller, held: Held, asked: NextRequest) -> Stored:
    core = caller.core
    course, leg, setup = _planned(held, asked)
    number, dealing = course.count + 1, asked.dealing or held.state.dealing

    def bring(draft: Draft) -> None:
        draft.put(Value(beginning.GAME_NUMBER, "Game of the campaign", number))
        course.rules.bring(draft, leg.carried, {**leg.picked, **setup.choices})

    mode: Literal["dealt", "tracked"] = "tracked" if dealing == "tracked" else "dealt"
    table = tables.laid(caller, setup.code, mode, None, _group(held, setup), bring)
    handover = setup.handover if dealing == "all" else None
    first = Request(handover.action, table.version, dict.fromkeys(handover.flags, True)) if handover else None
    made = tables.create(core, at_tables.told(core, table, held.shelf), first)
    leg = replace(leg, play=play_id(made.id), table=made.id)
    last = held.state.games[-1].table if course.count else ""
    _add(held, replace(course.state, games=(*course.state.games, leg), dealing=dealing), setup, last)
    if last and (not held.record.revision or held.table_of(course.count)):
        telling.announce(core, last, number)
    for now in with_table(core, made.id, held.shelf.id)[:1]:
        telling.tell(now)
    return core.tables.get(made.id)


def _add(held: Held, state: State, setup: Setup, last_table: str) -> None:
    """The new table also goes on every other shelf that has the last one, and into its copy of the campaign."""
    core, after = held.core, held.then(state)
    having = shelves.with_table(core.database, last_table)
    others = [each for each in having if each != held.shelf.id] if held.shelf.id in having else []
    with held.shelf.changing() as changes:
        home = changing.shelved(changes, held)
        write(home, after, held.record.revision)
        home.add_table(state.games[-1].table, *names_of(setup))
        for other in (Changes(changes.db, each) for each in others):
            other.add_table(state.games[-1].table, *names_of(setup))
            copy = within(core, other, held.id)
            if copy and [leg.play for leg in copy.state.games] == [leg.play for leg in held.state.games]:
                followed = replace(copy.state, games=(*copy.state.games[:-1], *state.games[-2:]), is_over=False)
                write(other, replace(copy, record=copy.record.then(followed)), copy.record.revision)


def _logged(caller: Caller, held: Held, state: State, number: int, report: Report) -> Held:
    """Logs the play of a game that has no table to do so, and gives that game its ending."""
    if report.outcome not in ("win", "loss", "draw"):
        raise Invalid(msg("Say how it ended."), "outcome")
    playing = held.core.playing(state.games[number - 1].setup)
    # Between players, a campaign knows only that the game was decided, and not who won.
    told = replace(report, names=_group(held, playing.setup))
    play = log_result(caller, playing.game, replace(playing.setup, sides=()), told)
    try:
        ended = as_logged(state.with_game(number, play=play.id, table=""), play)
        return changing.save(caller, held, ended, undoable=False)
    except Refusal:
        with caller.shelf.changing() as changes:
            changes.remove_play(play.id)
        raise


def enter(caller: Caller, held: Held, asked: NextRequest, report: Report) -> Held:
    """The next game, as it was played without a table. The campaign must be on the caller's shelf."""
    if asked.after != len(held.state.games):
        raise changed_meanwhile()
    course, leg, _ = _planned(held, asked)
    return _logged(caller, held, replace(course.state, games=(*course.state.games, leg)), course.count + 1, report)


def end_by_hand(caller: Caller, held: Held, number: int, report: Report) -> Held:
    """For a game whose table is gone before it ended, or whose play has been removed from the shelf."""
    if not 1 <= number <= len(held.state.games):
        raise Invalid(msg("This campaign has no game {number}.", number=number), "number")
    if not needs_ending(held, number):
        raise NotNow(msg("Correct that ending at its table, or in its play."))
    return _logged(caller, held, held.state, number, report)


def needs_ending(held: Held, number: int) -> bool:
    return held.state.games[number - 1].play not in held.play_ids and not held.table_of(number)
