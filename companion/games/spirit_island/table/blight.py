"""Blight. Players name the back of a real card when it flips, and the app turns a dealt one."""

from collections.abc import Sequence
from itertools import takewhile

from companion.engine.errors import NotNow
from companion.engine.messages import msg, nmsg
from companion.engine.rules import actions
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.lessons import named_cards, teaching
from companion.engine.rules.lessons.topics import NAME, NEW, Topic
from companion.engine.rules.slots import State
from companion.games.spirit_island.data.wording import ROMAN
from companion.games.spirit_island.setup.matchup import Matchup
from companion.games.spirit_island.table import alerts, decks, read_cards, state
from companion.games.spirit_island.table.state import (
    BATCHES,
    BLIGHT_CARDS,
    BLIGHT_OWED,
    BLIGHT_SHIELD,
    FLIPS,
    SPARED_AT,
    Flip,
)

OTHER = "other"
_UNFLIPPED = Answer("unflipped", msg("It has not flipped"))
_BACK = (
    Field("blight", msg("Blight per player"), minimum=1, maximum=9),
    Field("still_healthy", msg("Still Healthy"), "flag", optional=True),
)
OTHER_CARDS = Topic(
    "blight-cards", msg("Blight cards that the app lacks"), (named_cards.NAME_FIELD, *_BACK), named_cards.MOST_CARDS
)


def _left(table: State) -> int:
    """Below 0 where more has been taken than the card held."""
    return table.count("blight") - BLIGHT_OWED.of(table)


def _leave(match: Matchup, draft: Draft, left: int) -> None:
    draft.add("blight", left - draft.count("blight"))
    BLIGHT_OWED.set(draft, max(0, -left) if state.can_flip(match, draft) else 0)


def shield_left(table: State) -> int:
    return table.count(BLIGHT_SHIELD.id) if BLIGHT_SHIELD.id in table.counters else 0


def _spare(draft: Draft, count: int) -> int:
    """How many of so many Blight come from the box."""
    if spared := min(count, shield_left(draft)):
        draft.add(BLIGHT_SHIELD.id, -spared)
        SPARED_AT.set(draft, draft.count("blight"))
    return spared


def back_to_box(match: Matchup, table: State, count: int) -> int:
    """How many of the last so many Blight came from the box, if they are to be counted back."""
    if (at := SPARED_AT.of(table)) is None:
        return 0
    from_card = at - _left(table)
    return max(0, min(count - from_card, match.players - shield_left(table))) if from_card >= 0 else 0


def shield_is_last_turns(match: Matchup, table: State) -> bool:
    """A shield outlasts the advance, since its turn's Slow phase is played after that."""
    has_one = shield_left(table) > 0 or SPARED_AT.of(table) is not None
    return has_one and not any(read_cards.flagged(match, read, "blight_card.shield") for read in state.read_now(table))


def end_last_shield(match: Matchup, draft: Draft) -> None:
    if shield_is_last_turns(match, draft):
        draft.set_count(BLIGHT_SHIELD.id, 0)
        SPARED_AT.reset(draft)


def add(match: Matchup, draft: Draft, by: int) -> None:
    """Blight past the card's last is owed, and comes from its other side."""
    if by >= 0:
        _return(match, draft, by, back_to_box(match, draft, by))
        return
    draft.say(nmsg("{count} Blight is added.", "{count} Blight are added.", -by))
    if spared := _spare(draft, -by):
        draft.say(nmsg("{count} comes from the box.", "{count} come from the box.", spared))
    _change(match, draft, by + spared)


def _return(match: Matchup, draft: Draft, count: int, boxed: int = 0) -> None:
    draft.say(nmsg("{count} Blight is returned.", "{count} Blight are returned.", count))
    if boxed:
        draft.add(BLIGHT_SHIELD.id, boxed)
        draft.say(nmsg("{count} goes back to the box.", "{count} go back to the box.", boxed))
    _change(match, draft, count - boxed)


