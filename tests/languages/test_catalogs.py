"""Each shipped language is whole, and keeps the English's places and figures. `bin/messages` keeps it up to date."""

import re
from collections import Counter
from functools import cache
from io import StringIO

import pytest
from babel.messages.pofile import read_po

from companion import languages
from companion.catalog import builtin
from companion.engine.messages import PLACE, with_semicolons
from companion.languages import files
from companion.languages.catalogs import NAME, REFERENCE, SCRIPTS, read
from companion.languages.updating import forms, names_referred_to, updated
from tests.support.wording import SHIPPED, figures_in

A_ROUND = "a player's word for a round"
"""In this context, `{Word}` and `{word}` are one place, since German capitalises every noun."""


@cache
def templates():
    """test_messages.py shows that this file is up to date."""
    return read(files.source_of(files.PSEUDO))


def places_in(text, context):
    text = text.replace("{Word}", "{word}") if context.startswith(A_ROUND) else text
    return {found[0] for found in PLACE.finditer(text)}


def wording_faults(entry):
    english, context = forms(entry.id), entry.context or ""
    places = [places_in(each, context) for each in english]
    # Languages divide the numbers among their forms differently, so each form needs what both English ones have.
    counts = {"{count}", "{count:,}"} if entry.pluralizable else set()
    figures = [Counter(figures_in(each)) for each in english]
    for text in forms(entry.string):
        given = places_in(text, context)
        if differing := (given - (places[0] | places[-1] | counts)) | ((places[0] & places[-1]) - counts - given):
            yield f"places differ: {' '.join(sorted(differing))}"
        if any(PLACE.sub("", text).count(brace) > PLACE.sub("", english[-1]).count(brace) for brace in "{}"):
            yield "a brace is no part of a place"
        if lacking := (figures[0] & figures[-1]) - Counter(figures_in(text)):
            yield f"lacks the figure {' '.join(lacking)}"
    if entry.pluralizable and (unused := places[-1] - places_in(" ".join(forms(entry.string)), context)):
        yield f"no form has {' '.join(sorted(unused))}"


def reference_faults(entry):
    for text in forms(entry.string):
        if re.search("[⟦⟧]", REFERENCE.sub("", text)):
            yield "a reference is malformed"
        for game, name in REFERENCE.findall(text):
            if (game or entry.context) not in builtin.prefixes():
                yield f"a reference names no game: {name}"
            elif name != name.strip() or "{" in name or SCRIPTS in entry.auto_comments or NAME in entry.flags:
                yield f"a reference can't be filled in: {name}"


def faults_in(catalog, wanted):
    def keyed(entries):
        return {(entry.context, forms(entry.id)): entry for entry in entries if entry.id}

    has, needs = keyed(catalog), keyed(names_referred_to(catalog)) | keyed(wanted)
    faults = [(key, "missing") for key in needs if key not in has]
    for key, entry in has.items():
        if key not in needs or (SCRIPTS in entry.auto_comments) != (SCRIPTS in needs[key].auto_comments):
            faults.append((key, "stale"))
        elif not all(forms(entry.string)):
            faults.append((key, "missing"))
        elif entry.fuzzy:
            faults.append((key, "fuzzy"))
        else:
            faults += ((key, fault) for fault in dict.fromkeys((*wording_faults(entry), *reference_faults(entry))))
    return [(english[0], fault) for (_, english), fault in faults]


@pytest.mark.parametrize("code", SHIPPED)
def test_a_shipped_language_is_whole_and_keeps_every_place_and_figure(code):
    faults = [f"{fault}: {english}" for english, fault in faults_in(read(files.source_of(code)), templates())]
    count, advice = len(faults), f"Run bin/messages, and then mend these in locales/{code}.po:"
    assert count == 0, "\n".join([advice, *faults[:50]])


def test_french_punctuation_never_starts_a_line():
    """Printed names are spelt as their boxes spell them, and the search's lists are never shown."""
    shown = (entry for entry in read(files.source_of("fr")) if entry.id and NAME not in entry.flags)
    texts = (text for entry in shown if entry.context != "a list" for text in forms(entry.string))
    loose = re.compile("[^\u00a0]([?!;»]|:(?!\\S))|«[^\u00a0]")
    assert [text for text in texts if loose.search(REFERENCE.sub("X", PLACE.sub("X", text)))] == []
    assert languages.find("fr").render(with_semicolons(["a", "b"])) == "a\u00a0; b"


HEADER = r"""# Made for a test.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Language: de\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""
SOUND = """#. scripts
msgid "Back"
msgstr "Zurück"

