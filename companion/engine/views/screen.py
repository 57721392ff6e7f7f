"""What a table shows, in general blocks. A game makes its Screen from a View alone, so it can't leak.

A block's size comes from its shape (how many buttons, rows or lines it has) and never from its words. So nothing on
the page moves as long as a game keeps the same panels, blocks and buttons from its first turn to its last: a button
that doesn't apply is `off`, not absent. An `icon` is the id of a symbol in the game's `art.svg` or in `symbols.svg`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from companion.engine.messages import Text, msg, nmsg, percent
from companion.engine.setups.setup import Figure, Rule, Setup
from companion.engine.tables.parts import Counter
from companion.engine.views.view import PileView

ChipState = Literal["", "now", "past", "full", "label"]


@dataclass(frozen=True)
class Question:
    """What a phone asks before a final step. `consent` labels the button that goes ahead, and names the outcome."""

    title: Text
    text: Text
    consent: Text


@dataclass(frozen=True)
class Shift:
    """What a tap does to a Meter, so that the phone can show it before the server answers."""

    meter: str
    by: int


@dataclass(frozen=True)
class Button:
    """Sends an action, and the page asks for whatever `args` lacks. Or it `opens` the folded panel with that id."""

    label: Text
    action: str = ""
    args: Mapping[str, object] = field(default_factory=dict)
    tone: str = ""
    icon: str = ""
    look: Literal["", "quiet", "chosen"] = ""
    off: bool = False
    asks: Question | None = None
    opens: str = ""
    shift: Shift | None = None
    """Only for `add` and `Rules.tallies`, with every argument given. Each tap then counts, and waits when offline."""
    turn: str = ""
    """Starts a turn with the phone, at the Secret with this id. A phone with no seat is offered one."""
    follows: bool = False
    """For a large button that only finishes the tap before it. The phone that made that tap presses it at once."""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    alert: bool = False
    """Something to do or know right now."""
    check: Text = ""
    """What is unconfirmed in it."""
    lines: int = 0
    """Room for so many lines, up to 6, whatever it says. Text that changes needs this if a control comes after it."""
    id: str = ""
    """Which alert this is, for tests and for the rules search."""
    lead: Text = ""
    """A few words in bold before it."""


@dataclass(frozen=True)
class Meter:
    """A count, drawn as so many icons out of `limit`."""

    id: str
    name: Text
    value: int
    limit: int = 0
    icon: str = "token"
    detail: Text = ""
    """A word or two after the number, such as "of 8"."""
    minimum: int = 0
    maximum: int = 999
    rolls_over: bool = False
    """It starts again from 0 on reaching `limit`."""


@dataclass(frozen=True)
class Chip:
    """A very small card. `name` is for screen readers, where `label` is cut short."""

    label: Text = ""
    tone: str = "plain"
    icon: str = ""
    state: ChipState = ""
    name: Text = ""


@dataclass(frozen=True)
class Gauge:
    """A Meter with a row of buttons, and perhaps a thin track between them."""

    meter: Meter
    buttons: tuple[Button, ...] = ()
    tone: str = ""
    track: tuple[Chip, ...] = ()


@dataclass(frozen=True)
class Dial:
    """A counter with its minus and plus, at half the width of a phone."""

    counter: str
    detail: Text = ""
    quick: tuple[tuple[Text, int], ...] = ()
    """Further taps, as a label and what it adds."""
    rolls_over: int = 0
    """The size at which the game's `add` wraps it to 0, so that a waiting tap shows the right number."""
    icon: str = ""
    off: bool = False
    name: Text = ""
    """In place of the counter's own."""
    short: Text = ""
    """One word that is shown beside the number, and makes the dial narrow enough for four abreast."""
    meter: Meter | None = None
    """What it reads, where the table may have no counter of that id."""
    taps: tuple[Button, Button] | None = None
    """Its minus and its plus, where they send some other tally than `add`."""


@dataclass(frozen=True)
class Dials:
    dials: tuple[Dial, ...]
    columns: int = 0
    """So many abreast, whatever the width."""


@dataclass(frozen=True)
class Outlook:
    """A figure in large type, between those that a little less or more would give."""

    figures: tuple[Figure, ...]
    current: int


@dataclass(frozen=True)
class Figures:
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Piles:
    """Piles side by side, each with its count and its top card or back."""

    piles: tuple[str, ...]


@dataclass(frozen=True)
class Chance:
    label: Text
    chance: Fraction
    tone: str = "plain"
    icon: str = ""

    @property
    def percent(self) -> Text:
        return percent(self.chance)


