"""A file's drafts, as the engine plays them."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import partial

from companion.engine.messages import Text, labelled, with_commas
from companion.engine.setups.drafts import CardLock, DraftCard, DraftDeal, DraftPlan
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import noted
from companion.games.declarative.file.conditions import holds, named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import DraftSpec
from companion.games.declarative.file.turns import locks_on, pool_of, turns_of
from companion.games.declarative.roll.ties import named_in_count
from companion.games.declarative.setup.draft_steps import steps_at
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.lineups import shown
from companion.games.declarative.setup.subjects import Subject, subjects


def _dealt_with(layout: Layout, draft: DraftSpec, word: str) -> Iterator[Text]:
    """The picks that are there because this card is in the pool."""
    design = layout.design
    none = {**layout.choices, **{key: [] for key in (*draft.pick, *draft.pool)}}
    only = {**none, **{key: [word] for key in draft.pool}}
    for key, pick in design.pick_by_key.items():
        if (
            key not in draft.pick
            and pick.when
            and holds(design, pick.when, only)
            and not holds(design, pick.when, none)
        ):
            found = subjects(design, layout.choices, [key])
            told = with_commas(noted(layout.name(each.value.name), shown(layout, each)) for each in found)
            yield labelled(layout.name(pick.name), told) if told else ""


def _card(layout: Layout, draft: DraftSpec, word: str) -> DraftCard:
    pool = layout.design.pools[draft.pick[0]]
    details = (shown(layout, Subject(pool.key, pool.values[word])), *_dealt_with(layout, draft, word))
    locks = locks_on(layout.design, draft, layout.choices, word)
    return DraftCard(
        word,
        layout.name(pool.values[word].name),
        tuple(filter(None, details)),
        tuple(CardLock(keys, layout.name(lock.text)) for lock, keys in locks),
    )


def _settled(design: Design, drafted: Set[str], choices: Choices) -> list[str]:
    """A pick that waits on the draft is settled as soon as its `when` holds."""
    waiting: set[str] = set()

    def waits(key: str) -> bool:
        pick, known = design.pick_by_key[key], {**choices, **{each: [] for each in waiting}}
        needed = picks_behind(design, (*pick.among, *named_in(pick.unless), *named_in_count(design, pick)))
        if any(each in drafted or each in waiting for each in needed):
            return True
        asked = picks_behind(design, named_in(pick.when))
        return any(each in drafted or each in waiting for each in asked) and not holds(design, pick.when, known)

    while more := [key for key in design.pick_by_key if key not in drafted and key not in waiting and waits(key)]:
        waiting.update(more)
    waiting.update(drafted)
    chances = {key for key, option in design.option_by_key.items() if not waiting.isdisjoint(option.chance)}
    return [key for key in choices if key not in waiting and key not in chances]


def draft_plan(layout: Layout) -> DraftPlan | None:
    design, choices = layout.design, layout.choices
    deals = tuple(
        DraftDeal(turns, partial(_card, layout, draft), tuple(pool_of(draft, choices)), draft.hand)
        for draft in design.drafts
        if (turns := turns_of(design, draft, choices))
    )
    turns = tuple(turn for deal in deals for turn in deal.turns)
    if not turns:
        return None
    return DraftPlan(
        deals,
        partial(_settled, design, {turn.option for turn in turns}),
        lambda made, stage: steps_at(replace(layout, choices=made), turns, stage),
    )
