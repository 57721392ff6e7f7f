"""Numbers that depend on the choices, in the one spelling that the reader gives them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from companion.engine.setups.options import Choices
from companion.games.declarative.file.conditions import (
    allows,
    choosers_behind,
    named_in,
    needed,
    picked,
    tables_in,
    taken,
    word_of,
)
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.shapes import EACH, When

AmountForm = Literal["number", "players", "attribute", "sum", "table", "per_player", "tally", "conditional"]

IN_HAND = "the value in hand"
"""Among the choices, for an entry that has `each`: the name and attributes of its value. No option has such a key."""


def form_of(design: Design, given: object) -> AmountForm:
    if isinstance(given, str):
        return "players" if given == "players" else "attribute"
    if isinstance(given, list):
        return "sum"
    if not isinstance(given, Mapping):
        return "number"
    # An option may be called anything, such as "Value".
    first = next(iter(given))
    if len(given) == 1 and isinstance(given[first], Mapping) and (first == "players" or first in design.option_by_key):
        return "table"
    return "per_player" if "per_player" in given else "tally" if "of" in given else "conditional"


def parts_of(design: Design, given: Any) -> list[Any]:
    """The amounts that stand directly within this one."""
    match form_of(design, given):
        case "sum":
            return list(given)
        case "table":
            return [part for table in given.values() for part in table.values()]
        case "per_player":
            return [given["per_player"]]
        case "conditional":
            return [given["value"]]
    return []


def named_in_amount(design: Design, given: Any) -> Iterator[str]:
    """The keys of all that it depends on."""
    match form_of(design, given):
        case "players" | "per_player":
            yield "players"
        case "table":
            yield from given
        case "attribute":
            key, attribute = given.split(".")
            yield from (key, *named_in_attribute(design, key, attribute))
        case "tally":
            for key in given["of"]:
                yield from (key, *named_in_attribute(design, key, given.get("sum", "")))
        case "conditional":
            yield from named_in(given.get("when", {}), given.get("unless", {}))
    for part in parts_of(design, given):
        yield from named_in_amount(design, part)


def named_in_attribute(design: Design, key: str, attribute: str) -> set[str]:
    pool = design.pools[key]
    tabled = pool.attributes[attribute][None] if attribute in pool.tabled else ()
    return {each for word in tabled for each in named_in_amount(design, pool.values[word].table[attribute])}


def attribute_of(design: Design, table: Mapping[str, Any], attribute: str, choices: Choices) -> int:
    """As a number. A value that lacks it has 0."""
    found = table.get(attribute, 0)
    return found if isinstance(found, int) else amount(design, found, choices)


def attributes(design: Design, choices: Choices, reference: str) -> list[int | str]:
    """What "hero.life" stands for: one for an option, and one for each thing picked that has it."""
    key, _, attribute = reference.partition(".")
    if key == EACH and IN_HAND in choices:
        tables = [choices[IN_HAND]]
    else:
        tables = [design.pools[key].values[word].table for word in picked(design, choices, key)]
    found = (table[attribute] for table in tables if attribute in table)
    return [each if isinstance(each, int | str) else amount(design, each, choices) for each in found]


def amount(design: Design, given: Any, choices: Choices) -> int:
    """An attribute is added up over what was picked only once, however often it is named."""
    if isinstance(given, int):
        return given
    total, named, waiting = 0, Counter[str](), [given]
    while waiting:
        term = waiting.pop()
        match form_of(design, term):
            case "number":
                total += term
            case "players":
                total += int(choices["players"])
            case "attribute":
                named[term] += 1
            case "sum":
                waiting += term
            case "table":
                ((option, table),) = term.items()
                waiting.append(table[word_of(choices[option])])
            case "per_player":
                total += int(choices["players"]) * amount(design, term["per_player"], choices)
            case "tally":
                values = taken(design, choices, term["of"], term.get("with"))
                total += sum(
                    attribute_of(design, v.table, term["sum"], choices) if "sum" in term else 1 for v in values
                )
            case "conditional" if allows(design, term.get("when", {}), term.get("unless", {}), choices):
                waiting.append(term["value"])
    return total + sum(times * sum(map(int, attributes(design, choices, each))) for each, times in named.items())


def too_small_for(design: Design, when: When, known: Choices) -> Iterator[tuple[str, int]]:
    """The picks whose count, as these few choices settle it, is too low for a condition. Each with that count."""
    tables = tables_in(when)
    for key, match in tables[0].items() if len(tables) == 1 else ():
        takers = design.takers.get(key, ())
        pick = design.pick_by_key.get(takers[0]) if len(takers) == 1 else None
        if pick is None or pick.ends or pick.per_player:
            continue
        is_settled = all(each in known for each in choosers_behind(design, named_in_amount(design, pick.count)))
        if is_settled and (count := amount(design, pick.count, known)) < needed(match):
            yield takers[0], count
