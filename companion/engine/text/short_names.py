"""Which values a name could stand for, as players shorten it: some of its words, or its initials."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from companion.engine.messages import Text, english
from companion.engine.text.parsing import slug

T = TypeVar("T")

_SMALL = {"a", "an", "the", "of", "and"}
_LONGEST = 200


def _words(name: str) -> list[str]:
    return slug(name).split("-")


def main_words(name: str) -> list[str]:
    return [word for word in _words(name) if word not in _SMALL]


def _vocabulary(name: str) -> set[str]:
    """A possessive counts with or without its s."""
    return {*_words(name), *_words(re.sub(r"['’]s\b", "", name))}


def _initials(name: str) -> set[str]:
    return {"".join(word[:1] for word in words) for words in (_words(name), main_words(name)) if len(words) > 1}


def shortened(names: Sequence[str], most: int = 11) -> list[str]:
    """Each in `most` characters, for a button. Different names stay different: by an initial, or else by a number."""
    long = [name for name in dict.fromkeys(names) if len(name) > most]
    for shorten in (
        lambda n, words: words[0][:most],
        lambda n, words: f"{words[0][: most - 2]} {words[-1][0]}",
        lambda n, words: f"{words[0][: most - 2]} {n}",
    ):
        short = {name: shorten(n, name.split()) for n, name in enumerate(long, 1)}
        found = [short.get(name, name) for name in names]
        if len(set(found)) == len(set(names)):
            break
    return found


def meant_by(typed: str, names: Mapping[T, Iterable[Text]]) -> list[T]:
    """The values that fit best: by a whole name less its articles, else by whole words of one, else by initials."""
    words = main_words(typed[:_LONGEST])
    if not any(words):
        return []
    ways: tuple[Callable[[str], bool], ...] = (
        lambda name: words == main_words(name),
        lambda name: _vocabulary(name).issuperset(words),
        lambda name: "".join(words) in _initials(name),
    )
    for fits in ways:
        if found := [value for value, known in names.items() if any(fits(english(name)) for name in known)]:
            return found
    return []
