"""A language's words, as the app reads them from its `.po` file. The static site has them as JSON, which is quicker."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from companion.languages import files
from companion.languages.pseudo import accented

if TYPE_CHECKING:
    from babel.messages import Catalog

SCRIPTS = "scripts"
"""The comment on a template that a script uses, by which pages know to carry it."""
NAME = "name"
"""The flag on an entry that is a name printed in a game's box."""
REFERENCE = re.compile(r"⟦(?:([a-z0-9-]+):)?([^⟦⟧]+)⟧")
"""To a printed name, from a translation."""


def key_of(template: str, context: str | None) -> str:
    """As gettext and `static/words.js` spell it."""
    return f"{context}\x04{template}" if context else template


@dataclass(frozen=True)
class Words:
    """Each is by `key_of` its template. One that is untranslated or fuzzy is left out."""

    texts: Mapping[str, str]
    plurals: Mapping[str, Sequence[str]]
    names: Mapping[str, str]
    for_scripts: Sequence[str]
    plural_rule: str


def _words_in(catalog: "Catalog") -> Words:
    texts, plurals, names, for_scripts = dict[str, str](), dict[str, Sequence[str]](), dict[str, str](), list[str]()
    for entry in catalog:
        if not entry.id or entry.fuzzy or not entry.string or not all(entry.string):
            continue
        key = key_of(entry.id if isinstance(entry.id, str) else entry.id[0], entry.context)
        if not isinstance(entry.string, str):
            plurals[key] = entry.string
        else:
            (names if NAME in entry.flags else texts)[key] = entry.string
        if SCRIPTS in entry.auto_comments:
            for_scripts.append(key)
    return Words(texts, plurals, names, for_scripts, catalog.plural_expr)


def read(path: Path) -> "Catalog":
    from babel.messages.pofile import read_po  # A phone has no `.po` file to read.

    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _pseudo() -> "Catalog":
    """It is made from the templates as a translator would get them, so one that was never gathered stays English."""
    catalog = read(files.source_of(files.PSEUDO))
    for entry in catalog:
        entry.string = accented(entry.id) if isinstance(entry.id, str) else tuple(map(accented, entry.id))
    return catalog


@cache
def words_of(code: str) -> Words:
    if (compiled := files.compiled_of(code)).is_file():
        return Words(**json.loads(compiled.read_bytes()))
    return _words_in(_pseudo() if code == files.PSEUDO else read(files.source_of(code)))
