"""Random play with a few cards, against every way that they could lie. `SECRET_GAMES=300` is the long form."""

import os
import random
from collections import Counter, defaultdict

import pytest

from companion.engine.rules import hands
from companion.engine.tables import knowledge, undo
from companion.engine.tables.parts import layer_of
from tests.engine.knowledge.onlooker import PILES, Belief, layout_of, make, script, sight
from tests.support.parlour import FACE_DOWN, SEATS, Parlour
from tests.support.twins import Leak

GAMES = int(os.environ.get("SECRET_GAMES", "20"))
VIEWERS = ("", *SEATS)


def check_view(view, belief, found):
    layers = defaultdict(list)
    for key in PILES:
        pile = view.piles[key]
        for card in pile.cards:
            assert belief.chances(key, card.position) == {card.id: 1}, "It shows a card that the viewer can't know."
        for position, pool in enumerate(pile.pools):
            layers[layer_of(pool)].append((key, position))
        if key in FACE_DOWN and pile.count:
            assert pile.odds in (None, belief.chances(key, 0)), f"The odds of {key} are wrong."
            found["no odds" if pile.odds is None else "odds"] += 1
    for layer, sources in view.layers.items():
        if sum(copies.count for source in sources for copies in view.pools[source]) == len(layers[layer]):
            listed = "".join(sorted(c.id * c.count for source in sources for c in view.pools[source]))
            assert belief.heaps(layers[layer]) == {listed}, "It lists faces that the viewer can't count."


def play_against_beliefs(seed, found):
    faces = "aabcd" if seed % 50 == 49 else ("aabc", "abcd")[seed % 2]
    game, beliefs = Parlour(faces, str(seed)), [Belief(viewer, faces) for viewer in VIEWERS]
    for (seat, action, _), args in script(game, random.Random(seed), 10):
        truth = layout_of(game)
        assert sorted("".join(truth.values())) == sorted(faces)
        for belief in beliefs:
            belief.watch(seat, action, args, truth)
            check_view(game.view(belief.viewer), belief, found)


def test_what_each_viewer_is_shown_is_certain_and_its_odds_are_exact():
    found = Counter()
    for seed in range(GAMES):
        play_against_beliefs(seed, found)
    assert found["odds"] > 4 * found["no odds"] > 0


def play_twins(seed):
    """One script on many deals, with other choices. Wherever a viewer has seen the same, its View is the same."""
    moves = [move for move, _ in script(Parlour("aabc"), random.Random(seed), 8)]
    views, twins = {}, 0
    for deal in range(8):
        game, dice, seen = Parlour("aabc", f"{seed} {deal}"), random.Random(deal), dict.fromkeys(VIEWERS, ())
        for move in moves:
            args, truth = make(game, move, dice), layout_of(game)
            for viewer in VIEWERS:
                seen[viewer] += (sight(viewer, *move[:2], args, truth),)
                view, other_truth = views.setdefault((viewer, seen[viewer]), (game.view(viewer), truth))
                if view != game.view(viewer):
                    raise Leak(f"After {move}, the View of {viewer!r} depends on a secret.")
                twins += other_truth != truth
    return twins


def test_tables_that_a_viewer_cannot_tell_apart_give_it_one_view():
    assert sum(play_twins(seed) for seed in range(GAMES // 4)) > 10 * GAMES


def test_undo_and_redo_are_exact():
    for seed in range(GAMES // 2):
        game = Parlour(secret=str(seed))
        before = game.table.parts
        for (_, action, _), _ in script(game, random.Random(seed), 10):
            after, other = game.table.parts, game.copy()
            if action != "undo":
                other.do("undo")
                assert other.table.parts == before
                other.do("redo")
                assert other.table.parts == after
            before = after


def keep_uids(monkeypatch):
    def bring_to_top(draft, hand, faces):
        held = sorted(draft.piles[hand].cards, key=lambda card: card.face not in faces)
        hands.cards.arrange(draft, hand, held)

    monkeypatch.setattr(hands, "_bring_to_top", bring_to_top)


def forget_on_undo(monkeypatch):
    monkeypatch.setattr(undo, "remembering", lambda table, undone: table)


def never_blur(monkeypatch):
    monkeypatch.setattr(knowledge, "_after_mixing", lambda hidden, mixed, fresh: hidden | dict.fromkeys(mixed, fresh))


def test_the_twins_find_a_choice_that_can_be_followed(monkeypatch):
    keep_uids(monkeypatch)
    with pytest.raises(Leak):
        sum(play_twins(seed) for seed in range(40))


@pytest.mark.parametrize("fault", [forget_on_undo, never_blur])
def test_the_beliefs_find_a_fault_that_is_put_in(monkeypatch, fault):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=r"odds of|can't count"):
        [play_against_beliefs(seed, Counter()) for seed in range(100)]
