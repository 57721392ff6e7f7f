"""Whether a checked `when` holds for some choices, and what it depends on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from companion.engine.setups.options import Choices
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.pools import ListedValue
from companion.games.declarative.file.shapes import BOXES, When


def word_of(value: object) -> str:
    """A choice's value, as a table of amounts or a `when` spells it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def chosen(choices: Choices, key: str) -> list[str]:
    given = choices[key]
    return [word_of(value) for value in (given if isinstance(given, list) else [given]) if value is not None]


def picked(design: Design, choices: Choices, key: str) -> list[str]:
    """The ids that an option or a pick has, or all that were taken from a list."""
    if key in design.wholes:
        return chosen(with_wholes(design, choices), key)
    takers = design.takers[key]
    if takers == (key,):
        return chosen(choices, key)
    return list(dict.fromkeys(word for taker in takers for word in chosen(choices, taker)))


def with_wholes(design: Design, choices: Choices) -> Choices:
    """With what each whole list has, under its key. Choices that have them already are left as they are."""
    if not design.wholes or design.wholes[0] in choices:
        return choices
    found, boxes = {**choices, **{key: [] for key in design.wholes}}, choices.get(BOXES, ())
    for key in design.wholes:
        there = (value for value in design.pools[key].values.values() if value.is_in(boxes))
        found[key] = [value.id for value in there if allows(design, value.requires, value.excludes, found)]
    return found


def taken(design: Design, choices: Choices, keys: Iterable[str], match: object = None) -> list[ListedValue]:
    """The values of these options, picks and lists that fit the match, each once."""
    found: dict[tuple[str, str], ListedValue] = {}
    for key in keys:
        pool = design.pools[key]
        fitting = pool.fitting(match)
        found |= {(pool.key, word): pool.values[word] for word in picked(design, choices, key) if word in fitting}
    return list(found.values())


def tables_in(when: When) -> Sequence[Mapping[str, Any]]:
    """A condition holds if any of these does."""
    return when if isinstance(when, tuple | list) else (when,)


def needed(match: Sequence[Any]) -> int:
    """How many values must fit a condition's match."""
    return int(match[0].get("at_least", 1)) if isinstance(match[0], Mapping) else 1


def _fits(design: Design, key: str, match: Sequence[Any], choices: Choices) -> bool:
    if (pool := design.pools.get(key)) is None:
        return any(word in match for word in chosen(choices, key))
    return len(pool.fitting(match).intersection(picked(design, choices, key))) >= needed(match)


def holds(design: Design, when: When, choices: Choices) -> bool:
    return any(all(_fits(design, key, match, choices) for key, match in table.items()) for table in tables_in(when))


def allows(design: Design, when: When, unless: When, choices: Choices) -> bool:
    return (not when or holds(design, when, choices)) and not (unless and holds(design, unless, choices))


def applies(design: Design, part: Any, choices: Choices) -> bool:
    """Of any entry that has `when` and `unless`."""
    return allows(design, part.when, part.unless, choices)


def named_in(*conditions: When) -> Iterator[str]:
    return (key for when in conditions for table in tables_in(when) for key in table)


def choosers_behind(design: Design, keys: Iterable[str]) -> list[str]:
    """The same keys, with the options and picks that take from each list in its place."""
    return list(dict.fromkeys(taker for key in keys for taker in design.takers.get(key, (key,))))


def picks_behind(design: Design, keys: Iterable[str]) -> list[str]:
    return [key for key in choosers_behind(design, keys) if key in design.pick_by_key]
