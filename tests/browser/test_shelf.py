"""Own content and shelves, on a phone."""

import pypdfium2

from tests.content.examples import ROOT
from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST, read_qr


def fill(player, fields):
    for label, value in fields.items():
        player.page.get_by_label(label, exact=True).fill(value)


def test_build_a_scenario_print_it_play_it_and_find_it_in_the_log(phone, server):
    player = phone(host=INSECURE_HOST).open("/").tap("Add your own").tap("Build a Kingdom Rush scenario")
    page = player.page
    fill(player, {"Name": 'Frost "Pass" <b>', "Hearts": "7", "Gems": "2", "Gold": "1", "How you win": "Hold out."})
    player.tap("Add it to my shelf").sees("at least one card")
    player.tap("Wave 1", exact=True).tap("Wave 9").tap("Green 9, number 2").tap("Take out", exact=True)
    player.tap("Event", exact=True)
    page.get_by_label("Red", exact=True).check()
    player.tap("Start another pile").tap("Wave 4").tap("Blank", exact=True).tap("Mage Tower", exact=True)
    fill(player, {"What Event A says": "The ice breaks.", "Another tower's name": "Ice Tower"})
    page.keyboard.press("Enter")
    player.tap("Another wave or card").page.fill("#other-card", "des1")
    player.tap("Starting on the map").tap("Add as a wave").tap("Red DES1, number 1 in Starting on the map")
    player.tap("Add as a special card").tap("Special des1, number 1").tap("Take out", exact=True).tap(
        "Take out Ice Tower"
    )
    page.reload()
    assert faults_of(player) == []
    player.tap("Add it to my shelf").sees("It is on your shelf")
    built = page.url
    player.tap("Change it by tapping").sees("Change a scenario").tap("Save it").sees("It is on your shelf")
    assert page.url == built, "reopening and saving changes nothing"
    player.tap("Change it by tapping").sees("Change a scenario")
    fill(player, {"Gems": "3"})
    player.tap("Save it").tap("Edit its text")
    page.fill("textarea", page.input_value("textarea").replace("gold = 1", "gold = 4"))
    player.tap("Save", exact=True).tap("Set up a game with it").tap("Set up", exact=True).is_told("3 gems and 4 gold")
    player.is_told("1 × Mage Tower")

    pdf = server.http.get(player.control("Sheet as PDF").get_attribute("href")).content
    printed = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    assert all(text in printed for text in ('Frost "Pass" <b>', "7 hearts", "Hold out."))
    assert "The ice breaks" not in printed

    player.tap("Start the table").live().tap("Spawn round 1").sees("Green 1").sees("Red 4")
    player.open("/shelf").tap("Frost").live().tap("Spawn round 2").sees("The ice breaks.")
    player.tap("More", exact=True).tap("End the game").tap("We won").sees("You won")
    player.open("/").tap("Your shelf").tap("All plays").sees('Frost "Pass" <b>').sees("Won")
    player.tap("Results").sees("1 of 5 with a win")
    assert player.errors == []


def test_upload_log_export_import_and_share(phone, own_server, tmp_path):
    first = phone(host=INSECURE_HOST).open("/shelf/content")
    first.page.set_input_files("[type=file]", ROOT / "docs/examples/game.toml")
    first.tap("Check and add it").open("/").tap("Lantern Watch").tap("Set up").tap("Log a play on paper")
    first.page.get_by_label("A loss").check()
    fill(first, {"Name of player 1": "Zoë", "Name of player 2": "Bo"})
    first.tap("Log it").sees("Zoë (Lamplighter), Bo (Pilot)").open("/shelf").tap("Export it all")
    with first.page.expect_download() as download:
        first.tap("Download the export")
    download.value.save_as(tmp_path / "shelf.json")

    away = phone(own_server).open("/shelf")
    for said in ("Added 1 play and 1 file.", "Nothing was added"):
        away.tap("Import a shelf").page.set_input_files("[type=file]", tmp_path / "shelf.json")
        away.tap("Import it").tap("Add it").sees(said)
    away.tap("Bo (Pilot)").tap("The setup").is_told("Lay 6 coins")

    [link] = read_qr(first.open("/shelf").tap("Share this shelf").page.locator(".shelf-qr").screenshot())
    second, requests = phone(host=INSECURE_HOST).open("/shelf").sees("logged here when it ends"), []
    second.page.on("request", lambda request: requests.append(request.url))
    second.open(link).sees("Bo (Pilot)")
    assert not any(link.partition("#")[2] in address for address in requests)
    assert "shelf" not in second.page.evaluate("document.cookie")

    third = phone(host=INSECURE_HOST).open("/g/sylvion").tap("Set up").tap("Save for later").sees("Saved")
    third.open(link).sees("has a shelf already").tap("Use this shelf").sees("Bo (Pilot)")
    first.open("/shelf").sees("Saved setups")
    assert first.errors == second.errors == third.errors == away.errors == []


def test_the_shelfs_pages_are_easy_to_use(phone, server):
    player = phone().open("/shelf/tonight").tap("2", exact=True).sees("Suggest another game").tap("Save for later")
    # The suggestion is random, and some games have no table.
    player.sees("Saved").open(f"/s/{server.code('sylvion')}").tap("Start the table").live()
    code = server.code("spirit-island", adversary="england", level=3)
    player.open(f"/shelf/plays/new?setup={code}").page.get_by_label("A win").check()
    player.tap("Log it").tap("England 3")
    faults = faults_of(player)
    for path in ("/shelf", "/shelf/results", "/shelf/games", "/shelf/content"):
        faults += (f"{path}: {fault}" for fault in faults_of(player.open(path)))
    assert faults == []