def place(match: Matchup, draft: Draft) -> None:
    """Adds 1 Blight, where only players know whether last turn's shield still holds."""
    if not (shield_left(draft) and shield_is_last_turns(match, draft)):
        raise NotNow(msg("No Blight is left to come from the box for the last turn."))
    turn = draft.count("turn")
    answers = [
        Answer("slow", msg("In turn {turn}'s Slow phase: from the box", turn=turn - 1)),
        Answer("later", msg("In turn {turn}: from the card", turn=turn)),
    ]
    if draft.args.choice("added", msg("When was this Blight added?"), answers) == "later":
        end_last_shield(match, draft)
    add(match, draft, -1)


def return_one(match: Matchup, draft: Draft) -> None:
    """Where the last came from the box, only players know whether it was really added."""
    answers = [
        Answer("removed", msg("Removed from the island: onto the card")),
        Answer("mistake", msg("Added by mistake: back to the box")),
    ]
    boxed = back_to_box(match, draft, 1)
    if not boxed:
        raise NotNow(msg("The last Blight did not come from the box."))
    is_mistake = draft.args.choice("why", msg("Why does this Blight go back?"), answers) == "mistake"
    _return(match, draft, 1, boxed if is_mistake else 0)


def to_box(match: Matchup, draft: Draft, count: int) -> None:
    draft.say(nmsg("{count} Blight goes to the box.", "{count} Blight go to the box.", count))
    _change(match, draft, -count)


def from_box(match: Matchup, draft: Draft, count: int) -> None:
    draft.say(nmsg("{count} Blight comes from the box.", "{count} Blight come from the box.", count))
    _change(match, draft, count)


def remove_from_island(match: Matchup, draft: Draft, count: int) -> None:
    if match.held_blight:
        actions.add_and_say(draft, "held-blight", count)
    else:
        _return(match, draft, count)


def _change(match: Matchup, draft: Draft, by: int) -> None:
    _leave(match, draft, _left(draft) + by)
    left = draft.count("blight")
    draft.say(alerts.blight_owed(draft) or nmsg("{count} is left.", "{count} are left.", left))


def flip(match: Matchup, draft: Draft) -> None:
    if not match.choices["blight_card"]:
        raise NotNow(msg("This game has no Blight card to flip."))
    if state.blighted(draft):
        raise NotNow(msg("The island is already Blighted, and the card never turns again."))
    if draft.count("blight"):
        raise NotNow(
            msg("The card flips when it is empty, and it still has {blight} Blight.", blight=draft.count("blight"))
        )
    draft.independent = True
    flips = FLIPS.of(draft)
    question = msg("Draw another Blight card. What is on its back?") if flips else msg("What is on its back?")
    dealt = decks.turn_blight_card(draft)
    back = _back_of(match, draft, dealt.face if dealt else draft.args.card(question, _answers(match, flips)))
    if _enlarges_pool(match, back):
        back["terror"] = min(3, draft.count("terror-level"))
    owed = BLIGHT_OWED.of(draft)
    FLIPS.set(draft, [*flips, back])
    _leave(match, draft, match.flipped_blight(back["blight"]) - owed)
    alerts.tell(match, draft, "flip", number=len(flips) + 1)
    if owed:
        draft.say(msg("Less the {owed} already added, that leaves {left}.", owed=owed, left=draft.count("blight")))


def redraw(match: Matchup, draft: Draft) -> None:
    """A lone Spirit may swap a card with very little Blight. What has come off it comes off the new one."""
    flips = FLIPS.of(draft)
    if not (flips and state.may_redraw(match, flips[-1]) and BLIGHT_CARDS in draft.piles):
        raise NotNow(msg("There is no dealt Blight card that may be redrawn."))
    taken = match.flipped_blight(flips[-1]["blight"]) - _left(draft)
    FLIPS.set(draft, flips[:-1])
    _leave(match, draft, min(0, -taken))
    draft.say(msg("{card} is put away.", card=alerts.blight_card_name(match, flips[-1])))
    flip(match, draft)


