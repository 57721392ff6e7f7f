"""What a Kingdom Rush table shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from companion.engine.messages import Text, in_order, labelled, msg, nmsg, pmsg, sentences
from companion.engine.setups.setup import Figure, Rule, Setup
from companion.engine.views.screen import (
    Block,
    Button,
    Buttons,
    Chip,
    Dial,
    Dials,
    Figures,
    Gauge,
    Marks,
    Panel,
    Paragraph,
    PhaseTab,
    Piles,
    Screen,
    adds,
    meter_of,
    phase_tabs,
    rules_in,
)
from companion.engine.views.view import CardView, View
from companion.games.kingdom_rush import boss_cards, boss_screen, state
from companion.games.kingdom_rush.boss_cards import BossCards
from companion.games.kingdom_rush.heroes import heroes_of
from companion.games.kingdom_rush.hordes import Horde
from companion.games.kingdom_rush.scenario import Boss, Scenario
from companion.games.kingdom_rush.timeline import timeline

_PHASES = {
    "play": pmsg("phase", "Play"),
    "destroy": pmsg("phase", "Destroy"),
    "advance": pmsg("phase", "Advance"),
    "pick-up": pmsg("phase", "Pick up"),
    "spend": pmsg("phase", "Spend"),
}


@dataclass(frozen=True)
class ScreenSource:
    """What every screen of one setup is drawn from."""

    scenario: Scenario
    setup: Setup
    piles: Sequence[Sequence[Horde]]
    phases: tuple[PhaseTab, ...]
    cards: BossCards | None
    """With a boss."""


def screen_source(scenario: Scenario, setup: Setup) -> ScreenSource:
    piles = scenario.spawn_piles(setup.choices["iron_challenge"])
    cards = boss_cards.cards_of(scenario.boss, setup.choices["scenario"]) if scenario.boss else None
    return ScreenSource(scenario, setup, piles, phase_tabs(setup, _PHASES), cards)


def screen(source: ScreenSource, view: View) -> Screen:
    scenario, now = source.scenario, view.count("round")
    waves = timeline(scenario, source.piles, view)
    rounds, boss = len(waves.columns), scenario.boss
    panels = (
        Panel("waves", msg("The waves"), (waves,)),
        *_kingdom(scenario, view),
        *([_boss(boss, source.setup, view)] if boss else []),
        Panel("treasury", msg("Gems and gold"), (_TREASURY,), folded=True, tab=msg("Treasury"), icon="gem", stays=True),
        _piles(source, view),
    )
    headline = (
        msg("Round {round} of {rounds}", round=now, rounds=rounds)
        if now
        else nmsg("{count} round to play", "{count} rounds to play", rounds)
    )
    shown = Screen(headline, "", _next_step(boss, view, rounds), panels, phases=source.phases)
    life, odds = tuple[Paragraph, ...](), tuple[Rule, ...]()
    if cards := source.cards:
        life, odds = tuple(boss_screen.life_alert(cards, view)), boss_screen.next_card(cards, view)
        dealt = (state.ACTIONS,) if boss_cards.is_dealt(view) else ()
        shown = replace(shown, offers=boss_screen.offers(cards, view), dealt=dealt)
    arrived = _arrived(view)
    late = [each for each in arrived if each.uid in state.late_cards(view)]
    extra = (Paragraph(_to_place(late), alert=True, id="late-cards"),) if late else ()
    if not now:
        prompt: Text = msg("Every wave to come is below. Spawn when the map is laid out.")
        return replace(shown, title=msg("Plan ahead"), prompt=prompt, alerts=(*life, *extra, *_events(late)))
    if boss and (turn := state.activation(view)):
        # An Event that sets a task stays in view all round. The others that came before his turn are done with.
        events = _events(arrived if state.DEMANDS.at(view, now) else late)
        alerts, steps = (*life, *extra, *events, *_turn_alerts(source, turn, view)), sentences(*boss.activation)
        return replace(shown, title=msg("{boss} acts", boss=boss.name), prompt=steps, alerts=alerts, phase="advance")
    title = msg("Place the new cards") if arrived else msg("Play the round")
    prompt, alerts = _to_place(arrived) or msg("Nothing has spawned in it."), (*life, *_events(arrived))
    rules = (*rules_in(source.phases, "spawn"), *odds)
    return replace(shown, title=title, prompt=prompt, alerts=alerts, phase="spawn", rules=rules)


def _next_step(boss: Boss | None, view: View, rounds: int) -> Button:
    now = view.count("round")
    if view.set_aside and state.has_run_out(view):
        return Button(msg("End the game"), "reconsider")
    if boss and now and not state.activation(view):
        return Button(msg("{boss} acts", boss=boss.name), "activate")
    if view.set_aside and view.set_aside.id == "goal":
        return Button(msg("End the round"), "reconsider")
    return Button(msg("Spawn round {round}", round=now + 1) if now < rounds else msg("End the last round"), "spawn")


class _Arrival(NamedTuple):
    pile: Text
    uid: int
    card: CardView


def _arrived(view: View) -> list[_Arrival]:
    """This round's cards, by pile and then in the order drawn."""
    lying = {view.piles[key].name: view.piles[key.replace("spawn", "arrived")] for key in state.spawn_piles(view)}
    return [_Arrival(name, pile.uids[card.position], card) for name, pile in lying.items() for card in pile.cards[::-1]]


