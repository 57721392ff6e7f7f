"""`companion site`: what it refuses, in one line, and what it leaves alone."""

import gzip
import io
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tarfile

import pytest
from rcssmin import cssmin
from rjsmin import jsmin

from companion.catalog import own
from companion.cli import main
from companion.static_site import language_packs, packing, program, runtime
from companion.static_site.site import site_files
from companion.web.rendering.static_files import files
from tests.compatibility.release_67d692f import SAMPLES, SHOWN
from tests.support.random_play import OWN_FILE
from tests.support.static_site import MOST_BYTES, compiled_program, download_size, pyodide
from tests.support.wording import only_catalogs


@pytest.fixture
def compiled_already(monkeypatch):
    made = compiled_program()
    monkeypatch.setattr(runtime, "from_npm", pyodide)
    monkeypatch.setattr(program, "make", lambda _: made)


def refusal(capsys, tmp_path, *flags):
    assert main(["site", str(tmp_path / "site"), "--data", str(tmp_path / "data"), *map(str, flags)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    return line


def fake_npm(monkeypatch, tmp_path, script):
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")


def test_a_missing_npm(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "npm was not found" in refusal(capsys, tmp_path)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("echo 'npm error code ENOTFOUND' >&2; echo more >&2; exit 1", "could not fetch .*ENOTFOUND"),
        ("echo junk > pyodide.tgz", "can't be unpacked"),
        ('cp "$(dirname "$0")/other.tgz" .', "pyodide.mjs has the wrong hash"),
    ],
)
def test_a_bad_download(capsys, monkeypatch, tmp_path, script, said):
    with tarfile.open(tmp_path / "other.tgz", "w:gz") as archive:
        for name in runtime.HASHES:
            archive.addfile(tarfile.TarInfo(f"package/{name}"), io.BytesIO())
    fake_npm(monkeypatch, tmp_path, script)
    assert re.search(said, refusal(capsys, tmp_path))


def test_a_folder_of_other_files_is_refused(capsys, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("Mine")
    assert "holds other files" in refusal(capsys, tmp_path)


def test_a_runtime_folder_is_checked_and_a_second_build_replaces_only_its_own_files(capsys, monkeypatch, tmp_path):
    """It needs no Node.js either."""
    folder, site = tmp_path / "runtime", tmp_path / "site"
    pyodide()
    monkeypatch.setenv("PATH", str(tmp_path))
    folder.mkdir()
    for name, content in pyodide().items():
        (folder / name).write_bytes(content + b" " * (name == "pyodide.asm.wasm"))
    assert "pyodide.asm.wasm is not the file" in refusal(capsys, tmp_path, "--runtime", folder)

    (folder / "pyodide.asm.wasm").write_bytes(pyodide()["pyodide.asm.wasm"])
    (site / "release-old").mkdir(parents=True)
    for name in ("release-old/page.js", "CNAME"):
        (site / name).write_text("")
    (site / "site-files.txt").write_text("release-old/page.js\n../runtime/pyodide.mjs")
    assert main(["site", str(site), "--data", str(tmp_path / "data"), "--runtime", str(folder)]) == 0
    assert "was not compiled" in capsys.readouterr().out and b'"app/companion/web/factory.py"' in published(site)
    assert (site / "CNAME").exists() and (folder / "pyodide.mjs").exists()
    assert not (site / "release-old").exists()
    assert not re.search(r'(href|src|action)="(/|https?:)', (site / "index.html").read_text())


def published(site):
    """All that the site holds, unpacked."""
    found = (path.read_bytes() for path in site.rglob("*") if path.is_file() and path.suffix != ".bin")
    release = json.loads(re.search(r"serve\((.*), loadPyodide", (site / "sw.js").read_text())[1])
    app, own_files = (
        b"".join(gzip.decompress((site / f"pieces/{digest}.bin").read_bytes()) for digest, _ in release["pieces"][name])
        for name in ("app", "own")
    )
    return b"".join([*found, lzma.decompress(app), own_files])


def test_what_a_visit_imports_is_compiled_and_the_download_is_within_its_limit():
    parts = compiled_program().parts
    app = lzma.decompress(b"".join(gzip.decompress(packed) for _, packed in parts["app"]))
    names = dict(json.loads(app.partition(b"\n")[0]))
    assert "app/companion/games/spirit_island/roll/roll.pyc" in names
    assert sum("/compiled_templates/" in name for name in names) == sum(
        "/templates/" in name and name.endswith(".html") for name in names
    )
    assert download_size(site_files(compiled_program())) <= MOST_BYTES


def test_minifying_again_changes_no_static_file():
    """A phone is sent them minified and minifies them again, and must come to the same hash."""
    again = {
        name: {"js": jsmin, "css": cssmin}.get(name.rpartition(".")[2], bytes)(each) for name, each in files().items()
    }
    assert again == files()


def test_the_pinned_pyodide_keeps_away_from_wasm_gc_on_ios():
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        assert b"/iPad|iPhone|iPod/.test(navigator.userAgent)" in pyodide()[name], name


def test_only_a_named_folder_is_published_and_never_its_comments(capsys, compiled_already, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "mine")
    (tmp_path / "mine").mkdir()
    text = OWN_FILE.read_text().replace("Lantern Watch", "Harbour Vigil").replace("rounds = 8", "rounds = 8 # Quillon")
    (tmp_path / "mine" / "vigil.toml").write_text(f"# Ask Marguerite\n{text}")

    assert main(["site", str(tmp_path / "site")]) == 0
    assert "No own files were published" in capsys.readouterr().out
    assert b"Harbour Vigil" not in published(tmp_path / "site")

    assert main(["site", str(tmp_path / "site"), "--data", str(tmp_path / "mine")]) == 0
    assert "Published vigil.toml" in capsys.readouterr().out
    everything = published(tmp_path / "site")
    assert b'name = "Harbour Vigil"' in everything and own.understand(text).id.encode() in everything
    assert b"Marguerite" not in everything and b"Quillon" not in everything
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["vigil.toml"]


def test_a_file_that_cannot_be_read_stops_the_build(capsys, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "notes.toml").write_text("The door code is 1234")
    assert "notes.toml can't be published" in refusal(capsys, tmp_path)
    assert not (tmp_path / "site").exists()


def test_an_earlier_releases_data_folder_is_published_whatever_its_encodings(capsys, compiled_already, tmp_path):
    shutil.unpack_archive(SAMPLES / "server-backup.zip", tmp_path / "data")
    assert main(["site", str(tmp_path / "site"), "--data", str(tmp_path / "data")]) == 0
    assert set(re.findall(r"own-\w+", capsys.readouterr().out)) == set(SHOWN["folder"].values())
    everything = published(tmp_path / "site")
    assert b"s own notes" not in everything and SHOWN["tables"][0]["key"].encode() not in everything


def test_the_packed_babel_has_what_its_languages_need_and_no_other(tmp_path):
    with only_catalogs(tmp_path, **{"pt-PT": ""}):
        packs = language_packs.packs()
    for name, content in (packing.libraries() | packs[language_packs.SHARED] | packs["pt-PT"]).items():
        if name.startswith("app/babel/"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
    assert {path.stem for path in tmp_path.glob("app/babel/locale-data/*.dat")} == {"root", "pt", "pt_PT"}
    script = """
import babel, datetime, babel.messages.mofile, babel.messages.pofile
from babel import dates, lists, numbers
pt = babel.Locale.parse("pt-PT", sep="-")
print(babel.__file__, lists.format_list("ab", "or", pt), numbers.format_decimal(0.5, locale=pt), sep="|", end="|")
print(dates.format_date(datetime.date(2024, 3, 7), "medium", pt))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "app", capture_output=True, text=True)
    assert ran.stdout.strip().split("|") == [str(tmp_path / "app/babel/__init__.py"), "a ou b", "0,5", "07/03/2024"], (
        ran.stderr
    )


def test_the_served_app_loads_none_of_it(client):
    assert "release-" not in client.get("/").text
    assert not any(b"pyodide" in content.lower() for content in files().values())
    assert client.get("/phone").status_code == 404
