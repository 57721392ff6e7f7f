"""A whole shelf as JSON, out and in. Of a running table it holds only the setup: no key, card or secret."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from companion.app.caller import Caller
from companion.app.core import Core
from companion.app.exports import kept_records, own_files, splitting, stored_messages
from companion.app.plays.fields import read_play
from companion.app.shelf import roster
from companion.app.shelf.adding_plays import lacking
from companion.app.shelf.offers import BOXES
from companion.app.shelf.published import to_json
from companion.app.shelf.roster import Renamed, Roster
from companion.catalog.catalog import GAME_KIND, own_ids
from companion.engine.content.records import Name, Within, read
from companion.engine.errors import Invalid, Missing, NotNow, Refusal, TooLarge, Unreadable, quoted
from companion.engine.messages import Text, msg
from companion.engine.setups import codes
from companion.engine.setups.code_bits import OWN_ID
from companion.store import arrivals, kept
from companion.store.people import Person
from companion.store.plays import Play, renamed
from companion.store.shelves import Changes, Games, Saved, Shelf

KIND = "table-companion-shelf"
FORMAT = 1
_MANY = Within(0, splitting.MOST_VALUES)


@dataclass(frozen=True)
class _Person:
    id: Name
    name: Name
    formerly: Annotated[tuple[Name, ...], _MANY] = ()


@dataclass(frozen=True)
class _Saved:
    setup: str
    name: Name
    detail: str = ""
    messages: object = None


@dataclass(frozen=True)
class _Export:
    format: Literal[1]
    kind: str
    games: Mapping[Name, Annotated[tuple[Name, ...], Within(0, 40)]] = field(default_factory=dict)
    content: Annotated[tuple[own_files.ExportedFile, ...], _MANY] = ()
    setups: Annotated[tuple[_Saved, ...], _MANY] = ()
    tables: Annotated[tuple[_Saved, ...], _MANY] = ()
    people: Annotated[tuple[_Person, ...], _MANY] = ()
    plays: Annotated[tuple[object, ...], _MANY] = ()
    kept: Annotated[tuple[kept_records.ExportedRecord, ...], _MANY] = ()
    part: int = 1
    parts: int = 1


def export(core: Core, shelf: Shelf) -> dict[str, Any]:
    """Lists are oldest first."""
    with shelf.turn():
        plays, people = shelf.plays()[::-1], Roster(shelf).exported()
    setups, tables = shelf.setups()[::-1], [each.saved for each in shelf.tables()[::-1]]
    keys = {*shelf.games(), *(play.game for play in plays), *(tag.value for play in plays for tag in play.tags)}
    records = kept_records.of(shelf)
    setup_codes = {each.setup for each in (*setups, *tables)} | {play.setup for play in plays}
    used = {
        *OWN_ID.findall(" ".join((*keys, *kept_records.ids_in(records)))),
        *_named_in(core, {*setup_codes, *kept_records.codes_in(records)}),
    }
    return {
        "format": FORMAT,
        "kind": KIND,
        "games": shelf.games(),
        "content": own_files.exported(core, shelf, used),
        "setups": [_as_json(each) for each in setups],
        "tables": [_as_json(each) for each in tables],
        "people": [{"id": each.id, "name": each.name, "formerly": list(each.formerly)} for each in people],
        "plays": [_as_json(each) for each in plays],
        "kept": [vars(each) for each in records],
    }


def _as_json(record: Play | Saved) -> dict[str, Any]:
    return {**json.loads(to_json(record)), **stored_messages.exported(record)}


def export_files(core: Core, shelf: Shelf) -> list[str]:
    return splitting.as_files(export(core, shelf), core.settings.limits)


def export_file(core: Core, shelf: Shelf, part: int | None = None) -> str:
    """A part is never given in place of the whole."""
    files = export_files(core, shelf)
    if part is None and len(files) > 1:
        message = msg("This shelf is too large for one file. Ask for each part, from 1 to {last}.", last=len(files))
        raise NotNow(message, "part")
    if not 1 <= (part := 1 if part is None else part) <= len(files):
        raise Missing(msg("This export has no part {part}. Its last is {last}.", part=part, last=len(files)), "part")
    return files[part - 1]


def _named_in(core: Core, setup_codes: Iterable[str]) -> Iterator[str]:
    for code in setup_codes:
        # An imported code may be one that this server can't read.
        with suppress(Refusal):
            game_id, choices = core.catalog.spelt(code)
            yield from own_ids({**choices, "": game_id})


def parse(text: str) -> object:
    if splitting.count_values(text) > (most := splitting.MOST_VALUES):
        raise TooLarge(
            msg("This file has more than {most:,} values, which is too many for one import.", most=most), "file"
        )
    try:
        # With a hook in Python, other threads get their turns while a large file is parsed.
        return json.loads(text, object_hook=lambda found: found)
    except (ValueError, RecursionError):
        raise Unreadable(msg("This file is not whole JSON. Export it again."), "file") from None


@dataclass(frozen=True)
class CheckedExport:
    """An export that has been checked."""

    export: _Export
    files: own_files.Understood
    people: Sequence[Person]
    plays: Sequence[Play]
    setups: Sequence[Saved]
    tables: Sequence[Saved]
    kept: Sequence[kept.Kept]


def understood(data: object) -> CheckedExport:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise Invalid(
            msg("This is not a shelf's export, nor one from BG Stats. Export one from the shelf's page."), "kind"
        )
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise Invalid(msg("This export comes from a newer Table Companion. Update this one to import it."), "format")
    given = read(_Export, data)
    files = own_files.understood(given.content)
    plays = [_play(each, f"plays[{n}]") for n, each in enumerate(given.plays, 1)]
    for code in dict.fromkeys(filter(None, (play.setup for play in plays))):
        _check_code(code)
    for each in (*given.setups, *given.tables):
        _check_code(each.setup)
    people = [Person(each.name, each.id, each.formerly) for each in given.people]
    if min(len({each.id for each in people}), len({each.name.casefold() for each in people})) < len(people):
        raise Invalid(msg("Two of this export's people have one id, or one name."), "people")
    setups, tables = _saved(given.setups, "setups"), _saved(given.tables, "tables")
    return CheckedExport(given, files, people, plays, setups, tables, kept_records.understood(given.kept))


def _play(data: object, path: str) -> Play:
    if not isinstance(data, dict):
        return read_play(data, path)
    plain = {name: value for name, value in data.items() if name != stored_messages.FIELD}
    return stored_messages.restore_play(read_play(plain, path), data.get(stored_messages.FIELD), path)


def _saved(given: Sequence[_Saved], path: str) -> list[Saved]:
    return [
        stored_messages.restore_saved(Saved(each.setup, each.name, each.detail), each.messages, f"{path}[{n}]")
        for n, each in enumerate(given, 1)
    ]


@dataclass(frozen=True)
class ExportReport:
    """What an export does to a shelf. The first four count what it adds."""

    games: int
    content: int
    setups: int
    plays: int
    renamed: Sequence[Renamed]
    """Names in its new plays that mean somebody who is called otherwise here."""
    renamed_here: Sequence[Renamed]
    """The shelf's players who take the later names that it has for them."""
    replaced: Sequence[Text]
    """The names of the shelf's files of which it has a newer version."""
    plays_here: int
    """Skipped, since the shelf has them."""
    plays_differing: int
    """Those of `plays_here` that it tells otherwise. They stay as the shelf has them."""
    setups_here: int
    tables: int
    """Unfinished ones, which come only as saved setups."""
    part: int
    parts: int
    kept: Mapping[str, int]
    """By kind, the campaigns, lessons and photos that it adds."""
    kept_replaced: Mapping[str, int]
    """By kind, those of the shelf's of which it has a later form."""

    @property
    def kept_in_words(self) -> list[Text]:
        return kept_records.counted(self.kept)

    @property
    def replaced_in_words(self) -> list[Text]:
        return kept_records.counted(self.kept_replaced)


