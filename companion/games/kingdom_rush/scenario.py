"""A scenario as its TOML file gives it. The built-in files and players' own have the same form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from companion.engine.content.records import Count, Name, Title, Within, read
from companion.engine.errors import Invalid, hint, quoted
from companion.engine.messages import Text, english, msg, numbered, sentences
from companion.engine.setups.rulings import Ruling
from companion.engine.setups.setup import Phase
from companion.engine.text.ids import identity, ids_of, named
from companion.engine.text.parsing import slug
from companion.games.kingdom_rush.hordes import Horde, read_horde

KIND = "kingdom-rush-scenario"

Spellings = Annotated[tuple[Name, ...], Within(0, 30)]
"""Map tiles or cards, as a file spells them in any language."""
Titles = Annotated[tuple[Title, ...], Within(0, 30)]
Sentence = Annotated[Text, Within(0, 600)]
Sentences = Annotated[tuple[Sentence, ...], Within(0, 12)]


@dataclass(frozen=True)
class GeneralRules:
    """What holds in every scenario, from game.toml."""

    name: Text
    blurb: Text
    abilities_per_hero: tuple[int, ...]
    lose: tuple[Text, ...]
    first_discards: Mapping[str, Text]
    """By a shipped scenario's id, the sentence that puts its boss's `discarded_action` in place."""
    phases: tuple[Phase, ...]
    reminders: tuple[Ruling, ...]


@dataclass(frozen=True)
class Goal:
    name: Title
    count: Annotated[int, Within(1, 99)]
    at_round_end: bool = False


@dataclass(frozen=True)
class Event:
    letter: Annotated[str, Within(1, 1)]
    text: Sentence
    spawn_another: bool = False
    needs_goal: bool = False
    """The game is lost unless the goal counter rises in this round."""


@dataclass(frozen=True)
class SpecialRule:
    title: Title
    text: Sentence
    phase: Literal["", "spawn", "play", "destroy", "advance", "pick-up", "spend"] = ""


@dataclass(frozen=True)
class Thing:
    name: Title
    count: Annotated[int, Within(1, 99)] = 1


@dataclass(frozen=True)
class Removal:
    pile: Annotated[int, Within(1, 8)]
    card: Name


@dataclass(frozen=True)
class IronChallenge:
    text: Sentence
    swap_towers: Mapping[Title, Title] = field(default_factory=dict)
    replace_towers: Titles = ()
    """Towers that players replace with others of their choice."""
    remove_cards: tuple[Removal, ...] = ()
    same_holder: Sentence = ""
    """What happens when the boss's token goes to the hero who has it."""


@dataclass(frozen=True)
class Boss:
    name: Title
    life_cards: Annotated[int, Within(1, 20)]
    action_cards: Annotated[int, Within(1, 40)]
    """Those that are shuffled at the start."""
    discarded_action: Annotated[Text, Within(0, 80)] = ""
    """One more, which starts in the discard pile."""
    token: Annotated[Text, Within(0, 80)] = ""
    activation: Sentences = ()


