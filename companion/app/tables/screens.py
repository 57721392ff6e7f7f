"""What every table's page has beside its game's own Screen: endings, added parts, and the way back to real cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from companion.engine.logbook import Role
from companion.engine.messages import Text, all_of, msg, nmsg, pmsg, sentences
from companion.engine.rules.actions import EXTRA
from companion.engine.setups.setup import Figure
from companion.engine.tables.parts import Outcome, Result
from companion.engine.tables.table import CORRECT_ROUND
from companion.engine.views.real_cards import rebuild
from companion.engine.views.screen import (
    Block,
    Button,
    Buttons,
    Cards,
    Dial,
    Dials,
    Figures,
    Gauge,
    Panel,
    Paragraph,
    Piles,
    Question,
    Screen,
)
from companion.engine.views.view import Proposal, View

REAL_CARDS = "real-cards"
"""The id of the panel that a phone offers when it has no connection."""

UNDRAWABLE = Screen(
    msg("Table"),
    msg(
        "The game can't make sense of the table as it stands. Nothing is lost: tap Undo, take a line back in the Log, "
        "or correct a pile or counter under More."
    ),
    None,
    (),
    title=msg("This table can't be shown"),
)
"""In place of a game's Screen, if making that fails."""

_RESULTS: dict[Outcome, Text] = {"win": msg("You won"), "loss": msg("You lost"), "draw": msg("A draw")}
_PROPOSALS: dict[Outcome, tuple[Text, Text, Text, Text]] = {
    "win": (msg("This looks like a win"), msg("Confirm the win"), msg("End the game as a win?"), msg("Record the win")),
    "loss": (
        msg("This looks like a loss"),
        msg("Confirm the loss"),
        msg("End the game as a loss?"),
        msg("Record the loss"),
    ),
    "draw": (
        msg("This looks like a draw"),
        msg("Confirm the draw"),
        msg("End the game as a draw?"),
        msg("Record the draw"),
    ),
}
_REAL_CARDS_NOTE = msg(
    "If the server can't be reached, play on with the real cards. The app can't learn what they show, "
    "so stop drawing from it. Counters go on working."
)


def completed(screen: Screen, view: View, has_rounds: bool = False, roles: Sequence[Role] = ()) -> Screen:
    """`roles` are in the order of the players' names, and say who plays which side."""
    players = {role.side: name for role, name in zip(roles, view.players, strict=False) if name}
    screen = replace(
        screen,
        panels=(*screen.panels, *_added_parts(view), *_real_cards(screen, view)),
        alerts=(*_after_correction(view), *screen.alerts),
        corrects=Button(msg("Correct the round"), CORRECT_ROUND) if has_rounds else None,
    )
    if view.result:
        return _finished(screen, view, view.result, players)
    return _proposed(screen, view.proposal, players) if view.proposal and not screen.undecided else screen


def _after_correction(view: View) -> Iterator[Paragraph]:
    if view.to_put_back:
        yield Paragraph(sentences(*view.to_put_back), alert=True, id="put-back")
    if names := view.forgotten:
        forgotten = nmsg(
            "{cards} is forgotten, in case it was the wrong card.",
            "{cards} are forgotten, in case they were the wrong cards.",
            len(names),
            cards=all_of(names),
        )
        yield Paragraph(forgotten, id="forgotten")


def _winners(ending: Proposal | Result, players: Mapping[str, str]) -> Text:
    """An earlier release's result has no sides."""
    sides = zip_longest(ending.winners, ending.sides, fillvalue="")
    return all_of(players.get(str(side)) or name for name, side in sides)


def _proposed(screen: Screen, proposal: Proposal, players: Mapping[str, str]) -> Screen:
    title, label, question, consent = _PROPOSALS[proposal.outcome]
    if winners := _winners(proposal, players):
        title = nmsg("{winners} may have won", "{winners} may have won", len(proposal.winners), winners=winners)
        question = msg("End the game as a win for {winners}?", winners=winners)
    confirm = Button(label, "finish", {"outcome": proposal.outcome}, asks=Question(question, proposal.reason, consent))
    return replace(screen, title=title, prompt=proposal.reason, primary=confirm, offers=(), waiting=())


def _finished(screen: Screen, view: View, result: Result, players: Mapping[str, str]) -> Screen:
    """A game's own panels go, as they say what to do next."""
    title = _RESULTS[result.outcome]
    if result.winners:
        title = nmsg("{winners} won", "{winners} won", len(result.winners), winners=_winners(result, players))
    figures = _counts_in_sight(screen, view) if screen.record is None else screen.record
    record = (Panel("record", msg("How it ended"), (Figures(figures),)),) if figures else ()
    return Screen(screen.headline, result.reason, None, record, title=title)


def _counts_in_sight(screen: Screen, view: View) -> tuple[Figure, ...]:
    """A counter in a folded panel may never have been used, so its value says nothing of the game."""
    blocks = (block for panel in screen.panels if not panel.folded for block in panel.blocks)
    return tuple(dict.fromkeys(figure for block in blocks for figure in _counts(block, view)))


def _counts(block: Block, view: View) -> Iterator[Figure]:
    if isinstance(block, Dials):
        counters = (view.counters[dial.counter] for dial in block.dials if not dial.off)
        yield from (Figure(counter.name, str(counter.value)) for counter in counters)
    elif isinstance(block, Gauge):
        yield Figure(block.meter.name, str(block.meter.value))
    elif isinstance(block, Cards):
        yield from (Figure(card.meter.name, str(card.meter.value)) for card in block.cards if card.meter)


def _added_parts(view: View) -> tuple[Panel, ...]:
    """The counters and piles that players added during play."""
    dials = tuple(Dial(key) for key in view.counters if key.startswith(EXTRA))
    blocks: list[Block] = [Dials(dials)] if dials else []
    for pile in view.piles.values():
        if pile.id.startswith(EXTRA) and pile.draws_to:
            draw = Button(msg("Draw from {pile}", pile=pile.name), "draw", {"pile": pile.id})
            blocks += (Piles((pile.id, pile.draws_to)), Buttons((draw,)))
    panel = Panel(
        "added",
        msg("Added at this table"),
        tuple(blocks),
        folded=True,
        tab=pmsg("tab for added piles and counters", "Added"),
        icon="plus",
        stays=True,
    )
    return (panel,) if blocks else ()


def _real_cards(screen: Screen, view: View) -> tuple[Panel, ...]:
    added = (pile.id for pile in view.piles.values() if pile.id.startswith(EXTRA) and pile.draws_to)
    steps = rebuild(view, (*screen.dealt, *added))
    if steps is None:
        return ()
    steps = replace(steps, items=(*steps.items, *screen.after_rebuild))
    return (
        Panel(
            REAL_CARDS, msg("Go on with real cards"), (Paragraph(_REAL_CARDS_NOTE), steps), folded=True, beside=False
        ),
    )
