"""Pandemic's and Forbidden Island's turns, played by the buttons of their screens, against their rules."""

import random
from fractions import Fraction

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import english
from tests.games.declarative.test_shipped_games import faces, forecast
from tests.support.random_play import buttons_of
from tests.support.sitting import Sitting


def tap(table, label, **more):
    [button] = {
        english(each.label): each for each in buttons_of(table.screen()) if english(each.label) == label
    }.values()
    return table.press(button, **more)


def answers(table):
    screen = table.screen()
    return [english(each.label) for each in (screen.primary, *screen.offers)]


def in_view(table):
    return [(english(card.name), english(card.text)) for card in table.screen().panels[0].blocks[0].cards]


def name(table, face):
    return english(table.table.parts.faces[face].name)


def pandemic(quiet_turns=0):
    """Two players and 4 Epidemics: the parts hold 13, 12, 12 and 12 cards."""
    table = Sitting("pandemic")
    tap(table, "Infect nine cities")
    for _ in range(quiet_turns):
        tap(table, "No Epidemic. Infect 2 cities")
    return table


def test_a_quiet_turn_is_one_tap_and_one_undo():
    table = pandemic()
    before, coming = table.table.parts, faces(table, "infection-deck")[:2]
    view = tap(table, "No Epidemic. Infect 2 cities")
    assert (view.piles["player-deck"].count, view.piles["infection-deck"].count) == (47, 37)
    assert in_view(table) == [(name(table, city), "") for city in coming]
    table.do("undo")
    assert table.table.parts == before


@pytest.mark.parametrize(("came", "next_chance"), [(1, Fraction(2, 11)), (2, 0)])
def test_where_one_epidemic_is_certain_it_still_asks_how_many(came, next_chance):
    table = pandemic(quiet_turns=6)
    assert answers(table) == ["No Epidemic. Infect 2 cities", "1 × Epidemic", "2 × Epidemic"]
    view = tap(table, f"{came} × Epidemic")
    assert view.count("infection-rate") == 1 + came
    assert [text for _, text in in_view(table)] == ["3 cubes"] * came
    assert forecast(table) == {"Epidemic": next_chance}
    assert "didn't allow" not in english(view.log[-1].text)


def test_an_epidemic_that_the_count_called_certain_may_not_come():
    table = pandemic(quiet_turns=7)
    assert table.view().count("infection-rate") == 1
    assert "didn't allow" in english(table.view().log[-1].text)
    # Both that one and the next part's are among that part's 11 cards.
    assert forecast(table) == {"Epidemic": 1 - Fraction(9, 11) * Fraction(8, 10)}


@pytest.mark.parametrize("label", ["1 × Epidemic", "Stray Epidemic"])
def test_an_epidemic_that_comes_early_is_not_drawn_again(label):
    table = pandemic()
    tap(table, "1 × Epidemic")
    tap(table, "Infect 2 cities")
    if label == "Stray Epidemic":
        tap(table, "No Epidemic. Infect 2 cities")
    view = tap(table, label)
    assert (view.count("infection-rate"), view.piles["player-deck"].count) == (3, 45)
    assert "Add 1 cube" not in english(table.screen().prompt)
    # It was the second part's, so none lies in the 21 cards left of the first two parts.
    for _ in range(21):
        assert table.view().piles["player-deck"].odds == {"other": 1}
        table.do("draw", pile="player-deck")
    assert table.view().piles["player-deck"].odds["epidemic"] == Fraction(1, 12)


def test_no_more_epidemics_are_offered_than_the_deck_holds():
    table = pandemic()
    for label in ("2 × Epidemic", "Infect 2 cities", "1 × Epidemic", "Infect 3 cities"):
        tap(table, label)
    assert answers(table) == ["No Epidemic. Infect 3 cities", "1 × Epidemic"]
    with pytest.raises(Invalid):
        table.do("next", guided=True, came=2)


def test_one_quiet_night_after_an_epidemic_asks_for_no_cubes():
    table = pandemic()
    tap(table, "1 × Epidemic")
    tap(table, "One Quiet Night")
    tap(table, "Skip Infect")
    screen = table.screen()
    assert (english(screen.prompt), screen.alerts) == ("Infect is skipped this time.", ())
    assert in_view(table) == [("Infection deck", "48 left")]
    assert tap(table, "No Epidemic. Infect 2 cities").piles["infection-deck"].count == 46
    assert "Add 1 cube" in english(table.screen().prompt)


def test_the_cities_just_infected_are_among_the_discards():
    table = pandemic()
    [piles] = (panel for panel in table.screen().panels if panel.id == "piles")
    shown = {english(card.caption): english(card.text) for card in piles.blocks[2].cards}
    assert shown["Infection deck: discards"] == "9 cards"


@pytest.mark.parametrize("removed", [0, 1])
def test_the_cities_of_a_double_epidemic_stay_in_view_through_both_events(removed):
    table = pandemic()
    cities = faces(table, "infection-deck")[:-3:-1]
    tap(table, "2 × Epidemic")
    due = [(name(table, city), "3 cubes") for city in cities]
    assert in_view(table) == due
    assert tap(table, "Resilient Population", card=cities[removed]).piles["infection-deck"].count == 47
    assert in_view(table) == due
    top = [card.id for card in tap(table, "Forecast").piles["infection-deck"].cards]
    assert (table.screen().primary.follows, in_view(table)) == (True, due)
    tap(table, "Set the order", cards=top[::-1])
    assert (faces(table, "infection-deck")[:6], in_view(table)) == (top[::-1], due)


