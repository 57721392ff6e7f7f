"""What a phone fetches only when its reader wants another language: that language's words, and Babel.

Babel's data is 30 MB. A phone gets that of the app's languages, less the large parts that the app never reads.
"""

import json
import pickle
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global

from companion.engine.messages import ENGLISH
from companion.languages import files
from companion.languages.catalogs import words_of

LOCALES = "app/companion/_bundled/locales/"
SHARED = "babel"
"""The pack that every language needs."""
SHARED_CODE = (
    "app/babel/",
    *(
        f"app/companion/{name}.py"
        for name in ("languages/translated", "app/search/vocabulary", "app/search/other_names")
    ),
)
"""The starts of the paths of that pack's modules, which English never imports."""
_NEVER_READ = ("currency_", "unit_", "compound_unit_", "time_zones", "meta_zones", "date_fields", "interval_formats")
_FINDS_A_LOCALE = ("parent_exceptions", "language_aliases", "territory_aliases", "script_aliases", "variant_aliases")
_FOLDER = Path(localedata.__file__).parent


def _codes() -> list[str]:
    return [code for code in files.codes() if code != ENGLISH.code]


def names() -> dict[str, bytes]:
    """By which every phone knows what it could fetch."""
    named = (code for code in _codes() if code != files.PSEUDO)
    return {LOCALES + files.name_file_of(code).name: files.own_name(code).encode() for code in named}


def packs() -> dict[str, dict[str, bytes]]:
    """Each language's files by their paths, and under `SHARED` Babel's own data."""
    found = {SHARED: _global_data() | _locale_data("root")}
    for code in _codes():
        words = json.dumps(vars(words_of(code)), ensure_ascii=False, separators=(",", ":"))
        found[code] = {LOCALES + files.compiled_of(code).name: words.encode()}
        for name in _locales(code):
            found[code] |= _locale_data(name)
    return found


def _global_data() -> dict[str, bytes]:
    spoken = {code.partition("-")[0] for code in files.codes()}
    every = pickle.loads((_FOLDER / "global.dat").read_bytes())
    likely = {name: full for name, full in every["likely_subtags"].items() if name.partition("_")[0] in spoken}
    kept = {**{key: every[key] for key in _FINDS_A_LOCALE}, "likely_subtags": likely}
    return {"app/babel/global.dat": pickle.dumps(kept, protocol=4)}


def _locale_data(name: str) -> dict[str, bytes]:
    data = pickle.loads((_FOLDER / f"locale-data/{name}.dat").read_bytes())
    kept = {key: value for key, value in data.items() if not key.startswith(_NEVER_READ)}
    return {f"app/babel/locale-data/{name}.dat": pickle.dumps(kept, protocol=4)}


def _locales(code: str) -> list[str]:
    """With those that it inherits from, bar the root."""
    found, name = [], "root" if code == files.PSEUDO else str(Locale.parse(code, sep="-"))
    while name != "root":
        found.append(name)
        name = get_global("parent_exceptions").get(name) or name.rpartition("_")[0] or "root"
    return found
