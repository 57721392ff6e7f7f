"""Games read typed roles and boards in English. This puts those of another language into it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from companion.engine.messages import pmsg
from companion.engine.text.other_names import plain
from companion.languages import glossaries
from companion.languages.lists import pairs_of

_PLAY_WORDS = pmsg("a list", "# The words of a logged play, besides names.\n# See docs/languages.md.")
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 10

_Words = tuple[str, ...]


class _Dictionary(NamedTuple):
    """From the words of any language at hand to English."""

    names: Mapping[_Words, str]
    terms: Mapping[_Words, str]
    """The names too, and each run of words that only one name has."""


def _words(text: str) -> _Words:
    return tuple(_WORD.findall(plain(text)))


@lru_cache(maxsize=32)
def _dictionary(game_id: str, at_hand: Sequence[glossaries.Glossary]) -> _Dictionary:
    names, terms = dict[_Words, str](), dict[_Words, str]()
    for glossary in at_hand:
        found = glossary.terms(game_id)
        names |= {_words(printed): name for name, printed in found.names.items() if printed != name}
        terms |= {_words(text): term for term, text in found.others.items() if "{" not in term and "." not in term}
    small = {_words(said): meant.replace("-", " ") for each in at_hand for said, meant in pairs_of(each, _PLAY_WORDS)}
    return _Dictionary(names, _parts_of(names) | small | terms | names)


def _parts_of(names: Mapping[_Words, str]) -> dict[_Words, str]:
    """An article alone is too short to count."""
    having: dict[_Words, set[str]] = {}
    for words, name in names.items():
        for start, end in combinations(range(len(words) + 1), 2):
            having.setdefault(words[start:end], set()).add(name)
    return {part: meant.pop() for part, meant in having.items() if len(meant) == 1 and max(map(len, part)) > 3}


def by_printed_names(text: str, game_id: str) -> str:
    """With the English in place of each whole name."""
    return _respelt(text, _dictionary(game_id, tuple(glossaries.at_hand())).names)


def by_any_term(text: str, game_id: str) -> str:
    return _respelt(text, _dictionary(game_id, tuple(glossaries.at_hand())).terms)


def _respelt(text: str, known: Mapping[_Words, str]) -> str:
    found = list(_WORD.finditer(text))
    words, pieces, at, done = tuple(plain(word[0]) for word in found), list[str](), 0, 0
    while at < len(words):
        end = next((end for end in range(min(at + _MOST_WORDS, len(words)), at, -1) if words[at:end] in known), 0)
        if end:
            pieces += text[done : found[at].start()], known[words[at:end]]
            done = found[end - 1].end()
        at = end or at + 1
    return "".join([*pieces, text[done:]])
