"""A solo game: from a Boss, a scenario and a difficulty to what goes on the table."""

from dataclasses import dataclass, replace

from companion.engine.game import doubt
from companion.engine.messages import Text, english, msg, nmsg, sentences, with_commas, with_dots
from companion.engine.setups.options import Choices
from companion.engine.setups.pictures import Label, Later, Picture, PlacedIcon, Rectangle, Shape, Tile, tiles
from companion.engine.setups.setup import (
    Component,
    Doubt,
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
from companion.games.edge_dawnfall import facts
from companion.games.edge_dawnfall.data import Boss, BossRule, Common, Scenario, Solo

_CARD_FACTS = {"normal": facts.NORMAL_CARDS, "hard": facts.HARD_CARDS}
_RANDOM = RecipeCard(msg("Random card"), "grey")
_PAPER_ROUNDS = 20
_TRUTHS = {"yes": True, "no": False}
_APP_COUNTS = msg("The app counts its wounds, so it needs no Endurance tokens.")
_APP_DEALS = msg("Skip this if your shelf knows all its cards: the table can then deal them.")
_OUTLAST = msg("You have a unit on the board when the VP marker reaches the end of its track, or the Boss is defeated.")


@dataclass(frozen=True)
class Fight:
    """One solo game's numbers, with the players' overrides applied."""

    solo: Solo
    boss: Boss
    scenario: Scenario
    """A blank one, where none is played."""
    crystals: int
    deck: tuple[RecipeCard, ...]
    """Top first."""
    timer: int | None
    doubts: tuple[Doubt, ...]
    has_top: bool | None
    """Whether the Boss has such a card in the box. None if this setup doesn't say."""
    has_bottom: bool | None

    @property
    def shields_a_turn(self) -> int:
        return self.scenario.shields_a_turn or self.boss.shields_a_turn

    @property
    def rules(self) -> tuple[BossRule, ...]:
        return self.boss.rules + self.scenario.rules

    @property
    def squads(self) -> range:
        """Their numbers."""
        return range(1, self.solo.squads + 1)

    @property
    def loses_without_vp(self) -> bool:
        return not (self.scenario.timer or self.scenario.survives_no_vp)


def fight_of(common: Common, choices: Choices) -> Fight:
    boss = common.boss(choices["boss"])
    scenario = boss.scenarios[choices["scenario"] - 1] if choices["scenario"] else Scenario()
    level = common.difficulty(choices["difficulty"])
    doubts = [doubt(facts.NORMAL_CRYSTALS, choices, level.crystals)] if level.id == "normal" else []
    given = facts.NORMAL_CRYSTALS.value(choices) if doubts else None
    crystals = level.crystals if given is None else given
    count = level.cards
    if fact := _CARD_FACTS.get(level.id):
        doubts.append(doubt(fact, choices, count))
        count = fact.value(choices) or count
    if boss.has_top is None:
        doubts.append(doubt(facts.TOP_CARD, choices))
    doubts.append(doubt(facts.BOTTOM_CARD, choices))
    if scenario.timer:
        doubts.append(doubt(facts.TIMER, choices))
    top = "no" if scenario.without_top else "yes" if boss.has_top else facts.TOP_CARD.value(choices)
    # A shorter or longer deck changes only the middle, so that TOP and BOTTOM are always played.
    first = _end(top, msg("TOP card"), msg("TOP or random"), "red")
    last = _end(facts.BOTTOM_CARD.value(choices), msg("BOTTOM card"), msg("BOTTOM or random"), "blue")
    deck = (first, *[_RANDOM] * (count - 2), last)
    timer = facts.TIMER.value(choices) if scenario.timer else None
    has_top, has_bottom = (_TRUTHS.get(fact.value(choices)) for fact in (facts.TOP_CARD, facts.BOTTOM_CARD))
    crystals += scenario.crystals
    return Fight(common.solo, boss, scenario, crystals, deck, timer, tuple(doubts), boss.has_top or has_top, has_bottom)


def _end(exists: str | None, known: Text, perhaps: Text, tone: str) -> RecipeCard:
    return _RANDOM if exists == "no" else RecipeCard(known if exists else perhaps, tone)


def plan(common: Common, choices: Choices) -> Setup:
    fight, number = fight_of(common, choices), choices["scenario"]
    solo, boss, scenario = fight.solo, fight.boss, fight.scenario
    title = boss.title(number)
    difficulty = common.difficulty(choices["difficulty"]).name
    shields = [Figure(msg("Shields"), str(scenario.shields), msg("at the start"))] if boss.shields_a_turn else []
    return Setup(
        titled=("mode", "boss", "scenario", "difficulty"),
        title=title,
        subtitle=with_dots(msg("Solo"), msg("Scenario {number}", number=number) if number else "", difficulty),
        figures={
            "crystals": fight.crystals,
            "boss_cards": len(fight.deck),
            "boss_deck": [english(slot.name) for slot in fight.deck],
            "shields": scenario.shields,
            "timer": scenario.timer,
        },
        headlines=(
            Figure(msg("Crystals"), str(fight.crystals), msg("to start")),
            Figure(msg("Boss cards"), str(len(fight.deck))),
            *shields,
            Figure(msg("Squads"), str(solo.squads)),
            Figure(msg("Action cards"), str(solo.deck), msg("at most")),
        ),
        steps=_steps(fight),
        components=_components(fight),
        piles=(Recipe("boss-deck", msg("Boss deck"), fight.deck),),
        phases=solo.phases,
        rules=_rules(fight),
        win=(_OUTLAST if scenario.timer else msg("{boss}'s last card is discarded.", boss=boss.name),),
        lose=(
            *([msg("You run out of Victory Points.")] if fight.loses_without_vp else []),
            msg("All your units are destroyed."),
            *([] if scenario.reshuffles else [msg("You run out of Action cards.")]),
        ),
        notes=(
            msg("Keep the rulebook open at the diagram of the Boss's Spaces, I to VI."),
            msg("Deployment, Crystal Sources, your hand and Victory Points follow the base rulebook."),
        ),
        unconfirmed=fight.doubts,
        player_cards=(
            PlayerCard(
                msg("Your force"),
                (
                    msg("A Banner, a Shrine and {squads} Squads.", squads=solo.squads),
                    msg("Up to {cards} Action cards.", cards=solo.deck),
                    nmsg("{count} Crystal at the start.", "{count} Crystals at the start.", fight.crystals),
                ),
            ),
        ),
        tallies=_tallies(fight),
        tags=(
            Tag("boss", boss.id, boss.name),
            Tag("scenario", f"{boss.id}-{number or 0}", title),
            Tag("difficulty", choices["difficulty"], difficulty),
        ),
    )


def _deck_picture(fight: Fight) -> Picture:
    """The top card whole, and a strip of each below it."""
    width, height, strip = 190, 84, 24
    shapes: list[Shape] = []
    for n, slot in reversed(list(enumerate(fight.deck))):
        middle = 1 + n * strip + height - strip / 2
        shapes += (
            Rectangle(1, 1 + n * strip, width, height, slot.tone),
            Label(17, middle, str(n + 1), 16, bold=True),
            Label(34, middle, slot.name, 16, starts=True),
        )
    shapes.append(PlacedIcon(1 + width / 2, 32, fight.boss.id, 48))
    said = msg("Top first: {cards}", cards=with_commas(slot.name for slot in fight.deck))
    return Picture(width + 2, height + 2 + strip * (len(fight.deck) - 1), tuple(shapes), said)


def special_setup(fight: Fight) -> Text:
    marker = msg("The VP marker starts halfway along its track.") if fight.scenario.timer else ""
    return sentences(fight.scenario.setup, marker)


def _steps(fight: Fight) -> tuple[Step, ...]:
    solo, boss, scenario = fight.solo, fight.boss, fight.scenario
    open_facts = {each.id for each in fight.doubts if not each.overridden}
    unsure = sentences(*(fact.note for fact in _CARD_FACTS.values() if fact.id in open_facts))
    if scenario.without_top:
        pick = msg("Leave TOP in the box, and set aside any BOTTOM card.")
    else:
        pick = msg("Set aside any TOP or BOTTOM card.")
    if scenario.crystals:
        pool = msg("That is your whole starting pool, counting the scenario's {count}.", count=scenario.crystals)
    else:
        pool = msg("That is your whole starting pool.")
    airborne = boss.starts_off_board and not scenario.on_board
    special = special_setup(fight)
    supply = (
        Tile(msg("Crystals"), "crystal", "blue", solo.crystals),
        Tile(msg("Charges"), "charge", "yellow", solo.charges),
        Tile(msg("Tokens"), "token", "grey", solo.tokens),
    )
    deck = Step(
        msg("Build the Boss deck of {cards} cards", cards=len(fight.deck)),
        sentences(
            pick,
            msg(
                "Fill the other places at random from the rest. Overlap the cards so that only "
                "the top one's dark area shows."
            ),
        ),
        piles=("boss-deck",),
        check=unsure,
        pictures=Later(lambda: [_deck_picture(fight)]),
        drawn=True,
    )
    return (
        Step(
            msg("Make the supply"),
            msg(
                "A neutral pile of {crystals} Crystals and {charges} Charges. "
                "Keep {tokens} generic tokens beside the board.",
                crystals=solo.crystals,
                charges=solo.charges,
                tokens=solo.tokens,
            ),
            pictures=Later(lambda: [tiles(supply, 4)]),
        ),
        Step(
            msg("Muster your faction"),
            msg(
                "Take its Sheet, Help card, Shrine and tokens, and plant its Banner. Choose {squads} Squads, "
                "with their models, and up to {cards} Action cards.",
                squads=solo.squads,
                cards=solo.deck,
            ),
        ),
        replace(deck, dealt=replace(deck, text=sentences(deck.text, _APP_COUNTS, _APP_DEALS))),
        *([Step(scenario.name, special)] if special else []),
        Step(
            msg("Deploy"),
            msg("{boss} starts off the board. Deploy your units as usual.", boss=boss.name)
            if airborne
            else msg("Place {boss} by the rulebook's diagram, and your units as usual.", boss=boss.name),
        ),
        Step(
            nmsg("Take {count} Crystal", "Take {count} Crystals", fight.crystals)
            if fight.crystals
            else msg("Take no Crystals"),
            pool,
            check=msg("No number is printed for Normal. 1 lies between Easy and Hard.")
            if facts.NORMAL_CRYSTALS.id in open_facts
            else "",
        ),
    )


def _rules(fight: Fight) -> tuple[Rule, ...]:
    boss, scenario = fight.boss, fight.scenario
    rules = [
        Rule(rule.title, rule.text, topic, rule.at if rule.at in ("player", "defeat") else "boss")
        for topic, group in ((boss.name, boss.rules), (msg("This scenario"), scenario.rules))
        for rule in group
    ]
    return (*rules, *counting_rules(fight))


def counting_rules(fight: Fight) -> tuple[Rule, ...]:
    """Those of Shields, the timer and Victory Points."""
    boss, scenario, rules = fight.boss, fight.scenario, []
    once = msg("The rules say “each turn”, read here as once a round.")
    if fight.shields_a_turn and scenario.shields < fight.solo.tokens:
        text = nmsg(
            "He gains {count} Shield as each of his turns starts, while tokens last.",
            "He gains {count} Shields as each of his turns starts, while tokens last.",
            fight.shields_a_turn,
        )
        rules.append(Rule(msg("More Shields"), text, boss.name, "boss", once))
    if scenario.timer:
        text = msg("You earn and spend no VP. Each round, the VP marker moves 1 space towards the Boss's side.")
        rules.append(Rule(msg("Timer"), text, msg("This scenario"), "defeat", once))
    else:
        rules.append(
            Rule(
                msg("Victory Points"), msg("Score each discarded Boss card as in a normal game."), msg("Solo"), "defeat"
            )
        )
    if scenario.survives_no_vp:
        rules.append(
            Rule(msg("No VP left"), msg("Reaching 0 Victory Points does not lose this game."), msg("This scenario"))
        )
    return tuple(rules)


def _components(fight: Fight) -> tuple[Component, ...]:
    solo, boss, needs = fight.solo, fight.boss, fight.scenario.needs
    return (
        Component(msg("{boss} model", boss=boss.name), 1, msg("Boss")),
        Component(msg("{boss} AI card", boss=boss.name), len(fight.deck), msg("Boss")),
        Component(msg("Endurance token"), None, msg("Boss")),
        Component(msg("Crystal"), solo.crystals, msg("Supply")),
        Component(msg("Charge token"), solo.charges, msg("Supply")),
        Component(msg("Generic token"), solo.tokens, msg("Supply")),
        *([Component(needs, 1, msg("Supply"))] if needs else []),
        *(
            Component(name, 1, msg("Your faction"))
            for name in (msg("Faction Sheet"), msg("Help card"), msg("Banner"), msg("Shrine"))
        ),
        Component(msg("Squad card, with its models"), solo.squads, msg("Your faction")),
        Component(msg("Action card, at most"), solo.deck, msg("Your faction")),
    )


def _tallies(fight: Fight) -> tuple[Tally, ...]:
    found = [
        Tally(
            msg("Rounds"), fight.timer or _PAPER_ROUNDS, note=msg("The last one ends the game.") if fight.timer else ""
        )
    ]
    found.append(Tally(msg("Boss cards discarded"), len(fight.deck), note=msg("Only in the Defeat Phase.")))
    if token := fight.boss.token:
        found.append(Tally(msg("{token} tokens in play", token=token.name), fight.solo.tokens))
    return tuple(found)
