"""A solo table: the Boss deck as a life pile, the round, Shields and the timer."""

from dataclasses import replace
from functools import partial

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg, nmsg, sentences
from companion.engine.rules import actions, cards
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.endings import ask_result
from companion.engine.rules.lessons import teaching
from companion.engine.rules.lessons.topics import VALUE
from companion.engine.rules.play import Rules
from companion.engine.rules.rounds import Rounds, on_track
from companion.engine.setups.setup import Setup
from companion.engine.tables.parts import Counter, Face, Pile, Result, Track
from companion.engine.views.view import Proposal, View
from companion.games.edge_dawnfall import boss_cards, boss_deal, boss_naming, state
from companion.games.edge_dawnfall.boss_cards import MOST_ENDURANCE, POINTS, TIMER
from companion.games.edge_dawnfall.data import BossToken
from companion.games.edge_dawnfall.solo import Fight
from companion.games.edge_dawnfall.solo_screen import context_for, screen
from companion.games.edge_dawnfall.state import (
    BOSS,
    COUNTING,
    DEFEAT,
    DESTROYED,
    GAINS,
    PLAYER,
    READINGS,
    CardReading,
    Gain,
)

_ROUNDS = Rounds(lambda view: on_track(view.tracks["round"]), ("next",))


def make_rules(fight: Fight, setup: Setup) -> Rules:
    own: dict[str, actions.Action] = {
        "next": partial(_next, fight),
        "wound": partial(_wound, fight),
        "draw": _draw,
        "add": partial(_add, fight),
        "set": partial(_set, fight),
        "correct-card": partial(boss_naming.correct, fight),
        "clear-endurance": partial(boss_naming.clear, fight),
        "count-cards": partial(boss_naming.count_cards, fight),
        "deal-boss": partial(boss_deal.deal, fight),
        "stop-counting": partial(_stop_counting, fight),
    }
    if not fight.scenario.timer:
        own["start-points"] = _start_points
    if fight.boss.token and fight.boss.token.per_squad:
        own["lose-squad"] = partial(_lose_squad, fight)
        own["restore-squad"] = _restore_squad
    return Rules(
        open=partial(_open, fight),
        screen=partial(screen, context_for(fight, setup)),
        actions=own,
        propose=partial(_propose, fight),
        result=partial(_result, fight),
        settle=partial(_settle, fight),
        modes=("dealt",),
        tallies=("wound",),
        rounds=lambda view: _ROUNDS,
        topics=boss_cards.all_topics(fight),
    )


def _open(fight: Fight, draft: Draft) -> None:
    deck = [cards.make(draft, Face(f"card-{n}", slot.name, slot.tone)) for n, slot in enumerate(fight.deck, 1)]
    draft.put(
        Pile("boss-deck", msg("Boss deck"), tuple(deck), face_up=True, draws_to="boss-defeated"),
        Pile("boss-defeated", msg("Discarded Boss cards"), face_up=True),
        Track("round", msg("Round"), tuple(phase.name for phase in fight.solo.phases)),
        Counter("endurance", msg("Endurance"), maximum=MOST_ENDURANCE),
        Counter("crystals", msg("Crystals"), fight.crystals),
        Counter("timer", msg("Timer"), fight.timer or 0)
        if fight.scenario.timer
        else Counter("victory-points", msg("VP")),
    )
    if token := fight.boss.token:
        start = fight.scenario.shields
        for key, name in _token_counters(fight, token).items():
            draft.put(Counter(key, name, start, maximum=token.limit, supply="supply"))
        draft.put(Counter("supply", msg("Free tokens"), fight.solo.tokens - start, maximum=fight.solo.tokens))


def _token_counters(fight: Fight, token: BossToken) -> dict[str, Text]:
    """The id and name of each counter that draws on the supply."""
    if token.per_squad:
        return {
            state.squad_counter(number): msg("Squad {number}: {token}", number=number, token=token.name)
            for number in fight.squads
        }
    return {"shields": msg("Shields")} if fight.shields_a_turn else {"tokens": msg("{token} tokens", token=token.name)}


def _only_as(draft: Draft, meaning: str) -> None:
    """When a line is taken back, this action stays only if it still means the same, in whichever round it falls."""
    draft.rests_on("meaning", meaning)


def _go_to(draft: Draft, phase: int) -> None:
    draft.put(replace(draft.tracks["round"], at=phase))


def _next(fight: Fight, draft: Draft) -> None:
    """Does whatever the round needs next."""
    if state.top_card(draft) is None:
        raise NotNow(msg("The Boss deck is empty. Finish the game, or move a card back."))
    phase = draft.tracks["round"].at
    timer_unset = fight.scenario.timer and not COUNTING.of(draft)
    if state.reading(draft) is None or timer_unset:
        _only_as(draft, f"fill {state.top_card(draft)}")
        _fill(fight, draft, timer_unset)
        if phase == DEFEAT:
            _next_round(fight, draft)
    elif phase == PLAYER:
        _only_as(draft, "activate")
        _activate(fight, draft)
    elif draft.count("endurance") == 0:
        _only_as(draft, "defeat")
        _defeat(draft)
    else:
        _only_as(draft, "next-round")
        _next_round(fight, draft)


