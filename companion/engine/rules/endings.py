"""An ending is proposed from the parts as they stand. Players confirm it, or set it aside and play on."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.engine.errors import NotNow
from companion.engine.messages import Text, all_of, msg, nmsg
from companion.engine.rules import hands
from companion.engine.rules.arguments import Answer, Field
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import Slot
from companion.engine.setups.setup import Side
from companion.engine.tables.parts import Outcome, Result
from companion.engine.views.view import Proposal, View

Propose = Callable[[View], Proposal | None]

SET_ASIDE = Slot[str | None]("set-aside", "The proposal that was set aside", None)

_ENDINGS: Mapping[Outcome, Text] = {"win": msg("We won"), "loss": msg("We lost"), "draw": msg("A draw")}
_ENDED: Mapping[Outcome, Text] = {"win": msg("We won."), "loss": msg("We lost."), "draw": msg("A draw.")}


def won_by(*winners: Side, reason: Text = "", score: int | None = None, lines: tuple[Text, ...] = ()) -> Result:
    names, ids = tuple(side.name for side in winners), tuple(side.id for side in winners)
    return Result("win", reason, score, lines, names, ids)


def confirmed(proposal: Proposal, score: int | None = None) -> Result:
    return Result(proposal.outcome, proposal.reason, score, (), proposal.winners, proposal.sides)


def ask_result(draft: Draft, proposal: Proposal | None) -> Result:
    """The plain ending: an outcome, with the proposal's reason if it is the one proposed."""
    outcome = draft.args.choice("outcome", msg("How did it end?"), [Answer(*pair) for pair in _ENDINGS.items()])
    score = draft.args.optional(Field("score", msg("Score"), minimum=-9999, maximum=9999))
    return confirmed(proposal, score) if proposal and proposal.outcome == outcome else Result(outcome, score=score)


def with_proposal(view: View, proposal: Proposal | None) -> View:
    if proposal is None:
        return view
    return replace(view, set_aside=proposal) if SET_ASIDE.of(view) == proposal.key else replace(view, proposal=proposal)


def finish(propose: Propose, ask: Callable[[Draft, Proposal | None], Result], draft: Draft) -> None:
    view = draft.view()
    view = with_proposal(view, propose(view))
    # Winners whom the players have turned down are not named again unasked.
    unnamed = view.set_aside if view.set_aside and not view.set_aside.winners else None
    result = ask(draft, view.proposal or unnamed)
    hands.show_all(draft)
    draft.end(result)
    won = nmsg("{winners} won.", "{winners} won.", len(result.winners), winners=all_of(result.winners))
    draft.say(won if result.winners else _ENDED[result.outcome])
    if result.reason:
        draft.say(result.reason)
    if result.score is not None:
        draft.say(msg("Score: {score}.", score=result.score))


def play_on(propose: Propose, draft: Draft) -> None:
    proposal = propose(draft.view())
    if proposal is None or SET_ASIDE.of(draft) == proposal.key:
        raise NotNow(msg("No ending is proposed."))
    SET_ASIDE.set(draft, proposal.key)
    draft.say(msg("Playing on."))


def reconsider(draft: Draft) -> None:
    if SET_ASIDE.take(draft) is None:
        raise NotNow(msg("No ending has been set aside."))
    draft.say(msg("The ending is proposed again."))


def settle(propose: Propose, draft: Draft) -> None:
    """Once an ending no longer applies, it may be proposed again."""
    if (key := SET_ASIDE.of(draft)) and not draft.secret:
        proposal = propose(draft.view())
        if proposal is None or proposal.key != key:
            SET_ASIDE.reset(draft)
