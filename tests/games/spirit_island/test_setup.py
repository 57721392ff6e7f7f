"""Figures, steps, refusals and codes."""

from collections import Counter

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import ENGLISH, english
from tests.games.spirit_island.known import ADVERSARIES, ALL, GAME, SCENARIOS, against, roll, setup
from tests.support.every_field import to_json
from tests.support.sitting import CATALOG, setup_of
from tests.support.wording import values_of

RIVER, OCEAN = "river-surges-in-sunlight", "oceans-hungry-grasp"
JAGGED = ["base", "jagged-earth"]


def words(made):
    return to_json(ENGLISH.localized(made)).encode().decode("unicode_escape")


def step(made, title):
    return ENGLISH.localized(next(each for each in made.steps if title in english(each.title)))


def picture(made, pile):
    return [(english(slot.name), slot.count) for slot in next(each for each in made.piles if each.id == pile).slots]


def test_the_defaults():
    made = setup_of(GAME)
    assert made.choices == {
        "players": 2,
        "expansions": ["base"],
        "spirits": [],
        "aspects": [],
        "boards": ["A", "B"],
        **against(),
        "scenario": None,
        "thematic": False,
        "extra_board": False,
        "events": False,
        "blight_card": True,
        "archipelago": False,
        "layout": "usual",
        "overrides": {},
        "retired_cards": False,
    }
    figures = [made.figures[name] for name in ("difficulty", "invader_deck", "fear_deck", "fear_pool", "blight")]
    assert figures == [0, "111-2222-33333", [3, 3, 3], 8, 5]
    assert setup_of(GAME, adversary=None, level=None, supporting_level=None).code == made.code
    assert setup_of(GAME, expansions=JAGGED).choices["events"] is True


def test_what_the_boxes_hold():
    game = CATALOG.game(GAME)
    boxes = Counter(english(choice.group) for choice in game.option("spirits").values)
    assert list(boxes.values()) == [8, 2, 4, 10, 5, 8]
    assert Counter(english(choice.group) for choice in game.option("aspects").values) == {
        "Jagged Earth": 6,
        "Feather & Flame": 5,
        "Nature Incarnate": 20,
    }
    assert list(game.option("adversary").by_value) == list(ADVERSARIES)
    assert list(game.option("scenario").by_value) == list(SCENARIOS)


@pytest.mark.parametrize(
    ("choices", "pool", "blight"),
    [
        ({"players": 1}, 4, 3),
        ({"players": 6}, 24, 13),
        ({"players": 3, "blight_card": False}, 12, 16),
        ({"players": 1, "extra_board": True}, 5, 5),
        ({"players": 4, **against("england", 5)}, 16, 9),
        ({"players": 4, **against("sweden", 1, "england", 6)}, 20, 9),
        ({"players": 5, "extra_board": True, **against("england", 6)}, 30, 13),
        ({"players": 2, "scenario": "blitz"}, 8, 7),
        ({"players": 2, "scenario": "blitz", "extra_board": True, "blight_card": False}, 10, 19),
        ({"players": 3, "expansions": ["horizons"]}, 12, 16),
        ({"players": 2, "expansions": ["horizons"], "overrides": {"horizons-blight": 9}}, 8, 9),
    ],
)
def test_the_pools(choices, pool, blight):
    figures = setup(**choices).figures
    assert (figures["fear_pool"], figures["blight"]) == (pool, blight)


@pytest.mark.parametrize(
    ("choices", "deck"),
    [
        ({"events": False}, [3, 4, 3]),
        ({"events": False, "expansions": ["base", "feather-and-flame"]}, [3, 3, 3]),
        ({"scenario": "elemental-invocation", **against("sweden", 2)}, [4, 4, 3]),
        ({"scenario": "surges-of-colonization"}, [3, 3, 3]),
        ({"scenario": "larger-surges", "events": False}, [4, 5, 4]),
        ({"scenario": "rituals-of-terror"}, None),
        ({"scenario": "ward-the-shores"}, None),
    ],
)
def test_the_fear_deck(choices, deck):
    assert setup(**choices).figures["fear_deck"] == deck


