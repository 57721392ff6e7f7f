"""A campaign in a shelf's export. Two copies that have both been played on are both kept."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from unicodedata import category

from companion.app.campaigns.record import KIND, LONGEST_NAME, CampaignRecord, State, body_of, record_in
from companion.app.kept_kinds import KeptKind
from companion.engine.content.records import read
from companion.engine.errors import Invalid
from companion.engine.messages import msg, nmsg
from companion.engine.setups import codes
from companion.engine.tables.table import dumps
from companion.store.kept import Kept
from companion.store.tables import digest

_LONGEST_ID, _LONGEST_VALUE = 40, 200


def _states(record: CampaignRecord) -> list[State]:
    return [record.state, *filter(None, [record.earlier])]


def _codes(record: CampaignRecord) -> Iterator[str]:
    for state in _states(record):
        yield state.setup
        yield from (leg.setup for leg in state.games)


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_VALUE and not any(category(char) in ("Cc", "Cs") for char in value)
    return value is None or (isinstance(value, int) and abs(value) < 10**9)


def _is_value(value: object) -> bool:
    """Whether its game knows the value is found out as the campaign is opened, since the game may come later."""
    if isinstance(value, Mapping):
        return all(map(_is_plain, (*value, *value.values())))
    return all(map(_is_plain, value)) if isinstance(value, list) else _is_plain(value)


def _is_whole(state: State) -> bool:
    values = [state.opening]
    for leg in state.games:
        values += (
            leg.carried,
            leg.brought,
            leg.picked,
            leg.answers,
            leg.left.was,
            leg.left.now,
            leg.corrected.was,
            leg.corrected.now,
        )
        try:
            date.fromisoformat(leg.date or date.min.isoformat())
        except ValueError:
            return False
    plays = {leg.play for leg in state.games if leg.play.isascii() and leg.play.isalnum()}
    return len(plays) == len(state.games) and all(_is_value(value) for each in values for value in each.values())


def _checked(key: str, body: object, path: str) -> object:
    record = read(CampaignRecord, body, path)
    for code in _codes(record):
        codes.read(code, path)
    is_id = key.isascii() and key.isalnum() and len(key) <= _LONGEST_ID
    if not (is_id and record.revisions and all(map(_is_whole, _states(record)))):
        raise Invalid(
            msg("{field} is not as an export writes it. Remove it, or export the shelf again.", field=path), path
        )
    return body_of(record)


def _reconciled(ours: Kept, theirs: Kept) -> Sequence[Kept]:
    mine, other = record_in(ours.body), record_in(theirs.body)
    if other.revision in mine.revisions:
        return []
    if mine.revision in other.revisions:
        return [theirs]
    parted_at = next(revision for revision in other.revisions if revision not in mine.revisions)
    name = (
        f"{other.state.name[: LONGEST_NAME - 4].strip()} (2)"
        if other.state.name == mine.state.name
        else other.state.name
    )
    copy = replace(other, state=replace(other.state, name=name))
    return [replace(theirs, key=digest(theirs.key + parted_at)[:16], body=json.loads(dumps(body_of(copy))))]


CAMPAIGNS = KeptKind(
    KIND,
    lambda count: nmsg("{count} campaign", "{count} campaigns", count),
    _checked,
    _reconciled,
    lambda kept: _codes(record_in(kept.body)),
)
