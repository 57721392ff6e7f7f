"""A seat's secrets, and the questions that its choices lead to, as the steps that `static/table/turn.js` shows.

A step's `html` and its keys' labels are secret. So are a question's words, which are therefore part of `html`.
"""

from collections.abc import Iterable
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion import languages
from companion.engine.messages import Text, msg
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.text.bidi import isolated_html
from companion.engine.views.screen import Button, Secret

Step = dict[str, object]

_MOST_KEYS = 16
"""A thumb can't slide among more. A longer list is typed."""


def pages(templates: Environment, secrets: Iterable[Secret]) -> list[Step]:
    draw: Any = templates.get_template("table/blocks.html").module
    return [
        {
            "id": secret.id,
            "title": secret.title,
            "question": secret.question,
            "html": isolated_html("".join(draw.any_block(block, []) for block in secret.blocks)),
            "keys": [_key(button) for button in secret.choices],
        }
        for secret in secrets
    ]


def _key(button: Button) -> dict[str, object]:
    asks = button.asks
    then = [{"html": _words(asks.title, asks.text), "keys": [{"label": asks.consent, "values": {}}]}] if asks else []
    return {"label": button.label, "off": button.off, "values": {**button.args, "action": button.action}, "then": then}


def steps(ask: Ask) -> list[Step]:
    """One for each field, since a thumb picks one thing at a time."""
    notes = [text for note, items in ask.notes.items() for text in (note, *items)]
    return [_step(field, ask.title, notes) for field in ask.fields]


def _step(field: Field, title: Text, notes: list[Text]) -> Step:
    answers: list[tuple[Text, object]] = [(answer.label, answer.value) for answer in _offered(field.answers)]
    if field.kind == "consent":
        answers = [(field.label, True)]
    elif field.kind == "flag":
        answers = [(msg("Yes"), True), (msg("No"), False)]
    is_typed = field.kind in ("number", "text") or not answers
    if field.optional and not is_typed:
        answers.append((msg("Leave out"), None))
    label = [] if field.kind == "consent" or field.label == title else [field.label]
    typed = {
        "name": field.name,
        "numeric": field.kind == "number" and field.minimum >= 0,
        "start": "" if field.start is None else field.start,
        "needed": not field.optional and (field.kind != "text" or field.minimum > 0),
        "blank": "" if field.kind == "text" else None,
    }
    return {
        "html": _words(title, *notes, *label),
        "keys": [{"label": text, "values": {field.name: value}} for text, value in answers],
        "typed": typed if is_typed else None,
    }


def _offered(answers: tuple[Answer, ...]) -> tuple[Answer, ...]:
    return answers if len(answers) <= _MOST_KEYS else ()


def _words(title: Text, *lines: Text) -> str:
    paragraphs = Markup().join(Markup("<p>{}</p>").format(languages.render(line)) for line in lines)
    return isolated_html(str(Markup("<h3>{}</h3>").format(languages.render(title)) + paragraphs))
