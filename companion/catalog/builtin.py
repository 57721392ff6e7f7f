"""The games that ship. Each is read on first use, so that a command pays for one game only."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from companion.catalog import shipped_text
from companion.engine.content.kinds import Kind
from companion.engine.game import Content, Cover, Data, Game
from companion.paths import SCENARIOS

OWN_GAMES = "declarative"
"""The package that makes a Game from a player's own file."""

_FILES = re.compile(r"^files *= *\[[^]]*\]", re.MULTILINE)


class _Folder(Mapping[str, Mapping[str, Any]]):
    """A folder of TOML files, each parsed when first asked for."""

    def __init__(self, folder: Path, translated: tuple[str, ...] = (), parts: Sequence[str] = ()) -> None:
        """`parts` are the files whose keys are those of `game.toml`."""
        self._game_id, self._translated, self._parts = folder.name, translated, parts
        self._files = {path.stem: path for path in sorted(folder.glob("*.toml"))}
        self._parsed: dict[str, Mapping[str, Any]] = {}

    def __getitem__(self, name: str) -> Mapping[str, Any]:
        if name not in self._parsed:
            parsed = tomllib.loads(self._files[name].read_text(encoding="utf-8"))
            path = "game" if name in self._parts else name
            self._parsed[name] = shipped_text.marked(parsed, path, self._translated, self._game_id)
        return self._parsed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


@cache
def prefixes() -> Mapping[str, str]:
    """Each built-in game's id and code prefix, in the order that lists show them."""
    return {name: str(prefix) for name, prefix in _Folder(SCENARIOS)["games"].items()}


def package(game_id: str) -> ModuleType:
    return import_module(f"companion.games.{game_id.replace('-', '_')}")


@cache
def is_data(game_id: str) -> bool:
    """Whether a built-in game is one file in the format of a player's own, with no package."""
    return find_spec(f"companion.games.{game_id.replace('-', '_')}") is None


def _text(game_id: str, name: str) -> str:
    return (SCENARIOS / game_id / f"{name}.toml").read_text(encoding="utf-8")


def _parts(game_id: str) -> list[str]:
    """The further files of a game that `is_data`, in order."""
    listed = _FILES.search(_text(game_id, "game"))
    return tomllib.loads(listed[0])["files"] if listed else []


def source(game_id: str) -> str:
    """A game that `is_data` as one file, with its further files pasted at the end."""
    main = _FILES.sub("", _text(game_id, "game"), count=1)
    return "\n".join([main, *(_text(game_id, name) for name in _parts(game_id))])


def kinds_of(game_id: str) -> tuple[Kind, ...]:
    if is_data(game_id):
        return ()
    found: tuple[Kind, ...] = package(game_id).KINDS
    return found


def _translated(game_id: str) -> tuple[str, ...]:
    """Games that are all data share a format, and so one list of the keys that hold words."""
    return shipped_text.patterns_in(SCENARIOS / (OWN_GAMES if is_data(game_id) else game_id) / shipped_text.FILE_NAME)


@cache
def data(game_id: str) -> Data:
    return _Folder(SCENARIOS / game_id, _translated(game_id), _parts(game_id) if is_data(game_id) else ())


def load(game_id: str, own: Sequence[Content] = ()) -> Game:
    """A built-in game, whose options also offer `own`."""
    return _made(game_id, own) if own else _as_shipped(game_id)


@cache
def _as_shipped(game_id: str) -> Game:
    return _made(game_id, ())


def _made(game_id: str, own: Sequence[Content]) -> Game:
    if is_data(game_id):
        return _from_one_file(game_id)
    coded: Game = package(game_id).load(data(game_id), own)
    return coded


def cover(game_id: str) -> Cover:
    """Of a game that is all data, only what stands above its first heading is read."""
    if not is_data(game_id):
        game = load(game_id)
        return Cover(game.id, game.name, game.blurb, game.hue, tuple(game.seatings))
    top = tomllib.loads(_text(game_id, "game").partition("\n[")[0])
    found: Cover = package(OWN_GAMES).cover(
        Content(game_id, "game", shipped_text.marked(top, "game", _translated(game_id), game_id))
    )
    return found


def _from_one_file(game_id: str) -> Game:
    """Its names are also its ids, so it is read with plain strings, and told which of them have Messages."""
    files, declarative = data(game_id), package(OWN_GAMES)
    art = (SCENARIOS / game_id / "art.svg").read_text(encoding="utf-8")
    icons = frozenset(re.findall(r'<symbol id="i-([\w-]+)"', art))
    names = files.get("names", {})
    parsed = tomllib.loads(source(game_id))
    marked = shipped_text.marked(parsed, "game", _translated(game_id), game_id)
    templates = frozenset(each.template for each in shipped_text.messages_in([marked, names]))
    wording = declarative.Wording(templates, frozenset(names.get("long", ())), game_id)
    content = Content(game_id, "game", parsed)
    game: Game = declarative.load(content, prefixes()[game_id], icons, wording)
    return replace(game, open_logbook=lambda: replace(game.logbook, **files.get("logbook", {})))


def synonyms(game_id: str) -> str:
    """The text of a game's `synonyms.txt`, for the rules search. It need not have one."""
    path = SCENARIOS / game_id / "synonyms.txt"
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def basics(game_id: str) -> Mapping[str, Any]:
    """A built-in game's `basics.toml`, for the rules search. It need not have one."""
    return data(game_id).get("basics", {}) if game_id in prefixes() else {}
