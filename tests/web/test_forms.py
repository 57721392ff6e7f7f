"""Choosing, rolling, keeping and rerolling, as a browser with no JavaScript sends the forms."""

import json
import random
import re
from itertools import count

import pytest

from companion.web.setups import chooser, choosing_routes
from tests.support.choosing import Page
from tests.support.sitting import CATALOG

BOXES = ["", "base", "branch-and-claw", "jagged-earth", "nature-incarnate"]
GAMES = [game.id for game in CATALOG.games()]
RIVER, OCEAN = "river-surges-in-sunlight", "oceans-hungry-grasp"
LOW = {RIVER, "lightnings-swift-strike", "vital-strength-of-the-earth", "shadows-flicker-like-flame"}
STARTERS = {"complexity", "difficulty_max", "with_scenario"}
RANGE = {"c.difficulty_min": "4", "c.difficulty_max": "6"}


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    seeds = count()
    for module in (chooser, choosing_routes):
        monkeypatch.setattr(module, "new_seed", lambda: str(next(seeds)))


@pytest.fixture
def island(client):
    """With no wishes."""
    return Page(client, "/g/spirit-island").send(do="clear")


def showing(client, game, **choices):
    return Page(client, f"/g/{game}?from={CATALOG.setup(game, choices).code}")


def flat(choices):
    lists = {key: value for key, value in choices.items() if isinstance(value, list) and key != "expansions"}
    places = {f"{key}.{n}": each for key, value in lists.items() for n, each in enumerate(value)}
    return {key: value for key, value in choices.items() if key not in lists} | places


def changed(before, after):
    before, after = flat(before.choices), flat(after.choices)
    return {key for key in before | after if before.get(key) != after.get(key)}


def test_a_new_phone_rolls_games_for_a_newcomer(client):
    page = Page(client, "/g/spirit-island")
    assert "Highest Difficulty: 2" in page.wishes
    for _ in range(20):
        assert (page.difficulty <= 2, page.choices["scenario"]) == (True, None)
        assert set(page.choices["spirits"]) <= LOW
        page = page.send(do="roll")
    for game, option, gentle in (
        ("kingdom-rush", "iron_challenge", False),
        ("sylvion", "mode", "introductory"),
        ("edge-dawnfall", "difficulty", "normal"),
    ):
        assert {Page(client, f"/g/{game}").send(do="roll").choices[option] for _ in range(8)} == {gentle}


@pytest.mark.parametrize("game", GAMES)
def test_changing_nothing_and_keeping_everything_give_the_same_setup(client, game):
    seatings = CATALOG.game(game).seatings
    for seed in range(12):
        locks = seatings[list(seatings)[seed % len(seatings)]]
        boxes = {"spirit-island": BOXES[1:], "root": ["base", "riverfolk", "underworld"]}
        locks = {**locks, "expansions": boxes[game]} if game in boxes else locks
        code = CATALOG.roll(game, locks, {}, str(seed)).code
        page = Page(client, f"/g/{game}?from={code}")
        assert page.code == page.send(do="setup").code == page.send(do="roll", keep=page.offered["keep"]).code == code


def test_a_choice_changes_only_itself_and_is_kept(island):
    page = island.send(adversary="none", scenario="none", thematic="false").send(adversary="england", keep=[])
    after = page.send(level="3")
    assert (changed(page, after), after.difficulty) == ({"level"}, 6)
    assert after.fields["keep"] == ["adversary", "level"]
    assert after.send(players="3").choices["spirits"][:2] == after.choices["spirits"]


def test_the_large_button_obeys_a_range_that_was_just_chosen(client):
    for _ in range(10):
        assert 4 <= Page(client, "/g/spirit-island?fresh=1").send(RANGE, do="setup").difficulty <= 6


