"""What a phone downloads in order to run the app: Python, the libraries and our own code, compiled and in pieces."""

import gzip
import json
import lzma
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.engine.messages import Text, msg
from companion.static_site import language_packs, packing, runtime
from companion.store.database import Unusable, reason_for

Pieces = list[tuple[str, bytes]]
"""The hash of each, and its gzipped bytes."""

_PIECE = 1 << 20
"""An interrupted download loses one piece at most."""
_COMPILER = Path(__file__).with_name("scripts") / "compile.mjs"
_PATIENCE_SECONDS = 900
_STANDARD, _OURS = "stdlib/", "app/companion/"


@dataclass(frozen=True)
class Program:
    parts: Mapping[str, Pieces]
    languages: Mapping[str, Pieces]
    """Those of `language_packs`, which a first visit does not fetch."""
    loader: bytes
    """Pyodide's own module, which starts it."""
    about: Mapping[str, Any]
    why_not_compiled: Text
    """If there is a reason, the phone gets source, and compiles that itself."""


def make(pyodide: Mapping[str, bytes]) -> Program:
    standard = packing.standard_library(pyodide["python_stdlib.zip"])
    files = {_STANDARD + name: content for name, content in standard.items()}
    files |= packing.libraries() | packing.our_files()
    packs = language_packs.packs()
    for pack in packs.values():
        files |= pack
    why_not: Text = ""
    try:
        files = _compiled(files, pyodide)
    except Unusable as fault:
        why_not = fault.message
    standard = {name.removeprefix(_STANDARD): files.pop(name) for name in list(files) if name.startswith(_STANDARD)}
    for name in {name for pack in packs.values() for name in pack}:
        del files[name]
    shared = [name for name in files if name.startswith(language_packs.SHARED_CODE)]
    packs[language_packs.SHARED] |= {name: files.pop(name) for name in shared}
    ours = {name: files.pop(name) for name in list(files) if name.startswith(_OURS)}
    blobs = {
        "wasm": pyodide["pyodide.asm.wasm"],
        "glue": runtime.as_function_body(pyodide["pyodide.asm.mjs"]),
        "stdlib": packing.zipped(standard),
        # Python is running by the time that these are needed, so they can be packed tighter than a browser unpacks.
        "libraries": _tightly_packed(files),
        "app": _tightly_packed(ours),
    }
    parts = {name: in_pieces(blob) for name, blob in blobs.items()}
    languages = {code: in_pieces(packing.pack(pack)) for code, pack in packs.items()}
    about = json.loads(pyodide["pyodide-lock.json"])["info"]
    return Program(parts, languages, pyodide["pyodide.mjs"], about, why_not)


def _tightly_packed(files: Mapping[str, bytes]) -> bytes:
    """Bytecode and text have no alignment for xz to model, and the app is longer than its usual window."""
    settings = {"id": lzma.FILTER_LZMA2, "lc": 4, "pb": 0, "dict_size": 16 << 20, "nice_len": 273}
    return lzma.compress(packing.pack(files), check=lzma.CHECK_NONE, filters=[settings])


def in_pieces(blob: bytes) -> Pieces:
    pieces = (blob[start : start + _PIECE] for start in range(0, len(blob), _PIECE))
    return [(sha256(piece).hexdigest()[:32], gzip.compress(piece, mtime=0)) for piece in pieces]


def _compiled(files: Mapping[str, bytes], pyodide: Mapping[str, bytes]) -> dict[str, bytes]:
    """Bytecode belongs to one version of Python, so the phone's own makes it, under Node.js."""
    if (node := shutil.which("node")) is None:
        raise Unusable(msg("Install Node.js, which compiles it."))
    with TemporaryDirectory() as scratch:
        for folder, contents in (("pyodide", pyodide), ("phone", files)):
            for name, content in contents.items():
                (path := Path(scratch, folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        try:
            done = subprocess.run([node, _COMPILER], cwd=scratch, capture_output=True, timeout=_PATIENCE_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as fault:
            raise Unusable(msg("Node.js could not compile it: {reason}.", reason=reason_for(fault))) from fault
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or msg("it gave no reason")
            raise Unusable(msg("Node.js could not compile it: {reason}.", reason=said))
        return dict(packing.tree(Path(scratch, "phone")))
