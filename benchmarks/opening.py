"""From opening a game's page to a rolled setup on screen, in Chromium as a slow phone with an empty cache."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from benchmarks.harness import ALL_BOXES, Row, side_by_side, started
from tests.support.browser import INSECURE_HOST, Phone, launch
from tests.support.server import RemoteTable

_LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
_ON_SCREEN = """() => new Promise(resolve => new PerformanceObserver(list => {
    const painted = list.getEntriesByName("first-contentful-paint")[0];
    const parsed = performance.getEntriesByType("navigation")[0].domInteractive;
    if (painted) resolve([performance.timeOrigin, performance.timeOrigin + Math.max(painted.startTime, parsed)]);
}).observe({ type: "paint", buffered: true }))"""
# The page presses its own button as soon as it is painted, so the baseline has no time for a finger in it.
_PRESS_AT_ONCE = """if (location.pathname === "/bare/first") new PerformanceObserver(() => {
    sessionStorage.began = performance.timeOrigin;
    document.querySelector("button").click();
}).observe({ type: "paint", buffered: true })"""
_REROLL = """() => new Promise(resolve => {
    const began = performance.now(), form = document.getElementById("options");
    performance.clearResourceTimings();
    const asked = () => performance.getEntriesByType("resource").filter(each => each.name.includes("/g/")).length;
    new MutationObserver(() => requestAnimationFrame(() => resolve([performance.now() - began, asked()])))
        .observe(form, { attributeFilter: ["data-query"] });
    form.querySelector("[name=only]").click();
})"""
_DOWNLOADED = "performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"
_BARE_TRIP = """async () => {
    const began = performance.now();
    await (await fetch("/bare")).text();
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


@contextmanager
def _slow_phone(browser, server, **options):
    phone = Phone(browser, server, host=INSECURE_HOST, **options)
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", _LINK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield phone
    phone.context.close()


def _opening(game, name, target, is_rolled, reroll_target):
    with started() as server, sync_playwright() as playwright:
        browser = launch(playwright)

        def ours(n):
            with _slow_phone(browser, server) as phone:
                began, shown = phone.open(f"/g/{game}").page.evaluate(_ON_SCREEN)
                assert is_rolled(phone.page)
                return (shown - began) / 1000

        def bare(n):
            with _slow_phone(browser, server) as phone:
                phone.page.add_init_script(_PRESS_AT_ONCE)
                phone.page.goto(f"{phone.origin}/bare/first", wait_until="commit")
                phone.page.wait_for_selector("h1:text('Second')")
                return (phone.page.evaluate(_ON_SCREEN)[1] - phone.page.evaluate("+sessionStorage.began")) / 1000

        yield Row(f"Opening {name} to a rolled setup, on a slow phone", target, side_by_side(ours, bare, 1))
        with _slow_phone(browser, server) as phone:
            page, requests = phone.open(f"/g/{game}").page, set()

            def reroll(n):
                page.wait_for_timeout(400)
                took, asked = page.evaluate(_REROLL)
                requests.add(asked)
                return took / 1000

            pairs = side_by_side(reroll, lambda n: page.evaluate(_BARE_TRIP) / 1000, 1)
            yield Row(
                f"A reroll of {name} on that phone", reroll_target, pairs, f"{max(requests)} request", requests == {1}
            )
        browser.close()


def opening():
    return _opening(
        "spirit-island", "Spirit Island", 1.0, lambda page: page.input_value("[name='spirits.0']") != "none", 2
    )


def randomiser():
    """Its reroll has a target only for the number of requests."""
    return _opening(
        "dominion", "Dominion", 1.1, lambda page: page.locator("[name=only][value^='kingdom.']").count() == 10, None
    )


def german():
    """The same pages in both languages. The server has read its catalog by the end of the run that warms up."""
    with started() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        code = server.code("spirit-island", players=4, expansions=ALL_BOXES, adversary="england", level=3)
        table = RemoteTable(server, server.http.post("/api/v1/tables", json={"setup": code}).json())
        pages = {"Spirit Island's page": "/g/spirit-island", "its setup": f"/s/{code}", "its table": f"/t/{table.id}"}
        for name, path in pages.items():
            sizes = {}

            def opened(language, path=path, sizes=sizes):
                with _slow_phone(browser, server, locale=language, extra_http_headers=table.auth()) as phone:
                    began, shown = phone.open(path).page.evaluate(_ON_SCREEN)
                    assert phone.page.get_attribute("html", "lang") == language
                    sizes[language] = phone.page.evaluate(_DOWNLOADED)
                    return (shown - began) / 1000

            pairs = side_by_side(lambda n: opened("de"), lambda n: opened("en"), 1)
            note = f"{sizes['de']:,} bytes, and {sizes['en']:,} in English"
            yield Row(f"Opening {name} in German, against English, on a slow phone", 1.1, pairs, note)
        browser.close()
