"""Checks what follows from the picks: figures, components, steps and rules, and how picked values are shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from companion.engine.content.places import PLACEHOLDER, filled
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.amounts import form_of
from companion.games.declarative.file.braces import about_each
from companion.games.declarative.file.conditions import picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import ANY, fault, numbered
from companion.games.declarative.file.setup_parts import (
    ComponentSpec,
    FigureSpec,
    ItemSpec,
    ListSpec,
    PickSpec,
    RuleSpec,
    StepSpec,
)
from companion.games.declarative.file.shapes import FOR, PLAYER, SOME, texts_in
from companion.games.declarative.reading.checking import NOT_A_PHASE, Checker

Repeatable = TypeVar("Repeatable", FigureSpec, ComponentSpec, StepSpec, ItemSpec, RuleSpec)

MOST_REPEATS = 2000
"""Entries that `each` can make in one setup, with the lines of its steps."""


def drawn_for(design: Design, pick: PickSpec) -> Mapping[str, Any] | None:
    """The `of` and `with` of a pick that takes one value for each of some others."""
    count: Any = pick.count
    return count if not pick.ends and form_of(design, count) == "tally" and "sum" not in count else None


class ConsequenceReader:
    def __init__(self, check: Checker) -> None:
        self._check, self._repeats = check, 0

    def _other_names(self, keys: Sequence[str]) -> Iterator[str]:
        design = self._check.design
        picks = [design.pick_by_key[key] for key in picks_behind(design, keys)]
        if any(pick.per_player for pick in picks):
            yield PLAYER
        if any(drawn_for(design, pick) for pick in picks):
            yield FOR

    @contextmanager
    def _repeating(self, given: Repeatable, path: str, lines: int = 1) -> Iterator[Repeatable]:
        """Gives the entry with its `each` and `with` checked. The rest of it is to be checked within."""
        check = self._check
        if not given.each:
            if given.with_ is not None or given.first:
                where = f"{path}.first" if given.first else f"{path}.with"
                raise fault(where, msg("{field}: it narrows each, so it needs each."))
            yield given
            return
        keys: tuple[str, ...] = check.takers(given.each, f"{path}.each")
        match = check.matches.read(given.with_, keys, f"{path}.with")
        with check.spans.for_each(keys, match, [*self._other_names(keys)]) as times:
            self._repeats += times * lines
            if self._repeats > MOST_REPEATS:
                cause = msg("{field}: entries with each could make more than the limit of {most:,} in one setup.")
                raise fault(f"{path}.each", filled(cause, most=MOST_REPEATS))
            yield replace(given, each=keys, with_=match)

    def figure(self, given: FigureSpec, path: str) -> FigureSpec:
        with self._repeating(given, path) as figure:
            return self._check.part(figure, path, value=ANY)

    def component(self, given: ComponentSpec, path: str) -> ComponentSpec:
        check = self._check
        if given.box and given.group:
            raise fault(f"{path}.group", msg("{field}: give box or group, and not both."))
        boxes = tuple(check.matches.boxes(given.box, f"{path}.box")) if given.box else ()
        with self._repeating(replace(given, box=boxes), path) as component:
            if component.each:
                check.texts.check(component.name, path, f"{path}.name")
            if isinstance(component.count, str) and slug(component.count) == SOME:
                return check.part(replace(component, count=SOME), path)
            return check.part(component, path, count=(0, 9999))

    def _item(self, given: ItemSpec, path: str, step: StepSpec) -> ItemSpec:
        if given.each and step.each:
            raise fault(f"{path}.each", msg("{field}: its step has each already."))
        if not (given.text or given.check):
            raise fault(f"{path}.text", msg("{field}: it is missing."))
        with self._repeating(given, path) as item:
            return self._check.part(item, path)

    def step(self, given: StepSpec, path: str) -> StepSpec:
        with self._repeating(given, path, 1 + len(given.items)) as step:
            checked = self._check.part(step, path)
            items = (
                item if isinstance(item, str) else self._item(item, where, step)
                for where, item in numbered(f"{path}.items", step.items)
            )
            return replace(checked, items=tuple(items))

    def rule(self, given: RuleSpec, path: str) -> RuleSpec:
        with self._repeating(given, path) as repeated:
            rule = self._check.part(repeated, path)
        return replace(rule, phase=rule.phase and self._check.phases.find(rule.phase, f"{path}.phase", NOT_A_PHASE))

    def _list(self, entry: ListSpec, path: str) -> ListSpec:
        check, keys = self._check, [self._check.design.key(entry.name)]
        for where, text in numbered(f"{path}.shown", texts_in(entry.shown)):
            names = PLACEHOLDER.findall(text)
            if not names or not all(map(about_each, names)):
                cause = msg("{field}: give an attribute in braces, and no other name, as in {example}.")
                raise fault(where, filled(cause, example='"{each.weight} kg"'))
            with check.spans.for_each(keys, None):
                check.texts.check(text, where)
        sort = [check.matches.attribute(name, keys, f"{path}.sort", ["name"]) for name in texts_in(entry.sort)]
        for name in sort:
            check.matches.check_comparable(name, keys, f"{path}.sort")
        return replace(entry, shown=texts_in(entry.shown), sort=tuple(sort))

    def lists(self) -> tuple[ListSpec, ...]:
        entries, said = list(numbered("lists", self._check.design.lists)), set()
        for path, entry in entries:
            for name in (name for name in ("shown", "sort") if getattr(entry, name)):
                if (entry.name, name) in said:
                    cause = msg("{field}: an earlier entry of {name} has this. Give it once.", name=quoted(entry.name))
                    raise fault(f"{path}.{name}", cause)
                said.add((entry.name, name))
        return tuple(self._list(entry, path) for path, entry in entries)
