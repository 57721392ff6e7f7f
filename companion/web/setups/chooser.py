"""From the form on a game's page to the next setup that it shows.

The form holds the setup's code, the wishes and a seed, so an address always gives the same answer: a reload or a second
tap rolls nothing new.
"""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from companion.app.caller import Caller
from companion.app.lessons import for_setups
from companion.app.setups import choosing, finding, hands, redrawing
from companion.app.setups.choosing import Choosing
from companion.app.setups.hands import Deal
from companion.app.setups.locks import Lock
from companion.app.shelf import offers
from companion.engine.errors import Invalid
from companion.engine.game import Game
from companion.engine.messages import Text
from companion.engine.setups.options import Choices, Places
from companion.engine.setups.setup import Setup
from companion.web.http.cookies import mark
from companion.web.setups import forms
from companion.web.setups.finder import finder_for
from companion.web.setups.forms import Form, Pairs
from companion.web.setups.sorting import Sortings, read_sortings, sorting_pairs

SHOWN = "from"
"""The field that holds the code of the setup on show."""
WISHED = "was"
"""The field that marks the wishes as they were sent out, which tells whether they have been changed."""
_LONGEST_DEAL = 500


@dataclass(frozen=True)
class Offer:
    """All that a game's page shows."""

    now: Choosing
    setup: Setup
    prefer: str
    deal: Deal | None = None
    released: tuple[Text, ...] = ()
    """The labels of what was kept, and had to give way."""
    lifted: tuple[Text, ...] = ()
    """The labels of the starter wishes that gave way."""
    fault: Invalid | None = None
    hands: Mapping[str, Collection[Any]] = field(default_factory=dict)
    sortings: Sortings = field(default_factory=dict)

    @property
    def wishes(self) -> Pairs:
        return forms.wish_pairs(self.now, self.prefer)

    @property
    def wished(self) -> str:
        return _mark(self.now)

    @property
    def pairs(self) -> Pairs:
        """The fields that open this page as it is."""
        hand = [("hand", self.deal.text)] if self.deal else []
        return [(SHOWN, self.setup.code), *self.wishes, *hand, *sorting_pairs(self.sortings), (WISHED, self.wished)]

    @property
    def query(self) -> str:
        return urlencode(self.pairs)


def new_seed() -> str:
    return secrets.token_hex(6)


def _mark(now: Choosing) -> str:
    return mark(repr(sorted(now.constraints.items())))[:4]


def _called(now: Choosing, lock: Lock) -> Text:
    """A row of a long list shows no number, so it goes by its value."""
    return lock.value if finding.is_typed(now.game, lock.main.option) and not lock.is_count else lock.label


def _opens_rolled(game: Game, constraints: Choices) -> bool:
    return bool(game.constraints if game.starts_rolled else forms.narrowing(game, constraints))


def answer(caller: Caller, game_id: str, form: Form) -> Offer:
    """Takes in what was changed, and then does what the button says."""
    shown: Choices | None = None
    if form.get(SHOWN):
        game, setup = caller.core.catalog.open(form[SHOWN])
        game_id, shown = game.id, setup.choices
    named = forms.named_values(form)
    for key, value in (shown or {}).items():
        named.setdefault(key, []).extend(value if isinstance(value, list) else [value])
    game = offers.game(caller, game_id, named)
    form = forms.with_buttons(game, form)
    # The finder's form has a seed by another name, since it is not whole.
    do, seed = form.get("do"), form.get("seed") or form.get("dice-seed") or new_seed()
    deal = hands.read_deal(form.get("hand", "")[:_LONGEST_DEAL])
    constraints, keep, prefer = forms.read_constraints(game, form), form.getlist("keep"), form.get("prefer", "")
    worn, starters = offers.worn(caller, game.id, prefer), forms.read_starters(game, form, constraints)
    now = Choosing(game, shown or game.complete({}), constraints, frozenset(keep), worn, starters)
    before, fault = now, None
    try:
        changes = dict(forms.changes(game, form, shown, whole="seed" in form))
        place, _, picked = form.get("pick", "").partition(" ")
        changes |= forms.changes(game, Form({place: picked}), None, whole=False)
        new_wishes = form.get(WISHED, _mark(now)) != _mark(now)
        if changes or new_wishes:
            now = choosing.follow(now, changes, seed, new_wishes)
        now = redrawing.keeping(now, form.getlist("keep-all"), True)
        if "keep-none" in form:
            before = now = redrawing.keeping(now, form.getlist("keep-none"), False)
        if name := form.get("any-found"):
            found = finder_for(now, name, form.get("find-words", "")).values
            now = redrawing.redraw(now, name, seed, [each.value for each in found])
        elif only := form.get("only"):
            now = redrawing.redraw(now, only, seed) if game.offered else choosing.reroll(now, only, seed)
            deal = deal if deal and only not in hands.hands_of(now, deal) else None
        elif do == "deal":
            now, deal = hands.dealt(now, seed)
        elif do == "clear":
            now, prefer = replace(now.lifting(constraints.keys()), keep=frozenset()), ""
        elif do == "roll" or (shown is None and do != "setup" and _opens_rolled(game, constraints)):
            now, deal = choosing.roll(now, seed), None
        # Other players, boxes or wishes would make other hands.
        if do != "deal" and (new_wishes or now.fixed != before.fixed):
            deal = None
    except Invalid as refusal:
        fault = refusal
    if do == "clear":
        before = now
    still_there = {lock.name for lock in now.locks} - now.keep
    released = tuple(_called(now, each) for each in before.kept if each.name in still_there)
    # A first look has shown no starter wish yet, so none is missed.
    lifted = tuple(each.label for each in game.constraints if shown and each.id in before.starters - now.starters)
    cards = hands.hands_of(now, deal) if deal else {}
    afresh = not fault and (do == "roll" or isinstance(game.option(form.get("only", "")), Places))
    sortings = read_sortings(now, form, afresh)
    setup = game.setup(now.choices)
    if (taught := for_setups.completed(caller, game, setup)) is not setup:
        now, setup = replace(now, choices=taught.choices), taught
    return Offer(now, setup, prefer, deal, released, lifted, fault, cards, sortings)
