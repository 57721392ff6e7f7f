"""The static site, on a file host of the test's own, and a phone that keeps its data between starts of its browser."""

import gzip
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from companion.static_site import program, runtime
from tests.support.browser import Phone, launch
from tests.support.shared import made_once

PATH = "/some/games"
MOST_BYTES = 7_500_000
pyodide = cache(runtime.from_npm)


@cache
def compiled_program():
    return made_once("program", _make_program)


def _make_program():
    made = program.make(pyodide())
    assert not made.why_not_compiled
    return made


def pieces_of(*packs):
    """The files of some languages."""
    return [f"pieces/{digest}.bin" for pack in packs for digest, _ in compiled_program().languages[pack]]


def download_size(site):
    """All that a first visit in English can fetch. The pieces are gzipped already, and the rest as a host would."""
    unfetched = ("static/", "404.html", "NOTICE.txt", *pieces_of(*compiled_program().languages))
    first_page = [name for name in site if name.startswith("static/") and name.endswith((".css", ".js", ".svg"))]
    names = [*(name for name in site if not name.startswith(unfetched)), *first_page]
    return sum(len(site[name] if name.startswith("pieces/") else gzip.compress(site[name])) for name in names)


class FileHost:
    """Serves one folder under `PATH`, with no special headers. `refuses` may turn down a request by its path."""

    def __init__(self, folder, port=0):
        self.folder, self.port, self.requests, self.refuses = folder, port, [], lambda path: False
        self.start()

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                return super().translate_path(path.removeprefix(PATH)) if path.startswith(PATH) else "/nowhere"

            def do_GET(self):
                host.requests.append(self.path)
                # A test may replace a file within the second that its date is exact to.
                del self.headers["If-Modified-Since"]
                self.send_error(503) if host.refuses(self.path) else super().do_GET()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(Handler, directory=self.folder))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class StaticSitePhone(Phone):
    def __init__(self, playwright, profile, host):
        self.playwright, self.profile, self.host = playwright, profile, host
        super().__init__(self, host)
        self.origin += PATH
        self.context.set_default_timeout(60_000)

    def new_context(self, **options):
        return launch(self.playwright, light=True, profile=self.profile, **options)

    def install(self):
        self.open("/").page.wait_for_selector("#installing[data-state=ready]", timeout=240_000)
        return self

    def restart(self):
        self.context.close()
        self.__init__(self.playwright, self.profile, self.host)
        return self

    def restart_with_quota(self, size):
        """At the same page. A running browser goes by the room that it last heard of."""
        address = self.page.url
        self.restart()
        if size:
            quota = {"origin": self.origin.removesuffix(PATH), "quotaSize": size}
            self.context.new_cdp_session(self.page).send("Storage.overrideQuotaForOrigin", quota)
        return self.open(address).live()

    def stop_worker(self):
        session = self.context.new_cdp_session(self.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()
        return self

    def fetch(self, path, **options):
        """The status and text of an answer to this page's own request."""
        script = """async ([path, options]) => {
            const answer = await fetch(path, options);
            return [answer.status, await answer.text()];
        }"""
        return self.page.evaluate(script, [PATH + path, options])
