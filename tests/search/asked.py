"""Puts questions to the API."""

import tomllib
from pathlib import Path

from companion import languages
from companion.engine.messages import Message


def _read(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


SETUPS = _read("questions.toml")["setups"]
ISLAND_QUESTIONS = _read("spirit_island.toml")
OTHER_QUESTIONS = _read("other_languages.toml")


def island_in(code):
    """That language's questions, each with its answer's title as it reads there."""
    said = languages.find(code).render
    return {
        question: said(Message(title, context="spirit-island")) for question, title in OTHER_QUESTIONS[code].items()
    }


def code_of(client, game, **choices):
    made = client.post(f"/api/v1/games/{game}/setups", json={"choices": choices})
    assert made.status_code == 200, made.text
    return made.json["code"]


def ask(client, code, question):
    answer = client.get(f"/api/v1/setups/{code}/rules", query_string={"q": question})
    assert answer.status_code == 200, answer.text
    return answer.json["rules"]


def titles(client, code, question):
    return [rule["title"] for rule in ask(client, code, question)]


def missed(client, code, questions):
    """Those with no answer in the first three."""
    return [
        question
        for question, right in questions.items()
        if not any(part in title for title in titles(client, code, question)[:3] for part in right)
    ]
