"""Asking in other languages: with a small catalog for how it works, and with the shipped ones for how well."""

import re

import pytest

from companion import languages
from companion.app.search import vocabulary
from companion.languages.extraction import gathered
from tests.search.asked import OTHER_QUESTIONS, code_of, island_in
from tests.support.wording import only_catalogs

_LISTS = {
    "spellings": "ß=ss oe=o l'",
    "filler words": "was ist eine",
    "irregular forms": "gezogen=ziehen",
    "word endings": "compounds\\n... en e t\\n... aux > al\\nge ....",
    "everyday synonyms": "zweimal, doppelt = twice",
    "synonyms for this game": "Ödnis, Verödung = blight\\nangeboren = innate\\nFurcht\\nKarte",
}
_LIST = '\nmsgctxt "{}"\nmsgid "# The rules search\'s {}.\\n# See docs/reference/rules-search.md."\nmsgstr "{}"\n'
SMALL = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: de\\n"\n'
    + "".join(_LIST.format("spirit-island" if "game" in key else "a list", key, text) for key, text in _LISTS.items())
    + '\nmsgctxt "spirit-island"\nmsgid "Clearing Blight"\nmsgstr "Ödnis beseitigen"\n'
    + '\n#, name\nmsgctxt "spirit-island"\nmsgid "Thunderspeaker"\nmsgstr "Stimme des Donners"\n'
    + '\nmsgid "In English"\nmsgstr "Auf Englisch"\n'
)


@pytest.fixture
def small(tmp_path):
    with only_catalogs(tmp_path, de=SMALL):
        yield


def ask(client, question, **more):
    path = f"/api/v1/setups/{code_of(client, 'spirit-island')}/rules"
    return client.get(path, query_string={"q": question, "lang": "de", **more}).json["rules"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ödnis", "oednis"),
        ("groß", "GROSSE"),
        ("l’île", "ile"),
        ("gezogen", "zieht"),
        ("gespielt", "spielen"),
        ("animaux", "animal"),
        ("Furchtkarten", "Furcht Karte"),
    ],
)
def test_a_catalogs_lists_bring_a_words_forms_together(small, one, other):
    grammar, _ = vocabulary.of_language(languages.find("de"), "spirit-island", [])
    assert grammar.stems(one) == grammar.stems(other) != grammar.stems("Geist")


def test_synonyms_and_english_terms_find_a_translated_rule(small, client):
    for question in ("was ist eine Verödung beseitigt", "blight beseitigen"):
        assert [ask(client, question)[0][key] for key in ("title", "language")] == ["Ödnis beseitigen", "de"]


def test_a_ruling_of_the_faq_is_found_by_the_readers_terms_and_marked_as_english(small, client):
    assert [ask(client, "angeboren doppelt")[0][key] for key in ("title", "language")] == [
        "Using an Innate twice",
        "en",
    ]
    page = f"/s/{code_of(client, 'spirit-island')}/rules"
    first = re.search(r"<li>.*?</li>", client.get(f"{page}?q=angeboren+doppelt&lang=de").text, re.S)[0]
    assert '<b lang="en">Using an Innate twice</b> <span lang="en">' in first and "Auf Englisch" in first
    assert "In English" not in client.get(f"{page}?q=innate+twice&lang=en").text


@pytest.mark.parametrize("names", ["de", "en"])
@pytest.mark.parametrize("question", ["Thunderspeaker", "Stimme des Donners"])
def test_a_name_finds_its_rules_whatever_the_box(small, client, question, names):
    topic = {"de": "Stimme des Donners", "en": "Thunderspeaker"}[names]
    assert [rule["topic"] for rule in ask(client, question, names=names)[:3]] == [topic] * 3


def test_translators_get_the_basic_and_printed_rules_but_not_the_faq():
    asked_for = {entry.id for entry in gathered() if entry.context == "spirit-island"}
    assert {"Cascades", "The first Explore", "Dream Damage"} <= asked_for
    assert not {"Using an Innate twice", "Oceans on other boards"} & asked_for


@pytest.mark.parametrize("code", [code for code in OTHER_QUESTIONS if code in languages.codes()])
def test_questions_in_each_shipped_language_have_their_answer_in_the_first_three(client, code):
    setup, missed = code_of(client, "spirit-island"), []
    for question, right in island_in(code).items():
        found = client.get(f"/api/v1/setups/{setup}/rules", query_string={"q": question, "lang": code}).json["rules"]
        if right not in [rule["title"] for rule in found[:3]]:
            missed.append(question)
    assert len(missed) <= 2, missed
