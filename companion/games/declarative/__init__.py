"""A whole game from one file: a player's own, or one that ships."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.engine.content.kinds import Kind
from companion.engine.content.translations import leaves, own_words, without_translations, worded
from companion.engine.errors import Invalid
from companion.engine.game import Content, Cover, Game
from companion.engine.messages import pmsg
from companion.engine.setups.options import Choices, One
from companion.engine.setups.setup import Setup
from companion.games.declarative.bag.layout import BagLayout
from companion.games.declarative.bag.setup import with_bag
from companion.games.declarative.file.braces import LONGEST_TEXT, MOST_TEXT
from companion.games.declarative.file.conditions import with_wholes
from companion.games.declarative.file.design import Design
from companion.games.declarative.file.shapes import BOXES, LONGEST_TYPED
from companion.games.declarative.file.turns import only_for_drafts
from companion.games.declarative.file.wording import OWN_WORDING, Wording
from companion.games.declarative.reading.bounds import weight
from companion.games.declarative.reading.game import measured
from companion.games.declarative.reading.seats import check_roles_fit
from companion.games.declarative.roll import roles
from companion.games.declarative.roll.options import Menu
from companion.games.declarative.roll.randomiser import Randomiser
from companion.games.declarative.roll.trials import check_rolls
from companion.games.declarative.setup.drafts import draft_plan
from companion.games.declarative.setup.layout import Layout
from companion.games.declarative.setup.plan import plan
from companion.games.declarative.setup.roles import shelf_roles, with_roles

if TYPE_CHECKING:
    from companion.engine.campaigns.campaign import Campaign
    from companion.engine.logbook import Logbook
    from companion.engine.rules.play import Rules
    from companion.engine.setups.kit import Drawing


def read_design(data: Mapping[str, Any], stored: bool = False, bounded: bool = True) -> Design:
    """A `stored` file was accepted once, so no later check refuses it. Unless `bounded`, no bound on work does."""
    file = measured(data, stored, bounded)
    if bounded and not stored:
        check_rolls(randomiser := Randomiser(Menu(file, OWN_WORDING)))
        check_roles_fit(file.design, randomiser.complete)
    return file.design


def _texts(data: Mapping[str, Any]) -> set[str]:
    """Any string may be shown, since names are also ids. So may the name of a value's attribute."""
    values = (value for each in (*data.get("picks", ()), *data.get("lists", ())) for value in each.get("values", ()))
    attributes = {name.replace("_", " ") for value in values if isinstance(value, Mapping) for name in value}
    return attributes | {each for each in leaves(data) if isinstance(each, str)}


KINDS = (Kind("game", pmsg("kind of file", "Game"), "", read_design, lambda key, data: {}, texts=_texts),)

_HUES = {"red": 0, "gold": 30, "yellow": 60, "green": 120, "plain": 180, "blue": 210, "grey": 240, "purple": 270}


def cover(content: Content) -> Cover:
    data = content.data
    hue = _HUES[data.get("colour", Design.colour)]
    words = worded(data, "name", "blurb")
    blurb, boxes = words.get("blurb", Design.blurb), data.get("boxes", ())
    has_sealed = any(box.get("sealed") for box in boxes)
    return Cover(content.id, words["name"], blurb, hue, tuple(data["players"]), bool(boxes), has_sealed)


