"""What each language at hand calls the things in a game, for reading names that people type.

Babel takes a second to read a whole catalog. This picks out one game's short entries, and needs no Babel.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.engine.messages import ENGLISH, Language, Message
from companion.languages import files
from companion.languages.catalogs import NAME, REFERENCE, key_of, words_of

_LONGEST_TERM = 80
_STRING = r'((?:".*"\s*)+)'
_ENTRY = re.compile(rf"^(?:msgctxt {_STRING})?msgid {_STRING}msgstr {_STRING}", re.MULTILINE)


class GlossaryTerms(NamedTuple):
    """Each by its English."""

    names: Mapping[str, str]
    """Those that are printed in the box."""
    others: Mapping[str, str]


@dataclass(frozen=True)
class Glossary(Language):
    """It renders only names and labels."""

    source: Path
    code: str

    def terms(self, context: str) -> GlossaryTerms:
        return _terms(self.source, context)

    def template(self, message: Message) -> str:
        names, others = self.terms(message.context)
        found = names.get(message.template) or others.get(message.template) or super().template(message)
        return REFERENCE.sub(lambda name: self.terms(name[1] or message.context).names.get(name[2], name[2]), found)


def at_hand() -> list[Glossary]:
    others = (code for code in files.codes() if code not in (ENGLISH.code, files.PSEUDO))
    return [Glossary(files.source_of(code), code) for code in others if files.is_at_hand(code)]


@cache
def _terms(source: Path, context: str) -> GlossaryTerms:
    if not source.is_file():
        words = words_of(source.stem)
        return GlossaryTerms(_within(words.names, context), _within(words.texts, context))
    names, others = dict[str, str](), dict[str, str]()
    mark = f'msgctxt "{context}"' if context else ""
    for block in source.read_text(encoding="utf-8").split("\n\n"):
        if (mark in block if mark else "msgctxt" not in block) and (entry := _ENTRY.search(block)):
            flags = re.findall(r"[\w-]+", " ".join(re.findall("^#,(.*)", block, re.MULTILINE)))
            if "fuzzy" not in flags and (translation := _unquoted(entry[3])):
                (names if NAME in flags else others)[key_of(_unquoted(entry[2]), context)] = translation
    return GlossaryTerms(_within(names, context), _within(others, context))


def _within(texts: Mapping[str, str], context: str) -> dict[str, str]:
    keys = ((key.rpartition("\x04"), text) for key, text in texts.items())
    return {term: text for (own, _, term), text in keys if own == context and 0 < len(term) <= _LONGEST_TERM}


def _unquoted(strings: str) -> str:
    with suppress(ValueError):
        return "".join(json.loads(line, strict=False) for line in strings.strip().split("\n"))
    return ""
