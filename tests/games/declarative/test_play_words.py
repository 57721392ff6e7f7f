"""What a file can say about a game in play, each word in a small file with its result worked by hand."""

from fractions import Fraction

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.views.screen import Cards, Dials
from tests.content.examples import EXAMPLES, catalog_with
from tests.games.declarative.test_shipped_games import faces
from tests.support.sitting import Sitting

HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [2, 3]\nplain_ids = true\n'
PARTS = """
counters = [{ name = "Doom" }, { name = "Life", per_player = true, start = 3 }]
tracks = [{ name = "Threat", values = { players = { 2 = [2, 3], 3 = [4, 5, 6] } } }]
[[piles]]
name = "Deck"
shuffle = false
cards = [{ name = "Ash", value = 1 }, { name = "Elm", value = -1 }, { name = "Oak", value = "fail" }, "Yew"]
"""
OWN = """
[[piles]]
name = "Own"
per_player = true
supply = "Gifts"
shuffle = false
cards = [{ name = "Trap", effects = [{ do = "add", counter = "Life", by = -1 }] }, "Rest"]
[[piles]]
name = "Gifts"
aside = [{ name = "Gift", count = 2, once = true }]
"""


def button(*effects, more=""):
    return f'[[buttons]]\nname = "Go"\n{more}\neffects = [{", ".join(effects)}]\n'


def sit(text, players=2, mode="dealt"):
    content, catalog = catalog_with(HEAD + PARTS + text)
    return Sitting(content.id, {"players": players}, mode, catalog=catalog)


def go(table, **args):
    return table.do("press", button="go", **args)


def lives(view):
    return [counter.value for key, counter in view.counters.items() if key.startswith("life--")]


@pytest.mark.parametrize(("players", "added"), [(2, [1, 2, 2]), (3, [3, 4, 5])])
def test_a_track_by_player_count_minus_one(players, added):
    effects = ('{ do = "set", counter = "Doom", value = ["Threat", -1] }', '{ do = "add", counter = "Threat" }')
    table = sit(button(*effects), players)
    assert [go(table).count("doom") for _ in added] == added
    assert table.setup.figures["threat"] == added[0] + 1


def test_an_effect_on_every_players_counter_reads_each_ones_own():
    hurt = '{ do = "add", counter = "Life", by = -2, if = { Life = { at_least = 3 } } }'
    table = sit(button(hurt, '{ do = "add", counter = "Doom", by = "Life", who = "each" }'), 3)
    table.do("add", counter="life--2", by=-1)
    view = go(table)
    assert (lives(view), view.count("doom")) == ([1, 2, 1], 4)


def test_it_asks_which_player():
    table = sit(button('{ do = "add", counter = "Life", who = "one" }'), 3)
    with pytest.raises(Ask, match="Which player"):
        go(table)
    assert lives(go(table, player=2)) == [3, 4, 3]


@pytest.mark.parametrize(
    ("test", "rounds"),
    [
        ("{ round = [2, 4] }", [2, 4]),
        ("{ round = { at_most = 2 } }", [1, 2]),
        ('{ round = { at_least = ["Threat", 1] } }', [3, 4]),
        ('{ drawn = ["Ash", "Oak"] }', [1, 3]),
        ("{ Deck = 0 }", [4]),
        ('{ drawn = "Elm", round = 3 }', []),
        ('[{ drawn = "Elm" }, { round = 3 }]', [2, 3]),
        ("{ Life = 3, Deck = 3 }", [1]),
    ],
)
def test_a_test_of_the_round_or_of_what_was_drawn(test, rounds):
    effects = f'{{ do = "draw", pile = "Deck" }}, {{ do = "set", counter = "Doom", value = "round", if = {test} }}'
    table = sit(f'[[phases]]\nname = "Night"\neffects = [{effects}]')
    assert [number for number in (1, 2, 3, 4) if table.do("next").count("doom") == number] == rounds


