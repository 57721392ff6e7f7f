"""The four games that are all data, against their rulebooks' figures and odds worked by hand."""

from collections import Counter
from fractions import Fraction

import pytest

from companion.catalog import builtin, own
from companion.engine.errors import Invalid
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.views.real_cards import rebuild
from companion.engine.views.screen import Forecast
from tests.content.examples import catalog_with
from tests.games.arkham.playing import totals
from tests.support.sitting import GAMES, TABLE_GAMES, Sitting, setup_of
from tests.support.wording import values_of

DATA_GAMES = ("pandemic", "forbidden-island", "aeons-end", "arkham-horror-lcg", "dominion", "root", "avalon")


def forecast(table):
    blocks = (block for panel in table.screen().panels for block in panel.blocks if isinstance(block, Forecast))
    return {english(each.label): each.chance for block in blocks for each in block.chances}


def faces(table, pile):
    return [card.face for card in table.table.parts.piles[pile].cards]


def test_they_follow_the_first_five_and_each_is_a_file_that_a_player_could_add():
    assert GAMES[5:] == DATA_GAMES == tuple(filter(builtin.is_data, GAMES))
    for game in DATA_GAMES:
        content, catalog = catalog_with(builtin.source(game))
        assert own.understand(own.written(content)) == content
        assert catalog.setup(content.id, {}).figures == setup_of(game).figures
        # Those with no table spell out all that was rolled, such as ten cards among hundreds.
        assert len(setup_of(game, players=5 if game == "avalon" else 4).code) <= (14 if game in TABLE_GAMES else 24)


@pytest.mark.parametrize(
    ("players", "epidemics", "hand", "parts"),
    [(2, 4, 4, [13, 12, 12, 12]), (3, 5, 3, [10, 10, 10, 10, 9]), (4, 6, 2, [9, 9, 9, 8, 8, 8])],
)
def test_pandemic_has_one_epidemic_in_each_part_with_the_larger_on_top(players, epidemics, hand, parts):
    table = Sitting("pandemic", {"players": players, "epidemics": epidemics})
    assert (table.setup.figures["starting_hand"], table.setup.choices["epidemics"]) == (hand, epidemics)
    assert table.view().piles["player-deck"].count == sum(parts)
    assert forecast(table) == {"Epidemic": Fraction(2, parts[0])}
    for size in parts:
        for left in range(size, 0, -1):
            assert table.view().piles["player-deck"].odds["epidemic"] == Fraction(1, left)
            table.do("draw", pile="player-deck", card="other" if left > 1 else "epidemic")
    assert table.view().proposal is None
    assert table.view().count("infection-rate") == 1 + epidemics
    assert table.do("draw", pile="player-deck").proposal.outcome == "loss"


def test_pandemic_has_twelve_cities_of_each_colour():
    cities = Sitting("pandemic").view().piles["infection-deck"].unseen
    assert Counter(city.tone for city in cities) == {"blue": 12, "yellow": 12, "grey": 12, "red": 12}


@pytest.mark.parametrize("mode", ["dealt", "tracked"])
def test_a_draw_that_spans_two_parts(mode):
    table = Sitting("pandemic", {"players": 2, "epidemics": 4}, mode)
    with pytest.raises(Ask):
        table.do("draw", pile="player-deck")
    table.do("draw", pile="player-deck", cards=["epidemic", *(["lagos"] if mode == "tracked" else [])])
    with pytest.raises(Invalid):
        table.do("draw", pile="player-deck", card="epidemic")
    for _ in range(11):
        table.do("draw", pile="player-deck", card="other")
    assert forecast(table) == {"Epidemic": Fraction(1, 12)}


def test_an_answer_is_not_taken_for_a_certain_card_before_it():
    table = Sitting("pandemic")
    table.do("next")
    for card in ["epidemic", *["other"] * 11]:
        table.do("draw", pile="player-deck", card=card)
    with pytest.raises(Ask) as asked:
        table.do("next")
    for answer in asked.value.fields[0].answers:
        assert table.copy().do("next", cards=[answer.value]).piles["player-deck--drawn"].cards[0].name == answer.label


