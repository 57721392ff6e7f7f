"""Messages: how they are rendered and stored, and how a catalog translates them."""

import json
import re
from fractions import Fraction

import pytest
from markupsafe import Markup, escape

from companion import languages
from companion.cli import main
from companion.engine.errors import Invalid
from companion.engine.messages import (
    ENGLISH,
    Message,
    all_of,
    english,
    in_order,
    msg,
    nmsg,
    one_of,
    percent,
    pmsg,
    restore_text,
    sentences,
    with_commas,
)
from companion.engine.tables.table import dumps
from companion.languages.extraction import TEMPLATES, gathered, written
from companion.languages.pseudo import accented
from tests.support.wording import english_in, noting_gaps, only_catalogs, pseudo

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} karta"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"

msgctxt "verb"
msgid "Set"
msgstr "Ustaw"

msgid "{who} took {what}."
msgstr "{what} bierze {who}."
"""


def cards(count):
    return nmsg("{count} card", "{count} cards", count)


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        (all_of(["A", "", "B", cards(1)]), "A, B and 1 card"),
        (one_of(["A", cards(0)]), "A or 0 cards"),
        (in_order(["A", "B", "C"]), "A, B then C"),
        (sentences("", with_commas([])), ""),
        (msg("{up:+} {down:+} {many:,}", up=2, down=-3, many=12000), "+2 -3 12,000"),
        (msg("{name} has {count}.", name="{count} {0.__class__}", count=3), "{count} {0.__class__} has 3."),
        (Message("Braces {stay} in a text with no values."), "Braces {stay} in a text with no values."),
        (
            with_commas(map(percent, (Fraction(0), Fraction(1, 300), Fraction(1, 3), Fraction(299, 300)))),
            "0%, <1%, 33%, >99%",
        ),
        (with_commas(percent(Fraction(eighths, 8)) for eighths in (1, 3, 5, 7)), "13%, 38%, 63%, 88%"),
    ],
)
def test_a_text_reads_the_same_after_it_is_stored(text, reads):
    assert english(text) == reads
    assert restore_text(json.loads(dumps(text))) == text


def test_in_a_page_only_markup_is_not_escaped():
    text = msg("<{name}> & {link}", name=all_of(["<i>", "Bo"]), link=Markup("<a>here</a>"))
    assert ENGLISH.render(text, escape) == "&lt;&lt;i&gt; and Bo&gt; &amp; <a>here</a>"


def test_a_language_is_one_catalog(tmp_path):
    with only_catalogs(tmp_path, pl=POLISH):
        render = languages.find("PL").render
    assert [render(cards(count)) for count in (1, 2, 5, 22)] == ["1 karta", "2 karty", "5 kart", "22 karty"]
    assert render(msg("{who} took {what}.", who=all_of(["Ann", "Bo"]), what=cards(5))) == "5 kart bierze Ann i Bo."
    assert [render(text) for text in (pmsg("verb", "Set"), msg("Set"), "{count} card")] == [
        "Ustaw",
        "Set",
        "{count} card",
    ]
    assert render(msg("A wording that {who} has since changed.", who="Ann")) == "A wording that Ann has since changed."


def test_the_tests_notice_what_a_catalog_lacks(tmp_path):
    with only_catalogs(tmp_path, pl=POLISH), noting_gaps() as gaps:
        languages.find("pl").render(sentences(cards(2), msg("Set"), Message("+1"), english(msg("Back"))))
    assert gaps == {("pl", "", "Set")}


def test_the_commands_help_and_its_usual_refusals_are_translated(capsys):
    def said(*words):
        with pytest.raises(SystemExit):
            main([*words, "--lang", languages.PSEUDO])
        return "".join(capsys.readouterr())

    assert not re.search("usage|positional|options:|show this|show program", said("--help"))
    assert not re.search("required|argument|invalid", said("setup") + said("serve", "--port=x") + said("dance"))


@pytest.mark.parametrize("code", ["tlh", "../messages", ""])
def test_an_unknown_language_is_refused(code):
    with pytest.raises(Invalid) as refusal:
        languages.find(code)
    assert refusal.value.field == "lang"


def test_the_pseudo_language_is_accented_and_two_fifths_longer():
    plain = "Shuffle the deck, then draw two cards"
    assert english_in(accented(plain)) == []
    assert len(accented(plain)) == pytest.approx(1.4 * len(plain), abs=1)
    assert english_in(pseudo().render(msg("Shuffled {pile}.", pile="My pile"))) == ["My", "pile"]
    assert english_in(pseudo().render(Message("Never gathered."))) == ["Never", "gathered"]


def test_the_list_of_templates_is_up_to_date():
    is_fresh = TEMPLATES.read_bytes() == written(gathered())
    assert is_fresh, "Run bin/messages."
