"""Carries out the effects that are about seats. One that must wait for players keeps the rest of its list for later."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile

from companion.engine.messages import msg, nmsg
from companion.engine.rules import hands
from companion.games.declarative.file.seats import NEIGHBOURS, SOMEONE, is_about_seats, secrets_among
from companion.games.declarative.file.shapes import EACH, ONE
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.reading.bounds import MOST_STEPS
from companion.games.declarative.seats import choosing, holding, learning, players, votes, waiting
from companion.games.declarative.setup.layout import Stack
from companion.games.declarative.table import handling, present, state
from companion.games.declarative.table.effects import Chain

PICKING = ("keep", "play", "pass")
"""Each player picks cards for these, unless the hand leaves no choice."""
_QUIET = ("mark", "unmark", "pass")
_SHOWING = ("deal", "discard", "swap", "peek", "show", "tell", "announce")


def may_wait(effect: Effect) -> bool:
    return effect.do in ("choose", "vote") or (effect.do in PICKING and bool(effect.pile) and is_about_seats(effect))


def shows_a_secret(effects: Iterable[Effect]) -> bool:
    """Whether these may, before any of them waits."""
    return any(effect.do in _SHOWING for effect in takewhile(lambda each: not may_wait(each), effects))


class SeatedChain(Chain):
    _kept: list[Effect] | None = None
    """Once an effect waits, it and all that follow it."""
    _ended = False
    _answered: Effect | None = None

    def play(self, effects: Sequence[Effect], reshuffled: Iterable[Stack] = ()) -> None:
        waiting.forget_outcome(self.draft)
        super().play(effects, reshuffled)
        if self._kept and not self._ended:
            later = [*waiting.LATER.of(self.draft), *map(self.layout.effects.index, self._kept)]
            waiting.LATER.set(self.draft, later[:MOST_STEPS])

    def go_on(self) -> None:
        """Finishes the effect that was waiting, now that its players have answered, and does those after it."""
        self._answered, *rest = waiting.at(self.layout, waiting.LATER.take(self.draft))
        waiting.CHOSEN.reset(self.draft)
        self.play(rest)

    def _run(self, effects: Iterable[Effect]) -> None:
        if answered := self._answered:
            self._answered, self._has_shown = None, True
            self._finish(answered, waiting.ASKED.take(self.draft))
        for effect in effects:
            if self._kept is not None:
                self._kept.append(effect)
            elif self._ended or self._stopped:
                return
            elif self._pause or not is_about_seats(effect):
                super()._run([effect])
            elif self._step() and present.holds(self.layout, self.draft, effect.if_, self.player):
                self._begin(effect)

    def _players(self, effect: Effect) -> Sequence[int]:
        if effect.who in ("", EACH, ONE):
            return super()._players(effect)
        return [players.seats_of(self.layout).index(seat) + 1 for seat in self._who(effect)]

    def _who(self, effect: Effect) -> list[str]:
        return players.picked_out(self.layout, self.draft, effect.who, () if effect.about else effect.but)

    def _begin(self, effect: Effect) -> None:
        self._has_shown = self.has_dealt = True
        self.has_news = self.has_news or not (effect.do == "go" or (effect.marker and effect.do in _QUIET))
        if may_wait(effect) and waiting.LATER.of(self.draft):
            # One question at a time: this one comes once the players have answered that.
            self._kept = [effect]
        elif may_wait(effect):
            self._ask(effect)
        elif not effect.pile:
            _ON_PLAYERS[effect.do](self, effect)
        elif (stack := self._stack(effect.pile)) and self._handle(len(self.layout.players)):
            _ON_HANDS[effect.do](self, effect, stack)

    def _ask(self, effect: Effect) -> None:
        layout, draft = self.layout, self.draft
        if effect.do == "choose":
            asked, waits = list[str](), choosing.is_open(layout, draft, effect)
            if not waits:
                players.give(layout, draft, effect.marker, ())
        elif effect.do == "vote":
            waits = bool(asked := votes.call(layout, draft, effect))
        else:
            waits = bool(asked := self._pickers(effect))
        if waits:
            learning.need_not_look(draft, asked)
            self._kept = [effect]
            waiting.ASKED.set(draft, asked)
        else:
            self._finish(effect, asked)

    def _pickers(self, effect: Effect) -> list[str]:
        """The seats whose hands leave them a choice. For the others it is made now."""
        if (stack := self._stack(effect.pile)) is None:
            return []
        seats = self._who(effect)
        asked = [seat for seat in seats if holding.must_pick(self.layout, self.draft, effect, seat)]
        for seat in (each for each in seats if each not in asked):
            holding.settle_unasked(self.layout, self.draft, effect, stack, seat)
        return asked

    def _finish(self, effect: Effect, asked: Sequence[str]) -> None:
        layout, draft = self.layout, self.draft
        if effect.do == "vote":
            votes.show(layout, draft, effect, asked)
        elif effect.do in ("pass", "play") and (stack := self._stack(effect.pile)):
            piles = {seat: players.picked(stack, seat) for seat in players.seats_of(layout)}
            picks = {seat: key for seat, key in piles.items() if draft.piles[key].cards}
            if effect.do == "pass":
                self._hand_on(stack, picks, {seat: self._receiver(effect, seat) for seat in picks})
            else:
                handling.clear(layout, draft, stack)
                for face in holding.lay_down(draft, stack, picks, played=True):
                    self._run(layout.kinds[face].effects if face in layout.kinds else ())

    def _hand_on(self, stack: Stack, piles: Mapping[str, str], receivers: Mapping[str, str]) -> None:
        holding.pass_on(self.draft, stack, piles, receivers)
        learning.call_to_look(self.draft, (taker for giver, taker in receivers.items() if taker != giver))

    def _hands(self, effect: Effect, stack: Stack) -> dict[str, str]:
        return {seat: players.hand(stack, seat) for seat in self._who(effect)}

    def _receiver(self, effect: Effect, seat: str) -> str:
        """With nobody to take them, the cards stay."""
        if effect.to in NEIGHBOURS:
            return players.neighbour(self.layout, self.draft, seat, NEIGHBOURS[effect.to])
        return next(iter(players.picked_out(self.layout, self.draft, effect.to)), seat)

    def _with_unseen_discards(self, stack: Stack) -> None:
        """Just before the discards are shuffled, those that went face down join them."""
        if players.unseen(stack) in self.draft.piles:
            handling.stack_on(self.draft, state.discards(stack), handling.lift_all(self.draft, players.unseen(stack)))

    def reshuffle(self, effect: Effect, stack: Stack) -> None:
        self._with_unseen_discards(stack)
        super().reshuffle(effect, stack)

    def _refilled(self, stack: Stack) -> bool:
        if stack.deck.reshuffle and not self.draft.piles[stack.id].cards:
            self._with_unseen_discards(stack)
        return super()._refilled(stack)

    def deal(self, effect: Effect, stack: Stack) -> None:
        """One card at a time, round the table."""
        draft, seats = self.draft, self._who(effect)
        owed, dealt = seats * self._count(effect), list[str]()
        if owed:
            handling.clear(self.layout, draft, stack)
        for seat in takewhile(lambda seat: self._refilled(stack), owed):
            hands.deal(draft, stack.id, players.hand(stack, seat))
            dealt.append(seat)
        for count in sorted({dealt.count(seat) for seat in dealt}, reverse=True):
            alike = players.called(draft, (seat for seat in seats if dealt.count(seat) == count))
            draft.say(
                nmsg(
                    "Dealt {count} card of {pile} to {players}.",
                    "Dealt {count} cards of {pile} to {players}.",
                    count,
                    pile=stack.name,
                    players=alike,
                )
            )
        learning.call_to_look(draft, dealt)
        if len(dealt) < len(owed):
            draft.say(msg("{pile} is empty.", pile=stack.name))
            self._run(stack.deck.if_short)

    def discard(self, effect: Effect, stack: Stack) -> None:
        holding.lay_down(self.draft, stack, self._hands(effect, stack), played=False)

    def swap(self, effect: Effect, stack: Stack) -> None:
        """Two players trade hands. With more, each hand goes to the next of them."""
        seats = self._who(effect)
        if seats[1:]:
            onward = dict(zip(seats, (*seats[1:], seats[0]), strict=True))
            self._hand_on(stack, self._hands(effect, stack), onward)

    def peek(self, effect: Effect, stack: Stack) -> None:
        if effect.about:
            learning.peek_at_hands(self.layout, self.draft, effect, stack, self._who(effect))
        else:
            self._refilled(stack)
            learning.peek_at_top(self.layout, self.draft, effect, stack, self._who(effect), self._count(effect))

    def show_hands(self, effect: Effect, stack: Stack) -> None:
        holding.show(self.draft, self._hands(effect, stack))

    def show_roles(self, effect: Effect) -> None:
        holding.show(self.draft, {seat: players.role_pile(seat) for seat in self._who(effect)})

    def tell(self, effect: Effect) -> None:
        learning.tell(self.layout, self.draft, effect, self._who(effect))

    def mark(self, effect: Effect) -> None:
        layout, draft = self.layout, self.draft
        if effect.who == (SOMEONE,):
            seats = players.at_random(layout, draft, effect.marker, effect.but)
        else:
            seats = self._who(effect)
        kept = players.holders(layout, draft, effect.marker) if effect.keep else []
        players.give_and_say(layout, draft, effect.marker, [*kept, *seats])

    def unmark(self, effect: Effect) -> None:
        layout, draft = self.layout, self.draft
        losing = players.picked_out(layout, draft, effect.who or effect.marker, effect.but)
        left = [seat for seat in players.holders(layout, draft, effect.marker) if seat not in losing]
        players.give(layout, draft, effect.marker, left)

    def pass_marker(self, effect: Effect) -> None:
        layout, draft = self.layout, self.draft
        holders = players.holders(layout, draft, effect.marker)
        onward = [players.neighbour(layout, draft, seat, NEIGHBOURS[effect.to]) for seat in holders]
        players.give_and_say(layout, draft, effect.marker, onward)

    def announce(self, effect: Effect) -> None:
        layout, draft = self.layout, self.draft
        seats = [s for s in self._who(effect) if not effect.is_ or players.is_one_of(layout, draft, s, effect.is_)]
        if secrets_among(layout.design, (*effect.who, *effect.but, *effect.is_)):
            hands.hint_at(draft, players.role_piles(layout))
        if effect.marker:
            players.give(layout, draft, effect.marker, seats)
            draft.say(players.standing(layout, draft, effect.marker))
        if score := layout.shared.get(effect.counter):
            draft.add(score.counter.id, len(seats) - draft.count(score.counter.id))
            draft.say(score.standing(draft.count(score.counter.id)))

    def change(self, effect: Effect) -> None:
        """The log is kept for play: it has no line for a count that is not shown, or that is set to what it was."""
        score, said = self.layout.score(effect.counter, self.player), len(self.draft.said)
        before = score and self.draft.counters.get(score.counter.id)
        super().change(effect)
        if score and (not score.shown or (effect.do == "set" and before == self.draft.counters.get(score.counter.id))):
            del self.draft.said[said:]

    def go(self, effect: Effect) -> None:
        names = [stage.name for stage in self.layout.phases]
        if effect.phase in names:
            state.GOES_TO.set(self.draft, names.index(effect.phase))

    def say(self, effect: Effect) -> None:
        self.draft.say(self.layout.live(effect.text, self.draft.counters))
        said = dict.fromkeys((*waiting.SAID.of(self.draft), self.layout.effects.index(effect)))
        waiting.SAID.set(self.draft, list(said))

    def name_winners(self, effect: Effect) -> None:
        """Nothing after it is done, so the first such ending stands."""
        waiting.WON.set(self.draft, self.layout.effects.index(effect))
        self.draft.say(self.layout.live(effect.text, self.draft.counters))
        self._ended = True


_ON_HANDS: Mapping[str, Callable[[SeatedChain, Effect, Stack], None]] = {
    "deal": SeatedChain.deal,
    "discard": SeatedChain.discard,
    "swap": SeatedChain.swap,
    "peek": SeatedChain.peek,
    "show": SeatedChain.show_hands,
}
_ON_PLAYERS: Mapping[str, Callable[[SeatedChain, Effect], None]] = {
    "show": SeatedChain.show_roles,
    "tell": SeatedChain.tell,
    "mark": SeatedChain.mark,
    "unmark": SeatedChain.unmark,
    "pass": SeatedChain.pass_marker,
    "announce": SeatedChain.announce,
    "go": SeatedChain.go,
    "say": SeatedChain.say,
    "end": SeatedChain.name_winners,
}
