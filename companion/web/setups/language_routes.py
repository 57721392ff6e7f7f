"""The page on which a reader picks a language, and that of each game's box."""

import re

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion import languages
from companion.catalog import builtin
from companion.languages import files
from companion.web.http import reader_language
from companion.web.http.addresses import see_other
from companion.web.http.way_back import way_back

blueprint = Blueprint("language_pages", __name__)

_WAY_BACK = re.compile(r"/[gst]/[\w-]+", re.ASCII)


@blueprint.route("/language", methods=["GET", "POST"])
def picker() -> Response | str:
    usual = f"/t/{table.id}" if (table := way_back()) else "/"
    back = asked if _WAY_BACK.fullmatch(asked := request.values.get("back", "")) else usual
    if request.method == "GET":
        return render_template(
            "setup/language.html",
            offered={code: files.own_name(code) for code in files.codes() if code != files.PSEUDO},
            picked=reader_language.picked(),
            boxes=reader_language.wanted()[1],
            games=[builtin.cover(game_id) for game_id in builtin.prefixes()],
            back=back,
        )
    code = languages.known(code) if (code := request.form.get("code", "")) else ""
    boxes = {game: languages.known(box) for game in builtin.prefixes() if (box := request.form.get(f"box.{game}"))}
    # The empty `lang` has a phone's worker renew the pages that it keeps.
    response = see_other(f"{back}?lang=")
    reader_language.keep(response, code, boxes)
    return response
