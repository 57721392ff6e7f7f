"""How a game's piles are built by hand, and what to leave in the box when the app deals them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from companion.engine.messages import Text, all_of, copies, labelled, msg, nmsg, one_of, sentences
from companion.engine.setups.pictures import Picture, Tile, tiles
from companion.engine.setups.setup import Component, Recipe, RecipeCard, Step
from companion.engine.tables.parts import Face
from companion.games.declarative.setup.layout import Layout, Stack, Stratum

_MOST_TILES = 20


def _is_layered(stack: Stack) -> bool:
    return any(stratum.id != stack.id for stratum in stack.strata)


def _counted(faces: Iterable[Face]) -> Text:
    return all_of(face.name if n == 1 else copies(n, face.name) for face, n in Counter(faces).items())


def components(stack: Stack) -> Iterator[Component]:
    if stack.is_supply:
        yield from (Component(face.name, n, stack.name) for face, n in Counter(stack.aside).items())
    elif stack.deck.listed:
        yield from (Component(face.name, n, stack.name) for face, n in stack.cards.items())
    else:
        yield Component(msg("Card for {pile}", pile=stack.name), sum(stack.cards.values()))


def recipes(stack: Stack) -> Iterator[Recipe]:
    """A pile in layers is told in its step instead."""
    deck = stack.deck
    if _is_layered(stack) or stack.is_supply:
        return
    removed = nmsg(
        "Put {count} card back in the box unseen.", "Put {count} cards back in the box unseen.", stack.removed
    )
    note = "" if deck.bag else sentences(msg("Shuffle them."), removed if stack.removed else "")
    if not deck.shuffle:
        yield Recipe(
            stack.id,
            stack.name,
            tuple(RecipeCard(f.name, f.tone, len(list(run)), f.text) for f, run in groupby(stack.order)),
        )
    elif deck.listed:
        slots = tuple(RecipeCard(face.name, face.tone, count, face.text) for face, count in stack.cards.items())
        yield Recipe(stack.id, stack.name, slots, note, shuffled=True)
    else:
        yield Recipe(stack.id, stack.name, (RecipeCard(msg("Cards"), count=len(stack.order)),), note, shuffled=True)


def _contents(stack: Stack, faces: Sequence[Face]) -> Text:
    """A list of the cards, or their number."""
    return _counted(faces) if stack.deck.listed else nmsg("{count} card", "{count} cards", len(faces))


def _layer_name(stratum: Stratum, number: int) -> Text:
    return stratum.name or msg("Layer {number}", number=number)


def _layer(stack: Stack, stratum: Stratum, number: int) -> Text:
    layer, sure, picked = _layer_name(stratum, number), _counted(stratum.sure), stratum.picked
    if not picked:
        return msg("{layer}: {cards}.", layer=layer, cards=sure)
    if stratum.source == stack.id:
        if sure:
            return msg("{layer}: {cards}, with {number} of those cards.", layer=layer, cards=sure, number=picked)
        return msg("{layer}: {number} of those cards.", layer=layer, number=picked)
    pool = _contents(stack, stack.sources[stratum.source])
    if picked == len(stack.sources[stratum.source]):
        if sure:
            return msg("{layer}: {cards}, with {others}.", layer=layer, cards=sure, others=pool)
        return msg("{layer}: {cards}.", layer=layer, cards=pool)
    if sure:
        return msg(
            "{layer}: {cards}, with {number} picked unseen from {pool}.",
            layer=layer,
            cards=sure,
            number=picked,
            pool=pool,
        )
    return msg("{layer}: {number} picked unseen from {pool}.", layer=layer, number=picked, pool=pool)


def _second_pool(stack: Stack, stratum: Stratum) -> Text:
    if not stratum.second_picked:
        return ""
    if stack.deck.listed:
        pool = _counted(stack.sources[stratum.second_source])
        return msg("Add {number} picked unseen from {pool}.", number=stratum.second_picked, pool=pool)
    kinds = one_of(dict.fromkeys(face.name for face in stack.sources[stratum.second_source]))
    return msg("Add {number} picked unseen: {kinds}.", number=stratum.second_picked, kinds=kinds)


def _own_cards(stack: Stack) -> Text:
    """What to do with the pile's own cards before its layers are made."""
    if not stack.order:
        return ""
    if not stack.deck.listed:
        left = len(stack.order) - stack.removed
        return nmsg("Start with the {count} shuffled card.", "Start with the {count} shuffled cards.", left)
    cards = _counted(stack.order)
    return sentences(
        msg("Shuffle {cards}.", cards=cards)
        if stack.deck.shuffle
        else msg("Take, in this order, {cards}.", cards=cards),
        msg("Take {number} out unseen.", number=stack.removed) if stack.removed else "",
    )


def _in_layers(layout: Layout, stack: Stack) -> Step:
    items = tuple(
        sentences(_layer(stack, each, n), _second_pool(stack, each)) for n, each in enumerate(stack.strata, 1)
    )
    if stack.deck.listed:
        items += tuple(labelled(face.name, face.text) for face in stack.cards if face.text)
    sizes = [
        Tile(_layer_name(each, n), layout.icon(stack.id), count=each.size) for n, each in enumerate(stack.strata, 1)
    ]
    text = sentences(_own_cards(stack), msg("Shuffle each layer by itself, and stack them with the first on top."))
    picture = tiles(sizes, 4 if len(sizes) == 4 else 3)
    dealt = None if stack.deck.real else _boxed([stack])
    return Step(msg("Build {pile}", pile=stack.name), text, items, pictures=(picture,), dealt=dealt)


def _boxed(stacks: Sequence[Stack]) -> Step:
    are_bags = all(stack.deck.bag for stack in stacks)
    title = msg("Leave the tokens in the box") if are_bags else msg("Leave the cards in the box")
    return Step(title, msg("The app deals {piles}.", piles=all_of(stack.name for stack in stacks)))


def _tokens(layout: Layout, stack: Stack) -> Picture:
    return tiles([Tile(face.name, layout.icon(face.id), face.tone, n) for face, n in stack.cards.items()], 5)


def pile_steps(layout: Layout) -> Iterator[Step]:
    yield from (_in_layers(layout, stack) for stack in layout.stacks if _is_layered(stack))
    plain = [stack for stack in layout.stacks if not (_is_layered(stack) or stack.is_supply)]
    for real in (True, False):
        if stacks := [stack for stack in plain if bool(stack.deck.real) == real]:
            bags = [stack for stack in stacks if stack.deck.bag and 0 < len(stack.cards) <= _MOST_TILES]
            title = msg("Build {pile}", pile=stacks[0].name) if real or bags else msg("Build the pile")
            blind = (
                msg("{pile} is drawn blind from a bag or a cup.", pile=each.name) for each in stacks if each.deck.bag
            )
            yield Step(
                msg("Build the piles") if stacks[1:] else title,
                sentences(*blind),
                piles=tuple(stack.id for stack in stacks),
                pictures=tuple(_tokens(layout, stack) for stack in bags),
                drawn=len(bags) == len(stacks),
                dealt=None if real else _boxed(stacks),
            )
