"""The static site in Chromium, under a path. It is installed once, and then its host is stopped."""

import json
import random
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response

from companion.static_site.site import site_files, write
from tests.compatibility.transcripts import names_in, replay
from tests.printing.samples import PRINTED_CODES
from tests.support.adding_photos import add_photo
from tests.support.audit import faults_of
from tests.support.avalon_on_phones import PLAYERS, Game, interrupted
from tests.support.boss_fights import first_fight, second_fight
from tests.support.campaigning import three_scenarios
from tests.support.expeditions import short_expedition
from tests.support.photos import camera_photo
from tests.support.random_play import OWN_FILE
from tests.support.server import Server
from tests.support.sitting import CATALOG, GAMES, TABLE_GAMES, setup_of
from tests.support.static_site import PATH, FileHost, StaticSitePhone, compiled_program, pieces_of
from tests.support.turns import EVERYTHING_KEPT, Turn
from tests.support.wording import english_in, read_on

BOSS_FIGHT = "KR1-5CM6"
NOTE_THE_KEPT_SCREEN = """new MutationObserver(() => {
    window.keptScreen ??= document.querySelector("main[data-ready]")?.innerText;
}).observe(document, { subtree: true, attributes: true });"""


@pytest.fixture(scope="module")
def first_visit(tmp_path_factory):
    """One piece fails at first, and a link is tapped and the API asked before the app is there."""
    folder, data = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("data")
    shutil.copy(OWN_FILE, data)
    write(site_files(compiled_program(), data), folder)
    host = FileHost(folder)
    unfetched = pieces_of(*compiled_program().languages)
    broken = min(piece.name for piece in (folder / "pieces").iterdir() if f"pieces/{piece.name}" not in unfetched)
    host.refuses = lambda path: path.endswith(broken)
    with sync_playwright() as playwright:
        phone, outside = StaticSitePhone(playwright, tmp_path_factory.mktemp("profile"), host), []
        phone.context.on("request", lambda request: request.url.startswith(phone.origin) or outside.append(request.url))
        page = phone.open("/").page
        seen = SimpleNamespace(phone=phone, host=host, data=data, broken=broken, outside=outside)
        seen.first_text = page.inner_text("main")
        page.evaluate("fetch('api/v1/games').then(answer => answer.json()).then(all => (window.games = all.games)); 0")
        page.wait_for_selector("#installing[data-state=paused]")
        host.refuses = lambda path: False
        page.wait_for_selector("#installing[data-state=ready]", timeout=300_000)
        seen.last_text, seen.games = page.inner_text("main"), phone.until("window.games")
        host.stop()
        yield seen
        phone.context.close()


@pytest.fixture
def phone(first_visit):
    return first_visit.phone


def start_table(phone, code=BOSS_FIGHT):
    return phone.open(f"/s/{code}").tap("Start the table").live()


def test_the_first_visit_paints_the_home_page_resumes_and_says_when_it_is_ready(first_visit):
    assert "Spirit Island" in first_visit.first_text and "Lantern Watch" in first_visit.first_text
    assert "now works on this phone with no connection" in first_visit.last_text
    assert [game["id"] for game in first_visit.games][: len(GAMES)] == list(GAMES)
    pieces = [path for path in first_visit.host.requests if "/pieces/" in path and first_visit.broken not in path]
    assert len(pieces) == len(set(pieces)) > 10
    assert first_visit.outside == []
    assert not any(path.endswith(tuple(pieces_of(*compiled_program().languages))) for path in pieces)