def test_a_choice_outside_a_wish_wins_and_the_wish_stays(island):
    page = island.send({"c.difficulty_max": "2"}).send(adversary="sweden", level="6")
    assert (page.difficulty, page.fields["c.difficulty_max"]) == (8, ["2"])
    assert "Not met with these choices: Highest Difficulty" in page.said
    assert "Highest Difficulty: 2 (not met)" in page.send(do="setup").wishes
    page = page.send(do="roll", keep=[])
    assert (page.difficulty <= 2, page.said) == (True, "")


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"expansions": ["", "base", "jagged-earth"]}, {"difficulty_max", "with_scenario"}),
        ({"expansions": ["", "base", "horizons"]}, STARTERS),  # Its Spirits are all of low complexity.
        ({"spirits.0": OCEAN}, {"difficulty_max", "with_scenario"}),
        ({"players": "4", "c.banned": RIVER}, {"difficulty_max", "with_scenario"}),
        ({"c.banned": RIVER}, STARTERS),
        ({"c.difficulty_min": "4"}, {"complexity", "with_scenario"}),
        ({"adversary": "sweden", "level": "6"}, {"complexity", "with_scenario"}),
        ({"scenario": "blitz"}, {"complexity", "difficulty_max"}),
        ({"only": "scenario"}, {"complexity", "difficulty_max"}),
    ],
)
def test_a_newcomers_wish_gives_way_to_what_the_player_asks_for_and_says_so(client, change, left):
    page = Page(client, "/g/spirit-island").send(do="setup").follow("Change or roll").send(change)
    assert set(page.fields["starter"]) == left == set(Page(client, "/g/spirit-island").fields["starter"])
    assert ("No longer limited" in page.said, "not met" in page.wishes) == (left != STARTERS, False)
    assert ("Complexity: Low" in page.wishes) == ("complexity" in left)


def test_a_newcomers_wish_greys_no_reroll_but_the_players_own_does_and_is_named(client):
    page = Page(client, "/g/spirit-island").send(players="4")
    assert page.send(only="spirits.0").choices["spirits"][0] not in LOW
    own = page.send(do="clear").send({"c.complexity": ["", "low"]})
    assert "spirits.0" not in own.offered["only"]
    assert "“Complexity”" in own.part('id="why-spirits.0">', "</p>")


@pytest.mark.parametrize("game", GAMES)
def test_every_greyed_reroll_says_why(client, game):
    seatings = CATALOG.game(game).seatings
    page = Page(
        client, f"/g/{game}", **seatings[max((count for count in seatings if count <= 4), default=min(seatings))]
    )
    greyed = set(page.offered["keep"]) - set(page.offered.get("only", ()))
    told = set(re.findall(r'id="why-([^"]+)">No reroll', page.text))
    if CATALOG.game(game).offered:  # The rows of one list may share a reason.
        greyed, told = ({name.partition(".")[0] for name in names} for names in (greyed, told))
    assert told == greyed


def test_what_a_roll_adds_to_the_island_is_said_under_the_title(client):
    for choices, words in (
        ({"thematic": True, "extra_board": True}, "Thematic · Extra board"),
        ({"layout": "fragment"}, "Fragment layout"),
    ):
        page = showing(client, "spirit-island", expansions=BOXES[1:4], **choices)
        assert words in page.part('<section class="result"', "<dl")


def test_an_own_scenario_for_other_player_counts_is_in_the_menu_with_the_reason(client):
    fields = {"name": "Mill", "win": "Live", "hearts": "5", "gems": "1", "gold": "1"}
    draft = {"fields": fields, "piles": [["Green 1"]], "map": [], "towers": {"3": ["Mage Tower"]}, "events": {}}
    assert client.post("/shelf/build/kingdom-rush-scenario", data={"draft": json.dumps(draft)}).json["added"]
    page = Page(client, "/g/kingdom-rush")
    assert "<option disabled>Mill lists no starting towers for 2 players, only for 3.</option>" in page.text
    assert len(page.send(players="3").offered["scenario"]) == len(page.offered["scenario"]) + 1


def test_a_layouts_printed_name_is_taken_where_it_applies_and_explained_elsewhere(client):
    address = "/g/spirit-island/go?expansions=base&expansions=jagged-earth"
    assert Page(client, f"{address}&layout=Standard").choices["layout"] == "usual"
    for query, words in (
        ("layout=Standard&scenario=the-great-river", "The Great River"),
        ("layout=Standard&players=5", "for 1, 2, 3 or 4 boards"),
        ("layout=crab", "Crab is the usual layout for 5 boards"),
        ("layout=Thematic", "thematic=true"),
    ):
        assert words in Page(client, f"{address}&{query}").said


