"""Checks a game's options and picks: where their values come from, and that they can be settled in order."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from companion.engine.content.places import filled
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.games.declarative.file.amounts import form_of, named_in_amount, parts_of
from companion.games.declarative.file.conditions import choosers_behind, named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import NameIndex, fault, field_name, name_hint, numbered, one_or_more
from companion.games.declarative.file.setup_parts import OptionSpec, PickSpec
from companion.games.declarative.file.shapes import MOST_PICKED
from companion.games.declarative.reading.checking import Checker
from companion.games.declarative.reading.matches import GIVE_A_RANGE, MatchReader

_COUNTS = (0, MOST_PICKED)


def _index(design: Design, names: Iterable[str]) -> NameIndex:
    return NameIndex((spelling, design.key(name)) for name in names for spelling in (name, design.key(name)))


def _list_of(design: Design, given: OptionSpec | PickSpec, path: str) -> str:
    if given.from_ and given.values:
        raise fault(f"{path}.from", msg("{field}: give from or values, and not both."))
    unknown = msg("{field}: {name} is not one of the {heading}.", heading="[[lists]]")
    lists = _index(design, (each.name for each in design.lists))
    key = given.from_ and lists.find(given.from_, f"{path}.from", unknown)
    if key in design.wholes:
        raise fault(f"{path}.from", msg("{field}: {name} is a whole list, so nothing picks from it.", name=quoted(key)))
    return key


def _with_sources(design: Design) -> Design:
    options = [replace(each, from_=_list_of(design, each, path)) for path, each in numbered("options", design.options)]
    picks: list[PickSpec] = []
    sources: dict[str, str] = {}
    for path, pick in numbered("picks", design.picks):
        key, own = design.key(pick.name), _list_of(design, pick, path)
        earlier, unknown = _index(design, (each.name for each in picks)), msg("{field}: {name} is not an earlier pick.")
        named = one_or_more(pick.among, f"{path}.among", 24) if pick.among else []
        among = tuple(dict.fromkeys(earlier.find(name, where, unknown) for where, name in named))
        found = {*(sources[parent] for parent in among), *([own] if own else []), *([key] if pick.values else [])}
        if not found:
            raise fault(f"{path}.values", msg("{field}: a pick needs values, from or among."))
        if len(found) > 1:
            raise fault(f"{path}.among", msg("{field}: these don't all take their values from one list."))
        sources[key] = found.pop()
        picks.append(replace(pick, from_=own, among=among))
    return replace(design, options=tuple(options), picks=tuple(picks))


def _with_heads(design: Design) -> Design:
    """With each `under` as the key of an earlier option."""
    if not any(option.under for option in design.options):
        return design
    options: list[OptionSpec] = []
    for path, option in numbered("options", design.options):
        if option.under and not (option.values or option.from_):
            raise fault(f"{path}.under", msg("{field}: it needs values, or from."))
        earlier = _index(design, (each.name for each in options if (each.values or each.from_) and not each.under))
        unknown = msg("{field}: {name} is not an earlier option that has values and no under.")
        options.append(replace(option, under=option.under and earlier.find(option.under, f"{path}.under", unknown)))
    return replace(design, options=tuple(options))


def _check_under(design: Design, key: str, path: str) -> None:
    head, above = design.option_by_key[key].under, design.above[key]
    if stray := next((word for word in above if not above[word]), ""):
        cause = msg("{field}: {value} needs the attribute {name}, with the name of one of that option's values.")
        raise fault(path, filled(cause, value=quoted(design.values[key][stray]["name"]), name=quoted(head)))
    if bare := next((word for word in design.values[head] if word not in above.values()), ""):
        cause = msg("{field}: no value is under {value}.")
        raise fault(path, filled(cause, value=quoted(design.values[head][bare]["name"])))


def _check_names_of_lists(design: Design) -> None:
    """A list may be named as the one option or pick that takes from it, since the two then mean the same."""
    for path, entry in numbered("lists", design.lists):
        key = design.key(entry.name)
        takers = [each for each, chooser in design.choosers.items() if chooser.from_ == key]
        if not takers and key not in (*design.choosers, *design.wholes):
            cause = msg("{field}: no option or pick has {name} as its from.", name=quoted(entry.name))
            used = {each.from_: design.names[each.from_] for each in design.choosers.values() if each.from_}
            raise fault(f"{path}.name", cause, advice=name_hint(entry.name, used))
        if key in design.choosers and takers != [key]:
            cause = msg("{field}: {name} is also an option or a pick, so a condition could mean either. Rename one.")
            raise fault(f"{path}.name", filled(cause, name=quoted(entry.name)))


def with_sources(design: Design) -> Design:
    """With each `from`, `among` and `with` checked, so that every option and pick has its values."""
    design = _with_heads(_with_sources(design))
    _check_names_of_lists(design)
    if all(each.with_ is None and not getattr(each, "among", ()) for each in design.choosers.values()):
        return design
    matches = MatchReader(design)

    def narrowed(given: Any, path: str) -> Any:
        if given.with_ is not None and design.key(given.name) not in design.pools:
            raise fault(f"{path}.with", msg("{field}: it narrows a list, so it needs from."))
        return replace(given, with_=matches.read(given.with_, [design.key(given.name)], f"{path}.with"))

    found = replace(
        design,
        options=tuple(narrowed(each, path) for path, each in numbered("options", design.options)),
        picks=tuple(narrowed(each, path) for path, each in numbered("picks", design.picks)),
    )
    for path, key in (*numbered("options", found.option_by_key), *numbered("picks", found.pick_by_key)):
        if key in found.pools and not found.values[key]:
            raise fault(f"{path}.with", msg("{field}: no value fits it."))
    return found


def check_before_chances(design: Design, keys: Iterable[str], path: str) -> None:
    """Refuses what would need an option with `chance` before the picks are drawn, or a whole list."""
    for key in keys:
        if key in design.wholes:
            cause = msg("{field}: {name} is a whole list, which is settled after the roll, so this can't depend on it.")
            raise fault(path, filled(cause, name=quoted(key)))
        if key in design.option_by_key and design.option_by_key[key].chance:
            cause = msg("{field}: {name} is rolled by its chance after the picks, so this can't depend on it.")
            raise fault(path, filled(cause, name=quoted(key)))


def read_option(check: Checker, given: OptionSpec, path: str) -> OptionSpec:
    design, key = check.design, check.design.key(given.name)
    word = None if given.default is None else check.word(key, given.default, f"{path}.default")
    option: OptionSpec = check.part(given, path)
    if option.under:
        _check_under(design, key, f"{path}.under")
    order = [*design.option_by_key]
    for name in ("when", "unless"):
        keys = choosers_behind(design, named_in(getattr(option, name)))
        check_before_chances(design, keys, f"{path}.{name}")
        if late := [each for each in keys if each in design.choosers and each not in order[: order.index(key)]]:
            cause = msg("{field}: an option can depend only on players, boxes and earlier options, and not on {name}.")
            raise fault(f"{path}.{name}", filled(cause, name=quoted(late[0])))
    chance: Any = check.when(given.chance, f"{path}.chance")
    if chance and (key in design.pools or not given.rolled or word == "yes"):
        raise fault(f"{path}.chance", msg("{field}: it is for a rolled option with no values and no default."))
    if chance and (len(chance) > 1 or next(iter(chance)) not in design.pick_by_key):
        example = '{ basket = { tags = "sweet" } }'
        raise fault(f"{path}.chance", msg("{field}: give one pick and a match, as in {example}.", example=example))
    return replace(option, default=None if word == check.options[key][0] else word, chance=chance)


def check_countable(design: Design, given: Any, path: str) -> None:
    """A roll can add up picked values while it draws them, but it can't weigh a `when` on them in an amount."""
    check_before_chances(design, named_in_amount(design, given), path)
    waiting = [given]
    while waiting:
        part = waiting.pop()
        waiting += parts_of(design, part)
        conditions = (part.get(key, {}) for key in ("when", "unless")) if form_of(design, part) == "conditional" else ()
        if picks_behind(design, named_in(*conditions)):
            example = '{ of = "Basket", with = "Cake" }'
            cause = msg("{field}: a when in this amount can't name a pick. Count its values, as in {example}.")
            raise fault(path, filled(cause, example=example))


