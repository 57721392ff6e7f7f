"""The scenarios in order, players' own after the printed ones and by name.

The rulebook carries nothing from one scenario to the next. So a campaign keeps only the group's heroes, and what they
have won: each scenario, and each Iron Challenge.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.engine.campaigns.campaign import Campaign, Next, Over, Played, SoFar
from companion.engine.campaigns.carried import Carried, Thing
from companion.engine.dice import Dice
from companion.engine.messages import Text, all_of, english, msg, nmsg, with_dots
from companion.engine.setups.options import Choice, Choices, Flag, Names, One, Several
from companion.games.kingdom_rush.scenario import Scenario
from companion.games.kingdom_rush.setup import IRON_CHALLENGE, MAP_HORDES

WON, IRON_WON, HEROES, WITH_IRON = "won", "iron_won", "heroes", "with_iron"


def campaign(scenarios: Mapping[str, Scenario], listed: One, heroes: Names) -> Campaign:
    """`listed` is the option that has every scenario."""
    own = sorted((each for each in listed.values if each.value != scenarios[str(each.value)].id), key=_by_name)
    listed = replace(listed, values=(*(each for each in listed.values if each not in own), *own))
    scenarios = {str(each.value): scenarios[str(each.value)] for each in listed.values}
    irons = tuple(each for each in listed.values if scenarios[str(each.value)].iron_challenge)
    things: Sequence[Thing] = (
        replace(heroes, common=True, help=msg("They go into each next game.")),
        Several(WON, msg("Scenarios won"), listed.values),
        Several(IRON_WON, msg("Iron Challenges won"), irons),
        Flag(WITH_IRON, msg("Go on until every Iron Challenge is won too")),
    )
    return Campaign(
        things=lambda choices: things,
        begin=lambda choices, wishes, dice: {HEROES: choices["heroes"], WITH_IRON: choices["iron_challenge"]},
        after=_after,
        upcoming=partial(_upcoming, scenarios, listed),
    )


def _by_name(choice: Choice) -> str:
    """So that "Part 2" comes before "Part 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), english(choice.label).casefold())


def _after(played: Played, dice: Dice) -> Carried:
    """An Iron Challenge is its scenario made harder, so winning it wins both."""
    key, is_iron = played.choices["scenario"], played.choices["iron_challenge"]
    gained = [WON, *([IRON_WON] if is_iron else [])] if played.outcome == "win" else []
    return {thing: list(dict.fromkeys([*played.carried[thing], key])) for thing in gained}


def _due(scenarios: Mapping[str, Scenario], so_far: SoFar) -> tuple[str, bool] | None:
    """The scenario to offer, and whether as its Iron Challenge. After a loss it is the same again."""
    carried, last, iron = so_far.carried, so_far.choices["scenario"], so_far.choices["iron_challenge"]
    is_open = last not in carried[IRON_WON if iron else WON]
    if last in scenarios and (so_far.last is None or so_far.last.outcome != "win") and is_open:
        return last, iron
    keys = list(scenarios)
    after = keys.index(last) + 1 if last in keys else 0
    onward = [*keys[after:], *keys[:after]]
    for key in onward:
        if key not in carried[WON]:
            return key, iron and scenarios[key].iron_challenge is not None
    irons = (key for key in keys if scenarios[key].iron_challenge and key not in carried[IRON_WON])
    return next(((key, True) for key in irons), None) if carried[WITH_IRON] else None


def _upcoming(scenarios: Mapping[str, Scenario], listed: One, so_far: SoFar, dice: Dice) -> Next | Over:
    carried, players = so_far.carried, so_far.choices["players"]
    playable = {key: each for key, each in scenarios.items() if players in each.towers}
    if (due := _due(playable, so_far)) is None:
        return Over(_ending(playable, carried))
    values = tuple(_with_standing(each, carried) for each in listed.values if each.value in playable)
    picks = (
        replace(listed, values=values, default=due[0]),
        Flag("iron_challenge", IRON_CHALLENGE, help=msg("A harder version of the scenario.")),
    )
    heroes = list(carried[HEROES]) if players == 1 else list(carried[HEROES])[:players]
    choices = {**so_far.choices, "scenario": due[0], "iron_challenge": due[1], "heroes": heroes}
    lines = [
        msg("{hero} can't be a hero in {scenario}, and is left out of it.", hero=hero, scenario=scenario.name)
        for scenario in (playable[due[0]],)
        for hero in heroes
        if scenario.bars(hero)
    ]
    settle = partial(_settled, scenarios, so_far.choices["scenario"], heroes)
    return Next(settle(choices), picks, settle, lines=lines)


def _with_standing(choice: Choice, carried: Carried) -> Choice:
    won = msg("Won") if choice.value in carried[WON] else ""
    return replace(
        choice, detail=with_dots(won, msg("Iron Challenge won") if choice.value in carried[IRON_WON] else "")
    )


def _settled(scenarios: Mapping[str, Scenario], last: str, heroes: Sequence[str], choices: Choices) -> Choices:
    """A hero whom the scenario bars sits it out, and the last scenario's starting Hordes stay behind."""
    scenario, given = scenarios[choices["scenario"]], list(choices["heroes"])
    is_the_groups = any(given == each.heroes_allowed(heroes) for each in scenarios.values()) or given == list(heroes)
    facts = {key: value for key, value in choices["overrides"].items() if key != MAP_HORDES.id}
    return {
        **choices,
        "heroes": scenario.heroes_allowed(heroes) if is_the_groups else given,
        "overrides": choices["overrides"] if choices["scenario"] == last else facts,
    }


def _ending(scenarios: Mapping[str, Scenario], carried: Carried) -> list[Text]:
    left = [each.name for key, each in scenarios.items() if each.iron_challenge and key not in carried[IRON_WON]]
    if not left:
        return [msg("Every scenario is won, and every Iron Challenge.")]
    return [
        msg("Every scenario is won."),
        nmsg(
            "One Iron Challenge is left: {scenarios}. To play it, correct what this campaign carries.",
            "{count} Iron Challenges are left: {scenarios}. To play them, correct what this campaign carries.",
            len(left),
            scenarios=all_of(left),
        ),
    ]