def test_a_kept_spirit_stays_through_a_deal_and_is_in_no_hand(island):
    page = island.send({"spirits.1": RIVER}, players="3").send(do="deal")
    places, spirits = zip(*(pick.split() for pick in page.offered["pick"]), strict=True)
    assert (page.choices["spirits"][1], page.fields["keep"], page.said) == (RIVER, ["spirits.1"], "")
    assert (places, len(set(spirits) - {RIVER})) == (("spirits.0",) * 3 + ("spirits.2",) * 3, 6)
    picked = page.send(pick=page.offered["pick"][1]).reload()
    assert picked.offered["pick"] == page.offered["pick"]
    picked = picked.send(pick=page.offered["pick"][5])
    assert picked.choices["spirits"] == [spirits[1], RIVER, spirits[5]]
    assert "deal" not in picked.offered["do"]


def test_the_newest_choice_wins_over_what_was_kept_and_says_so(island):
    page = island.send({"spirits.0": RIVER, "spirits.1": OCEAN}, keep=["spirits.0"]).send({"spirits.1": RIVER})
    assert page.choices["spirits"][1] == RIVER != page.choices["spirits"][0]
    assert page.said == "No longer kept, as it does not fit: Spirit 1."


def test_wishes_survive_the_rules_and_saving_for_later(client, island):
    setup = island.send({**RANGE, "c.banned": ["", RIVER]}, do="setup")
    client.post("/shelf/setups", data={"setup": setup.code})
    for back in (setup.follow("Rules").follow("‹"), Page(client, f"/s/{setup.code}")):
        assert back.wishes == setup.wishes
        assert "Lowest Difficulty: 4 Highest Difficulty: 6 Never roll: River Surges in Sunlight" in back.wishes
        assert back.follow("Change or roll").wishes == setup.wishes


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_rerolls_links_and_reloads_keeps_every_wish_and_lock(client, island, seed):
    dice = random.Random(seed)
    lowest, adversary = dice.randint(3, 8), dice.choice(["england", "russia", "sweden"])
    bans = [*dice.sample(sorted(LOW), 2), "blitz", "B"]
    wishes = {"c.difficulty_min": lowest, "c.difficulty_max": lowest + 2, "c.banned": ["", *bans]}
    page = island.send(expansions=BOXES, players="3").send(wishes).send({"spirits.1": OCEAN}, adversary=adversary)
    page = page.send(keep=["spirits.1", "adversary"])
    in_view, aspect, codes = page.wishes, page.choices["aspects"][1], set()
    rerolls = (
        lambda: page.send(do="roll"),
        lambda: page.send(only=dice.choice([name for name in page.offered["only"] if name not in page.fields["keep"]])),
    )
    trips = (
        lambda: page.reload(),
        lambda: Page(client, "/").follow("Your shelf") and Page(client, "/g/spirit-island"),
        lambda: page.send(do="setup").reload().follow("Change or roll"),
        lambda: page.send(do="setup").follow("Rules").follow("‹").follow("Change or roll"),
    )
    for _ in range(25):
        step, before = dice.choice([*rerolls, *rerolls, *trips]), page.code
        page = step()
        choices = page.choices
        assert step in rerolls or page.code == before
        assert (page.wishes, page.said) == (in_view, "")
        assert lowest <= page.difficulty <= lowest + 2
        assert not set(bans) & {*choices["spirits"], *choices["boards"], choices["scenario"]}
        assert (choices["spirits"][1], choices["aspects"][1], choices["adversary"]) == (OCEAN, aspect, adversary)
        assert (choices["expansions"], choices["players"]) == (BOXES[1:], 3)
        codes.add(page.code)
    assert len(codes) > 5


@pytest.mark.parametrize("game", GAMES)
def test_every_reroll_button_changes_its_own_thing_and_nothing_else(client, game):
    page = Page(client, f"/g/{game}").send(do="clear", **({"expansions": BOXES} if game == "spirit-island" else {}))
    for _ in range(4):
        page = page.send(do="roll")
        assert page.offered["only"]
        # A whole list has a button too, but no row.
        for name in (name for name in page.offered["only"] if f'id="row-{name}"' in page.text):
            following = {name.replace("spirits", "aspects")}
            if name.startswith("factions") and flat(page.choices)[name] == page.choices["first_player"]:
                following = {"first_player"}
            if name == "extra_board":
                following = {"boards.2"}
            assert changed(page, page.send(only=name)) - (following - {name}) == {name}


def test_rerolling_the_first_player_leaves_the_factions(client):
    page = Page(client, "/g/runewars?from=RW1-4JHM3-E")
    for _ in range(30):
        assert changed(page, page := page.send(only="first_player")) == {"first_player"}
        assert page.choices["first_player"] in page.choices["factions"]


