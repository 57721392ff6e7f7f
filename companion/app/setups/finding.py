"""Finding values in a long list by typing: the start of any word of a name, or of what is said about it."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from companion import languages
from companion.engine.game import Game
from companion.engine.messages import Language, Text, english
from companion.engine.setups.options import BOXES, Choice, Choices, Listing, Option
from companion.engine.text.other_names import at_hand, plain, spelling
from companion.engine.text.parsing import slug

LONGEST_QUERY = 80
_MOST_IN_A_MENU = 40


class _Indexed(NamedTuple):
    choice: Choice
    name: str
    """As the reader's language has it, in plain letters and with nothing between its words."""
    name_words: frozenset[str]
    words: frozenset[str]


def is_typed(game: Game, option: Option) -> bool:
    """Whether it is chosen from by typing, so that no page holds all its values."""
    return game.offered is not None and isinstance(option, Listing) and len(option.values) > _MOST_IN_A_MENU


def box_of(game: Game, choices: Choices, choice: Choice) -> Text:
    """The first of its boxes that is ticked, as the edition that the players have. Nothing if just one is."""
    boxes = game.listing(BOXES)
    if not (boxes and choice.boxes):
        return choice.group
    if (ticked := next((box for box in choice.boxes if box in choices[BOXES]), None)) is None:
        return choice.group
    return boxes.describe(ticked) if len(choices[BOXES]) > 1 else ""


def _words(text: str) -> list[str]:
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return [word for word in slug(plain).split("-") if word]


@lru_cache(maxsize=32)
def _index(game: Game, key: str, language: Language) -> list[_Indexed]:
    """In the order of their names. English finds a value too, since a group's cards may be in English."""

    def words_of(*texts: Text) -> frozenset[str]:
        return frozenset(word for text in texts for word in _words(f"{language.render(text)} {english(text)}"))

    boxes = game.listing(BOXES)
    of_box = {box.value: words_of(box.label) for box in (boxes.values if boxes else ())}

    def indexed(each: Choice) -> _Indexed:
        named = words_of(each.label, *each.aliases)
        about = words_of(each.detail, each.group, *each.keywords).union(*(of_box[box] for box in each.boxes))
        return _Indexed(each, "".join(_words(language.render(each.label))), named, named | about)

    [option] = (each for each in (*game.options, *game.constraints) if each.id == key and isinstance(each, Listing))
    return sorted(map(indexed, option.values), key=lambda each: _place_of(each.choice.label))


def _place_of(name: Text) -> list[tuple[int, str]]:
    return [letter for letter in languages.sort_key(name) if letter[1].isalnum()]


@lru_cache(maxsize=32)
def _other_names(
    game: Game, key: str, reader: Language, others: tuple[Language, ...]
) -> dict[object, dict[str, frozenset[str]]]:
    """Each value's names in every language, with their words."""
    names = (
        (each.choice.value, [other.render(each.choice.label) for other in others]) for each in _index(game, key, reader)
    )
    return {value: {spelling(name): frozenset(_words(plain(name))) for name in known} for value, known in names}


def _has(words: frozenset[str], typed: str) -> bool:
    """A number is a whole word: a cost of 1 is not one of 14."""
    return typed in words or (not typed.isdigit() and any(word.startswith(typed) for word in words))


def found(game: Game, key: str, among: Collection[object], query: str) -> list[Choice]:
    """The best first: names that start so, names with such words, what else is said, and then any part of a name.

    A whole name in another language comes before them all. The start of one counts only if nothing else is found.
    """
    typed, wanted = _words(query[:LONGEST_QUERY]), set(among)
    joined = "".join(typed)

    def rank(each: _Indexed) -> int | None:
        fits = (
            each.name.startswith(joined),
            all(_has(each.name_words, word) for word in typed),
            all(_has(each.words, word) for word in typed),
            joined in each.name,
        )
        return fits.index(True) if any(fits) else None

    offered = [each for each in _index(game, key, languages.current()) if each.choice.value in wanted]
    ranked = [(place, each.choice) for each in offered if (place := rank(each)) is not None]
    best = [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]
    spelt = spelling(query[:LONGEST_QUERY])
    if not spelt:
        return best
    if whole := [
        each for each in best if spelt in (spelling(languages.render(each.label)), spelling(english(each.label)))
    ]:
        return list(dict.fromkeys([*whole, *best]))
    names = _other_names(game, key, languages.current(), tuple(at_hand()))
    choices, starts = [each.choice for each in offered], _words(plain(query[:LONGEST_QUERY]))
    started = (
        each
        for each in choices
        if any(all(_has(words, start) for start in starts) for words in names[each.value].values())
    )
    return list(dict.fromkeys([*(each for each in choices if spelt in names[each.value]), *(best or started)]))
