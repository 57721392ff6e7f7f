"""Gathers what Python needs on the phone: the standard library, our libraries as installed here, and our own files."""

import codecs
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import companion
from companion import paths
from companion.catalog import starts
from companion.engine.text.decoding import ENCODINGS
from companion.printing.layout.measure import FONTS, advances, widths_file
from companion.static_site import language_packs
from companion.web.content.guide_routes import PAGES as GUIDE_PAGES
from companion.web.rendering import static_files

_LIBRARIES = (
    "babel",
    "flask",
    "flask-smorest",
    "markdown-it-py",
    "marshmallow",
    "qrcode",
    "rcssmin",
    "rjsmin",
    "tomli-w",
)
_FONT = "font-source-sans-pro"
_ON_A_PHONE = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_SERVERS_OWN = ("server", "commands", "cli.py", "__main__.py", "_bundled")
_BUILDS_THE_SITE = re.compile(
    r"static_site/(scripts/|(language_packs|packing|program|runtime|site|words)\.py)|languages/(extraction|updating)\.py"
)
_NEVER_IMPORTED = (
    *("_pyrepl/", "multiprocessing/", "unittest/", "xml/dom/", "xml/sax/", "xmlrpc/", "pydoc", "pdb.py", "doctest.py"),
    *("_pydecimal.py", "_pydatetime.py", "_pyio.py", "mailbox.py", "imaplib.py", "pickletools.py"),
    *("ftplib.py", "smtplib.py", "poplib.py", "optparse.py", "plistlib.py", "trace.py", "tarfile.py"),
    *("wsgiref/", "argparse.py", "configparser.py", "logging/config.py", "logging/handlers.py", "statistics.py"),
    *("bdb.py", "pstats.py", "profile.py", "cProfile.py", "modulefinder.py", "compileall.py", "timeit.py", "wave.py"),
    *("ctypes/", "cmd.py", "code.py", "fileinput.py", "symtable.py", "tabnanny.py", "pyclbr.py", "filecmp.py"),
    *("zipapp.py", "shelve.py", "rlcompleter.py", "sched.py", "netrc.py", "http/cookiejar.py", "pyodide/console.py"),
    *("concurrent/interpreters/", "concurrent/futures/process.py", "urllib/robotparser.py", "py_compile.py"),
    *("asyncio/windows_", "asyncio/proactor_", "asyncio/tools.py", "asyncio/__main__.py", "sqlite3/__main__.py"),
    *("tracemalloc.py", "graphlib.py", "getopt.py", "runpy.py", "pty.py", "tty.py", "this.py", "email/mime/"),
)
"""Whole tools of the standard library. A list of what one visit imports would miss those that are imported late."""
_CODE_PAGES = ("encodings/cp", "encodings/iso8859_", "encodings/koi8_", "encodings/mac_")
_UNUSED_TOOLS = re.compile(
    r"packaging/(?!_|version)|werkzeug/(debug/|middleware/(lint|profiler|http_proxy))"
    r"|click/(shell_completion|_termui_impl|_winconsole)|webargs/(?!flask)\w+parser|qrcode/(console|release)"
    r"|markdown_it/(cli/|tree)"
    r"|babel/(support|units|languages|localtime/_win32|messages/(_compat|extract|frontend|jslexer|setuptools))"
)


def standard_library(packed: bytes) -> dict[str, bytes]:
    offered = {f"encodings/{codecs.lookup(name).name.replace('-', '_')}.py" for name in ENCODINGS}
    with zipfile.ZipFile(io.BytesIO(packed)) as source:
        names = (name for name in source.namelist() if not name.endswith("/"))
        wanted = (name for name in names if name in offered or not name.startswith(_NEVER_IMPORTED + _CODE_PAGES))
        return {name: source.read(name) for name in wanted}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """They are stored, not deflated: compressed as one they are smaller, and they import faster."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as target:
        for name in sorted(files):
            target.writestr(zipfile.ZipInfo(name), files[name])
    return result.getvalue()


def libraries() -> dict[str, bytes]:
    found = {path: content for name in _with_dependencies() for path, content in _files_of(name)}
    found |= _files_of(_FONT)
    for weight, font in FONTS.items():
        folder = f"font_source_sans_pro/{font.parent.name}"
        found[f"{folder}/{font.name}"] = font.read_bytes()
        found[f"{folder}/{widths_file(font).name}"] = json.dumps(advances(weight == "bold")).encode()
    return {f"app/{path}": content for path, content in found.items()}


def _with_dependencies() -> list[str]:
    names, waiting = set(), list(_LIBRARIES)
    while waiting:
        if (name := waiting.pop().lower()) not in names:
            names.add(name)
            needs = map(Requirement, metadata.requires(name) or ())
            waiting += (need.name for need in needs if need.marker is None or need.marker.evaluate(_ON_A_PHONE))
    return sorted(names)


def _files_of(library: str) -> Iterator[tuple[str, bytes]]:
    """Its Python, its version and its licence. Any compiled part of these is only a speed-up."""
    for file in metadata.files(library) or ():
        is_code = file.suffix == ".py" and not {"..", "tests"} & set(file.parts)
        if (is_code and not _UNUSED_TOOLS.match(file.as_posix())) or file.name.startswith("LICENSE"):
            yield file.as_posix(), file.read_binary()
        elif file.name == "METADATA":
            # Its headers, without the README that follows them.
            yield file.as_posix(), file.read_binary().partition(b"\n\n")[0]


def our_files() -> dict[str, bytes]:
    """Laid out as in a wheel."""
    package = Path(companion.__file__).parent
    found = {
        f"app/companion/{name}": content
        for name, content in tree(package)
        if name.split("/")[0] not in _SERVERS_OWN and not _BUILDS_THE_SITE.match(name)
    }
    for folder in (paths.SCENARIOS, paths.PRINTABLES):
        found |= {f"app/companion/_bundled/{folder.name}/{name}": content for name, content in tree(folder)}
    found |= {f"app/companion/_bundled/static/{name}": content for name, content in static_files.files().items()}
    found |= language_packs.names()
    guide = (*(f"{name}.md" for name in GUIDE_PAGES), *starts.guide_examples())
    return found | {f"app/companion/_bundled/docs/{name}": (paths.DOCS / name).read_bytes() for name in guide}


def tree(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def pack(files: Mapping[str, bytes]) -> bytes:
    """One line of JSON with each name and size, then the contents. A phone unpacks it without copying."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])
