"""A data folder's files: finding players' own, surviving a power cut, and keeping out the computer's other users."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def create_private(path: Path) -> None:
    """An empty file that only its owner can read, unless there is one. SQLite gives its -wal and -shm the same mode."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def hide_databases(folder: Path) -> None:
    """Earlier releases let everyone read the database, its log, its copies, and any that was replaced."""
    for pattern in ("companion.*sqlite3*", "replaced-*/companion.*sqlite3*"):
        for path in folder.glob(pattern):
            # Only a file's owner may change its mode, and some file systems have none.
            with suppress(OSError):
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)


def flush_file(path: Path) -> None:
    with path.open("rb+") as file:
        _flush(file.fileno())


def flush_folder(path: Path) -> None:
    """A file's new name is safe only once its folder is. Windows and some network drives can't be asked."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. Not every file system can go further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def is_own_file(name: str) -> bool:
    """Notepad adds .txt to a name without showing it."""
    return name.lower().endswith((".toml", ".toml.txt")) and not name.startswith(".")


def own_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if is_own_file(path.name) and path.is_file())
