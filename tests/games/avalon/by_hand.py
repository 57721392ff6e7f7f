"""Avalon's numbers and who sees whom, typed from its rules. It shares nothing with the app or its file."""

from collections import Counter
from itertools import combinations

EVIL_SEATS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
TEAMS = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    **dict.fromkeys((8, 9, 10), (3, 4, 4, 5, 5)),
}
OPTIONAL = ("percival", "morgana", "mordred", "oberon")
SERVANT, MINION = "loyal-servant-of-arthur", "minion-of-mordred"
EVIL = {"assassin", "morgana", "mordred", "oberon", MINION}
EVERY_MIX = [mix for size in range(5) for mix in combinations(OPTIONAL, size)]


def roles(players, mix):
    """None if Evil has too few seats for them."""
    named = ["merlin", "assassin", *mix]
    minions = EVIL_SEATS[players] - len(EVIL.intersection(named))
    return (
        Counter([*named, *[MINION] * minions, *[SERVANT] * (players - len(named) - minions)]) if minions >= 0 else None
    )


def sees(own, other, mix):
    """What a player learns of another at the start, or None."""
    if own == "merlin" and other in EVIL - {"mordred"}:
        return "evil"
    if own == "percival" and other in ("merlin", "morgana"):
        return "merlin-or-morgana" if "morgana" in mix else "merlin"
    return "evil" if {own, other} <= EVIL - {"oberon"} else None


def fails_needed(players, quest):
    return 2 if quest == 4 and players >= 7 else 1
