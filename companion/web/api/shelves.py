"""JSON routes for shelves and own content. A shelf's key goes where a table's does."""

from flask import request
from flask_smorest import Blueprint
from werkzeug import Response

from companion import clock
from companion.app.campaigns import endings
from companion.app.content import files
from companion.app.exports import other_apps, shelf_export
from companion.app.imports import importing
from companion.app.published import fields_of
from companion.app.shelf import counting, editing_plays, offers, people, progress, results
from companion.app.shelf import shelves as changes
from companion.catalog import own
from companion.engine.text.decoding import decode
from companion.engine.text.parsing import slug
from companion.store import shelves
from companion.store.plays import Play
from companion.web.api import shelf_schemas as schemas
from companion.web.api.routes import route
from companion.web.api.schemas import SetupSchema
from companion.web.http.access import join_url
from companion.web.http.callers import caller, share_url
from companion.web.http.json_bodies import checked, checked_query, json_in, json_response
from companion.web.http.services import services

blueprint = Blueprint("shelves", __name__, url_prefix="/api/v1", description="Shelves and own content.")

_GAMES, _FILE, _SAVE = schemas.GamesRequestSchema(), schemas.ContentRequestSchema(), schemas.SaveRequestSchema()
_PLAY, _ROLL = schemas.PlayRequestSchema(), schemas.ShelfRollRequestSchema()
_SUGGESTION, _TEXT = schemas.SuggestionRequestSchema(), {"type": "string"}
_WHOSE, _RENAME, _IMPORT = schemas.WhoseSchema(), schemas.RenameRequestSchema(), schemas.ImportQuerySchema()
_FILE_QUERY, _PART, _PLAYER = schemas.ContentQuerySchema(), schemas.PartSchema(), schemas.PlayerRequestSchema()


