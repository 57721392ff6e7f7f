"""A game with no rules but the engine's means for secrets, each as an action. Three seats share one small deck."""

from companion.engine.rules import ballots, cards, hands, play
from companion.engine.tables.parts import Clue, Counter, Face, Pile, Seat
from companion.engine.tables.table import dumps, load_table
from companion.engine.views.screen import Screen
from tests.support.sitting import Sitting

SEATS = ("ann", "bob", "cy")
"""Each has a hand with the same id."""
FACE_DOWN = ("deck", "aside", *SEATS)


def given(draft, *names):
    draft.args.skip(*names)
    return [draft.args._given.get(name) for name in names]


def gather(draft, source):
    cards.move_all(draft, source, "deck")
    cards.shuffle(draft, "deck")


def tell(draft, seat, about, face):
    holds = any(card.face == face for card in draft.piles[about].cards)
    hands.tell(draft, [Clue(seat, about, face if holds else f"no-{face}", "Told.")], [about])


def action(does, *names):
    def act(draft):
        draft.say(f"{does.__name__}: {does(draft, *given(draft, *names)) if names else ''}.")

    return act


def quiet(does, *names):
    def act(draft):
        does(draft, *given(draft, *names))
        draft.say(f"{does.__name__}.")

    return act


ACTIONS = {
    "deal": quiet(hands.deal, "source", "to", "count"),
    "pass": quiet(hands.pass_on, "targets"),
    "look": quiet(hands.peek, "seats", "pile", "count"),
    "show": quiet(hands.show, "pile"),
    "choose": quiet(hands.choose, "pile", "faces", "to", "rest", "shown"),
    "gather": quiet(gather, "source"),
    "tell": quiet(tell, "to", "about", "face"),
    "vote": quiet(
        lambda draft, among, answer: ballots.seal_by_name(draft, "vote", among, answer, answer), "among", "answer"
    ),
    "drop": quiet(lambda draft, among, answer: ballots.seal_unnamed(draft, "urn", among, answer), "among", "answer"),
    "read-votes": action(lambda draft, among: ballots.open_by_name(draft, "vote", among), "among"),
    "count": action(lambda draft, among: ballots.open_count(draft, "urn", among), "among"),
}


class Parlour(Sitting):
    def __init__(self, faces="aabcd", secret="secret"):
        def lay_out(draft):
            deck = cards.deal(draft, "deck", [Face(face, face.upper()) for face in faces])
            draft.put(Pile("deck", "Deck", tuple(deck), draws_to="open", odds=True), Pile("aside", "Aside", odds=True))
            draft.put(Pile("open", "Open", face_up=True), Counter("score", "Score"))
            for seat in SEATS:
                draft.put(Seat(seat, seat.title(), taken=True), Pile(seat, seat.title(), owner=seat, odds=True))

        self.rules = play.Rules(lay_out, lambda view: Screen("Parlour", "", None, ()), ACTIONS)
        self.table = self.opening = load_table(dumps(play.open_table(self.rules, "code", "dealt", secret)))
        self.entries = []

    def faces(self, pile):
        """The truth, which no viewer need know."""
        return [card.face for card in self.table.parts.piles[pile].cards]

    def known(self, pile, seat=""):
        return [card.id for card in self.view(seat).piles[pile].cards]

    def deal(self, to, count=1):
        self.do("deal", source="deck", to=to, count=count)

    def choose(self, seat, faces, to, rest="", shown=False):
        self.do("choose", seat, pile=seat, faces=list(faces), to=to, rest=rest, shown=shown)
