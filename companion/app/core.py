"""What one running copy of the app is made of, whatever hosts it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from companion.app import lesson_records
from companion.app.plays import from_tables
from companion.catalog.catalog import Catalog
from companion.engine.game import Game
from companion.engine.rules.play import Rules
from companion.engine.setups.setup import Setup
from companion.settings import Settings
from companion.store.contents import Contents
from companion.store.database import Database
from companion.store.join_codes import JoinCodes
from companion.store.tables import Stored, Tables


@dataclass(frozen=True)
class Playing:
    game: Game
    setup: Setup
    rules: Rules


@dataclass(frozen=True)
class Core:
    settings: Settings
    database: Database
    contents: Contents
    catalog: Catalog
    tables: Tables
    join_codes: JoinCodes
    playing: Callable[[str], Playing]
    """What a table of this setup code is played by."""
    followers: list[Callable[[Stored], None]]
    """Each is given every new version of a table, once it is committed."""


def open_core(settings: Settings) -> Core:
    database = Database(settings.data, settings.limits, settings.journal)
    contents = Contents(database)
    catalog = Catalog(contents.find)
    followers: list[Callable[[Stored], None]] = []

    def publish(stored: Stored) -> None:
        for follower in followers:
            follower(stored)

    @lru_cache(maxsize=256)
    def playing(code: str) -> Playing:
        game, setup = catalog.open(code, "setup")
        return Playing(game, setup, game.rules(setup))

    tables = Tables(database, catalog, publish)
    tables.watchers.append(partial(from_tables.watch, catalog))
    tables.watchers.append(partial(lesson_records.watch, catalog))
    return Core(settings, database, contents, catalog, tables, JoinCodes(database), playing, followers)
