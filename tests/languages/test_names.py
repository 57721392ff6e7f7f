"""A reader's language, and the language of each game's box."""

import re

import pytest

from companion import languages
from companion.cli import main
from companion.engine.messages import Message, msg
from tests.support.wording import only_catalogs

_HEAD = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: {}\\n"\n'
_NAME = '\n#, name\nmsgctxt "dominion"\nmsgid "{}"\nmsgstr "{}"\n'
GERMAN = (
    _HEAD.format("de")
    + _NAME.format("Village", "Dorf")
    + _NAME.format("Moat", "Burggraben")
    + '\nmsgctxt "dominion"\nmsgid "Fetch Village."\nmsgstr "Hole ⟦Village⟧."\n'
    + '\nmsgid "Not Moat or Sauna."\nmsgstr "Weder ⟦dominion:Moat⟧ noch ⟦dominion:Sauna⟧."\n'
    + '\nmsgctxt "root"\nmsgid "Village"\nmsgstr "Siedlung"\n'
)
SPANISH = (
    _HEAD.format("es")
    + _NAME.format("Village", "Aldea")
    + '\nmsgctxt "the alphabet in order, less letters that sort as another does"'
    + '\nmsgid "abcdefghijklmnopqrstuvwxyz"\nmsgstr "abcdefghijklmnñopqrstuvwxyz"\n'
)
TEXTS = (
    Message("Village", context="dominion"),
    Message("Fetch Village.", context="dominion"),
    msg("Not Moat or Sauna."),
    Message("Village", context="root"),
)


@pytest.fixture(autouse=True)
def small_catalogs(tmp_path):
    with only_catalogs(tmp_path, de=GERMAN, es=SPANISH):
        yield


@pytest.mark.parametrize(
    ("tag", "reads"),
    [
        ("de", ["Dorf", "Hole Dorf.", "Weder Burggraben noch Sauna.", "Siedlung"]),
        ("de root:en", ["Dorf", "Hole Dorf.", "Weder Burggraben noch Sauna.", "Siedlung"]),
        ("de dominion:en", ["Village", "Hole Village.", "Weder Moat noch Sauna.", "Siedlung"]),
        ("de en", ["Village", "Hole Village.", "Weder Moat noch Sauna.", "Siedlung"]),
        ("de en,dominion:es", ["Aldea", "Hole Aldea.", "Weder Moat noch Sauna.", "Siedlung"]),
        ("en dominion:de", ["Dorf", "Fetch Village.", "Not Moat or Sauna.", "Village"]),
    ],
)
def test_names_are_those_of_the_box_and_all_else_is_the_readers(tag, reads):
    assert [languages.find(tag).render(text) for text in TEXTS] == reads


@pytest.mark.parametrize(
    ("code", "order"),
    [("de", ["Äbtissin", "Adel", "año", "Anzug", "Zoll"]), ("es", ["Äbtissin", "Adel", "Anzug", "año", "Zoll"])],
)
def test_sorting_follows_the_alphabet(code, order):
    with languages.speaking(languages.find(code)):
        assert sorted(sorted(order), key=languages.sort_key) == order


def test_the_picker_sets_both_and_can_go_back_to_the_browsers(client):
    def shown(accepted="de"):
        page = client.get(f"/s/{code}", headers={"Accept-Language": accepted}).text
        return re.search('<html lang="([^"]+)"', page)[1], re.search(r"Dorf|Aldea|Village", page)[0]

    code = client.post("/api/v1/games/dominion/setups", json={"choices": {"kingdom": ["village"]}}).json["code"]
    assert shown() == ("de", "Dorf")
    assert all(words in client.get("/language").text for words in ("Deutsch", "Español", "model-made"))
    moved = client.post("/language", data={"code": "es", "box.dominion": "en", "back": f"/s/{code}"})
    assert moved.location == f"/s/{code}?lang=" and shown() == ("es", "Village")
    assert "Village" in client.get(f"/s/{code}/sheet.html").text
    assert "Dorf" in client.get(f"/s/{code}/sheet.html?names=de").text and shown() == ("es", "Dorf")
    assert client.post("/language", data={"code": "", "back": "//elsewhere.test"}).location == "/?lang="
    assert shown() == ("de", "Dorf") and shown("es") == ("es", "Aldea")


@pytest.mark.parametrize("names", ["xx", "chess:en", "dominion:"])
def test_an_unknown_game_or_language_for_names_is_refused(client, names):
    answer = client.get(f"/api/v1/games?names={names}")
    assert (answer.status_code, list(answer.json["errors"])) == (422, ["names"])


def test_the_command_takes_both(capsys):
    assert main(["setup", "dominion", "kingdom=village", "--lang", "de", "--names", "dominion:es"]) == 0
    assert "Aldea" in (shown := capsys.readouterr().out) and "Dorf" not in shown
