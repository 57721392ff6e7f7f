"""The Edge: Dawnfall, from the home page to the result."""

from playwright.sync_api import expect

from tests.support.boss_fights import dealt_fight, endurance, enter, first_fight, second_fight


def test_a_solo_fight_with_the_war_golem(phone, server):
    player = phone().open(f"/s/{server.code('edge-dawnfall', boss='war-golem', scenario=1)}")
    enter(player.tap("Start the table").live().primary(), endurance=3)

    before = player.taps
    player.tap("2 wounds").primary().sees("2 Shields gained").primary().sees("Round 2")
    assert player.taps - before == 3
    expect(endurance(player)).to_have_text("1")

    player.tap("3 wounds").sees("The card stays until the Boss has acted").primary().sees("+4 DEF")
    enter(player.tap("Discard the card").sees("Take the Victory Points").primary(), endurance=3)
    expect(endurance(player)).to_have_text("3")
    enter(player.tap("3 wounds").primary().primary().primary(), endurance=1)
    player.tap("1 wound").primary().sees("+8 DEF").primary().sees("This looks like a win")
    player.tap("Not yet").tap("End the game").tap("Confirm the win").tap("Record the win")
    player.sees("You won").sees("War Golem's last card is discarded")
    assert player.errors == []


def test_wounds_add_up_from_a_double_tap_two_phones_and_no_connection(phone, relay, server):
    table = server.table("edge-dawnfall", boss="metalgorger")
    table.do("next", endurance=20)
    near, far = phone().join(table), phone(relay).join(table)
    near.control("2 wounds").dblclick()
    far.control("3 wounds").click()
    expect(endurance(near)).to_have_text("13")
    expect(endurance(far.settle(4))).to_have_text("13")

    relay.cut()
    far.page.wait_for_selector("main[data-offline]")
    for name in ("3 wounds", "1 wound", "Squad 2"):
        far.control(name).click()
    expect(endurance(far)).to_have_text("9")
    near.tap("2 wounds")
    relay.mend()
    expect(endurance(near)).to_have_text("7")
    expect(near.counter("tokens-2").first).to_have_text("1")

    near.settle(8).control("Metalgorger acts").dblclick()
    near.sees("Start round 2").tap("Squads").tap("Lose Squad 2").page.go_back()
    expect(near.page.locator("dialog[open]")).to_have_count(0)
    near.page.reload()
    expect(near.live().sees("Start round 2").control("Squad 2")).to_be_disabled()
    assert near.errors == []


def test_two_players_lead_a_boss_each(phone, server):
    table = server.table_for(server.code("edge-dawnfall", mode="pvp", bosses=["war-golem", "bullgrim"]))
    chapter, dvergar = phone().join(table), phone().join(table)
    dvergar.tap("Wound War Golem")
    chapter.sees("INI 4, ATT +3, DEF +2")
    dvergar.tap("Bullgrim to Rage").sees("Enrage needs 2 Endurance or less").page.go_back()
    for _ in range(4):
        chapter.tap("Wound Bullgrim")
    dvergar.sees("Bullgrim may Enrage").tap("Bullgrim to Rage")
    chapter.sees("INI 3, ATT +6").tap("Wound Bullgrim").tap("Wound Bullgrim").sees("Bullgrim is destroyed")
    dvergar.sees("Bullgrim is destroyed").primary().tap("Chapter (War Golem)")
    chapter.sees("Chapter (War Golem) won")
    assert table.view()["result"]["sides"] == ["war-golem"]
    assert chapter.errors == dvergar.errors == []


def test_a_second_fight_with_one_boss_needs_no_typing(phone):
    player = phone(viewport={"width": 390, "height": 664})
    first_fight(player)
    second_fight(player)
    dealt_fight(player)
    assert player.errors == []
