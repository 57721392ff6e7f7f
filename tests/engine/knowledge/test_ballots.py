"""Sealed choices, opened together by name or as a count."""

from itertools import permutations

import pytest

from companion.engine.errors import NotNow
from companion.engine.messages import english
from companion.engine.tables.seating import vacated
from companion.engine.tables.table import dumps
from tests.support.parlour import SEATS, Parlour


def sealed(action, answers, game=None):
    game = game or Parlour()
    version = game.table.version
    for seat, answer in zip(SEATS, answers, strict=False):
        game.do(action, seat, version, among=SEATS, answer=answer)
    return game


def said(game):
    return english(game.view().log[-1].text)


def test_choices_by_name_are_hidden_until_all_are_in_and_may_be_changed():
    game = sealed("vote", ["yes", "no"])
    assert [game.view(seat).ballots["vote"].answer for seat in ("", *SEATS)] == [None, "yes", "no", None]
    assert game.view().ballots["vote"].chosen == ("ann", "bob")
    with pytest.raises(NotNow, match="waiting for Cy"):
        game.do("read-votes", among=SEATS)
    game.do("vote", "cy", among=SEATS, answer="no")
    game.do("vote", "ann", among=SEATS, answer="no")
    game.do("read-votes", among=SEATS)
    assert "{'ann': 'no', 'bob': 'no', 'cy': 'no'}" in said(game)


def test_a_count_stores_the_same_whoever_chose_what():
    stored = set()
    for answers in permutations(["pass", "pass", "fail"]):
        game = sealed("drop", answers)
        stored.add(dumps([game.table, game.entries]))
        game.do("count", among=SEATS)
        assert "{'fail': 1, 'pass': 2}" in said(game)
    assert len(stored) == 1


def test_nobody_adds_to_a_count_twice_or_from_outside():
    game = sealed("drop", ["fail"])
    with pytest.raises(NotNow, match="chosen already"):
        game.do("drop", "ann", among=SEATS, answer="fail")
    with pytest.raises(NotNow, match="other players"):
        game.do("drop", "cy", among=SEATS[:2], answer="fail")


def test_a_count_cannot_be_opened_for_fewer_seats_than_it_was_sealed_among():
    game = sealed("drop", ["fail"])
    with pytest.raises(NotNow, match="waiting for Ann"):
        game.do("count", among=SEATS[:1])


@pytest.mark.parametrize("action", ["vote", "drop"])
def test_undo_drops_the_choices_unseen_and_nothing_else(action):
    game = Parlour()
    game.deal("ann")
    sealed(action, ["yes", "no"], game)
    assert "sealed" in english(game.view().undo)
    view = game.do("undo")
    assert (view.ballots, view.piles["ann"].count, view.announced) == ({}, 1, (view.version,))


def test_taking_back_what_they_were_chosen_for_drops_them():
    game = Parlour()
    game.deal("ann")
    sealed("drop", ["yes"], game)
    assert game.do("take-back", entry=1, confirm=True).ballots == {}
    assert "dropped unseen" in said(game)


def test_a_left_seat_takes_its_named_choice_away_and_leaves_its_share_of_a_count():
    game = sealed("drop", ["yes", "no"], sealed("vote", ["yes", "no"]))
    game.table = vacated(game.table, game.table.parts.seats["ann"])
    ballots = game.view("ann").ballots
    assert (ballots["vote"].chosen, ballots["vote"].answer, ballots["urn"].chosen) == (("bob",), None, ("ann", "bob"))
