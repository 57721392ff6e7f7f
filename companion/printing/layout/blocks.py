"""What a printable is made of, and how tall each thing is. Lengths are in points.

`printables/print.css` is filled in from the figures here, so the two can't drift apart.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from companion.engine.messages import Text, labelled, with_commas
from companion.engine.setups.kit import KitCount
from companion.engine.setups.pictures import Label, Picture, PlacedIcon, Rectangle, Shape
from companion.languages import render
from companion.printing.layout import svg as drawing
from companion.printing.layout.labels import laid_out
from companion.printing.layout.measure import WrappedLine, ems, wrap

MM = 72 / 25.4
LEADING = 1.18
SIZES = (11.0, 10.0, 9.5, 9.0, 8.5, 8.0)
"""The sizes of body text. Nothing is set smaller than the last."""
STROKE = 0.75
"""One CSS pixel, to which browsers round any thinner border."""
SLACK = 1.5
"""Kept free at the end of each line, since kerning is not measured."""
TICK = "☐"
PICTURE_GAP = 1.5
JPEG_URL = "data:image/jpeg;base64,"
_TALLEST_PHOTO = 120 * MM


@dataclass(frozen=True)
class Style:
    scale: float = 1
    above: float = 0.25
    """In ems of its own text, like `indent`."""
    indent: float = 0
    hanging: float = 0
    """How far its first line, which starts with a tick box or a bullet, reaches into the indent."""
    ruled: bool = False
    keep: bool = False
    """Never left as the last thing in a column."""


STYLES = {
    "plain": Style(),
    "close": Style(above=0),
    "title": Style(scale=2, above=0),
    "name": Style(scale=1.35, above=0, keep=True),
    "heading": Style(scale=1.2, above=0.5, ruled=True, keep=True),
    "topic": Style(above=0.35, keep=True),
    "label": Style(keep=True),
    "step": Style(above=0.3, indent=1, hanging=1),
    "item": Style(above=0, indent=1.5, hanging=0.5),
    "point": Style(above=0, indent=0.5, hanging=0.5),
    "aside": Style(above=0, indent=1),
    "blank": Style(above=1.4, ruled=True),
}


@dataclass(frozen=True)
class CellKind:
    """A kind of cell. Lengths are in points, but for `least_lines` and `lead_scale`."""

    padding: float
    gap: float
    least_width: int
    least_lines: int = 0
    lead_scale: float = 1
    even: bool = True
    """Whether all cells take one width, if that costs no further row."""


KINDS = {
    "pile": CellKind(padding=1.5, gap=2, least_width=16, least_lines=2),
    "grid": CellKind(padding=0, gap=1, least_width=16),
    "boxes": CellKind(padding=1.5, gap=3, least_width=30, least_lines=2),
    "figures": CellKind(padding=2.5, gap=3, least_width=36, lead_scale=1.5, even=False),
}
WIDEST_CELL = 270
MOST_LINES = 8
"""The style sheet has a class for each even width, and each height, up to these."""
_WIDEST_EVEN = 64
"""A card is widened no further than this just to save a line."""


@dataclass(frozen=True)
class TextBlock:
    style: str
    lead: Text = ""
    """Set in bold, before `text`."""
    text: Text = ""
    keep: bool = False
    """As for a Style."""
    follows: bool = False
    """It makes sense only under the block before it, as the items of a list do."""
    bookmark: bool = False
    target: str = ""
    """The id of a page that it links to."""


@dataclass(frozen=True)
class Cell:
    lead: Text = ""
    text: Text = ""
    classes: str = ""
    tone: str = ""


@dataclass(frozen=True)
class Cells:
    """Small boxes side by side: the cards of a pile, a track, or figures."""

    kind: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Pictures:
    """Side by side where there is room."""

    game: str
    pictures: tuple[Picture, ...]
    tallest: float = 0
    """They grow as far as this and the width allow. With 0, they are as small as can be read."""
    filled: bool = True


@dataclass(frozen=True)
class CellTable:
    """Cells in columns, under a row of headings."""

    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class CountBoxes:
    """Figures in boxes, each with its icon."""

    game: str
    counts: tuple[KitCount, ...]
    filled: bool = True


@dataclass(frozen=True)
class PhotoBlock:
    """A player's own JPEG, as wide as its column unless that would make it too tall."""

    id: str
    jpeg: bytes = field(repr=False)
    width: int
    height: int


