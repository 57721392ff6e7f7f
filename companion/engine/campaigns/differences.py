"""How what is carried has changed: in words, and as a change that can be made again from another start."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from companion.engine.campaigns.carried import Amount, Carried, Counts, Thing
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Several


def made_again(things: Sequence[Thing], was: Carried, now: Carried, onto: Carried) -> dict[str, Any]:
    """`onto`, changed as `was` was changed into `now`. Those two need hold only the things that differ."""
    changed = (thing for thing in things if thing.id in was and thing.id in now)
    return {**onto, **{thing.id: _again(thing, was[thing.id], now[thing.id], onto[thing.id]) for thing in changed}}


def _again(thing: Thing, was: Any, now: Any, onto: Any) -> Any:
    if isinstance(thing, Counts):
        counts = {key: onto.get(key, 0) + now.get(key, 0) - was.get(key, 0) for key in thing.names}
        return {key: min(count, thing.most_of(key)) for key, count in counts.items() if count > 0}
    if isinstance(thing, Several):
        held = (set(onto) - (set(was) - set(now))) | (set(now) - set(was))
        return [value for value in thing.by_value if value in held]
    if isinstance(thing, Amount) and None not in (was, now, onto):
        return thing.within(onto + now - was)
    return now


def in_words(things: Sequence[Thing], was: Carried, now: Carried) -> Iterator[Text]:
    for thing in things:
        before, after = was[thing.id], now[thing.id]
        added, taken = _beyond(after, before), _beyond(before, after)
        if added:
            yield msg("Added to {thing}: {items}.", thing=thing.label, items=thing.describe(added))
        if taken:
            yield msg("Taken from {thing}: {items}.", thing=thing.label, items=thing.describe(taken))
        if before != after and not (added or taken):
            old, new = thing.describe(before), thing.describe(after)
            yield msg("{thing}: {new}, in place of {old}.", thing=thing.label, new=new, old=old)


def _beyond(one: Any, other: Any) -> Any:
    """What a list or some counts have that the other lacks. Nothing, for a single value."""
    if not isinstance(one, list | dict):
        return None
    more = Counter(one) - Counter(other)
    return dict(more) if isinstance(one, dict) else list(more.elements())
