"""The file's own steps, with the lines that apply."""

from collections.abc import Iterable, Iterator

from companion.engine.messages import Text, labelled, msg, sentences
from companion.engine.setups.setup import Step
from companion.games.declarative.file.setup_parts import ItemSpec, StepSpec
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.subjects import Subject, subjects


def _lines(layout: Layout, step: StepSpec) -> Iterator[tuple[Text, Text]]:
    """Each with what is unconfirmed in it."""
    for item in step.items:
        if isinstance(item, ItemSpec):
            yield from ((own.text(item.text), own.text(item.check)) for _, own in layout.repeated([item]))
        else:
            yield layout.text(item), ""


def _step(layout: Layout, given: StepSpec) -> Step | None:
    """None if it is only a heading over lines that this setup lacks."""
    lines = list(_lines(layout, given))
    of_value = layout.name(layout.subject.value.check) if layout.subject else ""
    check = sentences(*dict.fromkeys((layout.text(given.check), of_value, *(doubt for _, doubt in lines))))
    items, text = tuple(line for line, _ in lines if line), layout.text(given.text)
    if not (text or items or check) and any(isinstance(item, ItemSpec) for item in given.items):
        return None
    return Step(layout.text(given.title), text, items, check=check)


def own_steps(layout: Layout) -> Iterator[tuple[StepSpec, Subject | None, Step]]:
    """Each with its entry, and the value that it is for."""
    for given, own in layout.repeated(layout.design.steps):
        if step := _step(own, given):
            yield given, own.subject, step


def doubts(layout: Layout, said: Iterable[Subject | None]) -> Iterator[Text]:
    """What is unconfirmed about the values in this setup, but for those that have a step to say it."""
    design, told = layout.design, {(each.pool, each.value.id) for each in said if each}
    doubted = (given for key, given in design.choosers.items() if key in design.pools and design.pools[key].has_checks)
    for subject in subjects(design, layout.choices, (design.key(given.name) for given in layout.applying(doubted))):
        if (value := subject.value).check and (subject.pool, value.id) not in told:
            doubt = labelled(layout.name(value.name), layout.name(value.check))
            yield msg("Check your rulebook: {doubt}", doubt=doubt)