def _fill(fight: Fight, draft: Draft, timer_unset: bool) -> None:
    """Asks for the numbers that only the real components show."""
    timer = [teaching.offering(draft, TIMER, replace(TIMER.fields[0], name="timer"))] if timer_unset else []
    if state.reading(draft) is None:
        given = boss_naming.read_top(fight, draft, timer)
    else:
        given = draft.args.ask(msg("How long is the timer?"), *timer)
    if timer_unset:
        draft.set_count("timer", given["timer"])
        teaching.teach(draft, TIMER, {VALUE: given["timer"]})
        draft.say(nmsg("The timer runs for {count} round.", "The timer runs for {count} rounds.", given["timer"]))


def _endurance_changed(fight: Fight, draft: Draft, tapped: bool) -> None:
    """A counter raised by hand is in use, just as if the table had asked for it.

    Setting it before any wound or tap corrects a mistyped number. After one, it corrects the wounds.
    """
    card, left = state.top_card(draft), draft.count("endurance")
    _only_as(draft, f"endurance {card}")
    if card is None:
        return
    unread = CardReading(card=card, endurance=None, tapped=False)
    known = next((each for each in READINGS.of(draft) if each["card"] == card), unread)
    if left and not tapped and not known["tapped"]:
        state.put_reading(draft, boss_naming.mend_endurance(fight, draft, known | {"endurance": left}))
    elif left or state.reading(draft):
        state.put_reading(draft, known | {"tapped": True})


def _add(fight: Fight, draft: Draft) -> None:
    counter = actions.which_counter(draft)
    by = actions.how_many(draft)
    for squad in DESTROYED.of(draft):
        if counter.id == state.squad_counter(squad):
            # The tap may have waited on a phone, and the Squad's end has returned its token since.
            draft.say(msg("Squad {number} is destroyed, so it holds no tokens.", number=squad))
            return
    if counter.supply:
        _make_room(draft, min(-by, counter.value))
    actions.add(draft)
    if counter.id == "endurance":
        _endurance_changed(fight, draft, tapped=True)


def _make_room(draft: Draft, returned: int) -> None:
    """Players may have corrected the free tokens first, and those must not be returned twice."""
    supply = draft.counters["supply"]
    draft.set_count("supply", min(supply.value, supply.maximum - returned))


def _set(fight: Fight, draft: Draft) -> None:
    counter = actions.which_counter(draft)
    if counter.supply and (value := draft.args.optional(Field("value", "", maximum=counter.maximum))) is not None:
        _make_room(draft, counter.value - value)
    actions.set_counter(draft)
    if counter.id == "endurance":
        _endurance_changed(fight, draft, tapped=False)


def _start_points(draft: Draft) -> None:
    draft.independent = True
    field = teaching.offering(draft, POINTS, POINTS.fields[0])
    points = draft.args.ask(msg("How many Victory Points do you start with?"), field)[VALUE]
    draft.set_count("victory-points", points)
    teaching.teach(draft, POINTS, {VALUE: points})
    draft.say(msg("Victory Points start at {points}.", points=points))


def _counted(fight: Fight) -> str:
    return "timer" if fight.scenario.timer else "victory-points"


def _stop_counting(fight: Fight, draft: Draft) -> None:
    if not COUNTING.take(draft):
        raise NotNow(
            msg("The timer is not set.") if fight.scenario.timer else msg("Victory Points are not being counted.")
        )
    draft.set_count(_counted(fight), 0)
    teaching.unteach(draft, TIMER)
    draft.say(msg("The timer is cleared.") if fight.scenario.timer else msg("Victory Points are no longer counted."))


def _activate(fight: Fight, draft: Draft) -> None:
    _go_to(draft, BOSS)
    draft.say(msg("{boss} acts.", boss=fight.boss.name))
    if fight.shields_a_turn:
        shields = draft.counters["shields"]
        gained = min(fight.shields_a_turn, draft.count("supply"), shields.maximum - shields.value)
        draft.add("shields", gained)
        lap = draft.tracks["round"].lap
        GAINS.forget_from(draft, lap)
        if gained:
            GAINS.set(draft, lap, Gain(shields=gained, total=draft.count("shields")))
            draft.say(msg("Shields +{gained}, now {shields}.", gained=gained, shields=draft.count("shields")))


def _defeat(draft: Draft) -> None:
    cards.draw(draft, "boss-deck")
    _go_to(draft, DEFEAT)
    if left := len(draft.piles["boss-deck"].cards):
        draft.say(msg("The top Boss card is discarded, leaving {left}.", left=left))
    else:
        draft.say(msg("The top Boss card is discarded, leaving none."))


