"""A game declares each option once. The form, the schema, the command line and the code come from it.

Each kind of option is a type that reads, describes and spells its own values. The default is spelt as all zeros.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Text, english, msg, one_of, sentences, with_commas
from companion.engine.setups.code_bits import BitReader, is_own, spell_number, spell_own_for_number, spell_text
from companion.engine.text.ids import named
from companion.engine.text.other_names import meant_in_any_language
from companion.engine.text.parsing import line, slug, truth, whole

Choices = Mapping[str, Any]
"""Option id to value, in JSON's types."""

NONE = "none"
"""In a roll, `null` in a list means "roll this place", so this word locks a place to nothing."""

BOXES = "expansions"
"""The option in which any game lists its boxes."""

LONGEST_NAME = 24
_MOST_OFFERED = 8


@dataclass(frozen=True)
class Choice:
    """One value that an option may take."""

    value: str | int
    label: Text
    number: int = 0
    """Stands for it in setup codes, for ever. From 1 if the option is nullable: 0 is null. Own content has none."""
    group: Text = ""
    """A heading in the form, such as the box it comes in."""
    within: str = ""
    """For an option with a `parent`: the parent's value it belongs to. Numbers need differ only within that."""
    aliases: tuple[str, ...] = ()
    """Other printed names, such as one with its title."""
    boxes: tuple[str, ...] = ()
    """The ids of the boxes that it comes in, where those may be several."""
    detail: Text = ""
    """A few words beside its name, such as its cost."""
    keywords: tuple[Text, ...] = ()
    """What else finds it when a player types, such as its tags."""
    ranks: tuple[int, ...] = ()
    """Where it comes in each of its option's `orders`."""
    sealed: bool = False
    """It is a box whose contents would be a spoiler, or comes only in such boxes."""


def counting(first: int, last: int) -> tuple[Choice, ...]:
    """The whole numbers from `first` to `last`, each its own code number."""
    return tuple(Choice(n, str(n), n) for n in range(first, last + 1))


@dataclass(frozen=True)
class Option(ABC):
    """Something to choose. A code spells options in the order declared, so new ones go last, or say `added`."""

    kind: ClassVar[str]
    """Its type's name in the API."""

    id: str
    label: Text
    _: KW_ONLY
    rolled: bool = False
    """Whether a roll picks it when it is left out."""
    common: bool = True
    """Shown at once in the form; the others fold away."""
    only_if: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """The form shows it only while these options have one of these values."""
    help: Text = ""
    belongs_to: tuple[str, ...] = ()
    """When a player changes one of these options, this one goes back to what is usual there."""
    follows: bool = False
    """Other rolled things decide whether it is there, or what it may be. It gives way when they change."""
    added: int = 0
    """A code spells it after every option with a lower number, wherever the form shows it. Permanent."""

    @property
    @abstractmethod
    def start(self) -> Any:
        """A fresh copy of the default, which is permanent."""

    @property
    @abstractmethod
    def takes(self) -> Text:
        """What may be typed for it on the command line."""

    @abstractmethod
    def read(self, raw: object, rolling: bool = False) -> Any:
        """A checked value, from JSON or from text as typed. A list may be written with commas."""

    @abstractmethod
    def spell(self, choices: Choices) -> str:
        """Its value among some complete, checked choices, as bits."""

    @abstractmethod
    def unspell(self, reader: BitReader, earlier: Choices) -> Any:
        """Its value from a code. That still needs checking, as anyone can make up a code."""

    def describe(self, value: Any) -> Text:
        """A value, or one item of it, in players' words."""
        if isinstance(value, list | dict):
            return with_commas(map(self.describe, value)) or msg("None")
        return msg("None") if value is None else self._name(value)

    def _name(self, item: Any) -> Text:
        return str(item)


