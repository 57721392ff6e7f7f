"""The printables in two columns: the setup sheet, the paper tracker and the booklet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from companion.engine.messages import Text, msg, sentences, with_dots
from companion.engine.setups.code_bits import is_own
from companion.engine.setups.setup import Setup, Tally
from companion.languages import render
from companion.printing.layout.blocks import (
    MM,
    SIZES,
    TICK,
    Cell,
    Cells,
    Piece,
    PrintBlock,
    TextBlock,
    box,
    height,
    typeset,
)
from companion.printing.layout.flow import clipped, pour
from companion.printing.layout.measure import ems
from companion.printing.layout.paper import FOOT, GUTTER, PAPERS, Paper, qr_code
from companion.printing.orders import Order, PrintedSetup
from companion.printing.sheets import sections
from companion.printing.sheets.sections import headed

Columns = list[list[Piece]]
_HEAD_SIZE = 8.5
_WIDEST_TITLE = 23.5
"""In ems. A wider one is set smaller."""


def sized(classes: str, size: float) -> str:
    return f"{classes} t{size * 2:.0f}".strip()


def _after_dot(text: Text) -> str:
    """For what follows a bold lead."""
    return f"· {render(text)}"


def _head(entry: PrintedSetup, paper: Paper, what: Text) -> tuple[Piece, list[PrintBlock]]:
    """With what it had no room for. A head can't run on to another page, and a column can."""
    setup, code = entry.setup, qr_code(entry.link)
    blocks: list[PrintBlock] = [
        TextBlock("close", with_dots(setup.game_name, what), _after_dot(msg("Code {code}", code=setup.code))),
        TextBlock("title" if ems(render(setup.title), True) <= _WIDEST_TITLE else "name", setup.title, bookmark=True),
        TextBlock("close", text=setup.subtitle),
        sections.figures(setup),
    ]
    width, left_over = paper.text_width - code.height - GUTTER, list[PrintBlock]()
    words = typeset(blocks, width, _HEAD_SIZE)
    if height(words) > paper.text_height / 2:
        words = typeset(blocks[:2], width, _HEAD_SIZE)
        left_over = [TextBlock("close", text=setup.subtitle), *sections.figure_lines(setup)]
    classes = sized(f"head h{code.height / MM:.0f}", _HEAD_SIZE)
    return Piece(classes, children=(code, *words), height=max(code.height, height(words))), left_over


def _columns(parts: Sequence[list[PrintBlock]], paper: Paper, used: float) -> tuple[float, Columns]:
    """The largest type that takes no more pages than the smallest would. A part has its own column if that fits."""
    room = paper.text_height - used

    def poured(size: float) -> Columns:
        pieces = [typeset(part, paper.column, size) for part in parts]
        if all(height(part) <= room for part in pieces):
            return pieces
        return pour((piece for part in pieces for piece in part), [room, room], paper.text_height)

    *larger, smallest = SIZES
    tightest = poured(smallest)
    pages = ceil(len(tightest) / 2)
    filled = sum(map(height, tightest)) / (2 * (pages * paper.text_height - used))
    for size in larger:
        # Larger type is taller and takes more lines, which rules out most sizes without trying them.
        if filled * (size / smallest) ** 1.5 <= 1 and len(columns := poured(size)) <= 2 * pages:
            return size, columns
    return smallest, tightest


def _pages(head: Piece, parts: Sequence[list[PrintBlock]], paper: Paper) -> list[Piece]:
    size, columns = _columns(parts, paper, head.height)
    pages = []
    for at in range(0, len(columns), 2):
        pair = (box(sized(side, size), *column) for side, column in zip(("left", "right"), columns[at:], strict=False))
        pages.append(box("page sheet", *([] if at else [head]), *pair))
    return pages


def _footed(page: Piece, paper: Paper, text: Text) -> Piece:
    foot = box(sized("foot", 8), *clipped(typeset([TextBlock("close", text=text)], paper.text_width, 8), FOOT))
    return replace(page, children=(*page.children, foot))


def _numbered(pages: Sequence[Piece], setup: Setup, paper: Paper) -> Iterator[Piece]:
    for number, page in enumerate(pages, 1):
        place = with_dots(msg("Page {number} of {total}", number=number, total=len(pages)), setup.title)
        credit = msg("Table Companion, an unofficial aid. Scan the QR code to open this setup.")
        yield _footed(page, paper, with_dots(place if len(pages) > 1 else "", credit))