def test_an_if_passes_over_a_phase_turns_a_button_off_and_proposes_an_ending():
    phases = '[[phases]]\nname = "Dawn"\nif = { round = 2 }\n[[phases]]\nname = "Day"\n'
    ending = '[[endings]]\noutcome = "win"\ntext = "Doom is {Doom}."\nif = { Doom = 1, round = 3 }\n'
    table = sit(phases + ending + button('{ do = "add", counter = "Doom" }', more="if = { Doom = 0 }"))
    assert go(table).proposal is None
    with pytest.raises(NotNow):
        go(table)
    views = [table.do("next") for _ in range(4)]
    assert [(each.tracks["round"].lap, each.tracks["round"].at) for each in views] == [(1, 1), (2, 0), (2, 1), (3, 1)]
    assert [each.proposal and english(each.proposal.reason) for each in views] == [None, None, None, "Doom is 1."]


def test_the_large_button_goes_through_a_phase_unless_the_game_may_be_over():
    dawn = '[[phases]]\nname = "Dawn"\nstop = "if-needed"\neffects = [{ do = "add", counter = "Doom" }]\n'
    table = sit(dawn + '[[phases]]\nname = "Day"\n[[endings]]\noutcome = "loss"\ntext = "No."\nif = { Doom = 2 }')
    assert [table.press(table.screen().primary).tracks["round"].at for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("count", "best", "kept"), [(2, "highest", "ash"), (2, "lowest", "elm"), (3, "lowest", "oak")])
def test_draw_some_and_keep_the_best(count, best, kept):
    draw = f'{{ do = "draw", pile = "Deck", count = {count} }}'
    table = sit(button(draw, f'{{ do = "keep", pile = "Deck", best = "{best}" }}'))
    assert go(table).piles["deck--discards"].count == count - 1
    assert (faces(table, "deck--drawn"), "Together" in table.shown()) == ([kept], False)


def test_draw_two_and_choose_one_and_the_rest_waits():
    effects = ('{ do = "draw", pile = "Deck", count = 2 }', '{ do = "keep", pile = "Deck", to = "bottom" }')
    table = sit(button(*effects, '{ do = "add", counter = "Doom", if = { drawn = "Elm" } }'))
    assert go(table).count("doom") == 0
    assert ("Together" in table.shown(), english(table.screen().prompt)) == (False, "From Deck: Ash and Elm.")
    with pytest.raises(NotNow, match="choice is waiting"):
        go(table)
    assert table.copy().press(table.screen().primary, card="ash").count("doom") == 0
    assert table.press(table.screen().primary, card="elm").count("doom") == 1
    assert (faces(table, "deck--drawn"), faces(table, "deck")) == (["elm"], ["oak", "yew", "ash"])


@pytest.mark.parametrize(("card", "order"), [("elm", "ash oak yew elm"), ("as:none", "ash elm oak yew")])
def test_one_of_the_cards_just_seen(card, order):
    move = '{ do = "move", pile = "Deck", out_of = "seen", to = "bottom", optional = true }'
    table = sit(button('{ do = "look", pile = "Deck", count = 2 }', move))
    go(table)
    with pytest.raises(Invalid):
        table.do("go-on", card="oak")
    table.do("go-on", card=card)
    assert faces(table, "deck") == order.split()


def test_each_player_has_a_deck_whose_cards_act_on_that_player():
    table = sit(OWN, 3)
    view = table.do("draw", pile="own--2")
    assert (lives(view), [view.piles[f"own--{n}"].count for n in (1, 2, 3)]) == ([3, 2, 3], [2, 1, 2])


def test_each_player_chooses_in_turn():
    table = sit(OWN + button('{ do = "draw", pile = "Own", count = 2 }', '{ do = "keep", pile = "Own" }'))
    go(table)
    table.do("go-on", cards=["trap", "rest"])
    assert [faces(table, f"own--{n}--drawn") for n in (1, 2)] == [["trap"], ["rest"]]


