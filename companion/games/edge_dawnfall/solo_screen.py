"""What a solo table shows. The top Boss card is the screen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.engine.messages import labelled, msg, nmsg, pmsg, sentences, with_dots
from companion.engine.rules.lessons import named_cards
from companion.engine.rules.lessons.topics import NAME
from companion.engine.setups.setup import Figure, Setup
from companion.engine.views.screen import (
    Button,
    Buttons,
    Cards,
    Dial,
    Dials,
    Gauge,
    Item,
    Panel,
    Paragraph,
    Piles,
    Question,
    Screen,
    Shift,
    Shown,
    Steps,
    adds,
    meter_of,
)
from companion.engine.views.view import View
from companion.games.edge_dawnfall import boss_cards, state
from companion.games.edge_dawnfall.data import BossToken
from companion.games.edge_dawnfall.solo import Fight
from companion.games.edge_dawnfall.solo_round import Stage, actions_showing, boss_turn, stage_now, stages_of, what_now
from companion.games.edge_dawnfall.state import COUNTING, DEALT, DESTROYED, squad_counter


@dataclass(frozen=True)
class SoloContext:
    """What every screen of one setup is drawn from."""

    fight: Fight
    stages: Mapping[str, Stage]
    losses: Panel


def context_for(fight: Fight, setup: Setup) -> SoloContext:
    return SoloContext(fight, stages_of(fight, setup), _losses(fight))


def screen(context: SoloContext, view: View) -> Screen:
    fight, stage = context.fight, stage_now(context.stages, view)
    panels = [Panel("boss", fight.boss.name, (Cards((_top_card(fight, view),)), _wounds(view)), quiet=True)]
    if gauges := tuple(_gauges(fight, view)):
        panels.append(Panel("clocks", msg("Counted for you"), gauges))
    if (token := fight.boss.token) and token.per_squad:
        panels += (_squad_cards(fight, token, view), _squads(fight, view))
    panels += (_pools(fight, view), context.losses, _deck(fight, view), _checklist(fight, stage, view))
    dealt = (state.COVERED,) if DEALT.of(view) else ()
    return replace(what_now(fight, stage, view), panels=tuple(panels), dealt=dealt, record=tuple(_record(fight, view)))


def _record(fight: Fight, view: View) -> Iterator[Figure]:
    """Only what was counted here."""
    cards, left = len(fight.deck), view.piles["boss-deck"].count
    yield Figure(msg("Boss cards discarded"), str(max(0, cards - left)), msg("of {total}", total=cards))
    if state.reading(view):
        yield Figure(msg("Endurance left"), str(view.count("endurance")), msg("on the top card"))
    if fight.shields_a_turn:
        yield Figure(msg("Shields"), str(view.count("shields")))
    if lost := len(DESTROYED.of(view)):
        yield Figure(msg("Squads lost"), str(lost), msg("of {total}", total=fight.solo.squads))
    if COUNTING.of(view) and fight.scenario.timer:
        yield Figure(msg("Timer"), str(view.count("timer")), msg("to go"))
    elif COUNTING.of(view):
        yield Figure(msg("VP"), str(view.count("victory-points")))


def _top_card(fight: Fight, view: View) -> Shown:
    deck, reading = view.piles["boss-deck"], state.reading(view)
    opens = Button(msg("The Boss deck"), opens="deck")
    if not deck.count:
        return Shown("", text=msg("No Boss card is left"), button=opens)
    facts = [msg("Card {number} of {cards}", number=len(fight.deck) - deck.count + 1, cards=len(fight.deck))]
    named = boss_cards.card_of(fight, view, reading)
    if named and "attributes" in named:
        facts.append(named["attributes"])
    if fight.shields_a_turn and (shields := view.count("shields")):
        facts.append(
            msg("+{shields} DEF and INI", shields=shields)
            if fight.scenario.shields_add_initiative
            else msg("+{shields} DEF", shields=shields)
        )
    card = Shown(named[NAME] if named else fight.boss.name, text=with_dots(*facts), button=opens, icon=fight.boss.id)
    if reading is None:
        return replace(card, back=True)
    printed = reading["endurance"] or 0
    meter = meter_of(view.counters["endurance"], printed, "heart", msg("of {total}", total=printed) if printed else "")
    return replace(card, meter=meter, uid=deck.uids[0])


def _wounds(view: View) -> Buttons:
    off = state.reading(view) is None or view.count("endurance") == 0
    taps = (
        Button(
            nmsg("{count} wound", "{count} wounds", n), "wound", {"wounds": n}, off=off, shift=Shift("endurance", -n)
        )
        for n in (1, 2, 3, 4)
    )
    return Buttons(tuple(taps))


def _gauges(fight: Fight, view: View) -> Iterator[Gauge]:
    # Shields that start with every token never change, and the card says what they add.
    if fight.shields_a_turn and fight.scenario.shields < fight.solo.tokens:
        shields = view.counters["shields"]
        yield Gauge(meter_of(shields, shields.maximum, "shield"))
    if fight.scenario.timer:
        timer = view.counters["timer"]
        whole = timer.value + view.tracks["round"].lap - 1
        counting = COUNTING.of(view)
        yield Gauge(
            meter_of(timer, whole if counting else 0, "hourglass", msg("to go") if counting else msg("not set"))
        )


def _squad_cards(fight: Fight, token: BossToken, view: View) -> Panel:
    cards = []
    for number in fight.squads:
        counter, destroyed = view.counters[squad_counter(number)], number in DESTROYED.of(view)
        full = counter.value == counter.maximum or view.count("supply") == 0
        give = adds(msg("{counter} +1", counter=counter.name), counter.id, 1, off=destroyed or full)
        card = Shown(
            msg("Squad {number}", number=number),
            "blue",
            text=msg("+ {token}", token=token.name),
            button=give,
            icon="squad",
        )
        if destroyed:
            card = replace(card, text=pmsg("a destroyed Squad", "Lost"), state="past")
        elif state.is_pacified(fight, view, number):
            card = replace(card, tone="red", text=msg("No attack"))
        cards.append(card if destroyed else replace(card, meter=meter_of(counter)))
    return Panel(
        "squad-cards",
        msg("Tap a Squad to give it a {token} token", token=token.name),
        (Cards(tuple(cards), "small"),),
        quiet=True,
    )


def _squads(fight: Fight, view: View) -> Panel:
    destroyed = DESTROYED.of(view)
    dials = tuple(Dial(squad_counter(number), off=number in destroyed) for number in fight.squads)
    fates = tuple(
        Button(msg("Return Squad {number}", number=number), "restore-squad", {"squad": number}, look="quiet")
        if number in destroyed
        else Button(msg("Lose Squad {number}", number=number), "lose-squad", {"squad": number})
        for number in fight.squads
    )
    title = msg("Squads: {free} of {tokens} tokens free", free=view.count("supply"), tokens=fight.solo.tokens)
    blocks = (Buttons(fates), Dials(dials))
    return Panel("squads", title, blocks, folded=True, tab=msg("Squads"), icon="squad", stays=True)


def _pools(fight: Fight, view: View) -> Panel:
    dials, token = [Dial("crystals", icon="crystal")], fight.boss.token
    if not fight.scenario.timer:
        dials.append(Dial("victory-points", icon="flag"))
    if token and "tokens" in view.counters:
        dials.append(Dial("tokens", msg("of {total}", total=token.limit), icon="token"))
    counting = COUNTING.of(view)
    start = Button(msg("Enter starting VP"), "start-points", off=counting)
    points = Buttons((start, Button(msg("Stop counting VP"), "stop-counting", look="quiet", off=not counting)))
    blocks = (Dials(tuple(dials)),) if fight.scenario.timer else (Dials(tuple(dials)), points)
    return Panel(
        "pools", msg("Pools, if you count them here"), blocks, folded=True, tab=msg("Pools"), icon="crystal", stays=True
    )


def _losses(fight: Fight) -> Panel:
    """The ways to lose that only the player can see."""
    buttons = tuple(
        Button(
            loss.label,
            "finish",
            {"outcome": "loss", "reason": key},
            asks=Question(msg("End the game as a loss?"), loss.reason, msg("Record the loss")),
        )
        for key, loss in state.losses(fight).items()
    )
    # Beside five Squads, a tablet has no room for it.
    beside = not (fight.boss.token and fight.boss.token.per_squad)
    return Panel(
        "losses", msg("Record a loss"), (Buttons(buttons),), folded=True, tab=msg("Lost?"), icon="loss", beside=beside
    )


def _deck(fight: Fight, view: View) -> Panel:
    unread = state.reading(view) is None
    again = [
        Button(msg("Name or correct this card"), "correct-card", off=unread),
        Button(msg("Clear this card's Endurance"), "clear-endurance", off=unread),
        Button(msg("Count its cards"), "count-cards"),
        # Its refusal says what is still to be taught.
        Button(msg("Let the app deal"), "deal-boss", off=bool(DEALT.of(view) or state.READINGS.of(view))),
    ]
    if fight.scenario.timer:
        again.append(Button(msg("Clear the timer"), "stop-counting", off=not COUNTING.of(view)))
    dial = Dial("endurance", msg("on the top card"), icon="heart", off=unread)
    chances = named_cards.in_words(boss_cards.chances(fight, view, state.next_place(view)))
    showing = sentences(*(labelled(rule.title, rule.text) for rule in actions_showing(fight, view)))
    blocks = (
        Piles(("boss-deck", "boss-defeated")),
        Dials((dial,)),
        Buttons(tuple(again), columns=2),
        Paragraph(chances or boss_cards.why_no_odds(fight, view), lead=msg("Next card")),
        Paragraph(showing),
    )
    return Panel("deck", msg("The Boss deck"), blocks, folded=True, beside=False, stays=True)


def _checklist(fight: Fight, stage: Stage, view: View) -> Panel:
    items = tuple(Item(rule.title, (rule.text,)) for rule in boss_turn(fight, stage, view))
    steps = Steps(items, f"boss-{view.tracks['round'].lap}")
    return Panel("turn", msg("Tick off the Boss's turn"), (steps,), folded=True, icon="log", beside=False)
