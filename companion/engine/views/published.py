"""Setups and Views as JSON. Only the fields listed here go out, so adding one to a dataclass publishes nothing."""

import json
from collections.abc import Mapping
from fractions import Fraction

from companion.engine.messages import AS_WRITTEN, Language, Message, Series
from companion.engine.setups import setup
from companion.engine.tables import parts
from companion.engine.views import view

PUBLISHED: Mapping[type, str] = {
    setup.Setup: (
        "title subtitle figures headlines steps components piles phases rules win lose notes unconfirmed "
        "player_cards tallies tags sides lineups code game game_name choices"
    ),
    setup.Figure: "label value detail",
    setup.Step: "title text items piles check",
    setup.Component: "name count group note",
    setup.Lineup: "id name entries",
    setup.LineupEntry: "id name detail box",
    setup.Recipe: "id name slots note",
    setup.RecipeCard: "name tone count",
    setup.Phase: "id name text",
    setup.Rule: "title text topic phase check",
    setup.Doubt: "id label standing note value overridden",
    setup.PlayerCard: "title lines",
    setup.Tally: "name boxes labels note",
    setup.Tag: "facet value label",
    setup.Side: "id name",
    view.View: (
        "version setup mode phrased seat counters piles tracks values seats result undo redo log proposal players "
        "hand knows clues ballots announced "
        "lessons"
    ),
    view.PileView: "id name count face_up naming draws_to cards sections unseen odds owner",
    view.HeldCard: "id name",
    view.BallotView: "id among chosen answer",
    parts.Clue: "about fact text",
    view.CardView: "id name position tone text",
    view.Copies: "id name tone count",
    view.ValueView: "id name value secrecy owner is_set",
    view.LogLine: "version action who text struck",
    view.Proposal: "id outcome reason winners sides",
    parts.Counter: "id name value minimum maximum supply",
    parts.Track: "id name steps at lap",
    parts.Seat: "id name taken claim approvals frees excused wait shared looked_at second_looks",
    parts.Result: "outcome reason score lines winners sides",
}
"""Each record's fields, with spaces between. One that has been released is never taken out."""


class Publisher:
    """Writes the types listed, and refuses any other."""

    def __init__(self, published: Mapping[type, str]) -> None:
        self._names = {kind: names.split() for kind, names in published.items()}

    def fields_of(self, record: object) -> Mapping[str, object]:
        if (names := self._names.get(type(record))) is None:
            raise TypeError(f"{type(record).__qualname__} has no list of published fields.")
        return {name: getattr(record, name) for name in names}

    def to_json(self, value: object, indent: int | None = None, language: Language = AS_WRITTEN) -> str:
        def plain(each: object) -> object:
            if isinstance(each, Message | Series):
                return language.render(each)
            return float(each) if type(each) is Fraction else self.fields_of(each)

        return json.dumps(value, default=plain, indent=indent, separators=(",", ": " if indent else ":"))


to_json = Publisher(PUBLISHED).to_json
