"""Ranks passages against a question. `static/ranking.js` does the same on a phone with no connection.

A passage scores for having the question's words, and for having them side by side. It scores again if its headings,
which are its title and the ways of asking for it, say much the same as the whole question.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import log, sqrt

from companion.app.search.grammar import Grammar
from companion.app.search.passages import Passage
from companion.app.search.questions import ENGLISH_GRAMMAR, Synonyms, completions, corrections
from companion.engine.messages import Language, sentences

WEIGHTS = {
    # What a mention is worth by where it is, against one in a short text. So many make half of a full score.
    "title": 2.5,
    "asked": 1.0,
    "labels": 0.7,
    "half": 1.2,
    # What else may stand for a word, against the word as typed: a synonym, a mended word, one word of a phrase.
    "synonym": 0.75,
    "guess": 0.9,
    "part": 0.4,
    # How much more a word matters if passages return to it, heading after heading.
    "subject": 4.0,
    # The gains for saying what the question says and no more: in the closest heading, in the next two, and in the text.
    "closest": 0.4,
    "next closest": 0.15,
    "text": 0.3,
    # A word of the question that the passage has, but not in that heading.
    "elsewhere": 0.4,
    # The gain for having each pair of the question's words side by side.
    "phrasing": 0.3,
    # By the kind of passage.
    "basic": 1.05,
    "aside": 0.65,
    # For a passage whose subject has names: if the question has one, and if not, by the kind of passage.
    "named": 1.35,
    "unnamed basic": 0.8,
    "unnamed general": 0.8,
    "unnamed particular": 0.6,
    "unnamed absent": 0.6,
    # An answer with less than this of the best one's score is noise.
    "noise": 0.25,
}
_MOST_WORDS, _MOST_ANSWERS, _LEADING, _SHORTLIST = 30, 20, 3, 50
_SHORT_TEXT, _FEW_ASKED = 200, 3
"""A mention in a text of more characters, or among more ways of asking, says less of what a passage is about."""

_Term = Mapping[str, float]
"""One thing that a question asks about: each phrase that would say it, and that phrase's worth."""


@dataclass(frozen=True, eq=False)
class _Entry:
    """A passage as stems."""

    passage: Passage
    place: int
    title: str
    asked: list[str]
    text: str
    labels: str
    names: list[str]
    whole: str

    @property
    def headings(self) -> list[str]:
        return [self.title, *self.asked]


@dataclass(eq=False)
class _Found:
    entry: _Entry
    terms: list[tuple[_Term, float]] = field(default_factory=list)
    """Those phrases of each term that it has, and the term's share of the question."""
    score: float = 0
    weight: float = 1
    may_lead: bool = True


def _entry(passage: Passage, place: int, language: Language, grammar: Grammar) -> _Entry:
    said, own = language.render, ENGLISH_GRAMMAR if passage.in_english else grammar
    title, text = own.stems(said(passage.title)), own.stems(said(sentences(*passage.lines)))
    labels = grammar.stems(said(sentences(passage.topic, passage.labels, passage.called)))
    asked = [f" {each} " for each in own.phrases(said(passage.asked), "[?？]")]
    names = [f" {each} " for each in grammar.phrases(said(passage.called))]
    return _Entry(passage, place, title, asked, text, labels, names, "".join([title, text, labels, *asked]))


