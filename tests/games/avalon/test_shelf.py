"""A finished game logs everyone's role."""

import pytest

from tests.games.avalon.by_hand import EVIL, MINION, SERVANT
from tests.shelf.groups import Group

NAMES = ["Ann", "Bo", "Cy", "Di", "Merlin"]


def totals(group, facet, player=""):
    [game] = group.get(f"/results?player={player}" if player else "/results").json["results"]
    [found] = (each for each in game["facets"] if each["id"] == facet)
    return {each["id"]: (each["won"], each["lost"]) for each in found["totals"]}


@pytest.mark.parametrize("names", [NAMES, []])
def test_results_by_role_and_by_player(client, names):
    group = Group(client)
    table = group.table(group.code("avalon"), players=names)
    view = table.do("finish", winner="evil")
    piles = [view["piles"][f"role--of--player-{n}"]["cards"][0] for n in range(1, 6)]
    roles = dict(zip(names or [f"Player {n}" for n in range(1, 6)], piles, strict=True))
    [play] = group.plays()
    assert (play["winners"], play["roles"]) == (["Evil"], {name: card["name"] for name, card in roles.items()})

    copy = Group(client)
    copy.take_in(group.get("/export").json)
    group.do("PATCH", f"/plays/{play['id']}", {"note": "Close."})
    for shelf in (group, copy):
        assert totals(shelf, "role") == {"merlin": (0, 1), SERVANT: (0, 1), "assassin": (1, 0), MINION: (1, 0)}
        assert totals(shelf, "side") == {"good": (0, 1), "evil": (1, 0)}
        assert sorted(person["name"] for person in shelf.get("/players").json["players"]) == names
        for name in names:
            [game] = shelf.get(f"/results?player={name}").json["results"]
            assert game["game"]["won"] == (roles[name]["id"] in EVIL)

    table.do("undo")
    assert group.plays() == []
