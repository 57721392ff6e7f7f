"""Which phase of the round comes next."""

from collections.abc import Iterator

from companion.engine.rules.slots import State
from companion.games.declarative.file.table_parts import PhaseSpec
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.table.present import holds
from companion.games.declarative.table.state import GOES_TO, OVER, TRACK, has_begun


def _ahead(layout: Layout, now: State, after: tuple[int, int] | None = None) -> Iterator[tuple[int, int]]:
    """The round and the place of each phase to come, up to the next that is stopped at. Every round has one."""
    track, sent = now.tracks[TRACK], GOES_TO.of(now)
    current, start = track.lap, track.at + has_begun(now) if sent is None else sent
    if after:
        current, start = after[0], after[1] + 1
    for lap, first in ((current, start), (current + 1, 0)):
        for at, stage in list(enumerate(layout.phases))[first:]:
            if (lap == 1 or not stage.once) and holds(layout, now, stage.if_, lap=lap):
                yield lap, at
                if stage.stop:
                    return


def following(layout: Layout, now: State, after: tuple[int, int] | None = None) -> tuple[int, int]:
    """The round and the phase that the large button goes to, from this one or from the one that it comes `after`."""
    return [*_ahead(layout, now, after)][-1]


def passed_over(layout: Layout, now: State) -> list[PhaseSpec]:
    """The phases that the players go through by themselves, before the one that the large button goes to."""
    current, last = now.tracks[TRACK].lap, is_last(layout, now)
    return [layout.phases[at] for lap, at in [*_ahead(layout, now)][:-1] if lap == current or not last]


def is_last(layout: Layout, now: State) -> bool:
    """Whether play is in the last phase of the last round."""
    return now.tracks[TRACK].lap == layout.rounds and following(layout, now)[0] > layout.rounds


def rounds_are_over(layout: Layout, now: State) -> bool:
    return bool(layout.phases) and OVER.of(now) and is_last(layout, now)
