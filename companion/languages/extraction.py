"""Gathers every template into `locales/messages.pot`, from Python, page templates, scripts and the games' files."""

import ast
from collections.abc import Collection, Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import companion
from companion import paths
from companion.catalog import builtin
from companion.catalog.shipped_text import messages_in
from companion.languages.catalogs import SCRIPTS
from companion.languages.files import PSEUDO, source_of
from companion.languages.lists import game_synonyms

TEMPLATES = source_of(PSEUDO)
"""Every template, with no translation."""

_KEYWORDS: dict[str, Any] = {"msg": (1,), "nmsg": (1, 2), "pmsg": ((1, "c"), 2)}
_PACKAGE = Path(companion.__file__).parent
_JINJA = "jinja2.ext:babel_extract"
_OPTIONS = {"silent": "false", "template_string": True, "parse_template_string": True}


def _from_python(
    file: IO[bytes], keywords: Collection[str], *_: object, **__: object
) -> Iterator[tuple[int, str, Any, list[str]]]:
    """A method for Babel. Its own misses a Message that lies deep in the values of another."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and (name := node.func.id) in keywords:
            texts = node.args[: len(_KEYWORDS[name])]
            if not all(isinstance(text, ast.Constant) for text in texts):
                raise ValueError(f"{file.name}, line {node.lineno}: give {name} its template as a plain string.")
            yield node.lineno, name, tuple(map(ast.literal_eval, texts)), []


def _sources() -> Iterator[tuple[Any, Path, str]]:
    """Each file with Babel's method for it, and the part of the app that translators are told it is from."""
    for path in sorted(_PACKAGE.rglob("*.py")):
        yield _from_python, path, "/".join(path.relative_to(_PACKAGE).parent.parts[:2]) or "command"
    for path in sorted([*_PACKAGE.rglob("templates/**/*.html"), *paths.PRINTABLES.glob("*.html")]):
        yield _JINJA, path, "pages"
    for path in sorted([*paths.STATIC.rglob("*.js"), *_PACKAGE.rglob("*.js")]):
        yield "javascript", path, SCRIPTS


def gathered() -> Catalog:
    catalog = Catalog(project="Table Companion", header_comment="# Written by bin/messages. Do not edit it.")
    for method, path, part in _sources():
        for _, template, _, context in extract_from_file(method, path, _KEYWORDS, options=_OPTIONS):
            catalog.add(template, auto_comments=[part], context=context)
    for game_id in builtin.prefixes():
        for message in messages_in([dict(builtin.data(game_id)), game_synonyms(game_id)]):
            catalog.add(message.template, auto_comments=[f"scenarios/{game_id}"], context=message.context)
    for entry in catalog:
        # Babel takes "50% chance" for a printf format.
        entry.flags.discard("python-format")
    return catalog


def written(catalog: Catalog) -> bytes:
    """With no date and no line numbers, so that it changes only when the words do."""
    file = BytesIO()
    write_po(file, catalog, omit_header=True, no_location=True, sort_output=True, width=0)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + file.getvalue()
