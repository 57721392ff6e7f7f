"""Refuses what a new file may say, but what its writer can hardly have meant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from companion.engine.content.places import PLACEHOLDER, filled
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.games.declarative.file.amounts import too_small_for
from companion.games.declarative.file.braces import about_each, about_player
from companion.games.declarative.file.conditions import choosers_behind, named_in
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import fault, field_name, numbered
from companion.games.declarative.file.pools import ListedValue, Pool
from companion.games.declarative.file.setup_parts import ItemSpec, ListSpec, OptionSpec, PickSpec
from companion.games.declarative.reading.bounds import lists_of_effects

_MOST_COMPARED = 40
"""Unused attributes of one list that are compared with the used ones."""
_TEXTS = {"steps": ("title", "text"), "rules": ("title", "text"), "components": ("name", "note")}


def _entries(design: Design, pool: Pool) -> Iterator[tuple[str, Any]]:
    """Those that give a list's values, or an option's or a pick's own."""
    for heading in ("lists", "options", "picks"):
        entries = numbered(heading, getattr(design, heading))
        yield from ((path, entry) for path, entry in entries if design.key(entry.name) == pool.key)


def as_written(design: Design, pool: Pool) -> list[tuple[str, Any]]:
    """By number, each value's path, and the value without its defaults."""
    return [each for path, entry in _entries(design, pool) for each in numbered(f"{path}.values", entry.values)]


def _words_in(part: Any) -> Iterator[str]:
    """Every word of a checked file that may name an attribute, apart from where the values are given theirs."""
    if isinstance(part, str):
        yield part.rpartition(".")[2]
        yield from (field_name(name.rpartition(".")[2]) for name in PLACEHOLDER.findall(part))
    elif isinstance(part, Mapping):
        yield from (*part, *_words_in([*part.values()]))
    elif isinstance(part, list | tuple):
        yield from (word for each in part for word in _words_in(each))
    elif is_dataclass(part):
        skipped = ("values", "defaults") if isinstance(part, ListSpec | OptionSpec | PickSpec) else ()
        yield from _words_in([getattr(part, each.name) for each in fields(part) if each.name not in skipped])


def _check_unused(design: Design, pool: Pool, used: set[str]) -> None:
    """An attribute that nothing uses is a slip if it stands in for a used one, or if only one value has it."""
    written = as_written(design, pool)
    having = {name: frozenset().union(*alike.values()) for name, alike in pool.attributes.items()}
    is_list = any(design.key(entry.name) == pool.key for entry in design.lists)
    commonest = sorted(used & having.keys(), key=lambda name: (-len(having[name]), name))[:_MOST_COMPARED]
    for name in [name for name in having if name not in used][:_MOST_COMPARED]:
        values = sorted((pool.values[word] for word in having[name]), key=lambda value: value.number)
        path, own = written[values[0].number]
        path = f"{path}.{name}" if _has(own, name) else f"{path.partition('.')[0]}.defaults.{name}"
        lacked_first = sorted(commonest, key=values[0].table.__contains__)
        for meant in (each for each in lacked_first if len(having[each]) >= len(values)):
            is_alike = _is_text(pool, meant) == _is_text(pool, name)
            if is_alike and all(_stands_in(value, written[value.number][1], name, meant) for value in values):
                cause = msg("{field}: nothing uses {name}, and {value} has no {word} of its own. Did you mean {word}?")
                raise fault(path, filled(cause, name=quoted(name), value=quoted(values[0].name), word=quoted(meant)))
        # A pick's own values are shown with all their attributes.
        if is_list and len(values) == 1 < len(pool.values):
            cause = msg("{field}: nothing uses {name}, and no other value has it. Use it, or take it out.")
            raise fault(path, filled(cause, name=quoted(name)))


def _has(written: Any, attribute: str) -> bool:
    return isinstance(written, Mapping) and attribute in written


def _is_text(pool: Pool, attribute: str) -> bool:
    return any(isinstance(each, tuple) for each in pool.attributes[attribute])


def _stands_in(value: ListedValue, written: Any, name: str, meant: str) -> bool:
    """Whether a value lacks an attribute, or has only the default and may have been meant to change that."""
    return meant not in value.table or (_has(written, name) and not _has(written, meant))


def _is_one(design: Design, key: str) -> bool:
    """Whether an option or a pick has just one value."""
    pick = design.pick_by_key.get(key)
    return key in design.option_by_key or (pick is not None and pick.count == 1 and not pick.per_player)


