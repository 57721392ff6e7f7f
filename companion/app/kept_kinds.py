"""What export and import need to know of each kind of record that a shelf keeps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from companion.engine.messages import Text
from companion.store.kept import Kept


def later_one(ours: Kept, theirs: Kept) -> Sequence[Kept]:
    return [theirs] if theirs.changed > ours.changed else []


@dataclass(frozen=True)
class KeptKind:
    id: str
    counted: Callable[[int], Text]
    """Such as "3 photos"."""
    checked: Callable[[str, object, str], object]
    """From an imported record's key, body and path in the file, the body to store. It may raise Invalid."""
    reconciled: Callable[[Kept, Kept], Sequence[Kept]] = later_one
    """What an import writes where the shelf has that key with another body. One with a new key is kept beside it."""
    codes: Callable[[Kept], Iterable[str]] = lambda record: ()
    """The setup codes in a record. The own files that they or its key name are exported with it."""
