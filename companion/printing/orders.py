"""An Order says what to print. It holds Setups and links and nothing of a table's state, so it can spoil nothing."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count as counting

from companion import languages
from companion.catalog import needs
from companion.engine.errors import Invalid, hint
from companion.engine.game import Game
from companion.engine.messages import Text, english, msg, nmsg, pmsg, sentences
from companion.engine.setups.options import Choices
from companion.engine.setups.setup import Setup
from companion.engine.text.parsing import slug, whole
from companion.printing.choices import places, unsaid
from companion.printing.kits.selection import Selection, kit_of, select
from companion.printing.layout.blocks import PhotoBlock
from companion.printing.printer_settings import Printer, read_way

PRINTABLES = {
    "sheet": msg("Setup sheet"),
    "cards": msg("Setup cards"),
    "tracker": msg("Paper tracker"),
    "deck": msg("Deck of rolls"),
    "booklet": msg("Booklet"),
    "tent": msg("Table tent"),
    "kit": msg("Box kit"),
}
OF_A_SETUP = ("sheet", "cards", "tracker")
OF_SHEETS = ("sheet", "booklet")
OF_CARDS = ("cards", "deck", "kit")
LONG = ("deck", "booklet", "kit")
PAPER_NAMES: Mapping[str, Text] = {"a4": "A4", "letter": pmsg("paper size", "Letter")}
USUAL_ROLLS, MOST_ROLLS = 9, 54
_MOST_REASONS = 4
_MOST_WEIGHT = 2_000_000
"""Of the setups in a booklet or a deck: see `Game.weight`."""


def breathe() -> None:
    """Hands the interpreter to any thread that waits for it, so that a long loop never holds up a tap."""
    time.sleep(0)


@dataclass(frozen=True)
class PrintedSetup:
    setup: Setup
    link: str
    """What its QR code holds."""
    places: tuple[tuple[Text, ...], ...] = ()
    """What each player takes, such as a character and a board."""
    choices: tuple[tuple[Text, Text], ...] = ()
    """The other choices that its title leaves unsaid, in players' words."""
    photos: Mapping[int, Sequence[PhotoBlock]] = field(default_factory=dict)
    """The shelf's own, by the number of their step."""

    @property
    def key(self) -> str:
        """The players' names are not in the link, but in the subtitle and the first step."""
        return repr((self.link, self.setup.subtitle, [step.items for step in self.setup.steps[:1]], self.photos))


