"""How a language's text becomes stems, so that any form of a word finds any other."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

_ROMAN_ONE = re.compile(r"([a-z] )I\b(?! [a-z]|['’])")
"""Told from the pronoun by ending its phrase."""
SHORTEST_PART, _LONGEST_COMPOUND = 4, 40
"""Shorter words turn up inside longer ones by chance."""


@dataclass(frozen=True, eq=False)
class Grammar:
    fillers: frozenset[str]
    """They shape a question and say nothing of its subject."""
    forms: Mapping[str, str]
    """Words that no ending would bring to their stem."""
    endings: Sequence[tuple[str, str]]
    """Each in turn, a word that matches becomes its first group and the ending beside it."""
    spellings: Sequence[tuple[str, str]] = ()
    """Each in turn, whatever matches in a text is respelt."""
    parts: frozenset[str] = frozenset()
    """The stems that compounds are made of."""

    def words(self, text: str) -> list[str]:
        """In lower case, with no accents or punctuation. A compound is its parts."""
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", _ROMAN_ONE.sub(r"\g<1>1", text)).lower())
        for pattern, spelling in self.spellings:
            plain = re.sub(pattern, spelling, plain)
        found = re.findall(r"[^\W_]+", re.sub("['’]", "", plain))
        return [part for word in found for part in self._parted(word)] if self.parts else found

    def stems(self, text: str) -> str:
        """With a space on both sides of each, so that `in` finds whole words and phrases."""
        return f" {' '.join(map(self.stem, self.words(text)))} "

    def phrases(self, text: str, marks: str = "[,，、]") -> list[str]:
        """The stems of each part of a list."""
        return [phrase for part in re.split(marks, text) if (phrase := self.stems(part).strip())]

    @cached_property
    def stem(self) -> Callable[[str], str]:
        return lru_cache(maxsize=20_000)(self._stem)

    def _stem(self, word: str) -> str:
        word = self.forms.get(word, word)
        for pattern, ending in self.endings:
            if found := re.match(pattern, word):
                word = found[1] + ending
        return word

    @cached_property
    def _parted(self) -> Callable[[str], list[str]]:
        return lru_cache(maxsize=20_000)(self._part)

    def _part(self, word: str) -> list[str]:
        if len(word) <= _LONGEST_COMPOUND and word not in self.fillers and word not in self.forms:
            for at in range(len(word) - SHORTEST_PART, SHORTEST_PART - 1, -1):
                if self.stem(word[:at]) in self.parts and self.stem((rest := self._parted(word[at:]))[0]) in self.parts:
                    return [word[:at], *rest]
        return [word]