def test_a_new_phone_installs_and_sets_up_in_the_language_that_its_link_names(first_visit, tmp_path):
    host = FileHost(first_visit.host.folder)
    other = StaticSitePhone(first_visit.phone.playwright, tmp_path, host)
    try:
        page = other.open("/?lang=en-XA").page
        expect(page.locator("#installing")).to_have_attribute("lang", "en-XA")
        assert english_in(page.inner_text("#installing")) == []
        page.wait_for_selector("html[lang=en-XA]", timeout=300_000)
        fetched = {path.removeprefix(f"{PATH}/") for path in host.requests}
        assert fetched & set(pieces_of(*compiled_program().languages)) == set(pieces_of("babel", "en-XA"))
        host.stop()
        other.restart().open("/")
        for path in ("/phone", f"/s/{BOSS_FIGHT}", f"/s/{BOSS_FIGHT}/sheet.html"):
            status, text = other.fetch(path)
            assert status == 200
            assert english_in(" ".join(read_on(text)), [BOSS_FIGHT, *PRINTED_CODES]) == []
        assert other.fetch(f"/s/{BOSS_FIGHT}/rules?q=boss")[0] == 200
    finally:
        other.context.close()
        host.stop()


def test_a_language_that_cannot_be_fetched_gives_english_and_says_so(phone):
    phone.open("/?lang=en-XA").sees("Your language is not on this phone yet.")
    expect(phone.open("/?lang=en").page.locator("main")).not_to_contain_text("not on this phone")
    phone.open("/language").page.get_by_label("The browser's language").check()
    phone.tap("Use this language").sees("Set up a game").stop_worker()


def test_a_language_that_is_chosen_at_one_table_holds_at_another_with_no_connection(first_visit, phone):
    other = start_table(phone).page.url
    first_visit.host.start()
    try:
        start_table(phone).tap("More", exact=True).tap("Language").page.check("[name=code][value=de]")
        phone.tap("Use this language").page.wait_for_selector("html[lang=de] main[data-online=true]", timeout=120_000)
        first_visit.host.stop()
        phone.primary().settle(1).stop_worker().open(other).live()
        expect(phone.page.locator("html")).to_have_attribute("lang", "de")
        expect(phone.page.locator("[data-opens=more]")).to_have_text("Mehr")
    finally:
        first_visit.host.stop()
        phone.open("/language").page.check("[name=code][value='']")
        phone.primary().sees("Set up a game")


def test_a_browser_whose_first_language_is_missing_gets_its_second(first_visit, phone):
    first_visit.host.start()
    phone.open("/phone")
    # Chromium's flag for languages does not reach a service worker.
    worker = phone.context.service_workers[-1]
    worker.evaluate("Object.defineProperty(navigator, 'languages', { value: ['tlh', 'en-XA'], configurable: true })")
    try:
        assert '<html lang="en-XA"' in phone.fetch("/phone")[1]
    finally:
        worker.evaluate("delete navigator.languages")
        first_visit.host.stop()


def test_the_frozen_deals_give_the_same_results(phone):
    def request(path, method, data, headers, content_type):
        given = {"method": method, "body": data, "headers": {**headers, "Content-Type": content_type}}
        status, text = phone.fetch(path, credentials="omit", **given)
        return Response(text, status, mimetype="application/json")

    app = SimpleNamespace(test_client=lambda use_cookies: SimpleNamespace(open=request))
    for name in names_in("deals-1.zip"):
        replay(app, "deals-1.zip", name)


def test_a_draft_is_played_to_its_setup(phone):
    phone.open("/g/root?players=3&draft=true").tap("Start the draft").tap("Start picking")
    taken = []
    for onward in ("Next:", "Next:", "Finish the draft"):
        taken.append((card := phone.page.locator(".offered a b").first).inner_text())
        card.click()
        phone.page.wait_for_url(re.compile(rf"(take=.*){{{len(taken)}}}"))
        phone.page.reload()
        phone.tap(onward)
    for name in taken:
        phone.is_told(f"set up the {name}")
    # The game's page remembers the draft, and the other tests share this phone.
    expect(phone.open("/g/root").tap("Start afresh").control("Set up", exact=True)).to_be_visible()


def end_the_game(phone):
    """Gives whatever the game asks the first answer, or the lowest number."""
    phone.tap("More", exact=True).tap("End the game")
    while (question := phone.page.locator("#ask[open] form[data-ask]")).count():
        for field in question.locator("input[required]").all():
            field.fill(field.get_attribute("min"))
        for field in question.locator("select[required]").all():
            field.select_option(index=1)
        question.locator("[data-done], button:not(form:has([data-done]) *)").first.click()
        phone.settle()


