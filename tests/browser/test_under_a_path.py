"""The whole app, in Chromium, through the manual's nginx block for /games/."""

from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.printing.reading import Pdf
from tests.support.browser import Phone, launch, read_qr
from tests.support.nginx import behind_nginx
from tests.support.turns import Turn

OWN_GAME = Path(__file__).parents[2] / "docs/examples/game.toml"
HOST = "club.test"
"""Chromium is told that it is 127.0.0.1. At a loopback address the app would offer no QR codes."""
SECRET = "Hold three cities"


@pytest.fixture
def site(tmp_path):
    with behind_nginx(tmp_path, "/games/", HOST) as nginx, sync_playwright() as playwright:
        # The certificate is the test's own. Only with this flag does a service worker accept it too.
        browser, asked = launch(playwright, "--ignore-certificate-errors"), []
        phones = [Phone(browser, SimpleNamespace(port=0)) for _ in range(3)]
        for each in phones:
            each.origin = f"{nginx.origin}/games"
            each.context.on("request", lambda request: asked.append(request.url))
        yield SimpleNamespace(nginx=nginx, url=f"{nginx.origin}/games", phones=phones, asked=asked)
        browser.close()


def install(player, site):
    player.open("").kept()
    assert player.page.url == f"{site.url}/"
    assert player.page.evaluate("async () => (await navigator.serviceWorker.ready).scope") == f"{site.url}/"
    tools = player.context.new_cdp_session(player.page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert {manifest["manifest"][field] for field in ("id", "scope", "startUrl")} == {f"{site.url}/"}
    faults = {fault["errorId"] for fault in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    # Both come from the test: its profile, and its certificate.
    assert faults <= {"in-incognito", "not-from-secure-origin"}


def roll_and_read(player):
    player.tap("Spirit Island").tap("Roll", exact=True).tap("Set up")
    player.sees("Set it up").kept()
    setup = player.page.url.partition("?")[0]
    player.tap("Rules", exact=True).page.get_by_role("searchbox").fill("cascade")
    player.sees("Cascades")
    return setup


def print_sheet(player, site, setup):
    page = player.open(setup).tap("All printables").page
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Spirit Island")
    player.tap("Print from browser")
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_visible()
    page.go_back()
    assert player.errors == []
    with page.expect_download() as saved:
        player.control("Make the PDF").click()
    assert "/games/api/v1/prints/" in saved.value.url
    pdf = httpx.get(saved.value.url.replace(HOST, "127.0.0.1"), verify=site.nginx.trust, trust_env=False).content
    assert Pdf(pdf).pages[0].links == [setup]


def play_together(host, guest):
    host.open("/").tap("Runewars").tap("Set up").tap("Start the table").live().tap("Invite")
    [link] = read_qr(host.page.locator("dialog .qr").screenshot())
    assert link.startswith(f"{host.origin}/join/")
    host.tap("Close")
    guest.open(link).live().sit("Daqan")
    turn = Turn(guest).begin(topic="Notes").choose("Objective").type(SECRET)
    assert SECRET in turn.read()
    turn.close()
    host.sees("Daqan").settle(version=3)
    assert SECRET not in host.page.content()
    return host.page.url


def use_own_game(host, guest):
    host.open("/").tap("Add your own").page.set_input_files("[type=file]", OWN_GAME)
    host.tap("Check and add it").open("/").tap("Lantern Watch").tap("Set up").tap("Save for later").sees("Saved")
    host.tap("Start the table").live()
    [link] = read_qr(host.open("/shelf").tap("Share this shelf").page.locator(".shelf-qr").screenshot())
    guest.open(link).sees("Saved setups")
    for each in (host, guest):
        each.open("/").page.locator("li[data-id]", has_text="Lantern Watch").get_by_role("link").click()
        each.live().kept()
    before = host.page.locator("[data-meter] .value").first.inner_text()
    host.tap("Gain 1")
    expect(guest.page.locator("[data-meter] .value").first).to_have_text(str(int(before) + 1))
    guest.settle(version=1).tap("Undo").tap("Undo it")
    expect(host.page.locator("[data-meter] .value").first).to_have_text(before)


def test_the_whole_app_works_under_games(site):
    # One phone only prints, as it ends in the browser's PDF viewer or in a download.
    host, guest, printer = site.phones
    install(host, site)
    setup = roll_and_read(host)
    print_sheet(printer, site, setup)
    table = play_together(host, guest)
    use_own_game(host, guest)
    guest.open(table).live().kept()
    assert host.errors == guest.errors == []
    assert {(cookie["path"][:7], cookie["secure"]) for cookie in host.context.cookies()} == {("/games/", True)}

    site.nginx.stop()
    for each in (host, guest):
        each.context.new_cdp_session(each.page).send("Network.clearBrowserCache")
    host.open(setup).sees("Set it up")
    expect(host.page.locator(".bar")).to_have_css("position", "fixed")
    host.tap("What else is kept").sees("Lantern Watch")
    assert SECRET not in guest.open(table).sees("No connection").sees("Wrote a private note").page.content()

    # A PDF can't name an icon, so Chromium's viewer asks for the site's own.
    answered = [each for each in site.nginx.answered() if not each.referrer.endswith("/pdf")]
    assert [each.path for each in answered if not each.path.startswith("/games/")] == ["/games"]
    # 499 is nginx's mark for a request that the browser gave up, as on leaving a page.
    assert [each for each in answered if each.status >= "400" and each.status != "499"] == []
    assert {url for url in site.asked if url.startswith("http") and not url.startswith(f"{site.url}/")} == {site.url}
