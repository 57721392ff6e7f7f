"""A Kingdom Rush table: the Spawn piles, the treasury and the boss, tracked beside the real cards."""

from functools import partial

from companion.engine.errors import NotNow
from companion.engine.messages import Text, in_order, msg, sentences
from companion.engine.rules import actions, cards
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.rules.play import Rules
from companion.engine.rules.rounds import Position, Rounds
from companion.engine.setups.setup import Setup
from companion.engine.tables.parts import Counter, Face, Pile
from companion.engine.views.view import Proposal, View
from companion.games.kingdom_rush import boss_cards, boss_naming, state
from companion.games.kingdom_rush.boss_cards import ACTION, BossCards
from companion.games.kingdom_rush.heroes import heroes_of
from companion.games.kingdom_rush.scenario import Boss, Scenario, pile_name
from companion.games.kingdom_rush.screen import screen, screen_source, token_penalty
from companion.games.kingdom_rush.setup import ACTION_CARD, ACTION_DECK, GEMS, GOLD, HEARTS, LIFE_PILE, life_card
from companion.games.kingdom_rush.state import DEFEATED, DEMANDS, DISCARD, ENDED, LATE, TURNS, SpawnDemand, Turn

_UNWRITTEN_EVENT = msg("Read this Event in your rulebook now.")
_RUN_OUT = msg("Every Spawn pile has run out.")
_TURNS_KEPT = 8
_ROUNDS = Rounds(lambda view: Position(view.count("round")), ("spawn",))
_NOBODY = Answer("none", msg("Nobody yet"))


def make_rules(scenario: Scenario, setup: Setup) -> Rules:
    own: dict[str, actions.Action] = {"spawn": partial(_spawn, scenario), "draw": partial(_draw, scenario), "set": _set}
    source = screen_source(scenario, setup)
    if known := source.cards:
        own |= {
            "activate": partial(_activate, scenario, known, setup),
            "give-token": partial(_give_token, scenario, known.boss, setup),
            "name-action": partial(boss_naming.name_action, known),
            "describe-action": partial(boss_naming.describe_action, known),
            "describe-life": partial(boss_naming.describe_life, known),
            "deal-actions": partial(boss_naming.deal_actions, known),
        }
    return Rules(
        open=partial(_open, scenario, setup),
        screen=partial(screen, source),
        actions=own,
        propose=partial(_propose, scenario),
        modes=("dealt",),
        rounds=lambda view: _ROUNDS,
        topics=source.cards.topics if source.cards else (),
    )


def _open(scenario: Scenario, setup: Setup, draft: Draft) -> None:
    draft.put(
        Counter("hearts", HEARTS, scenario.hearts),
        Counter("gems", GEMS, scenario.gems),
        Counter("gold", GOLD, scenario.gold),
        Counter("round", msg("Round")),
    )
    if scenario.goal:
        draft.put(Counter("goal", scenario.goal.name, maximum=scenario.goal.count))
    for n, hordes in enumerate(scenario.spawn_piles(setup.choices["iron_challenge"]), 1):
        pile = []
        for horde in hordes:
            event = scenario.event(horde.id)
            text = event.text if event else _UNWRITTEN_EVENT if horde.event else ""
            # The order by type is printed in the rulebook, so it is the card's back. An Event's text is not.
            back = Face(f"back-{horde.id}", horde.name, horde.tone)
            pile.append(cards.make(draft, Face(horde.id, horde.name, horde.tone, text), back, seen=False))
        draft.put(Pile(f"spawn-{n}", pile_name(n), tuple(pile), draws_to=f"arrived-{n}"))
        draft.put(Pile(f"arrived-{n}", msg("Pile {number}, this round", number=n), face_up=True))
    draft.put(Pile("earlier", msg("Earlier rounds"), face_up=True))
    if scenario.boss:
        _open_boss(scenario.boss, draft)


