"""Words as data. Whatever a player reads is a `Text`, which is put into the reader's language only as it is shown.

    msg("Drew {card} from {pile}.", card=face.name, pile=pile.name)
    nmsg("{count} card is left.", "{count} cards are left.", len(pile.cards))
    sentences(msg("{pile} is empty.", pile=pile.name), advice)

A Message is a whole sentence or a whole label. Its places take names, numbers and lists, never part of a sentence:
where the wording differs, write each sentence out. A plain `str` is never translated. It is for users' own words,
numbers, ids, and text that was stored before there were Messages.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, Literal, TypeVar

T = TypeVar("T")

Joint = Literal["and", "or", "comma", "dot", "slash", "space", "semicolon", "line"]


@dataclass(frozen=True)
class Message:
    template: str
    """In English, with each place in braces. `{by:+}` shows a number's sign, and `{most:,}` groups its digits."""
    values: "tuple[tuple[str, Text | int], ...]" = ()
    plural: str = ""
    """The template for when the value `count` is not 1."""
    context: str = ""
    """Tells translators which meaning a short template has, where English uses one word for several.

    A word from a game's data files has that game's id.
    """
    translations: tuple[tuple[str, str], ...] = ()
    """Those that a player's own file gives: a language's code in lower case, and the template in it."""

    def __str__(self) -> str:
        """So that a Message which is spliced by mistake is still readable. Under the tests this raises instead."""
        return english(self)


@dataclass(frozen=True)
class Series:
    """Several texts, to be joined as the reader's language joins them."""

    items: "tuple[Text, ...]"
    joint: Joint

    def __str__(self) -> str:
        return english(self)


Text = Message | Series | str


# The catalog is gathered from the calls of these three, so give them their templates as plain strings.
def msg(template: str, /, **values: Text | int) -> Message:
    return Message(template, tuple(values.items()))


def nmsg(singular: str, plural: str, count: int, /, **values: Text | int) -> Message:
    """One of two wordings, by `count`, which also fills the place `{count}`."""
    return Message(singular, (("count", count), *values.items()), plural)


def pmsg(context: str, template: str, /, **values: Text | int) -> Message:
    return Message(template, tuple(values.items()), context=context)


def _series(items: Iterable[Text], joint: Joint) -> Text:
    """Empty items are left out, so an empty series is as false as an empty string."""
    kept = tuple(item for item in items if item)
    if len(kept) > 1:
        return Series(kept, joint)
    return kept[0] if kept else ""


def all_of(items: Iterable[Text]) -> Text:
    """A, B and C."""
    return _series(items, "and")


def one_of(items: Iterable[Text]) -> Text:
    """A, B or C."""
    return _series(items, "or")


def with_commas(items: Iterable[Text]) -> Text:
    """A, B, C."""
    return _series(items, "comma")


def in_order(items: Iterable[Text]) -> Text:
    """A, B then C."""
    *earlier, last = list(items) or [""]
    return msg("{earlier} then {last}", earlier=with_commas(earlier), last=last) if earlier else last


def one_after_another(steps: Iterable[Text]) -> Text:
    """A, then B, then C."""
    return reduce(lambda earlier, last: msg("{earlier}, then {last}", earlier=earlier, last=last), steps)


def with_dots(*labels: Text) -> Text:
    """A · B · C."""
    return _series(labels, "dot")


def with_slashes(items: Iterable[Text]) -> Text:
    """A／B／C."""
    return _series(items, "slash")


def with_semicolons(items: Iterable[Text]) -> Text:
    """A; B; C, for items that have commas of their own."""
    return _series(items, "semicolon")


def on_lines(items: Iterable[Text]) -> Text:
    """Each on a line of its own."""
    return _series(items, "line")


def sentences(*whole: Text) -> Text:
    """Whole sentences, one after another."""
    return _series(whole, "space")


def copies(count: int, name: Text) -> Text:
    return msg("{count} × {name}", count=count, name=name)


def labelled(label: Text, value: Text | int) -> Text:
    return msg("{label}: {value}", label=label, value=value)


def numbered(number: int, name: Text) -> Text:
    return msg("{number}. {name}", number=number, name=name)


def dated(iso: str) -> Text:
    """2024-12-31, with its figures in the reader's order."""
    year, month, day = iso.split("-")
    return pmsg("a date in figures", "{year}-{month}-{day}", year=year, month=month, day=day)


def with_minus(number: int, form: str = "+d") -> str:
    """With a true minus sign, which is as wide as a plus."""
    return format(number, form).replace("-", "−")


def signed(number: int) -> str:
    """+1, 0 or −1."""
    return with_minus(number) if number else "0"