@pytest.mark.parametrize(
    ("choices", "difficulty"),
    [
        *(({"scenario": scenario}, rating) for scenario, (_, rating) in SCENARIOS.items()),
        ({"thematic": True}, 1),
        ({"thematic": True, "expansions": ["base"]}, 3),
        ({"archipelago": True}, 1),
        ({"extra_board": True}, 2),
        ({"extra_board": True, "scenario": "destiny-unfolds"}, 1),
        ({"extra_board": True, **against("sweden", 1)}, 4),
        ({"extra_board": True, "thematic": True, **against("sweden", 1)}, 6),
        ({"extra_board": True, **against("england", 3)}, 10),
        ({"extra_board": True, **against("england", 6)}, 15),
        (against("england", 2, "scotland", 2), 7),
        ({**against("england", 2, "scotland", 2), "overrides": {"support-factor": "0.5"}}, 6),
        ({**against("england", 6), "overrides": {"england-6-difficulty": 10}}, 10),
        ({"scenario": "second-wave", "overrides": {"second-wave-difficulty": -1}}, -1),
        ({"extra_board": True, "overrides": {"extra-board-difficulty": 5}}, 5),
        ({"archipelago": True, "overrides": {"archipelago-difficulty": 0}}, 0),
    ],
)
def test_difficulty(choices, difficulty):
    made = setup(**choices)
    assert made.figures["difficulty"] == sum(part["value"] for part in made.figures["difficulty_parts"]) == difficulty
    assert {each.id for each in made.unconfirmed if each.overridden} == set(choices.get("overrides", {}))


def test_two_adversaries_show_the_band_and_set_up_supporter_first():
    made = setup(**against("england", 3, "sweden", 3))
    assert (made.figures["difficulty"], made.figures["adversary_band"]) == (9, "8.5 to 9.75")
    assert [english(*values_of(made.headlines[0].detail, end)) for end in ("low", "high")] == ["8.5", "9.75"]
    assert [item.split(":")[0] for item in step(made, "pieces").items[-2:]] == ["Sweden 3", "England 3"]
    escalations = {english(rule.topic): english(rule.text) for rule in made.rules if rule.kind == "escalation"}
    assert "Stage II cards" in escalations["England 3"]
    assert "Stage III cards" in escalations["Sweden 3"] and "at random" in escalations["Sweden 3"]


@pytest.mark.parametrize(
    ("choices", "towns"),
    [
        (against("france", 0), 21),
        ({**against("france", 6), "extra_board": True}, 28),
        (against("france", 1, "england", 4), 21),
        (against("england", 4, "france", 2), 33),
        ({**against("france", 2, "england", 4), "extra_board": True}, 40),
        (against("england", 4), None),
    ],
)
def test_frances_towns(choices, towns):
    assert setup(players=3, **choices).figures["town_supply"] == towns


def test_levels_add_up_and_a_replaced_rule_goes():
    assert step(setup(**against("sweden", 6)), "pieces").items[-1].count("Add ") == 2
    assert [english(rule.title) for rule in setup(**against("england", 0)).rules] == ["Escalation (Building Boom)"]
    titles = [english(rule.title) for rule in setup(**against("habsburg-mining", 5)).rules]
    assert "Mining Boom (II)" in titles and "Mining Boom (I)" not in titles
    phases = [[phase.id for phase in setup(**against("england", level)).phases] for level in (2, 3)]
    assert "immigration" not in phases[0] and phases[1].index("immigration") == phases[1].index("ravage") - 1


def test_loss_conditions_count_players_or_boards_as_printed():
    lose = setup(extra_board=True, scenario="the-great-river", **against("scotland", 0, "habsburg-livestock")).lose
    assert [values_of(lose, place) for place in ("boards_times_2", "players_times_1", "boards_times_3")] == [
        [6],
        [2],
        [9],
    ]


def test_russias_cards_count_fear_cards_only():
    assert picture(setup(**against("russia", 5)), "fear-deck") == [
        *[("Fear", 3), ("Stage II", 1), ("Fear", 1), ("Terror II", 1)],
        *[("Fear", 3), ("Stage III", 1), ("Fear", 2), ("Terror III", 1), ("Fear", 4)],
    ]
    assert picture(setup(scenario="rituals-of-terror"), "fear-deck") == [("Fear", 50)]


def test_reminder_cards():
    made = setup(events=False, **against("habsburg-livestock", 5, "brandenburg-prussia", 2))
    assert made.figures["invader_deck"] == "11-3-2222-3333"
    (items,) = (each.items for each in made.steps if each.piles == ("invader-deck",))
    assert list(map(english, values_of(items, "name"))) == ["Command Beasts", "Wave of Immigration", "Command Beasts"]
    assert values_of(items, "count") == [2, 5, 7]


