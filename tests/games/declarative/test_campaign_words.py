"""What a file's [campaign] does, on the example in its page, and how its slips are refused."""

import re

import pytest

from companion.catalog import own
from companion.catalog.mistakes import Mistake
from companion.engine.messages import english
from tests.content.examples import ROOT, catalog_with
from tests.games.declarative.campaigning import Journey

EXAMPLE = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "campaign-format.md").read_text(encoding="utf-8"), re.S)[0]
ORDER = 'order = "Season"'
SUN, RAIN, HAIL = "weather--sun", "weather--rain", "weather--hail"


def edited(*changes):
    text = EXAMPLE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def journey_of(*changes, **choices):
    content, catalog = catalog_with(edited(*changes))
    return Journey(catalog, content.id, choices)


def bag(sitting):
    return sorted(sitting.names("weather"))


def test_the_example_plays_as_its_page_says():
    journey = journey_of(tools=["hoe", "rake"])
    assert journey.carried["store_shed"] == ["hoe", "rake"]
    spring = journey.sit()
    spring.do("add", counter="coins", by=4)
    spring.do("press", button="storm")
    spring.do("draw", pile="weather")
    journey.end("win", spring)
    assert "Weather: add 1 × Hail to what the setup lists." in journey.lines
    [new] = set(journey.carried["store_shed"]) - {"hoe", "rake"}

    summer = journey.sit(tools=["hoe", new])
    assert (journey.choices["season"], summer.view().count("coins")) == ("summer", 7)
    assert (bag(summer), summer.names("weather--aside")) == (["Hail", "Rain", "Rain", "Sun", "Sun", "Sun"], [])
    assert journey.rewards("loss") == ["borrow-a-tool", "sell-some-seed"]
    journey.end("loss", summer, reward="sell-some-seed")
    assert len(journey.carried["store_shed"]) == 3

    assert [journey.play(outcome)["season"] for outcome in ("loss", "win", "win")] == ["summer", "summer", "autumn"]
    assert (len(journey.carried["store_shed"]), journey.upcoming.score) == (5, 5 + 2 + 5 + 9)


def test_it_is_the_same_file_when_the_app_has_written_it_out():
    content = own.understand(EXAMPLE)
    assert own.understand(own.written(content)).id == content.id


@pytest.mark.parametrize(
    ("words", "outcomes", "seasons"),
    [
        ('after_loss = "next"', "loss draw win", "spring summer autumn"),
        ('after_loss = "end"', "win loss", "spring summer"),
        ('after_win = "end"\nafter_loss = "next"', "loss win", "spring summer"),
    ],
)
def test_what_follows_a_win_or_a_loss(words, outcomes, seasons):
    journey = journey_of((ORDER, f"{ORDER}\n{words}"))
    assert [journey.play(outcome)["season"] for outcome in outcomes.split()] == seasons.split()
    assert journey.is_over


def test_in_a_free_order_players_may_swap_two_games():
    journey = journey_of((ORDER, f'{ORDER}\nfree = "Season"'))
    journey.set_up(season="summer")
    journey.end("win")
    assert journey.upcoming.choices["season"] == "autumn"
    journey.set_up(season="spring")
    journey.end("win")
    assert (journey.play("win")["season"], journey.is_over) == ("autumn", True)


def test_in_a_free_order_a_skipped_game_comes_last():
    journey = journey_of((ORDER, f'{ORDER}\nfree = "Season"'), season="summer")
    assert [journey.play("win")["season"] for _ in range(3)] == ["summer", "autumn", "spring"]
    assert journey.is_over


def test_one_option_holds_several_campaigns():
    seasons = '[{ name = "Spring", year = 1 }, { name = "Summer", year = 2 }, { name = "Autumn", year = 1 }]'
    changes = ('["Spring", "Summer", "Autumn"]', seasons), (ORDER, f'{ORDER}\nsame = "year"')
    journey = journey_of(*changes)
    assert [journey.play("win")["season"] for _ in range(2)] == ["spring", "autumn"]
    assert journey.is_over