@dataclass(frozen=True)
class Odds:
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Forecast:
    """Odds for the still screen: a line of text, and room for `lines` of three chances each, however many there are."""

    text: Text
    chances: tuple[Chance, ...]
    lines: int


@dataclass(frozen=True)
class Shown:
    """A card with a caption. With no name it is an empty space. It turns over when its name or `uid` changes."""

    name: Text
    tone: str = "plain"
    caption: Text = ""
    text: Text = ""
    button: Button | None = None
    """Makes the card itself a button."""
    icon: str = ""
    """Where none is given, it has the shape of its tone."""
    state: Literal["", "now", "past"] = ""
    back: bool = False
    odds: tuple[Chance, ...] = ()
    meter: Meter | None = None
    pile: str = ""
    """The id of a pile that a tap on it opens."""
    uid: int = 0
    bold: bool = False
    """It has no picture, and its name, which is a few characters, fills it."""


@dataclass(frozen=True)
class Cards:
    """Side by side, or as `rows` one under another, which suits long names and texts. They take any spare room."""

    cards: tuple[Shown, ...]
    size: Literal["small", "medium", "large", "rows"] = "medium"


@dataclass(frozen=True)
class Lane:
    label: Text
    cells: tuple[tuple[Chip, ...], ...]


@dataclass(frozen=True)
class Timeline:
    columns: tuple[Text, ...]
    lanes: tuple[Lane, ...]
    current: int = -1
    corner: Text = ""
    """What the columns count."""


@dataclass(frozen=True)
class Marks:
    """One line: a label, some chips and perhaps a button."""

    label: Text
    chips: tuple[Chip, ...] = ()
    button: Button | None = None
    icon: str = ""


@dataclass(frozen=True)
class Buttons:
    """Of equal width. Up to four make one row, unless `columns` says otherwise."""

    buttons: tuple[Button, ...]
    label: Text = ""
    icon: str = ""
    columns: int = 0
    stacked: bool = False
    """Each icon sits above its label, which must fit one line."""


@dataclass(frozen=True)
class PickChoice:
    value: str
    label: Text
    icon: str = ""
    detail: Text = ""


@dataclass(frozen=True)
class Pick:
    """A choice that stays on the phone. A button in its panel whose `args` has `name` as None sends the one picked."""

    name: str
    label: Text
    choices: tuple[PickChoice, ...]


@dataclass(frozen=True)
class Item:
    title: Text
    lines: tuple[Text, ...] = ()
    current: bool = False


@dataclass(frozen=True)
class Steps:
    """A numbered list. With `ticks`, each has a box that this phone remembers until `ticks` changes."""

    items: tuple[Item, ...]
    ticks: str = ""
    clears: Text = ""
    """Labels a button that unticks every box, for a list that is gone through many times."""


@dataclass(frozen=True)
class Row:
    label: Text
    value: Text = ""
    button: Button | None = None


@dataclass(frozen=True)
class Rows:
    rows: tuple[Row, ...]


Block = (
    Paragraph
    | Gauge
    | Dials
    | Figures
    | Outlook
    | Piles
    | Cards
    | Timeline
    | Marks
    | Buttons
    | Pick
    | Steps
    | Rows
    | Odds
    | Forecast
)


@dataclass(frozen=True)
class Panel:
    id: str
    """Lower case with dashes. A phone is sent only the panels that changed."""
    title: Text
    blocks: tuple[Block, ...]
    folded: bool = False
    """A phone opens it as a sheet, from its tab or the menu. The panels that are not folded must fit one screen."""
    quiet: bool = False
    """Its title is for screen readers only."""
    tab: Text = ""
    """One word, which gives a folded panel a button under the others. There is room for four."""
    icon: str = "cards"
    beside: bool = True
    """A tablet shows this folded panel all the time."""
    stays: bool = False
    """Its sheet stays open after one of its buttons is tapped."""


@dataclass(frozen=True)
class Secret:
    """One page of a seat's secrets. Its `blocks` and `choices` show only while that player holds a button down.

    A neighbour can read its `title` and `question`, and count the pages, so those must follow from public state alone.
    """

    id: str
    title: Text
    """One word, for its tab. There is room for four."""
    blocks: tuple[Paragraph | Cards | Rows | Figures | Marks | Odds, ...] = ()
    """Only to be read: a button in one is never tapped."""
    question: Text = ""
    choices: tuple[Button, ...] = ()
    """The player picks one, and confirms it. Whatever its action then asks is as well hidden.

    Their places change at every turn, so a thumb gives nothing away. A lone choice, such as "I have seen it", needs
    no picking. Give every seat as many, with those that it may not take `off`, so that all turns take the same taps.
    """


