"""Whole games of Pandemic and Forbidden Island on two phones, dealt by the app and beside the real decks.

Naming every city is slow, so Pandemic is played beside its real deck only with BOTH_MODES=1.
"""

import os

import pytest
from playwright.sync_api import expect

MODES = ("dealt", "tracked")


def name_cards(player):
    """Gives the first answer for as long as the table asks which card came."""
    while player.page.locator("#ask[open]").count():
        player.at_rest().page.locator("#ask .answers button").first.click()
        player.settle()
    return player


def drawn(table, pile):
    return [card["name"] for card in table.view()["piles"][f"{pile}--drawn"]["cards"]]


@pytest.mark.parametrize("mode", MODES if os.environ.get("BOTH_MODES") else MODES[:1])
def test_pandemic_until_the_player_deck_runs_out(phone, server, mode):
    table = server.table("pandemic", mode, players=4, epidemics=4)
    player, other = phone(viewport={"width": 390, "height": 664}).join(table), phone().join(table)
    name_cards(player.tap("Infect nine cities")).sees("3 cubes each").sees("49 left")

    # The parts hold 13, 12, 12 and 12 cards. Turn 7 has the last of the first, and the first of the second.
    came = {7: (2, 2), 14: (1, 3), 20: (1, 3)}
    for turn in range(1, 25):
        if turn not in came:
            expect(player.settle().page.locator("#read-on")).to_be_hidden()
            name_cards(player.tap("No Epidemic"))
            continue
        epidemics, rate = came[turn]
        name_cards(player.tap(f"{epidemics} × Epidemic")).sees("Put 3 cubes on each city shown")
        if turn == 7:
            cities = player.page.locator(".panels .face b").all_inner_texts()
            other.sees(cities[1]).tap("Events").tap("Resilient Population").tap(cities[1]).tap("Undo").tap("Redo")
            player.page.reload()
            player.live().tap("Events").tap("Forecast")
            expect(player.page.locator("#ask[open]")).to_contain_text(
                "Which goes on top" if mode == "dealt" else "card 1"
            )
            expect(name_cards(player).page.locator(".panels .face b")).to_have_text(cities)
        name_cards(player.tap(f"Infect {rate} cities"))
    for city in drawn(table, "infection-deck"):
        other.sees(city)
    assert table.view()["piles"]["infection-deck--aside"]["cards"][0]["name"] == cities[1]

    other.tap("Outbreaks: add 1")
    expect(player.counter("outbreaks")).to_have_text("1")
    player.primary().sees("The Player deck has run out").tap("Confirm the loss").tap("Record the loss")
    other.sees("You lost")
    assert player.errors == other.errors == []


@pytest.mark.parametrize("mode", MODES)
def test_forbidden_island_until_a_tile_too_many_sinks(phone, server, mode):
    table = server.table("forbidden-island", mode, players=2)
    player = phone(viewport={"width": 390, "height": 664}).join(table)
    name_cards(player.tap("Flood six tiles"))
    player.tap("Shore up").tap(drawn(table, "flood-deck")[0])
    for treasure in ("Earth Stone", "Statue of the Wind", "Crystal of Fire", "Ocean's Chalice"):
        player.tap(treasure)
    name_cards(player.tap("Waters Rise").primary()).sees("Sunk")
    if not table.view()["proposal"]:
        player.tap("wasn't Flooded")
    for _ in range(30):
        if table.view()["proposal"]:
            break
        name_cards(player.primary())
    player.sees("Fools' Landing has sunk").tap("Confirm the loss").tap("Record the loss").sees("You lost")
    assert player.errors == []
