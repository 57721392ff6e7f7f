"""What players can ask of a randomiser, with answers worked out from the files by hand."""

from collections import Counter

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import english
from companion.engine.setups import codes
from tests.content.examples import EXAMPLES, catalog_with

HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [2, 3]\n'
RIVER = {"expansions": ["river-trade"]}


def game_of(text):
    content, catalog = catalog_with(text)
    return catalog.game(content.id)


MARKET = game_of(EXAMPLES["randomiser"])


def rolls(game, locks, constraints=None, times=40, **more):
    return [game.complete(game.rolled(locks, constraints or {}, str(seed), **more)) for seed in range(times)]


def refusal(attempt, *arguments, **more):
    with pytest.raises(Invalid) as found:
        attempt(*arguments, **more)
    return found.value.field, english(found.value.plain)


@pytest.mark.parametrize(
    ("locks", "constraints", "field", "says"),
    [
        ({"market": ["eels"]}, {}, "market", "Eels comes in River Trade, which isn't ticked."),
        (
            {"market": ["drummer"]}, {"loud_stalls": "never"}, "loud_stalls",
            "These don't go together: Market: Drummer; Loud stalls: Never.",
        ),
        (
            {"market": ["silk", "fireworks"], "players": 4, **RIVER}, {}, "market",
            "These don't go together: Market: Silk and Fireworks; Fireworks rules out “Stalls: Silk”.",
        ),
        (
            {"market": ["dumplings", "kites"]}, {"all_rents_different": True}, "all_rents_different",
            "These don't go together: Market: Dumplings and Kites; Market: no two with the same rent "
            "(All rents different: Yes).",
        ),
        (
            {"layout": "ladder"}, {"banned": ["lanterns"]}, "banned",
            "These don't go together: A ladder has a cheap, a middling and a dear stall (Layout: Ladder); "
            "your list under “Never roll”. More boxes may help.",
        ),
        (
            {"trader": [None, "cook"], "pitch": [None, "cart"]}, {}, "pitch",
            "These don't go together: Trader: Cook; Pitch: Cart; The Cook can't have the Cart.",
        ),
    ],
)  # fmt: skip
def test_a_clash_is_named_in_the_pages_words(locks, constraints, field, says):
    assert refusal(MARKET.roll, locks, constraints, "seed") == (field, says)


def test_a_barred_pair_may_go_to_different_players():
    assert {each["pitch"][1] for each in rolls(MARKET, {"trader": ["cook"], "pitch": [None]})} >= {"cart"}
    assert {each["pitch"][0] for each in rolls(MARKET, {"trader": ["cook"]})} == {"tent", "rug", "arch"}


def test_a_follower_is_refused_by_hand_where_it_is_not_due_and_dropped_by_a_roll():
    choices = {"market": ["dumplings", "noodles", "lanterns", "drummer"], "hidden_stall": "kites"}
    choices["lucky_stall"] = "noodles"
    assert refusal(MARKET.setup, choices) == ("hidden_stall", "Hidden stall is only for “Market: Fortune Teller”.")
    assert MARKET.roll(choices, {}, "seed").choices["hidden_stall"] is None


def test_advice_binds_a_roll_but_not_what_players_choose():
    dear = ["grill", "silk", "noodles", "drummer"]
    assert "Rents should be low" in refusal(MARKET.roll, {"market": dear[:3]}, {}, "seed")[1]
    assert MARKET.rolled({"market": dear[:3]}, {}, "seed", advised=False)["market"][:3] == dear[:3]
    for setup in (MARKET.setup({"market": dear}), MARKET.roll({"market": dear}, {}, "seed")):
        assert setup.figures["total_rent"] == 17
        assert ["Rents should be low" in english(note) for note in setup.notes] == [True]
    assert MARKET.setup({}).notes == ()


def test_a_value_that_is_passed_over_leaves_its_place_to_another():
    locks = {"market": ["dumplings", None, "lanterns", "kites"]}
    found = rolls(MARKET, locks, passed_over={"market": {"silk", "dumplings"}})
    # The Fortune Teller would find no cheap stall left.
    assert {each["market"][1] for each in found} == {"noodles", "grill", "drummer"}
    assert {(each["market"][0], *each["market"][2:]) for each in found} == {("dumplings", "lanterns", "kites")}


def test_what_was_played_is_avoided_as_far_as_the_limits_allow():
    worn = {"market": {"dumplings", "noodles", "grill", "silk"}, "trader/0": {"cook", "weaver", "juggler"}}
    found = rolls(MARKET, {}, worn=worn)
    assert {len(worn["market"] & {*each["market"]}) for each in found} == {1}  # It needs food.
    assert {each["trader"][0] for each in found} == {"clerk"}
    assert {each["trader"][1] for each in found} == {"cook", "weaver", "juggler"}


def test_only_what_is_in_the_ticked_boxes_is_offered():
    offered = MARKET.offered(choices := MARKET.complete({"market": ["dumplings", "noodles", "lanterns", "kites"]}))
    assert "eels" not in [*offered["market"], *offered["banned"]]
    assert (offered["hidden_stall"], offered["lucky_stall"]) == ((), choices["market"])
    assert "eels" in MARKET.offered(MARKET.complete(RIVER))["market"]


