"""Checks a file's campaign. Options, picks and lists become their keys, and counters, piles and stores their names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.engine.errors import quoted
from companion.engine.messages import Message, msg
from companion.engine.text.parsing import truth
from companion.games.declarative.file.campaign import (
    MOST_GAMES,
    MOST_GAMES_ANEW,
    MOST_REWARDED,
    CampaignSpec,
    CarriedPileSpec,
    RewardSpec,
    StoreSpec,
    kinship,
)
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import ANY, NameIndex, distinct, fault, numbered, one_or_more
from companion.games.declarative.reading.checking import NOT_A_PILE, Checker

_NOT_CARRIED = msg("{field}: {name} is not a counter that is carried. List it in the campaign's counters.")


def read_campaign(check: Checker, design: Design) -> CampaignSpec | None:
    """Of a design whose other parts have been read."""
    return design.campaign and _CampaignReader(check, design).read(design.campaign)


def _each(names: NameIndex, raw: object, path: str, unknown: Message) -> tuple[str, ...]:
    named = one_or_more(raw, path, 24) if raw else []
    return tuple(dict.fromkeys(names.find(name, where, unknown) for where, name in named))


class _CampaignReader:
    def __init__(self, check: Checker, design: Design) -> None:
        self.check, self.design = check, design

    def _index(self, keys: Sequence[str]) -> NameIndex:
        return NameIndex((spelling, key) for key in keys for spelling in (self.design.names.get(key, key), key))

    def read(self, given: CampaignSpec) -> CampaignSpec:
        check, design = self.check, self.design
        listing = self._index([key for key in design.option_by_key if key in design.pools])
        order = listing.find(given.order, "campaign.order", msg("{field}: {name} is not an option with values."))
        choosers, unknown = (
            self._index([*design.choosers, "players"]),
            msg("{field}: {name} is not an option or a pick."),
        )
        counted = NameIndex.of(vars(each)["name"] for each in (*design.counters, *design.tracks))
        counters = _each(
            counted, given.counters, "campaign.counters", msg("{field}: {name} is not a counter or a track.")
        )
        piles = one_or_more(given.piles, "campaign.piles", 12) if given.piles else []
        campaign = replace(
            check.part(given, "campaign"),
            order=order,
            name=check.texts.check(given.name, "campaign.name"),
            same=given.same and self._same(given.same, order),
            free=_each(choosers, given.free, "campaign.free", unknown),
            anew=given.anew and choosers.find(given.anew, "campaign.anew", unknown),
            counters=counters,
            piles=tuple(self._pile(each, path) for path, each in piles),
            stores=self._stores(given.stores),
            score=given.score and NameIndex.of(counters).find(given.score, "campaign.score", _NOT_CARRIED),
        )
        distinct((path, each.name) for (path, _), each in zip(piles, campaign.carried_piles, strict=True))
        self._check_anew(campaign)
        self._check_length(campaign)
        rewards = tuple(
            self._reward(campaign, each, path) for path, each in numbered("campaign.rewards", given.rewards)
        )
        _check_stores_are_filled(campaign.stores, rewards)
        return replace(campaign, rewards=rewards)

    def _same(self, raw: str, order: str) -> str:
        same = self.check.matches.attribute(raw, [order], "campaign.same", ["box"])
        self.check.matches.check_comparable(same, [order], "campaign.same")
        return same

    def _check_length(self, campaign: CampaignSpec) -> None:
        values = self.design.pools[campaign.order].values
        kinds = Counter(kinship(values[word], campaign.same) for word in self.design.values[campaign.order])
        if (games := max(kinds.values())) > (most := MOST_GAMES_ANEW if campaign.anew else MOST_GAMES):
            cause = msg(
                "{field}: a campaign would have {games} games, and the limit is {most}. Part them by same.",
                games=games,
                most=most,
            )
            raise fault("campaign.order", cause)

    def _check_anew(self, campaign: CampaignSpec) -> None:
        if not (key := campaign.anew):
            return
        design, path = self.design, "campaign.anew"
        option, pick = design.option_by_key.get(key), design.pick_by_key.get(key)
        is_one = (option and option.rolled and key in design.pools) or (pick and pick.is_single and not pick.among)
        if not is_one or key == campaign.order:
            raise fault(
                path, msg("{field}: give a rolled option, or a pick of one value from a list. It can't be the order.")
            )
        if {key, campaign.order} & {*campaign.free} or any(key in store.picks for store in campaign.stores):
            raise fault(
                path,
                msg("{field}: the app draws it, so neither it nor the order can be free, and no store has it."),
            )

    def _pile(self, given: object, path: str) -> CarriedPileSpec:
        pile = given if isinstance(given, CarriedPileSpec) else CarriedPileSpec(str(given))
        name = self.check.piles.find(pile.name, path, NOT_A_PILE)
        deck = next(each for each in self.design.piles if each.name == name)
        if deck.layers or deck.split or deck.remove or not deck.shuffle:
            raise fault(path, msg("{field}: only a bag, or a pile that is simply shuffled, can be carried."))
        is_shared_out = deck.per_player or any(
            each.supply and name in (each.name, each.supply) for each in self.design.piles
        )
        if is_shared_out or deck.states or self.design.seats or self.design.opening:
            cause = msg("{field}: a pile can't be carried with per_player, supply or states, or in a game with seats.")
            raise fault(path, cause)
        unknown = msg("{field}: {name} is not a card of this pile.")
        return CarriedPileSpec(name, _each(NameIndex.of(deck.card_names), pile.except_, f"{path}.except", unknown))

    def _stores(self, given: Sequence[StoreSpec]) -> tuple[StoreSpec, ...]:
        design, stores = self.design, list[StoreSpec]()
        distinct((f"{path}.name", each.name) for path, each in numbered("campaign.stores", given))
        picks = self._index([key for key, pick in design.pick_by_key.items() if not pick.among])
        for path, store in numbered("campaign.stores", given):
            keys = _each(picks, store.picks, f"{path}.picks", msg("{field}: {name} is not a pick with from or values."))
            if len({design.pools[key] for key in keys}) != 1:
                raise fault(f"{path}.picks", msg("{field}: give one pick, or several that take from one list."))
            if any(design.pools[other.picks[0]] is design.pools[keys[0]] for other in stores):
                raise fault(
                    f"{path}.picks", msg("{field}: an earlier store holds this list. Give that one all its picks.")
                )
            is_condition = isinstance(store.banish, Mapping | list)
            banish = (self.check.when if is_condition else truth)(store.banish, f"{path}.banish")
            stores.append(StoreSpec(store.name, keys, banish))
        return tuple(stores)

    def _reward(self, campaign: CampaignSpec, given: RewardSpec, path: str) -> RewardSpec:
        _check_fields(given, path)
        reward = self.check.part(given, path, count=(0, MOST_REWARDED), by=ANY, value=ANY)
        if reward.counter:
            counter = NameIndex.of(campaign.counters).find(reward.counter, f"{path}.counter", _NOT_CARRIED)
            return replace(reward, counter=counter)
        if not reward.store:
            return reward
        unknown = msg("{field}: {name} is not one of the {heading}.", heading="[[campaign.stores]]")
        name = NameIndex.of(each.name for each in campaign.stores).find(reward.store, f"{path}.store", unknown)
        picks = next(each.picks for each in campaign.stores if each.name == name)
        match = self.check.matches.read(reward.with_, picks, f"{path}.with")
        if not any(self.design.pools[key].fitting(match).intersection(self.design.values[key]) for key in picks):
            raise fault(f"{path}.with", msg("{field}: no value fits it."))
        return replace(reward, store=name, with_=match)


def _check_fields(reward: RewardSpec, path: str) -> None:
    usual = RewardSpec()
    if bool(reward.store) == bool(reward.counter) and (reward.store or not reward.text):
        raise fault(path, msg("{field}: a reward has a store, or a counter, or only a text."))
    for name, needed in (("with_", "store"), ("count", "store"), ("by", "counter"), ("value", "counter")):
        if getattr(reward, name) != getattr(usual, name) and not getattr(reward, needed):
            cause = msg(
                "{field}: it goes with {other}. A store takes count and with, and a counter by or value.", other=needed
            )
            raise fault(f"{path}.{name.rstrip('_')}", cause)
    if reward.value is not None and reward.by != usual.by:
        raise fault(f"{path}.value", msg("{field}: give by or value, and not both."))
    if reward.choice and not reward.name:
        raise fault(f"{path}.choice", msg("{field}: give the reward a name, for players to choose it by."))
    if reward.choice and reward.after == "start":
        raise fault(f"{path}.choice", msg("{field}: players choose only after a win or a loss."))


def _check_stores_are_filled(stores: Sequence[StoreSpec], rewards: Sequence[RewardSpec]) -> None:
    for path, store in numbered("campaign.stores", stores):
        if not any(reward.store == store.name for reward in rewards):
            cause = msg("{field}: no reward adds to {name}. Give it one, or take it out.", name=quoted(store.name))
            raise fault(f"{path}.name", cause)
