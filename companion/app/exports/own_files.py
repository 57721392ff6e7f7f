"""The own content in a shelf's export: which files go out, and what becomes of those that come in."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from companion.app.caller import owner_of
from companion.app.content.versions import Versions
from companion.app.core import Core
from companion.catalog import own, toml_text
from companion.catalog.catalog import GAME_KIND
from companion.engine.content.records import Name, Within
from companion.engine.errors import Invalid, Refusal
from companion.engine.game import Content
from companion.engine.messages import msg
from companion.engine.setups.code_bits import OWN_ID
from companion.store import versions
from companion.store.arrivals import Arrival
from companion.store.shelves import Changes, Games, Shelf
from companion.store.versions import Edit

_MOST_EARLIER = 20_000
"""The latest edits that an export tells of. A version that a play or a setup needs is in it however old."""
_MILLISECONDS = Annotated[int, Within(0, 10**15)]


@dataclass(frozen=True)
class ExportedFile:
    id: Name
    text: object
    on_shelf: bool = True
    """False for one that is there only because a play or a setup needs it."""
    newest: str = ""
    """The id of the file of which this is an earlier version."""
    earlier: Annotated[Mapping[Name, _MILLISECONDS], Within(0, _MOST_EARLIER)] = field(default_factory=dict)
    """The ids of its own earlier versions, each with when it was replaced, or 0."""


def exported(core: Core, shelf: Shelf, used: Collection[str]) -> list[dict[str, Any]]:
    """The shelf's files, and the others that its plays, setups and games have `used`."""
    files = {each.id: {"id": each.id, "text": shelf.text(each.id), "on_shelf": True} for each in shelf.files()}
    known = Versions(owner_of(core, shelf))
    newest = {key: new for key in sorted(used) if key not in files and (new := _newest(known, key, files))}
    for key in sorted({*used, *newest.values()} - files.keys()):
        if content := core.contents.find(key):
            files[key] = {"id": key, "text": own.written(content), "on_shelf": False}
    earlier: dict[str, dict[str, int]] = {}
    for old, edit in [*versions.edits(shelf).items()][-_MOST_EARLIER:]:
        earlier.setdefault(edit.newest, {})[old] = round(edit.replaced * 1000)
    told: dict[str, Mapping[str, object]] = {"newest": newest, "earlier": earlier}
    return [{**file, **{name: of[key] for name, of in told.items() if key in of}} for key, file in files.items()]


def _newest(known: Versions, content_id: str, on_shelf: Collection[str]) -> str:
    """Edits in the data folder are told by name, which another server can't do, as it lacks that folder."""
    now = known.current(content_id)
    if now and (now.id not in on_shelf or known.newer(content_id)):
        return now.id
    return known.recorded.get(content_id, "")


Understood = Sequence[tuple[Content, ExportedFile]]


def understood(given: Sequence[ExportedFile]) -> Understood:
    files = [(_understood(each, f"content[{n}]"), each) for n, each in enumerate(given, 1)]
    kinds = {content.id: content.kind for content, _ in files}
    for n, (content, each) in enumerate(files, 1):
        if each.newest and kinds.get(each.newest) != content.kind:
            path = f"content[{n}].newest"
            raise Invalid(msg("{field} must be the id of a file of the same kind in this export.", field=path), path)
        if not all(map(OWN_ID.fullmatch, each.earlier)):
            path = f"content[{n}].earlier"
            raise Invalid(msg("{field} must hold the ids of files.", field=path), path)
    if sum(len(each.earlier) for each in given) > _MOST_EARLIER:
        raise Invalid(msg("An export tells of {most:,} earlier versions at most.", most=_MOST_EARLIER), "content")
    return files


