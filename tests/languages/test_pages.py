"""No page shows an untranslated word, apart from what its users wrote.

The pseudo-language shows that every word is a Message, and each shipped language that its catalog has them all.
"""

import html
import re
from collections import Counter
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest

from companion import languages
from tests.support.sitting import CATALOG, GAMES
from tests.support.wording import EVERY_LANGUAGE, SHIPPED, english_in, noting_gaps, only_catalogs, read_on

# What these users write has no English in it, so it needs no list of exceptions.
ANN, BO = "Åsa", "Łukasz"
OWN_GAME = """format = 1
kind = "game"
name = "Żółw"
players = [2]
[[piles]]
name = "Pölkky"
cards = ["Ää", "Öö"]
[[counters]]
name = "Määrä"
"""
PLAYS = f"date,game,outcome,players\n2024-03-07,Pandemic,win,{ANN}\n2024-03-08,Żubr,loss,{BO}\n"
NAMES = ("Table Companion",)
_FILE = re.compile(r"<textarea.*?>(.*?)</textarea>", re.S)
_LINK = re.compile(r'<a [^>]*href="([^"#]+)|data-sheet="(/[^"]+|parts[^"]*|log)"')
_LANGUAGE = re.compile(r'<html lang="([^"]+)"')
_NOT_PAGES = (".pdf", ".zip", ".csv", ".json", ".toml", ".html")
"""Printables have a test of their own."""


class Reader:
    """A browser that notes the English on every page that it is given, and follows its links."""

    def __init__(self, app, code):
        self.client, self.routes = app.test_client(), app.url_map.bind("")
        self.client.environ_base.update(HTTP_ACCEPT="text/html", HTTP_ACCEPT_LANGUAGE=code)
        self.code = code
        self.english, self.links, self.reached = {}, {}, set()

    def open(self, path, **form):
        answer = self.client.open(path, method="POST" if form else "GET", data=form, follow_redirects=True)
        assert answer.status_code < 500, path
        here = answer.request.path
        if answer.mimetype == "text/html":
            if answer.status_code == 200:
                self.reached |= {
                    self.routes.match(each)[0] for each in (urlsplit(path).path, here) if self.routes.test(each)
                }
            self.english |= dict.fromkeys(self._untranslated(answer.text), path)
            for link, sheet in _LINK.findall(answer.text):
                self.links[urljoin(f"{here}/" if sheet else here, html.unescape(link or sheet))] = None
        return here

    def _untranslated(self, page):
        if self.code != languages.PSEUDO:
            return [code for code in _LANGUAGE.findall(page) if code != self.code]
        # In the editor, the words of the file are the user's own.
        own = set(english_in(html.unescape(" ".join(_FILE.findall(page)))))
        return [text for text in read_on(page) if set(english_in(text, NAMES)) - own]

    def follow_links(self, most_of_a_route):
        seen, counts = set(), Counter()
        while waiting := [each for each in self.links if each not in seen and each.startswith("/")]:
            seen.update(waiting)
            for path in waiting:
                plain = urlsplit(path).path
                if self.routes.test(plain) and not plain.endswith(_NOT_PAGES):
                    counts[route := self.routes.match(plain)[0]] += 1
                    if counts[route] <= most_of_a_route:
                        self.open(path)


def play_every_game(reader):
    for game in GAMES:
        for path in (f"/g/{game}", f"/g/{game}/go?do=roll&seed=0"):
            reader.open(path)
        code = CATALOG.roll(game, {}, {}, "pages").code
        for page in ("", "/rules", "/print", "/reroll", "/override", "/result"):
            reader.open(f"/s/{code}{page}")
        table = reader.open(
            "/t", setup=code, player=[ANN, BO][: CATALOG.open(code)[0].players_in(CATALOG.open(code)[1].choices)]
        )
        reader.open(f"{table}/parts")
        reader.open(f"{table}/logged")
        reader.open("/shelf/plays/new", game=game, date="2024-03-07", outcome="loss")
    return code


def play_a_draft(reader):
    """Links alone would stop short of its end, and of a refused pick."""
    pool = ["vagabond", "eyrie-dynasties", "woodland-alliance"]
    dealt = {"players": 3, "draft": True, "first_card": "marquise-de-cat", "other_cards": pool}
    code = CATALOG.setup("root", dealt).code
    reader.open(f"/g/root?from={code}")
    for turn, taken in ((0, []), (1, []), (1, pool[:1]), (1, pool[2:]), (2, pool[:1] * 2), (3, pool)):
        reader.open(f"/s/{code}/draft?seed=0&turn={turn}" + "".join(f"&take={each}" for each in taken))


