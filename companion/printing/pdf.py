"""From an Order to a PDF, in this process. The server calls it through `press`."""

import contextlib
import io
import sys
from base64 import b64decode
from collections.abc import Callable
from functools import cache
from typing import Any

from companion import languages
from companion.engine.errors import Busy
from companion.engine.messages import Text, msg, sentences
from companion.printing import html
from companion.printing.layout.blocks import JPEG_URL
from companion.printing.layout.measure import FONTS
from companion.printing.orders import Order

Progress = Callable[[int, int], None]
"""Told how many pages are done, and how many there are."""

_FONT_URLS = {name: path.as_uri() for name, path in FONTS.items()}
_INSTALL = {
    "darwin": msg(
        "To add it, run “brew install pango”, and on Apple Silicon"
        " “export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib” before starting Table Companion."
    ),
    "win32": msg(
        "To add it, install MSYS2 and run “pacman -S mingw-w64-ucrt-x86_64-pango” in it."
        " If MSYS2 is not in C:\\msys64, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\\bin folder."
    ),
}
_INSTALL_LINUX = msg(
    "To add it, run “sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0”"
    " (on Fedora, “sudo dnf install pango”)."
)


def install_advice(platform: str) -> Text:
    return _INSTALL.get(platform, _INSTALL_LINUX)


class NoPango(Busy):
    """This host can't make PDFs until a system library is installed."""


@cache
def weasyprint() -> Any:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # It prints a banner before it fails.
            import weasyprint
    except OSError as fault:
        lack = msg("PDFs need the Pango library, which the host lacks.")
        meanwhile = msg("Until then, print the same pages from a browser.")
        raise NoPango(sentences(lack, install_advice(sys.platform), meanwhile)) from fault
    return weasyprint


@cache
def fetcher() -> Any:
    """WeasyPrint's own reads any file or URL. This one knows our two fonts, and the photos inside a page."""
    urls = weasyprint().urls
    allowed = {url: FONTS[name] for name, url in _FONT_URLS.items()}

    class OursOnly(urls.URLFetcher):  # type: ignore[misc,name-defined]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url.startswith(JPEG_URL):
                return urls.URLFetcherResponse(url, b64decode(url.removeprefix(JPEG_URL)))
            if url not in allowed:
                raise ValueError("Printing reads only its own fonts.")
            return urls.URLFetcherResponse(url, allowed[url].read_bytes())

    return OursOnly()


@cache
def fonts() -> Any:
    return weasyprint().text.fonts.FontConfiguration()


@cache
def stylesheet(paper: str) -> Any:
    """Parsed once, with its fonts loaded."""
    return weasyprint().CSS(string=html.stylesheet(paper, _FONT_URLS), font_config=fonts(), url_fetcher=fetcher())


def render(order: Order, progress: Progress = lambda done, total: None) -> bytes:
    styles, pages = [stylesheet(order.paper)], html.pages(order)
    documents = []
    for done, page in enumerate(pages):
        progress(done, len(pages))
        with languages.speaking(languages.find(order.language)):
            markup = html.html(order.title, [page])
        source = weasyprint().HTML(string=markup, url_fetcher=fetcher())
        documents.append(source.render(stylesheets=styles, font_config=fonts()))
    progress(len(pages), len(pages))
    pdf: bytes = documents[0].copy([page for document in documents for page in document.pages]).write_pdf()
    return pdf
