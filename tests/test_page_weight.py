"""What a first visit downloads: the page, and every style sheet, script and mask that it leads to."""

import re
from urllib.parse import urljoin

import pytest

from tests.support.server import RemoteTable
from tests.support.sitting import GAMES, every_box

_LINKS = re.compile(
    r'<link rel="(?:stylesheet|icon)" href="([^"]+)"|<script[^>]* src="([^"]+)"'
    r'|(?:from ?"|import ?"|import\("|register\(`\$\{root\})([./][^"`]+\.js)["`]|url\(([^)]+)\)'
)
_BOXES = ["base", "branch-and-claw", "jagged-earth", "feather-and-flame", "horizons", "nature-incarnate"]
_NEEDIEST_PILES = ["young-witch", "ferryman", "riverboat", "page", "peasant", "fool", "vampire", "marauder", "importer"]
_HEAVIEST = [
    ("kingdom-rush", {"players": 4, "scenario": "dark-elf-4", "iron_challenge": True}),
    ("sylvion", {"players": 2, "mode": "advanced", "feats": True, "elements": True, "ravage_pawn": True}),
    ("edge-dawnfall", {"boss": "destiny-titan", "difficulty": "hard"}),
    ("edge-dawnfall", {"mode": "pvp"}),
    ("runewars", {"players": 4}),
    ("pandemic", {"players": 4, "epidemics": 6}),
    ("forbidden-island", {"players": 4}),
    ("avalon", {"players": 10, "percival": True, "morgana": True, "lady_of_the_lake": True}),
    ("aeons-end", {"players": 4, "expansions": every_box("aeons-end"), "friend_and_foe": True}),
    ("arkham-horror-lcg", {"players": 4, "difficulty": "expert", "scenario": "the-untamed-wilds"}),
    ("dominion", {"players": 6, "expansions": every_box("dominion"), "kingdom": _NEEDIEST_PILES}),
    ("root", {"players": 6, "expansions": every_box("root"), "draft": True, "hirelings": True, "landmark_count": 2}),
    (
        "spirit-island",
        {
            **{"players": 6, "expansions": _BOXES, "adversary": "habsburg-mining-expedition", "level": 6},
            **{"supporting_adversary": "russia", "supporting_level": 6, "scenario": "varied-terrains"},
        },
    ),
]


def test_every_game_is_weighed():
    assert {game for game, _ in _HEAVIEST} == set(GAMES)


def weigh(server, path, headers=None):
    """Bytes by address. Gzip, as browsers accept nothing better over plain HTTP."""
    sizes, waiting = {}, [path]
    while waiting:
        if (address := waiting.pop()) not in sizes:
            response = server.http.get(address, headers={"Accept-Encoding": "gzip", **(headers or {})})
            assert response.status_code == 200, address
            sizes[address] = response.num_bytes_downloaded
            waiting += (urljoin(address, "".join(found)) for found in _LINKS.findall(response.text))
    return sizes


@pytest.mark.parametrize(("game", "choices"), _HEAVIEST)
def test_a_setup_is_under_20_kb_and_its_table_under_50(server, game, choices):
    rolled = server.http.post(f"/api/v1/games/{game}/rolls", json={"choices": choices, "seed": "weight"})
    assert rolled.status_code == 200, rolled.text
    code = rolled.json()["code"]
    table = RemoteTable(server, server.http.post("/api/v1/tables", json={"setup": code}).json())
    setup, playing = weigh(server, f"/s/{code}?rolled=1"), weigh(server, f"/t/{table.id}", table.auth())
    print(f"{game}: setup {sum(setup.values())} bytes, table {sum(playing.values())} bytes")
    assert {"app.css", "shapes.svg", "store.js", "sw.js"} <= {address.split("/")[-1] for address in setup}
    assert {"table.css", "table.js", "store.js"} <= {address.split("/")[-1] for address in playing}
    assert sum(setup.values()) < (25_000 if game == "spirit-island" else 20_000), setup
    assert sum(playing.values()) < 50_000, playing


@pytest.mark.parametrize(("game", "choices"), _HEAVIEST)
def test_the_rules_that_a_table_fetches_once_it_has_loaded_are_under_35_kb_or_105_on_the_island(server, game, choices):
    rolled = server.http.post(f"/api/v1/games/{game}/rolls", json={"choices": choices, "seed": "weight"})
    page = f"/s/{rolled.json()['code']}/rules"
    later = [
        size for address, size in weigh(server, page).items() if address.endswith((page, "/rules.js", "/ranking.js"))
    ]
    print(f"{game}: rules {sum(later)} bytes")
    assert len(later) == 3
    assert sum(later) < (105_000 if game == "spirit-island" else 35_000)


def test_each_page_of_a_draft_is_under_20_kb(server):
    rolled = server.http.post("/api/v1/games/root/rolls", json={"choices": dict(_HEAVIEST)["root"], "seed": "weight"})
    draft, card = f"/s/{rolled.json()['code']}/draft?seed=", rolled.json()["choices"]["first_card"]
    for page in ("&turn=0", "&turn=1", f"&turn=1&take={card}"):
        sizes = weigh(server, draft + page)
        print(f"draft {page}: {sum(sizes.values())} bytes")
        assert "draft.css" in {address.split("/")[-1] for address in sizes}
        assert sum(sizes.values()) < 20_000, sizes


def test_a_table_preloads_every_module_that_it_imports(server):
    """Otherwise each level of imports would cost a round trip."""
    table = server.table()
    page = server.http.get(f"/t/{table.id}", headers=table.auth()).text
    named = set(re.findall(r'(?:modulepreload" href|module" src)="([^"]+)"', page))
    loaded = {address for address in weigh(server, f"/t/{table.id}", table.auth()) if address.endswith(".js")}
    assert named == loaded - {"/sw.js"}
