"""Own content, as the commands see it: the files in the data folder by name, and all that was ever kept by id."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.catalog import builtin
from companion.catalog.catalog import GAME_KIND, Catalog
from companion.commands.common import data_folder
from companion.commands.output import say
from companion.engine.errors import Invalid, quoted
from companion.engine.game import Game
from companion.engine.messages import msg, sentences, with_commas
from companion.engine.setups.options import Choices
from companion.engine.text.parsing import slug
from companion.languages import render
from companion.store.contents import Contents, Dropped, Listed
from companion.store.database import FILE_NAME, Database
from companion.store.disk import own_files
from companion.store.folder import settle


@contextmanager
def contents_of(args: Namespace) -> Iterator[Contents | None]:
    """None where there is nothing to find, so that looking makes no data folder."""
    folder = data_folder(args)
    settle(folder)
    if not (folder / FILE_NAME).exists() and not own_files(folder):
        yield None
        return
    with closing(Database(folder)) as database:
        yield Contents(database)


def _files(args: Namespace) -> list[tuple[str, Listed]]:
    """Each readable file's name and content. The others are reported."""
    dropped: list[Dropped] = []
    settle(data_folder(args))
    if own_files(data_folder(args)):
        with contents_of(args) as contents:
            dropped = contents.dropped() if contents else []
    for each in dropped:
        if each.fault:
            left_out = sentences(msg("{file} is left out.", file=quoted(each.file)), each.fault)
            say(f"companion: {render(left_out)}", file=sys.stderr)
    return [(each.file, each.content) for each in dropped if each.content]


def list_files(args: Namespace) -> None:
    for file, content in _files(args):
        say(msg("{id} {name}: {kind}, from {file}", id=content.id, name=content.name, kind=content.kind, file=file))


def game_with_files(args: Namespace, catalog: Catalog, choices: Choices) -> Game:
    """The game that the command names, with the data folder's content for it. An own game may go by its name."""
    files, game_id = _files(args), args.game
    if game_id not in builtin.prefixes():
        games = ((Path(file).stem, each) for file, each in files if each.kind == GAME_KIND)
        named = sorted({each.id for stem, each in games if slug(game_id) in (slug(stem), slug(each.name))})
        if named[1:]:
            message = msg(
                "More than one file is called {name}. Give an id: {ids}.", name=quoted(game_id), ids=with_commas(named)
            )
            raise Invalid(message, "game")
        game_id = named[0] if named else game_id
    return catalog.game_for(game_id, choices, [each.id for _, each in files if catalog.takes(game_id, each.kind)])
