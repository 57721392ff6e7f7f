"""How a list's values appear to someone who chooses among them: what is said of each, and how they sort."""

from collections.abc import Mapping

from companion.engine.content.places import PLACEHOLDER
from companion.engine.messages import Text, with_commas
from companion.engine.setups.options import Choice
from companion.engine.setups.setup import noted
from companion.games.declarative.file.braces import about_each
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.pools import ListedValue, Pool, rank_by
from companion.games.declarative.file.wording import Wording

_LONGEST_KEYWORD = 30
"""A longer attribute is a sentence, in which almost any typed letters would be found."""


def _detail(design: Design, wording: Wording, pool: Pool, value: ListedValue) -> Text:
    """Its list's `shown`, less any that depends on the other choices."""

    def attribute(name: str) -> Text | int:
        given = value.table[about_each(name) or ""]
        return given if isinstance(given, int) else wording.plain(given)

    def is_known(text: str) -> bool:
        found = (value.table.get(about_each(name) or "") for name in PLACEHOLDER.findall(text))
        return all(isinstance(each, int | str) for each in found)

    texts = filter(is_known, design.shown.get(pool.key, ()))
    return with_commas(wording.with_places(text, attribute) for text in texts)


def orders(design: Design, wording: Wording, pool: Pool) -> tuple[Text, ...]:
    """A list's `sort` is called after that one of its attributes which most values have."""
    if not (sort := [name for name in design.sorts.get(pool.key, ()) if name != "name"]):
        return ()
    commonest = max(sort, key=lambda name: sum(name in value.table for value in pool.values.values()))
    return (wording.plain(commonest.replace("_", " ")),)


def choices_in(design: Design, wording: Wording, pool: Pool) -> Mapping[str, Choice]:
    sort = design.sorts.get(pool.key, ())
    in_order = sorted(pool.values.values(), key=lambda value: rank_by(value, sort)) if sort else ()
    ranks = {value.id: (rank,) for rank, value in enumerate(in_order)}
    # A name that comes again has its box after it, so the bare name goes on meaning the first.
    first = {value.name: value for value in reversed(pool.values.values())}
    is_sealed = any(entry.sealed and design.key(entry.name) == pool.key for entry in design.lists)

    def choice(value: ListedValue) -> Choice:
        # That a sealed box has it too would be a spoiler.
        boxes = sorted((design.box_by_id[box] for box in value.boxes), key=lambda box: box.sealed)
        texts = (each for name, each in value.table.items() if isinstance(each, str) and name != "name")
        kinds = (each for each in texts if len(each) <= _LONGEST_KEYWORD)
        name, box = wording.plain(value.name), wording.plain(boxes[0].name) if boxes else ""
        return Choice(
            value.id,
            name if first[value.name] is value else noted(name, box),
            value.number,
            group=box,
            boxes=value.boxes,
            detail=_detail(design, wording, pool, value),
            keywords=(*sorted(value.tags), *map(wording.plain, kinds)),
            ranks=ranks.get(value.id, ()),
            sealed=bool(boxes) and (is_sealed or boxes[0].sealed),
        )

    return {word: choice(value) for word, value in pool.values.items()}
