"""An edit is a new version of the same thing. Codes keep the version that they spell; lists and results follow edits.

A shelf records its own edits. Those in the data folder, and those from before edits were recorded, are told by name:
content that is no longer offered is an earlier version of the one file on offer that has its kind and name.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from companion.app.caller import Caller
from companion.catalog.catalog import own_ids
from companion.engine.errors import Refusal
from companion.engine.messages import Message, Series, Text, english
from companion.engine.setups.code_bits import OWN, OWN_ID
from companion.engine.setups.setup import Setup, Tag
from companion.store import versions
from companion.store.contents import Listed
from companion.store.plays import Play


def followed(value: Any, edits: Mapping[str, str]) -> Any:
    """Some choices, or one of them, with each id that `edits` has as that of its newer version."""
    if isinstance(value, Mapping):
        return {key: followed(item, edits) for key, item in value.items()}
    if isinstance(value, list):
        return [followed(item, edits) for item in value]
    return edits.get(value, value) if isinstance(value, str) else value


def _renamed(text: Text, old: str, new: Text) -> Text:
    """A file's name is its writer's own words, so it is in a plain string, or is a whole translated text."""
    if text == old or (isinstance(text, Message) and text.translations and text.template == old):
        return new
    if isinstance(text, Series):
        return replace(text, items=tuple(_renamed(item, old, new) for item in text.items))
    if isinstance(text, Message):
        values = ((place, each if isinstance(each, int) else _renamed(each, old, new)) for place, each in text.values)
        return replace(text, values=tuple(values))
    return text.replace(old, english(new), 1)


class Versions:
    """As one shelf sees them. It remembers what it reads, so make one for each question, and after each change."""

    def __init__(self, caller: Caller) -> None:
        self._core, self._shelf = caller.core, caller.shelf
        self._listed: dict[str, Listed | None] = {}

    @cached_property
    def recorded(self) -> dict[str, str]:
        return versions.recorded(self._shelf)

    @cached_property
    def on_offer(self) -> dict[str, Listed]:
        """The shelf's files, then those of the data folder of which the shelf has no edit."""
        mine = {each.id: each for each in self._shelf.files()}
        return mine | {
            each.id: each for each in self._core.contents.offered() if self.recorded.get(each.id) not in mine
        }

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Listed]]:
        found: dict[tuple[str, str], list[Listed]] = {}
        for each in self.on_offer.values():
            found.setdefault((each.kind, each.name), []).append(each)
        return found

    def listed(self, content_id: str) -> Listed | None:
        if content_id not in self._listed:
            self._listed[content_id] = self._core.contents.listed(content_id)
        return self._listed[content_id]

    def current(self, content_id: str) -> Listed | None:
        """What this content counts as now, if that is another version."""
        if content_id in self.on_offer or not (last := self.listed(self.recorded.get(content_id, content_id))):
            return None
        namesakes = [] if last.id in self.on_offer else self._by_name.get((last.kind, last.name), [])
        found = namesakes[0] if len(namesakes) == 1 else last
        return None if found.id == content_id else found

    def counted_as(self, key: str) -> str:
        """A game's id, a tag's value or a lesson's id, with the current version of any own content in it."""
        return OWN_ID.sub(lambda found: now.id if (now := self.current(found[0])) else found[0], key)

    def play_as_now(self, play: Play) -> Play:
        """For counting. What is stored stays as it was played."""
        if not any(OWN in key for key in (play.game, *(tag.value for tag in play.tags))):
            return play
        game = self.current(play.game)
        return replace(
            play,
            game=game.id if game else play.game,
            game_name=self._core.catalog.file_name(game.id) if game else play.game_name,
            tags=tuple(dict.fromkeys(map(self._tag_as_now, play.tags))),
            sides=tuple(map(self.counted_as, play.sides)),
            seats=tuple(replace(seat, id=self.counted_as(seat.id)) for seat in play.seats),
        )

    def _tag_as_now(self, tag: Tag) -> Tag:
        label = tag.label
        for key in OWN_ID.findall(tag.value):
            if (now := self.current(key)) and (then := self.listed(key)):
                label = _renamed(label, then.name, self._core.catalog.file_name(now.id))
        return replace(tag, value=self.counted_as(tag.value), label=label)

    def newer(self, content_id: str) -> Listed | None:
        """A later version that is on offer. A friend's link may well hold a later one than the shelf's."""
        found = self.current(content_id)
        if found is None or found.id not in self.on_offer:
            return None
        return found if content_id in self.recorded or self._core.contents.came_first(content_id, found.id) else None

    def earlier(self, content_id: str) -> list[Listed]:
        """The latest first."""
        found = (self.listed(old) for old, newest in self.recorded.items() if newest == content_id)
        return [each for each in found if each]

    def edited(self, code: str) -> dict[str, Listed]:
        """The content in a code that has a newer version, to that version."""
        try:
            return self.newer_of(self._core.catalog.own_in(code))
        except Refusal:
            return {}  # An imported code may be one that this server can't read.

    def newer_of(self, ids: Iterable[str]) -> dict[str, Listed]:
        return {key: newer for key in ids if (newer := self.newer(key))}

    def renewed(self, code: str) -> Setup | None:
        """The same choices with the newest versions. None if an edit has made them impossible."""
        game_id, choices = self._core.catalog.spelt(code)
        ids = {old: new.id for old, new in self.newer_of(own_ids({**choices, "": game_id})).items()}
        try:
            game_id = ids.get(game_id, game_id)
            known = {option.id for option in self._core.catalog.game(game_id).options}
            kept = {key: value for key, value in choices.items() if key in known}
            return self._core.catalog.setup(game_id, followed(kept, ids))
        except Refusal:
            return None

    def as_now(self, setup: Setup) -> Setup:
        """With the newest versions, if it has any and they still allow it."""
        return (self.renewed(setup.code) if self.edited(setup.code) else None) or setup
