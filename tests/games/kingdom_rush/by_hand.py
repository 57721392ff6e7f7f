"""What a Kingdom Rush player corrects by hand, besides the cards and counters."""

from companion.games.kingdom_rush import state


def mend(game, action, before):
    if action == "spawn":
        game.do("set", counter="round", value=before.view().count("round"))
    if action == "give-token":
        game.do("give-token", hero=next(reversed(state.holders(before.view())), "none"))
    # No card can be made unnamed again by moving it, and a lesson is otherwise put right on the shelf.
    if action in ("name-action", "describe-action", "describe-life"):
        game.do("undo")