def test_a_new_box_with_its_values_options_and_picks_changes_no_code():
    values = ", ".join(f'"Toy {n}"' for n in range(1100))
    content, catalog = catalog_with(
        EXAMPLES["randomiser"]
        + f"""
        [[boxes]]
        name = "Toys"
        [[lists]]
        name = "Stalls"
        defaults = {{ box = "Toys" }}
        values = [{values}]
        [[options]]
        name = "Wrapped"
        when = {{ expansions = "Toys" }}
        [[options]]
        name = "Ribbon"
        values = ["Red", "Gold"]
        when = [{{ expansions = "Toys", players = 2 }}, {{ expansions = "Toys", wrapped = true }}]
        [[picks]]
        name = "Prize"
        from = "Stalls"
        when = {{ market = {{ box = "Toys" }} }}
        """
    )
    larger = catalog.game(content.id)

    def spelt(game, choices):
        return codes.read(game.setup(choices).code)[1][64:].rstrip("0")  # After the file's own id.

    for choices in (*rolls(MARKET, {}, times=5), *rolls(MARKET, RIVER, times=5)):
        assert spelt(larger, choices) == spelt(MARKET, choices)
    locks = {"expansions": ["toys"], "market": ["toy-1099"], "wrapped": True, "ribbon": "gold"}
    setup = larger.roll(locks, {}, "seed")
    assert setup.choices["prize"]
    assert catalog.open(setup.code)[1].choices == setup.choices


CHAINS = game_of(
    HEAD
    + """
    tags = [{ name = "witch", brings = "spooky" }, { name = "spooky", brings = ["candles", "witch"] }]
    figures = [{ name = "Candles", value = { per_player = { of = "Cards", with = { tags = "candles" } } } }]
    lists = [{ name = "Cards", values = ["Plain", { name = "Witch", tags = "witch" }, "Boat", "Spare"] }]
    picks = [
        { name = "Main", from = "Cards" },
        { name = "Bane", from = "Cards", when = { cards = "Witch" } },
        { name = "Cargo", from = "Cards", when = { cards = "Boat" } },
    ]
    """
)


def test_a_follower_may_bring_in_an_earlier_one_and_a_tag_may_bring_tags():
    setup = CHAINS.roll({"main": "boat", "cargo": "witch", "players": 3}, {}, "seed")
    assert setup.choices["bane"] in ("plain", "spare")
    assert setup.figures == {"candles": 3}


def test_followers_that_only_bring_each_other_are_refused():
    assert refusal(CHAINS.setup, {"main": "plain", "bane": "boat", "cargo": "witch"})[0] == "bane"


BOXED = game_of(
    HEAD
    + """
    boxes = [
        { name = "First edition", id = "one", start = true },
        { name = "Second edition", id = "two" },
        { name = "Secret", sealed = true, requires = { expansions = ["one", "two"] } },
    ]
    options = [
        { name = "Gold", rolled = true, chance = { heroes = { box = "two" } }, when = { expansions = "two" } },
        { name = "Boss", rolled = true, values = ["Rat", { name = "Dragon", box = "Secret" }] },
    ]
    picks = [{ name = "Heroes", from = "Heroes", per_player = true, optional = true }]
    limits = [{ of = "Heroes", differ = "name" }]
    figures = [{ name = "Life", value = ["heroes.life", { value = 100, when = { heroes = "Ann" } }] }]
    [[lists]]
    name = "Heroes"
    values = [
        { name = "Ann", box = "one", life = 1 },
        { name = "Bo", box = ["one", "two"], life = { players = { 2 = 20, 3 = 30 } } },
        { name = "Cy", box = "one" },
        { name = "Ann", id = "ann-2", box = "two", life = 4 },
    ]
    """
)
BOTH = {"expansions": ["one", "two"]}


def test_a_value_of_two_editions_is_one_and_two_of_one_name_are_two():
    seen = Counter(frozenset(each["heroes"]) for each in rolls(BOXED, BOTH, times=500))
    assert len(seen) == 5
    assert frozenset(["ann", "ann-2"]) not in seen
    assert all(70 < count < 130 for count in seen.values())


@pytest.mark.parametrize(
    ("heroes", "life"), [(["ann", "cy"], 101), (["bo", "cy"], 20), (["ann-2", "bo", "cy"], 134), ([], 0)]
)
def test_amounts_follow_the_picks(heroes, life):
    assert BOXED.setup({**BOTH, "players": len(heroes) or 2, "heroes": heroes}).figures == {"life": life}


def test_an_optional_pick_is_empty_by_hand_unless_it_is_begun():
    assert BOXED.complete({})["heroes"] == []
    assert len(BOXED.complete({"heroes": ["cy"]})["heroes"]) == 2
    assert BOXED.rolled({"heroes": []}, {}, "seed")["heroes"] == []


