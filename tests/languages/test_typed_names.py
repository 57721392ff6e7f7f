"""Printed names are understood in any language at hand, and English pays nothing for that."""

import re
from unittest import mock

import pytest

from companion import languages
from companion.app.setups import finding
from companion.app.shelf.typed_roles import read_typed
from companion.cli import main
from companion.engine.logbook import Typed
from companion.languages import catalogs, glossaries
from companion.web.rendering.ordering import values_of
from tests.support.sitting import CATALOG
from tests.support.wording import only_catalogs


def catalog(code, **games):
    """The names are made up where a test needs a clash."""
    entries = (
        f'#, name\nmsgctxt "{game.replace("_", "-")}"\nmsgid "{name}"\nmsgstr "{printed}"\n'
        for game, names in games.items()
        for name, printed in names.items()
    )
    return "\n".join([f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: {code}\\n"\n', *entries])


GERMAN = catalog(
    "de",
    dominion={
        "Village": "Dorf",
        "Moneylender": "Geldverleiher",
        "Gardens": "Gärten",
        "Moat": "Council",
        "Cellar": "Mine",
    },
    spirit_island={
        "Sweden": "Königreich Schweden",
        "River Surges in Sunlight": "Sonnengenährter Fluss",
        "A Spread of Rampant Green": "Wild wucherndes Grün",
        "Vital Strength of the Earth": "Äußerste Kraft",
    },
    forbidden_island={"Forbidden Island": "Die verbotene Insel"},
    pandemic={"Chicago": "Zikago"},
) + (
    '\nmsgctxt "a list"\nmsgid ""\n"# The words of a logged play, besides names.\\n"\n"# See docs/languages.md."\n'
    'msgstr "stufe=level gegen=vs"\n'
    '\n#, fuzzy, name\nmsgctxt "dominion"\nmsgid "Smithy"\nmsgstr "Schmiede"\n'
    '\n#, name\nmsgctxt "dominion"\nmsgid "Witch"\nmsgstr ""\n"Alte "\n"\\"Hexe\\""\n'
)
FRENCH = catalog(
    "fr",
    dominion={"Library": "Bibliothèque"},
    spirit_island={"Sweden": "Suède"},
    forbidden_island={"Forbidden Island": "L'Île Interdite"},
)


@pytest.fixture(autouse=True)
def small_catalogs(tmp_path):
    with only_catalogs(tmp_path, de=GERMAN, fr=FRENCH):
        yield


def chosen(client, typed):
    made = client.post("/api/v1/games/dominion/setups", json={"choices": {"kingdom": [typed]}})
    return made.json["choices"]["kingdom"][0] if made.status_code == 200 else made.status_code


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Dorf", "village"),
        ("GÄRTEN", "gardens"),
        ("garten", "gardens"),
        ("Gaerten", "gardens"),
        ("bibliotheque", "library"),
        ("Hexe", "witch"),
        ("Council", "moat"),  # A whole German name, and only part of Council Room.
        ("Mine", "mine"),  # A whole name in both.
        ("Schmiede", 422),
        ("Schweden", 422),
    ],
)
def test_a_choice_is_named_in_any_language(client, typed, card):
    assert chosen(client, typed) == card


def test_the_command_takes_them_too(capsys):
    assert main(["setup", "spirit-island", "players=1", "spirits=fluss", "adversary=suede"]) == 0
    shown = capsys.readouterr().out
    assert "River Surges in Sunlight" in shown and "Sweden" in shown


def read(role, board):
    reading = read_typed(CATALOG.game("spirit-island"), Typed(((role,),), (board,)))
    return [tag.value for tag in (*reading.roles[0].tags, *reading.tags)], reading.unread


@pytest.mark.parametrize("role", ["Sonnengenährter Fluss", "sonnengenaehrter fluss", "Fluss", "River"])
@pytest.mark.parametrize("board", ["Königreich Schweden 3", "gegen Schweden, Stufe 3", "Suede 3"])
def test_roles_and_boards_are_read_in_any_language(role, board):
    assert read(role, board) == (["river-surges-in-sunlight", "sweden", "sweden-3"], ())


def test_what_no_language_explains_stays_as_it_was_typed():
    assert read("Dorf", "Schweden am Küchentisch")[1] == ("Dorf", "Schweden am Küchentisch")


def test_an_import_knows_a_game_by_its_other_titles(client):
    rows = (
        "date,game,outcome\n2024-03-01,Die verbotene Insel,win\n2024-03-02,L'ile interdite,loss\n2024-03-03,Insel,win\n"
    )
    shelf = {"Authorization": f"Bearer {client.post('/api/v1/shelves', json={}).json['key']}"}
    assert client.post("/api/v1/shelf/import", data=rows, content_type="text/csv", headers=shelf).status_code < 300
    plays = client.get("/api/v1/shelf/plays", headers=shelf).json["plays"]
    assert [play["game"] for play in plays] == ["forbidden-island"] * 2


def found(typed):
    game = CATALOG.game("dominion")
    return [each.value for each in finding.found(game, "kingdom", game.listing("kingdom").by_value, typed)]


def test_the_finder_puts_a_whole_name_first_and_other_starts_last():
    assert found("council")[:2] == ["moat", "council-room"]
    assert found("geldverl") == ["moneylender"]
    assert "cellar" not in found("mine")


def test_ids_and_whole_english_names_read_no_catalog(client):
    with mock.patch.object(glossaries, "at_hand", side_effect=AssertionError):
        assert [chosen(client, typed) for typed in ("council-room", "Council Room")] == ["council-room"] * 2
        assert read("River Surges in Sunlight", "Sweden 3")[1] == ()
        assert found("Village")[0] == "village"


def test_other_names_are_read_without_babel_and_as_it_reads_them(client):
    with mock.patch.object(catalogs, "read", side_effect=AssertionError):
        assert chosen(client, "Dorf") == "village"
    quick = {f"dominion\x04{name}": text for name, text in glossaries.at_hand()[0].terms("dominion").names.items()}
    assert quick == {key: text for key, text in catalogs.words_of("de").names.items() if key.startswith("dominion")}


def test_a_menu_in_english_order_follows_the_readers_alphabet(client):
    def menu(code):
        page = client.get(f"/g/spirit-island?lang={code}", follow_redirects=True).text
        spirits = re.findall(
            r'<option value="([a-z-]{8,})"', re.search(r'<select name="[^"]*spirits[^"]*".*?</select>', page, re.S)[0]
        )
        return spirits[0], spirits[-1]

    assert menu("en") == ("a-spread-of-rampant-green", "vital-strength-of-the-earth")
    assert menu("de") == ("vital-strength-of-the-earth", "a-spread-of-rampant-green")


def test_a_list_in_an_order_of_its_own_keeps_it():
    adversaries = CATALOG.game("spirit-island").listing("adversary")
    with languages.speaking(languages.find("de")):
        assert values_of(adversaries) == list(adversaries.values)
