"""The Flask app on a data folder, as a server would host it, with nothing listening."""

from contextlib import contextmanager
from functools import cache, partial
from unittest import mock

from jinja2 import MemcachedBytecodeCache

from companion.settings import Settings


class _InMemory(dict):
    set = dict.__setitem__


_COMPILED_TEMPLATES = MemcachedBytecodeCache(_InMemory(), ignore_memcache_errors=False)


def _hosted_app(settings):
    """Most of an app's start goes on each route's URL builder and on the API's description, which few tests use.

    Here each is made when it is first needed. A `Server` starts as it does for users.
    """
    # Imported late, so that tests of the rules alone start quickly.
    from flask import request
    from flask_smorest import Blueprint
    from werkzeug.routing import Rule

    from companion.server.hosted import hosted_app

    compile_builder, describe, undescribed = Rule._compile_builder, Blueprint.register_views_in_doc, []

    def builder_for_later(rule, append_unknown):
        builder = cache(partial(compile_builder, rule, append_unknown))
        return lambda rule, /, **values: builder()(rule, **values)

    def describe_later(*args, **options):
        undescribed.append(partial(describe, *args, **options))

    def describe_now():
        while request.blueprint == "api-docs" and undescribed:
            undescribed.pop(0)()

    with (
        mock.patch.object(Rule, "_compile_builder", builder_for_later),
        mock.patch.object(Blueprint, "register_views_in_doc", describe_later),
    ):
        app = hosted_app(settings)
    app.before_request_funcs[None].insert(0, describe_now)
    return app


@contextmanager
def app_on(folder, **settings):
    app = _hosted_app(Settings(folder, **settings))
    app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    try:
        yield app
    finally:
        app.extensions["companion"].database.close()


def cookies_of(client, prefix=""):
    """Flask's test client offers its cookies only by their whole names."""
    return [cookie for cookie in client._cookies.values() if cookie.key.startswith(prefix)]
