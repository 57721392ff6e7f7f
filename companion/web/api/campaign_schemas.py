"""The JSON API's shapes for campaigns."""

from marshmallow import Schema, fields, validate

from companion.app.campaigns.record import LONGEST_NAME
from companion.store.plays import MOST_PLAYERS, MOST_POINTS
from companion.web.api.answer_schemas import AnswerSchema, list_field, number_field, text_field
from companion.web.api.schemas import LineField, PlayersRequestSchema

_MODES = validate.OneOf(["dealt", "tracked"])


def _lines() -> fields.List[str]:
    return fields.List(fields.String(), required=True)


class CampaignGameSchema(AnswerSchema):
    setup = text_field()
    outcome = text_field(allow_none=True)
    score = number_field(allow_none=True)
    date = text_field()
    play = text_field()


class CampaignSummarySchema(AnswerSchema):
    id = text_field()
    game = text_field()
    name = text_field()
    players = _lines()
    status = text_field()
    games = list_field(CampaignGameSchema)


class CampaignsSchema(AnswerSchema):
    campaigns = list_field(CampaignSummarySchema)


class PickSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    kind = text_field()
    values = fields.List(fields.Dict(), required=True)
    value = fields.Raw(required=True, allow_none=True)


class UpcomingSchema(AnswerSchema):
    setup = text_field(allow_none=True)
    lines = _lines()
    picks = list_field(PickSchema)


class OverSchema(AnswerSchema):
    lines = _lines()
    score = number_field(allow_none=True)


class BreakSchema(AnswerSchema):
    game = number_field()
    text = text_field()
    lines = _lines()
    questions = list_field(PickSchema)


class CampaignSchema(CampaignSummarySchema):
    carried = fields.Dict(required=True)
    questions = list_field(PickSchema)
    next = fields.Nested(UpcomingSchema, required=True, allow_none=True)
    over = fields.Nested(OverSchema, required=True, allow_none=True)
    breaks = list_field(BreakSchema)
    can_undo = fields.Boolean(required=True)


class NewCampaignSchema(PlayersRequestSchema):
    setup = text_field()
    name = LineField(LONGEST_NAME, load_default="")
    mode = fields.String(load_default="dealt", validate=_MODES)
    constraints = fields.Dict(load_default=dict, metadata={"description": "As for a roll. They bind its draws."})


class CampaignChangeSchema(Schema):
    name = LineField(LONGEST_NAME, load_default=None)
    players = fields.List(LineField(80), load_default=None, validate=validate.Length(max=MOST_PLAYERS))
    status = fields.String(load_default=None, validate=validate.OneOf(["open", "ended", "removed"]))
    answers = fields.Dict(load_default=dict)
    carried = fields.Dict(load_default=dict)


class NextChoicesSchema(Schema):
    choices = fields.Dict(load_default=dict, metadata={"description": "Picks, answers, and options that may change."})


class NextRequestSchema(NextChoicesSchema):
    mode = fields.String(load_default=None, validate=_MODES)


class EndingSchema(Schema):
    outcome = text_field(validate=validate.OneOf(["win", "loss", "draw"]))
    score = fields.Integer(strict=True, load_default=None, validate=validate.Range(-MOST_POINTS, MOST_POINTS))
    date = LineField(40, load_default="")


class EnteredGameSchema(NextChoicesSchema, EndingSchema):
    pass


class MendingSchema(Schema):
    keep = fields.Boolean(load_default=False, metadata={"description": "To let the later games stand as they are."})
    answers = fields.Dict(
        load_default=dict, metadata={"description": "To the questions of the first break with lines."}
    )


class RemovalSchema(Schema):
    for_good = fields.Boolean(load_default=False, metadata={"description": "For one that has been removed."})
