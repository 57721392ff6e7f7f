"""Lessons in a shelf's export. Only their shape is checked here: each is read by its topic whenever it is used."""

import re

from companion.app.kept_kinds import KeptKind
from companion.app.lesson_records import KIND, MOST_ANSWERS, GivenAnswer, LessonRecord
from companion.engine.errors import Invalid
from companion.engine.messages import msg, nmsg
from companion.engine.rules.lessons.named_cards import LONGEST_TEXT
from companion.engine.text.parsing import line, whole

_ID = re.compile(r"[a-z0-9-]{1,60}\.[\w-]{1,300}(\.[\w-]{1,60})?")
_MOST_FIELDS, _LONGEST_CODE, _LONGEST_WORD = 12, 20_000, 40


def _misshapen(field: str) -> Invalid:
    return Invalid(msg("{field} is not a lesson as the app exports one.", field=field), field)


def _value(value: object, field: str) -> object:
    if isinstance(value, bool):
        return value
    return line(value, field, LONGEST_TEXT) if isinstance(value, str) else whole(value, field, -9999, 9999)


def _answer(given: object, field: str) -> GivenAnswer:
    values = given.get("values") if isinstance(given, dict) else None
    if not isinstance(given, dict) or not isinstance(values, dict) or len(values) > _MOST_FIELDS:
        raise _misshapen(field)
    return GivenAnswer(
        table=line(given.get("table", ""), f"{field}.table", _LONGEST_WORD),
        values={line(name, field, _LONGEST_WORD): _value(value, f"{field}.values") for name, value in values.items()},
    )


def _checked(key: str, body: object, field: str) -> LessonRecord:
    answers = body.get("answers") if isinstance(body, dict) else None
    if not (_ID.fullmatch(key) and isinstance(body, dict) and isinstance(answers, list)):
        raise _misshapen(field)
    if not 1 <= len(answers) <= MOST_ANSWERS:
        raise _misshapen(field)
    return LessonRecord(
        setup=line(body.get("setup"), f"{field}.setup", _LONGEST_CODE),
        answers=[_answer(each, f"{field}.answers[{n}]") for n, each in enumerate(answers, 1)],
    )


LESSONS = KeptKind(
    KIND,
    lambda count: nmsg("{count} lesson", "{count} lessons", count),
    _checked,
    codes=lambda record: [record.body["setup"]],
)