def _is_meant_as_range(raw: object) -> bool:
    """`[2, 4]` would be added up, which nobody means."""
    if isinstance(raw, list):
        return len(raw) == 2 and all(type(each) is int for each in raw)
    if isinstance(raw, Mapping):
        return any(field_name(key) in ("min", "max") and type(end) is int for key, end in raw.items())
    return isinstance(raw, str) and bool(re.fullmatch(r"\d+ *(-|–|to) *\d+", raw))


def _count(check: Checker, raw: object, path: str) -> tuple[object, int]:
    """With the most that it can come to."""
    design = check.design
    if _is_meant_as_range(raw):
        raise fault(path, GIVE_A_RANGE)
    ends = {field_name(key): value for key, value in raw.items()} if isinstance(raw, Mapping) else {}
    if not ends or ends.keys() - {"at_least", "at_most"}:
        count = check.amount(raw, path, _COUNTS)
        check_countable(design, count, path)
        return count, check.spans.of(count)[1]
    if "at_most" not in ends:
        raise fault(f"{path}.at_most", msg("{field}: it is missing."))
    found = {key: check.amount(ends.get(key, 0), f"{path}.{key}", _COUNTS) for key in ("at_least", "at_most")}
    for key, end in found.items():
        check_countable(design, end, f"{path}.{key}")
        if picks_behind(design, named_in_amount(design, end)):
            raise fault(f"{path}.{key}", msg("{field}: a range can't depend on a pick."))
    if check.spans.of(found["at_least"])[0] > (most := check.spans.of(found["at_most"])[1]):
        raise fault(path, msg("{field}: at_least is more than at_most."))
    return found, most