def percent(chance: Fraction) -> Text:
    """A half rounds up. Only what can't happen is 0%, and only what must is 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if chance and not rounded:
        return msg("<1%")
    return msg(">99%") if rounded == 100 and chance < 1 else msg("{number}%", number=rounded)


PLACE = re.compile(r"\{(\w+)(?::([+,]))?\}")
NAMED_PLAYER = "named_player_"
"""With a number, the value that takes the place of those words for a player, as in "Player 1 goes first"."""
_PLAYER = msg("Player {number}")
_SEPARATORS = {"comma": ", ", "dot": " · ", "slash": "／", "space": " ", "line": "\n"}
_SEMICOLON = pmsg("between the items of a list", "; ")


class Language:
    """English, which needs no catalog. `companion.languages` has the others."""

    code = "en"
    tag = "en"
    """With the language of each game's printed names, where that is another."""
    for_scripts: Mapping[str, object] | None = None
    """What `static/words.js` reads."""

    def template(self, message: Message) -> str:
        return message.plural if message.plural and dict(message.values)["count"] != 1 else message.template

    def own_template(self, message: Message) -> str:
        """From its own translations: this language's, or else that of the same language in another region."""
        code = self.code.lower()
        near = (each for other, each in message.translations if other.partition("-")[0] == code.partition("-")[0])
        return dict(message.translations).get(code) or next(near, "")

    def _with_named_players(self, template: str, values: Mapping[str, object]) -> str:
        """Makes a place of "Player 1", and of this language's words for that, if that player has a name."""

        def place(found: re.Match[str]) -> str:
            return f"{{{NAMED_PLAYER}{found[1]}}}" if NAMED_PLAYER + found[1] in values else found[0]

        for words in (_PLAYER.template, self.template(_PLAYER)):
            before, _, after = (
                r"\s".join(map(re.escape, re.split(r"\s", each))) for each in words.partition("{number}")
            )
            template = re.sub(rf"(?<!\w){before}([1-9][0-9]?){after}(?!\w)", place, template, flags=re.IGNORECASE)
        return template

    def listed(self, items: list[str], joint: Literal["and", "or"]) -> str:
        return f"{', '.join(items[:-1])} {joint} {items[-1]}"

    def grouped(self, number: int) -> str:
        return f"{number:,}"

    def render(self, text: Text, escape: Callable[[str], str] = str) -> str:
        """`escape` is given every template and every plain string, as for HTML."""
        if isinstance(text, Series):
            items = [self.render(item, escape) for item in text.items]
            if text.joint == "and" or text.joint == "or":
                return self.listed(items, text.joint)
            return (_SEPARATORS.get(text.joint) or self.template(_SEMICOLON)).join(items)
        if not isinstance(text, Message):
            return escape(text)
        template = (self.own_template(text) if text.translations else "") or self.template(text)
        values = dict(text.values)
        # Names are added last, so other Messages cost one look.
        if values and text.values[-1][0].startswith(NAMED_PLAYER):
            template = self._with_named_players(template, values)
        template = escape(template)

        def filled(place: re.Match[str]) -> str:
            value = values.get(place[1], place[0])
            if not isinstance(value, int):
                return self.render(value, escape)
            return self.grouped(value) if place[2] == "," else format(value, place[2] or "")

        return PLACE.sub(filled, template) if values else template

    def localized(self, record: T) -> T:
        """A copy of some records, tuples and mappings, in which every Text is a plain string of this language."""
        copy: Any = record
        if isinstance(record, Message | Series):
            copy = self.render(record)
        elif type(copy) in (tuple, list):
            copy = type(copy)(self.localized(item) for item in copy)
        elif isinstance(record, Mapping):
            copy = {self.localized(key): self.localized(value) for key, value in record.items()}
        elif is_dataclass(record) and not isinstance(record, type):
            copy = replace(record, **{each.name: self.localized(getattr(record, each.name)) for each in fields(record)})
        typed: T = copy
        return typed


class _AsWritten(Language):
    def own_template(self, message: Message) -> str:
        return ""


ENGLISH = Language()
AS_WRITTEN = _AsWritten()
"""English, but with a player's own words as they were written, even if their file translates them into English."""


def english(text: Text) -> str:
    """For what must not change with the reader: an id, a sort order, or a name that a program typed."""
    return AS_WRITTEN.render(text)


def stored_form(text: Message | Series) -> dict[str, object]:
    """For JSON. It holds the English template, so it can still be read when no catalog has that wording any more."""
    if isinstance(text, Series):
        return {"join": text.joint, "items": text.items}
    rest = {"with": dict(text.values), "plural": text.plural, "context": text.context, "in": dict(text.translations)}
    return {"say": text.template, **{name: value for name, value in rest.items() if value}}


def restore_text(data: Any) -> Text:
    """From JSON that this app wrote. A Text that was never stored comes back as it is."""
    if not isinstance(data, dict):
        text: Text = data
        return text
    if "join" in data:
        return Series(tuple(map(restore_text, data["items"])), data["join"])
    values = tuple((name, restore_text(value)) for name, value in data.get("with", {}).items())
    translations = tuple(data["in"].items()) if "in" in data else ()
    return Message(data["say"], values, data.get("plural", ""), data.get("context", ""), translations)