def _open_boss(boss: Boss, draft: Draft) -> None:
    life = [cards.make(draft, Face(f"life-{n}", life_card(n), "purple")) for n in range(1, boss.life_cards + 1)]
    back = Face("back-action", ACTION_CARD, "grey")
    deck = cards.deal(draft, "actions", [Face("action", ACTION_CARD, "grey")] * boss.action_cards, back)
    discard = [cards.make(draft, Face("heart", boss.discarded_action, "red"), back)] if boss.discarded_action else []
    draft.put(
        Pile("boss-life", LIFE_PILE, tuple(life), face_up=True, draws_to="boss-defeated"),
        Pile("boss-defeated", msg("Defeated Life cards"), face_up=True),
        Pile(
            "boss-actions",
            ACTION_DECK,
            tuple(deck),
            naming="optional",
            draws_to="boss-discard",
            refills_from="boss-discard",
            odds=True,
        ),
        Pile("boss-discard", msg("Action discards"), tuple(discard), face_up=True, naming="optional"),
    )


def _spawn(scenario: Scenario, draft: Draft) -> None:
    draft.independent = True
    view, now = draft.view(), draft.count("round")
    if not any(view.piles[key].count for key in state.spawn_piles(view)):
        if state.has_run_out(view):
            raise NotNow(_RUN_OUT, "pile")
        ENDED.set(draft, now)
        draft.say(_RUN_OUT)
        return
    if scenario.boss:
        TURNS.set(draft, now, state.turns_now(view) or None)
    for notes in (TURNS, DEFEATED, DEMANDS, LATE):
        notes.forget_from(draft, now + 1)
    ENDED.reset(draft)
    draft.add("round", 1)
    draft.say(msg("Round {round}.", round=now + 1))
    for n in range(1, len(scenario.piles) + 1):
        cards.move_all(draft, f"arrived-{n}", "earlier")
        if draft.piles[f"spawn-{n}"].cards:
            _spawn_from(scenario, draft, f"spawn-{n}")


def _spawn_from(scenario: Scenario, draft: Draft, pile_id: str) -> None:
    faces = []
    ENDED.reset(draft)
    while True:
        card = cards.draw(draft, pile_id)
        faces.append(draft.faces[card.face])
        event = scenario.event(card.face)
        if event and event.needs_goal and scenario.goal:
            demand = SpawnDemand(goal=min(draft.count("goal") + 1, scenario.goal.count), card=card.uid)
            for earlier, made in DEMANDS.until(draft, draft.count("round")).items():
                if made["card"] == card.uid:
                    DEMANDS.set(draft, earlier, None)
            DEMANDS.set(draft, draft.count("round"), demand)
        if not (event and event.spawn_another and draft.piles[pile_id].cards):
            break
    names = (msg("{card} ({text})", card=face.name, text=face.text) if face.text else face.name for face in faces)
    draft.say(msg("{pile}: {cards}.", pile=draft.piles[pile_id].name, cards=in_order(names)))


def _draw(scenario: Scenario, draft: Draft) -> None:
    draft.independent = True
    pile = actions.which_pile(draft)
    if pile.id.startswith("spawn-"):
        view, now = draft.view(), draft.count("round")
        _spawn_from(scenario, draft, pile.id)
        if not now or (scenario.boss and state.activation(view)):
            drawn = [card.uid for card in pile.cards if card not in draft.piles[pile.id].cards]
            LATE.set(draft, now, sorted({*state.late_cards(view), *drawn}))
    elif pile.id == "boss-life":
        card, now = cards.draw(draft, pile.id), draft.count("round")
        DEFEATED.set(draft, now, sorted({*(DEFEATED.at(draft, now) or ()), card.uid}))
        draft.say(msg("Life card {card} is defeated. Read its back.", card=cards.name_of(draft, card)))
    else:
        actions.draw(draft)


def _set(draft: Draft) -> None:
    """The players are in the round that they name, so it has yet to end."""
    actions.set_counter(draft)
    if actions.which_counter(draft).id == "round":
        ENDED.reset(draft)


def _hero_names(setup: Setup, view: View) -> dict[str, Text]:
    return {hero.id: hero.name for hero in heroes_of(setup.choices, view.players)}