@dataclass(frozen=True)
class Order:
    printable: str
    paper: str
    title: Text
    entries: tuple[PrintedSetup, ...]
    note: Text = ""
    """Something to tell whoever asked for it."""
    game: str = ""
    game_name: Text = ""
    hue: int = 0
    printer: Printer = Printer()  # noqa: RUF009
    selection: Selection | None = None
    """A kit has this in place of entries."""
    language: str = field(default_factory=lambda: languages.current().tag)
    """That of whoever asked, which the process that makes the PDF can't otherwise know."""

    def on(self, printer: Printer) -> "Order":
        return replace(self, printer=printer) if self.printable in OF_CARDS else self

    @property
    def size(self) -> int:
        """About how many pages it makes."""
        if self.selection:
            return 2 + len(self.selection.cards) // 4 + len(self.selection.dividers) // 3
        return 2 + len(self.entries) // 5 if self.printable in OF_CARDS else len(self.entries)

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for orders that print the same."""
        digest = sha256(ascii((self.title, self.note, self.printer, self.selection)).encode()).hexdigest()
        return (self.printable, self.paper, self.language, digest, *(entry.key for entry in self.entries))

    @property
    def is_long(self) -> bool:
        return self.printable in LONG

    @property
    def filename(self) -> str:
        """Plain ASCII, so that it is safe in a header and on any disk."""
        words = slug(english(self.title).encode("ascii", "ignore").decode())[:60].strip("-")
        return "-".join(filter(None, (words, self.printable))) + ".pdf"

    def paced(self) -> Iterator[PrintedSetup]:
        for entry in self.entries:
            breathe()
            yield entry


def read_paper(raw: object) -> str:
    return read_way(raw, "paper", PAPER_NAMES)


def _link(address: str, code: str) -> str:
    return f"{address.rstrip('/')}/s/{code}"


def _order(
    printable: str, game: Game, paper: object, title: Text, entries: Sequence[PrintedSetup], note: Text = ""
) -> Order:
    return Order(printable, read_paper(paper), title, tuple(entries), note, game.id, game.name, game.hue)


def _entry(game: Game, setup: Setup, address: str) -> PrintedSetup:
    return PrintedSetup(
        setup, address.rstrip("/") + needs.link_path(game, setup), places(game, setup), unsaid(game, setup)
    )


def _most_setups(game: Game) -> int:
    return max(1, _MOST_WEIGHT // max(1, game.weight))


def of_setup(printable: str, game: Game, setup: Setup, paper: object, address: str) -> Order:
    """A sheet, cards or a tracker. `address` is where phones reach the server."""
    return _order(printable, game, paper, setup.full_title, [_entry(game, setup, address)])


def tent(setup: Setup, join_url: str, paper: object) -> Order:
    return Order("tent", read_paper(paper), setup.full_title, (PrintedSetup(setup, join_url),))


def booklet(game: Game, players: object, paper: object, address: str) -> Order:
    """`players` may be None for the count of the game's default setup."""
    seats = game.players_in(game.setup({}).choices) if players is None else whole(players, "players", 1, 99)
    lacking = nmsg(
        "{game} has no booklet for {count} player.", "{game} has no booklet for {count} players.", seats, game=game.name
    )
    if seats not in game.seatings:
        raise Invalid(sentences(lacking, hint("", game.seatings)), "players")
    entries, reasons, tour = [], [], game.tour(seats)
    if len(tour) > _most_setups(game):
        raise Invalid(msg("{game} is too large for a booklet. Print a setup's sheet instead.", game=game.name), "game")
    for choices in tour:
        try:
            entries.append(_entry(game, game.setup(choices), address))
        except Invalid as fault:
            reasons.append(fault.plain)
        breathe()
    if not entries:
        raise Invalid(sentences(lacking, reasons[0]), "players")
    left_out = nmsg("Left out: {count} scenario.", "Left out: {count} scenarios.", len(reasons))
    note = sentences(left_out, *list(dict.fromkeys(reasons))[:_MOST_REASONS]) if reasons else ""
    title = nmsg("{game} for {count} player", "{game} for {count} players", seats, game=game.name)
    return _order("booklet", game, paper, title, entries, note)


def kit(game: Game, boxes: Choices, cards: Sequence[str] | None, sleeves: object, paper: object, address: str) -> Order:
    """`cards` names decks and single cards, or is None for all."""
    selection = select(game, kit_of(game, boxes), cards, sleeves, lambda code: _link(address, code))
    return replace(_order("kit", game, paper, game.name, ()), selection=selection)


def deck(
    game: Game, locks: Choices, constraints: Mapping[str, object], seed: str, count: object, paper: object, address: str
) -> Order:
    """`count` different rolls, or all that turn up if the constraints allow fewer."""
    wanted, size = whole(USUAL_ROLLS if count is None else count, "count", 1, MOST_ROLLS), read_paper(paper)
    if wanted > (most := _most_setups(game)):
        message = msg("{game} is so large that the most rolls in one deck is {most}.", game=game.name, most=most)
        raise Invalid(message, "count")
    found: dict[str, Setup] = {}
    repeats = 0
    for number in counting():
        rolled = game.rolled(locks, constraints, f"{seed}/{number}")
        if (code := game.code(game.complete(game.read(rolled)))) in found:
            repeats += 1
        else:
            found[code], repeats = game.setup(rolled), 0
        # Among equally likely setups, so long a run of repeats misses one less than once in 100,000 decks.
        if len(found) == wanted or repeats > 40 + 12 * len(found):
            break
        breathe()
    short = nmsg(
        "Only {count} different setup turned up with these choices, not {wanted}.",
        "Only {count} different setups turned up with these choices, not {wanted}.",
        len(found),
        wanted=wanted,
    )
    entries = tuple(_entry(game, setup, address) for setup in found.values())
    return _order("deck", game, size, game.name, entries, short if len(found) < wanted else "")
