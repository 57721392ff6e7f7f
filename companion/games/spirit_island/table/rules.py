"""A Spirit Island table. It stands in for the Invader board: its cards, the Fear pool and the Blight pool."""

from functools import partial

from companion.engine.rules import actions
from companion.engine.rules.draft import Draft
from companion.engine.rules.play import Rules
from companion.engine.rules.rounds import Position, Rounds, should_be_turn
from companion.engine.setups.setup import Setup
from companion.engine.views.view import View
from companion.games.spirit_island.setup.matchup import Matchup
from companion.games.spirit_island.table import (
    blight,
    card_actions,
    decks,
    ending,
    fear,
    invader_board,
    invaders,
    read_cards,
    state,
)
from companion.games.spirit_island.table.counters import counters
from companion.games.spirit_island.table.screen import fixed_for, screen

_TURNS = Rounds(lambda view: Position(view.count("turn"), state.explored(view)), ("explore", "advance"), should_be_turn)


def _rounds(match: Matchup, view: View) -> Rounds:
    """A dealt Event is a step of the turn, so one that came too soon goes back with it."""

    def position(at: View) -> Position:
        return Position(at.count("turn"), 2 if state.explored(at) else int(not read_cards.event_is_due(match, at)))

    return Rounds(position, ("event", *_TURNS.steps), should_be_turn) if state.EVENT_DECK in view.piles else _TURNS


def make_rules(match: Matchup, setup: Setup) -> Rules:
    own: dict[str, actions.Action] = {
        "explore": partial(invaders.explore, match),
        "advance": partial(invaders.advance, match),
        "skip": invaders.skip,
        "unskip": invaders.unskip,
        "skip-card": invaders.skip_card,
        "hold": invaders.hold,
        "begin": invaders.begin,
        "accelerate": partial(invader_board.accelerate_once, match),
        "resolve-fear": partial(card_actions.resolve_fear, match),
        "place-fear": partial(card_actions.place_fear, match),
        "deal-cards": partial(decks.deal, match),
        "event": partial(card_actions.event, match),
        "name-event": partial(card_actions.name_event, match),
        "name-fear-card": partial(card_actions.name_fear_card, match),
        "choose": partial(card_actions.choose, match),
        "count-effect": partial(card_actions.count_effect, match),
        "use-effect": partial(card_actions.use_effect, match),
        "forget-card": card_actions.forget,
        "reopen-card": card_actions.reopen,
        "redraw-blight-card": partial(blight.redraw, match),
        "set-fear-resolved": fear.correct,
        "place-blight": partial(blight.place, match),
        "return-blight": partial(blight.return_one, match),
        "flip": partial(blight.flip, match),
        "set-blight-card": partial(blight.correct, match),
        "draw": partial(_draw, match),
        "add": partial(_add, match),
        "set": partial(_set, match),
    }
    if match.scenario.fear == "rituals":
        own["ritual"] = partial(fear.ritual, match)
    if match.scenario.thief_fear:
        own["thief"] = partial(fear.thief, match)
    return Rules(
        open=partial(_open, match),
        screen=partial(screen, fixed_for(match, setup)),
        actions=own,
        propose=partial(ending.propose, match),
        result=partial(ending.result, match),
        settle=partial(_settle, match),
        rounds=partial(_rounds, match),
        topics=(blight.OTHER_CARDS,) if match.choices["blight_card"] else (),
    )


def _open(match: Matchup, draft: Draft) -> None:
    invader_board.open_invaders(match, draft)
    draft.put(*counters(match))


def _settle(match: Matchup, draft: Draft) -> None:
    fear.settle(match, draft)
    blight.settle(match, draft)
    state.settle(match, draft)
    decks.settle(match, draft)
    blight.settle_shield(match, draft)
    invader_board.settle(match, draft)


def _draw(match: Matchup, draft: Draft) -> None:
    pile = actions.which_pile(draft)
    if pile.id == state.DECK:
        invaders.draw(match, draft)
    elif pile.id == state.HIDDEN:
        invaders.entrench(match, draft)
    elif pile.id == state.EVENT_DECK:
        card_actions.next_event(match, draft)
    elif pile.id == state.FEAR_CARDS:
        card_actions.next_fear_card(match, draft)
    else:
        actions.draw(draft)


def _set(match: Matchup, draft: Draft) -> None:
    before = draft.count("fear-deck")
    actions.set_counter(draft)
    fear.put_back(match, draft, before)
    if actions.which_counter(draft).id == "blight":
        state.BLIGHT_OWED.reset(draft)


def _add(match: Matchup, draft: Draft) -> None:
    counter, by = actions.which_counter(draft).id, actions.how_many(draft)
    if counter == "fear":
        fear.add(match, draft, by)
    elif counter == "blight":
        blight.add(match, draft, by)
    else:
        if counter == "held-blight":
            blight.take_back_batches(match, draft, by)
        elif counter == "fear-deck" and by > 0:
            fear.keep_terror(draft)
            for _ in range(min(by, match.fear_cards_owned)):
                decks.add_fear_card(draft)
        actions.add(draft)
