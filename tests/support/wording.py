"""For tests that look at words: what a Message holds, and what the pseudo-language has left in English."""

import json
import os
import re
import shutil
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from html.parser import HTMLParser
from unittest import mock

from companion import languages
from companion.engine.content.translations import OWN_WORDS
from companion.engine.messages import ENGLISH, PLACE, Language, Message, Series
from companion.languages import catalogs, files
from companion.languages.translated import Translated

SHIPPED = sorted(path.stem for path in files.LOCALES.glob("*.po"))
"""The code of each language that has a catalog."""
EVERY_LANGUAGE = bool(os.environ.get("EVERY_LANGUAGE"))
"""Tries every case in every language, which takes minutes. Otherwise the languages share the cases."""
_SETUP_CODE = re.compile(r"\b[A-Z]{2}1(-[0-9A-Z]+)+")
_WORD = re.compile(r"[^\W\d_]+")


def messages_of(value):
    """Every Message in some records, outer ones first."""
    if isinstance(value, Message):
        yield value
        yield from messages_of([inner for _, inner in value.values])
    elif isinstance(value, Series):
        yield from messages_of(value.items)
    elif isinstance(value, dict):
        yield from messages_of([*value, *value.values()])
    elif isinstance(value, tuple | list):
        for item in value:
            yield from messages_of(item)
    elif is_dataclass(value):
        yield from messages_of([getattr(value, each.name) for each in fields(value)])


def values_of(value, place):
    """What fills each place of this name, in order. A test of a rule asserts these, and not the English."""
    return [inner for message in messages_of(value) for name, inner in message.values if name == place]


@contextmanager
def only_catalogs(folder, **texts):
    """The app has these `.po` files, by their languages' codes, in place of its own."""

    def forget():
        catalogs.words_of.cache_clear()
        languages._made.cache_clear()

    shutil.copy(files.source_of(files.PSEUDO), folder)
    for code, text in texts.items():
        (folder / f"{code}.po").write_text(text, encoding="utf-8")
    with mock.patch.object(files, "LOCALES", folder):
        forget()
        try:
            yield
        finally:
            forget()


def share_of(code, cases):
    """Those that this language tries: one at least."""
    cases, turn = list(cases), SHIPPED.index(code)
    return cases if EVERY_LANGUAGE else cases[turn % len(cases) :: len(SHIPPED)]


def pseudo():
    return languages.find(languages.PSEUDO)


def english_in(shown, allowed=()):
    """The words of some pseudo-language text that were never translated. `allowed` has users' own texts, and codes."""
    for text in sorted(allowed, key=len, reverse=True):
        shown = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", " ", shown)
    shown = _SETUP_CODE.sub(" ", shown)
    # A Roman numeral, or a label such as A6, is no word.
    return [word for word in _WORD.findall(shown) if word.isascii() and len(word) > 1 and word.strip("IVX")]


def figures_in(text):
    """Each number in a text, however its language groups the digits."""
    return re.findall(r"\d+", re.sub(r"(?<=\d)[,.\u00a0\u202f](?=\d{3}\b)", "", PLACE.sub("", text)))


class _Shown(HTMLParser):
    _ATTRIBUTES = ("aria-label", "aria-description", "title", "placeholder", "alt", "label")
    _NOT_WORDS = ("script", "style", "code", "kbd", "pre", "textarea")
    """These hold a program, an address, a code or a file."""

    def __init__(self):
        super().__init__()
        self.texts, self._within, self._depth = [], None, 0

    def handle_starttag(self, tag, attributes):
        self.texts += (value for name, value in attributes if name in self._ATTRIBUTES and value)
        self.texts += (text for name, value in attributes if name == "data-asks" for text in json.loads(value))
        is_marked = ("translate", "no") in attributes or (("lang", "en") in attributes and tag != "html")
        if not self._within and (tag in self._NOT_WORDS or is_marked):
            self._within = tag
        self._depth += tag == self._within

    def handle_endtag(self, tag):
        self._depth -= tag == self._within
        if not self._depth:
            self._within = None

    def handle_data(self, data):
        if not self._within and data.strip():
            self.texts.append(data.strip())


def read_on(page):
    """Each text that a person can see or hear in some HTML, unless it is marked as never translated or as English."""
    shown = _Shown()
    shown.feed(page)
    return shown.texts


@contextmanager
def noting_gaps():
    """Gives a set, which fills with each template that a reader gets in English because their catalog lacks it."""
    gaps, in_english = set(), Language.template

    def template(language, message):
        # `Translated` falls back on this method. English itself is still used for ids.
        is_ours = not message.context.startswith(OWN_WORDS)
        if language.code != ENGLISH.code and is_ours and _WORD.search(PLACE.sub("", message.template)):
            gaps.add((language.code, message.context, message.template))
        return in_english(language, message)

    with mock.patch.object(Language, "template", template):
        yield gaps


@contextmanager
def noting_messages():
    """Gives a set, which fills with each Message that is looked up in a catalog."""
    messages, look_up = set(), Translated.template

    def template(language, message):
        messages.add(message)
        return look_up(language, message)

    with mock.patch.object(Translated, "template", template):
        yield messages


def gaps_in_catalogs(messages):
    """Says them all in every shipped language, and gives what `noting_gaps` found."""
    with noting_gaps() as gaps:
        for language in map(languages.find, SHIPPED):
            for message in messages:
                language.render(message)
    return gaps
