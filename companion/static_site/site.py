"""Writes the static site. Every address in it is relative, so it works under any path."""

import json
from collections.abc import Mapping
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.catalog import builtin, own
from companion.engine.errors import Refusal
from companion.engine.game import Content
from companion.engine.messages import msg, sentences
from companion.static_site import packing, runtime, words
from companion.static_site.bridge import static_site_app
from companion.static_site.program import Pieces, Program, in_pieces
from companion.store.database import Unusable, reason_for
from companion.store.disk import own_files
from companion.web.rendering.static_files import build, files

CONTENTS = "site-files.txt"
"""Lists what was written, so that the next build replaces those files and no others."""
_ROOT = "/ROOT-OF-THE-SITE"
_SCRIPTS = Path(__file__).with_name("scripts")
_ON_EVERY_PAGE = ("page.js", "releases.js", "language.js")


def own_content(data: Path | None) -> dict[str, Content]:
    """By file. One that can't be read stops the build, since the site would quietly lack a game."""
    found = {}
    for path in own_files(data) if data else ():
        try:
            found[path.name] = own.understand(own.read_file(path), stored=True)
        except Refusal as refusal:
            stopped = msg("{file} can't be published, so nothing was written.", file=str(path))
            raise Unusable(sentences(stopped, refusal.message)) from refusal
    return found


def site_files(program: Program, data: Path | None = None) -> dict[str, bytes]:
    """By path, with the files that name a release last, so that a host never offers one that is not all there."""
    # Written afresh from what was understood, which leaves their comments behind.
    published = {name: own.written(content).encode() for name, content in own_content(data).items()}
    own_pack = packing.pack({f"own/{name}": content for name, content in published.items()})
    parts: dict[str, Pieces] = {**program.parts, "own": in_pieces(own_pack)}
    # Not .gz, which some hosts would unpack on the way.
    every = (*parts.values(), *program.languages.values())
    site = {f"pieces/{digest}.bin": packed for part in every for digest, packed in part}
    pieces, languages = _listed(parts), _listed(program.languages)

    scripts = {path.name: path.read_bytes() for path in sorted(_SCRIPTS.glob("*.js"))}
    release_id = sha256(json.dumps([pieces, languages]).encode() + b"".join(scripts.values())).hexdigest()[:10]
    folder, python = f"release-{release_id}", f"pyodide-{runtime.VERSION}"
    site |= {f"{folder}/{name}": script for name, script in scripts.items()}
    # Not .mjs, which some hosts send as a download.
    site[f"{python}/pyodide.js"] = program.loader
    site |= {f"static/{build()}/{name}": content for name, content in files().items()}
    release = {"id": release_id, "pieces": pieces, "languages": languages, "about": program.about}
    release["files"] = ["/manifest.webmanifest", *(f"/{folder}/{name}" for name in _ON_EVERY_PAGE)]
    release["words"] = words.in_every_language(words.WORKER)
    worker = (
        f'import "./{folder}/ipad.js";\n'
        f'import {{ loadPyodide }} from "./{python}/pyodide.js";\n'
        f'import {{ serve }} from "./{folder}/worker.js";\n'
        f"serve({json.dumps(release)}, loadPyodide);\n"
    )
    fixed = {name: (_SCRIPTS / name).read_bytes() for name in ("404.html", "NOTICE.txt")}
    fixed["404.html"] = fixed["404.html"].replace(
        b"WORDS", json.dumps(words.in_every_language(words.NOT_FOUND)).encode()
    )
    first_page = _first_page(published, f"/{folder}/installing.js")
    return site | fixed | {".nojekyll": b""} | first_page | {"sw.js": worker.encode()}


def _listed(parts: Mapping[str, Pieces]) -> dict[str, list[tuple[str, int]]]:
    return {name: [(digest, len(packed)) for digest, packed in part] for name, part in parts.items()}


def _first_page(published: Mapping[str, bytes], script: str) -> dict[str, bytes]:
    """The home page, as the app itself draws it for someone new."""
    with TemporaryDirectory() as scratch:
        for name, content in published.items():
            Path(scratch, name).write_bytes(content)
        app = static_site_app(Path(scratch), f"https://site.invalid{_ROOT}", script)
        app.jinja_env.globals["first_visit"] = True
        app.jinja_env.globals["installer_words"] = words.in_every_language(words.INSTALLER)
        app.jinja_env.globals["code_prefixes"] = {prefix: game_id for game_id, prefix in builtin.prefixes().items()}
        with closing(app.extensions["companion"].database):
            client, base = app.test_client(), f"https://site.invalid{_ROOT}"
            pages = {"index.html": "/", "manifest.webmanifest": "/manifest.webmanifest"}
            drawn = {name: client.get(path, base_url=base).text for name, path in pages.items()}
    manifest = json.loads(drawn["manifest.webmanifest"].replace(_ROOT, "."))
    del manifest["id"]  # It is resolved against the origin, and its default, the start address, is right.
    home = drawn["index.html"].replace(_ROOT, ".")
    return {"manifest.webmanifest": json.dumps(manifest).encode(), "index.html": home.encode()}


def refuse_others_files(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise Unusable(msg("{path} is a file. Name a folder for the site.", path=str(target)))
    # Hidden files, such as a repository's, are left alone.
    if not (target / CONTENTS).exists() and any(not path.name.startswith(".") for path in target.glob("*")):
        raise Unusable(
            msg("{folder} holds other files. Name an empty folder, or one that this command wrote.", folder=str(target))
        )


def write(site: Mapping[str, bytes], target: Path) -> None:
    listing = target / CONTENTS
    try:
        target.mkdir(parents=True, exist_ok=True)
        before = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
        listing.write_text("\n".join(sorted(before | site.keys())), encoding="utf-8")
        for name, content in site.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
        for name in before - site.keys():
            _remove(target.resolve(), (target / name).resolve())
        listing.write_text("\n".join(sorted(site)), encoding="utf-8")
    except OSError as fault:
        raise Unusable(
            msg("Can't write the site to {folder}: {reason}.", folder=str(target), reason=reason_for(fault))
        ) from fault


def _remove(target: Path, path: Path) -> None:
    if target not in path.parents:
        return
    path.unlink(missing_ok=True)
    for folder in path.parents:
        if folder == target or not folder.is_dir() or any(folder.iterdir()):
            break
        folder.rmdir()
