"""Campaigns as a program plays them, through Flask's test client."""

from tests.shelf.groups import COUNTED, Table

BOXES = ["base", "branch-and-claw"]
SPIRITS = ["river-surges-in-sunlight", "lightnings-swift-strike"]


def island(group, **choices):
    usual = {"expansions": BOXES, "adversary": "england", "level": 1, "spirits": SPIRITS, "boards": ["B", "D"]}
    return group.code("spirit-island", **usual | choices)


def ask(table, method, path, body=None):
    """With only the table's key."""
    auth = {"Authorization": f"Bearer {table.key}"}
    return table.client.open(f"/api/v1/tables/{table.id}{path}", method=method, json=body, headers=auth)


def view(table):
    return ask(table, "GET", "").json


def choices_of(table):
    return table.client.get(f"/api/v1/setups/{view(table)['setup']}").json["choices"]


def campaign_of(table):
    return ask(table, "GET", "/campaign").json


def following(table, **choices):
    answer = ask(table, "POST", "/next", {"choices": choices})
    assert answer.status_code == 201, answer.text
    return Table(table.client, answer.json)


def end_island(table, outcome="win"):
    table.do("finish", outcome=outcome, **COUNTED)
    return table


def blight_island(table):
    table.do("set", counter="blight", value=0)
    table.do("flip", card="downward-spiral")
    return table


GARDEN = """format = 1
kind = "game"
name = "Garden"
players = [1, 2]

[[options]]
name = "Season"
values = ["Spring", "Summer", "Autumn"]

[[picks]]
name = "Tools"
count = 2
values = ["Spade", "Hoe", "Rake", "Shears", "Sieve", "Twine"]

[[counters]]
name = "Coins"
start = 3

[[piles]]
name = "Weather"
bag = true
cards = [{ name = "Sun", count = 3 }, { name = "Rain", count = 2 }]
aside = [{ name = "Hail", count = 5 }]

[[buttons]]
name = "Storm"
effects = [{ do = "insert", pile = "Weather", card = "Hail" }]

[campaign]
name = "A year"
order = "Season"
counters = "Coins"
piles = "Weather"
points = [5, 2]

[[campaign.rewards]]
after = "win"
counter = "Coins"
by = 10

[[campaign.rewards]]
after = "loss"
choice = true
name = "Beg"
counter = "Coins"
by = 1

[[campaign.rewards]]
after = "loss"
choice = true
name = "Sell some seed"
counter = "Coins"
by = 2
"""
"""Three seasons in order, starting with 3 coins. A win gives 10 more. A loss gives 1 or 2, and another try."""
WITH_SHED = GARDEN + '[[campaign.stores]]\nname = "Shed"\npicks = "Tools"\n[[campaign.rewards]]\nstore = "Shed"\n'
"""It starts before its first table, and each win also draws a tool."""


def garden(group, text=GARDEN):
    return group.code(group.upload(text), players=2, season="spring", tools=["spade", "hoe"])


def end(table, outcome="win"):
    table.do("finish", outcome=outcome)
    return table


def coins(table):
    return view(table)["counters"]["coins"]["value"]


def weather(table):
    """How many tokens the bag holds."""
    return view(table)["piles"]["weather"]["count"]


def storm(table):
    table.do("press", button="storm")
    return table


class Kept:
    """A campaign on a group's shelf: by default, the one changed last."""

    def __init__(self, group, campaign_id=None):
        self.group, self.id = group, campaign_id or group.get("/campaigns").json["campaigns"][0]["id"]

    def send(self, method, path="", body=None):
        return self.group.send(method, f"/campaigns/{self.id}{path}", body)

    def do(self, method, path="", **body):
        return self.group.do(method, f"/campaigns/{self.id}{path}", body)

    def now(self):
        return self.do("GET")

    def resume(self, **body):
        return Table(self.group.client, self.do("POST", "/next", **body))


def prune(app, unfinished=False):
    tables = app.extensions["companion"].tables
    for table_id in tables.idle(float("inf"), unfinished):
        tables.delete_if_idle(table_id, float("inf"), unfinished)
