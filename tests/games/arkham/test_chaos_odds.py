"""The odds and the results on Arkham's screen are the oracle's, for every scenario and difficulty.

With EVERY_BAG=1, each is also tried with 10 Bless, 10 Curse and 8 Frost, and with each of its conditions in turn.
"""

import os
import random
from collections import Counter
from fractions import Fraction

import pytest

from companion.engine.messages import english, percent
from companion.engine.rules import play
from companion.engine.rules.arguments import Arguments
from companion.engine.rules.draft import Draft
from tests.games.arkham import oracle
from tests.games.arkham.playing import BAG, DIFFICULTY, GAME, SKILL, chance, id_of, outlook, sit, totals
from tests.support.sitting import CATALOG

EVERY_BAG = bool(os.environ.get("EVERY_BAG"))
CAMPAIGNS = list(dict.fromkeys(campaign for campaign, _ in oracle.BAGS))
SYMBOLS = ["skull", "cultist", "tablet", "elder_thing"]
A_FEW = [*SYMBOLS, "bless", "bless", "curse", "curse", "frost", "frost"]
ALL = [*SYMBOLS * 2, *["bless"] * 10, *["curse"] * 10, *["frost"] * 8]


class Case:
    """One side of a card at one difficulty. Its actions share a draft, since storing each would take far longer."""

    def __init__(self, card, difficulty):
        self.card, name = card, card["scenario"].partition(" (act")[0]
        game, setup = CATALOG.open(CATALOG.setup(GAME, {"scenario": name, "difficulty": difficulty}).code)
        self.rules, self.setup = game.rules(setup), setup
        self.draft = Draft(play.open_table(self.rules, setup.code, "dealt", name), {})
        # The Devourer Below's own setup adds one.
        self.tokens = oracle.BAGS[card["campaign"], difficulty] + ["elder_thing"] * (name == "The Devourer Below")
        self.now = oracle.Circumstances(card["values"])
        if card["scenario"].endswith("(act 2)") and difficulty in ("easy", "standard"):
            self.do("confirm", condition=f"{BAG}--cultist--if-1")

    def do(self, action, **args):
        self.draft.args = Arguments(args)
        self.rules.moves[action](self.draft)

    def add(self, tokens):
        for token in tokens:
            if token != "frost" or self.tokens.count("frost") < 8:
                self.do("add-card", pile=BAG, card=id_of(token))
                self.tokens = [*self.tokens, token]

    @property
    def conditions(self):
        named = (each["when"] for line in self.card["values"].values() for each in line.get("if", ()))
        return [when for when in dict.fromkeys(named) if when not in ("curse", "frost")]

    def confirm(self, wanted):
        """At most one of a token's."""
        self.now.confirmed = set({when.split()[0]: when for when in wanted}.values())
        for when in self.conditions:
            token, number = when.split()
            self.do("confirm", condition=f"{BAG}--{id_of(token)}--if-{number}", holds=when in self.now.confirmed)

    def count_at_random(self, dice):
        for token, line in self.card["values"].items():
            if line.get("per") == token:
                self.now.counts[token] = count = dice.choice([0, 1, 2, 3, 5, 7, 13])
                self.do(
                    "set", counter="skull-count" if token == "skull" else f"{BAG}--{id_of(token)}--count", value=count
                )
            if "cancels" in line:
                self.now.committed = dice.randint(1, 3)
                self.do("set", counter=f"{BAG}--{id_of(token)}--cancelled", value=self.now.committed)
        self.now.elder_sign = dice.randint(-1, 3)
        self.do("set", counter="elder-sign-bonus", value=self.now.elder_sign)

    def check(self, dice):
        self.count_at_random(dice)
        skill, difficulty = dice.randint(0, 9), dice.randint(0, 5)
        self.do("set", counter=SKILL, value=skill)
        self.do("set", counter=DIFFICULTY, value=difficulty)
        view = self.draft.view()
        screen, found = self.rules.screen(view), oracle.endings(self.tokens, self.now)
        where = self.setup.code, self.card["scenario"], self.now, skill, difficulty
        assert {each.id: each.count for each in view.piles[BAG].unseen} == Counter(map(id_of, self.tokens)), where
        assert chance(screen) == oracle.chance_to_pass(found, skill, difficulty), where
        beside = (oracle.chance_to_pass(found, skill + more, difficulty) for more in range(-2, 3))
        assert outlook(screen) == [english(percent(each)) for each in beside], where
        assert totals(screen) == {n: oracle.chance_to_pass(found, 50, 50 + n) for n in range(2, -9, -1)}, where
        self.check_a_draw(skill, difficulty)

    def check_a_draw(self, skill, difficulty):
        self.do("draw", pile=BAG)
        view, names = self.draft.view(), {id_of(token): token for token in self.tokens}
        drawn = [names[card.id] for card in view.piles[f"{BAG}--drawn"].cards[::-1]]
        assert oracle.is_whole(drawn, self.now), drawn
        result = oracle.ending(drawn, self.now)
        word = "Passed" if oracle.passes(result, skill, difficulty) else "Failed"
        margin = "outright" if isinstance(result, str) else f"by {abs(max(0, skill + result) - difficulty)}"
        assert english(self.rules.screen(view).headline) == f"{word} {margin}", drawn
        self.tokens = [*(Counter(self.tokens) - Counter(t for t in drawn if t in ("bless", "curse"))).elements()]


