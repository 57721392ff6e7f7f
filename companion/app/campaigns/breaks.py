"""Where a game no longer follows from the one before it, since that one's ending was undone or corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.app.campaigns.course import Course
from companion.app.campaigns.record import State
from companion.app.lessons.for_setups import unsettled
from companion.engine.campaigns.campaign import Over
from companion.engine.campaigns.differences import in_words
from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg, with_dots
from companion.engine.setups.options import Choices, Flag, One, Option


@dataclass(frozen=True)
class Break:
    game: int
    """The later of the two."""
    lines: Sequence[Text]
    """How it would begin now. Empty while the game before it has no ending."""
    questions: Sequence[Option] = ()
    """What the new ending asks. A game under way has none, since they are asked before it starts anew."""

    @property
    def title(self) -> Text:
        return title_of(self.game, bool(self.lines))


def title_of(game: int, has_ending: bool) -> Text:
    if has_ending:
        return msg("Game {later} no longer follows from game {earlier}.", later=game, earlier=game - 1)
    return msg("Game {later} began from an ending of game {earlier} that was undone.", later=game, earlier=game - 1)


def breaks(course: Course) -> list[Break]:
    return [found for number in range(2, course.count + 1) if (found := _break_at(course, number))]


def _break_at(course: Course, number: int) -> Break | None:
    before, leg = course.state.games[number - 2 : number]
    if leg.built_on == before.mark:
        return None
    if not before.outcome:
        return Break(number, ())
    if not (lines := list(_otherwise(course, number))):
        return None
    return Break(number, lines, () if _is_under_way(course, number) else course.unanswered_after(number - 1))


def _is_under_way(course: Course, number: int) -> bool:
    return number == course.count and bool(course.state.under_way)


def _otherwise(course: Course, number: int) -> Iterator[Text]:
    leg, upcoming = course.state.games[number - 1], course.following(number - 1)
    if isinstance(upcoming, Over):
        yield msg("The campaign would be over.")
        yield from upcoming.lines
        return
    was, now = course.carried_into(number), course.carried_after(number - 1)
    if was != now:
        in_view = [thing for thing in course.things if thing.common and was[thing.id] != now[thing.id]]
        if course.unanswered_after(number - 1):
            # What an answer would draw is not shown before it is given.
            in_view = [thing for thing in in_view if isinstance(thing, One | Flag)]
        yield from in_words(in_view or course.things, was, now)
        return
    try:
        setup = course.setup_for(upcoming, course.as_now(leg.picked))
    except Invalid:
        yield msg("What was picked for it could not be picked.")
        return
    if unsettled(course.game, setup.choices) != unsettled(course.game, course.choices_of(leg.setup)):
        yield msg("Its setup would be another: {setup}.", setup=with_dots(setup.title, setup.subtitle))


def kept_as_played(state: State) -> State:
    for number, before in enumerate(state.games[:-1], 2):
        state = state.with_game(number, built_on=before.mark)
    return state


def to_mend(found: Sequence[Break]) -> Break | None:
    """The first that can be brought in line."""
    return next((each for each in found if each.lines), None)


def in_line(course: Course, answers: Choices) -> State:
    """Each finished game keeps its setup, its ending and what it changed. One under way is taken out, to start anew.

    `answers` are to the first break's questions. It stops at a later break that has questions of its own.
    """
    if not (first := to_mend(breaks(course))):
        return course.state
    course = course.answering(first.game - 1, answers)
    if first.questions and course.unanswered_after(first.game - 1):
        raise Invalid(msg("Choose one first."), "answers")
    for number in range(first.game, course.count + 1):
        if not (found := _break_at(course, number)) or not found.lines:
            continue
        if found.questions:
            break
        state = course.state
        if _is_under_way(course, number):
            return replace(state, games=state.games[:-1])
        before, leg = state.games[number - 2 : number]
        carried, brought = course.carried_after(number - 1), leg.brought or leg.carried
        course = course.at(state.with_game(number, carried=carried, brought=brought, built_on=before.mark))
    return course.state