@dataclass(frozen=True)
class Flag(Option):
    """True or false."""

    kind = "flag"

    default: bool = False

    @property
    def start(self) -> bool:
        return self.default

    @property
    def takes(self) -> Text:
        return "true, false"

    def read(self, raw: object, rolling: bool = False) -> bool:
        return truth(raw, self.id)

    def spell(self, choices: Choices) -> str:
        return "0" if choices[self.id] == self.default else "1"

    def unspell(self, reader: BitReader, earlier: Choices) -> bool:
        return self.default != reader.bit()

    def describe(self, value: Any) -> Text:
        return msg("Yes") if value else msg("No")


@dataclass(frozen=True)
class Names(Option):
    """Up to `most` short texts."""

    kind = "names"

    most: int

    @property
    def start(self) -> list[str]:
        return []

    @property
    def takes(self) -> Text:
        return msg("a list of any names")

    def read(self, raw: object, rolling: bool = False) -> list[str]:
        items = _items(raw, self.id, self.most)
        return [name for item in items if item is not None and (name := line(item, self.id, LONGEST_NAME))]

    def spell(self, choices: Choices) -> str:
        return "".join("1" + spell_text(name) for name in choices[self.id]) + "0"

    def unspell(self, reader: BitReader, earlier: Choices) -> list[str]:
        names = []
        while reader.bit():
            names.append(reader.text())
        return names


@dataclass(frozen=True)
class Listing(Option):
    """What the kinds that choose among listed values share."""

    values: tuple[Choice, ...]
    _: KW_ONLY
    bits: int = 4
    """Width in a code, and permanent. Numbers under 2**bits - 1 are short; larger ones still work."""
    nullable: bool = False
    """Whether a `One`, or a place of `Places`, may be null."""
    parent: str = ""
    """An earlier option that this one qualifies, place by place for `Places`. The form locks them together."""
    elsewhere: Mapping[Text, Text] = field(default_factory=dict)
    """Printed names that are among its values only with certain other choices, each with a sentence that says which."""
    orders: tuple[Text, ...] = ()
    """What its values may be sorted by, besides their names and groups."""

    @cached_property
    def by_value(self) -> Mapping[object, Choice]:
        return {choice.value: choice for choice in self.values}

    @cached_property
    def unsealed(self) -> tuple[Choice, ...]:
        """Those that may be named to someone who has not asked for them. A box's own name is no secret."""
        return tuple(choice for choice in self.values if not choice.sealed or self.id == BOXES)

    @cached_property
    def _by_word(self) -> Mapping[str, Choice]:
        labels = {_word(english(choice.label)): choice for choice in self.values}
        return labels | {_word(choice.value): choice for choice in self.values}

    def _named(self, typed: str) -> Choice | None:
        found = self._by_word.get(_word(typed))
        if found and slug(str(found.value)) == typed.strip().casefold():
            return found
        labels = {choice: english(choice.label) for choice in self.values}
        shared = sum(_word(label) == _word(typed) for label in labels.values()) > 1
        return named(typed, labels) or (None if shared else found)

    def find(self, raw: object) -> Choice:
        """The choice with this value or label, in any case or language, or the only one that a short name fits."""
        if type(raw) is float:
            raw = int(raw) if raw.is_integer() else str(raw)
        if type(raw) in (str, int) and (found := self.by_value.get(raw) or self._named(str(raw))):
            return found
        numbers = [value for value in self.by_value if isinstance(value, int)]
        if type(raw) is str and not raw.strip().lstrip("+-").isdigit():
            names = {choice: (choice.label, *choice.aliases) for choice in self.unsealed}
            sealed = {choice: [choice.label] for choice in self.values if choice not in names}
            meant = meant_in_any_language(raw, names, sealed)
            if len(meant) == 1:
                return meant[0]
            if meant:
                either = one_of(quoted(choice.value) for choice in meant[:_MOST_OFFERED])
                raise Invalid(
                    msg(
                        "{field}: {value} fits more than one. Did you mean {others}?",
                        field=self.id,
                        value=quoted(raw),
                        others=either,
                    ),
                    self.id,
                )
        if reasons := meant_in_any_language(str(raw), {why: [name] for name, why in self.elsewhere.items()}):
            refusal = sentences(msg("{field} can't be {value} here.", field=self.id, value=quoted(raw)), reasons[0])
            raise Invalid(refusal, self.id, plain=reasons[0])
        unbroken = len(numbers) > 2 and len(self.values) == max(numbers) - min(numbers) + 1
        advice = hint(raw, (choice.value for choice in self.unsealed))
        if unbroken:
            advice = msg("Choose {minimum} to {maximum}.", minimum=min(numbers), maximum=max(numbers))
        given = quoted("null" if raw is None else raw)
        by_id, by_label = (msg("{field} can't be {value}.", field=name, value=given) for name in (self.id, self.label))
        raise Invalid(sentences(by_id, advice), self.id, plain=by_label)

    def _name(self, item: Any) -> Text:
        return self.by_value[item].label

    def _words(self) -> Text:
        words = [
            f"{each.value} ({english(each.label)})" if is_own(each.value) else str(each.value) for each in self.unsealed
        ]
        return with_commas([*words, NONE] if self.nullable else words)

    def _number(self, value: object) -> int:
        return 0 if value is None else self.by_value[value].number

    def _spell_one(self, value: object, usual: object = None) -> str:
        """Its number is XORed with that of the `usual` value."""
        if is_own(value):
            return spell_own_for_number(str(value), self.bits)
        return spell_number(self._number(value) ^ self._number(usual), self.bits)

    def _unspell_one(self, reader: BitReader, within: object, usual: object = None) -> str | int | None:
        number = reader.number_or_own(self.bits)
        if isinstance(number, str):
            return number
        number ^= self._number(usual)
        if number == 0 and self.nullable:
            return None
        for choice in self.values:
            if choice.number == number and choice.within in ("", within) and not is_own(choice.value):
                return choice.value
        raise reader.unknown()


