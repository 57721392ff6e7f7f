"""Two groups play the same game. One taps the large button too often, plays on, and then corrects the round."""

import os
import random
from collections import Counter

import pytest

from companion.engine.rules.arguments import Ask
from tests.support.random_play import PLAYED, attempt, buttons_of, carry_out, some_answer, start
from tests.support.slips import NO_PLAY, assert_alike, places, tap, told_of

SEEDS = range(int(os.environ.get("SLIPS", 12)))
WITH_ROUNDS = [name for name in PLAYED if name not in ("arkham-horror-lcg", "avalon")]
CORRECTIONS = ("correct-order", "stop-counting")
"""One names a season, which the groups would name differently. After the other, the large button asks for a number."""


class Group:
    """Its real cards lie in an order that the seed fixes, so both groups read the same ones off them."""

    def __init__(self, game, seed):
        self.game, self.seed, self.asked = game, seed, Counter()

    @property
    def rounds(self):
        return self.game.rules.rounds(self.game.view())

    @property
    def round(self):
        return self.position.round

    @property
    def position(self):
        return self.rounds.position(self.game.view())

    def step(self):
        """False where the game has no further step."""
        action, args = self.rounds.due(self.game.view()), dict(self.rounds.args)
        while isinstance(refusal := attempt(self.game, "", action, args), Ask):
            for field in refusal.fields:
                self.asked[field.name] += 1
                answer = some_answer(field, random.Random(f"{self.seed} {field.name} {self.asked[field.name]}"))
                args[field.name] = [*args.get("cards", []), answer] if field.name == "cards" else answer
        return refusal is None and not self.game.view().proposal

    def named(self):
        return dict(pair for entry in self.game.entries for pair in entry.named)

    def whole_round(self):
        goal = self.round + 1, self.position.step
        for _ in range(12):
            if not self.step():
                return False
            if self.position == goal:
                return True
        return False


def play(groups, dice):
    """Something that really happens: a counter, or a button that is no step. It names no real card.

    After the slip it shuffles none either: cards that were really shuffled in can't be put back in order.
    """
    sound, trial = groups[0], groups[0].game.copy()
    screen = trial.screen()
    buttons = [
        button for button in buttons_of(screen) if button.action not in (*NO_PLAY, *CORRECTIONS, *sound.rounds.steps)
    ]
    if dice.random() < 0.4 or not buttons:
        tap(trial, dice)
    else:
        button = screen.primary if screen.primary in buttons else dice.choice(buttons)
        carry_out(trial, "", button.action, dict(button.args), dice)
    entry = trial.entries[-1] if trial.table.version > sound.game.table.version else None
    if entry is None or entry.named or "cards" in entry.given or trial.view().proposal:
        return
    copies = [group.game.copy() for group in groups]
    if any(attempt(copy, "", entry.line.action, entry.given) for copy in copies):
        return
    if not any(copy.entries[-1].named or (copy.entries[-1].shuffles and groups[1:]) for copy in copies):
        for group, copy in zip(groups, copies, strict=True):
            group.game = copy


def play_on(groups, dice, steps):
    for _ in range(steps):
        for _ in range(dice.randint(0, 3)):
            play(groups, dice)
        if not all(group.step() for group in groups):
            return False
    return True


def corrected(game, wanted, slip):
    """Gives the taps: the header, and one answer to each question."""
    args, taps, steps = {}, 1, game.rules.rounds(game.view()).steps

    def play_since_the_slip(version):
        between = game.entries[min(version, slip) - 1 : max(version, slip)]
        return sum(entry.line.action not in steps for entry in between), abs(version - slip)

    while isinstance(refusal := attempt(game, "", "correct-round", args), Ask):
        (field,) = refusal.fields
        offered = [answer.value for answer in field.answers]
        args[field.name] = {"round": wanted, "confirm": True}.get(field.name) or min(offered, key=play_since_the_slip)
        taps += 1
    assert refusal is None, refusal
    return taps


def state_of(game):
    """Where the round stands, the counters, every pile's faces, and what the screen says to do."""
    parts, screen = game.table.parts, game.screen()
    piles = {
        key: [card.face if (card.seen and pile.face_up) or pile.naming == "dealt" else "?" for card in pile.cards]
        for key, pile in parts.piles.items()
    }
    return piles, parts.counters, parts.tracks, screen.headline, screen.title


def assert_same_table(mended, sound, why):
    """A shuffle that now takes other cards than it did falls afresh, so that what was seen of it tells nothing."""
    assert mended.screen().headline == sound.screen().headline, why
    if not any(each.salted for entry in mended.entries for each in entry.shuffles):
        assert state_of(mended) == state_of(sound), why
        if places(mended.table).keys() == places(sound.table).keys():
            assert_alike(mended, told_of(sound, mended), why, steps=1)


def slipped(name, seed, whole):
    """Both groups after the slip and some real rounds, and the slip's version. None if the game ended first."""
    game, dice = start(name, seed, may_sit=False)
    if "skip-draft" in game.rules.moves:
        game.do("skip-draft")
    sound = Group(game, seed)
    if sound.rounds is None or not (sound.step() and play_on([sound], dice, dice.choice([0, 1, 2, 4]))):
        return None
    for _ in range(dice.randint(0, 2)):
        play([sound], dice)
    other = Group(sound.game.copy(), seed)
    other.asked, slip = sound.asked.copy(), sound.game.table.version + 1
    if not (other.whole_round() if whole else other.step()) or (other.asked - sound.asked).keys() - {"cards"}:
        return None
    if not play_on([sound, other], dice, dice.randint(1, 4)):
        return None
    play([sound, other], dice)
    is_ahead = other.asked >= sound.asked and (other.round == sound.round + 1 or not whole)
    return (sound, other, slip) if is_ahead and sound.named().items() <= other.named().items() else None


@pytest.mark.parametrize("whole", [False, True], ids=["a-step", "a-round"])
@pytest.mark.parametrize("name", WITH_ROUNDS)
def test_correcting_the_round_gives_the_table_of_a_group_that_never_slipped(name, whole):
    mended = 0
    for seed in SEEDS:
        if (found := slipped(name, seed, whole)) is None:
            continue
        sound, other, slip = found
        game, before = other.game, other.game.table.parts
        offers = [answer.value for answer in attempt(game, "", "correct-round", {}).fields[0].answers]
        assert corrected(game, "step" if "step" in offers and not whole else sound.round, slip) <= 5
        after = game.table.parts
        game.do("undo")
        assert game.table.parts == before
        game.do("redo")
        assert game.table.parts == after
        assert_same_table(game, sound.game, f"seed {seed}")
        mended += 1
    assert mended >= len(SEEDS) / 4