def test_cards_to_leave_out():
    made = setup()
    assert "Tipping Point" in step(made, "Blight").text and "Outpaced" in step(made, "Events").text
    assert "Slave Rebellion under the top 3" in step(setup(**against("france", 2)), "Events").text
    assert "turns 4, 8 and 12" in words(setup(events=False, **against("france", 2)))
    assert "leave out Thriving Communities and Unnatural Proliferation" in words(setup(expansions=JAGGED, events=False))
    assert "retired " not in words(setup_of(GAME)) and "Disease" not in words(setup_of(GAME))


@pytest.mark.parametrize(
    ("choices", "boards"),
    [
        ({"players": 6}, "ABCDEF"),
        ({"players": 1, "thematic": True}, "A"),
        ({"players": 3, "thematic": True}, "DBA"),
        ({"players": 4, "thematic": True, "extra_board": True}, "DBACE"),
        ({"boards": [None, "H"]}, "BH"),
        ({"boards": ["A", "H"]}, "AH"),
        ({"boards": ["C", "A"], "extra_board": True}, "CAB"),
        ({"expansions": ["horizons"]}, "GH"),
        ({"expansions": ["horizons"], "players": 3}, "GHF"),
    ],
)
def test_boards(choices, boards):
    assert setup(**choices).choices["boards"] == list(boards)


def test_layouts_and_spirits_on_their_boards():
    assert [setup(players=n).figures["layout"] for n in (4, 5, 6)] == ["Standard", "Crab", "Two Centers"]
    assert setup(scenario="the-great-river").figures["layout"] == "Coastline"
    made = setup(spirits=[RIVER, OCEAN], aspects=["sunshine", None], boards=["B", "E"])
    assert step(made, "Spirits").items == (
        "River Surges in Sunlight (Sunshine): board B. Leave Boon of Vigor in the box. Start with 1 Energy.",
        "Ocean's Hungry Grasp: board E.",
    )
    assert "advise against B with E" in words(made)
    assert setup(spirits=[RIVER]).choices["players"] == 1


BASE = {"expansions": ["base"]}


@pytest.mark.parametrize(
    ("choices", "field", "named"),
    [
        ({**BASE, "adversary": "russia"}, "adversary", "Russia needs the Jagged Earth"),
        ({**BASE, "scenario": "ward-the-shores"}, "scenario", "Ward the Shores needs the Branch & Claw"),
        ({**BASE, "spirits": [RIVER, "hearth-vigil"]}, "spirits", "Hearth-Vigil needs the Nature Incarnate"),
        ({**BASE, "spirits": [RIVER], "aspects": ["Travel"]}, "aspects", "Travel Aspect needs the Feather & Flame"),
        ({**BASE, "boards": ["A", "G"]}, "boards", "Board G needs the Horizons"),
        ({**BASE, "players": 5}, "players", "Jagged Earth"),
        ({**BASE, "events": True}, "events", "Branch & Claw"),
        ({**BASE, "extra_board": True}, "extra_board", "Jagged Earth"),
        ({**BASE, "archipelago": True}, "archipelago", "Jagged Earth"),
        ({**BASE, **against("england", 1, "sweden", 1)}, "supporting_adversary", "Jagged Earth"),
        ({"expansions": []}, "expansions", "at least one"),
        ({"expansions": ["base", "nature-incarnate"]}, "expansions", "Nature Incarnate needs the Jagged Earth"),
        ({"expansions": ["horizons"], "players": 4}, "players", "4 Spirits"),
        ({"expansions": ["horizons"], "adversary": "england"}, "adversary", "England"),
        ({"expansions": ["horizons"], "blight_card": True}, "blight_card", "Blight card"),
        ({"expansions": ["horizons"], "thematic": True}, "thematic", "thematic"),
        ({"players": 6, "extra_board": True}, "extra_board", "5 Spirits or fewer"),
        ({"players": 1, "archipelago": True}, "archipelago", "two boards"),
        ({"players": 3, "spirits": [RIVER, OCEAN]}, "spirits", "players is 3"),
        ({"spirits": [RIVER, RIVER]}, "spirits", "twice"),
        ({"spirits": [RIVER, OCEAN], "aspects": [None, "Sunshine"]}, "aspects", "River Surges"),
        ({"spirits": [RIVER, OCEAN], "aspects": ["Sunshine"]}, "aspects", "each of the 2"),
        ({"aspects": ["Sunshine", None]}, "aspects", "River Surges"),
        ({"boards": ["A", "A"]}, "boards", "twice"),
        ({"boards": ["A", "B", "C"]}, "boards", "2 boards"),
        ({"boards": ["A", "G"], "thematic": True}, "boards", "no thematic side"),
        ({"level": 3}, "level", "no adversary"),
        ({"adversary": "england", "level": 7}, "level", "0 to 6"),
        ({"supporting_adversary": "england"}, "supporting_adversary", "leading"),
        (against("england", 1, "england", 2), "supporting_adversary", "both"),
        ({"scenario": "the-great-river", "thematic": True}, "thematic", "Great River"),
        ({"scenario": "the-great-river", "layout": "fragment"}, "layout", "Coastline"),
        ({"layout": "leaf"}, "layout", "2 boards"),
        ({"layout": "coastline", "thematic": True}, "layout", "fixed"),
    ],
)
def test_refusals(choices, field, named):
    with pytest.raises(Invalid, match=named) as refusal:
        setup(**choices)
    assert refusal.value.field == field


