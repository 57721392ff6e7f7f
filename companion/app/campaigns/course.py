"""What follows from a campaign's games, by its game's rules. Nothing here is stored."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from companion.app.campaigns.record import Alteration, State
from companion.app.content.versions import followed
from companion.engine.campaigns.campaign import Campaign, Next, Over, Played, SoFar
from companion.engine.campaigns.carried import Carried, Thing, completed
from companion.engine.campaigns.differences import in_words, made_again
from companion.engine.dice import Dice
from companion.engine.errors import Invalid, NotNow, hint, quoted
from companion.engine.game import Game
from companion.engine.messages import Text, msg, sentences
from companion.engine.setups.options import Choices, Flag, One, Option, read_choices
from companion.engine.setups.setup import Setup


@dataclass(frozen=True)
class Course:
    """Games are numbered from 1. What follows game 0 is the opening."""

    game: Game
    rules: Campaign
    seed: str
    state: State
    setup_of: Callable[[str], Setup]
    edits: Mapping[str, str]
    """The newer version of each player's file that it names. What is stored keeps the version that was played."""

    def at(self, state: State) -> "Course":
        return replace(self, state=state)

    @property
    def count(self) -> int:
        return len(self.state.games)

    @cached_property
    def choices(self) -> Choices:
        return self.choices_of(self.state.setup)

    def choices_of(self, code: str) -> Choices:
        return self.as_now(self.setup_of(code).choices)

    def as_now(self, values: Choices) -> Choices:
        return followed(values, self.edits) if self.edits else values

    @cached_property
    def things(self) -> Sequence[Thing]:
        return self.rules.things(self.choices)

    def carried_into(self, number: int) -> Carried:
        return completed(self.things, self.as_now(self.state.games[number - 1].carried))

    def brought_to(self, number: int) -> Carried:
        leg = self.state.games[number - 1]
        return completed(self.things, self.as_now(leg.brought or leg.carried))

    def checked(self) -> "Course":
        """Invalid if its game has no room for something that was carried."""
        for number, leg in enumerate(self.state.games, 1):
            self.carried_into(number)
            self.brought_to(number)
            if leg.outcome:
                self.carried_after(number)
        self.carried_after(0)
        return self

    def _changed(self, carried: Carried, change: Alteration) -> Carried:
        things = [thing for thing in self.things if thing.id in change.now]
        was, now = (completed(things, self.as_now(each)) for each in (change.was, change.now))
        return made_again(things, was, now, carried)

    def _played(self, number: int) -> Played:
        leg = self.state.games[number - 1]
        if not leg.outcome:
            raise NotNow(msg("Game {number} of this campaign has not ended.", number=number))
        carried = self._changed(self.carried_into(number), leg.left)
        return Played(self.choices_of(leg.setup), carried, leg.outcome, leg.score, self.as_now(leg.picked))

    def questions(self, number: int) -> Sequence[Option]:
        has_ended = number and self.state.games[number - 1].outcome
        return self.rules.asks(self._played(number)) if has_ended else ()

    def answers(self, number: int) -> dict[str, Any]:
        """Those that players gave, and that still answer a question: its ending may have been corrected since."""
        found = {}
        for question in self.questions(number):
            with suppress(KeyError, Invalid):
                found[question.id] = question.read(self.state.games[number - 1].answers[question.id])
        return found

    def unanswered_after(self, number: int) -> list[Option]:
        given = self.answers(number)
        return [question for question in self.questions(number) if question.id not in given]

    @property
    def unanswered(self) -> list[Option]:
        return self.unanswered_after(self.count)

    def answering(self, number: int, given: Choices) -> "Course":
        if not given:
            return self
        answers = self.answers(number) | read_choices(self.questions(number), given)
        return self.at(self.state.with_game(number, answers=answers))

    def played(self, number: int) -> Played:
        usual = {question.id: question.start for question in self.questions(number)}
        return replace(self._played(number), answers=usual | self.answers(number))

    def uncorrected_after(self, number: int) -> Carried:
        played = self.played(number)
        return completed(self.things, played.carried, self.rules.after(played, Dice(self.seed, "after", str(number))))

    def carried_after(self, number: int) -> Carried:
        if number == 0:
            return completed(self.things, self.as_now(self.state.opening))
        return self._changed(self.uncorrected_after(number), self.state.games[number - 1].corrected)

    @cached_property
    def carried(self) -> Carried:
        """As things stand. What a question will draw is not shown before it is answered."""
        if self.state.under_way:
            return self.carried_into(self.count)
        return self._played(self.count).carried if self.unanswered else self.carried_after(self.count)

    def following(self, number: int) -> Next | Over:
        last = self.played(number) if number else None
        so_far = SoFar(self.carried_after(number), last.choices if last else self.choices, last)
        return self.rules.upcoming(so_far, Dice(self.seed, "next", str(number)))

    @cached_property
    def upcoming(self) -> Next | Over | None:
        """None while a game is under way, or a question is open."""
        return None if self.state.under_way or self.unanswered else self.following(self.count)

    @property
    def over(self) -> Over | None:
        return self.upcoming if isinstance(self.upcoming, Over) else None

    @property
    def news(self) -> list[Text]:
        """What the lists and piles have gained and lost since the last game began."""
        common = [thing for thing in self.things if thing.common and not isinstance(thing, One | Flag)]
        return list(in_words(common, self.carried_into(self.count), self.carried)) if self.count else []

    @property
    def gained(self) -> set[object]:
        """The values that its lists have gained since the last game began."""
        was = self.carried_into(self.count) if self.count else self.carried
        lists = (key for key, value in self.carried.items() if isinstance(value, list))
        return {value for key in lists for value in self.carried[key] if value not in was[key]}

    def picked(self, upcoming: Next, given: Choices) -> dict[str, Any]:
        """Every pick, and any other option that was given."""
        free = {option.id: option for option in self.game.options if option.id not in upcoming.fixed}
        known = free | {pick.id: pick for pick in upcoming.picks}
        for name in given.keys() - known.keys():
            if self.game.option(name):
                raise Invalid(msg("The campaign decides {field}, so leave it out.", field=name), name)
            raise Invalid(sentences(msg("There is no option {name}.", name=quoted(name)), hint(name, known)), name)
        usual = {pick.id: upcoming.choices.get(pick.id, pick.start) for pick in upcoming.picks}
        return usual | {name: known[name].read(value) for name, value in given.items()}

    def setup_for(self, upcoming: Next, picked: Choices) -> Setup:
        settled = upcoming.settle({**upcoming.choices, **picked})
        return self.game.setup({key: value for key, value in settled.items() if self.game.option(key)})


def rules_of(game: Game) -> Campaign:
    if game.campaign is None:
        raise NotNow(msg("{game} has no campaign.", game=game.name))
    return game.campaign
