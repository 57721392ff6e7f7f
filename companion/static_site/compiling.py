"""Runs in Pyodide while the site is built. It goes through a visit, and compiles whatever that imported.

The rest stays as source, which is the smaller download, and is compiled by a phone that comes to need it.
"""

import ast
import marshal
import shutil
import sys
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from flask import Flask

from companion import languages
from companion.static_site.bridge import COMPILED_TEMPLATES, static_site_app

_SITE = "https://site.invalid"
_OURS = Path(__file__).parents[1]
_DESCRIBED = _OURS / "web"
"""The API's description is made from its docstrings, so these stay."""
_HEADER = MAGIC_NUMBER + bytes(12)
"""Of a .pyc file that has no source to be checked against."""


def compile_what_a_visit_needs(standard_library: str, at_start: Iterable[str]) -> None:
    """`standard_library` is a folder of the files that this Python has in a zip.

    Only the modules that it needs `at_start` stay there. The rest join the libraries, which are packed tighter.
    """
    COMPILED_TEMPLATES.mkdir()
    app = static_site_app(Path("/data"), _SITE, "/page.js")
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    _visit(app)
    for file in sorted({getattr(module, "__file__", None) or "" for module in sys.modules.values()}):
        _, in_zip, name = file.partition(".zip/")
        source = Path(standard_library, name) if in_zip else Path(file)
        if source.suffix == ".py" and source.is_file():
            _replace_with_bytecode(source)
    for source in [*Path(standard_library).rglob("*.py"), *_OURS.parent.rglob("*.py")]:
        source.write_text(ast.unparse(_trimmed(source)), encoding="utf-8")
    needed = {name.partition(".")[0] for name in at_start}
    for path in Path(standard_library).iterdir():
        if path.stem not in needed:
            shutil.move(path, _OURS.parent, shutil.copyfile)


def _visit(app: Flask) -> None:
    client = app.test_client()
    for game in app.extensions["companion"].catalog.games():
        code = client.post(f"/api/v1/games/{game.id}/rolls", json={"seed": "0"}).get_json()["code"]
        table = client.post("/api/v1/tables", json={"setup": code}).get_json()
        for path in (f"/g/{game.id}", f"/s/{code}", f"/t/{table['id']}"):
            client.get(path, headers={"Authorization": f"Bearer {table['key']}"})
    for language in languages.codes():
        if language != languages.PSEUDO:
            client.get("/", query_string={"lang": language})


def _replace_with_bytecode(source: Path) -> None:
    code = compile(_trimmed(source), source, "exec", optimize=0 if source.is_relative_to(_OURS) else 2)
    source.with_suffix(".pyc").write_bytes(_HEADER + marshal.dumps(code))
    source.unlink()


def _trimmed(source: Path) -> ast.Module:
    """Comments and docstrings are a third of a library's download.

    Python would make a second function for each function's annotations, which only its standard library reads.
    """
    tree = ast.parse(source.read_bytes())
    keeps_prose, keeps_annotations = source.is_relative_to(_DESCRIBED), not source.is_relative_to(_OURS.parent)
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str()) as prose) if not keeps_prose:
                prose.value = ""
            case ast.arg() if not keeps_annotations:
                node.annotation = None
            case ast.FunctionDef() if not keeps_annotations:
                node.returns = None
    return tree
