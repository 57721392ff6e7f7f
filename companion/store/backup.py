"""A backup is a zip file: a snapshot of the database, and the own files that lie in the data folder."""

import os
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.messages import Text, msg
from companion.store import swap
from companion.store.database import FILE_NAME, Unusable, reason_for, sound_version
from companion.store.disk import create_private, flush_file, flush_folder, hide_databases, is_own_file
from companion.store.erasing import erase_everywhere
from companion.store.folder import finish_restore, held, settle

SET_ASIDE = ".set-aside"
"""Ends the name of an own file that a phone no longer offers, because its site has that content."""
_SHELF_KEYS = "shelf-key.txt"


def _is_carried(name: str) -> bool:
    """An own file, or an earlier form of one that was kept beside it."""
    return is_own_file(name) or (name.endswith((".original", SET_ASIDE)) and not name.startswith("."))


def carried_files(folder: Path) -> list[Path]:
    """What a backup holds beside the database."""
    return sorted(path for path in folder.glob("*") if _is_carried(path.name) and path.is_file())


def make(folder: Path, target: Path, keys: Sequence[str] = ()) -> None:
    """SQLite copies one committed state, so a running server neither waits nor spoils it.

    A phone's backup has the `keys` of its shelves, the one in use first. The database has only their hashes.
    """
    settle(folder)
    hide_databases(folder)
    if not (folder / FILE_NAME).is_file():
        raise Unusable(
            msg(
                "There is nothing to back up in {folder}. Name the server's data folder with --data.",
                folder=str(folder),
            )
        )
    if target.exists():
        raise Unusable(msg("{path} is there already. Choose another name.", path=str(target)))
    try:
        with TemporaryDirectory(dir=target.parent) as scratch:
            copy, packed = Path(scratch, FILE_NAME), Path(scratch, "backup.zip")
            # Both hold every key and every secret. Unzipping gives the copy its mode again.
            create_private(copy)
            create_private(packed)
            with closing(sqlite3.connect(folder / FILE_NAME)) as live, closing(sqlite3.connect(copy)) as snapshot:
                live.backup(snapshot)
            if _checked_version(copy, folder / FILE_NAME, target):
                with closing(sqlite3.connect(copy)) as snapshot:
                    erase_everywhere(snapshot)
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                for path in (copy, *carried_files(folder)):
                    # A zip file's names are UTF-8, and a disk's may be any bytes.
                    archive.write(path, os.fsencode(path.name).decode(errors="replace"))
                if keys:
                    archive.writestr(_SHELF_KEYS, "\n".join(keys))
            flush_file(packed)
            packed.replace(target)
        flush_folder(target.parent)
    except (OSError, sqlite3.Error) as fault:
        raise Unusable(
            msg(
                "Can't back up {folder} to {path}: {reason}.",
                folder=str(folder),
                path=str(target),
                reason=reason_for(fault),
            )
        ) from fault


def restore(source: Path, folder: Path, replace: bool) -> tuple[list[str], Path | None]:
    """Gives the keys of a phone's shelves, and the folder into which whatever it replaced was moved."""
    with held(folder):
        try:
            with swap.deciding(folder) as incoming:
                keys = unpack(source, incoming)
                taken = [old for new in sorted(incoming.iterdir()) for old in swap.in_the_way(folder, new)]
                if taken and not replace:
                    raise Unusable(
                        msg(
                            "{folder} holds {file} already. Add --replace to move that aside, or choose another"
                            " --data.",
                            folder=str(folder),
                            file=taken[0].name,
                        )
                    )
        except OSError as fault:
            raise Unusable(
                msg(
                    "Can't restore {path} to {folder}: {reason}.",
                    path=str(source),
                    folder=str(folder),
                    reason=reason_for(fault),
                )
            ) from fault
        return keys, finish_restore(folder)


def _checked_version(copy: Path, live: Path, target: Path) -> int:
    try:
        return sound_version(copy)
    except Unusable as fault:
        # The live database is blamed only for a fault of its own.
        sound_version(live)
        raise Unusable(
            msg(
                "Can't back up to {path}: the copy there could not be read back. The server's own database is"
                " sound. Choose another place.",
                path=str(target),
            )
        ) from fault


def unpack(source: Path, into: Path, called: Text = "") -> list[str]:
    """Gives the keys of its shelves, which only a phone's backup has. A refusal names it as `called`, if given."""
    called = called or str(source)
    create_private(into / FILE_NAME)
    try:
        with zipfile.ZipFile(source) as archive:
            archive.getinfo(FILE_NAME)
            for name in archive.namelist():
                if name == FILE_NAME or (name == Path(name).name and _is_carried(name)):
                    with archive.open(name) as packed, (into / name).open("wb") as file:
                        shutil.copyfileobj(packed, file)
            keys = archive.read(_SHELF_KEYS).split() if _SHELF_KEYS in archive.namelist() else []
    except (zipfile.BadZipFile, KeyError, zlib.error, EOFError, RuntimeError) as fault:
        raise Unusable(
            msg("{path} is damaged, or not a Table Companion backup. Nothing was changed.", path=called)
        ) from fault
    sound_version(into / FILE_NAME, called)
    return [key.decode() for key in keys if re.fullmatch(rb"[\w-]{1,100}", key)]
