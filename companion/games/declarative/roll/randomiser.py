"""A game's roll, and its check of choices that are made by hand."""

from collections.abc import Mapping
from functools import lru_cache, partial

from companion.engine.errors import Invalid
from companion.engine.messages import Text, msg
from companion.engine.roller.judging import unmet
from companion.engine.roller.problem import Problem, TooMuchWorkError
from companion.engine.setups.options import Choices
from companion.engine.setups.rolling import Roll, at_place
from companion.games.declarative.file.conditions import chosen, holds
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.file.turns import within_locks
from companion.games.declarative.roll.asking import Asked, Kept, as_given
from companion.games.declarative.roll.clashes import ClashWords, refusal
from companion.games.declarative.roll.options import BANNED, Menu
from companion.games.declarative.roll.posing import Reason, pose
from companion.games.declarative.roll.settling import Settling
from companion.games.declarative.roll.ties import ties_in


class Randomiser:
    def __init__(self, menu: Menu) -> None:
        self.menu, self.design, self.ties = menu, menu.design, ties_in(menu.design)
        self.pose = lru_cache(maxsize=64)(partial(pose, self.design, self.ties))

    def asked(self, locks: Choices, request: Roll | None = None) -> Asked:
        design, by_id = self.design, self.menu.by_id
        always = {key: by_id[key].start for key in ("players", BOXES) if key in by_id}
        given = always | {key: value for key, value in locks.items() if key in always or key in design.option_by_key}
        given = dict(self.menu.with_heads(given))
        places: dict[str, Kept] = {}
        for key in (key for key in design.pick_by_key if key in locks):
            places[key] = locks[key] if isinstance(locks[key], list) else chosen(locks, key)
        usual = {key: by_id[key].start for key in design.wish_by_key}
        if request is None:
            return Asked(given, places, usual)
        banned: dict[str, set[str]] = {}
        for key, word in (self.menu.bans[ban] for ban in request.constraints.get(BANNED, ())):
            banned.setdefault(key, set()).add(word)
        wishes = {key: request.constraints[key] for key in usual}
        overruled = {key: "maybe" for key in usual if wishes[key] == usual[key] and self._is_overruled(key, places)}
        return Asked(given, places, wishes | overruled, banned, request, wishes != usual)

    def _is_overruled(self, key: str, places: Mapping[str, Kept]) -> bool:
        """Whether a wish is `never` by default, and players have chosen such a value all the same."""
        wish, pools = self.design.wish_by_key[key], self.design.pools
        takers = (taker for each in wish.of for taker in self.design.takers[pools[each].key] if taker in places)
        return wish.default == "never" and any(pools[each].fitting(wish.with_) & {*places[each]} for each in takers)

    def settling(self, asked: Asked, seated: frozenset[str] = frozenset()) -> Settling:
        return Settling(self.menu, self.ties, self.pose, asked, self.ties.seated | seated)

    def check(self, asked: Asked) -> None:
        """What is wrong whatever else is rolled."""
        design, words, boxes = self.design, ClashWords(self.menu, asked), asked.given.get(BOXES, ())
        for box in (design.box_by_id[each] for each in boxes):
            if box.requires and not holds(design, box.requires, asked.given):
                name, other = self.menu.wording.plain(box.name), words.condition(box.requires)
                raise refusal(BOXES, msg("{name} needs “{other}”.", name=name, other=other))
        for key in asked.places:
            if len(set(kept := asked.kept(key))) < len(kept):
                raise Invalid(msg("{field} names the same one twice.", field=key), key)
            if absent := [word for word in kept if not design.pools[key].values[word].is_in(boxes)]:
                raise words.not_there(key, absent[0])

    def _worn_by_player(self, request: Roll, players: int) -> frozenset[str]:
        """The picks for which each player has worn out other values. One with slots is drawn as a whole."""
        slotted = {limit.of[0] for limit in self.design.limits if limit.slots}
        keys = (key for key in self.ties.picks if self.design.pick_by_key[key].per_player and key not in slotted)
        return frozenset(key for key in keys if any(at_place(key, place) in request.worn for place in range(players)))

    def _settled(self, asked: Asked, seated: frozenset[str] = frozenset()) -> Choices:
        try:
            found = self.settling(asked, seated).choices()
        except TooMuchWorkError:
            if seated:
                return self._settled(asked)
            words = msg("These choices and wishes take too much work to roll. Keep or wish for fewer things.")
            raise Invalid(words) from None
        for key, pick in self.design.pick_by_key.items():
            if pick.is_single:
                found[key] = next(iter(found[key]), None)
        return {option.id: found.get(option.id, option.start) for option in self.menu.options}

    def roll(self, request: Roll) -> Choices:
        self.check(asked := self.asked(request.locks, request))
        found = self._settled(asked, self._worn_by_player(request, asked.given["players"]))
        # Values that a per_player limit is about can't be passed round without breaking it.
        return within_locks(self.design, found, {**request.locks, **{key: found[key] for key in self.ties.seated}})

    def complete(self, given: Choices) -> Choices:
        self.check(asked := self.asked(given))
        return self._settled(asked)

    def broken_advice(self, choices: Choices) -> list[Text]:
        """A note for each piece of advice that some complete choices go against."""
        if not any(limit.advice for limit in self.design.limits):
            return []
        asked = self.asked(choices)
        settling = self.settling(asked)
        posed = self.pose(settling.situation_of(choices))
        broken = unmet(Problem((), posed.advice), as_given(posed, asked) or {})
        limits = (self.design.limits[int(Reason.of(each).key)] for each in broken)
        return [
            msg("This setup goes against the advice: {advice}.", advice=settling.words.limit(each)) for each in limits
        ]
