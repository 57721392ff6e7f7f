"""A skill test beside a real bag, on a small phone."""

from playwright.sync_api import expect

from tests.support.audit import faults_of


def test_quick_taps_all_count_and_a_real_chain_is_judged(phone, server):
    table = server.table("arkham-horror-lcg", "tracked", scenario="the-midnight-masks", difficulty="hard")
    player = phone(viewport={"width": 375, "height": 660}).join(table)
    chance = player.page.locator(".outlook .current dd")
    for _ in range(2):
        player.control("Skill: add 1").click()
    # Skill 5 against 2 passes on −3 or more.
    expect(chance).to_have_text("76%")
    player.tap("No Cultist enemy is out")
    expect(chance).to_have_text("74%")

    player.tap("Bag", exact=True).at_rest()
    for _ in range(3):
        player.control("Bless: add 1").click()
    player.settle().tap("Close").tap("Seal", exact=True).tap("Auto-fail")
    player.sees("19 tokens, with 3 × Bless. Sealed: Auto-fail.")

    player.primary().tap("Bless").tap("Cultist").tap("−4")
    player.sees("Failed by 1").sees("2 × Bless")
    assert player.errors == []


def test_three_counts_keep_their_words_whole_with_large_text(phone, server):
    assert faults_of(phone().join(server.table("arkham-horror-lcg", players=4, scenario="the-untamed-wilds"))) == []
