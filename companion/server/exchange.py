"""Reads and answers the requests that Flask never sees, as Flask would."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import HTTPScope, Send
from werkzeug.http import parse_cookie

from companion.app.core import Core
from companion.app.published import to_json
from companion.app.seats import Visitor
from companion.web import guards
from companion.web.access import visitor_by


class Asked:
    def __init__(self, scope: HTTPScope) -> None:
        self.headers: dict[str, str] = {}
        """By their names in lower case."""
        for name, value in ((name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]):
            joint = "; " if name == "cookie" else ","
            self.headers[name] = self.headers[name] + joint + value if name in self.headers else value
        # Of two with one name, the first counts.
        self.query = dict(reversed(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)))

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
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    headers += [(name.lower().encode(), value.encode()) for name, value in guards.headers_for(status).items()]
    return Reply(status, headers, content)


def error_reply(status: int, message: str, errors: dict[str, list[str]]) -> Reply:
    return json_reply(to_json({"message": message, "errors": errors}).encode(), status)
