"""A player's own file can carry translations, and each reader gets their own."""

import json
import os
import random
from dataclasses import fields, is_dataclass, replace

import pytest

from companion import languages
from companion.catalog import builtin, drafts, own, packs
from companion.catalog.catalog import Catalog
from companion.catalog.kinds import kinds
from companion.catalog.mistakes import Mistake
from companion.engine.content.translations import OWN_WORDS, texts_read
from companion.engine.errors import Invalid
from companion.engine.messages import ENGLISH, Message, Series, english, restore_text
from companion.engine.tables.table import dumps
from companion.games.declarative.table.names import named
from tests.content.examples import EXAMPLES
from tests.shelf.groups import Group
from tests.support.bridged import Bridged
from tests.support.random_play import carry_out, next_move, seats_of
from tests.support.sitting import Sitting
from tests.support.wording import only_catalogs

_HEAD = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: {}\\n"\n'
GERMAN = (
    _HEAD.format("de")
    + '\nmsgid "Player {number}"\nmsgstr "Spieler {number}"\n'
    + '\nmsgctxt "aeons-end"\nmsgid "Player 1 or Player 2"\nmsgstr "Spieler 1 oder Spieler 2"\n'
)
GAME = """format = 1
kind = "game"
name = "Ferry"
players = [2]
round_name = "Crossing"
rounds = 3

[[figures]]
name = "Fare"
value = 7

[[steps]]
title = "Pay"
text = "{players} players pay {Fare} coins."

[[piles]]
name = "Weather"
cards = [{ name = "Fog", count = 3, text = "Player 1 rows." }]

[[phases]]
name = "Row"
draw = "Weather"
"""
TRANSLATED = f"""{GAME}
[translations.de]
Ferry = "Fähre"
Crossing = "Überfahrt"
Fog = "Nebel <b>⟦x⟧"
"Player 1 rows." = "Es rudert Spieler 1."
"{{players}} players pay {{Fare}} coins." = "{{Fare}} Münzen zahlen {{players}} Leute."

[translations.en]
Ferry = "The Ferry"

[translations.pt-BR]
Ferry = "Balsa"
"""
PEARLS = "Each Ravage that Blights a Coastal land takes a Pearl. The Company has taken more than {3 players} Pearls."
# The game, the choices, a text as written and its translation, and then how each of those reads.
KINDS = {
    "scenario": ("kingdom-rush", lambda key: {"scenario": key}, *["Both sluice gates are shut.", "Tore zu."] * 2),
    "spirit": ("spirit-island", lambda key: {"spirits": [key]}, *["Tidepool Keeps Its Secrets", "Gezeitentümpel"] * 2),
    "adversary": (
        "spirit-island",
        lambda key: {"adversary": key, "players": 2},
        PEARLS,
        "Über {3 players} Perlen.",
        "more than 6 Pearls.",
        "Über 6 Perlen.",
    ),
    "game": (
        None,
        lambda key: {"players": 2},
        "{Boats} boats are home.",
        "Da: {Boats}.",
        "6 boats are home.",
        "Da: 6.",
    ),
}


@pytest.fixture(autouse=True)
def small_catalogs(tmp_path_factory):
    with only_catalogs(tmp_path_factory.mktemp("locales"), de=GERMAN, fr=_HEAD.format("fr"), pt=_HEAD.format("pt")):
        yield


def in_german(text, written, translation):
    return f'{text}\n[translations.de]\n"{written}" = "{translation}"\n'


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_reads_in_the_readers_language_or_as_written(client, kind):
    group, (game, choose, written, translation, as_written, german) = Group(client), KINDS[kind]
    key = group.upload(in_german(EXAMPLES[kind], written, translation))
    code = group.code(game or key, **choose(key))
    for path in (f"/s/{code}", f"/s/{code}/sheet.html"):
        assert german in client.get(f"{path}?lang=de").text
        assert as_written in client.get(f"{path}?lang=fr").text
    assert german in json.dumps(client.get(f"/api/v1/setups/{code}?lang=de").json, ensure_ascii=False)


