"""A Short Expedition of Aeon's End, as one phone plays it. It suits a server and the static site alike."""

from playwright.sync_api import expect


def _end(player, outcome):
    counter = "nemesis-life" if outcome == "win" else "gravehold"
    while player.live().settle().counter(counter).inner_text() != "0":
        player.page.locator(f"[data-shift={counter}][data-by='-5']").click()
    player.tap(f"Confirm the {outcome}").tap(f"Record the {outcome}")


def short_expedition(player):
    """The first battle is won at the second try, for 4 points, and the other two at the first, for 6 each."""
    page = player.open("/g/aeons-end").page
    player.tap("Boxes: 1 of 31").page.get_by_role("checkbox", name="The New Age").check()
    player.sees("Boxes: 2 of 31").page.get_by_role("checkbox", name="Aeon's End", exact=True).uncheck()
    player.sees("Boxes: 1 of 31").page.get_by_role("checkbox", name="Expedition").check()
    player.sees("Battle: 1 of 4").page.get_by_role("combobox", name="Battle").select_option("2-of-4")
    player.sees("Battle: 2 of 4").tap("Set up", exact=True).tap("Start the Expedition").tap("Go on")

    player.sees("Arachnos").sees("3 gems, 2 relics and 4 spells")
    gems = page.locator("label.tick", has_text="Gem, costs")
    new, old = (
        gems.filter(has=page.locator(state)).first.inner_text().split("\n")[0]
        for state in ("input:not(:checked)", "input:checked")
    )
    page.get_by_role("checkbox", name=new).check()
    player.tap("Start this game").sees("choose 9. You have 10")
    page.get_by_role("checkbox", name=old).uncheck()
    _end(player.tap("Start this game"), "loss")

    player.tap("Next game").page.get_by_label("A mage").check()
    player.tap("Go on").sees("Arachnos").sees("A win scores 4 points")
    expect(page.locator("#setup")).to_contain_text(new)
    expect(page.locator("#setup")).not_to_contain_text(old)
    for nemesis in ("Ageless Walker", "Fenrix"):
        _end(player.tap("Start this game"), "win")
        player.tap("Next game").page.reload()
        player.sees(nemesis)
    _end(player.is_told("Add 7 picked unseen").tap("Start this game"), "win")
    return player.primary().sees("You won its last game").sees("Score: 16")
