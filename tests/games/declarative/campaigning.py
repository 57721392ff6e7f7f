"""A campaign with no server and no database, for tests of what a game's file says of it."""

import json
from dataclasses import replace

from companion.engine.campaigns.campaign import Next, Played, SoFar
from companion.engine.campaigns.carried import completed
from companion.engine.dice import Dice
from companion.engine.messages import english
from companion.engine.rules import play
from companion.engine.setups.options import read_choices, with_defaults
from tests.support.sitting import Sitting


class Journey:
    """What is carried is checked, and goes through JSON, at each step."""

    def __init__(self, catalog, game, choices, wishes=None, seed="0"):
        self.catalog, self.game, self.seed = catalog, catalog.game(game), seed
        self.campaign, self.choices = self.game.campaign, self.game.setup(choices).choices
        assert self.campaign.takes(self.choices)
        self.things = self.campaign.things(self.choices)
        wishes = with_defaults(self.game.constraints, read_choices(self.game.constraints, wishes or {}))
        self.last, self.games, self.carried = None, 0, {}
        self.correct(**self.campaign.begin(self.choices, wishes, self._dice("begin")))

    def _dice(self, purpose):
        return Dice(self.seed, purpose, str(self.games))

    def correct(self, **things):
        assert things.keys() <= {thing.id for thing in self.things}
        self.carried = json.loads(json.dumps(completed(self.things, self.carried, things)))

    @property
    def upcoming(self):
        return self.campaign.upcoming(SoFar(self.carried, self.choices, self.last), self._dice("upcoming"))

    @property
    def is_over(self):
        return not isinstance(self.upcoming, Next)

    @property
    def lines(self):
        return [english(line) for line in self.upcoming.lines]

    def set_up(self, upcoming=None, **picked):
        upcoming = upcoming or self.upcoming
        settled = upcoming.settle({**upcoming.choices, **read_choices(upcoming.picks, picked)})
        self.choices = self.game.setup(settled).choices
        return self.choices

    def sit(self, mode="dealt", **picked):
        sitting = Sitting(self.game.id, self.set_up(**picked), mode, catalog=self.catalog)

        def open_with_carried(draft):
            sitting.rules.open(draft)
            self.campaign.bring(draft, self.carried, self.choices)

        rules = replace(sitting.rules, open=open_with_carried)
        sitting.table = sitting.opening = play.open_table(rules, sitting.setup.code, mode, self.seed)
        return sitting

    def rewards(self, outcome):
        """The answers that are offered, if the game that has been set up ends so."""
        questions = self.campaign.asks(Played(self.choices, self.carried, outcome))
        return [value for question in questions for value in question.by_value]

    def end(self, outcome, sitting=None, **answers):
        if sitting:
            self.correct(**self.campaign.left(self.choices, self.carried, sitting.view()))
        played = Played(self.choices, self.carried, outcome)
        questions = self.campaign.asks(played)
        self.last = replace(played, answers=with_defaults(questions, read_choices(questions, answers)))
        self.correct(**self.campaign.after(self.last, self._dice("after")))
        self.games += 1

    def play(self, outcome, **answers):
        """The next game as it is proposed, with no table."""
        choices = self.set_up()
        self.end(outcome, **answers)
        return choices
