"""Generated games with every effect: no card is lost, undo is exact, nothing hidden shows, and the odds are true."""

import os
import random
from collections import Counter
from fractions import Fraction
from functools import partial
from typing import get_args

import pytest

from companion.app.tables.screens import completed
from companion.engine.rules.play import open_table
from companion.engine.tables.parts import layer_of, source_of
from companion.games.declarative.file.shapes import Verb
from companion.games.declarative.table import odds
from tests.content.examples import catalog_with
from tests.games.declarative import generated_play, generated_seats
from tests.games.declarative.generated import data_of, game_of
from tests.support.every_field import to_json
from tests.support.random_play import attempt, carry_out, next_move
from tests.support.sitting import LongSitting, Sitting
from tests.support.twins import attempt_with_twins
from tests.support.wording import values_of

SEEDS = range(int(os.environ.get("GENERATED", 12)))
HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [1]\nplain_ids = true\n'


def sit(text, mode="dealt", secret="secret"):
    content, catalog = catalog_with(HEAD + text)
    return Sitting(content.id, {}, mode, secret, catalog)


def outputs(game, seat):
    return {"view": to_json(game.view()), "screen": to_json(completed(game.screen(), game.view()))}


def deck_of(game):
    return Counter(card.face for pile in game.table.parts.piles.values() for card in pile.cards)


def within(table, pile, draws):
    layout = table.rules.open.args[0]
    return odds.within(layout, layout.stack(pile), table.view(), draws)


def test_the_generated_games_use_every_effect():
    text = str([generated_seats.data_of(0), generated_play.data_of(0), *map(data_of, SEEDS)])
    assert [verb for verb in get_args(Verb) if f"'do': '{verb}'" not in text] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_conservation_undo_and_secrecy(seed):
    (content, catalog), dice = game_of(seed), random.Random(seed)
    game = LongSitting(content.id, {}, "tracked" if seed % 4 == 3 else "dealt", str(seed), catalog)
    deck, watched = deck_of(game), partial(attempt_with_twins, dice=dice, outputs=outputs)
    for step in range(40):
        before, (action, args) = game.table, next_move(game, dice, "")
        # A twin's cards from before a shuffle aren't changed to match, so it can't be wound back. The next test is.
        args, refusal = carry_out(game, "", action, args, dice, attempt if action == "take-back" else watched)
        assert deck_of(game) == deck, (action, args)
        if refusal is None and action not in ("undo", "redo") and step % 2:
            after = game.table.parts
            assert watched(game, "", "undo", {}) is None
            assert game.table.parts == before.parts, (action, args)
            assert game.do("redo") and game.table.parts == after, (action, args)
    assert game.table.version > 20


