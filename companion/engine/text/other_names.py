"""Names as they are printed in other languages. Ask only when no id and no exact English name fits: it reads files."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from companion.engine.messages import AS_WRITTEN, ENGLISH, Language, Text, english
from companion.engine.text.ids import identity, is_sign
from companion.engine.text.short_names import main_words, meant_by

T = TypeVar("T")

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})
_LONGEST = 200
_sources: list[Callable[[], Sequence[Language]]] = []


def learn_from(source: Callable[[], Sequence[Language]]) -> None:
    """The engine can't read a catalog, so `companion.languages` says which languages are at hand."""
    _sources.append(source)


def at_hand() -> list[Language]:
    return [AS_WRITTEN, ENGLISH, *(language for source in _sources for language in source())]


def plain(text: str) -> str:
    """In lower case and with no accents. An umlaut may have been typed with an e."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES)))
    return re.sub("(?<=[aou])e+", "", letters)


@lru_cache(maxsize=8192)
def spelling(name: str) -> str:
    """The same however a name is typed. Only its letters, its figures and its signs count."""
    return "".join(piece for piece in identity(plain(name)) if piece.isalnum() or is_sign(piece))


def exactly(typed: str, names: Mapping[T, Iterable[Text]]) -> list[T]:
    """The values with that whole name in any language."""
    languages, wanted = at_hand(), spelling(typed[:_LONGEST])
    return [
        value
        for value, known in names.items()
        if wanted and any(spelling(language.render(name)) == wanted for name in known for language in languages)
    ]


def _partly(typed: str, names: Mapping[T, Iterable[Text]]) -> list[T]:
    """The values that have all those words in one name, in any language. Articles alone are too short to count."""
    languages, wanted = at_hand(), _words(typed[:_LONGEST])
    if not any(len(word) > 3 for word in wanted):
        return []
    return [
        value
        for value, known in names.items()
        if any(wanted <= _words(language.render(name)) for name in known for language in languages)
    ]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plain(name)))


def meant_in_any_language(
    typed: str, names: Mapping[T, Sequence[Text]], only_whole: Mapping[T, Sequence[Text]] | None = None
) -> list[T]:
    """A whole name comes before a part of one, and of each, English before the others."""
    in_english, words = meant_by(typed, names), main_words(typed[:_LONGEST])
    if any(main_words(english(name)) == words for value in in_english for name in names[value]):
        return in_english
    return exactly(typed, {**names, **(only_whole or {})}) or in_english or _partly(typed, names)