PrintBlock = TextBlock | Cells | CellTable | CountBoxes | Pictures | PhotoBlock


@dataclass(frozen=True)
class Piece:
    """A block that has been set: some `lines`, or a row of `children`. It becomes one HTML element."""

    classes: str
    lines: tuple[WrappedLine, ...] = ()
    children: tuple["Piece", ...] = ()
    height: float = 0
    line_height: float = 0
    """Only where it may be split between lines."""
    keep: bool = False
    tag: str = "div"
    id: str = ""
    target: str = ""
    svg: str = ""
    """Markup of our own, never a user's text."""
    is_cramped: bool = False
    """A row of a table with a column too narrow for its longest word."""

    @property
    def runs(self) -> tuple[str, str]:
        """All its bold text, and all that follows, with their line breaks."""
        leads = [lead for lead, _ in self.lines if lead]
        return "\n".join(leads), "\n".join(text for _, text in self.lines[max(0, len(leads) - 1) :])

    def split(self, count: int) -> tuple["Piece", "Piece"]:
        """Its first `count` lines, and the others."""
        first, others = self.lines[:count], self.lines[count:]
        return (
            replace(self, lines=first, height=self.height - len(others) * self.line_height),
            replace(self, lines=others, height=self.height - count * self.line_height, classes=f"{self.classes} more"),
        )


def as_text(value: Text | int) -> Text:
    return str(value) if isinstance(value, int) else value


def box(classes: str, *children: Piece, id: str = "") -> Piece:
    return Piece(classes, children=children, id=id)


def height(pieces: Iterable[Piece]) -> float:
    return sum(piece.height for piece in pieces)


def typeset(blocks: Iterable[PrintBlock], width: float, size: float) -> list[Piece]:
    pieces: list[Piece] = []
    for block in blocks:
        if isinstance(block, Cells):
            pieces += _rows(block, width, size)
        elif isinstance(block, CellTable):
            pieces += _table_rows(block, width, size)
        elif isinstance(block, CountBoxes):
            pieces += _count_rows(block, width)
        elif isinstance(block, Pictures):
            pieces += _picture_rows(block, width)
        elif isinstance(block, PhotoBlock):
            pieces.append(_photo_row(block, width))
        elif (piece := _paragraph(block, width, size)).lines:
            pieces.append(piece)
    return pieces


def _paragraph(text: TextBlock, width: float, size: float) -> Piece:
    style = STYLES[text.style]
    em = size * style.scale
    lines = wrap(render(text.lead), render(text.text), (width - SLACK) / em - style.indent)
    return Piece(
        text.style,
        tuple(lines),
        height=(style.above + len(lines) * LEADING) * em + style.ruled * STROKE,
        line_height=LEADING * em,
        keep=style.keep or text.keep,
        tag="h1" if text.bookmark else "h2" if text.style == "heading" else "a" if text.target else "div",
        target=text.target,
    )


def _cell_lines(cell: Cell, kind: CellKind, width: int, size: float) -> list[WrappedLine]:
    room = (width - 2 * (kind.padding + STROKE) - SLACK / 3) / size
    return wrap(render(cell.lead), "", room / kind.lead_scale) + wrap("", render(cell.text), room)


def _around(text_ems: float, kind: CellKind, size: float) -> int:
    return max(kind.least_width, 2 * ceil((text_ems * size + 2 * (kind.padding + STROKE) + SLACK / 3) / 2))


def _cell_width(cell: Cell, kind: CellKind, most: int, size: float) -> int:
    """The narrowest that breaks no word and takes two lines at most, beside its lead."""
    words = render(cell.text).replace("\n", " ").split(" ")
    width = _around(max(ems(render(cell.lead), True) * kind.lead_scale, *map(ems, words)), kind, size)
    while width < most and len(_cell_lines(cell, kind, width, size)) > 2 + bool(cell.lead):
        width += 4
    return min(width, most)


