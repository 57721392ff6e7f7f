"""Forms, as a browser with no JavaScript sends them: twice, too large, and followed by Back."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import httpx
import pytest

import companion.web
from companion.web.http import idempotency_cache

PLAY = {"game": "sylvion", "date": "2024-03-07", "outcome": "win"}


@pytest.fixture
def browser(server):
    headers = {"Accept": "text/html", "Origin": server.url}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False) as made:
        yield made


def once_on(page):
    return re.search(r'name="once" value="([^"]+)"', page.text)[1]


def double_tap(browser, page, path, **fields):
    """Both are on their way together, and the browser hears only the last. Gives the page that it ends on."""
    fields["once"] = once_on(browser.get(page))
    taps = [browser.build_request("POST", path, data=fields) for _ in range(4)]
    with httpx.Client(trust_env=False) as deaf, ThreadPoolExecutor() as pool:
        unheard = list(pool.map(deaf.send, taps[1:]))
    heard = browser.send(taps[0])
    assert {(each.status_code, each.headers["location"]) for each in unheard} == {(303, heard.headers["location"])}
    return browser.get(heard.headers["location"])


def join(browser, table):
    browser.post(f"{table.api}/cookie", headers=table.auth())


def test_every_form_that_posts_carries_a_once():
    """But those in a table's frames, which phones share: the script gives each its own."""
    templates = Path(companion.web.__file__).parent.rglob("*.html")
    texts = {path: path.read_text() for path in templates if path.name not in ("table_parts.html", "seats.html")}
    forms = [(name, form) for name in texts for form in re.findall(r'method="post".*?</form>', texts[name], re.S)]
    assert len(forms) > 10
    assert [name for name, form in forms if not re.search(r"{{ (once|seen)\(", form)] == []
    assert "{% macro seen(held) -%}\n{{ once() }}" in "".join(texts.values())


def test_start_makes_one_table_and_a_later_visit_another(browser, server):
    code = server.code("sylvion")
    first = double_tap(browser, f"/s/{code}", "/t", setup=code)
    assert (first.status_code, len(browser.get("/api/v1/shelf").json()["tables"])) == (200, 1)
    assert double_tap(browser, f"/s/{code}", "/t", setup=code).url != first.url


def test_a_play_is_logged_once_and_removed_once(browser):
    assert double_tap(browser, "/shelf/plays/new", "/shelf/plays/new", **PLAY).url.path == "/shelf/plays"
    [play] = browser.get("/api/v1/shelf/plays").json()["plays"]
    page = f"/shelf/plays/{play['id']}"
    assert "None yet" in double_tap(browser, page, f"{page}/remove").text
    assert browser.post(f"{page}/remove").headers["location"] == "/shelf/plays"


def test_sitting_shows_the_words_again_on_back_but_to_nobody_else(browser, server):
    table = server.table("runewars")
    join(browser, table)
    page = double_tap(browser, f"/t/{table.id}/seats/daqan", f"/t/{table.id}/seats/daqan")
    words = re.search(r'id="words">([^<]+)', page.text)[1]
    assert (browser.get(table.api).json()["seat"], table.view()["version"]) == ("daqan", 1)
    assert words in browser.get(page.url).text
    assert words not in server.http.get(page.url, headers=table.auth()).text


def test_an_answer_that_has_expired_leads_to_a_page(client, monkeypatch):
    refused = client.post("/open", data={"code": "nonsense", "once": "x" * 20})
    assert 'value="nonsense"' in client.get(refused.location).text
    monkeypatch.setattr(idempotency_cache, "KEPT_SECONDS", -1)
    assert client.get(refused.location).location == "/"


def test_a_refused_form_comes_back_as_typed_and_can_be_mended(browser):
    fields = {**PLAY, "note": "A close one", "once": once_on(browser.get("/shelf/plays/new"))}
    page = browser.post("/shelf/plays/new", data={**fields, "setup": "nonsense"}, follow_redirects=True)
    assert (page.request.method, page.status_code, "A close one" in page.text) == ("GET", 422, True)
    assert browser.post("/shelf/plays/new", data=fields).headers["location"] == "/shelf/plays"


def test_a_file_that_is_too_large_gets_a_page(browser):
    page = browser.post("/shelf/content", files={"file": b"x" * 2_000_000}, follow_redirects=True)
    assert (page.request.method, page.status_code) == ("GET", 413)
    assert "<h1>" in page.text
    assert "larger than this server" in page.text


def test_only_a_browser_that_has_joined_a_table_is_led_back_to_it(browser, server):
    table = server.table("runewars")
    setup, back = f"/s/{table.view()['setup']}", f'href="/t/{table.id}">‹ Back to the table'
    assert "Back to the table" not in browser.get(f"{setup}?table={table.id}").text
    join(browser, table)
    referer = {"Referer": f"{server.url}{setup}?table={table.id}"}
    for path in (setup, f"{setup}/rules?q=x", f"{setup}/print", "/shelf", "/shelf/plays", "/shelf/plays/new"):
        page = browser.get(path, headers=referer, follow_redirects=True)
        assert (back in page.text, "Start the table" in page.text) == (True, False), path
    for path in ("tent", "log", "invite", "parts", "seats/daqan", "seats/nobody"):
        assert browser.get(f"/t/{table.id}/{path}").text.count(back) == 1, path
    for path in (setup, f"/s/{server.code('sylvion')}?table={table.id}"):
        assert "Start the table" in browser.get(path).text


@pytest.mark.parametrize("game", ["runewars", "spirit-island"])
def test_every_page_reached_from_a_table_leads_back(browser, server, game):
    """Follows every kind of link, as far as the home page and the page of kept copies, which list the table."""
    table = server.table(game)
    join(browser, table)
    start, back = f"/t/{table.id}", f'href="/t/{table.id}">‹ Back to the table'
    waiting, seen, dead_ends = [browser.get(start)], {"/", "/offline", start}, []
    for page in waiting:
        for link in re.findall(r'<a [^>]*href="(/[^"#]*)', page.text):
            path = link.partition("?")[0]
            if path in seen or "." in path or path.startswith(("/api", "/shelf/tables/")):
                continue
            seen.add(path)
            reached = browser.get(unescape(link), headers={"Referer": str(page.url)}, follow_redirects=True)
            if back in reached.text:
                waiting.append(reached)
            elif reached.url.path != start:
                dead_ends.append(path)
    assert dead_ends == []
    assert {f"/g/{game}", f"/g/{game}/kit", "/shelf"} <= seen
