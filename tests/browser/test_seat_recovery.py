"""A private seat moves to another phone, and leaves none of its secrets on the old one."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.server import Server
from tests.support.turns import EVERYTHING_KEPT, Turn

SECRET = "Hold three cities"
BOXES = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"


@pytest.fixture(scope="module")
def quick_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--limit", "refusal_seconds=1") as running:
        yield running


def sit_with_secret(player, table):
    words = player.sit("Daqan")
    note = {"id": "note", "action": "note", "version": table.view()["version"], "about": "objective", "text": SECRET}
    player.page.evaluate(
        "([url, note]) => fetch(url, {method: 'POST', body: JSON.stringify(note)})", [f"{table.api}/actions", note]
    )
    holds_secret(player)
    return words


def holds_secret(player):
    turn = Turn(player).begin(topic="Notes")
    assert SECRET in turn.read()
    turn.close()


def test_recovery_words_work_at_the_hosts_new_address_and_a_slip_is_kept(phone, server):
    table = server.table("runewars")
    player = phone(host=INSECURE_HOST).join(table)
    words = sit_with_secret(player, table)
    player.open(f"http://moved.test:{server.port}{table.join_path}").live()
    assert SECRET not in player.page.content()
    player.tap("Seats").tap("Get it back, or cancel: Daqan")
    box = player.page.get_by_label("Your four recovery words")
    box.fill(f"{words}x")
    player.tap("Get my seat back").sees(f"Did you mean “{words.split()[-1]}”?")
    expect(box).to_have_value(f"{words}x")
    assert faults_of(player) == []
    box.fill(words.upper())
    holds_secret(player.tap("Get my seat back").tap("Go to the table").live())


def test_a_request_is_cancelled_refused_and_approved_with_no_control_moving(phone, quick_server):
    table = quick_server.table("runewars", factions=["daqan", "latari", "uthuk"])
    old, friend, new = (phone(quick_server, host=INSECURE_HOST).join(table) for _ in range(3))
    sit_with_secret(old, table)
    friend.sit("Latari")
    controls = friend.tap("Seats").page.locator("main :is(a, button):not(#read-on, .offers *):visible")
    before = controls.evaluate_all(BOXES)

    def ask():
        new.tap("Seats").tap("Get it back, or cancel: Daqan").tap("Ask the other seats").tap("Go to the table").live()
        expect(new.page.locator("#now")).to_contain_text("Waiting for Latari")

    ask()
    expect(friend.control("Approve: Daqan")).to_be_enabled()
    assert controls.evaluate_all(BOXES) == before
    assert faults_of(friend) == []
    new.tap("Seats").tap("Get it back, or cancel: Daqan").tap("Cancel the request").live()
    expect(friend.control("Approve: Daqan")).to_be_disabled()
    ask()
    friend.tap("Refuse: Daqan").live()
    new.sees("was refused").page.reload()
    new.live().sees("was refused")
    ask()
    assert SECRET not in new.page.content()
    friend.tap("Seats").tap("Approve: Daqan").live()
    holds_secret(new.sees("moved to another phone"))
    expect(old.sees("has lost the seat").control("Secrets", exact=True)).to_have_count(0)
    assert old.errors == friend.errors == new.errors == []


def test_a_seat_gets_new_words_and_is_left_with_nothing_behind(phone, server):
    table = server.table("runewars")
    player = phone().join(table)
    first = sit_with_secret(player, table)
    player.tap("Seats").tap("Words, or leave").tap("Get new recovery words")
    words = player.page.inner_text("#words")
    player.page.reload()
    assert player.page.inner_text("#words") == words != first
    player.tap("Go to the table").live().tap("Seats").tap("Words, or leave").tap("Leave this seat")
    player.tap("Yes, leave it").live()
    player.sit("Daqan")
    assert SECRET not in Turn(player).begin(topic="Notes").read() + player.page.evaluate(EVERYTHING_KEPT)


def test_the_offline_copy_holds_no_secret_and_forgets_a_seat_that_has_moved(phone, relay, server):
    table = server.table("runewars")
    old = phone(relay).join(table).kept()
    words = sit_with_secret(old, table)
    address = old.page.url
    old.open(address).live()
    relay.cut()
    old.open(address).sees("Secrets")
    assert SECRET not in old.page.evaluate(EVERYTHING_KEPT)
    old.open("/offline")
    assert table.sit("daqan", words=words).status_code == 201
    relay.mend()
    old.open("/").until("table => !JSON.parse(localStorage[`view:${table}`]).frame.seat", table.id)
    relay.cut()
    old.open(address).tap("Seats").sees("Take a private seat")


@pytest.mark.parametrize("away", [False, True])
def test_a_phone_that_lost_its_seat_says_so_until_that_is_dismissed(phone, quick_server, away):
    table = quick_server.table("runewars")
    old, shared = phone(quick_server).join(table), phone(quick_server).join(table)
    sit_with_secret(old, table)
    address = old.page.url
    if away:
        old.open("/")
    quick_server.http.post(f"{table.api}/seats/daqan/release", json={"ask": True}, headers=table.auth())
    expect(shared.page.locator("main")).to_contain_text("was freed. Its secrets")
    notice = old.page.locator("#lost-seat")
    if not away:
        expect(notice).to_contain_text("This phone has lost the seat of Daqan. It was freed")
    table.sit("daqan")
    old.open(address).live()
    expect(notice).to_contain_text("This phone has lost the seat of Daqan. It was freed")
    assert shared.page.locator("#lost-seat").count() == 0
    old.tap("OK", exact=True).open(address).live()
    assert notice.count() == 0