@dataclass(frozen=True)
class One(Listing):
    """One of `values`."""

    kind = "one"
    null_label = msg("None")

    default: str | int | None = None

    @property
    def start(self) -> str | int | None:
        return self.default

    @property
    def takes(self) -> Text:
        return self._words()

    def read(self, raw: object, rolling: bool = False) -> str | int | None:
        # What qualifies another option may be null along with it.
        if _is_null(raw) and (self.nullable or self.parent):
            return None if self.nullable else self.default
        return self._read_value(raw)

    def _read_value(self, raw: object) -> str | int:
        return self.find(raw).value

    def spell(self, choices: Choices) -> str:
        return self._spell_one(choices[self.id], self.default)

    def unspell(self, reader: BitReader, earlier: Choices) -> str | int | None:
        return self._unspell_one(reader, earlier.get(self.parent), self.default)


@dataclass(frozen=True)
class Limit(One):
    """A limit on a roll. Any whole number will do, and `values` are those that the form offers."""

    null_label = msg("No limit")

    upper: bool = False

    def _read_value(self, raw: object) -> int:
        return whole(raw, self.id, -999, 999)


@dataclass(frozen=True)
class Several(Listing):
    """Any of `values`, kept in declared order."""

    kind = "set"

    default: tuple[str | int, ...] = ()

    @property
    def start(self) -> list[Any]:
        return list(self.default)

    @property
    def takes(self) -> Text:
        return msg("a list of {values}", values=self._words())

    def read(self, raw: object, rolling: bool = False) -> list[Any]:
        given = {self.find(item).value for item in _items(raw, self.id)}
        return [value for value in self.by_value if value in given]

    def spell(self, choices: Choices) -> str:
        return spell_number(self._mask(choices[self.id]) ^ self._mask(self.default), self.bits)

    def unspell(self, reader: BitReader, earlier: Choices) -> list[str | int]:
        mask = reader.number(self.bits) ^ self._mask(self.default)
        chosen = [choice.value for choice in self.values if mask >> choice.number & 1]
        if len(chosen) != mask.bit_count():
            raise reader.unknown()
        return chosen

    def _mask(self, values: Sequence[object]) -> int:
        return sum(1 << self._number(value) for value in values)