@pytest.mark.parametrize("game", [*GAMES, "own"])
def test_a_game_is_rolled_set_up_and_finished(phone, game):
    name = "Lantern Watch" if game == "own" else json.loads(phone.fetch(f"/api/v1/games/{game}")[1])["name"]
    plays = len(phone.open("/shelf/plays").page.locator("main a[href*='/shelf/plays/']").all())
    if not (tile := phone.open("/").page.locator("a[href*='/g/']", has_text=name)).is_visible():
        phone.tap("Other games")
    tile.click()
    phone.tap("Roll", exact=True).tap("Set up", exact=True)
    if game in (*TABLE_GAMES, "own"):
        end_the_game(phone.tap("Start the table").live())
        expect(phone.page.locator(".result")).to_be_visible()
    else:
        phone.tap("Log the result").page.locator("label:has([name=won])").first.click()
        phone.tap("Log it")
    expect(phone.open("/shelf/plays").page.locator("main a[href*='/shelf/plays/']")).to_have_count(plays + 1)


def test_a_card_is_found_by_typing_and_the_guide_opens(phone):
    kingdom = "cellar,chapel,moat,village,workshop,smithy,gardens,laboratory,market,mine"
    page = phone.open(f"/g/dominion?from={CATALOG.game('dominion').setup({'kingdom': kingdom}).code}").page
    page.locator("[id='row-kingdom.0'] .find").click()
    page.get_by_role("searchbox").fill("sentr")
    page.wait_for_selector("#finder:not([data-resting]) .found li:only-child")
    page.locator(".found button").click()
    expect(page.get_by_label("Keep Sentry")).to_be_checked()
    expect(page.locator("#finder")).to_be_hidden()
    phone.tap("Set up", exact=True).sees("Sentry").tap("Log the result").page.locator("[name=won]").first.check()
    phone.tap("Log it").sees("Player 1 won")
    phone.open("/shelf/write").tap("The guide").tap("Writing a randomiser").sees("[[boxes]]")


def test_no_page_leads_to_what_needs_a_server(phone):
    table = start_table(phone, json.loads(phone.fetch("/api/v1/games/runewars/setups", method="POST")[1])["code"])
    waiting, seen = ["/", "/shelf", "/phone", f"/s/{BOSS_FIGHT}", table.page.url.removeprefix(phone.origin)], set()
    while waiting:
        kind = re.sub(r"(?<=/)([A-Z0-9-]{6,}|own-\w+|[0-9a-f]{8,}|\d+)(?=/|$)|[?#].*", "*", path := waiting.pop())
        if kind in seen:
            continue
        seen.add(kind)
        status, text = phone.fetch(path, headers={"Accept": "text/html"})
        assert status == 200, (path, text[-400:])
        assert not re.search(r'\.pdf"|value="pdf"|Sit as|Phone lost|/invite|Share this shelf|--lan', text), path
        links = re.findall(rf'<(?:a|iframe|link|script)\b[^>]* (?:href|src)="{PATH}(/[^"]*)"', text)
        waiting += (link.replace("&amp;", "&") for link in links)
    assert {"/s/*/print", "/s/*/rules", "/shelf/content"} <= {kind.removesuffix("*") for kind in seen}


def shared_table(phone, game, players):
    made = {"setup": setup_of(game, players=len(players)).code, "players": players}
    table = json.loads(phone.fetch("/api/v1/tables", method="POST", body=json.dumps(made))[1])
    return phone.open(f"/t/{table['id']}").live().tap("Seats", exact=True).tap("Everyone shares this phone").live()


def test_seven_play_avalon_on_one_phone_in_flight_mode(phone):
    phone.context.set_offline(True)
    try:
        game = Game(dict.fromkeys(PLAYERS, shared_table(phone, "avalon", PLAYERS)))
        game.read_roles()
        interrupted(game, "Eve")
        phone.sees("Second look: Eve.")
        for number in range(3):
            game.round(number, evil_wins=True)
        game.keeps_no_secret()
        game.end("Evil")
    finally:
        phone.context.set_offline(False)


