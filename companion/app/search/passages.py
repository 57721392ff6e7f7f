"""All that a setup and its table say, cut into passages that a search can rank."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import zip_longest

from companion.app.core import Playing
from companion.catalog import builtin
from companion.engine.content.ruling_files import in_file
from companion.engine.messages import Message, Series, Text, copies, msg, sentences, with_commas, with_dots
from companion.engine.rules import play
from companion.engine.setups.rulings import Bearing, Ruling, Standing
from companion.engine.setups.setup import Recipe, Rule, Setup
from companion.engine.views.screen import Panel, Paragraph, Screen, Steps

_LABELS = ("label", "name", "title", "caption")
"""The fields in which any block, of today's kinds or a later one, names what it shows."""
_ROUND, _TABLE, _END = msg("The round"), msg("At the table, as play begins"), msg("The end")
_HOW_TO_WIN = msg("How do we win? What is the goal? What are the victory conditions?")
_HOW_TO_LOSE = msg("How do we lose? What are the loss conditions? When is the game over?")


@dataclass(frozen=True)
class Passage:
    title: Text
    lines: tuple[Text, ...]
    """Shown one under another, since the entries of a list need not be sentences."""
    topic: Text
    check: Text = ""
    standing: Standing = ""
    bearing: Bearing = "general"
    is_rule: bool = True
    """False for a step, a count or a pointer, which a rule on the same words should come before."""
    basic: bool = False
    asked: Text = ""
    called: Text = ""
    labels: Text = ""
    """Words that find it but are not shown."""
    in_english: bool = False
    """Its title, its lines and the ways of asking for it are English for every reader."""

    @property
    def kind(self) -> str:
        """By which it is weighed: its bearing, or else "basic", or "aside" if it is no rule."""
        if not self.is_rule:
            return "aside"
        return "basic" if self.basic and self.bearing == "general" else self.bearing

    @property
    def key(self) -> tuple[Text, tuple[Text, ...]]:
        return self.title, self.lines


class _Covered:
    """What a setup's own passages say. A table repeats many of them, alone or after their titles."""

    def __init__(self, found: Iterable[Passage], endings: Iterable[Text]) -> None:
        self._titled = {(each.title, _apart(*each.lines)) for each in found}
        self._bodies = {body for _, body in self._titled} | {_apart(ending) for ending in endings}

    def __contains__(self, text: Text) -> bool:
        match _apart(text):
            case whole if whole in self._bodies:
                return True
            case [Message(values=[(_, title), (_, Message() | Series() | str() as body)])]:
                return (title, _apart(body)) in self._titled
            case [Message(values=[(_, title)]), *rest]:
                return (title, tuple(rest)) in self._titled
        return False


def _apart(*texts: Text) -> tuple[Text, ...]:
    """The same sentences give the same tuple, however `sentences` has grouped them."""
    found: list[Text] = []
    for text in filter(None, texts):
        found += _apart(*text.items) if isinstance(text, Series) and text.joint == "space" else [text]
    return tuple(found)


def passages(playing: Playing) -> list[Passage]:
    """In reading order: the rules in force, the game's rulings, how to set up, then the table."""
    setup = playing.setup
    basics = in_file(builtin.basics(playing.game.id), setup.choices)
    rulings = [_of_rule(rule) for rule in (*basics, *playing.game.rulings(setup.choices))]
    endings = [
        Passage(msg("Winning"), setup.win, _END, bearing="chosen", asked=_HOW_TO_WIN),
        Passage(msg("Losing"), setup.lose, _END, bearing="chosen", asked=_HOW_TO_LOSE),
    ]
    found = [
        *(replace(_of_rule(rule), bearing="chosen") for rule in setup.rules),
        *(each for each in rulings if each.bearing == "chosen"),
        *(each for each in endings if each.lines),
        *(Passage(phase.name, (phase.text,), _ROUND) for phase in setup.phases if phase.text),
        *(each for each in rulings if each.bearing != "chosen"),
        *(replace(each, is_rule=False) for each in _laying_out(setup)),
    ]
    covered = _Covered(found, (*setup.win, *setup.lose))
    found += (each for each in _table(playing, covered) if sentences(*each.lines) not in covered)
    first: dict[object, Passage] = {}
    for each in found:
        kept = first.setdefault(each.key, each)
        if not kept.asked:
            first[each.key] = replace(kept, asked=each.asked, called=each.called)
    return list(first.values())


