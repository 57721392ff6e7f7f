"""A server answers a tap without Flask, and a phone on its own through Flask. Both must answer alike."""

import asyncio
from itertools import product

import httpx
import pytest

from companion.app import tables
from companion.engine.errors import Busy, Invalid
from companion.server.front import Front
from companion.web.api.routes import checked
from companion.web.api.taps import ACTION, tap_in

GOLD = {"id": "a", "version": 0, "action": "add", "counter": "gold", "by": 1}
SPAWN = {"id": "b", "version": 0, "action": "spawn"}
UNASKED = {"id": "c", "version": 0, "action": "add"}


class Twin:
    """A new table, reached by one of the two ways."""

    def __init__(self, app, through_flask):
        self.app, self.front = app, None if through_flask else Front(app)
        browser = app.test_client()
        made = browser.post("/api/v1/tables", json={"setup": "KR1-187T", "deal": "twins"}).json
        self.id, self.key = made["id"], made["key"]

    def tap(self, body, query="", headers=None):
        headers = {"Authorization": "Bearer {key}"} if headers is None else headers
        request = {
            "url": f"http://table.test/api/v1/tables/{self.id}/actions{query}",
            "headers": {name: value.format(**vars(self)) for name, value in headers.items()},
            "content" if isinstance(body, bytes) else "json": body,
        }
        answer = asyncio.run(self._to_front(request)) if self.front else self._to_flask(request)
        told = {name: value for name, value in answer.headers.items() if name != "vary"}
        return answer.status_code, told, answer.text.replace(self.id, "ID")

    def _to_flask(self, request):
        with httpx.Client(transport=httpx.WSGITransport(self.app)) as http:
            return http.post(**request)

    async def _to_front(self, request):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(self.front)) as http:
            return await http.post(**request)


@pytest.fixture
def both(app):
    twins = Twin(app, through_flask=True), Twin(app, through_flask=False)

    def tap(*request, **more):
        by_flask, by_front = (twin.tap(*request, **more) for twin in twins)
        assert by_front == by_flask
        return by_front

    return tap


KEYED = {"Authorization": "Bearer {key}"}
CASES = {
    "a program": (200, '"version":1', GOLD, "", None),
    "a page": (200, '"parts"', GOLD, "?as=html", None),
    "the first of two names": (200, '"parts"', GOLD, "?as=html&as=json", None),
    "a cookie": (200, '"version":1', GOLD, "", {"Cookie": "other=1; table-{id}={key}"}),
    "no key": (404, "no such table", GOLD, "", {}),
    "a wrong key": (404, "no such table", GOLD, "", {"Authorization": "Bearer wrong"}),
    "another site": (403, "Another site", GOLD, "", {**KEYED, "Sec-Fetch-Site": "cross-site"}),
    "another origin": (403, "Another site", GOLD, "", {**KEYED, "Origin": "http://other.test"}),
    "our origin": (200, '"version":1', GOLD, "", {**KEYED, "Origin": "http://table.test"}),
    "broken JSON": (400, "not valid JSON", b"{", "", None),
    "no body": (422, '"action"', b"", "", None),
    "a missing argument": (422, '"counter"', UNASKED, "", None),
    "a step from before a restart": (409, "restarted", SPAWN, "?epoch=old", None),
    "a page's step from before a restart": (200, '"refused"', SPAWN, "?epoch=old&as=html", None),
    "a tally from before a restart": (200, '"version":1', GOLD, "?epoch=old", None),
    "a page's question": (200, '"ask"', {**SPAWN, "action": "finish"}, "?as=html", None),
}


@pytest.mark.parametrize(("status", "words", "body", "query", "headers"), CASES.values(), ids=CASES)
def test_both_ways_answer_alike(both, status, words, body, query, headers):
    answered, told, text = both(body, query, headers)
    assert (answered, words in text) == (status, True), text
    assert (told["cache-control"], told["x-content-type-options"]) == ("private, no-store", "nosniff")


def test_a_repeat_acts_once_and_a_stale_step_is_refused(both):
    assert both(SPAWN) == both(SPAWN)
    assert both({**SPAWN, "id": "late"})[0] == 409


@pytest.mark.parametrize(
    ("fault", "status", "retry"), [(Busy("The server is busy."), 503, "3"), (KeyError("a secret"), 500, None)]
)
def test_a_fault_is_told_alike(both, monkeypatch, fault, status, retry):
    def act(*_):
        raise fault

    monkeypatch.setattr(tables, "act", act)
    answered, told, text = both(GOLD)
    assert (answered, told.get("retry-after"), "secret" in text) == (status, retry, False)


def test_a_tap_that_is_spared_the_schema_is_read_as_the_schema_would_read_it():
    def outcome(read, *given):
        try:
            return read(*given)
        except Invalid as fault:
            return fault.errors

    absent = object()
    texts = (absent, None, 7, "", "a", "a b", " a", "a  b", "a\n", "a\x7f", "e\u0301", "x" * 40, "x" * 41, "x" * 201)
    for values in product(texts, texts, (absent, None, 1, "add"), (absent, None, 0, True, 1.0, "1")):
        fields = zip(("id", "who", "action", "version"), values, strict=True)
        tap = {"by": 1} | {name: value for name, value in fields if value is not absent}
        assert outcome(tap_in, tap) == outcome(checked, ACTION, tap), tap
