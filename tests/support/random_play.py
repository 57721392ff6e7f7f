"""Seeded random play of any game, as players would: by its buttons, its questions and corrections."""

import random
from functools import cache
from pathlib import Path

from companion.app.core import Playing
from companion.catalog import own
from companion.catalog.catalog import Catalog
from companion.engine.errors import Refusal
from companion.engine.rules.arguments import Ask
from companion.engine.views.screen import Button
from tests.support.sitting import TABLE_GAMES, LongSitting
from tests.support.taught import with_every_lesson

OWN_FILE = Path(__file__).parents[2] / "docs" / "examples" / "game.toml"
OWN_GAME = own.understand(own.read_file(OWN_FILE))
MANY_PILES_FILE = OWN_FILE.with_name("raid.toml")
MANY_PILES = own.understand(own.read_file(MANY_PILES_FILE))
CATALOG = Catalog({each.id: each for each in (OWN_GAME, MANY_PILES)}.get)
PLAYED = (*TABLE_GAMES, "own")
"""What `start` takes: every built-in game that has a table, and a player's own."""
ON_REQUEST = {"sylvion": ("deal-stacks", {}), "spirit-island": ("deal-cards", {"blight": True})}
"""By game, the action and arguments with which players ask the app to deal more."""
CORRECTIONS = [
    "add",
    "add",
    "add",
    "set",
    "draw",
    "move",
    "peek",
    "shuffle",
    "set-track",
    "undo",
    "redo",
    "play-on",
    "reconsider",
    "correct-round",
    "remember",
]


@cache
def playing(code):
    game, setup = CATALOG.open(code)
    return Playing(game, setup, game.rules(setup))


def start(name, seed, may_sit=True):
    """A rolled table, dealt if the seed is even and tracked if it is odd, and the dice to play it with."""
    dice, game = random.Random(f"{name} {seed}"), CATALOG.game(OWN_GAME.id if name == "own" else name)
    locks = dict(dice.choice(list(game.seatings.values())))
    if boxes := game.option("expansions"):
        locks["expansions"] = list(boxes.by_value)
    if (mode := game.option("mode")) and "mode" not in locks:
        locks["mode"] = dice.choice(list(mode.by_value))
    choices = CATALOG.roll(game.id, locks, {}, str(seed)).choices
    sitting = LongSitting(game.id, choices, ("dealt", "tracked")[seed % 2], secret=str(seed), catalog=CATALOG)
    if seed % 3:
        with_every_lesson(sitting)
    if name in ON_REQUEST and seed % 3:
        sitting.do(ON_REQUEST[name][0], **ON_REQUEST[name][1])
    for seat in list(sitting.table.parts.seats)[: dice.choice([0, 1, 9, 9, 9]) if may_sit else 0]:
        sitting.sit(seat)
    if "deal-fate" in sitting.rules.moves and seed % 3:
        sitting.do("deal-fate")
    return sitting, dice


def seats_of(game):
    """Every viewer: the shared screen, and each seat that is taken."""
    return ["", *(seat.id for seat in game.table.parts.seats.values() if seat.taken)]


def buttons_of(value):
    """Every button that sends an action, in a Screen or in any part of one."""
    if isinstance(value, Button):
        if value.action and not value.off:
            yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from buttons_of(item)
    elif hasattr(value, "__dataclass_fields__"):
        yield from buttons_of(tuple(vars(value).values()))


def next_move(game, dice, seat):
    """An action and the arguments that its button gives. The table asks for the rest."""
    screen, roll = game.screen(seat), dice.random()
    offered = list(buttons_of(screen))
    if game.view().result:
        return "undo", {}
    if roll < 0.02:
        return "finish", {}
    if roll < 0.06 and game.table.version:
        return "take-back", {"entry": dice.randint(max(1, game.table.version - 8), game.table.version)}
    if roll < 0.3 or not offered:
        return dice.choice(CORRECTIONS), {}
    button = screen.primary if screen.primary in offered and roll < 0.7 else dice.choice(offered)
    return button.action, dict(button.args)


def some_answer(field, dice):
    if field.kind == "choice":
        return dice.choice(field.answers).value
    if field.kind == "number":
        return dice.randint(max(field.minimum, -3), max(field.minimum, min(field.maximum, 7)))
    if field.kind == "consent":
        return True
    return dice.random() < 0.5 if field.kind == "flag" else f"text {dice.randrange(4)}"


def answered(ask, args, dice):
    """The arguments, with some answer to each field of a question."""
    args = dict(args)
    for field in ask.fields:
        answer = some_answer(field, dice)
        args[field.name] = [*args.get("cards", []), answer] if field.name == "cards" else answer
    return args


def attempt(game, seat, action, args):
    """The refusal, or None if it was done."""
    try:
        game.do(action, seat, **args)
    except Refusal as refusal:
        return refusal
    return None


def carry_out(game, seat, action, args, dice, attempt=attempt):
    """Answers every question that an action asks. Gives the whole arguments, and the refusal or None."""
    while isinstance(refusal := attempt(game, seat, action, args), Ask):
        args = answered(refusal, args, dice)
    return args, refusal