@dataclass(frozen=True)
class Bans(Several):
    """Values of a game's options that a roll must not pick."""

    bans = True

    by_option: Mapping[str, Mapping[str, str]] | None = None
    """Where two options may have different things of one id: the value here that stands for each of theirs."""

    def ban_of(self, option_id: str, value: object) -> object:
        return value if self.by_option is None else self.by_option.get(option_id, {}).get(str(value))


@dataclass(frozen=True)
class Places(Listing):
    """Up to `most` of `values`, in the order given."""

    kind = "list"

    most: int
    per_player: bool = False
    """The form shows one place for each player."""
    dealing: Text = ""
    """If each player may be dealt three to pick from: the words of the button that does it."""
    fewest: int | None = None
    """If players may choose how many there are. A roll then has just as many as a list that it is given."""

    @property
    def start(self) -> list[Any]:
        return []

    @property
    def takes(self) -> Text:
        return msg("a list of {values}", values=self._words())

    def read(self, raw: object, rolling: bool = False) -> list[object]:
        return [self._read_place(item, rolling) for item in _items(raw, self.id, self.most)]

    def _read_place(self, raw: object, rolling: bool) -> object:
        if _is_null(raw) and (self.nullable or rolling):
            return NONE if rolling and self.nullable and _word(raw or "") == NONE else None
        return self.find(raw).value

    def spell(self, choices: Choices) -> str:
        if not (places := choices[self.id]):
            return "0"
        length = "10" if len(places) == self._usual_length(choices) else "11" + spell_number(len(places), 3)
        return length + "".join(map(self._spell_one, places))

    def unspell(self, reader: BitReader, earlier: Choices) -> list[object]:
        if not reader.bit():
            return []
        length = reader.number(3, self.most) if reader.bit() else self._usual_length(earlier)
        if not isinstance(length, int):
            raise reader.unknown()
        parents = earlier[self.parent] if self.parent else []
        return [self._unspell_one(reader, parents[n] if n < len(parents) else None) for n in range(length)]

    def _usual_length(self, choices: Choices) -> object:
        return len(choices[self.parent]) if self.parent else choices.get("players", 0)


def per_player(options: Sequence[Option]) -> list[Places]:
    """Those that have a place for each player."""
    return [option for option in options if isinstance(option, Places) and option.per_player]


def _word(raw: object) -> str:
    text = str(raw).strip()
    return text if text.startswith("-") else slug(text)


def _is_null(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and raw.strip().casefold() in ("", "null", NONE))


def _items(raw: object, name: str, most: int | None = None) -> Sequence[object]:
    items = [] if _is_null(raw) else raw.split(",") if isinstance(raw, str) else raw
    if not isinstance(items, list | tuple):
        raise Invalid(msg("{field} must be a list, not {value}.", field=name, value=quoted(raw)), name)
    if most is not None and len(items) > most:
        raise Invalid(
            msg("{field} takes {most} at most, not {length}.", field=name, most=most, length=len(items)), name
        )
    return items


def read_choices(options: Sequence[Option], raw: Choices, rolling: bool = False) -> dict[str, Any]:
    """Checks each given value by itself. What is left out stays left out."""
    known = {option.id: option for option in options}
    for name in raw:
        if name not in known:
            raise Invalid(sentences(msg("There is no option {name}.", name=quoted(name)), hint(name, known)), name)
    return {name: known[name].read(value, rolling) for name, value in raw.items()}


def with_defaults(options: Sequence[Option], given: Choices) -> dict[str, Any]:
    return {option.id: given.get(option.id, option.start) for option in options}


def _in_code_order(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.added)


def spell_choices(options: Sequence[Option], choices: Choices) -> str:
    return "".join(option.spell(choices) for option in _in_code_order(options))


def unspell_choices(options: Sequence[Option], reader: BitReader) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for option in _in_code_order(options):
        found[option.id] = option.unspell(reader, found)
    reader.end()
    return {option.id: found[option.id] for option in options}
