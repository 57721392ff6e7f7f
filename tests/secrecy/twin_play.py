"""Plays one game on many tables at once, each with other luck and other secret choices from its first deal on.

A table stays a viewer's twin for as long as the witness says that this viewer has seen the same at both.
"""

import random
from dataclasses import dataclass, field
from functools import cache

from companion.engine.dice import Dice
from companion.engine.rules import play
from companion.engine.rules.arguments import Ask
from companion.engine.rules.draft import Draft
from tests.secrecy.witness import EVERYONE, faces
from tests.support.random_play import CORRECTIONS, answered, attempt, buttons_of
from tests.support.sitting import Sitting
from tests.support.twins import Leak

SEALING = ("vote", "pick")
_OLDEST_KEPT, _NEWEST_KEPT = 3, 2


class QuickSitting(Sitting):
    """Many are played at once, so nothing goes through its stored form, and no View is made unasked."""

    def do(self, action, seat="", **args):
        request = play.Request(action, self.table.version, args, seat)
        self.table, entry = play.act(self.rules, self.table, request, lambda version: self.entries[version - 1])
        self.entries.append(entry)


class NearDice(Dice):
    """For the secret "luck#salt". All that is rolled in the open falls as for "luck", and a shuffle falls nearly so."""

    def __init__(self, secret, *purpose):
        luck, _, self.salt = secret.partition("#")
        self.purpose = purpose
        super().__init__(luck, *purpose)

    def shuffled(self, items):
        order, dice = super().shuffled(items), random.Random(f"{self.salt} {self.purpose}")
        for _ in range(dice.choice([0, 1, 1, 2]) if self.salt and len(order) > 1 else 0):
            first, second = dice.sample(range(len(order)), 2)
            order[first], order[second] = order[second], order[first]
        return order


def load_dice(monkeypatch):
    monkeypatch.setattr(Draft, "dice", lambda draft, *purpose: NearDice(draft.table.secret, *purpose))


@dataclass
class World:
    game: Sitting
    viewers: list[str]
    """Those who can't tell it from the first table."""
    moves: list = field(default_factory=list)
    sealed: dict = field(default_factory=dict)

    def fork(self):
        return World(self.game.copy(), list(self.viewers), list(self.moves), dict(self.sealed))

    @property
    def truth(self):
        table = self.game.table
        return [faces(pile) for pile in table.parts.piles.values()], table.ballots, set(table.parts.clues)


def _told(refusal):
    return "It was done." if refusal is None else f"{type(refusal).__name__} {vars(refusal)!r}"