# Not "Ziehe".
msgid "Deal {who} 2 of the 1,000 cards, and then 2 more."
msgstr "Gib {who} 2 der 1.000 Karten, dann noch 2."

msgctxt "dominion"
msgid "Fetch Village."
msgstr "Hole ⟦Village⟧."

msgid "Not Village"
msgstr "Ohne ⟦dominion:Village⟧"

msgctxt "a player's word for a round"
msgid "Start {word}"
msgstr "{Word} beginnen"

#, name
msgctxt "dominion"
msgid "Village"
msgstr "Dorf"

msgid "{count} card in {pile}"
msgid_plural "{count} cards in {pile}"
msgstr[0] "Eine Karte in {pile}"
msgstr[1] "{count} Karten in {pile}"

"""


def parsed(entries):
    return read_po(StringIO(HEADER + entries))


def test_a_sound_catalog_has_no_fault():
    assert faults_in(parsed(SOUND), parsed(SOUND)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "faults"),
    [
        ('"Zurück"', '""', ["missing"]),
        ('"Eine Karte in {pile}"', '""', ["missing"]),
        ('msgid "Back"', 'msgid "Go back"', ["missing", "stale"]),
        ("cards in {pile}", "cards are in {pile}", ["missing", "stale"]),
        ("#. scripts\n", "", ["stale"]),
        ("#, name", "#, name, fuzzy", ["fuzzy"]),
        ("Gib {who}", "Gib {wer}", ["places differ: {wer} {who}"]),
        ("Gib {who}", "Gib {Who}", ["places differ: {Who} {who}"]),
        ("Gib {who}", "Gib {who}}", ["a brace is no part of a place"]),
        ("Eine Karte in {pile}", "Eine Karte", ["places differ: {pile}"]),
        ("{count} Karten", "Karten", ["no form has {count}"]),
        ("noch 2", "noch zwei", ["lacks the figure 2"]),
        ("1.000", "100", ["lacks the figure 1000"]),
        ("⟦Village⟧", "⟦Village", ["a reference is malformed"]),
        ("⟦Village⟧", "⟦⟧", ["a reference is malformed"]),
        ("⟦Village⟧", "⟦ Village⟧", ["a reference can't be filled in:  Village"]),
        ("⟦dominion:", "⟦dominoes:", ["a reference names no game: Village"]),
        ("⟦dominion:", "⟦", ["a reference names no game: Village"]),
    ],
)
def test_each_kind_of_fault_is_found(right, wrong, faults):
    assert [fault for _, fault in faults_in(parsed(SOUND.replace(right, wrong)), parsed(SOUND))] == faults


@pytest.fixture
def file(tmp_path):
    (tmp_path / "de.po").write_text(HEADER + SOUND, encoding="utf-8")
    return tmp_path / "de.po"


def test_updating_leaves_a_file_that_is_up_to_date_as_it_is(file):
    assert updated(file, parsed(SOUND)).decode() == HEADER + SOUND


def test_updating_shows_what_is_new_or_reworded_and_drops_what_is_gone(file):
    changed = SOUND.replace("Back", "Shuffle").replace("Deal {who} 2", "Deal {who} 3").replace("cards in", "cards on")
    wanted = parsed(changed.replace('"Village"', '"Villa"'))
    file.write_bytes(updated(file, wanted))
    deal = "Deal {who} 3 of the 1,000 cards, and then 2 more."
    assert dict(faults_in(catalog := read(file), wanted)) == {
        deal: "fuzzy",
        "Shuffle": "missing",
        "Villa": "missing",
        "{count} card in {pile}": "fuzzy",
    }
    assert catalog[deal].string == "Gib {who} 2 der 1.000 Karten, dann noch 2."
    assert updated(file, wanted) == file.read_bytes()


def test_a_name_that_is_no_template_is_kept_while_a_translation_refers_to_it(file):
    wanted = parsed(SOUND)
    wanted.delete("Village", "dominion")
    assert faults_in(read(file), wanted) == []
    assert updated(file, wanted).decode() == HEADER + SOUND
    file.write_text(HEADER + re.sub("⟦.*⟧", "es", SOUND), encoding="utf-8")
    assert faults_in(read(file), wanted) == [("Village", "stale")]
    assert "Dorf" not in updated(file, wanted).decode()


def test_updating_gives_a_language_as_many_forms_as_it_has(file):
    three = "nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);"
    file.write_text(HEADER.replace("nplurals=2; plural=(n != 1);", three), encoding="utf-8")
    assert 'msgstr[2] ""' in updated(file, parsed(SOUND)).decode()
