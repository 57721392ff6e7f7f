"""The one-time move to UTF-8 of the own files that lie beside a database of version 1 to 4.

Those releases guessed a file's encoding. Its id is a hash of the text that they read, and codes hold that id, so this
migration repeats their guess exactly, right or wrong. Nothing else may use it.
"""

import codecs
import logging
import re
import shutil
from itertools import count
from pathlib import Path

from companion.store.disk import flush_file, flush_folder, own_files

_MOST_BYTES = 256 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\0\x81\x8d\x8f\x90\x9d]|\xc3[\x80-\xbf]")


def convert_to_utf8(folder: Path) -> None:
    """Call it before the database is upgraded. Cut short at any point, it finishes when it is called again."""
    for path in own_files(folder):
        try:
            with path.open("rb") as file:
                raw = file.read(_MOST_BYTES + 1)
        except OSError:
            continue  # No release could read it either, and the shelf's page says why.
        if encoding := _guessed(raw):
            original = _place_for(raw, path)
            _write_whole(original, raw, like=path)
            _write_whole(path, raw.decode(encoding).encode(), like=path)
            logging.getLogger(__name__).warning(
                "Converted %s from %s to UTF-8. The original is kept as %s.", path, encoding, original.name
            )


def original_of(path: Path) -> Path:
    """Where a converted file's original lies, until its owner deletes it."""
    return path.with_name(f"{path.name}.original")


def _guessed(raw: bytes) -> str:
    """Empty for a file that is UTF-8 already, or that those releases refused."""
    marked = next((name for mark, name in _MARKS if raw.startswith(mark)), "")
    wide = marked or ("utf-16-le" if raw[1:2] == b"\0" else "utf-16-be" if raw[:1] == b"\0" else "")
    if len(raw) > _MOST_BYTES:
        return ""
    if wide:
        return wide if _is_text(raw, wide) else ""
    return "" if _is_text(raw, "utf-8") or _NOT_WESTERN.search(raw) else "windows-1252"


def _is_text(raw: bytes, encoding: str) -> bool:
    try:
        return "\0" not in raw.decode(encoding)
    except UnicodeDecodeError:
        return False


def _place_for(raw: bytes, path: Path) -> Path:
    """An old backup may be restored over a converted folder, and must not cost it the first original."""
    place, numbers = original_of(path), count(2)
    while place.exists() and place.read_bytes() != raw:
        place = path.with_name(f"{path.name}.{next(numbers)}.original")
    return place


def _write_whole(path: Path, data: bytes, like: Path) -> None:
    partial = path.with_name(".converting")
    partial.unlink(missing_ok=True)
    partial.write_bytes(data)
    flush_file(partial)
    shutil.copymode(like, partial)
    partial.replace(path)
    flush_folder(path.parent)
