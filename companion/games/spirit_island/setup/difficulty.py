"""Difficulty, and the unconfirmed facts that players may set for themselves."""

from dataclasses import dataclass
from functools import cached_property

from companion.engine.messages import Text, msg, pmsg
from companion.engine.setups.facts import ChoiceFact, Fact, NumberFact
from companion.engine.setups.options import Choice, Choices
from companion.games.spirit_island.data.adversary import Adversary
from companion.games.spirit_island.data.library import Library, Scenario

_THOUSANDTHS = {"0.5": 500, "0.6": 600, "0.625": 625, "0.75": 750}


def _decimal(number: float) -> Text:
    whole, _, decimals = format(number, "g").partition(".")
    return pmsg("a decimal number", "{whole}.{decimals}", whole=whole, decimals=decimals) if decimals else whole


ENGLAND_6 = NumberFact(
    "england-6-difficulty",
    1,
    msg("Difficulty of England 6"),
    "disputed",
    msg("Most sources say 11; the base rulebook's chart is reported to say 10."),
    11,
    maximum=20,
)
SUPPORT_FACTOR = ChoiceFact(
    "support-factor",
    2,
    msg("Share of the easier adversary's Difficulty"),
    "disputed",
    msg("The rules give a band, from a half to three quarters."),
    "0.625",
    values=tuple(Choice(factor, _decimal(float(factor)), n) for n, factor in enumerate(_THOUSANDTHS, 1)),
)
EXTRA_BOARD = NumberFact(
    "extra-board-difficulty",
    3,
    msg("Difficulty of the extra board"),
    "inferred",
    msg("The rules give about +2, +3 and +4 at Difficulty 0, 3 and 6."),
    maximum=9,
    belongs_to=("adversary", "level", "supporting_adversary", "supporting_level", "scenario", "thematic"),
)
ARCHIPELAGO = NumberFact(
    "archipelago-difficulty",
    4,
    msg("Difficulty of an archipelago"),
    "inferred",
    msg("It adds 1 at most."),
    1,
    maximum=1,
)
ACCELERATE = ChoiceFact(
    "invocation-accelerates",
    5,
    msg("When Elemental Invocation Accelerates"),
    "recalled",
    msg("Probably before the first Explore."),
    "before",
    values=(Choice("before", msg("Before the first Explore"), 1), Choice("after", msg("After the first Explore"), 2)),
    brief=(pmsg("the first Explore", "before"), pmsg("the first Explore", "after")),
)
BLIGHT_POOL = NumberFact(
    "horizons-blight",
    6,
    msg("Blight pool with Horizons alone"),
    "inferred",
    msg("5 for each player and 1 more, by one source."),
    minimum=1,
    belongs_to=("players",),
)
SET_ASIDE = NumberFact(
    "blight-set-aside",
    7,
    msg("Blight set aside from the first game"),
    "unknown",
    msg("Give it if that game ended Blighted: a flip then loads this much."),
    lasting=False,
)
_FIRST_SCENARIO_FACT = 20


def scenario_fact(scenario: Scenario) -> Fact:
    label, number = msg("Difficulty of {scenario}", scenario=scenario.name), _FIRST_SCENARIO_FACT + scenario.number
    note, usual = scenario.difficulty_doubt, scenario.difficulty
    return NumberFact(f"{scenario.id}-difficulty", number, label, "disputed", note, usual, minimum=-3, maximum=9)


def all_facts(library: Library) -> tuple[Fact, ...]:
    scenarios = (scenario_fact(each) for each in library.scenarios.values() if each.difficulty_doubt)
    return (ENGLAND_6, SUPPORT_FACTOR, EXTRA_BOARD, ARCHIPELAGO, ACCELERATE, BLIGHT_POOL, *scenarios, SET_ASIDE)


def combined(one: int, other: int, thousandths: int) -> int:
    """The higher, plus a share of the lower. Halves round up."""
    return max(one, other) + (min(one, other) * thousandths + 500) // 1000


def _band(one: int, other: int) -> tuple[float, float]:
    higher, lower = max(one, other), min(one, other)
    return higher + lower * 0.5, higher + lower * 0.75


def band(one: int, other: int) -> Text:
    """The official range for two adversaries."""
    low, high = map(_decimal, _band(one, other))
    return msg("{low} to {high}", low=low, high=high)


def is_in_band(rating: int, one: int, other: int) -> bool:
    low, high = _band(one, other)
    return low <= rating <= high


def extra_board(before: int, given: int | None) -> int:
    return min(4, max(2, 2 + before // 3)) if given is None else given


@dataclass(frozen=True)
class DifficultyScale:
    """What each part of a game adds to its Difficulty, given the boxes and the overridden facts."""

    library: Library
    choices: Choices

    @cached_property
    def thousandths(self) -> int:
        return _THOUSANDTHS[SUPPORT_FACTOR.value(self.choices)]

    @cached_property
    def tokens(self) -> bool:
        return any(self.library.boxes[box].tokens for box in self.choices["expansions"])

    @cached_property
    def thematic(self) -> int:
        common = self.library.common
        return common.thematic_difficulty_with_tokens if self.tokens else common.thematic_difficulty

    def ratings(self, adversary: Adversary) -> tuple[int, ...]:
        """By level."""
        if adversary.id == "england":
            return (*adversary.ratings[:6], ENGLAND_6.value(self.choices))
        return adversary.ratings

    def scenario(self, scenario: Scenario) -> int:
        return int(self.choices["overrides"].get(f"{scenario.id}-difficulty", scenario.difficulty))