@dataclass(frozen=True)
class Scenario:
    format: Literal[1]
    kind: Literal["kingdom-rush-scenario"]
    name: Title
    hearts: Annotated[int, Within(1, 99)]
    gems: Count
    gold: Count
    piles: Annotated[tuple[Annotated[tuple[Name, ...], Within(1, 40)], ...], Within(1, 8)]
    towers: Annotated[Mapping[Annotated[int, Within(1, 4)], Titles], Within(1, 4)]
    win: Sentence
    id: str = ""
    number: int = 0
    """With `id`, for built-in scenarios only: players' own are named by their hash."""
    map_tiles: Spellings = ()
    tower_mods: Sentence = ""
    barred_heroes: Titles = ()
    hero_note: Sentence = ""
    lose: Sentences = ()
    on_map: Spellings = ()
    on_map_doubt: Sentence = ""
    set_aside: Annotated[tuple[Thing, ...], Within(0, 30)] = ()
    goal: Goal | None = None
    boss: Boss | None = None
    iron_challenge: IronChallenge | None = None
    events: Annotated[tuple[Event, ...], Within(0, 26)] = ()
    rules: Annotated[tuple[SpecialRule, ...], Within(0, 30)] = ()

    @property
    def numbered_name(self) -> Text:
        return numbered(self.number, self.name)

    def bars(self, hero: str) -> Text:
        """The hero's printed name, if this scenario does not allow that hero."""
        typed = slug(hero).replace("-", "")
        return next((each for each in self.barred_heroes if slug(english(each)).replace("-", "") == typed), "")

    def heroes_allowed(self, heroes: Sequence[str]) -> list[str]:
        return [hero for hero in heroes if not self.bars(hero)]

    def map_hordes(self) -> list[Horde]:
        return [read_horde(name, f"on_map[{n}]") for n, name in enumerate(self.on_map, 1)]

    @cached_property
    def _hordes(self) -> list[list[Horde]]:
        piles = [
            [read_horde(name, f"piles[{p}][{n}]") for n, name in enumerate(pile, 1)]
            for p, pile in enumerate(self.piles, 1)
        ]
        ids = ids_of(card.spelling for pile in piles for card in pile)
        return [
            [card if ids[card.spelling] == card.id else replace(card, key=ids[card.spelling]) for card in pile]
            for pile in piles
        ]

    def spawn_piles(self, iron: bool) -> list[list[Horde]]:
        """Top first."""
        piles = [list(pile) for pile in self._hordes]
        for n, removal in enumerate(self.iron_challenge.remove_cards if iron and self.iron_challenge else (), 1):
            where = f"iron_challenge.remove_cards[{n}]"
            card = read_horde(removal.card, f"{where}.card")
            if removal.pile > len(piles) or card not in piles[removal.pile - 1]:
                raise Invalid(
                    msg("{field}: pile {pile} holds no {card}.", field=where, pile=removal.pile, card=card.name), where
                )
            piles[removal.pile - 1].remove(card)
        return piles

    def event(self, card_id: str) -> Event | None:
        return next((event for event in self.events if card_id == f"event-{event.letter.lower()}"), None)

    def waves(self, pile: Sequence[Horde]) -> list[list[Horde]]:
        """A pile's cards by the round in which they come. An Event may bring the next card with it."""
        waves: list[list[Horde]] = [[]]
        for horde in pile:
            waves[-1].append(horde)
            event = self.event(horde.id)
            if not (event and event.spawn_another):
                waves.append([])
        return [wave for wave in waves if wave]


def pile_name(number: int) -> Text:
    return msg("Pile {number}", number=number)


def read_scenario(data: Mapping[str, Any]) -> Scenario:
    scenario = read(Scenario, data)
    scenario.spawn_piles(iron=True)
    scenario.map_hordes()
    _check_events(scenario)
    return _with_one_spelling_of_each_tower(scenario)


def _check_events(scenario: Scenario) -> None:
    in_piles = {card.event for pile in scenario.spawn_piles(iron=False) for card in pile}
    letters = [event.letter.upper() for event in scenario.events]
    for n, (letter, event) in enumerate(zip(letters, scenario.events, strict=True), 1):
        where = f"events[{n}].letter"
        if letter not in in_piles:
            raise Invalid(msg("{field}: no pile holds Event {letter}.", field=where, letter=letter), where)
        if letter in letters[: n - 1]:
            raise Invalid(msg("{field}: Event {letter} is given twice.", field=where, letter=letter), where)
        if event.needs_goal and scenario.goal is None:
            where = f"events[{n}].needs_goal"
            raise Invalid(msg("{field}: the scenario has no [goal].", field=where), where)


def _with_one_spelling_of_each_tower(scenario: Scenario) -> Scenario:
    """A file has no ids for towers: it names them, and the Iron Challenge refers to them by those names."""
    known: dict[tuple[str, ...], Text] = {}
    towers = {
        players: tuple(known.setdefault(identity(english(name)), name) for name in names)
        for players, names in scenario.towers.items()
    }

    def starting(name: Text, where: str) -> Text:
        written = english(name)
        alike = [each for each in known.values() if slug(english(each)) == slug(written)]
        if found := known.get(identity(written)) or (alike[0] if len(alike) == 1 else None):
            return found
        wrong = msg("{field}: {tower} is not a starting tower.", field=where, tower=quoted(written))
        raise Invalid(sentences(wrong, hint(written, map(english, known.values()))), where)

    if iron := scenario.iron_challenge:
        each_tower = {each: each for each in known.values()}
        swaps = {
            starting(old, "iron_challenge.swap_towers"): named(english(new), each_tower) or new
            for old, new in iron.swap_towers.items()
        }
        replaced = tuple(starting(name, "iron_challenge.replace_towers") for name in iron.replace_towers)
        iron = replace(iron, swap_towers=swaps, replace_towers=replaced)
    return replace(scenario, towers=towers, iron_challenge=iron)
