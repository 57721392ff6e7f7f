"""The values that players have come by, such as the cards that they may pick from, and how more are drawn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.engine.campaigns.carried import Carried, Thing
from companion.engine.dice import Dice
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Choice, Choices, Several
from companion.engine.text.ids import identity, ids_of
from companion.games.declarative.campaign.progress import offered
from companion.games.declarative.file.campaign import CampaignSpec, RewardSpec, StoreSpec
from companion.games.declarative.file.conditions import chosen, holds, with_wholes
from companion.games.declarative.file.pools import Pool
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.roll.options import BANNED, Menu


def banned_in(menu: Menu, pool: Pool, carried: Carried) -> set[str]:
    return {word for key, word in map(menu.bans.__getitem__, carried.get(BANNED, ())) if key == pool.key}


@dataclass(frozen=True)
class Store:
    spec: StoreSpec
    menu: Menu
    key: str

    @property
    def id(self) -> str:
        return f"store_{self.key}"

    @property
    def banished_id(self) -> str:
        return f"banished_{self.key}"

    @property
    def name(self) -> Text:
        return self.menu.wording.plain(self.spec.name)

    @cached_property
    def pool(self) -> Pool:
        return self.menu.design.pools[self.spec.picks[0]]

    def values(self, choices: Choices) -> tuple[Choice, ...]:
        """All that it could hold."""
        return tuple(dict.fromkeys(each for pick in self.spec.picks for each in offered(self.menu, pick, choices)))

    def things(self, choices: Choices) -> Iterator[Thing]:
        yield Several(self.id, self.name, values := self.values(choices))
        if self.spec.banish:
            yield Several(self.banished_id, msg("Banished"), values, common=False, help=self.name)

    def taken(self, choices: Choices) -> list[str]:
        return [word for pick in self.spec.picks for word in chosen(choices, pick)]

    def banishes(self, choices: Choices) -> bool:
        design = self.menu.design
        banish: Any = self.spec.banish
        return banish if isinstance(banish, bool) else holds(design, banish, with_wholes(design, choices))

    def after(self, choices: Choices, carried: Carried) -> dict[str, Any]:
        """Without what a game of these choices has banished."""
        if not (self.banishes(choices) and (taken := self.taken(choices))):
            return {}
        gone = [word for word in carried[self.id] if word not in taken]
        return {
            self.id: [word for word in carried[self.id] if word in taken],
            self.banished_id: [*carried[self.banished_id], *gone],
        }

    def drawable(self, reward: RewardSpec, choices: Choices, carried: Carried) -> list[str]:
        """It never gets a value that is banished or banned, nor two of one name."""
        held = {self._name(word) for word in carried[self.id]}
        barred = banned_in(self.menu, self.pool, carried).union(carried.get(self.banished_id, ()))
        fitting = self.pool.fitting(reward.with_) - barred
        words = (str(each.value) for each in self.values(choices))
        return [word for word in words if word in fitting and self._name(word) not in held]

    def how_many(self, words: Iterable[str]) -> int:
        return len(set(map(self._name, words)))

    def _name(self, word: str) -> object:
        return identity(self.pool.values[word].name)

    def drawn(self, words: Sequence[str], count: int, dice: Dice) -> list[str]:
        """Fewer, if they run out."""
        found: list[str] = []
        while words and len(found) < count:
            found.append(dice.pick(words))
            words = [word for word in words if self._name(word) != self._name(found[-1])]
        return found


def stores_in(spec: CampaignSpec, menu: Menu) -> dict[str, Store]:
    """By name."""
    ids = ids_of(store.name for store in spec.stores)
    return {store.name: Store(store, menu, ids[store.name].replace("-", "_")) for store in spec.stores}


def bans(spec: CampaignSpec, menu: Menu, choices: Choices) -> Several | None:
    """The thing that holds what the campaign never draws."""
    keys = [key for key in (spec.anew, *(store.picks[0] for store in spec.stores)) if key]
    there = {pool.key: pool.there(choices.get(BOXES, ())) for pool in map(menu.design.pools.__getitem__, keys)}
    option = menu.by_id.get(BANNED)
    if not there or not isinstance(option, Several):
        return None
    values = (option.by_value[ban] for ban, (key, word) in menu.bans.items() if word in there.get(key, ()))
    return Several(BANNED, msg("Never drawn"), tuple(values), common=False)