TILES = [card.id for card in Sitting("forbidden-island").view().piles["flood-deck"].unseen]
PLAIN = ["bronze-gate", "copper-gate", "gold-gate", "iron-gate", "silver-gate", "observatory"]


def island(*first_six):
    """Beside the real flood deck, so that a test can say what comes. On Novice a turn draws 2."""
    table = Sitting("forbidden-island", mode="tracked")
    tap(table, "Flood six tiles", cards=[*first_six, *PLAIN][:6])
    return table


def flood(table, *tiles):
    return table.press(table.screen().primary, cards=list(tiles))


def test_a_tile_floods_then_sinks_unless_it_was_shored_up():
    table, (wet, shored) = island(), PLAIN[:2]
    tap(table, "Shore up", card=shored)
    tap(table, "Waters Rise")
    flood(table, wet, shored)
    assert in_view(table) == [(name(table, wet), "Sunk"), (name(table, shored), "Flooded")]
    view = tap(table, "Waters Rise")
    assert (view.piles["flood-deck"].count, faces(table, "flood-deck--aside")) == (23, [wet])


@pytest.mark.parametrize("waters_rise", [False, True])
def test_players_may_say_only_then_that_it_had_been_shored_up(waters_rise):
    table, (tile, other) = island(), PLAIN[:2]
    tap(table, "Shore up", card=other)
    tap(table, "Waters Rise")
    flood(table, tile, other)
    both = dict.fromkeys((tile, other), Fraction(1, 2))
    if waters_rise:
        tap(table, "Waters Rise")
        assert tap(table, "Shore up", card=tile).piles["flood-deck"].odds == both
    else:
        tap(table, f"{name(table, tile)} wasn't Flooded")
        assert in_view(table)[0] == (name(table, tile), "Flooded")
        assert tap(table, "Waters Rise").piles["flood-deck"].odds == both


def test_a_sunk_tile_is_never_drawn_again_though_the_deck_runs_out_in_mid_draw():
    close_calls = 0
    for seed in range(4):
        table, dice = Sitting("forbidden-island", {"difficulty": "legendary"}, secret=str(seed)), random.Random(seed)
        board = {name(table, tile): "Dry" for tile in TILES}
        for _ in range(40):
            left = table.view().piles["flood-deck"].count
            table.press(table.screen().primary)
            drawn = [tuple(card.split(": ")) if not text else (card, text) for card, text in in_view(table)]
            for tile, said in drawn:
                board[tile] = {"Dry": "Flooded", "Flooded": "Sunk"}[board[tile]]
                assert said == board[tile]
            close_calls += left < len(drawn) and any(said == "Sunk" for _, said in drawn[:left])
            flooded = [tile for tile, now in board.items() if now == "Flooded"]
            for tile in dice.sample(flooded, min(2, len(flooded))):
                tap(table, "Shore up", card=tile)
                board[tile] = "Dry"
    assert close_calls


def test_a_tiles_state_is_corrected_by_hand():
    table, tile = island(), PLAIN[0]
    flood(table, "watchtower", "lost-lagoon")
    assert tap(table, "Correct a card", card=tile, state=2).piles["flood-deck--aside"].count == 1
    assert tap(table, "Correct a card", card=tile, state=0).piles["flood-deck--aside"].count == 0
    tap(table, "Correct a card", card="misty-marsh", state=1)
    flood(table, "misty-marsh", "phantom-rock")
    assert in_view(table) == [("Misty Marsh", "Sunk"), ("Phantom Rock", "Flooded")]


def test_the_landing_sinking_is_a_loss_until_it_is_put_right():
    table = island("fools-landing")
    assert tap(table, "Waters Rise").proposal is None
    proposal = flood(table, "fools-landing", PLAIN[0]).proposal
    assert (proposal.outcome, english(proposal.reason)) == ("loss", "Fools' Landing has sunk.")
    assert tap(table, "Shore up", card="fools-landing").proposal is None


@pytest.mark.parametrize(
    ("treasure", "tiles"),
    [
        ("Earth Stone", ("temple-of-the-moon", "temple-of-the-sun")),
        ("Statue of the Wind", ("howling-garden", "whispering-garden")),
        ("Crystal of Fire", ("cave-of-embers", "cave-of-shadows")),
        ("Ocean's Chalice", ("coral-palace", "tidal-palace")),
    ],
)
def test_both_tiles_of_a_treasure_sinking_is_a_loss_unless_it_was_taken(treasure, tiles):
    table = island(*tiles)
    tap(table, "Waters Rise")
    assert flood(table, tiles[0], PLAIN[0]).proposal is None
    assert treasure in english(flood(table, tiles[1], PLAIN[1]).proposal.reason)
    view = tap(table, treasure)
    assert (view.proposal, view.count("treasures")) == (None, 1)


def test_a_table_begun_without_the_screen_sinks_only_what_it_is_told_to():
    table = Sitting("forbidden-island")
    table.do("next")
    table.do("press", button="waters-rise")
    table.do("next")
    assert [rule.kind for rule in table.screen().rules].count("not-followed") == 1
    assert table.do("press", button="waters-rise").piles["flood-deck"].count == 24
