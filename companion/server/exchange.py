"""Reads and answers the requests that Flask never sees, as Flask would."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import HTTPScope, Send
from werkzeug.http import parse_cookie

from companion.app.core import Core
from companion.app.published import to_json
from companion.app.seats import Visitor
from companion.web import guards
from companion.web.access import visitor_by


@lru_cache(maxsize=4)
def _query(text: bytes) -> Mapping[str, str]:
    """Every page sends the same. Of two with one name, the first counts."""
    return dict(reversed(parse_qsl(text.decode("latin-1"), keep_blank_values=True)))


class Asked:
    def __init__(self, scope: HTTPScope) -> None:
        self.headers: dict[str, str] = {}
        """By their names in lower case."""
        for name, value in ((name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]):
            joint = "; " if name == "cookie" else ","
            self.headers[name] = self.headers[name] + joint + value if name in self.headers else value
        self.query = _query(scope["query_string"])

    def visitor(self, core: Core, table_id: str) -> Visitor:
        cookies = parse_cookie(self.headers.get("cookie"))
        return visitor_by(core, table_id, self.headers.get("authorization", ""), cookies)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes

    async def send_to(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.content, "more_body": False})


def json_reply(content: bytes, status: int = 200) -> Reply:
    return Reply(status, [*_json_headers(status), (b"content-length", b"%d" % len(content))], content)


@cache
def _json_headers(status: int) -> list[tuple[bytes, bytes]]:
    headers = {"Content-Type": "application/json", **guards.headers_for(status)}
    return [(name.lower().encode(), value.encode()) for name, value in headers.items()]


def error_reply(status: int, message: str, errors: dict[str, list[str]]) -> Reply:
    return json_reply(to_json({"message": message, "errors": errors}).encode(), status)