def correct(match: Matchup, draft: Draft) -> None:
    """Says which back is showing, and leaves the Blight on it alone. Still-Healthy cards before it stay flipped."""
    if not match.choices["blight_card"]:
        raise NotNow(msg("This game has no Blight card."))
    draft.independent = True
    named = draft.args.card(msg("What does the Blight card show?"), [_UNFLIPPED, *_answers(match, ())])
    if named == _UNFLIPPED.value:
        FLIPS.reset(draft)
        draft.say(msg("The Blight card is corrected: it has not flipped."))
        return
    back = _back_of(match, draft, named)
    earlier = list(takewhile(lambda each: each["still_healthy"] and not _same(each, back), FLIPS.of(draft)))
    if _enlarges_pool(match, back):
        levels = [Answer(level, ROMAN[level]) for level in (1, 2, 3)]
        back["terror"] = draft.args.choice("terror", msg("At which Terror Level did it flip?"), levels)
    FLIPS.set(draft, [*earlier, back])
    _leave(match, draft, _left(draft))
    draft.say(msg("The Blight card is corrected: {card}.", card=alerts.blight_card_name(match, back)))


def _same(one: Flip, other: Flip) -> bool:
    return all(one.get(key) == other.get(key) for key in ("card", "blight", "still_healthy"))


def _enlarges_pool(match: Matchup, back: Flip) -> bool:
    card = state.blight_card(match, back)
    return bool(card and card.half_fear_markers)


def _answers(match: Matchup, flips: Sequence[Flip]) -> list[Answer]:
    gone = {each["card"] for each in flips}
    left = {card.id: card.name for card, used in match.owned_blight_cards() if used and card.id not in gone}
    return [*(Answer(key, left[key]) for key in sorted(left)), Answer(OTHER, msg("Another card"))]


def _back_of(match: Matchup, draft: Draft, named: str | None) -> Flip:
    for card in match.library.blight_cards:
        if card.id == named:
            return Flip(card=card.id, blight=card.blight, still_healthy=card.still_healthy)
    known, key = teaching.known(draft, OTHER_CARDS), NEW
    if draft.args.optional(_BACK[0]) is None:
        answers = [Answer(each, card[NAME]) for each, card in known.items()]
        key = named_cards.pick(draft, msg("Is it one that you have named before?"), answers, known)
    if key != NEW:
        return Flip(card=OTHER, blight=known[key]["blight"], still_healthy=known[key].get("still_healthy", False))
    draft.args.skip(named_cards.PICKED)
    given = draft.args.ask(msg("What does the card show?"), *_BACK, named_cards.NAME_IF_WANTED)
    if given[NAME]:
        teaching.teach(draft, OTHER_CARDS, given)
    return Flip(card=OTHER, blight=given["blight"], still_healthy=bool(given["still_healthy"]))


def take_back_batches(match: Matchup, draft: Draft, by: int) -> None:
    """Counting France's Blight down from 0 takes back the batch that returned to the card."""
    while draft.count("held-blight") + by < 0 and BATCHES.of(draft):
        BATCHES.set(draft, BATCHES.of(draft) - 1)
        draft.add("held-blight", match.held_blight)
        _leave(match, draft, _left(draft) - match.held_blight)
        draft.say(msg("{blight} Blight go back from the card to France.", blight=match.held_blight))


def settle(match: Matchup, draft: Draft) -> None:
    """Under France, removed Blight returns to the card only in full batches."""
    if match.held_blight and draft.count("held-blight") >= match.held_blight:
        held = draft.count("held-blight")
        back = held - held % match.held_blight
        draft.add("held-blight", -back)
        _leave(match, draft, _left(draft) + back)
        BATCHES.set(draft, BATCHES.of(draft) + back // match.held_blight)
        draft.say(msg("{blight} Blight return to the card.", blight=back))


def settle_shield(match: Matchup, draft: Draft) -> None:
    """Once the next Invader Phase has begun, the turn before is surely over."""
    if shield_is_last_turns(match, draft) and not state.may_be_slow_phase(draft.view()):
        end_last_shield(match, draft)
