"""The roles that are dealt, and who sees whom."""

from collections import Counter

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import english
from tests.games.avalon import by_hand
from tests.games.avalon.playing import Avalon
from tests.support.sitting import CATALOG, setup_of


@pytest.mark.parametrize("players", by_hand.EVIL_SEATS)
def test_who_sees_whom_for_every_set_of_roles(players):
    for mix in by_hand.EVERY_MIX:
        choices, expected = dict.fromkeys(mix, True), by_hand.roles(players, mix)
        if expected is None:
            with pytest.raises(Invalid, match=f"Evil has {by_hand.EVIL_SEATS[players]} seats") as refusal:
                setup_of("avalon", players=players, **choices)
            assert refusal.value.field in mix
            continue
        game = Avalon(players, secret=f"{players} {mix}", **choices)
        assert Counter(game.roles.values()) == expected == game.setup.figures["roles"]
        for seat, own in game.roles.items():
            seen = [(other, by_hand.sees(own, role, mix)) for other, role in game.roles.items() if other != seat]
            assert list(game.view(seat).knows.items()) == [pair for pair in seen if pair[1]], (mix, own)
            assert len(game.view(seat).hand) == 1
        assert (game.view().hand, game.view().knows) == ((), {})


@pytest.mark.parametrize(("players", "kept"), [(5, ()), (6, ("oberon",)), (7, ("mordred",))])
def test_a_roll_reaches_every_set_of_roles_that_fits_and_no_other(players, kept):
    locks = {"players": players, **dict.fromkeys(kept, True)}
    rolls = (CATALOG.roll("avalon", locks, {}, str(seed)).choices for seed in range(50))
    assert {tuple(role for role in by_hand.OPTIONAL if choices[role]) for choices in rolls} == {
        mix for mix in by_hand.EVERY_MIX if by_hand.roles(players, mix) and {*kept} <= {*mix}
    }


def test_a_roll_is_refused_the_same_roles():
    with pytest.raises(Invalid, match="Evil has 2 seats"):
        CATALOG.roll("avalon", {"players": 6, "morgana": True, "oberon": True}, {}, "seed")


def test_any_seat_may_be_merlin_and_any_may_lead():
    games = [Avalon(secret=str(n)) for n in range(30)]
    assert (
        {game.seat_of("merlin") for game in games} == {game.holders("leader")[0] for game in games} == {*games[0].seats}
    )


def test_a_players_secret_page_lists_players_and_never_their_roles():
    game = Avalon(10, **dict.fromkeys(by_hand.OPTIONAL, True))
    [page] = game.screen(game.seat_of("merlin")).secrets
    lines = {english(block.lead): english(block.text) for block in page.blocks if block.lead}
    *most, last = (seat.replace("player-", "Player ") for seat in game.evil if game.roles[seat] != "mordred")
    assert lines == {"Your role": "Merlin (Good)", "Evil": f"{', '.join(most)} and {last}"}
    assert game.screen().secrets == ()


def test_the_table_waits_for_everyone_to_look_but_is_not_held_up():
    game = Avalon()
    assert game.screen().waiting == tuple(game.seats)
    assert game.press(game.screen().primary).version == 1
