"""Checks a game's file, so that every choice it allows has a setup, and gives each thing one spelling."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.engine.content.records import read
from companion.engine.errors import quoted
from companion.engine.messages import msg
from companion.engine.text.parsing import slug
from companion.games.declarative.file.amounts import amount
from companion.games.declarative.file.conditions import tables_in
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.faults import ANY, distinct, fault, numbered
from companion.games.declarative.file.shapes import MOST_CARDS, MOST_DRAWN, texts_in
from companion.games.declarative.file.table_parts import ButtonSpec, CounterSpec, EndingSpec, PhaseSpec, TrackSpec
from companion.games.declarative.reading.bag import read_bag
from companion.games.declarative.reading.bounds import check_work
from companion.games.declarative.reading.campaign import read_campaign
from companion.games.declarative.reading.checking import NOT_A_PILE, Checker
from companion.games.declarative.reading.consequences import ConsequenceReader
from companion.games.declarative.reading.drafts import read_drafts
from companion.games.declarative.reading.effects import EffectReader
from companion.games.declarative.reading.limits import check_slots, check_wishes_are_used, read_limit, read_wish
from companion.games.declarative.reading.picks import (
    check_before_chances,
    check_order,
    read_option,
    read_pick,
    with_sources,
)
from companion.games.declarative.reading.piles import PileReader, most_cards
from companion.games.declarative.reading.seats import with_seat_names, with_seats
from companion.games.declarative.reading.slips import check_slips
from companion.games.declarative.reading.values import check_ids, id_in, with_conditions, with_values

_RESERVED = ("players", "overrides", "expansions", "do", "prefer", "tonight", "from", "fresh", "c", "o", "rounds")
"""Names that the options form uses for itself."""
_KEYED = ("options", "picks", "wishes", "figures", "counters", "tracks")


def _names(design: Design, *lists: str) -> list[tuple[str, str]]:
    return [(f"{path}.name", each.name) for name in lists for path, each in numbered(name, getattr(design, name))]


def _with_ids(design: Design) -> Design:
    def read_ids(heading: str) -> Any:
        entries = numbered(heading, getattr(design, heading))
        return tuple(replace(each, id=each.id and id_in(each.id, f"{path}.id")) for path, each in entries)

    design = replace(design, options=read_ids("options"), picks=read_ids("picks"), wishes=read_ids("wishes"))
    keys = [(path, design.key(name)) for path, name in _names(design, *_KEYED)]
    if design.is_randomiser or any(each.id for each in design.choosers.values()):
        for path, key in keys:
            distinct([(path, key)], (*_RESERVED, *(["banned"] if design.is_randomiser else [])))
        lists = {design.key(name): path for path, name in _names(design, "lists")}
        check_ids([*keys, *((path, key) for key, path in lists.items() if key not in design.choosers)])
    return design


def _named(design: Design) -> Design:
    distinct(_names(design, *_KEYED), _RESERVED)
    for named in _names(design, "lists"):
        distinct([named], _RESERVED)
    for name in ("piles", "phases", "buttons"):
        distinct(_names(design, name))
    design = with_values(replace(design, players=tuple(sorted(set(design.players)))))
    return with_sources(_with_ids(design))


def _with_choices(check: Checker) -> Design:
    """With all that a roll depends on checked."""
    design = replace(
        check.design,
        picks=tuple(read_pick(check, each, path) for path, each in numbered("picks", check.design.picks)),
        options=tuple(read_option(check, each, path) for path, each in numbered("options", check.design.options)),
        wishes=tuple(read_wish(check, each, path) for path, each in numbered("wishes", check.design.wishes)),
        drafts=read_drafts(check),
        limits=tuple(read_limit(check, each, path) for path, each in numbered("limits", check.design.limits)),
    )
    check_order(design)
    check_slots(design)
    check_wishes_are_used(design)
    return design


def _check_marks(check: Checker, path: str, low: object, high: object, marks: Mapping[str, object]) -> None:
    for mix in check.mixes(path, low, high, *marks.values()):
        start, least, most = (amount(check.design, each, mix) for each in (marks["start"], low, high))
        for name, given in marks.items():
            if given is None:
                continue
            if not least <= (value := amount(check.design, given, mix)) <= most:
                raise fault(
                    f"{path}.{name}",
                    msg(
                        "{field}: {value} is not between minimum ({minimum}) and maximum ({maximum}).",
                        value=value,
                        minimum=least,
                        maximum=most,
                    ),
                )
            if name != "start" and value == start:
                raise fault(
                    f"{path}.{name}",
                    msg("{field}: the counter starts at {start}, so the game would end at once.", start=start),
                )


def _marks(part: CounterSpec | TrackSpec) -> dict[str, object]:
    return {"start": part.start, "win_at": part.win_at, "lose_at": part.lose_at}


def _counter(check: Checker, given: CounterSpec, path: str) -> CounterSpec:
    counter: CounterSpec = check.part(
        given, path, **dict.fromkeys(("start", "minimum", "maximum", "win_at", "lose_at"), ANY)
    )
    if counter.losers is not None:
        if not counter.per_player or counter.lose_at is None:
            raise fault(f"{path}.losers", msg("{field}: it needs per_player and lose_at."))
        counter = replace(counter, losers=check.amount(counter.losers, f"{path}.losers", (0, 12)))
    _check_marks(check, path, counter.minimum, counter.maximum, _marks(counter))
    if 0 in counter.steps or len(set(counter.steps)) < len(counter.steps):
        raise fault(f"{path}.steps", msg("{field}: each step is a different number, and none is 0."))
    return counter


def _track(check: Checker, given: TrackSpec, path: str) -> TrackSpec:
    """The space that ends the game may lie just past those that have values."""
    past_the_end: object
    if isinstance(given.values, Mapping):
        values = check.lists_by_option(given.values, f"{path}.values")
        ((option, lists),) = values.items()
        given, last = replace(given, values=values), max(map(len, lists.values()))
        past_the_end = {option: {word: len(spaces) + 1 for word, spaces in lists.items()}}
    else:
        last = len(given.values)
        past_the_end = last + 1
    track: TrackSpec = check.part(given, path, start=(1, last), win_at=(1, last + 1), lose_at=(1, last + 1))
    _check_marks(check, path, 1, past_the_end, _marks(track))
    return track


def _stage(check: Checker, effects: EffectReader, given: PhaseSpec, path: str) -> PhaseSpec:
    stage: PhaseSpec = check.part(given, path, cards=(0, MOST_DRAWN))
    if stage.draw and stage.effects:
        example = '{ do = "draw", pile = "…" }'
        raise fault(f"{path}.draw", msg("{field}: with effects, write it as one of them: {example}.", example=example))
    if not stage.stop and (stage.draw or stage.effects or stage.once):
        raise fault(
            f"{path}.stop", msg("{field}: a phase that is passed over can't draw, have effects or be played once.")
        )
    if any(effect.do == "reorder" for effect in stage.effects):
        raise fault(f"{path}.effects", msg("{field}: reorder takes two taps, so it needs a button."))
    draw = stage.draw and check.piles.find(stage.draw, f"{path}.draw", NOT_A_PILE)
    stage = replace(stage, if_=effects.play.condition(stage.if_, f"{path}.if"))
    return replace(stage, draw=draw, effects=effects.effects(stage.effects, f"{path}.effects"))


def _button(check: Checker, effects: EffectReader, given: ButtonSpec, path: str) -> ButtonSpec:
    first = next((each.tab for each in check.design.buttons if each.tab), "")
    if given.tab and slug(given.tab) != slug(first):
        raise fault(
            f"{path}.tab", msg("{field}: there is room for one tab of buttons, and that is {tab}.", tab=quoted(first))
        )
    button: ButtonSpec = replace(check.part(given, path), if_=effects.play.condition(given.if_, f"{path}.if"))
    return replace(button, tab=given.tab and first, effects=effects.effects(given.effects, f"{path}.effects"))


def _ending(check: Checker, effects: EffectReader, given: EndingSpec, path: str) -> EndingSpec:
    condition = effects.play.condition(given.if_, f"{path}.if")
    if not all(tables_in(condition)):
        raise fault(f"{path}.if", msg("{field} must not be empty."))
    return replace(check.part(given, path), if_=condition)


def _rounds(check: Checker, design: Design) -> object:
    rounds = check.amount(design.rounds, "rounds", (0, 99))
    if design.after_last_round and not rounds:
        raise fault("after_last_round", msg("{field}: it needs rounds."))
    if rounds and not design.phases:
        raise fault("rounds", msg("{field}: a round needs at least one of {heading}.", heading="[[phases]]"))
    if design.phases and not any(stage.stop and not stage.once for stage in design.phases):
        raise fault("phases", msg("{field}: every round needs a phase to stop at."))
    if design.phases and not any(stage.is_sure for stage in design.phases):
        raise fault("phases", msg("{field}: every round needs a phase that has no if, and that it always stops at."))
    return rounds


def _check_card_count(cards: int) -> None:
    if cards > MOST_CARDS:
        raise fault(
            "piles", msg("{field}: they hold {cards:,} cards, and the limit is {most:,}.", cards=cards, most=MOST_CARDS)
        )


@dataclass(frozen=True)
class Measured:
    design: Design
    characters: int
    """In all its texts, with every brace at its longest."""
    cards: int
    picked: Mapping[str, tuple[int, int]]
    """By key, the fewest and the most values of each pick."""


def measured(data: Mapping[str, Any], stored: bool, bounded: bool) -> Measured:
    design, bounded = _named(with_seat_names(read(Design, data))), bounded and not stored
    # A bare name is one card, so this much is known before any card is read.
    _check_card_count(sum(isinstance(card, str) for deck in design.piles for cards in deck.lists() for card in cards))
    if design.is_randomiser:
        design = with_conditions(Checker(design, stored, bounded), partial(check_before_chances, design))
    check = Checker(design, stored, bounded)
    design = check.design = _with_choices(check)
    effects, consequences = EffectReader(check), ConsequenceReader(check)
    piles = tuple(PileReader(check, effects, each, path).read() for path, each in numbered("piles", design.piles))
    _check_card_count(cards := sum(most_cards(check, deck) for deck in piles))
    design = replace(
        design,
        rounds=_rounds(check, design),
        prompt=check.texts.check(design.prompt, "prompt"),
        win=tuple(check.texts.check(text, "win") for text in texts_in(design.win)),
        lose=tuple(check.texts.check(text, "lose") for text in texts_in(design.lose)),
        notes=tuple(check.texts.check(text, "notes") for text in texts_in(design.notes)),
        lists=consequences.lists(),
        figures=tuple(consequences.figure(each, path) for path, each in numbered("figures", design.figures)),
        components=tuple(
            consequences.component(each, path) for path, each in numbered("components", design.components)
        ),
        steps=tuple(consequences.step(each, path) for path, each in numbered("steps", design.steps)),
        piles=piles,
        bag=read_bag(check),
        counters=tuple(_counter(check, each, path) for path, each in numbered("counters", design.counters)),
        tracks=tuple(_track(check, each, path) for path, each in numbered("tracks", design.tracks)),
        phases=tuple(_stage(check, effects, each, path) for path, each in numbered("phases", design.phases)),
        buttons=tuple(_button(check, effects, each, path) for path, each in numbered("buttons", design.buttons)),
        endings=tuple(_ending(check, effects, each, path) for path, each in numbered("endings", design.endings)),
        rules=tuple(consequences.rule(each, path) for path, each in numbered("rules", design.rules)),
    )
    design = replace(design, campaign=read_campaign(check, design))
    design = with_seats(check, replace(design, opening=effects.effects(design.opening, "opening")))
    if bounded:
        check_work(check, design, cards)
        check_slips(design)
    return Measured(design, check.texts.filled, cards, check.spans.picked)
