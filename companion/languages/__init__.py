"""The reader's language. A page, a PDF or the command chooses one, and all that it shows is rendered in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TypeVar

from companion.catalog import builtin
from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import ENGLISH, Language, Text, msg, pmsg, sentences
from companion.engine.text import other_names
from companion.languages.files import PSEUDO as PSEUDO
from companion.languages.files import codes as codes

T = TypeVar("T")

_ALPHABET = pmsg("the alphabet in order, less letters that sort as another does", "abcdefghijklmnopqrstuvwxyz")

_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def known(code: str, field: str = "lang") -> str:
    """A language's code as its file spells it."""
    spelt = {each.casefold(): each for each in codes()}
    if (found := spelt.get(code.replace("_", "-").casefold())) is None:
        raise Invalid(sentences(msg("There is no language {code}.", code=quoted(code)), hint(code, codes())), field)
    return found


def read_boxes(text: str) -> dict[str, str]:
    """The language of each game's printed names, from `GAME:en,GAME:fr`. A bare `en` is that of `*`, every game."""
    boxes = {}
    for item in re.findall(r"[^,\s]+", text):
        game, _, code = item.rpartition(":")
        if (game := game or "*") not in (games := ("*", *builtin.prefixes())):
            raise Invalid(sentences(msg("There is no game {game}.", game=quoted(game)), hint(game, games[1:])), "names")
        boxes[game] = known(code, "names")
    return boxes


def spell_boxes(boxes: Mapping[str, str]) -> str:
    return ",".join(f"{game}:{code}" for game, code in sorted(boxes.items()))


def find(tag: str) -> Language:
    """`tag` is a code, and perhaps after a space what `read_boxes` reads."""
    code, _, boxes = tag.partition(" ")
    return _made(known(code), spell_boxes(read_boxes(boxes)))


@lru_cache(maxsize=256)
def _made(code: str, boxes: str) -> Language:
    if code == ENGLISH.code and not boxes:
        return ENGLISH
    from companion.languages.translated import Translated  # English never pays for Babel's import.

    return Translated(code, f"{code} {boxes}".strip(), read_boxes(boxes))


def _naming() -> list[Language]:
    """The reader's own also has the words of a player's own files."""
    from companion.languages import glossaries  # Most commands never need it.

    return [*glossaries.at_hand(), *([] if current() is ENGLISH else [current()])]


other_names.learn_from(_naming)


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def render(text: Text) -> str:
    return current().render(text)


def localized(record: T) -> T:
    return current().localized(record)


def sort_key(text: Text) -> list[tuple[int, str]]:
    """For the order of the reader's alphabet, in which an accent counts only if it makes a letter of its own."""
    alphabet = render(_ALPHABET) if current().code != PSEUDO else _ALPHABET.template
    letters = (char if char in alphabet else unicodedata.normalize("NFKD", char)[0] for char in render(text).casefold())
    return [(alphabet.find(letter), letter) for letter in letters]
