"""What every part of a game's file is checked for: the names that it uses, its amounts, its texts and its `when`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, TypeVar

from companion.engine.content.places import filled
from companion.engine.errors import hint, quoted
from companion.engine.messages import Message, msg
from companion.engine.text.parsing import slug, truth, whole
from companion.games.declarative.file.amounts import form_of, named_in_amount, parts_of
from companion.games.declarative.file.braces import about_each
from companion.games.declarative.file.conditions import word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import ANY, NameIndex, fault, field_name, name_hint, numbered, one_or_more
from companion.games.declarative.file.pools import is_within
from companion.games.declarative.file.shapes import BOXES, DRAWN, EACH, ROUND, When
from companion.games.declarative.reading.matches import MatchReader, range_in, value_names
from companion.games.declarative.reading.spans import Spans
from companion.games.declarative.reading.texts import TextChecker

T = TypeVar("T")

_MOST_TERMS = 100_000
"""Numbers that are added up to check the counters and tracks, over every mix of options."""
_YES_NO = ("no", "yes")
HOW_OFTEN = ("maybe", "never", "always")
"""The values of a wish that has `of`, the default first."""
_MOST_MIXES = 500
_MOST_ADDED = 8
_FORMULA = re.compile(r"\w\s*[-+*×]\s*\w")
_NO_FORMULAS = msg(
    "{field}: {name} can't be worked out. Write a sum as {sum}, and so many for each player as {multiple}.",
    sum='["players", -1]',
    multiple="{ per_player = 2 }",
)
_MEANT_IN_CONDITIONS = {
    **dict.fromkeys(("box", "boxes"), '{ expansions = "Bakery" }'),
    **dict.fromkeys(("tag", "tags"), '{ basket = { tags = "sweet" } }'),
}

NOT_A_PILE = msg("{field}: {name} is not a pile.")
NOT_A_PHASE = msg("{field}: {name} is not a phase.")
NOT_A_COUNTER = msg("{field}: {name} is not a shared counter or a track.")


class Checker:
    def __init__(self, design: Design, stored: bool, bounded: bool) -> None:
        self.design, self.stored, self._bounded = design, stored, bounded
        self.options: dict[str, Sequence[str]] = {"players": [str(count) for count in design.players]}
        self.options |= {
            key: [*design.values[key]] or _YES_NO for key in map(design.key, (s.name for s in design.options))
        }
        self.choices = self.options | {key: [*design.values[key]] for key in design.pick_by_key}
        self.choices |= {
            key: HOW_OFTEN if wish.of else [*design.wish_values[key]] or _YES_NO
            for key, wish in design.wish_by_key.items()
        }
        self.matches, self.spans = MatchReader(design), Spans(design)
        self.texts = TextChecker(self.spans, self.matches, stored, self.too_much)
        self._numeric: set[str] = set()
        self._placeholders, self._references = design.placeholders, design.references
        named = [vars(each)["name"] for each in (*design.lists, *design.wishes)]
        self._others = NameIndex(
            (spelling, design.key(name)) for name in named for spelling in (name, design.key(name))
        )
        self._words: dict[str, NameIndex] = {}
        self._terms = 0
        self.piles = NameIndex.of(deck.name for deck in design.piles)
        self.phases = NameIndex.of(stage.name for stage in design.phases)
        shared = (each.name for each in design.counters if not each.per_player)
        self.counters = NameIndex.of((*shared, *(each.name for each in design.tracks), *design.answers))

    def too_much(self, path: str, message: Message, field: str = "") -> None:
        """Refuses a file that is held to the bounds on work."""
        if self._bounded:
            raise fault(path, message, field)

    def _key(self, name: str, among: Iterable[str], path: str, unknown: Message, is_quoted: bool = False) -> str:
        """Unless it `is_quoted`, it stands before an equals sign, where only a key can go without quotes."""
        key = BOXES if slug(name) == BOXES else self._others.get(name) or self._placeholders.get(name)
        if key not in (among := list(among)):
            names = {each: self.design.names[each] if is_quoted else each for each in among}
            raise fault(path, filled(unknown, name=quoted(name)), advice=name_hint(name, names))
        return str(key)

    def word(self, key: str, raw: object, path: str) -> str:
        if self.choices[key] is _YES_NO:
            return word_of(truth(raw, path))
        word = str(whole(raw, path, 1, 99)) if key == "players" else self._names_of(key).get(word_of(raw))
        if word is None or (key == "players" and word not in self.choices[key]):
            unknown = msg("{field}: {name} is not a value of {option}.", name=quoted(raw), option=key)
            advice = hint(raw, self.choices[key]) if key == "players" else name_hint(raw, self._names_of(key).written)
            raise fault(path, unknown, advice=advice)
        return word

    def _names_of(self, key: str) -> NameIndex:
        if key not in self._words:
            if key in self.design.wish_by_key:
                names = self.design.wish_values[key] or dict(zip(HOW_OFTEN, HOW_OFTEN, strict=True))
            else:
                names = {word: str(value["name"]) for word, value in self.design.values[key].items()}
            self._words[key] = value_names(names)
        return self._words[key]

    def takers(self, raw: object, path: str) -> tuple[str, ...]:
        """The keys in an `of`: picks, options with values, or lists."""
        design, unknown = self.design, msg("{field}: {name} is not a pick, an option with values or a list.")
        named = one_or_more(raw, path, 24)
        keys = [self._key(str(name), design.pools, where, unknown, is_quoted=True) for where, name in named]
        for key in keys:
            marks = key in design.pick_by_key and design.pick_by_key[key].among
            others = set(keys).difference(design.sharing_out(key)) if marks else ()
            if any(design.pools[other] is design.pools[key] for other in others):
                cause = msg("{field}: {name} is among other picks, so it can't be counted with them. Name it alone.")
                raise fault(path, filled(cause, name=quoted(key)))
        return tuple(dict.fromkeys(keys))

    def _tally(self, given: Mapping[str, object], path: str) -> dict[str, object]:
        keys = self.takers(given["of"], f"{path}.of")
        found: dict[str, object] = {"of": list(keys)}
        if match := self.matches.read(given.get("with"), keys, f"{path}.with"):
            found["with"] = match
        if "sum" in given:
            found["sum"] = self.matches.numeric(given["sum"], keys, f"{path}.sum")
        return found

    def _compound(self, raw: Mapping[str, object], path: str) -> dict[str, object] | None:
        """None if it is a table by an option, whatever that is called."""
        first = next(iter(raw), "")
        if len(raw) == 1 and isinstance(raw[first], Mapping) and self._placeholders.get(first) in self.options:
            return None
        given = {field_name(key): value for key, value in raw.items()}
        for needed, others in (("per_player", ()), ("of", ("with", "sum")), ("value", ("when", "unless"))):
            if needed in given and (odd := [key for key in given if key not in (needed, *others)]):
                unknown = msg("{field}: {name} doesn't go with {other}.", name=quoted(odd[0]), other=needed)
                raise fault(f"{path}.{odd[0]}", unknown, advice=hint(odd[0], others))
        if "per_player" in given:
            return {"per_player": self.amount(given["per_player"], f"{path}.per_player")}
        if "of" in given:
            return self._tally(given, path)
        if "value" in given and len(given) > 1:
            conditions = {key: self.when(given[key], f"{path}.{key}") for key in sorted(given.keys() - {"value"})}
            return {"value": self.amount(given["value"], f"{path}.value"), **conditions}
        return None

    def amount(self, raw: object, path: str, limits: tuple[int, int] = ANY, by: Sequence[str] = ()) -> Any:
        """With `by`, it is a number or a table by those keys."""
        found: Any
        if isinstance(raw, Mapping):
            if by or (found := self._compound(raw, path)) is None:
                return self._table(raw, path, limits, by)
        elif not by and isinstance(raw, str) and slug(raw) == "players":
            found = "players"
        elif not by and isinstance(raw, list) and 2 <= len(raw) <= _MOST_ADDED:
            found = [self.amount(each, where) for where, each in numbered(path, raw)]
        elif not by and isinstance(raw, str) and self.spans.each and (attribute := about_each(raw)):
            found = f"{EACH}.{self.matches.numeric(attribute, self.spans.each.keys, path)}"
        elif not by and isinstance(raw, str) and "." in raw and any(char.isalpha() for char in raw):
            unknown = msg("{field}: {name} is not an attribute of an option or a pick.")
            found = self._references.find(raw, path, unknown)
            key, _, attribute = found.partition(".")
            if found not in self._numeric and any(
                isinstance(v.get(attribute), str) for v in self.design.values[key].values()
            ):
                raise fault(path, msg("{field}: {name} is text, and this takes a number.", name=quoted(raw)))
            self._numeric.add(found)
        elif not by and isinstance(raw, str) and _FORMULA.search(raw):
            raise fault(path, filled(_NO_FORMULAS, name=quoted(raw)))
        else:
            return whole(raw, path, *limits)
        if outside := [end for end in self.spans.of(found) if not limits[0] <= end <= limits[1]]:
            message = msg("{field}: it can come to {number}, but must be from {minimum} to {maximum}.")
            raise fault(path, filled(message, number=outside[0], minimum=limits[0], maximum=limits[1]))
        return found

    def _table(self, raw: Mapping[str, object], path: str, limits: tuple[int, int], by: Sequence[str]) -> Any:
        if len(raw) != 1 or not isinstance(table := next(iter(raw.values())), Mapping):
            example = "{ players = { 1 = 8, 2 = 6 } }"
            raise fault(
                path, msg("{field}: give a number, or numbers by one option, as in {example}.", example=example)
            )
        unknown = msg("{field}: {name} is not an option that this can depend on.")
        key = self._key(next(iter(raw)), by or self.options, path, unknown)
        found = {}
        for given, inner in table.items():
            if (word := self.word(key, given, f"{path}.{key}")) in found:
                raise fault(f"{path}.{key}", msg("{field}: {name} is given twice.", name=quoted(given)))
            found[word] = self.amount(inner, f"{path}.{key}.{word}", limits, by)
        if missing := [word for word in self.options[key] if word not in found]:
            raise fault(f"{path}.{key}", msg("{field}: there is no number for {name}.", name=quoted(missing[0])))
        return {key: found}

    def lists_by_option(self, raw: Mapping[str, Mapping[str, T]], path: str) -> dict[str, dict[str, T]]:
        """A table by `players` or by one option, with a list for each of its values."""
        ((name, table),) = raw.items()
        key = self._key(name, self.options, path, msg("{field}: {name} is not an option that this can depend on."))
        found = {self.word(key, word, f"{path}.{key}"): each for word, each in table.items()}
        if len(found) < len(table):
            raise fault(f"{path}.{key}", msg("{field}: it names one thing twice."))
        if missing := [word for word in self.options[key] if word not in found]:
            raise fault(f"{path}.{key}", msg("{field}: there is no list for {name}.", name=quoted(missing[0])))
        return {key: found}

    def when(self, raw: object, path: str, wishes: bool = False) -> When:
        """A condition. Only a limit's may name `wishes`."""
        tables = [self._all_of(table, where, wishes) for where, table in one_or_more(raw, path, 20)]
        return tables[0] if len(tables) == 1 else tuple(tables)

    def _all_of(self, raw: object, path: str, wishes: bool) -> dict[str, object]:
        if not isinstance(raw, Mapping):
            example = self.matches.condition_for(raw) or '{ basket = "Cake" }'
            raise fault(path, msg("{field} must be a table that says where to look, as in {example}.", example=example))
        design = self.design
        found: dict[str, object] = {}
        for name, given in raw.items():
            known = dict.fromkeys((*self.choices, *design.pools, *([BOXES] if design.boxes else [])))
            if slug(name) in _MEANT_IN_CONDITIONS and slug(name) not in known and design.is_randomiser:
                cause = msg("{field}: {name} is not an option or a pick. Write it as in {example}.", name=quoted(name))
                raise fault(path, filled(cause, example=_MEANT_IN_CONDITIONS[slug(name)]))
            is_in_play = slug(name) in (ROUND, DRAWN) or NameIndex.of(design.counted).get(name)
            if is_in_play and not {self._others.get(name), self._placeholders.get(name)} & known.keys():
                cause = msg("{field}: {name} changes during play, so it goes in if, and not in when.")
                raise fault(path, filled(cause, name=quoted(name)))
            key = self._key(name, known, path, msg("{field}: {name} is not an option or a pick."))
            if key in design.wish_by_key and not wishes:
                cause = msg("{field}: {name} is a wish, which only a limit can depend on. Make it an option.")
                raise fault(path, filled(cause, name=quoted(name)))
            if key in found or given == []:
                raise fault(path, msg("{field}: give {option} once, with a value or a list of them.", option=key))
            where = f"{path}.{name if design.is_randomiser else key}"
            if key == BOXES:
                found[key] = self.matches.boxes(given, where)
            elif key in design.pools:
                found[key] = self.matches.read(given, [key], where, counted=True) or [{}]
            elif key == "players" and isinstance(given, Mapping):
                found[key] = self._players_within(given, where)
            else:
                items = given if isinstance(given, list) else [given]
                found[key] = sorted({self.word(key, item, where) for item in items})
        return found

    def _players_within(self, raw: Mapping[str, object], path: str) -> list[str]:
        ends = range_in(raw, path)
        if not (counts := [str(count) for count in self.design.players if is_within(count, ends)]):
            raise fault(path, msg("{field}: no value fits it."))
        return sorted(counts)

    def part(self, given: T, path: str, **amounts: tuple[int, int]) -> T:
        """A record with its `when`, its texts and these amounts checked."""
        part: Any = given
        for name in ("title", "text", "check", "button", "note", "empty_text"):
            self.texts.check(getattr(part, name, ""), path, f"{path}.{name}")
        for where, text in numbered(f"{path}.items", getattr(part, "items", ())):
            if isinstance(text, str):
                self.texts.check(text, path, where)
        raws = {name: getattr(part, name) for name in amounts if getattr(part, name) is not None}
        read = {name: self.amount(raw, f"{path}.{name}", amounts[name]) for name, raw in raws.items()}
        conditions = {name: self.when(getattr(part, name), f"{path}.{name}") for name in ("when", "unless")}
        checked: T = replace(part, **conditions, **read)
        return checked

    def mixes(self, path: str, *amounts: object) -> Iterator[dict[str, str]]:
        """Every mix of the options on which these amounts depend. A pick counts as one of its values.

        There is none where they depend on more than that, and the table then keeps a counter within its limits.
        """
        if not all(self._is_by_single_values(each) for each in amounts):
            return iter(())
        keys = sorted({key for each in amounts for key in named_in_amount(self.design, each)})
        if (mixes := prod(len(self.choices[key]) for key in keys)) > _MOST_MIXES:
            raise fault(
                path, msg("{field}: its numbers depend on more than {most} mixes of options.", most=_MOST_MIXES)
            )
        self._terms += mixes * sum(map(_terms, amounts))
        if self._terms > _MOST_TERMS:
            cause = msg("{field}: over every mix of options, the counters add up more than {most:,} numbers.")
            self.too_much(path, filled(cause, most=_MOST_TERMS))
            return iter(())
        return (dict(zip(keys, words, strict=True)) for words in product(*(self.choices[key] for key in keys)))

    def _is_by_single_values(self, given: Any) -> bool:
        match form_of(self.design, given):
            case "attribute":
                key, attribute = given.split(".")
                return key in self.choices and attribute not in self.design.pools[key].tabled
            case "sum" | "table" | "per_player":
                return all(map(self._is_by_single_values, parts_of(self.design, given)))
            case "tally" | "conditional":
                return False
        return True


def _terms(given: object) -> int:
    """The most numbers that are added up to work out an amount."""
    if isinstance(given, Mapping):
        return max(map(_terms, given.values()))
    return sum(map(_terms, given)) if isinstance(given, list) else 1
