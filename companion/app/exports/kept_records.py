"""A shelf's campaigns, lessons and photos, in its export."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.app.campaigns.exporting import CAMPAIGNS
from companion.app.kept_kinds import KeptKind
from companion.app.lessons.exporting import LESSONS
from companion.app.photos.photos import PHOTOS
from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg
from companion.engine.tables.table import dumps
from companion.store import kept
from companion.store.kept import Kept
from companion.store.shelves import Shelf

_LISTED: tuple[KeptKind, ...] = (CAMPAIGNS, LESSONS, PHOTOS)
KINDS = {kind.id: kind for kind in _LISTED}
_LAST_MOMENT = 2**33
"""In seconds, some centuries off. A time past it could not be made later by a millisecond for ever."""


@dataclass(frozen=True)
class ExportedRecord:
    kind: str
    key: str
    body: object
    changed: object = 0


def of(shelf: Shelf) -> list[Kept]:
    return [record for kind in KINDS for record in kept.listed(shelf, kind)]


def ids_in(records: Iterable[Kept]) -> Iterator[str]:
    return (record.key for record in records)


def codes_in(records: Iterable[Kept]) -> Iterator[str]:
    return (code for record in records for code in KINDS[record.kind].codes(record))


def understood(given: Sequence[ExportedRecord]) -> list[Kept]:
    """Where a key comes twice, the last counts."""
    records = {}
    for n, each in enumerate(given, 1):
        if each.kind not in KINDS:
            message = msg("This export comes from a newer Table Companion. Update this one to import it.")
            raise Invalid(message, f"kept[{n}].kind")
        if isinstance(each.changed, bool) or not (
            isinstance(each.changed, int | float) and 0 <= each.changed < _LAST_MOMENT
        ):
            raise Invalid(msg("This must be a time, in seconds since 1970."), f"kept[{n}].changed")
        body = KINDS[each.kind].checked(each.key, each.body, f"kept[{n}].body")
        records[each.kind, each.key] = Kept(each.kind, each.key, json.loads(dumps(body)), each.changed)
    return list(records.values())


@dataclass(frozen=True)
class ArrivingRecords:
    new: list[Kept]
    later: list[Kept]
    """Each replaces the shelf's record of its key."""


def arriving(shelf: Shelf, given: Iterable[Kept]) -> ArrivingRecords:
    found = ArrivingRecords([], [])
    waiting = list(given)
    for theirs in waiting:
        if (ours := kept.get(shelf, theirs.kind, theirs.key)) is None:
            found.new.append(theirs)
            continue
        for record in KINDS[theirs.kind].reconciled(ours, theirs) if ours.body != theirs.body else ():
            if record.key != ours.key:
                # An earlier import may have kept it under that key, where it has been changed since.
                waiting.append(record)
            elif record.body != ours.body:
                found.later.append(replace(record, changed=max(record.changed, ours.changed + 0.001)))
    return found


def by_kind(records: Iterable[Kept]) -> dict[str, int]:
    return dict(Counter(record.kind for record in records))


def counted(counts: Mapping[str, int]) -> list[Text]:
    return [kind.counted(counts[kind.id]) for kind in KINDS.values() if counts.get(kind.id)]