def _next_round(fight: Fight, draft: Draft) -> None:
    if fight.scenario.timer and draft.count("timer"):
        draft.add("timer", -1)
        left = draft.count("timer")
        draft.say(
            nmsg(
                "The VP marker moves, with {count} space to go.",
                "The VP marker moves, with {count} spaces to go.",
                left,
            )
        )
    _go_to(draft, DEFEAT)
    draft.say(msg("Round {round}.", round=draft.advance("round").lap))


def _wound(fight: Fight, draft: Draft) -> None:
    if state.reading(draft) is None:
        raise NotNow(msg("No Boss card's Endurance has been entered, so there is nothing to wound."), "wounds")
    wounds = draft.args.number("wounds", msg("How many wounds?"), 1, MOST_ENDURANCE)
    taken = min(wounds, draft.count("endurance"))
    draft.add("endurance", -taken)
    _endurance_changed(fight, draft, tapped=True)
    left = draft.count("endurance")
    draft.say(nmsg("{count} wound: Endurance is {left}.", "{count} wounds: Endurance is {left}.", wounds, left=left))
    if excess := wounds - taken:
        draft.say(nmsg("{count} excess wound is lost.", "{count} excess wounds are lost.", excess))


def _draw(draft: Draft) -> None:
    """A Boss card that goes at any other time than its Defeat Phase leaves the round where it is."""
    is_beaten = state.reading(draft) is not None and not draft.count("endurance")
    if actions.which_pile(draft).id == "boss-deck" and is_beaten and draft.tracks["round"].at != PLAYER:
        _only_as(draft, "defeat")
        _defeat(draft)
    else:
        _only_as(draft, "draw")
        actions.draw(draft)


def _lose_squad(fight: Fight, draft: Draft) -> None:
    answers = [Answer(number, msg("Squad {number}", number=number)) for number in fight.squads]
    squad = draft.args.choice("squad", msg("Which Squad lost its last model?"), answers)
    if squad in DESTROYED.of(draft):
        raise NotNow(msg("Squad {number} is destroyed already.", number=squad), "squad")
    held = draft.count(state.squad_counter(squad))
    _make_room(draft, held)
    draft.set_count(state.squad_counter(squad), 0)
    DESTROYED.set(draft, sorted([*DESTROYED.of(draft), squad]))
    draft.independent = True
    draft.say(
        nmsg(
            "Squad {number} is destroyed, and returns {count} token.",
            "Squad {number} is destroyed, and returns {count} tokens.",
            held,
            number=squad,
        )
    )


def _restore_squad(draft: Draft) -> None:
    answers = [Answer(number, msg("Squad {number}", number=number)) for number in DESTROYED.of(draft)]
    if not answers:
        raise NotNow(msg("No Squad is destroyed."), "squad")
    _bring_back(draft, draft.args.choice("squad", msg("Which Squad has a model again?"), answers))
    draft.independent = True


def _bring_back(draft: Draft, squad: int) -> None:
    DESTROYED.set(draft, [number for number in DESTROYED.of(draft) if number != squad])
    draft.say(msg("Squad {number} is back in play.", number=squad))


def _settle(fight: Fight, draft: Draft) -> None:
    """A timer or VP counter that is raised by hand is in use, and a Squad that is corrected to hold tokens is alive."""
    for squad in DESTROYED.of(draft):
        if draft.count(state.squad_counter(squad)):
            _bring_back(draft, squad)
    if draft.count(_counted(fight)) and not COUNTING.of(draft):
        COUNTING.set(draft, True)


def _propose(fight: Fight, view: View) -> Proposal | None:
    """One that is set aside comes back with the next round."""
    propose = partial(Proposal, occasion=view.tracks["round"].lap)
    survivor = msg("You win if you have a unit on the board.") if fight.scenario.timer else ""
    if view.piles["boss-deck"].count == 0:
        return propose("boss", "win", sentences(_wins(fight)["boss"], survivor))
    if len(DESTROYED.of(view)) == fight.solo.squads:
        return propose("no-units", "loss", msg("All {squads} of your Squads are destroyed.", squads=fight.solo.squads))
    if not COUNTING.of(view) or view.count(_counted(fight)):
        return None
    if fight.scenario.timer:
        return propose("timer", "win", sentences(_wins(fight)["timer"], survivor))
    loss = state.losses(fight).get("no-points")
    return propose("no-points", "loss", loss.reason) if loss else None


def _wins(fight: Fight) -> dict[str, Text]:
    return {
        "boss": msg("{boss}'s last card is discarded.", boss=fight.boss.name),
        "timer": msg("The VP marker is at the end of its track."),
    }


def _result(fight: Fight, draft: Draft, proposal: Proposal | None) -> Result:
    """A win that is confirmed no longer asks whether a unit is left."""
    result, losses = ask_result(draft, proposal), state.losses(fight)
    if result.outcome == "loss":
        answers = tuple(Answer(key, loss.label) for key, loss in losses.items())
        key = draft.args.optional(Field("reason", msg("What ended it"), "choice", answers))
        return replace(result, reason=losses[key].reason) if key else result
    if proposal and proposal.outcome == result.outcome:
        return replace(result, reason=_wins(fight)[proposal.id])
    return result
