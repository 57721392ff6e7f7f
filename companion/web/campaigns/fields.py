"""The form fields of a pick, a question or a carried thing. `campaign/fields.html` draws them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from werkzeug.datastructures import MultiDict

from companion.engine.campaigns.carried import Counts
from companion.engine.messages import Text, msg
from companion.engine.setups.options import Choice, Flag, Listing, Names, One, Option, Places, Several
from companion.web.rendering.ordering import values_of

Asked = Option | Counts
Shape = Literal["flag", "menu", "number", "ticks", "chips", "places", "names", "counts"]

_MOST_TICKS = 24
_MOST_PLACES = 12
_SPARE = 3
"""How many can be added at a time to a long list."""
_SHOWN = "shown"
"""Names each field that a form had. Without it, a set with nothing ticked would look like one that was left out."""


@dataclass(frozen=True)
class CampaignField:
    asked: Asked
    shape: Shape
    value: Any
    """Checked, or as it was typed. So values are compared as text."""
    choices: Sequence[Choice] = ()
    players: Sequence[Text] = ()
    """For a pick with a place for each player, what they are called."""

    @property
    def name(self) -> str:
        return f"v.{self.asked.id}"

    @property
    def slots(self) -> list[Any]:
        """For places and names, each one's value. For chips, a blank for each that may be added."""
        if not isinstance(self.asked, Places | Names):
            return [None] * _SPARE
        most = len(self.players) or self.asked.most
        return [*self.value, *[None] * (most if most <= _MOST_PLACES else _SPARE)][:most]


def field_of(
    asked: Asked, value: Any, offered: Collection[object] | None = None, is_pick: bool = False
) -> CampaignField:
    """A pick holds only values that the group has met. A carried thing's sealed values are not named unasked."""
    if isinstance(asked, Counts):
        return CampaignField(asked, "counts", value)
    if not isinstance(asked, Listing):
        return CampaignField(asked, "names" if isinstance(asked, Names) else "flag", value)
    held = set(map(str, value if isinstance(value, list) else [value]))
    if offered is None:
        offered = {each.value for each in (asked.values if is_pick else asked.unsealed)}
    choices = [each for each in values_of(asked) if each.value in offered or str(each.value) in held]
    if isinstance(asked, Several):
        return CampaignField(asked, "ticks" if is_pick or len(choices) <= _MOST_TICKS else "chips", value, choices)
    if not isinstance(asked, One):
        return CampaignField(asked, "places", value, choices)
    is_number = len(choices) > _MOST_TICKS and all(each.label == str(each.value) for each in choices)
    return CampaignField(asked, "number" if is_number else "menu", value, choices)


def with_new(field: CampaignField, gained: Collection[object]) -> CampaignField:
    """Marks what has just been gained, so that it isn't passed over unseen."""
    if field.shape == "menu":
        return field
    marked = (
        replace(each, label=msg("{name} (new)", name=each.label)) if each.value in gained else each
        for each in field.choices
    )
    return replace(field, choices=list(marked))


def for_players(field: CampaignField, names: Sequence[str], count: int) -> CampaignField:
    if not (isinstance(field.asked, Places) and field.asked.per_player):
        return field
    places = enumerate([*names, *[""] * count][:count], 1)
    return replace(field, players=[name or msg("Player {number}", number=number) for number, name in places])


def given_in(form: MultiDict[str, str], every: Sequence[Asked]) -> dict[str, Any]:
    """Not yet checked."""
    return {asked.id: _given(form, asked) for asked in every if asked.id in form.getlist(_SHOWN)}


def _given(form: MultiDict[str, str], asked: Asked) -> Any:
    name = f"v.{asked.id}"
    if isinstance(asked, Counts):
        return {key: form.get(f"{name}.{key}", "").strip() or 0 for key in asked.names}
    if isinstance(asked, Flag):
        return name in form
    if isinstance(asked, One):
        return form.get(name, "")
    filled = [each for each in form.getlist(name) if each]
    return form.getlist(name) if filled and isinstance(asked, Places) and asked.nullable else filled
