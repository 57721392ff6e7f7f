"""What the table of a game written as data says and shows: limits, names, notices and room."""

from dataclasses import replace

import pytest

from companion.catalog import builtin
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.views.screen import Buttons, Dials, Gauge
from companion.games.declarative.table.effects import SHUFFLED, TO_SHUFFLE
from tests.content.examples import EXAMPLES, catalog_with
from tests.support.sitting import Sitting, setup_of
from tests.support.wording import messages_of, values_of

HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [2, 4]\n'


def sit(text, mode="dealt", **choices):
    content, catalog = catalog_with(text)
    return Sitting(content.id, choices, mode, catalog=catalog)


def name(table, *players):
    table.table = replace(table.table, players=players)
    return table


def question(table, action, **args):
    with pytest.raises(Ask) as asked:
        table.do(action, **args)
    return asked.value


def alerts(table):
    return [alert.id for alert in table.screen().alerts]


def reminders(table, kind):
    return [rule for rule in table.screen().rules if rule.kind == kind]


def templates(texts):
    return {message.template for text in texts for message in messages_of(text)}


def in_view(table, kind):
    panels = (panel for panel in table.screen().panels if not panel.folded)
    return [block for panel in panels for block in panel.blocks if isinstance(block, kind)]


def counters_in_view(table):
    dials = [dial.counter for block in in_view(table, Dials) for dial in block.dials]
    return [*dials, *(gauge.meter.id for gauge in in_view(table, Gauge))]


@pytest.mark.parametrize(("difficulty", "gravehold", "nemesis"), [("normal", 30, 70), ("beginner", 35, 60)])
def test_nothing_heals_past_its_start_and_damage_past_the_last_life_wins(difficulty, gravehold, nemesis):
    table = Sitting("aeons-end", {"difficulty": difficulty})
    assert table.do("add", counter="gravehold", by=1).count("gravehold") == gravehold
    assert table.do("add", counter="nemesis-life", by=1).count("nemesis-life") == nemesis
    table.do("set", counter="nemesis-life", value=3)
    view = table.do("add", counter="nemesis-life", by=-5)
    assert (view.count("nemesis-life"), view.proposal.outcome) == (0, "win")
    assert values_of(view.log[-1].text, "counted") == [-3]
    assert table.do("undo").count("nemesis-life") == 3


def test_an_effect_that_was_cut_short_counts_in_full_once_an_earlier_one_has_gone():
    hit = '{ name = "Hit", effects = [{ do = "add", counter = "Life", by = -3 }] }'
    table = sit(HEAD + f'counters = [{{ name = "Life", start = 4, lose_at = 0 }}]\nbuttons = [{hit}]')
    slip = table.do("press", button="hit").version
    view = table.do("press", button="hit")
    assert (values_of(view.log[-1].text, "counted"), view.proposal.outcome) == ([-1], "loss")
    assert table.do("take-back", entry=slip, confirm=True).count("life") == 1


@pytest.mark.parametrize("is_own", [False, True])
def test_cards_odds_questions_and_the_log_have_the_players_names(is_own):
    table = sit(builtin.source("aeons-end"), "tracked") if is_own else Sitting("aeons-end", {}, "tracked")
    name(table, "Ann", "Bo")
    answers = question(table, "draw", pile="turn-order").fields[0].answers
    assert {each.value: english(each.label) for each in answers} == {
        "nemesis": "Nemesis",
        "player-1": "Ann",
        "player-2": "Bo",
    }
    assert values_of(table.do("draw", pile="turn-order", card="player-2").log[-1].text, "cards") == ["Bo"]
    assert english(table.screen().headline) == "Round 1 · Bo"
    assert "Ann" in table.shown()
    assert "Player 1" not in table.shown()
    assert "Player 2" not in table.shown()
    assert english(name(table, "Ann", "").screen().headline) == "Round 1 · Player 2"


def test_texts_counters_and_winners_have_the_players_names():
    counters = 'counters = [{ name = "Gold", per_player = true, win_at = 2 }]'
    table = sit(HEAD + f'versus = true\nprompt = "Player 2 deals to Player 1 and Player 12."\n{counters}')
    name(table, "{player2}", "Player 1")
    assert english(table.screen().prompt) == "Player 1 deals to {player2} and Player 12."
    view = name(table, "Ann", "Bo").do("add", counter="gold--2", by=2)
    assert values_of(view.log[-1].text, "player") == ["Bo"]
    assert (view.proposal.winners, view.proposal.sides) == (("Bo",), ("player-2",))
    assert [each.label for each in question(table, "finish").fields[0].answers[:2]] == ["Ann", "Bo"]
    assert table.do("finish", winner="Player 1").result.winners == ("Ann",)


def test_a_cards_text_is_the_thing_to_do_only_in_the_phase_that_drew_it():
    table = sit(EXAMPLES["game"])
    table.do("next")
    assert (alerts(table), reminders(table, "card-text")) == (["card-text"], [])
    table.do("next")
    assert (alerts(table), len(reminders(table, "card-text"))) == ([], 1)
    table.do("draw", pile="night-deck")
    assert alerts(table) == ["card-text"]


