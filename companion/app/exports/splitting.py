"""A shelf's export as files that an import takes. One that is too large comes in parts, each a whole export."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from companion.settings import Limits

MOST_VALUES = 10_000_000
"""In one import. Parsed, a file of nothing but brackets takes twenty times its size."""
_LISTS = ("content", "setups", "tables", "people", "plays", "kept")
_SPARE = 1024
"""For the part's number, the names of its lists, and a form's wrapping around the file."""

_Item = tuple[str, str]
"""A list's name, and one of its items as JSON."""


def count_values(text: str) -> int:
    """At least as many as it has, without parsing it."""
    return sum(map(text.count, "[{,"))


def as_files(export: Mapping[str, Any], limits: Limits) -> list[str]:
    """Each fits this server's limit, and that of a server that has set none."""
    head = {name: value for name, value in export.items() if name not in _LISTS}
    room = min(limits.import_bytes, Limits().import_bytes) - _SPARE - len(_text(head).encode())
    room_for_values = MOST_VALUES - _SPARE - count_values(_text(head))
    parts: list[dict[_Item, None]] = [{}]
    size = values = 0
    for bundle in _bundles(export):
        more, more_values = _measure(bundle, parts[-1])
        if parts[-1] and (size + more > room or values + more_values > room_for_values):
            parts.append({})
            size = values = 0
            more, more_values = _measure(bundle, {})
        parts[-1] |= dict.fromkeys(bundle)
        size, values = size + more, values + more_values
    if len(parts) == 1:
        return [_file(head, parts[0])]
    return [_file({**head, "part": n, "parts": len(parts)}, part) for n, part in enumerate(parts, 1)]


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _bundles(export: Mapping[str, Any]) -> Iterator[list[_Item]]:
    """Each item, with those that must be in the same file."""
    files = {each["id"]: ("content", _text(each)) for each in export["content"]}
    people = {each["name"]: ("people", _text(each)) for each in export["people"]}
    for each in export["content"]:
        yield [files[key] for key in (each["id"], each.get("newest")) if key in files]
    yield from ([(name, _text(each))] for name in ("setups", "tables", "kept") for each in export[name])
    yield from ([each] for each in people.values())
    for play in export["plays"]:
        yield [*(people[name] for name in play["players"] if name in people), ("plays", _text(play))]


def _measure(bundle: list[_Item], part: Mapping[_Item, None]) -> tuple[int, int]:
    """The bytes and the values that it would add."""
    text = "".join(f"{entry[1]}, " for entry in bundle if entry not in part)
    return len(text.encode()), count_values(text)


def _file(head: Mapping[str, Any], part: Mapping[_Item, None]) -> str:
    """Item by item, since one call for it all would keep every other thread waiting."""
    fields = {name: _text(value) for name, value in head.items()}
    fields |= {name: f"[{', '.join(text for of, text in part if of == name)}]" for name in _LISTS}
    return "{" + ", ".join(f'"{name}": {text}' for name, text in fields.items()) + "}"
