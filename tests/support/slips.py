"""A slip at a table, and the two ways to mend it: from the log, and by putting the parts back by hand."""

import importlib.util
import random
from dataclasses import replace
from difflib import unified_diff
from pprint import pformat

from companion.catalog import builtin
from tests.support.every_field import to_json
from tests.support.random_play import attempt, buttons_of, carry_out, seats_of, start

NO_PLAY = ("finish", "play-on", "reconsider", "undo", "redo")


def step(game, dice):
    """Presses the large button, with every seat's Order or the like sealed first. False if the game is at its end."""
    for seat in seats_of(game)[1:]:
        waiting = game.screen(seat).primary
        if waiting and waiting != game.screen().primary and waiting.action not in NO_PLAY:
            carry_out(game, seat, waiting.action, dict(waiting.args), dice)
    for seat in game.screen().waiting:
        if choices := list(buttons_of(game.screen(seat).secrets[:1])):
            choice = dice.choice(choices)
            carry_out(game, seat, choice.action, dict(choice.args), dice)
    primary = game.screen().primary
    if primary is None or primary.action in (*NO_PLAY, ""):
        return False
    # Boxes that are ticked at random seldom make a team of the right size.
    tries = 50 if primary.action == "choose" else 1
    return any(carry_out(game, "", primary.action, dict(primary.args), dice)[1] is None for _ in range(tries))


def tap(game, dice):
    """Taps some counter that the screen shows. Gives the arguments, or None if it was refused."""
    shown = to_json(game.screen())
    counters = [key for key in game.table.parts.counters if f'"counter":"{key}"' in shown]
    args = {"counter": dice.choice(counters), "by": dice.choice([-1, 1, 1, 2])} if counters else None
    return args if args and attempt(game, "", "add", args) is None else None


def press_any(game, dice):
    """Presses some button of the shared screen. Gives the action and its whole arguments, or None."""
    screen = game.screen()
    buttons = [button for button in buttons_of(screen) if button.action not in NO_PLAY]
    if not buttons:
        return None
    button = screen.primary if screen.primary in buttons and dice.random() < 0.5 else dice.choice(buttons)
    args, refusal = carry_out(game, "", button.action, dict(button.args), dice)
    return None if refusal else (button.action, args)


def under_way(name, seed, may_sit=True):
    """A table some way into an ordinary game, and the dice to go on with."""
    game, dice = start(name, seed, may_sit)
    for _ in range(dice.choice([0, 1, 2, 4, 7, 12, 20, 40])):
        before = game.copy()
        tap(game, dice) if dice.random() < 0.3 else step(game, dice)
        if game.view().proposal:
            return before, dice
    return game, dice


def slip(game, dice):
    """Does one thing by mistake: the next step, any button, or a counter tap. Gives the action, or None."""
    version = game.table.version
    has_counters = '"counter":' in to_json(game.screen())
    tap(game, dice) if dice.random() < 0.25 and has_counters else press_any(game, dice)
    return game.entries[-1].line.action if game.table.version > version else None


def places(table):
    return {card.uid: (pile.id, at) for pile in table.parts.piles.values() for at, card in enumerate(pile.cards)}


def folder_of(name):
    """Where a game's tests are."""
    return "games.declarative" if name == "own" or builtin.is_data(name) else f"games.{name.replace('-', '_')}"


def own_corrections(name):
    """A game's `by_hand.mend(game, action, before)` presses its own corrections, for what is in no pile or counter."""
    module = f"tests.{folder_of(name)}.by_hand"
    if importlib.util.find_spec(module.rpartition(".")[0]) and importlib.util.find_spec(module):
        return importlib.import_module(module).mend
    return lambda game, action, before: None


def put_back(game, before, dice):
    """Moves the cards and sets the counters and tracks to where they were, in any order that the table accepts."""
    wanted = before.table.parts

    def cards():
        for pile in wanted.piles.values():
            for at, card in enumerate(pile.cards):
                source, position = places(game.table)[card.uid]
                if (source, position) != (pile.id, at):
                    move = {"pile": source, "position": position, "to": pile.id, "at": at}
                    assert carry_out(game, "", "move", move, dice)[1] is None

    def counters():
        for key in dice.sample(list(wanted.counters), len(wanted.counters)):
            if game.table.parts.counters[key].value != wanted.counters[key].value:
                attempt(game, "", "set", {"counter": key, "value": wanted.counters[key].value})

    def tracks():
        for key, track in wanted.tracks.items():
            if game.table.parts.tracks[key] != track:
                game.do("set-track", track=key, at=track.at, lap=track.lap)

    for job in (*dice.sample([cards, counters, tracks], 3), counters, counters):
        job()
    assert (game.table.parts.counters, game.table.parts.tracks) == (wanted.counters, wanted.tracks)
    assert places(game.table) == places(before.table)


def told_of(game, other):
    """A copy that knows each card that `other` has seen: no mending takes knowledge back."""
    known = {card.uid: card for pile in other.table.parts.piles.values() for card in pile.cards}

    def as_known(card):
        """Two tables that made tokens at different times may have given one uid to different tokens."""
        theirs = known.get(card.uid, card)
        return card if card.seen and theirs.face != card.face else theirs

    piles = {key: replace(pile, cards=tuple(map(as_known, pile.cards))) for key, pile in game.table.parts.piles.items()}
    told = game.copy()
    parts = replace(game.table.parts, piles=piles)
    luck = {name: getattr(other.table, name) for name in ("glimpsed", "undone_shuffles", "remixed", "next_uid")}
    told.table = replace(game.table, parts=parts, **luck)
    return told


def looks(game):
    """Each viewer's panels, next step and proposal, with the counters that the panels name."""
    return [(game.screen(seat), game.view(seat).proposal, game.view(seat).counters) for seat in seats_of(game)]


def assert_alike(mended, sound, why, steps=8):
    """Now, and at each step of the next round or more."""
    for n in range(steps):
        ours, theirs = looks(mended), looks(sound)
        if ours != theirs:
            lines = unified_diff(*(pformat(each).splitlines() for each in (theirs, ours)), "sound", "mended", n=1)
            raise AssertionError("\n".join((f"{n} steps after mending {why}:", *lines)))
        went_on = [step(game, random.Random(n)) for game in (mended, sound)]
        assert went_on[0] == went_on[1], f"step {n} after mending {why}"