def test_an_epidemic_infects_the_bottom_card_and_intensifies():
    table = Sitting("pandemic")
    bottom, first = faces(table, "infection-deck")[-1], faces(table, "infection-deck")[:9]
    assert table.do("next").piles["infection-deck"].count == 39
    view = table.do("next", cards=["epidemic"])
    assert view.piles["infection-deck"].odds == dict.fromkeys([*first, bottom], Fraction(1, 10))
    [shown] = table.screen().panels[0].blocks[0].cards
    assert (shown.name, english(shown.text)) == (table.table.parts.faces[bottom].name, "3 cubes")
    view = table.do("press", button="resilient-population", card=bottom)
    assert view.piles["infection-deck"].odds == dict.fromkeys(first, Fraction(1, 9))
    assert table.do("next").piles["infection-deck--drawn"].count == 2


def test_the_rate_track_and_two_epidemics_running():
    table, rates = Sitting("pandemic"), []
    table.do("next")
    table.do("next", cards=["all:other"])
    for _ in range(8):
        rates += values_of(table.screen().primary, "Infection_rate")
        bottom = faces(table, "infection-deck")[-1]
        view = table.do("press", button="stray-epidemic")
    assert rates == [2, 2, 2, 3, 3, 4, 4, 4]
    assert view.piles["infection-deck"].odds == {bottom: 1}


def test_forecast_and_a_quiet_night():
    table = Sitting("pandemic")
    table.do("next")
    top = [card.id for card in table.do("press", button="forecast").piles["infection-deck"].cards]
    assert len(top) == 6
    table.do("press", button="forecast", cards=top[::-1])
    table.do("press", button="one-quiet-night")
    for _ in range(2):
        table.do("next", cards=["other", "other"])
        assert faces(table, "infection-deck")[:6] == top[::-1]
        table.do("next")
    assert faces(table, "infection-deck--drawn") == top[-2:]


@pytest.mark.parametrize(("difficulty", "tick"), [("novice", 1), ("normal", 2), ("elite", 3), ("legendary", 4)])
def test_the_water_rises_to_a_loss(difficulty, tick):
    table = Sitting("forbidden-island", {"difficulty": difficulty})
    assert table.do("next").piles["flood-deck"].count == 18
    for cards in [2, 2, 3, 3, 3, 4, 4, 5, 5][tick - 1 :]:
        view = table.do("next")
        assert (view.piles["flood-deck--drawn"].count, view.proposal) == (cards, None)
        spent = {*faces(table, "flood-deck--drawn"), *faces(table, "flood-deck--discards")}
        view = table.do("press", button="waters-rise")
        assert view.piles["flood-deck"].odds == dict.fromkeys(spent, Fraction(1, len(spent)))
    assert view.proposal.outcome == "loss"


def test_the_flood_deck_is_reshuffled_the_moment_it_runs_out_and_loses_what_sank():
    table = Sitting("forbidden-island")
    for _ in range(9):
        table.do("next")
    last = faces(table, "flood-deck")
    assert table.do("next").piles["flood-deck"].count == 24
    assert len(table.screen().panels[0].blocks[0].cards) == len(last) == 2
    for tile in last:
        odds = table.do("press", button="a-tile-sank", card=tile).piles["flood-deck"].odds
    assert (set(odds.values()), odds.keys() & set(last)) == ({Fraction(1, 22)}, set())


@pytest.mark.parametrize(
    ("players", "size", "basics", "order"),
    [(1, 20, 1, [2, 3]), (2, 24, 3, [2, 2, 2]), (3, 27, 5, [1, 1, 1, 1, 2]), (4, 31, 8, [1, 1, 1, 1, 2])],
)
def test_aeons_end_decks(players, size, basics, order):
    table = Sitting("aeons-end", {"players": players})
    piles = table.view().piles
    assert sorted(each.count for each in piles["turn-order"].unseen) == order
    assert piles["turn-order"].odds["nemesis"] == Fraction(2, sum(order))
    assert piles["nemesis-deck"].count == size
    assert piles["nemesis-deck"].odds["basic-power"] == Fraction(basics, basics + 3) * Fraction(4, 8)
    odds = table.do("draw", pile="nemesis-deck", card="basic-power").piles["nemesis-deck"].odds
    assert odds.get("basic-power", 0) == Fraction(basics - 1, basics + 2) * Fraction(3, 7)
    assert odds["unique-card"] == Fraction(3, basics + 2)


