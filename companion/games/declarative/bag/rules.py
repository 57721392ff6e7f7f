"""The table of a game that has a bag."""

from dataclasses import replace
from functools import partial

from companion.engine.messages import msg
from companion.engine.rules import actions
from companion.engine.rules.arguments import Answer
from companion.engine.rules.draft import Draft
from companion.engine.rules.play import Rules
from companion.games.declarative.bag import changing, testing
from companion.games.declarative.bag.controls import ANOTHER, RELEASE, SEAL
from companion.games.declarative.bag.layout import BagLayout
from companion.games.declarative.bag.screen import screen
from companion.games.declarative.bag.state import add_missing_parts
from companion.games.declarative.table.names import with_names

_BUTTONS = {
    ANOTHER: (msg("Draw another"), testing.draw_another),
    SEAL: (msg("Seal"), changing.seal),
    RELEASE: (msg("Release"), changing.release),
}


def _draw(layout: BagLayout, draft: Draft) -> None:
    if actions.which_pile(draft).id == layout.id:
        testing.draw(layout, draft)
    else:
        actions.draw(draft)


def _press(layout: BagLayout, draft: Draft) -> None:
    answers = [Answer(key, label) for key, (label, _) in _BUTTONS.items()]
    _, action = _BUTTONS[draft.args.choice("button", msg("Which button?"), answers)]
    draft.independent = True
    action(layout, draft)


def _open(layout: BagLayout, general: Rules, draft: Draft) -> None:
    general.open(draft)
    draft.put(*layout.test_counters)
    add_missing_parts(layout, draft)


def _with_all_parts(layout: BagLayout, action: actions.Action, draft: Draft) -> None:
    add_missing_parts(layout, draft)
    action(draft)


def with_bag_rules(layout: BagLayout, general: Rules) -> Rules:
    own = {
        "draw": _draw,
        "press": _press,
        "add-card": changing.add_card,
        "remove-card": changing.remove_card,
        "choose-tester": testing.choose_tester,
        "confirm": testing.confirm,
        "set-value": testing.set_value,
        "recount": testing.recount,
    }
    every: dict[str, actions.Action] = {
        **general.actions,
        **{name: partial(with_names, partial(own[name], layout)) for name in own},
    }
    return replace(
        general,
        open=partial(_open, layout, general),
        screen=partial(screen, layout),
        actions={name: partial(_with_all_parts, layout, action) for name, action in every.items()},
        tallies=(*general.tallies, "add-card", "remove-card"),
    )
