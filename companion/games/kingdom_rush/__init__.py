"""Kingdom Rush: Elemental Uprising, with the Dark Elf Slayer scenarios and players' own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from companion.engine.content.records import read
from companion.engine.content.translations import worded
from companion.engine.errors import Invalid
from companion.engine.game import Content, Data, Game
from companion.engine.messages import all_of, english, msg, nmsg
from companion.engine.setups.facts import overrides
from companion.engine.setups.options import Choice, Choices, Flag, Names, One, counting, with_defaults
from companion.engine.setups.rolling import Roll, valid
from companion.engine.setups.rulings import Ruling
from companion.engine.setups.setup import Setup
from companion.games.kingdom_rush.heroes import SOLO_HEROES
from companion.games.kingdom_rush.kinds import SCENARIO
from companion.games.kingdom_rush.scenario import GeneralRules, Scenario, read_scenario
from companion.games.kingdom_rush.setup import MAP_HORDES, map_hordes, plan

if TYPE_CHECKING:
    from companion.engine.campaigns.campaign import Campaign
    from companion.engine.logbook import Logbook
    from companion.engine.rules.play import Rules
    from companion.engine.setups.kit import Kit

KINDS = (SCENARIO,)
"""The kinds of own content that `load` takes."""


def load(data: Data, own: Sequence[Content]) -> Game:
    general = read(GeneralRules, data["game"])
    shipped = [read_scenario(data[name]) for name in data if name not in ("game", "basics")]
    added = {content.id: read_scenario(worded(content.data)) for content in own if content.kind == SCENARIO.id}
    scenarios = {scenario.id: scenario for scenario in shipped} | added
    values = (
        *(Choice(scenario.id, scenario.numbered_name, scenario.number) for scenario in shipped),
        *(Choice(key, scenario.name, group=msg("Your own")) for key, scenario in added.items()),
    )
    listed = One("scenario", msg("Scenario"), values, default="dark-elf-1", rolled=True)
    heroes = Names("heroes", msg("Hero names"), most=4, common=False, help=msg("Optional. The table uses them."))
    options = (
        One("players", msg("Players"), counting(1, 4), default=2, bits=3),
        listed,
        Flag("iron_challenge", msg("Iron Challenge"), rolled=True, help=msg("A harder version of the scenario.")),
        heroes,
        overrides(MAP_HORDES, SOLO_HEROES),
    )

    def complete(given: Choices) -> Choices:
        return _checked(with_defaults(options, given), scenarios)

    def roll(request: Roll) -> Choices:
        """Even over the scenarios that fit the locks, then even over Iron Challenge or not."""
        candidates = [
            {"scenario": key, "iron_challenge": iron, **request.locks} for key in scenarios for iron in (False, True)
        ]
        answers = valid(complete, candidates)
        key = request.dice.pick(request.fresh("scenario", list(dict.fromkeys(each["scenario"] for each in answers))))
        return request.dice.pick([each for each in answers if each["scenario"] == key])

    def rules(setup: Setup) -> Rules:
        from companion.games.kingdom_rush.table import make_rules

        return make_rules(scenarios[setup.choices["scenario"]], setup)

    def rulings(choices: Choices) -> list[Ruling]:
        """A scenario's own rule stands in for the reminder of its title."""
        titles = {english(rule.title) for rule in scenarios[choices["scenario"]].rules}
        return [each for each in general.reminders if english(each.title) not in titles]

    def open_logbook() -> Logbook:
        from companion.games.kingdom_rush.logbook import logbook

        return logbook(scenarios)

    def open_campaign() -> Campaign:
        from companion.games.kingdom_rush.campaign import campaign

        return campaign(scenarios, listed, heroes)

    def kit(game: Game, boxes: Choices) -> Kit:
        from companion.games.kingdom_rush.kit import make_kit

        return make_kit(game, general, scenarios)

    return Game(
        id="kingdom-rush",
        name=general.name,
        prefix="KR",
        blurb=general.blurb,
        hue=25,
        options=options,
        complete=complete,
        plan=lambda choices: plan(general, scenarios[choices["scenario"]], choices),
        roll_choices=roll,
        rules=rules,
        open_logbook=open_logbook,
        open_campaign=open_campaign,
        kit=kit,
        seatings={count: {"players": count} for count in range(1, 5)},
        tour=lambda players: [{"players": players, "scenario": key} for key in scenarios],
        rulings=rulings,
        newcomer={"iron_challenge": False},
    )


def _checked(choices: Choices, scenarios: Mapping[str, Scenario]) -> Choices:
    scenario, heroes = scenarios[choices["scenario"]], choices["heroes"]
    name, players = scenario.name, choices["players"]
    if players not in scenario.towers:
        message = nmsg(
            "{scenario} lists no starting towers for {count} player, only for {counts}.",
            "{scenario} lists no starting towers for {count} players, only for {counts}.",
            players,
            scenario=name,
            counts=all_of(map(str, sorted(scenario.towers))),
        )
        raise Invalid(message, "players")
    if choices["iron_challenge"] and scenario.iron_challenge is None:
        raise Invalid(msg("{scenario} has no Iron Challenge.", scenario=name), "iron_challenge")
    if 1 < players < len(heroes):
        raise Invalid(
            msg("That is {heroes} heroes for {players} players.", heroes=len(heroes), players=players), "heroes"
        )
    if len({hero.casefold() for hero in heroes}) < len(heroes):
        raise Invalid(msg("Two heroes have the same name."), "heroes")
    for hero in heroes:
        if barred := scenario.bars(hero):
            raise Invalid(msg("{hero} can't be one of the heroes in {scenario}.", hero=barred, scenario=name), "heroes")
    map_hordes(scenario, choices)
    return choices