def test_a_chance_is_the_share_of_the_pick_that_fits():
    gold = sum(each["gold"] for each in rolls(BOXED, {**BOTH, "players": 3, "heroes": ["ann", "bo", "cy"]}, times=300))
    assert 70 < gold < 130
    assert [BOXED.complete({**BOTH, "heroes": ["bo", other]})["gold"] for other in ("cy", "ann-2")] == [False, True]
    assert not any(each["gold"] for each in rolls(BOXED, {"gold": True}))
    assert refusal(BOXED.setup, {"gold": True}) == ("gold", "Gold is only for “Boxes: Second edition”.")


def test_a_sealed_box_is_not_named_unasked():
    assert {each["boss"] for each in rolls(BOXED, BOTH)} == {"rat"}
    assert {each["boss"] for each in rolls(BOXED, {"expansions": ["one", "secret"]})} == {"rat", "dragon"}
    told = [english(option.takes) for option in (*BOXED.options, *BOXED.constraints)]
    for slip in ("dragin", "zzz"):
        with pytest.raises(Invalid) as found:
            BOXED.setup({"boss": slip})
        told.append(str(found.value))
    assert "dragon" not in " ".join(told).lower()


def test_boxes_that_are_too_few_or_lack_another_are_refused():
    assert refusal(BOXED.roll, {"expansions": ["two"], "players": 3}, {}, "seed") == (
        "expansions",
        "The ticked boxes have too little for Heroes. Tick more boxes.",
    )
    assert refusal(BOXED.setup, {"expansions": ["secret"]}) == (
        "expansions",
        "Secret needs “Boxes: First edition or Second edition”.",
    )


def test_a_pick_takes_from_its_list_where_those_that_it_is_among_do_not_apply():
    game = game_of(
        HEAD
        + """
        lists = [{ name = "All", values = ["A", "B", "C", "D", "E"] }]
        options = [{ name = "Draft" }]
        picks = [
            { name = "Pool", from = "All", count = ["players", 1], when = { draft = true } },
            { name = "Sides", from = "All", among = "Pool", per_player = true },
        ]
        """
    )
    assert all({*each["sides"]} < {*each["pool"]} for each in rolls(game, {"draft": True, "sides": ["e"]}))
    assert {(len(each["pool"]), len(each["sides"])) for each in rolls(game, {})} == {(0, 2)}


def test_a_step_can_name_all_that_a_player_has_and_who_has_the_lowest():
    game = game_of(
        HEAD
        + """
        picks = [
            { name = "Side", per_player = true, values = ["North", "South", "West"] },
            { name = "Home mat", from = "Mats", per_player = true },
        ]
        steps = [
            { each = "Side", title = "{player}: {each}", text = "{player.Home mat} gives {player.home_mat.coins}." },
            { each = "Mats", first = true, title = "{player} starts", text = "That is {player.side}." },
        ]
        [[lists]]
        name = "Mats"
        sort = "coins"
        values = [{ name = "Farm", coins = 7 }, { name = "Mill", coins = 4 }, { name = "Mine", coins = 5 }]
        """
    )
    steps = game.setup({"side": ["west", "north"], "home_mat": ["farm", "mine"]}).steps
    assert [(english(step.title), english(step.text)) for step in steps if step.text] == [
        ("Player 1: West", "Farm gives 7."),
        ("Player 2: North", "Mine gives 5."),
        ("Player 2 starts", "That is North."),
    ]


def test_a_drafts_lock_never_makes_a_roll_break_a_barred_pair():
    game = game_of(
        HEAD
        + """
        picks = [
            { name = "Boat", per_player = true, values = ["Junk", "Sloop", "Yawl"] },
            { name = "Sail", per_player = true, values = ["Gold", "Red", "Blue"] },
        ]
        limits = [{ of = "Sail", with = "Gold", at_most = 0, when = { boat = "Junk" }, per_player = true }]
        drafts = [{ pick = "Boat", hand = 1, locks = [{ with = "Junk", until = "Sloop", text = "Wait." }] }]
        """
    )
    assert len({pair for each in rolls(game, {}) for pair in zip(each["boat"], each["sail"], strict=True)}) == 8
    assert refusal(game.setup, {"boat": ["junk", "yawl"], "sail": ["gold", "red"]})[1] == (
        "These don't go together: Boat: Junk; Sail: Gold; Sail: no Gold."
    )


NIGHT_AND_FAIR = """options = [
    { name = "Night", rolled = true },
    { name = "Fair", rolled = true, unless = { night = true } },
]
"""
THEIR_ROLES = """seats = true
roles = [
    { name = "Owl", when = { night = true } },
    { name = "Juggler", when = { fair = true } },
    { name = "Guest", count = "rest" },
]
"""


@pytest.mark.parametrize("rest", ['counters = [{ name = "Coins" }]', THEIR_ROLES], ids=["plain", "roles"])
def test_a_kept_option_stays_unless_what_rules_it_out_is_kept_too(rest):
    game = game_of(HEAD + NIGHT_AND_FAIR + rest)

    def mixes(**locks):
        return {(each["night"], each["fair"]) for each in rolls(game, locks)}

    assert mixes(fair=True) == {(False, True)}
    assert mixes(fair=True, night=True) == {(True, False)}
    assert mixes() == {(False, False), (False, True), (True, False)}
