"""Whether a tap on Arkham's fullest bag, with its long chains of draws, costs more than on its plainest."""

from itertools import count

from benchmarks.harness import Connection, Row, message, side_by_side, started

_GAME, _BAG = "arkham-horror-lcg", "chaos-bag"
_EACH_RUN = 40
_SUPPLY = {
    **{"plus-1": 3, "0": 4, "minus-1": 5, "minus-2": 4, "minus-3": 3, "minus-4": 2, "minus-5": 2},
    **dict.fromkeys(("minus-6", "minus-7", "minus-8", "auto-fail", "elder-sign"), 1),
    **dict.fromkeys(("skull", "cultist", "tablet", "elder-thing"), 4),
    **{"bless": 10, "curse": 10, "frost": 8},
}
"""Every token of the core box, and all the Bless, Curse and Frost: 72."""


class _Bag:
    def __init__(self, server, link, wanted, **choices):
        self.table, self.link, self.wanted, self._ids = server.table(_GAME, **choices), link, wanted, count()
        self.fill()

    def fill(self):
        """Puts back what a test has spent."""
        piles = self.table.view()["piles"]
        inside = [card["id"] for card in piles[_BAG]["cards"]]
        inside += (card["id"] for card in piles[f"{_BAG}--drawn"]["cards"] if card["id"] not in ("bless", "curse"))
        for token, copies in self.wanted.items():
            for _ in range(copies - inside.count(token)):
                self.table.do("add-card", pile=_BAG, card=token)

    def _tap(self, **body):
        body["id"] = f"tap {next(self._ids)}"
        return self.link.time(message("POST", f"{self.table.api}/actions?as=html", body, self.table.key))

    def set_count(self, number):
        """It changes a token's value, so every chance is worked out afresh."""
        return self._tap(action="add", counter="skull-count", by=-1 if number % 2 else 1)

    def draw(self, _):
        self.fill()
        return self._tap(action="draw", pile=_BAG, version=self.table.view()["version"])


def taps():
    with started() as server:
        link = Connection(server)
        plainest = _Bag(server, link, {}, scenario="the-witching-hour", players=4)
        # In the first, three symbols draw again. In the second, one fails with a Curse.
        fullest = {
            "For the Greater Good": _Bag(
                server, link, _SUPPLY, scenario="for-the-greater-good", difficulty="hard", players=4
            ),
            "The Lair of Dagon": _Bag(
                server, link, _SUPPLY, scenario="the-lair-of-dagon", difficulty="hard", players=4
            ),
        }
        for token in ("tablet", "elder-thing"):
            fullest["For the Greater Good"].table.do("confirm", condition=f"{_BAG}--{token}--if-1")
        for name, bag in fullest.items():
            note = "Against 13 tokens, none of which draws again"
            yield Row(
                f"A count's tap on 72 tokens, in {name}",
                3,
                side_by_side(bag.set_count, plainest.set_count, _EACH_RUN),
                note,
            )
            yield Row(f"A draw from 72 tokens, in {name}", 3, side_by_side(bag.draw, plainest.draw, _EACH_RUN), note)