def preview(caller: Caller, data: object) -> ExportReport:
    return ImportPlan(caller.core, understood(data), caller.shelf, _is_blank(caller.shelf)).report


def take_in(caller: Caller, data: object) -> ExportReport:
    """All is checked first, and then added whole or not at all."""
    given, shelf = understood(data), caller.needed_shelf()
    with shelf.turn():
        plan = ImportPlan(caller.core, given, shelf, _is_blank(shelf))
        plan.carry_out(shelf)
    return plan.report


def _is_blank(shelf: Shelf) -> bool:
    return not (shelf.plays(most=1) or shelf.tables() or shelf.setups() or shelf.files() or kept.has_any(shelf))


class ImportPlan:
    """Worked out before anything is written. `is_move`: the shelf is blank, and is to become the exported one."""

    def __init__(self, core: Core, given: CheckedExport, shelf: Shelf, is_move: bool) -> None:
        export, games = given.export, shelf.games()
        running, saved = {table.saved.setup for table in shelf.tables()}, {each.setup for each in shelf.setups()}
        setups = [*given.setups, *(table for table in given.tables if table.setup not in running)]
        self.people = roster.match(shelf, given.plays, given.people)
        self._files = own_files.Arriving(given.files, shelf)
        self._games = self._files.ticked(_games_of_both(core, shelf, export.games, self._files.games, is_move))
        self._setups = [each for each in setups if each.setup not in saved]
        self._plays = lacking(shelf, given.plays)
        self._kept = kept_records.arriving(shelf, given.kept)
        self._given = given
        self.report = ExportReport(
            games=sum(games.get(key) != boxes for key, boxes in self._games.items() if key in export.games),
            content=self._files.count,
            setups=len({each.setup for each in self._setups}),
            plays=len(self._plays),
            renamed=self.people.renames(self._plays),
            renamed_here=self.people.renamed_here,
            replaced=self._files.replaced,
            plays_here=len(given.plays) - len(self._plays),
            plays_differing=self._differing(shelf),
            setups_here=len({each.setup for each in export.setups} & saved),
            tables=len(setups) - len(export.setups),
            part=export.part,
            parts=export.parts,
            kept=kept_records.by_kind(self._kept.new),
            kept_replaced=kept_records.by_kind(self._kept.later),
        )

    def _differing(self, shelf: Shelf) -> int:
        later = {each.name: each.to for each in self.people.renamed_here}
        mine = {play.id: play for play in shelf.plays()} if len(self._plays) < len(self._given.plays) else {}
        pairs = ((mine[play.id], play) for play in self._given.plays if play.id in mine)
        return sum(
            not _read_alike(
                renamed(ours, {name: later.get(name, name) for name in ours.people}), self.people.shown(theirs)
            )
            for ours, theirs in pairs
        )

    def carry_out(self, shelf: Shelf) -> None:
        """A shelf that took the first part of an export takes the others, however full they make it."""
        with arrivals.arriving(shelf) as arrival:
            arrival.add_people(self.people.new)
            arrival.add_plays([self.people.linked(play) for play in self._plays])
            self._files.stage(arrival)
            arrival.add_kept([*self._kept.new, *self._kept.later])
            arrival.finish(self._add_the_rest, limited=self.report.part == 1)

    def _add_the_rest(self, changes: Changes) -> None:
        changes.set_games(self._games)
        changes.change_people(self.people.changed)
        changes.add_setups(self._setups)
        self._files.add(changes)


