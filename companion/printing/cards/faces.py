"""The two faces of a poker card, in the look of the app: a band with the game's scene, and what fits below it."""

import re
from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb
from dataclasses import dataclass, replace

from companion.catalog import art
from companion.engine.messages import Text, msg
from companion.languages import render
from companion.printing.cards.imposing import svg
from companion.printing.cards.passages import shared_out
from companion.printing.layout import svg as drawing
from companion.printing.layout.blocks import (
    MM,
    SIZES,
    Cells,
    CellTable,
    CountBoxes,
    Pictures,
    Piece,
    PrintBlock,
    TextBlock,
    box,
    height,
    typeset,
)
from companion.printing.layout.flow import clipped
from companion.printing.layout.measure import ems
from companion.printing.layout.paper import BAND_BLEED, CARD_HEIGHT, CARD_MARGIN, CARD_WIDTH, QR_OVERHANG, qr_code
from companion.printing.sheets.sheets import sized

WIDTH = CARD_WIDTH - 2 * CARD_MARGIN
HEIGHT = CARD_HEIGHT - 2 * CARD_MARGIN
SMALL = SIZES[-1]
_FOOT = 10.5
_ICON = 17
_BAND_GAP = 2
_SCENE = (1200, 80)
_BACK_BAND = 44
_WIDEST_TITLE = 27
"""In ems. A wider one is set in the smallest type."""
_LEAST_QR = 22
"""Millimetres. A card is held up to the phone, so its code may be smaller than a sheet's."""


@dataclass(frozen=True)
class Look:
    game: str
    name: Text
    hue: int
    low_ink: bool

    @property
    def accent(self) -> str:
        """Dark enough for white text, in greyscale too."""
        return "#" + "".join(f"{round(255 * part):02x}" for part in hls_to_rgb(self.hue / 360, 0.27, 0.6))

    def inked(self, blocks: Iterable[PrintBlock]) -> list[PrintBlock]:
        return [_bare(block) if self.low_ink else block for block in blocks]


def _bare(block: PrintBlock) -> PrintBlock:
    """With no fills. Each card's name says its colour."""
    match block:
        case Cells():
            return replace(block, cells=tuple(replace(cell, tone="") for cell in block.cells))
        case CellTable():
            return CellTable(tuple(tuple(replace(cell, tone="") for cell in row) for row in block.rows))
        case Pictures() | CountBoxes():
            return replace(block, filled=False)
    return block


def _scene(look: Look, width: float, tall: float) -> str:
    """Its right-hand end, where every scene has its subject."""
    if look.low_ink:
        return f'<path d="M0 {tall - 0.5:.1f}H{width:.1f}" stroke="{look.accent}" stroke-width="1"/>'
    shapes, scale = re.sub("</?symbol[^>]*>", "", art.symbols(look.game)["scene"]), min(tall, 34) / _SCENE[1]
    place = f"translate({width - (_SCENE[0] - 70) * scale:.1f} {tall - _SCENE[1] * scale:.1f}) scale({scale:.3f})"
    return f'<rect width="{width:.1f}" height="{tall:.1f}" fill="{look.accent}"/><g transform="{place}">{shapes}</g>'


def band(look: Look, icon: str, title: Text, subtitle: Text = "") -> Piece:
    room = WIDTH - _ICON - 3
    name = next(
        (size for size in (11, 10) if len(typeset([TextBlock("close", title)], room, size)[0].lines) == 1),
        9 if ems(render(title), True) <= _WIDEST_TITLE else SMALL,
    )
    titles = typeset([TextBlock("close", title)], room, name)
    titles = clipped(titles, 48)
    # A long subtitle may take a line that the title leaves.
    below = clipped(typeset([TextBlock("close", text=subtitle)], room, SMALL), min(60, 98 - height(titles)))
    tall = 2 * round(max(_ICON + 2, height([*titles, *below])) / 2 + 0.5) + BAND_BLEED + 3
    width, colour = WIDTH + 2 * BAND_BLEED, look.accent if look.low_ink else "#fff"
    mark = drawing.icon(look.game, icon, BAND_BLEED, (tall - _ICON) / 2, _ICON, colour)
    words = box(
        f"banner{'' if look.low_ink else ' light'}", box(sized("", name), *titles), box(sized("", SMALL), *below)
    )
    picture = svg("scene", width, tall, _scene(look, width, tall) + mark)
    classes = f"band b{tall - BAND_BLEED:.0f}"
    return Piece(classes, children=(picture, words), height=tall - BAND_BLEED + _BAND_GAP)


def card_code(link: str) -> Piece:
    return qr_code(link, _LEAST_QR, 60)


@dataclass(frozen=True)
class Filling:
    """What goes below a face's band."""

    size: float
    pieces: Sequence[Piece]


def room_under(head: Piece) -> float:
    return HEIGHT - head.height - _FOOT


def leaves_corner(filling: Filling, room: float, code: Piece) -> bool:
    return height(filling.pieces) <= room + _FOOT - code.height + QR_OVERHANG


