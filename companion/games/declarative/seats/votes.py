"""Sealed choices that are shown together: by name, as a count, or not at all."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from companion.engine.errors import NotNow
from companion.engine.messages import Text, msg, with_commas
from companion.engine.rules import ballots, hands
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.rules.slots import State
from companion.engine.views.screen import Button
from companion.engine.views.view import View
from companion.games.declarative.file.seat_parts import VoteSpec
from companion.games.declarative.file.seats import EVERYONE, secrets_among
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.seats import players, waiting
from companion.games.declarative.setup.layout import Layout

BALLOT = "vote"
"""A table has one at a time."""


def of(layout: Layout, effect: Effect) -> VoteSpec:
    return next(vote for vote in layout.design.votes if vote.name == effect.vote)


def _labels(layout: Layout, now: State, vote: VoteSpec) -> dict[str, Text]:
    """By id, all that could be voted for."""
    if vote.among:
        return {seat: now.seats[seat].name for seat in players.seats_of(layout)}
    return {layout.design.counter_id(each.name): layout.name(each.name) for each in vote.answer_specs}


def _open_to(layout: Layout, now: State, vote: VoteSpec, seat: str) -> dict[str, bool]:
    """By id, each answer that is offered, and whether this seat may give it."""
    if vote.among:
        return dict.fromkeys(players.picked_out(layout, now, vote.among), True)
    key = layout.design.counter_id
    return {key(a.name): not a.only or players.is_one_of(layout, now, seat, a.only) for a in vote.answer_specs}


def call(layout: Layout, draft: Draft, effect: Effect) -> list[str]:
    """The seats that are asked."""
    vote = of(layout, effect)
    ballots.call_off(draft, BALLOT)
    is_empty = vote.among and not players.picked_out(layout, draft, vote.among)
    return [] if is_empty else players.picked_out(layout, draft, vote.who or EVERYONE)


def buttons(layout: Layout, view: View, effect: Effect) -> Iterator[Button]:
    vote = of(layout, effect)
    labels, offered = _labels(layout, view, vote), _open_to(layout, view, vote, view.seat)
    yield from (Button(labels[key], "vote", {"answer": key}, off=not is_open) for key, is_open in offered.items())


def cast(layout: Layout, draft: Draft, effect: Effect) -> None:
    vote, asked = of(layout, effect), waiting.ASKED.of(draft)
    labels, offered = _labels(layout, draft, vote), _open_to(layout, draft, vote, draft.seat)
    if not offered:
        raise NotNow(msg("There is nobody left to vote for. Undo, or correct the round."))
    key = draft.args.choice("answer", layout.name(vote.name), [Answer(key, labels[key]) for key in offered])
    if not offered[key]:
        raise NotNow(msg("You may not choose {answer}.", answer=labels[key]), "answer")
    if vote.shown == "count":
        ballots.seal_unnamed(draft, BALLOT, asked, key)
    else:
        ballots.seal_by_name(draft, BALLOT, asked, key, labels[key])
    draft.say(msg("Chose in secret."))


def show(layout: Layout, draft: Draft, effect: Effect, asked: Sequence[str]) -> None:
    vote = of(layout, effect)
    by_seat = {} if vote.shown == "count" else ballots.open_by_name(draft, BALLOT, asked)
    given = Counter(ballots.open_count(draft, BALLOT, asked) if vote.shown == "count" else by_seat.values())
    if any(secrets_among(layout.design, each.only) for each in vote.answer_specs):
        hands.hint_at(draft, players.role_piles(layout))
    if vote.shown == "nothing":
        draft.say(msg("{vote}: the choices stay secret.", vote=layout.name(vote.name)))
    else:
        counts = {key: given[key] for key in _labels(layout, draft, vote) if given[key] or not vote.among}
        waiting.TALLIED.set(draft, tally := waiting.Tallied(vote=vote.name, counts=counts, votes=dict(by_seat)))
        draft.said += (summary(layout, draft, tally), *_by_name(layout, draft, vote, by_seat))
        for key in () if vote.among else counts:
            draft.set_count(key, counts[key])
    counted = [(gift, players.picked_out(layout, draft, gift.who)) for gift in vote.gives]
    for gift, voters in counted:
        votes = Counter(by_seat[seat] for seat in voters if seat in by_seat) if gift.who else given
        players.give_and_say(layout, draft, gift.marker, _clear_winner(votes))


def _clear_winner(votes: Counter[str]) -> list[str]:
    """Nobody, after a tie."""
    most = [seat for seat, count in votes.items() if count == max(votes.values())]
    return most if len(most) == 1 else []


def _by_name(layout: Layout, draft: Draft, vote: VoteSpec, by_seat: Mapping[str, str]) -> Iterator[Text]:
    for key, label in _labels(layout, draft, vote).items():
        if seats := [seat for seat, answer in by_seat.items() if answer == key]:
            yield msg("{players} chose {answer}.", players=players.called(draft, seats), answer=label)


def _shown(layout: Layout, now: State, tally: waiting.Tallied) -> dict[str, Text]:
    found = (_labels(layout, now, vote) for vote in layout.design.votes if vote.name == tally["vote"])
    return next(found, {})


def summary(layout: Layout, now: State, tally: waiting.Tallied) -> Text:
    labels = _shown(layout, now, tally)
    counts = (msg("{answer} {number}", answer=labels.get(key, key), number=n) for key, n in tally["counts"].items())
    return msg("{vote}: {counts}.", vote=layout.name(tally["vote"]), counts=with_commas(counts) or "0")


def shown_vote(layout: Layout, view: View, seat: str) -> Text:
    """What a seat chose in the vote that has just been shown by name."""
    tally = waiting.TALLIED.of(view)
    return _shown(layout, view, tally).get(tally["votes"].get(seat, ""), "") if tally else ""


def due(now: State, effect: Effect | None) -> list[str]:
    """The seats that have yet to make a sealed choice."""
    asked = waiting.ASKED.of(now) if effect else []
    return ballots.awaited(now, BALLOT, asked) if effect and effect.do == "vote" else asked