def _packed(widths: Sequence[int], gap: float, room: float) -> list[range]:
    rows, start, used = [], 0, 0.0
    for at, width in enumerate(widths):
        if at > start and used + width + gap > room:
            rows.append(range(start, at))
            start, used = at, 0.0
        used += width + gap
    return [*rows, range(start, len(widths))]


def _rows(block: Cells, width: float, size: float) -> Iterator[Piece]:
    if not block.cells:
        return
    kind, room = KINDS[block.kind], width - STROKE
    most = min(WIDEST_CELL, int(room - kind.gap) // 2 * 2)
    widths = [_cell_width(cell, kind, most, size) for cell in block.cells]
    rows = _packed(widths, kind.gap, room)
    if kind.even:
        # One width for all, and better still one line for each, where that costs no further row.
        whole = _around(max(ems(render(cell.text)) for cell in block.cells), kind, size)
        for even in (max(widths), max(*widths, min(whole, most, _WIDEST_EVEN))):
            if len(even_rows := _packed([even] * len(widths), kind.gap, room)) <= len(rows):
                widths, rows = [even] * len(widths), even_rows
    else:
        for row in rows:  # Spare room is shared out, which saves lines.
            spare = room - sum(widths[at] + kind.gap for at in row)
            for at in row:
                widths[at] = min(most, widths[at] + min(40, int(spare / len(row)) // 2 * 2))
    for row in rows:
        yield _row(block.kind, block.cells[row.start : row.stop], widths[row.start : row.stop], size)


def _row(name: str, cells: Sequence[Cell], widths: Sequence[int], size: float) -> Piece:
    kind = KINDS[name]
    lines = [tuple(_cell_lines(cell, kind, width, size)) for cell, width in zip(cells, widths, strict=True)]
    tallest = max(sum(kind.lead_scale if lead else 1 for lead, _ in each) for each in lines)
    halves = ceil(2 * max(tallest, kind.least_lines, 1))
    pieces = (
        Piece(f"{name} w{width} l{min(halves, 2 * MOST_LINES)} {cell.classes} {cell.tone}".strip(), each)
        for cell, width, each in zip(cells, widths, lines, strict=True)
    )
    tall = halves / 2 * LEADING * size + 2 * (kind.padding + STROKE) + kind.gap
    return Piece("row", children=tuple(pieces), height=tall)


def columns(texts: Sequence[Text], across: int) -> CellTable:
    """A list of short things, in columns with no borders."""
    cells = [Cell(text=text, classes="void start") for text in texts] + [Cell(classes="void")] * (-len(texts) % across)
    return CellTable(tuple(tuple(cells[at : at + across]) for at in range(0, len(cells), across)))


def _longest_word(cell: Cell, kind: CellKind, size: float) -> int:
    words = (ems(word, bold) for text, bold in ((cell.lead, True), (cell.text, False)) for word in render(text).split())
    return _around(max(words, default=0), kind, size)


def _table_rows(block: CellTable, width: float, size: float) -> Iterator[Piece]:
    kind = KINDS["grid"]
    widths = [
        _around(max(max(ems(render(cell.lead), True), ems(render(cell.text))) for cell in column), kind, size)
        for column in zip(*block.rows, strict=True)
    ]
    room = width - STROKE - kind.gap * len(widths)
    unbroken = [max(_longest_word(cell, kind, size) for cell in column) for column in zip(*block.rows, strict=True)]
    # A word is broken only when no column has a space left to break at.
    for least in (unbroken, [kind.least_width] * len(widths)):
        while sum(widths) > room and (roomy := [at for at, each in enumerate(widths) if each > least[at]]):
            widths[max(roomy, key=widths.__getitem__)] -= 2
    while sum(widths) + 2 * (narrowest := widths.count(min(widths))) <= room and narrowest:
        widths = [each + 2 * (each == min(widths)) for each in widths]
    is_cramped = sum(unbroken) > room
    for at, row in enumerate(block.rows):
        keep = at == 0 and any(cell.lead for cell in row)
        yield replace(_row("grid", row, widths, size), keep=keep, is_cramped=is_cramped)


_COUNT_SIZE, _COUNT_ICON, _LABEL_SIZE, _COUNT_GAP = 12, 12, 8, 3


def _count_rows(block: CountBoxes, width: float) -> Iterator[Piece]:
    """Drawn in points, and enlarged a hair so that rounding never takes the labels under their size."""
    scale = drawing.SMALLEST_POINTS / _LABEL_SIZE
    room = int((width - STROKE - PICTURE_GAP) / scale) - 1

    def figure(count: KitCount) -> float:
        return ems(render(as_text(count.value)), True) * _COUNT_SIZE + (_COUNT_ICON + 3 if count.icon else 0)

    def word(count: KitCount) -> float:
        return max(map(ems, render(count.label).split() or [""])) * _LABEL_SIZE

    needs = [min(room, ceil(max(figure(count), word(count))) + 6) for count in block.counts]
    for row in _packed(needs, _COUNT_GAP, room + _COUNT_GAP) if needs else ():
        spare = (room + _COUNT_GAP - sum(needs[at] + _COUNT_GAP for at in row)) // len(row)
        labels = [wrap("", render(block.counts[at].label), (needs[at] + spare - 3) / _LABEL_SIZE) for at in row]
        tall, left, shapes = 18 + 9 * max(map(len, labels)), 1, list[Shape]()
        for at, lines in zip(row, labels, strict=True):
            count, wide = block.counts[at], needs[at] + spare
            start = left + (wide - figure(count)) / 2
            shapes.append(Rectangle(left, 1, wide - 1, tall, count.tone))
            if count.icon:
                shapes.append(PlacedIcon(start + _COUNT_ICON / 2, 10, count.icon, _COUNT_ICON))
                start += _COUNT_ICON + 3
            shapes.append(Label(start, 10, render(as_text(count.value)), _COUNT_SIZE, bold=True, starts=True))
            shapes += (Label(left + wide / 2, 21 + 9 * n, text, _LABEL_SIZE) for n, (_, text) in enumerate(lines))
            left += wide + _COUNT_GAP
        shown = block.counts[row.start : row.stop]
        said = render(with_commas(labelled(each.label, each.value) for each in shown))
        drawn = drawing.for_paper(block.game, Picture(room + 1, tall + 2, tuple(shapes), said), scale, block.filled)
        yield Piece("row", children=(Piece("picture", svg=drawn),), height=(tall + 2) * scale + PICTURE_GAP)


def _picture_rows(block: Pictures, width: float) -> Iterator[Piece]:
    room, pictures = width - STROKE, [laid_out(each) for each in block.pictures]
    scales = [
        min(max(drawing.paper_scale(each), block.tallest / each.height), (room - PICTURE_GAP - 0.5) / each.width)
        for each in pictures
    ]
    widths = [ceil(round(each.width) * scale) for each, scale in zip(pictures, scales, strict=True)]
    for row in _packed(widths, PICTURE_GAP, room):
        drawn = (
            Piece("picture", svg=drawing.for_paper(block.game, pictures[at], scales[at], block.filled)) for at in row
        )
        tallest = max(round(pictures[at].height) * scales[at] for at in row)
        yield Piece("row centred" if block.tallest else "row", children=tuple(drawn), height=tallest + PICTURE_GAP)


def _photo_row(photo: PhotoBlock, width: float) -> Piece:
    scale = min((width - STROKE - PICTURE_GAP - 0.5) / photo.width, _TALLEST_PHOTO / photo.height)
    url = JPEG_URL + b64encode(photo.jpeg).decode()
    drawn = (
        f'<svg class="drawn" width="{photo.width * scale:.2f}pt" height="{photo.height * scale:.2f}pt"'
        f' viewBox="0 0 {photo.width} {photo.height}" aria-hidden="true">'
        f'<image width="{photo.width}" height="{photo.height}" href="{url}"/></svg>'
    )
    return Piece("row", children=(Piece("picture", svg=drawn),), height=photo.height * scale + PICTURE_GAP)
