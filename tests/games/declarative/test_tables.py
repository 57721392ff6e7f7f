"""The guide's games, with numbers worked out from their files by hand."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from tests.content.examples import EXAMPLES, ROOT, catalog_with, changed
from tests.support.sitting import Sitting
from tests.support.wording import values_of

GUIDE = (ROOT / "docs/own-content.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs/game-format.md").read_text(encoding="utf-8")
FURTHER = "".join(
    (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    for page in ("randomisers", "hidden-roles", "bag-format", "campaign-format")
)
BISCUIT = re.search(r"```toml\n(.*?)```", REFERENCE, re.S)[1]
LANTERN, CATALOG = catalog_with(EXAMPLES["game"])


def sit(text, mode="dealt", **choices):
    content, catalog = catalog_with(text)
    return Sitting(content.id, choices, mode, catalog=catalog)


def test_the_guide_names_every_field():
    from companion.games.declarative.file import design, seat_parts, setup_parts, table_parts
    from companion.games.kingdom_rush import scenario

    modules = (scenario, design, setup_parts, table_parts, seat_parts)
    records = [(module, each) for module in modules for each in vars(module).values() if isinstance(each, type)]
    ours = [each for module, each in records if each.__module__ == module.__name__]
    names = {
        name.rstrip("_") for each in ours if each is not scenario.GeneralRules for name in each.__dataclass_fields__
    }
    assert names - set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", GUIDE + REFERENCE + FURTHER)))) == set()


def test_each_step_of_the_guide_is_a_game():
    guide, text = (ROOT / "docs/writing-a-game.md").read_text(encoding="utf-8"), ""
    for step in re.findall(r"```toml\n(.*?)```", guide, re.S):
        text += step
        table = sit(text)
    assert table.setup.figures == {"hull": 12, "kraken_life": 18, "fury": 1}
    assert [table.view().piles[key].count for key in ("weather", "depths", "luck")] == [14, 7, 6]
    assert table.view().piles["weather"].odds["storm"] == Fraction(1, 5)
    for _ in range(12):
        table.press(table.screen().primary)
    assert table.view().count("fury") > 1


@pytest.mark.parametrize(
    ("players", "season", "boats", "oil", "gales"),
    [(1, "summer", 3, 6, 2), (2, "winter", 6, 5, 4), (4, "winter", 12, 4, 4)],
)
def test_values_follow_the_players_and_options(players, season, boats, oil, gales):
    setup = CATALOG.setup(LANTERN.id, {"players": players, "season": season})
    assert setup.figures == {"boats": boats, "oil": oil, "boats_home": 0, "rounds": 8}
    assert {slot.name: slot.count for slot in setup.piles[0].slots} == {"Clear sky": 5, "Fog": 4, "Gale": gales}
    texts = " ".join(english(step.text) for step in setup.steps)
    assert f"Lay {boats} coins" in texts
    assert (f"only {oil} Oil" in texts) == (season == "winter")
    assert setup.code.startswith("XG1-")
    assert CATALOG.open(setup.code)[1] == setup


def test_rules_follow_the_picks():
    setup = CATALOG.setup(LANTERN.id, {"keeper": ["Stargazer", "cooper"]})
    assert [rule.title for rule in setup.rules] == ["Cooper", "Stargazer"]
    assert [values_of(card.lines, "value") for card in setup.player_cards] == [["Stargazer"], ["Cooper"]]
    for keepers, said in ((["pilot", "pilot"], "twice"), (["pilot", "cooper", "stargazer"], "takes 2")):
        with pytest.raises(Invalid, match=said):
            CATALOG.setup(LANTERN.id, {"keeper": keepers})


def test_a_roll_keeps_its_locks_and_is_even_over_the_rest():
    rolls = [CATALOG.roll(LANTERN.id, {"keeper": [None, "pilot"]}, {}, str(seed)).choices for seed in range(400)]
    firsts = Counter(each["keeper"][0] for each in rolls)
    assert firsts.keys() == {"lamplighter", "cooper", "bell-ringer", "stargazer"}
    assert all(70 < count < 130 for count in firsts.values())
    assert 165 < sum(each["season"] == "winter" for each in rolls) < 235
    assert {(each["keeper"][1], each["wreckers"], each["players"]) for each in rolls} == {("pilot", False, 2)}


def test_eight_rounds_draw_eight_cards_and_propose_the_loss():
    table = sit(EXAMPLES["game"])
    assert table.view().piles["night-deck"].count == 9
    assert table.view().piles["night-deck"].odds["night-deck--fog"] == Fraction(4, 11)
    assert "Gale" not in [card.name for pile in table.view().piles.values() for card in pile.cards]
    for _ in range(16):
        assert table.press(table.screen().primary).proposal is None
    assert (table.view().tracks["round"].lap, table.view().piles["night-deck"].count) == (8, 1)
    assert dict(table.screen().headline.values) == {"number": 8, "total": 8}
    assert table.press(table.screen().primary).proposal.outcome == "loss"
    assert table.do("undo").proposal is None


def test_counters_propose_the_ending():
    table = sit(EXAMPLES["game"])
    assert table.do("add", counter="boats-home", by=5).proposal is None
    assert table.do("add", counter="boats-home", by=2).proposal.outcome == "win"
    proposal = table.do("add", counter="oil", by=-6).proposal
    assert (proposal.id, values_of(proposal.reason, "value")) == ("lost-oil", [0])
    assert table.do("finish", outcome="loss").result.outcome == "loss"


def test_beside_real_cards_it_asks_what_came_up():
    table = sit(changed("game", 'draw = "Night deck"', 'draw = "Night deck"\ncards = 2'), "tracked")
    with pytest.raises(Ask):
        table.do("next", card="Gale")
    view = table.do("next", cards=["Gale", "Gale"])
    assert view.piles["night-deck"].odds == {"night-deck--clear-sky": Fraction(5, 9), "night-deck--fog": Fraction(4, 9)}


def test_the_guides_short_game_reshuffles():
    table = sit(BISCUIT, players=3)
    assert english(table.setup.steps[0].text) == "Put 7 biscuits in the tin."
    drawn = [table.press(table.screen().primary).piles["visitors--drawn"].cards[0].name for _ in range(6)]
    assert sorted(drawn[:3]) == sorted(drawn[3:]) == ["Aunt", "Dog", "Dog"]


def test_a_stacked_pile_keeps_its_order_and_can_end_the_game():
    table = sit(BISCUIT.replace("reshuffle = true", 'shuffle = false\nwhen_empty = "win"'))
    views = [table.do("draw", pile="visitors") for _ in range(3)]
    assert [view.piles["visitors--drawn"].cards[0].name for view in views] == ["Aunt", "Dog", "Dog"]
    assert [view.proposal and view.proposal.outcome for view in views] == [None, None, "win"]
    with pytest.raises(NotNow, match="no card left"):
        table.do("draw", pile="visitors")


def test_between_players_it_names_the_winner():
    text = BISCUIT.replace("[2, 3]", "[2, 3]\nversus = true").replace("lose_at = 0", "win_at = 9\nper_player = true")
    table = sit(text)
    with pytest.raises(Ask, match="Who won"):
        table.do("finish")
    assert table.do("add", counter="biscuits--2", by=4).proposal.sides == ("player-2",)
    assert table.do("finish", outcome="win").result.sides == ("player-2",)
    table.do("undo")
    assert table.do("finish", winner="Player 1").result.sides == ("player-1",)
