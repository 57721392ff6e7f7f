"""In the pseudo-language, nothing that Spirit Island says away from the table is left in English."""

from dataclasses import fields, is_dataclass

import pytest

from companion import languages
from companion.engine.logbook import Record
from companion.engine.messages import Message, Series, english
from companion.engine.setups.pictures import Later, Picture
from companion.printing.layout.labels import laid_out
from tests.games.spirit_island.known import ADVERSARIES, ALL, GAME, SCENARIOS, roll, setup
from tests.support.sitting import CATALOG
from tests.support.wording import english_in, pseudo

_FOR_PROGRAMS = {
    *("id", "kind", "phase", "tone", "icon", "mark", "facet", "standing", "bearing", "titled"),
    *("code", "game", "choices", "figures", "locks", "value", "within", "aliases", "default", "parent", "belongs_to"),
    *("only_if", "action", "pile"),
}
_PILE_IDS = ("fear-deck", "invader-deck")


def texts(value):
    if isinstance(value, Message | Series | str):
        yield value
    elif isinstance(value, tuple | list | Later):
        for item in value:
            yield from texts(item)
    elif is_dataclass(value):
        value = laid_out(value) if isinstance(value, Picture) else value
        yield from texts([getattr(value, each.name) for each in fields(value) if each.name not in _FOR_PROGRAMS])


def left_in_english(value):
    with languages.speaking(pseudo()):
        return {english(text) for text in set(texts(value)) if english_in(languages.render(text), _PILE_IDS)}


def test_setups_with_their_pictures():
    made = [setup(expansions=["horizons"], players=3), setup(thematic=True, archipelago=True, players=5)]
    for seed, (scenario, adversary) in enumerate(zip(SCENARIOS, [*ADVERSARIES] * 2, strict=True)):
        locks = {"scenario": scenario, "adversary": adversary, "level": 6, "players": seed % 5 + 2, "events": seed < 8}
        made.append(roll(seed, locks, unusual_layouts=True))
    assert left_in_english(made) == set()
    assert left_in_english([figure.value for each in made for figure in each.headlines]) == set()


@pytest.mark.parametrize("boxes", [ALL, ["horizons"]])
def test_the_kit(boxes):
    game = CATALOG.game(GAME)
    assert left_in_english(game.kit(game, {"expansions": boxes})) == set()


def test_options_rulings_and_the_logbook():
    game, made = CATALOG.game(GAME), roll(with_aspects="always", with_adversary="always")
    logbook = game.logbook
    progress = logbook.progress([Record(True, made.tags[:1])], {"players": 2})
    # The FAQ's rulings stay in English, and none of them is a basic rule.
    translated = [each for each in game.rulings(made.choices) if each.basic or not each.in_english]
    shown = [game.options, game.constraints, translated, logbook.roles(made), progress]
    assert left_in_english(shown) == set()
