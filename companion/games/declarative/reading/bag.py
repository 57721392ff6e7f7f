"""Checks a game's `[bag]`: its tokens, what they are worth, and what each setup puts in."""

from dataclasses import replace
from typing import TypeVar

from companion.engine.content.places import filled
from companion.engine.errors import Invalid, quoted
from companion.engine.messages import msg
from companion.engine.text.parsing import slug, whole
from companion.games.declarative.file.bag import (
    FAIL,
    MOST_TOKENS,
    MOST_VALUE,
    SUCCEED,
    BagSetupSpec,
    BagSpec,
    InsteadSpec,
    TokenSpec,
    WorthSpec,
)
from companion.games.declarative.file.faults import NameIndex, distinct, fault, numbered
from companion.games.declarative.reading.checking import Checker

W = TypeVar("W", bound=WorthSpec)

_NOT_BESIDE_A_BAG = ("piles", "phases", "buttons", "seats", "roles", "opening")
_ONLY_WITH_PER = ("start", "plus", "halved", "at_least", "at_most", "per_player")


def _value(raw: object, path: str) -> int | str:
    if (word := slug(str(raw))) in (FAIL, SUCCEED):
        return word
    try:
        return whole(raw, path, -MOST_VALUE, MOST_VALUE)
    except Invalid:
        cause = msg("{field}: give a whole number from {least} to {most}, or {fail} or {succeed}.")
        words = {"fail": f'"{FAIL}"', "succeed": f'"{SUCCEED}"'}
        raise fault(path, filled(cause, least=-MOST_VALUE, most=MOST_VALUE, **words)) from None


def _check_goes_on(value: object, path: str, **words: object) -> None:
    if value in (FAIL, SUCCEED) and (word := next((word for word in words if words[word]), "")):
        raise fault(f"{path}.{word}", msg("{field}: this value settles the test, so leave this out."))


class _BagReader:
    def __init__(self, check: Checker, bag: BagSpec) -> None:
        self._check, self._names = check, NameIndex.of(token.name for token in bag.tokens)
        self._counters = NameIndex.of(each.name for each in check.design.counters if not each.per_player)

    def _token_name(self, name: str, path: str) -> str:
        return name and self._names.find(name, path, msg("{field}: {name} is not one of the bag's tokens."))

    def _instead(self, given: InsteadSpec, path: str) -> InsteadSpec:
        value = _value(given.value, f"{path}.value")
        _check_goes_on(value, path, again=given.again, also=given.also)
        return replace(given, value=value, also=self._token_name(given.also, f"{path}.also"))

    def _worth(self, given: W, path: str) -> W:
        value = None if given.value is None else _value(given.value, f"{path}.value")
        _check_goes_on(value, path, again=given.again, per=given.per)
        if given.per and not value:
            raise fault(f"{path}.per", msg("{field}: it multiplies value, which needs a number."))
        for word in () if given.per else _ONLY_WITH_PER:
            if getattr(given, word) != getattr(WorthSpec, word):
                raise fault(f"{path}.{word}", msg("{field}: it is about a count, so it needs per."))
        if given.at_least is not None and given.at_most is not None and given.at_least > given.at_most:
            raise fault(f"{path}.at_least", msg("{field}: it is more than at_most."))
        conditions = list(numbered(f"{path}.instead", given.instead))
        distinct((f"{where}.if", each.if_) for where, each in conditions)
        return replace(
            given,
            value=value,
            fails_with=self._token_name(given.fails_with, f"{path}.fails_with"),
            instead=tuple(self._instead(each, where) for where, each in conditions),
        )

    def token(self, given: TokenSpec, path: str) -> TokenSpec:
        unknown = msg("{field}: {name} is not a shared counter.")
        counter = given.counter and self._counters.find(given.counter, f"{path}.counter", unknown)
        self._check.texts.check(given.text, path, f"{path}.text")
        return replace(self._worth(given, path), counter=counter)

    def setup(self, given: BagSetupSpec, path: str) -> BagSetupSpec:
        if not (given.put or given.values):
            raise fault(path, msg("{field}: it needs put or values."))
        values: dict[str, WorthSpec | str] = {}
        for written, worth in given.values.items():
            where = f"{path}.values.{written}"
            if (name := self._token_name(written, where)) in values:
                raise fault(where, msg("{field}: {name} is given twice.", name=quoted(written)))
            values[name] = (
                WorthSpec(value=_value(worth, where)) if isinstance(worth, str) else self._worth(worth, where)
            )
        put = tuple(self._token_name(name, where) for where, name in numbered(f"{path}.put", given.put))
        return replace(self._check.part(given, path), put=put, values=values)


def _check_limits(bag: BagSpec) -> None:
    """Of each entry alone. Where several add up to more, the setup stops at the limit."""
    for path, setup in numbered("bag.setups", bag.setups):
        for token in bag.tokens if setup.put else ():
            if setup.put.count(token.name) > (token.limit or MOST_TOKENS):
                cause = msg("{field}: the limit for {name} is {most}.", name=quoted(token.name), most=token.limit)
                raise fault(f"{path}.put", cause)


def read_bag(check: Checker) -> BagSpec | None:
    if (bag := check.design.bag) is None:
        return None
    if heading := next((name for name in _NOT_BESIDE_A_BAG if getattr(check.design, name)), ""):
        cause = msg("{field}: a game's {bag} takes the whole screen, so it can't have these as well.", bag="[bag]")
        raise fault(heading, cause)
    tokens, reader = list(numbered("bag.tokens", bag.tokens)), _BagReader(check, bag)
    distinct([("bag.name", bag.name)])
    distinct((f"{path}.name", token.name) for path, token in tokens)
    bag = replace(
        bag,
        tokens=tuple(reader.token(token, path) for path, token in tokens),
        setups=tuple(reader.setup(setup, path) for path, setup in numbered("bag.setups", bag.setups)),
    )
    distinct((f"{path}.counter", each.counter) for path, each in numbered("bag.tokens", bag.tokens) if each.counter)
    if not any(setup.put for setup in bag.setups):
        raise fault("bag.setups", msg("{field}: none of them has put, so the bag would be empty."))
    _check_limits(bag)
    return bag
