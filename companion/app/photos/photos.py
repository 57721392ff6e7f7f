"""Adding, finding and removing photos.

A photo names the setup and the step that it was taken for, and which other setups show it is worked out from those as
it is read. So a release that rewords a step or a title loses no photo. All of that is in its key, and listing a
shelf's photos reads no picture.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from hashlib import sha256

from companion.app.caller import Caller
from companion.app.content.versions import Versions
from companion.app.kept_kinds import KeptKind
from companion.app.photos import jpeg
from companion.app.photos.jpeg import Jpeg
from companion.engine.errors import Invalid, Missing, Refusal, TooLarge, hint
from companion.engine.messages import Text, english, msg, nmsg, with_dots
from companion.engine.setups.setup import Setup, Step
from companion.store import kept

KIND = "photo"
SCOPES = ("subtitle", "title", "game")
"""What a setup must share with the photo's own to show it: its title and subtitle, its title, or only its game."""
_KEY = re.compile(rf"[a-z0-9-]+ [0-9A-Z-]+ [1-9][0-9]{{0,3}} [0-9a-f]{{8}} ({'|'.join(SCOPES)}) [0-9a-f]{{20}}")


@dataclass(frozen=True)
class Photo:
    game: str
    setup: str
    step: str
    """Its number, from 1."""
    step_mark: str
    """Made from the step's title, which finds it again if steps have been added before it."""
    scope: str
    id: str

    @property
    def key(self) -> str:
        return " ".join(astuple(self))


@dataclass(frozen=True)
class Placed:
    """A photo with the setup and the step that it was taken for, as they read today."""

    photo: Photo
    setup: Setup
    number: int

    @property
    def step(self) -> Step:
        return self.setup.steps[self.number - 1]

    @property
    def shown_for(self) -> Text:
        return scope_label(self.setup, self.photo.scope)


def scope_label(setup: Setup, scope: str) -> Text:
    if scope == "game":
        return msg("Every game of {game}", game=setup.game_name)
    return with_dots(setup.title, setup.subtitle if scope == "subtitle" else "")


def scopes_of(setup: Setup) -> list[str]:
    """Those that differ for this setup, the usual one first."""
    titled = ["title"] if english(setup.title) != english(setup.game_name) else []
    return [*titled, *(["subtitle"] if setup.subtitle else []), "game"]


def _mark(step: Step) -> str:
    return sha256(english(step.title).encode()).hexdigest()[:8]


def step_of(setup: Setup, number: int) -> Step:
    if not 1 <= number <= len(setup.steps):
        raise Missing(msg("This setup has no step {number}.", number=number), "step")
    return setup.steps[number - 1]


def add(caller: Caller, setup: Setup, number: int, scope: str, picture: Jpeg) -> Photo:
    """The same picture in the same place is added once."""
    if (scope := scope or scopes_of(setup)[0]) not in SCOPES:
        raise Invalid(hint(scope, SCOPES), "scope")
    place = (setup.game, setup.code, str(number), _mark(step_of(setup, number)), scope)
    photo = Photo(*place, sha256(repr(place).encode() + picture.data).hexdigest()[:20])
    most = caller.core.settings.limits.shelf_photos
    with caller.shelf_to_change().changing() as changes:
        before = kept.count(changes, KIND)
        kept.put(changes, KIND, photo.key, _body(picture))
        if kept.count(changes, KIND) > max(most, before):
            raise TooLarge(
                nmsg(
                    "A shelf holds {count:,} photo at most, so nothing was changed. Remove one first.",
                    "A shelf holds {count:,} photos at most, so nothing was changed. Remove some first.",
                    most,
                )
            )
    return photo


def _body(picture: Jpeg) -> dict[str, str]:
    return {"jpeg": b64encode(picture.data).decode()}


def on_shelf(caller: Caller) -> list[Photo]:
    """The oldest first."""
    return [Photo(*key.split()) for key in kept.times(caller.shelf, KIND)]


def find(caller: Caller, photo_id: str) -> Photo:
    for photo in on_shelf(caller):
        if photo.id == photo_id:
            return photo
    raise _no_photo()


def _no_photo() -> Missing:
    return Missing(msg("This shelf has no such photo."), "photo")


def picture_of(caller: Caller, photo: Photo) -> Jpeg:
    if (record := kept.get(caller.shelf, KIND, photo.key)) is None:
        raise _no_photo()
    return jpeg.from_base64(record.body["jpeg"], "photo")


def remove(caller: Caller, photo: Photo) -> None:
    with caller.shelf_to_change().changing() as changes:
        kept.remove(changes, KIND, photo.key)


def placed(caller: Caller, photo: Photo) -> Placed | None:
    """None if this server can't read its setup, as after an import from a later release."""
    try:
        setup = caller.core.playing(photo.setup).setup
    except Refusal:
        return None
    marked = (number for number, step in enumerate(setup.steps, 1) if _mark(step) == photo.step_mark)
    number = next(marked, int(photo.step))
    return Placed(photo, setup, number) if number <= len(setup.steps) else None


def _of_game(caller: Caller, versions: Versions, game_id: str) -> Iterator[Placed]:
    for photo in on_shelf(caller):
        if versions.counted_as(photo.game) == versions.counted_as(game_id) and (found := placed(caller, photo)):
            yield found


def by_step(caller: Caller, setup: Setup) -> dict[int, list[Placed]]:
    """Those that this setup shows, by the number of their step in it. They follow a player's file through its edits."""
    versions = Versions(caller)
    if not (placed := list(_of_game(caller, versions, setup.game))):
        return {}
    now = versions.as_now(setup)
    found: dict[int, list[Placed]] = {}
    for each in placed:
        scope, taken_for = each.photo.scope, versions.as_now(each.setup)
        if scope == "game" or english(scope_label(taken_for, scope)) == english(scope_label(now, scope)):
            marks = {_mark(each.step), _retitled(each, taken_for)}
            for number, step in enumerate(setup.steps, 1):
                if _mark(step) in marks:
                    found.setdefault(number, []).append(each)
    return found


def _retitled(photo: Placed, edited: Setup) -> str:
    """The mark of its step, if an edit has given that another title and left it in its place."""
    before, now = ([_mark(step) for step in setup.steps] for setup in (photo.setup, edited))
    in_its_place = now[photo.number - 1] if len(now) == len(before) else ""
    return "" if _mark(photo.step) in now or in_its_place in before else in_its_place


def _checked(key: str, body: object, path: str) -> object:
    if not _KEY.fullmatch(key) or not isinstance(body, dict):
        raise Invalid(msg("A photo in this export is damaged. Export it again."), path)
    return _body(jpeg.from_base64(body.get("jpeg"), path))


PHOTOS = KeptKind(
    KIND,
    lambda count: nmsg("{count} photo", "{count} photos", count),
    _checked,
    codes=lambda record: [Photo(*record.key.split()).setup],
)