def _beside(blocks: Sequence[PrintBlock], size: float, room: float, code: Piece) -> list[Piece] | None:
    """The last paragraphs run beside the QR code, in the bottom right corner. It may reach into the foot."""
    corner = code.height - QR_OVERHANG
    for count in range(len(blocks), -1, -1):
        above = typeset(blocks[:count], WIDTH, size)
        if height(above) <= room + _FOOT - corner:
            if blocks[count:] and (
                WIDTH - corner < 20 * MM or not all(isinstance(b, TextBlock) for b in blocks[count:])
            ):
                return None
            pieces = [*above, *typeset(blocks[count:], WIDTH - corner, size)]
            return pieces if height(pieces) <= room else None
    return None


def fitted(blocks: Sequence[PrintBlock], room: float, code: Piece | None = None, largest: float = 10) -> Filling | None:
    """On one face, in the largest type that fits."""
    best = None
    for size in reversed([size for size in SIZES if size <= largest]):
        pieces = _beside(blocks, size, room, code) if code else typeset(blocks, WIDTH, size)
        if pieces is None or height(pieces) > room or (best and any(piece.is_cramped for piece in pieces)):
            break
        best = Filling(size, pieces)
    return best


def poured(blocks: Sequence[PrintBlock], room: float, size: float = SMALL, code: Piece | None = None) -> list[Filling]:
    first = room + _FOOT - code.height + QR_OVERHANG if code else room
    return [Filling(size, pieces) for pieces in shared_out(blocks, WIDTH, size, first, room)]


def divided(blocks: Sequence[PrintBlock], room: float, code: Piece | None = None) -> list[Filling]:
    """On the fewest faces, and parted at a heading where that takes no more. The first has room for `code`."""
    if whole := fitted(blocks, room, code):
        return [whole]
    tightest = poured(blocks, room, code=code)
    for at in range(len(blocks) - 1, 0, -1):
        is_heading = isinstance(block := blocks[at], TextBlock) and block.style == "heading"
        first = fitted(blocks[:at], room, code) if is_heading else None
        if first and len(poured(blocks[at:], room)) < len(tightest):
            return [first, *divided(blocks[at:], room)]
    larger = (poured(blocks, room, size, code) for size in SIZES[1:-1])
    return next((faces for faces in larger if len(faces) <= len(tightest)), tightest)


def onward(side: int) -> Text:
    """Sends the reader on to this side. Fronts and backs alternate, from 0."""
    return msg("Turn over.") if side % 2 else msg("See card {number}.", number=side // 2 + 1)


def face(head: Piece, filling: Filling, foot: Text, code: Piece | None = None, more: Text = "") -> Piece:
    """`more` says where its text goes on. Where the foot has no room for both, that matters most."""
    width = WIDTH - (code.height - QR_OVERHANG if code else 0)
    lines = typeset([TextBlock("close", more, foot)], width, SMALL)
    if more and height(lines) > _FOOT:
        lines = typeset([TextBlock("close", more)], width, SMALL)
    lines = clipped(lines, _FOOT) if more or width > 20 * MM else []
    body = box(sized("body", filling.size), *filling.pieces)
    return box("card", head, body, box(sized("foot", SMALL), *lines), *([code] if code else []))


def back(look: Look, kind: Text, icon: str, tone: str, code: Piece | None = None) -> Piece:
    """Alike for all the cards of a kind, but for the QR code, which no eye can tell from another."""
    width, tall = WIDTH + 2 * BAND_BLEED, HEIGHT + 2 * BAND_BLEED
    if code and code.height > 30 * MM:
        return box("card", box(sized("kind top", 10), *_centred(kind, 10, 24)), box("under", code))
    side, middle = (46, 87) if code else (64, 112)
    fill = "none" if look.low_ink else drawing.pale(tone)
    body = (
        f'<rect x=".5" y=".5" width="{width - 1:.1f}" height="{tall - 1:.1f}" fill="none" stroke="{look.accent}"/>'
        f'<circle cx="{width / 2:.1f}" cy="{middle}" r="{side * 0.72:.1f}" fill="{fill}" stroke="{look.accent}"/>'
        + drawing.icon(look.game, icon, (width - side) / 2, middle - side / 2, side, look.accent)
    )
    scene = svg("scene", width, _BACK_BAND, _scene(look, width, _BACK_BAND))
    name = box(sized("maker" if look.low_ink else "maker light", 11), *_centred(look.name, 11, 27))
    return box(
        "card",
        svg("frame", width, tall, body),
        box(f"band b{_BACK_BAND - BAND_BLEED:.0f}", scene, name),
        box(sized("kind high" if code else "kind", 11), *_centred(kind, 11, 18 if code else 53, "name")),
        *([box("under", code)] if code else []),
    )


def _centred(text: Text, size: float, room: float, style: str = "close") -> list[Piece]:
    return clipped(typeset([TextBlock(style, text)], WIDTH, size), room)
