"""What a game gives the engine, and the one way from choices to a Setup."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from companion.engine.dice import Dice
from companion.engine.errors import Invalid
from companion.engine.logbook import Logbook, Role
from companion.engine.messages import Text, msg
from companion.engine.setups import codes
from companion.engine.setups.code_bits import is_own, spell_own
from companion.engine.setups.facts import ChoiceFact, Fact, Overrides
from companion.engine.setups.options import Choices, Listing, Option, read_choices, spell_choices, with_defaults
from companion.engine.setups.rolling import PassedOver, Roll, Worn
from companion.engine.setups.setup import Doubt, Rule, Setup
from companion.engine.text.other_names import meant_in_any_language

if TYPE_CHECKING:
    from companion.engine.campaigns.campaign import Campaign
    from companion.engine.rules.play import Rules
    from companion.engine.setups.drafts import DraftPlan
    from companion.engine.setups.kit import Drawing, Kit

Data = Mapping[str, Mapping[str, Any]]
"""A game's folder in `scenarios/`: each file's name, less `.toml`, to its content. Parsed on first use."""


@dataclass(frozen=True)
class Content:
    """A player's own file, parsed. Its id is `own-` and its hash, so it never changes."""

    id: str
    kind: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Cover:
    """What a list shows of a game. A shelf may have hundreds, and this is had without reading their rules."""

    id: str
    name: Text
    blurb: Text
    hue: int
    players: tuple[int, ...]
    has_boxes: bool = False
    """Said only of a player's own game, so that the others need not be read."""
    has_sealed: bool = False
    """Its file names what is in sealed boxes."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: Text
    prefix: str
    """Two letters of Crockford's alphabet that start its codes."""
    blurb: Text
    hue: int
    """Its accent colour, in degrees."""
    options: tuple[Option, ...]
    complete: Callable[[Choices], Choices]
    """Fills in what is left out and refuses what clashes. Its own result must come back unchanged."""
    plan: Callable[[Choices], Setup]
    roll_choices: Callable[[Roll], Choices]
    rules: Callable[[Setup], Rules]
    """How a table of this setup is played. Import the table's modules inside it, to keep the command quick."""
    seatings: Mapping[int, Choices]
    """Each player count it takes, and the choices that say so."""
    tour: Callable[[int], Sequence[Choices]]
    """Every scenario for a player count: the booklet's pages."""
    sampled: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """By option, the values that a kit has cards for, if not all. One with none follows from the other options."""
    constraints: tuple[Option, ...] = ()
    rulings: Callable[[Choices], Sequence[Rule]] = field(default=lambda choices: ())
    """Searchable reminders beyond the setup's own rules, the most relevant first."""
    winning_facets: tuple[str, ...] = ()
    """The facets of its setups' tags that a player may name as the winner of a play."""
    tags_are_choices: bool = False
    """Whether a setup's tags are just the values chosen for `winning_facets`, so that none is needed to list them."""
    newcomer: Choices = field(default_factory=dict)
    """The choices and constraints that a new phone's page starts with. The API never uses them."""
    starts_rolled: bool = True
    """False if its page should open at the defaults, as when all that a roll picks is a story's scenario."""
    unwished: Callable[[Choices], Mapping[str, Collection[object]]] = field(default=lambda constraints: {})
    """By option, the values that a roll with these constraints never picks. Players may still choose them."""
    names: Callable[[Choices], Mapping[str, Mapping[object, Text]]] = field(default=lambda choices: {})
    """By option, the printed names that depend on other choices, which need not be complete."""
    offered: Callable[[Choices], Mapping[str, Collection[object]]] | None = None
    """By option, the values to choose among beside some complete choices. One that is left out has all of its own.

    Without it a page asks the roll about each value, which only short lists allow. A game that has it must heed a
    roll's `passed_over`.
    """
    against_advice: Callable[[Choices], Sequence[Text]] = field(default=lambda choices: ())
    """A sentence for each piece of advice that some complete choices break. Players may do that, and rolls don't."""
    open_logbook: Callable[[], Logbook] = field(default=Logbook)
    """Import its module inside it, to keep the command quick."""
    draft: Callable[[Choices], DraftPlan | None] = field(default=lambda choices: None)
    """For complete choices with which players pick in turn, how they do."""
    weight: int = 0
    """For a game written as data, about how many characters make up one setup. It bounds what is made of many."""
    open_campaign: Callable[[], Campaign | None] = field(default=lambda: None)
    """Import its module inside it, to keep the command quick."""

    @cached_property
    def campaign(self) -> Campaign | None:
        return self.open_campaign()

    @cached_property
    def logbook(self) -> Logbook:
        return self.open_logbook()

    def roles_in(self, setup: Setup) -> list[Role]:
        """One for each player."""
        count = self.players_in(setup.choices)
        return [*self.logbook.roles(setup), *[Role()] * count][:count]

    kit: Callable[[Game, Choices], Kit] | None = None
    """Its box kit, given the choice that names the boxes owned, if any. With none, one is made from its options."""
    drawing: Callable[[Choices], Drawing] | None = None
    """What a randomiser's kit is made from, given complete choices that have the boxes owned."""

    def option(self, option_id: str) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)

    def listing(self, option_id: str) -> Listing | None:
        """The option with this id, if it has values to choose among."""
        option = self.option(option_id)
        return option if isinstance(option, Listing) else None

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for option in self.options if isinstance(option, Overrides) for fact in option.facts)

    def players_in(self, choices: Choices) -> int:
        """The player count that some complete choices stand for."""
        fitting = (seats for seats, said in self.seatings.items() if all(choices[key] == said[key] for key in said))
        return int(choices.get("players") or next(fitting))

    def read(self, raw: Choices, rolling: bool = False) -> dict[str, Any]:
        """Checks each given value. One that is not known by itself may be a name that the others give it."""
        try:
            return read_choices(self.options, raw, rolling)
        except Invalid as fault:
            if not isinstance(typed := raw.get(fault.field), str):
                raise
            others = self.read({key: value for key, value in raw.items() if key != fault.field}, rolling)
            names = self.names(others).get(fault.field, {})
            meant = meant_in_any_language(typed, {value: [name] for value, name in names.items()})
            if len(meant) != 1:
                raise
            return {**others, fault.field: meant[0]}

    def code(self, choices: Choices) -> str:
        """Of complete, checked choices."""
        bits = (spell_own(self.id) if is_own(self.id) else "") + spell_choices(self.options, choices)
        return codes.write(self.prefix, bits)

    def setup(self, raw: Choices) -> Setup:
        choices = self.complete(self.read(raw))
        return replace(self.plan(choices), code=self.code(choices), game=self.id, game_name=self.name, choices=choices)

    def roll(self, locks: Choices, constraints: Choices, seed: str, worn: Worn | None = None) -> Setup:
        return self.setup(self.rolled(locks, constraints, seed, worn))

    def rolled(
        self,
        locks: Choices,
        constraints: Choices,
        seed: str,
        worn: Worn | None = None,
        passed_over: PassedOver | None = None,
        advised: bool = True,
        explained: bool = True,
    ) -> Choices:
        """A roll's choices, not yet completed."""
        request = Roll(
            self.read(locks, rolling=True),
            with_defaults(self.constraints, read_choices(self.constraints, constraints)),
            Dice("roll", self.id, seed),
            worn or {},
            passed_over or {},
            advised,
            explained,
        )
        try:
            return self.roll_choices(request)
        except Invalid as fault:
            labels = {option.id: option.label for option in (*self.options, *self.constraints)}
            if self.constraints and fault.plain == fault.message and fault.field in labels:
                fault.plain = msg(
                    "No roll fits “{option}” together with your other choices and wishes.", option=labels[fault.field]
                )
            raise


def doubt(fact: Fact, choices: Choices, default: int | Text | None = None) -> Doubt:
    """A fact as a setup shows it. `default` is for one whose usual value depends on the choices."""
    value = fact.value(choices)
    shown = default if value is None else value
    worded = fact.worded(shown) if isinstance(fact, ChoiceFact) else ""
    return Doubt(fact.id, fact.label, fact.standing, fact.note, shown, fact.id in choices["overrides"], worded)