def test_a_search_that_was_undone_does_not_tell_where_its_card_lay():
    text = """
        piles = [{ name = "Deck", cards = ["Elm", "Ash", "Oak"] }, { name = "Other", cards = ["Fir"] }]
        [[buttons]]
        name = "Search"
        effects = [{ do = "move", pile = "Deck", out_of = "pile", card = "Elm", to = "discards" }]
        [[buttons]]
        name = "Bury"
        effects = [
            { do = "move", pile = "Deck", out_of = "top", to = "bottom", into = "Other" },
            { do = "shuffle", pile = "Deck" },
        ]
    """
    buried, views = set(), set()
    for secret in map(str, range(12)):
        game = sit(text, secret=secret)
        game.do("press", button="search")
        game.do("undo")
        game.do("press", button="bury")
        buried.add(game.table.parts.piles["other"].cards[-1].face)
        views.add(to_json(game.view()))
    assert (buried, len(views)) == ({"elm", "ash", "oak"}, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_shows_which_source_a_card_of_a_layer_is_from(seed):
    """Beside real cards, two tables that were told the same look the same, however their stand-ins lie."""
    (content, catalog), dice = game_of(seed), random.Random(seed)
    one, other = (LongSitting(content.id, {}, "tracked", secret, catalog) for secret in "ab")

    def both(game, seat, action, args):
        refusals = [attempt(each, seat, action, args) for each in (one, other)]
        assert len({str(refusal) for refusal in refusals}) == 1
        return refusals[0]

    for _ in range(30):
        carry_out(one, "", *next_move(one, dice, ""), dice, both)
        assert outputs(one, "") == outputs(other, "")
        hidden = [card for pile in one.table.parts.piles.values() for card in pile.cards if not card.seen]
        for layer, sources in one.view().layers.items():
            faces = [{each.id for each in one.view().pools[source]} for source in sources]
            assert sum(map(len, faces)) == len(set().union(*faces))
            assert Counter(source_of(card.pool) for card in hidden if layer_of(card.pool) == layer) == sources


LAYERED = """
[[piles]]
name = "Deck"
cards = [{ name = "Ash", count = 3 }, { name = "Elm", count = 2 }, "Oak"]
remove = 1
split = 2
into_each = ["Storm"]
aside = ["Curse"]
layers = [{ cards = ["Boss"], pick = 2, pool = ["Oak", "Yew", "Yew", "Fir"] }]

[[buttons]]
name = "Curse"
effects = [{ do = "insert", pile = "Deck", card = "Curse" }]
"""


def test_odds_by_hand():
    table = sit(LAYERED)
    # The parts have 3 and 2 of the 6 cards, and a Storm each.
    assert table.view().piles["deck"].odds == {
        "storm": Fraction(1, 4),
        "ash": Fraction(3, 8),
        "elm": Fraction(1, 4),
        "oak": Fraction(1, 8),
    }
    assert within(table, "Deck", 2)["storm"] == Fraction(1, 2)
    assert within(table, "Deck", 4)["elm"] == 1 - Fraction(4 * 3 * 2, 6 * 5 * 4)
    assert within(table, "Deck", 7)["oak"] == Fraction(5, 6)
    assert within(table, "Deck", 8)["oak"] == 1 - Fraction(1, 6) * (1 - Fraction(2, 3) * Fraction(1, 4))
    assert within(table, "Deck", 10)["yew"] == Fraction(5, 6)


@pytest.mark.parametrize("cursed", [False, True])
def test_odds_against_simulated_deals(cursed):
    table, deals = sit(LAYERED.replace('["Oak", "Yew"', '["Elder", "Yew"')), 1000
    seen = {draws: Counter() for draws in (1, 3, 5, 9)}
    for secret in range(deals):
        table.table, table.entries = open_table(table.rules, table.setup.code, "dealt", str(secret)), []
        if cursed:
            table.do("press", button="curse")
        for draws, tally in seen.items():
            tally.update({card.face for card in table.table.parts.piles["deck"].cards[:draws]})
    for draws, tally in seen.items():
        told = within(table, "Deck", draws)
        assert told.keys() == tally.keys()
        assert all(abs(tally[face] / deals - chance) < 0.05 for face, chance in told.items())


def test_odds_that_would_need_a_guess_are_not_given():
    table = sit(LAYERED)
    # An Oak could now be from either source, so it would no longer say how many of each are left.
    assert table.do("press", button="curse").piles["deck"].odds is None
    assert within(table, "Deck", 2) is None


def test_a_bag_is_drawn_from_evenly():
    table = sit('[[piles]]\nname = "Bag"\nbag = true\ncards = ["Red", { name = "Blue", count = 3 }]')
    reds = sum(table.do("draw", pile="bag").piles["bag--drawn"].cards[0].id == "red" for _ in range(400))
    assert 75 < reds < 125


def test_totals_with_tokens_that_draw_again_and_leave():
    table = sit(
        """[[piles]]
        name = "Bag"
        bag = true
        reach = [0]
        cards = [
            { name = "Gift", value = 2, again = true, once = true, count = 2 },
            { name = "Bad", value = -3 },
            { name = "Void", value = "fail" },
        ]
        """,
        "tracked",
    )
    layout = table.rules.open.args[0]
    bad, one_gift, two_gifts = Fraction(1, 4), Fraction(2, 4 * 3), Fraction(2, 4 * 3 * 2)
    assert odds.reached(layout, layout.stacks[0], table.view(), [-3, -2, -1, 0, 1, 2]) == [
        bad + one_gift + two_gifts,
        *[one_gift + two_gifts] * 2,
        *[two_gifts] * 2,
        0,
    ]
    assert table.do("draw", pile="bag", cards=["gift", "bad"]).piles["bag"].odds["gift"] == Fraction(1, 3)
    assert [values_of(alert, "total") for alert in table.screen().alerts if alert.id == "total"] == [["−1"]]
    assert table.do("draw", pile="bag", card="void").piles["bag--aside"].count == 1


def test_a_marked_card_has_its_pile_reshuffled_as_the_round_ends():
    table = sit(
        """phases = [{ name = "Fight", draw = "Deck" }, { name = "Rest" }]
        piles = [{ name = "Deck", cards = [{ name = "Hit", count = 5 }, { name = "Miss", reshuffle = true }] }]""",
        "tracked",
    )
    cards = (["hit"], [], ["miss"], [], ["hit"])
    assert [table.do("next", cards=each).piles["deck"].count for each in cards] == [5, 5, 4, 4, 5]


def test_a_chain_stops_at_its_bound():
    table = sit(
        """counters = [{ name = "Turns" }]
        [[piles]]
        name = "Deck"
        reshuffle = "at-once"
        [[piles.cards]]
        name = "Loop"
        effects = [
            { do = "add", counter = "Turns" }, { do = "reshuffle", pile = "Deck" }, { do = "draw", pile = "Deck" },
        ]"""
    )
    view = table.do("draw", pile="deck")
    assert view.count("turns") == 25
    assert values_of(view.log[-1].text, "most") == [100]


def test_a_players_counter_takes_the_attribute_of_their_own_pick():
    text = HEAD.replace("[1]", "[2]") + (
        'picks = [{ name = "Hero", per_player = true, values = ['
        '{ name = "Ann", life = 9 }, { name = "Bo", life = 7 }] }]\n'
        'counters = [{ name = "Life", per_player = true, start = "hero.life" },'
        '{ name = "Team", start = ["Hero.life", 1] }]'
    )
    content, catalog = catalog_with(text)
    counters = Sitting(content.id, {"hero": ["bo", "ann"]}, catalog=catalog).view().counters
    assert {key: counter.value for key, counter in counters.items()} == {"life--1": 7, "life--2": 9, "team": 17}


@pytest.mark.parametrize(
    ("effect", "chance"),
    [
        ('{ do = "insert", pile = "Deck", card = "Spare", to = "top" }', None),
        ('{ do = "reshuffle", pile = "Deck" }', None),
        ('{ do = "remove", pile = "Deck", card = "Storm" }', Fraction(2, 3)),
        ('{ do = "look", pile = "Deck" }', Fraction(2, 3)),
    ],
)
def test_no_odds_reach_past_a_card_that_could_change_its_pile(effect, chance):
    cards = f'["Ash", "Elm", {{ name = "Storm", effects = [{effect}] }}]'
    head = 'format = 1\nkind = "game"\nname = "T"\nplayers = [1]\nplain_ids = true\n'
    content, catalog = catalog_with(f'{head}[[piles]]\nname = "Deck"\naside = ["Spare"]\ncards = {cards}')
    table = Sitting(content.id, catalog=catalog)
    assert within(table, "Deck", 1)["ash"] == Fraction(1, 3)
    assert (within(table, "Deck", 2) or {}).get("ash") == chance
