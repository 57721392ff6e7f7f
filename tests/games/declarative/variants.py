from tests.support.random_play import MANY_PILES
from tests.support.variants import Variant

_FRIEND_AND_FOE = {"expansions": ["legacy-of-gravehold", "the-descent"], "friend_and_foe": True}
_TOKENS = ("cultist", "tablet", *["bless", "curse"] * 6, "frost", "frost")
_ADDED = (
    *(("add-card", {"pile": "chaos-bag", "card": token}) for token in _TOKENS),
    ("press", {"button": "take-one-out", "card": "elder-sign"}),
)

VARIANTS = {
    "example": Variant({"players": 4, "wreckers": True}, game="own"),
    "five-piles": Variant({"players": 4}, game="own", content=MANY_PILES.id),
    "three-piles": Variant({"players": 2}, game="own", content=MANY_PILES.id),
    "heroic": Variant({"players": 4, "epidemics": 6}, game="pandemic"),
    "novice": Variant({"players": 4, "difficulty": "novice"}, game="forbidden-island"),
    "ten": Variant({"players": 10, "morgana": True, "lady_of_the_lake": True}, seat="player-1", game="avalon"),
    "five": Variant({"players": 5, "targeting": True}, seat="player-2", game="avalon"),
    "four": Variant({"players": 4, "difficulty": "beginner"}, game="aeons-end"),
    "longest-names": Variant(
        {"players": 4, "paired_turns": True, "nemesis": "paradox-of-myth-and-bone", **_FRIEND_AND_FOE}, game="aeons-end"
    ),
    "no-dial": Variant({"players": 3, "nemesis": "the-coven", **_FRIEND_AND_FOE}, "tracked", game="aeons-end"),
    "three-counts": Variant({"players": 4, "scenario": "the-untamed-wilds"}, opening=_ADDED, game="arkham-horror-lcg"),
}