class Index:
    """Of passages as they read in one language."""

    def __init__(
        self, passages: Sequence[Passage], synonyms: Synonyms, language: Language, grammar: Grammar = ENGLISH_GRAMMAR
    ) -> None:
        entries = [_entry(passage, place, language, grammar) for place, passage in enumerate(passages)]
        self._count, self._synonyms, self._grammar = len(entries), synonyms, grammar
        self._filler_stems = {each.stem(word) for each in (grammar, ENGLISH_GRAMMAR) for word in grammar.fillers}
        self._having: dict[str, list[_Entry]] = {}
        for entry in entries:
            for word in set(entry.whole.split()):
                self._having.setdefault(word, []).append(entry)
        self._known = {*self._having, *(phrase for phrase in synonyms if " " not in phrase)}
        general = [each for each in entries if each.passage.kind in ("basic", "general")]
        self._ordinary = {word for each in general for word in each.whole.split()} | self._filler_stems | {*synonyms}
        headings = Counter(word for each in entries for heading in each.headings for word in set(heading.split()))
        headed = Counter(word for each in entries for word in set("".join(each.headings).split()))
        self._dwelt_on = {word: log((headings[word] + 1) / (headed[word] + 1)) for word in headed}
        self._of_word = {word: self._importance(len(having), [word]) for word, having in self._having.items()}

    def best(self, question: str) -> list[Passage]:
        typed = self._grammar.words(question)[:_MOST_WORDS]
        said, terms = f" {' '.join(map(self._grammar.stem, typed))} ", list(self._terms(typed))
        meant = {phrase for term in terms for phrase in term}
        telling = meant - self._ordinary
        # A translation has one word for a subject, where players and editions have several.
        naming = said if self._grammar is ENGLISH_GRAMMAR else " , ".join([said, *meant, ""])
        found = self._having_any(terms)
        for each in found:
            _weigh(each, any(name in naming or telling.intersection(name.split()) for name in each.entry.names))
        found = sorted(found, key=_best_first)[:_SHORTLIST]
        pairs = [f" {one} {other} " for one, other in pairwise(said.split())]
        for each in found:
            closest, *others = sorted((self._closeness(each, heading) for heading in each.entry.headings), reverse=True)
            each.score += WEIGHTS["closest"] * closest + WEIGHTS["next closest"] * sum(others[:2])
            each.score += WEIGHTS["text"] * self._closeness(each, each.entry.text)
            each.score += WEIGHTS["phrasing"] * sum(pair in each.entry.whole for pair in pairs) / max(len(pairs), 1)
        found.sort(key=_best_first)
        least = max((each.score * each.weight for each in found), default=0) * WEIGHTS["noise"]
        leading = [each for each in found if each.may_lead][:_LEADING]
        rest = [each for each in found if each not in leading and each.score * each.weight >= least]
        return [each.entry.passage for each in (*leading, *rest)][:_MOST_ANSWERS]

    def _terms(self, typed: list[str]) -> Iterator[_Term]:
        """The longest phrase that has synonyms is one term. So is each other word that is no filler."""
        stem, fillers = self._grammar.stem, self._grammar.fillers
        ignored = fillers if set(typed) - fillers else frozenset()
        while typed:
            runs = {size: " ".join(map(stem, typed[:size])) for size in (4, 3, 2) if size <= len(typed)}
            size = next((size for size, run in runs.items() if run in self._synonyms), 1)
            if size > 1:
                parts = dict.fromkeys((stem(word) for word in typed[:size] if word not in fillers), WEIGHTS["part"])
                yield {**parts, **dict.fromkeys(self._synonyms[runs[size]], WEIGHTS["synonym"]), runs[size]: 1}
            elif typed[0] not in ignored:
                yield self._term(typed[0], is_last=len(typed) == 1)
            typed = typed[size:]

    def _term(self, word: str, is_last: bool) -> _Term:
        """It may be an English word, whatever the language."""
        spellings = {self._grammar.stem(word): 1.0, ENGLISH_GRAMMAR.stem(word): 1.0}
        if self._known.isdisjoint(spellings):
            guesses = (completions(word, self._known) if is_last else []) or corrections(
                word, self._known, self._grammar
            )
            spellings |= dict.fromkeys(guesses, WEIGHTS["guess"])
        alike = (phrase for spelling in spellings for phrase in self._synonyms.get(spelling, ()))
        return {**dict.fromkeys(alike, WEIGHTS["synonym"]), **spellings}

    def _importance(self, having: int, spellings: Sequence[str]) -> float:
        """A rare word says more than a common one, and a subject such as "energy" more than a passing "didn't"."""
        dwelt_on = max(self._dwelt_on.get(each, 0) for each in spellings)
        return log(1 + self._count / having) + WEIGHTS["subject"] * dwelt_on

    def _having_any(self, terms: list[_Term]) -> list[_Found]:
        """Each scored for its words alone."""
        matches = []
        for term in terms:
            having: dict[_Entry, dict[str, float]] = {}
            for phrase, worth in term.items():
                for entry in self._having.get(phrase.split()[0], ()):
                    if f" {phrase} " in entry.whole:
                        having.setdefault(entry, {})[f" {phrase} "] = worth
            if having:
                matches.append((having, self._importance(len(having), list(term))))
        total = sum(importance for _, importance in matches)
        found: dict[_Entry, _Found] = {}
        for having, importance in matches:
            for entry, had in having.items():
                each = found.get(entry) or found.setdefault(entry, _Found(entry))
                each.terms.append((had, importance / total))
                each.score += importance / total * max(had[phrase] * _strength(entry, phrase) for phrase in had)
        return list(found.values())

    def _closeness(self, found: _Found, heading: str) -> float:
        """High if the heading has all of the question and no more. It needn't repeat its passage's title or names."""
        near = "".join([heading, found.entry.title, *found.entry.names])
        covered = sum(
            share * max(worth * (1 if phrase in near else WEIGHTS["elsewhere"]) for phrase, worth in had.items())
            for had, share in found.terms
        )
        used = "".join(phrase for had, _ in found.terms for phrase in had if phrase in heading).split()
        own = {word: self._of_word[word] for word in heading.split() if word not in self._filler_stems}
        closeness = sum(own[word] for word in own if word in used) / (sum(own.values()) or 1)
        return covered * sqrt(covered) * closeness


def _weigh(found: _Found, is_named: bool) -> None:
    kind = found.entry.passage.kind
    found.weight = WEIGHTS.get(kind, 1)
    if is_named:
        found.weight *= WEIGHTS["named"]
    elif found.entry.names or kind == "absent":
        found.weight *= WEIGHTS.get(f"unnamed {kind}", 1)
        found.may_lead = kind != "absent"


def _best_first(found: _Found) -> tuple[float, int]:
    return -found.score * found.weight, found.entry.place


def _strength(entry: _Entry, phrase: str) -> float:
    """From 0 towards 1, as the mentions add up."""
    asked = sum(phrase in each for each in entry.asked) * _FEW_ASKED / max(len(entry.asked), _FEW_ASKED)
    mentions = (
        WEIGHTS["title"] * (phrase in entry.title)
        + WEIGHTS["asked"] * sqrt(asked)
        + WEIGHTS["labels"] * (phrase in entry.labels)
        + entry.text.count(phrase) * min(1, _SHORT_TEXT / len(entry.text))
    )
    return mentions / (mentions + WEIGHTS["half"])