def test_a_supply_runs_out_for_all_and_takes_its_cards_back():
    table = sit(OWN + button('{ do = "insert", pile = "Own", card = "Gift", to = "top" }'), 3)
    view = go(table)
    assert [view.piles[key].count for key in ("own--1", "own--2", "own--3", "gifts--aside")] == [3, 3, 2, 0]
    table.do("draw", pile="own--2")
    assert table.do("draw", pile="own--2").piles["gifts--aside"].count == 1


def test_a_button_asks_how_many_real_cards_came():
    cards = '[{ name = "Coin", count = 4 }, { name = "Asp", text = "Ow." }]'
    real = f'[[piles]]\nname = "Loot"\nreal = true\ncards = {cards}\n'
    table = sit(real + button('{ do = "draw", pile = "Loot", count = 3 }'))
    with pytest.raises(Ask, match="Asp: how many") as asked:
        go(table, guided=True)
    assert [answer.value for answer in asked.value.fields[0].answers] == [0, 1]
    assert go(table, guided=True, came=0).piles["loot"].odds["asp"] == Fraction(1, 2)


def test_five_piles_and_every_players_counters_each_have_a_named_place():
    content, catalog = catalog_with(EXAMPLES["raid"].replace('name = "Loot"', 'name = "Loot"\ntab = "Spoils"'))
    table = Sitting(content.id, {"players": 4}, catalog=catalog)
    panels = {english(panel.tab): panel.blocks for panel in table.screen().panels if panel.tab or panel.id == "cards"}
    slots = [english(card.caption) for block in panels[""] if isinstance(block, Cards) for card in block.cards]
    assert slots == ["Omens", *(f"Fate (Player {n})" for n in (1, 2, 3, 4))]
    dials = {tab: sum(len(each.dials) for each in blocks if isinstance(each, Dials)) for tab, blocks in panels.items()}
    assert (dials["Counters"], dials["Spoils"]) == (8, 0)


def test_a_files_own_word_for_a_round_is_never_made_plural():
    content, catalog = catalog_with(HEAD + 'round_name = "Watch"\nrounds = 3\n[[phases]]\nname = "Day"')
    setup = catalog.setup(content.id, {})
    assert english(setup.headlines[0].label) == english(setup.tallies[0].name) == "Watch count"


def add(more):
    return button(f'{{ do = "add", counter = "Doom", {more} }}')


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (add("if = { Dom = 1 }"), "Did you mean “Doom”"),
        (add("if = { Doom = { at_lest = 1 } }"), "Did you mean “at_least”"),
        (add('if = { Doom = ">= 3" }'), "at_least"),
        (add("if = { Doom = true }"), "whole number"),
        (add("if = { Doom = { at_least = 3, at_most = 2 } }"), "never hold"),
        (add("if = { players = 2 }"), "goes in when"),
        (add("when = { Doom = 2 }"), "goes in if"),
        (add("when = { round = 2 }"), "goes in if"),
        (add("if = { round = 2 }"), "phases"),
        (add('if = { drawn = "Ashe" }'), "Did you mean “Ash”"),
        (add('by = "Threat - 1"'), "Write a sum as"),
        (add('by = "Threat-1"'), "Write a sum as"),
        (add('by = "Life"'), "say whose"),
        (add('who = "all"'), "each"),
        (button('{ do = "restore", pile = "Deck" }'), "has no states"),
        (button('{ do = "stray", pile = "Deck", card = "Ash" }'), "real = true"),
        ('[[phases]]\nname = "Day"\nif = { Doom = 1 }', "no if"),
        ('[[endings]]\noutcome = "win"\ntext = "Won."', "if is missing"),
        ('[[piles]]\nname = "B"\ncards = ["Fir"]\nsupply = "Deck"', "all its cards in aside"),
        ('[[piles]]\nname = "B"\ncards = ["Fir", "Fir"]\nstates = ["Whole", "Gone"]', "one of each name"),
    ],
)
def test_a_slip_is_told_its_line_and_its_cure(text, said):
    with pytest.raises(Invalid, match=rf"Line \d+.*{said}"):
        sit(text)
