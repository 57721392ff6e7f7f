"""What every format of history is read into. What a file does not state stays unknown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from hashlib import sha256
from itertools import chain, count
from typing import Literal

from companion import clock
from companion.app.caller import Caller
from companion.app.exports.other_apps import MARK
from companion.app.plays import fields
from companion.app.shelf import offers
from companion.app.shelf.editing_plays import TOMORROW
from companion.app.shelf.typed_roles import as_role, in_setup, parts_of, read_typed
from companion.engine.errors import Refusal, TooLarge
from companion.engine.game import Game
from companion.engine.logbook import BETWEEN_ROLES, Role, Typed, joined, slashed_parts, unique_tags
from companion.engine.messages import Text, english, msg, with_slashes
from companion.engine.setups.setup import Setup
from companion.engine.text.other_names import at_hand, spelling
from companion.engine.text.parsing import slug
from companion.store.plays import LONGEST_ROLE, Play, fitted

SkipReason = Literal["unknown-game", "ignored", "incomplete", "undated", "future", "here-already"]
"""Why a whole play is skipped."""
Omission = Literal["other-pages", "row", "column", "field", "score", "outcome", "cut", "alike"]
"""What else of a file does not come in as it stands."""
MOST_PLAYS = 50_000
"""In one history."""
LONGEST_NAME, LONGEST_TEXT = 80, 2000
_EDITION = re.compile(r"[(:–-] ?(?:\w+ edition|\d{4})\)?$", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MARKED = re.compile(re.escape(MARK) + r"([A-Za-z0-9]{1,80})\b")


@dataclass(frozen=True)
class NameCount:
    name: Text
    count: int


@dataclass(frozen=True)
class Skipped:
    reason: SkipReason | Omission
    name: Text
    count: int


@dataclass(frozen=True)
class Found:
    play: Play
    has_our_id: bool = False
    """Then its id alone says whether a shelf has it."""
    unread: Sequence[Text] = ()
    """Roles and boards that are kept as text."""
    renamed: Sequence[tuple[str, str]] = ()
    """Names as the file has them, each with what it became."""
    left_out: Sequence[tuple[Omission, Text]] = ()

    def leaving_out(self, loss: Omission, names: Iterable[Text]) -> "Found":
        return replace(self, left_out=(*self.left_out, *((loss, name) for name in names)))


@dataclass
class History:
    source: Literal["bg-stats", "bgg", "csv"]
    found: list[Found] = field(default_factory=list)
    skipped: Counter[tuple[SkipReason, Text]] = field(default_factory=Counter)
    """By the reason and the game's name."""
    left_out: Counter[tuple[Omission, Text]] = field(default_factory=Counter)
    """What belongs to no play."""

    def add(self, found: Found) -> None:
        if found.play.date > (clock.today() + TOMORROW).isoformat() and not found.has_our_id:
            self.skip("future", found.play.game_name)
        else:
            self.found.append(found)

    def skip(self, reason: SkipReason, game_name: Text, times: int = 1) -> None:
        self.skipped[reason, clean_text(game_name, LONGEST_NAME) or "?"] += times


@dataclass(frozen=True)
class ImportedPlayer:
    name: str
    """Empty for one who is anonymous."""
    role: str = ""
    written: str = ""
    """The name as the file has it."""


def check_count(rows: int) -> None:
    if rows > MOST_PLAYS:
        raise TooLarge(
            msg(
                "One import takes {most:,} plays or rows at most, and this file has {rows:,}.",
                most=MOST_PLAYS,
                rows=rows,
            ),
            "file",
        )


def clean(text: str, longest: int = LONGEST_TEXT) -> str:
    """Another program's text is tidied and cut to fit, where a person who is typing would be asked to."""
    if not text.isprintable():
        text = _TERMINAL_COLOUR.sub("", text)
        text = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text[: 4 * longest])
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return f"{text[: longest - 1]}…" if len(text) > longest else text


def clean_text(text: Text, longest: int = LONGEST_TEXT) -> Text:
    """A Message stays one, unless it has to be cut."""
    kept = text if isinstance(text, str) else fitted(text, 4 * longest)
    return clean(english(kept), longest) if isinstance(kept, str) or len(english(kept)) > longest else kept


def was_cut(text: Text) -> bool:
    return isinstance(text, str) and len(text) == LONGEST_TEXT and text.endswith("…")


def made_id(prefix: str, text: str) -> str:
    return prefix + sha256(text.encode(errors="replace")).hexdigest()[:18]


def marked_id(text: str) -> str:
    """The id that this app put into some text, if it did."""
    match = _MARKED.search(text)
    return match[1] if match and match[1] != "new" else ""


def without_mark(text: str) -> str:
    return _MARKED.sub("", text).strip(" ·")


