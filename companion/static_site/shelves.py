"""The shelves on a phone. A server's backup brings all of that server's, and none of their keys."""

from collections.abc import Iterable
from dataclasses import dataclass

from flask import after_this_request, request
from werkzeug import Response

from companion.app.shelf.people import groups_at_tables
from companion.engine.errors import Missing
from companion.engine.messages import Text, msg
from companion.store import shelves
from companion.store.shelves import Shelf
from companion.web.http.callers import caller
from companion.web.http.cookies import mark, set_cookie, values_under
from companion.web.http.services import services

_COOKIE = "phone-shelf-"
_RECENT_PLAYS = 20
_IN_USE = """SELECT * FROM (SELECT id, games,
        (SELECT count(*) FROM shelf_plays WHERE shelf_id = shelves.id) AS plays,
        (SELECT count(*) FROM shelf_tables JOIN snapshots USING (table_id)
            WHERE shelf_id = shelves.id AND NOT finished) AS tables,
        (SELECT count(*) FROM shelf_files WHERE shelf_id = shelves.id) AS files,
        (SELECT count(*) FROM shelf_setups WHERE shelf_id = shelves.id) AS setups,
        EXISTS (SELECT 1 FROM shelf_kept WHERE shelf_id = shelves.id) AS kept
    FROM shelves WHERE key NOT LIKE 'table:%') WHERE plays OR tables OR files OR setups OR kept OR games != '{}'
    ORDER BY plays DESC, tables DESC, id"""


@dataclass(frozen=True)
class Summary:
    id: int
    plays: int
    tables: int
    files: int

    @property
    def players(self) -> list[Text]:
        """Enough to know it by: those of its latest plays, and of its unfinished tables."""
        shelf = Shelf(services().database, self.id)
        played = (map(play.name_of, play.players) for play in shelf.plays(most=_RECENT_PLAYS))
        groups: list[Iterable[Text]] = [*played, *groups_at_tables(shelf)]
        return list(dict.fromkeys(name for group in groups for name in group if name))


def in_use() -> list[Summary]:
    """Every shelf that holds anything, the fullest first."""
    rows = services().database.read(_IN_USE)
    return [Summary(shelf_id, plays, tables, files) for shelf_id, _, plays, tables, files, *_ in rows]


def others() -> list[Summary]:
    return [each for each in in_use() if each.id != caller().shelf.id]


def held() -> list[Shelf]:
    """Those whose keys this phone has, the open one first."""
    keys = (caller().shelf.key, *values_under(_COOKIE, request.cookies))
    found = (shelves.find(services().database, key) for key in dict.fromkeys(keys))
    return [shelf for shelf in found if shelf.id]


def remember(keys: list[str]) -> None:
    """A browser has one shelf open. The keys of the rest go into its backups, so that a server can open them too."""

    @after_this_request
    def give_cookies(response: Response) -> Response:
        for key in keys:
            set_cookie(response, _COOKIE + mark(key), key, "/phone")
        return response


def switch_to(shelf_id: int) -> None:
    """The phone adds a key of its own, so those that friends hold still work if the shelf goes back to a server."""
    if shelf_id not in (each.id for each in in_use()):
        raise Missing(msg("This phone has no such shelf."))
    known = held()
    remember([shelf.key for shelf in known])
    found = next((shelf for shelf in known if shelf.id == shelf_id), None)
    caller().hold(found or shelves.add_key(services().database, shelf_id))
