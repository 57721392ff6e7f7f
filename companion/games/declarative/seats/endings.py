"""Endings that name a side, a role or several players, and the showing of every role once the game is over."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.engine.errors import Invalid
from companion.engine.messages import labelled, msg
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.endings import Propose, confirmed, won_by
from companion.engine.rules.slots import State
from companion.engine.setups.setup import Side
from companion.engine.tables.parts import Result
from companion.engine.views.view import Proposal, View
from companion.games.declarative.file.seats import EVERYONE, roles_dealt
from companion.games.declarative.file.shapes import Names, texts_in
from companion.games.declarative.seats import choosing, players, waiting
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.table.names import named
from companion.games.declarative.table.present import holds
from companion.games.declarative.table.state import TRACK

_SOME = "players"


def _victors(layout: Layout, state: State, names: Names) -> tuple[Side, ...]:
    """A side or a role is named as such, since who has it is still a secret."""
    markers, ids = {each.name for each in layout.design.markers}, layout.design.group_ids
    public = tuple(name for name in texts_in(names) if name in markers or name == EVERYONE)
    return (
        *(Side(ids[name], layout.name(name)) for name in texts_in(names) if name not in public),
        *(Side(seat, state.seats[seat].name) for seat in players.picked_out(layout, state, public)),
    )


def _proposals(layout: Layout, view: View) -> Iterator[Proposal]:
    lap = view.tracks[TRACK].lap if TRACK in view.tracks else 0
    won = waiting.WON.of(view)
    for effect in waiting.at(layout, [] if won is None else [won]):
        reason = layout.live(effect.text, view.counters)
        yield Proposal(f"named-{won}", "win", reason, _victors(layout, view, effect.winners), lap)
    for number, ending in enumerate(layout.applying(layout.design.endings)):
        if ending.winners and holds(layout, view, ending.if_):
            reason = layout.live(ending.text, view.counters)
            yield Proposal(f"ending-{number}", "win", reason, _victors(layout, view, ending.winners), lap)


def propose(layout: Layout, otherwise: Propose, view: View) -> Proposal | None:
    return named(next(_proposals(layout, view), None), view.players) or otherwise(view)


def result(
    layout: Layout, otherwise: Callable[[Draft, Proposal | None], Result], draft: Draft, proposal: Proposal | None
) -> Result:
    """With every player's role."""
    try:
        found = _ask_winners(layout, draft, proposal) if layout.design.versus else otherwise(draft, proposal)
    except Ask as ask:
        raise Ask(ask.title, named(ask.fields, draft.table.players), ask.notes) from None
    seats, ids = players.seats_of(layout), layout.design.group_ids
    roles = [players.role_of(layout, draft, seat) for seat in seats]
    if not any(roles):
        return found
    lines = (
        labelled(draft.seats[s].name, layout.name(role.name)) for s, role in zip(seats, roles, strict=True) if role
    )
    shown = tuple(ids[role.name] if role else "" for role in roles)
    return replace(found, lines=named(tuple(lines), draft.table.players), roles=shown)


def _ask_winners(layout: Layout, draft: Draft, proposal: Proposal | None) -> Result:
    outcomes = tuple(Answer(word, word) for word in ("win", "loss", "draw"))
    outcome = draft.args.optional(Field("outcome", msg("Outcome"), "choice", outcomes))
    score = draft.args.optional(Field("score", msg("Score"), minimum=-9999, maximum=9999))
    dealt = {role.side for role, _ in roles_dealt(layout.design, layout.choices)}
    sides = _victors(layout, draft, tuple(side.name for side in layout.design.sides if side.name in dealt))
    seats = _victors(layout, draft, EVERYONE) if not sides else ()
    rivals = {side.id: side for side in named((*sides, *seats), draft.table.players)}
    answers = (
        *(Answer(side.id, side.name) for side in rivals.values()),
        Answer(_SOME, msg("Some of the players")),
        Answer("draw", msg("A draw")),
        Answer("loss", msg("Nobody")),
    )
    field = Field("winner", msg("Who won?"), "choice", answers)
    winner = draft.args.optional(field)
    if winner is None and proposal and proposal.outcome == outcome and (proposal.winners or outcome == "loss"):
        return confirmed(proposal, score)
    winner = winner or (outcome if outcome in ("loss", "draw") else None)
    if winner is None:
        warning = msg("Ending the game shows every role, and Undo can't make them secret again.")
        raise Ask(field.label, [field], {warning: ()} if layout.design.roles else None)
    if winner == _SOME:
        if not (ticked := choosing.ticked(draft, field.label, players.seats_of(layout))):
            raise Invalid(msg("Tick at least one winner."), "winner")
        return won_by(*named([Side(seat, draft.seats[seat].name) for seat in ticked], draft.table.players), score=score)
    return won_by(rivals[winner], score=score) if winner in rivals else Result(winner, score=score)
