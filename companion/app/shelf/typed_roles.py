"""Roles and boards as people type them, for a play that is entered and for one that is imported."""

import re
from collections.abc import Callable, Sequence

from companion.app.shelf.typed_in_english import by_any_term, by_printed_names
from companion.engine.game import Game
from companion.engine.logbook import BETWEEN_ROLES, Logbook, Reading, Role, Typed, joined
from companion.engine.messages import english
from companion.engine.text.other_names import meant_in_any_language
from companion.engine.text.parsing import slug
from companion.engine.text.short_names import main_words

_MOST_PARTS = 12
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")


def parts_of(text: str) -> tuple[str, ...]:
    parts = re.split(f"[{BETWEEN_ROLES}/]", text, maxsplit=_MOST_PARTS - 1)
    return tuple(filter(None, map(str.strip, parts)))


def spaced(text: str) -> str:
    """Programs write names with no spaces: "TheOldMill2" is "The Old Mill 2"."""
    return _HUMP.sub(" ", text)


def _in_its_words(book: Logbook, text: str) -> str:
    for said, meant in book.other_words.items():
        text = re.sub(rf"\b{re.escape(said)}\b(?: (?:game|mode|level|difficulty))?", meant, text, flags=re.IGNORECASE)
    return text


def as_role(text: str, players: int) -> Typed:
    """A play of which only one role is known."""
    return Typed(((text,), *[()] * (players - 1)))


def read_typed(game: Game, typed: Typed) -> Reading:
    """A text is respelt only if the game then understands it, and never one that is read by a whole English name."""
    book, players = game.logbook, len(typed.roles)
    reading = book.read(typed)
    whole = _whole_names(reading)

    def best(text: str, alone: Callable[[str], Typed]) -> str:
        def is_read(spelt: str) -> bool:
            return not book.read(alone(spelt)).unread

        if not reading.unread and _has_a_name(text, whole):
            return text
        as_it_stands = book.read(alone(text))
        if not as_it_stands.unread and _has_a_name(text, _whole_names(as_it_stands)):
            return text
        others = [by_printed_names(text, game.id)]
        if as_it_stands.unread:
            others = [_in_its_words(book, spaced(text)), *others, by_any_term(text, game.id)]
        return next((other for other in others if other != text and is_read(other)), text)

    roles = tuple(tuple(best(text, lambda one: as_role(one, players)) for text in texts) for texts in typed.roles)
    respelt = Typed(roles, tuple(best(text, lambda one: Typed(((),) * players, (one,))) for text in typed.board))
    return reading if respelt == typed else book.read(respelt)


def _whole_names(reading: Reading) -> set[str]:
    tags = (*reading.tags, *(tag for role in reading.roles for tag in role.tags))
    names = (name for tag in tags for name in (english(tag.label), tag.value))
    return {"-".join(main_words(name)) for name in names if not slug(name).isdigit()}


def _has_a_name(text: str, names: set[str]) -> bool:
    words = f"-{'-'.join(main_words(text))}-"
    return any(f"-{name}-" in words for name in names)


def in_setup(role: Role, places: Sequence[Role]) -> Role | None:
    """The setup's own places that a role names. None if the setup names them all, and it is none of them."""
    named = {(tag.facet, tag.value) for tag in role.tags}
    found = [place for place in places if named & {(tag.facet, tag.value) for tag in place.tags}]
    if not found and role.name:
        meant = meant_in_any_language(english(role.name), {place: [place.name] for place in places})
        found = meant if len(meant) == 1 else []
    if found:
        return joined(found)
    return None if role.name and all(place.name for place in places) else role
