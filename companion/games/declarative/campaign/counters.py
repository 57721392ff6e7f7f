"""The counters and tracks that go from one table to the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from companion.engine.campaigns.carried import Amount, Carried, Thing
from companion.engine.messages import labelled, msg
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Counter
from companion.engine.views.view import View
from companion.games.declarative.campaign.progress import numbers
from companion.games.declarative.file.campaign import CampaignSpec, RewardSpec
from companion.games.declarative.file.wording import player_name
from companion.games.declarative.reading.spans import Spans
from companion.games.declarative.setup.layout import Layout


def _thing_id(layout: Layout, name: str, player: int) -> str:
    return f"counter_{layout.design.key(name)}" + (f"_{player}" if player else "")


def _within(counter: Counter, value: int) -> int:
    return min(max(value, counter.minimum), counter.maximum)


@dataclass(frozen=True)
class CarriedCounters:
    """One that no table has had yet is null, and starts as the file says."""

    spec: CampaignSpec

    def things(self, layout: Layout) -> Iterator[Thing]:
        design, spans, seated = layout.design, Spans(layout.design), layout.choices["players"]
        seats = range(1, (design.players[-1] if "players" in self.spec.free else seated) + 1)
        for each in (each for each in design.counters if each.name in self.spec.counters):
            ends = (*spans.of(each.minimum), *spans.of(each.maximum))
            for player in seats if each.per_player else [0]:
                name = layout.name(each.name)
                label = labelled(player_name(player), name) if player else name
                key, values = _thing_id(layout, each.name, player), numbers(min(ends), max(ends))
                yield Amount(key, label, values, nullable=True, common=player <= seated)
        for track in (each for each in design.tracks if each.name in self.spec.counters):
            label = msg("{track}: space", track=layout.name(track.name))
            yield Amount(_thing_id(layout, track.name, 0), label, numbers(1, len(track.values) + 1), nullable=True)

    def _at_table(self, layout: Layout, *names: str) -> Iterator[tuple[str, Counter]]:
        """Each as this setup has it, with the id of the thing that it is carried as."""
        for score in layout.scores:
            if score.entry in (names or self.spec.counters):
                yield _thing_id(layout, score.entry, score.player), score.counter

    def start(self, layout: Layout) -> dict[str, Any]:
        return {key: counter.value for key, counter in self._at_table(layout)}

    def bring(self, layout: Layout, draft: Draft, carried: Carried) -> None:
        for key, counter in self._at_table(layout):
            if carried.get(key) is not None:
                draft.set_count(counter.id, _within(counter, carried[key]))

    def left(self, layout: Layout, view: View) -> dict[str, Any]:
        there = ((key, counter) for key, counter in self._at_table(layout) if counter.id in view.counters)
        return {key: _within(counter, view.count(counter.id)) for key, counter in there}

    def rewarded(self, layout: Layout, reward: RewardSpec, carried: Carried) -> dict[str, Any]:
        """A `per_player` counter changes for every player."""
        found = {}
        for key, counter in self._at_table(layout, reward.counter):
            now = counter.value if carried.get(key) is None else carried[key]
            wanted = now + layout.amount(reward.by) if reward.value is None else layout.amount(reward.value)
            found[key] = _within(counter, wanted)
        return found

    def total(self, layout: Layout, name: str, carried: Carried) -> int:
        """Over all the players, if each has their own."""
        keys = (_thing_id(layout, name, player) for player in range(layout.design.players[-1] + 1))
        return sum(carried.get(key) or 0 for key in keys)