@pytest.mark.parametrize("mode", ["dealt", "tracked"])
def test_an_epidemic_says_the_rate_as_it_is_and_who_shuffles_until_the_next_phase(mode):
    def named(*cities):
        return list(cities) if mode == "tracked" else []

    table = Sitting("pandemic", {}, mode)
    cities = [card.id for card in table.view().piles["infection-deck"].unseen]
    table.do("next", cards=named(*cities[:9]))
    table.do("next", cards=["epidemic", *named(cities[9])])
    text, done = table.screen().alerts
    assert (text.id, values_of(done.text, "value")) == ("card-text", [2])
    assert (SHUFFLED if mode == "dealt" else TO_SHUFFLE)["top"].template in templates([done.text])
    table.do("next", cards=named(*cities[:2]))
    assert alerts(table) == []


def test_an_epidemic_that_is_drawn_out_of_its_phase_still_says_what_to_do():
    table = Sitting("pandemic")
    table.do("next")
    table.do("draw", pile="player-deck", card="epidemic")
    assert "card-text" in alerts(table)


def test_real_cards_are_to_be_shuffled_before_the_next_is_named_and_not_again_after():
    table = Sitting("aeons-end", {}, "tracked")
    for card in ("nemesis", "player-1", "player-2") * 2:
        table.do("draw", pile="turn-order", card=card)
    assert templates(question(table, "draw", pile="turn-order").notes) >= {TO_SHUFFLE["shuffled"].template}
    table.do("draw", pile="turn-order", card="player-1")
    assert alerts(table) == []


def test_the_phases_that_are_passed_over_are_in_the_prompt():
    table = Sitting("forbidden-island")
    table.do("next")
    table.do("next")
    passed = [phase.name for phase in table.setup.phases if phase.id in ("actions", "treasure")]
    assert table.screen().prompt
    assert [rule.title for rule in reminders(table, "passed-over")] == passed
    table.do("press", button="waters-rise")
    assert (table.screen().prompt, len(reminders(table, "passed-over"))) == ("", 2)


def test_it_asks_only_whether_an_epidemic_came():
    table = Sitting("pandemic")
    table.do("next")
    assert [each.value for each in question(table, "next").fields[0].answers] == ["all:other", "epidemic"]
    view = table.do("next", cards=["other", "epidemic"])
    assert [card.id for card in view.piles["player-deck--drawn"].cards] == ["epidemic", "other"]


def test_after_a_forecast_the_large_button_sets_the_order():
    table = Sitting("pandemic")
    table.do("next")
    top = [card.id for card in table.do("press", button="forecast").piles["infection-deck"].cards]
    primary = table.screen().primary
    leave = question(table, primary.action, **primary.args).fields[0].answers[-1].value
    view = table.press(primary, cards=[top[3], leave])
    assert [card.id for card in view.piles["infection-deck"].cards] == [top[3], *top[:3], *top[4:]]
    assert (table.screen().primary.action, len(reminders(table, "top"))) == ("next", 1)


def test_the_likeliest_cards_are_named_only_when_a_few_stand_out():
    table = Sitting("pandemic")
    assert reminders(table, "likeliest") == []
    table.do("press", button="stray-epidemic")
    [city] = (english(card.name) for card in table.screen().panels[0].blocks[0].cards)
    assert [english(rule.text) for rule in reminders(table, "likeliest")] == [f"{city}."]


@pytest.mark.parametrize(
    ("game", "choices", "counters"),
    [
        ("aeons-end", {}, ["nemesis-life", "gravehold", "player-life--1", "player-life--2"]),
        ("pandemic", {}, ["outbreaks", "cures"]),
        ("arkham-horror-lcg", {}, ["chaos-bag--skill", "chaos-bag--difficulty", "skull-count"]),
        ("arkham-horror-lcg", {"difficulty": "hard"}, ["chaos-bag--skill", "chaos-bag--difficulty"]),
    ],
)
def test_the_counters_of_a_usual_round_are_in_view(game, choices, counters):
    assert counters_in_view(Sitting(game, choices)) == counters


def test_a_pile_that_a_phase_draws_has_no_button_of_its_own_in_view():
    assert in_view(sit(EXAMPLES["game"]), Buttons) == []


def test_the_players_counters_are_in_view_together_or_not_at_all():
    counters = 'counters = [{ name = "Gold", per_player = true, steps = [-5, 5] }, { name = "Doom" }]'
    text = HEAD + counters + '\npiles = [{ name = "A", cards = ["x"] }, { name = "B", cards = ["y"] }]'
    assert counters_in_view(sit(text, players=2)) == ["gold--1", "gold--2"]
    assert counters_in_view(sit(text, players=4)) == ["doom"]


def test_a_counter_that_starts_at_0_is_no_headline_of_the_setup():
    setup = setup_of("pandemic")
    assert ([each.value for each in setup.headlines], setup.figures["cures"]) == (["4", "2"], 0)


def test_the_record_of_a_bag_is_its_draws_and_not_its_last_token():
    table = Sitting("arkham-horror-lcg")
    for _ in range(3):
        token = table.do("draw", pile="chaos-bag").piles["chaos-bag--drawn"].cards[0].name
    table.do("finish", outcome="win")
    assert [figure.value for figure in table.screen().record] == ["3"]
    assert table.screen().headline != token
