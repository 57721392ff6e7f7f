"""Takes in any file that a shelf can import. It is shown before it is added, and added whole or not at all."""

import json
import secrets
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from companion.app.caller import Caller
from companion.app.exports import shelf_export
from companion.app.imports import bg_stats, bgg_xml, csv_plays
from companion.app.imports.duplicates import sifted
from companion.app.imports.history import Found, History, KnownGames
from companion.app.imports.reports import HistoryReport, report_of
from companion.app.shelf import adding_plays, counting, roster
from companion.engine.errors import NotNow, Unreadable
from companion.engine.messages import msg, restore_text
from companion.engine.tables.table import dumps
from companion.engine.text.decoding import decode
from companion.store import arrivals
from companion.store.plays import play_from

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


@dataclass(frozen=True)
class Export:
    """The JSON of what should be a shelf's export."""

    data: object


def read(caller: Caller, raw: bytes, encoding: str = "", dates: str = "") -> History | Export:
    caller.count_shelf_change()
    if raw.startswith(_ARCHIVES):
        raise Unreadable(
            msg("This is a spreadsheet's own file, or an archive. Save it as CSV, and import that."), "file"
        )
    text = decode(raw, encoding)
    if not text.strip():
        raise Unreadable(msg("This file is empty. Export it again."), "file")
    if text.lstrip()[0] in "{[":
        data = shelf_export.parse(text)
        if isinstance(data, dict) and bg_stats.is_export(data):
            return bg_stats.read(data, KnownGames(caller))
        return Export(data)
    if bgg_xml.is_xml(text):
        return bgg_xml.read(text, KnownGames(caller))
    return csv_plays.read(text, KnownGames(caller), dates)


def _people(caller: Caller, history: History) -> roster.NameMatch:
    return roster.match(caller.shelf, [found.play for found in history.found])


def _report(caller: Caller, history: History, people: roster.NameMatch) -> HistoryReport:
    shown = [_as_shown(found, people) for found in history.found]
    return report_of(history, sifted(replace(history, found=shown), counting.plays(caller)))


def _as_shown(found: Found, people: roster.NameMatch) -> Found:
    """A player who has been renamed here comes in under the new name."""
    renamed = ((each.name, each.to) for each in people.renames([found.play]))
    return replace(found, play=people.shown(found.play), renamed=(*found.renamed, *renamed))


def preview(caller: Caller, given: History | Export) -> HistoryReport | shelf_export.ExportReport:
    """What adding it would do."""
    if isinstance(given, Export):
        return shelf_export.preview(caller, given.data)
    return _report(caller, given, _people(caller, given))


def add(caller: Caller, given: History | Export) -> HistoryReport | shelf_export.ExportReport:
    return shelf_export.take_in(caller, given.data) if isinstance(given, Export) else _add_history(caller, given)


def _add_history(caller: Caller, history: History) -> HistoryReport:
    shelf = caller.needed_shelf()
    with shelf.turn():
        people = _people(caller, history)
        done = _report(caller, history, people)
        new = {play.id for play in done.plays}
        added = adding_plays.add_plays(shelf, [found.play for found in history.found if found.play.id in new], people)
    return replace(done, plays=added)


def counts(done: HistoryReport | shelf_export.ExportReport) -> dict[str, int]:
    """How many things of each kind are new."""
    if isinstance(done, HistoryReport):
        return {"games": 0, "content": 0, "setups": 0, "plays": len(done.plays)}
    kept = Counter(done.kept) + Counter(done.kept_replaced)
    return {"games": done.games, "content": done.content, "setups": done.setups, "plays": done.plays, **kept}


def keep(caller: Caller, given: History | Export) -> None:
    """Until it is agreed to, so that the file need not be sent twice. A shelf keeps only its latest."""
    if isinstance(given, Export):
        shelf_export.understood(given.data)
        text = dumps(given.data)
    else:
        found = [(each.play, each.has_our_id, each.unread, each.renamed, each.left_out) for each in given.found]
        text = dumps([given.source, found, list(given.skipped.items()), list(given.left_out.items())])
    arrivals.keep_waiting(caller.needed_shelf(), secrets.token_hex(8), text)


def waiting(caller: Caller) -> tuple[str, History | Export] | None:
    if (kept := arrivals.waiting(caller.shelf)) is None:
        return None
    # With a hook in Python, other threads get their turns while a large one is parsed.
    token, data = kept[0], json.loads(kept[1], object_hook=lambda found: found)
    if isinstance(data, dict):
        return token, Export(data)
    source, found, *tallies = data
    plays = [_restore_found(*each) for each in found]
    counts = (Counter({(reason, restore_text(name)): count for (reason, name), count in each}) for each in tallies)
    return token, History(source, plays, *counts)


def _restore_found(
    play: Any, has_our_id: bool = False, unread: Any = (), renamed: Any = (), left_out: Any = ()
) -> Found:
    """One that an earlier release kept may lack the later fields."""
    losses = [(loss, restore_text(name)) for loss, name in left_out]
    return Found(play_from(play), has_our_id, [restore_text(text) for text in unread], renamed, losses)


def agree(caller: Caller, token: str) -> HistoryReport | shelf_export.ExportReport:
    caller.count_shelf_change()
    kept = waiting(caller)
    if kept is None or kept[0] != token:
        raise NotNow(
            msg("That import has been added, cancelled or replaced by another. Choose its file again to check.")
        )
    done = add(caller, kept[1])
    arrivals.drop_waiting(caller.shelf, token)
    return done


def cancel(caller: Caller, token: str) -> None:
    if caller.shelf.id:
        arrivals.drop_waiting(caller.shelf_to_change(), token)
