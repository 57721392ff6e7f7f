"""Lets a printed name in any language find the passages that have it in another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.app.search.passages import Passage
from companion.engine.messages import Language, english, sentences, with_commas
from companion.languages import glossaries


def with_other_names(passages: Sequence[Passage], game_id: str, language: Language) -> list[Passage]:
    spellings: dict[str, dict[str, None]] = {}
    for glossary in glossaries.at_hand():
        for name, printed in glossary.terms(game_id).names.items():
            spellings.setdefault(name, {name: None})[printed] = None
    alike = {each: list(known) for known in spellings.values() if len(known) > 1 for each in known}
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(alike, key=len, reverse=True)))})(?!\w)")

    def others(shown: str) -> list[str]:
        found = (other for name in any_name.findall(shown) for other in alike.get(name, ()))
        return [other for other in dict.fromkeys(found) if other not in shown]

    def known_by_all(passage: Passage) -> Passage:
        called = language.render(passage.called)
        names = (name for name in (*english(passage.called).split(", "), *others(called)) if name not in called)
        shown = language.render(sentences(passage.title, passage.topic, *passage.lines))
        return replace(
            passage,
            called=with_commas([called, *dict.fromkeys(names)]),
            labels=sentences(passage.labels, *others(shown)),
        )

    return list(map(known_by_all, passages))
