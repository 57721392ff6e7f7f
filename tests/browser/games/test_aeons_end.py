"""A group rolls Aeon's End from its boxes, and plays it until every mage is exhausted."""

from playwright.sync_api import expect

from tests.support.expeditions import short_expedition


def test_from_the_boxes_to_the_loss(phone):
    player = phone().open("/g/aeons-end")
    player.tap("Boxes: 1 of 31").page.get_by_role("checkbox", name="War Eternal").check()
    player.sees("Boxes: 2 of 31").page.get_by_role("checkbox", name="Aeon's End", exact=True).uncheck()
    player.sees("Boxes: 1 of 31").page.get_by_label("Market template").select_option("market-setup-6")
    player.sees("Market template: Market Setup 6").tap("Set up").is_told("Use the basic cards of War Eternal.")
    player.primary().live()

    for _ in range(7):
        player.primary()
    player.sees("Round 2").tap("Correct the round")
    player.tap("We tapped the large button once too often").sees("Round 1")

    for number in (1, 2):
        for _ in range(10):
            player.tap(f"Player life (Player {number}): take 1")
        expect(player.counter(f"player-life--{number}")).to_have_text("0")
    player.page.reload()
    player.live().tap("Confirm the loss").tap("Record the loss").sees("You lost")
    assert player.errors == []


def test_a_short_expedition_from_its_barracks_to_its_score(phone):
    player = short_expedition(phone(viewport={"width": 390, "height": 664}))
    assert [error for error in player.errors if "422" not in error] == []