def _download(body: bytes | str, mimetype: str, name: str) -> Response:
    return Response(body, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _removed(what: str, key: str) -> Response:
    changes.remove(caller(), what, key)
    return Response(status=204)


def _shown(play: Play) -> dict[str, object]:
    return {**fields_of(play), "bg_stats_url": other_apps.bg_stats_url(services().catalog, play)}


@route(blueprint, "POST", "/shelves", schemas.NewShelfSchema, status=201)
def make_shelf() -> Response:
    """Makes an empty shelf. Its key is given only now."""
    caller().count_shelf_change()
    shelf = shelves.create(services().database)
    return json_response({"key": shelf.key, "share_url": share_url(shelf)}, 201)


@route(blueprint, "GET", "/shelf", schemas.ShelfSchema, keyed=True)
def read_shelf() -> Response:
    """The shelf's games and boxes, own content, saved setups and unfinished tables."""
    shelf = caller().opened_shelf()
    stored = services().tables.get
    tables = [
        {"id": each.id, **fields_of(each.saved), "join_url": join_url(stored(each.id))} for each in shelf.tables()
    ]
    content = [
        {"id": each.id, "kind": each.kind, "name": services().catalog.file_name(each.id)} for each in shelf.files()
    ]
    return json_response({"games": shelf.games(), "content": content, "setups": shelf.setups(), "tables": tables})


@route(blueprint, "PUT", "/shelf/games", _GAMES, takes=_GAMES, keyed=True)
def set_games() -> Response:
    """Says which games and boxes the group has."""
    shelf = caller().opened_shelf()
    changes.set_games(caller(), checked(_GAMES)["games"])
    return json_response({"games": shelf.games()})


@route(
    blueprint, "POST", "/shelf/content", schemas.ContentSchema, takes=_FILE, query=_FILE_QUERY, status=201, keyed=True
)
def add_content() -> Response:
    """Adds a file of own content. With the type application/toml, the body is the file itself."""
    caller().opened_shelf()
    asked = checked_query(_FILE_QUERY)
    if request.mimetype == "application/toml":
        given = {"text": own.text_of(request.get_data(), asked["encoding"]), "replaces": ""}
    else:
        given = checked(_FILE, json_in(decode(request.get_data(), asked["encoding"]).encode()))
    content = files.add_file(caller(), given["text"], given["replaces"] or asked["replaces"])
    return json_response(
        {"id": content.id, "kind": content.kind, "name": services().catalog.file_name(content.id)}, 201
    )


@route(blueprint, "DELETE", "/shelf/content/<id>", None, status=204, keyed=True)
def remove_content(id: str) -> Response:
    """Takes a file off the shelf. Its codes and tables still work."""
    return _removed("content", id)


@route(blueprint, "GET", "/content/<id>", _TEXT, media="application/toml")
def read_content(id: str) -> Response:
    """Own content as a TOML file. It needs no key, as a setup's code names it."""
    content, text = files.find_file(caller(), id)
    name = slug(content.data["name"].encode("ascii", "ignore").decode()) or content.id
    return _download(text, "application/toml", f"{name}.toml")


@route(blueprint, "POST", "/shelf/setups", schemas.SavedSetupSchema, takes=_SAVE, status=201, keyed=True)
def save_setup() -> Response:
    """Saves a setup, or renames a saved one."""
    caller().opened_shelf()
    body = checked(_SAVE)
    return json_response(changes.save_setup(caller(), body["setup"], body["name"]), 201)


@route(blueprint, "DELETE", "/shelf/setups/<code>", None, status=204, keyed=True)
def remove_setup(code: str) -> Response:
    """Takes a saved setup off the shelf."""
    return _removed("setups", code)


@route(blueprint, "DELETE", "/shelf/tables/<id>", None, status=204, keyed=True)
def remove_table(id: str) -> Response:
    """Takes a table off the shelf. Those who sit at it can play on."""
    return _removed("tables", id)


@route(blueprint, "GET", "/shelf/plays", schemas.PlaysSchema, keyed=True)
def read_plays() -> Response:
    """Every play, the latest first."""
    return json_response({"plays": [_shown(play) for play in caller().opened_shelf().plays()]})


@route(blueprint, "GET", "/shelf/plays.csv", _TEXT, keyed=True, media="text/csv")
def export_plays() -> Response:
    """Every play, for a spreadsheet."""
    oldest_first = caller().opened_shelf().plays()[::-1]
    return _download(other_apps.as_csv(services().catalog, oldest_first), "text/csv", "plays.csv")


@route(blueprint, "POST", "/shelf/plays", schemas.PlaySchema, takes=_PLAY, status=201, keyed=True)
def add_play() -> Response:
    """Logs a game that was played on paper."""
    caller().opened_shelf()
    return json_response(_shown(editing_plays.add_play(caller(), checked(_PLAY))), 201)


@route(blueprint, "PATCH", "/shelf/plays/<id>", schemas.PlaySchema, takes=_PLAY, keyed=True)
def correct_play(id: str) -> Response:
    """Changes the fields given."""
    caller().opened_shelf().play(id)
    return json_response(_shown(endings.correct_play(caller(), id, checked(_PLAY))))


@route(blueprint, "DELETE", "/shelf/plays/<id>", None, status=204, keyed=True)
def remove_play(id: str) -> Response:
    """Removes a play."""
    return _removed("plays", id)


@route(blueprint, "GET", "/shelf/results", schemas.ResultsSchema, query=_WHOSE, keyed=True)
def read_results() -> Response:
    """Plays, wins and losses by game, and within it by each facet of its setups, such as the scenario."""
    player = _player()
    every = results.by_game(counting.plays(caller(), player=player))
    found = [results.of_game(each, (), offers.known_game(caller(), each[0].game), player) for each in every]
    return json_response({"results": found})


def _player() -> str:
    shelf, name = caller().opened_shelf(), request.args.get("player")
    return people.find(shelf, name).name if name else ""


@route(blueprint, "GET", "/shelf/progress/<game>", schemas.ProgressSchema, query=_WHOSE, keyed=True)
def read_progress(game: str) -> Response:
    """The highest step beaten of each opponent or scenario, and the choices that roll the next."""
    player = _player()
    climbs = progress.climbs(caller(), offers.game(caller(), game), player)
    return json_response({"progress": climbs})


@route(blueprint, "GET", "/shelf/players", schemas.PeopleSchema, keyed=True)
def read_players() -> Response:
    """Everyone who has played, and the latest group."""
    shelf = caller().opened_shelf()
    return json_response({"players": people.everyone(shelf), "last_group": next(iter(people.recent_groups(shelf)), ())})


@route(blueprint, "POST", "/shelf/renames", schemas.PersonSchema, takes=_RENAME, keyed=True)
def rename_player() -> Response:
    """Renames a player in every play. A name that somebody has already merges the two."""
    caller().opened_shelf()
    body = checked(_RENAME)
    return json_response(people.rename(caller(), body["player"], body["to"], body["even_rivals"]))


@route(blueprint, "POST", "/shelf/separations", schemas.PersonSchema, takes=_PLAYER, keyed=True)
def separate_player() -> Response:
    """Takes back a merge: the player of this name has their own plays again."""
    caller().opened_shelf()
    return json_response(people.separate(caller(), checked(_PLAYER)["player"]))


@route(blueprint, "POST", "/shelf/rolls", SetupSchema, takes=_ROLL, keyed=True)
def roll_for_shelf() -> Response:
    """A roll with the shelf's boxes and own content, which can prefer what it has not played or not beaten."""
    caller().opened_shelf()
    body = checked(_ROLL)
    locks = {**offers.boxes(caller(), services().catalog.game(body["game"])), **body["choices"]}
    prefer = offers.new_to(body["players"], body["prefer"])
    return json_response(offers.roll(caller(), body["game"], locks, body["constraints"], prefer, body["seed"]))


@route(blueprint, "POST", "/shelf/suggestions", SetupSchema, takes=_SUGGESTION, keyed=True)
def suggest() -> Response:
    """What shall we play? Picks one of the shelf's games and rolls a setup for so many players."""
    caller().opened_shelf()
    return json_response(offers.tonight(caller(), **checked(_SUGGESTION)))


@route(blueprint, "GET", "/shelf/export", schemas.ExportSchema, query=_PART, keyed=True)
def export_shelf() -> Response:
    """The whole shelf, with no key and nothing of a running table but its setup."""
    shelf, part = caller().opened_shelf(), checked_query(_PART)["part"]
    name = f"shelf-{clock.today()}-{part}.json" if part else f"shelf-{clock.today()}.json"
    return _download(shelf_export.export_file(services(), shelf, part), "application/json", name)


@route(blueprint, "POST", "/shelf/import", schemas.AddedSchema, takes=schemas.ExportSchema(), query=_IMPORT, keyed=True)
def import_shelf() -> Response:
    """Adds what this shelf lacks of a shelf's export, or of plays from BG Stats, BoardGameGeek or a CSV."""
    caller().opened_shelf()
    asked = checked_query(_IMPORT)
    given = importing.read(caller(), request.get_data(), asked["encoding"], asked["dates"])
    done = (importing.preview if asked["preview"] else importing.add)(caller(), given)
    return json_response({**vars(done), **importing.counts(done)})
