"""Game facts that no source settles, and the option in which players give their own values."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Text, msg, one_of, pmsg, sentences, with_commas
from companion.engine.setups.code_bits import BitReader, spell_number, spell_text
from companion.engine.setups.options import Choice, Choices, One, Option
from companion.engine.text.parsing import line, whole

LONGEST_FACT = 160
STANDINGS: Mapping[str, Text] = {
    "inferred": pmsg("a fact is", "inferred"),
    "recalled": pmsg("a fact is", "recalled"),
    "disputed": pmsg("a fact is", "disputed"),
    "unknown": pmsg("a fact is", "unknown"),
}
"""As they are printed in brackets beside a fact."""


@dataclass(frozen=True)
class Fact(ABC):
    kind: ClassVar[str]

    id: str
    number: int
    """Stands for it in setup codes, for ever."""
    label: Text
    standing: Literal["inferred", "recalled", "disputed", "unknown"]
    note: Text
    default: int | str | None = None
    belongs_to: tuple[str, ...] = ()
    """The options that a player's value was entered for. It does not carry over when one of them changes."""
    lasting: bool = True
    """A shelf remembers a player's value. False for one that is of a single game, and not of the box."""

    @property
    def field(self) -> str:
        """Its name in a refusal, and on the command line."""
        return f"overrides.{self.id}"

    def value(self, choices: Choices) -> Any:
        return choices["overrides"].get(self.id, self.default)

    @property
    @abstractmethod
    def advice(self) -> Text:
        """A sentence that says which values it takes."""

    @abstractmethod
    def read(self, raw: object) -> int | str: ...

    @abstractmethod
    def spell(self, value: Any) -> str: ...

    @abstractmethod
    def unspell(self, reader: BitReader) -> object: ...


@dataclass(frozen=True, kw_only=True)
class NumberFact(Fact):
    kind = "number"

    minimum: int = 0
    maximum: int = 99

    @property
    def advice(self) -> Text:
        return msg(
            "{fact} takes a whole number from {minimum} to {maximum}.",
            fact=self.label,
            minimum=self.minimum,
            maximum=self.maximum,
        )

    def read(self, raw: object) -> int:
        return whole(raw, self.field, self.minimum, self.maximum)

    def spell(self, value: int) -> str:
        """Odd numbers stand for the negative ones."""
        return spell_number(2 * value if value >= 0 else -2 * value - 1, 5)

    def unspell(self, reader: BitReader) -> int:
        number = reader.number(5)
        return -(number + 1) // 2 if number % 2 else number // 2


class TextFact(Fact):
    kind = "text"

    @property
    def advice(self) -> Text:
        return msg("{fact} takes one line of up to {most} characters.", fact=self.label, most=LONGEST_FACT)

    def read(self, raw: object) -> str:
        return line(raw, self.field, LONGEST_FACT)

    def spell(self, value: str) -> str:
        return spell_text(value)

    def unspell(self, reader: BitReader) -> str:
        return reader.text()


@dataclass(frozen=True, kw_only=True)
class ChoiceFact(Fact):
    kind = "one"

    values: tuple[Choice, ...]
    brief: tuple[Text, ...] = ()
    """How each of `values` reads within a sentence, where that is not its label."""

    def worded(self, value: object) -> Text:
        words = self.brief or (choice.label for choice in self.values)
        return next((word for choice, word in zip(self.values, words, strict=True) if choice.value == value), "")

    @property
    def advice(self) -> Text:
        return msg("{fact} takes {values}.", fact=self.label, values=one_of(choice.label for choice in self.values))

    @property
    def _option(self) -> One:
        return One(self.field, self.label, self.values)

    def read(self, raw: object) -> int | str:
        return self._option.find(raw).value

    def spell(self, value: int | str) -> str:
        return self._option.spell({self.field: value})

    def unspell(self, reader: BitReader) -> object:
        return self._option.unspell(reader, {})


@dataclass(frozen=True)
class Overrides(Option):
    """Maps the ids of `facts` to the players' values."""

    kind = "facts"

    facts: tuple[Fact, ...]

    @property
    def start(self) -> dict[str, object]:
        return {}

    @property
    def takes(self) -> Text:
        return with_commas(fact.field for fact in self.facts) or msg("none")

    def read(self, raw: object, rolling: bool = False) -> dict[str, object]:
        if not isinstance(raw, Mapping):
            raise Invalid(msg("{field} must map a fact's id to your value.", field=self.id), self.id)
        known = [fact.id for fact in self.facts]
        for name in raw:
            if name not in known:
                raise Invalid(
                    sentences(msg("{field} has no fact {name}.", field=self.id, name=quoted(name)), hint(name, known)),
                    self.id,
                )
        return {fact.id: _read(fact, raw[fact.id]) for fact in self.facts if raw.get(fact.id) is not None}

    def spell(self, choices: Choices) -> str:
        values = choices[self.id]
        given = sorted((fact for fact in self.facts if fact.id in values), key=lambda fact: fact.number)
        return "".join("1" + spell_number(fact.number, 4) + fact.spell(values[fact.id]) for fact in given) + "0"

    def unspell(self, reader: BitReader, earlier: Choices) -> dict[str, object]:
        numbered, values = {fact.number: fact for fact in self.facts}, {}
        while reader.bit():
            if (fact := numbered.get(reader.number(4))) is None:
                raise reader.unknown()
            values[fact.id] = fact.unspell(reader)
        return values


def _read(fact: Fact, raw: object) -> int | str:
    try:
        return fact.read(raw)
    except Invalid as fault:
        raise Invalid(fault.message, fault.field, plain=fact.advice) from None


def overrides(*facts: Fact) -> Overrides:
    """The option that every game has, for its unconfirmed facts."""
    return Overrides("overrides", msg("Unconfirmed facts"), facts, common=False)