def test_a_carried_pile_changes_as_the_setups_do_and_an_excepted_card_goes_back():
    frost = '{ name = "Rain", count = 2 }, { name = "Frost", when = { season = ["Summer", "Autumn"] } }'
    journey = journey_of(
        ('{ name = "Rain", count = 2 }', frost),
        ('piles = "Weather"', 'piles = [{ name = "Weather", except = "Hail" }]'),
    )
    spring = journey.sit()
    spring.do("press", button="storm")
    journey.end("win", spring)
    journey.correct(pile_weather={SUN: 1, RAIN: 2})
    summer = journey.sit()
    assert bag(summer) == ["Frost", "Rain", "Rain", "Sun"]
    journey.end("win", summer)
    assert bag(journey.sit()) == ["Frost", "Rain", "Rain", "Sun"]


@pytest.mark.parametrize("words", ["remove = 1", "shuffle = false", "per_player = true"])
def test_a_pile_whose_cards_could_not_be_counted_is_not_carried(words):
    with pytest.raises(Mistake, match="be carried"):
        own.understand(
            edited(
                ("bag = true", words),
                ('[{ do = "insert", pile = "Weather", card = "Hail" }]', '[{ do = "add", counter = "Coins" }]'),
            )
        )


def test_a_reward_that_has_run_out_is_told_or_not_offered():
    journey = journey_of((', "Shears", "Sieve", "Twine"', ', "Shears"'))
    journey.play("loss"), journey.play("loss")
    assert journey.rewards("loss") == ["sell-some-seed"]
    journey.play("win")
    assert journey.lines[0] == "Shed: the reward is 1, but only 0 could still be drawn."


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (ORDER, 'order = "Seasn"', "Did you mean"),
        (ORDER, 'order = "Tools"', "is not an option with values"),
        (ORDER, 'ordre = "Season"', "Did you mean"),
        ('name = "A year"', 'after_loss = "retry"', "again"),
        ('name = "A year"', 'name = "The {Yeer}"', "in braces"),
        ('name = "A year"', 'same = "year"', "no value here has the attribute"),
        ('name = "A year"', 'anew = "Tools"', "a pick of one value"),
        ('name = "A year"', 'free = ["Saeson"]', "Did you mean"),
        ('name = "A year"', 'when = { season = "Winter" }', "is not a value"),
        ('counters = "Coins"', 'counters = ["Coin"]', "Did you mean"),
        ('piles = "Weather"', 'piles = "Wether"', "is not a pile"),
        ('piles = "Weather"', 'piles = [{ name = "Weather", except = "Snow" }]', "is not a card"),
        ('piles = "Weather"', 'piles = ["Weather", "weather"]', "twice"),
        ("points = [5, 2]", "points = 5", "square brackets"),
        ('score = "Coins"', 'score = "Fame"', "List it in the campaign's counters"),
        ('picks = "Tools"', 'picks = "Season"', "is not a pick"),
        ('store = "Shed"', 'store = "Shad"', "Did you mean"),
        ('after = "win"', 'after = "victory"', "win"),
        ('after = "win"', "by = 2", "it goes with counter"),
        ('after = "win"', "count = 21", "20"),
        ('after = "win"', "choice = true", "give the reward a name"),
        ("by = 2", "count = 2", "a counter by or value"),
        ("[campaign]", "[[campaign]]", "table"),
        ("[[campaign.stores]]", "[campaign.stores]", "double the brackets"),
        ("[[campaign.stores]]", "[[stores]]", "is not a field"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_its_cure(old, new, said):
    text = edited((old, new))
    with pytest.raises(Mistake) as refused:
        own.understand(text)
    assert said in english(refused.value.cause)
    assert text.split("\n")[refused.value.line - 1] == new
