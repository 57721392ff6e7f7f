"""Checks a file's texts: that their braces name something, and how long they are once those are filled in."""

from collections.abc import Callable, Iterator

from companion.engine.content.places import PLACEHOLDER, filled
from companion.engine.errors import hint, quoted
from companion.engine.messages import Message, msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.braces import LONGEST_TEXT, MOST_TEXT, about_each, about_player
from companion.games.declarative.file.faults import NameIndex, fault
from companion.games.declarative.file.shapes import EACH, PLAYER
from companion.games.declarative.reading.matches import MatchReader
from companion.games.declarative.reading.spans import Spans

_LONGEST_NUMBER, _LONGEST_NAME = 5, 80


class TextChecker:
    def __init__(
        self, spans: Spans, matches: MatchReader, stored: bool, too_much: Callable[[str, Message, str], None]
    ) -> None:
        self.design, self._spans, self._matches = spans.design, spans, matches
        self._stored, self._too_much = stored, too_much
        self._longest: dict[str, int] = {}
        self.filled = 0
        """Characters in the texts so far, with every brace at its longest."""

    def _length(self, meant: str) -> int:
        if meant not in self._longest:
            key, _, attribute = meant.partition(".")
            values = self.design.values.get(key, {}).values()
            longest = max((len(str(value.get(attribute or "name", ""))) for value in values), default=_LONGEST_NUMBER)
            self._longest[meant] = (longest + len(" and ")) * self._spans.most_picked(key)
        return self._longest[meant]

    def _in_braces(self, name: str) -> str | None:
        each = self._spans.each
        has_player = each and PLAYER in each.names
        return (about_player(self.design, name) if has_player else None) or self.design.in_braces(name)

    def _braceable(self) -> Iterator[str]:
        """All that may stand in braces here."""
        each = self._spans.each
        yield from (*self.design.placeholders.written.values(), *self.design.references.written.values())
        if each:
            yield from (f"{EACH}.{name}" for key in each.keys for name in self.design.pools[key].attributes)
        if each and PLAYER in each.names:
            yield from (f"{PLAYER}.{pick.name}" for pick in self.design.picks if pick.per_player)

    def check(self, text: str, path: str, field: str = "") -> str:
        """A stored file was accepted once, so nothing in its texts refuses it now."""
        each, length = self._spans.each, len(text)
        for name in PLACEHOLDER.findall(text):
            if each and (attribute := about_each(name)):
                self._matches.attribute(attribute, each.keys, field or path, ["name"])
                length += max((len(str(table.get(attribute, ""))) for table in each.tables), default=0)
            elif each and slug(name) in each.names:
                length += _LONGEST_NAME
            elif (meant := self._in_braces(name)) is not None:
                length += self._length(meant)
            elif NameIndex.of(self.design.group_ids).get(name) and not self._stored:
                cause = msg(
                    "{field}: everyone reads this text, so {name} can't stand in braces. Use tell for what some "
                    "players learn, and a marker for what all may see."
                )
                raise fault(path, filled(cause, name=quoted(name)), field)
            elif not self._stored:
                advice = hint(name, dict.fromkeys(self._braceable()))
                unknown = msg("{field}: {name} in braces is not an option, pick, figure or counter.", name=quoted(name))
                raise fault(path, unknown, field, advice)
        self.filled += length * (each.times if each else 1)
        if self.filled > MOST_TEXT:
            cause = msg("{field}: with their braces filled in, the texts pass the limit of {most:,} characters.")
            self._too_much(path, filled(cause, most=MOST_TEXT), field)
        if length > LONGEST_TEXT:
            cause = msg("{field}: with its braces filled in, a text passes the limit of {most:,} characters.")
            self._too_much(path, filled(cause, most=LONGEST_TEXT), field)
        return text
