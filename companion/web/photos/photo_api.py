"""JSON routes for a shelf's photos."""

from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema, fields, validate

from companion.app.photos import jpeg, photos
from companion.app.photos.photos import Photo
from companion.web.api.answer_schemas import AnswerSchema, list_field, number_field, text_field
from companion.web.api.routes import route
from companion.web.http.addresses import address
from companion.web.http.callers import caller
from companion.web.http.json_bodies import checked, json_response
from companion.web.http.services import services

blueprint = Blueprint("photos", __name__, description="A shelf's photos on setup steps.")

_PHOTOS = "/api/v1/shelf/photos"


class PhotoRequestSchema(Schema):
    setup = fields.String(required=True)
    step = fields.Integer(required=True, strict=True, metadata={"description": "Its number, from 1."})
    scope = fields.String(load_default="", validate=validate.OneOf(["", *photos.SCOPES]))
    jpeg = fields.String(required=True, metadata={"description": "In base 64."})


class PhotoSchema(AnswerSchema):
    id = text_field()
    game = text_field()
    setup = text_field()
    step = number_field()
    scope = text_field()
    url = text_field()


class PhotosSchema(AnswerSchema):
    photos = list_field(PhotoSchema)


_REQUEST = PhotoRequestSchema()


def _described(photo: Photo) -> dict[str, object]:
    place = {"game": photo.game, "setup": photo.setup, "step": int(photo.step), "scope": photo.scope}
    return {"id": photo.id, **place, "url": address(f"{_PHOTOS}/{photo.id}")}


def picture_response(photo_id: str) -> Response:
    """An id never names another picture, so a phone may keep it for when it has no connection."""
    picture = photos.picture_of(caller(), photos.find(caller(), photo_id))
    return Response(picture.data, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000"})


@route(blueprint, "GET", _PHOTOS, PhotosSchema, keyed=True)
def list_photos() -> Response:
    """The shelf's photos, the oldest first."""
    caller().opened_shelf()
    return json_response({"photos": [_described(photo) for photo in photos.on_shelf(caller())]})


@route(blueprint, "POST", _PHOTOS, PhotoSchema, takes=_REQUEST, status=201, keyed=True)
def add_photo() -> Response:
    """Puts a photo on a setup's step. Its metadata is dropped."""
    caller().opened_shelf()
    body = checked(_REQUEST)
    _, setup = services().catalog.open(body["setup"], "setup")
    photo = photos.add(caller(), setup, body["step"], body["scope"], jpeg.from_base64(body["jpeg"], "jpeg"))
    return json_response(_described(photo), 201)


@route(blueprint, "GET", _PHOTOS + "/<id>", {"type": "string", "format": "binary"}, keyed=True, media="image/jpeg")
def read_photo(id: str) -> Response:
    """The picture."""
    caller().opened_shelf()
    return picture_response(id)


@route(blueprint, "DELETE", _PHOTOS + "/<id>", None, status=204, keyed=True)
def remove_photo(id: str) -> Response:
    """Removes a photo."""
    caller().opened_shelf()
    photos.remove(caller(), photos.find(caller(), id))
    return Response(status=204)