def test_two_play_runewars_on_one_phone(phone):
    turn = Turn(shared_table(phone, "runewars", ["Ann", "Bob"]).tap("Pass to Ann")).take("Ann")
    turn.topic("Runes").choose("Note a token").type("Bone Hill").choose("Mine: true")
    turn.topic("Bid").choose("4").take("Bob").choose("2")
    phone.tap("Reveal the bids").sees("Ann 4, Bob 2").tap("Pass to Ann")
    turn.take("Ann").pick("5 Recruit")
    phone.page.dblclick("#confirm")
    with turn.take("Bob").topic("Runes").held() as pane:
        assert "Bone Hill" not in pane.inner_text()
        phone.page.reload()
    phone.live().tap("Pass to Bob")
    turn.take("Bob").choose("3 Conquer")
    phone.sees("Second look: Bob.").tap("Reveal the Orders").sees("1st: Bob")
    for slip in (phone.page.go_back, lambda: phone.hide().hide(False)):
        with turn.begin("Ann", "Runes").held() as pane:
            assert "Bone Hill" in pane.inner_text()
            slip()
            expect(phone.page.locator("#turn")).to_be_hidden()
            assert "Bone Hill" not in phone.page.evaluate(EVERYTHING_KEPT)


def test_rules_search_and_every_printable_work(phone):
    status, text = phone.fetch(f"/api/v1/setups/{BOSS_FIGHT}/rules?q=brutes")
    assert (status, json.loads(text)["rules"][0]["title"]) == (200, "Twilight Brute")
    for printable in ("sheet", "cards", "tracker", "deck", "booklet"):
        status, text = phone.fetch(f"/s/{BOSS_FIGHT}/{printable}.html")
        assert (status, "Kingdom Rush" in text) == (200, True), printable
    status, text = phone.fetch("/g/spirit-island/kit.html?cards=layouts")
    assert (status, "Opposite Shores" in text) == (200, True)


def test_a_photo_is_shrunk_and_kept_for_its_step_and_the_sheet(phone):
    assert add_photo(phone.open(f"/s/{BOSS_FIGHT}"), "Lay out the map", camera_photo((3000, 1500))) == (2000, 1000)
    expect(phone.stop_worker().open(f"/s/{BOSS_FIGHT}/sheet.html").page.locator("image")).to_be_visible()


def test_a_second_fight_with_one_boss_needs_no_typing(phone):
    first_fight(phone)
    second_fight(phone.stop_worker())


def test_a_table_starts_with_the_events_dealt(phone):
    code = setup_of("spirit-island", expansions=["base", "branch-and-claw"]).code
    phone.open(f"/s/{code}").page.locator("[name=mode][value=all]").check()
    expect(phone.page.get_by_text("Leave the Events in the box")).to_be_visible()
    phone.tap("Start the table").live()
    _, view = phone.fetch(f"/api/v1/tables/{phone.page.url.rpartition('/')[2]}")
    assert {"fear-cards", "event-deck", "blight-cards"} <= json.loads(view)["piles"].keys()


def test_a_setups_link_goes_by_way_of_the_home_page_and_opens_on_a_server_too(phone, client):
    link = phone.open(f"/s/{BOSS_FIGHT}").page.get_attribute("[data-share]", "href")
    assert link == f"{phone.origin}/#/s/{BOSS_FIGHT}"
    phone.open(link).page.wait_for_url(f"{phone.origin}/s/{BOSS_FIGHT}")
    assert client.post("/open", data={"code": link}).location.startswith(f"/s/{BOSS_FIGHT}")


def test_two_tabs_stay_in_step_and_a_restarted_browser_plays_on(phone):
    address = start_table(phone).page.url
    other = phone.context.new_page()
    other.goto(address)
    phone.page.bring_to_front()
    phone.live().primary().tap("Lose a heart")
    expect(other.locator("[data-meter=hearts] .value")).to_have_text("4")
    phone.restart().context.add_init_script(NOTE_THE_KEPT_SCREEN)
    phone.open(address).sees("Round 1 of 7").live()
    assert "Not live yet" in phone.page.evaluate("keptScreen") and "Not live" not in phone.page.inner_text("main")
    phone.tap("Undo")
    expect(phone.counter("hearts")).to_have_text("5")


