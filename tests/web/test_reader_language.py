"""Which language a request is answered in, and what pages carry for their scripts."""

import json
import re
from datetime import date

import pytest
from marshmallow import ValidationError

from companion import languages
from companion.engine.messages import english
from companion.languages import PSEUDO, dates
from companion.web.api import schemas
from companion.web.http.field_errors import errors_in
from tests.support.wording import english_in, only_catalogs, pseudo

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#. pages
msgid "Set up a game"
msgstr "Przygotuj grę"

#. scripts
msgid "Link copied"
msgstr "Skopiowano </script>"

#. scripts
msgid "Hide"
msgstr ""

#. scripts
#, fuzzy
msgid "Done"
msgstr "Zgadywane"

#. scripts
msgid "{count} tap is waiting."
msgid_plural "{count} taps are waiting."
msgstr[0] "one"
msgstr[1] "few"
msgstr[2] "many"
"""


@pytest.fixture
def polish(tmp_path):
    with only_catalogs(tmp_path, pl=POLISH):
        yield


def language_of(client, path="/offline", accepted=""):
    page = client.get(path, headers={"Accept": "text/html", "Accept-Language": accepted})
    return re.search('<html lang="([^"]+)"', page.text)[1]


@pytest.mark.parametrize(
    ("accepted", "chosen"),
    [
        ("", "en"),
        ("*", "en"),
        (";;=,", "en"),
        ("de", "en"),
        ("en-GB,en;q=0.9", "en"),
        ("en-US", "en"),
        ("pl", "pl"),
        ("pl-PL", "pl"),
        ("pl-PL,en;q=0.5", "pl"),
        ("en-GB,pl;q=0.5", "en"),
        ("de,pl;q=0.8,en;q=0.5", "pl"),
        ("pl;q=0.4,en;q=0.5", "en"),
        ("pl;q=0", "en"),
        (PSEUDO, PSEUDO),
    ],
)
def test_a_page_follows_the_browser(client, polish, accepted, chosen):
    assert language_of(client, accepted=accepted) == chosen


def test_the_address_comes_first_and_is_remembered(client, polish):
    assert language_of(client, "/offline?lang=EN_xa", "pl") == PSEUDO
    assert language_of(client, accepted="pl") == PSEUDO
    assert language_of(client, "/offline?lang=en", "pl") == "en"
    assert language_of(client, accepted="pl") == "en"


def test_the_cookie_of_a_language_that_is_gone_is_passed_over(client, polish):
    client.set_cookie("lang", "fr")
    assert language_of(client, accepted="pl") == "pl"


def test_an_unknown_language_is_refused_and_not_remembered(client):
    for path in ("/?lang=xx", "/api/v1/games?lang=xx"):
        answer = client.get(path)
        assert (answer.status_code, list(answer.json["errors"])) == (422, ["lang"])
    assert language_of(client, "/?lang=xx") == "en"
    assert client.get_cookie("lang") is None


def test_the_api_is_english_unless_its_address_says_otherwise(client):
    def refusal(query=""):
        return client.get(f"/api/v1/nothing{query}", headers={"Accept-Language": PSEUDO}).json["message"]

    assert english_in(refusal(f"?lang={PSEUDO}")) == []
    assert client.get_cookie("lang") is None
    client.get(f"/offline?lang={PSEUDO}")
    assert refusal() == "There is nothing at this address."
    assert english_in(refusal("?as=html")) == []


def test_a_request_leaves_no_language_behind(client):
    client.get(f"/offline?lang={PSEUDO}")
    assert languages.current().code == "en"


def test_the_manifest_is_in_the_language_of_the_page_that_names_it(app):
    page = app.test_client().get(f"/offline?lang={PSEUDO}").text
    manifest = json.loads(app.test_client().get(re.search('rel="manifest" href="([^"]+)"', page)[1]).text)
    assert manifest["lang"] == PSEUDO
    assert english_in(" ".join(manifest[name] for name in ("name", "short_name", "description"))) == []


def test_a_page_carries_the_finished_translations_that_scripts_use(client, polish):
    assert 'id="catalog"' not in client.get("/").text
    page = client.get("/?lang=pl").text
    carried = json.loads(re.search('id="catalog">(.*?)</script>', page)[1])
    assert "Przygotuj grę" in page
    assert carried["words"] == {"Link copied": "Skopiowano </script>"}
    forms = carried["plurals"]["{count} tap is waiting."]
    chosen = [forms[int(carried["forms"][count])] for count in (0, 1, 2, 5, 12, 22, 101, 112, 122)]
    assert chosen == ["many", "one", "few", "many", "many", "few", "many", "many", "few"]


def test_dates(polish):
    def in_language(code):
        with languages.speaking(languages.find(code)):
            return dates.day(date(2024, 3, 7))

    assert (in_language("en"), in_language("pl")) == ("7 Mar 2024", "7 mar 2024")
    assert english_in(in_language(PSEUDO)) == []


@pytest.mark.parametrize(
    ("schema", "given"),
    [
        (schemas.TableRequestSchema(), {"mode": "x", "deal": "x" * 201, "players": [""] * 999, "other": 1}),
        (schemas.TableRequestSchema(), {"setup": 1, "mode": None, "players": 1}),
        (schemas.ActionSchema(), {"id": "", "action": "x", "version": "1"}),
        (schemas.ApprovalSchema(), {"claim": "x", "approve": "x"}),
        (schemas.LogQuerySchema(), {"before": "-1"}),
        (schemas.RollRequestSchema(), {"choices": 1, "seed": "x" * 1001}),
    ],
)
def test_marshmallows_complaints_keep_their_english_and_are_translated(schema, given):
    with pytest.raises(ValidationError) as caught:
        schema.load(given)
    errors = errors_in(caught.value, schema)
    assert {name: list(map(english, texts)) for name, texts in errors.items()} == caught.value.messages
    shown = " ".join(pseudo().render(text) for texts in errors.values() for text in texts)
    assert english_in(shown, ["dealt", "tracked"]) == []


def test_a_complaint_about_one_item_of_a_list_says_which(client):
    answer = client.post("/api/v1/tables", json={"setup": "x", "players": ["", "x" * 81]})
    assert answer.json["errors"] == {"players": ["1: Length must be between 0 and 80."]}
