"""Arkham's table, as its tests drive and read it."""

from collections import Counter
from fractions import Fraction

from companion.engine.messages import english
from companion.engine.views.screen import Odds, Outlook
from tests.support.sitting import Sitting
from tests.support.wording import values_of

GAME, BAG = "arkham-horror-lcg", "chaos-bag"
SKILL, DIFFICULTY = "chaos-bag--skill", "chaos-bag--difficulty"


def id_of(token):
    """From the oracle's name for it."""
    return token.replace("+", "plus-").replace("_", "-") if token[0] != "-" else f"minus{token}"


def sit(scenario="the-gathering", difficulty="standard", mode="tracked", **choices):
    return Sitting(GAME, {"scenario": scenario, "difficulty": difficulty, **choices}, mode)


def add(table, *tokens):
    for token in tokens:
        table.do("add-card", pile=BAG, card=token)


def set_test(table, skill, difficulty):
    table.do("set", counter=SKILL, value=skill)
    table.do("set", counter=DIFFICULTY, value=difficulty)


def draw(table, *tokens):
    """Gives the result, as the headline has it."""
    table.do("draw", pile=BAG, cards=list(tokens))
    return english(table.screen().headline)


def inside(table):
    """What the next test is drawn from."""
    return Counter({each.id: each.count for each in table.view().piles[BAG].unseen})


def blocks(screen, panel, kind):
    return [block for each in screen.panels if each.id == panel for block in each.blocks if isinstance(block, kind)]


def outlook(screen):
    return [english(figure.value) for figure in blocks(screen, "test", Outlook)[0].figures]


def totals(screen):
    """The chance of each total or more."""
    chances = blocks(screen, "odds", Odds)[0].chances
    return {int(values_of(each.label, "total")[0].replace("−", "-")): each.chance for each in chances}


def chance(screen):
    """To pass, exactly."""
    told = next(panel for panel in screen.panels if panel.id == "odds").blocks[0].text
    return Fraction(int(values_of(told, "passing")[0]), int(values_of(told, "all")[0]))
