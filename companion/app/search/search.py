"""Searching all that a setup and its table say."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.app.core import Core, Playing
from companion.app.search.grammar import Grammar
from companion.app.search.passages import Passage, passages
from companion.app.search.questions import ENGLISH_GRAMMAR, Synonyms, english_synonyms
from companion.app.search.ranking import WEIGHTS, Index
from companion.engine.messages import ENGLISH, Language, Text, sentences

LONGEST_QUESTION = 200


@dataclass(frozen=True)
class Rulebook:
    passages: list[Passage]
    grammar: Grammar
    synonyms: Synonyms
    language: Language

    @cached_property
    def _index(self) -> Index:
        return Index(self.passages, self.synonyms, self.language, self.grammar)

    @property
    def vocabulary(self) -> dict[str, object]:
        """What a phone needs, beside the passages, to rank them as the server does."""
        english = {} if self.grammar is ENGLISH_GRAMMAR else {"english": _for_the_script(ENGLISH_GRAMMAR)}
        return {**_for_the_script(self.grammar), **english, "synonyms": _packed(self.synonyms), "weights": WEIGHTS}

    @property
    def left_in_the_box(self) -> list[Passage]:
        """What only a question finds."""
        return [each for each in self.passages if each.bearing == "absent"]

    def answers(self, question: str) -> list[Passage]:
        """The best first. With no question, all that bears on this game, in reading order."""
        if not question.strip():
            return [each for each in self.passages if each.bearing != "absent"]
        return self._index.best(question[:LONGEST_QUESTION])


def _for_the_script(grammar: Grammar) -> dict[str, object]:
    fillers, parts = (" ".join(sorted(words)) for words in (grammar.fillers, grammar.parts))
    return {
        "fillers": fillers,
        "forms": grammar.forms,
        "endings": grammar.endings,
        "spellings": grammar.spellings,
        "parts": parts,
    }


def _packed(synonyms: Synonyms) -> str:
    """As `a,b;c,d:e`. The phrases of an item stand for each other, and for any after its colon."""
    items: dict[frozenset[str], list[str]] = {}
    for phrase, others in synonyms.items():
        items.setdefault(frozenset({phrase, *others}), []).append(phrase)
    sides = ((phrases, [each for each in synonyms[phrases[0]] if each not in phrases]) for phrases in items.values())
    return ";".join(f"{','.join(phrases)}:{','.join(rest)}".rstrip(":") for phrases, rest in sides)


def by_topic(found: Iterable[Passage]) -> dict[Text, list[Passage]]:
    topics: dict[Text, list[Passage]] = {}
    for each in found:
        topics.setdefault(each.topic, []).append(each)
    return topics


def rulebook(core: Core, code: str, language: Language) -> Rulebook:
    return _rulebook(core.playing, core.catalog.open(code)[1].code, language)


@lru_cache(maxsize=16)
def _rulebook(playing_by: Callable[[str], Playing], code: str, language: Language) -> Rulebook:
    playing = playing_by(code)
    found = passages(playing)
    if language is ENGLISH:
        return Rulebook(found, ENGLISH_GRAMMAR, english_synonyms(playing.game.id), language)
    from companion.app.search import other_names, vocabulary  # A phone fetches these with its first other language.

    found = other_names.with_other_names(found, playing.game.id, language)
    texts = (language.render(sentences(each.title, *each.lines, each.asked)) for each in found if not each.in_english)
    return Rulebook(found, *vocabulary.of_language(language, playing.game.id, texts), language)
