"""The files in the guide to hidden roles are played, and those that would leak a secret are refused with the cure."""

import re

import pytest

from companion.catalog import own
from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from tests.content.examples import ROOT, catalog_with
from tests.support.sitting import Sitting

CUCKOO, HEAD, *RECIPES = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/hidden-roles.md").read_text("utf-8"), re.S)
NIGHT, PASSWORD, HANDS = (HEAD + recipe for recipe in RECIPES)
SEATS = [f"player-{n}" for n in range(1, 6)]


def table_of(text, secret="secret"):
    content, catalog = catalog_with(text)
    return Sitting(content.id, {"players": 5}, secret=secret, catalog=catalog)


def hand(game, seat):
    return [card.id for card in game.view(seat).hand if not card.pile.startswith("role--")]


def having(game, role):
    return [seat for seat in SEATS if role in (card.id for card in game.view(seat).hand)]


def holder(game, marker):
    return game.view().values[f"marker--{marker}"].value[0]


def others(*seats):
    return [seat for seat in SEATS if seat not in seats]


def test_cuckoo_is_played_to_its_end():
    game = table_of(CUCKOO)
    one, other = having(game, "cuckoo")
    assert [game.view(seat).knows for seat in (one, other, others(one, other)[0])] == [
        {other: "cuckoo"},
        {one: "cuckoo"},
        {},
    ]
    hatched = []
    for lap in range(1, 20):
        assert game.do("next").tracks["round"].lap == lap
        keeper = holder(game, "keeper")
        game.do("choose", player=(sitter := others(keeper)[0]))
        for seat in SEATS:
            game.do("vote", seat, answer="no" if lap == 1 else "yes")
        game.do("next")
        if lap == 1:
            continue
        game.do("next")
        given_up, *kept = hand(game, keeper)
        assert (len(kept), hand(game, sitter)) == (2, [])
        with pytest.raises(NotNow):
            game.do("pick", sitter, card=given_up)
        game.do("pick", keeper, card=given_up)
        assert (hand(game, keeper), sorted(hand(game, sitter))) == ([], sorted(kept))
        view = game.do("pick", sitter, card=kept[0])
        hatched.append(kept[0])
        assert (view.count("wrens"), view.count("cuckoos")) == tuple(
            map(hatched.count, ("eggs--blue", "eggs--speckled"))
        )
        assert game.view().piles["eggs--unseen"].cards == ()
        if view.proposal:
            break
    assert hatched.count(hatched[-1]) == 3
    assert game.do("finish", outcome="win").result.sides == ("nest" if hatched[-1] == "eggs--blue" else "intruders",)


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_night(is_saved):
    game = table_of(NIGHT)
    [wolf], [healer], [scout], (farmer, _) = (having(game, role) for role in ("wolf", "healer", "scout", "farmer"))
    game.do("next")
    picks = {wolf: farmer, healer: farmer if is_saved else healer, scout: wolf}
    for seat in SEATS:
        game.do("vote", seat, answer=picks.get(seat, scout))
    view = game.do("next")
    living = SEATS if is_saved else others(farmer)
    assert [pile.owner for pile in view.piles.values() if pile.cards] == others(*living)
    assert {seat: knows for seat in SEATS if (knows := game.view(seat).knows)} == {scout: {wolf: "pack"}}
    assert all(game.view(seat).values.keys() == view.values.keys() for seat in SEATS)
    assert all(game.screen(seat).secrets[0].choices for seat in SEATS), "all look, so the Scout can't be told apart"
    game.do("next")
    assert game.view().values["asked"].value == living
    for seat in living:
        game.do("vote", seat, answer=wolf)
    assert game.do("next").proposal.sides == ("village",)


def test_a_tied_vote_gives_its_marker_to_nobody():
    game = table_of(NIGHT)
    game.do("set-track", track="round", at=1, lap=1)
    game.do("next")
    for seat, pick in zip(SEATS, (0, 0, 1, 1, 2), strict=True):
        game.do("vote", seat, answer=SEATS[pick])
    assert "marker--gone" not in game.do("next").values


@pytest.mark.parametrize(("role", "winner"), [("stranger", "guests"), ("guest", "outside")])
def test_a_password(role, winner):
    game = table_of(PASSWORD)
    seen = {seat: [card.id for card in game.view(seat).piles["passwords"].cards] for seat in ("", *SEATS)}
    [password] = seen[having(game, "guest")[0]]
    assert seen == {seat: [password] if seat in having(game, "guest") else [] for seat in seen}
    game.do("press", button="accuse")
    game.do("choose", player=having(game, role)[0])
    view = game.do("next")
    assert (view.piles["passwords--drawn"].cards[0].id, view.proposal.sides) == (password, (winner,))


