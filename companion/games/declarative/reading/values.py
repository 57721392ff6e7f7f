"""Checks a game's boxes, tags and lists, and the values of its options and picks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Any

from companion.engine.content.places import filled
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.engine.text.ids import identity, ids_of
from companion.engine.text.parsing import line, slug
from companion.games.declarative.file.conditions import named_in
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import NameIndex, distinct, fault, fields_in, numbered, one_or_more
from companion.games.declarative.file.pools import VALUE_FIELDS
from companion.games.declarative.file.setup_parts import BoxSpec, TagSpec
from companion.games.declarative.file.shapes import BOXES, LONGEST_TYPED, MOST_VALUES, name_of
from companion.games.declarative.reading.checking import Checker
from companion.games.declarative.reading.matches import box_names, boxes_in, plain_attribute, tag_in

_MOST_ATTRIBUTES, _MOST_TAGS = 12, 40
_MOST_COMPARED = 40
"""Attributes of one list that are compared with each other, in search of a slip."""
_NOTHING = ("none", "null")
"""In a list of choices, these words leave a place empty."""
_NOT_ATTRIBUTES = ("without", "except", "at_least", "at_most")
_MISSPELT = {
    **dict.fromkeys(("boxes", "expansion", "expansions"), "box"),
    **dict.fromkeys(("when", "need", "needs", "only_with", "depends", "depends_on"), "requires"),
    **dict.fromkeys(("unless", "ban", "bans", "banned", "forbids", "not_with", "never_with"), "excludes"),
    **dict.fromkeys(("conflict", "conflicts", "conflicts_with", "incompatible", "incompatible_with"), "excludes"),
}
"""Words that would be taken for attributes, and so do nothing."""

Values = tuple[Any, ...]


def id_in(raw: object, path: str) -> str:
    if not (word := slug(line(str(raw) if type(raw) is int else raw, path, 80))):
        raise fault(path, msg("{field}: an id needs a letter or a digit in it."))
    return word


def check_ids(ids: Iterable[tuple[str, str]]) -> None:
    seen = set()
    for path, word in ids:
        if word in seen:
            raise fault(
                path, msg("{field}: the id {name} is taken. Give this one an id of its own.", name=quoted(word))
            )
        seen.add(word)


def _name(table: Mapping[str, object], path: str) -> str:
    if "name" not in table:
        raise fault(f"{path}.name", msg("{field}: it is missing."))
    name = table["name"]
    return line(str(name) if type(name) is int else name, f"{path}.name", 80)


def _table(value: Mapping[str, object] | str, path: str) -> dict[str, object]:
    return {"name": value} if isinstance(value, str) else fields_in(value, path)


def _check_size(attributes: int, path: str) -> None:
    if attributes > _MOST_ATTRIBUTES:
        raise fault(path, msg("{field}: a value may have {most} attributes at most.", most=_MOST_ATTRIBUTES))


def _alike_values(values: Values, path: str) -> Values:
    """Outside a randomiser, every value has the same attributes."""
    tables: list[dict[str, Any]] = []
    for where, value in numbered(path, values):
        table = _table(value, where)
        name = _name(table, where)
        _check_size(len(table) - 1, where)
        if odd := sorted(table.keys() ^ (tables[0] if tables else table).keys()):
            cause = msg("{field}: every value needs the same attributes, and only some have {name}.")
            raise fault(where, filled(cause, name=quoted(odd[0])))
        found = {key: plain_attribute(raw, f"{where}.{key}") for key, raw in table.items() if key != "name"}
        tables.append({"name": name, **found})
    return tuple(table if len(table) > 1 else name_of(table) for table in tables)


def _nearest(word: str, known: Iterable[str]) -> str:
    """The one that it is a slip of the finger for, if any."""
    return next(iter(get_close_matches(word, list(known), n=1, cutoff=0.8)), "")


@lru_cache(maxsize=256)
def _field_meant(key: str) -> str:
    return "" if key in VALUE_FIELDS else _MISSPELT.get(key) or _nearest(key, ("box", "tags", "requires", "excludes"))


def _check_lone_attributes(values: Sequence[tuple[str, Any]], usual: Iterable[str] = ()) -> None:
    """A misspelt attribute would count as 0. `usual` are those that have a default."""
    tables = [(path, value) for path, value in values if not isinstance(value, str)]
    had = Counter(key for _, table in tables for key in table)
    common = {*usual, *(key for key, times in had.most_common(_MOST_COMPARED) if times >= 3)}
    known = {*common, "name", *VALUE_FIELDS}
    lone = ((path, table, key) for path, table in tables for key in table if had[key] == 1 and key not in known)
    for path, table, key in islice(lone, _MOST_COMPARED):
        if meant := _nearest(key, sorted(common - table.keys())):
            cause = msg("{field}: no other value has {name}. Did you mean {word}?", name=quoted(key))
            raise fault(f"{path}.{key}", filled(cause, word=quoted(meant)))


def _fields(table: Mapping[str, object], boxes: NameIndex, path: str) -> dict[str, object]:
    """Conditions, and attributes that are tables, wait for `with_conditions`."""
    found: dict[str, object] = {}
    for key, raw in table.items():
        where = f"{path}.{key}"
        if (meant := _field_meant(key)) or key in _NOT_ATTRIBUTES:
            advice = msg("Did you mean {word}?", word=quoted(meant)) if meant else ""
            raise fault(where, msg("{field}: {name} can't be an attribute.", name=quoted(key)), advice=advice)
        match key:
            case "name":
                found[key] = _name(table, path)
            case "id":
                found[key] = id_in(raw, where)
            case "box":
                found[key] = boxes_in(raw, boxes, where)
            case "tags" if raw != []:
                found[key] = sorted({tag_in(tag, at) for at, tag in one_or_more(raw, where, _MOST_TAGS)})
            case "tags":
                pass
            case "check":
                found[key] = line(raw, where, LONGEST_TYPED)
            case "requires" | "excludes":
                found[key] = raw
            case _ if isinstance(raw, bool | list):
                raise fault(where, msg("{field}: an attribute is one number or text. For anything else, use tags."))
            case _:
                found[key] = raw if isinstance(raw, Mapping) else plain_attribute(raw, where)
    _check_size(len(found.keys() - {"name", *VALUE_FIELDS}), path)
    return found


def _listed_values(values: Values, boxes: NameIndex, path: str) -> Values:
    found = []
    for where, value in numbered(path, values):
        table = _fields(_table(value, where), boxes, where)
        name = _name(table, where)
        found.append(table if len(table) > 1 else name)
    return tuple(found)


def _check_apart(design: Design, values: Sequence[tuple[str, Any]], taken: Sequence[str]) -> None:
    """Of all the values of one list, each with its path."""

    def own_id(value: Any) -> str:
        return str(value.get("id", "")) if design.is_randomiser and not isinstance(value, str) else ""

    unnamed = [(path, name_of(value)) for path, value in values if not own_id(value)]
    if design.is_randomiser:
        seen: set[object] = set()
        for path, name in unnamed:
            if identity(name) in seen:
                cause = msg("{field}: {name} is given twice. List its boxes on one value, or give this one an id.")
                raise fault(path, filled(cause, name=quoted(name)))
            seen.add(identity(name))
    distinct(unnamed, taken)
    for path, value in values:
        if own_id(value):
            distinct([(path, name_of(value))])
            distinct([(path, own_id(value))], taken)
    ids = ids_of((name for _, name in unnamed), design.plain_ids)
    check_ids((path, own_id(value) or ids[name_of(value)]) for path, value in values)


def _with_boxes(design: Design) -> Design:
    distinct((f"{path}.name", box.name) for path, box in numbered("boxes", design.boxes))
    boxes = [replace(box, id=box.id and id_in(box.id, f"{path}.id")) for path, box in numbered("boxes", design.boxes)]
    ids = ids_of((box.name for box in boxes), design.plain_ids)
    check_ids(numbered("boxes", (box.id or ids[box.name] for box in boxes)))
    distinct(((path, box.id) for path, box in numbered("boxes", boxes) if box.id), _NOTHING)
    return replace(design, boxes=tuple(boxes))


def _tag(given: TagSpec, path: str) -> TagSpec:
    brings = sorted({tag_in(tag, where) for where, tag in one_or_more(given.brings, f"{path}.brings", _MOST_TAGS)})
    return TagSpec(tag_in(given.name, f"{path}.name"), tuple(brings))


def _with_lists(design: Design, boxes: NameIndex) -> Design:
    if (total := sum(len(entry.values) for entry in design.lists)) > MOST_VALUES:
        cause = msg("{field}: they hold {values:,} values, and the limit is {most:,}.", values=total, most=MOST_VALUES)
        raise fault("lists", cause)
    names: dict[object, str] = {}
    together: dict[str, list[tuple[str, Any]]] = {}
    entries = []
    for path, entry in numbered("lists", design.lists):
        name = names.setdefault(identity(entry.name), entry.name)
        defaults = _fields(fields_in(entry.defaults, f"{path}.defaults"), boxes, f"{path}.defaults")
        if odd := [key for key in defaults if key in ("name", *VALUE_FIELDS) and key not in ("box", "tags")]:
            raise fault(f"{path}.defaults.{odd[0]}", msg("{field}: defaults are a box, tags and attributes."))
        values = _listed_values(entry.values, boxes, f"{path}.values")
        together.setdefault(name, []).extend(numbered(f"{path}.values", values))
        entries.append(replace(entry, name=name, values=values, defaults=defaults))
    for name, listed in together.items():
        _check_apart(design, listed, _NOTHING)
        _check_lone_attributes(listed, {key for entry in entries if entry.name == name for key in entry.defaults})
    return replace(design, lists=tuple(entries))


def with_values(design: Design) -> Design:
    """With its boxes, tags, lists and values in their one spelling, so that `pools` can be made of them."""
    design = _with_boxes(design)
    boxes = box_names(design)
    tags = tuple(_tag(each, path) for path, each in numbered("tags", design.tags))
    distinct((f"{path}.name", tag.name) for path, tag in numbered("tags", tags))

    def read(given: Any, path: str, taken: Sequence[str] = ()) -> Any:
        path = f"{path}.values"
        values = (
            _listed_values(given.values, boxes, path) if design.is_randomiser else _alike_values(given.values, path)
        )
        _check_apart(design, listed := list(numbered(path, values)), taken)
        if design.is_randomiser:
            _check_lone_attributes(listed)
        return replace(given, values=values)

    return replace(
        _with_lists(design, boxes),
        tags=tags,
        options=tuple(read(each, path) for path, each in numbered("options", design.options)),
        picks=tuple(read(each, path, _NOTHING) for path, each in numbered("picks", design.picks)),
    )


def _box(check: Checker, box: BoxSpec, path: str) -> BoxSpec:
    requires = check.when(box.requires, f"{path}.requires")
    if any(key not in (BOXES, "players") for key in named_in(requires)):
        raise fault(f"{path}.requires", msg("{field}: a box can depend only on players and expansions."))
    return replace(box, requires=requires)


def with_conditions(check: Checker, check_named: Callable[[Iterable[str], str], None]) -> Design:
    """With what values and boxes require and exclude checked, and attributes that are tables.

    `check_named` is given the keys that each depends on, and its path.
    """
    design = check.design

    def check_place(keys: Iterable[str], owner: str, path: str) -> None:
        """A whole list is settled after every choice, and after the whole lists before it."""
        if owner not in design.wholes:
            check_named(keys, path)
        elif late := [key for key in keys if key in design.wholes[design.wholes.index(owner) :]]:
            raise fault(path, msg("{field}: {name} must be an earlier list than this one.", name=quoted(late[0])))

    def finished(value: Any, owner: str, path: str) -> Any:
        if isinstance(value, str):
            return value
        found = dict(value)
        for key, raw in value.items():
            if key in ("requires", "excludes"):
                found[key] = check.when(raw, f"{path}.{key}")
                check_place(named_in(found[key]), design.key(owner), f"{path}.{key}")
            elif isinstance(raw, Mapping):
                found[key] = check.amount(raw, f"{path}.{key}", by=list(check.options))
        return found

    def each_of(heading: str) -> Any:
        found = []
        for path, entry in numbered(heading, getattr(design, heading)):
            values = (finished(each, entry.name, at) for at, each in numbered(f"{path}.values", entry.values))
            found.append(replace(entry, values=tuple(values)))
        return tuple(found)

    return replace(
        design,
        boxes=tuple(_box(check, each, path) for path, each in numbered("boxes", design.boxes)),
        lists=tuple(
            replace(entry, defaults=finished(entry.defaults, entry.name, f"{path}.defaults"))
            for path, entry in numbered("lists", each_of("lists"))
        ),
        options=each_of("options"),
        picks=each_of("picks"),
    )
