"""What the braces in a file's texts may say about each picked value or each player, and how long a text may be."""

from companion.engine.text.parsing import slug
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import field_name
from companion.games.declarative.file.shapes import EACH, PLAYER

MOST_TEXT = 1_000_000
"""Characters in all of a file's texts, with every brace at its longest."""
LONGEST_TEXT = 8000
"""One text, with its braces filled in."""


def about_each(name: str) -> str | None:
    """The attribute that "each.weight" names, which for "each" alone is the name. None if it is about anything else."""
    subject, dot, attribute = name.partition(".")
    if slug(subject) != EACH:
        return None
    return field_name(attribute) if dot else "name"


def about_player(design: Design, name: str) -> str | None:
    """The `per_player` pick that "player.hero" names, or the attribute that "player.hero.life" does."""
    subject, _, rest = name.partition(".")
    meant = design.in_braces(rest) if rest and slug(subject) == PLAYER else None
    pick = design.pick_by_key.get((meant or "").partition(".")[0])
    return meant if pick and pick.per_player else None
