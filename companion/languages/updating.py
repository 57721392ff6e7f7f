"""Brings a language's `.po` file up to date with the templates, so that a translator sees what is left to do."""

from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from companion.languages.catalogs import NAME, REFERENCE, read

FUZZY = "fuzzy"
"""The flag on a translation whose English has changed. The app shows the English until the flag is taken off."""


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's English or its translation, whether or not it has plurals."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def names_referred_to(catalog: Catalog) -> list[Message]:
    """Such an entry is wanted even if it is no template, as when the English names a card only within a sentence."""
    texts = ((entry.context, text) for entry in catalog for text in forms(entry.string))
    named = {(game or context, name) for context, text in texts for game, name in REFERENCE.findall(text)}
    return [entry for entry in catalog if NAME in entry.flags and (entry.context, entry.id) in named]


def _before_rewording(template: Message, stale: list[Message]) -> Message | None:
    """A printed name is never guessed from another."""
    alike = {forms(each.id)[0]: each for each in stale if each.context == template.context and NAME not in each.flags}
    return next((alike[near] for near in get_close_matches(forms(template.id)[0], alike, n=1)), None)


def updated(path: Path, templates: Catalog) -> bytes:
    """The file with its own header, and an entry for each template, and the names that those refer to.

    A new template has an empty entry. One that was reworded keeps its old translation, flagged as fuzzy.
    """
    old, new = read(path), Catalog()
    new.mime_headers = old.mime_headers  # For its number of plural forms.
    stale = [each for each in old if each.id and not templates.get(forms(each.id)[0], each.context)]
    for template in (each for each in templates if each.id):
        was = old.get(forms(template.id)[0], template.context) or _before_rewording(template, stale)
        had = forms(was.string if was else "")
        text = (*had, *[""] * old.num_plurals)[: old.num_plurals] if template.pluralizable else had[0]
        entry = new.add(template.id, text, auto_comments=template.auto_comments, context=template.context)
        entry.flags = set()
        if was:
            entry.user_comments, entry.flags = was.user_comments, was.flags & {NAME, FUZZY}
            if any(had) and forms(was.id) != forms(template.id):
                entry.flags.add(FUZZY)
    for name in (each for each in names_referred_to(old) if not templates.get(forms(each.id)[0], each.context)):
        new[name.id] = name
    body = BytesIO()
    write_po(body, new, omit_header=True, no_location=True, sort_output=True, width=0)
    header = path.read_text(encoding="utf-8").partition("\n\n")[0].rstrip("\n")
    return f"{header}\n\n".encode() + body.getvalue()
