"""Undo and redo. Both are log entries, and neither takes back knowledge or another seat's secret."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg, sentences
from companion.engine.tables.changes import Change, applied
from companion.engine.tables.knowledge import remembering
from companion.engine.tables.table import SHARED, Ballot, Entry, Line, Mark, Table

Fetch = Callable[[int], Entry]
"""Reads the log entry of a version."""

_MOST_STRUCK = 200
_MOST_ANNOUNCED = 20

STILL_KNOWN = msg("Whoever learned a secret by it still knows that secret.")
_SEALED = msg("All the choices sealed so far.")
_UNSEALED = msg("Dropped the sealed choices unseen. Everyone chooses again.")


def next_mark(marks: Mapping[str, Mark], seat: str) -> tuple[str, Mark] | None:
    """The later of the shared mark and this seat's own, with its owner."""
    found = [(owner, marks[owner]) for owner in {SHARED, seat} if owner in marks]
    return max(found, key=lambda pair: pair[1].version, default=None)


def announcing(table: Table) -> Table:
    """Every phone is to show the next line of the log."""
    return replace(table, announced=(*table.announced, table.version + 1)[-_MOST_ANNOUNCED:])


def ballots_before(table: Table, version: int) -> dict[str, Ballot]:
    """Those in which nothing has been sealed since."""
    return {key: ballot for key, ballot in table.ballots.items() if ballot.sealed_at < version}


def sealed_last(table: Table, seat: str) -> Mark | None:
    """Where sealed choices are the latest thing to undo, a mark for them all."""
    found = next_mark(table.undo, seat)
    latest = max((ballot.sealed_at for ballot in table.ballots.values()), default=0)
    return Mark(latest, _SEALED) if latest > (found[1].version if found else 0) else None


def _with(marks: Mapping[str, Mark], owner: str, mark: Mark | None) -> dict[str, Mark]:
    return {key: each for key, each in {**marks, owner: mark}.items() if each}


def standing(mark: Mark | None, fetch: Fetch) -> Iterator[tuple[Mark, Entry]]:
    """A chain of entries, from its top mark down."""
    while mark:
        entry = fetch(mark.version)
        yield mark, entry
        mark = entry.previous


def struck(table: Table, out: Iterable[int], back: Iterable[int] = ()) -> tuple[int, ...]:
    return tuple(sorted({*table.struck, *out} - {*back})[-_MOST_STRUCK:])


def knowing(table: Table, undone: Sequence[Entry]) -> Table:
    """The table, with all that these entries showed still known."""
    bags = {f"piles/{pile.id}" for pile in table.parts.piles.values() if pile.bag}
    shuffles = (shuffle for entry in undone for shuffle in entry.shuffles)
    table = replace(
        table,
        glimpsed=tuple(sorted({*table.glimpsed, *(uid for entry in undone for uid in entry.revealed)})),
        undone_shuffles=tuple(dict.fromkeys((*table.undone_shuffles, *shuffles))),
        remixed=table.remixed + any(bags.intersection(entry.touched) for entry in undone),
    )
    for entry in sorted(undone, key=lambda entry: -entry.line.version) if table.has_secrets else ():
        table = remembering(table, entry)
    return table


def _since(marks: Mapping[str, Mark], version: int, fetch: Fetch) -> Iterator[Entry]:
    for top in marks.values():
        for mark, entry in standing(top, fetch):
            if mark.version <= version:
                break
            yield entry


def _refuse_clash(table: Table, marks: Mapping[str, Mark], entry: Entry, fetch: Fetch) -> None:
    for later in _since(marks, entry.line.version, fetch):
        if (later.seals and entry.owner == SHARED) or set(later.touched) & set(entry.touched):
            name = table.parts.seats[later.owner].name
            raise NotNow(
                msg("{seat} has acted in secret since. That must be taken back first, on their phone.", seat=name)
            )


def _is_erased(table: Table, entry: Entry, change: Change) -> bool:
    """Taking a line back drops seals, and Undo returns them: but not to whoever sits there next."""
    value = table.parts.values.get(change.part) if change.kind == "values" else None
    if value is None or value.secrecy == "public" or value.owner not in table.parts.seats:
        return False
    return entry.line.version <= table.parts.seats[value.owner].left_at


def _unseal(table: Table, who: Text) -> tuple[Table, Entry]:
    """A count can't give one choice back, so all of a ballot goes. Nothing is kept that Redo could use."""
    line = Line(table.version + 1, "undo", who, _UNSEALED)
    ballots, version = ballots_before(table, table.undo[SHARED].version if SHARED in table.undo else 0), line.version
    return replace(announcing(table), ballots=ballots, version=version, last_shared=version), Entry(line)


def undo(table: Table, seat: str, who: Text, fetch: Fetch) -> tuple[Table, Entry]:
    if sealed_last(table, seat):
        return _unseal(table, who)
    found = next_mark(table.undo, seat)
    if found is None:
        raise NotNow(msg("There is nothing to undo."))
    owner, mark = found
    if mark.final:
        raise NotNow(msg("That showed or changed a seat's secret, so it is final. Correct it by hand instead."))
    done = fetch(mark.version)
    _refuse_clash(table, table.undo, done, fetch)
    version = table.version + 1
    said = [msg("Undid: {line}", line=done.line.text)]
    if done.revealed:
        said.append(msg("What it showed has been seen, and goes back in the same place."))
    if done.tells:
        said.append(STILL_KNOWN)
        table = announcing(table)
    if (ballots := ballots_before(table, mark.version)) != table.ballots:
        said.append(_UNSEALED)
        table = replace(table, ballots=ballots)
    line = Line(version, "undo", who, sentences(*said), done.line.seat, done.line.whisper)
    changes = tuple(change.reversed() for change in reversed(done.changes) if not _is_erased(table, done, change))
    entry = Entry(line, changes, owner, done.touched, previous=table.redo.get(owner), target=mark)
    return _after(
        replace(knowing(table, [done]), struck=struck(table, [mark.version], done.takes_back)),
        entry,
        forgotten=(*done.named, *table.forgotten),
        undo=_with(table.undo, owner, done.previous),
        redo=_with(table.redo, owner, Mark(version, mark.text)),
    )


def redo(table: Table, seat: str, who: Text, fetch: Fetch) -> tuple[Table, Entry]:
    found = next_mark(table.redo, seat)
    if found is None:
        raise NotNow(msg("There is nothing to redo."))
    owner, mark = found
    undone = fetch(mark.version)
    _refuse_clash(table, table.redo, undone, fetch)
    assert undone.target is not None
    done = fetch(undone.target.version)
    line = Line(
        table.version + 1, "redo", who, msg("Redid: {line}", line=done.line.text), done.line.seat, done.line.whisper
    )
    return _after(
        replace(table, struck=struck(table, done.takes_back, [done.line.version])),
        Entry(line, done.changes, owner, done.touched),
        forgotten=tuple(pair for pair in table.forgotten if pair not in done.named),
        undo=_with(table.undo, owner, undone.target),
        redo=_with(table.redo, owner, undone.previous),
    )


def _after(
    table: Table,
    entry: Entry,
    forgotten: tuple[tuple[int, str], ...],
    undo: Mapping[str, Mark],
    redo: Mapping[str, Mark],
) -> tuple[Table, Entry]:
    version = entry.line.version
    return replace(
        table,
        parts=applied(table.parts, entry.changes),
        version=version,
        last_shared=version if entry.owner == SHARED else table.last_shared,
        forgotten=forgotten,
        to_put_back=(),
        undo=undo,
        redo=redo,
    ), entry
