"""How far a campaign has come: its order of games, the tries at the present one, and the points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from companion.engine.campaigns.campaign import Played
from companion.engine.campaigns.carried import Amount, Carried, Thing
from companion.engine.messages import Text, labelled, msg
from companion.engine.setups.options import Choice, Choices, Listing, One, Several, counting
from companion.games.declarative.file.campaign import MOST_GAMES, CampaignSpec, kinship
from companion.games.declarative.file.conditions import word_of
from companion.games.declarative.roll.options import Menu

NEXT, FINISHED, LOSSES, POINTS = "next", "finished", "losses", "points"
_MOST_LOSSES = 99
_MOST_POINTS = 9999

numbers = cache(counting)


def offered(menu: Menu, key: str, choices: Choices) -> tuple[Choice, ...]:
    """The values of an option or a pick that are in the ticked boxes, as their list sorts them."""
    option = menu.by_id[key]
    there = [option.by_value[value] for value in menu.there(key, choices)] if isinstance(option, Listing) else []
    return tuple(sorted(there, key=lambda choice: choice.ranks))


@dataclass(frozen=True)
class Headway:
    spec: CampaignSpec
    menu: Menu

    def games(self, choices: Choices) -> list[Any]:
        """The values of the order that make one campaign with the chosen one."""
        order, same = self.spec.order, self.spec.same
        values = self.menu.design.pools[order].values
        own = kinship(values[word_of(choices[order])], same)
        return [each for each in self.menu.there(order, choices) if kinship(values[word_of(each)], same) == own]

    def listed(self, choices: Choices) -> tuple[Choice, ...]:
        by_value = {choice.value: choice for choice in offered(self.menu, self.spec.order, choices)}
        return tuple(by_value[game] for game in self.games(choices))

    def name_of(self, game: Any) -> Text:
        option = self.menu.by_id[self.spec.order]
        return labelled(option.label, option.describe(game))

    def ahead(self, choices: Choices, carried: Carried) -> list[Any]:
        """The games that are still to come after the chosen one. In a free order, any that were skipped come last."""
        games = self.games(choices)
        at = games.index(choices[self.spec.order])
        later = games[at + 1 :] + (games[:at] if self.spec.order in self.spec.free else [])
        return [game for game in later if game not in carried.get(FINISHED, ())]

    def things(self, choices: Choices) -> Iterator[Thing]:
        spec, games = self.spec, tuple(replace(each, group="") for each in self.listed(choices))
        yield One(
            NEXT, self.menu.by_id[spec.order].label, games, nullable=True, help=msg("With none, the campaign is over.")
        )
        if spec.order in spec.free:
            yield Several(FINISHED, msg("Finished"), games)
        if spec.points and spec.after_loss == "again":
            yield One(LOSSES, msg("Tries lost"), numbers(0, _MOST_LOSSES), default=0)
        if spec.points:
            yield Amount(POINTS, msg("Points"), numbers(*self._span(len(games))), default=0)

    def _span(self, games: int) -> tuple[int, int]:
        """With room for games that are played again by a correction."""
        times = min(2 * games, MOST_GAMES)
        return max(min(0, *self.spec.points) * times, -_MOST_POINTS), min(
            max(0, *self.spec.points) * times, _MOST_POINTS
        )

    def losses(self, carried: Carried, game: Any) -> int:
        return int(carried.get(LOSSES, 0)) if carried[NEXT] == game else 0

    def points_for(self, losses: int) -> int:
        return self.spec.points[min(losses, len(self.spec.points) - 1)]

    def step(self, played: Played) -> str:
        """Any ending but a win counts as a loss."""
        return self.spec.after_win if played.outcome == "win" else self.spec.after_loss

    def after(self, played: Played) -> dict[str, Any]:
        carried, game, step = played.carried, played.choices[self.spec.order], self.step(played)
        losses = self.losses(carried, game)
        if step == "again":
            found = {NEXT: game, LOSSES: min(losses + 1, _MOST_LOSSES)}
        else:
            ahead = self.ahead(played.choices, carried) if step == "next" else []
            found = {NEXT: next(iter(ahead), None), LOSSES: 0, FINISHED: [*carried.get(FINISHED, ()), game]}
        if self.spec.points and played.outcome == "win":
            least, most = self._span(len(self.games(played.choices)))
            found[POINTS] = min(max(carried[POINTS] + self.points_for(losses), least), most)
        return {key: value for key, value in found.items() if key in carried}
