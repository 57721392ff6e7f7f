"""What a campaign gives as it starts, and after a win or a loss."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine.campaigns.campaign import Played
from companion.engine.campaigns.carried import Carried
from companion.engine.dice import Dice
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Choice, One
from companion.engine.text.ids import ids_of
from companion.games.declarative.campaign.counters import CarriedCounters
from companion.games.declarative.campaign.stores import Store
from companion.games.declarative.file.campaign import CampaignSpec, Occasion, RewardSpec
from companion.games.declarative.setup.layout import Layout

REWARD = "reward"
"""The question of which one players take."""

Due = tuple[RewardSpec, Layout]
"""A reward, with the game that it is for."""


@dataclass(frozen=True)
class Rewards:
    spec: CampaignSpec
    stores: Mapping[str, Store]
    counters: CarriedCounters

    def _after(self, occasion: Occasion, layout: Layout) -> list[RewardSpec]:
        return layout.applying(each for each in self.spec.rewards if each.after == occasion)

    def sure(self, occasion: Occasion, layout: Layout) -> list[Due]:
        """Those that nobody is asked about."""
        return [(each, layout) for each in self._after(occasion, layout) if not each.choice]

    def _to_choose(self, played: Played, layout: Layout) -> dict[str, RewardSpec]:
        """By id, those that still have something to give."""
        choices = [each for each in self._after(_occasion(played), layout) if each.choice]
        ids = ids_of(each.name for each in choices)
        left = (each for each in choices if not each.store or self._drawable((each, layout), played.carried))
        return {ids[each.name]: each for each in left}

    def question(self, played: Played, layout: Layout) -> One | None:
        values = tuple(Choice(key, layout.name(each.name)) for key, each in self._to_choose(played, layout).items())
        return One(REWARD, msg("Which reward do you take?"), values, default=values[0].value) if values else None

    def earned(self, played: Played, layout: Layout) -> list[Due]:
        offered = self._to_choose(played, layout)
        taken = offered.get(played.answers.get(REWARD, "")) or next(iter(offered.values()), None)
        return [*self.sure(_occasion(played), layout), *([(taken, layout)] if taken else [])]

    def _drawable(self, due: Due, carried: Carried) -> list[str]:
        reward, layout = due
        return self.stores[reward.store].drawable(reward, layout.choices, carried)

    def give(
        self, dues: Sequence[Due], carried: Carried, dice: Dice, first: Mapping[str, Sequence[str]]
    ) -> dict[str, Any]:
        """What is carried afterwards. By store, `first` has values that are in it already, and count as drawn."""
        found, uncounted = dict(carried), {name: list(words) for name, words in first.items()}
        for reward, layout in dues:
            if reward.counter:
                found |= self.counters.rewarded(layout, reward, found)
            elif store := self.stores.get(reward.store):
                count, spare = layout.amount(reward.count), uncounted.get(reward.store, [])
                for word in [word for word in spare if word in store.pool.fitting(reward.with_)][:count]:
                    spare.remove(word)
                    count -= 1
                drawn = store.drawn(self._drawable((reward, layout), found), count, dice)
                found[store.id] = [*found[store.id], *drawn]
        return found

    def shortages(self, dues: Sequence[Due], carried: Carried) -> Iterator[tuple[Text, int, int]]:
        """For each kind of value that these would run out of: its name, how many they draw, and how many there are."""
        needed, first = Counter[tuple[str, str]](), dict[tuple[str, str], Due]()
        for reward, layout in (due for due in dues if due[0].store):
            kind = reward.store, repr(reward.with_)
            needed[kind] += layout.amount(reward.count)
            first.setdefault(kind, (reward, layout))
        for kind, (reward, layout) in first.items():
            if (there := self.stores[reward.store].how_many(self._drawable((reward, layout), carried))) < needed[kind]:
                yield layout.name(reward.name or reward.store), needed[kind], there

    def lines(self, dues: Sequence[Due], carried: Carried | None) -> Iterator[Text]:
        """Given what was carried before them, if they could have run short."""
        yield from (layout.text(reward.text) for reward, layout in dues if reward.text)
        for name, needed, there in self.shortages(dues, carried) if carried else ():
            yield msg(
                "{name}: the reward is {needed}, but only {there} could still be drawn.",
                name=name,
                needed=needed,
                there=there,
            )


def _occasion(played: Played) -> Occasion:
    return "win" if played.outcome == "win" else "loss"
