"""Which box each thing comes out of, and the components in the order in which they are fetched."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.engine.messages import Text, msg, sentences
from companion.engine.setups.setup import Component, Step
from companion.games.declarative.file.conditions import picked
from companion.games.declarative.file.setup_parts import ComponentSpec
from companion.games.declarative.file.shapes import BOXES, SOME
from companion.games.declarative.setup.layout import Layout


class Fetching:
    def __init__(self, layout: Layout) -> None:
        design, self._layout = layout.design, layout
        self._ticked = set(layout.choices[BOXES] if design.boxes else ())
        pools = (pool for key, pool in design.pools.items() if key == pool.key and design.boxes)
        values = (pool.values[word] for pool in pools for word in picked(design, layout.choices, pool.key))
        self._held = Counter(box for value in values for box in value.boxes)
        order = {box: place for place, box in enumerate(design.box_by_id)}
        # Those with no box go last, and otherwise keep the file's order.
        self._found = sorted(self._entries(), key=lambda found: order.get(found[0], len(order)))

    def _box(self, boxes: Sequence[str]) -> str:
        """Of those that are ticked, the one that holds most of what was picked, so that few need opening."""
        ticked = [box for box in boxes if box in self._ticked] or boxes[:1]
        return max(ticked, key=lambda box: self._held[box], default="")

    def _name(self, box: str) -> Text:
        return self._layout.name(self._layout.design.box_by_id[box].name) if box else ""

    def box_name(self, boxes: Sequence[str]) -> Text:
        """Nothing, where the players have only one box."""
        return self._name(self._box(boxes)) if len(self._ticked) > 1 else ""

    def _entry(self, given: ComponentSpec, own: Layout) -> tuple[str, Component, Text]:
        of_value = own.subject.value.boxes if own.subject and not given.group else ()
        box = self._box(given.box or of_value)
        name = own.text(given.name) if given.each else own.name(given.name)
        count = None if given.count == SOME else own.amount(given.count)
        component = Component(name, count, self._name(box) or own.name(given.group), own.text(given.note))
        return box, component, own.text(given.check)

    def _entries(self) -> Iterator[tuple[str, Component, Text]]:
        """Each component with its box and its doubt. Picked values go by name, as they stand in a box."""
        for given in self._layout.applying(self._layout.design.components):
            for own in sorted(self._layout.each(given), key=lambda own: own.subject.value.id if own.subject else ""):
                box, component, check = self._entry(given, own)
                if component.name and component.count != 0:
                    yield box, component, check

    @property
    def components(self) -> list[Component]:
        return [component for _, component, _ in self._found]

    @property
    def steps(self) -> list[Step]:
        """Fetching is a step where there are boxes to go through, or a count to doubt."""
        check = sentences(*dict.fromkeys(check for _, _, check in self._found))
        is_step = check or any(box for box, _, _ in self._found)
        return [Step(msg("Fetch these"), check=check, fetches=True)] if is_step else []
