"""A roll for a game whose options bring hidden roles. It is even among the mixes of them that fit the seats."""

from dataclasses import replace
from itertools import product

from companion.engine.errors import Invalid
from companion.engine.setups.options import Choices
from companion.engine.setups.rolling import Roll
from companion.games.declarative.file.seats import behind_roles, roles_dealt
from companion.games.declarative.roll.randomiser import Randomiser


def rolled_values(randomiser: Randomiser) -> dict[str, list[object]]:
    """By key, the values of each rolled option on which the roles depend."""
    options, by_id = randomiser.design.option_by_key, randomiser.menu.by_id
    keys = (key for key in behind_roles(randomiser.design) if key in options and options[key].rolled)
    return {key: [*getattr(by_id[key], "by_value", (False, True))] for key in keys}


def fitting(randomiser: Randomiser, choices: Choices) -> Choices:
    """The same choices. It refuses them if their roles don't fit the seats."""
    roles_dealt(randomiser.design, choices, randomiser.menu.wording)
    return choices


def roll(randomiser: Randomiser, request: Roll) -> Choices:
    """It goes through every mix in a random order, and takes the first that fits. A file has few enough.

    A mix that rules out one of its own options, or a kept one, is the last resort.
    """
    free = {key: values for key, values in rolled_values(randomiser).items() if key not in request.locks}
    free = {
        key: [v for v in values if v not in request.passed_over.get(key, ())] or values for key, values in free.items()
    }
    mixes = [dict(zip(free, mix, strict=True)) for mix in product(*free.values())]
    refusals: dict[int, Invalid] = {}
    rolled = [key for key, option in randomiser.design.option_by_key.items() if option.rolled]
    last_resort = None
    for number, mix in request.dice.shuffled(enumerate(mixes)):
        locks = {**request.locks, **mix}
        try:
            found = fitting(randomiser, randomiser.roll(replace(request, locks=locks)))
        except Invalid as refusal:
            refusals[number] = refusal
            continue
        if all(found[key] == locks[key] for key in rolled if key in locks):
            return found
        last_resort = last_resort or found
    if last_resort:
        return last_resort
    # The first mix has every yes-or-no option at no, so its refusal names only what the players asked for.
    raise refusals[0]
