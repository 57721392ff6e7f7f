"""A game's counters and tracks on its screen, as many as there is room for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.engine.messages import Text, msg, signed, with_commas, with_minus
from companion.engine.setups.setup import Figure
from companion.engine.views.screen import Block, Chip, ChipState, Dial, Dials, Gauge, Marks, Panel, adds, meter_of
from companion.engine.views.view import View
from companion.games.declarative.setup.layout import Layout, Score
from companion.games.declarative.table import state

_MOST_GAUGES, _MOST_PIPS, _MOST_CHIPS, _LONGEST_NAME, _LONGEST_PER_PLAYER = 2, 40, 10, 14, 3
# About how tall each is on a phone, in pixels. A narrow row also takes a line from the space for text.
_GAUGE, _TRACK, _DIALS, _STEPS, _NARROW = 84, 35, 80, 46, 70
_MOST_NARROW = 4


def _marks(score: Score) -> Text:
    win = "" if score.win_at is None else msg("win at {value}", value=score.win_at)
    lose = "" if score.lose_at is None or score.losers != 1 else msg("lose at {value}", value=score.lose_at)
    return with_commas((win, lose))


def _gauge(layout: Layout, score: Score, view: View) -> Gauge:
    """It is drawn up to the mark that ends the game, or from where it starts if that mark is below."""
    counter = view.counters[score.counter.id]
    marks = [mark for mark in (score.win_at, score.lose_at) if mark is not None]
    limit = max(score.counter.value, *marks) if marks else counter.maximum
    falls = score.lose_at is not None and score.lose_at < score.counter.value
    icon = layout.icon(counter.id) or ("heart" if falls else "flag" if score.win_at is not None else "token")
    drawn = counter.minimum == 0 and (limit <= _MOST_PIPS or bool(score.steps and marks))
    meter = meter_of(counter, limit if drawn else 0, icon, _marks(score))
    steps: list[tuple[Text, int]] = [(signed(by), by) for by in score.steps]
    steps = steps or [(msg("Lose 1"), -1), (msg("Gain 1"), 1)]
    return Gauge(meter, tuple(adds(label, counter.id, by) for label, by in steps), "red" if falls else "")


def _chip(score: Score, space: int, now: int) -> Chip:
    look: ChipState = "full" if space == now else "past" if space < now else ""
    if space == score.lose_at:
        return Chip(icon="loss", state=look, name=msg("Space {space}: loss", space=space))
    if space == score.win_at:
        return Chip(icon="win", state=look, name=msg("Space {space}: win", space=space))
    value = score.reading(space)
    name = msg("Space {space}: {value}", space=space, value=value)
    if space == now:
        name = msg("Space {space}, where the marker is: {value}", space=space, value=value)
    return Chip(str(value), state=look, name=name)


def track_line(layout: Layout, score: Score, view: View) -> Marks:
    """A long one shows the spaces round its marker."""
    now, last = view.count(score.counter.id), score.counter.maximum
    first = max(1, min(now - 2, last - _MOST_CHIPS + 1))
    chips = tuple(_chip(score, space, now) for space in range(first, min(last, first + _MOST_CHIPS - 1) + 1))
    return Marks(score.counter.name, chips)


def _dial(layout: Layout, score: Score, view: View) -> Dial:
    key = score.counter.id
    detail = msg("this space gives {value}", value=score.reading(view.count(key))) if score.values else _marks(score)
    quick = tuple((signed(by), by) for by in score.steps if abs(by) > 1)[:3]
    return Dial(key, detail, quick, icon=layout.icon(key), name=score.counter.name)


def dials(layout: Layout, scores: Sequence[Score], view: View) -> Dials:
    return Dials(tuple(_dial(layout, score, view) for score in scores))


def _height(scores: Sequence[Score]) -> int:
    """As dials, two abreast."""
    rows = (scores[first : first + 2] for first in range(0, len(scores), 2))
    return sum(_DIALS + (_STEPS if any(score.steps for score in row) else 0) for row in rows)


def _has_a_short_name(layout: Layout, score: Score) -> bool:
    """That of a player's own counter also has the player's number, which leaves room for very little."""
    return layout.wording.is_short(layout.name(score.entry), _LONGEST_PER_PLAYER if score.player else _LONGEST_NAME)


def _has_an_ending(score: Score) -> bool:
    return score.win_at is not None or score.lose_at is not None


def _is_driven(layout: Layout, score: Score) -> bool:
    """A track that an effect moves needs no buttons."""
    return bool(score.values) and any(effect.counter == score.entry for effect in layout.effects)


def _shown(layout: Layout, view: View) -> list[Score]:
    return [each for each in state.scores(layout, view) if each.shown is True]


def _tapped(layout: Layout, view: View) -> list[Score]:
    """Those that players change by hand, less any that only matter to cards which this setup lacks."""
    idle = layout.multipliers - {card.per for card in layout.kinds.values()}
    used = (each for each in _shown(layout, view) if each.entry not in idle or _has_an_ending(each))
    return [each for each in used if not _is_driven(layout, each)]


def _fitting(scores: Sequence[Score], room: int) -> list[Score]:
    """The players' own counters of one name stay together."""
    fitting: list[Score] = []
    for _, run in groupby(scores, lambda score: score.entry):
        if _height(more := [*fitting, *run]) <= room:
            fitting = more
    return fitting