@pytest.mark.parametrize(("code", "name"), [("de", "Fähre"), ("en", "The Ferry"), ("fr", "Ferry"), ("pt", "Balsa")])
def test_the_shelf_names_it_for_each_reader(client, code, name):
    group = Group(client)
    key = group.upload(TRANSLATED)
    assert group.get(f"?lang={code}").json["content"][0]["name"] == name
    for path in ("/", "/shelf", f"/shelf/content/{key}"):
        assert f">{name}<" in client.get(f"{path}?lang={code}", headers=group.auth).text


def test_one_table_and_its_log_in_two_languages(client):
    group = Group(client)
    code = group.code(group.upload(TRANSLATED))
    assert "7 Münzen zahlen 2 Leute." in client.get(f"/s/{code}?lang=de").text
    table = group.table(code)
    table.do("next")
    auth = {"Authorization": f"Bearer {table.key}"}
    for language, card in (("de", "Nebel <b>⟦x⟧"), ("fr", "Fog")):
        view = client.get(f"/api/v1/tables/{table.id}?lang={language}", headers=auth).json
        [drawn] = view["piles"]["weather--drawn"]["cards"]
        assert (drawn["id"], drawn["name"]) == ("weather--fog", card)
        assert card in view["log"][-1]["text"]
    page = client.get(f"/t/{table.id}?lang=de", headers=auth, follow_redirects=True).text
    assert "Nebel &lt;b&gt;⟦x⟧" in page
    assert "Nebel <b>" not in page
    assert "Überfahrt 1" in page


def test_a_play_keeps_its_translations_through_an_export(client, other_client):
    home, away = Group(client), Group(other_client)
    key = home.upload(TRANSLATED)
    home.table(home.code(key)).do("finish", outcome="win")
    export = home.get("/export").json
    [play] = export["plays"]
    assert play["game_name"] == "Ferry"
    assert languages.find("de").render(restore_text(play["messages"]["game_name"])) == "Fähre"
    away.do("POST", "/import", export)
    assert away.get("/export").json["plays"] == export["plays"]
    assert away.get("/plays?lang=de").json["plays"][0]["game_name"] == "Fähre"
    assert [each["id"] for each in away.get("").json["content"]] == [key]


@pytest.mark.parametrize(
    ("text", "as_written", "german"),
    [
        (Message("Player 1 or Player 2", context="aeons-end"), "Ann {0} or Player 2", "Ann {0} oder Spieler 2"),
        (
            Message("Player 1 rows.", translations=(("de", "Es rudert Spieler 1."),)),
            "Ann {0} rows.",
            "Es rudert Ann {0}.",
        ),
        ("Player 1 pays Player 12.", "Ann {0} pays Player 12.", "Ann {0} pays Player 12."),
    ],
)
def test_names_take_the_place_of_player_1_in_every_language(text, as_written, german):
    stored = restore_text(json.loads(dumps(named(text, ["Ann {0}", ""]))))
    assert (english(stored), languages.find("de").render(stored)) == (as_written, german)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (in_german(GAME, "Wether", "Wetter"), "Did you mean “Weather”?"),
        (in_german(EXAMPLES["adversary"], PEARLS.replace("Pearls", "Perls"), "x"), "Did you mean “Each Ravage"),
        (in_german(EXAMPLES["scenario"], "Green 1", "Grün 1"), "none of the texts"),
        (in_german(GAME, "{players} players pay {Fare} coins.", "{players} zahlen {Preis}."), "{Fare}, {players}"),
        (in_german(GAME, "Fog", "Nebel {Fare}"), "same braces"),
        (in_german(GAME, "Fog", "N" * 81), "80 characters at most"),
        (f"{GAME}[translations.de]\nFog = 3\n", "must be text"),
        (f"{GAME}[translations.German]\n", "language's code"),
        (f'{GAME}[translations]\nFog = "Nebel"\n', "language's code"),
    ],
    ids=lambda each: each[-24:],
)
def test_a_mistake_is_refused_on_its_line(text, says):
    with pytest.raises(Mistake) as refused:
        own.understand(text)
    assert says in english(refused.value.message)
    assert refused.value.line == text.count("\n")


