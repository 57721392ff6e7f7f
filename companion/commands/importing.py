"""`companion import`: a file of plays or a shelf's export, into a shelf of the data folder."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from companion.app.caller import Caller, no_shelf
from companion.app.core import open_core
from companion.app.exports import shelf_export
from companion.app.imports import importing
from companion.app.imports.reports import LOSSES, REASONS, HistoryReport
from companion.app.published import to_json
from companion.app.shelf.roster import Renamed
from companion.commands.common import data_folder
from companion.commands.output import indented, say
from companion.engine.errors import Unreadable, quoted
from companion.engine.messages import Text, labelled, msg, nmsg
from companion.languages import render
from companion.settings import Settings
from companion.store import shelves
from companion.store.database import reason_for
from companion.store.folder import settle


def import_file(args: Namespace) -> None:
    try:
        raw = Path(args.file).expanduser().read_bytes()
    except OSError as fault:
        raise Unreadable(
            msg("Can't read {file}: {reason}.", file=quoted(args.file), reason=reason_for(fault))
        ) from fault
    settle(data_folder(args))
    core = open_core(Settings(data_folder(args)))
    with closing(core.database):
        shelf = shelves.find(core.database, (args.shelf or "").rpartition("#")[2].strip())
        if args.shelf is not None and not shelf.id:
            raise no_shelf()
        # Like a browser, it is given a shelf once there is something to put on one.
        caller = Caller(core, shelf, lambda what, most, cost: None, in_browser=True)
        given = importing.read(caller, raw, args.encoding, args.dates or "")
        done = (importing.add if args.yes else importing.preview)(caller, given)
    answer, lines = vars(done), _lines(done) if isinstance(done, HistoryReport) else _export_lines(done)
    key = caller.shelf.key if caller.holds_shelf and not shelf.id else ""
    if args.json:
        print(to_json({**answer, "key": key} if key else answer, indent=2))
        return
    say(*lines, msg("Done.") if args.yes else msg("Nothing was added. Give --yes to add it."))
    if key:
        say(msg("It is on a new shelf, whose key is {key}", key=key))
        say(msg("Keep the key: give it as --shelf next time, and paste it into “Open another shelf” in a browser."))


def _lines(report: HistoryReport) -> Iterator[Text]:
    yield nmsg("{count} new play.", "{count} new plays.", len(report.plays))
    yield from (indented(_counted(each.count, each.name)) for each in report.added)
    yield from _list(msg("Names that change:"), _changes(report.renamed))
    for reason, words in REASONS.items():
        skipped = [each for each in report.skipped if each.reason == reason]
        heading = msg("Skipped, {count}. {reason}:", count=sum(each.count for each in skipped), reason=words)
        yield from _list(heading, [_counted(each.count, each.name) for each in skipped])
    unread = [_counted(each.count, each.name) for each in report.unread]
    yield from _list(msg("Not fully understood, and kept as text:"), unread)
    for loss, words in LOSSES.items():
        left_out = [_counted(each.count, each.name) for each in report.left_out if each.reason == loss]
        yield from _list(msg("{label}:", label=words), left_out)
    yield from _list(msg("Players:"), [_counted(each.count, each.name) for each in report.players])


def _export_lines(report: shelf_export.ExportReport) -> Iterator[Text]:
    if report.parts > 1:
        yield msg("This is part {number} of {total}. Import each of them.", number=report.part, total=report.parts)
    yield msg("New games: {count}", count=report.games)
    yield msg("New content: {count}", count=report.content)
    yield msg("New setups: {count}", count=report.setups)
    yield msg("New plays: {count}", count=report.plays)
    yield from _list(msg("Also new:"), report.kept_in_words)
    yield from _list(msg("Replaced by a later form:"), report.replaced_in_words)
    yield from _list(msg("Names that change:"), _changes(report.renamed))
    yield from _list(msg("Players here who take a later name:"), _changes(report.renamed_here))
    yield from _list(msg("Files that are replaced by a newer version:"), report.replaced)
    counts = (
        (msg("Plays skipped, as this shelf has them"), report.plays_here),
        (msg("Of those, plays that differ and stay as this shelf has them"), report.plays_differing),
        (msg("Setups skipped, as this shelf has them"), report.setups_here),
        (msg("Unfinished tables that come only as their setups"), report.tables),
    )
    yield from (labelled(label, count) for label, count in counts if count)


def _counted(count: int, name: Text) -> str:
    """A row of two columns."""
    return f"{count} {render(name)}"


def _changes(renamed: Sequence[Renamed]) -> list[Text]:
    return [f"{_counted(each.count, each.name)} -> {render(each.to)}" for each in renamed]


def _list(heading: Text, items: Sequence[Text]) -> list[Text]:
    return [heading, *map(indented, items)] if items else []