def cases_of(campaign):
    for card in (card for card in oracle.CARDS if card["campaign"] == campaign):
        for difficulty in card["side"].split("/"):
            yield Case(card, difficulty), random.Random(f"{card['scenario']} {difficulty}")


def test_the_oracle_has_every_campaign_and_the_game_has_no_other():
    game = CATALOG.game(GAME)
    assert (len(oracle.BAGS), len(oracle.CARDS), sum(len(card["values"]) for card in oracle.CARDS)) == (52, 182, 694)
    assert [english(each.label) for each in game.option("campaign").values] == CAMPAIGNS
    names = dict.fromkeys(card["scenario"].partition(" (act")[0] for card in oracle.CARDS)
    assert [english(each.label) for each in game.option("scenario").values] == [*names]


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_every_scenario_and_difficulty(campaign):
    for case, dice in cases_of(campaign):
        case.check(dice)
        case.add(A_FEW)
        case.check(dice)
        # The two difficulties of a side confirm a token's first condition and its last.
        if conditions := case.conditions:
            case.confirm(conditions[:: 1 if case.setup.choices["difficulty"] in ("easy", "hard") else -1])
            case.check(dice)
        for wanted in [[], *([each] for each in conditions)] if EVERY_BAG else ():
            case.add((Counter(ALL) - Counter(case.tokens)).elements())
            case.confirm(wanted)
            case.check(dice)


@pytest.mark.parametrize("scenario", ["The Lair of Dagon", "The Heart of Madness", "Where Doom Awaits"])
def test_the_fullest_bags_with_the_most_tangled_cards(scenario):
    case = Case(next(c for c in oracle.CARDS if (c["scenario"], c["side"]) == (scenario, "hard/expert")), "expert")
    case.add(ALL)
    case.confirm(case.conditions)
    case.check(random.Random(scenario))


def test_the_midnight_masks_on_hard_with_no_cultist_enemy():
    """Of 17 tokens, 10 are −2 or more. The Cultist is −2 and draws one of the other 16, of which 6 are 0 or more."""
    table = sit("the-midnight-masks", "hard")
    assert [round(100 * totals(table.screen())[n]) for n in (-2, -3, -4)] == [65, 76, 88]
    table.do("confirm", condition=f"{BAG}--cultist--if-1")
    found = totals(table.screen())
    assert found[-2] == Fraction(10, 17) + Fraction(1, 17) * Fraction(6, 16)
    assert [round(100 * found[n]) for n in (-2, -3, -4)] == [61, 74, 86]
