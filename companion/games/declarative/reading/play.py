"""Checks what a file asks about a game in play: its quantities, and each `if`.

Once read, an `if` is a table, or a tuple of tables of which any may hold. A table gives each name a test:

- for a name among `Design.live`, a table of `at_least` and `at_most`, or a list of the numbers that it may be;
- for `DRAWN`, a list of cards' names;
- for a card of a pile that has states, a list of those.
"""

import re
from collections.abc import Mapping
from typing import Any

from companion.engine.content.places import filled
from companion.engine.errors import hint, quoted
from companion.engine.messages import msg
from companion.engine.text.parsing import slug, whole
from companion.games.declarative.file.faults import ANY, NameIndex, fault, field_name, name_hint, one_or_more
from companion.games.declarative.file.shapes import DRAWN, ROUND, If
from companion.games.declarative.reading.checking import Checker

NOT_A_CARD = msg("{field}: {name} is not a card.")
_MOST_ADDED, _MOST_TESTS, _MOST_TABLES, _MOST_LISTED = 8, 8, 8, 24
_NOT_A_RANGE = msg("{field}: give a number, or a table as in {example}.", example="{ at_least = 1, at_most = 3 }")
_COMPARES = frozenset("<>=≤≥")
_ENDS = ("at_least", "at_most")
_FORMULA = re.compile(r"\s[-+−*×]\s|[-+−*×]\s*\d+$")


class PlayReader:
    def __init__(self, check: Checker) -> None:
        self.check, self.design = check, check.design
        self.cards = NameIndex.of(name for deck in self.design.piles for name in deck.card_names)
        own = (each.name for each in self.design.counters if each.per_player)
        self.counters = NameIndex.of((*check.counters.written, *own))

    def _live(self, raw: object, path: str) -> str | None:
        """The name among `Design.live` that it spells, if any."""
        if not isinstance(raw, str) or slug(raw) == "players" or raw.strip().lstrip("+-").isdigit():
            return None
        if "." in raw and self.design.references.get(raw):
            return None
        if found := self.counters.get(raw) or self.check.piles.get(raw):
            return found
        if slug(raw) not in (ROUND, slug(self.design.round_name)):
            return None
        if not (self.design.phases or any(deck.counts_rounds for deck in self.design.piles)):
            raise fault(path, msg("{field}: a round needs at least one of {heading}.", heading="[[phases]]"))
        return ROUND

    def _names(self) -> dict[str, str]:
        return {**self.counters.written, **self.check.piles.written, ROUND: ROUND}

    def quantity(self, raw: object, path: str, limits: tuple[int, int], own: bool = False) -> Any:
        """With `own`, there is a player in hand, whose counters and piles it may name."""
        if isinstance(raw, list) and any(self._live(term, path) for term in raw):
            terms = one_or_more(raw, path, _MOST_ADDED)
            return [self._term(term, where, ANY, own) for where, term in terms]
        return self._term(raw, path, limits, own)

    def _term(self, raw: object, path: str, limits: tuple[int, int], own: bool) -> Any:
        if name := self._live(raw, path):
            if name in self.design.players_own and not own:
                cause = msg("{field}: each player has their own {name}, so say whose, as in {example}.")
                raise fault(path, filled(cause, name=quoted(name), example='who = "each"'))
            return name
        is_word = isinstance(raw, str) and any(char.isalpha() for char in raw)
        if not is_word or slug(str(raw)) == "players" or "." in str(raw):
            return self.check.amount(raw, path, limits)
        if _FORMULA.search(str(raw)):
            cause = msg("{field}: {name} can't be worked out. Write a sum as {sum}.", sum='["Threat", -1]')
            raise fault(path, filled(cause, name=quoted(raw)))
        unknown = msg("{field}: {name} is not a number, a counter, a track or a pile.", name=quoted(raw))
        raise fault(path, unknown, advice=name_hint(raw, self._names()))

    def condition(self, raw: If, path: str) -> If:
        tables = [self._all_of(table, where) for where, table in one_or_more(raw, path, _MOST_TABLES)]
        return tables[0] if len(tables) == 1 else tuple(tables)

    def _all_of(self, raw: Any, path: str) -> dict[str, object]:
        if len(raw) > _MOST_TESTS:
            raise fault(path, msg("{field}: it can ask about {most} things at most.", most=_MOST_TESTS))
        found = dict(self._test(name, test, f"{path}.{name}") for name, test in raw.items())
        if len(found) < len(raw):
            raise fault(path, msg("{field}: it names one thing twice."))
        return found

    def _test(self, name: str, test: object, path: str) -> tuple[str, object]:
        if live := self._live(name, path):
            return live, self._range(test, path)
        if slug(name) == DRAWN:
            named = one_or_more(test, path, _MOST_LISTED)
            return DRAWN, [self.cards.find(card, where, NOT_A_CARD) for where, card in named]
        if NameIndex.of(self.design.group_ids).get(name):
            cause = msg(
                "{field}: an if can't ask about {name}, as what it then does could give a secret away. "
                "First announce it with a counter, and ask about that."
            )
            raise fault(path, filled(cause, name=quoted(name)))
        card = self.cards.get(name)
        if states := [each for deck in self.design.piles if card in deck.card_names for each in deck.states]:
            unknown = msg("{field}: {name} is not one of its pile's states.")
            named = one_or_more(test, path, _MOST_LISTED)
            return str(card), [NameIndex.of(states).find(each, where, unknown) for where, each in named]
        if slug(name) == "players" or self.design.placeholders.get(name) in self.design.choosers:
            cause = msg("{field}: {name} is settled before play, so it goes in when, and not in if.", name=quoted(name))
            raise fault(path, cause)
        with_states = {each: each for deck in self.design.piles if deck.states for each in deck.card_names}
        unknown = msg(
            "{field}: {name} is not a counter, a track, a pile, a card with states, round or drawn.", name=quoted(name)
        )
        raise fault(path, unknown, advice=name_hint(name, {**self._names(), DRAWN: DRAWN, **with_states}))

    def _range(self, test: object, path: str) -> object:
        if isinstance(test, str) and not _COMPARES.isdisjoint(test):
            raise fault(path, _NOT_A_RANGE)
        if isinstance(test, list):
            return [whole(number, where, *ANY) for where, number in one_or_more(test, path, _MOST_LISTED)]
        if not isinstance(test, Mapping) or (len(test) == 1 and self._is_an_amount(next(iter(test)))):
            return dict.fromkeys(_ENDS, self.quantity(test, path, ANY, own=True))
        ends = {field_name(key): end for key, end in test.items()}
        if odd := next((key for key in ends if key not in _ENDS), "" if ends else "{}"):
            raise fault(path, _NOT_A_RANGE, advice=hint(odd, _ENDS, otherwise=""))
        found = {key: self.quantity(end, f"{path}.{key}", ANY, own=True) for key, end in sorted(ends.items())}
        least, most = (found.get(key) for key in _ENDS)
        if isinstance(least, int) and isinstance(most, int) and least > most:
            raise fault(path, msg("{field}: at_least is above at_most, so it can never hold."))
        return found

    def _is_an_amount(self, key: str) -> bool:
        return field_name(key) == "per_player" or self.design.placeholders.get(key) in self.check.options
