from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.games.sylvion.table.state import BATTLE, MOBILIZATION, last_move
from tests.games.sylvion.test_battle import alerts
from tests.support.sitting import Sitting
from tests.support.wording import values_of


def tracked(**choices):
    return Sitting("sylvion", choices, mode="tracked")


def columns(table):
    view = table.view()
    return [view.count(f"column-{n}") for n in (1, 2, 3, 4)]


def stage(table):
    return table.view().tracks["stage"].at


def turn(table, take, lose):
    table.do("recruit", column=take)
    return table.do("desert", card=f"column-{lose}")


def test_summoning_passes_over_a_column_of_four():
    table = tracked()
    assert (columns(table), table.view().count("draft-deck")) == ([1, 1, 1, 1], 60)
    table.do("recruit", column=1)
    assert columns(table) == [1, 2, 2, 2]
    table.do("desert", card="column-2")
    assert columns(table) == [2, 1, 3, 3]
    view = turn(table, 1, 2)
    assert (columns(table), view.count("draft-deck"), view.count("recruited")) == ([2, 1, 4, 4], 46, 3)
    assert last_move(view)["dealt"] == [1, 2]
    assert "Deal a card to columns 1 and 2." in english(table.screen().prompt)


def test_two_players_pick_in_turn():
    table = tracked(players=2)
    for player, column in ((1, 1), (2, 2), (1, 3)):
        assert values_of(table.screen().title, "number") == [player]
        said = turn(table, column, column).log[-2].text
        assert (values_of(said, "number"), values_of(said, "column")) == ([player], [column])


def test_named_players_pick_and_fight_by_name():
    table = tracked(players=2)
    table.table = replace(table.table, players=("Ann", "Bo"))
    for name in ("Ann", "Bo"):
        screen = table.screen()
        assert values_of((screen.title, screen.prompt, screen.primary), "player") == [name] * 3
        assert values_of(turn(table, 1, 2).log[-2].text, "player") == [name]
    table.do("skip-draft")
    table.do("reveal")
    assert values_of(table.screen().headline, "player") == ["Ann"]


def test_steps_come_in_order():
    table = tracked()
    for action in ("desert", "reveal", "doves"):
        with pytest.raises(NotNow):
            table.do(action)
    table.do("recruit", column=1)
    with pytest.raises(NotNow):
        table.do("recruit", column=2)


def real_draft(random, feats):
    """A draft with real cards, straight from the rules. Yields each turn's pick, Edge and the state after it."""
    deck = ["card"] * (72 if feats else 64) + ["betrayal"] * (8 if feats else 0)
    edges = [1, 2, 3, 4] * 3
    random.shuffle(deck)
    random.shuffle(edges)
    # Greedy picks spend the deck, and Betrayals at its bottom can then end up alone in a column.
    greedy = random.random() < 0.7
    if greedy and feats:
        deck.remove("betrayal")
        deck.insert(0, "betrayal")
    table, mine = {n: [] for n in (1, 2, 3, 4)}, []

    def summon():
        for column in table.values():
            if column.count("card") < 4:
                while deck:
                    column.append(deck.pop())
                    if column[-1] == "card":
                        break

    summon()
    while True:
        filled = [n for n in table if table[n]]
        pick = filled and (max(filled, key=lambda n: len(table[n])) if greedy else random.choice(filled))
        if pick:
            mine, table[pick] = mine + table[pick], []
        summon()
        edge = edges.pop()
        ending = "last edge" if not edges else "empty column" if not deck and not table[edge] else ""
        lone = next((n for n in table if set(table[n]) == {"betrayal"}), 0)
        table[edge] = []
        summon()
        counts = [column.count("card") for column in table.values()]
        yield pick, edge, ending, lone, counts, deck.count("card"), mine.count("card")
        if ending:
            return


def desert_as_the_page_does(table, edge, lone):
    button = table.screen().primary
    told = {"betrayals": lone} if button.args else {}
    if told:
        with pytest.raises(Ask):
            table.press(button, card=f"column-{edge}")
    return table.press(button, card=f"column-{edge}", **told)


def desert_untold(table, edge, lone):
    view = table.do("desert", card=f"column-{edge}")
    return table.do("resume-draft") if lone == edge and "resume-draft" in alerts(table) else view


