"""On a real phone's screen, what players must do is read before the large button moves on."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST

IPHONE, SMALL, SIDEWAYS = ({"width": width, "height": height} for width, height in ((390, 664), (360, 560), (667, 320)))
STEP, LAST_WORDS = ".moves .primary", "#now .now > p:last-of-type"


@pytest.fixture
def wordy(server):
    """A first turn under two adversaries' rules, which are more than a phone has room for."""
    rivals = {"adversary": "england", "level": 6, "supporting_adversary": "france", "supporting_level": 6}
    table = server.table("spirit-island", "tracked", expansions=["base", "branch-and-claw", "jagged-earth"], **rivals)
    table.do("explore", cards=["jungle"])
    table.do("begin")
    table.do("explore", cards=["sands"])
    table.do("advance")
    return table


@pytest.mark.parametrize("viewport", [IPHONE, SMALL, SIDEWAYS])
def test_the_large_button_shows_the_rest_before_it_offers_its_step(phone, wordy, viewport):
    player = phone(host=INSECURE_HOST, viewport=viewport).join(wordy).at_rest()
    page, version = player.page, wordy.view()["version"]
    expect(page.locator(STEP)).to_be_hidden()
    expect(page.locator(LAST_WORDS)).not_to_be_in_viewport(ratio=1)
    place, fear = page.locator("#read-on").bounding_box(), page.locator("[data-meter=fear]").bounding_box()

    page.locator("#read-on").dblclick()
    player.at_rest().read_on()
    assert wordy.view()["version"] == version
    expect(page.locator(LAST_WORDS)).to_be_in_viewport(ratio=0.9)
    assert (page.locator(STEP).bounding_box(), page.locator("[data-meter=fear]").bounding_box()) == (place, fear)

    player.tap("Show less")
    expect(page.locator(STEP)).to_be_visible()
    player.tap("Fear +1").tap("Show all")
    assert wordy.view()["counters"]["fear"]["value"] == 1
    assert player.errors == []


def test_reading_on_keeps_the_keyboards_place(phone, wordy):
    player = phone(host=INSECURE_HOST, viewport=IPHONE).join(wordy).at_rest()
    player.control("Read on").press("Enter")
    expect(player.page.locator(STEP)).to_be_focused()
    assert faults_of(player.at_rest()) == []


def test_the_reason_for_an_ending_is_in_view_beside_both_answers(phone, server):
    table = server.table(scenario="dark-elf-4")
    table.do("spawn")
    reason = table.do("set", counter="hearts", value=0)["proposal"]["reason"]
    page = phone(host=INSECURE_HOST, viewport=SMALL).join(table).page
    for found in (page.locator("#now").get_by_text(reason), page.get_by_text("Not yet: play on"), page.locator(STEP)):
        expect(found).to_be_in_viewport(ratio=1)


def test_the_round_in_the_header_is_a_button_that_says_what_it_does(phone, server):
    table = server.table(scenario="dark-elf-2")
    for _ in range(2):
        table.do("spawn")
    player = phone(host=INSECURE_HOST, viewport=IPHONE).join(table)
    expect(player.control("Round 2 of")).to_have_accessible_name(re.compile(r"Round 2 of \d: Correct the round"))
    expect(player.tap("Round 2 of").page.locator("#ask")).to_be_visible()


def test_a_result_leads_to_its_play_only_on_a_phone_whose_shelf_has_it(phone, server):
    host = phone(host=INSECURE_HOST, viewport=IPHONE).open(f"/s/{server.code('kingdom-rush')}")
    host.tap("Start the table").live().tap("Invite")
    link = host.page.locator("#page").get_by_text("Share the link").get_attribute("href")
    guest = phone(host=INSECURE_HOST, viewport=IPHONE).open(link[link.index("/join/") :]).live()
    host.tap("Close").tap("More", exact=True).tap("End the game").tap("We won")
    guest.sees("logged on another shelf, but not on yours")
    host.sees("logged on your shelf").tap("See the play")
    assert "/shelf/plays/" in host.page.url
    guest.tap("Undo").tap("Undo it")
    expect(guest.page.locator("#logged")).to_be_hidden()


def test_the_longest_spirits_name_is_whole_in_a_dealt_hand(phone):
    player = phone(host=INSECURE_HOST, viewport=IPHONE).open("/g/spirit-island")
    player.page.locator("[name=do][value=deal]").click()
    expect(player.page.locator(".hand").first).to_be_visible()
    lines = """button => {
        button.textContent = "Thunderspeaker";
        const name = new Range();
        name.selectNodeContents(button);
        return name.getClientRects().length;
    }"""
    assert player.page.locator(".hand button").first.evaluate(lines) == 1
