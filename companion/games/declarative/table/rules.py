"""A game's table: its draws, its buttons and the phases of its round."""

from collections import Counter
from dataclasses import replace
from functools import partial

from companion.engine.content.places import filled
from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg, nmsg
from companion.engine.rules import actions
from companion.engine.rules.arguments import Answer, Ask, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.endings import ask_result, confirmed, won_by
from companion.engine.rules.play import Rules
from companion.engine.rules.rounds import Rounds
from companion.engine.setups.setup import Setup
from companion.engine.tables.parts import Outcome, Result
from companion.engine.views.screen import phase_tabs
from companion.engine.views.view import Proposal, View
from companion.games.declarative.file.shapes import ONE
from companion.games.declarative.file.table_parts import Effect, PhaseSpec
from companion.games.declarative.reading.effects import asks_which
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import card_states, handling
from companion.games.declarative.table.dealing import open_table
from companion.games.declarative.table.effects import Chain
from companion.games.declarative.table.names import named, with_names
from companion.games.declarative.table.phases import following, is_last, rounds_are_over
from companion.games.declarative.table.present import holds
from companion.games.declarative.table.screen import screen
from companion.games.declarative.table.state import (
    BEGUN,
    ENDED,
    FOLLOWED,
    GOES_TO,
    GUIDED,
    OVER,
    PAUSED,
    SKIPPED,
    SWEPT,
    TRACK,
    discards,
    drawn,
    forget_last_effects,
    has_begun,
    lap_position,
    laps,
    moment,
    round_position,
    scores,
    skips,
)


def make_rules(layout: Layout, setup: Setup, chain: type[Chain] = Chain) -> Rules:
    """`chain` carries out the effects."""
    own: dict[str, actions.Action] = {"draw": partial(_draw, layout, chain), "shuffle": _shuffle}
    if any(stack.deck.bag for stack in layout.stacks):
        own["move"] = partial(_move, layout)
    if layout.buttons:
        own["press"] = partial(_press, layout, chain)
    if layout.phases:
        own["set-track"] = _set_track
        own["next"] = partial(_next, layout, setup, chain)
    if any(stack.deck.states for stack in layout.stacks):
        own["set-state"] = partial(card_states.correct, layout)
    if _may_wait(layout):
        own["go-on"] = partial(_go_on, layout, chain)
    deals = any(stack.is_random and not stack.deck.real for stack in layout.stacks)
    return Rules(
        open=partial(open_table, layout),
        screen=partial(screen, layout, phase_tabs(setup)),
        actions={name: partial(with_names, action) for name, action in {**actions.COMMON, **own}.items()},
        propose=partial(_propose, layout, setup),
        result=partial(_ask_winner, setup) if layout.design.versus else ask_result,
        modes=("dealt", "tracked") if deals else ("dealt",),
        rounds=partial(_rounds, layout),
    )


def _rounds(layout: Layout, view: View) -> Rounds | None:
    def offer(number: int) -> Text:
        return filled(layout.round_words.should_be, number=number)

    if layout.phases:
        return Rounds(round_position, ("next",), offer)
    if stack := next((each for each in layout.stacks if laps(each) in view.counters), None):
        return Rounds(partial(lap_position, stack), ("draw",), offer, {"pile": stack.id})
    return None


def _draw(layout: Layout, chain: type[Chain], draft: Draft) -> None:
    pile = actions.which_pile(draft)
    stack = next((stack for stack in layout.stacks if stack.id == pile.id), None)
    if stack is None:
        actions.draw(draft)
        return
    _refuse_if_paused(draft)
    deck = stack.deck
    sources = (stack.id, *((drawn(stack), discards(stack)) if deck.reshuffle or deck.bag else ()))
    if not deck.if_short and not any(draft.piles[key].cards for key in sources):
        raise NotNow(msg("{pile} has no card left.", pile=pile.name), "pile")
    draft.independent = True
    chain(layout, draft, naming=False, player=stack.player).play([Effect("draw", deck.name)])


def _move(layout: Layout, draft: Draft) -> None:
    """As the common action, but a card that goes into a bag is named, since a bag's draws and odds go by name."""
    actions.move(draft)
    for key in (key for stack in layout.stacks if stack.deck.bag for key in (stack.id, drawn(stack))):
        for position in [n for n, card in enumerate(draft.piles[key].cards) if not card.seen]:
            handling.name(draft, key, position)


