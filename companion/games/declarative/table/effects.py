"""Carries out the effects of one tap. Once the app has dealt a card nothing here refuses, as that would show it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from companion.engine.content.places import filled
from companion.engine.messages import Text, all_of, copies, english, in_order, labelled, msg
from companion.engine.rules import actions, cards, mixing
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Card
from companion.games.declarative.file.shapes import EACH, MOST_DRAWN, ONE
from companion.games.declarative.file.table_parts import Effect
from companion.games.declarative.reading.bounds import MOST_HANDLED, MOST_LOGGED, MOST_STEPS, handlings
from companion.games.declarative.reading.effects import asks_which
from companion.games.declarative.setup.layout import Layout, Stack
from companion.games.declarative.table import card_states, counting, handling, keeping, present, state

_MOVED = {
    "top": msg("Put {cards} on top of {pile}."),
    "bottom": msg("Put {cards} at the bottom of {pile}."),
    "shuffled": msg("Shuffled {cards} into {pile}."),
    "discards": msg("Put {cards} among the discards of {pile}."),
    "aside": msg("Took {cards} out of {pile}."),
}
_WHICH_SEEN = {
    "top": msg("Which goes on top?"),
    "bottom": msg("Which goes to the bottom?"),
    "shuffled": msg("Which is shuffled in?"),
    "discards": msg("Which is discarded?"),
    "aside": msg("Which is taken out?"),
}
_INTO_A_BAG = msg("Put {cards} into {pile}.")
SHUFFLED = {
    "top": msg("Shuffled the discards onto the top of {pile}."),
    "bottom": msg("Shuffled the discards and put them under {pile}."),
    "shuffled": msg("Shuffled the discards back into {pile}."),
    "shuffle": msg("Shuffled {pile}."),
}
TO_SHUFFLE = {
    "top": msg("Shuffle the discards of {pile}, and put them on top."),
    "bottom": msg("Shuffle the discards of {pile}, and put them underneath."),
    "shuffled": msg("Shuffle the discards back into {pile}."),
    "shuffle": msg("Shuffle {pile}."),
}
"""What is left to the players where the cards are real, by the kind of shuffle."""
_AS_THEY_ARE, _NONE = "as:they-are", "as:none"


@dataclass
class _Sweep:
    faces: list[str] = field(default_factory=list)
    drawn: list[str] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    is_searched: bool = False


def origin_of(effect: Effect) -> str:
    return effect.out_of or ("aside" if effect.do == "insert" else "discards")


def may_show_cards(effect: Effect) -> bool:
    return effect.do in ("draw", "look", "reorder", "stray") or effect.out_of in ("top", "bottom")


def places_of(stack: Stack, origin: str) -> tuple[str, ...]:
    """The piles in which a card is looked for."""
    if origin == "aside":
        return (state.aside(stack),)
    if stack.deck.bag:
        return (state.drawn(stack), stack.id) if origin == "pile" else (state.drawn(stack),)
    return (state.drawn(stack), state.discards(stack)) if origin == "discards" else (stack.id,)


def _counted(names: Iterable[Text]) -> Text:
    return all_of(name if count == 1 else copies(count, name) for name, count in Counter(names).items())


def _which_came(pile: Text, bottom: bool, number: int, total: int) -> Text:
    if bottom:
        return msg("Which card came from the bottom of {pile}?", pile=pile)
    if total > 1:
        return msg("Which card came from {pile}? ({number} of {total})", pile=pile, number=number, total=total)
    return msg("Which card came from {pile}?", pile=pile)


def _drew(names: Text, pile: Text, bottom: bool, note: Text) -> Text:
    if bottom and note:
        return msg("Drew {cards} from the bottom of {pile}: {note}.", cards=names, pile=pile, note=note)
    if bottom:
        return msg("Drew {cards} from the bottom of {pile}.", cards=names, pile=pile)
    if note:
        return msg("Drew {cards} from {pile}: {note}.", cards=names, pile=pile, note=note)
    return msg("Drew {cards} from {pile}.", cards=names, pile=pile)


class Chain:
    def __init__(self, layout: Layout, draft: Draft, naming: bool = True, button: str = "", player: int = 0) -> None:
        """Without `naming`, a card whose name is optional may go unnamed. `button` is the one tapped, if any."""
        self.layout, self.draft, self._naming, self._button = layout, draft, naming, button
        self.player = player
        """The number of the player in hand, or 0."""
        self._named = 0
        """That of the player whom the table named for this tap."""
        self.counts = False
        """Set it to ask, of the first draw of real cards that allows it, how many of the kind that matters came."""
        self.has_news = False
        """Whether a card was drawn that says or does something."""
        self.has_dealt = False
        """Whether it may have shown a card of a pile that isn't `real`."""
        self._has_shown = False
        self._pause: state.Pause | None = None
        self._first_for: Sequence[int] = ()
        """After a pause, the players for whom the first effect has yet to be done."""
        self._steps = self._handled = 0
        self._logged = self._lines_counted = 0
        self._stopped: Text = ""
        """Why, once a bound has been reached."""
        self._afresh()

    def _afresh(self) -> None:
        """A tap that goes through several phases begins afresh with each, but for its bounds."""
        layout, draft = self.layout, self.draft
        self._fresh: dict[str, dict[int, int]] = {}
        """For each pile drawn from, the note of each card drawn, by uid."""
        self._shuffled: dict[str, str] = {}
        """The kind of each pile's last shuffle, where the players have yet to be told of it."""
        self._shuffles = {stack.id: draft.piles[stack.id].shuffles for stack in layout.stacks}
        self._sweeps = {stack.id: self._earlier_sweep(stack) for stack in layout.stacks}

    def _uids(self, stack: Stack) -> list[int]:
        return [card.uid for card in self.draft.piles[stack.id].cards]

    def _earlier_sweep(self, stack: Stack) -> _Sweep:
        found = state.swept(stack, self.draft, self._uids(stack))
        return _Sweep([*found["faces"]], [*found["drawn"]], [*found["notes"]]) if found else _Sweep()

    def play(self, effects: Sequence[Effect], reshuffled: Iterable[Stack] = ()) -> None:
        """The discards of the piles that are `reshuffled` go back first."""
        self._afresh()
        state.forget_last_effects(self.draft)
        if not self._named and any(effect.who == ONE for effect in effects):
            self._named = self._which_player()
        for stack in reshuffled:
            self._apply(Effect("reshuffle", stack.deck.name), stack.player)
        self._run(effects)
        state.PAUSED.set(self.draft, self._pause)
        if self._stopped:
            self.draft.say(self._stopped)
        for stack in self.layout.stacks:
            self._store(stack)

    def resume(self, pause: state.Pause) -> None:
        """Plays the effects that were waiting. An ending that those before them came to still stands."""
        self._named, self._first_for, ended = pause["named"], pause["players"], state.ENDED.of(self.draft)
        self.play([self.layout.effects[n] for n in pause["effects"]])
        if state.ENDED.of(self.draft) is None:
            state.ENDED.set(self.draft, ended)

    def _must_wait(self, effect: Effect, player: int) -> bool:
        """A question can't follow a card in the same tap, as it would show that card before it counts as seen."""
        return self._has_shown and asks_which(effect) and present.holds(self.layout, self.draft, effect.if_, player)

    @property
    def is_quiet(self) -> bool:
        """Whether it has left the players nothing to read or to answer."""
        return not (self.has_news or self._stopped or self._pause)

    def _store(self, stack: Stack) -> None:
        draft, sweep, slot = self.draft, self._sweeps[stack.id], state.NOTES.each(stack.id)
        notes = {**slot.of(draft), **{str(uid): note for uid, note in self._fresh.get(stack.id, {}).items()}}
        if draft.piles[stack.id].shuffles != self._shuffles[stack.id]:
            kept = {str(card.uid) for card in draft.piles[state.drawn(stack)].cards}
            notes = {uid: note for uid, note in notes.items() if uid in kept}
            self._store_sweep(stack, sweep.faces)
        elif sweep.drawn or sweep.is_searched:
            # What was drawn stays in view until the next draw, whatever else is done to the pile.
            is_as_it_was = sweep.is_searched or state.swept(stack, draft, self._uids(stack))
            self._store_sweep(stack, sweep.faces if is_as_it_was else [])
        slot.set(draft, {uid: note for uid, note in notes.items() if note})
        if self.layout.phases and stack.id in self._fresh and not state.is_own_phase(self.layout, stack, draft):
            state.DRAW.each(stack.id).set(draft, self._occasion("draw", state.drawn(stack)))
        if kind := self._shuffled.get(stack.id):
            state.SHUFFLE.each(stack.id).set(draft, self._occasion(kind, stack.id))

    def _store_sweep(self, stack: Stack, faces: list[str]) -> None:
        sweep, mark = self._sweeps[stack.id], state.mark_of(self._uids(stack))
        whole = state.Swept(pile=mark, faces=faces, drawn=sweep.drawn, notes=sweep.notes)
        state.SWEPT.each(stack.id).set(self.draft, whole if faces or sweep.drawn else None)

    def _occasion(self, kind: str, pile_id: str) -> state.Occasion:
        mark = state.mark_of([card.uid for card in self.draft.piles[pile_id].cards])
        return state.Occasion(kind=kind, moment=state.moment(self.draft), pile=mark)

    def _shuffles_due(self, stack: Stack) -> list[Text]:
        """Real cards must be shuffled before the next one is named, so its question says that, not the screen."""
        if self.draft.piles[stack.id].naming == "dealt" or stack.id not in self._shuffled:
            return []
        return [filled(TO_SHUFFLE[self._shuffled.pop(stack.id)], pile=stack.name)]

    def _step(self) -> bool:
        """Whether there is room for one more."""
        self._steps += 1
        self._logged += sum(len(english(text)) for text in self.draft.said[self._lines_counted :])
        self._lines_counted = len(self.draft.said)
        if self._steps > MOST_STEPS:
            self._stop(msg("Stopped: one tap does {most} things at most.", most=MOST_STEPS))
        elif self._logged > MOST_LOGGED:
            self._stop(msg("Stopped: one tap writes {most:,} characters in the log at most.", most=MOST_LOGGED))
        return not self._stopped

    def _handle(self, times: int) -> bool:
        """Whether there is room to go through the table's cards so often. One effect alone always has room."""
        before = self._handled
        self._handled += times * sum(len(pile.cards) for pile in self.draft.piles.values())
        if before and self._handled > MOST_HANDLED:
            self._stop(msg("Stopped: one tap goes through {most:,} cards at most.", most=MOST_HANDLED))
        return not self._stopped

    def _stop(self, reason: Text) -> None:
        self._stopped = self._stopped or reason

    def _run(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            if self._pause:
                self._pause["effects"].append(self.layout.effects.index(effect))
                continue
            players, self._first_for = self._first_for or self._players(effect), ()
            for n, player in enumerate(players):
                if self._stopped:
                    return
                if self._must_wait(effect, player):
                    waiting = [self.layout.effects.index(effect)]
                    self._pause = state.Pause(effects=waiting, players=[*players[n:]], named=self._named)
                    break
                self._apply(effect, player)

    def _which_player(self) -> int:
        answers = [Answer(n, name) for n, name in enumerate(self.layout.players, 1)]
        return int(self.draft.args.choice("player", msg("Which player?"), answers)) if answers[1:] else 1

    def _players(self, effect: Effect) -> Sequence[int]:
        """It is done once for each of these, with that player in hand."""
        if effect.who == ONE:
            return [self._named]
        is_own = not self.layout.design.players_own.isdisjoint((effect.counter, effect.pile, effect.into))
        is_for_each = effect.who == EACH or (is_own and not self.player)
        return range(1, len(self.layout.players) + 1) if is_for_each else [self.player]

    def _apply(self, effect: Effect, player: int) -> None:
        outer, self.player = self.player, player
        if self._step() and present.holds(self.layout, self.draft, effect.if_, player):
            asked = self._asked(effect)
            if effect.do in _ON_COUNTS:
                _ON_COUNTS[effect.do](self, effect)
            elif (stack := self._stack(effect.pile)) and self._handle(handlings(effect, self._count(effect))):
                if may_show_cards(effect):
                    self._has_shown, self.has_dealt = True, self.has_dealt or not stack.deck.real
                _ON_PILES[effect.do](self, replace(effect, count=asked), stack)
                if asked > MOST_DRAWN and effect.do != "draw":
                    self.draft.say(msg("Stopped: one effect takes {most} cards at most.", most=MOST_DRAWN))
        self.player = outer

    def _stack(self, name: str) -> Stack | None:
        return self.layout.stack(name, self.player)

    def _number(self, given: object) -> int:
        return present.number(self.layout, self.draft, given, self.player)

    def _asked(self, effect: Effect) -> int:
        return max(0, self._number(effect.count))

    def _count(self, effect: Effect) -> int:
        return min(self._asked(effect), MOST_DRAWN)

    def draw(self, effect: Effect, stack: Stack) -> None:
        """The cards drawn before are discarded first, so that a reshuffle on need never takes those just drawn."""
        draft, owed = self.draft, self._asked(effect)
        names: list[Text] = []
        reached: dict[str, list[Text]] = {}
        total = owed
        if owed and stack.id not in self._fresh:
            self._fresh[stack.id], self._sweeps[stack.id] = {}, _Sweep()
            state.JUST_GONE.each(stack.id).reset(draft)
            if not effect.keep:
                handling.clear(self.layout, draft, stack)
        kinds = counting.kinds_of(self.layout, stack) if self.counts and not effect.bottom else None
        if kinds and counting.possible(kinds, stack, draft.view(), owed):
            self.counts = False
            counting.ask(kinds, draft, stack, owed, self._shuffles_due(stack))

        def announce() -> None:
            if names:
                draft.say(_drew(_counted(names), stack.name, effect.bottom, self.layout.text(effect.note)))
                names.clear()
            for name, those in reached.items():
                draft.say(msg("{change}.", change=labelled(self.layout.name(name), all_of(those))))
            reached.clear()

        while owed and self._refilled(stack) and self._step():
            question = _which_came(stack.name, effect.bottom, total - owed + 1, total)
            card = self._turn_up(stack, effect.bottom, owed, question)
            cards.place(draft, state.drawn(stack), card)
            names.append(cards.name_of(draft, card))
            note = effect.note
            if card.seen and state.follows_states(self.layout, stack, draft):
                note = card_states.move_on(draft, stack, card.face)
                reached.setdefault(note, []).append(names[-1])
            self._fresh[stack.id][card.uid] = self.layout.notes.index(note)
            kind = self.layout.kinds.get(card.face) if card.seen else None
            owed -= not (kind and kind.again)
            self.has_news = self.has_news or bool(kind and (kind.effects or kind.text))
            if kind and kind.effects:
                announce()
                self._run(kind.effects)
            if stack.deck.reshuffle == "at-once" and not draft.piles[stack.id].cards:
                announce()
                self._refilled(stack)
        short = owed and not self._stopped
        if short and not names:
            draft.say(msg("{pile} is empty.", pile=stack.name))
        announce()
        if short:
            self.has_news = True
            self._run(stack.deck.if_short)

    def _refilled(self, stack: Stack) -> bool:
        """Whether there is a card to turn, after any reshuffle that the pile's rule calls for."""
        draft, discards = self.draft, state.discards(stack)
        if not draft.piles[stack.id].cards and stack.deck.reshuffle:
            if stack.deck.reshuffle == "at-once":
                self.reshuffle(Effect("reshuffle"), stack)
            elif draft.piles[discards].cards:
                handling.shuffle_in(draft, stack.id, handling.lift_all(draft, discards))
                draft.say(filled(SHUFFLED["shuffled"], pile=stack.name))
                self._shuffled[stack.id] = "shuffled"
            if draft.piles[stack.id].cards and state.laps(stack) in draft.counters:
                draft.add(state.laps(stack), 1)
                lap = filled(self.layout.round_words.numbered, number=draft.count(state.laps(stack)))
                draft.say(msg("{round} begins.", round=lap))
        return bool(draft.piles[stack.id].cards)

    def _turn_up(self, stack: Stack, bottom: bool, owed: int, question: Text) -> Card:
        draft = self.draft
        if stack.deck.bag:
            return handling.from_bag(self.layout, draft, stack)
        position = len(draft.piles[stack.id].cards) - 1 if bottom else 0
        first = self._shuffles_due(stack)
        if not bottom and stack.deck.real:
            handling.name_run(self.layout, draft, stack.id, min(owed, MOST_DRAWN), first)
        with handling.asking(question, first):
            cards.reveal(draft, stack.id, position, self._naming)
        return cards.take(draft, stack.id, position)

    def look(self, effect: Effect, stack: Stack) -> None:
        draft = self.draft
        if stack.deck.reshuffle and not draft.piles[stack.id].cards:
            handling.clear(self.layout, draft, stack)
        self._refilled(stack)
        count = min(self._count(effect), len(draft.piles[stack.id].cards))
        names, first = [], self._shuffles_due(stack)
        for n in range(count):
            question = msg("Which is card {number} from the top of {pile}?", number=n + 1, pile=stack.name)
            with handling.asking(question, () if n else first):
                names.append(cards.name_of(draft, cards.reveal(draft, stack.id, n, needed=True)))
        if names:
            draft.say(msg("On top of {pile}: {cards}.", pile=stack.name, cards=in_order(names)))
        else:
            draft.say(msg("On top of {pile}: nothing.", pile=stack.name))

    def reorder(self, effect: Effect, stack: Stack) -> None:
        """It takes two taps, since asking for an order would show cards that don't yet count as seen."""
        draft, lying = self.draft, self.draft.piles[stack.id].cards
        left = list(lying[: self._count(effect)])
        if not left or not all(cards.is_known(draft, card) for card in left):
            self.look(effect, stack)
            seen = {card.face for card in draft.piles[stack.id].cards[: self._count(effect)]}
            state.ORDERING.set(draft, self._button if len(seen) > 1 else "")
            return
        order: list[Card] = []
        while left:
            above = cards.name_of(draft, order[-1]) if order else ""
            question = msg("Which goes under {card}?", card=above) if order else msg("Which goes on top?")
            faces = [card.face for card in left]
            rest = Answer(_AS_THEY_ARE, msg("Leave the rest as they are") if order else msg("Leave them as they are"))
            answers = handling.answers_for(draft, faces)
            face = draft.args.card(question, [*answers, rest] if answers[1:] else answers, len(answers) > 1) or faces[0]
            if face == _AS_THEY_ARE:
                order, left = [*order, *left], []
            else:
                order.append(left.pop(faces.index(face)))
        cards.arrange(draft, stack.id, (*order, *lying[len(order) :]))
        names = in_order(cards.name_of(draft, card) for card in order)
        draft.say(msg("{pile} now starts with {cards}.", pile=stack.name, cards=names))

    def keep(self, effect: Effect, stack: Stack) -> None:
        layout, draft, count, to = self.layout, self.draft, self._count(effect), effect.to or "discards"
        among = keeping.candidates(layout, draft, stack)
        if effect.best:
            kept = keeping.best(layout, draft, among, count, effect.best)
        else:
            kept = keeping.chosen(draft, stack, among, count)
        if not (rest := [card for card in among if card not in kept]):
            return
        cards.arrange(draft, state.drawn(stack), (c for c in draft.piles[state.drawn(stack)].cards if c not in rest))
        if kept:
            draft.say(msg("Kept {cards}.", cards=_counted(cards.name_of(draft, card) for card in kept)))
        if to == "discards":
            handling.discard(layout, draft, stack, rest)
        else:
            self._put(stack, rest, to)

    def restore(self, effect: Effect, stack: Stack) -> None:
        card_states.restore(self.layout, self.draft, stack, effect.card)

    def stray(self, effect: Effect, stack: Stack) -> None:
        """Its effects happen even if the app knows of no such card, since the players have it in front of them."""
        face = self.layout.design.card_ids[stack.deck.name][effect.card]
        if card := counting.stray(self.layout, self.draft, stack, face):
            self._fresh.setdefault(stack.id, {})[card.uid] = 0
        if kind := self.layout.kinds.get(face):
            self.has_news = True
            self._run(kind.effects)

    def move(self, effect: Effect, stack: Stack) -> None:
        draft, target = self.draft, self._stack(effect.into) if effect.into else stack
        to = effect.to or ("aside" if effect.do == "remove" else "shuffled")
        if target is None:
            return
        lifted: list[Card] = []
        face_up = to in ("aside", "discards") or target.deck.bag
        while len(lifted) < self._count(effect) and (card := self._lift(effect, stack, face_up)):
            lifted.append(card)
        if not lifted:
            none = msg("No card of {pile} was moved.") if effect.optional else msg("{pile} has no such card to move.")
            draft.say(filled(none, pile=stack.name))
            return
        self._put(target, lifted, to)

    def _put(self, target: Stack, lifted: Sequence[Card], to: str) -> None:
        draft = self.draft
        names = _counted(cards.name_of(draft, card) for card in lifted)
        handling.put_down(draft, target, lifted, to)
        message = _INTO_A_BAG if target.deck.bag and to != "aside" else _MOVED[to]
        draft.say(filled(message, cards=names, pile=target.name))

    def _lift(self, effect: Effect, stack: Stack, face_up: bool) -> Card | None:
        draft, origin, sweep = self.draft, origin_of(effect), self._sweeps[stack.id]
        if origin in ("top", "bottom"):
            if not (size := len(draft.piles[stack.id].cards)):
                return None
            position = 0 if origin == "top" else size - 1
            if face_up:
                cards.reveal(draft, stack.id, position, needed=True)
            return cards.take(draft, stack.id, position)
        shown: dict[str, tuple[str, int]] = {}
        for key in places_of(stack, origin):
            lying = draft.piles[key].cards
            on_top = takewhile(lambda card: cards.is_known(draft, card), lying)
            for position, card in enumerate(on_top if origin == "seen" else lying):
                if cards.is_known(draft, card):
                    shown.setdefault(card.face, (key, position))
        hidden = handling.surely_in(draft, stack.id) if origin == "pile" or sweep.faces else {}
        if origin != "pile":
            # Taking out a card that has just been shuffled back leaves the pile as if it had gone first.
            hidden = {face: hidden[face] for face in sweep.faces if face in hidden and origin == "discards"}
        faces = [*shown, *hidden]
        if effect.card:
            faces = [face for face in faces if face in self.layout.design.ids_of_card.get(effect.card, ())]
        if not faces:
            return None
        answers = [*handling.answers_for(draft, faces), *([Answer(_NONE, msg("No card"))] if effect.optional else [])]
        question = _WHICH_SEEN[effect.to or "aside"] if origin == "seen" and not effect.into else msg("Which one?")
        face = faces[0] if effect.card else str(draft.args.card(question, answers))
        if face == _NONE:
            return None
        if face in shown:
            return cards.take(draft, *shown[face])._replace(seen=True)
        if face in sweep.faces:
            sweep.faces.remove(face)
            sweep.is_searched = True
        return handling.search(draft, stack.id, face, hidden[face])

    def shuffle(self, effect: Effect, stack: Stack) -> None:
        handling.shuffle_in(self.draft, stack.id)
        self.draft.say(filled(SHUFFLED["shuffle"], pile=stack.name))
        self._shuffled[stack.id] = "shuffle"

    def reshuffle(self, effect: Effect, stack: Stack) -> None:
        draft, to, fresh = self.draft, effect.to or "shuffled", self._fresh.get(stack.id, {})
        just_drawn = [card for card in draft.piles[state.drawn(stack)].cards[::-1] if card.uid in fresh and card.seen]
        handling.clear(self.layout, draft, stack)
        if stack.deck.bag:
            draft.say(msg("All that was drawn is back in {pile}.", pile=stack.name))
            return
        if not (lifted := handling.lift_all(draft, state.discards(stack))):
            draft.say(msg("{pile} has no discards to shuffle.", pile=stack.name))
            return
        sweep = self._sweeps[stack.id]
        sweep.faces[:0] = [card.face for card in lifted if card.seen]
        sweep.drawn += [card.face for card in just_drawn]
        sweep.notes += [fresh[card.uid] for card in just_drawn]
        handling.put_down(draft, stack, lifted if to == "shuffled" else mixing.shuffled(draft, stack.id, lifted), to)
        draft.say(filled(SHUFFLED[to], pile=stack.name))
        self._shuffled[stack.id] = to

    def change(self, effect: Effect) -> None:
        """A counter stops at its limits. One that is not shown is not in the log either."""
        draft, score = self.draft, self.layout.score(effect.counter, self.player)
        if score is None:
            return
        if (key := score.counter.id) not in draft.counters:
            draft.put(score.counter)
        number = self._number(effect.by if effect.do == "add" else effect.value)
        if not score.shown:
            draft.add(key, number if effect.do == "add" else number - draft.count(key))
        elif effect.do == "add" and not score.values:
            actions.add_and_say(draft, key, number)
        else:
            draft.add(key, number if effect.do == "add" else number - draft.count(key))
            draft.say(score.standing(draft.count(key)))

    def skip(self, effect: Effect) -> None:
        self.draft.set_count(state.skips(self.layout, effect.phase), 1)
        self.draft.say(msg("The next {phase} will be skipped.", phase=self.layout.name(effect.phase)))

    def end(self, effect: Effect) -> None:
        state.ENDED.set(self.draft, self.layout.endings.index((effect.outcome, effect.text)))
        self.draft.say(self.layout.text(effect.text))


_ON_PILES: Mapping[str, Callable[[Chain, Effect, Stack], None]] = {
    "draw": Chain.draw,
    "look": Chain.look,
    "reorder": Chain.reorder,
    **dict.fromkeys(("move", "remove", "insert"), Chain.move),
    "keep": Chain.keep,
    "restore": Chain.restore,
    "stray": Chain.stray,
    "shuffle": Chain.shuffle,
    "reshuffle": lambda chain, effect, stack: chain.reshuffle(effect, stack),
}
_ON_COUNTS: Mapping[str, Callable[[Chain, Effect], None]] = {
    # A subclass may have its own.
    **dict.fromkeys(("add", "set"), lambda chain, effect: chain.change(effect)),
    "skip": Chain.skip,
    "end": Chain.end,
}
