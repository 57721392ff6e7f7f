"""Who knows which card, as cards are dealt, kept, passed, peeked at and shown, and as that is undone."""

from collections import Counter
from fractions import Fraction

import pytest

from companion.engine.errors import NotNow
from companion.engine.messages import english
from companion.engine.rules.arguments import Ask
from companion.engine.tables.seating import vacated
from tests.support.parlour import SEATS, Parlour


def last_line(game, seat=""):
    return english(game.view(seat).log[-1].text)


def is_announced(game):
    return game.table.version in game.view().announced


def test_only_its_owner_sees_a_hand():
    game = Parlour()
    game.deal("ann", 2)
    assert [card.id for card in game.view("ann").hand] == game.faces("ann")
    for other in ("", "bob"):
        view = game.view(other)
        assert (view.hand, view.piles["ann"].cards, view.piles["ann"].count) == ((), (), 2)


def test_odds_leave_out_what_only_this_viewer_holds():
    game = Parlour("abcd")
    game.deal("ann")
    assert game.view("ann").piles["deck"].odds == dict.fromkeys(game.faces("deck"), Fraction(1, 3))
    assert game.view("bob").piles["deck"].odds == dict.fromkeys("abcd", Fraction(1, 4))


def test_whoever_passed_a_hand_knows_its_cards_but_not_which_was_kept():
    game = Parlour("abcdef")
    game.deal("ann", 3)
    held = game.faces("ann")
    game.do("pass", targets={"ann": "bob"})
    assert game.known("bob", "ann") == held
    game.choose("bob", held[1], "aside")
    assert game.known("aside", "bob") == [held[1]]
    assert game.known("aside", "ann") == game.known("bob", "ann") == []
    assert game.view("ann").piles["aside"].odds == dict.fromkeys(held, Fraction(1, 3))
    assert game.view("ann").piles["deck"].odds == dict.fromkeys(game.faces("deck"), Fraction(1, 3))


def test_nobody_chooses_from_another_hand_or_learns_by_trying():
    game = Parlour("abcd")
    game.deal("ann", 2)
    for seat in ("", "bob"):
        for face in "abcd":
            with pytest.raises(NotNow, match="Only the player"):
                game.do("choose", seat, pile="ann", faces=[face], to="aside")


def test_seats_choose_at_once_and_no_choice_is_kept_as_an_argument():
    game = Parlour("abcd")
    game.deal("ann", 2)
    game.deal("bob", 2)
    for seat in ("ann", "bob"):
        game.do("choose", seat, version=2, pile=seat, faces=game.faces(seat)[:1], to="aside")
        assert game.entries[-1].given is None
    assert len(game.faces("aside")) == 2


def test_a_shuffle_ends_what_a_peek_showed():
    game = Parlour()
    game.do("look", seats=["cy"], pile="deck", count=2)
    assert (game.known("deck", "cy"), game.known("deck", "ann")) == (game.faces("deck")[:2], [])
    game.do("shuffle", pile="deck")
    assert game.known("deck", "cy") == []
    assert game.view("cy").piles["deck"].odds == {"a": Fraction(2, 5), **dict.fromkeys("bcd", Fraction(1, 5))}


@pytest.mark.parametrize("how", [{"action": "undo"}, {"action": "take-back", "entry": 1, "confirm": True}])
def test_a_deal_that_is_taken_back_stays_known_and_every_phone_is_told(how):
    game = Parlour()
    game.deal("ann", 2)
    held = game.faces("ann")
    assert not is_announced(game)
    game.do(**how)
    assert game.view("ann").hand == ()
    assert (game.known("deck", "ann"), game.known("deck", "bob")) == (held, [])
    assert is_announced(game)
    assert "still knows" in last_line(game)


def test_taking_a_line_back_tries_nothing_again_and_keeps_tallies():
    game = Parlour()
    game.deal("ann")
    game.do("add", counter="score", by=2)
    game.deal("bob")
    game.do("take-back", entry=1, confirm=True)
    assert (game.faces("ann"), game.faces("bob"), game.view().count("score")) == ([], [], 2)
    assert game.known("deck", "bob") == game.faces("deck")[1:2]


def test_taking_a_tally_back_leaves_all_later_play():
    game = Parlour()
    game.do("add", counter="score", by=2)
    game.deal("ann", 2)
    game.choose("ann", game.faces("ann")[0], "aside")
    piles = game.table.parts.piles
    game.do("take-back", entry=1, confirm=True)
    assert (game.table.parts.piles, game.view().count("score")) == (piles, 0)


@pytest.mark.parametrize(
    ("action", "args", "viewer"), [("peek", {}, ""), ("move", {"to": "open"}, ""), ("move", {"to": "bob"}, "bob")]
)
def test_a_correction_asks_before_it_shows_a_card_and_then_tells_every_phone(action, args, viewer):
    game = Parlour()
    game.deal("ann")
    (held,) = game.faces("ann")
    with pytest.raises(Ask, match="will see this card"):
        game.do(action, pile="ann", **args)
    game.do(action, pile="ann", confirm=True, **args)
    assert game.known(args.get("to", "ann"), viewer) == [held]
    assert is_announced(game)


def test_the_end_shows_every_hand_and_undoing_it_tells_every_phone():
    game = Parlour()
    for seat in SEATS:
        game.deal(seat)
    game.do("finish", outcome="win")
    assert [game.known(seat) for seat in SEATS] == [game.faces(seat) for seat in SEATS]
    assert game.known("deck") == []
    game.do("undo")
    assert is_announced(game)
    assert [game.known(seat) for seat in SEATS] == [game.faces(seat) for seat in SEATS]


def test_a_clue_is_its_seats_alone_and_ends_the_odds_that_it_bears_on():
    game = Parlour("abcd")
    game.deal("bob")
    game.do("tell", to="ann", about="bob", face=game.faces("bob")[0])
    assert [game.view(seat).knows for seat in ("", *SEATS)] == [{}, {"bob": game.faces("bob")[0]}, {}, {}]
    assert game.view("ann").piles["deck"].odds is None
    game.do("gather", source="bob")
    assert game.view("ann").piles["deck"].odds == dict.fromkeys("abcd", Fraction(1, 4))


def test_a_seat_that_is_left_keeps_its_hand_and_clues():
    game = Parlour()
    game.deal("ann", 2)
    game.do("tell", to="ann", about="bob", face="a")
    before = game.view("ann")
    game.table = vacated(game.table, game.table.parts.seats["ann"])
    assert (game.view("ann").hand, game.view("ann").knows) == (before.hand, {"bob": "no-a"})


def test_a_card_can_be_shown_and_stay_in_the_hand():
    game = Parlour("abcd")
    game.deal("ann", 3)
    held = game.faces("ann")
    game.choose("ann", held[2], "ann", shown=True)
    assert (game.known("ann"), Counter(game.faces("ann"))) == ([held[2]], Counter(held))
