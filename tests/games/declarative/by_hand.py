"""What a player of a game written as data corrects by hand, besides its cards and counters."""

import random

from tests.support.slips import put_back


def _stored(game, key, default):
    found = game.table.parts.values.get(key)
    return found.value if found else default


def _mend_test(game, before):
    """A bag's last test is counted again as it was set then. The caller puts the counters back afterwards."""
    then = _stored(before, "at-the-draw", None)
    if then and then != _stored(game, "at-the-draw", None):
        put_back(game, before, random.Random(0))
        [bag] = (pile.id for pile in game.table.parts.piles.values() if pile.bag)
        for counter, value in {
            f"{bag}--skill": then["skill"],
            f"{bag}--difficulty": then["difficulty"],
            **then["counts"],
        }.items():
            game.do("set", counter=counter, value=value)
        game.do("recount")
    game.do("choose-tester", player=_stored(before, "tester", 1))
    for condition in _stored(game, "holding", []):
        game.do("confirm", condition=condition.removesuffix("--1"), holds=False)
    for key in ("own-values", "own-values-1"):
        for token in _stored(game, key, {}):
            game.do("set-value", card=token, value="usual")


def mend(game, action, before):
    """The round is set even where it has not moved, and to 0 if play had not begun."""
    if "recount" in game.rules.moves:
        _mend_test(game, before)
    if "ordering" in game.table.parts.values:
        game.press(game.screen().primary, cards=["as:they-are"])
    now, then = (each.table.parts.values.get("states-flood-deck") for each in (game, before))
    if now != then:
        states = [each.value if each else {} for each in (now, then)]
        for tile in sorted(states[0].keys() | states[1].keys()):
            if states[0].get(tile, 0) != states[1].get(tile, 0):
                game.do("set-state", pile="flood-deck", card=tile, state=states[1].get(tile, 0))
    if action == "next":
        track, begun = before.table.parts.tracks["round"], any(entry.line.action == "next" for entry in before.entries)
        game.do("set-track", track="round", at=track.at, lap=track.lap if begun else 0)
