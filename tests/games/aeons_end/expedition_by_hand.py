"""The Expedition's rules, written out apart from the game's files and from the campaign's code."""

from collections import Counter
from pathlib import Path

from tests.games.aeons_end.by_hand import BASICS_DEALT, BOXES, MAGES, NEMESES, STANDALONE, SUPPLY, in_boxes, slug


def _read():
    battles, fifth, treasures, upgraded = {}, set(), {}, {}
    by_name = {(thing.box, thing.name): key for key, thing in NEMESES.items()}
    for line in Path(__file__).with_name("expedition.txt").read_text(encoding="utf-8").splitlines():
        match line.split("|"):
            case ["box", name]:
                box = "base" if name == "Aeon's End" else slug(name)
            case ["nemesis", name, battle, is_fifth]:
                battles[by_name[box, name]] = int(battle)
                fifth.update([by_name[box, name]] if is_fifth == "1" else [])
            case ["treasures", *counts]:
                treasures[box] = Counter(dict(enumerate(map(int, counts), 1)))
            case ["upgraded", tier, *counts]:
                upgraded[box, int(tier)] = Counter(
                    dict(zip(("attack", "minion", "power"), map(int, counts), strict=True))
                )
    return battles, fifth, treasures, upgraded


BATTLE_OF, FIGHT_FIVE, TREASURES, UPGRADED_IN = _read()
PILES = {4: (1, 2, 3, 4), 8: (1, 1, 2, 2, 3, 3, 4, 4), 5: (1, 2, 3, 4, 5)}
"""By an Expedition's length, the pile of each battle."""
FOUND = {1: 5, 2: 3, 3: 5}
"""By level, the treasures for finishing that pile."""
MARKET = Counter(gem=3, relic=2, spell=4)
UPGRADED = {1: (0, 0, 0), 2: (1, 3, 3), 3: (2, 4, 5), 4: (3, 5, 7)}
WITH_UPGRADED = {
    "the-new-age",
    "outcasts",
    "legacy-of-gravehold",
    "past-and-future",
    "the-descent",
    "beyond-the-breach",
}


def tiers(pile, players):
    """For each tier, its upgraded cards and its basic ones."""
    both = zip(UPGRADED[pile], BASICS_DEALT[players], strict=True)
    return [(min(upgraded, size), max(size - upgraded, 0)) for upgraded, size in both]


def upgraded(choices, tier):
    """By kind, the upgraded cards that a tier is picked from. None if no whole set of them is known."""
    boxes = [box for box in choices["expansions"] if (box, 1) in UPGRADED_IN]
    home = STANDALONE[BOXES[NEMESES[choices["nemesis"]].box].numbers[0]]
    if not set(boxes) & set(STANDALONE.values()):
        return None
    boxes = [home] if home in boxes and not choices["mixed_basics"] else boxes
    return sum((UPGRADED_IN.get((box, tier), Counter()) for box in boxes), Counter())


def pile_of(number, boxes, banned=()):
    fitting = FIGHT_FIVE if number == 5 else {key for key, battle in BATTLE_OF.items() if battle == number}
    return (in_boxes(NEMESES, boxes) & fitting) - set(banned)


def kinds(cards):
    return Counter(SUPPLY[key].kind for key in cards)


def _has_nemeses(piles, boxes, taken):
    """A different one for each pile. Only the fifth overlaps the others, so it is tried first."""
    if 5 in piles:
        return any(_has_nemeses(piles[:-1], boxes, {*taken, key}) for key in pile_of(5, boxes, taken))
    return all(len(pile_of(pile, boxes, taken)) >= piles.count(pile) for pile in piles)


def can_fill(boxes, length, first, nemesis):
    """With no bans, from battle `first` against that nemesis."""
    supply = Counter(kind for kind, _ in {(SUPPLY[key].kind, SUPPLY[key].name) for key in in_boxes(SUPPLY, boxes)})
    treasures = sum((TREASURES.get(box, Counter()) for box in boxes), Counter())
    return (
        _has_nemeses(PILES[length][first:], boxes, {nemesis})
        and len({MAGES[key].name for key in in_boxes(MAGES, boxes)}) >= 4
        and all(supply[kind] >= count + length - 1 for kind, count in MARKET.items())
        and all(treasures[level] >= count for level, count in FOUND.items())
    )


