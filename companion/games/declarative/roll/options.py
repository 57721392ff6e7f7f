"""A game's options and wishes, as the engine declares them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from companion.engine.errors import Invalid
from companion.engine.messages import msg
from companion.engine.setups.facts import overrides
from companion.engine.setups.options import Bans, Choice, Choices, Flag, One, Option, Places
from companion.games.declarative.file.conditions import applies, choosers_behind, chosen, named_in, tables_in, word_of
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.setup_parts import OptionSpec, PickSpec, WishSpec
from companion.games.declarative.file.shapes import BOXES
from companion.games.declarative.file.turns import every_turn
from companion.games.declarative.file.wording import Wording
from companion.games.declarative.reading.game import Measured
from companion.games.declarative.roll.listing import choices_in, orders
from companion.games.declarative.roll.spelling import BoxFlag, BoxOne, ListPlace, ListPlaces, TickedBoxes
from companion.games.declarative.roll.ties import named_in_count

BANNED = "banned"
_HOW_OFTEN = (Choice("never", msg("Never")), Choice("maybe", msg("Maybe")), Choice("always", msg("Always")))


class Menu:
    """All that players can choose and wish for in one game."""

    def __init__(self, file: Measured, wording: Wording) -> None:
        self.design, self.wording, self._file = file.design, wording, file
        self._choices: dict[str, Mapping[str, Choice]] = {}

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """In the order of a setup code, which never changes, apart from those that were `added`."""
        design = self.design
        counts = tuple(Choice(count, str(count), count) for count in design.players)
        options = [self._option(key, each) for key, each in design.option_by_key.items()]
        return (
            One("players", msg("Players"), counts, default=2 if 2 in design.players else design.players[0]),
            *(each for each in options if not isinstance(each, BoxFlag | BoxOne)),
            *([self._boxes()] if design.boxes else []),
            *(each for each in options if isinstance(each, BoxFlag | BoxOne)),
            *(self._pick(key, each) for key, each in design.pick_by_key.items()),
            overrides(),
        )

    @cached_property
    def constraints(self) -> tuple[Option, ...]:
        wishes = [self._wish(key, each) for key, each in self.design.wish_by_key.items()]
        values = tuple(replace(self._choices_in(key)[word], value=ban) for ban, (key, word) in self.bans.items())
        by_list: dict[str, dict[str, str]] = {}
        for ban, (key, word) in self.bans.items():
            by_list.setdefault(key, {})[word] = ban
        by_option = {key: by_list.get(pool.key, {}) for key, pool in self.design.pools.items()}
        bans = Bans(BANNED, msg("Never roll"), values, common=False, by_option=by_option)
        return (*wishes, bans) if values else tuple(wishes)

    @cached_property
    def by_id(self) -> Mapping[str, Option]:
        return {option.id: option for option in (*self.options, *self.constraints)}

    @cached_property
    def bans(self) -> Mapping[str, tuple[str, str]]:
        """For each value of `banned`, a list's key and an id. An id that comes again has that key in front."""
        design = self.design
        found: dict[str, tuple[str, str]] = {}
        rolled = [key for key in design.choosers if key in design.pick_by_key or design.option_by_key[key].rolled]
        for pool in dict.fromkeys(design.pools[key] for key in rolled if key in design.pools and design.is_randomiser):
            for word in pool.values:
                found[f"{pool.key.replace('_', '-')}--{word}" if word in found else word] = pool.key, word
        return found

    def _choices_in(self, key: str) -> Mapping[str, Choice]:
        pool = self.design.pools[key]
        if pool.key not in self._choices:
            self._choices[pool.key] = choices_in(self.design, self.wording, pool)
        return self._choices[pool.key]

    def _values(self, key: str) -> tuple[Choice, ...]:
        every = self._choices_in(key)
        return tuple(every[word] for word in self.design.values[key])

    def _shared(self, given: OptionSpec | PickSpec | WishSpec) -> dict[str, Any]:
        plain = self.wording.plain
        return {"label": plain(given.name), "help": plain(given.help), "common": not given.folded}

    def _follows(self, given: OptionSpec | PickSpec) -> bool:
        """Whether anything that is rolled decides if it is there, or what it may be."""
        design, named = self.design, [*named_in(given.when, given.unless)]
        if isinstance(given, PickSpec):
            named += [*given.among, *named_in_count(design, given)]
        else:
            named += [*given.chance, *([given.under] if given.under else [])]
        behind = (design.choosers[key] for key in choosers_behind(design, named) if key in design.choosers)
        return any(isinstance(each, PickSpec) or each.rolled for each in behind)

    def _option(self, key: str, given: OptionSpec) -> Option:
        shared = {**self._shared(given), "rolled": given.rolled, "follows": self._follows(given)}
        shared["belongs_to"] = (given.under,) if given.under else ()
        tables, shared["added"] = tables_in(given.when), given.added
        if has_box := all(BOXES in table for table in tables):
            shared["added"] = max(given.added, self._boxes_added)
            shared["boxes"] = frozenset(box for table in tables for box in table[BOXES])
        if key not in self.design.pools:
            return (BoxFlag if has_box else Flag)(key, default=given.default == "yes", **shared)
        values = self._values(key)
        if self.design.plain_ids and all(re.fullmatch("0|[1-9][0-9]{0,8}", str(each.value)) for each in values):
            values = tuple(replace(each, value=int(each.value)) for each in values)
        default = next((each.value for each in values if str(each.value) == given.default), values[0].value)
        return (BoxOne if has_box else One)(key, values=values, default=default, **shared)

    @property
    def _boxes_added(self) -> int:
        return min(box.added for box in self.design.boxes)

    def _boxes(self) -> Option:
        plain, boxes = self.wording.plain, self.design.box_by_id
        values = tuple(
            Choice(word, plain(box.name), number, group=plain(box.group), sealed=box.sealed)
            for number, (word, box) in enumerate(boxes.items())
        )
        start = tuple(word for word, box in boxes.items() if box.start)
        return TickedBoxes(BOXES, msg("Boxes"), values, start, added=self._boxes_added)

    def _pick(self, key: str, given: PickSpec) -> Option:
        shared = {**self._shared(given), "values": self._values(key), "rolled": True, "follows": self._follows(given)}
        shared["added"] = given.added
        if given.is_single:
            return ListPlace(key, nullable=True, **shared)
        fewest, most = self._file.picked[key]
        shared["orders"] = orders(self.design, self.wording, self.design.pools[key])
        kind = Places if given.values else ListPlaces
        return kind(key, most=most, per_player=given.per_player, fewest=fewest if given.ends else None, **shared)

    def _wish(self, key: str, given: WishSpec) -> Option:
        if given.of:
            return One(key, values=_HOW_OFTEN, default=str(given.default or "maybe"), **self._shared(given))
        if not given.values:
            return Flag(key, default=given.default == "yes", **self._shared(given))
        values = tuple(Choice(word, self.wording.plain(name)) for word, name in self.design.wish_values[key].items())
        return One(key, values=values, default=str(given.default or values[0].value), **self._shared(given))

    def there(self, key: str, choices: Choices) -> list[Any]:
        """The values of an option or a pick that are in the ticked boxes, and go with the option that it is under."""
        option = self.by_id[key]
        if not isinstance(option, One | Places):
            return [False, True]
        there = self.design.pools[key].there(choices.get(BOXES, ()))
        if (above := self.design.above.get(key)) and (head := self.design.option_by_key[key].under) in choices:
            there = frozenset(word for word in there if above.get(word) == word_of(choices[head]))
        return [value for value in option.by_value if word_of(value) in there]

    @cached_property
    def sampled(self) -> dict[str, list[Any]]:
        """See `Game.sampled`. Under another option's default, every value. Under its other values, the first."""
        found: dict[str, list[Any]] = {}
        for key, above in self.design.above.items():
            head = self.design.option_by_key[key].under
            usual, firsts = word_of(self.by_id[head].start), {above[word]: word for word in reversed(above)}
            words = (word for word in above if above[word] == usual or firsts[above[word]] == word)
            found |= {head: [], key: [self.by_id[key].read(word) for word in words]}
        return found

    def with_heads(self, given: Choices) -> Choices:
        """A value of an option that is under another settles that one too. Raises `Invalid` if they disagree."""
        found = dict(given)
        for key in (key for key in self.design.above if key in given):
            head, word = self.design.option_by_key[key].under, self.design.above[key][word_of(given[key])]
            its_own = self.by_id[head].read(word)
            if found.setdefault(head, its_own) != its_own:
                name, other = self.by_id[key].describe(given[key]), self.by_id[head].describe(its_own)
                words = msg("{name} belongs to {other}.", name=name, other=other)
                raise Invalid(msg("{field}: {reason}", field=key, reason=words), key, plain=words)
        return found

    def unwished(self, constraints: Choices) -> dict[str, set[object]]:
        """By pick, what the wishes that are at `never` rule out."""
        design, found = self.design, dict[str, set[object]]()
        for wish in (each for key, each in design.wish_by_key.items() if each.of and constraints[key] == "never"):
            for pool in (design.pools[key] for key in wish.of):
                for taker in design.takers[pool.key]:
                    found.setdefault(taker, set()).update(pool.fitting(wish.with_))
        return found

    def offered(self, choices: Choices) -> dict[str, Collection[object]]:
        """See `Game.offered`."""
        return dict(self._offered(choices))

    def _offered(self, choices: Choices) -> Iterator[tuple[str, Collection[object]]]:
        design = self.design
        drafted = {turn.option for turn in every_turn(design, choices)}
        for key, given in design.choosers.items():
            if key in drafted or not applies(design, given, choices):
                yield key, ()
            elif isinstance(given, PickSpec) and given.among and not takes_from_list(design, given, choices):
                marked = {word for parent in given.among for word in chosen(choices, parent)}
                yield key, [word for word in design.values[key] if word in marked]
            elif (design.boxes and key in design.pools) or key in design.above:
                yield key, self.there(key, choices)
        if design.boxes and self.bans:
            there = {key: pool.there(choices[BOXES]) for key, pool in design.pools.items() if key == pool.key}
            yield BANNED, [ban for ban, (key, word) in self.bans.items() if word in there[key]]


def takes_from_list(design: Design, pick: PickSpec, choices: Choices) -> bool:
    """Whether a pick has its own list's values, and not those of the picks that it is `among`."""
    if not (pick.among and pick.from_):
        return not pick.among
    return not any(applies(design, design.pick_by_key[parent], choices) for parent in pick.among)