@pytest.mark.parametrize(
    ("nemesis", "difficulty", "lives"),
    [
        ("Rageborne", "beginner", (12, 35, 60)),
        ("Carapace Queen", "normal", (10, 30, 60)),
        ("Crooked Mask", "expert", (10, 30, 70)),
        ("Prince of Gluttons", "extinction", (8, 25, 80)),
    ],
)
def test_aeons_end_life(nemesis, difficulty, lives):
    table = Sitting("aeons-end", {"nemesis": nemesis, "difficulty": difficulty})
    assert tuple(table.setup.figures[name] for name in ("player_life", "gravehold", "nemesis_life")) == lives
    assert table.do("add", counter="nemesis-life", by=-lives[2]).proposal.outcome == "win"


def test_turn_order_is_reshuffled_only_on_need():
    table = Sitting("aeons-end")
    rounds = [
        [table.do("draw", pile="turn-order").piles["turn-order--drawn"].cards[0].id for _ in range(6)] for _ in "ab"
    ]
    assert [each.count("nemesis") for each in rounds] == [2, 2]
    assert table.view().piles["turn-order"].count == 0
    assert table.do("press", button="nemesis-cards-back").piles["turn-order"].odds == {"nemesis": 1}


@pytest.mark.parametrize(
    ("difficulty", "numbers"),
    [
        ("easy", "+1 +1 0 0 0 −1 −1 −1 −2 −2"),
        ("standard", "+1 0 0 −1 −1 −1 −2 −2 −3 −4"),
        ("hard", "0 0 0 −1 −1 −2 −2 −3 −3 −4 −5"),
        ("expert", "0 −1 −1 −2 −2 −3 −3 −4 −4 −5 −6 −8"),
    ],
)
@pytest.mark.parametrize("scenario", ["the-gathering", "the-midnight-masks", "the-devourer-below"])
def test_the_chaos_bag(difficulty, numbers, scenario):
    table = Sitting("arkham-horror-lcg", {"difficulty": difficulty, "scenario": scenario})
    tokens = [*numbers.split(), "Skull", "Skull", "Cultist", "Tablet", "Auto-fail", "Elder Sign"]
    tokens += ["Elder Thing"] if scenario == "the-devourer-below" else []
    assert sorted(table.names("chaos-bag")) == sorted(tokens)
    assert table.setup.figures["tokens"] == len(tokens)
    for _ in range(3):
        assert table.do("draw", pile="chaos-bag").piles["chaos-bag"].odds["auto-fail"] == Fraction(1, len(tokens))


def test_the_chance_of_a_total():
    table = Sitting("arkham-horror-lcg")
    # +1, two 0s, two Skulls and the Elder Sign; then three −1s and the Cultist.
    assert [totals(table.screen())[n] for n in (0, -1)] == [Fraction(6, 16), Fraction(10, 16)]
    table.do("add", counter="skull-count", by=2)
    assert [totals(table.screen())[n] for n in (0, -2)] == [Fraction(4, 16), Fraction(13, 16)]
    # On Hard the Cultist is worth nothing and draws again, so it is as if it weren't there.
    assert totals(Sitting("arkham-horror-lcg", {"difficulty": "hard"}).screen())[0] == Fraction(4, 16)


def test_a_token_is_taken_out_and_put_in():
    table = Sitting("arkham-horror-lcg")
    assert "auto-fail" not in table.do("press", button="take-one-out", card="auto-fail").piles["chaos-bag"].odds
    assert table.do("press", button="put-one-in", card="-1").piles["chaos-bag"].odds["minus-1"] == Fraction(4, 16)
    assert english(rebuild(table.view(), ["chaos-bag"]).items[0].title) == "Fill Chaos bag with these."
