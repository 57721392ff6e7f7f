"""The page on which a step gets a photo, and the shelf's list of them."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from companion.app.photos import jpeg, photos
from companion.engine.errors import Invalid, Refusal, TooLarge
from companion.engine.messages import msg
from companion.engine.setups.setup import Setup
from companion.web.http.addresses import see_other
from companion.web.http.callers import caller
from companion.web.http.services import services
from companion.web.http.way_back import query_with_back, setup_page
from companion.web.photos.photo_api import picture_response

blueprint = Blueprint("photo_pages", __name__)


def _step_page(setup: Setup, number: int, fault: Refusal | None = None) -> tuple[str, int]:
    page = render_template(
        "photos/step.html",
        game=services().catalog.game(setup.game),
        setup=setup,
        number=number,
        step=photos.step_of(setup, number),
        shown=photos.by_step(caller(), setup).get(number, ()),
        scopes={scope: photos.scope_label(setup, scope) for scope in photos.scopes_of(setup)},
        limits=jpeg,
        most=services().settings.limits.shelf_photos,
        fault=fault,
    )
    return page, fault.status if fault else 200


@blueprint.route("/s/<code>/steps/<int:number>/photos", methods=["GET", "POST"])
def of_step(code: str, number: int) -> Response | tuple[str, int]:
    _, setup = services().catalog.open(code)
    if request.method == "GET":
        return _step_page(setup, number)
    try:
        if not (file := request.files.get("photo")):
            raise Invalid(msg("Take or choose a photo first."), "photo")
        photos.add(caller(), setup, number, request.form.get("scope", ""), jpeg.cleaned(file.read(), "photo"))
    except (Invalid, TooLarge) as fault:
        return _step_page(setup, number, fault)
    return see_other(f"{setup_page(setup.code)}#step-{number}")


@blueprint.get("/shelf/photos")
def listing() -> str:
    found = [(photo, photos.placed(caller(), photo)) for photo in reversed(photos.on_shelf(caller()))]
    return render_template("photos/shelf.html", found=found, most=services().settings.limits.shelf_photos)


@blueprint.get("/shelf/photos/<photo_id>.jpg")
def picture(photo_id: str) -> Response:
    return picture_response(photo_id)


@blueprint.post("/shelf/photos/<photo_id>/remove")
def remove(photo_id: str) -> Response:
    photos.remove(caller(), photos.find(caller(), photo_id))
    return see_other("/shelf/photos")


@blueprint.post("/s/<code>/steps/<int:number>/photos/<photo_id>/remove")
def remove_from_step(code: str, number: int, photo_id: str) -> Response:
    _, setup = services().catalog.open(code)
    photos.remove(caller(), photos.find(caller(), photo_id))
    return see_other(f"/s/{setup.code}/steps/{number}/photos{query_with_back()}")