def _understood(file: ExportedFile, path: str) -> Content:
    if not isinstance(file.text, str):
        raise Invalid(msg("{field} must be text.", field=f"{path}.text"), f"{path}.text")
    try:
        content = own.understand(file.text, stored=True)
    except Refusal as refusal:
        raise Invalid(msg("{field}: {problem}", field=path, problem=refusal.message), path) from refusal
    if content.id != file.id:
        raise Invalid(
            msg("{field} has been changed since it was exported, so its setups would not open.", field=path), path
        )
    return content


def _edits_in(files: Understood) -> Iterator[tuple[str, Edit]]:
    for _, file in files:
        yield from ((old, Edit(file.id, when / 1000)) for old, when in file.earlier.items())
    yield from ((file.id, Edit(file.newest, 0)) for _, file in files if file.newest)


class Arriving:
    """What an export's files would do to one shelf. Of two versions of one thing, the shelf ends with the newer.

    Where each shelf has made an edit of its own, neither is a version of the other, and both stay.
    """

    def __init__(self, files: Understood, shelf: Shelf) -> None:
        self._files = files
        self._held = {each.id: each for each in shelf.files()}
        self._ours = versions.edits(shelf)
        self._listed = {
            content.id: (content, file) for content, file in files if file.on_shelf and not self._is_outdated(file)
        }
        self._edits = self._of_both()
        self._gone = {old: edit.newest for old, edit in self._edits.items() if old in self._held}
        self.games = [key for key, (content, _) in self._listed.items() if content.kind == GAME_KIND]
        self.count = len(self._listed.keys() - self._held.keys())
        self.replaced = [self._held[old].name for old in self._gone]

    def _is_outdated(self, file: ExportedFile) -> bool:
        """The shelf has replaced it, and the other has not gone back to it since."""
        edit = self._ours.get(file.id)
        if edit is None or edit.newest not in self._held or file.id in self._held:
            return False
        return file.earlier.get(edit.newest, 0) <= round(edit.replaced * 1000)

    def _of_both(self) -> dict[str, Edit]:
        """Every earlier version that either shelf knows of, pointing straight at its newest."""
        edits = {old: edit for old, edit in self._ours.items() if old not in self._listed and old not in self._held}
        kinds = {key: each.kind for key, each in self._held.items()} | {each.id: each.kind for each, _ in self._files}
        offered = {file.id for _, file in self._files if file.on_shelf}

        def newest(key: str) -> str:
            passed = []
            while key in edits:
                passed.append(key)
                key = edits[key].newest
            edits.update({old: edits[old]._replace(newest=key) for old in passed})
            return key

        for old, theirs in _edits_in(self._files):
            new, kind = newest(theirs.newest), kinds[theirs.newest]
            # Nothing leaves the shelf unless its newer version is there to be played.
            stays = old in offered or (old in self._held and theirs.newest not in self._listed)
            if old in edits:
                edits[old] = edits[old]._replace(replaced=max(edits[old].replaced, theirs.replaced))
            elif not stays and old != new and kinds.get(old, kind) == kind:
                edits[old] = Edit(new, theirs.replaced)
        return {old: Edit(newest(old), edits[old].replaced) for old in list(edits)}

    def ticked(self, games: Games) -> Games:
        """With each game that has a newer version on the shelf as that version."""
        there = {*self._held, *self._listed}
        newer = {old: edit.newest for old, edit in self._edits.items() if edit.newest in there}
        return {newer.get(key, key): boxes for key, boxes in games.items()}

    def stage(self, arrival: Arrival) -> None:
        arrival.keep_contents(content for content, _ in self._files)
        new = (file for key, (_, file) in self._listed.items() if key not in self._held)
        arrival.add_files((file.id, toml_text.tidy(str(file.text))) for file in new)

    def add(self, changes: Changes) -> None:
        """The rest, once what was staged is on the shelf."""
        for key in self._ours.keys() - self._edits.keys():
            versions.revive(changes, key)
        for old, new in self._gone.items():
            versions.supersede(changes, old, new)
        versions.record(changes, {old: edit for old, edit in self._edits.items() if edit != self._ours.get(old)})
