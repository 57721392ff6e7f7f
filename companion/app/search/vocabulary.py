"""What the search knows of the reader's language. Any but English has its lists as entries of its catalog.

Each entry's English is only a comment, which English readers and a catalog that lacks the entry read as an empty list.
docs/reference/rules-search.md says how they are written.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from companion.app.search import questions
from companion.app.search.grammar import SHORTEST_PART, Grammar
from companion.app.search.questions import ENGLISH_GRAMMAR, Synonyms
from companion.engine.messages import Language, pmsg
from companion.languages.lists import game_synonyms, lines_of, pairs_of

_SPELLINGS = pmsg("a list", "# The rules search's spellings.\n# See docs/reference/rules-search.md.")
_FILLERS = pmsg("a list", "# The rules search's filler words.\n# See docs/reference/rules-search.md.")
_FORMS = pmsg("a list", "# The rules search's irregular forms.\n# See docs/reference/rules-search.md.")
_ENDINGS = pmsg("a list", "# The rules search's word endings.\n# See docs/reference/rules-search.md.")
_SYNONYMS = pmsg("a list", "# The rules search's everyday synonyms.\n# See docs/reference/rules-search.md.")
_COMPOUNDS = "compounds"


def of_language(language: Language, game_id: str, texts: Iterable[str]) -> tuple[Grammar, Synonyms]:
    """`texts` are those to be searched, whose words may also be parts of compounds."""
    endings, fillers = lines_of(language, _ENDINGS), lines_of(language, _FILLERS)
    if not (endings or fillers):
        return ENGLISH_GRAMMAR, questions.english_synonyms(game_id)
    bare = Grammar(
        frozenset(),
        {},
        [_ending(line) for line in endings if line != _COMPOUNDS],
        [
            (rf"\b{re.escape(old[:-1])}['’]" if old.endswith("'") else re.escape(old), new)
            for old, new in pairs_of(language, _SPELLINGS)
        ],
    )
    alike = lines_of(language, _SYNONYMS) + lines_of(language, game_synonyms(game_id))
    own = [line.partition("=")[0] for line in alike]
    # An English filler may be a word that matters, as "or" is in French.
    borrowed = set(bare.words(" ".join(ENGLISH_GRAMMAR.fillers))).difference(*map(bare.words, own))
    forms = {"".join(bare.words(old)): "".join(bare.words(new)) for old, new in pairs_of(language, _FORMS)}
    grammar = replace(bare, fillers=frozenset(borrowed.union(*map(bare.words, fillers))), forms=forms)
    if _COMPOUNDS in endings:
        used = {word for text in (*texts, *own) for word in grammar.words(text)} - grammar.fillers
        stems = (grammar.stem(word) for word in used if len(word) >= SHORTEST_PART and word.isalpha())
        grammar = replace(grammar, parts=frozenset(stems))
    return grammar, questions.synonyms("\n".join(alike), grammar)


def _ending(line: str) -> tuple[str, str]:
    """From `ge ... t en > x`: beginnings, a dot for each letter that must be left, endings, and what replaces those."""
    rule, _, replacement = line.partition(">")
    before, after = ("|".join(map(re.escape, side.split())) for side in re.split(r"\.+", f"{rule}.", maxsplit=2)[:2])
    return f"^(?:{before})(.{{{rule.count('.')},}}?)(?:{after})$", replacement.strip()
