"""Reads parsed TOML into frozen dataclasses, checking it against their annotations.

Built-in data and players' own files go through the same reader. It forgives what people type (stray spaces,
another letter case, "3" for 3) and names the field of anything else.
"""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from keyword import iskeyword
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Message, Series, Text, msg, sentences
from companion.engine.text.parsing import line, slug, truth, whole

T = TypeVar("T")


@dataclass(frozen=True)
class Within:
    """As `Annotated[X, Within(1, 4)]`: limits a number's value, or the length of a text, list or table."""

    minimum: int
    maximum: int


Name = Annotated[str, Within(1, 80)]
Title = Annotated[Text, Within(1, 80)]
"""A name that players read. Like any `Text`, it is a Message in a shipped file and a plain string in a player's."""
Count = Annotated[int, Within(0, 99)]

_NUMBERS = Within(-9999, 9999)
_LENGTHS = Within(0, 2000)


def read(kind: type[T], data: object, path: str = "") -> T:
    """`data` as the dataclass `kind`. Raises `Invalid`, with a field such as `events[2].text`."""
    record: T = _value(kind, data, path, None)
    return record


def _value(kind: Any, data: object, path: str, limits: Within | None) -> Any:
    if isinstance(data, Message):
        # Annotated[Text, ...] is unwrapped below.
        if Message in get_args(kind):
            return data
        if get_origin(kind) not in (Annotated, Union, UnionType):
            data = data.template
    if kind is str:
        return _text(data, path, limits or _LENGTHS)
    if kind is int:
        limits = limits or _NUMBERS
        return whole(data, path, limits.minimum, limits.maximum)
    if kind is bool:
        return truth(data, path)
    if kind is object:
        return data
    if is_dataclass(kind):
        return _record(kind, _table(data, path), path)
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _value(inner[0], data, path, inner[1])
    if origin in (Union, UnionType):
        return _either([each for each in inner if each not in (NoneType, Message, Series)], data, path, limits)
    if origin is Literal:
        return _word(inner, data, path)
    if origin is tuple:
        if isinstance(data, Mapping) and _shape(inner[0]) is Mapping:
            raise Invalid(_single_brackets(path), path)
        if not isinstance(data, list):
            raise Invalid(
                msg("{field} must be a list in square brackets, not {value}.", field=path, value=quoted(data)), path
            )
        _check_length(len(data), path, limits or _LENGTHS)
        return tuple(_value(inner[0], item, f"{path}[{n}]", None) for n, item in enumerate(data, 1))
    if origin in (dict, Mapping):
        return _mapping(inner[0], inner[1], _table(data, path), path, limits or _LENGTHS)
    raise TypeError(f"{path}: no reader for {kind}")


def _single_brackets(path: str) -> Text:
    """[counters] makes one table, where [[counters]] makes a list of them."""
    return msg(
        "{field} is a list, so double the brackets of its heading: {heading}. After an =, put [ and ] round it.",
        field=path,
        heading="[[" + re.sub(r"\[\d+\]", "", path) + "]]",
    )


def _text(data: object, path: str, limits: Within) -> str:
    text = line(str(data) if type(data) is int else data, path, limits.maximum)
    if len(text) < limits.minimum:
        raise Invalid(msg("{field} must not be empty.", field=path), path)
    return text


def _either(kinds: list[Any], data: object, path: str, limits: Within | None) -> Any:
    """A union's member is picked by shape: a table for a record or mapping, a list for a tuple."""
    fitting = [kind for kind in kinds if isinstance(data, _shape(kind))] or kinds
    for kind in fitting[:-1]:
        try:
            return _value(kind, data, path, limits)
        except Invalid:
            continue
    return _value(fitting[-1], data, path, limits)


def _shape(kind: Any) -> Any:
    origin = get_origin(kind)
    if origin is Annotated:
        return _shape(get_args(kind)[0])
    if is_dataclass(kind) or origin in (dict, Mapping):
        return Mapping
    return list if origin is tuple else (str, int, float, Message)


def _word(words: tuple[object, ...], data: object, path: str) -> object:
    for word in words:
        if word == data or slug(str(word)) == slug(str(data)):
            return word
    raise Invalid(sentences(msg("{field} can't be {value}.", field=path, value=quoted(data)), hint(data, words)), path)


def _table(data: object, path: str) -> Mapping[str, object]:
    if not isinstance(data, Mapping):
        raise Invalid(
            msg("{field} must be a table of names and values, not {value}.", field=path, value=quoted(data)), path
        )
    return data


def _check_length(length: int, path: str, limits: Within) -> None:
    if limits.minimum == limits.maximum != length:
        raise Invalid(
            msg(
                "{field} needs exactly {wanted} entries, not {length}.",
                field=path,
                wanted=limits.minimum,
                length=length,
            ),
            path,
        )
    if not limits.minimum <= length <= limits.maximum:
        raise Invalid(
            msg(
                "{field} needs {minimum} to {maximum} entries, not {length}.", field=path, length=length, **vars(limits)
            ),
            path,
        )


def _mapping(keys: Any, values: Any, data: Mapping[str, object], path: str, limits: Within) -> Any:
    _check_length(len(data), path, limits)
    found: dict[object, object] = {}
    for key, item in data.items():
        where = f"{path}.{key}"
        if (name := _value(keys, key, where, None)) in found:
            raise Invalid(msg("{field} is given twice.", field=where), where)
        found[name] = _value(values, item, where, None)
    return found


def written_name(name: str) -> str:
    """A field that a file calls `from` is `from_` in Python."""
    return name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name


@cache
def _layout(kind: Any) -> tuple[dict[str, Any], list[str]]:
    needed = [written_name(each.name) for each in fields(kind) if each.default is each.default_factory is MISSING]
    return {written_name(name): hint for name, hint in get_type_hints(kind, include_extras=True).items()}, needed


def _record(kind: Any, data: Mapping[str, object], path: str) -> Any:
    kinds, needed = _layout(kind)
    prefix = f"{path}." if path else ""
    found: dict[str, object] = {}
    for key, item in data.items():
        name = key if key in kinds else slug(key).replace("-", "_")
        if name not in kinds:
            raise Invalid(
                sentences(msg("{name} is not a field.", name=quoted(prefix + key)), hint(name, kinds)), prefix + key
            )
        if name in found:
            raise Invalid(msg("{field} is given twice.", field=prefix + name), prefix + name)
        found[name] = _value(kinds[name], item, prefix + name, None)
    for name in needed:
        if name not in found:
            raise Invalid(msg("{field} is missing.", field=prefix + name), prefix + name)
    return kind(**{f"{name}_" if iskeyword(name) else name: value for name, value in found.items()})
