"""What players set for a test: who takes it, its skill and difficulty, and the tokens' counts and conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.engine.messages import msg
from companion.engine.views.screen import Block, Button, Buttons, Dial, Dials, meter_of
from companion.engine.views.view import View
from companion.games.declarative.bag.layout import BagLayout, Condition, Count
from companion.games.declarative.bag.state import HOLDING, TESTER
from companion.games.declarative.setup.layout import Score
from companion.games.declarative.table.state import scores

T = TypeVar("T", Count, Condition)

ANOTHER, SEAL, RELEASE = "draw-another", "take-one-out", "put-one-in"
"""The ids of the buttons of `press`."""
RECOUNT = Button(msg("Count the test again"), "recount")

_ABREAST, _TESTERS_ABREAST = 3, 4


def _near(parts: Sequence[T]) -> list[T]:
    """Those that have a place on the still screen."""
    return [each for each in parts if not each.folded][:_ABREAST]


def _icon(layout: BagLayout, part: Count | Condition) -> str:
    """That of the first token which depends on it."""
    for key, token in layout.tokens.items():
        counts = (layout.counts[words] for words in (token.worth.per, token.worth.cancels) if words)
        if part in (*counts, *(layout.conditions[each.if_] for each in token.worth.instead)):
            return layout.icon(key)
    return ""


def _dials(layout: BagLayout, view: View, counts: Sequence[Count], columns: int = 0) -> Dials:
    def dial(count: Count) -> Dial:
        key = count.id_for(TESTER.of(view))
        counter = view.counters.get(key) or replace(count.counter, id=key)
        return Dial(key, icon=_icon(layout, count), name=count.label, meter=meter_of(counter))

    return Dials(tuple(map(dial, counts)), columns)


def _switches(layout: BagLayout, view: View, conditions: Sequence[Condition], columns: int) -> Buttons:
    def switch(condition: Condition) -> Button:
        holds = condition.id_for(TESTER.of(view)) in HOLDING.of(view)
        args = {"condition": condition.id, "holds": not holds}
        label = condition.label if holds else msg("{condition}?", condition=condition.label)
        return Button(label, "confirm", args, icon=_icon(layout, condition), look="chosen" if holds else "quiet")

    return Buttons(tuple(map(switch, conditions)), columns=columns)


def _testers(layout: BagLayout, view: View) -> Buttons:
    buttons = (
        Button(name, "choose-tester", {"player": number}, look="chosen" if number == TESTER.of(view) else "")
        for number, name in enumerate(layout.players, 1)
    )
    return Buttons(tuple(buttons), columns=min(len(layout.players), _TESTERS_ABREAST))


def in_view(layout: BagLayout, view: View) -> Iterator[Block]:
    yield _dials(layout, view, (layout.skill, layout.difficulty))
    if counts := _near([*layout.counts.values()]):
        yield _dials(layout, view, counts, len(counts))
    if conditions := _near([*layout.conditions.values()]):
        yield _switches(layout, view, conditions, len(conditions))
    if 1 < len(layout.players) <= _TESTERS_ABREAST:
        yield _testers(layout, view)


def other_scores(layout: BagLayout, view: View) -> list[Score]:
    """The file's counters and tracks, but for those that hold a token's count."""
    held = {token.kind.counter for token in layout.tokens.values()}
    return [score for score in scores(layout, view) if score.entry not in held]


def folded(layout: BagLayout, view: View) -> Iterator[Block]:
    """All that has no place on the still screen."""
    counts, conditions = [*layout.counts.values()], [*layout.conditions.values()]
    if len(layout.players) > _TESTERS_ABREAST:
        yield _testers(layout, view)
    if far := [each for each in counts if each not in _near(counts)]:
        yield _dials(layout, view, far)
    if switches := [each for each in conditions if each not in _near(conditions)]:
        yield _switches(layout, view, switches, 1)
    if others := other_scores(layout, view):
        yield Dials(tuple(Dial(score.counter.id, icon=layout.icon(score.counter.id)) for score in others))
