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
