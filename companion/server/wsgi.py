"""Gives Flask a whole request and takes a whole answer. A streaming adapter would hop between threads five times."""

from io import BytesIO
from typing import Any, cast

from a2wsgi.asgi_typing import HTTPScope
from a2wsgi.wsgi import build_environ
from flask import Flask

from companion.server.exchange import Reply


def answer_by(app: Flask, scope: HTTPScope, body: bytes) -> Reply:
    environ = dict(build_environ(scope, cast(Any, BytesIO(body))))
    # The body may have come in chunks.
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ["CONTENT_LENGTH"] = str(len(body))
    head: list[Any] = []
    chunks = app(environ, cast(Any, lambda *status_and_headers: head.extend(status_and_headers)))
    try:
        content = b"".join(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    status, headers = head
    encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
    return Reply(int(status[:3]), encoded, content)