def test_a_worker_stopped_in_mid_tap_neither_loses_nor_doubles_it(phone):
    start_table(phone)
    dice = random.Random(0)
    for hearts in (4, 3, 2):
        phone.page.evaluate(
            "after => setTimeout(() => document.querySelector('[data-by=\"-1\"]').click(), after)", dice.randint(0, 60)
        )
        phone.stop_worker().settle(version=5 - hearts)
        expect(phone.counter("hearts")).to_have_text(str(hearts))
    phone.stop_worker().primary().sees("Round 1 of 7")


def test_a_full_store_refuses_a_tap_says_so_and_loses_nothing(phone):
    start_table(phone).tap("Lose a heart")
    made = {"method": "POST", "body": json.dumps({"setup": BOSS_FIGHT})}
    try:
        phone.restart_with_quota(1)
        phone.primary().sees("storage is full").sees("7 rounds to play")
        assert phone.fetch("/api/v1/tables", **made)[0] == 503
    finally:
        phone.restart_with_quota(None)
    expect(phone.primary().sees("Round 1 of 7").counter("hearts")).to_have_text("4")


def save(phone, name, target):
    with phone.page.expect_download() as download:
        phone.control(name).click()
    download.value.save_as(target)
    return target


def test_a_shelf_goes_to_a_server_and_back(phone, server, tmp_path):
    end_the_game(start_table(phone))
    exported = save(phone.open("/shelf/export"), "Download the export", tmp_path / "shelf.json").read_bytes()
    key = {"Authorization": f"Bearer {server.http.post('/api/v1/shelves').json()['key']}"}
    assert server.http.post("/api/v1/shelf/import", content=exported, headers=key).json()["plays"] > 0
    play = {"setup": BOSS_FIGHT, "outcome": "win", "note": "Logged on the server"}
    assert server.http.post("/api/v1/shelf/plays", json=play, headers=key).status_code == 201
    (tmp_path / "back.json").write_bytes(server.http.get("/api/v1/shelf/export", headers=key).content)
    status, text = phone.fetch("/api/v1/shelf/import", method="POST", body=(tmp_path / "back.json").read_text())
    assert (status, json.loads(text)["plays"]) == (200, 1)
    assert "Logged on the server" in phone.fetch("/api/v1/shelf/plays")[1]


def test_three_scenarios_keep_their_bag_through_a_restart_and_an_export(phone, tmp_path):
    def without_the_campaign():
        phone.open("/shelf").tap("2 games played").tap("End or remove it")
        phone.page.get_by_role("button", name="Remove it", exact=True).click()
        return phone.tap("Remove it for good").tap("Yes, remove it").sees("Share and move")

    three_scenarios(phone, phone.restart, without_the_campaign, tmp_path)


def test_an_expedition_is_played_to_its_score_and_outlasts_a_restart(phone):
    short_expedition(phone).restart().open("/shelf").tap("4 games played").sees("Score: 16")


def test_a_history_is_checked_and_added(phone):
    rows = "date;game;outcome;players;roles;board;score\n3 Feb 2024;Spirit Island;win;Zoë;Lightning;Engeland 3;4E+01\n"
    file = {"name": "plays.csv", "mimeType": "text/csv", "buffer": rows.encode("cp1252")}
    phone.open("/shelf/import").page.set_input_files("[type=file]", file)
    phone.tap("Import it").sees("not UTF-8").page.get_by_label("Western European (Windows-1252)").check()
    phone.tap("Go on").sees("1 play to add").tap("Add it").sees("Added 1 play")
    phone.open("/shelf/plays").sees("Zoë (Lightning's Swift Strike)")
    phone.open("/shelf/progress?game=spirit-island").sees("Next: 4")


