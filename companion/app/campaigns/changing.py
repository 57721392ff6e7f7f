"""What players may change in a campaign. Each change is made to the campaign as they saw it, and Undo takes it back."""

from collections.abc import Sequence
from dataclasses import replace

from companion.app.caller import Caller
from companion.app.campaigns import beginning, breaks, telling
from companion.app.campaigns.held import Held, changed_meanwhile, within, write
from companion.app.campaigns.record import KIND, LONGEST_NAME, State, Status, change_from
from companion.app.shelf.shelves import names_of
from companion.engine.campaigns.carried import Carried, completed
from companion.engine.errors import Invalid, NotNow, hint, quoted
from companion.engine.messages import msg, sentences
from companion.engine.setups.options import Choices
from companion.engine.text.parsing import line
from companion.store import kept, shelves, table_plays
from companion.store.shelves import Changes, Shelf

_LONGEST_PLAYER = 40


def shelved(changes: Changes, held: Held) -> Changes:
    """Where to write a campaign. One that a table is only now beginning brings that table onto its shelf."""
    if held.record.revision:
        return changes
    first = held.state.games[0]
    if not table_plays.is_finished(changes.db, first.table):
        raise NotNow(msg("This game is not over: its ending was undone."))
    changes = Changes(changes.db, changes.shelf_id or shelves.keyless(changes.db, first.table))
    changes.add_table(first.table, *names_of(held.core.playing(first.setup).setup))
    return changes


def save(caller: Caller, held: Held, state: State, undoable: bool = True) -> Held:
    if state == held.state and held.record.revision:
        return held
    caller.count_shelf_change()
    after = held.then(state, undoable)
    with held.shelf.changing() as changes:
        home = shelved(changes, held)
        write(home, after, held.record.revision)
    after = replace(after, shelf=Shelf(held.core.database, home.shelf_id))
    telling.tell(after, held)
    return after


def named(state: State, name: str | None, players: Sequence[str] | None) -> State:
    """None leaves it as it is."""
    if name is not None and not (name := line(name, "name", LONGEST_NAME)):
        raise Invalid(msg("Give the campaign a name."), "name")
    group = state.players if players is None else [line(each, "players", _LONGEST_PLAYER) for each in players]
    while group and not group[-1]:
        group = group[:-1]
    return replace(state, name=name or state.name, players=tuple(group))


def answered(held: Held, state: State, given: Choices) -> State:
    return held.course.at(state).answering(len(state.games), given).state if given else state


def corrected(held: Held, state: State, given: Carried) -> State:
    """Sets what goes into the next game. A thing that is left out stays as it is."""
    course = held.course.at(state)
    if state.under_way:
        refusal = msg(
            "Game {number} is under way. Finish it, or take it out of the campaign, and then correct what is carried.",
            number=course.count,
        )
        raise NotNow(refusal, "carried")
    if course.unanswered:
        raise NotNow(msg("Answer the question about the last game first."), "carried")
    known = [thing.id for thing in course.things]
    for name in given.keys() - known:
        raise Invalid(sentences(msg("This campaign carries no {name}.", name=quoted(name)), hint(name, known)), name)
    wanted = completed(course.things, course.carried, given)
    if not course.count:
        return replace(state, opening=wanted)
    return state.with_game(course.count, corrected=change_from(course.uncorrected_after(course.count), wanted))


def set_status(caller: Caller, held: Held, status: Status) -> Held:
    return save(caller, held, replace(held.state, status=status), undoable=False)


def take_out_last(caller: Caller, held: Held) -> Held:
    """Its table and its play stay on the shelf."""
    if not held.state.games:
        raise NotNow(msg("This campaign has had no game yet."))
    return save(caller, held, replace(held.state, games=held.state.games[:-1]))


def mend(caller: Caller, held: Held, keep: bool, answers: Choices) -> Held:
    return save(caller, held, breaks.kept_as_played(held.state) if keep else breaks.in_line(held.course, answers))


def undo(caller: Caller, held: Held) -> Held:
    """A game that comes back is as its table stands now: that may have been played on while it was out."""
    if (state := held.record.earlier) is None:
        raise NotNow(msg("There is no change to undo."))
    earlier = replace(held, record=replace(held.record, state=state))
    for number, leg in enumerate(earlier.state.games[len(held.state.games) :], len(held.state.games) + 1):
        if (stored := earlier.table_of(number)) and bool(stored.table.parts.results) != bool(leg.outcome):
            state = beginning.as_table_stands(earlier.course.at(state), number, stored.table)
    return save(caller, held, state, undoable=False)


def erase(caller: Caller, held: Held) -> None:
    """For good. Only one that has been removed, so that no single tap or request loses a campaign."""
    if held.state.status != "removed":
        raise NotNow(msg("Remove this campaign first. It can then be removed for good."))
    with caller.shelf_to_change().changing() as changes:
        if (there := within(held.core, changes, held.id)) and there.record.revision != held.record.revision:
            raise changed_meanwhile()
        kept.remove(changes, KIND, held.id)
