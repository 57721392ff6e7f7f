"""The JSON API's shapes. Requests are checked against them; answers are described by them."""

from typing import Any

from marshmallow import INCLUDE, Schema, ValidationError, fields, validate

from companion.engine.errors import Invalid
from companion.engine.messages import english
from companion.engine.setups.facts import Overrides
from companion.engine.setups.options import Flag, Listing, Names, One, Option
from companion.engine.text.parsing import line
from companion.store.plays import MOST_PLAYERS
from companion.web.api.answer_schemas import AnswerSchema, list_field, number_field, text_field


class LineField(fields.String):
    """One line of text that can be shown and stored."""

    def __init__(self, longest: int, shortest: int = 0, **kwargs: Any) -> None:
        super().__init__(validate=validate.Length(shortest, longest), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        try:
            return line(value, attr or "This", 10_000)
        except Invalid as fault:
            raise ValidationError([fault.message]) from None


def _by_id(schema: type[Schema]) -> fields.Dict:
    return fields.Dict(fields.String(), fields.Nested(schema), required=True)


class RefusalSchema(AnswerSchema):
    message = text_field()
    errors = fields.Dict(fields.String(), fields.List(fields.String()), required=True)


class GameSummarySchema(AnswerSchema):
    id = text_field()
    name = text_field()
    blurb = text_field()
    players = fields.List(fields.Integer(), required=True)


class GamesSchema(AnswerSchema):
    games = list_field(GameSummarySchema)


class OptionSchema(AnswerSchema):
    id = text_field()
    label = text_field()
    kind = text_field(validate=validate.OneOf(["flag", "one", "set", "list", "names", "facts"]))
    values = fields.List(fields.Dict(), required=True)
    default = fields.Raw(required=True, allow_none=True)
    rolled = fields.Boolean(required=True)


class GameQuerySchema(Schema):
    sealed = fields.Boolean(load_default=False, metadata={"description": "To list what is in sealed boxes too."})


class GameSchema(GameSummarySchema):
    options = list_field(OptionSchema)
    constraints = list_field(OptionSchema)


class SetupRequestSchema(Schema):
    choices = fields.Dict(load_default=dict, metadata={"description": "See the game's schema of choices."})


class RollRequestSchema(SetupRequestSchema):
    constraints = fields.Dict(load_default=dict)
    seed = fields.String(load_default=None, allow_none=True, validate=validate.Length(max=1000))


class StepSchema(AnswerSchema):
    title = text_field()
    text = text_field()
    items = fields.List(fields.String(), required=True)
    check = text_field()


class ComponentSchema(AnswerSchema):
    name = text_field()
    count = number_field(allow_none=True)
    group = text_field()
    note = text_field()


class SetupSchema(AnswerSchema):
    code = text_field()
    game = text_field()
    title = text_field()
    choices = fields.Dict(required=True)
    figures = fields.Dict(required=True)
    steps = list_field(StepSchema)
    components = list_field(ComponentSchema)
    notes = fields.List(fields.String(), required=True)


def names_field(description: str) -> fields.List[str]:
    most = validate.Length(max=MOST_PLAYERS)
    return fields.List(LineField(80), load_default=list, validate=most, metadata={"description": description})


class PlayersRequestSchema(Schema):
    players = names_field("In the order of the setup's places. An empty name leaves a place unnamed.")


class TableRequestSchema(PlayersRequestSchema):
    setup = text_field()
    mode = fields.String(load_default="dealt", validate=validate.OneOf(["dealt", "tracked"]))
    deal = LineField(200, load_default=None, allow_none=True)


class ActionSchema(Schema):
    """Any other field is an argument of the action."""

    class Meta:
        unknown = INCLUDE

    id = LineField(200, 1, required=True)
    action = text_field()
    version = fields.Integer(strict=True, load_default=None, allow_none=True)
    who = LineField(40, load_default="")


class CounterSchema(AnswerSchema):
    name = text_field()
    value = number_field()
    minimum = number_field()
    maximum = number_field()


class CardSchema(AnswerSchema):
    id = text_field()
    name = text_field()
    position = number_field()


class PileSchema(AnswerSchema):
    name = text_field()
    count = number_field()
    cards = list_field(CardSchema)
    odds = fields.Dict(fields.String(), fields.Float(), required=True, allow_none=True)


class LogLineSchema(AnswerSchema):
    version = number_field()
    action = text_field()
    who = text_field()
    text = text_field()
    struck = fields.Boolean(required=True)


class LogSchema(AnswerSchema):
    log = list_field(LogLineSchema)


class LogQuerySchema(Schema):
    before = fields.Integer(load_default=None, validate=validate.Range(0, 2**53))


class HeldCardSchema(AnswerSchema):
    id = text_field()
    name = text_field()


class ViewSchema(LogSchema):
    version = number_field()
    setup = text_field()
    mode = text_field()
    seat = text_field()
    counters = _by_id(CounterSchema)
    piles = _by_id(PileSchema)
    tracks = fields.Dict(required=True)
    values = fields.Dict(required=True)
    seats = fields.Dict(required=True)
    players = fields.List(fields.String(), required=True)
    hand = fields.List(fields.Nested(HeldCardSchema), required=True)
    knows = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    clues = fields.List(fields.Dict(), required=True)
    ballots = fields.Dict(required=True)
    announced = fields.List(fields.Integer(), required=True)
    lessons = fields.Dict(required=True)
    proposal = fields.Dict(required=True, allow_none=True)
    result = fields.Dict(required=True, allow_none=True)


class NewTableSchema(AnswerSchema):
    id = text_field()
    key = text_field()
    join_url = text_field()
    view = fields.Nested(ViewSchema, required=True)


class InvitationSchema(AnswerSchema):
    join_url = text_field()
    join_code = text_field()
    minutes = number_field()


class JoinRequestSchema(Schema):
    code = LineField(40, 1, required=True)


class SeatRequestSchema(Schema):
    words = LineField(200, load_default=None, allow_none=True, metadata={"description": "To recover a taken seat."})
    ask = fields.Boolean(load_default=False, metadata={"description": "To ask the other seats for a taken one."})


class GrantSchema(AnswerSchema):
    seat = text_field()
    token = text_field()
    words = text_field()
    claim = text_field()


class SharingSchema(Schema):
    seats = fields.List(
        LineField(200),
        validate=validate.Length(max=100),
        load_default=None,
        allow_none=True,
        metadata={"description": "If left out, all that are free."},
    )
    words = LineField(200, load_default=None, allow_none=True, metadata={"description": "To recover one taken seat."})
    ask = fields.Boolean(load_default=False, metadata={"description": "To ask the other seats for taken ones."})


class SharedSchema(AnswerSchema):
    token = text_field()
    seats = fields.List(fields.String(), required=True)
    claim = text_field()


class LookSchema(Schema):
    id = LineField(
        200, 1, load_default=None, allow_none=True, metadata={"description": "Sent again, it is the same look."}
    )


class TurnSchema(AnswerSchema):
    token = text_field()
    view = fields.Nested(ViewSchema, required=True)


class ApprovalSchema(Schema):
    claim = LineField(40, 1, required=True)
    approve = fields.Boolean(load_default=True)


class ReleaseSchema(Schema):
    ask = fields.Boolean(load_default=False, metadata={"description": "To ask that another's seat be freed."})


class WithdrawalSchema(Schema):
    token = LineField(200, load_default="", metadata={"description": "The token that came with the request."})


class WordsSchema(AnswerSchema):
    words = text_field()


def choices_schema(options: tuple[Option, ...]) -> Schema:
    """A game's choices, from its own declaration of them."""
    return Schema.from_dict({option.id: _option_field(option) for option in options})()


def _option_field(option: Option) -> fields.Field[Any]:
    about = {"description": english(option.label)}
    match option:
        case Flag():
            return fields.Boolean(metadata=about)
        case Overrides():
            return fields.Dict(metadata=about)
        case Names(most=most):
            return fields.List(fields.String(), validate=validate.Length(max=most), metadata=about)
        case One():
            return _value_field(option)
        case Listing():
            return fields.List(_value_field(option), metadata=about)
    raise TypeError(f"{option.id}: no schema for {type(option).__name__}")


def _value_field(option: Listing) -> fields.Raw:
    about = {"description": english(option.label)}
    return fields.Raw(validate=validate.OneOf(list(option.by_value)), allow_none=option.nullable, metadata=about)
