"""Checks a game's drafts: that each names picks that players can take in turn."""

from dataclasses import replace

from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.games.declarative.file.conditions import named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import NameIndex, fault, numbered, one_or_more
from companion.games.declarative.file.setup_parts import DraftSpec, LockSpec
from companion.games.declarative.reading.checking import Checker
from companion.games.declarative.reading.picks import check_before_chances

_MOST_ROUNDS = 4
_MOST_NAMED = 24
_MOST_OFFERED = 60
"""Cards in one pool. Each turn asks of every one whether a setup can have it."""


def _picks(design: Design, raw: object, path: str, most: int = _MOST_NAMED) -> tuple[str, ...]:
    """Their keys. They take their values from one list."""
    known = NameIndex((spelling, key) for key, pick in design.pick_by_key.items() for spelling in (pick.name, key))
    named = one_or_more(raw, path, most) if raw else []
    keys = tuple(known.find(name, where, msg("{field}: {name} is not a pick.")) for where, name in named)
    if len(set(keys)) < len(keys):
        raise fault(path, msg("{field}: it names one pick twice."))
    if len({design.pools[key].key for key in keys}) > 1:
        raise fault(path, msg("{field}: these don't all take their values from one list."))
    return keys


def _drafted(design: Design, given: DraftSpec, path: str) -> tuple[str, ...]:
    keys = _picks(design, given.pick or [""], path, _MOST_ROUNDS)
    for pick in (design.pick_by_key[key] for key in keys):
        if not pick.per_player:
            raise fault(path, msg("{field}: {name} must be per_player to be drafted.", name=quoted(pick.name)))
        if picks_behind(design, named_in(pick.when, pick.unless)):
            raise fault(
                path, msg("{field}: {name} can't be drafted while it depends on a pick.", name=quoted(pick.name))
            )
    return keys


def _pool(check: Checker, given: DraftSpec, drafted: tuple[str, ...], path: str) -> tuple[str, ...]:
    design = check.design
    if bool(given.pool) == bool(given.hand):
        raise fault(f"{path}.pool", msg("{field}: give pool or hand, and not both."))
    pool = _picks(design, given.pool, f"{path}.pool")
    for pick in (design.pick_by_key[key] for key in drafted):
        if given.hand and pick.among:
            cause = msg("{field}: {name} is among other picks, so give those as the pool.", name=quoted(pick.name))
            raise fault(f"{path}.hand", cause)
        if set(pick.among) != set(pool):
            cause = msg("{field}: it must be the picks that {name} is among.", name=quoted(pick.name))
            raise fault(f"{path}.pool", cause)
    if 0 < given.hand < len(drafted):
        raise fault(f"{path}.hand", msg("{field}: a hand needs a card for each round."))
    if sum(check.spans.picked[key][1] for key in pool) > _MOST_OFFERED:
        raise fault(f"{path}.pool", msg("{field}: a pool may have {most} cards at most.", most=_MOST_OFFERED))
    return pool


def _seats(design: Design, given: DraftSpec, drafted: tuple[str, ...], path: str) -> tuple[str, ...]:
    seats, most = _picks(design, given.seats, path), max(design.players)
    if seats and (len(design.pools[seats[0]].values) != most or design.pools[seats[0]] is design.pools[drafted[0]]):
        raise fault(
            path, msg("{field}: it needs a list of its own, with a value for each of {most} players.", most=most)
        )
    return seats


def _lock(check: Checker, given: LockSpec, draft: DraftSpec, path: str) -> LockSpec:
    if given.last and draft.hand:
        raise fault(f"{path}.last", msg("{field}: only a pool has a last card."))
    with_ = check.matches.read(given.with_, draft.pick, f"{path}.with")
    return replace(given, with_=with_, until=check.matches.read(given.until, draft.pick, f"{path}.until") or [{}])


def _draft(check: Checker, given: DraftSpec, path: str) -> DraftSpec:
    design = check.design
    drafted = _drafted(design, given, f"{path}.pick")
    draft: DraftSpec = replace(
        check.part(given, path),
        pick=drafted,
        pool=_pool(check, given, drafted, path),
        seats=_seats(design, given, drafted, f"{path}.seats"),
    )
    for name in ("when", "unless"):
        check_before_chances(design, named := [*named_in(getattr(draft, name))], f"{path}.{name}")
        if picks_behind(design, named):
            raise fault(f"{path}.{name}", msg("{field}: a draft can depend only on players, boxes and options."))
    locks = (_lock(check, each, draft, where) for where, each in numbered(f"{path}.locks", given.locks))
    return replace(draft, locks=tuple(locks))


def read_drafts(check: Checker) -> tuple[DraftSpec, ...]:
    drafts: list[DraftSpec] = []
    for path, given in numbered("drafts", check.design.drafts):
        draft = _draft(check, given, path)
        if any(key in earlier.pick for earlier in drafts for key in draft.pick):
            raise fault(f"{path}.pick", msg("{field}: an earlier draft has this pick."))
        drafts.append(draft)
    return tuple(drafts)
