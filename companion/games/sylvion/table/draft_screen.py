"""What a Sylvion table shows during Mobilization."""

from collections.abc import Iterator
from fractions import Fraction

from companion.engine.messages import Text, msg, percent, pmsg, sentences
from companion.engine.setups.setup import Figure
from companion.engine.views.screen import (
    Button,
    Buttons,
    Cards,
    Figures,
    Meter,
    Panel,
    Paragraph,
    Question,
    Screen,
    Shown,
)
from companion.engine.views.view import View
from companion.games.sylvion.box import Box
from companion.games.sylvion.table import draft_wording, state
from companion.games.sylvion.table.mobilization import can_recruit, picker
from companion.games.sylvion.table.panels import sheets
from companion.games.sylvion.table.screen_context import ScreenContext
from companion.games.sylvion.table.state import Move

_SKIP = Question(
    msg("Skip the rest of the draft?"), msg("The table stops counting it, and goes on."), msg("Go to the Battle")
)


def draft_screen(context: ScreenContext, view: View) -> Screen:
    box, choices = context.box, context.setup.choices
    recruiting, who, move = can_recruit(box, view), picker(choices, view), state.last_move(view)
    if not recruiting:
        primary = Button(msg("Turn an Edge"), "desert", {"ask": True} if state.doubtful_columns(box, view) else {})
        title, task = msg("Desertion"), msg("Then turn an Edge.")
    elif who:
        title, primary, task = (
            msg("{player}'s pick", player=who),
            Button(msg("{player}: take a column", player=who), "recruit"),
            msg("Then {player} taps a column.", player=who),
        )
    else:
        title, primary, task = (
            msg("Recruitment"),
            Button(msg("Take a column"), "recruit"),
            msg("Then tap a column to take it."),
        )
    if move:
        before = [draft_wording.of_move(move, who), draft_wording.of_dealing(box, move["dealt"])]
    else:
        before = [msg("Check that the counts match your columns.")]
    columns = Cards(tuple(_column(box, view, n, recruiting, move) for n in box.column_numbers))
    panels = (
        Panel("columns", msg("The columns"), (columns, Paragraph(_as_of(move), lines=1)), quiet=True),
        Panel(
            "draft", msg("The draft"), (_counts(view, choices["feats"]), _extras(view, choices["feats"])), quiet=True
        ),
        *sheets(context, view),
    )
    return Screen(
        msg("Draft turn {turn}", turn=view.tracks["draft"].lap),
        sentences(*before, task),
        primary,
        panels,
        title=title,
        alerts=tuple(_alerts(view)),
        phases=context.draft_phases,
        phase="recruit" if recruiting else "desert",
        dealt=("desertion",),
        record=(Figure(msg("Draft turn"), str(view.tracks["draft"].lap)),),
    )


def _deserter(move: Move | None) -> int | None:
    return move["column"] if move and move["kind"] in ("desert", "betrayals") else None


def _column(box: Box, view: View, n: int, recruiting: bool, move: Move | None) -> Shown:
    count, odds = view.count(f"column-{n}"), view.piles["desertion"].odds
    lone = n == state.lone_betrayals(view) and not count
    doubtful = n in state.doubtful_columns(box, view)
    button = Button(
        msg("Take column {number}", number=n),
        "recruit",
        {"column": n},
        off=not (recruiting and (count or lone or doubtful)),
    )
    risk = msg("No odds") if odds is None else msg("Risk {chance}", chance=percent(odds.get(f"column-{n}", Fraction())))
    meter = Meter(f"column-{n}", msg("Column {number}", number=n), count, box.column_limit, "cards")
    if n == _deserter(move):
        return Shown(msg("No. {number}", number=n), "red", risk, msg("Deserted"), button, "elemental", meter=meter)
    text = msg("Full") if count == box.column_limit else pmsg("a column, before its number of cards", "holds")
    return Shown(
        msg("No. {number}", number=n), "green", risk, msg("Betrayals") if lone else text, button, "tree", meter=meter
    )


def _as_of(move: Move | None) -> Text:
    if not move or not move["dealt"]:
        return msg("Risk is the chance to desert next.")
    if column := _deserter(move):
        return msg("Counts are after you clear column {column} and deal.", column=column)
    return msg("Counts are after dealing. Risk: the chance to desert.")


def _alerts(view: View) -> Iterator[Paragraph]:
    if view.piles["desertion"].count == 1:
        yield Paragraph(msg("The last Edge ends the draft."), alert=True, id="last-edge")
    elif view.count("draft-deck") == 0:
        yield Paragraph(
            msg("The draft deck is spent. An Edge that names an empty column ends the draft."),
            alert=True,
            id="draft-deck-spent",
        )


def _counts(view: View, feats: bool) -> Figures:
    left = pmsg("remaining", "left")
    return Figures(
        (
            Figure(msg("Edges"), str(view.piles["desertion"].count), left),
            Figure(msg("Draft deck"), str(view.count("draft-deck")), msg("and Betrayals") if feats else left),
            Figure(msg("Your deck"), str(state.defender_deck(view)), msg("so far")),
        )
    )


def _extras(view: View, feats: bool) -> Buttons:
    skip = Button(msg("Skip to the Battle"), "skip-draft", look="quiet", asks=_SKIP)
    if not feats:
        return Buttons((skip,))
    return Buttons((Button(msg("Add a Feat"), "take-feat", icon="gold", off=not view.piles["feats-out"].count), skip))
