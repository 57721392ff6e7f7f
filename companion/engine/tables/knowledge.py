"""What one viewer knows of the cards. A seat knows all that the table does, and perhaps more.

For every viewer, each card is either known or in a pool, and the viewer could count which faces each pool holds. All
that is here keeps that true, so a View may list a pool's faces, and work out odds from them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from companion.engine.tables.parts import BLURRED, KNOWN, Card, layer_of, restore_field, source_of
from companion.engine.tables.table import Entry, Table

EVERYONE = ""
"""As a viewer: the table as a whole, which is what a shared screen knows."""


def linked(pools: Iterable[str], layers: Collection[str]) -> set[str]:
    """These layers, and all whose odds hang together with theirs by way of a source in common."""
    sources: defaultdict[str, set[str]] = defaultdict(set)
    for pool in pools:
        sources[layer_of(pool)].add(source_of(pool))
    found = set(layers)
    while True:
        shared = {source for layer in found for source in sources[layer]}
        if (wider := {layer for layer, own in sources.items() if own & shared}) <= found:
            return found
        found |= wider


def hidden_from(table: Table, cards: Iterable[Card], seat: str = EVERYONE) -> dict[int, str]:
    """By uid, the pool of each card whose face this viewer doesn't know. Give it all of a table's cards."""
    glimpsed = {*table.glimpsed, *(uid for uid, viewer in table.peeked if viewer == seat)}
    unseen = (card for card in cards if not card.seen and card.uid not in glimpsed)
    pools = {card.uid: pool for card in unseen if (pool := card.pool_for(seat)) is not KNOWN}
    doubted = {layer_of(pools[uid]) for uid, viewer in table.doubted if viewer in (EVERYONE, seat) and uid in pools}
    if not doubted:
        return pools
    layers = linked(pools.values(), doubted)
    blurred = BLURRED + min(layers).removeprefix(BLURRED)
    return {uid: blurred if layer_of(pool) in layers else pool for uid, pool in pools.items()}


def _kin(hidden: Mapping[int, str], uids: Collection[int]) -> set[int]:
    """These cards, and the hidden ones whose odds hang together with theirs."""
    layers = linked(hidden.values(), {layer_of(hidden[uid]) for uid in uids if uid in hidden})
    return {*uids, *(uid for uid, pool in hidden.items() if layer_of(pool) in layers)}


def _after_mixing(hidden: Mapping[int, str], mixed: Collection[int], fresh: str) -> dict[int, str]:
    """A seat's pools, once it has lost track of which of some cards is which."""
    kin = _kin(hidden, mixed)
    if len(kin) == len(mixed):
        return {**hidden, **dict.fromkeys(mixed, fresh)}
    if all(uid in hidden for uid in mixed) and len({layer_of(hidden[uid]) for uid in mixed}) == 1:
        return dict(hidden)
    # Some faces are surely among these cards and others may be elsewhere, which even odds can't express.
    return {**hidden, **dict.fromkeys(kin, BLURRED + fresh)}


def losing_track(table: Table, cards: Mapping[int, Card], mixed: Collection[int], fresh: str) -> dict[int, Card]:
    """All of a table's cards by uid, with what each seat will know once some of them have been mixed up.

    The caller then settles the table's own pools, which never depend on what any seat knows.
    """
    public, result = hidden_from(table, cards.values()), dict(cards)
    public_kin = _kin(public, mixed)
    for seat in table.parts.seats:
        hidden = hidden_from(table, cards.values(), seat)
        affected = public_kin | _kin(hidden, mixed)
        if all(hidden.get(uid) == public.get(uid) for uid in affected):
            result |= {uid: result[uid].as_public_for(seat) for uid in affected}
        else:
            pools = _after_mixing(hidden, mixed, fresh)
            result |= {uid: result[uid].with_pool_for(seat, pools[uid]) for uid in affected if uid in pools}
    # A doubt names uids, which these cards are about to lose. It moves into the pool's name, or else ends.
    blurred = {uid: public[uid] for uid in public_kin if public.get(uid, "").startswith(BLURRED)}
    is_whole = len(public_kin) == len(mixed)
    return result | {uid: result[uid]._replace(pool=fresh if is_whole else pool) for uid, pool in blurred.items()}


def remembering(table: Table, undone: Entry) -> Table:
    """The table, with what each seat saw in an entry still known. Give it entries newest first."""
    before, after = _cards(undone, "before"), _cards(undone, "after")
    known = {(card.uid, seat) for card in after for seat in card.knowers}
    peeked = {*table.peeked, *(known - {(card.uid, seat) for card in before for seat in card.knowers})}
    # Whoever saw a card after it was mixed knows that it is one of those that went in, but not which.
    came = {card.uid for card in after} - {card.uid for card in before}
    went = {card.uid for card in before} - {card.uid for card in after}
    seen = (*peeked, *table.doubted, *((uid, EVERYONE) for uid in table.glimpsed))
    viewers = {viewer for uid, viewer in seen if uid in came}
    doubted = {*table.doubted, *((uid, viewer) for uid in went for viewer in viewers)}
    return replace(table, peeked=tuple(sorted(peeked)), doubted=tuple(sorted(doubted)))


def _cards(entry: Entry, side: str) -> Sequence[Card]:
    changes = (change for change in entry.changes if change.field == "cards")
    return [card for change in changes for card in restore_field("cards", getattr(change, side))]
