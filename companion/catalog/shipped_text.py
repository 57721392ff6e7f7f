"""Which strings of the shipped TOML files are words for players, and so become Messages.

A game's `translated-keys.txt` lists them, one pattern a line. A string's path is its file's name, less `.toml`, and
then its keys, with dots between. Lists add nothing to it, and `*` matches anything: `*.rules.text`. A pattern that
starts with `!` leaves out what it matches. One that ends in `unless` and some keys is void in a table that has any.
"""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.engine.content.places import template_of
from companion.engine.messages import Message

FILE_NAME = "translated-keys.txt"
_UNLESS = " unless "


def patterns_in(path: Path) -> tuple[str, ...]:
    lines = (line.strip() for line in path.read_text(encoding="utf-8").splitlines())
    return tuple(line for line in lines if line and not line.startswith("#"))


@lru_cache(maxsize=64)
def _provisos(patterns: tuple[str, ...]) -> frozenset[str]:
    return frozenset(key for pattern in patterns for key in pattern.partition(_UNLESS)[2].split())


@lru_cache(maxsize=64)
def _in_force(patterns: tuple[str, ...], keys: frozenset[str]) -> tuple[str, ...]:
    return tuple(pattern for pattern in patterns if keys.isdisjoint(pattern.partition(_UNLESS)[2].split()))


@lru_cache(maxsize=2048)
def _is_for_players(path: str, patterns: tuple[str, ...]) -> bool:
    fitting = [each for each in patterns if fnmatchcase(path, each.partition(_UNLESS)[0].removeprefix("!"))]
    return bool(fitting) and not any(pattern.startswith("!") for pattern in fitting)


def marked(value: Any, path: str, patterns: tuple[str, ...], game_id: str) -> Any:
    """Parsed TOML, with a Message in place of each string whose path matches.

    Its context is its game, since a word that two games share in English may be two words in another language.
    """
    if isinstance(value, dict):
        patterns = _in_force(patterns, _provisos(patterns).intersection(value))
        return {key: marked(item, f"{path}.{key}", patterns, game_id) for key, item in value.items()}
    if isinstance(value, list):
        return [marked(item, path, patterns, game_id) for item in value]
    if isinstance(value, str) and value.strip() and _is_for_players(path, patterns):
        return Message(template_of(value), context=game_id)
    return value


def messages_in(value: object) -> Iterator[Message]:
    """Those for translators. A name with no letter, such as "+1", is the same in every language."""
    if isinstance(value, Message) and any(char.isalpha() for char in value.template):
        yield value
    elif isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from messages_in(item)
