"""Own files on a phone: those that its site offers, and those that came with a backup."""

import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from companion.catalog import own, packs
from companion.engine.errors import Refusal
from companion.engine.game import Content
from companion.store.backup import SET_ASIDE, carried_files
from companion.store.disk import own_files

Files = dict[str, str]
"""Each file's name and bytes. Latin-1 gives every byte a character, so that JSON can hold them."""


def write(files: Mapping[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).write_bytes(text.encode("latin-1"))


def read(folder: Path) -> Files:
    return {path.name: path.read_bytes().decode("latin-1") for path in carried_files(folder)}


def give_way(folder: Path, site: Path) -> None:
    """A backup's copy of what the site offers would hide the site's edits, so it is offered no longer.

    It is deleted only if it is the site's file, byte for byte.
    """
    if not (restored := own_files(folder)):
        return
    published = {path.read_bytes() for path in own_files(site)}
    offered = {_title(each) for path in own_files(site) for each in _held_in(path)}
    for path in restored:
        if path.read_bytes() in published:
            path.unlink()
        elif (held := _held_in(path)) and _title(held[0]) in offered:
            path.rename(_free_place(path, SET_ASIDE))


def add_the_sites(folder: Path, site: Path) -> None:
    for path in own_files(site):
        shutil.copyfile(path, _free_place(folder / path.name))


def set_aside(folder: Path) -> dict[str, Path]:
    """By the name that each had."""
    return {path.name.removesuffix(SET_ASIDE): path for path in sorted(folder.glob(f"*{SET_ASIDE}"))}


def _held_in(path: Path) -> list[Content]:
    """A pack is followed by its files. The shelf's page says why a file can't be read."""
    try:
        content = own.understand(own.read_file(path), stored=True)
    except Refusal:
        return []
    return [content, *packs.members(content)]


def _title(content: Content) -> tuple[str, str]:
    return content.kind, content.data["name"]


def _free_place(path: Path, ending: str = "") -> Path:
    """Two different games may both have been saved as game.toml."""
    place, numbers = path.with_name(path.name + ending), count(2)
    while place.exists():
        place = path.with_name(f"{next(numbers)}-{path.name}{ending}")
    return place
