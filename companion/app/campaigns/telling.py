"""What a campaign says at its tables: that the next game has begun, and what no longer follows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from companion.app.campaigns.beginning import GAME_NUMBER
from companion.app.campaigns.breaks import Break, breaks, title_of
from companion.app.campaigns.held import Held
from companion.app.core import Core
from companion.engine.errors import Refusal
from companion.engine.messages import Text, english, msg, sentences
from companion.engine.tables.changes import difference
from companion.engine.tables.parts import Value
from companion.engine.tables.table import Entry, Line
from companion.engine.views.screen import Paragraph, Screen
from companion.engine.views.view import View
from companion.store.tables import Stored

NOTICE = "campaign-notice"
"""The id of the value in which a table holds what its campaign has to say. The log's line has some details."""
_LONGEST_DETAILS = 120
"""A new line of the log lies over the table's header for a moment. The campaign's page has them all."""
_TAKEN_OUT = {"why": "taken-out"}


def is_in_campaign(view: View) -> bool:
    """As far as a running table knows. A first game that began as an ordinary table is not told until it must be."""
    notice = view.values.get(NOTICE)
    return notice.value != _TAKEN_OUT if notice else GAME_NUMBER in view.values


def which_game(view: View) -> Text:
    number = view.values.get(GAME_NUMBER)
    return msg("Game {number}", number=number.value) if number and is_in_campaign(view) else ""


def with_notice(screen: Screen, view: View) -> Screen:
    if NOTICE not in view.values:
        return screen
    notice = view.values[NOTICE].value
    text = sentences(_worded(notice), "" if notice == _TAKEN_OUT else msg("See More, then The campaign."))
    return replace(screen, alerts=(*screen.alerts, Paragraph(text, alert=True, id=NOTICE)))


def _worded(notice: Mapping[str, object]) -> Text:
    if isinstance(game := notice.get("game"), int):
        return title_of(game, notice["why"] == "changed")
    return msg("This game has been taken out of its campaign. It can still be played by itself.")


def _log(core: Core, stored: Stored, text: Text, values: Mapping[str, Value]) -> None:
    """It can't be undone, and makes no tap stale."""
    table = stored.table
    parts, line = replace(table.parts, values=values), Line(table.version + 1, "campaign", "", text)
    after = replace(table, parts=parts, version=line.version)
    core.tables.append(stored, after, Entry(line, difference(table.parts, parts)))


def announce(core: Core, table_id: str, number: int) -> None:
    """The game has begun whether or not the last table can be told."""
    with suppress(Refusal), core.tables.turn(table_id) as stored:
        text = msg("Game {number} of the campaign has begun.", number=number)
        _log(core, stored, text, stored.table.parts.values)


def _set_notice(core: Core, table_id: str, notice: Mapping[str, object] | None, details: Text = "") -> None:
    with core.tables.turn(table_id) as stored:
        values = dict(stored.table.parts.values)
        was = values.pop(NOTICE, None)
        if notice and not (was and was.value == notice):
            values[NOTICE] = Value(NOTICE, "What no longer follows", notice)
            _log(core, stored, sentences(_worded(notice), details), values)
        elif was and not notice:
            _log(core, stored, msg("The campaign is in order again."), values)


def _tell_of(core: Core, table_id: str, found: Break | None) -> None:
    if found is None:
        _set_notice(core, table_id, None)
        return
    lengths = accumulate(len(english(line)) for line in found.lines)
    first = [line for line, length in zip(found.lines, lengths, strict=True) if length <= _LONGEST_DETAILS]
    details = sentences(msg("It would now begin otherwise."), *first) if found.lines else ""
    _set_notice(core, table_id, {"why": "changed" if found.lines else "undone", "game": found.game}, details)


def tell(held: Held, before: Held | None = None) -> None:
    """Call it in no table's turn. The campaign's page says the same, so a table that is busy or gone is passed over.

    The two tables beside a break are told, and so is the latest, since that is where the group is looking.
    """
    with suppress(Refusal):
        found = breaks(held.course) if held.state.status == "open" else []
        for number, leg in enumerate(held.state.games, 1):
            near = [each for each in found if number in (each.game - 1, each.game, held.course.count)]
            if held.table_of(number):
                with suppress(Refusal):
                    _tell_of(held.core, leg.table, next(iter(near), None))
        for number, leg in enumerate(before.state.games if before else (), 1):
            if before and not held.state.number_of(leg.play) and before.table_of(number):
                _set_notice(held.core, leg.table, _TAKEN_OUT)
