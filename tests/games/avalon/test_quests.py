"""Teams, votes, quests, the Lady of the Lake, and every ending."""

from dataclasses import replace

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.tables.table import dumps
from tests.games.avalon.by_hand import TEAMS, fails_needed
from tests.games.avalon.playing import Avalon


def proposed(game):
    proposal = game.view().proposal
    return proposal and proposal.sides


@pytest.mark.parametrize("players", TEAMS)
def test_each_quest_takes_its_team_and_its_fails(players):
    game, successes, failures = Avalon(players), 0, 0
    for quest, (size, fails) in enumerate(zip(TEAMS[players], (1, 0, 0, 1, 2), strict=True), 1):
        for wrong in (size - 1, size + 1):
            with pytest.raises(Invalid, match=f"Choose {size} players"):
                game.copy().quest(wrong)
        leader = game.holders("leader")[0]
        game.quest(size, fails)
        failed = fails >= fails_needed(players, quest)
        successes, failures = successes + (not failed), failures + failed
        assert game.score() == (successes, failures, 0)
        assert game.holders("leader") == [game.after(leader)]
        if successes == 3:
            game.do("set", counter="successes", value=(successes := 2))


def test_two_fails_do_fail_the_fourth_quest():
    game = Avalon(7)
    for size, fails in zip(TEAMS[7], (0, 0, 1, 2), strict=False):
        game.quest(size, fails)
    assert game.score() == (2, 2, 0)


@pytest.mark.parametrize(("players", "approving", "goes"), [(5, 3, True), (5, 2, False), (6, 3, False), (6, 4, True)])
def test_a_team_needs_more_than_half(players, approving, goes):
    game = Avalon(players)
    game.do("next")
    leader = game.holders("leader")[0]
    view = game.vote_on(game.seats[:2], approving)
    assert "Player 1 and Player 2 chose Approve." in english(view.log[-1].text) or approving > 2
    assert game.holders("leader") == [leader if goes else game.after(leader)]
    track = game.do("next").tracks["round"]
    assert (track.lap, english(track.step)) == (1, "Quest" if goes else "Team")


def test_five_rejections_in_a_row_are_a_win_for_evil_and_a_quest_starts_the_count_again():
    game = Avalon()
    for _ in range(4):
        game.do("next")
        game.vote_on(game.seats[:2], 0)
    assert (game.score(), proposed(game)) == ((0, 0, 4), None)
    game.quest(2)
    for count in range(1, 6):
        assert proposed(game) is None
        game.do("next")
        game.vote_on(game.seats[:3], 2)
        assert game.score() == (1, 0, count)
    assert proposed(game) == ("evil",)


def test_three_failures_are_a_win_for_evil():
    game = Avalon()
    for size in TEAMS[5][:3]:
        assert proposed(game) is None
        game.quest(size, 1)
    assert game.do("finish", outcome="win").result.sides == ("evil",)


@pytest.mark.parametrize(("named", "winner"), [("merlin", "evil"), ("percival", "good"), ("morgana", "good")])
def test_three_successes_lead_to_the_assassination(named, winner):
    game = Avalon(percival=True, morgana=True)
    for size in TEAMS[5][:3]:
        game.quest(size)
    game.do("next")
    game.do("choose", player=game.seat_of(named))
    assert proposed(game) is None, "a slip of the thumb can still be undone"
    view = game.do("next")
    assert proposed(game) == (winner,)
    assert not any(pile.cards for pile in view.piles.values()), "no role shows before the game is over"
    result = game.do("finish", outcome="win").result
    assert (result.sides, result.roles) == ((winner,), tuple(game.roles.values()))


def test_a_good_player_has_the_same_two_buttons_and_cannot_fail():
    game = Avalon()
    game.do("next")
    game.vote_on(team := [game.good[0], game.evil[0]], 5)
    game.do("next")
    good, evil = (game.screen(seat).secrets[0] for seat in team)
    assert replace(good, blocks=(), choices=[replace(each, off=False) for each in good.choices]) == replace(
        evil, blocks=(), choices=[*evil.choices]
    )
    assert [choice.off for choice in good.choices] == [False, True]
    with pytest.raises(NotNow):
        game.do("vote", team[0], answer="fail")
    with pytest.raises(NotNow):
        game.do("vote", game.good[1], answer="success")
    game.do("vote", team[0], answer="success")
    assert game.screen().primary.off
    with pytest.raises(NotNow):
        game.do("next")


def test_who_played_which_quest_card_is_not_stored():
    def stored(failing):
        game = Avalon()
        game.do("next")
        game.vote_on(game.evil, 5)
        game.do("next")
        for seat in game.evil:
            game.do("vote", seat, answer="fail" if seat == game.evil[failing] else "success")
        game.do("next")
        assert game.score() == (0, 1, 0)
        return dumps([game.table, game.entries])

    assert stored(0) == stored(1)


