"""The form that builds a scenario by tapping, and the way between its draft and a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.engine.content.builder_form import (
    BuilderForm,
    FormHeading,
    Keypad,
    Lettered,
    ListsInput,
    NumberInput,
    NumberInputs,
    PilesInput,
    Section,
    TextInput,
    TypedInput,
)
from companion.engine.content.records import read
from companion.engine.errors import Invalid
from companion.engine.messages import Message, Text, msg
from companion.games.kingdom_rush.hordes import BLANK, COLOURS, SPECIAL_PREFIX, TWILIGHT_BRUTE, WAVE_NAMES, read_horde
from companion.games.kingdom_rush.scenario import KIND
from companion.games.kingdom_rush.setup import GEMS, GOLD, HEARTS, IRON_CHALLENGE

_SENTENCE = 600
_PLAYERS = (1, 2, 3, 4)

_BASICS = (
    TextInput("name", msg("Name"), required=True),
    NumberInputs(
        (
            NumberInput("hearts", HEARTS, least=1, required=True),
            NumberInput("gems", GEMS, required=True),
            NumberInput("gold", GOLD, required=True),
        )
    ),
    TextInput("win", msg("How you win"), _SENTENCE, required=True),
)
_PILES = PilesInput(
    "piles",
    most=8,
    apart="map",
    apart_label=msg("Starting on the map"),
    keypad=Keypad(
        msg("Colour"),
        {colour.title(): colour for colour in COLOURS},
        ranks=tuple(str(wave) for wave in range(1, 11)),
        ranks_label=msg("Wave"),
        rank_label=msg("Wave {rank}"),
    ),
    cards={"Blank": "plain", "Twilight Brute": "purple"},
    lettered=Lettered(
        "events",
        "Event",
        "blue",
        letter_label=msg("The Event's letter"),
        text_label=msg("What Event {letter} says"),
        placeholder=msg("Blank: read it in the rulebook"),
        again_label=msg("After Event {letter}, its pile spawns another card"),
    ),
    typed=TypedInput(
        msg("Another wave or card"),
        label=msg("A wave, such as DES1, or a special card's name"),
        placeholder=msg("DES1, or a card's name"),
        as_rank=msg("Add as a wave"),
        as_card=msg("Add as a special card"),
        prefix=SPECIAL_PREFIX,
        tone="purple",
    ),
)
_TOWERS = ListsInput(
    "towers",
    _PLAYERS,
    usual=2,
    suggestions=(
        *("Archer Tower", "Mage Tower", "Militia Barracks"),
        *("Infantry Barracks", "Dwarven Bombard", "Dwarven Artillery"),
    ),
    other_label=msg("Another tower's name"),
    other_placeholder=msg("Another tower"),
    add_other=msg("Add tower"),
    advice=msg("Tap a tower below to add it."),
)
_MORE = (
    TextInput("map_tiles", msg("Map tiles"), 300, msg("With commas between.")),
    TextInput("tower_mods", msg("Tower Mods on sale"), _SENTENCE),
    TextInput("lose", msg("Another way to lose"), _SENTENCE),
    TextInput("rule", msg("Special rules"), _SENTENCE),
    TextInput("iron_challenge.text", IRON_CHALLENGE, _SENTENCE),
    FormHeading(msg("A goal to count")),
    TextInput("goal.name", msg("What is counted")),
    NumberInputs((NumberInput("goal.count", msg("How many win the game"), least=1),)),
    FormHeading(msg("A boss")),
    TextInput("boss.name", msg("The boss")),
    NumberInputs(
        (
            NumberInput("boss.life_cards", msg("Life cards"), 1, 20),
            NumberInput("boss.action_cards", msg("Action cards"), 1, 40),
        )
    ),
)

_PARTS: Mapping[str, Text] = {
    **dict.fromkeys(("map", "on_map"), _PILES.apart_label),
    **{
        "piles": msg("Spawn piles"),
        "towers": msg("Starting towers"),
        "events": msg("An Event"),
        "rules": msg("Special rules"),
    },
    **{"goal": msg("A goal to count"), "boss": msg("A boss")},
}
_PLAIN = ("name", "win", "hearts", "gems", "gold", "tower_mods")
_TABLES = {"goal": ("name", "count"), "boss": ("name", "life_cards", "action_cards"), "iron_challenge": ("text",)}
_NUMBERS = {number.name for part in (*_BASICS, *_MORE) if isinstance(part, NumberInputs) for number in part.numbers}


@dataclass(frozen=True)
class _Event:
    text: str
    again: bool


@dataclass(frozen=True)
class _Draft:
    fields: Mapping[str, str]
    piles: tuple[tuple[str, ...], ...]
    map: tuple[str, ...]
    towers: Mapping[str, tuple[str, ...]]
    events: Mapping[str, _Event]
    open: object = 0

    def value(self, name: str) -> str | int:
        text = self.fields.get(name, "")
        return int(text) if name in _NUMBERS and text.isdecimal() else text


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if value not in ("", [], {})}


def _events(draft: _Draft) -> list[dict[str, Any]]:
    """A draft keeps the words of an Event that has been taken out of its pile, in case it is put back."""
    places = ((f"piles[{p}][{c}]", card) for p, pile in enumerate(draft.piles, 1) for c, card in enumerate(pile, 1))
    in_piles = {read_horde(card, place).event for place, card in places}
    return [
        {"letter": letter, "text": event.text or "Read this Event in your rulebook now."}
        | ({"spawn_another": True} if event.again else {})
        for letter, event in draft.events.items()
        if letter in in_piles and (event.text or event.again)
    ]


def _file_of(sent: object) -> dict[str, Any]:
    draft = read(_Draft, sent, "draft")
    piles = [list(cards) for cards in draft.piles if cards]
    towers = {count: list(names) for count, names in draft.towers.items() if names}
    if not piles:
        raise Invalid(msg("Put at least one card in a Spawn pile."), "piles")
    if not towers:
        raise Invalid(msg("Add the starting towers for at least one player count."), "towers")
    tiles, lose, rule = (draft.fields.get(name, "") for name in ("map_tiles", "lose", "rule"))
    return _filled(
        {
            "format": 1,
            "kind": KIND,
            **{name: draft.value(name) for name in _PLAIN},
            "map_tiles": [tile.strip() for tile in tiles.split(",") if tile.strip()],
            "lose": [lose] if lose else [],
            "on_map": list(draft.map),
            "piles": piles,
            "towers": towers,
            **{name: _filled({key: draft.value(f"{name}.{key}") for key in keys}) for name, keys in _TABLES.items()},
            "events": _events(draft),
            "rules": [{"title": "Special rules", "text": rule}] if rule else [],
        }
    )


def _label_of(field: str) -> Text:
    path, numbers = field.removeprefix("draft."), re.findall("[0-9]+", field)
    key = re.split(r"[.\[]", path)[0]
    if key == "piles" and numbers:
        if numbers[1:]:
            return msg("Spawn pile {pile}, card {card}", pile=numbers[0], card=numbers[1])
        return msg("Spawn pile {pile}", pile=numbers[0])
    inputs = (
        each for part in (*_BASICS, *_MORE) for each in (part.numbers if isinstance(part, NumberInputs) else [part])
    )
    labels = {**{each.name: each.label for each in inputs if isinstance(each, TextInput | NumberInput)}, **_PARTS}
    return labels.get(path.removeprefix("fields.")) or labels.get(key, msg("The scenario"))


def _draft_of(data: Mapping[str, Any]) -> dict[str, Any]:
    fields = {
        **{name: data.get(name, "") for name in _PLAIN},
        **{f"{name}.{key}": data.get(name, {}).get(key, "") for name, keys in _TABLES.items() for key in keys},
        "map_tiles": ", ".join(data.get("map_tiles", ())),
        "lose": " ".join(data.get("lose", ())),
        "rule": " ".join(rule["text"] for rule in data.get("rules", ())),
        "players": min(data["towers"]),
    }
    events = data.get("events", ())
    return {
        "fields": {name: str(value) for name, value in fields.items()},
        "piles": data["piles"],
        "map": data.get("on_map", []),
        "towers": {str(count): data["towers"].get(str(count), []) for count in _PLAYERS},
        "events": {each["letter"]: {"text": each["text"], "again": "spawn_another" in each} for each in events},
        "open": 0,
    }


FORM = BuilderForm(
    offer=msg("Build a Kingdom Rush scenario"),
    new_title=msg("Build a scenario"),
    edit_title=msg("Change a scenario"),
    sections=(
        Section(_BASICS),
        Section(
            (_PILES,),
            msg("Spawn piles"),
            msg("From the top card down: choose a colour, then tap the wave. Tap a card to change it."),
        ),
        Section((_TOWERS,), msg("Starting towers"), msg("Fill in only the player counts that you play.")),
        Section(_MORE, msg("Map, goal, boss and more"), folded=True),
    ),
    file_of=_file_of,
    draft_of=_draft_of,
    label_of=_label_of,
    names={
        **{"Green": msg("Green"), "Yellow": msg("Yellow"), "Red": msg("Red"), "Event": msg("Event")},
        **{card.spelling: card.name for card in (BLANK, TWILIGHT_BRUTE)},
        # The shipped scenarios have each of these, so the catalog does.
        **{tower: Message(tower, context="kingdom-rush") for tower in _TOWERS.suggestions},
    },
    names_by_start={
        **{f"{colour.title()} ": name for colour, name in WAVE_NAMES.items()},
        "Event ": msg("Event {letter}"),
        SPECIAL_PREFIX: msg("Special {name}"),
    },
)
