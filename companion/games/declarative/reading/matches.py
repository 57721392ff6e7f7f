"""Checks a match against the values that it selects among."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.engine.content.places import filled
from companion.engine.errors import hint, quoted
from companion.engine.messages import msg
from companion.engine.text.ids import identity
from companion.engine.text.parsing import line, slug, whole
from companion.games.declarative.file.conditions import word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import ANY, NameIndex, fault, field_name, fields_in, name_hint, one_or_more
from companion.games.declarative.file.pools import Pool
from companion.games.declarative.file.shapes import BOXES, MOST_PICKED, MOST_VALUES

MATCH_WORDS = ("name", "tags", "without", "box", "except", "at_least")
MOST_TABLES = 2000
"""In all of a file's matches. Each goes through its list once."""
GIVE_A_RANGE = msg("{field}: give a range, as in {example}.", example="{ at_least = 2, at_most = 3 }")


def value_names(names: Mapping[str, str]) -> NameIndex:
    """From ids and their names. A name that several have stands for the first, however loosely it is spelt."""
    first = {identity(name): word for word, name in reversed([*names.items()])}
    return NameIndex([*((name, first[identity(name)]) for name in names.values()), *zip(names, names, strict=True)])


def box_names(design: Design) -> NameIndex:
    return value_names({word: box.name for word, box in design.box_by_id.items()})


def boxes_in(raw: object, known: NameIndex, path: str) -> list[str]:
    unknown = msg("{field}: {name} is not one of the {heading}.", heading="[[boxes]]")
    return list(dict.fromkeys(known.find(name, where, unknown) for where, name in one_or_more(raw, path, 100)))


def tag_in(raw: object, path: str) -> str:
    if isinstance(raw, str) and "," in raw:
        raise fault(path, msg("{field}: write several tags as a list, as in {example}.", example='["sweet", "cold"]'))
    if not (tag := slug(line(str(raw) if type(raw) is int else raw, path, 80))):
        raise fault(path, msg("{field}: a tag needs a letter or a digit in it."))
    return tag


def plain_attribute(raw: object, path: str) -> int | str:
    is_text = isinstance(raw, str) and not raw.strip().lstrip("+-").isdigit()
    return line(raw, path, 200) if is_text else whole(raw, path, *ANY)


