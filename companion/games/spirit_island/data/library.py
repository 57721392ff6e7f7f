"""All that can be chosen: the boxes and what is in them, and players' own Spirits and adversaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from companion.engine.content.records import Title, Within, read
from companion.engine.content.translations import worded
from companion.engine.errors import Invalid
from companion.engine.game import Content, Data
from companion.engine.messages import Text, english, msg
from companion.engine.setups.setup import Phase
from companion.engine.text.parsing import slug
from companion.games.spirit_island.data.adversary import Adversary, Ongoing, read_adversary
from companion.games.spirit_island.data.atlas import Atlas
from companion.games.spirit_island.data.cards import EventCard, FearCard
from companion.games.spirit_island.data.placement import PieceKind, Placement, Placements
from companion.games.spirit_island.data.wording import with_aspect

SPIRIT_KIND, ADVERSARY_KIND = "spirit-island-spirit", "spirit-island-adversary"
Complexity = Literal["low", "moderate", "high", "very-high"]


@dataclass(frozen=True)
class Box:
    id: str
    number: int
    name: Text
    needs: tuple[str, ...] = ()
    most_players: int = 0
    fear_cards: int = 0
    blight_cards: bool = False
    tokens: bool = False
    events: bool = False
    variants: bool = False
    """It has the rules for a second adversary, the extra board and archipelagos."""
    retired_events: tuple[Text, ...] = ()


@dataclass(frozen=True)
class IslandBoard:
    id: str
    number: int
    box: str
    clashes: str
    thematic: Text = ""
    compass: Text = ""
    lent_to: str = ""


@dataclass(frozen=True)
class Layout:
    id: str
    number: int
    name: Text
    boards: tuple[int, ...]


@dataclass(frozen=True)
class Scoring:
    win_per_difficulty: int
    win_bonus: int
    win_per_card_left: int
    loss_per_difficulty: int
    loss_per_card_out: int


@dataclass(frozen=True)
class GeneralFacts:
    name: Text
    blurb: Text
    fear_markers_per_player: int
    fear_cards: tuple[int, ...]
    fear_cards_in_base_deck: int
    blight_per_board_with_card: int
    blight_per_board_without_card: int
    blight_erratum: int
    thematic_difficulty: int
    thematic_difficulty_with_tokens: int
    victory: tuple[Text, ...]
    boxes: tuple[Box, ...]
    boards: tuple[IslandBoard, ...]
    clashes_up_to: int
    thematic_boards: tuple[str, ...]
    usual_layouts: tuple[Text, ...]
    layouts: tuple[Layout, ...]
    extra_board_invaders: tuple[Text, ...]
    extra_board_keeps: tuple[tuple[PieceKind, ...], ...]
    phases: tuple[Phase, ...]
    ruling_topics: Mapping[str, Text]
    score: Scoring


@dataclass(frozen=True)
class Aspect:
    number: int
    name: Text
    box: str

    @cached_property
    def id(self) -> str:
        """Choices name an Aspect by its English name."""
        return english(self.name)


@dataclass(frozen=True)
class Spirit:
    name: Title
    complexity: Complexity
    setup: Annotated[Text, Within(0, 400)] = ""
    placements: Placements = ()
    id: str = ""
    number: int = 0
    box: str = ""
    aspects: tuple[Aspect, ...] = ()
    """With `id`, `number` and `box`, for built-in Spirits only."""


@dataclass(frozen=True, kw_only=True)
class OwnSpirit(Spirit):
    format: Literal[1]
    kind: Literal["spirit-island-spirit"]


@dataclass(frozen=True)
class Bonus:
    name: Text
    points: int


@dataclass(frozen=True)
class Scenario:
    """With every default, it is the game without a scenario."""

    id: str = ""
    number: int = 0
    name: Text = ""
    box: str = ""
    difficulty: int = 0
    difficulty_doubt: Text = ""
    variant_of: str = ""
    setup: tuple[Text, ...] = ()
    on_boards: Text = ""
    """What `placements` do on each board, in words."""
    placements: tuple[Placement, ...] = ()
    follows_a_game: bool = False
    """It keeps the last game's Dahan, Blight and tokens."""
    inner_land: int = 0
    inner_land_up_to: int = 0
    """With more boards than this, only the card's diagrams give the inner lands."""
    covers_boards: int = 0
    """Its diagrams are of the usual layouts, up to so many boards."""
    last_setup: tuple[Text, ...] = ()
    check: Text = ""
    rules: tuple[Ongoing, ...] = ()
    keep_card: Text = ""
    keep_card_in_kit: Text = ""
    caution: Text = ""
    layout: str = ""
    markers: int = 0
    markers_per_board: int = 0
    removes_events: tuple[Text, ...] = ()
    blight_per_board: int = 0
    flip_blight_per_board: int = 0
    fear_cards: tuple[int, ...] = (0, 0, 0)
    fear: Literal["usual", "rituals", "endless", "last-stand"] = "usual"
    thief_fear: int = 0
    accelerates: bool = False
    setup_rounds: int = 1
    setup_cards: int = 1
    surge: int = 0
    victory: tuple[Text, ...] = ()
    victory_alone: tuple[Text, ...] = ()
    """For one Spirit, where the count would make nonsense of `victory`."""
    final_win: Text = ""
    lose: Text = ""
    counter: Text = ""
    counter_per_board: int = 0
    bonus: Bonus | None = None
    on_request: bool = False
    poor_alone: bool = False
    poor_with: str = ""
    wants_adversary: bool = False


