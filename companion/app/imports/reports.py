"""What an import would add, and all that it would rename, skip or leave out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from companion.app.imports.duplicates import Novelty
from companion.app.imports.history import Found, History, NameCount, Omission, Skipped, SkipReason, was_cut
from companion.app.shelf.roster import Renamed
from companion.engine.messages import Text, dated, msg, with_commas, with_dots
from companion.store.plays import Play

REASONS: dict[SkipReason, Text] = {
    "here-already": msg("On this shelf already"),
    "unknown-game": msg("Not a game that this shelf has"),
    "ignored": msg("Marked as not counting for statistics"),
    "incomplete": msg("Marked as not finished"),
    "undated": msg("With no date"),
    "future": msg("Dated in the future"),
}
LOSSES: dict[Omission, Text] = {
    "other-pages": msg("Plays at BoardGameGeek that are on other pages, and not in this file"),
    "alike": msg("Taken for plays that this shelf has, since nothing in them differs"),
    "row": msg("Rows that are not plays"),
    "column": msg("Columns that are not read"),
    "field": msg("Details that a play here has no place for"),
    "score": msg("Scores that are kept in a note, and not counted"),
    "outcome": msg("Plays that don't say how they ended"),
    "cut": msg("Plays with a note or a board that is cut short"),
}


@dataclass(frozen=True)
class HistoryReport:
    source: str
    plays: Sequence[Play]
    """Those that are new."""
    added: Sequence[NameCount]
    """By game."""
    players: Sequence[NameCount]
    renamed: Sequence[Renamed]
    skipped: Sequence[Skipped]
    """Whole plays, by game."""
    unread: Sequence[NameCount]
    """Roles and boards that are kept as text."""
    left_out: Sequence[Skipped]


def report_of(history: History, sifted: Iterable[tuple[Found, Novelty]]) -> HistoryReport:
    new, skipped, left_out = list[Found](), history.skipped.copy(), history.left_out.copy()
    for found, verdict in sifted:
        if verdict == "new":
            new.append(found)
            left_out.update(_losses(found))
        else:
            skipped["here-already", found.play.game_name] += 1
        if verdict == "alike":
            left_out["alike", _described(found.play)] += 1
    renamed = Counter((name, to) for found in new for name, to in found.renamed)
    return HistoryReport(
        history.source,
        [found.play for found in new],
        _counts(found.play.game_name for found in new),
        _counts(name for found in new for name in found.play.people),
        [Renamed(name, to, count) for (name, to), count in renamed.most_common()],
        [Skipped(*key, count) for key, count in skipped.most_common()],
        _counts(text for found in new for text in found.unread),
        [Skipped(*key, count) for key, count in left_out.most_common()],
    )


def _counts(names: Iterable[Text]) -> list[NameCount]:
    return [NameCount(*each) for each in Counter(names).most_common()]


def _losses(found: Found) -> Iterator[tuple[Omission, Text]]:
    play = found.play
    yield from ((loss, name) for loss, name in found.left_out)
    if play.outcome == "unknown":
        yield "outcome", play.game_name
    if any(map(was_cut, (play.note, play.board, play.title, play.subtitle, *play.roles.values()))):
        yield "cut", _described(play)


def _described(play: Play) -> Text:
    return with_dots(dated(play.date), play.game_name, with_commas(play.people))
