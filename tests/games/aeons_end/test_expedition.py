"""Whole Expeditions, against a referee. `EXPEDITIONS=300` is the long form."""

import json
import os
import random
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import english
from companion.paths import SCENARIOS
from tests.games.aeons_end import expedition_by_hand as rules
from tests.games.aeons_end.by_hand import BOXES, MAGES, NEMESES, SUPPLY, in_boxes, slug
from tests.games.declarative.campaigning import Journey
from tests.support.sitting import CATALOG, Sitting

GAME = CATALOG.game("aeons-end")
EXPEDITIONS = int(os.environ.get("EXPEDITIONS", "12"))
_LISTS = tomllib.loads((SCENARIOS / "aeons-end" / "treasures.toml").read_text(encoding="utf-8"))["lists"]
TREASURES = {slug(name): entry["defaults"] for entry in _LISTS for name in entry["values"]}
STORES = [f"store_{each}_in_the_barracks" for each in ("mages", "supply", "treasures")]
HELP = {"a-gem": "gem", "a-relic": "relic", "a-spell": "spell", "a-mage": "mage"}
HELP |= {f"a-level-{level}-treasure": level for level in (1, 2, 3)}


def started(boxes=("the-new-age",), battle="1-of-4", banned=(), seed="0", **locks):
    locks, wishes = {"expedition": True, "expansions": list(boxes), "battle": battle, **locks}, {"banned": list(banned)}
    return Journey(CATALOG, "aeons-end", GAME.roll(locks, wishes, seed).choices, wishes, seed)


def refusal(*boxes, **more):
    with pytest.raises(Invalid) as refused:
        started(boxes, **more)
    return english(refused.value.plain)


def _picks(dice, referee, players):
    """As players would make them, from the referee's own Barracks."""
    supply = {kind: sorted(key for key in referee.supply if SUPPLY[key].kind == kind) for kind in rules.MARKET}
    picks = {
        "mages": dice.sample(sorted(referee.mages), players),
        "market": [key for kind, count in rules.MARKET.items() for key in dice.sample(supply[kind], count)],
    }
    for level in range(1, min(referee.pile, 4)):
        found = dice.sample(
            sorted(key for key in referee.treasures if TREASURES[key]["level"] == level), players if level != 2 else 1
        )
        picks[f"level_{level}_treasure"] = found[0] if level == 2 else found
    return {**picks, "players": players}


@pytest.mark.parametrize("seed", range(EXPEDITIONS))
def test_an_expedition_keeps_every_rule(seed):
    dice, (length, first) = random.Random(seed), [(4, 1), (4, 2), (8, 1), (5, 1)][seed % 4]
    boxes = {"the-new-age", *dice.sample(sorted(BOXES), dice.choice([0, 3, 20]))}
    boxes |= {4: set(), 8: {"outcasts"}, 5: {"beyond-the-breach"}}[length]
    banned = dice.sample(
        sorted(in_boxes(SUPPLY, boxes - {"the-new-age", "outcasts"}) - NEMESES.keys() - MAGES.keys() | {"lost"}), 1
    )
    banned += ["forgotten-trinket", "rageborne"]
    players, pockets = dice.randint(1, 4), seed % 3 == 0
    journey = started(boxes, f"{first}-of-{length}", banned, str(seed), players=players, big_pockets=pockets)
    level_of, box_of = (lambda key, field=field: TREASURES.get(key, {}).get(field) for field in ("level", "box"))
    referee = rules.Referee(boxes, length, first, pockets, banned, level_of, box_of)
    while not referee.is_over:
        referee.see_barracks(*(journey.carried[store] for store in STORES))
        picks = (
            _picks(dice, referee, dice.choice([players, players, dice.randint(1, 4)])) if dice.random() < 0.7 else {}
        )
        choices = journey.set_up(**picks)
        assert {key: sorted(choices[key]) if key == "market" else choices[key] for key in picks} == {
            key: sorted(value) if key == "market" else value for key, value in picks.items()
        }
        referee.see_setup(choices)
        assert journey.rewards("win") == []
        if dice.random() < 0.6:
            journey.end("win")
            referee.win()
            continue
        offered = journey.rewards("loss")
        assert [HELP[each] for each in offered] == referee.help_on_offer()
        journey.end("loss", reward=(taken := dice.choice(offered)))
        referee.lose(HELP[taken])
    referee.see_barracks(*(journey.carried[store] for store in STORES))
    assert (journey.is_over, journey.upcoming.score) == (True, referee.score)


@pytest.mark.parametrize("seed", range(2 * EXPEDITIONS))
def test_it_starts_just_where_the_boxes_can_fill_it(seed):
    dice, (length, first) = random.Random(seed), [(4, 1), (4, 2), (8, 1), (5, 1)][seed % 4]
    boxes = {dice.choice(sorted(rules.WITH_UPGRADED)), *dice.sample(sorted(BOXES), dice.randint(0, 4))}
    boxes |= {"beyond-the-breach"} if length == 5 else {"base"} if seed % 3 else set()
    locks = {"expedition": True, "expansions": sorted(boxes), "battle": f"{first}-of-{length}"}
    if not (nemeses := rules.pile_of(rules.PILES[length][first - 1], boxes)):
        assert "nemesis of the Battle 1 pile" in refusal(*boxes, battle=locks["battle"])
        return
    try:
        choices = GAME.roll(locks, {}, str(seed)).choices
    except Invalid:
        # A later start has treasures in its first setup, so the roll itself may fall short.
        assert not any(rules.can_fill(boxes, length, first, each) for each in nemeses)
        return
    if rules.can_fill(boxes, length, first, choices["nemesis"]):
        assert Journey(CATALOG, "aeons-end", choices).upcoming.choices["nemesis"] == choices["nemesis"]
    else:
        with pytest.raises(Invalid, match="too little"):
            Journey(CATALOG, "aeons-end", choices)