@dataclass(frozen=True)
class PhaseTab:
    """A phase in the strip. A dot marks it if it has rules."""

    id: str
    label: Text
    """One short word: a strip of eight must fit a phone."""
    title: Text
    text: Text = ""
    rules: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Screen:
    """The page adds the log, corrections, endings, seats, the rules search and the invitation.

    Every phone's page is drawn from the Screen of the public View. Of a seat's Screen, only `secrets` is ever shown.
    """

    headline: Text
    """Where the game stands, in a few words."""
    prompt: Text
    """What to do now."""
    primary: Button | None
    """The large button at the bottom, which does the next thing."""
    panels: tuple[Panel, ...]
    title: Text = ""
    """A few words above the prompt."""
    alerts: tuple[Paragraph, ...] = ()
    """Shown with the prompt, in the one space that is for changing text."""
    phases: tuple[PhaseTab, ...] = ()
    phase: str = ""
    """The id of the phase that the prompt is about."""
    rules: tuple[Rule, ...] = ()
    """Those that bear on the prompt, shown under it."""
    offers: tuple[Button, ...] = ()
    """Up to three answers to the prompt. They come and go in a row at the foot of its space, and move nothing else."""
    wordy: bool = False
    """Its prompts are long, so they get spare room before the pictures do. Keep it the same throughout a game."""
    covers: bool = False
    """Its words say what the first panel shows. If they need the room, they lie over that panel."""
    dealt: tuple[str, ...] = ()
    """The piles that the app deals in place of real cards. A phone with no connection says how to build them."""
    after_rebuild: tuple[Item, ...] = ()
    """What else to do once those piles are built from real cards."""
    undecided: bool = False
    """The game is over, but its large button has yet to find the winner. No proposal then replaces it."""
    record: tuple[Figure, ...] | None = None
    """The figures for "How it ended". With None they are the counts on the screen."""
    corrects: Button | None = None
    """Makes the headline a button, which puts the round right. Its label is for screen readers."""
    secrets: tuple[Secret, ...] = ()
    """Those of the View's seat. A turn with the phone opens at the first, so put there what the game is waiting for."""
    waiting: tuple[str, ...] = ()
    """The seats that must now look or choose in secret, in the order in which a phone goes round.

    On a phone that holds one, the large button starts that turn, in place of `primary`. If one is free, it offers a
    seat to a phone that has none. To wait until a seat has first seen its secrets, test its `looked_at`.
    """


def adds(
    label: Text, counter: str, by: int, icon: str = "", look: Literal["", "quiet"] = "", off: bool = False
) -> Button:
    return Button(label, "add", {"counter": counter, "by": by}, icon=icon, look=look, off=off, shift=Shift(counter, by))


def meter_of(counter: Counter, limit: int = 0, icon: str = "token", detail: Text = "") -> Meter:
    return Meter(counter.id, counter.name, counter.value, limit, icon, detail, counter.minimum, counter.maximum)


def chances_of(pile: PileView) -> tuple[Chance, ...]:
    """What its top card could be, if that is unseen."""
    return tuple(Chance(each.name, pile.odds[each.id], each.tone) for each in pile.unseen) if pile.odds else ()


def top_of(pile: PileView) -> Shown:
    """The pile as one card, which opens it."""
    if not pile.count:
        return Shown("", caption=pile.name, pile=pile.id)
    if pile.bag:
        return Shown(msg("{count} inside", count=pile.count), caption=pile.name, back=True, pile=pile.id)
    known = bool(pile.cards) and pile.cards[0].position == 0
    side = pile.cards[0] if known else pile.sections[0]
    count = nmsg("{count} card", "{count} cards", pile.count)
    return Shown(
        side.name or msg("Unseen"), side.tone, pile.name, count, back=not (known and pile.face_up), pile=pile.id
    )


def phase_tabs(setup: Setup, labels: Mapping[str, Text] | None = None) -> tuple[PhaseTab, ...]:
    """The setup's phases with the rules that apply in each. `labels` has a short word for any whose name is long."""
    return tuple(
        PhaseTab(
            phase.id,
            (labels or {}).get(phase.id, phase.name),
            phase.name,
            phase.text,
            tuple(rule for rule in setup.rules if rule.phase == phase.id),
        )
        for phase in setup.phases
    )


def rules_in(phases: tuple[PhaseTab, ...], *ids: str) -> tuple[Rule, ...]:
    return tuple(rule for phase in phases if phase.id in ids for rule in phase.rules)