def test_a_backup_with_a_running_table_restores_on_a_server_and_on_the_phone(phone, tmp_path):
    address = start_table(phone).primary().page.url
    phone.page.add_init_script("navigator.storage.persist = async () => false")
    phone.open("/").sees("Browsers may clear a site that goes unused").tap("Save a backup")
    assert faults_of(phone) == []
    backup = save(phone, "Save a backup", tmp_path / "backup.zip")

    words = [sys.executable, "-m", "companion", "restore", backup, "--data", tmp_path / "data"]
    key = re.search(r"/shelf/join#(\S+)", subprocess.run(words, capture_output=True, text=True, check=True).stdout)[1]
    with Server(tmp_path / "data") as server:
        tables = server.http.get("/api/v1/shelf", headers={"Authorization": f"Bearer {key}"}).json()["tables"]
    assert address.rpartition("/")[2] in [table["id"] for table in tables]

    phone.open(address).live().tap("Lose a heart").open("/phone")
    for file, said in ((OWN_FILE, "not a Table Companion backup"), (backup, "The backup is restored")):
        phone.page.set_input_files("[type=file]", file)
        phone.page.get_by_label("Replace all").check()
        phone.tap("Restore it").sees(said)
    phone.open(address.replace("/t/", "/shelf/tables/")).live().sees("Round 1 of 7")
    expect(phone.counter("hearts")).to_have_text("5")


def test_a_new_release_arrives_whole_keeps_the_data_and_waits_for_the_game(first_visit, phone):
    host, data = first_visit.host, first_visit.data
    old = set((host.folder / "pieces").iterdir())
    (data / "second.toml").write_text(OWN_FILE.read_text().replace("Lantern Watch", "Harbour Watch"))
    write(site_files(compiled_program(), data), host.folder)
    new = [path.name for path in set((host.folder / "pieces").iterdir()) - old]
    table = start_table(phone).primary().page
    home = phone.context.new_page()
    host.requests.clear()
    host.refuses = lambda path: path.endswith(new[0])
    host.start()
    worker = "async state => Boolean((await navigator.serviceWorker.getRegistration())[state])"

    home.goto(f"{phone.origin}/")
    wait_for_request(home, host, new[0])
    assert not phone.page.evaluate(worker, "waiting")
    host.refuses = lambda path: False
    for _ in range(600):
        if table.evaluate(worker, "waiting"):
            break
        if not table.evaluate(worker, "installing"):
            home.reload()
        table.wait_for_timeout(500)
    host.stop()
    assert {path.rpartition("/")[2] for path in host.requests if "/pieces/" in path} == set(new)
    home.reload()
    table.bring_to_front()
    phone.live().tap("Lose a heart")
    assert table.evaluate(worker, "waiting") and "Harbour Watch" not in home.text_content("main")

    address = table.url
    home.close()
    phone.open("/")
    for _ in range(20):
        table.wait_for_timeout(4000)
        if not table.evaluate(worker, "waiting"):
            break
        # The new worker waits for the old one to fall idle, which the debugger that drives this browser can put off.
        phone.stop_worker()
    expect(phone.open("/").page.locator(".games a", has_text="Harbour Watch")).to_have_count(1)
    phone.open(address).live().sees("Round 1 of 7")
    expect(phone.counter("hearts")).to_have_text("4")


def wait_for_request(page, host, name):
    for _ in range(300):
        if any(path.endswith(name) for path in host.requests):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{name} was never asked for")


@pytest.mark.parametrize(
    ("lacks", "said"),
    [
        ("delete Navigator.prototype.serviceWorker", "can't run Table Companion"),
        ("delete self.DecompressionStream", "Safari 16.4"),
        ("ServiceWorkerContainer.prototype.register = async () => { throw new TypeError() }", "Firefox 147"),
        ("", "starts with https://"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(first_visit, lacks, said, tmp_path):
    host = FileHost(first_visit.host.folder)
    other = StaticSitePhone(first_visit.phone.playwright, tmp_path, host)
    other.context.add_init_script(lacks)
    other.open(other.origin.replace("127.0.0.1", "127.0.0.1" if lacks else "site.test") + "/").sees(said)
    other.context.close()
    host.stop()
