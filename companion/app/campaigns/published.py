"""A campaign as JSON. Only what is listed here goes out: never its seed, from which later draws could be told."""

from companion.app.campaigns.breaks import Break, breaks
from companion.app.campaigns.held import Held
from companion.engine.campaigns.campaign import Next
from companion.engine.errors import Invalid
from companion.engine.setups.options import Listing, Option


def summary(held: Held) -> dict[str, object]:
    state = held.state
    games = [
        {"setup": leg.setup, "outcome": leg.outcome or None, "score": leg.score, "date": leg.date, "play": leg.play}
        for leg in state.games
    ]
    group = {"name": state.name, "players": held.players}
    return {"id": held.id, "game": held.record.game, **group, "status": state.status, "games": games}


def whole(held: Held) -> dict[str, object]:
    course = held.course
    answers, over = course.answers(course.count), course.over
    return {
        **summary(held),
        "carried": course.carried,
        "questions": [_option(each, answers.get(each.id)) for each in course.questions(course.count)],
        "next": _next(held, course.upcoming) if isinstance(course.upcoming, Next) else None,
        "over": over and {"lines": list(over.lines), "score": over.score},
        "breaks": [_break(each) for each in breaks(course)],
        "can_undo": held.record.earlier is not None,
    }


def _break(found: Break) -> dict[str, object]:
    questions = [_option(each, None) for each in found.questions]
    return {"game": found.game, "text": found.title, "lines": list(found.lines), "questions": questions}


def _option(option: Option, value: object) -> dict[str, object]:
    listed = option.values if isinstance(option, Listing) else ()
    values = [{"value": each.value, "label": each.label} for each in listed]
    return {"id": option.id, "label": option.label, "kind": option.kind, "values": values, "value": value}


def _next(held: Held, upcoming: Next) -> dict[str, object]:
    course = held.course
    picked = course.picked(upcoming, {})
    try:
        code = held.as_taught(course.setup_for(upcoming, picked), picked).code
    except Invalid:
        code = None
    picks = [_option(pick, picked[pick.id]) for pick in upcoming.picks]
    return {"setup": code, "lines": list(upcoming.lines), "picks": picks}
