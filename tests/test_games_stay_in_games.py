"""Nothing outside `companion/games/` names a game, or anything that only a game has."""

import re
from functools import cache
from pathlib import Path

import pytest

from companion.catalog.catalog import Catalog
from companion.catalog.kinds import kinds
from companion.engine.messages import english
from companion.engine.setups.options import Listing

ROOT = Path(__file__).parent.parent
GAMES = {game.id: game for game in Catalog().games()}

RULEBOOK_NOUNS = {
    "kingdom-rush": ("horde", "tower", "spawn", "gem"),
    "spirit-island": ("invader", "blight", "fear", "dahan", "terror"),
    "sylvion": ("ravage", "sylvan", "elemental", "desolated"),
    "edge-dawnfall": ("crystal", "squad", "endurance"),
    "runewars": ("rune", "fate", "influence", "stronghold"),
    "pandemic": ("infection", "outbreak"),
    "forbidden-island": ("treasure", "sandbag"),
    "avalon": ("merlin", "percival", "mordred", "morgana", "oberon", "assassin"),
    "aeons-end": ("gravehold", "unleash"),
    "arkham-horror-lcg": ("chaos", "investigator"),
    "root": ("vagabond", "hireling", "clearing", "militant", "insurgent"),
    "dominion": ("duchy", "province", "heirloom"),
}
"""Besides those that a game's options give."""
EVERYDAY = {
    *("players", "mode", "scenario", "expansions", "difficulty", "level", "boards", "events", "layout", "overrides"),
    *("edition", "elements", "base", "normal", "hard", "easy", "solo", "original", "first_player", "extra_board"),
    *("roles", "standard", "expert", "beginner", "novice", "elite", "pilot", "explorer", "navigator"),
    *("root", "draft", "deck", "map", "mountain", "landmarks", "character", "player-1", "first_card", "other_cards"),
    *("campaign", "growth", "progress", "double-tap", "friend", "origins", "template"),
}
"""Ids of games, options and values that are no game's own."""
LONG_LIST = 60
COINCIDENCES = re.compile(r'(?s)preserveAspectRatio|aspect-ratio|\n_WORDS = """.*?"""')
"""Names in SVG and CSS, and the words from which a seat's secret phrase is drawn."""


def own_words(game):
    main = (option for option in game.options if isinstance(option, Listing) and option.common and not option.parent)
    # Among hundreds of cards, many are named by one everyday word, such as Page or Search.
    values = (str(v) for option in main for v in option.by_value if len(option.values) <= LONG_LIST or "-" in str(v))
    of_options = {*(option.id for option in game.options), *(value for value in values if len(value) > 3)}
    its_kinds = (kind.id for kind in kinds().values() if kind.game == game.id)
    names = game.id, english(game.name).lower()
    return {*its_kinds, *RULEBOOK_NOUNS[game.id], *({*names, *game.winning_facets, *of_options} - EVERYDAY)}


def spaced(text):
    """As lower-case words, so that iron_challenge, ironChallenge and "Iron Challenge" are alike."""
    return " ".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def pattern_for(game):
    words = {spaced(word) for word in own_words(game)}
    singulars = {word.removesuffix("s") for word in words}
    return re.compile(rf"\b(?:{'|'.join(sorted(words | singulars))})(?:e?s)?\b")


def general_texts():
    """Each file's name and text. A game may have a picture, which is found by the game's id."""
    for folder in ("companion", "static", "printables"):
        for path in sorted((ROOT / folder).rglob("*")):
            name = path.relative_to(ROOT).as_posix()
            if not path.is_file() or name.startswith("companion/games/") or "__pycache__" in name:
                continue
            if path.suffix == ".svg" and path.stem in GAMES:
                continue
            is_text = path.suffix in (".py", ".html", ".js", ".css", ".sql", ".svg", ".json", ".toml")
            text = path.read_text(encoding="utf-8") if is_text else ""
            yield name, COINCIDENCES.sub("", text)


@cache
def general_words():
    return {name: spaced(f"{name} {text}") for name, text in general_texts()}


@pytest.mark.parametrize("game_id", GAMES)
def test_general_code_names_nothing_of_a_game(game_id):
    pattern = pattern_for(GAMES[game_id])
    found = {name: set(pattern.findall(words)) for name, words in general_words().items()}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("game_id", "text"),
    [
        ("runewars", 'tag.facet == "faction"'),
        ("edge-dawnfall", "const bossDeck = []"),
        ("kingdom-rush", "from companion.games.kingdom_rush import table"),
        ("dominion", "if card.id == 'young-witch'"),
        ("dominion", "setup.choices['kingdom']"),
        ("spirit-island", "<p>Choose a Spirit.</p>"),
    ],
)
def test_the_search_finds_such_words(game_id, text):
    assert pattern_for(GAMES[game_id]).search(spaced(text))
