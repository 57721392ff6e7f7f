"""What seats add to a Screen: whose turn it is with this phone, what everyone is told, and a seat's own pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.messages import Text, all_of, labelled, msg, pmsg
from companion.engine.tables import seating
from companion.engine.tables.table import LOOK
from companion.engine.views.screen import Button, Paragraph, Row, Rows, Screen, Secret
from companion.engine.views.view import View

DUE = "due"
"""The `Button.turn` that starts the turn of the first seat on this phone that the game is waiting for."""

_WHISPERS = 6
_MOST_ANNOUNCED = 2
_HARMLESSNESS = {"seat": 1, "set": 2, "set-track": 2, "mark": 2, "shuffle": 2}
"""The latest announcement is shown with the gravest of the rest, so that a few corrections can't cover that one."""


def due(screen: Screen, held: Sequence[str]) -> list[str]:
    return [key for key in screen.waiting if key in held]


def for_phone(screen: Screen, view: View, held: Sequence[str]) -> Screen:
    """`view` is the public one, and `held` are the phone's seats."""
    seats, primary, offers = seating.named(view.seats, view.players), screen.primary, screen.offers
    if waiting := due(screen, held):
        first = seats[waiting[0]]
        label = msg("Pass to {player}", player=first.name) if first.shared else msg("Your turn")
        primary = Button(label, turn=DUE)
    elif not held and any(not seats[key].taken for key in screen.waiting):
        primary = Button(msg("Take a seat"), opens="seats")
    if any(seating.is_asked(seats, key, held) for key in seats):
        offers = (Button(msg("Answer the request"), opens="seats"),)
    return replace(screen, primary=primary, offers=offers)


def announcements(view: View) -> list[Text]:
    """Nobody can dismiss these, as on a shared phone that would be the one who looked. They last for two rounds of
    the phone, counted in lines of the log."""
    marked = {*view.announced, *(seat.announced_at for seat in view.seats.values())}
    lines = [line for line in view.log[-4 * len(view.seats) :] if line.version in marked]
    looked = [line.who for line in lines if line.action == LOOK]
    second_looks = [msg("Second look: {players}.", players=all_of(looked))] if looked else []
    others = [line for line in lines[::-1] if line.action != LOOK]
    shown = [*others[:1], *sorted(others[1:], key=lambda line: _HARMLESSNESS.get(line.action, 0))][:_MOST_ANNOUNCED]
    return [*second_looks, *(labelled(line.who, line.text) if line.who else line.text for line in shown)]


def pages(of_game: Sequence[Secret], view: View, public: View) -> Iterator[Secret]:
    """A seat's pages: the game's, and then one with its secret lines of the log, and its own Undo."""
    yield from of_game
    own = [line for line in view.log[::-1] if line.text != line.public and not line.struck][:_WHISPERS]
    lines = Rows(tuple(Row(line.text) for line in own)) if own else Paragraph(msg("Nothing secret of late."))
    may_undo = view.undo is not None and view.undo_line != public.undo_line
    undo = Button(msg("Undo: {line}", line=view.undo or ""), "undo")
    yield Secret("log", pmsg("list of moves", "Log"), (lines,), choices=(undo,) if may_undo else ())