@pytest.mark.parametrize("desert", [desert_as_the_page_does, desert_untold])
def test_the_counts_follow_real_cards_to_both_endings(desert):
    met = Counter()
    for seed in range(60):
        feats = seed % 3 > 0
        table = tracked(feats=feats)
        for pick, edge, ending, lone, counts, deck, mine in real_draft(Random(seed), feats):
            if pick:
                table.do("recruit", column=pick)
            view = desert(table, edge, lone)
            met["lone betrayal"] += lone == edge and not ending
            assert desert is desert_untold or "resume-draft" not in alerts(table)
            assert view.count("recruited") == mine
            assert view.tracks["stage"].at == (BATTLE if ending else MOBILIZATION)
            assert ending or (columns(table), view.count("draft-deck")) == (counts, deck)
            met[ending] += 1
    assert met["last edge"] and met["empty column"] and met["lone betrayal"]


def test_a_column_counted_as_empty_can_be_taken_and_empty_columns_go_straight_to_desertion():
    table = tracked()
    table.do("set", counter="draft-deck", value=0)
    for n in (1, 2, 3):
        table.do("set", counter=f"column-{n}", value=0)
    assert table.copy().do("recruit", column=1).count("recruited") == 0
    table.do("set", counter="column-4", value=0)
    table.press(table.screen().primary, card="column-2")
    assert stage(table) == BATTLE


def test_betrayals_join_the_deck_and_feats_do_not():
    table = tracked(feats=True)
    turn(table, 1, 1)
    table.do("recruit", column=2)
    table.do("take-feat", feat="fish-flood")
    table.do("add", counter="betrayals", by=2)
    assert table.names("feats") == ["Fish Flood"]
    assert '"label": "Your deck", "value": "5"' in table.shown()
    with pytest.raises(Invalid):
        table.do("take-feat", feat="fish-flood")


def test_tracked_edges_give_exact_odds_and_offer_only_what_is_left():
    table = tracked()
    assert table.view().piles["desertion"].odds == {f"column-{n}": Fraction(1, 4) for n in (1, 2, 3, 4)}
    for lose in (1, 1, 1, 2):
        view = turn(table, 4, lose)
    eighths = {"column-2": Fraction(2, 8), "column-3": Fraction(3, 8), "column-4": Fraction(3, 8)}
    assert view.piles["desertion"].odds == eighths
    table.do("recruit", column=4)
    with pytest.raises(Ask) as question:
        table.do("desert")
    assert [answer.value for answer in question.value.fields[0].answers] == list(eighths)


def test_the_players_own_edge_numbers_change_the_odds():
    odds = tracked(overrides={"edge-numbers": "6 3 3 0"}).view().piles["desertion"].odds
    assert odds == {"column-1": Fraction(1, 2), "column-2": Fraction(1, 4), "column-3": Fraction(1, 4)}


def test_a_dealt_edge_is_hidden_until_turned_and_undo_cant_fish():
    tables = [Sitting("sylvion", secret=f"secret {n}") for n in range(8)]
    for table in tables:
        table.do("recruit", column=1)
    assert len({(repr(table.view()), table.shown()) for table in tables}) == 1
    firsts = set()
    for table in tables:
        table.do("desert")
        first = table.names("deserted")
        table.do("undo")
        table.do("draw", pile="desertion")
        assert table.names("deserted") == first
        assert columns(table)[int(first[0][-1]) - 1] == 1
        firsts.update(first)
    assert len(firsts) > 1


def test_the_draft_can_be_skipped():
    table = tracked(feats=True)
    table.do("skip-draft")
    assert table.screen().primary.action == "reveal"
    assert "Your Defender deck has" not in table.shown()
    for action in ("recruit", "desert", "skip-draft", "resume-draft"):
        with pytest.raises(NotNow):
            table.do(action)


def test_the_column_that_deserted_is_marked_until_the_next_pick():
    table = tracked()

    def shown():
        return [(card.meter.value, english(card.text)) for card in table.screen().panels[0].blocks[0].cards]

    turn(table, 1, 3)
    turn(table, 1, 2)
    assert shown() == [(2, "holds"), (1, "Deserted"), (3, "holds"), (4, "Full")]
    # Of the ten Edges left, columns 2 and 3 have two each, and the others three.
    assert list(map(english, values_of(table.screen().panels[0], "chance"))) == ["30%", "20%", "20%", "30%"]
    assert "after you clear column 2 and deal" in table.shown()
    table.do("recruit", column=4)
    assert "Deserted" not in table.shown()
