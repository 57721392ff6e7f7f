"""An action's arguments. One that is missing becomes a question, which a page asks and then sends again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, Literal

from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Text, msg, sentences, with_commas
from companion.engine.text.ids import named
from companion.engine.text.other_names import exactly
from companion.engine.text.parsing import line, truth, whole

_LATER = "then:"


@dataclass(frozen=True)
class Answer:
    value: str | int
    label: Text
    tone: str = ""
    detail: Text = ""
    """Shown under the label of a button, and searched with it."""
    icon: str = ""
    """On its button, in place of its tone's shape."""


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    kind: Literal["choice", "number", "text", "flag", "consent"] = "number"
    """A consent is a flag that must be true: one button, with the label."""
    answers: tuple[Answer, ...] = ()
    """All that a choice may be, or one-tap suggestions for a number or a text."""
    minimum: int = 0
    maximum: int = 999
    """The largest number, or the longest text."""
    start: str | int | bool | None = None
    """What the form shows at first."""
    optional: bool = False
    """May be left out, and is then None. A question with only optional fields is never asked."""
    searched: bool = False
    """A choice among many names: a phone narrows them as the player types."""

    def read(self, raw: object) -> Any:
        """A refusal names the argument for a program, and has plain words for a player."""
        try:
            return self._checked(raw)
        except Invalid as fault:
            raise Invalid(fault.message, fault.field, plain=self._advice(raw)) from None

    def _advice(self, raw: object) -> Text:
        if self.kind == "number":
            return msg("Give a whole number from {least} to {most}.", least=self.minimum, most=self.maximum)
        if self.kind != "text":
            return msg("That is no longer one of the choices.")
        if not str(raw).strip():
            return msg("Fill in {label}.", label=quoted(self.label))
        return msg("{label} takes plain text of up to {most} characters.", label=quoted(self.label), most=self.maximum)

    def _checked(self, raw: object) -> Any:
        if self.kind == "number":
            return whole(raw, self.name, self.minimum, self.maximum)
        if self.kind == "flag":
            return truth(raw, self.name)
        if self.kind == "consent":
            if not truth(raw, self.name):
                raise Invalid(msg("{field} must be true for this to be done.", field=self.name), self.name)
            return True
        if self.kind == "text":
            text = line(raw, self.name, self.maximum)
            if len(text) < self.minimum:
                raise Invalid(msg("{field} must not be empty.", field=self.name), self.name)
            return text
        typed = str(raw)
        exact = (answer for answer in self.answers if str(answer.value) == typed)
        labels = {answer: answer.label for answer in self.answers if isinstance(raw, str)}
        if found := next(exact, None) or named(typed, labels):
            return found.value
        if len(printed := exactly(typed, {answer: [label] for answer, label in labels.items()})) == 1:
            return printed[0].value
        advice = hint(raw, (answer.value for answer in self.answers))
        raise Invalid(
            sentences(msg("{field} can't be {value} here.", field=self.name, value=quoted(raw)), advice), self.name
        )


class Ask(Invalid):
    """The action needs more. Nothing has changed. `notes` are what to know first: sentences, each with any list."""

    def __init__(
        self, title: Text, fields: Sequence[Field], notes: Mapping[Text, Sequence[Text]] | None = None
    ) -> None:
        needed = next(field for field in fields if not field.optional)
        values = with_commas(str(answer.value) for answer in needed.answers if needed.kind == "choice")
        request = msg("Give {field}.", field=needed.name)
        if values:
            request = msg("Give {field}: one of {values}.", field=needed.name, values=values)
        self.notes = notes or {}
        told = (text for note, items in self.notes.items() for text in (note, *items))
        super().__init__(sentences(title, *told, request), needed.name)
        self.title = title
        self.fields = tuple(fields)

    @property
    def errors(self) -> dict[str, list[Text]]:
        needed = (field for field in self.fields if not field.optional)
        errors: dict[str, list[Text]] = {field.name: [msg("{label}: missing.", label=field.label)] for field in needed}
        return errors | super().errors


