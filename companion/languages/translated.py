"""Languages other than plain English. Babel knows their lists and numbers.

A game's printed names are kept apart from the other words, since a player may read one language and own a box in
another. A translation names one as `⟦Name⟧`, or outside that game's own words as `⟦game-id:Name⟧`.
"""

from collections.abc import Mapping
from gettext import c2py
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from companion.engine.messages import ENGLISH, Language, Message
from companion.languages.catalogs import REFERENCE, Words, key_of, words_of
from companion.languages.files import PSEUDO
from companion.languages.pseudo import accented

EVERY_GAME = "*"
_NO_WORDS = Words({}, {}, {}, (), "n != 1")


def _words(code: str) -> Words:
    return _NO_WORDS if code == ENGLISH.code else words_of(code)


class Translated(Language):
    """A template that the catalog lacks, such as one stored by an earlier release, is shown in English."""

    def __init__(self, code: str, tag: str, boxes: Mapping[str, str]) -> None:
        """`boxes` has the language of each game's names, where that is not `code`."""
        self.code, self.tag, self._words = code, tag, _words(code)
        self._names = {game: _words(box).names for game, box in {EVERY_GAME: code, **boxes}.items()}
        self._locale = None if code in (ENGLISH.code, PSEUDO) else Locale.parse(code, sep="-")
        self._form_for = c2py(self._words.plural_rule)
        if self._words.for_scripts:
            self.for_scripts = self._for_scripts()

    def _for_scripts(self) -> dict[str, object]:
        """A page may evaluate no rule for plurals, so it is given that rule's answers."""
        words = self._words
        return {
            "words": {key: words.texts[key] for key in words.for_scripts if key in words.texts},
            "plurals": {key: words.plurals[key] for key in words.for_scripts if key in words.plurals},
            "forms": "".join(str(self._form_for(count)) for count in range(200)),
        }

    def _printed(self, game: str, name: str) -> str | None:
        return self._names.get(game, self._names[EVERY_GAME]).get(key_of(name, game))

    def template(self, message: Message) -> str:
        key, count = key_of(message.template, message.context), dict(message.values).get("count")
        if message.plural:
            forms = self._words.plurals.get(key)
            found = forms[self._form_for(count)] if forms and isinstance(count, int) else None
        else:
            found = self._printed(message.context, message.template) or self._words.texts.get(key)
        if found is None:
            return super().template(message)
        return REFERENCE.sub(lambda name: self._printed(name[1] or message.context, name[2]) or name[2], found)

    def listed(self, items: list[str], joint: Literal["and", "or"]) -> str:
        if self._locale:
            return format_list(items, "standard" if joint == "and" else "or", self._locale)
        return f"{', '.join(items[:-1])} {accented(joint) if self.code == PSEUDO else joint} {items[-1]}"

    def grouped(self, number: int) -> str:
        return format_decimal(number, locale=self._locale) if self._locale else super().grouped(number)
