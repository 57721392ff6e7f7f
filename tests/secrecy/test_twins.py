"""Tables that differ only in what a viewer may not know give it the same Views and refusals, action after action.

`TWIN_GAMES=100` is the long form.
"""

import os
from dataclasses import replace

import pytest

from companion.engine.errors import NotNow
from companion.engine.rules import ballots, hands
from companion.engine.views import view
from companion.games.declarative.seats import choosing, players
from tests.secrecy.games import avalon, generated
from tests.support.twins import Leak

GAMES = int(os.environ.get("TWIN_GAMES", "0"))


@pytest.mark.parametrize("seed", range(GAMES // 5 or 1))
def test_avalon(witness, seed):
    assert len(avalon(witness, seed, 150 if GAMES else 40).pairs) > 20


@pytest.mark.parametrize("seed", range(GAMES or 2))
def test_a_generated_game(witness, seed):
    assert generated(witness, seed, 80 if GAMES else 30).pairs


def odds_leave_out_every_hand(monkeypatch):
    hidden_from = view.hidden_from

    def leaking(table, cards, seat):
        held = {card.uid for pile in table.parts.piles.values() if pile.owner for card in pile.cards}
        return {uid: "held" if uid in held else pool for uid, pool in hidden_from(table, cards, seat).items()}

    monkeypatch.setattr(view, "hidden_from", leaking)


def everyone_reads_whispers(monkeypatch):
    log_for = view.log_for

    def leaking(table, lines, seat):
        return log_for(table, [line._replace(seat=seat) for line in lines], seat)

    monkeypatch.setattr(view, "log_for", leaking)


def a_kept_card_keeps_its_uid(monkeypatch):
    def leaking(draft, hand, faces):
        hands.cards.arrange(draft, hand, sorted(draft.piles[hand].cards, key=lambda card: card.face not in faces))

    monkeypatch.setattr(hands, "_bring_to_top", leaking)


def a_fail_is_logged_otherwise(monkeypatch):
    seal = ballots.seal_unnamed

    def leaking(draft, ballot_id, among, answer):
        seal(draft, ballot_id, among, answer)
        draft.said += [""] if answer in ("success", "help") else ["Done."]

    monkeypatch.setattr(ballots, "seal_unnamed", leaking)


def merlin_may_not_go_on_a_team(monkeypatch):
    ticked = choosing.ticked

    def leaking(draft, *question):
        chosen = ticked(draft, *question)
        if any(draft.piles[players.role_pile(seat)].cards[0].face == "merlin" for seat in chosen):
            raise NotNow("Not that team.")
        return chosen

    monkeypatch.setattr(choosing, "ticked", leaking)


def clues_name_the_role(monkeypatch):
    tell = hands.tell

    def leaking(draft, clues, about=()):
        roles = {seat: draft.piles[players.role_pile(seat)].cards[0].face for seat in draft.seats}
        tell(draft, [replace(clue, text=roles[clue.about]) for clue in clues], about)

    monkeypatch.setattr(hands, "tell", leaking)


@pytest.mark.parametrize(
    ("game", "leak", "steps"),
    [
        (generated, odds_leave_out_every_hand, 0),
        *[(generated, a_kept_card_keeps_its_uid, 40)] * bool(GAMES),
        (avalon, everyone_reads_whispers, 10),
        (avalon, a_fail_is_logged_otherwise, 30),
        (avalon, merlin_may_not_go_on_a_team, 10),
        (avalon, clues_name_the_role, 0),
    ],
)
def test_the_twins_find_a_leak_that_is_put_in(monkeypatch, witness, game, leak, steps):
    leak(monkeypatch)
    with pytest.raises(Leak):
        [game(witness, seed, steps) for seed in range(12)]
