"""A ruling: a Rule that also says who stands behind it, how players ask for it, and how much it bears on one setup."""

from dataclasses import dataclass, field
from typing import Literal

from companion.engine.messages import Text
from companion.engine.setups.setup import Rule

Standing = Literal["", "official", "consensus", "opinion", "disputed"]
"""Empty where the source gives no grade. The last three are players' readings, held by several, by one, or by most."""

Bearing = Literal["chosen", "general", "particular", "absent"]
"""It is about something picked for this game, any game, one card that may come up, or something left in the box."""


@dataclass(frozen=True)
class Ruling(Rule):
    standing: Standing = ""
    bearing: Bearing = field(default="general", compare=False)
    basic: bool = False
    """A rule of every game, as a rulebook gives it. It comes before an edge case on the same words."""
    asked: Text = ""
    """Questions that it answers, each ending in a question mark. They find it, and are not shown."""
    called: Text = ""
    """Names for its subject, with commas between. What is particular or absent leads only if a question has one."""
    in_english: bool = False
    """Its title, its text and its questions are never translated."""
