"""Every kind of page away from a table: axe, the console, tap targets and narrow screens."""

from pathlib import Path

import pytest

from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST

EXAMPLE = Path(__file__).parents[2] / "docs/examples/game.toml"


def faults_at(player, *paths):
    return [f"{path}: {fault}" for path in paths for fault in faults_of(player.open(path))] + player.errors


@pytest.fixture
def player(phone):
    return phone(host=INSECURE_HOST)


def test_choosing_and_reading_a_setup(player, server):
    code = server.code("kingdom-rush", scenario="dark-elf-4")
    paths = ("/g/spirit-island", "/g/spirit-island/go?do=roll", "/g/runewars", f"/s/{code}", f"/s/{code}/rules")
    assert faults_at(player, *paths, "/offline") == []


def test_a_draft(player, server):
    pool = ["vagabond", "eyrie-dynasties", "woodland-alliance"]
    code = server.code("root", players=3, draft=True, first_card="marquise-de-cat", other_cards=pool)
    pages = (f"/s/{code}/draft?seed=0&turn={rest}" for rest in ("0", "1", "1&take=vagabond"))
    assert faults_at(player, *pages) == []


def test_printing(player, server):
    table = server.table()
    assert faults_at(player.join(table), f"/s/{table.view()['setup']}/print", f"/t/{table.id}/tent") == []


def test_the_shelf(player, server):
    code = server.code("kingdom-rush")
    player.open(f"/s/{code}").tap("Save for later").tap("Start the table").live()
    assert faults_at(player, "/", f"/shelf/plays/new?setup={code}") == []
    player.page.get_by_label("A win").check()
    player.tap("Log it").page.wait_for_url("**/shelf/plays")
    pages = ("", "/games", "/tonight", "/plays", "/results", "/share", "/join", "/players", "/progress", "/import")
    assert faults_at(player, *(f"/shelf{page}" for page in pages)) == []


def test_own_content(player):
    assert faults_at(player, "/shelf/build/kingdom-rush-scenario", "/shelf/content") == []
    player.page.get_by_label("Choose a file").set_input_files(EXAMPLE)
    player.tap("Check and add it").page.wait_for_url("**/shelf/content/*")
    assert faults_of(player) + player.errors == []


def test_pages_that_say_no(player):
    player.open("/join/nothing#wrong").sees("There is no such table")
    assert faults_of(player) == []
    assert faults_of(player.open("/s/nonsense")) == []
    # A browser logs the status of any refused request.
    assert [error for error in player.errors if "the server responded with a status of 4" not in error] == []


def test_the_audit_finds_what_it_looks_for(player):
    player.open("/offline").page.evaluate(
        """() => document.querySelector("main").appendChild(document.createElement("button")).style.cssText =
            "min-height: 0; height: 20px; width: 30rem; max-width: none" """
    )
    player.page.evaluate("document.querySelector('h1').style.color = '#222'")
    found = " ".join(faults_of(player))
    for fault in ("light: button-name", "dark: color-contrast", "under 44 px", "scrolls sideways"):
        assert fault in found


def test_the_shelfs_lessons(player, server):
    code = server.code("edge-dawnfall", boss="ish")
    form = f"/shelf/lessons/new?setup={code}&topic=cards-ish"
    assert faults_at(player, "/shelf/lessons", form) == []
    player.open(form)
    for name, value in {"name": "W" * 40, "endurance": "4", "actions": "W" * 300}.items():
        player.page.locator(f"[name='v.{name}']").fill(value)
    player.tap("Save").page.wait_for_url("**/shelf/lessons?setup=*")
    assert faults_at(player, f"/shelf/lessons?setup={code}") == []