def test_draw_one_and_play_one():
    game, played = table_of(HANDS), set()
    for lap in range(8):
        game.do("next")
        player = holder(game, "turn")
        card, kept = sorted(hand(game, player), reverse=lap % 2)
        target = others(player)[0]
        theirs = hand(game, target)
        game.do("pick", player, card=card)
        game.do("choose", player=target)
        game.do("next")
        played.add(card)
        if card == "deck--trade":
            assert (hand(game, player), hand(game, target)) == (theirs, [kept])
        else:
            known = [[each.id for each in game.view(seat).piles[f"deck--of--{target}"].cards] for seat in (player, "")]
            assert known == [theirs, []]
    assert len(played) == 2
    for seat in SEATS[1:]:
        game.do("press", button="knock-out")
        game.do("choose", player=seat)
        game.do("next")
    assert game.view().proposal.sides == (SEATS[0],)


def test_a_hand_is_given_up_unseen_by_keeping_none():
    game = table_of(
        CUCKOO.replace('who = "Sitter" },\n    { do = "play"', 'who = "Sitter", count = 0 },\n{ do = "play"')
    )
    game.do("next")
    keeper = holder(game, "keeper")
    game.do("choose", player=(sitter := others(keeper)[0]))
    for seat in SEATS:
        game.do("vote", seat, answer="yes")
    game.do("next")
    game.do("next")
    game.do("pick", keeper, card=hand(game, keeper)[0])
    unseen = game.view().piles["eggs--unseen"]
    assert (unseen.count, unseen.cards, hand(game, sitter)) == (3, (), [])


BIDS = """counters = [{ name = "Bid" }, { name = "Coins", start = 20 }]
[[buttons]]
name = "Offer"
effects = [{ do = "choose", counter = "Bid", once = true, provided = { Bid = { at_most = "Coins" } } }]
"""


def test_a_typed_number_is_held_to_once_and_provided():
    game = table_of(HEAD + BIDS)
    game.do("press", button="offer")
    assert game.do("choose", value=20).count("bid") == 20
    game.do("press", button="offer")
    for barred in (20, 21):
        with pytest.raises(Invalid, match=f"may not choose {barred}"):
            game.do("choose", value=barred)
    assert game.do("choose", value=19).count("bid") == 19


def test_several_players_may_be_named_as_winners():
    result = table_of(NIGHT).do("finish", winner="players", **{"player-2": True, "player-5": True}).result
    assert result.sides == ("player-2", "player-5")


@pytest.mark.parametrize(
    ("file", "old", "new", "cure"),
    [
        (NIGHT, 'name = "Night"\namong', 'name = "Night"\nwho = "Wolf"\namong', "Ask everyone"),
        (NIGHT, 'among = "everyone"\nshown', 'among = "Village"\nshown', "Name a marker, or everyone"),
        (NIGHT, '"Attacked", secret = true', '"Attacked"', "Give it secret = true"),
        (NIGHT, '"Gone", who = "Lost"', '"Gone", who = "Attacked"', "first announce it"),
        (NIGHT, '"show", who = "Lost"', '"show", who = "Lost", but = "Wolf"', "first announce it"),
        (NIGHT, '"show", who = "Lost"', '"pass", marker = "Safe", to = "left"', "is a secret marker"),
        (NIGHT, '"show", who = "Lost"', '"add", counter = "Wolves", who = "Wolf"', "first announce it"),
        (NIGHT, "if = { Wolves = 0 }", "if = { Pack = 0 }", "announce it with a counter"),
        (NIGHT, 'winners = "Pack"', 'winners = "Safe"', "First announce it"),
        (NIGHT, "No wolf is left.", "{Wolf} is gone.", "Use tell"),
        (NIGHT, "out = true", "out = true, secret = true", "Use two markers"),
        (NIGHT, 'count = "rest"', "count = 3", "5 roles are dealt"),
        (NIGHT, '{ name = "Pack" }', '{ name = "Wolf" }', "a name of its own"),
        (NIGHT, 'about = "Scouted", as = "side"', 'about = "Scouted"', "tell needs it"),
        (NIGHT, 'who = "Scout", about', 'who = "Scuot", about', "Did you mean"),
        (NIGHT, "seats = true", "", "needs seats = true"),
        (CUCKOO, '"Yes", "No"]', '"Yes", { name = "No", only = "Cuckoo" }]', 'shown = "count"'),
        (CUCKOO, '"Eggs", who = "Keeper", count = 3', '"Eggs", who = "Cuckoo"', "Name a marker"),
        (CUCKOO, 'to = "Sitter"', 'to = "Cuckoo"', "Name a marker"),
        (CUCKOO, 'but = "Keeper"', 'among = "Nest"', "Name a marker"),
        (CUCKOO, "reshuffle = true", "real = true", "can't be dealt in secret"),
        (CUCKOO, '"Yes", "No"]', '"Yes", "Wrens"]', "Rename one"),
        (CUCKOO, '{ do = "vote", vote = "Trust" },', "", "nothing ever asks"),
    ],
    ids=lambda value: "" if "\nkind" in value else None,
)
def test_a_leak_or_a_slip_is_refused_with_its_cure(file, old, new, cure):
    assert old in file
    with pytest.raises(Invalid) as refusal:
        own.understand(file.replace(old, new, 1))
    assert cure in english(refusal.value.message)
    assert re.search(r"[Ll]ine \d+", english(refusal.value.message))