@pytest.mark.parametrize(("players", "longest"), [(4, 25), (6, 30)])
def test_codes_are_short_and_come_back(players, longest):
    for seed in range(100):
        made = roll(seed, {"players": players})
        assert len(made.code.replace("-", "")) <= longest
        assert CATALOG.open(made.code)[1] == made == CATALOG.setup(GAME, made.choices)
        assert "{" not in "".join(map(english, (*(rule.text for rule in made.rules), *made.win, *made.lose)))


FROZEN = {
    "SP1-008M0-000G8-V": {},
    "SP1-40A48-R20AT-F": {
        "players": 3,
        "adversary": "brandenburg-prussia",
        "level": 4,
        "scenario": "blitz",
        "thematic": True,
    },
    "SP1-D39C5-S0000-6A6": {
        "players": 1,
        "expansions": ["horizons"],
        "spirits": ["sun-bright-whirlwind"],
        "boards": ["H"],
    },
    "SP1-VX140-0GN03-VV9SR-T0PEK-394GS-T": {
        "expansions": ALL,
        "spirits": ["shadows-flicker-like-flame", "dances-up-earthquakes", None, "lure-of-the-deep-wilderness"],
        "aspects": ["Dark Fire", None, None, "Lair"],
        "boards": ["G", "E", "A", "F", "C"],
        "extra_board": True,
        "adversary": "habsburg-mining",
        "level": 6,
        "supporting_adversary": "england",
        "supporting_level": 6,
        "scenario": "larger-surges",
        "events": False,
        "blight_card": False,
        "layout": "snail",
        "overrides": {"england-6-difficulty": 10, "support-factor": "0.75"},
    },
    "SP1-GM8MW-Q00M0-11Y2R-838": {
        "players": 6,
        "expansions": ["base", "branch-and-claw", "jagged-earth"],
        "scenario": "second-wave",
        "archipelago": True,
        "overrides": {"second-wave-difficulty": -1},
    },
}


@pytest.mark.parametrize("code", FROZEN)
def test_printed_codes_never_change(code):
    made = setup_of(GAME, **FROZEN[code])
    assert made.code == code
    assert CATALOG.open(code)[1].choices == made.choices


def test_every_seating_and_page_of_the_tour_sets_up():
    game = CATALOG.game(GAME)
    for players, seating in game.seatings.items():
        assert game.setup(seating).choices["players"] == players
        assert [game.setup(page).choices["scenario"] for page in game.tour(players)] == [None, *SCENARIOS]


def test_rulings_put_this_games_spirits_adversaries_and_scenario_first():
    game = CATALOG.game(GAME)
    spirits = {"spirits": ["thunderspeaker", "river-surges-in-sunlight"], "aspects": [None, "Sunshine"], "players": 2}
    rulings = game.rulings(setup(scenario="larger-surges", **spirits, **against("scotland", 1, "england", 1)).choices)
    # A ruling on one level has that level in its heading.
    topics = list(dict.fromkeys(english(rule.topic).rstrip(" 123456") for rule in rulings))
    assert topics[:3] == ["Thunderspeaker", "River Surges in Sunlight", "River Surges in Sunlight: Sunshine"]
    assert topics[3:7] == ["Scotland", "England", "Surges of Colonization", "Setup"]
    assert {"Invader Phase", "Fear", "Blight", "Victory and defeat", "Russia", "Blitz"} < set(topics)
    assert not any(topic.islower() for topic in topics), "a list in rulings.toml has an unknown id"
    assert Counter(rulings) == Counter(game.rulings(setup_of(GAME).choices))
