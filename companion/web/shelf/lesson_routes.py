"""The pages on which a shelf's lessons are seen, added, corrected and forgotten. None needs JavaScript."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion.app.content.versions import Versions
from companion.app.lessons import lessons
from companion.app.lessons.lessons import Lesson, Teachable
from companion.engine.errors import Invalid, Missing, TooLarge
from companion.engine.game import Game
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services
from companion.web.http.way_back import query_with_back

blueprint = Blueprint("lesson_pages", __name__, url_prefix="/shelf/lessons")

_Topics = dict[str, tuple[Teachable, list[Lesson]]]


def _by_game(found: Sequence[Lesson], offered: Sequence[Teachable]) -> list[tuple[Game, _Topics]]:
    """`offered` are shown even if nothing is known of them."""
    games: dict[str, tuple[Game, _Topics]] = {}

    def place_of(subject: Teachable) -> list[Lesson]:
        topics = games.setdefault(subject.game.id, (subject.game, {}))[1]
        return topics.setdefault(subject.topic.id, (subject, []))[1]

    for subject in offered:
        place_of(subject)
    for lesson in found:
        if lesson.subject:
            place_of(lesson.subject).append(lesson)
    return list(games.values())


@blueprint.get("")
def overview() -> str:
    """With `setup`, it has just that setup's topics, and those that are yet to be taught too."""
    setup = services().catalog.open(code)[1] if (code := request.args.get("setup")) else None
    found, offered = lessons.listed(caller(), setup.game if setup else ""), {}
    if setup:
        offered = lessons.subjects_of(services(), Versions(caller()).as_now(setup).code)
        found = [each for each in found if each.subject and each.subject.topic.id in offered]
    games, unusable = _by_game(found, list(offered.values())), [each for each in found if not each.subject]
    return render_template("shelf/lessons.html", games=games, unusable=unusable, setup=setup)


def _back() -> Response:
    code = request.args.get("setup")
    return see_other("/shelf/lessons" + query_with_back(setup=services().catalog.open(code)[1].code if code else ""))


def _form(
    subject: Teachable, lesson: Lesson | None, save: Callable[[Mapping[str, object]], Lesson]
) -> Response | tuple[str, int]:
    values: Mapping[str, object] = lesson.values if lesson else {}
    fault = None
    if request.method == "POST":
        values = {field.name: request.form.get(f"v.{field.name}") for field in subject.topic.fields}
        try:
            save(values)
            return _back()
        except (Invalid, TooLarge) as refusal:
            fault = refusal
    page = render_template("shelf/lesson.html", subject=subject, lesson=lesson, values=values, fault=fault)
    return page, fault.status if fault else 200


@blueprint.route("/new", methods=["GET", "POST"])
def add() -> Response | tuple[str, int]:
    code = request.args.get("setup") or request.args.get("of", "")
    subject = lessons.subject_for(services(), code, request.args.get("topic", ""))
    return _form(subject, None, partial(lessons.add, caller(), subject))


@blueprint.route("/<lesson_id>", methods=["GET", "POST"])
def correct(lesson_id: str) -> Response | tuple[str, int]:
    lesson = lessons.find(caller(), lesson_id)
    if lesson.subject is None:
        return _back()
    return _form(lesson.subject, lesson, partial(lessons.correct, caller(), lesson_id))


@blueprint.post("/<lesson_id>/remove")
def forget(lesson_id: str) -> Response:
    caller().opened_shelf()
    # Another phone, or an earlier tap, has forgotten it already.
    with suppress(Missing):
        lessons.forget(caller(), lesson_id)
    return _back()