def _read_alike(one: Play, other: Play) -> bool:
    """An earlier release's copy of a play has strings where this has Messages."""
    return one == other or json.loads(to_json(one)) == json.loads(to_json(other))


def _games_of_both(core: Core, shelf: Shelf, given: Games, own_games: Sequence[str], is_move: bool) -> Games:
    """A shelf that has ticked nothing has every game, and must not lose them to one that has ticked a few."""
    games: Games = shelf.games()
    if games or is_move:
        # The other shelf's own games were all on show there, if it had ticked nothing.
        return _union(games, given or dict.fromkeys(own_games if games else (), ()))
    listed = (each.id for each in (*shelf.files(), *core.contents.offered()) if each.kind == GAME_KIND)
    every: dict[str, Sequence[str]] = {key: [] for key in (*listed, *own_games)}
    for game in core.catalog.games():
        every[game.id] = option.start if (option := game.listing(BOXES)) else []
    return both if (both := _union(every, given)) != every else {}


def _union(mine: Games, theirs: Games) -> Games:
    return {**mine, **{key: list(dict.fromkeys([*mine.get(key, ()), *boxes])) for key, boxes in theirs.items()}}


def _check_code(code: str) -> None:
    if not code.replace("-", "").isalnum():
        raise Invalid(msg("{code} is not a setup code.", code=quoted(code)), "setup")
    codes.read(code, "setup")
