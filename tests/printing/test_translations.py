"""In each shipped language, every printable is whole, has the English one's figures, and is fit to print.

The languages share the printables. With EVERY_LANGUAGE=1 each tries them all, and with WHOLE_KITS=1 every box's cards.
"""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from html import unescape
from itertools import product
from unittest import mock

import pytest

from companion import languages
from companion.engine.messages import ENGLISH, Language, Message, sentences
from companion.printing import html, orders
from companion.printing.cards import faces
from tests.printing.reading import assert_fit_to_print, assert_poker_cards, letters, missing
from tests.printing.samples import CATALOG, GAMES, extreme, most_pages, printed, wording
from tests.printing.test_languages import order_of
from tests.support.wording import EVERY_LANGUAGE, SHIPPED, figures_in, noting_gaps, share_of

_WORD = re.compile(r"[^\W\d_]+")
_PDFS = (("spirit-island", "sheet"), ("runewars", "cards"), ("sylvion", "tracker"), ("edge-dawnfall", "deck"))
_PDFS += (("forbidden-island", "kit"), ("spirit-island", "tent"))
EVERY_PRINTABLE = list(product(GAMES, orders.PRINTABLES))


def shared(cases):
    every = [(code, *case) for code in SHIPPED for case in share_of(code, cases)]
    return pytest.mark.parametrize(("code", "game_id", "printable"), every)


def ordered(code, game_id, printable):
    """The largest setup, on the shorter paper."""
    return order_of(printable, CATALOG.game(game_id), extreme(game_id, "largest"), "letter", code)


def texts_on(pieces):
    """A foot is left out. It numbers the cards, and shortens a title that stands whole above."""
    for piece in (piece for piece in pieces if "foot" not in piece.classes.split()):
        yield " ".join(part for line in piece.lines for part in line if part)
        yield from map(unescape, re.findall(r"<text[^>]*>([^<]*)<", piece.svg))
        yield from texts_on(piece.children)


def figures_on(pages):
    return Counter(figures_in(" ".join(texts_on(pages))))


@contextmanager
def noting_what_is_rendered():
    """Gives the whole words, and the figures that a translation has where its English has a word, such as "twice"."""
    words, spelt, render = set(), set(), Language.render

    def noted(language, text, *escape):
        if isinstance(text, Message):
            spelt.update(Counter(figures_in(language.template(text))) - Counter(figures_in(ENGLISH.template(text))))
        words.update(_WORD.findall(shown := render(language, text, *escape)))
        return shown

    with mock.patch.object(Language, "render", noted):
        yield words, spelt


def with_room(order):
    """Its pages if nothing had to be left out or carried over, which longer words would do in other places."""
    entries = tuple(replace(entry, setup=replace(entry.setup, sheet_pages=99)) for entry in order.entries)
    with mock.patch.object(faces, "room_under", lambda head: 10_000):
        pages = html.pages(replace(order, entries=entries))
    # A booklet's contents give the numbers of pages.
    return pages[1:] if order.printable == "booklet" else pages


def without_fillers(kit):
    """A filler is a reminder that a card takes only if it has room to spare."""
    cards = tuple(replace(chosen, card=replace(chosen.card, fillers=())) for chosen in kit.selection.cards)
    return replace(kit, selection=replace(kit.selection, cards=cards))


def must_say(order):
    if order.printable == "deck":
        return (sentences(each.label, each.value) for entry in order.entries for each in entry.setup.headlines)
    return wording(order.entries[0].setup) if order.printable in ("sheet", "cards") else ()


@shared(EVERY_PRINTABLE)
def test_a_printable_is_whole_and_has_the_english_ones_figures(code, game_id, printable):
    original = ordered("en", game_id, printable)
    with noting_gaps() as gaps, noting_what_is_rendered() as (words, spelt):
        pages = html.pages(order := ordered(code, game_id, printable))
        ours = figures_on(with_room(order))
    assert gaps == set()

    theirs = figures_on(with_room(original))
    assert theirs - ours == {}
    assert set(ours - theirs) <= spelt
    if printable == "kit":
        assert figures_on(with_room(without_fillers(original))) - figures_on(pages) == {}

    texts = list(texts_on(pages))
    assert [text for text in texts if text.endswith("…")] == []
    # A code or an address may be broken over lines.
    codes = {word for word in _WORD.findall(" ".join(texts)) if word.isupper()}
    assert set(_WORD.findall(" ".join(texts))) - words - codes == set(), "These are halves of words."
    if printable == "sheet":
        assert len(pages) <= most_pages(order.entries[0].setup) + 1
    # A pile that is pictured is named only within its step's sentence, perhaps with no capital.
    said = (languages.find(code).render(text).casefold() for text in must_say(order))
    assert missing(said, " ".join(texts).casefold()) == []


@shared(EVERY_PRINTABLE if EVERY_LANGUAGE else _PDFS)
def test_a_pdf_is_fit_to_print_and_its_accents_can_be_read_back(code, game_id, printable):
    result = printed(order := ordered(code, game_id, printable))
    for page in result.pages:
        assert_fit_to_print(page, "letter", margin=4.5)
    if printable in ("cards", "deck"):
        assert_poker_cards(result.pages[0])
    accented = {word for word in _WORD.findall(" ".join(texts_on(html.pages(order)))) if not word.isascii()}
    read = letters(result.text)
    assert {word for word in accented if word not in read} == set()
