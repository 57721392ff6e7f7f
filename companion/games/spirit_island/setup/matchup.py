"""One game's numbers, worked out from complete choices. The sheet and the table both read them from here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.engine.content.places import filled
from companion.engine.content.translations import reworded
from companion.engine.messages import Message, Text, english, msg
from companion.engine.setups.options import Choices
from companion.games.spirit_island.data import invader_deck
from companion.games.spirit_island.data.adversary import Adversary, HiddenCard, Level
from companion.games.spirit_island.data.cards import EventCard, FearCard
from companion.games.spirit_island.data.library import NO_SCENARIO, BlightCard, Library
from companion.games.spirit_island.setup import difficulty
from companion.games.spirit_island.setup.choices import SIDES

COMMAND_BEASTS = msg("Command Beasts")
_COUNT = re.compile(r"\{(?P<place>(?P<unit>players|boards)_times_(?P<times>[0-9]{1,2}))\}")
_SHORT_COUNT = re.compile(r"\{([0-9]{1,2}) (players|boards)\}")
"""A player's file may write {3 players} for {players_times_3}. In a Message, a place's name can't have a space."""


def _spelt_out(text: str) -> str:
    return _SHORT_COUNT.sub(r"{\2_times_\1}", text)


@dataclass(frozen=True)
class ChosenAdversary:
    """An adversary at a level."""

    adversary: Adversary
    level: int
    leads: bool

    @property
    def name(self) -> Text:
        return self.adversary.at_level(self.level)

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.adversary.levels[: self.level + 1]


@dataclass(frozen=True)
class ReminderCard:
    """It lies in the Invader deck, but is not an Invader card."""

    name: Text
    text: Text
    under: int
    """The number of Invader cards above it, just before the first Explore."""
    commands_beasts: bool = False


@dataclass(frozen=True)
class LossCounter:
    """A count that a loss condition keeps."""

    id: str
    name: Text
    text: Text
    limit: int | None
    """The game is lost above it."""


