"""What a player of The Edge corrects by hand, besides the cards, counters and tracks."""

from companion.engine.rules.lessons.teaching import TAUGHT
from companion.games.edge_dawnfall.state import COUNTING, DEALT, DESTROYED, MODE, READINGS, reading


def mend(game, action, before):
    now, then = game.view(), before.view()
    if game.setup.choices["mode"] == "pvp":
        for number, boss in enumerate(game.setup.choices["bosses"], 1):
            if MODE.each(number).of(now) != MODE.each(number).of(then):
                game.do("change-mode", boss=boss)
        return
    # What has been taught is otherwise put right on the shelf, and this table has none.
    if TAUGHT.of(now) != TAUGHT.of(then) and action in (
        "correct-card",
        "count-cards",
        "clear-endurance",
        "stop-counting",
        "start-points",
    ):
        game.do("undo")
        return
    for squad in set(DESTROYED.of(now)) - set(DESTROYED.of(then)):
        game.do("restore-squad", squad=squad)
    if len(READINGS.of(now)) > len(READINGS.of(then)):
        game.do("clear-endurance")
    if action == "clear-endurance":
        if DEALT.of(then):
            game.do("next")
        elif key := reading(then).get("known"):
            game.do("next", known=key)
        elif printed := reading(then)["endurance"]:
            game.do("next", endurance=printed)
        else:
            game.do("add", counter="endurance", by=1)
        game.do("add", counter="endurance", by=then.count("endurance") - game.view().count("endurance"))
    if COUNTING.of(now) and not COUNTING.of(then):
        game.do("stop-counting")
    if action == "stop-counting":
        game.do("set", counter="timer" if "timer" in now.counters else "victory-points", value=1)
