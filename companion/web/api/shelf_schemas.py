"""The shapes of the shelf's JSON routes."""

from marshmallow import EXCLUDE, Schema, fields, validate

from companion.app.imports.dates import ORDERS
from companion.store.plays import MOST_PLAYERS
from companion.web.api.answer_schemas import AnswerSchema, list_field, number_field, text_field
from companion.web.api.schemas import LineField, RollRequestSchema, names_field


def _games() -> fields.Dict:
    about = {"description": "Each owned game's id, to a list of its boxes."}
    return fields.Dict(fields.String(), fields.List(fields.String()), required=True, metadata=about)


class NewShelfSchema(AnswerSchema):
    key = text_field()
    share_url = text_field()


class ContentSchema(AnswerSchema):
    id = text_field()
    kind = text_field()
    name = text_field()


class SavedSetupSchema(AnswerSchema):
    setup = text_field()
    name = text_field()
    detail = text_field()


class UnfinishedSchema(SavedSetupSchema):
    id = text_field()
    join_url = text_field()


class ShelfSchema(AnswerSchema):
    games = _games()
    content = list_field(ContentSchema)
    setups = list_field(SavedSetupSchema)
    tables = list_field(UnfinishedSchema)


class GamesRequestSchema(Schema):
    games = _games()


class ContentRequestSchema(Schema):
    text = fields.String(required=True, metadata={"description": "The TOML file."})
    replaces = LineField(
        40, load_default="", metadata={"description": "The id of the file of which this is a new version."}
    )


class EncodingSchema(Schema):
    encoding = LineField(
        40, load_default="", metadata={"description": "The body's, such as windows-1250, if not UTF-8."}
    )


class ContentQuerySchema(EncodingSchema):
    replaces = LineField(40, load_default="", metadata={"description": "As in the JSON body."})


class SaveRequestSchema(Schema):
    setup = text_field()
    name = LineField(80, load_default="")


class PlayRequestSchema(Schema):
    """A new play needs `outcome`, and `game` or `setup`. A correction needs only what changes."""

    game = LineField(80)
    setup = LineField(2000)
    date = LineField(40)
    outcome = fields.String(validate=validate.OneOf(["win", "loss", "draw"]))
    player_count = fields.Integer(strict=True, validate=validate.Range(1, MOST_PLAYERS))
    players = fields.List(LineField(80, 1), validate=validate.Length(max=MOST_PLAYERS))
    winners = fields.List(LineField(80, 1), validate=validate.Length(max=MOST_PLAYERS))
    score = fields.Integer(strict=True, allow_none=True)
    minutes = fields.Integer(strict=True, allow_none=True)
    note = LineField(2000)
    roles = fields.Dict(LineField(80, 1), LineField(2000), validate=validate.Length(max=MOST_PLAYERS))
    board = LineField(2000, metadata={"description": "What was played, in words, for a play with no setup."})


class PlaySchema(AnswerSchema):
    id = text_field()
    game = text_field()
    game_name = text_field()
    setup = text_field()
    date = text_field()
    outcome = text_field()
    player_count = number_field()
    players = fields.List(fields.String(), required=True)
    winners = fields.List(fields.String(), required=True)
    sides = fields.List(fields.String(), required=True)
    score = fields.Integer(required=True, allow_none=True)
    minutes = fields.Integer(required=True, allow_none=True)
    note = text_field()
    roles = fields.Dict(fields.String(), fields.String(), required=True)
    board = text_field()
    bg_stats_url = text_field()


class PlaysSchema(AnswerSchema):
    plays = list_field(PlaySchema)


class TotalSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    plays = number_field()
    won = number_field()
    lost = number_field()
    drawn = number_field()


class FacetSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    totals = list_field(TotalSchema)


class GameResultsSchema(AnswerSchema):
    game = fields.Nested(TotalSchema, required=True)
    facets = list_field(FacetSchema)


