"""From a scenario and a player count to what goes on the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from companion.engine.game import doubt
from companion.engine.messages import Text, all_of, copies, english, msg, nmsg, pmsg, sentences, with_commas, with_dots
from companion.engine.setups.facts import TextFact
from companion.engine.setups.options import Choices
from companion.engine.setups.pictures import Later, Tile, tiles
from companion.engine.setups.setup import (
    Component,
    Figure,
    PlayerCard,
    Recipe,
    RecipeCard,
    Rule,
    Setup,
    Step,
    Tag,
    Tally,
)
from companion.games.kingdom_rush.heroes import SOLO_HEROES, hero_count
from companion.games.kingdom_rush.hordes import Horde, read_horde, wave_heading
from companion.games.kingdom_rush.scenario import Boss, GeneralRules, Scenario, pile_name

MAP_HORDES = TextFact(
    "map-hordes",
    1,
    msg("Hordes that start on the map"),
    "inferred",
    msg("The map diagram shows them."),
    belongs_to=("scenario",),
)
IRON_CHALLENGE = msg("Iron Challenge")
HEARTS, GEMS, GOLD = msg("Hearts"), msg("Gems"), pmsg("coins", "Gold")
ACTION_CARD, ACTION_DECK, LIFE_PILE = msg("Action card"), msg("Action deck"), msg("Life pile")
NO_SOLO_SOURCE = msg("We have no source for how many heroes a solo player controls.")
_REPLACEMENT = msg("Replacement tower")


def map_hordes(scenario: Scenario, choices: Choices) -> list[Horde]:
    given = MAP_HORDES.value(choices)
    names = scenario.on_map if given is None else [name.strip() for name in given.split(",") if name.strip()]
    return [read_horde(name, MAP_HORDES.field, MAP_HORDES.label) for name in names if name.casefold() != "none"]


def starting_towers(scenario: Scenario, choices: Choices) -> tuple[Counter[Text], list[Text]]:
    """The towers, and the names of those that players must replace."""
    towers = scenario.towers[choices["players"]]
    iron = scenario.iron_challenge if choices["iron_challenge"] else None
    if iron is None:
        return Counter(towers), []
    replaced = [name for name in towers if name in iron.replace_towers]
    return Counter(_REPLACEMENT if name in replaced else iron.swap_towers.get(name, name) for name in towers), replaced


def plan(general: GeneralRules, scenario: Scenario, choices: Choices) -> Setup:
    players, iron = choices["players"], scenario.iron_challenge if choices["iron_challenge"] else None
    piles, on_map = scenario.spawn_piles(choices["iron_challenge"]), map_hordes(scenario, choices)
    towers, replaced = starting_towers(scenario, choices)
    abilities = general.abilities_per_hero[players - 1]
    rounds = max(len(scenario.waves(pile)) for pile in piles)
    hordes = Counter(sorted((card for pile in (*piles, on_map) for card in pile), key=lambda card: card.order))
    recipes = tuple(
        Recipe(f"spawn-{n}", pile_name(n), tuple(RecipeCard(card.name, card.tone) for card in pile))
        for n, pile in enumerate(piles, 1)
    )
    boss = scenario.boss
    doubtful = scenario.on_map_doubt if MAP_HORDES.value(choices) is None else ""
    steps = (
        iron and Step(IRON_CHALLENGE, iron.text),
        Step(nmsg("Fetch {count} card", "Fetch {count} cards", hordes.total()), items=_by_wave(hordes)),
        Step(
            msg("Build the Spawn piles"),
            sentences(
                msg("Face down, with the first card shown on top."),
                msg("Leave Events unread until they are drawn.") if any(card.event for card in hordes) else "",
            ),
            piles=tuple(recipe.id for recipe in recipes),
        ),
        _tile_step(scenario),
        _map_step(on_map, doubtful) if on_map or doubtful else None,
        _treasury_step(scenario),
        _tower_step(towers, replaced, scenario.tower_mods),
        _hero_step(scenario, choices, abilities),
        boss and boss_step(general, scenario, boss),
        Step(msg("Set aside"), items=tuple(copies(thing.count, thing.name) for thing in scenario.set_aside))
        if scenario.set_aside
        else None,
    )
    on_file = zip(scenario.on_map, scenario.map_hordes(), strict=True)
    usual = with_commas(spelling if card.kind == "special" else card.name for spelling, card in on_file)
    doubts = [doubt(MAP_HORDES, choices, usual)] if scenario.on_map_doubt else []
    return Setup(
        titled=("scenario", "iron_challenge"),
        title=scenario.name,
        subtitle=with_dots(nmsg("{count} player", "{count} players", players), IRON_CHALLENGE if iron else ""),
        figures={
            "hearts": scenario.hearts,
            "gems": scenario.gems,
            "gold": scenario.gold,
            "abilities_per_hero": abilities,
            "towers": dict(Counter(map(english, towers.elements()))),
            "spawn_piles": [[card.spelling for card in pile] for pile in piles],
            "map_hordes": [card.spelling for card in on_map],
            "map_tiles": list(scenario.map_tiles),
            "rounds": rounds,
        },
        headlines=(
            Figure(HEARTS, str(scenario.hearts)),
            Figure(GEMS, str(scenario.gems)),
            Figure(GOLD, str(scenario.gold)),
            Figure(msg("Abilities"), str(abilities), msg("per hero")),
            Figure(msg("Rounds"), str(rounds), msg("at most")),
        ),
        steps=tuple(step for step in steps if step),
        components=_components(scenario, hordes, towers),
        piles=recipes + (_boss_recipes(boss) if boss else ()),
        phases=general.phases,
        rules=(
            *(Rule(rule.title, rule.text, msg("This scenario"), rule.phase) for rule in scenario.rules),
            *([Rule(IRON_CHALLENGE, iron.text, msg("This scenario"))] if iron else []),
        ),
        win=(scenario.win,),
        lose=general.lose + scenario.lose,
        notes=(msg("Keep the rulebook open at the map diagram, for the layout, Building Sites and spawn points."),),
        unconfirmed=(*doubts, *([doubt(SOLO_HEROES, choices)] if players == 1 else [])),
        player_cards=tuple(
            PlayerCard(name, (nmsg("{count} ability in this game.", "{count} abilities in this game.", abilities),))
            for name in choices["heroes"]
        ),
        tallies=_tallies(scenario, rounds),
        tags=(Tag("scenario", choices["scenario"], scenario.name),),
    )


def _by_wave(hordes: Counter[Horde]) -> tuple[Text, ...]:
    return tuple(
        msg(
            "{wave}: {cards}",
            wave=wave_heading(wave),
            cards=with_commas(_so_many(each, hordes[each]) for each in cards),
        )
        for wave, cards in groupby(hordes, key=lambda card: card.wave)
    )


def _so_many(card: Horde, count: int) -> Text:
    """Under the heading of its wave, a card needs only its colour."""
    by_colour = {
        "green": nmsg("{count} green", "{count} green", count),
        "yellow": nmsg("{count} yellow", "{count} yellow", count),
        "red": nmsg("{count} red", "{count} red", count),
    }
    return by_colour[card.colour] if card.colour else copies(count, card.name)


def _tile_step(scenario: Scenario) -> Step:
    if not scenario.map_tiles:
        return Step(msg("Lay out the map"))
    drawn = Later(lambda: [tiles([Tile(name, tone="green") for name in scenario.map_tiles], 5)])
    text = msg("Tiles {tiles}. The rulebook's diagram shows how they join.", tiles=all_of(scenario.map_tiles))
    return Step(msg("Lay out the map"), text, pictures=drawn)


def _treasury_step(scenario: Scenario) -> Step:
    hearts = nmsg("{count} heart", "{count} hearts", scenario.hearts)
    gems = nmsg("{count} gem", "{count} gems", scenario.gems)
    counts = all_of((hearts, gems, nmsg("{count} gold", "{count} gold", scenario.gold)))
    things = (
        Tile(HEARTS, "heart", "red", scenario.hearts),
        Tile(GEMS, "gem", "blue", scenario.gems),
        Tile(GOLD, "coin", "gold", scenario.gold),
    )
    dealt = Step(msg("Leave the treasury in the box"), msg("The app counts your {things}.", things=counts))
    return Step(
        msg("Fill the treasury"),
        msg("{things}.", things=counts),
        pictures=Later(lambda: [tiles(things, 4)]),
        dealt=dealt,
    )


def _map_step(on_map: list[Horde], doubtful: Text) -> Step:
    names = all_of(card.name for card in on_map) or msg("None")
    text = msg("Probably {hordes}.", hordes=names) if doubtful else msg("{things}.", things=names)
    return Step(msg("Place the starting Hordes"), text, check=doubtful)


def _tower_step(towers: Counter[Text], replaced: list[Text], mods: Text) -> Step:
    def item(name: Text, count: int) -> Text:
        if name is not _REPLACEMENT:
            return copies(count, name)
        return msg(
            "{count} × Replacement tower: your choice, of the same level as the {towers}",
            count=count,
            towers=all_of(dict.fromkeys(replaced)),
        )

    drawn = (tiles([Tile(name, "tower", "gold") for name in towers.elements()], 3),) if towers else ()
    on_sale = msg("Tower Mods on sale: {mods}", mods=mods) if mods else ""
    return Step(
        msg("Take the starting towers"),
        sentences(msg("Read as the team's total; the diagram shows the layout."), on_sale),
        tuple(item(name, count) for name, count in towers.items()),
        pictures=drawn,
        drawn=bool(drawn) and not replaced,
    )


def _hero_step(scenario: Scenario, choices: Choices, abilities: int) -> Step:
    named, count, barred = choices["heroes"], hero_count(choices), all_of(scenario.barred_heroes)
    text = _these_heroes(named, count, barred, abilities) if named else _any_heroes(count, barred, abilities)
    unknown = choices["players"] == 1 and SOLO_HEROES.value(choices) is None
    return Step(msg("Ready the heroes"), sentences(text, scenario.hero_note), check=NO_SOLO_SOURCE if unknown else "")


def _any_heroes(count: int, barred: Text, abilities: int) -> Text:
    if count == 1 and barred:
        return nmsg(
            "Any hero but {barred}, with {count} ability.",
            "Any hero but {barred}, with {count} abilities.",
            abilities,
            barred=barred,
        )
    if count == 1:
        return nmsg("Any hero, with {count} ability.", "Any hero, with {count} abilities.", abilities)
    if barred:
        return nmsg(
            "Any heroes but {barred}, with {count} ability each.",
            "Any heroes but {barred}, with {count} abilities each.",
            abilities,
            barred=barred,
        )
    return nmsg("Any heroes, with {count} ability each.", "Any heroes, with {count} abilities each.", abilities)


def _these_heroes(named: Sequence[str], count: int, barred: Text, abilities: int) -> Text:
    if count == 1:
        return nmsg("{hero}, with {count} ability.", "{hero}, with {count} abilities.", abilities, hero=named[0])
    unnamed = count - len(named)
    others = nmsg("any {count} other hero", "any {count} other heroes", unnamed)
    if barred:
        others = nmsg(
            "any {count} other hero but {barred}", "any {count} other heroes but {barred}", unnamed, barred=barred
        )
    heroes = all_of([*named, others] if unnamed else named)
    return nmsg(
        "{heroes}, with {count} ability each.", "{heroes}, with {count} abilities each.", abilities, heroes=heroes
    )


def boss_step(general: GeneralRules, scenario: Scenario, boss: Boss) -> Step:
    stack = msg("Stack the Life cards face up, No. 1 on top, without reading their backs.")
    if boss.discarded_action:
        discard = msg("Put the {card} in the discard pile.", card=boss.discarded_action)
        shuffle = nmsg(
            "Shuffle the other {count} Action card.", "Shuffle the other {count} Action cards.", boss.action_cards
        )
        text = sentences(stack, general.first_discards.get(scenario.id, discard), shuffle)
    else:
        shuffle = nmsg("Shuffle the {count} Action card.", "Shuffle the {count} Action cards.", boss.action_cards)
        text = sentences(stack, shuffle)
    step = Step(msg("Prepare {boss}", boss=boss.name), text, piles=("boss-life", "boss-actions"))
    deals = msg("Once your shelf knows every Action card, the table can deal them instead.")
    return replace(step, dealt=replace(step, text=sentences(text, deals)))


def life_card(number: int) -> Text:
    return msg("No. {number}", number=number)


def _boss_recipes(boss: Boss) -> tuple[Recipe, ...]:
    return (
        Recipe("boss-life", LIFE_PILE, tuple(RecipeCard(life_card(n + 1), "purple") for n in range(boss.life_cards))),
        Recipe(
            "boss-actions",
            ACTION_DECK,
            (RecipeCard(ACTION_CARD, "grey", boss.action_cards),),
            msg("Shuffled."),
            shuffled=True,
        ),
    )


def _components(scenario: Scenario, hordes: Counter[Horde], towers: Counter[Text]) -> tuple[Component, ...]:
    found = [Component(card.name, count, msg("Horde cards")) for card, count in hordes.items()]
    found += (Component(name, count, msg("Map tiles")) for name, count in Counter(scenario.map_tiles).items())
    found += (Component(name, count, msg("Towers")) for name, count in towers.items())
    treasury = {msg("Heart"): scenario.hearts, msg("Gem"): scenario.gems, GOLD: scenario.gold}
    found += (Component(name, count, msg("Treasury")) for name, count in treasury.items())
    if boss := scenario.boss:
        found.append(Component(msg("{boss} Life card", boss=boss.name), boss.life_cards, msg("Set aside")))
        found.append(
            Component(
                msg("{boss} Action card", boss=boss.name),
                boss.action_cards + bool(boss.discarded_action),
                msg("Set aside"),
            )
        )
    found += (Component(thing.name, thing.count, msg("Set aside")) for thing in scenario.set_aside)
    return tuple(found)


def _tallies(scenario: Scenario, rounds: int) -> tuple[Tally, ...]:
    found = [
        Tally(msg("Rounds"), rounds),
        Tally(msg("Hearts lost"), scenario.hearts, note=msg("The last one loses the game.")),
    ]
    if scenario.goal:
        found.append(Tally(scenario.goal.name, scenario.goal.count))
    if scenario.boss:
        found.append(Tally(msg("Life cards defeated"), scenario.boss.life_cards, note=msg("Read each one's back.")))
    return tuple(found)
