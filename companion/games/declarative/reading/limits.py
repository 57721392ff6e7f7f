"""Checks a randomiser's limits and wishes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.content.places import filled
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.games.declarative.file.amounts import named_in_amount, named_in_attribute
from companion.games.declarative.file.conditions import named_in, picks_behind
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import distinct, fault, numbered
from companion.games.declarative.file.setup_parts import LimitSpec, WishSpec
from companion.games.declarative.reading.checking import Checker
from companion.games.declarative.reading.picks import check_before_chances, check_countable


def named_in_limit(design: Design, limit: LimitSpec) -> Iterator[str]:
    """The keys of all that a checked limit depends on."""
    yield from limit.of
    yield from named_in(limit.when, limit.unless)
    yield from (key for each in limit.of for key in sorted(named_in_attribute(design, each, limit.sum)))
    yield from (key for end in (limit.at_least, limit.at_most) for key in named_in_amount(design, end))


def _end(check: Checker, raw: object, path: str) -> object:
    if raw is None:
        return None
    end = check.amount(raw, path)
    check_countable(check.design, end, path)
    return end


def _compared(check: Checker, raw: str, keys: Sequence[str], path: str) -> str:
    """What `differ` or `same` looks at."""
    name = raw and check.matches.attribute(raw, keys, path, ["name", *(["box"] if check.design.boxes else [])])
    check.matches.check_comparable(name, keys, path)
    return name


def _check_form(given: LimitSpec, path: str) -> None:
    has_ends = given.at_least is not None or given.at_most is not None
    if [has_ends, bool(given.slots), bool(given.differ), bool(given.same)].count(True) != 1:
        raise fault(path, msg("{field}: a limit says one thing: at_least and at_most, or slots, or differ, or same."))
    if given.sum and not has_ends:
        raise fault(f"{path}.sum", msg("{field}: it needs at_least or at_most."))
    if given.slots and given.with_ is not None:
        raise fault(f"{path}.with", msg("{field}: each slot has its own match, so leave this out."))


def read_limit(check: Checker, given: LimitSpec, path: str) -> LimitSpec:
    _check_form(given, path)
    design, matches, keys = check.design, check.matches, check.takers(given.of, f"{path}.of")
    limit = replace(
        given,
        of=keys,
        with_=matches.read(given.with_, keys, f"{path}.with"),
        sum=given.sum and matches.numeric(given.sum, keys, f"{path}.sum"),
        at_least=_end(check, given.at_least, f"{path}.at_least"),
        at_most=_end(check, given.at_most, f"{path}.at_most"),
        slots=tuple(matches.read(slot, keys, where) or [{}] for where, slot in numbered(f"{path}.slots", given.slots)),
        differ=_compared(check, given.differ, keys, f"{path}.differ"),
        same=_compared(check, given.same, keys, f"{path}.same"),
        when=check.when(given.when, f"{path}.when", wishes=True),
        unless=check.when(given.unless, f"{path}.unless", wishes=True),
    )
    check_before_chances(design, named_in_limit(design, limit), path)
    if (
        None not in (limit.at_least, limit.at_most)
        and check.spans.of(limit.at_least)[0] > check.spans.of(limit.at_most)[1]
    ):
        raise fault(f"{path}.at_least", msg("{field}: at_least is more than at_most."))
    if limit.slots and (len(keys) > 1 or keys[0] not in design.pick_by_key):
        raise fault(f"{path}.of", msg("{field}: slots are filled by one pick."))
    if limit.slots and len(limit.slots) > (most := check.spans.picked[keys[0]][1]):
        cause = msg("{field}: there are {slots} slots, but only {most} are picked.", slots=len(limit.slots), most=most)
        raise fault(f"{path}.slots", cause)
    for key in picks_behind(design, named_in_limit(design, limit)) if limit.per_player else ():
        if not design.pick_by_key[key].per_player:
            cause = msg("{field}: every pick that this limit names must be per_player too, and {name} isn't.")
            raise fault(f"{path}.per_player", filled(cause, name=quoted(key)))
    return limit


def seated_picks(design: Design) -> frozenset[str]:
    """Those whose values are told apart player by player."""
    named = (key for limit in design.limits if limit.per_player for key in named_in_limit(design, limit))
    return frozenset(picks_behind(design, named))


def check_slots(design: Design) -> None:
    seated = seated_picks(design)
    for path, limit in numbered("limits", design.limits):
        if limit.slots and limit.of[0] in seated:
            raise fault(f"{path}.slots", msg("{field}: a pick can't have both slots and a per_player limit."))


def read_wish(check: Checker, given: WishSpec, path: str) -> WishSpec:
    key = check.design.key(given.name)
    if bool(given.of) != (given.with_ is not None) or (given.of and given.values):
        raise fault(path, msg("{field}: a wish has values, or of and with together, or neither."))
    distinct(numbered(f"{path}.values", given.values))
    keys = check.takers(given.of, f"{path}.of") if given.of else ()
    check_before_chances(check.design, keys, f"{path}.of")
    word = None if given.default is None else check.word(key, given.default, f"{path}.default")
    match = (check.matches.read(given.with_, keys, f"{path}.with") or [{}]) if keys else None
    return replace(given, of=keys, with_=match, default=None if word == check.choices[key][0] else word)


def check_wishes_are_used(design: Design) -> None:
    named = {key for limit in design.limits for key in named_in(limit.when, limit.unless)}
    for path, (key, wish) in numbered("wishes", design.wish_by_key.items()):
        if not wish.of and key not in named:
            raise fault(path, msg("{field}: it would do nothing. Name it in a limit's when, or give it of and with."))
