"""Whatever could show an Avalon role out of turn is refused, or else shown on every phone."""

import re

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.rules import play
from tests.games.avalon.playing import Avalon
from tests.secrecy.served import served
from tests.secrecy.twin_play import World

ROLE = "role--of--player-2"


def with_the_lady_used():
    """Gives the game, and the seat that has just learned another's side."""
    game = Avalon(lady_of_the_lake=True)
    game.quest(2)
    game.quest(3)
    (holder,) = game.holders("lady")
    game.do("next")
    game.do("choose", player=game.after(holder))
    assert game.after(holder) in game.do("next", holder).knows
    return game, holder


@pytest.mark.parametrize("action", ["undo", "take-back"])
def test_the_lady_cannot_be_used_twice_unannounced(action):
    game, _ = with_the_lady_used()
    args = {"entry": game.table.version - 1, "confirm": True} if action == "take-back" else {}
    assert game.do(action, **args).announced == (game.table.version,)


def test_an_announcement_is_not_pushed_aside_by_a_harmless_one():
    game = Avalon()
    game.do("peek", pile=ROLE, confirm=True)
    assert game.do("set", counter="rejections", value=0).announced == (1, 2)


def test_the_round_cannot_be_corrected_by_playing_it_again():
    game, _ = with_the_lady_used()
    with pytest.raises(NotNow):
        game.do("correct-round", round=1)


def test_no_deal_phrase_is_taken():
    game = Avalon()
    with pytest.raises(Invalid, match="no deal phrase"):
        play.open_table(game.rules, game.setup.code, "dealt", "known to all", phrased=True)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([("peek", {"pile": ROLE, "confirm": True})], "Card 1 of Role of Player 2"),
        ([("move", {"pile": ROLE, "to": "role--of--player-1", "at": 0, "confirm": True})], "from Role of Player 2"),
        ([("set", {"counter": "successes", "value": 3})], "corrected from 0 to 3"),
        ([("mark", {"marker": "leader", "player-1": True})], "Corrected."),
        ([("finish", {"winner": "good"}), ("undo", {})], "still knows that secret"),
    ],
)
def test_another_phone_is_still_told_after_play_has_gone_on(tmp_path, moves, words):
    with served(tmp_path / "data", World(Avalon(), [])) as table:
        for action, args in (*moves, ("add", {"counter": "rejections", "by": 1})):
            table.do("player-1", action, args)
        alerts = table.core.frames.view(table.stored, "").announced
        with table.app.test_request_context():
            parts = table.core.frames.page(table.stored, "player-3").parts
        assert alerts == (table.stored.table.version - 1,)
        assert words in "".join(re.findall(r"data-announced>(.*?)</p>", parts["now/now"]))


def test_play_again_deals_from_a_secret_of_its_own(app):
    client, core = app.test_client(), app.extensions["companion"]
    made = client.post("/api/v1/tables", json={"setup": Avalon().setup.code}).json
    auth = {"Authorization": f"Bearer {made['key']}"}
    ending = {"id": "end", "action": "finish", "version": 0, "winner": "good"}
    assert client.post(f"/api/v1/tables/{made['id']}/actions", json=ending, headers=auth).status_code == 200
    client.post(f"/t/{made['id']}/again", headers=auth)
    first = core.tables.get(made["id"]).table
    second = core.tables.get(first.parts.values["next-table"].value).table
    assert second.secret != first.secret
    assert not any(card.seen for pile in second.parts.piles.values() for card in pile.cards)