def read_pick(check: Checker, given: PickSpec, path: str) -> PickSpec:
    design, key = check.design, check.design.key(given.name)
    count, most = _count(check, given.count, f"{path}.count")
    if given.per_player and count != 1:
        cause = msg("{field}: per_player picks one for each player, so leave count out.")
        raise fault(f"{path}.count", cause, advice=msg("For two each, write two picks from one list."))
    if not most:
        raise fault(f"{path}.count", msg("{field}: it never comes to more than 0."))
    pick: PickSpec = replace(check.part(given, path), count=count)
    most, listed = max(design.players) if pick.per_player else most, len(design.values[key])
    if most > listed and not pick.ends and not picks_behind(design, named_in_amount(design, count)):
        cause = msg("{field}: {picked} are picked, but it lists only {listed}.", picked=most, listed=listed)
        raise fault(f"{path}.values" if pick.values else f"{path}.count", cause)
    for name in ("when", "unless"):
        check_before_chances(design, named_in(getattr(pick, name)), f"{path}.{name}")
    check.spans.note_pick(key, pick, check.spans.of(pick.ends[0] if pick.ends else count)[0], min(most, listed))
    return pick


def _waits_for(design: Design, key: str) -> set[str]:
    """The picks that may be drawn before this one is known to be all there, itself included."""
    found, waiting = set(), [key]
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            named = [*named_in(design.pick_by_key[each].when)]
            behind = ((other, design.pick_by_key[other]) for other in picks_behind(design, named))
            # One that only marks values adds none to its list.
            waiting += (other for other, pick in behind if other in named or pick.from_ or not pick.among)
    return found


def check_order(design: Design) -> None:
    """Of checked picks. What one of them counts, marks or keeps away from must be settled by its turn."""
    order = [*design.pick_by_key]
    for place, (path, pick) in enumerate(numbered("picks", design.picks)):
        counted = () if pick.ends else named_in_amount(design, pick.count)
        for name, keys in (("count", counted), ("unless", named_in(pick.unless)), ("among", pick.among)):
            for key in picks_behind(design, keys):
                if late := [each for each in order[place:] if each in _waits_for(design, key)]:
                    cause = msg("{field}: this needs {name} to be drawn first. Put that pick earlier in the file.")
                    if late[0] == order[place]:
                        cause = msg("{field}: {name} can't depend on itself. Name the other picks one by one.")
                    raise fault(f"{path}.{name}", filled(cause, name=quoted(late[0])))
        parents = [design.pick_by_key[key] for key in pick.among] if pick.from_ else []
        if any(picks_behind(design, named_in(each.when, each.unless)) for each in parents):
            raise fault(f"{path}.from", msg("{field}: with among as well, those picks can't depend on other picks."))
