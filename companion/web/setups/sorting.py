"""The order in which a game's page shows a list of many values. It is no part of the setup.

A list is sorted when it is rolled. After that its rows stay where they are, so that a reroll moves nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.app.setups import finding
from companion.app.setups.choosing import Choosing
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Choice, Listing, Option, Places
from companion.languages import sort_key
from companion.web.setups.forms import Form, Pairs

SORT, ORDER = "sort-by.", "in-order."
_FEWEST_SORTED = 5


@dataclass(frozen=True)
class Sorting:
    by: str
    places: tuple[int, ...]

    @property
    def text(self) -> str:
        return "-".join((self.by, *map(str, self.places)))


Sortings = Mapping[str, Sorting]
"""By option."""


def ways_to_sort(option: Option) -> dict[str, Text]:
    """The first is the usual one."""
    assert isinstance(option, Listing)
    ways: dict[str, Text] = {str(n): msg("By {attribute}", attribute=label) for n, label in enumerate(option.orders)}
    ways |= {"drawn": msg("As drawn"), "name": msg("By name")}
    return ways | ({"box": msg("By box")} if any(each.group for each in option.values) else {})


def _sorted(chosen: list[Choice], by: str) -> tuple[int, ...]:
    def key(place: int) -> tuple[int, list[tuple[int, str]], list[tuple[int, str]]]:
        each = chosen[place]
        box = sort_key(each.group if by == "box" else "")
        return each.ranks[int(by)] if by.isdigit() else 0, box, sort_key(each.label)

    return tuple(range(len(chosen)) if by == "drawn" else sorted(range(len(chosen)), key=key))


def read_sortings(now: Choosing, form: Form, afresh: bool) -> Sortings:
    """`afresh` when whole lists have just been rolled."""
    found = {}
    for option in now.game.options:
        if not isinstance(option, Places) or option.per_player or not finding.is_typed(now.game, option):
            continue
        if len(chosen := [option.by_value[value] for value in now.choices[option.id]]) < _FEWEST_SORTED:
            continue
        was_by, *places = form.get(ORDER + option.id, "").split("-")
        ways, by = ways_to_sort(option), form.get(SORT + option.id, was_by)
        by = by if by in ways else next(iter(ways))
        stays = not afresh and by == was_by and sorted(places) == sorted(map(str, range(len(chosen))))
        found[option.id] = Sorting(by, tuple(map(int, places)) if stays else _sorted(chosen, by))
    return found


def sorting_pairs(sortings: Sortings) -> Pairs:
    return [(ORDER + key, sorting.text) for key, sorting in sortings.items()]
