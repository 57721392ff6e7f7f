"""The rules of a table with seats: the deal, and the actions by which players answer what an effect asks."""

from dataclasses import replace
from functools import partial

from companion.engine.errors import NotNow
from companion.engine.messages import msg
from companion.engine.rules import ballots, cards
from companion.engine.rules.actions import Action
from companion.engine.rules.draft import Draft
from companion.engine.rules.play import Rules
from companion.engine.setups.setup import Setup
from companion.engine.tables.parts import Face, Pile, Seat
from companion.games.declarative.file.seats import roles_dealt
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import choosing, endings, holding, learning, players, votes, waiting
from companion.games.declarative.seats.effects import PICKING, SeatedChain, may_wait, shows_a_secret
from companion.games.declarative.seats.screen import screen
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import state
from companion.games.declarative.table.names import with_names
from companion.games.declarative.table.rules import make_rules

_NOT_ASKED = msg("Nothing is waiting for that now.")


def seated_rules(layout: Layout, setup: Setup) -> Rules:
    usual = make_rules(layout, setup, SeatedChain)
    verbs = {effect.do for effect in layout.effects}
    own: dict[str, Action] = {"seen": _seen}
    if "set-track" in usual.actions and layout.phases:
        own["set-track"] = partial(_set_track, layout, usual.actions["set-track"])
    if layout.effects or layout.phases:
        own["next"] = partial(_next, layout, usual.actions.get("next"))
    for name, action, is_used in (
        ("choose", _choose, "choose" in verbs),
        ("vote", _vote, "vote" in verbs),
        ("pick", _pick, any(effect.do in PICKING and effect.pile for effect in layout.effects)),
        ("mark", choosing.correct_marker, any(not each.secret for each in layout.markers.values())),
    ):
        own |= {name: partial(action, layout)} if is_used else {}
    return replace(
        usual,
        open=partial(_open, layout, usual.open),
        screen=partial(screen, layout, usual.screen),
        actions={**usual.actions, **{name: partial(with_names, action) for name, action in own.items()}},
        propose=partial(endings.propose, layout, usual.propose),
        result=lambda draft, proposal: endings.result(layout, usual.result, draft, proposal),
        modes=("dealt",),
        # Sealed choices can't be played again, so an extra round is put right by Undo or by setting the round.
        rounds=lambda view: None,
    )


def _open(layout: Layout, usual: Action, draft: Draft) -> None:
    """The app deals in either mode, since nobody could name a secret card to it."""
    mode, seats = draft.table.mode, players.seats_of(layout)
    draft.table = replace(draft.table, mode="dealt")
    draft.put(*(Seat(seat, name) for seat, name in zip(seats, layout.players, strict=True)))
    draft.put(*(score.counter for score in layout.answers))
    draft.note_secret()
    usual(draft)
    for stack in layout.stacks:
        _make_hands(layout, draft, stack)
    if layout.design.roles:
        _deal_roles(layout, draft)
    SeatedChain(layout, draft).play(layout.opening)
    if layout.design.roles:
        learning.open_eyes(layout, draft)
        learning.need_not_look(draft, seats)
    draft.table = replace(draft.table, mode=mode)


def _make_hands(layout: Layout, draft: Draft, stack: Stack) -> None:
    verbs = holding.verbs_on(layout, stack)
    for seat in draft.seats.values() if verbs else ():
        name = msg("{pile}: hand of {player}", pile=stack.name, player=seat.name)
        draft.put(Pile(players.hand(stack, seat.id), name, owner=seat.id))
        if verbs & {"pass", "play"}:
            name = msg("{pile}: picked by {player}", pile=stack.name, player=seat.name)
            draft.put(Pile(players.picked(stack, seat.id), name, owner=seat.id))
    if "keep" in verbs:
        draft.put(Pile(players.unseen(stack), msg("{pile}: discarded face down", pile=stack.name)))


def _deal_roles(layout: Layout, draft: Draft) -> None:
    ids, dealt = layout.design.group_ids, roles_dealt(layout.design, layout.choices)
    faces = [Face(ids[role.name], layout.name(role.name)) for role, count in dealt for _ in range(count)]
    deck = cards.deal(draft, "roles--dealt", faces)
    for seat, card in zip(draft.seats.values(), deck, strict=False):
        draft.put(Pile(players.role_pile(seat.id), msg("Role of {player}", player=seat.name), (card,), owner=seat.id))
    if spare := tuple(deck[len(draft.seats) :]):
        draft.put(Pile(players.SPARE_ROLES, msg("Roles left over"), spare))


def _next(layout: Layout, usual: Action | None, draft: Draft) -> None:
    """It shows what has been sealed, or goes on from a choice. With nothing waiting it starts the next phase."""
    if (effect := waiting.question(layout, draft)) is None:
        if usual is None:
            raise NotNow(_NOT_ASKED)
        usual(draft)
    elif effect.do == "choose" and not waiting.CHOSEN.of(draft):
        _choose(layout, draft)
    elif due := votes.due(draft, effect):
        raise NotNow(msg("Waiting for {players}.", players=players.called(draft, due)))
    else:
        SeatedChain(layout, draft).go_on()


def _choose(layout: Layout, draft: Draft) -> None:
    """Where a secret would be shown next, that takes another tap, so that a slip can be undone first."""
    effect, *rest = waiting.at(layout, waiting.LATER.of(draft)) or [Effect("say")]
    if effect.do != "choose":
        raise NotNow(_NOT_ASKED)
    choosing.choose(layout, draft, effect)
    if shows_a_secret(rest):
        waiting.CHOSEN.set(draft, True)
    else:
        SeatedChain(layout, draft).go_on()


def _asked_of_seat(layout: Layout, draft: Draft, verbs: tuple[str, ...]) -> Effect:
    effect = waiting.question(layout, draft)
    if effect is None or effect.do not in verbs:
        raise NotNow(_NOT_ASKED)
    if draft.seat not in waiting.ASKED.of(draft):
        raise NotNow(msg("This choice is for other players.") if draft.seat else msg("Take a seat first."))
    return effect


def _vote(layout: Layout, draft: Draft) -> None:
    votes.cast(layout, draft, _asked_of_seat(layout, draft, ("vote",)))


def _pick(layout: Layout, draft: Draft) -> None:
    effect = _asked_of_seat(layout, draft, PICKING)
    if stack := layout.stack(effect.pile):
        holding.pick(layout, draft, effect, stack)
    waiting.ASKED.set(draft, left := [seat for seat in waiting.ASKED.of(draft) if seat != draft.seat])
    if not left:
        SeatedChain(layout, draft).go_on()


def _seen(draft: Draft) -> None:
    if not draft.seat or not waiting.NEWS.each(draft.seat).take(draft):
        raise NotNow(_NOT_ASKED if draft.seat else msg("Take a seat first."))
    draft.act_unrecorded("")
    draft.say(msg("Has seen what was new."))


def _set_track(layout: Layout, usual: Action, draft: Draft) -> None:
    """Whatever was waiting is called off. A phase in which players are asked something starts afresh."""
    usual(draft)
    if waiting.LATER.take(draft):
        draft.say(msg("What was waiting for players is called off."))
    ballots.call_off(draft, votes.BALLOT)
    holding.take_back_picks(layout, draft)
    for slot in (waiting.ASKED, waiting.CHOSEN):
        slot.reset(draft)
    waiting.forget_outcome(draft)
    at = draft.tracks[state.TRACK].at
    if state.has_begun(draft) and any(map(may_wait, layout.phases[at].effects)):
        state.GOES_TO.set(draft, at)