NO_SCENARIO = Scenario()


@dataclass(frozen=True)
class BlightCard:
    name: Text
    box: str
    blight: int
    still_healthy: bool = False
    needs_events: bool = False
    retired: bool = False
    immediately: Text = ""
    invader_phase: Text = ""
    spirit_phase: Text = ""
    ongoing: Text = ""
    half_fear_markers: tuple[int, ...] = ()

    @cached_property
    def id(self) -> str:
        return slug(english(self.name))


class Library:
    def __init__(self, data: Data, own: Sequence[Content]) -> None:
        self.data = data
        self.common = read(GeneralFacts, data["game"])
        self.boxes = {box.id: box for box in self.common.boxes}
        self.boards = {board.id: board for board in self.common.boards}
        self.layouts = {layout.id: layout for layout in self.common.layouts}
        self.scenarios = {each.id: each for each in (read(Scenario, row) for row in data["scenarios"]["scenarios"])}
        self.spirits = {each.id: each for each in (read(Spirit, row) for row in data["spirits"]["spirits"])}
        self.aspects = {aspect.id: (spirit, aspect) for spirit in self.spirits.values() for aspect in spirit.aspects}
        shipped = (read(Adversary, data[name]) for name in data if name.startswith("adversary-"))
        self.adversaries = {each.id: each for each in sorted(shipped, key=lambda each: each.number)}
        for content in own:
            if content.kind == SPIRIT_KIND:
                self.spirits[content.id] = replace(read(OwnSpirit, _unclaimed(content)), id=content.id)
            elif content.kind == ADVERSARY_KIND:
                self.adversaries[content.id] = replace(read_adversary(_unclaimed(content)), id=content.id)

    @cached_property
    def blight_cards(self) -> tuple[BlightCard, ...]:
        return tuple(read(BlightCard, row) for row in self.data["blight"]["cards"])

    @cached_property
    def fear_cards(self) -> Mapping[str, FearCard]:
        return {each.id: each for each in (read(FearCard, row) for row in self.data["fear"]["cards"])}

    @cached_property
    def events(self) -> Mapping[str, EventCard]:
        return {each.id: each for each in (read(EventCard, row) for row in self.data["events"]["cards"])}

    def adversary_event(self, name: Text) -> EventCard | None:
        """The card of that name, if it is one that only an adversary brings."""
        card = self.events.get(slug(english(name)))
        return card if card and card.only_with else None

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self.data)

    def aspect_name(self, aspect: str) -> Text:
        return self.aspects[aspect][1].name

    def spirit_name(self, spirit: str, aspect: str | None) -> Text:
        name = self.spirits[spirit].name
        return with_aspect(name, self.aspect_name(aspect)) if aspect else name

    def box_name(self, box: str) -> Text:
        return self.boxes[box].name if box else msg("Your own")


def _unclaimed(content: Content) -> Mapping[str, object]:
    """A player's file may begin as a copy of a built-in one, but it takes over none of its names."""
    if any(slug(key) == "aspects" for key in content.data):
        raise Invalid(msg("aspects is for built-in Spirits only. Make each Aspect a Spirit of its own."), "aspects")
    return {key: value for key, value in worded(content.data).items() if slug(key) not in ("id", "number", "box")}
