"""A secret shows only while it is held, by a thumb, a key or a screen reader's stand-in for them."""

import pytest
from playwright.sync_api import expect

from tests.support.turns import EVERYTHING_KEPT, Turn


@pytest.fixture
def table(server):
    return server.table("runewars")


@pytest.fixture
def turn(phone, table):
    player = phone(service_workers="block").join(table)
    player.sit("Daqan")
    return Turn(player.tap("Your turn")).ready()


def sealed(turn):
    return turn.page.evaluate(
        "async () => (await (await fetch(`/api/v1/tables/${location.pathname.slice(3)}`)).json()).values"
    )["order-daqan"]["value"]


def test_a_keyboard_holds_and_picks(turn):
    keyboard, page = turn.page.keyboard, turn.page
    page.focus("#hold")
    keyboard.down("Space")
    for _ in range(8):
        keyboard.press("ArrowRight")
        if "4 Harvest" in page.inner_text("#choices [aria-pressed=true]"):
            break
    keyboard.up("Space")
    assert "Harvest" not in page.inner_html("#turn")
    keyboard.down("Enter")
    keyboard.press("Tab")
    assert "Harvest" not in page.inner_html("#turn")
    keyboard.up("Enter")
    assert sealed(turn.confirm()) == 4


def test_a_screen_reader_opens_it_until_it_is_closed_left_or_forgotten(turn):
    page, opener = turn.page, turn.page.get_by_role("button", name="Show without holding")
    page.clock.install()
    for leave in (lambda: opener.press("Enter"), lambda: page.evaluate("dispatchEvent(new Event('blur'))")):
        opener.dispatch_event("click")
        expect(page.locator("#secret")).to_be_focused()
        leave()
        assert "Harvest" not in page.inner_html("#turn")
    opener.dispatch_event("click")
    turn.phone.at_rest().control("4 Harvest").dispatch_event("click")
    page.clock.fast_forward(61_000)
    assert "Harvest" not in page.inner_html("#turn")
    assert sealed(turn.confirm()) == 4


def test_a_long_press_selects_nothing_and_keys_start_anywhere(turn):
    page, firsts = turn.page, set()
    with turn.held():
        page.wait_for_timeout(1200)
        assert page.evaluate("turn.hasAttribute('data-showing') && getSelection().isCollapsed")
        assert not page.evaluate("hold.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))")
    expect(page.locator("#confirm")).to_be_disabled()
    for _ in range(8):
        with turn.topic("Order").held():
            firsts.add(page.inner_text("#choices > :first-child"))
    assert len(firsts) > 1


def test_a_ledger_too_long_for_the_screen_follows_the_thumb(phone, table):
    player = phone(viewport={"width": 375, "height": 660}).join(table)
    grant = table.sit("daqan").json()
    for number in range(20):
        table.do("ledger", grant["token"], change="add", area=f"Area {number + 10}", rune="mine-false")
    player.open(f"/t/{table.id}/seats/daqan").page.get_by_label("recovery words").fill(grant["words"])
    turn = Turn(player.tap("Get my seat back").tap("Go to the table").live()).begin(topic="Runes")
    with turn.held() as pane:
        expect(pane.get_by_text("Area 29")).not_to_be_in_viewport()
        turn.slide_to(pane.locator(".alert"))
        expect(pane.get_by_text("Area 29")).to_be_in_viewport()


def test_an_answer_that_comes_after_the_turn_was_closed_is_dropped(turn):
    page, waiting = turn.page, []
    turn.choose("4 Harvest")
    page.route("**/look", lambda route: waiting.append(route))
    turn.phone.settle().control("Secrets", exact=True).click()
    while not waiting:
        page.wait_for_timeout(20)
    page.go_back()
    with page.expect_response("**/look"):
        waiting[0].continue_()
    page.wait_for_selector("#turn:not([aria-busy])", state="attached")
    page.locator("#keep-open").dispatch_event("click")
    assert "You have sealed" not in page.evaluate(EVERYTHING_KEPT)