def _of_rule(rule: Rule) -> Passage:
    passage = Passage(rule.title, _lines(rule.text), rule.topic or msg("This game"), rule.check)
    if not isinstance(rule, Ruling):
        return passage
    return replace(
        passage,
        standing=rule.standing,
        bearing=rule.bearing,
        basic=rule.basic,
        asked=rule.asked,
        called=rule.called,
        in_english=rule.in_english,
    )


def _lines(*texts: Text) -> tuple[Text, ...]:
    apart = (text.items if isinstance(text, Series) and text.joint == "line" else [text] for text in texts)
    return tuple(line for lines in apart for line in lines if line)


def _laying_out(setup: Setup) -> Iterator[Passage]:
    topic, cautions = msg("Setting up"), msg("Cautions")
    for step in (each for each in setup.steps if not each.fetches):
        yield Passage(step.title, _lines(step.text, *step.items), topic, step.check)
    for figure in setup.headlines:
        yield Passage(figure.label, _lines(with_dots(figure.value, figure.detail)), topic)
    for pile in setup.piles:
        yield Passage(pile.name, _lines(_order_of(pile), pile.note), topic)
    for card in setup.player_cards:
        yield Passage(card.title, _lines(*card.lines), topic)
    for lineup in setup.lineups:
        yield Passage(lineup.name, (lineup.detailed,), topic)
    for group, parts in setup.grouped_components.items():
        counted = with_commas(each.counted for each in parts)
        yield Passage(group or msg("Components"), (counted,), msg("What to fetch"))
    for note in setup.notes:
        yield Passage(msg("Note"), (note,), cautions)
    for doubt in setup.unconfirmed:
        text = msg("No value is set.") if doubt.shown is None else msg("In use: {value}.", value=doubt.shown)
        yield Passage(doubt.label, (text,), cautions, doubt.note)


def _order_of(pile: Recipe) -> Text:
    cards = with_commas(copies(slot.count, slot.name) if slot.count > 1 else slot.name for slot in pile.slots)
    return msg("Shuffled: {cards}.", cards=cards) if pile.shuffled else msg("From the top: {cards}.", cards=cards)


def _table(playing: Playing, covered: _Covered) -> list[Passage]:
    """Read from new tables, as an onlooker sees them. What differs between two deals is no rule, and is left out."""

    def opened(secret: str) -> list[Passage]:
        table = play.open_table(playing.rules, playing.setup.code, "tracked", secret)
        return list(_screen(playing.rules.screen(play.view_of(playing.rules, table, ())), covered))

    other = {each.key for each in opened("another deal")}
    return [each for each in opened("one deal") if each.key in other]


def _screen(screen: Screen, covered: _Covered) -> Iterator[Passage]:
    for phase in screen.phases:
        if phase.text:
            yield Passage(phase.title, (phase.text,), _ROUND)
        yield from map(_of_rule, phase.rules)
    yield from map(_of_rule, screen.rules)
    for panel in screen.panels:
        yield from _panel(panel, covered)


def _panel(panel: Panel, covered: _Covered) -> Iterator[Passage]:
    """Counts and odds change in play, so a passage says where they are and never what they were."""
    labels = list(_labels(panel.blocks))
    for block, following in zip_longest(panel.blocks, panel.blocks[1:]):
        if isinstance(block, Steps):
            for item in block.items:
                if lines := _lines(*(line for line in item.lines if line not in covered)):
                    yield Passage(item.title, lines, _TABLE, is_rule=False)
        elif isinstance(block, Paragraph) and block.text not in covered:
            is_live = not panel.folded or block.alert or block.lines
            is_caption = following is not None and not isinstance(following, Paragraph | Steps)
            if is_live or is_caption:
                labels.append(block.text)
            elif block.text:
                yield Passage(panel.title, (block.text,), _TABLE, block.check, is_rule=False)
    yield Passage(panel.title, (_way_to(panel),), _TABLE, is_rule=False, labels=sentences(*dict.fromkeys(labels)))


def _way_to(panel: Panel) -> Text:
    if not panel.folded:
        return msg("This is on the table's main screen.")
    return msg("At the table, tap {tab}.", tab=panel.tab) if panel.tab else msg("At the table, tap More to find this.")


def _labels(value: object) -> Iterator[Text]:
    if isinstance(value, tuple):
        for each in value:
            yield from _labels(each)
    elif is_dataclass(value):
        for field in fields(value):
            inner = getattr(value, field.name)
            if not isinstance(inner, Text):
                yield from _labels(inner)
            elif field.name in _LABELS:
                yield inner
