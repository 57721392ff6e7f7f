"""The Flask factory."""

from functools import partial
from operator import attrgetter
from pathlib import Path
from threading import Lock

from flask import Flask, request
from flask_smorest import Api
from jinja2 import FileSystemLoader

from companion import __version__
from companion.app.campaigns import endings
from companion.app.campaigns.onward import onward
from companion.app.core import open_core
from companion.catalog.catalog import Catalog
from companion.engine.tables import seating
from companion.settings import Settings
from companion.web.api import campaigns, drafts, lessons, prints
from companion.web.api import rules as api_rules
from companion.web.api import setups as api_setups
from companion.web.api import shelves as api_shelves
from companion.web.api import tables as api_tables
from companion.web.api.print_jobs import Printing
from companion.web.api.schemas import choices_schema
from companion.web.campaigns import campaign_routes, next_routes
from companion.web.content import content_routes, editor_routes, guide_routes, needed_routes
from companion.web.http import assets, guards, idempotency, inline_styles, reader_language, way_back
from companion.web.http.host import Host
from companion.web.http.services import Services
from companion.web.photos import photo_api, photo_routes
from companion.web.print import print_routes
from companion.web.rendering import art, markup, wording
from companion.web.rendering.bidi_templates import IsolatingTemplate
from companion.web.rendering.frames import Frames
from companion.web.setups import choosing_routes, draft_routes, language_routes, rules_routes, setup_routes
from companion.web.shelf import import_routes, lesson_routes, logging_routes, play_routes, result_routes, shelf_routes
from companion.web.tables import seat_routes, table_routes, turn_routes


def _describe_choices_when_asked(app: Flask, api: Api, catalog: Catalog) -> None:
    """It takes reading every game, which the app's start need not wait for."""
    lock, components = Lock(), api.spec.components

    @app.before_request
    def describe_choices() -> None:
        if request.blueprint == "api-docs":
            with lock:
                for game in catalog.games():
                    if (name := f"Choices.{game.id}") not in components.schemas:
                        components.schema(name, schema=choices_schema(game.options))


def create_app(settings: Settings, host: Host | None = None) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(
        API_TITLE="Table Companion",
        API_VERSION=__version__,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/api/v1",
        API_SPEC_OPTIONS={"servers": [{"url": settings.root or "/"}]},
        MAX_FORM_MEMORY_SIZE=settings.limits.body_bytes,
    )
    app.jinja_loader = FileSystemLoader(sorted(Path(__file__).parent.glob("**/templates")))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.template_class = IsolatingTemplate
    wording.install(app.jinja_env)
    app.add_template_global(assets.asset)
    for helper in (art.sprite, art.draw, art.picture_icons, art.scene, inline_styles.inline_styles):
        app.add_template_global(helper)
    for piece in (markup.icon, markup.tone, markup.shape, markup.shapes, markup.marks_of, markup.acts):
        app.add_template_global(piece)
    app.jinja_env.globals["seating"] = seating
    app.jinja_env.globals["root"] = settings.root
    app.add_template_filter(attrgetter("value", "label"), "choice_pair")
    # The policy allows no inline style, so app.css has a class for every 30 degrees.
    app.add_template_filter(lambda hue: f"hue-{(hue + 15) // 30 % 12}", "hue_class")

    core, host = open_core(settings), host or Host()
    app.jinja_env.globals["static_site"] = host.static_site_script
    core.tables.watchers.append(partial(endings.watch, core))
    frames = Frames(core.playing, app.jinja_env, settings.root, partial(onward, core))
    app.extensions["companion"] = Services(**vars(core), frames=frames, host=host)
    app.extensions["printing"] = Printing(host.press)

    reader_language.install(app)
    idempotency.install(app)
    api = Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    _describe_choices_when_asked(app, api, core.catalog)
    for described in (api_setups, drafts, api_rules, api_tables, api_shelves, campaigns, lessons, photo_api, prints):
        api.register_blueprint(described.blueprint)
    for plain in (
        assets,
        campaign_routes,
        next_routes,
        choosing_routes,
        draft_routes,
        language_routes,
        seat_routes,
        setup_routes,
        table_routes,
        turn_routes,
        shelf_routes,
        content_routes,
        editor_routes,
        guide_routes,
        needed_routes,
        logging_routes,
        play_routes,
        result_routes,
        import_routes,
        lesson_routes,
        photo_routes,
        print_routes,
    ):
        app.register_blueprint(plain.blueprint)
    app.register_blueprint(rules_routes.blueprint)
    app.add_url_rule("/healthz", "health", lambda: {"status": "ok"})
    guards.install(app)
    app.before_request(idempotency.earlier_answer)
    way_back.install(app)
    return app
