"""A file's campaign, as the engine asks for it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from companion.engine.campaigns.campaign import Campaign, Next, Over, Played, SoFar
from companion.engine.campaigns.carried import Carried, Thing, completed
from companion.engine.dice import Dice
from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg, nmsg, sentences
from companion.engine.rules.draft import Draft
from companion.engine.setups.options import BOXES, Choices, Listing, Option
from companion.engine.views.view import View
from companion.games.declarative.bag.carrying import CarriedBag
from companion.games.declarative.bag.setup import TOKENS
from companion.games.declarative.campaign.counters import CarriedCounters
from companion.games.declarative.campaign.piles import CarriedPiles
from companion.games.declarative.campaign.progress import NEXT, POINTS, Headway
from companion.games.declarative.campaign.rewards import Due, Rewards
from companion.games.declarative.campaign.setups import ANEW, MET, Setups
from companion.games.declarative.campaign.stores import bans, stores_in
from companion.games.declarative.file.campaign import CampaignSpec
from companion.games.declarative.file.conditions import applies, chosen
from companion.games.declarative.roll.options import BANNED
from companion.games.declarative.roll.randomiser import Randomiser
from companion.games.declarative.setup.layout import Layout


def make_campaign(spec: CampaignSpec, randomiser: Randomiser, layout: Callable[[Choices], Layout]) -> Campaign:
    course = _Course(spec, randomiser, layout)
    is_prepared = spec.stores or any(reward.after == "start" for reward in spec.rewards)
    return Campaign(
        things=course.things,
        begin=course.begin,
        after=course.after,
        upcoming=course.upcoming,
        takes=course.takes,
        from_table="never"
        if is_prepared
        else "kept"
        if spec.piles or spec.counters or randomiser.design.bag
        else "offered",
        bring=course.bring,
        left=course.left,
        asks=course.asks,
        # They hold only what is in the ticked boxes, and whoever ticked a sealed one has opened it.
        offered=lambda choices: {
            each.id: each.by_value for each in course.things(choices) if isinstance(each, Listing)
        },
        name=lambda choices: layout(choices).text(spec.name),
        start_label=randomiser.menu.wording.plain(spec.button) if spec.button else Campaign.start_label,
    )


class _Course:
    def __init__(self, spec: CampaignSpec, randomiser: Randomiser, layout: Callable[[Choices], Layout]) -> None:
        self.spec, self.menu, self.layout = spec, randomiser.menu, layout
        self.progress, self.stores = Headway(spec, self.menu), stores_in(spec, self.menu)
        self.counters = CarriedCounters(spec)
        self.piles = CarriedBag() if self.menu.design.bag else CarriedPiles(spec)
        self.rewards = Rewards(spec, self.stores, self.counters)
        self.setups = Setups(spec, randomiser, self.progress, self.stores)

    def takes(self, choices: Choices) -> bool:
        design, whole = self.menu.design, self.layout(choices).choices
        return applies(design, self.spec, whole) and applies(design, design.option_by_key[self.spec.order], whole)

    def things(self, choices: Choices) -> list[Thing]:
        layout, banned = self.layout(choices), bans(self.spec, self.menu, choices)
        game, *progress = self.progress.things(choices)
        return [
            game,
            *self.setups.things(choices),
            *progress,
            *self.counters.things(layout),
            *self.piles.things(layout),
            *(thing for store in self.stores.values() for thing in store.things(choices)),
            *([banned] if banned else []),
        ]

    def begin(self, choices: Choices, wishes: Choices, dice: Dice) -> Carried:
        """The setup's own picks are the first values in the stores. A later start has the skipped wins' values too."""
        spec, layout, banned = self.spec, self.layout(choices), bans(self.spec, self.menu, choices)
        first = {NEXT: choices[spec.order], **self.counters.start(layout), **self.piles.start(layout)}
        if banned:
            first[BANNED] = [ban for ban in wishes.get(BANNED, ()) if ban in banned.by_value]
        if spec.anew:
            first[ANEW] = choices[spec.anew]
        carried, games = completed(self.things(choices), first), self.progress.games(choices)
        at, at_start = games.index(choices[spec.order]), self.rewards.sure("start", layout)
        self._check_there_is_enough(choices, [*at_start, *self._for_winning(choices, games[:-1])], carried, dice)
        taken = {name: store.taken(choices) for name, store in self.stores.items()}
        carried |= {store.id: taken[name] for name, store in self.stores.items()}
        return self.rewards.give([*at_start, *self._for_winning(choices, games[:at])], carried, dice, taken)

    def _for_winning(self, choices: Choices, games: Sequence[Any]) -> list[Due]:
        """What winning each would add to the stores."""
        layouts = (self.layout({**choices, self.spec.order: game}) for game in games if self.stores)
        return [due for layout in layouts for due in self.rewards.sure("win", layout) if due[0].store]

    def _check_there_is_enough(self, choices: Choices, dues: Sequence[Due], carried: Carried, dice: Dice) -> None:
        """For a campaign in which every game is won."""
        reasons: list[Text] = [
            msg("{name}: it needs {needed}, and there are {there}.", name=name, needed=needed, there=there)
            for name, needed, there in self.rewards.shortages(dues, carried)
        ]
        if key := self.spec.anew:
            ahead = self.progress.ahead(choices, carried)
            shared = self.setups.share_out(choices, ahead, {**carried, MET: chosen(choices, key)}, dice)
            if short := [game for game in ahead if game not in shared]:
                name, game = self.menu.by_id[key].label, self.progress.name_of(short[0])
                reasons.append(msg("{name}: none is left for “{game}”.", name=name, game=game))
        if reasons:
            cure = msg("Tick more boxes, or ban less.") if BOXES in choices else ""
            raise Invalid(
                sentences(msg("There is too little for this campaign."), *reasons, cure), BOXES if cure else ""
            )

    def bring(self, draft: Draft, carried: Carried, choices: Choices) -> None:
        layout = self.layout(choices)
        self.counters.bring(layout, draft, carried)
        self.piles.bring(layout, draft, carried)

    def left(self, choices: Choices, carried: Carried, view: View) -> Carried:
        layout = self.layout(choices)
        return self.counters.left(layout, view) | self.piles.left(layout, view)

    def _earned(self, played: Played, is_over: bool) -> list[Due]:
        """At the end, nothing more is drawn or chosen."""
        earned = self.rewards.earned(played, self.layout(played.choices))
        return [(each, layout) for each, layout in earned if not (is_over and (each.store or each.choice))]

    def asks(self, played: Played) -> list[Option]:
        question = self.rewards.question(played, self.layout(played.choices))
        return [question] if question and self.progress.after(played)[NEXT] is not None else []

    def after(self, played: Played, dice: Dice) -> Carried:
        carried = {**played.carried, **self.progress.after(played)}
        is_over, key = carried[NEXT] is None, self.spec.anew
        if key and self.progress.step(played) == "again":
            carried[ANEW] = played.choices[key]
        elif key:
            carried[MET] = [*carried[MET], *chosen(played.choices, key)]
            carried[ANEW] = None if is_over else self.setups.draw_anew(played.choices, carried, dice)
        for store in self.stores.values():
            carried |= store.after(played.choices, carried)
        return self.rewards.give(self._earned(played, is_over), carried, dice, {})

    def upcoming(self, so_far: SoFar, dice: Dice) -> Next | Over:
        carried, last = so_far.carried, so_far.last
        earned = (
            self._earned(last, carried[NEXT] is None)
            if last
            else self.rewards.sure("start", self.layout(so_far.choices))
        )
        lines = [*self.rewards.lines(earned, last.carried if last else None)]
        if carried[NEXT] is None:
            return Over([_ending(last), *lines], self._score(so_far))
        try:
            preset = self.setups.preset(so_far.choices, carried, dice)
        except Invalid as fault:
            return Over([msg("No game can be set up from what this campaign carries. Correct that."), fault.plain])
        picks = [*self.setups.picks(preset, carried)]
        fixed = {option.id for option in self.menu.options} - {option.id for option in picks}
        lines += self._lines(preset, carried)
        overruled = [*map(self.layout(preset).name, self.spec.counters), *([TOKENS] if self.menu.design.bag else [])]
        return Next(preset, picks, partial(self.setups.settle, carried, picks), fixed, lines, overruled)

    def _lines(self, preset: Choices, carried: Carried) -> Iterator[Text]:
        yield from self.piles.lines(self.layout(preset), carried)
        for store in self.stores.values():
            if store.banishes(preset) and (spare := len(carried[store.id]) - len(store.taken(preset))):
                yield nmsg(
                    "{store}: the {count} that you don't pick is banished for good.",
                    "{store}: the {count} that you don't pick are banished for good.",
                    spare,
                    store=store.name,
                )
        if self.spec.points:
            points = self.progress.points_for(self.progress.losses(carried, carried[NEXT]))
            yield nmsg("A win scores {count} point.", "A win scores {count} points.", points)

    def _score(self, so_far: SoFar) -> int | None:
        if not (self.spec.points or self.spec.score):
            return None
        counted = (
            self.counters.total(self.layout(so_far.choices), self.spec.score, so_far.carried) if self.spec.score else 0
        )
        return int(so_far.carried.get(POINTS, 0)) + counted


def _ending(last: Played | None) -> Text:
    if last is None:
        return msg("No game is left.")
    return msg("You won its last game.") if last.outcome == "win" else msg("It ended with a loss.")
