"""A campaign on its shelf: finding it, by its id or from one of its tables, and writing it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from companion.app.caller import owner_of
from companion.app.campaigns.breaks import breaks
from companion.app.campaigns.course import Course, rules_of
from companion.app.campaigns.record import KIND, MOST_CAMPAIGNS, CampaignRecord, State, body_of, record_in
from companion.app.content.versions import Versions
from companion.app.core import Core
from companion.app.lessons import for_setups
from companion.app.plays.from_tables import play_id
from companion.app.shelf import offers
from companion.engine.errors import Invalid, Missing, NotNow, Refusal, TooLarge
from companion.engine.game import Game
from companion.engine.messages import Text, msg, nmsg
from companion.engine.setups.code_bits import OWN_ID
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup
from companion.engine.tables.table import dumps
from companion.store import kept, shelves
from companion.store.shelves import Changes, Shelf
from companion.store.tables import Stored


def game_on(core: Core, shelf: Shelf, game_id: str, named: Iterable[str]) -> Game:
    """With the shelf's own files, and those `named`, which it may since have edited or removed."""
    return core.catalog.game(game_id, [*offers.own_for(owner_of(core, shelf), game_id), *named])


@dataclass(frozen=True)
class Held:
    core: Core
    shelf: Shelf
    id: str
    record: CampaignRecord
    """With no revision, it is only what a finished table would begin, and is not yet stored."""

    @property
    def state(self) -> State:
        return self.record.state

    @cached_property
    def course(self) -> Course:
        """It follows the edits of players' files, unless they leave no room for what has been played."""
        record, core, catalog = self.record, self.core, self.core.catalog
        codes = {record.state.setup, *(leg.setup for leg in record.state.games)}
        if any(core.playing(code).game.id != record.game for code in codes):
            raise NotNow(msg("This campaign holds a setup of another game."))
        ids = {*OWN_ID.findall(dumps(record.state)), *(key for code in codes for key in catalog.own_in(code))}
        named = {key for key in ids if catalog.has(key) and catalog.takes(record.game, catalog.content(key).kind)}
        if newer := Versions(owner_of(core, self.shelf)).newer_of(named):
            with suppress(Invalid):
                course = self._course(named - newer.keys(), {old: new.id for old, new in newer.items()})
                return course.checked()
        return self._course(named, {})

    def _course(self, named: Iterable[str], edits: Mapping[str, str]) -> Course:
        record, core = self.record, self.core
        game = game_on(core, self.shelf, record.game, named)
        return Course(game, rules_of(game), record.seed, record.state, lambda code: core.playing(code).setup, edits)

    @property
    def game_name(self) -> Text:
        try:
            return self.core.catalog.cover(self.record.game).name
        except Refusal:
            return self.record.game

    @cached_property
    def players(self) -> tuple[str, ...]:
        """As the shelf calls them now."""
        people = self.shelf.people() if any(self.state.players) else []
        ids = {name: each.id for each in people for name in each.formerly} | {each.name: each.id for each in people}
        ids |= {each.name: each.id for each in people if not each.merged_into}
        return self.shelf.now_called(
            self.state.players, {name: ids[name] for name in self.state.players if name in ids}
        )

    @cached_property
    def play_ids(self) -> set[str]:
        """Of all the shelf's plays."""
        return self.shelf.play_ids()

    def table_of(self, number: int) -> Stored | None:
        """None if it had none, or that has been pruned, removed from the shelf or left on another server."""
        table_id = self.state.games[number - 1].table
        try:
            return self.core.tables.get(table_id) if table_id and self.shelf.has_table(table_id) else None
        except Missing:
            return None

    @property
    def is_at_a_table(self) -> bool:
        """Whether a game is under way, at a table that the shelf has."""
        leg = self.state.under_way
        return leg is not None and self.shelf.has_table(leg.table)

    def as_taught(self, setup: Setup, picked: Choices) -> Setup:
        """With the facts that the shelf has settled, which may have been corrected since the last game."""
        game, owner = self.course.game, owner_of(self.core, self.shelf)
        if "overrides" in picked or not (settled := for_setups.settled(owner, game, setup)):
            return setup
        others = {key: value for key, value in setup.choices["overrides"].items() if key not in settled}
        return for_setups.completed(owner, game, game.setup({**setup.choices, "overrides": others}))

    def check_seen(self, revision: str | None) -> None:
        if revision is not None and revision != self.record.revision:
            raise changed_meanwhile()

    def then(self, state: State, undoable: bool = False) -> "Held":
        """Not yet written. One that this copy of the app can't read may still be renamed or removed."""
        with suppress(Refusal):
            course = replace(self, record=self.record.then(state)).course
            state = replace(state, is_over=bool(course.over), has_break=bool(breaks(course)))
        return replace(self, record=self.record.then(state, undoable))


def changed_meanwhile() -> NotNow:
    return NotNow(msg("This campaign has just changed, so that was not done. Look at it, and try again."))


def on_shelf(core: Core, shelf: Shelf, campaign_id: str) -> Held:
    found = kept.get(shelf, KIND, campaign_id) if campaign_id.isascii() else None
    if found is None:
        raise Missing(msg("This shelf has no such campaign."), "campaign")
    return Held(core, shelf, found.key, record_in(found.body))


def within(core: Core, changes: Changes, campaign_id: str) -> Held | None:
    """As this transaction sees it."""
    found = kept.get_within(changes, KIND, campaign_id)
    return Held(core, Shelf(core.database, changes.shelf_id), found.key, record_in(found.body)) if found else None


def listed(core: Core, shelf: Shelf) -> list[Held]:
    """The one changed last comes first."""
    return [Held(core, shelf, each.key, record_in(each.body)) for each in reversed(kept.listed(shelf, KIND))]


def with_play(core: Core, shelf: Shelf, play: str) -> Iterator[Held]:
    every = (on_shelf(core, shelf, key) for key in kept.mentioning(shelf, KIND, play))
    return (held for held in every if held.state.number_of(play))


def with_table(core: Core, table_id: str, preferred: int = 0) -> list[Held]:
    """A table may be on several shelves, each with its copy. Those of the `preferred` shelf come first."""
    ids = sorted(shelves.with_table(core.database, table_id), key=lambda each: each != preferred)
    found = [held for each in ids for held in with_play(core, Shelf(core.database, each), play_id(table_id))]
    return sorted(found, key=lambda held: held.state.status != "open")


def has_room(changes: Changes) -> bool:
    return kept.count(changes, KIND) < MOST_CAMPAIGNS


def write(changes: Changes, held: Held, over: str) -> None:
    """`over` is the revision that it was worked out from, which must still be the shelf's."""
    there = within(held.core, changes, held.id)
    if (there.record.revision if there else "") != over:
        raise changed_meanwhile()
    if there is None and not has_room(changes):
        raise TooLarge(
            nmsg(
                "A shelf holds {count} campaign at most, so nothing was changed. Remove one for good first.",
                "A shelf holds {count} campaigns at most, so nothing was changed. Remove one for good first.",
                MOST_CAMPAIGNS,
            )
        )
    kept.put(changes, KIND, held.id, body_of(held.record))