def _shuffle(draft: Draft) -> None:
    """As the common action, but it keeps the odds of a pile that was built in layers."""
    pile = actions.which_pile(draft)
    if pile.face_up or len(pile.cards) < 2:
        actions.shuffle(draft)
    handling.shuffle_in(draft, pile.id)
    draft.say(msg("Shuffled {pile}.", pile=pile.name))


def _may_wait(layout: Layout) -> bool:
    """Whether a choice can come after a card in one tap. That of a button's first effect can't, unless it repeats."""
    firsts = (control.effects[0] for control in layout.buttons.values() if control.effects)
    at_once = {id(each) for each in firsts if not each.who and not layout.design.players_own & {each.pile, each.into}}
    return any(asks_which(effect) and id(effect) not in at_once for effect in layout.effects)


def _refuse_if_paused(draft: Draft) -> None:
    if PAUSED.of(draft):
        raise NotNow(msg("A choice is waiting. Make it first, with the large button."))


def _is_guided(draft: Draft) -> bool:
    return bool(draft.args.optional(Field(GUIDED, msg("As the screen does it"), "flag")))


def _go_on(layout: Layout, chain: type[Chain], draft: Draft) -> None:
    if not (pause := PAUSED.of(draft)):
        raise NotNow(msg("No choice is waiting."))
    chain(layout, draft).resume(pause)
    if not draft.said:
        draft.say(msg("There was nothing to choose."))


def _press(layout: Layout, kind: type[Chain], draft: Draft) -> None:
    _refuse_if_paused(draft)
    answers = [Answer(key, layout.name(control.name)) for key, control in layout.buttons.items()]
    key = draft.args.choice("button", msg("Which button?"), answers)
    control = layout.buttons[key]
    if not holds(layout, draft, control.if_):
        raise NotNow(msg("{button} doesn't apply now.", button=layout.name(control.name)), "button")
    draft.say(msg("{button}.", button=layout.name(control.name)))
    draft.independent = True
    chain = kind(layout, draft, button=key)
    chain.counts = _is_guided(draft)
    chain.play(control.effects)


def _is_due(layout: Layout, stack: Stack, draft: Draft) -> bool:
    """Whether it is reshuffled as a round ends."""
    spent = [card for key in (drawn(stack), discards(stack)) if key != stack.id for card in draft.piles[key].cards]
    kinds = (layout.kinds.get(card.face) for card in spent if card.seen)
    return bool(spent) and (stack.deck.reshuffle == "round-end" or any(kind and kind.reshuffle for kind in kinds))


def _next(layout: Layout, setup: Setup, kind: type[Chain], draft: Draft) -> None:
    _refuse_if_paused(draft)
    chain = kind(layout, draft)
    chain.counts = is_guided = _is_guided(draft)
    if has_begun(draft) and is_last(layout, draft) and not OVER.of(draft):
        OVER.set(draft, True)
        draft.say(layout.round_words.last_is_over)
        return
    if is_guided and not has_begun(draft) and any(stack.deck.states for stack in layout.stacks):
        FOLLOWED.set(draft, True)
    stage = _start_phase(layout, draft, chain)
    while is_guided and stage.stop == "if-needed" and chain.is_quiet and not is_last(layout, draft):
        if _propose(layout, setup, draft.view()) or _would_ask(layout, draft, chain):
            break
        stage = _start_phase(layout, draft, chain)


def _would_ask(layout: Layout, draft: Draft, chain: Chain) -> bool:
    """Whether the next phase may ask something after a card that the app dealt, and so give that card away."""
    effects = layout.effects_of(layout.phases[following(layout, draft)[1]])
    real = {stack.deck.name for stack in layout.stacks if stack.deck.real}
    return chain.has_dealt and any(effect.who == ONE or effect.pile in real for effect in effects)


def _start_phase(layout: Layout, draft: Draft, chain: Chain) -> PhaseSpec:
    track, words = draft.tracks[TRACK], layout.round_words
    lap, at = following(layout, draft)
    stage = layout.phases[at]
    draft.put(replace(track, lap=lap, at=at))
    BEGUN.set(draft, True)
    GOES_TO.reset(draft)
    OVER.set(draft, False)
    draft.say(filled(words.in_phase, number=lap, phase=layout.name(stage.name)))
    due = [stack for stack in layout.stacks if lap > track.lap and _is_due(layout, stack, draft)]
    effects = layout.effects_of(stage)
    SKIPPED.reset(draft)
    if (counter := draft.counters.get(skips(layout, stage.name))) and counter.value:
        draft.set_count(counter.id, 0)
        draft.say(msg("It is skipped."))
        drawn_from = {effect.pile for effect in effects if effect.do == "draw"}
        for stack in (each for each in layout.stacks if each.deck.name in drawn_from):
            handling.clear(layout, draft, stack)
            SWEPT.each(stack.id).reset(draft)
        SKIPPED.set(draft, moment(draft))
        effects = []
    chain.play(effects, reshuffled=due)
    return stage