def test_a_reroll_reaches_every_wished_value_and_no_other(client):
    page = Page(client, "/g/spirit-island").send(players="1")
    seen = {page.send(only="spirits.0", seed=str(n)).choices["spirits"][0] for n in range(30)}
    assert seen == LOW - set(page.choices["spirits"])


def test_rerolling_the_adversary_leaves_unchosen_spirits_unchosen(client):
    page = showing(client, "spirit-island")
    assert changed(page, page.send(only="adversary")) == {"adversary"}


def test_a_reroll_with_no_other_answer_is_not_offered(client):
    page = Page(client, "/g/runewars").send(players="4")
    assert page.offered["only"] == ["first_player"]
    assert page.send(only="factions.0").said == "Nothing else fits for Faction 1 with all the rest as it is."


@pytest.mark.parametrize("game", GAMES)
def test_whatever_the_form_offers_is_taken(client, game):
    dice, page = random.Random(game), Page(client, f"/g/{game}")
    for _ in range(120 if game == "spirit-island" else 30):
        # The finder, and saving the boxes, lead to other pages.
        name = dice.choice([name for name in page.offered if name not in ("find-for", "page")])
        value = dice.choice([each for each in page.offered[name] if each != "setup"])
        is_tick = re.search(rf'type="checkbox" name="{name}"', page.text)
        sent = sorted({*page.fields.get(name, ())} ^ {value}) if is_tick else [value]
        after = page.send({name: sent})
        # A game written as data offers what needs another box, and any reroll in a long list. It refuses in words.
        if CATALOG.game(game).offered and re.search("Tick more boxes|Nothing else fits", after.said):
            continue
        page = after
        assert page.code
        if name not in ("do", "only", "pick", "keep", "tick-all", "keep-all", "keep-none") and name in page.offered:
            assert {*page.fields.get(name, ())} == {*sent}, name


def test_only_what_the_boxes_hold_is_offered_or_can_be_banned(island):
    assert (len(island.offered["spirits.0"]), island.offered["players"]) == (1 + 8, ["1", "2", "3", "4"])
    assert len(island.offered["c.banned"]) == 8 + 3 + 4 + 4  # Spirits, adversaries, scenarios and boards.
    assert "nature-incarnate" not in island.offered["expansions"]
    page = island.send({"spirits.0": RIVER}, expansions=["", "base", "jagged-earth"])
    assert page.offered["aspects.0"] == ["none", "Sunshine"]
    assert RIVER not in page.send({"c.banned": RIVER}).offered["spirits.0"]


def test_each_player_is_dealt_three_spirits_and_picks_one(island):
    page = island.send({"c.banned": RIVER}, expansions=BOXES, players="4").send(do="deal")
    places, spirits = zip(*(pick.split() for pick in page.offered["pick"]), strict=True)
    assert places == tuple(f"spirits.{n}" for n in range(4) for _ in range(3))
    assert len(set(spirits) - {RIVER}) == 12
    after = page.send(pick=page.offered["pick"][5]).reload()
    assert (after.choices["spirits"][1], after.fields["keep"]) == (spirits[5], ["spirits.1"])
    assert after.offered["pick"] == page.offered["pick"]
    few = after.send(expansions=["", "base"], players="3", keep=[]).send(do="deal")
    assert len(few.offered["pick"]) == 6
    assert "too few for three each" in few.text


def test_a_value_entered_for_a_fact_belongs_to_what_it_was_entered_for(client):
    hordes, top = {"map-hordes": "Red 4"}, {"top-card": "no"}
    page = showing(client, "kingdom-rush", scenario="dark-elf-4", overrides=hordes)
    assert page.send(players="3").choices["overrides"] == hordes
    assert (
        page.send(scenario="dark-elf-2").choices["overrides"] == page.send(only="scenario").choices["overrides"] == {}
    )
    page = showing(client, "edge-dawnfall", boss="ish", overrides={**top, "hard-cards": 4})
    assert page.send(difficulty="hard").choices["overrides"] == page.choices["overrides"]
    assert page.send(boss="uulsot").choices["overrides"] == {"hard-cards": 4}


def test_each_of_sylvions_games_starts_with_its_own_edges(client):
    page = showing(client, "sylvion", mode="introductory")
    assert page.offered["desolated_edges"] == ["6", "9"]
    advanced = page.send(desolated_edges="9").send(mode="advanced")
    assert advanced.choices["desolated_edges"] == 0
    assert advanced.send(mode="introductory").choices["desolated_edges"] == 6


