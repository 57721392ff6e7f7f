"""The JSON route that searches a setup's rules."""

from flask import Response, request
from flask_smorest import Blueprint
from marshmallow import Schema, fields

from companion import languages
from companion.app.search import search
from companion.app.search.passages import Passage
from companion.engine.messages import ENGLISH
from companion.web.api.answer_schemas import AnswerSchema, list_field, text_field
from companion.web.api.routes import route
from companion.web.http.json_bodies import json_response
from companion.web.http.services import services

blueprint = Blueprint("rule_search", __name__, url_prefix="/api/v1", description="The rules search.")


class QuestionSchema(Schema):
    q = fields.String(load_default="")


class FoundRuleSchema(AnswerSchema):
    title = text_field()
    text = text_field()
    topic = text_field()
    standing = text_field()
    check = text_field()
    language = text_field()


class FoundRulesSchema(AnswerSchema):
    rules = list_field(FoundRuleSchema)


def _shown(passage: Passage) -> dict[str, str]:
    return {
        "title": languages.render(passage.title),
        "text": "\n".join(map(languages.render, passage.lines)),
        "topic": languages.render(passage.topic),
        "standing": passage.standing,
        "check": languages.render(passage.check),
        "language": (ENGLISH if passage.in_english else languages.current()).code,
    }


@route(blueprint, "GET", "/setups/<code>/rules", FoundRulesSchema, query=QuestionSchema())
def search_rules(code: str) -> Response:
    """The rules that answer a question, the best first. With no question, all that bear on the setup."""
    found = search.rulebook(services(), code, languages.current()).answers(request.args.get("q", ""))
    return json_response({"rules": [_shown(each) for each in found]})
