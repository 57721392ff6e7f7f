"""Lays out a box kit: its cards, then its dividers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from companion.engine.messages import Text, msg, with_dots
from companion.engine.setups import kit
from companion.engine.setups.pictures import Picture
from companion.engine.setups.setup import Doubt, Recipe, RecipeCard
from companion.printing.cards import alignment, dividers, faces
from companion.printing.cards.faces import Filling, Look
from companion.printing.cards.imposing import Leaf, card_pages
from companion.printing.cards.setup_cards import look_of
from companion.printing.kits.selection import Chosen
from companion.printing.layout.blocks import (
    Cell,
    CellTable,
    CountBoxes,
    Pictures,
    Piece,
    PrintBlock,
    TextBlock,
    as_text,
)
from companion.printing.orders import Order, breathe
from companion.printing.sheets import sections

_PICTURE_HEIGHT = 135


def _cell(entry: Text | int | RecipeCard | None, first: bool) -> Cell:
    if isinstance(entry, RecipeCard):
        return sections.card_cell(entry)
    return Cell(classes="void") if entry is None else Cell(text=as_text(entry), classes="start" if first else "ruled")


def _blocks_of(look: Look, part: kit.KitPart) -> Iterable[PrintBlock]:
    match part:
        case kit.Heading():
            return [TextBlock("heading", part.text)]
        case kit.Note():
            return sections.note(part)
        case kit.KitCounts():
            return [CountBoxes(look.game, part.counts)]
        case kit.Grid():
            rows = [tuple(_cell(entry, not at) for at, entry in enumerate(row)) for row in part.rows]
            looks = ("void start" if cell.classes == "start" else "void" for cell in rows[0])
            head = tuple(Cell(name, classes=classes) for name, classes in zip(part.head, looks, strict=True))
            return [CellTable((head, *rows))]
        case Recipe():
            return sections.pile(part)
        case Picture():
            return [Pictures(look.game, (part,), _PICTURE_HEIGHT)]
        case Doubt():
            return [sections.doubt(part)]


def _blocks(look: Look, parts: Sequence[kit.KitPart]) -> list[PrintBlock]:
    following = (*parts[1:], kit.Heading(""))
    kept = (
        part
        for part, after in zip(parts, following, strict=False)
        if not (isinstance(part, kit.Heading) and isinstance(after, kit.Heading))
    )
    return look.inked(block for part in kept for block in _blocks_of(look, part))


def _to_draw(blocks: Sequence[PrintBlock], room: float) -> list[Filling]:
    """A shuffled card has one side to fill. If that is too little, its last section gets a card of its own."""
    headings = [(at, each) for at, each in enumerate(blocks) if isinstance(each, TextBlock) and each.style == "heading"]
    for at, heading in reversed(headings if faces.fitted(blocks, room) is None else []):
        pointer = TextBlock("plain", sections.with_colon(heading.lead), msg("see card 2."))
        if at and (first := faces.fitted([*blocks[:at], pointer], room)):
            return [first, *faces.divided(blocks[at:], room)]
    return faces.divided(blocks, room)


def leaves(look: Look, chosen: Chosen) -> list[Leaf]:
    """One card, or more for what is too much for one. Only the first has the back of a shuffled deck."""
    card, deck = chosen.card, chosen.deck
    head = faces.band(look, card.icon or deck.icon, card.title, card.subtitle)
    room, code = faces.room_under(head), faces.card_code(chosen.link) if chosen.link else None
    fuller = (_blocks(look, (*card.front, *filler)) for filler in card.fillers)
    front = next((each for each in fuller if faces.fitted(each, room)), _blocks(look, card.front))
    back = _blocks(look, card.back)
    by_kind = deck.shuffled or (not back and faces.fitted(front, room) is not None)
    corner, corner_at = None if by_kind else code, 0
    fillings = _to_draw(front, room) if deck.shuffled else faces.divided(front, room)
    if corner and len(fillings) == 2 and faces.leaves_corner(fillings[1], room, corner):
        corner_at = 1
    elif corner:
        fillings = faces.divided(front, room, corner)
    fillings += faces.divided(back, room) if back else ()
    count = (len(fillings) + by_kind + 1) // 2
    spelt = msg("Code {code}", code=chosen.code) if chosen.code else look.name

    # A card with its deck's back has one face to read, so its text goes on at the next card's front.
    places = [at + (by_kind and at > 0) for at in range(len(fillings))]

    def foot(at: int) -> Text:
        if count > 1 and at == 0 and code:
            return with_dots(f"1/{count}", chosen.code)
        if count > 1:
            return msg("Card {number} of {total}", number=places[at] // 2 + 1, total=count)
        if at == 0 and fillings[1:] and corner:
            return chosen.code
        return spelt if at in (0, corner_at) else look.name

    sides = []
    for at, each in enumerate(fillings):
        more = faces.onward(places[at + 1]) if fillings[at + 1 :] else ""
        sides.append(faces.face(head, each, foot(at), corner if at == corner_at else None, more))
    if by_kind:
        sides.insert(1, faces.back(look, card.kind or deck.name, deck.icon, deck.tone, code))
    if len(sides) % 2:
        sides.append(faces.back(look, msg("{title}: card {number}", title=card.title, number=count), "rules", "grey"))
    breathe()
    return [Leaf(*sides[at : at + 2]) for at in range(0, len(sides), 2)]


def _all_leaves(look: Look, cards: Sequence[Chosen]) -> Iterator[Leaf]:
    """A shuffled deck's further cards come after it, since they are kept apart."""
    for deck, run in groupby(cards, key=lambda chosen: chosen.deck):
        later: list[Leaf] = []
        for chosen in run:
            first, *others = leaves(look, chosen)
            yield first
            if deck.shuffled:
                later += others
            else:
                yield from others
        yield from later


def kit_pages(order: Order) -> Iterator[Piece]:
    selection, look = order.selection, look_of(order)
    assert selection
    if selection.alignment:
        yield from alignment.pages(order.printer)
    yield from card_pages(_all_leaves(look, selection.cards), order.printer)
    yield from dividers.pages(look, selection.dividers, selection.sleeves, order.printer)
