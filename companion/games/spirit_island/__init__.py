"""Spirit Island, with all six boxes and players' own Spirits and adversaries.

data/           reads the files of `scenarios/spirit-island/`, which hold the game's facts
setup/          the options, and from them a Setup: its figures, steps and pictures
roll/           the randomiser
table/          a live game: its counters, piles, actions and screen
search/         what the rules search finds: rulings, cards, and the rules of adversaries and scenarios
campaign.py     Second Wave, as it follows from the game before it
kit.py          the printed box kit
migrations.py   brings tables stored by earlier releases up to date
kinds.py        players' own Spirits and adversaries
logbook.py      what a shelf counts, with `typed_roles.py` for plays that people typed
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.game import Content, Data, Game
from companion.engine.setups.options import Choices
from companion.engine.setups.rolling import Roll
from companion.engine.setups.setup import Rule, Setup
from companion.games.spirit_island.data.library import Library
from companion.games.spirit_island.kinds import ADVERSARY, SPIRIT
from companion.games.spirit_island.setup import options
from companion.games.spirit_island.setup.choices import complete
from companion.games.spirit_island.setup.matchup import Matchup
from companion.games.spirit_island.setup.plan import plan

if TYPE_CHECKING:
    from companion.engine.campaigns.campaign import Campaign
    from companion.engine.logbook import Logbook
    from companion.engine.rules.play import Rules
    from companion.engine.setups.kit import Kit

KINDS = (SPIRIT, ADVERSARY)
"""The kinds of own content that `load` takes."""


def load(data: Data, own: Sequence[Content]) -> Game:
    library = Library(data, own)
    declared = options.options(library)

    def roll(request: Roll) -> Choices:
        from companion.games.spirit_island.roll.roll import roll_choices

        return roll_choices(library, declared, request)

    def rules(setup: Setup) -> Rules:
        from companion.games.spirit_island.table.rules import make_rules

        return make_rules(Matchup(library, setup.choices), setup)

    def rulings(choices: Choices) -> Sequence[Rule]:
        from companion.games.spirit_island.search.rulings import for_game

        return for_game(Matchup(library, choices))

    def open_logbook() -> Logbook:
        from companion.games.spirit_island.logbook import logbook

        return logbook(library, options.adversary_choices(library))

    def open_campaign() -> Campaign:
        from companion.games.spirit_island.campaign import campaign

        return campaign(library, declared)

    def kit(game: Game, boxes: Choices) -> Kit:
        from companion.games.spirit_island.kit import make_kit

        return make_kit(game, library, boxes)

    return Game(
        id="spirit-island",
        name=library.common.name,
        prefix="SP",
        blurb=library.common.blurb,
        hue=170,
        options=declared,
        complete=partial(complete, library, declared),
        plan=lambda choices: plan(Matchup(library, choices)),
        roll_choices=roll,
        rules=rules,
        open_logbook=open_logbook,
        open_campaign=open_campaign,
        kit=kit,
        seatings={count: _seating(library, count) for count in range(1, 7)},
        tour=partial(_tour, library),
        constraints=options.constraints(library),
        rulings=rulings,
        newcomer=options.NEWCOMER,
        unwished=partial(options.unwished, library),
        names=partial(options.names, library),
    )


def _seating(library: Library, players: int, box: str = "") -> Choices:
    """A player count, with the fewest boxes that allow it and include `box`."""
    enough = next(each for each in library.boxes.values() if each.most_players >= players)
    boxes = {"base", enough.id, *([box, *library.boxes[box].needs] if box else [])}
    if boxes == {"base"}:
        return {"players": players}
    return {"players": players, "expansions": [each for each in library.boxes if each in boxes]}


def _tour(library: Library, players: int) -> list[Choices]:
    """The plain game, then each scenario."""
    scenarios = ({**_seating(library, players, each.box), "scenario": each.id} for each in library.scenarios.values())
    return [_seating(library, players), *scenarios]