class Matchup:
    def __init__(self, library: Library, choices: Choices) -> None:
        self.library, self.common, self.choices = library, library.common, choices
        self.players: int = choices["players"]
        self.boards: int = self.players + choices["extra_board"]
        self.boxes = [library.boxes[box] for box in choices["expansions"]]
        self.scenario = library.scenarios.get(choices["scenario"], NO_SCENARIO)
        self.scale = difficulty.DifficultyScale(library, choices)
        self.foes = [
            ChosenAdversary(library.adversaries[choices[who]], choices[level], who == "adversary")
            for who, level in SIDES
            if choices[who]
        ]
        self.levels = [level for foe in reversed(self.foes) for level in foe.levels]
        """In the order that they are set up: the supporter's, then the leader's."""
        self.deck = invader_deck.build(operation for level in self.levels for operation in level.deck)
        self.commands_beasts = self.scale.tokens and not choices["events"]
        self.horizons_alone = "base" not in choices["expansions"]

    def _product(self, times: int, unit: str) -> Text | int:
        return times * (self.players if unit == "players" else self.boards)

    def _written(self, times: int, unit: str) -> str:
        product = self._product(times, unit)
        return str(product) if isinstance(product, int) else english(product)

    def fill(self, text: Text) -> Text:
        """Works out the counts in a text from a file, such as {players_times_3}."""
        if isinstance(text, Message) and text.translations:
            text = reworded(text, _spelt_out)
        if isinstance(text, Message) and "{" in text.template:
            counts = _COUNT.finditer(text.template)
            values = {each["place"]: self._product(int(each["times"]), each["unit"]) for each in counts}
            return filled(text, **values)
        if isinstance(text, str) and "{" in text:
            # What is put into an untranslated text is not translated either.
            return _COUNT.sub(lambda each: self._written(int(each["times"]), each["unit"]), _spelt_out(text))
        return text

    @cached_property
    def difficulty_parts(self) -> list[tuple[Text, int]]:
        ratings = self.ratings
        parts: list[tuple[Text, int]] = []
        if self.foes:
            both = difficulty.combined(ratings[0], ratings[1], self.scale.thousandths) if ratings[1:] else ratings[0]
            leader, *others = (foe.name for foe in self.foes)
            parts.append(
                (msg("{leader} with {supporter}", leader=leader, supporter=others[0]) if others else leader, both)
            )
        if self.scenario.id:
            parts.append((self.scenario.name, self.scale.scenario(self.scenario)))
        if self.choices["thematic"]:
            parts.append((msg("Thematic boards"), self.scale.thematic))
        if self.choices["archipelago"]:
            parts.append((msg("Archipelago"), difficulty.ARCHIPELAGO.value(self.choices)))
        if self.choices["extra_board"]:
            before = sum(value for _, value in parts)
            parts.append(
                (msg("Extra board"), difficulty.extra_board(before, difficulty.EXTRA_BOARD.value(self.choices)))
            )
        return parts

    @property
    def ratings(self) -> list[int]:
        return [self.scale.ratings(foe.adversary)[foe.level] for foe in self.foes]

    @property
    def difficulty(self) -> int:
        return sum(value for _, value in self.difficulty_parts)

    @cached_property
    def fear_sections(self) -> list[int]:
        """The Fear cards of each Terror Level. Each adversary adds what it has above the usual three."""
        usual = self.common.fear_cards
        sections = []
        for n in range(3):
            count = usual[n] + sum(foe.levels[-1].fear_cards[n] - usual[n] for foe in self.foes)
            sections.append(max(1, count + self.scenario.fear_cards[n] + (self.commands_beasts and n == 1)))
        return sections

    @property
    def all_fear_cards(self) -> bool:
        return self.scenario.fear in ("rituals", "endless")

    @property
    def fear_cards_owned(self) -> int:
        return self.common.fear_cards_in_base_deck + sum(box.fear_cards for box in self.boxes)

    @property
    def fear_cards(self) -> int:
        return self.fear_cards_owned if self.all_fear_cards else sum(self.fear_sections)

    def fear_cards_in_use(self) -> list[FearCard]:
        """Those that the Fear deck is dealt from. Horizons repeats the base game's."""
        boxes = {"base", *self.choices["expansions"]}
        return [card for card in self.library.fear_cards.values() if card.expansion in boxes]

    def events_in_use(self) -> list[EventCard]:
        """Those that are shuffled into the Event deck."""
        if not self.choices["events"]:
            return []
        return [
            card
            for card in self.library.events.values()
            if card.expansion in self.choices["expansions"]
            and (card.status == "active" or self.choices["retired_cards"])
            and not card.only_with
            and card.name not in self.scenario.removes_events
        ]

    def adversary_event(self) -> EventCard | None:
        """Slave Rebellion, if it is in this game. It goes beneath the top 3 Events, or comes every 4th turn."""
        for level in self.levels:
            if level.event and (card := self.library.adversary_event(level.event.name)):
                return card
        return None

    @cached_property
    def fear_pool(self) -> int:
        more = sum(level.fear_markers for level in self.levels) + self.choices["extra_board"]
        return self.players * int(self.common.fear_markers_per_player + more)

    @property
    def blight(self) -> int:
        if self.horizons_alone and (given := difficulty.BLIGHT_POOL.value(self.choices)):
            return int(given)
        common, card = self.common, self.choices["blight_card"]
        each = common.blight_per_board_with_card if card else common.blight_per_board_without_card
        full = (each + self.scenario.blight_per_board) * self.boards + common.blight_erratum
        return max(0, full - self.blight_from_pool)

    @property
    def blight_from_pool(self) -> int:
        """In a second game, the adversaries' setup Blight. They add none to the extra board."""
        if not self.scenario.follows_a_game:
            return 0
        placed = (each for level in self.levels for each in level.placements if each.pick != "each")
        return self.players * sum(each.add.get("blight", 0) for each in placed if not each.otherwise)

    @property
    def blight_set_aside(self) -> int | None:
        """What a flip loads after a first game that ended Blighted."""
        return difficulty.SET_ASIDE.value(self.choices) if self.scenario.follows_a_game else None

    @property
    def may_deal_blight_card(self) -> bool:
        """A second game keeps the first one's card."""
        return self.choices["blight_card"] and not self.scenario.follows_a_game

    def flipped_blight(self, printed: int) -> int:
        """The erratum's extra Blight is for setup alone."""
        if self.blight_set_aside is not None:
            return self.blight_set_aside
        return max(0, printed + self.scenario.flip_blight_per_board) * self.boards

    def owned_blight_cards(self) -> Iterator[tuple[BlightCard, bool]]:
        """Each with whether this game uses it."""
        for card in self.library.blight_cards:
            if card.box in self.choices["expansions"]:
                dropped = card.retired and not self.choices["retired_cards"]
                yield card, not (dropped or (card.needs_events and self.commands_beasts))

    @property
    def town_supply(self) -> int | None:
        for foe in self.foes:
            if per_board := max(level.towns_per_board for level in foe.levels):
                others = sum(other.level for other in self.foes if other is not foe)
                per_level = sum(level.towns_per_other_level for level in foe.levels)
                return per_board * self.boards + per_level * others * self.players
        return None

    @cached_property
    def extra_build(self) -> str:
        found = {level.extra_build for level in self.levels}
        return next((kind for kind in ("always", "until-stage-2") if kind in found), "")

    @property
    def held_blight(self) -> int:
        """How much removed Blight must gather before it returns, or 0."""
        return max((level.holds_blight for level in self.levels), default=0) * self.players

    @cached_property
    def hidden_cards(self) -> list[HiddenCard]:
        """Those for which an unused card is left, top first."""
        found: list[HiddenCard] = []
        for card in sorted((card for level in self.levels for card in level.hidden_cards), key=lambda card: card.under):
            unused = len(self.deck.pool(card.stage)) - self.deck.dealt(card.stage)
            if sum(other.stage == card.stage for other in found) < unused:
                found.append(card)
        return found

    @property
    def accelerates(self) -> str:
        """Whether the scenario Accelerates the deck "before" or "after" the first Explore, if at all."""
        return str(difficulty.ACCELERATE.value(self.choices)) if self.scenario.accelerates else ""

    @cached_property
    def removed_first(self) -> int | None:
        """The position of the card that is Accelerated away before the first Explore."""
        return invader_deck.accelerated(self.deck.places) if self.accelerates == "before" else None

    @cached_property
    def reminder_cards(self) -> list[ReminderCard]:
        gone = self.removed_first
        found = []
        if self.commands_beasts:
            stages = [place.game_stage for place in self.deck.places]
            for at in (stages.index(stage) for stage in (2, 3) if stage in stages):
                text = msg("You may use it once, in any Fast phase.")
                under = at - (gone is not None and gone < at)
                found.append(ReminderCard(COMMAND_BEASTS, text, under, commands_beasts=True))
        for level in self.levels:
            if level.reminder:
                under = min(level.reminder.under, len(self.deck.places) - (gone is not None))
                found.append(ReminderCard(level.title, self.fill(level.reminder.text), under))
        return sorted(found, key=lambda card: card.under)

    @cached_property
    def loss_counters(self) -> list[LossCounter]:
        found = []
        for foe in self.foes:
            if (loss := foe.adversary.loss) and loss.counter:
                key = "leader-loss" if foe.leads else "supporter-loss"
                found.append(
                    LossCounter(key, loss.counter, self.fill(loss.text), loss.per_player * self.players or None)
                )
        if (scenario := self.scenario).counter:
            limit = scenario.counter_per_board * self.boards
            found.append(LossCounter("scenario-loss", scenario.counter, self.fill(scenario.lose), limit))
        return found

    @cached_property
    def victory(self) -> list[Text]:
        """At Terror Levels I to III; "" where the game can't be won."""
        alone = self.scenario.victory_alone if self.players == 1 else ()
        return [self.fill(text) for text in alone or self.scenario.victory or self.common.victory]


class AnySize(Matchup):
    """For a card that serves any number of players: its counts are left as products."""

    def _product(self, times: int, unit: str) -> Text | int:
        if unit == "players":
            return msg("({number}\u00a0×\u00a0Spirits)", number=times)
        return msg("({number}\u00a0×\u00a0boards)", number=times)
