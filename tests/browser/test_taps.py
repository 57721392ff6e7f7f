"""A tap is never dropped, doubled or turned into another. The table is Kingdom Rush's second scenario: 5 hearts."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST
from tests.support.sitting import TABLE_GAMES, Sitting
from tests.support.slips import step

LATENCIES = (0, 80, 800)
PRIMARY, HEART = ".moves .primary", "[data-meter=hearts] [data-by='-1']"
# As a finger does it: whatever lies at one point gets each tap.
_TAPS = """([x, y, start, times]) => Promise.all(times.map(after => new Promise(done => setTimeout(() => {
    const event = new MouseEvent("click", { bubbles: true, cancelable: true, clientX: x, clientY: y, detail: 1 });
    const target = document.elementFromPoint(x, y);
    done(target.closest(":disabled") || target.dispatchEvent(event));
}, (start ?? Date.now()) + after - Date.now())))).then(() => (window.tapped = true)) && (window.tapped = false)"""


@pytest.fixture
def table(server):
    return server.table(scenario="dark-elf-2")


def joined(phone, table, latency=0):
    player = phone(host=INSECURE_HOST).join(table).at_rest()
    network = player.context.new_cdp_session(player.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    return player


def drum(player, selector, *times, start=None):
    """Starts tapping the middle of a control at these times, in milliseconds."""
    box = player.page.locator(selector).bounding_box()
    player.page.evaluate(_TAPS, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, start, times])


def done(*players):
    for player in players:
        player.until("window.tapped")
        player.settle().at_rest()


def actions(table):
    return [line["action"] for line in table.view()["log"]]


@pytest.mark.parametrize("latency", LATENCIES)
def test_quick_taps_take_one_step_and_all_count_on_a_counter(phone, table, latency):
    player = joined(phone, table, latency)
    drum(player, PRIMARY, 0, 150, 400, 800)
    done(player)
    drum(player, HEART, 0, 30, 200)
    done(player)
    assert actions(table) == ["spawn", "add", "add", "add"]
    expect(player.counter("hearts")).to_have_text("2")


@pytest.mark.parametrize("latency", LATENCIES)
def test_two_phones_together_take_one_step_and_add_up(phone, table, latency):
    both = [joined(phone, table, latency) for _ in range(2)]
    for selector in (PRIMARY, HEART):
        moment = both[0].page.evaluate("Date.now() + 700")
        for player in both:
            drum(player, selector, 0, start=moment)
        done(*both)
    assert actions(table) == ["spawn", "add", "add"]
    for player in both:
        expect(player.counter("hearts")).to_have_text("3")


def test_a_step_tapped_while_another_is_out_waits_its_turn(phone, server):
    table = server.table(scenario="dark-elf-4")
    player = joined(phone, table, 800)
    drum(player, PRIMARY, 0)
    drum(player, ".marks button", 200)
    player.settle(version=2)
    assert actions(table) == ["spawn", "draw"]


def test_a_button_that_has_just_changed_does_nothing_and_says_so(phone, table):
    player = joined(phone, table)
    player.page.evaluate(
        """selector => new MutationObserver((_, watcher) => {
            if (!document.querySelector(selector).dataset.asks) return;
            watcher.disconnect();
            document.querySelector(selector).click();
        }).observe(document.body, { subtree: true, attributes: true })""",
        PRIMARY,
    )
    table.do("add", counter="hearts", by=-5)
    player.sees("had only just changed")
    expect(player.page.locator("dialog[open]")).to_have_count(0)


def test_a_finger_that_stays_on_the_large_button_never_ends_the_game(phone, table):
    table.do("add", counter="hearts", by=-5)
    player = joined(phone, table)
    drum(player, PRIMARY, 0, 900, 1800, 2000, 2900)
    done(player)
    assert table.view()["result"] is None


@pytest.mark.parametrize("latency", [0, 800])
def test_a_double_tap_on_the_last_question_leads_to_the_result(phone, table, latency):
    table.do("add", counter="goal", by=2)
    one, other = (joined(phone, table, latency) for _ in range(2))
    for player in (one, other):
        player.primary().sees("End the game as a win?").at_rest()
    moment = one.page.evaluate("Date.now() + 700")
    for player in (one, other):
        drum(player, "#ask .primary", 0, 200, 450, start=moment)
    done(one, other)
    assert actions(table) == ["add", "finish"]
    for player in (one, other):
        assert player.sees("You won").page.url.endswith(table.id)


def test_back_closes_one_sheet_at_a_time_and_then_leaves(phone, table):
    player = phone(host=INSECURE_HOST).open("/").join(table)
    sheets = player.page.locator("dialog[open]")
    player.tap("Rules").tap("Close").primary().tap("Log").tap("Round 1.")
    for left in (2, 1, 0):
        expect(sheets).to_have_count(left)
        player.until("open => Boolean(history.state?.sheet) === open", left > 0)
        assert player.page.url.endswith(table.id)
        player.page.evaluate("history.back()")
    player.page.wait_for_url(f"{player.origin}/")


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_a_step_too_many_is_mended_from_the_log_in_three_taps_and_later_counts_stay(phone, server, game):
    """Each game's own tests show that a whole round goes with its first line."""
    rehearsal, dice = Sitting(game), random.Random(0)
    rehearsal.do("new-counter", name="Snacks")
    # Avalon's second step is a vote, which no log holds and so nothing can send again.
    for _ in range(1 if game == "avalon" else 3):
        step(rehearsal, dice)
    slip = rehearsal.table.version
    for _ in range(2):
        rehearsal.do("add", counter="extra-1", by=1)
    table = server.table(game)
    for entry in rehearsal.entries:
        table.do(entry.line.action, **entry.given)
    player = phone(host=INSECURE_HOST).join(table).tap("Log", exact=True)
    player.page.locator(".log button").nth(2).click()
    player.sees("2 later actions stay").tap("Take it back").sees("Took back")
    view = table.view()
    assert [line["version"] for line in view["log"] if line["struck"]] == [slip]
    assert view["counters"]["extra-1"]["value"] == 2