def _told(design: Design, name: str, parts: Sequence[Any]) -> Iterator[tuple[Pool, ListedValue, str]]:
    """The values of which a name in braces may tell an attribute. `parts` are the entry, and its step if it is an item.

    A `when` or an `unless` about their list may be there to leave some out, so then there are none.
    """
    repeated = next((part for part in parts if part.each), None)
    if repeated and (attribute := about_each(name)):
        keys, match = repeated.each, repeated.with_
    else:
        of_player = about_player(design, name)
        key, _, attribute = (of_player or design.in_braces(name) or "").partition(".")
        keys, match = [key] if attribute and (of_player or _is_one(design, key)) else [], None
    guarded = {design.pools.get(key) for part in parts for key in named_in(part.when, part.unless)}
    for key in keys:
        if (pool := design.pools[key]) not in guarded:
            fitting = pool.fitting(match)
            yield from ((pool, pool.values[word], attribute) for word in design.values[key] if word in fitting)


def _check_holes(design: Design, text: str, parts: Sequence[Any], path: str) -> None:
    """Braces that are a whole text may come out empty. So may those at its end, if they hold words."""
    for found in PLACEHOLDER.finditer(text) if not PLACEHOLDER.fullmatch(text) else ():
        for pool, value, attribute in _told(design, found[1], parts) if "." in found[1] else ():
            may_be_empty = found.end() == len(text) and attribute in pool.attributes and _is_text(pool, attribute)
            if attribute not in value.table and not may_be_empty:
                cause = msg(
                    "{field}: {value} has no {name}, which would leave a hole in this text. "
                    "Give it one, or leave it out by this entry's with or when."
                )
                raise fault(path, filled(cause, value=quoted(value.name), name=quoted(attribute)))


def _texts(design: Design) -> Iterator[tuple[str, Sequence[Any], str]]:
    """Each with the entries that it is in, and its path."""
    for heading, names in _TEXTS.items():
        for path, entry in numbered(heading, getattr(design, heading)):
            yield from ((getattr(entry, name), [entry], f"{path}.{name}") for name in names)
            for where, item in numbered(f"{path}.items", getattr(entry, "items", ())):
                yield (item.text, [item, entry], where) if isinstance(item, ItemSpec) else (item, [entry], where)


def _is_players_own(design: Design, key: str) -> bool:
    """Whether only `per_player` picks stand behind a key."""
    behind = choosers_behind(design, [key])
    return bool(behind) and all(each in design.pick_by_key and design.pick_by_key[each].per_player for each in behind)


def _check_dealt_to_all(design: Design) -> None:
    for path, pick in numbered("picks", design.picks):
        for name in ("when", "unless") if pick.per_player else ():
            if any(_is_players_own(design, key) for key in named_in(getattr(pick, name))):
                cause = msg(
                    "{field}: a per_player pick is dealt to every player or to none, whatever each of them has. "
                    "To deal just one, leave out per_player. A step with each and with can say whose it is."
                )
                raise fault(f"{path}.{name}", cause)


def _check_barred_pairs(design: Design) -> None:
    """Only of those that an `excludes` could say as well."""
    for path, limit in numbered("limits", design.limits):
        named = {*named_in(limit.when)}
        is_bar = limit.at_most == 0 and not (limit.per_player or limit.advice or limit.unless or limit.sum)
        is_own = bool(named) and all(_is_players_own(design, key) for key in (*named, *limit.of))
        if is_bar and is_own and {design.pools[key] for key in named}.isdisjoint(map(design.pools.get, limit.of)):
            cause = msg(
                "{field}: what one player has would bar this for every player. To bar it for that player only, "
                "add per_player = true. To bar it for all, write excludes on the value."
            )
            raise fault(f"{path}.when", cause)


def _check_room(design: Design, pool: Pool) -> None:
    """Of what its values require, where a value itself says how many of those there are."""
    takers = design.takers[pool.key]
    for value in pool.conditional if len(takers) == 1 and _is_one(design, takers[0]) else ():
        for key, count in too_small_for(design, value.requires, {takers[0]: value.id}):
            cause = msg("{field}: {value} can never be rolled, since the count of {pick} is then {count}.", count=count)
            path = f"{as_written(design, pool)[value.number][0]}.requires"
            raise fault(path, filled(cause, value=quoted(value.name), pick=quoted(design.names[key])))


def _check_votes_are_asked(design: Design) -> None:
    asked = {effect.vote for _, effects in lists_of_effects(design) for effect in effects}
    for path, vote in numbered("votes", design.votes):
        if vote.name not in asked:
            cause = msg("{field}: nothing ever asks this vote. Add {effect} to a phase or a button.")
            raise fault(f"{path}.name", filled(cause, effect=f'{{ do = "vote", vote = "{vote.name}" }}'))


def check_slips(design: Design) -> None:
    """Of a file that has passed every other check."""
    _check_dealt_to_all(design)
    _check_votes_are_asked(design)
    if not design.is_randomiser:
        return
    pools = dict.fromkeys(design.pools.values())
    conditions = [(value.requires, value.excludes) for pool in pools for value in pool.conditional]
    used = set(_words_in([design, conditions]))
    for pool in pools:
        _check_unused(design, pool, used)
        _check_room(design, pool)
    for text, parts, path in _texts(design):
        _check_holes(design, text, parts, path)
    _check_barred_pairs(design)
