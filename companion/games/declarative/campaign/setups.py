"""The setup of a campaign's next game: what is drawn anew for it, and what players may pick."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from companion.engine.campaigns.carried import Carried, Thing
from companion.engine.dice import Dice
from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg, sentences, with_semicolons
from companion.engine.setups.options import Choices, Listing, One, Option, Places, Several, with_defaults
from companion.engine.setups.rolling import Roll
from companion.games.declarative.campaign.progress import NEXT, Headway, offered
from companion.games.declarative.campaign.stores import Store, banned_in
from companion.games.declarative.file.amounts import amount
from companion.games.declarative.file.campaign import CampaignSpec
from companion.games.declarative.file.conditions import applies, chosen, named_in
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.roll.randomiser import Randomiser

ANEW, MET = "anew", "met"


@dataclass(frozen=True)
class Setups:
    spec: CampaignSpec
    randomiser: Randomiser
    progress: Headway
    stores: Mapping[str, Store]

    def things(self, choices: Choices) -> Iterator[Thing]:
        if key := self.spec.anew:
            menu = self.randomiser.menu
            values, name = offered(menu, key, choices), menu.by_id[key].label
            yield One(ANEW, name, values, nullable=True, help=msg("With none, the app draws one."))
            yield Several(MET, msg("Had already"), values, common=False, help=name)

    def _roll(self, locks: Choices, dice: Dice, passed: Mapping[str, Set[object]], explained: bool = True) -> Choices:
        """No wish or advice binds it."""
        usual = with_defaults(self.randomiser.menu.constraints, {})
        return self.randomiser.roll(Roll(locks, usual, dice, passed_over=passed, advised=False, explained=explained))

    def _options(self, choices: Choices, game: Any) -> dict[str, Any]:
        """Those that stay as they were, for this game of the order."""
        kept = ("players", BOXES, *self.randomiser.design.option_by_key)
        return {key: choices[key] for key in kept if key in choices and key != self.spec.anew} | {self.spec.order: game}

    def _one(self, choices: Choices, game: Any, avoided: Set[object], dice: Dice) -> list[Any] | None:
        """What a roll draws anew for a game. It is empty where that doesn't apply, and None if there is no setup."""
        design, key = self.randomiser.design, self.spec.anew
        unneeded: Choices = {each: [] for each, pick in design.pick_by_key.items() if pick.optional and each != key}
        try:
            found = self._roll({**self._options(choices, game), **unneeded}, dice, {key: avoided}, explained=False)
        except Invalid:
            return None
        return [found[key]] if found[key] is not None and applies(design, design.choosers[key], found) else []

    def share_out(self, choices: Choices, games: Sequence[Any], carried: Carried, dice: Dice) -> dict[Any, Any]:
        """A different value to draw anew for each of these games, as far along them as there are enough.

        A game that finds none free takes an earlier game's, if that can find another.
        """
        barred, owners = self._barred(carried).union(carried[MET]), dict[Any, Any]()

        def place(game: Any, tried: set[object]) -> bool:
            if (free := self._one(choices, game, barred.union(owners), dice)) is not None:
                owners.update(dict.fromkeys(free, game))
                return True
            while wanted := self._one(choices, game, barred | tried, dice):
                tried.add(wanted[0])
                if place(owners[wanted[0]], tried):
                    owners[wanted[0]] = game
                    return True
            return False

        placed = [*takewhile(lambda game: place(game, set()), games)]
        return dict.fromkeys(placed) | {game: value for value, game in owners.items()}

    def _barred(self, carried: Carried) -> set[object]:
        return {*banned_in(self.randomiser.menu, self.randomiser.design.pools[self.spec.anew], carried)}

    def draw_anew(self, choices: Choices, carried: Carried, dice: Dice) -> Any:
        """For the next game. Only once a correction has left no other, it may be one that was met before."""
        game = carried[NEXT]
        games = [game, *self.progress.ahead({**choices, self.spec.order: game}, carried)]
        shared = self.share_out(choices, games, carried, dice)
        return (
            shared[game]
            if game in shared
            else next(iter(self._one(choices, game, self._barred(carried), dice) or ()), None)
        )

    def _outside(self, carried: Carried) -> dict[str, Set[object]]:
        """By pick, what its store lacks."""
        stores = self.stores.values()
        return {pick: store.pool.every.difference(carried[store.id]) for store in stores for pick in store.spec.picks}

    def preset(self, choices: Choices, carried: Carried, dice: Dice) -> Choices:
        """The next game, with the last one's picks as far as they fit it. Raises Invalid if it has no setup."""
        key, outside, options = self.spec.anew, self._outside(carried), self._options(choices, carried[NEXT])
        if key and carried[ANEW] is not None:
            options[key] = carried[ANEW]
        elif key and (drawn := self.draw_anew(choices, carried, dice)) is not None:
            options[key] = drawn
        picks = {
            each: kept
            for each in self.randomiser.design.pick_by_key
            if each != key and (kept := _kept(choices, each, outside)) is not None
        }
        # A pick that no longer fits is drawn again, with those after it.
        for count in range(len(picks), 0, -1):
            with suppress(Invalid):
                return self._roll(options | dict([*picks.items()][:count]), dice, outside, explained=False)
        return self._roll(options, dice, outside)

    def picks(self, preset: Choices, carried: Carried) -> Iterator[Option]:
        """What players may choose, with the options that they seldom change folded away."""
        menu, design, outside = self.randomiser.menu, self.randomiser.design, self._outside(carried)
        for option in (each for each in menu.options if each.id in self.spec.free or each.id in outside):
            key = option.id
            if key == self.spec.order:
                yield One(key, option.label, self.progress.listed(preset), default=preset[key])
            elif key == "players":
                yield replace(option, common=False)
            elif not applies(design, design.choosers[key], preset):
                continue
            elif not isinstance(option, Listing):
                yield replace(option, common=False)
            else:
                there = (each for each in offered(menu, key, preset) if each.value not in outside.get(key, ()))
                yield self._narrowed(option, tuple(replace(each, group="") for each in there), preset)

    def _narrowed(self, option: Listing, values: tuple[Any, ...], preset: Choices) -> Option:
        if not isinstance(option, Places):
            return replace(
                option, values=values, nullable=False, common=option.id in self.randomiser.design.pick_by_key
            )
        if option.per_player:
            return replace(option, values=values)
        wanted = self._count(option.id, preset)
        advice = sentences(
            "" if wanted is None else msg("Choose {number}.", number=wanted), self._rules(option.id, preset)
        )
        return Several(option.id, option.label, values, help=advice, common=wanted != len(values))

    def _rules(self, key: str, choices: Choices) -> Text:
        """The words of the limits that bind this pick alone."""
        design, plain = self.randomiser.design, self.randomiser.menu.wording.plain
        own = (each for each in design.limits if each.text and each.of == (key,) and not each.advice)
        unwished = (each for each in own if design.wish_by_key.keys().isdisjoint(named_in(each.when, each.unless)))
        return with_semicolons(plain(each.text) for each in unwished if applies(design, each, choices))

    def _count(self, key: str, choices: Choices) -> int | None:
        """None if players may choose how many."""
        design = self.randomiser.design
        pick = design.pick_by_key[key]
        return None if pick.ends else amount(design, pick.count, choices)

    def settle(self, carried: Carried, picks: Sequence[Option], choices: Choices) -> Choices:
        """A new player's places are filled, and whatever no longer applies is dropped."""
        design, locks = self.randomiser.design, {each.id: choices[each.id] for each in self.randomiser.menu.options}
        for key, pick in design.pick_by_key.items():
            if pick.per_player:
                locks[key] = locks[key][: locks["players"]]
            if key in self._outside(carried) and not chosen(locks, key):
                del locks[key]
        for option in (each for each in picks if each.id in design.pick_by_key):
            given = chosen({option.id: locks.get(option.id)}, option.id)
            if len(set(given)) < len(given):
                raise _refusal(option, msg("{name}: two players can't have the same one.", name=option.label))
            wanted = self._count(option.id, choices) if isinstance(option, Several) else None
            if wanted is not None and len(given) != wanted and applies(design, design.choosers[option.id], choices):
                raise _refusal(
                    option,
                    msg(
                        "{name}: choose {number}. You have {given}.", name=option.label, number=wanted, given=len(given)
                    ),
                )
        return self._roll(locks, Dice("blanks"), self._outside(carried))


def _refusal(option: Option, message: Text) -> Invalid:
    return Invalid(message, option.id)


def _kept(choices: Choices, key: str, outside: Mapping[str, Set[object]]) -> Any:
    """A pick's last value as a lock, with a blank for each that its store lacks. None if it is all to be drawn."""
    given, lacking = choices[key], outside.get(key, ())
    if not isinstance(given, list):
        return None if given in lacking else given
    return [None if word in lacking else word for word in given] if given or key not in outside else None
