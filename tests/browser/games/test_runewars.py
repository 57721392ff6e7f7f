"""Runewars on three phones and a shared screen."""

import re

from playwright.sync_api import expect

from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.turns import EVERYTHING_KEPT, Turn

TABLET = {"viewport": {"width": 1180, "height": 820}}


def answer(player, **fields):
    for name, value in fields.items():
        field = player.page.locator(f"#ask [name={name}]:not(button)")
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
    return player.tap("Done")


def test_three_seats_play_to_a_claimed_victory(phone, server):
    table = server.table("runewars", players=3)
    shared = phone(host=INSECURE_HOST, **TABLET).join(table)
    seats = daqan, latari, waiqar = [phone(host=INSECURE_HOST).join(table) for _ in range(3)]
    for player, name in zip(seats, ("Daqan", "Latari", "Waiqar"), strict=True):
        player.sit(name)

    turn = Turn(waiqar).begin(topic="Runes").choose("Receive a rune").type("Bone Hill", "Ash Vale").choose("Both areas")
    assert "You control 1 of" in turn.read() and "Bone Hill" in turn.read()
    turn.close()
    turn = Turn(daqan).begin(topic="Notes").choose("Objective").type("<i>Two cities</i>")
    assert "<i>Two cities</i>" in turn.read()
    turn.close()
    Turn(latari.tap("Bid influence")).ready().choose("3")
    assert "a bid of 3 influence" in Turn(latari).begin().read()
    latari.tap("Close")
    Turn(daqan.sees("make your bid").primary()).ready().choose("More").type("1")
    Turn(waiqar.sees("make your bid").primary()).ready().choose("0")
    shared.sees("Every bid is sealed").primary().sees("Everyone pays their bid: Latari 3, Daqan 1, Waiqar 0")

    for player, order in zip(seats, ("2 Mobilize", "4 Harvest", "1 Strategize"), strict=True):
        Turn(player.sees("Everyone pays").tap("Your turn")).ready().choose(order)
        assert "You chose" not in player.page.inner_text("main")
    shared.sees("Every Order is sealed").primary()
    expect(latari.page.locator(".stage .face b")).to_have_text(["1 Strategize", "2 Mobilize", "4 Harvest"])
    expect(daqan.control("Undo")).to_be_disabled()
    waiqar.sees("Resolve the Orders").tap("Claim victory").tap("Waiqar", exact=True)
    shared.sees("Waiqar wins in 4 seasons").primary().sees("Summer, year 1")
    for _ in range(3):
        table.do("next-season")

    for each in (shared, *seats):
        assert not re.search("Bone Hill|Two cities", each.page.evaluate(EVERYTHING_KEPT))
    shared.sees("falls due").primary().tap("Yes, they win").tap("Confirm the win").tap("Record the win")
    for player in seats:
        player.sees("Waiqar the Undying won")
    assert [player.errors for player in (shared, *seats)] == [[]] * 4


def test_one_screen_plays_to_the_last_winter_and_counts(phone, server):
    table = server.table("runewars", edition="original")
    table.do("set-track", track="season", at=2, lap=6)
    screen = phone().join(table).sees("Fall, year 6 of 6")
    answer(screen.tap("Note the Orders"), daqan=6, latari=2).sees("1st: Latari")
    screen.tap("On to Winter").tap("End the last winter").tap("Count the runes")
    answer(answer(screen, daqan_runes=4, latari_runes=4), daqan_influence=5, latari_influence=2)
    screen.sees("Daqan Lords won").sees("Level on dragon runes, with more influence")
    assert screen.errors == []


def test_the_app_is_the_fate_deck_through_a_double_tap_two_phones_back_and_a_reload(phone, server):
    table = server.table("runewars")
    one, other = phone().join(table), phone().join(table)
    one.tap("Fate", exact=True).sees("13%").tap("Deal here").tap("Deal Fate cards here").sees("Pick a base")
    one.page.get_by_role("radio", name="Rectangle").check()
    one.at_rest().control("5", exact=True).dblclick()
    one.sees("5 rectangles").sees("25 cards left")
    assert faults_of(one) == []

    other.sees("5 rectangles").tap("Fate", exact=True)
    both_saw = {"version": table.view()["version"]}
    one.tap("3", exact=True)
    other.page.route("**/actions*", lambda to: to.continue_(post_data=to.request.post_data_json | both_saw))
    other.sees("22 cards left").tap("3", exact=True).sees("got there first").sees("22 cards left")

    one.page.go_back()
    expect(one.page.locator("dialog[open]")).to_have_count(0)
    one.page.reload()
    one.live().tap("Battle", exact=True).page.get_by_role("checkbox", name="Count strength").check()
    expect(one.tap("Clear for the next battle").page.locator("#sheet-battle :checked")).to_have_count(0)
    one.tap("Fate cards").sees("3 rectangles").sees("22 cards left. Before that, 5 rectangles")
    assert one.errors == []


def test_a_seat_is_asked_before_it_undoes_anothers_season_or_drops_a_seal(phone, server):
    table = server.table("runewars", players=3)
    player = phone().join(table)
    player.sit("Daqan")
    turn = Turn(player).begin(topic="Notes").choose("Objective")
    player.settle(table.do("next-season")["version"])
    assert "got there first" in turn.type("Two cities").read()
    assert "Two cities" in turn.confirm().read()
    turn.close()

    player.settle(table.do("next-season")["version"])
    expect(player.control("Undo")).to_contain_text("Fall of year 1")
    player.tap("Undo").sees("Undo another phone's action?").tap("Cancel")

    player.primary()
    turn.ready().choose("4 Harvest")
    sealed = table.view()["version"]
    player.primary().tap("Done")
    expect(player.page.locator("#ask select:invalid")).to_have_count(2)
    player.tap("Cancel").tap("More", exact=True).tap("Players, Orders").tap("Skip to the next season")
    player.sees("dropped unseen")
    assert table.view()["version"] == sealed
    player.tap("Drop them and move on").sees("Winter, year 1")
