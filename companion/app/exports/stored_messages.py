"""The Messages of a play or a saved setup in an export, so that they can still be translated after a move.

Every field is exported as an English string. Beside the fields, the optional `messages` gives the stored form of each
one that the app worded:

    {"title": "Level 2", "messages": {"title": {"say": "Level {level}", "with": {"level": 2}}}}

A Message is taken in only if its English is the string in its field, so a field that was edited by hand stays edited.
"""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from companion.engine.content.translations import LANGUAGE_CODE, MOST_LANGUAGES
from companion.engine.errors import Invalid
from companion.engine.messages import NAMED_PLAYER, PLACE, Joint, Text, english, msg, restore_text
from companion.engine.setups.setup import Side
from companion.engine.tables.table import dumps
from companion.store.plays import Play
from companion.store.shelves import Saved

FIELD = "messages"
_DEEPEST = 12
_LARGEST = 20_000
_LARGEST_NUMBER = 10**9
_PLACE_NAME = re.compile(r"\w{1,80}")
_PLAY_FIELDS = ("game_name", "title", "subtitle", "note")


def _texts_in(record: Play | Saved) -> dict[str, Text]:
    """Each text that the app may have worded, by its path."""
    if isinstance(record, Saved):
        return {"name": record.name, "detail": record.detail}
    return {
        **{name: getattr(record, name) for name in _PLAY_FIELDS},
        **{f"tags[{n}].label": tag.label for n, tag in enumerate(record.tags, 1)},
        **{f"winners[{n}]": name for n, name in enumerate(record.winners, 1)},
        **{f"players[{n}]": record.name_of(name) for n, name in enumerate(record.players, 1)},
        **{f"roles.{name}": role for name, role in record.roles.items()},
    }


def exported(record: Play | Saved) -> dict[str, object]:
    """The field to add to its JSON, unless it has no Message."""
    forms = {path: _stored_form(text) for path, text in _texts_in(record).items() if not isinstance(text, str)}
    kept = {path: form for path, form in forms.items() if form}
    return {FIELD: kept} if kept else {}


def _stored_form(text: Text) -> object:
    """None for one that an import would refuse, which then moves as its English."""
    form = json.loads(dumps(text))
    try:
        _size(form, "", 0)
    except Invalid:
        return None
    return form


def restore_saved(saved: Saved, given: object, path: str) -> Saved:
    texts = _restored(_texts_in(saved), given, path)
    return Saved(saved.setup, texts["name"], texts["detail"])


def restore_play(play: Play, given: object, path: str) -> Play:
    if given is None:
        return play
    texts = _restored(_texts_in(play), given, path)
    places = {name: n for n, name in enumerate(play.players, 1)}
    return replace(
        play,
        game_name=texts["game_name"],
        title=texts["title"],
        subtitle=texts["subtitle"],
        note=texts["note"],
        tags=tuple(replace(tag, label=texts[f"tags[{n}].label"]) for n, tag in enumerate(play.tags, 1)),
        winners=tuple(texts[f"winners[{n}]"] for n, _ in enumerate(play.winners, 1)),
        stand_ins={name: Side(seat.id, texts[f"players[{places[name]}]"]) for name, seat in play.stand_ins.items()},
        roles={name: texts[f"roles.{name}"] for name in play.roles},
    )


def _restored(plain: Mapping[str, Text], given: object, path: str) -> dict[str, Text]:
    texts, field = dict(plain), f"{path}.{FIELD}"
    if given is None:
        return texts
    if not isinstance(given, dict):
        raise _broken(field)
    for key, form in given.items():
        size, said = _size(form, field, 0), english(plain.get(key, ""))
        # One far larger than its string is not even rendered, so the work stays in proportion to the file.
        if said and size <= 400 + 8 * len(said) and english(text := restore_text(form)) == said:
            texts[key] = text
    return texts


def _size(form: object, field: str, depth: int) -> int:
    """Checks a stored form. Gives a bound on the work of rendering it, which a place that is used twice doubles."""
    if depth > _DEEPEST:
        raise Invalid(msg("{field} is nested too deeply.", field=field), field)
    if isinstance(form, dict):
        size = _size_of_series(form, field, depth) if "join" in form else _size_of_message(form, field, depth)
    else:
        size = len(_words(form, field)) + 1
    if size > _LARGEST:
        raise Invalid(msg("{field} holds a message that is too long.", field=field), field)
    return size


def _size_of_series(form: Mapping[str, object], field: str, depth: int) -> int:
    items = form.get("items")
    if len(form) != 2 or form["join"] not in get_args(Joint) or not isinstance(items, list) or len(items) < 2:
        raise _broken(field)
    return sum(_size(item, field, depth + 1) for item in items)


def _size_of_message(form: Mapping[str, object], field: str, depth: int) -> int:
    say, plural, context = (_words(form.get(name, ""), field) for name in ("say", "plural", "context"))
    values = form.get("with", {})
    if not say or not {"say", "plural", "context", "with", "in"}.issuperset(form) or not isinstance(values, dict):
        raise _broken(field)
    if (plural and type(values.get("count")) is not int) or not all(map(_PLACE_NAME.fullmatch, values)):
        raise _broken(field)
    sizes = {name: _size_of_value(value, field, depth + 1) for name, value in values.items()}
    templates = (f"{say} {plural}".strip(), *_translations(form.get("in", {}), field))
    return len(context) + max(_size_when_filled(template, sizes) for template in templates)


def _translations(given: object, field: str) -> list[str]:
    if not isinstance(given, dict) or len(given) > MOST_LANGUAGES or not all(map(LANGUAGE_CODE.fullmatch, given)):
        raise _broken(field)
    return [_words(each, field) for each in given.values()]


def _size_when_filled(template: str, sizes: Mapping[str, int]) -> int:
    players = (NAMED_PLAYER + number for number in re.findall("[0-9]+", template))
    used = [name for name in (*(name for name, _ in PLACE.findall(template)), *players) if name in sizes]
    # A translation may have a place that the English lacks.
    return len(template) + sum(sizes[name] for name in (*used, *sizes.keys() - used))


def _size_of_value(value: object, field: str, depth: int) -> int:
    is_number = type(value) is int and abs(value) <= _LARGEST_NUMBER
    return _size(str(value) if is_number else value, field, depth)


def _words(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise _broken(field)
    if not value.isprintable() and any(unicodedata.category(char) in ("Cc", "Cs") for char in value):
        raise Invalid(msg("{field} holds a character that can't be shown.", field=field), field)
    return value


def _broken(field: str) -> Invalid:
    return Invalid(
        msg("{field} is not as an export writes it. Remove it, or export the shelf again.", field=field), field
    )
