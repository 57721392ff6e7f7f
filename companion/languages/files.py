"""Which languages there are, and where the words of each lie.

A server has each one's `.po` file. A phone starts with only a `.name` file, and fetches the `.json` when it is wanted.
"""

from pathlib import Path

from companion.engine.messages import ENGLISH
from companion.paths import LOCALES

PSEUDO = "en-XA"
"""English with accents, and longer. It shows up text that can't be translated, and layouts with no room to spare."""


def codes() -> list[str]:
    """English, and one for each catalog in `locales/`."""
    return [ENGLISH.code, *sorted({path.stem for path in LOCALES.glob("*") if path.suffix in (".po", ".name")}), PSEUDO]


def source_of(code: str) -> Path:
    """The pseudo-language is made from the list of templates, which `bin/messages` writes."""
    return LOCALES / ("messages.pot" if code == PSEUDO else f"{code}.po")


def compiled_of(code: str) -> Path:
    return LOCALES / f"{code}.json"


def name_file_of(code: str) -> Path:
    return LOCALES / f"{code}.name"


def is_at_hand(code: str) -> bool:
    return code == ENGLISH.code or source_of(code).is_file() or compiled_of(code).is_file()


def own_name(code: str) -> str:
    """What a language calls itself."""
    if code == ENGLISH.code:
        return "English"
    if (path := name_file_of(code)).is_file():
        return path.read_text(encoding="utf-8")
    from babel import Locale  # English never pays for Babel's import.

    name = Locale.parse(code, sep="-").display_name or code
    return name[0].upper() + name[1:]
