"""An Expedition as a program plays it, by the ids in its reference page."""

from tests.shelf.groups import Group, Table

BOXES = {"expedition": True, "expansions": ["the-new-age", "base"]}
SUPPLY = "store_supply_in_the_barracks"


def _started(group, choices, banned=()):
    wishes = {"banned": list(banned)}
    code = group.do("POST", "/api/v1/games/aeons-end/rolls", {"choices": choices, "constraints": wishes, "seed": "1"})[
        "code"
    ]
    body = {"setup": code, "constraints": wishes}
    return group.send("POST", "/campaigns", body)


def test_bans_hold_throughout_and_a_loss_brings_the_reward_that_is_asked_for(client):
    group = Group(client)
    path = f"/campaigns/{_started(group, BOXES, ['crooked-mask', 'prince-of-gluttons']).json['id']}"
    group.do("POST", f"{path}/games", {"outcome": "win"})
    carried = group.get(path).json["carried"]
    assert (carried["next"], carried["anew"], carried["points"], len(carried[SUPPLY])) == ("2-of-4", "arachnos", 6, 12)
    group.do("POST", f"{path}/games", {"outcome": "loss"})
    group.do("POST", f"{path}/games", {"outcome": "win", "choices": {"reward": "a-mage"}})
    carried = group.get(path).json["carried"]
    assert (carried["next"], carried["points"], len(carried["store_mages_in_the_barracks"])) == ("3-of-4", 6 + 4, 5)
    assert (len(carried[SUPPLY]), len(carried["banished_supply_in_the_barracks"])) == (12, 3)


def test_boxes_that_cannot_fill_one_are_refused(client):
    answer = _started(Group(client), {**BOXES, "expansions": ["legacy-of-gravehold"]})
    assert (answer.status_code, "Level 2 treasures: it needs 3, and there are 0." in answer.text) == (422, True)


def test_a_win_that_becomes_a_loss_does_not_show_what_a_reward_would_draw(client):
    group = Group(client)
    path = f"/campaigns/{_started(group, BOXES).json['id']}"
    first = Table(client, group.do("POST", f"{path}/next", {}))
    first.do("finish", outcome="win")
    group.do("POST", f"{path}/next", {})
    first.do("undo")
    first.do("finish", outcome="loss")
    [told] = (" ".join(each["lines"]) for each in group.get(path).json["breaks"])
    assert "Battle: 1 of 4, in place of 2 of 4." in told and "Added" not in told
