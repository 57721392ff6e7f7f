"""The `[translations.de]` tables of a player's own file, of any kind: each text as it is written, and its translation.

No catalog has these, so each Message carries its own, and can be read wherever it is stored.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from companion.engine.content.places import PLACEHOLDER
from companion.engine.content.records import read
from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Message, Text, msg, sentences, with_commas
from companion.engine.text.parsing import line, slug

FIELD = "translations"
OWN_WORDS = "a player's own words"
"""The context of a player's text. No catalog has it."""
MOST_LANGUAGES = 8
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")
_LONGEST_TEXT, _ALWAYS_ALLOWED, _TIMES_AS_LONG = 2000, 80, 3
_COMPARED = 80
"""Characters that `hint` looks at."""


def without_translations(data: Mapping[str, Any]) -> dict[str, Any]:
    """What a kind's reader takes."""
    return {key: value for key, value in data.items() if slug(key) != FIELD}


def read_translations(parsed: Mapping[str, Any], texts: Collection[str]) -> dict[str, dict[str, str]]:
    """By language, for a file that has these texts. Whatever is left blank is left out."""
    given, *again = (value for key, value in parsed.items() if slug(key) == FIELD)
    if again:
        raise _twice(FIELD, FIELD)
    if len(tables := read(dict[str, object], given, FIELD)) > MOST_LANGUAGES:
        message = msg("{field}: a file may have {most} languages at most.", field=FIELD, most=MOST_LANGUAGES)
        raise Invalid(message, FIELD)
    found: dict[str, dict[str, str]] = {}
    for written, table in tables.items():
        code, path = slug(written), f"{FIELD}.{written}"
        if not LANGUAGE_CODE.fullmatch(code) or not isinstance(table, Mapping):
            message = msg(
                "{field}: put translations under a heading with a language's code, such as {heading}.",
                field=FIELD,
                heading="[translations.de]",
            )
            raise Invalid(message, path)
        if code in found:
            raise _twice(path, path)
        found[code] = _language(table, texts, path)
    return {code: table for code, table in found.items() if table}


def _language(table: Mapping[str, object], texts: Collection[str], path: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, given in table.items():
        where = f"{path}.{slug(key)}"
        if (text := line(key, where, _LONGEST_TEXT)) not in texts:
            unknown = msg("{field}: {text} is none of the texts that players read.", field=path, text=quoted(text))
            raise Invalid(sentences(unknown, hint(text, sorted({each[:_COMPARED] for each in texts}))), where)
        if text in found:
            raise _twice(quoted(text), where)
        found[text] = line(given, where, max(_ALWAYS_ALLOWED, _TIMES_AS_LONG * len(text)))
        if found[text] and _braces(found[text]) != _braces(text):
            message = msg(
                "{field}: a translation needs the same braces as its text, which has: {braces}",
                field=path,
                braces=with_commas(_braces(text)) or "–",
            )
            raise Invalid(message, where)
    return {text: translation for text, translation in found.items() if translation}


def _twice(name: Text, path: str) -> Invalid:
    return Invalid(msg("{field} is given twice.", field=name), path)


def _braces(text: str) -> list[str]:
    return sorted(found[0] for found in PLACEHOLDER.finditer(text))


def own_words(data: Mapping[str, Any]) -> dict[str, Message]:
    """Each translated text of a file that was understood."""
    found: dict[str, list[tuple[str, str]]] = {}
    for code, table in sorted(data.get(FIELD, {}).items()):
        for text, translation in table.items():
            found.setdefault(text, []).append((code, translation))
    return {text: Message(text, context=OWN_WORDS, translations=tuple(each)) for text, each in found.items()}


def worded(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """A file that was understood, or just those keys of it, with a Message in place of each translated text."""
    words, body = own_words(data), without_translations(data)
    return {key: _with_each(body[key], lambda text: words.get(text, text)) for key in body if key in keys or not keys}


def texts_read(reader: Callable[[Mapping[str, Any]], object], data: Mapping[str, Any]) -> set[str]:
    """The strings that a reader takes as Texts, and not as ids or keywords."""
    record = reader(_with_each(data, lambda text: Message(text, context=OWN_WORDS)))
    return {each.template for each in leaves(record) if isinstance(each, Message) and each.context == OWN_WORDS}


def _with_each(value: Any, change: Callable[[str], Text]) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_each(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_each(item, change) for item in value]
    return change(value) if isinstance(value, str) and value else value


def leaves(value: object) -> Iterator[object]:
    """All that some records, tables and lists hold."""
    if is_dataclass(value) and not isinstance(value, Message):
        value = [getattr(value, each.name) for each in fields(value)]
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


def reworded(text: Message, change: Callable[[str], str]) -> Message:
    """A player's text, changed alike in every language."""
    translations = tuple((code, change(each)) for code, each in text.translations)
    return replace(text, template=change(text.template), translations=translations)
