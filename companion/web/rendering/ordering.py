"""Lists that a game keeps in the order of their English names follow the reader's alphabet on a page."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from companion import languages
from companion.engine.messages import ENGLISH, Text, english
from companion.engine.setups.options import Choice, Listing
from companion.engine.text.other_names import plain
from companion.engine.text.parsing import slug

T = TypeVar("T")

_FEWEST = 5
"""So many names are hardly ever in that order by chance, as Easy, Hard and Nightmare are."""


def in_readers_order(items: Iterable[T], name: Callable[[T], Text], group: Callable[[T], object]) -> list[T]:
    """Unchanged unless every group is in English order. Each group keeps its places in the list."""
    listed, groups = list(items), dict[object, list[T]]()
    if languages.current() is ENGLISH:
        return listed
    for each in listed:
        groups.setdefault(group(each), []).append(each)
    names = [[english(name(each)) for each in some] for some in groups.values()]
    if max(map(len, names), default=0) < _FEWEST or not all(map(_is_alphabetical, names)):
        return listed
    waiting = {key: iter(sorted(some, key=lambda each: languages.sort_key(name(each)))) for key, some in groups.items()}
    return [next(waiting[group(each)]) for each in listed]


def _is_alphabetical(names: list[str]) -> bool:
    """Numbered things are in the order of their numbers."""
    is_numbered = any(char.isdigit() for name in names for char in name)
    return not is_numbered and names in (sorted(names), sorted(names, key=lambda name: slug(plain(name))))


def by_colour(items: Iterable[Any]) -> list[Any]:
    """A table's answers, or its odds."""
    return in_readers_order(items, lambda each: each.label, lambda each: each.tone)


def values_of(option: Listing) -> list[Choice]:
    return in_readers_order(option.values, lambda each: each.label, lambda each: (each.group, each.within))


def as_listed(values: Iterable[T], options: Sequence[Listing], value_of: Callable[[T], object]) -> list[T]:
    """Some of those options' values, among others that stay where they are."""
    listed = list(values)
    for option in options:
        if (ordered := values_of(option)) != list(option.values):
            places: dict[object, int] = {each.value: place for place, each in enumerate(ordered)}
            own = iter(
                sorted((each for each in listed if value_of(each) in places), key=lambda each: places[value_of(each)])
            )
            listed = [next(own) if value_of(each) in places else each for each in listed]
    return listed