class Referee:
    """Follows one Expedition, and asserts each rule. `level_of` and `box_of` tell of a treasure."""

    def __init__(self, boxes, length, first, big_pockets, banned, level_of, box_of):
        self.boxes, self.piles, self.big_pockets, self.banned = boxes, PILES[length], big_pockets, set(banned)
        self.level_of, self.box_of = level_of, box_of
        self.battle, self.losses, self.score = first, 0, 0
        self.beaten, self.banished, self.facing = [], set(), None
        self.mages, self.supply, self.treasures = set(), set(), set()
        self.due = Counter(mage=4) + MARKET
        for number in range(1, first):
            self.due += self._for_winning(number)

    @property
    def pile(self):
        return self.piles[self.battle - 1]

    @property
    def is_over(self):
        return self.battle > len(self.piles)

    def _for_winning(self, number):
        pile, ends_pile = self.piles[number - 1], self.piles[number] != self.piles[number - 1]
        return Counter(gem=1, relic=1, spell=1) + Counter({pile: FOUND.get(pile, 0) if ends_pile else 0})

    def _left(self, kind):
        """How many more of a kind could be drawn."""
        if kind in FOUND:
            gone = {
                key
                for key in self.treasures | self.banned
                if self.level_of(key) == kind and self.box_of(key) in self.boxes
            }
            return sum(TREASURES.get(box, Counter())[kind] for box in self.boxes) - len(gone)
        things, held = (MAGES, self.mages) if kind == "mage" else (SUPPLY, self.supply)
        free = in_boxes(things, self.boxes) - self.banned - self.banished
        return len({things[key].name for key in free if things[key].kind == kind} - {things[key].name for key in held})

    def see_barracks(self, mages, supply, treasures):
        new = (set(mages) - self.mages, set(supply) - self.supply, set(treasures) - self.treasures)
        assert self.mages <= set(mages) and self.supply <= set(supply) and self.treasures <= set(treasures)
        gained = Counter(mage=len(new[0])) + kinds(new[1]) + Counter(map(self.level_of, new[2]))
        assert gained == +Counter({kind: min(count, self._left(kind)) for kind, count in self.due.items()})
        assert new[0] <= in_boxes(MAGES, self.boxes) and new[1] <= in_boxes(SUPPLY, self.boxes) - self.banished
        assert {self.box_of(key) for key in new[2]} <= set(self.boxes)
        assert not set().union(*new) & self.banned
        self.mages, self.supply, self.treasures, self.due = set(mages), set(supply), set(treasures), Counter()

    def see_setup(self, choices):
        players, pile, nemesis = choices["players"], self.pile, choices["nemesis"]
        assert choices["battle"] == f"{self.battle}-of-{len(self.piles)}"
        assert nemesis in pile_of(pile, self.boxes, self.banned) - set(self.beaten)
        assert self.facing in (None, nemesis)
        assert len(set(choices["mages"]) & self.mages) == len(choices["mages"]) == players
        assert kinds(set(choices["market"]) & self.supply) == MARKET and len(choices["market"]) == 9
        group = [choices["level_2_treasure"]] if choices["level_2_treasure"] else []
        for level, taken, count in (
            (1, choices["level_1_treasure"], players),
            (2, group, 1),
            (3, choices["level_3_treasure"], players),
        ):
            assert [self.level_of(key) for key in set(taken) & self.treasures] == [level] * len(taken)
            assert len(taken) == (count if pile > level else 0)
        if not self.big_pockets:
            self.banished |= self.supply - set(choices["market"])
            self.supply = set(choices["market"])
        self.facing = nemesis

    def help_on_offer(self):
        levels = [level for level in FOUND if level < self.pile]
        return [kind for kind in ("gem", "relic", "spell", "mage", *levels) if self._left(kind)]

    def lose(self, kind):
        self.losses += 1
        self.due = Counter([kind] if kind else [])

    def win(self):
        self.score += {0: 6, 1: 4, 2: 2}.get(self.losses, 0)
        self.due = self._for_winning(self.battle) if self.battle < len(self.piles) else Counter()
        self.beaten.append(self.facing)
        self.battle, self.losses, self.facing = self.battle + 1, 0, None