def _is_among(given: object, answers: Sequence[Answer]) -> bool:
    labels = {answer: answer.label for answer in answers}
    typed = str(given).removeprefix(_LATER)
    return any(answer.value == typed for answer in answers) or named(typed, labels) is not None


class Arguments:
    """What came with an action. Read all you need before turning up a dealt card, or a refusal could leak it."""

    def __init__(self, given: Mapping[str, object], spare_cards: bool = False) -> None:
        """With `spare_cards`, ids of cards that the action has no use for are passed over."""
        self._given, self._spare_cards = given, spare_cards
        self._read: set[str] = set()
        self._unnamed: set[str | int] = set()
        """The certain cards passed over since the last that was named."""
        cards = given.get("cards", [])
        if not isinstance(cards, list):
            raise Invalid(msg("cards must be a list of card ids."), "cards")
        self._card_field = "cards" if "card" not in given else "card"
        self._cards = ([given["card"]] if given.get("card") is not None else []) + cards

    def ask(self, title: Text, *fields: Field) -> dict[str, Any]:
        """The checked values of `fields`. Raises `Ask`, for those not given, if a needed one is among them."""
        self._read.update(field.name for field in fields)
        absent = [field for field in fields if self._given.get(field.name) is None]
        found = {field.name: None if field in absent else field.read(self._given[field.name]) for field in fields}
        if any(not field.optional for field in absent):
            raise Ask(title, absent)
        return found

    def choice(self, name: str, question: Text, answers: Sequence[Answer]) -> Any:
        return self.ask(question, Field(name, question, "choice", tuple(answers)))[name]

    def number(self, name: str, question: Text, minimum: int = 0, maximum: int = 999) -> int:
        return int(self.ask(question, Field(name, question, minimum=minimum, maximum=maximum))[name])

    def optional(self, field: Field) -> Any:
        """The checked value, or None. Never asks."""
        self._read.add(field.name)
        return None if self._given.get(field.name) is None else field.read(self._given[field.name])

    def skip(self, *names: str) -> None:
        """Accepts these unread, for an action that is tried again from what it noted in `Draft.recalled`."""
        self._read.update(names)

    def card(self, question: Text, answers: Sequence[Answer], needed: bool = True) -> str | None:
        """The next of the ids in `card` or `cards`."""
        # A card that is certain may go unnamed, and then the next id is for a later card.
        certain = {"id": str(answers[0].value), "label": answers[0].label} if len(answers) == 1 and not needed else {}
        if self._spare_cards and not certain:
            self._cards = list(dropwhile(lambda given: not _is_among(given, answers), self._cards))
        if self._cards and (not certain or named(str(self._cards[0]), certain) is not None):
            given, self._unnamed = self._cards.pop(0), set()
            given = given.removeprefix(_LATER) if isinstance(given, str) else given
            return str(Field(self._card_field, question, "choice", tuple(answers)).read(given))
        if needed:
            # Sent back as it is, such an answer would be taken for the certain card, and be asked for again.
            offered = (replace(a, value=f"{_LATER}{a.value}") if a.value in self._unnamed else a for a in answers)
            raise Ask(question, [Field("cards", question, "choice", tuple(offered))])
        if certain:
            self._unnamed.add(answers[0].value)
        return None

    def finish(self) -> None:
        """Refuses what nothing read, so that a mistyped argument is never silently ignored."""
        if self._cards and not self._spare_cards:
            raise Invalid(
                msg("This action has no use for the card {card}.", card=quoted(self._cards[0])), self._card_field
            )
        for name in self._given.keys() - self._read - {"card", "cards"}:
            raise Invalid(
                sentences(msg("This action takes no {field}.", field=quoted(name)), hint(name, sorted(self._read))),
                name,
            )
