"""Entries of a catalog that are no translations, but a language's own lists of words. Their English is a comment."""

from companion.engine.messages import Language, Message


def game_synonyms(game_id: str) -> Message:
    """What that game's `synonyms.txt` is to English."""
    return Message(
        "# The rules search's synonyms for this game.\n# See docs/reference/rules-search.md.", context=game_id
    )


def lines_of(language: Language, entry: Message) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in language.render(entry).splitlines())
    return [line for line in lines if line]


def pairs_of(language: Language, entry: Message) -> list[tuple[str, str]]:
    """From `this=that`, with spaces between."""
    items = (item.partition("=") for line in lines_of(language, entry) for item in line.split())
    return [(old, new) for old, _, new in items if old]
