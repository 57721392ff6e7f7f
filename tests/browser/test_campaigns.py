"""Campaigns on phones, from a server."""

from playwright.sync_api import expect

from tests.support.audit import faults_of
from tests.support.campaigning import end, three_scenarios
from tests.support.server import Server

SMALL = {"viewport": {"width": 390, "height": 664}}


def test_three_scenarios_keep_their_bag_through_a_restart_and_a_move_to_another_server(phone, server, tmp_path):
    with Server(tmp_path / "data") as own:
        first, second = phone(own, **SMALL), phone(server, **SMALL)

        def restart():
            first.open("/shelf")
            own.kill()
            own.start()
            return first

        three_scenarios(first, restart, lambda: second, tmp_path)
    assert first.errors == second.errors == []


def test_two_phones_reach_one_table_and_are_told_when_it_no_longer_follows(phone, server):
    host, guest = phone(**SMALL), phone(**SMALL)
    host.open("/g/arkham-horror-lcg/go").tap("Start the table").live()
    first = host.page.url
    invitation = host.page.evaluate(
        "async path => (await fetch(`${path}/invitations`, { method: 'POST' })).json()",
        first.replace("/t/", "/api/v1/tables/"),
    )
    guest.open("/join/" + invitation["join_url"].partition("/join/")[2]).live()
    end(host)
    guest.tap("Next game").sees("The Midnight Masks")
    assert faults_of(guest) == []
    guest.control("Start this game").dblclick()
    guest.live()
    assert host.tap("Join the next game").live().page.url == guest.page.url

    places = "() => [...document.querySelectorAll('.panels button, .foot button')].map((each) => each.offsetTop)"
    before = guest.settle().page.evaluate(places)
    host.open(first).live().tap("Undo")
    guest.sees("Game 2 began from an ending of game 1 that was undone.")
    assert guest.settle().page.evaluate(places) == before
    host.tap("More", exact=True).tap("The campaign").sees("Nothing is lost")
    assert faults_of(host) == []
    host.tap("Keep it as played")
    expect(guest.page.locator("#now .now")).not_to_contain_text("was undone")
    assert host.errors == guest.errors == []


def test_a_scored_win_fits_a_small_phone_with_both_ways_on(phone, server):
    table = server.table("spirit-island", expansions=["base", "branch-and-claw"], adversary="england", level=2)
    table.do("finish", outcome="win", dahan=8, blight=2)
    player = phone(viewport={"width": 375, "height": 660}).join(table).sees("Second Wave").sees("This play")
    assert player.page.locator(".stage").evaluate("stage => stage.scrollHeight - stage.clientHeight") == 0


def test_a_double_tap_on_next_game_starts_nothing_and_a_pick_outlasts_a_correction(phone, server):
    table = server.table("kingdom-rush")
    table.do("finish", outcome="win")
    player = phone(**SMALL).join(table)
    # Timed in the page, so that a busy machine can't stretch the gap.
    player.context.add_init_script("""addEventListener("load", () => {
        const button = document.querySelector("#next .primary");
        const { x, y, width, height } = button.getBoundingClientRect();
        button.getAnimations().forEach((each) => (each.currentTime = 450));
        window.reached = { early: document.elementFromPoint(x + width / 2, y + height / 2) === button };
    })""")
    assert player.tap("Next game").until("window.reached") == {"early": False}
    player.page.get_by_role("combobox", name="Scenario").select_option("dark-elf-4")
    player.tap("Change what is carried").tap("Save").tap("Start this game").live()
    player.sees("Game 2 · Here Comes the General")


def test_a_corrected_result_asks_for_its_reward_before_it_is_brought_in_line(phone, server):
    code = server.code("aeons-end", expedition=True, expansions=["the-new-age"])
    player = phone(**SMALL).open(f"/s/{code}").tap("Start the Expedition").tap("Go on")
    for _ in range(2):
        player.tap("Start this game").live()
        end(player)
        player.tap("Next game")
    player.open("/shelf").tap("Expedition").page.locator("#games a").first.click()
    player.page.get_by_role("radio", name="A loss").check()
    player.tap("Save").sees("Game 2 no longer follows").sees("Which reward do you take?")
    assert faults_of(player) == []
    player.tap("Bring it in line").sees("Choose one first.")
    player.page.get_by_role("radio").last.check()
    player.tap("Bring it in line").sees("Undo the last change")
    expect(player.page.locator("#breaks")).to_have_count(0)