def play_a_campaign(reader):
    """Its first ending is corrected after the second game has begun."""
    code = CATALOG.setup("aeons-end", {"expedition": True, "expansions": ["the-new-age"]}).code
    reader.open(f"/s/{code}/campaign")
    page = reader.open(f"/s/{code}/campaign", name=ANN, midway="on").removesuffix("/carried")
    api = f"/api/v1/shelf{page}"
    reader.open(f"{page}/next")
    [first] = reader.client.post(f"{api}/games", json={"outcome": "loss"}).json["games"]
    reader.open(f"{page}/next")
    assert reader.client.post(f"{api}/next").status_code == 201
    reader.client.patch(f"/api/v1/shelf/plays/{first['play']}", json={"outcome": "win"})
    for path in (page, f"{page}/latest"):
        reader.open(path)


def use_everything(reader):
    """Asks for what no link leads to: the answers to forms, and refusals."""
    reader.open("/")
    code = play_every_game(reader)
    play_a_draft(reader)
    play_a_campaign(reader)
    finished = reader.open("/t", setup=CATALOG.setup("kingdom-rush", {}).code, player=[ANN, BO])
    ending = {"id": "end", "version": 0, "action": "finish", "outcome": "win"}
    assert reader.client.post(f"{finished.replace('/t/', '/api/v1/tables/')}/actions", json=ending).status_code == 200
    seated = reader.open("/t", setup=CATALOG.setup("runewars", {}).code)
    for page in ("", "/words"):
        reader.open(f"{seated}/seats/daqan{page}", once="")
    reader.open("/shelf/setups", setup=code)
    fight = CATALOG.setup("edge-dawnfall", {}).code
    reader.open(f"/shelf/lessons/new?setup={fight}&topic=cards-bullgrim", **{"v.name": "Żż", "v.endurance": "4"})
    reader.open("/shelf/lessons/edge-dawnfall.cards-bullgrim.żż")
    reader.open(f"/s/{CATALOG.setup('pandemic', {}).code}/result", outcome="win", player=[ANN, BO])
    reader.open("/shelf/share", once="")
    reader.open("/shelf/content", text=OWN_GAME)
    reader.open("/shelf/import", file=(BytesIO(PLAYS.encode()), "ż.csv"))
    reader.open("/open", code="ŻŻ")
    for path in (
        finished,
        "/",
        "/shelf",
        "/shelf/tonight?players=2",
        "/shelf/pack",
        "/shelf/join",
        "/join/0",
        "/offline",
        "/0",
        "/t/0",
    ):
        reader.open(path)


@pytest.mark.parametrize("code", [languages.PSEUDO, *SHIPPED])
def test_every_page(app, code):
    reader = Reader(app, code)
    with noting_gaps() as gaps:
        use_everything(reader)
        reader.follow_links(12 if EVERY_LANGUAGE or code == languages.PSEUDO else 3)
    assert gaps == set()
    assert reader.english == {}
    routes = (rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.rule.startswith("/api/"))
    pages = {rule.endpoint for rule in routes if "." not in rule.rule and "<path:" not in rule.rule}
    assert pages - reader.reached == {"health"}


@pytest.mark.parametrize(("code", "day"), [("en", "2024-03-07"), ("de", "07.03.2024"), ("fr", "07/03/2024")])
def test_an_imports_report_has_the_readers_dates(client, code, day):
    file = BytesIO(f"date,game,outcome,note\n2024-03-07,Pandemic,win,{'x' * 20_000}\n".encode())
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = code
    page = client.post("/shelf/import", data={"file": (file, "plays.csv")}, follow_redirects=True)
    assert f"{day} · Pandemi" in page.text


def test_english_pages_are_no_larger_for_the_other_languages(client, tmp_path):
    """Only the picker names them."""
    code = CATALOG.setup("spirit-island", {}).code
    table = client.post("/t", data={"setup": code}).location

    def sizes():
        paths = ("/", "/g/spirit-island?seed=0", f"/s/{code}", table, "/sw.js")
        return {path: len(client.get(path, follow_redirects=True).data) for path in paths}

    sizes()  # A first visit changes what the home page offers.
    with_them = sizes()
    with only_catalogs(tmp_path):
        assert sizes() == with_them
