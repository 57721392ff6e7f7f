"""The docs name every route, flag, setting, option and action, and their examples run."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest

from companion.cli import main, make_parser
from companion.engine.rules.actions import COMMON
from companion.settings import Limits
from companion.static_site import program
from tests.support.sitting import CATALOG
from tests.support.static_site import compiled_program

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
EVERYTHING = "\n".join(PAGES.values())
FOR_PLAYERS = [
    *(f"docs/{name}.md" for name in ("playing", "rules-search", "printing", "shelf", "importing")),
    *(f"docs/games/{game.id}.md" for game in CATALOG.games()),
]
SOURCE_FOLDERS = {"companion", "static", "tests", "scenarios", *(path.name for path in (ROOT / "companion").iterdir())}
# These need a running server's files, or never end. Their own tests run them.
NOT_RUN = ("serve", "backup", "restore", "prune")
EXAMPLES = {
    line
    for line in re.findall(r"^ *(?:\$ )?companion (.+)$", EVERYTHING.replace("\\\n", " "), re.M)
    if not line.startswith(NOT_RUN)
}


def test_every_route_is_named(app):
    named = {re.sub(r"\{\w+\}", "*", path) for path in re.findall(r"[` ](/[\w/{}.-]*)[`?]", EVERYTHING)}
    # A variable part may be documented as such, or by an example of it.
    patterns = {re.sub(r"<[^>]+>", "[^/]+", rule.rule) for rule in app.url_map.iter_rules()}
    assert [each for each in sorted(patterns) if not any(re.fullmatch(each, path) for path in named)] == []


def test_every_command_and_flag_is_named():
    parser = make_parser()
    [commands] = [action.choices for action in parser._actions if isinstance(action.choices, dict)]
    flags = {
        flag for each in (parser, *commands.values()) for action in each._actions for flag in action.option_strings
    }
    assert flags - {"-h", "--help"} - set(re.findall(r"--[a-z-]+", EVERYTHING)) == set()
    assert [name for name in commands if f"companion {name}" not in EVERYTHING] == []


def test_every_limit_is_listed_with_its_default():
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", PAGES["docs/hosting.md"], re.M)
    assert {name: int(value) for name, value in listed} == asdict(Limits())


@pytest.mark.parametrize("game", CATALOG.games(), ids=lambda game: game.id)
def test_a_games_reference_names_its_options_figures_facts_and_actions(game):
    names = {option.id for option in (*game.options, *game.constraints)}
    names |= {fact.id for fact in game.option("overrides").facts}
    for players in game.seatings:
        for setup in map(game.setup, game.tour(players)):
            names |= setup.figures.keys() | game.rules(setup).actions.keys() - COMMON.keys()
    assert [name for name in sorted(names) if f"`{name}`" not in PAGES[f"docs/reference/{game.id}.md"]] == []


def test_every_common_action_is_named():
    assert [name for name in COMMON if f"`{name}`" not in PAGES["docs/api.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)$", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES)
def test_the_source_files_that_are_named_exist(page):
    named = set(re.findall(r"`([\w-]+/[\w/.-]*(?:/|\.(?:py|js|html|sql)))`", PAGES[page]))
    in_the_source = [path for path in named if path.split("/")[0] in SOURCE_FOLDERS and not re.search("[A-Z]{3}", path)]
    assert [
        path for path in in_the_source if not any((base / path).exists() for base in (ROOT, ROOT / "companion"))
    ] == []


@pytest.mark.parametrize("page", FOR_PLAYERS)
def test_a_page_for_players_holds_no_route_or_test(page):
    assert re.findall(r"/api/v1\S*|`(?:GET|POST|PUT|DELETE) |tests/\S*|companion/\w+\.py", PAGES[page]) == []


@pytest.mark.parametrize("line", sorted(EXAMPLES))
def test_each_command_example_runs(line, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    if line.startswith("site"):
        made = compiled_program()
        monkeypatch.setattr(program, "make", lambda _: made)
    assert main([*shlex.split(line, comments=True), "--data", str(tmp_path / "data")]) == 0
    assert capsys.readouterr().out or list(tmp_path.glob("*.*"))


def test_the_api_example_runs(server):
    script = re.search(r"```sh\n(SERVER=.*?)```", PAGES["docs/api.md"], re.S)[1]
    environment = {**os.environ, "SERVER": server.url, "no_proxy": "*"}
    ran = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True, check=True)
    assert "Round 1. Pile 1: Yellow 3." in ran.stdout
