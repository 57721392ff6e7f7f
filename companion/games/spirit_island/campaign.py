"""Second Wave: after a win, new Spirits face the same adversary on the island as it was left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.engine.campaigns.campaign import Campaign, Next, Over, Played, SoFar
from companion.engine.campaigns.carried import Carried, Thing
from companion.engine.dice import Dice
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Choice, Choices, One, Option, Places, counting
from companion.engine.views.view import View
from companion.games.spirit_island.data.library import Library
from companion.games.spirit_island.setup.boxes import missing
from companion.games.spirit_island.setup.difficulty import SET_ASIDE
from companion.games.spirit_island.setup.matchup import Matchup

_MOST_BLIGHT = 60
_SIDES = (Choice("healthy", msg("Healthy")), Choice("blighted", msg("Blighted")))
_ENDED = One("island", msg("How did the Blight card end?"), _SIDES, "healthy")
_ON_CARD = One(
    "blight",
    msg("If it ended Blighted: how much Blight is on the card?"),
    counting(0, _MOST_BLIGHT),
    nullable=True,
    help=msg("First leave 2 Blight for each board on the island, and return the rest to the card."),
)


def campaign(library: Library, options: Sequence[Option]) -> Campaign:
    wave = next(each for each in library.scenarios.values() if each.follows_a_game)
    spirits = next(each for each in options if isinstance(each, Places) and each.id == "spirits")
    return Campaign(
        things=partial(_things, library),
        begin=lambda choices, wishes, dice: {"level": choices["level"], "set-aside": SET_ASIDE.value(choices)},
        after=partial(_after, library),
        upcoming=partial(_upcoming, library, wave.id, spirits),
        takes=lambda choices: wave.box in choices["expansions"],
        left=_left,
        asks=_asks,
        name=lambda choices: wave.name,
        invitation=msg("Next game: {scenario}", scenario=wave.name),
    )


def _highest(library: Library, choices: Choices) -> int:
    return len(library.adversaries[choices["adversary"]].levels) - 1 if choices["adversary"] else 0


def _things(library: Library, choices: Choices) -> Sequence[Thing]:
    has_card = choices["blight_card"]
    return (
        One(
            "level",
            msg("Adversary level"),
            counting(0, _highest(library, choices)),
            0,
            common=bool(choices["adversary"]),
        ),
        One("set-aside", msg("Blight set aside"), counting(0, _MOST_BLIGHT), nullable=True, common=has_card),
        # It is set only between a table's ending and `_after`, which need then not ask.
        One("island", msg("Blight card at the end"), _SIDES, nullable=True, common=False),
    )


def _left(choices: Choices, carried: Carried, view: View) -> Carried:
    from companion.games.spirit_island.table.state import blighted

    return {"island": "blighted" if blighted(view) else "healthy"} if choices["blight_card"] else {}


def _asks(played: Played) -> Sequence[Option]:
    """The app does not know how much Blight is on the island."""
    if played.outcome != "win" or not played.choices["blight_card"]:
        return ()
    blighted = replace(_ON_CARD, label=msg("How much Blight is on the card?"))
    return {"healthy": (), "blighted": (blighted,), None: (_ENDED, _ON_CARD)}[played.carried["island"]]


def _side(played: Played) -> str | None:
    side: str | None = played.answers.get("island", played.carried["island"])
    return side


def _after(library: Library, played: Played, dice: Dice) -> Carried:
    if played.outcome != "win":
        return {"island": None}
    level, on_card, aside = played.choices["level"], played.answers.get("blight"), None
    if _side(played) == "healthy":
        level = min(level + 1, _highest(library, played.choices))
    elif on_card is not None:
        pool = Matchup(library, {**played.choices, "scenario": None}).blight
        aside = max(0, on_card - pool)
    return {"level": level, "set-aside": aside, "island": None}


def _upcoming(library: Library, wave: str, spirits: Places, so_far: SoFar, dice: Dice) -> Next | Over:
    last, carried = so_far.last, so_far.carried
    if last and last.outcome != "win":
        return Over([msg("Only a game that you won leads to another wave.")])
    overrides = {key: value for key, value in so_far.choices["overrides"].items() if key != SET_ASIDE.id}
    if carried["set-aside"] is not None:
        overrides[SET_ASIDE.id] = carried["set-aside"]
    choices = {**so_far.choices, "level": carried["level"], "overrides": overrides}
    fixed = ("players", "adversary", "level", "scenario", "boards", "extra_board", "thematic", "blight_card")
    if last is None:
        return Next(choices, fixed=fixed)
    players, boxes = choices["players"], choices["expansions"]
    owned = [each for each in spirits.values if not missing(library, boxes, library.spirits[str(each.value)].box)]
    new = [each for each in owned if each.value not in choices["spirits"]]
    offered = new if len(new) >= players else owned
    drawn = [each.value for each in dice.shuffled(offered)[:players]] if choices["spirits"] else []
    return Next(
        {**choices, "scenario": wave, "spirits": drawn, "aspects": []},
        picks=(replace(spirits, label=msg("New Spirits"), values=tuple(offered), most=players),),
        fixed=fixed,
        lines=tuple(_why(last, carried)),
    )


def _why(last: Played, carried: Carried) -> Iterator[Text]:
    if not last.choices["blight_card"]:
        yield msg("With no Blight card, the level stays as it was. Change it below if you like.")
    elif _side(last) == "blighted":
        yield msg("The island ended Blighted, so its Blight card is used again, Healthy side up.")
    elif carried["level"] > last.choices["level"]:
        yield msg("The island stayed Healthy, so the adversary goes up a level.")