def _which_hero(boss: Boss, setup: Setup, view: View, draft: Draft, *others: Answer) -> str:
    holder = state.holders(view)[-1:]
    answers = (
        Answer(hero, msg("{hero} (has it)", hero=name) if hero in holder else name)
        for hero, name in _hero_names(setup, view).items()
    )
    question = msg("Who gets the {token} token?", token=boss.token) if boss.token else msg("Who gets the boss token?")
    return str(draft.args.choice("hero", question, (*answers, *others)))


def _tell_holder(scenario: Scenario, boss: Boss, setup: Setup, hero: str, draft: Draft) -> None:
    name = _hero_names(setup, draft.view())[hero]
    if boss.token:
        draft.say(msg("{hero} has the {token} token.", hero=name, token=boss.token))
    else:
        draft.say(msg("{hero} has the boss token.", hero=name))
    if penalty := token_penalty(scenario, setup, draft.view()):
        draft.say(penalty)


def _give_token(scenario: Scenario, boss: Boss, setup: Setup, draft: Draft) -> None:
    """Once the boss has acted, this corrects that turn's choice."""
    draft.independent = True
    view = draft.view()
    turns = state.turns_now(view)
    # It can go back to the box only while no turn has handed it out.
    unplayed = state.activation(view) is None and len(state.holders(view)) == len(turns) == 1
    hero = _which_hero(boss, setup, view, draft, *([_NOBODY] if unplayed else []))
    if unplayed and hero == _NOBODY.value:
        TURNS.set(draft, draft.count("round"), None)
        draft.say(
            msg("Nobody has the {token} token.", token=boss.token) if boss.token else msg("Nobody has the boss token.")
        )
        return
    last = turns.pop() if turns else Turn(hero=hero, card=None, reshuffled=False)
    TURNS.set(draft, draft.count("round"), [*turns, last | {"hero": hero}])
    _tell_holder(scenario, boss, setup, hero, draft)


def _activate(scenario: Scenario, known: BossCards, setup: Setup, draft: Draft) -> None:
    view, boss = draft.view(), known.boss
    # With its round taken back, it may serve as the turn of the round before, but never as a second one.
    draft.repeats = state.activation(view) is not None
    draft.independent = not draft.repeats
    hero = _which_hero(boss, setup, view, draft) if boss.token else ""
    draft.say(msg("{boss} acts.", boss=boss.name))
    card = cards.draw(draft, "boss-actions")
    _tell_card(known, view, draft)
    turn = Turn(hero=hero, card=card.uid, reshuffled=not view.piles["boss-actions"].count)
    TURNS.set(draft, draft.count("round"), [*state.turns_now(view)[-_TURNS_KEPT:], turn])
    if boss.token:
        _tell_holder(scenario, boss, setup, hero, draft)


def _tell_card(known: BossCards, before: View, draft: Draft) -> None:
    """Names the card just drawn, if the app dealt it or it could be no other."""
    card, (key, *others) = draft.piles[DISCARD].cards[0], boss_cards.odds(known, before) or ("",)
    names = boss_cards.names(known, before)
    if boss_cards.is_dealt(before):
        draft.say(msg("The Action card is {card}.", card=cards.name_of(draft, card)))
    elif card.seen and card.face == ACTION and key in names and not others:
        boss_naming.note(draft, card.uid, key)
        draft.say(msg("The Action card is {card}.", card=names[key]))


def _propose(scenario: Scenario, view: View) -> Proposal | None:
    """One that is set aside comes back when its round ends."""
    rounds_over = view.count("round") + state.has_run_out(view)
    propose = partial(Proposal, occasion=rounds_over)
    if view.count("hearts") == 0:
        return propose("hearts", "loss", msg("The kingdom's last heart is lost."))
    if scenario.boss and view.piles["boss-life"].count == 0:
        return propose("boss", "win", msg("{boss}'s last Life card is defeated.", boss=scenario.boss.name))
    if (goal := scenario.goal) and view.count("goal") == goal.count:
        reached = msg("{goal}: {total} of {total}.", goal=goal.name, total=goal.count)
        timing = msg("It counts at the end of this round.") if goal.at_round_end else ""
        return propose("goal", "win", sentences(reached, timing))
    if state.has_run_out(view):
        return propose("run-out", "loss", _RUN_OUT)
    return propose("event", "loss", msg("Last round's Event was not met.")) if state.missed_demand(view) else None
