"""Three scenarios of an Arkham campaign, as one phone plays them. It suits a server and the static site alike."""

from playwright.sync_api import expect

NAME = "The Dunwich Legacy"


def end(phone, how="We won"):
    return phone.tap("More", exact=True).tap("End the game").tap(how)


def change_bag(phone, action, token):
    phone.tap("Bag", exact=True)
    phone.page.locator(f"dialog[open] [data-act*='{action}'][data-act*='{token}']").click()
    return phone.settle().tap("Close")


def bag(phone):
    """The Skulls, Tablets and Elder Things that the table's bag holds, and its size."""
    script = "async () => (await fetch(location.pathname.replace(/\\/t\\//, '/api/v1/tables/'))).json()"
    pile = phone.page.evaluate(script)["piles"]["chaos-bag"]
    symbols = (round(pile["odds"].get(token, 0) * pile["count"]) for token in ("skull", "tablet", "elder-thing"))
    return (*symbols, pile["count"])


def three_scenarios(phone, restart, elsewhere, folder):
    """`restart` and `elsewhere` each give the phone to go on with. The second's shelf must lack the campaign.

    The Dunwich Legacy starts with 15 tokens on Standard: 2 Skulls, and no Tablet or Elder Thing.
    """
    phone.open("/g/arkham-horror-lcg/go?campaign=the-dunwich-legacy").tap("Start the table").live()
    assert bag(phone) == (2, 0, 0, 15)
    end(change_bag(phone, "add-card", "tablet")).sees("You won")

    phone = restart().open("/").tap(NAME).sees("Added to Chaos bag: 1 × Tablet")
    phone.tap("Change what is carried").page.get_by_label("Elder Thing", exact=True).first.fill("1")
    phone.tap("Save").sees("1 × Elder Thing").sees("The House Always Wins").tap("Start this game").live()
    assert bag(phone) == (2, 1, 1, 17)
    end(change_bag(phone, "remove-card", "skull"), "We lost").tap("Next game").sees("Taken from Chaos bag: 1 × Skull")

    with phone.open("/shelf/export").page.expect_download() as download:
        phone.control("Download the export").click()
    download.value.save_as(folder / "shelf.json")
    phone = elsewhere()
    expect(phone.open("/shelf").page.locator("#campaigns a", has_text=NAME)).to_have_count(0)
    phone.open("/shelf/import").page.set_input_files("[type=file]", folder / "shelf.json")
    phone.tap("Import it").sees("1 campaign").tap("Add it").sees("2 games played")

    phone.open("/g/arkham-horror-lcg").tap("2 games played").sees("The Miskatonic Museum")
    phone.tap("Start this game").live()
    assert bag(phone) == (1, 1, 1, 16)
    return end(phone).tap("More", exact=True).tap("The campaign").sees("3. ")
