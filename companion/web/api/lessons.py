"""JSON routes for what a shelf has been taught."""

from flask_smorest import Blueprint
from marshmallow import EXCLUDE, Schema, fields
from werkzeug import Response

from companion.app.lesson_records import parts_of
from companion.app.lessons import lessons
from companion.app.lessons.lessons import Lesson, Teachable
from companion.engine.rules.arguments import Field
from companion.web.api.answer_schemas import AnswerSchema, list_field, number_field, text_field
from companion.web.api.routes import route
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked, checked_query, json_response
from companion.web.http.services import services

blueprint = Blueprint("lessons", __name__, url_prefix="/api/v1", description="What a shelf has been taught.")


def _values() -> fields.Dict:
    return fields.Dict(fields.String(), required=True, metadata={"description": "By the name of each field."})


class LessonSchema(AnswerSchema):
    id = text_field()
    game = text_field()
    topic = text_field()
    key = text_field()
    title = text_field()
    about = text_field()
    values = _values()


class LessonsSchema(AnswerSchema):
    lessons = list_field(LessonSchema)


class TopicFieldSchema(AnswerSchema):
    name = text_field()
    label = text_field()
    kind = text_field()
    optional = fields.Boolean(required=True)
    minimum = number_field()
    maximum = number_field()
    values = fields.List(fields.Raw(), required=True)


class TopicSchema(AnswerSchema):
    id = text_field()
    title = text_field()
    about = text_field()
    most = number_field()
    asks = list_field(TopicFieldSchema)


class TopicsSchema(AnswerSchema):
    topics = list_field(TopicSchema)


class LessonsQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    game = fields.String(load_default="")


class LessonCorrectionSchema(Schema):
    values = _values()


class LessonRequestSchema(LessonCorrectionSchema):
    setup = fields.String(required=True, metadata={"description": "The code of a setup that has the topic."})
    topic = fields.String(required=True)


_WHICH, _NEW, _CORRECTION = LessonsQuerySchema(), LessonRequestSchema(), LessonCorrectionSchema()


def _lesson(lesson: Lesson) -> dict[str, object]:
    game, topic, key = parts_of(lesson.id)
    title, about = (lesson.subject.topic.title, lesson.subject.about) if lesson.subject else ("", "")
    names = {"id": lesson.id, "game": game, "topic": topic, "key": key}
    return {**names, "title": title, "about": about, "values": lesson.values}


def _field(field: Field) -> dict[str, object]:
    named = {name: getattr(field, name) for name in ("name", "label", "kind", "optional", "minimum", "maximum")}
    return {**named, "values": [answer.value for answer in field.answers]}


def _topic(subject: Teachable) -> dict[str, object]:
    topic = subject.topic
    asks = [_field(field) for field in topic.fields]
    return {"id": topic.id, "title": topic.title, "about": subject.about, "most": topic.most, "asks": asks}


@route(blueprint, "GET", "/setups/<code>/topics", TopicsSchema)
def read_topics(code: str) -> Response:
    """What a shelf can be taught about a setup and its table."""
    subjects = lessons.subjects_of(services(), services().catalog.open(code)[1].code)
    return json_response({"topics": [_topic(each) for each in subjects.values()]})


@route(blueprint, "GET", "/shelf/lessons", LessonsSchema, query=_WHICH, keyed=True)
def read_lessons() -> Response:
    """All that the shelf has been taught, or one game's."""
    caller().opened_shelf()
    return json_response(
        {"lessons": [_lesson(each) for each in lessons.listed(caller(), checked_query(_WHICH)["game"])]}
    )


@route(blueprint, "POST", "/shelf/lessons", LessonSchema, takes=_NEW, status=201, keyed=True)
def add_lesson() -> Response:
    """Teaches the shelf. It replaces a lesson of the same name, or a topic's only one."""
    caller().opened_shelf()
    body = checked(_NEW)
    subject = lessons.subject_for(services(), body["setup"], body["topic"])
    return json_response(_lesson(lessons.add(caller(), subject, body["values"])), 201)


@route(blueprint, "PUT", "/shelf/lessons/<id>", LessonSchema, takes=_CORRECTION, keyed=True)
def correct_lesson(id: str) -> Response:
    """Replaces all of a lesson's values."""
    caller().opened_shelf()
    return json_response(_lesson(lessons.correct(caller(), id, checked(_CORRECTION)["values"])))


@route(blueprint, "DELETE", "/shelf/lessons/<id>", None, status=204, keyed=True)
def forget_lesson(id: str) -> Response:
    """Forgets a lesson, so that it is asked again."""
    lessons.forget(caller(), id)
    return Response(status=204)
