"""Puts the players' names wherever a file, or the app, says "Player 1".

Names may be given or changed at any time, so a table's cards and counters keep the number.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from companion.engine.content.places import filled
from companion.engine.content.translations import OWN_WORDS
from companion.engine.messages import NAMED_PLAYER, Message, Text
from companion.engine.rules.actions import Action
from companion.engine.rules.arguments import Ask
from companion.engine.rules.draft import Draft
from companion.engine.text.short_names import shortened
from companion.games.declarative.file.wording import player_name

T = TypeVar("T")

_PLAYER = re.compile(r"\bPlayer ([1-9][0-9]?)\b")


def named(record: T, players: Sequence[str]) -> T:
    """A copy of some texts, records and tuples. `players` has a name, or "", for each place."""
    names = {str(number): name for number, name in enumerate(players, 1) if name}
    numbered = {player_name(int(number)): name for number, name in names.items()}

    def in_a_file(text: Message) -> Text | None:
        """The template stays as it is, so that it can still be translated."""
        if (whole := _PLAYER.fullmatch(text.template)) and whole[1] in names:
            return names[whole[1]]
        found = {NAMED_PLAYER + number: names[number] for number in _PLAYER.findall(text.template) if number in names}
        new = {place: name for place, name in found.items() if place not in dict(text.values)}
        return filled(text, **new) if new else None

    def copy(part: Any) -> Any:
        if isinstance(part, str):
            return (in_a_file(Message(part, context=OWN_WORDS)) or part) if "Player " in part else part
        if isinstance(part, Message):
            inner = replace(part, values=copy(part.values))
            return numbered.get(part) or in_a_file(inner) or inner
        if type(part) in (tuple, list):
            return type(part)(map(copy, part))
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{each.name: copy(getattr(part, each.name)) for each in fields(part)})
        return part

    typed: T = copy(record) if names else record
    return typed


def with_names(action: Action, draft: Draft) -> None:
    """Does the action, with names in its questions and in its line of the log."""
    players = shortened(draft.table.players)
    try:
        action(draft)
    except Ask as ask:
        raise Ask(named(ask.title, players), named(ask.fields, players), ask.notes) from None
    draft.said = named(draft.said, players)
