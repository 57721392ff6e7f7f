"""Unconfirmed facts that a shelf has settled. They reach a setup only as its choices, so a code means one thing."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from companion.app.caller import Caller
from companion.app.lesson_records import KIND, lesson_id
from companion.app.lessons import lessons
from companion.app.lessons.known import known_to
from companion.app.lessons.lessons import Teachable, fact_topics
from companion.engine.errors import Invalid, Missing, TooLarge
from companion.engine.game import Game
from companion.engine.rules.lessons.topics import ONLY, VALUE
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup
from companion.store import kept
from companion.store.shelves import Shelf


def settled(caller: Caller, game: Game, setup: Setup) -> dict[str, Any]:
    """By fact, the shelf's value for each that this setup rests on."""
    topics = fact_topics(game, setup)
    known = known_to(caller, game.id, topics)
    return {topic.fact.id: known[topic.id][ONLY][VALUE] for topic in topics if topic.fact and topic.id in known}


def completed(caller: Caller, game: Game, setup: Setup) -> Setup:
    """With the shelf's value for each fact to which it gives none of its own."""
    for fact_id, value in settled(caller, game, setup).items():
        if fact_id not in setup.choices["overrides"]:
            with suppress(Invalid):
                setup = game.setup({**setup.choices, "overrides": {**setup.choices["overrides"], fact_id: value}})
    return setup


def unsettled(game: Game, choices: Choices) -> Choices:
    """Less every value that a shelf could have given."""
    lasting = {fact.id for fact in game.facts if fact.lasting}
    return {**choices, "overrides": {key: value for key, value in choices["overrides"].items() if key not in lasting}}


def last_changes(shelf: Shelf, game_id: str) -> dict[str, float]:
    """It differs whenever the game's lessons do."""
    return kept.times(shelf, KIND, f"{game_id}.")


def remember(caller: Caller, game: Game, before: Setup, after: Setup, shown: Collection[str]) -> None:
    """Teaches what players entered in a form that had the facts `shown`. A value that they cleared is forgotten.

    One that came with the code, and that they left alone, does not overrule their shelf.
    """
    known = settled(caller, game, after)
    for topic in fact_topics(game, after):
        if topic.fact is None or topic.fact.id not in shown:
            continue
        old, new = (each.choices["overrides"].get(topic.fact.id) for each in (before, after))
        had = known.get(topic.fact.id)
        if new is not None and new != had and (new != old or had is None):
            # A full shelf must not keep players from their setup.
            with suppress(TooLarge):
                lessons.add(caller, Teachable(game, after, topic), {VALUE: new})
        elif new is None and had is not None and old == had:
            with suppress(Missing):
                lessons.forget(caller, lesson_id(game.id, topic.id, ONLY))
