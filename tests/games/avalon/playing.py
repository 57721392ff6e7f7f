"""Avalon at a table with no server."""

from tests.games.avalon.by_hand import EVIL
from tests.support.sitting import Sitting


class Avalon(Sitting):
    def __init__(self, players=5, secret="secret", **choices):
        super().__init__("avalon", {"players": players, **choices}, secret=secret)
        self.seats = [f"player-{n}" for n in range(1, players + 1)]
        self.roles = {seat: self.view(seat).hand[0].id for seat in self.seats}
        self.evil = [seat for seat in self.seats if self.roles[seat] in EVIL]
        self.good = [seat for seat in self.seats if seat not in self.evil]

    def seat_of(self, role):
        return next(seat for seat in self.seats if self.roles[seat] == role)

    def holders(self, marker):
        found = self.view().values.get(f"marker--{marker}")
        return found.value if found else []

    def after(self, seat, steps=1):
        return self.seats[(self.seats.index(seat) + steps) % len(self.seats)]

    def score(self):
        return tuple(map(self.view().count, ("successes", "failures", "rejections")))

    def vote_on(self, team, approving):
        self.do("choose", **dict.fromkeys(team, True))
        for n, seat in enumerate(self.seats):
            self.do("vote", seat, answer="approve" if n < approving else "reject")
        return self.do("next")

    def play_cards(self, team, fails):
        self.do("next")
        for n, seat in enumerate(team):
            self.do("vote", seat, answer="fail" if n < fails else "success")
        return self.do("next")

    def quest(self, size, fails=0):
        """A whole round, with Evil's players first on the team."""
        team = [*self.evil, *self.good][:size]
        self.do("next")
        self.vote_on(team, len(self.seats))
        return self.play_cards(team, fails)