def _set_track(draft: Draft) -> None:
    """The players are in the phase that they name, so it has yet to end. Round 0 is before play has begun."""
    actions.set_track(draft, lowest_lap=0)
    track = draft.tracks[TRACK]
    OVER.reset(draft)
    GOES_TO.reset(draft)
    forget_last_effects(draft)
    BEGUN.set(draft, track.lap > 0)
    if track.lap == 0:
        draft.put(replace(track, at=0, lap=1))


def _propose(layout: Layout, setup: Setup, view: View) -> Proposal | None:
    """Where a loss and a win both apply, the loss is proposed. One that is set aside comes back with the next round."""
    found = []
    propose = partial(Proposal, occasion=view.tracks[TRACK].lap + OVER.of(view) if layout.phases else 0)
    at_table = scores(layout, view)
    down = Counter(each.entry for each in at_table if each.has_reached(each.lose_at, view.count(each.counter.id)))
    for score in at_table:
        key, value = score.counter.id, view.count(score.counter.id)
        reached = msg("{counter} reached {value}.", counter=score.counter.name, value=value)
        reason = score.standing(value) if score.values else reached
        rivals = setup.sides[score.player - 1 : score.player] if score.player else ()
        if score.has_reached(score.lose_at, value) and not rivals and 0 < score.losers <= down[score.entry]:
            if score.losers == 1:
                found.append(propose(f"lost-{key}", "loss", reason))
            else:
                together = _reached_by(layout.name(score.entry), value, down[score.entry])
                found.append(propose(f"lost-{layout.design.counter_id(score.entry)}", "loss", together))
        if score.has_reached(score.win_at, value):
            found.append(propose(f"won-{key}", "win", reason, rivals))
    for stack in layout.stacks:
        if stack.deck.when_empty and not view.piles[stack.id].count:
            reason = msg("{pile} has run out.", pile=stack.name)
            found.append(propose(f"empty-{stack.id}", stack.deck.when_empty, reason))
    if (ended := ENDED.of(view)) is not None:
        outcome: Outcome = "win" if layout.endings[ended][0] == "win" else "loss"
        found.append(propose(f"ended-{ended}", outcome, layout.text(layout.endings[ended][1])))
    for n, ending in enumerate(layout.applying(layout.design.endings)):
        if holds(layout, view, ending.if_):
            found.append(propose(f"ending-{n}", ending.outcome or "win", layout.live(ending.text, view.counters)))
    if layout.design.after_last_round and rounds_are_over(layout, view):
        found.append(propose("last-round", layout.design.after_last_round, layout.round_words.last_is_over))
    return named(min(found, key=lambda proposal: proposal.outcome != "loss", default=None), view.players)


def _reached_by(counter: Text, value: int, players: int) -> Text:
    return nmsg(
        "{counter} reached {value} for {count} player.",
        "{counter} reached {value} for {count} players.",
        players,
        counter=counter,
        value=value,
    )


def _ask_winner(setup: Setup, draft: Draft, proposal: Proposal | None) -> Result:
    outcomes = tuple(Answer(word, word) for word in ("win", "loss", "draw"))
    outcome = draft.args.optional(Field("outcome", msg("Outcome"), "choice", outcomes))
    sides = {side.id: side for side in named(setup.sides, draft.table.players)}
    answers = (
        *(Answer(side.id, side.name) for side in setup.sides),
        Answer("draw", msg("A draw")),
        Answer("loss", msg("Nobody")),
    )
    field = Field("winner", msg("Who won?"), "choice", answers)
    score = draft.args.optional(Field("score", msg("Score"), minimum=-9999, maximum=9999))
    winner = draft.args.optional(field)
    if winner is None and proposal and proposal.outcome == outcome and (proposal.winners or outcome == "loss"):
        return confirmed(proposal, score)
    winner = winner or (outcome if outcome in ("loss", "draw") else None)
    if winner is None:
        raise Ask(field.label, [named(field, draft.table.players)])
    return won_by(sides[winner], score=score) if winner in sides else Result(winner, score=score)