class MatchReader:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._boxes = box_names(design)
        self._names: dict[str, NameIndex] = {}
        self._tables = 0

    def boxes(self, raw: object, path: str) -> list[str]:
        return boxes_in(raw, self._boxes, path)

    def condition_for(self, raw: object) -> str:
        """The condition that a bare name was meant as, if a list, an option, a pick or the boxes have that name."""
        places = {pool.key: self._index(pool) for pool in self._design.pools.values()} | {BOXES: self._boxes}
        found = (f'{{ {key} = "{index.written[word]}" }}' for key, index in places.items() if (word := index.get(raw)))
        return next(found, "")

    def read(self, raw: object, keys: Sequence[str], path: str, counted: bool = False) -> list[Any] | None:
        """Of the values of these lists, options and picks. None if it selects them all.

        If it is `counted`, as in a condition, it may say how many must fit.
        """
        if raw is None:
            return None
        items = one_or_more(raw, path, MOST_VALUES)
        words = {word for _, item in items if not isinstance(item, Mapping) for word in self._words(item, keys, path)}
        tables = [
            self._table(fields_in(item, where), keys, where, counted and len(items) == 1)
            for where, item in items
            if isinstance(item, Mapping)
        ]
        return None if {} in tables else [*sorted(words), *tables]

    def attribute(self, raw: object, keys: Sequence[str], path: str, others: Iterable[str] = ()) -> str:
        """`others` are words that may stand in an attribute's place."""
        known = dict.fromkeys((*others, *(name for pool in self._pools(keys) for name in pool.attributes)))
        if (name := field_name(str(raw))) not in known:
            unknown = msg("{field}: no value here has the attribute {name}.", name=quoted(raw))
            raise fault(path, unknown, advice=hint(name, known))
        return name

    def numeric(self, raw: object, keys: Sequence[str], path: str) -> str:
        name = self.attribute(raw, keys, path)
        if any(isinstance(each, tuple) for each in self._had(name, keys)):
            raise fault(path, msg("{field}: {name} is text, and this takes a number.", name=quoted(raw)))
        return name

    def check_comparable(self, name: str, keys: Sequence[str], path: str) -> None:
        if None in self._had(name, keys):
            cause = msg("{field}: {name} depends on the players or an option, so it can't be compared. Use a tag.")
            raise fault(path, filled(cause, name=quoted(name)))

    def _pools(self, keys: Sequence[str]) -> list[Pool]:
        return list(dict.fromkeys(self._design.pools[key] for key in keys))

    def _had(self, attribute: str, keys: Sequence[str]) -> set[object]:
        return {each for pool in self._pools(keys) for each in pool.attributes.get(attribute, ())}

    def _index(self, pool: Pool) -> NameIndex:
        if pool.key not in self._names:
            self._names[pool.key] = value_names({word: value.name for word, value in pool.values.items()})
        return self._names[pool.key]

    def _words(self, raw: object, keys: Sequence[str], path: str) -> list[str]:
        pools = self._pools(keys)
        if not (found := [word for pool in pools if (word := self._index(pool).get(word_of(raw)))]):
            unknown = msg("{field}: {name} is not a value of {option}.", name=quoted(raw), option=keys[0])
            if slug(str(raw)) in {tag for pool in pools for tag in pool.by_tag}:
                example = f'{{ tags = "{slug(str(raw))}" }}'
                raise fault(path, unknown, advice=msg("For the tag, write {example}.", example=example))
            names = {word: name for pool in pools for word, name in self._index(pool).written.items()}
            raise fault(path, unknown, advice=name_hint(raw, names))
        return found

    def _table(self, given: Mapping[str, object], keys: Sequence[str], path: str, counted: bool) -> dict[str, Any]:
        self._tables += 1
        if self._tables > MOST_TABLES:
            raise fault(path, msg("{field}: a file may have {most:,} matches in braces at most.", most=MOST_TABLES))
        found: dict[str, Any] = {}
        for key, raw in sorted(given.items()):
            where = f"{path}.{key}"
            match self.attribute(key, keys, where, MATCH_WORDS):
                case "name":
                    names = one_or_more(raw, where, MOST_VALUES)
                    found[key] = sorted({word for at, name in names for word in self._words(name, keys, at)})
                case "tags" | "without":
                    found[key] = sorted({self._tag(tag, keys, at) for at, tag in one_or_more(raw, where, 40)})
                case "box":
                    found[key] = sorted(self.boxes(raw, where))
                case "except":
                    found[key] = self.read(raw, keys, where) or [{}]
                case "at_least" if counted:
                    found[key] = whole(raw, where, 1, MOST_PICKED)
                case "at_least":
                    raise fault(where, msg("{field}: only a condition with one match can say how many must fit."))
                case _:
                    found[key] = self._wanted(key, raw, keys, where)
        return found

    def _tag(self, raw: object, keys: Sequence[str], path: str) -> str:
        tag, pools = tag_in(raw, path), self._pools(keys)
        if not any(tag in pool.by_tag for pool in pools):
            unknown = msg("{field}: no value here has the tag {name}.", name=quoted(raw))
            raise fault(path, unknown, advice=hint(tag, sorted({str(tag) for pool in pools for tag in pool.by_tag})))
        return tag

    def _wanted(self, attribute: str, raw: object, keys: Sequence[str], path: str) -> object:
        self.check_comparable(attribute, keys, path)
        if isinstance(raw, Mapping):
            self.numeric(attribute, keys, path)
            return range_in(raw, path)
        return [self._known(attribute, item, keys, where) for where, item in one_or_more(raw, path, 100)]

    def _known(self, attribute: str, raw: object, keys: Sequence[str], path: str) -> int | str:
        """A number need not be there, but a text that no value has is a slip."""
        wanted = plain_attribute(raw, path)
        if isinstance(wanted, str) and identity(wanted) not in self._had(attribute, keys):
            tables = (value.table for pool in self._pools(keys) for value in pool.values.values())
            known = dict.fromkeys(str(table[attribute]) for table in tables if attribute in table)
            unknown = msg(
                "{field}: no value here has {name} as its {attribute}.", name=quoted(raw), attribute=attribute
            )
            raise fault(path, unknown, advice=hint(raw, known))
        return wanted


def range_in(table: Mapping[str, object], path: str) -> dict[str, int]:
    if not (given := fields_in(table, path)) or given.keys() - {"at_least", "at_most"}:
        raise fault(path, GIVE_A_RANGE)
    found = {key: whole(raw, f"{path}.{key}", *ANY) for key, raw in sorted(given.items())}
    if found.get("at_least", ANY[0]) > found.get("at_most", ANY[1]):
        raise fault(path, msg("{field}: at_least is more than at_most."))
    return found
