"""A table with no server and no database, for tests of the rules."""

import copy
import json
from dataclasses import replace
from functools import partial
from operator import is_

from companion.catalog.catalog import Catalog
from companion.engine.messages import ENGLISH, english
from companion.engine.rules import play
from companion.engine.tables.table import dumps, load_entry, load_table
from tests.support.every_field import to_json

CATALOG = Catalog()
GAMES = tuple(game.id for game in CATALOG.games())
"""Every built-in game. A test that is about all games takes them from here, so a new one is covered."""
TABLE_GAMES = tuple(game.id for game in CATALOG.games() if game.setup({}).has_table)
"""Those that have something to track. The others go from their setup to its result."""


def every_box(game):
    return list(CATALOG.game(game).listing("expansions").by_value)


def setup_of(game, **choices):
    return CATALOG.setup(game, choices)


class Sitting:
    """Every table and entry goes through its stored form, as it would on a server."""

    def __init__(self, game, choices=None, mode="dealt", secret="secret", catalog=CATALOG):
        self.game, self.setup = catalog.open(catalog.setup(game, choices or {}).code)
        self.rules = self.game.rules(self.setup)
        self.table = load_table(dumps(play.open_table(self.rules, self.setup.code, mode, secret)))
        self.opening = self.table
        self.entries = []

    def copy(self):
        """The same table, to play on apart from this one."""
        other = copy.copy(self)
        other.entries = list(self.entries)
        return other

    def sit(self, seat):
        self.keep(*play.note(self.table, "Sat.", replace(self.table.parts.seats[seat], taken=True)))

    def do(self, action, seat="", version=None, **args):
        """Takes an action and gives the acting seat's View."""
        request = play.Request(action, self.table.version if version is None else version, args, seat)
        table, entry = play.act(self.rules, self.table, request, lambda version: self.entries[version - 1])
        self.keep(table, entry)
        return self.view(seat)

    def keep(self, table, entry):
        self.table = load_table(dumps(table))
        self.entries.append(load_entry(dumps(entry)))

    def press(self, button, seat="", **more):
        return self.do(button.action, seat, **button.args, **more)

    def view(self, seat=""):
        return play.view_of(self.rules, self.table, [entry.line for entry in self.entries[-50:]], seat)

    def screen(self, seat=""):
        return self.rules.screen(self.view(seat))

    def shown(self, seat=""):
        """All the text of a seat's Screen, in English."""
        return json.dumps(json.loads(to_json(ENGLISH.localized(self.screen(seat)))), ensure_ascii=False)

    def names(self, pile):
        """The faces that everyone can see in a pile, top first."""
        return [english(card.name) for card in self.view().piles[pile].cards]


class LongSitting(Sitting):
    """For random play, which looks at a table many times between two actions. It makes each View and Screen once."""

    _drawn_from = ()

    def _drawn(self, key, draw):
        state = (self.rules, self.table, *self.entries[-50:])
        if len(state) != len(self._drawn_from) or not all(map(is_, state, self._drawn_from)):
            self._drawn_from, self._drawings = state, {}
        if key not in self._drawings:
            self._drawings[key] = draw()
        return self._drawings[key]

    def view(self, seat=""):
        return self._drawn(("view", seat), partial(super().view, seat))

    def screen(self, seat=""):
        return self._drawn(("screen", seat), partial(super().screen, seat))