class ResultsSchema(AnswerSchema):
    results = list_field(GameResultsSchema)


def _prefer() -> fields.String:
    return fields.String(load_default="", validate=validate.OneOf(["", "unplayed", "unbeaten"]))


class ShelfRollRequestSchema(RollRequestSchema):
    game = text_field()
    prefer = _prefer()
    players = names_field("Whose plays `prefer` goes by, in the order of the setup's places.")


class SuggestionRequestSchema(Schema):
    players = fields.Integer(required=True, strict=True, validate=validate.Range(1, MOST_PLAYERS))
    prefer = _prefer()
    seed = fields.String(load_default=None, allow_none=True, validate=validate.Length(max=1000))


class ExportSchema(AnswerSchema):
    format = number_field()
    kind = text_field()
    games = _games()
    content = fields.List(fields.Dict(), required=True)
    setups = list_field(SavedSetupSchema)
    tables = list_field(SavedSetupSchema)
    plays = fields.List(fields.Dict(), required=True)
    people = fields.List(fields.Dict())
    kept = fields.List(fields.Dict())
    part = fields.Integer()
    parts = fields.Integer()


class PartSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    part = fields.Integer(load_default=None, validate=validate.Range(1), metadata={"description": "Of a large shelf."})


class ImportQuerySchema(EncodingSchema):
    preview = fields.Boolean(load_default=False, metadata={"description": "Only say what would be added."})
    dates = fields.String(load_default="", validate=validate.OneOf(["", *ORDERS]))


class CountSchema(AnswerSchema):
    name = text_field()
    count = number_field()


class SkippedSchema(CountSchema):
    reason = text_field()


class RenamedSchema(CountSchema):
    to = text_field()


class AddedSchema(AnswerSchema):
    games = number_field()
    content = number_field()
    setups = number_field()
    plays = number_field()
    renamed = list_field(RenamedSchema)
    source = fields.String(metadata={"description": "With the next five lists, for any file but a shelf's export."})
    added = fields.List(fields.Nested(CountSchema))
    players = fields.List(fields.Nested(CountSchema))
    skipped = fields.List(fields.Nested(SkippedSchema))
    left_out = fields.List(fields.Nested(SkippedSchema))
    unread = fields.List(fields.Nested(CountSchema))
    renamed_here = fields.List(fields.Nested(RenamedSchema), metadata={"description": "From here on, for an export."})
    replaced = fields.List(fields.String())
    plays_here = fields.Integer()
    plays_differing = fields.Integer()
    setups_here = fields.Integer()
    kept = fields.Dict(keys=fields.String(), values=fields.Integer())
    kept_replaced = fields.Dict(keys=fields.String(), values=fields.Integer())
    tables = fields.Integer()
    part = fields.Integer()
    parts = fields.Integer()


class WhoseSchema(Schema):
    player = LineField(80, load_default="", metadata={"description": "Count only this player's plays and roles."})


class PersonSchema(AnswerSchema):
    name = text_field()
    plays = number_field()
    last_played = text_field()


class PeopleSchema(AnswerSchema):
    players = list_field(PersonSchema)
    last_group = fields.List(fields.String(), required=True)


class PlayerRequestSchema(Schema):
    player = LineField(80, 1, required=True)


class RenameRequestSchema(PlayerRequestSchema):
    to = LineField(80, 1, required=True)
    even_rivals = fields.Boolean(load_default=False, metadata={"description": "Merge two who were rivals in a play."})


class RungSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    standing = text_field()
    title = text_field()
    locks = fields.Dict(required=True)


class LadderSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    note = text_field()
    rungs = list_field(RungSchema)
    best = fields.Nested(RungSchema, required=True, allow_none=True)
    next = fields.Nested(RungSchema, required=True, allow_none=True)


class ClimbSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    ladders = list_field(LadderSchema)


class ProgressSchema(AnswerSchema):
    progress = list_field(ClimbSchema)