class TwinPlay:
    def __init__(self, witness, open_table, seed, deals=12):
        """`open_table` makes a Sitting from a table's secret."""
        self.witness, self.dice = witness, random.Random(seed)
        self.pairs = []
        """Each viewer that was compared at two tables that truly differed, with the two as they then stood."""
        self.main, seen = self._opened(open_table, str(seed))
        self._view = cache(lambda version, viewer: self.main.game.view(viewer))
        self.twins = []
        for salt in range(deals):
            twin, its = self._opened(open_table, f"{seed}#{salt}")
            self._keep(twin, seen, its, "the deal")
        self.twins.sort(key=lambda twin: (twin.truth == self.main.truth, -len(twin.viewers)))

    def _opened(self, open_table, secret):
        self.witness.sights = []
        game = open_table(secret)
        self.witness.looked_round(game.table)
        viewers = [EVERYONE, *game.table.parts.seats]
        return World(game, viewers), {viewer: self.witness.seen_by(viewer) for viewer in viewers}

    def _act(self, world, seat, action, args):
        """The refusal, or else what each viewer saw."""
        self.witness.sights, self.witness.sealed, before = [], world.sealed, world.game.table
        if refusal := attempt(world.game, seat, action, args):
            return refusal, {}
        if action == "vote":
            world.sealed[seat] = args["answer"]
        world.moves.append((seat, action, args))
        self.witness.acted(before, world.game.table, seat, action, args)
        return None, {viewer: self.witness.seen_by(viewer) for viewer in world.viewers}

    def _keep(self, twin, seen, its, step):
        twin.viewers = [viewer for viewer in twin.viewers if its[viewer] == seen[viewer]]
        for viewer in twin.viewers:
            ours, theirs = self._view(self.main.game.table.version, viewer), twin.game.view(viewer)
            if different := [name for name, value in vars(ours).items() if value != getattr(theirs, name)]:
                raise Leak(f"After {step}, {different} in the View of {viewer or 'the shared screen'} show a secret.")
        if twin.truth != self.main.truth:
            pair = self.main.fork(), twin.fork()
            self.pairs += [(viewer, *pair) for viewer in twin.viewers]
        if twin.viewers:
            self.twins.append(twin)

    def _own_choice(self, world, seat, action, usual):
        """One that the rules allow, and if possible not the usual one."""
        for attempts in range(200):
            args = {}
            while isinstance(refusal := attempt(world.game.copy(), seat, action, args), Ask):
                args = answered(refusal, args, self.dice)
            if refusal is None and (args != usual or attempts > 8):
                return args
        raise Leak(f"Whether {seat} can {action} depends on a secret.")

    def do(self, seat, action, args):
        """The same on every table, but for the secret choices, which differ where they must and sometimes besides."""
        spare = self.dice.choice([self.main, *self.twins]).fork()
        refusal, seen = self._act(self.main, seat, action, args)
        step, twins, self.twins = f"{action} {args} by {seat or 'the shared screen'}", self.twins, []
        for twin in twins:
            if seat in twin.viewers:
                other, its = self._act(twin, seat, action, args)
                if _told(other) != _told(refusal):
                    raise Leak(f"The answer to {step} shows a secret: {_told(refusal)}, or {_told(other)}")
            elif not refusal:
                its = self._choose_again(twin, seat, action, args)
            if refusal:
                self.twins.append(twin)
            else:
                self._keep(twin, seen, its, step)
        if action in SEALING and not refusal:
            self._keep(
                spare, seen, self._act(spare, seat, action, self._own_choice(spare, seat, action, args))[1], step
            )
        different = [twin for twin in self.twins if twin.truth != self.main.truth or twin.moves == self.main.moves]
        self.twins = different[:_OLDEST_KEPT] + different[_OLDEST_KEPT:][-_NEWEST_KEPT:]
        return refusal

    def _choose_again(self, twin, seat, action, args):
        self.witness.sealed = twin.sealed
        refusal, its = self._act(twin, seat, action, args)
        return self._act(twin, seat, action, self._own_choice(twin, seat, action, args))[1] if refusal else its

    def _next_move(self):
        game, dice = self.main.game, self.dice
        screen = game.screen()
        if game.view().result:
            return EVERYONE, "undo", {}
        if dice.random() < 0.03 and game.table.version:
            return EVERYONE, "take-back", {"entry": dice.randint(max(1, game.table.version - 12), game.table.version)}
        if dice.random() < 0.12:
            return EVERYONE, dice.choice(CORRECTIONS), {}
        if game.view().proposal:
            return EVERYONE, *dice.choice([("play-on", {}), ("finish", {"outcome": "win"})])
        due = dice.sample(screen.waiting, len(screen.waiting))
        own = ([(seat, button) for button in buttons_of(game.screen(seat).secrets)] for seat in due)
        offers = next(filter(None, own), [])
        shared = screen.primary if dice.random() < 0.8 and any(buttons_of(screen.primary)) else screen
        offers = offers or [(EVERYONE, button) for button in buttons_of(shared)]
        seat, button = dice.choice(offers) if offers else (EVERYONE, None)
        return (seat, button.action, dict(button.args)) if button else (EVERYONE, "undo", {})

    def play(self, steps):
        for _ in range(steps):
            if not self.twins:
                break
            self.witness.sealed = self.main.sealed
            seat, action, given = self._next_move()
            args = given
            while isinstance(refusal := self.do(seat, action, args), Ask):
                args = self._good_answer(seat, action, refusal, args)
        return self

    def _good_answer(self, seat, action, ask, args):
        """One that is accepted, if that can be found: few random teams have the right size."""
        self.witness.sealed = self.main.sealed
        for _ in range(20):
            found = answered(ask, args, self.dice)
            refusal = attempt(self.main.game.copy(), seat, action, found)
            if refusal is None or isinstance(refusal, Ask):
                break
        return found
