"""The basics and rulings of every game but Spirit Island."""

import tomllib
from pathlib import Path

import pytest

from companion.catalog import builtin, own
from companion.engine.content.ruling_files import in_file
from companion.engine.messages import Message, english
from companion.paths import DOCS
from tests.search.asked import ask, code_of
from tests.support.sitting import CATALOG

QUESTIONS = tomllib.loads(Path(__file__).with_name("other_games.toml").read_text(encoding="utf-8"))
CHOICES = {"aeons-end": {"players": 3}}
"""Where the questions are not about a game's default setup."""


def rulings(game_id, choices):
    game = CATALOG.game(game_id)
    whole = game.setup(choices).choices
    return [*in_file(builtin.basics(game_id), whole), *game.rulings(whole)]


def toured(game_id):
    game = CATALOG.game(game_id)
    return [choices for players in game.seatings for choices in game.tour(players)]


def listed(client, game, **choices):
    return [rule["title"] for rule in ask(client, code_of(client, game, **choices), "")]


def test_most_plain_questions_have_their_answer_in_the_first_three(client):
    missed = []
    for game, questions in QUESTIONS.items():
        code = code_of(client, game, **CHOICES.get(game, {}))
        for question, right in questions.items():
            if not any(rule["title"] in right for rule in ask(client, code, question)[:3]):
                missed.append(question)
    assert len(missed) <= 0.15 * sum(map(len, QUESTIONS.values())), missed


@pytest.mark.parametrize("game", QUESTIONS)
def test_each_ruling_can_be_translated_has_ways_of_asking_and_repeats_no_rule_of_its_setup(game):
    for choices in toured(game):
        own = {rule.title for rule in CATALOG.game(game).setup(choices).rules}
        for each in rulings(game, choices):
            said = filter(None, (each.title, each.topic, each.check, each.asked))
            assert all(isinstance(text, Message) for text in said), each
            assert english(each.asked).count("?") >= 2, each
            assert each.title not in own


@pytest.mark.parametrize("game", QUESTIONS)
def test_each_basic_holds_in_some_setup(game):
    found = [each for choices in toured(game) for each in rulings(game, choices)]
    assert {each.title for each in found if each.bearing != "absent"} == {each.title for each in found}


@pytest.mark.parametrize(
    ("game", "title", "true_of", "false_of"),
    [
        ("kingdom-rush", "The heart Action card", {"scenario": "dark-elf-4"}, {"scenario": "dark-elf-3"}),
        ("sylvion", "An empty Defender deck", {"mode": "introductory"}, {"mode": "advanced"}),
        ("edge-dawnfall", "Beating the Boss", {"mode": "solo"}, {"mode": "pvp"}),
        ("runewars", "Losing a rune after your claim", {"edition": "revised"}, {"edition": "original"}),
        ("aeons-end", "The wild card", {"players": 3}, {"players": 4}),
        ("arkham-horror-lcg", "Symbols in The Gathering", {}, {"scenario": "the-midnight-masks"}),
    ],
)
def test_a_basic_is_listed_only_where_it_is_true(client, game, title, true_of, false_of):
    assert title in listed(client, game, **true_of)
    assert title not in listed(client, game, **false_of)


def test_no_ruling_tells_what_a_kingdom_rush_event_does():
    said = " ".join(english(text) for each in rulings("kingdom-rush", {}) for text in (each.text, each.asked))
    assert [word for word in ("cyclone", "regenerate", "pile 3", "this round or") if word in said.lower()] == []


def test_an_own_scenarios_rule_stands_in_for_the_reminder_of_its_title():
    text = (DOCS / "examples/scenario.toml").read_text().replace("Shutting a gate", "Blazing boars")
    content = own.understand(text)
    game = builtin.load("kingdom-rush", [content])
    titles = [english(each.title) for each in game.rulings(game.setup({"scenario": content.id}).choices)]
    assert "Escaping Hordes" in titles and "Blazing boars" not in titles