def _to_place(arrivals: Sequence[_Arrival]) -> Text:
    lines = (
        msg("{pile}: {cards}.", pile=pile, cards=in_order(each.card.name for each in group))
        for pile, group in groupby(arrivals, key=lambda each: each.pile)
    )
    return sentences(*lines)


def _events(arrivals: Sequence[_Arrival]) -> list[Paragraph]:
    cards = (each.card for each in arrivals)
    return [Paragraph(labelled(card.name, card.text), alert=True, id=card.id) for card in cards if card.text]


def token_penalty(scenario: Scenario, setup: Setup, view: View) -> Text:
    iron = scenario.iron_challenge if setup.choices["iron_challenge"] else None
    return iron.same_holder if iron and state.kept_token(view) else ""


def _turn_alerts(source: ScreenSource, turn: state.Turn, view: View) -> Iterator[Paragraph]:
    if penalty := token_penalty(source.scenario, source.setup, view):
        yield Paragraph(penalty, alert=True, id="same-holder")
    if turn["reshuffled"] and not boss_cards.is_dealt(view):
        text = msg("The Action deck was empty: shuffle the discards before you draw.")
        yield Paragraph(text, alert=True, id="reshuffle")
    if source.cards:
        yield from boss_screen.drawn_card(source.cards, view)


def _kingdom(scenario: Scenario, view: View) -> Iterator[Panel]:
    taps = (adds(msg("Regain 1"), "hearts", 1, look="quiet"), adds(msg("Lose a heart"), "hearts", -1))
    hearts = meter_of(view.counters["hearts"], scenario.hearts, "heart")
    yield Panel("kingdom", msg("The kingdom"), (Gauge(hearts, taps, "red"),))
    if goal := scenario.goal:
        meter = meter_of(view.counters["goal"], goal.count, "flag", msg("of {total}", total=goal.count))
        taps = (adds(msg("One fewer"), "goal", -1, look="quiet"), adds(msg("One more"), "goal", 1))
        yield Panel("goal", msg("The goal"), (Gauge(meter, taps, "green"),))


def _boss(boss: Boss, setup: Setup, view: View) -> Panel:
    life = view.piles["boss-life"]
    top, left = life.cards[0].id if life.cards else "", {card.id for card in life.cards}
    chips = tuple(
        Chip(str(n), state="full" if f"life-{n}" == top else "" if f"life-{n}" in left else "past")
        for n in range(1, boss.life_cards + 1)
    )
    label = msg("Defeat {card}", card=life.cards[0].name) if life.cards else msg("Defeat a card")
    blocks: list[Block] = [Marks(boss.name, chips, Button(label, "draw", {"pile": "boss-life"}, off=not life.count))]
    if boss.token:
        # Until he has acted, a tap on a hero is his turn. After that it corrects the choice.
        action = "activate" if view.count("round") and not state.activation(view) else "give-token"
        holder = state.holders(view)[-1:]
        buttons = (
            Button(hero.label, action, {"hero": hero.id}, look="chosen" if hero.id in holder else "")
            for hero in heroes_of(setup.choices, view.players)
        )
        blocks.append(Buttons(tuple(buttons), boss.token, "storm"))
    return Panel("boss", boss.name, tuple(blocks))


_TREASURY = Dials((Dial("gems", icon="gem"), Dial("gold", icon="coin")))


def _piles(source: ScreenSource, view: View) -> Panel:
    keys = state.spawn_piles(view)
    draws = (Button(view.piles[key].name, "draw", {"pile": key}, off=not view.piles[key].count) for key in keys)
    others = [Button(msg("Spawn the next round now"), "spawn", off=state.has_run_out(view))]
    blocks: list[Block] = [Piles(tuple(keys)), Buttons(tuple(draws), msg("Draw one more from"))]
    if boss := source.scenario.boss:
        deck, discard = view.piles["boss-actions"], view.piles["boss-discard"]
        blocks.append(
            Figures((Figure(msg("Action cards left"), str(deck.count)), Figure(msg("Discarded"), str(discard.count))))
        )
        others += [Button(msg("Correct who has the {token}", token=boss.token), "give-token")] if boss.token else []
    blocks += (Buttons(tuple(others)), *(boss_screen.corrections(source.cards, view) if source.cards else ()))
    return Panel("piles", msg("The piles"), tuple(blocks), folded=True, tab=msg("Piles"))
