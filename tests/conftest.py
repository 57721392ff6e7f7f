import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.apps import app_on
from tests.support.server import Server

pytest_plugins = ["tests.support.game_faults", "tests.support.no_splicing"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

SLOW = (
    "browser",
    "faults",
    "secrecy",
    "engine/knowledge/test_against_brute_force.py",
    "compatibility/test_first_release_tables.py",
    "games/declarative/test_effects.py",
    "compatibility/test_migrated_games.py",
    "compatibility/test_table_formats.py",
    "content/test_fuzz.py",
    "games/declarative/test_game_reading.py",
    "content/test_reading_back.py",
    "engine/test_codes.py",
    "engine/test_late_slips.py",
    "engine/test_random_play.py",
    "engine/test_slips.py",
    "printing/test_content.py",
    "printing/test_every_game.py",
    "printing/test_kits.py",
    "printing/test_press.py",
    "printing/test_routes.py",
    "printing/test_translations.py",
    "games/runewars/test_secrecy.py",
    "games/runewars/test_taking_back.py",
    "shelf/imports/test_history.py",
    "shelf/test_moving.py",
    "shelf/test_round_trips.py",
    "shelf/imports/test_spreadsheets.py",
    "games/spirit_island/test_any_state.py",
    "games/spirit_island/test_decks.py",
    "games/spirit_island/test_roll.py",
    "test_install.py",
    "test_phone_backups.py",
    "test_site_command.py",
    "test_tooling.py",
    "web/test_api_setups.py",
    "web/test_doors.py",
    "web/test_forms.py",
    "web/test_openapi.py",
    "web/test_taps.py",
    "web/test_under_a_path.py",
)
"""What --quick leaves out: whatever needs a browser or nginx, and nearly every file that takes five seconds or more.

It runs all the rest, so a new file is in it.
"""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow folders and files")


def pytest_ignore_collect(collection_path, config):
    is_slow = any(collection_path.is_relative_to(Path(__file__).parent / name) for name in SLOW)
    return True if is_slow and config.getoption("quick") else None


def pytest_collection_finish():
    """What is loaded by now lives to the end, and searching it for garbage would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def app(tmp_path):
    with app_on(tmp_path / "data") as made:
        yield made


@pytest.fixture
def client(app):
    """Flask's test client: quick, but with no streams."""
    return app.test_client()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so never stop it."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops or kills it."""
    with Server(tmp_path / "data") as running:
        yield running
