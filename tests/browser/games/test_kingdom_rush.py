"""Two phones play "Here Comes the General"."""

from playwright.sync_api import expect

from tests.support.boss_fights import enter
from tests.support.browser import INSECURE_HOST, read_qr


def test_set_up_join_by_qr_win_and_undo(phone):
    host = phone(host=INSECURE_HOST).open("/").tap("Kingdom Rush")
    assert host.page.evaluate("isSecureContext") is False
    host.page.get_by_label("Scenario", exact=True).select_option("dark-elf-4")
    host.tap("More options")
    host.page.get_by_label("Hero names 1").fill("<b>Ann</b>")
    host.tap("Set up").sees("Here Comes the General").is_told("2 × Mage Tower")
    assert "cyclone" not in host.page.content()
    host.tap("Start the table").live().tap("Invite")
    [link] = read_qr(host.page.locator(".qr").screenshot())
    host.tap("Close")
    guest = phone().open(link.replace(INSECURE_HOST, "127.0.0.1")).live()
    assert guest.page.evaluate("isSecureContext") is True

    for number, first in enumerate(["Yellow 3", "Green 9", "Event A"], 1):
        host.tap(f"Spawn round {number}")
        if number == 1:
            guest.sees(first).tap("Baj'Nimen acts")
        guest.sees("The cyclone appears" if number == 3 else first).tap("<b>Ann</b>")
        host.sees("<b>Ann</b>").sees("Move him 1 space").tap(f"Defeat No. {number}")
        guest.sees(f"Turn Life card No. {number} over")
    guest.sees("This looks like a win").tap("Confirm the win").tap("Record the win")
    host.sees("You won").tap("Undo").sees("Undo another phone's action?").tap("Undo it")
    guest.sees("This looks like a win").tap("Undo").tap("Undo it")
    host.sees("Defeat No. 3").open("/").tap("Here Comes the General").live().sees("Round 3")
    assert host.errors == guest.errors == []


def test_joining_by_short_code(phone, server):
    table = server.table(scenario="dark-elf-3")
    host = phone().join(table).tap("Invite").sees("start it again with --lan")
    guest = phone().open("/")
    guest.page.get_by_label("Have a code?").fill(host.page.inner_text("dialog .code").lower())
    guest.tap("Open").live().sees("Banshees destroyed")


def test_both_carry_on_after_the_server_is_killed(phone, own_server):
    table = own_server.table(scenario="dark-elf-2")
    one, other = phone(own_server).join(table), phone(own_server, host=INSECURE_HOST).join(table)
    one.tap("Spawn round 1").tap("Lose a heart")
    own_server.kill()
    other.sees("No connection")
    own_server.start()
    one.live()
    other.live().tap("Spawn round 2")
    one.sees("Green 6").tap("Lose a heart")
    expect(other.counter("hearts")).to_have_text("3")


def test_correcting_a_pile_and_a_counter(phone, server):
    table = server.table(scenario="dark-elf-1")
    player = phone().join(table).tap("Piles").tap("Yellow 1").tap("Move a card")
    player.tap("4. Blank").tap("Pile 1", exact=True).tap("On top")
    player.tap("More", exact=True).tap("Correct a pile or counter").tap("Set Gold")
    player.page.locator("#ask input").fill("7")
    player.tap("Done").tap("Spawn round 1")
    view = table.view()
    assert view["counters"]["gold"]["value"] == 7
    assert [card["name"] for card in view["piles"]["arrived-1"]["cards"]] == ["Blank"]
    assert player.errors == []


def test_the_campaign_goes_on_to_the_general_whose_cards_are_named_once(phone, server):
    player = phone(viewport={"width": 390, "height": 664})
    player.open(f"/s/{server.code('kingdom-rush', scenario='dark-elf-4')}").tap("Unconfirmed facts")
    player.page.get_by_label("Hordes that start on the map").fill("Green 1, Red 3")
    player.tap("Use my values").is_told("Green 1 and Red 3.").tap("Start the table").live()
    player.tap("Spawn round 1").tap("Player 1", exact=True).tap("Name the Action card")
    enter(player, name="Gale", text="The holder moves.").sees("Gale: The holder moves.")
    enter(player.tap("Defeat No. 1").tap("Enter its back"), text="Spawn a Brute.").sees("says: Spawn a Brute.")

    player.open(f"/s/{server.code('kingdom-rush', scenario='dark-elf-3')}").tap("Start the table").live()
    player.tap("One more").tap("One more").tap("One more").tap("Confirm the win").tap("Record the win")
    player.tap("Next game").sees("Here Comes the General").is_told("Green 1 and Red 3.").tap("Start this game").live()
    player.tap("Spawn round 1").sees("Gale 33%, A card not yet named 67%").tap("Player 2", exact=True)
    player.tap("Gale", exact=True).sees("Gale: The holder moves.").tap("Defeat No. 1").sees("says: Spawn a Brute.")
    player.open("/shelf/lessons").sees("The holder moves.").sees("Known. Tap to read it")
    assert "Spawn a Brute." not in player.page.content()
    assert player.errors == []
