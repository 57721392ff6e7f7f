"""Reads a player's own file, and names it by the hash of what was understood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from companion.catalog import builtin, packs, toml_text, toml_writing
from companion.catalog.catalog import GAME_KIND
from companion.catalog.kinds import kinds
from companion.catalog.mistakes import located
from companion.engine.content import translations
from companion.engine.content.records import written_name
from companion.engine.errors import Invalid, TooLarge, hint, quoted
from companion.engine.game import Content
from companion.engine.messages import msg, sentences, with_commas
from companion.engine.text.decoding import decode
from companion.engine.text.parsing import slug, whole

FORMAT = 1

_Reader = Callable[[Mapping[str, Any]], Any]


def read_file(path: Path, encoding: str = "") -> str:
    try:
        with path.open("rb") as file:
            return text_of(file.read(toml_text.MOST_WRITTEN_BYTES + 1), encoding)
    except OSError as fault:
        message = msg("Can't read {file}: {reason}.", file=quoted(path.name), reason=str(fault.strerror))
        raise Invalid(message, toml_text.FIELD) from fault


def text_of(raw: bytes, encoding: str = "") -> str:
    if len(raw) > toml_text.MOST_WRITTEN_BYTES:
        raise toml_text.too_large()
    return decode(raw, encoding)


def understand(text: str, stored: bool = False, bounded: bool = True) -> Content:
    """Raises a `Refusal`, which is a `Mistake` wherever a line is to blame.

    A `stored` file was accepted once, perhaps by an earlier release, so the limits on new files don't refuse it.
    Unless it is `bounded`, a game that asks for too much work is taken, and its tables leave that work out.
    """
    text = toml_text.tidy(text)
    parsed = toml_text.parse(text, stored)
    if not parsed:
        raise Invalid(msg("The file is empty."), toml_text.FIELD)
    try:
        content = _content(parsed, partial(_read_game, stored=stored, bounded=bounded))
    except Invalid as fault:
        raise located(fault, text) from None
    if bounded and not stored:
        toml_text.check_readable(toml_writing.compact(content.data))
    return content


def _read_game(parsed: Mapping[str, Any], stored: bool, bounded: bool) -> Any:
    return builtin.package(builtin.OWN_GAMES).read_design(parsed, stored, bounded)


def _content(parsed: Mapping[str, Any], read_game: _Reader) -> Content:
    kind, body = kinds()[_kind(parsed)], translations.without_translations(parsed)
    is_translated = len(body) < len(parsed)
    record = read_game(body) if kind.id == GAME_KIND else kind.read(body)
    if kind.id == packs.PACK:
        if is_translated:
            message = msg(
                "Only a pack's files have translations, each under {heading}.", heading="[files.translations.de]"
            )
            raise Invalid(message, translations.FIELD)
        return _pack(record, read_game)
    data = _plain(record)
    if is_translated:
        texts = kind.texts(data) if kind.texts else translations.texts_read(kind.read, data)
        if found := translations.read_translations(parsed, texts):
            data[translations.FIELD] = found
    return packs.content_of(data)


def _pack(pack: packs.Pack, read_game: _Reader) -> Content:
    files: dict[str, Content] = {}
    for place, data in enumerate(pack.files, 1):
        path = f"files[{place}]"
        file = _member(data, path, read_game)
        if files.setdefault(file.id, file) is not file:
            name = quoted(file.data["name"])
            raise Invalid(msg("{field}: {name} is in this pack already.", field=path, name=name), path)
    return packs.content_of(packs.data_of(pack.name, pack.blurb, list(files.values())))


def _member(data: object, path: str, read_game: _Reader) -> Content:
    if not isinstance(data, Mapping):
        raise Invalid(
            msg("{field} must be a whole file, under the heading {heading}.", field=path, heading="[[files]]"), path
        )
    has_format = any(slug(key) == "format" for key in data)
    try:
        if _kind(data) == packs.PACK:
            raise Invalid(msg("A pack can't hold another pack."), "kind")
        return _content(data if has_format else {"format": FORMAT, **data}, read_game)
    except Invalid as fault:
        message = msg("{field}: {reason}", field=path, reason=fault.message)
        raise Invalid(message, f"{path}.{fault.field}".rstrip(".")) from None


def written_pack(name: str, blurb: str, files: Sequence[Content]) -> str:
    """A file that is a pack of these."""
    text = _written(packs.data_of(name, blurb, files))
    if len(text.encode()) > toml_text.MOST_BYTES:
        most = toml_text.MOST_BYTES // 1024
        message = msg("Together these files are larger than a pack's limit of {most} KiB. Make two packs.", most=most)
        raise TooLarge(message, "files")
    return text


def written(content: Content) -> str:
    """A file that is understood as this content."""
    return _written(content.data)


def _written(data: Mapping[str, Any]) -> str:
    """A large one is packed tight, so that it can be edited and still be within the limit on what is typed."""
    text = toml_writing.roomy(data)
    return text if len(text.encode()) <= toml_text.MOST_BYTES else toml_writing.compact(data)


def _kind(parsed: Mapping[str, Any]) -> str:
    top = {slug(key): value for key, value in parsed.items()}
    if "format" in top and whole(top["format"], "format", 1, 9999) > FORMAT:
        raise Invalid(msg("This file is for a newer Table Companion. Update this one to read it."), "format")
    if "kind" not in top:
        for key in parsed:
            if get_close_matches(key[:80].casefold(), ["kind"]):
                message = msg("{field} is missing. Did you mean it by {word}?", field="kind", word=quoted(key))
                raise Invalid(message, "kind")
        message = msg("{field} is missing. Put it first, as one of: {kinds}.", field="kind", kinds=with_commas(kinds()))
        raise Invalid(message, "kind")
    if (kind := slug(str(top["kind"]))) not in kinds():
        message = msg("{field} can't be {value}.", field="kind", value=quoted(top["kind"]))
        raise Invalid(sentences(message, hint(top["kind"], kinds())), "kind")
    return kind


def _plain(value: Any) -> Any:
    """In JSON's types. Defaults are left out, so that a field added later changes no old file's id."""
    if is_dataclass(value):
        usual = {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(value)}
        given = (name for name in usual if getattr(value, name) != usual[name])
        return {written_name(name): _plain(getattr(value, name)) for name in given}
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value
