"""The Flask app on a data folder, as a server would host it, with nothing listening."""

from contextlib import contextmanager

from jinja2 import MemcachedBytecodeCache

from companion.settings import Settings


class _InMemory(dict):
    set = dict.__setitem__


_COMPILED_TEMPLATES = MemcachedBytecodeCache(_InMemory(), ignore_memcache_errors=False)


@contextmanager
def app_on(folder, **settings):
    # Imported late, so that tests of the rules alone start quickly.
    from companion.server.hosted import hosted_app

    app = hosted_app(Settings(folder, **settings))
    app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    try:
        yield app
    finally:
        app.extensions["companion"].database.close()


def cookies_of(client, prefix=""):
    """Flask's test client offers its cookies only by their whole names."""
    return [cookie for cookie in client._cookies.values() if cookie.key.startswith(prefix)]