def _first_row(tapped: Sequence[Score]) -> Sequence[Score]:
    """Two counters, or one shared counter if the players' own come next."""
    return tapped[:1] if tapped[1:] and tapped[1].player and not tapped[0].player else tapped[:2]


def _abreast(layout: Layout, tapped: Sequence[Score], room: int) -> list[Score]:
    """The players' own counters of one name, where only a narrow row of them fits under the first row.

    Each then has room for no more than an icon and its player's name.
    """
    first = _first_row(tapped)
    rest = tapped[len(first) :]
    own = [each for each in rest if each.player and each.entry == rest[0].entry]
    if not 0 < len(own) == len(layout.players) <= _MOST_NARROW or not _own_icon(layout, own[0]):
        return []
    return own if _height(first) + _NARROW <= room < _height([*first, *own]) else []


def _own_icon(layout: Layout, score: Score) -> str:
    falls = score.lose_at is not None and score.lose_at < score.counter.value
    return layout.icon(layout.design.counter_id(score.entry)) or ("heart" if falls else "")


def _narrow(layout: Layout, scores: Sequence[Score]) -> Panel:
    icon = _own_icon(layout, scores[0])
    own = zip(layout.players, scores, strict=True)
    dials = tuple(Dial(each.counter.id, icon=icon, name=each.counter.name, short=player) for player, each in own)
    return Panel("players", layout.name(scores[0].entry), (Dials(dials),), quiet=True)


def least_room(layout: Layout, view: View, room: int) -> int:
    """What the first row of counters takes, with the players' own if they fit under it."""
    tapped = _tapped(layout, view)
    return _height(tapped[:2]) + (_NARROW if _abreast(layout, tapped, room) else 0)


def counts(layout: Layout, view: View, room: int) -> tuple[list[Panel], tuple[Block, ...]]:
    """The panels that fit `room`, and the rest for a tab. What is tapped comes before what is only read."""
    tapped, scores = _tapped(layout, view), _shown(layout, view)
    if narrow := _abreast(layout, tapped, room):
        room -= _NARROW
    fitting = _fitting([each for each in tapped if each not in narrow], room)
    driven = [each for each in scores if _is_driven(layout, each) and _has_a_short_name(layout, each)]
    tracks = driven[: max(0, room - _height(fitting)) // _TRACK]
    panels = list(_tracks(layout, tracks, view))
    plain = fitting == tapped and all(_has_a_short_name(layout, each) and not each.values for each in fitting)
    if plain and len(fitting) <= min(_MOST_GAUGES, (room - _TRACK * len(tracks)) // _GAUGE):
        panels += (Panel(f"count-{n}", s.counter.name, (_gauge(layout, s, view),)) for n, s in enumerate(fitting))
    elif fitting:
        panels.append(Panel("counters", msg("Counters"), (dials(layout, fitting, view),), quiet=True))
    panels += [_narrow(layout, narrow)] if narrow else []
    rest = [each for each in scores if each not in (*fitting, *narrow, *tracks)]
    return panels, (dials(layout, rest, view),) if rest else ()


def _tracks(layout: Layout, tracks: Sequence[Score], view: View) -> Iterator[Panel]:
    if tracks:
        yield Panel("tracks", msg("Tracks"), tuple(track_line(layout, each, view) for each in tracks), quiet=True)


def record(layout: Layout, view: View) -> Iterator[Figure]:
    """For "How it ended". A counter that only sets a card's value says nothing of that."""
    for score in (each for each in state.scores(layout, view) if each.shown):
        count = view.count(score.counter.id)
        if score.values:
            detail = msg("space {space} of {total}", space=count, total=score.counter.maximum)
            yield Figure(score.counter.name, str(score.reading(count)), detail)
        elif score.entry not in layout.multipliers or _has_an_ending(score):
            yield Figure(score.counter.name, with_minus(count, "d"))
