"""Each sheet and page that a table opens: axe, the console, tap targets and narrow screens."""

from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.turns import Turn


def test_a_table_with_seats(phone, server):
    table = server.table("runewars")
    server.http.post(f"{table.api}/seats/latari", json={}, headers=table.auth())
    player = phone(host=INSECURE_HOST).join(table).open(f"/t/{table.id}/seats/latari")
    assert faults_of(player) == []
    player.open(f"/t/{table.id}").tap("Seats").tap("Sit as Daqan").sees("recovery words")
    assert faults_of(player) == []
    server.http.post(f"{table.api}/seats/latari", json={"ask": True}, headers=table.auth())
    assert faults_of(player.tap("Go to the table").live().tap("Seats").sees("Approve")) == []
    turn = Turn(player.tap("Close")).begin(topic="Runes")
    assert faults_of(player) == []
    turn.choose("Receive a rune")
    assert faults_of(player) + player.errors == []


def test_what_a_table_opens_and_how_it_ends(phone, relay, server):
    table = server.table(scenario="dark-elf-2")
    for by in (1, -1) * 6:
        table.do("add", counter="gold", by=by)
    player = phone(relay, host=INSECURE_HOST).join(table)
    ways = (["Invite"], ["Treasury"], ["Piles", "Green 2"], ["More", "Correct a pile or counter"], ["Log", "Gold"])
    for way in ways:
        for name in way:
            player.tap(name, exact=name == "More")
            assert faults_of(player) == [], name
        while player.page.locator("dialog[open]").count():
            player.page.keyboard.press("Escape")
    table.do("finish", outcome="win", score=3)
    assert faults_of(player.sees("You won").settle()) + player.errors == []
    relay.cut()
    assert faults_of(player.sees("No connection")) == []