def test_a_refusal_says_what_is_short():
    assert "needs the upgraded nemesis cards of The New Age" in refusal("base", "war-eternal")
    assert "Level 1 treasures: it needs 5, and there are 0." in refusal("legacy-of-gravehold")
    long = refusal("the-new-age", battle="1-of-8")
    assert "Gems: it needs 10, and there are 6." in long
    assert "Nemesis: none is left for “Battle: 2 of 8”." in long
    assert "none is left for “Battle: 4 of 4”" in refusal("the-new-age", banned=["fenrix"])


def test_fight_five_always_keeps_a_nemesis_back_for_the_fifth_battle():
    boxes = ["beyond-the-breach", "base"]
    banned = sorted(rules.pile_of(5, boxes) - {"crooked-mask"})
    for seed in range(8):
        journey = started(boxes, "1-of-5", banned, str(seed))
        assert [journey.play("win")["nemesis"] for _ in range(5)].index("crooked-mask") == 4


def test_the_treasures_are_those_of_each_box():
    counts = {}
    for treasure in TREASURES.values():
        counts.setdefault(treasure["box"], Counter())[treasure["level"]] += 1
    assert counts == {box: +levels for box, levels in rules.TREASURES.items()}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("pile", [1, 2, 3, 4])
def test_upgraded_cards_take_the_place_of_basic_ones(pile, players):
    for battle in (f"{pile}-of-4", f"{2 * pile - players % 2}-of-8"):
        locks = {"expedition": True, "expansions": ["the-new-age"], "battle": battle, "players": players}
        parts = Sitting("aeons-end", GAME.roll(locks, {}, "0").choices).table.parts
        deck = [card.face.partition("-")[0] for card in parts.piles["nemesis-deck"].cards]
        for upgraded, basic in rules.tiers(pile, players):
            tier, deck = deck[: 3 + upgraded + basic], deck[3 + upgraded + basic :]
            assert Counter(tier) == Counter(unique=3, upgraded=upgraded, basic=basic)
        assert deck == []


@pytest.mark.parametrize("seed", range(2 * EXPEDITIONS))
def test_the_odds_of_the_first_nemesis_card_allow_for_the_upgraded_cards_in_the_box(seed):
    dice, pile = random.Random(seed), 2 + seed % 3
    boxes = {dice.choice(sorted(rules.WITH_UPGRADED)), "into-the-wild", *dice.sample(sorted(BOXES), seed % 10)}
    locks = {"expansions": sorted(boxes), "players": 1 + seed % 4, "mixed_basics": seed % 5 == 0}
    choices = GAME.roll({**locks, "expedition": True, "battle": f"{pile}-of-4"}, {}, str(seed)).choices
    sitting, (taken, basic) = Sitting("aeons-end", choices), rules.tiers(pile, choices["players"])[0]
    pool = rules.upgraded(choices, 1) or Counter(card=1)
    odds = {face: chance for face, chance in sitting.view().piles["nemesis-deck"].odds.items() if "upgraded" in face}
    share = Fraction(taken, 3 + taken + basic)
    assert odds == {f"upgraded-{kind}": share * Fraction(count, pool.total()) for kind, count in (+pool).items()}
    cards = (
        card
        for key in ("nemesis-deck", "nemesis-deck--box")
        for card in getattr(sitting.table.parts.piles.get(key), "cards", ())
    )
    every = Counter(card.face.removeprefix("upgraded-") for card in cards if "upgraded" in card.face)
    dealt = Counter(card=sum(count for count, _ in rules.tiers(pile, choices["players"])))
    assert every == (dealt if "card" in pool else sum((rules.upgraded(choices, tier) for tier in (1, 2, 3)), Counter()))


def test_a_market_that_breaks_the_rule_is_refused_with_the_reason():
    journey = started()
    market = journey.play("win")["market"]
    spare = {SUPPLY[key].kind: key for key in journey.carried[STORES[1]] if key not in market}
    no_spell = [key for key in market if SUPPLY[key].kind != "spell"] + [
        key for key in market if SUPPLY[key].kind == "spell"
    ][1:]
    outside = min(in_boxes(SUPPLY, ["the-new-age"]) - {*journey.carried[STORES[1]]})
    for picks, words in (
        ({"market": no_spell}, "choose 9. You have 8"),
        ({"market": [*market, spare["gem"]]}, "choose 9. You have 10"),
        ({"market": [*no_spell, spare["gem"]]}, "3 gems, 2 relics and 4 spells"),
        ({"market": [*no_spell, outside]}, "can't be"),
        ({"mages": journey.carried[STORES[0]][:1] * 2}, "can't have the same"),
    ):
        with pytest.raises(Invalid) as refused:
            journey.set_up(**picks)
        assert words in english(refused.value.plain)


def test_whatever_a_correction_leaves_has_a_next_game_or_a_reason():
    journey = started()
    journey.correct(anew=None)
    assert journey.upcoming.choices["nemesis"] == "maggoth"
    journey.correct(**{STORES[0]: []})
    assert (journey.is_over, journey.upcoming.score) == (True, None)
    assert "Correct that" in journey.lines[0]


def test_a_single_game_starts_none_and_its_seeds_roll_what_they_did():
    assert not GAME.campaign.takes(GAME.setup({}).choices)
    for case in json.loads((Path(__file__).parents[2] / "compatibility" / "seeds-aeons-end.json").read_bytes()):
        assert {seed: GAME.roll(case["locks"], case["wishes"], seed).code for seed in case["codes"]} == case["codes"]