def load(
    content: Content, prefix: str = "XG", icons: frozenset[str] = frozenset(), wording: Wording = OWN_WORDING
) -> Game:
    file = measured(without_translations(content.data), stored=True, bounded=False)
    wording = replace(wording, own=own_words(content.data))
    design = file.design
    # Only a stored file can be past the bound on its texts. None of them is cut shorter than it may be typed.
    longest = LONGEST_TEXT if file.characters <= MOST_TEXT else LONGEST_TYPED
    menu = Menu(file, wording)
    randomiser, options = Randomiser(menu), menu.options

    def layout(choices: Choices) -> Layout:
        kind = BagLayout if design.bag else Layout
        return kind(design, options, with_wholes(design, choices), icons, longest, wording)

    def complete(given: Choices) -> Choices:
        return roles.fitting(randomiser, randomiser.complete(given))

    def planned(choices: Choices) -> Setup:
        setup = with_roles(laid_out := layout(choices), plan(laid_out))
        if isinstance(laid_out, BagLayout):
            setup = with_bag(laid_out, setup)
        advice = randomiser.broken_advice(choices)
        return replace(setup, notes=(*advice, *setup.notes)) if advice else setup

    def rules(setup: Setup) -> Rules:
        from companion.games.declarative.table.rules import make_rules

        laid_out = layout(setup.choices)
        if design.seats:
            from companion.games.declarative.seats.rules import seated_rules

            return seated_rules(laid_out, setup)
        if isinstance(laid_out, BagLayout):
            from companion.games.declarative.bag.rules import with_bag_rules

            return with_bag_rules(laid_out, make_rules(laid_out, setup))
        return make_rules(laid_out, setup)

    def drawing(usual: Choices) -> Drawing:
        from companion.games.declarative.kit.drawing import drawing

        return drawing(menu, layout, usual)

    def open_campaign() -> Campaign | None:
        from companion.games.declarative.campaign.rules import make_campaign

        return make_campaign(design.campaign, randomiser, layout) if design.campaign else None

    def open_logbook() -> Logbook:
        from companion.games.declarative.logbook import logbook

        return logbook(options, design.versus, shelf_roles(design, wording))

    return Game(
        id=content.id,
        name=wording.plain(design.name),
        prefix=prefix,
        blurb=wording.plain(design.blurb),
        hue=_HUES[design.colour],
        options=options,
        complete=complete,
        plan=planned,
        sampled=menu.sampled,
        roll_choices=partial(roles.roll, randomiser) if design.roles else randomiser.roll,
        constraints=menu.constraints,
        starts_rolled=not (design.campaign and [each.id for each in options if each.rolled] == [design.campaign.order]),
        offered=menu.offered,
        drawing=drawing if design.is_randomiser and not design.bag else None,
        draft=lambda choices: draft_plan(layout(choices)),
        unwished=menu.unwished,
        against_advice=randomiser.broken_advice,
        rules=rules,
        open_logbook=open_logbook,
        open_campaign=open_campaign,
        seatings={count: {"players": count} for count in design.players},
        tour=partial(_tour, menu, complete),
        # A file doesn't say which of its lists hold the rivals.
        winning_facets=tuple(option.id for option in options if option.id not in {BOXES, *only_for_drafts(design)}),
        tags_are_choices=True,
        weight=weight(content.data, file.characters, file.cards),
    )


def _tour(menu: Menu, complete: Callable[[Choices], Choices], players: int) -> list[Choices]:
    """A page for each value of the first option that has values, as far as the starting boxes allow.

    If those are too few for the players, the file's first boxes are added until there are enough.
    """
    design = menu.design
    sampled = menu.sampled
    keys = (key for key in design.option_by_key if key in design.pools and sampled.get(key) != [])
    first = next((menu.by_id[key] for key in keys), None)
    pages: list[Choices] = [{"players": players}]
    if isinstance(first, One):
        pages = [{"players": players, first.id: value} for value in sampled.get(first.id, first.by_value)]
    boxes = list(design.box_by_id)
    for count in range(len(boxes) + 1):
        more = [box for box in boxes if box in boxes[:count] or box in menu.by_id[BOXES].start]
        tried = ({**page, BOXES: more} if count else page for page in pages)
        if valid := [page for page in tried if _is_valid(complete, page)]:
            return valid
    return [{"players": players}]


def _is_valid(complete: Callable[[Choices], Choices], choices: Choices) -> bool:
    try:
        complete(choices)
    except Invalid:
        return False
    return True
