"""A file's page, a pack's, and the forms that build them by tapping."""

import re
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from companion.app.content import files
from companion.app.content.versions import Versions
from companion.catalog import drafts, packs
from companion.catalog.kinds import kinds
from companion.catalog.mistakes import Mistake
from companion.engine.content.builder_form import BuilderForm
from companion.engine.content.places import relabelled
from companion.engine.errors import Invalid, Refusal, quoted
from companion.engine.game import Content
from companion.engine.messages import Text, msg
from companion.languages import localized, render
from companion.store.contents import Listed
from companion.web.http.addresses import address, public_link, see_other
from companion.web.http.callers import caller
from companion.web.http.json_bodies import json_response
from companion.web.http.services import services
from companion.web.setups import forms

blueprint = Blueprint("content_pages", __name__, url_prefix="/shelf")


@blueprint.app_template_global()
def file_name(file: Content | Listed) -> Text:
    return services().catalog.file_name(file.id)


def options_link(content: Content) -> str:
    """Where a game is set up with it. For a pack, with its first file."""
    content = next(iter(packs.members(content)), content)
    kind = kinds()[content.kind]
    game = services().catalog.game(kind.game or content.id, [content.id])
    form = forms.fill_form(game, kind.choose(content.id, content.data))
    return f"/g/{game.id}?{urlencode(list(form.items(multi=True)))}"


@blueprint.get("/content/<content_id>")
def content_page(content_id: str) -> str:
    content, text = files.find_file(caller(), content_id)
    return render_template(
        "content/content.html",
        content=content,
        kinds=kinds(),
        text=text,
        link=public_link(f"/shelf/content/{content.id}"),
        mine={each.id for each in caller().shelf.files()},
        versions=Versions(caller()),
        members=packs.members(content),
        set_up=options_link(content),
        fits_form=drafts.draft_of(content) is not None,
    )


@blueprint.post("/pack/<content_id>/remove")
def remove_pack(content_id: str) -> Response:
    files.remove_with_files(caller(), content_id)
    return see_other("/shelf")


def _naturally(file: Listed) -> list[tuple[int, str]]:
    """So that Part 10 comes after Part 9."""
    return [(len(run) if run.isdecimal() else 0, run) for run in re.findall(r"\d+|\D+", file.name.casefold())]


@blueprint.route("/pack", methods=["GET", "POST"])
def pack_page() -> Response | tuple[str, int]:
    """Makes a pack by ticking files, or with `from` changes one."""
    known = Versions(caller())
    fault: Text = ""
    replaces = request.args.get("from", "")
    replaces = known.recorded.get(replaces, replaces)
    before = files.find_file(caller(), replaces)[0] if replaces else None
    if before and before.kind != packs.PACK:
        abort(404)
    held = [known.newer(each.id) or known.listed(each.id) for each in (packs.members(before) if before else ())]
    name, blurb = (before.data["name"], before.data.get("blurb", "")) if before else ("", "")
    ticked = [each.id for each in held if each]
    if request.method == "POST":
        name, blurb, ticked = request.form.get("name", ""), request.form.get("blurb", ""), request.form.getlist("file")
        try:
            return see_other(f"/shelf/content/{files.add_pack(caller(), name, blurb, ticked, replaces).id}")
        except files.NameTaken as taken:
            other = quoted(taken.files[0].name)
            fault = msg("Your shelf has another {name}. Choose a new name, or change that one.", name=other)
        except Refusal as refusal:
            fault = refusal.cause if isinstance(refusal, Mistake) else refusal.plain
    others = sorted((each for each in known.on_offer.values() if each.kind != packs.PACK), key=_naturally)
    offered = dict.fromkeys([*filter(None, held), *others])
    values = {"name": name, "blurb": blurb, "ticked": ticked, "before": before, "fault": fault}
    return render_template("content/pack.html", offered=offered, kinds=kinds(), **values), 422 if fault else 200


def _form(kind_id: str) -> BuilderForm:
    kind = kinds().get(kind_id)
    if kind is None or kind.form is None:
        abort(404)
    return kind.form()


@blueprint.get("/build/<kind>")
def build(kind: str) -> Response | str:
    form, replaces, draft = _form(kind), request.args.get("from", ""), None
    if newest := Versions(caller()).recorded.get(replaces):
        return see_other(f"/shelf/build/{kind}?from={newest}")
    if replaces:
        content = files.find_file(caller(), replaces)[0]
        if content.kind != kind or not (draft := drafts.draft_of(content)):
            message = msg("This file holds more than the form has a place for. Edit its text, on its own page.")
            raise Invalid(message, "from")
    found = kinds()[kind]
    game = services().catalog.game(found.game) if found.game else None
    names = {"whole": localized(form.names), "byStart": localized(form.names_by_start)}
    return render_template(
        "content/build.html", kind=found, form=form, names=names, game=game, replaces=replaces, draft=draft
    )


@blueprint.post("/build/<kind>")
def add_built(kind: str) -> Response:
    """For the form's script. A refusal is part of filling it in, and a browser would log any other status."""
    form = _form(kind)
    try:
        text = drafts.text_of(form, request.form.get("draft", ""))
        content = files.add_file(caller(), text, request.form.get("replaces", ""), "ask")
    except files.NameTaken as taken:
        [file] = taken.files
        refused = msg("Your shelf has a {name} already. Give this one another name, or else:", name=quoted(file.name))
        return json_response({"refused": render(refused), "field": "name", "namesake": file.id})
    except Refusal as fault:
        cause = fault.cause if isinstance(fault, Mistake) else fault.plain
        cause = relabelled(cause, fault.field, form.label_of(fault.field))
        return json_response({"refused": render(cause), "field": fault.field})
    return json_response({"added": address(f"/shelf/content/{content.id}")})
