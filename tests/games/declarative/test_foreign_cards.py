"""Players may move any card into any pile, and set any counter. A game written as data plays on, with true odds."""

import random
from fractions import Fraction

import pytest

from companion.catalog import starts
from companion.engine.errors import Refusal
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from tests.content.examples import catalog_with
from tests.games.declarative.generated import game_of
from tests.support.sitting import TABLE_GAMES, Sitting
from tests.support.wording import values_of

GAME = """format = 1
kind = "game"
name = "Mixed"
players = [2]
[[piles]]
name = "Bag"
bag = true
reach = [1]
cards = [{ name = "Plus", value = 1 }, { name = "Gift", value = 1, once = true }]
[[piles]]
name = "Deck"
within = 1
cards = ["Ash", "Elm"]
[[piles]]
name = "Real"
real = "optional"
cards = [{ name = "High", value = 2 }, "Low"]
"""


def _table(mode="dealt"):
    content, catalog = catalog_with(GAME)
    table = Sitting(content.id, mode=mode, catalog=catalog)
    table.do("new-pile", name="Spare", faces="Joker")
    return table


def _odds(table, title):
    [blocks] = [panel.blocks for panel in table.screen().panels if panel.id == "odds"]
    at = next(n for n, block in enumerate(blocks) if english(getattr(block, "text", "")) == title)
    return {english(each.label): each.chance for each in blocks[at + 1].chances}


def test_a_foreign_card_has_its_odds_under_its_name():
    table = _table()
    table.do("peek", pile="extra-1")
    table.do("move", pile="extra-1", to="deck", at=0)
    assert [values_of(rule.text, "cards") for rule in table.screen().rules] == [["Joker"]]
    table.do("shuffle", pile="deck")
    assert _odds(table, "Deck: what comes next") == dict.fromkeys(("Ash", "Elm", "Joker"), Fraction(1, 3))


def test_a_foreign_token_can_be_named_as_it_comes_from_a_real_bag():
    table = _table("tracked")
    table.do("move", pile="extra-1", to="bag")
    assert _odds(table, "Bag: the chance of each total") == {"+1 or more": Fraction(2, 3)}
    table.do("draw", pile="bag", card="extra-1-1")
    assert table.names("bag--drawn") == ["Joker"]


def test_an_unnamed_card_is_named_as_it_goes_into_a_bag():
    table = _table()
    table.do("draw", pile="real")
    with pytest.raises(Ask):
        table.do("move", pile="real--drawn", to="bag")
    table.do("move", pile="real--drawn", to="bag", card="real--low")
    assert _odds(table, "Bag: what comes next") == dict.fromkeys(("Plus", "Gift", "Low"), Fraction(1, 3))


def test_a_token_for_one_use_that_is_drawn_by_hand_is_not_counted_on():
    table = _table()
    table.do("move", pile="bag", position=1, to="bag--drawn")
    assert _odds(table, "Bag: what comes next") == {"Plus": 1}


def _try(table, dice, action, **args):
    """Each question about a card gets any answer that names one, and a hidden card may be shown."""
    for _ in range(30):
        try:
            table.do(action, **args)
        except Ask as ask:
            field = ask.fields[0]
            if field.name == "confirm":
                args["confirm"] = True
            elif field.name == "cards":
                # "None of these" brings a token that the table didn't have.
                named = [each.value for each in field.answers if each.value != "not:listed"]
                args["cards"] = [*args.get("cards", ()), dice.choice(named)]
            else:
                return
        except Refusal:
            return
        else:
            return


@pytest.mark.parametrize("mode", ["dealt", "tracked"])
@pytest.mark.parametrize("game", [*(game for game in starts.games() if game in TABLE_GAMES), 1, 2, 3, 4])
def test_any_card_in_any_pile_and_any_count(game, mode):
    if isinstance(game, int):
        content, catalog = game_of(game)
        table = Sitting(content.id, mode=mode, catalog=catalog)
    else:
        table = Sitting(game, mode=mode)
    dice = random.Random(f"{game} {mode}")
    table.do("new-pile", name="Spare", faces="Joker, Joker, Fool, Knave, Ace, Ace")
    for _ in range(60):
        view = table.view()
        source = dice.choice([pile for pile in view.piles.values() if pile.count])
        target, counter = dice.choice(list(view.piles)), dice.choice(list(view.counters.values()))
        _try(table, dice, "move", pile=source.id, position=dice.randrange(source.count), to=target, at=0)
        if dice.random() < 0.2:
            _try(table, dice, "set", counter=counter.id, value=dice.choice([counter.minimum, counter.maximum]))
        screen = table.screen()
        buttons = [each for panel in screen.panels for block in panel.blocks for each in getattr(block, "buttons", ())]
        # Adding a token makes a new one, and so does releasing one that was never sealed.
        adds = [each for each in buttons if each.action == "add-card" or (each.off and "card" in each.args)]
        button = dice.choice(
            [each for each in (screen.primary, *buttons) if each.action != "finish" and each not in adds]
        )
        _try(table, dice, button.action, **button.args)
        if dice.random() < 0.1:
            _try(table, dice, "shuffle", pile=target)
    assert sum(len(pile.cards) for pile in table.table.parts.piles.values()) == 6 + sum(
        len(pile.cards) for pile in table.opening.parts.piles.values()
    )
    assert table.table.version > 40