def test_the_edge_fills_in_the_second_boss_and_names_its_scenarios(client):
    page = Page(client, "/g/edge-dawnfall")
    assert ">Besieged</option>" in page.send(boss="war-golem").text
    first, second = page.send({"bosses.0": "ish"}, mode="pvp", do="setup").choices["bosses"]
    assert first == "ish" != second


def test_events_come_with_a_box_that_is_ticked_later_unless_turned_off(island):
    page = island.send(expansions=BOXES[:3])
    assert page.choices["events"] is True
    assert page.send(events=[]).send(expansions=BOXES).choices["events"] is False


def test_the_extra_board_stays_until_it_is_turned_off(client):
    page = showing(client, "spirit-island", expansions=BOXES[1:4], extra_board=True, boards=["A", "C", "F"])
    assert page.send(adversary="england").choices["boards"] == ["A", "C", "F"]
    assert page.send(extra_board="false").choices["boards"] == ["A", "C"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/g/spirit-island?players=5", "A game of 5 Spirits needs the Jagged Earth box, which is not chosen."),
        ("/g/runewars?commanders=true", "That variant needs Banners of War."),
        ("/g/kingdom-rush?heroes.0=Ann&heroes.1=ann", "Two heroes have the same name."),
        ("/s/KR1-187T/override?o.map-hordes=Gren+4", "Hordes that start on the map: “Gren 4” is not a card."),
        ("/s/KR1-187T/override?o.solo-heroes=9", "Heroes in a solo game takes a whole number from 1 to 4."),
        ("/s/{sylvion}/override?o.edge-numbers=x", "Edges that name columns 1 to 4 must be 4 counts"),
        ("/s/{island}/deck.html?c.difficulty_min=6&c.difficulty_max=4", "No roll fits “Lowest Difficulty”"),
    ],
)
def test_a_refusal_uses_the_pages_own_words(client, address, words):
    codes = {"sylvion": CATALOG.setup("sylvion", {}).code, "island": CATALOG.setup("spirit-island", {}).code}
    page = Page(client, address.format(**codes))
    assert (page.answer.status_code, words in page.text) == (422, True)
    assert "to expansions" not in page.text


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"piles": [["Green 1", "Green eleventy"]]}, "Spawn pile 1, card 2: “Green eleventy” is not a card."),
        ({"towers": {"2": ["x" * 300]}}, "Starting towers may have"),
        ({"fields": {"name": "Mill", "win": "Live", "hearts": "0", "gems": "1", "gold": "1"}}, "Hearts must be"),
    ],
)
def test_the_scenario_form_refuses_in_its_own_words(client, wrong, words):
    fields = {"name": "Mill", "win": "Live", "hearts": "5", "gems": "1", "gold": "1"}
    draft = {"fields": fields, "piles": [["Green 1"]], "map": [], "towers": {"2": ["Mage Tower"]}, "events": {}}
    answer = client.post("/shelf/build/kingdom-rush-scenario", data={"draft": json.dumps(draft | wrong)})
    assert answer.json["refused"].startswith(words)


def test_the_code_box_takes_what_is_pasted(client):
    def opened(typed):
        return client.post("/open", data={"code": typed})

    for typed in ("KR1-5CM6.", "“kr1-5cm6”,", "Try (https://club.example/s/KR1-5CM6)."):
        assert opened(typed).location == "/s/KR1-5CM6"
    invite = client.post("/api/v1/tables", json={"setup": "KR1-5CM6"}).json
    assert opened(f"Join us: {invite['join_url']}.").location == f"/join/{invite['id']}#{invite['key']}"
    example = re.search(r"looks like (\S+)\.", opened("what").text)[1]
    assert opened(example).status_code == 303


def test_released_addresses_still_roll_and_reroll(client):
    page = Page(client, "/g/spirit-island/go?do=roll&adversary=sweden&c.difficulty_min=6&c.difficulty_max=6")
    again = Page(client, f"/s/{page.code}/reroll?keep=adversary&c.difficulty_min=3&c.difficulty_max=3")
    assert [(each.choices["adversary"], each.difficulty) for each in (page, again)] == [("sweden", 6), ("sweden", 3)]
    for game in GAMES:
        assert Page(client, f"/g/{game}/go").code == CATALOG.setup(game, {}).code
