"""A Runewars table at which some players have taken seats."""

from dataclasses import replace

from companion.engine.messages import ENGLISH, english
from companion.engine.rules import play
from companion.engine.views.screen import Cards, Timeline
from tests.support.random_play import buttons_of
from tests.support.sitting import Sitting
from tests.support.wording import values_of

THREE = ("daqan", "latari", "uthuk")


def seated(*seats, **choices):
    table = Sitting("runewars", {"factions": list(THREE), **choices})
    for seat in seats:
        table.keep(*play.note(table.table, "A seat is taken.", replace(table.table.parts.seats[seat], taken=True)))
    return table


def block(table, panel, kind, seat=""):
    """The blocks of one kind in a panel or a page of secrets, in English."""
    screen = table.screen(seat)
    found = next(each for each in (*screen.panels, *screen.secrets) if each.id == panel)
    return [ENGLISH.localized(each) for each in found.blocks if isinstance(each, kind)]


def laid_out(table, seat=""):
    """This season's cards from left to right, each as its caption, name and small print."""
    return [(card.caption, card.name, card.text) for card in block(table, "orders", Cards, seat)[0].cards]


def year_of(table):
    """The first faction's Orders of this year."""
    lane = block(table, "year", Timeline)[0].lanes[0]
    return [chip.name for cell in lane.cells for chip in cell if chip.name]


def alerts(table, seat=""):
    return [alert.id for alert in table.screen(seat).alerts]


def countdown(table):
    """The only alert's id, the seasons until its claim falls due, and the runes that it needs."""
    [alert] = table.screen().alerts
    return alert.id, *values_of(alert, "count")


def said(view):
    """The last line of the log, in English."""
    return english(view.log[-1].text)


def button(table, action, seat="", **args):
    """The last that sends this action, with these among its arguments."""
    screen = table.screen(seat)
    buttons = buttons_of((screen.panels, screen.secrets))
    return [each for each in buttons if each.action == action and args.items() <= each.args.items()][-1]


def next_seasons(table, count):
    """Gives the version of each season's line."""
    return [table.do("next-season").version for _ in range(count)]


def play_orders(table, **orders):
    """Seats seal theirs, and the others are told at the reveal."""
    for key in [key for key in orders if table.table.parts.seats[key].taken]:
        table.do("order", key, order=orders.pop(key))
    return table.do("reveal-orders", **orders)


def take_back(table, entry):
    return table.do("take-back", entry=entry, confirm=True)
