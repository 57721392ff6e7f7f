"""The Flask app, with all that a server can offer it."""

from flask import Flask
from flask_compress import Compress

from companion.server.addresses import origin_for
from companion.server.press import Press
from companion.server.rates import Rates
from companion.settings import Settings
from companion.web.factory import create_app
from companion.web.http.host import Host


def hosted_app(settings: Settings) -> Flask:
    app = create_app(settings, Host(origin_for, Rates().spend, Press()))
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        # Over plain HTTP, as on a home network, browsers take only gzip.
        COMPRESS_LEVEL=9,
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
    )
    Compress(app)
    return app
