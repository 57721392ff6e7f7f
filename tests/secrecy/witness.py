"""Who sees what in a game with seats, as at a real table. It reads no View, and nothing that the engine says is known.

It watches where cards truly lie and which lines of the game's file are carried out, and works out who may see them
from docs/hidden-roles.md. A sight is a viewer, or "" for everyone, with what they saw.
"""

import re
from collections import Counter

from companion.engine.rules.draft import Draft
from companion.engine.tables.parts import Pile
from companion.games.declarative.seats import learning, players, votes
from companion.games.declarative.seats.effects import SeatedChain
from companion.games.declarative.table.effects import Chain
from tests.games.avalon import by_hand

EVERYONE = ""


def holder_of(pile_id):
    found = re.search(r"--(?:of|picked-by)--(player-\d+)$", pile_id)
    return found and found[1]


def faces(pile):
    return tuple(card.face for card in pile.cards)


class Company:
    """The players of a draft, by the names that a file may use for them."""

    def __init__(self, layout, draft):
        self.layout, self.draft, self.design = layout, draft, layout.design
        self.seats = list(draft.seats)

    def role(self, seat):
        pile, ids = self.draft.piles.get(f"role--of--{seat}"), self.design.group_ids
        return next((role for role in self.design.roles if pile and (ids[role.name],) == faces(pile)[:1]), None)

    def markers(self, seat):
        return [each for each in self.design.markers if seat in players.holders(self.layout, self.draft, each.name)]

    def answers_to(self, seat, names):
        role = self.role(seat)
        own = {"everyone", *((role.name, role.side) if role else ()), *(each.name for each in self.markers(seat))}
        return not own.isdisjoint(_listed(names))

    def named(self, names, but=()):
        """Somebody who is out counts only for a marker that they hold."""
        found = []
        for seat in self.seats:
            held = self.markers(seat)
            counts = not any(each.out for each in held) or any(each.name in _listed(names) for each in held)
            if counts and self.answers_to(seat, names) and not self.answers_to(seat, but):
                found.append(seat)
        return found

    def told(self, seat, sight):
        def label(other):
            role = self.role(other)
            return {"side": role and (role.side or role.name), "role": role and role.name}.get(sight.as_, sight.as_)

        return {(other, label(other)) for other in self.named(sight.about, sight.but) if other != seat}

    def is_secret(self, marker):
        return any(each.secret and each.name == marker for each in self.design.markers)


def _listed(names):
    return [names] if isinstance(names, str) else list(names)


class Witness:
    def __init__(self, monkeypatch):
        self.sights = []
        self.sealed = {}
        """Each seat's latest answer, at the table that is being watched."""
        for owner, name, watch in (
            (Draft, "put", self._put),
            (Chain, "_apply", self._public_effect),
            (SeatedChain, "_begin", self._seated_effect),
            (votes, "show", self._vote_shown),
            (learning, "open_eyes", self._eyes_opened),
        ):
            self._after(monkeypatch, owner, name, watch)

    @staticmethod
    def _after(monkeypatch, owner, name, watch):
        real = getattr(owner, name)

        def watched(*args):
            real(*args)
            watch(*args)

        monkeypatch.setattr(owner, name, watched)

    def see(self, viewers, *what):
        self.sights += [(viewer, what) for viewer in viewers]

    def _put(self, draft, *parts):
        """A card may pass through a hand, or be turned up and shuffled back, all in one action."""
        for pile in (part for part in parts if isinstance(part, Pile)):
            if holder_of(pile.id):
                self.see([holder_of(pile.id)], pile.id, faces(pile))
            elif pile.face_up:
                self.see([EVERYONE], pile.id, [card.face for card in pile.cards if card.seen])

    def _public_effect(self, chain, effect, player):
        if effect.do in ("look", "reorder") and (stack := chain.layout.stack(effect.pile, player)):
            self.see([EVERYONE], "looked", faces(chain.draft.piles[stack.id])[: chain._count(effect)])

    def _eyes_opened(self, layout, draft):
        company = Company(layout, draft)
        cards = {seat: faces(draft.piles[f"role--of--{seat}"])[0] for seat in company.seats}
        for seat, own in cards.items():
            if layout.design.name == "The Resistance: Avalon":
                seen = {
                    other: by_hand.sees(own, card, cards.values()) for other, card in cards.items() if other != seat
                }
                self.see([seat], seen)
            else:
                self.see(
                    [seat], {each for s in layout.applying(company.role(seat).sees) for each in company.told(seat, s)}
                )

    def _seated_effect(self, chain, effect):
        company, piles = Company(chain.layout, chain.draft), chain.draft.piles
        who = company.named(effect.who, () if effect.about else effect.but)
        stack = chain.layout.stack(effect.pile) if effect.pile else None
        hand = f"{stack.id}--of--" if stack else "role--of--"
        if effect.do == "tell":
            for seat in who:
                if told := company.told(seat, effect):
                    self.see([seat], told)
        elif effect.do == "peek" and stack and effect.about:
            self.see(who, {seat: faces(piles[hand + seat]) for seat in company.named(effect.about, effect.but)})
        elif effect.do == "peek" and stack:
            self.see(who, faces(piles[stack.id])[: chain._count(effect)])
        elif effect.do == "show" and (stack or not effect.pile):
            self.see([EVERYONE], {seat: faces(piles[hand + seat]) for seat in who})
        elif effect.do == "announce":
            found = [seat for seat in who if not effect.is_ or company.answers_to(seat, effect.is_)]
            self.see([EVERYONE], found if effect.marker else len(found))

    def _vote_shown(self, layout, draft, effect, asked):
        vote, company = next(each for each in layout.design.votes if each.name == effect.vote), Company(layout, draft)
        answers = {seat: self.sealed[seat] for seat in asked}
        self.see([EVERYONE], {"names": answers, "count": Counter(answers.values()), "nothing": None}[vote.shown])
        for gift in vote.gives:
            if not company.is_secret(gift.marker):
                self.see([EVERYONE], company.named(gift.marker))

    def acted(self, before, after, seat, action, args):
        """Call it once an action has been taken."""
        piles = after.parts.piles
        self.see([seat], action, args)
        if action == "peek":
            self.see([EVERYONE], faces(piles[args["pile"]])[args.get("position", 0)])
        if after.parts.results and not before.parts.results:
            self.see([EVERYONE], [faces(pile) for pile in piles.values() if holder_of(pile.id)])
        self.looked_round(after)

    def looked_round(self, table):
        for pile in table.parts.piles.values():
            self.see([EVERYONE], faces(pile) if pile.face_up else [card.back for card in pile.cards])
            if holder_of(pile.id):
                self.see([holder_of(pile.id)], faces(pile))

    def seen_by(self, viewer):
        return [what for who, what in self.sights if who in (EVERYONE, viewer)]
