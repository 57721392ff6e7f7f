"""From names to ids, so that any two names that a reader tells apart stay apart, as "+1" and "-1" do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from companion.engine.messages import Text, english
from companion.engine.text.parsing import slug

T = TypeVar("T")

_DASHES = str.maketrans("‐‑‒–—−", "------", "'’\ufe0e\ufe0f")
_PIECES = re.compile(r"[^\W_]+|[^\s_]")
_JOINING_DASH = re.compile(r"(?<=[^\W_])-(?=[^\W_])| - ")
_SIGNS = {"+": "plus", "-": "minus", "×": "times", "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}


@lru_cache(maxsize=4096)
def identity(name: str) -> tuple[str, ...]:
    """Its words and signs. Letter case, spacing, apostrophes and a dash between words make no difference."""
    return tuple(_PIECES.findall(_JOINING_DASH.sub(" ", name.casefold().translate(_DASHES))))


def is_sign(piece: str) -> bool:
    """Unlike a full stop or a comma, it changes what a name means."""
    return piece == "-" or unicodedata.category(piece[0])[0] in "SM"


def spelt_out(name: str) -> str:
    """As an id, with a word or a number for each sign."""
    return "-".join(piece if piece.isalnum() else _SIGNS.get(piece, f"u{ord(piece):x}") for piece in identity(name))


def ids_of(names: Iterable[str], signed: bool = False) -> dict[str, str]:
    """Each name's slug where that is its alone, and otherwise the name spelt out. `signed` spells out every sign."""
    names = list(names)
    first = {identity(name): name for name in reversed(names)}
    sharing = Counter(slug(name) for name in first.values())
    found = {
        key: slug(name)
        for key, name in first.items()
        if slug(name) and sharing[slug(name)] == 1 and not (signed and any(map(is_sign, key)))
    }
    taken = set(found.values())
    for key in sorted(first.keys() - found.keys()):
        wanted = spelt_out(first[key])
        while wanted in taken:
            wanted += "-2"
        found[key] = wanted
        taken.add(wanted)
    return {name: found[identity(name)] for name in names}


def named(typed: str, texts: Mapping[T, Text]) -> T | None:
    """The first with this name, or else the only name that it is less its punctuation. A sign is never dropped."""
    names, wanted = {value: english(text) for value, text in texts.items()}, identity(typed)
    for value, name in names.items():
        if identity(name) == wanted != ():
            return value
    if not slug(typed) or any(map(is_sign, wanted)):
        return None
    alike = {identity(name): value for value, name in reversed([*names.items()]) if slug(name) == slug(typed)}
    return alike.popitem()[1] if len(alike) == 1 else None
