"""What a player at a real table would see of the parlour game, and could work out. It uses nothing of the engine's.

A layout maps each pile to its faces, top first. A belief weighs every way that the cards could lie.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

from tests.support.parlour import FACE_DOWN, SEATS

PILES = (*FACE_DOWN, "open")


def layout_of(game):
    return {pile: "".join(game.faces(pile)) for pile in PILES}


def _orders(faces):
    return ["".join(order) for order in sorted(set(permutations(faces)))]


def _chosen(lay, args):
    """Nothing is read into a choice: to everyone else, each card of the hand was as likely to be picked."""
    hand, to, rest, count = args["pile"], args["to"], args["rest"], len(args["faces"])
    for order in _orders(lay[hand]):
        after, picked, left = {**lay, hand: ""}, order[:count], order[count:]
        after[rest or hand] = left[:: -1 if rest else 1] + after[rest or hand]
        after[to] = picked + after[to]
        yield after


def outcomes(lay, action, args):
    """The layouts that an action may lead to, all equally likely."""
    if action == "deal":
        return [
            {**lay, "deck": lay["deck"][args["count"] :], args["to"]: lay[args["to"]] + lay["deck"][: args["count"]]}
        ]
    if action == "draw":
        return [{**lay, "deck": lay["deck"][1:], "open": lay["deck"][0] + lay["open"]}]
    if action == "pass":
        after = {**lay, **dict.fromkeys(args["targets"], "")}
        return [after | {to: after[to] + lay[source] for source, to in args["targets"].items()}]
    if action == "gather":
        return [{**lay, args["source"]: "", "deck": order} for order in _orders(lay[args["source"]] + lay["deck"])]
    return list(_chosen(lay, args)) if action == "choose" else [lay]


def sight(viewer, seat, action, args, after):
    """All that the viewer sees of faces, by the time that an action is over."""
    seen = [after["open"], after.get(viewer)]
    if action == "look" and viewer in args["seats"]:
        seen.append(after[args["pile"]][: args["count"]])
    if action == "show":
        seen.append(after[args["pile"]])
    if action == "tell" and viewer == args["to"]:
        seen.append(args["face"] in after[args["about"]])
    if action == "choose" and args["shown"]:
        seen.append(after[args["to"]][: len(args["faces"])])
    if action == "choose" and viewer == seat:
        seen += [after[args["to"]][: len(args["faces"])], after[args["rest"] or seat][: args["left"]]]
    return tuple(seen)


class Belief:
    """Each world is the latest layouts, the newest last, so that Undo can go back while what was seen still counts."""

    DEPTH = 2

    def __init__(self, viewer, faces):
        self.viewer = viewer
        self.worlds = Counter({((order, *[""] * (len(PILES) - 1)),): Fraction(1) for order in _orders(faces)})

    def watch(self, seat, action, args, truth):
        seen, before, self.worlds = sight(self.viewer, seat, action, args, truth), self.worlds, Counter()
        for world, weight in before.items():
            if action == "undo":
                self.worlds[world[:-1]] += weight
                continue
            results = outcomes(dict(zip(PILES, world[-1], strict=True)), action, args)
            for after in results:
                if sight(self.viewer, seat, action, args, after) == seen:
                    self.worlds[*world[-self.DEPTH :], tuple(after[pile] for pile in PILES)] += weight / len(results)

    def chances(self, pile, position):
        weights = Counter()
        for world, weight in self.worlds.items():
            weights[world[-1][PILES.index(pile)][position]] += weight
        return {face: weight / weights.total() for face, weight in weights.items()}

    def heaps(self, places):
        """Every heap of faces that the cards at these piles and positions could make."""
        return {"".join(sorted(world[-1][PILES.index(pile)][at] for pile, at in places)) for world in self.worlds}


def some_move(counts, dice, may_undo, may_shuffle):
    """A move that can be made with so many cards in each pile, whatever they are. A choice has yet to get its faces."""
    seat, other = dice.sample(SEATS, 2)
    filled = [pile for pile in FACE_DOWN if counts[pile]]
    holders = [each for each in SEATS if counts[each]]
    moves = [("", "undo", {})] * 3 * may_undo
    if counts["deck"]:
        moves += [("", "deal", {"source": "deck", "to": seat, "count": dice.randint(1, min(3, counts["deck"]))})] * 4
        moves.append(("", "draw", {"pile": "deck"}))
    if filled:
        seats = dice.choice(list(combinations(SEATS, dice.randint(0, 2))))
        moves.append(("", "look", {"seats": list(seats), "pile": dice.choice(filled), "count": dice.randint(1, 2)}))
    if may_shuffle:
        moves += [("", "gather", {"source": dice.choice([pile for pile in PILES if pile != "deck"])})] * 2
    if holders:
        holder = dice.choice(holders)
        to, rest = dice.sample([pile for pile in PILES if pile != holder], 2)
        choice = {"pile": holder, "to": to, "rest": dice.choice(["", "", rest]), "shown": dice.random() < 0.2}
        moves += [(holder, "choose", choice)] * 5
        moves += [("", "pass", {"targets": {seat: other, other: seat}})] * 2
        moves.append(
            dice.choice([("", "show", {"pile": holder}), ("", "tell", {"to": seat, "about": holder, "face": "a"})])
        )
    return dice.choice(moves or [("", "show", {"pile": "open"})])


def make(game, move, dice):
    """Plays a move, picking any card for a choice. Gives its arguments, and how many cards the choice left."""
    seat, action, args = move
    if action != "choose":
        game.do(action, seat, **args)
        return args
    held = game.faces(seat)
    args = {**args, "faces": [dice.choice(held)]}
    game.do(action, seat, **args)
    return {**args, "left": len(held) - 1}


def script(game, dice, steps):
    """Plays at random, and yields each move with its whole arguments."""
    undoable, may_shuffle = [], True
    for _ in range(steps):
        counts = {pile: len(faces) for pile, faces in layout_of(game).items()}
        move = some_move(counts, dice, bool(undoable), may_shuffle)
        if move[1] == "undo":
            # A shuffle that is undone and made again falls as it did, which a belief doesn't follow.
            may_shuffle &= undoable.pop() != "gather"
        else:
            undoable = [*undoable, move[1]][-Belief.DEPTH :]
        yield move, make(game, move, dice)