def _sheet_pages(entry: PrintedSetup, paper: Paper) -> list[Piece]:
    setup = entry.setup
    playing = [
        *headed(msg("Components"), () if setup.fetches_in_a_step else sections.components(setup)),
        *headed(msg("The round"), sections.phases(setup)),
        *headed(msg("Winning and losing"), sections.endings(setup)),
        *headed(msg("Rules in force"), sections.rules(setup)),
        *headed(msg("Check your rulebook"), sections.cautions(setup)),
    ]
    head, left_over = _head(entry, paper, msg("Setup"))

    def pages(pictured: Sequence[int], with_photos: bool = False) -> list[Piece]:
        steps = sections.steps(setup, pictured, entry.photos if with_photos else None)
        return _pages(head, [[*left_over, *sections.lineups(setup), *headed(msg("Set up"), steps)], playing], paper)

    tried = {}
    for pictured in _fewer_pictures(setup):
        tried[pictured] = pages(pictured)
        if len(tried[pictured]) <= setup.sheet_pages:
            break
    shortest = min(tried, key=lambda pictured: len(tried[pictured]))
    # A photo may add a page, but never costs the sheet one of its own pictures.
    return pages(shortest, with_photos=True) if entry.photos else tried[shortest]


def _fewer_pictures(setup: Setup) -> Iterator[Sequence[int]]:
    """The steps to picture: all, then only those whose words say less than their pictures, then none."""
    every = tuple(number for number, step in enumerate(setup.steps, 1) if step.pictures)
    needed = tuple(number for number in every if not setup.steps[number - 1].drawn)
    yield from dict.fromkeys((every, needed, ()))


def sheet(order: Order) -> Iterator[Piece]:
    entry, paper = order.entries[0], PAPERS[order.paper]
    return _numbered(_sheet_pages(entry, paper), entry.setup, paper)


def _tally(tally: Tally) -> list[PrintBlock]:
    labels = tally.labels or [str(number) for number in range(1, tally.boxes + 1)]
    boxes = Cells("boxes", tuple(Cell(text=label) for label in labels))
    return [TextBlock("heading", tally.name), TextBlock("label", text=tally.note), boxes]


def _ending(setup: Setup) -> list[Text]:
    if not setup.sides:
        return [with_dots(msg("{box} Won  {box} Lost", box=TICK), msg("Score"))]
    # An own game's file doesn't say whether it is scored.
    return [msg("Winner"), msg("Score")] if is_own(setup.game) else [msg("Winner")]


def tracker(order: Order) -> Iterator[Piece]:
    entry, paper = order.entries[0], PAPERS[order.paper]
    setup = entry.setup
    result = [TextBlock("blank", text=label) for label in (msg("Date"), msg("Players"), *_ending(setup), msg("Notes"))]
    tallies = [block for tally in setup.tallies for block in _tally(tally)]
    playing = [
        *headed(msg("The round"), sections.phases(setup)),
        *headed(msg("Winning and losing"), sections.endings(setup)),
        *headed(msg("Result"), result),
    ]
    head, left_over = _head(entry, paper, msg("Tracker"))
    pages = _pages(head, [part for part in ([*left_over, *tallies], playing) if part], paper)
    return _numbered(pages, setup, paper)


def _contents(order: Order, paper: Paper, starts: Sequence[int]) -> list[Piece]:
    blocks = [
        TextBlock("title", order.title, bookmark=True),
        TextBlock("plain", text=sentences(msg("A setup sheet for each scenario."), order.note)),
    ]
    words = typeset(blocks, paper.text_width, SIZES[0])
    varied = len({entry.setup.subtitle for entry in order.entries}) > 1

    def line(setup: Setup, start: int) -> TextBlock:
        where = _after_dot(with_dots(setup.subtitle if varied else "", msg("page {number}", number=start)))
        return TextBlock("plain", setup.title, where, target=f"page-{start}")

    lines = (line(entry.setup, start) for entry, start in zip(order.entries, starts, strict=True))
    head = Piece(sized("head", SIZES[0]), children=tuple(words), height=height(words))
    return _pages(head, [headed(msg("Contents"), lines)], paper)


def booklet(order: Order) -> Iterator[Piece]:
    paper = PAPERS[order.paper]
    sheets = [_sheet_pages(entry, paper) for entry in order.paced()]
    contents: list[Piece] = []
    while True:  # The page numbers depend on how long the contents are.
        starts = [len(contents) + 1 + sum(map(len, sheets[:at])) for at in range(len(sheets))]
        before, contents = len(contents), _contents(order, paper, starts)
        if len(contents) <= before:
            break
    for number, page in enumerate((*contents, *(page for pages in sheets for page in pages)), 1):
        foot = with_dots(msg("Page {number}", number=number), order.title, msg("Table Companion"))
        yield _footed(replace(page, id=f"page-{number}"), paper, foot)
