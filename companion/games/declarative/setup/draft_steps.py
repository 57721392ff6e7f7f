"""Where each of a file's steps falls in a draft: before it, with one of its picks, or after it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from companion.engine.setups.drafts import DraftTurn
from companion.engine.setups.setup import Step
from companion.games.declarative.file.conditions import holds, named_in
from companion.games.declarative.file.setup_parts import StepSpec
from companion.games.declarative.file.turns import after_turns, every_turn
from companion.games.declarative.setup.consequences import own_steps
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.subjects import Subject

Written = tuple[StepSpec, Subject | None, Step]


def _stages(layout: Layout, turns: Sequence[DraftTurn], written: Sequence[Written]) -> list[int]:
    """For each step, how many picks come before it. Those after the draft have one more than there are."""
    design, choices, drafted = layout.design, layout.choices, {turn.option for turn in turns}

    def is_apart(given: StepSpec) -> bool:
        return drafted.isdisjoint((*given.each, *named_in(given.when)))

    before = [] if all(map(is_apart, design.steps)) else list(takewhile(is_apart, design.steps))
    picks = {(design.pools[turn.option].key, choices[turn.option][turn.place]): n for n, turn in enumerate(turns, 1)}
    so_far = [after_turns(choices, turns, count) for count in range(len(turns) + 1)]

    def stage(given: StepSpec, subject: Subject | None) -> int:
        if is_apart(given):
            return 0 if any(given is each for each in before) else len(turns) + 1
        applying = next(n for n, made in enumerate(so_far) if not given.when or holds(design, given.when, made))
        return max(applying, picks.get((subject.pool, subject.value.id), 0) if subject else 0)

    return [stage(given, subject) for given, subject, _ in written]


def in_draft_order(layout: Layout, written: list[Written]) -> list[Written]:
    if not (turns := every_turn(layout.design, layout.choices)):
        return written
    return [
        each for _, each in sorted(zip(_stages(layout, turns, written), written, strict=True), key=lambda pair: pair[0])
    ]


def steps_at(layout: Layout, turns: Sequence[DraftTurn], stage: int) -> list[Step]:
    """They are worded from the picks made by then, so no stand-in shows."""
    layout = replace(layout, choices=after_turns(layout.choices, turns, stage))
    written = list(own_steps(layout))
    return [step for (_, _, step), own in zip(written, _stages(layout, turns, written), strict=True) if own == stage]
