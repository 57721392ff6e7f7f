"""A player's turn with the phone, played with one thumb."""

from contextlib import contextmanager

from playwright.sync_api import expect

EVERYTHING_KEPT = """async () => {
    const texts = [localStorage, sessionStorage, history.state, location.href].map(each => JSON.stringify(each));
    texts.push(document.documentElement.outerHTML, ...[...document.querySelectorAll("input")].map(each => each.value));
    for (const name of (await self.caches?.keys()) ?? []) {
        const cache = await caches.open(name);
        for (const key of await cache.keys()) {
            if (key.url.includes("/t/") || key.url.includes("/api/")) texts.push(await (await cache.match(key)).text());
        }
    }
    return texts.join();
}"""


def _middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Turn:
    """The dialog of a phone that has seats. Its touches are the browser's own, so they can be held and slid."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self._browser = phone.context.new_cdp_session(phone.page)

    def _touch(self, kind, *points):
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def ready(self):
        self.page.wait_for_selector("#turn[open]:not([aria-busy]) #topics button")
        return self

    def begin(self, player=None, topic=None):
        """From the table. On a shared phone, as `player`."""
        self.phone.tap("Secrets", exact=True)
        if player:
            self.phone.tap(player, exact=True)
            self.take(player)
        return self.ready().topic(topic) if topic else self.ready()

    def take(self, player):
        expect(self.page.locator("#pass-to")).to_have_text(player)
        self.phone.tap(f"I am {player}", exact=True)
        return self.ready()

    def topic(self, title):
        self.page.locator("#topics").get_by_role("button", name=title, exact=True).click()
        return self

    @contextmanager
    def held(self):
        self._touch("touchStart", _middle(self.page.locator("#hold")))
        self.page.wait_for_selector("#turn[data-showing]")
        yield self.page.locator("#pane")
        self._touch("touchEnd")
        self.page.wait_for_selector("#turn:not([data-showing])", state="attached")
        self.phone.taps += 1

    def read(self):
        with self.held() as pane:
            return pane.inner_text()

    def slide_to(self, locator):
        self._touch("touchMove", _middle(locator))

    def pick(self, label):
        with self.held() as pane:
            self.slide_to(pane.get_by_role("button", name=label).first)
        return self

    def confirm(self):
        self.page.click("#confirm")
        self.phone.taps += 1
        self.page.wait_for_selector("#turn:not([aria-busy])", state="attached")
        return self

    def choose(self, *labels):
        for label in labels:
            self.pick(label).confirm()
        return self

    def type(self, *texts):
        for text in texts:
            self.page.fill("#typed", text)
            self.confirm()
        return self

    def close(self):
        self.phone.tap("Close")
        return self