class KnownGames:
    """The games that a shelf can log, with its own content."""

    def __init__(self, caller: Caller) -> None:
        self._catalog = caller.core.catalog
        books = {game.id: game.logbook for game in self._catalog.games()}
        self._by_number = {
            str(number): key for key, book in books.items() for number in (book.bgg_id, *book.other_bgg_ids) if number
        }
        self._offered = offers.games(caller)
        self._by_name = {name: each.id for each in reversed(self._offered) if (name := slug(english(each.name)))}
        self._by_name |= {slug(book.full_name): key for key, book in books.items() if book.full_name}
        self._load = cache(partial(offers.game, caller))
        self._setups: dict[str, tuple[Game, Setup] | None] = {}

    def find(self, bgg_id: str, name: str) -> Game | None:
        """Never by part of a name, since a sequel is another game. Another edition is the same one."""
        names = (name[:200], _EDITION.sub("", name.strip()[:200]))
        known = chain(
            [self._by_number.get(bgg_id.strip())],
            (self._by_name.get(slug(each)) for each in names),
            (self._by_other_name.get(spelling(each)) for each in names if slug(each)),
        )
        return next((self._load(game_id) for game_id in known if game_id), None)

    @cached_property
    def _by_other_name(self) -> dict[str, str]:
        return {
            spelling(language.render(each.name)): each.id for language in at_hand() for each in reversed(self._offered)
        }

    def open(self, code: str) -> tuple[Game, Setup] | None:
        if code not in self._setups:
            try:
                self._setups[code] = self._catalog.open(code)
            except Refusal:
                self._setups[code] = None
        return self._setups[code]


def told_apart(names: Sequence[str]) -> list[str]:
    """Two people of one name become "Ann" and "Ann (2)"."""
    found, seen = [], Counter[str]()
    short = [clean(name, LONGEST_NAME) for name in names]
    taken = {name.casefold() for name in short}
    for name in short:
        seen[name.casefold()] += 1
        if name and seen[name.casefold()] > 1:
            numbered = (f"{name[: LONGEST_NAME - 9]} ({n})" for n in count(seen[name.casefold()]))
            name = next(each for each in numbered if each.casefold() not in taken)
            taken.add(name.casefold())
        found.append(name)
    return found


def with_roles(
    play: Play, game: Game, setup: Setup | None, players: Sequence[ImportedPlayer], board: str
) -> tuple[Found, Sequence[Role]]:
    """The play with all that its roles and board say, and each player's role."""
    typed = Typed(tuple(parts_of(each.role) for each in players), () if setup else parts_of(board))
    reading = read_typed(game, typed)
    if setup:
        places = game.roles_in(setup)
        roles = [in_setup(role, places) or Role(role.name) for role in reading.roles]
        strangers = [role.name for role in reading.roles if in_setup(role, places) is None]
        play = replace(play, **fields.of_setup(setup))
    else:
        roles, strays = _less_the_board(game, reading.roles)
        strangers = []
        board = BETWEEN_ROLES.join(dict.fromkeys(filter(None, (board, *strays))))
        play = replace(play, board=clean(board), versus=reading.versus)
    has = {tag.value for tag in play.tags}
    tags = (*play.tags, *reading.tags, *(tag for role in roles for tag in role.tags if tag.value not in has))
    named = {each.name: role for each, role in zip(players, roles, strict=True) if each.name}
    nameless = joined(role for each, role in zip(players, roles, strict=True) if not each.name and not role.tags)
    note = clean_text(fields.with_remark(play.note, fitted(nameless.name, LONGEST_ROLE)))
    play = replace(play, **fields.of_roles(named), tags=unique_tags(tags)[:200], note=note)
    # A table with no names logs its seats as its players, and they are still nobody when they come back.
    told = {name: role for name, role in play.roles.items() if not setup or slug(name) != named[name].side}
    unread = tuple(dict.fromkeys((*reading.unread, *strangers)))
    renamed = [(each.written, each.name) for each in players if each.written != each.name]
    return Found(replace(play, roles=told), unread=unread, renamed=renamed), roles


def _less_the_board(game: Game, roles: Sequence[Role]) -> tuple[list[Role], list[str]]:
    """The roles, and the parts of them that name what was played against. BoardGameGeek has no other box for those."""

    def is_board(text: str) -> bool:
        alone = game.logbook.read(as_role(text, len(roles)))
        return bool(alone.tags) and not alone.roles[0].tags

    kept, strays = [], []
    for role in roles:
        parts = slashed_parts(role.name)
        own = [part for part in map(english, parts) if is_board(part)] if len(parts) > len(role.tags) else []
        kept.append(replace(role, name=with_slashes(part for part in parts if english(part) not in own)))
        strays += own
    return kept, strays