def test_the_lady_shows_one_player_a_true_side_after_quests_two_to_four():
    game = Avalon(7, lady_of_the_lake=True, mordred=True, secret="lake")
    held = [game.after(game.holders("leader")[0], -1)]
    assert game.holders("lady") == held
    game.quest(2)
    for size, fails in zip(TEAMS[7][1:], (1, 0, 2), strict=False):
        game.quest(size, fails)
        game.do("next")
        with pytest.raises(Ask) as asked:
            game.do("choose")
        offered = [answer.value for answer in asked.value.fields[0].answers]
        assert offered == [seat for seat in game.seats if seat not in held]
        examined = game.seat_of("mordred") if game.seat_of("mordred") in offered else offered[0]
        before = {seat: game.view(seat).knows for seat in game.seats}
        game.do("choose", player=examined)
        game.do("next")
        before[held[-1]][examined] = "evil" if examined in game.evil else "good"
        assert {seat: game.view(seat).knows for seat in game.seats} == before
        assert game.holders("lady") == [examined]
        game.press(game.screen(held[-1]).secrets[0].choices[0], held[-1])
        held.append(examined)
    assert game.seat_of("mordred") in held[1:]
    game.quest(4)
    assert english(game.do("next").tracks["round"].step) == "Assassination"


def test_the_lady_is_not_used_after_a_third_success():
    game = Avalon(lady_of_the_lake=True)
    game.quest(2)
    game.quest(3)
    game.do("next")
    game.do("choose", player=game.after(game.holders("lady")[0]))
    game.do("next")
    game.quest(2)
    assert english(game.do("next").tracks["round"].step) == "Assassination"


def test_a_table_is_put_right_by_hand_in_the_middle_of_a_vote():
    game = Avalon()
    game.do("next")
    game.do("choose", **dict.fromkeys(game.seats[:2], True))
    game.do("vote", "player-1", answer="reject")
    game.do("set-track", track="round", at=0, lap=2)
    game.do("mark", marker="leader", **{"player-3": True})
    assert not game.view().ballots
    game.quest(3, 1)
    assert (game.score(), game.holders("leader"), game.view().tracks["round"].lap) == ((0, 1, 0), ["player-4"], 2)


def test_with_targeting_the_fourth_quest_keeps_its_team_and_its_two_fails():
    game = Avalon(8, targeting=True)
    game.do("next")
    game.do("choose", value=4)
    game.vote_on(team := [*game.evil, *game.good][:5], 8)
    game.play_cards(team, 1)
    assert game.score() == (1, 0, 0)


@pytest.mark.parametrize("real_tokens", [True, False])
def test_players_may_use_only_the_deal_and_say_who_won(real_tokens):
    game = Avalon(real_tokens=real_tokens, lady_of_the_lake=True)
    assert (game.screen().primary.action == "finish") == real_tokens
    with pytest.raises(Ask, match="shows every role"):
        game.do("finish")
    result = game.do("finish", winner="good").result
    assert (result.sides, result.roles) == (("good",), tuple(game.roles.values()))


def quests_offered(game):
    with pytest.raises(Ask) as asked:
        game.do("choose")
    return [answer.value for answer in asked.value.fields[0].answers]


def target(game, quest, fails=0, approving=5):
    game.do("choose", value=quest)
    game.vote_on(team := [*game.evil, *game.good][: TEAMS[5][quest - 1]], approving)
    if approving:
        game.play_cards(team, fails)
    game.do("next")


def test_with_targeting_each_quest_is_played_once_and_the_fifth_needs_two_successes():
    game = Avalon(targeting=True)
    game.do("next")
    assert quests_offered(game) == [1, 2, 3, 4]
    target(game, 3, approving=0)
    assert quests_offered(game) == [1, 2, 3, 4]
    target(game, 4)
    target(game, 1, fails=1)
    assert quests_offered(game) == [2, 3]
    for barred in (4, 5):
        with pytest.raises(Invalid):
            game.do("choose", value=barred)
    target(game, 2)
    assert quests_offered(game) == [3, 5]
    game.do("set-track", track="round", at=0, lap=2)
    game.do("next")
    assert quests_offered(game) == [1, 2, 3, 5]


def test_with_targeting_a_corrected_score_never_leaves_no_quest():
    game = Avalon(targeting=True)
    game.do("next")
    for quest in (1, 2, 3, 4):
        game.do("set", counter="successes", value=0)
        target(game, quest)
    assert 5 in quests_offered(game)


def test_a_quest_with_no_team_is_no_success():
    game = Avalon()
    game.do("next")
    leader = game.holders("leader")
    game.do("set-track", track="round", at=1, lap=1)
    game.do("next")
    assert (game.score(), game.holders("leader")) == ((0, 0, 0), leader)
    game.quest(2)
    assert game.score() == (1, 0, 0)
