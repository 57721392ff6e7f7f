"""No address starts at the root, or the app could not live under a path."""

import html
import io
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from companion.server.hosted import hosted_app
from companion.settings import Settings
from tests.support.photos import camera_photo
from tests.support.sitting import CATALOG, GAMES

REPOSITORY = Path(__file__).parents[2]
SITE = "https://example.test/games"
SOURCES = [
    path
    for folder in ("companion/web", "printables", "static")
    for path in sorted((REPOSITORY / folder).rglob("*"))
    if path.suffix in (".html", ".js", ".css", ".svg")
]
# A quoted path, unless it is joined to the root or only looked for inside another address.
WRITTEN_FROM_ROOT = re.compile(
    r"""(?<!root ~ )(?<!includes\()(?<!split\()(?<!partition\()["'`]/(?:[a-z{$]|["'`?#])|url\(/"""
)
# In an attribute, a JSON string or a stylesheet, or after the site's name anywhere.
ADDRESS = re.compile(
    r"""(?:(?<==")|(?<=:")|(?<=: ")|(?<=\[")|(?<=, ")|(?<=url\()|(?<=url\(")|(?<=example\.test))/[^"\s<>)\\]*"""
)
PHOTO = re.compile(r"/9j/[\w/+]+=*")
"""A JPEG in base 64."""


@pytest.mark.parametrize("folder", ["templates", "printables", "static"])
def test_no_template_script_or_stylesheet_writes_one(folder):
    lines = [(path.name, line) for path in SOURCES if folder in path.parts for line in path.read_text().splitlines()]
    assert lines
    assert [(name, line) for name, line in lines if WRITTEN_FROM_ROOT.search(re.sub(r"(?:^|\s)// .*", "", line))] == []


class Visit:
    """A browser that notes every address that it is given."""

    def __init__(self, app):
        self.client, self.routes = app.test_client(), app.url_map.bind("")
        self.given, self.reached = {}, set()

    def ask(self, path, method="GET", **more):
        answer = self.client.open(path, method=method, base_url=SITE, **more)
        assert answer.status_code < 500, path
        if answer.status_code < 400:
            self.reached.add(self.routes.match(urlsplit(path).path, method)[0])
        found = [urljoin(SITE + path, answer.location).removeprefix("https://example.test")] if answer.location else []
        if re.search("html|json|css", answer.mimetype):
            found += ADDRESS.findall(PHOTO.sub("", answer.text.replace('\\"', '"')))
        for address in found:
            self.given.setdefault(html.unescape(address).partition("#")[0], path)
        return answer

    def post(self, path, **form):
        answer = self.ask(path, "POST", data=form)
        assert answer.status_code in (200, 303), path
        return (answer.location or "").removeprefix("/games")

    def follow_links(self, most_of_a_route=8):
        seen, counts = set(), {}
        while waiting := [each for each in self.given if each not in seen and each.startswith("/games/")]:
            seen.update(waiting)
            for path in (each.removeprefix("/games") for each in waiting):
                plain = urlsplit(path).path
                if self.routes.test(plain) and not plain.endswith(("pdf", "/events", "booklet.html")):
                    route = self.routes.match(plain)[0]
                    counts[route] = counts.get(route, 0) + 1
                    if counts[route] <= most_of_a_route:
                        self.ask(path)


def use_everything(visit):
    """Asks for what no link leads to: the answers to forms, and the API."""
    for game in GAMES:
        visit.ask(f"/g/{game}/go?do=roll")
        visit.post("/t", setup=CATALOG.setup(game, {}).code)
    code = CATALOG.setup("runewars", {}).code
    table = visit.post("/t", setup=code)
    api = table.replace("/t/", "/api/v1/tables/")
    visit.post(f"{table}/seats/daqan")
    visit.post("/open", code=code)
    visit.ask(f"/s/{code}/reroll")
    draft = f"/s/{CATALOG.setup('root', {'players': 3, 'draft': True}).code}/draft"
    for query in ("", "?seed=0&turn=0", "?seed=0&turn=1"):
        visit.ask(draft + query)
    visit.ask(f"/s/{code}/result")
    visit.post(f"/s/{code}/result", won="0")
    visit.post("/open", code=visit.ask(f"{api}/invitations", "POST").json["join_code"])
    start = f"/s/{CATALOG.setup('arkham-horror-lcg', {}).code}/campaign"
    campaign = visit.post(start, name="Ours").removesuffix("/next")
    for path in (start, campaign, f"{campaign}/next", f"{campaign}/carried", f"{campaign}/latest"):
        visit.ask(path)
    visit.post("/shelf/setups", setup=code)
    visit.post(f"/s/{code}/steps/1/photos", photo=(io.BytesIO(camera_photo()), "map.jpg"))
    visit.post(f"/s/{CATALOG.setup('kingdom-rush', {}).code}/override", **{"o.map-hordes": "Red 1"})
    visit.ask("/shelf/lessons")
    fight = CATALOG.setup("edge-dawnfall", {}).code
    visit.post(f"/shelf/lessons/new?setup={fight}&topic=cards-bullgrim", **{"v.name": "Roar", "v.endurance": "4"})
    visit.ask("/shelf/lessons/edge-dawnfall.cards-bullgrim.roar")
    visit.post("/shelf/share")
    visit.post("/shelf/import", file=(REPOSITORY / "docs/examples/plays.csv").open("rb"))
    visit.post("/shelf/games", game="sylvion")
    own_game = visit.post("/shelf/content", text=(REPOSITORY / "docs/examples/game.toml").read_text()).split("/")[-1]
    visit.ask(visit.ask(f"/g/{own_game}/go").location.removeprefix("/games"))
    visit.ask("/api/v1/shelf/plays", "POST", json={"game": "sylvion", "outcome": "win"})
    visit.ask("/api/v1/tables", "POST", json={"setup": code})
    visit.ask("/api/v1/prints", "POST", json={"printable": "sheet", "setup": code})
    for path in (
        f"{api}?as=html",
        f"{table}/log",
        f"{table}/parts",
        f"{table}/logged",
        f"{table}/seats/daqan",
        "/shelf/tonight?players=2",
        "/shelf/pack",
        "/offline",
    ):
        visit.ask(path)
    for path in ("/api/v1/games", f"/api/v1/setups/{code}", "/api/v1/shelf", "/api/v1/shelf/export", "/sw.js"):
        visit.ask(path)
    visit.ask(f"/s/{code}/print?as=html")
    visit.ask("/nothing", headers={"Accept": "text/html"})


def test_no_page_redirect_or_json_answer_gives_one(tmp_path):
    app = hosted_app(Settings(tmp_path, public_url=SITE))
    with closing(app.extensions["companion"].database):
        visit = Visit(app)
        use_everything(visit)
        visit.follow_links()
        assert visit.client.get("/api/v1/openapi.json", base_url=SITE).json["servers"] == [{"url": "/games"}]
    assert {address: page for address, page in visit.given.items() if not f"{address}/".startswith("/games/")} == {}
    pages = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods and "/api/" not in rule.rule}
    assert pages - visit.reached == {"health"}


def test_every_redirect_is_made_by_the_one_function_that_adds_the_root():
    sources = (REPOSITORY / "companion").rglob("*.py")
    assert [path.name for path in sources if re.search(r'\bredirect\(|"Location"', path.read_text())] == [
        "addresses.py"
    ]