def test_eight_languages_at_most():
    eight = GAME + "".join(f'[translations.a{letter}]\nFog = "x"\n' for letter in "abcdefgh")
    assert len(own.understand(eight).data["translations"]) == 8
    with pytest.raises(Invalid) as refused:
        own.understand(f'{eight}[translations.de]\nFog = "x"\n')
    assert "8 languages at most" in english(refused.value.message)


def test_only_a_translation_changes_the_id():
    plain = own.understand(GAME).id
    assert own.understand(in_german(GAME, "Fog", "")).id == plain
    assert own.understand(in_german(GAME, "Fog", "Nebel")).id != plain


def test_a_download_and_a_pack_keep_them():
    content = own.understand(TRANSLATED)
    assert own.understand(own.written(content)) == content
    pack = own.written_pack("Boats", "", [content])
    assert packs.members(own.understand(pack)) == [content]
    with pytest.raises(Invalid) as refused:
        own.understand(in_german(pack, "Boats", "Boote"))
    assert "[files.translations.de]" in english(refused.value.message)


def test_the_form_does_not_open_a_file_whose_translations_it_would_drop():
    simple = EXAMPLES["scenario"].partition("[goal]")[0].replace('"Event A", ', "")
    assert drafts.draft_of(own.understand(simple))
    assert drafts.draft_of(own.understand(in_german(simple, "Mage Tower", "Magierturm"))) is None


def untranslated(value, texts):
    """Those of a file's texts that some records hold with no translation."""
    if isinstance(value, Message):
        own_text = not value.translations and value.context == OWN_WORDS
        return ({value.template} if own_text else set()) | untranslated([each for _, each in value.values], texts)
    if isinstance(value, Series):
        return untranslated(value.items, texts)
    if is_dataclass(value):
        return untranslated([getattr(value, each.name) for each in fields(value)], texts)
    if isinstance(value, tuple | list):
        return set().union(*(untranslated(item, texts) for item in value))
    return {value} & texts if isinstance(value, str) else set()


def played(content):
    """Its setup and the screens of some random play, if it has piles."""
    kind, catalog, dice = kinds()[content.kind], Catalog({content.id: content}.get), random.Random(1)
    setup = catalog.roll(kind.game or content.id, kind.choose(content.id, content.data), {}, "1")
    game = Sitting(setup.game, setup.choices, "dealt", secret="1", catalog=catalog)
    shown = [setup.title, [(step.title, step.text, step.items) for step in setup.steps]]
    for seat in list(game.table.parts.seats):
        game.sit(seat)
    for _ in range(25 if game.table.parts.piles else 0):
        seat = dice.choice(seats_of(game))
        carry_out(game, seat, *next_move(game, dice, seat), dice)
        shown += [game.screen(seat), [line.text for line in game.view(seat).log]]
    return shown


# EVERY_GAME=1 adds a copy of each shipped game that is written as data.
COPIES = [game for game in builtin.prefixes() if builtin.is_data(game)] if os.environ.get("EVERY_GAME") else []


@pytest.mark.parametrize("name", [*EXAMPLES, *COPIES])
def test_a_file_with_every_text_translated_plays_the_same_and_leaves_none_out(name):
    plain = own.understand(EXAMPLES.get(name) or builtin.source(name))
    kind = kinds()[plain.kind]
    texts = kind.texts(plain.data) if kind.texts else texts_read(kind.read, plain.data)
    # It keeps its id and the length of its names, so that both are rolled, shuffled and laid out alike.
    twin = replace(plain, data={**plain.data, "translations": {"de": {text: text for text in texts}}})
    shown = played(twin)
    assert ENGLISH.localized(shown) == ENGLISH.localized(played(plain))
    assert untranslated(shown, {text for text in texts if text != text.lower()}) == set()


def test_the_static_site_reads_them_after_a_restart(tmp_path):
    site, key = Bridged(tmp_path).publish(ferry=TRANSLATED), own.understand(TRANSLATED).id
    assert ">The Ferry<" in site.send("/").text
    site.stop()
    assert "Fähre" in site.send(f"/g/{key}?lang=de").text
    site.stop()
