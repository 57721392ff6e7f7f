"""Slips in a file's `[bag]` and `under`, and the bounds on a bag's work."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from tests.content.examples import catalog_with
from tests.games.arkham.playing import chance, outlook
from tests.support.sitting import Sitting

EXAMPLE = re.search(r"```toml\n(.*?)```", (Path(__file__).parents[3] / "docs" / "bag-format.md").read_text(), re.S)[1]


def sit(text, **choices):
    content, catalog = catalog_with(text)
    return Sitting(content.id, choices, catalog=catalog)


def test_the_example_has_the_odds_that_its_page_works_out():
    assert chance(sit(EXAMPLE).screen()) == Fraction(29, 42)


@pytest.mark.parametrize(
    ("old", "new", "field", "cure"),
    [
        ('value = "fail"', 'value = "lose"', "bag.tokens[5].value", '"fail" or "succeed"'),
        ('value = "fail"', 'value = "fail", again = true', "bag.tokens[5].again", "leave this out"),
        ('per = "Wolves near you"', 'halved = "up"', "bag.setups[2].values.Wolf.halved", "needs per"),
        ("at_most = 3", "at_least = 4, at_most = 3", "bag.setups[2].values.Wolf.at_least", "more than at_most"),
        ("values.Wolf = { value = -1", "values.Wlof = { value = -1", "bag.setups[2].values.Wlof", "Wolf"),
        ('put = ["+1"', 'put = ["+3"', "bag.setups[1].put[1]", "not one of the bag's tokens"),
        ('put = ["+1"', 'put = ["Luck", "Luck", "Luck", "Luck", "+1"', "bag.setups[1].put", "is 3"),
        ('{ if = "It is night", ', "{ ", "bag.setups[3].values.Wolf.instead[1].if", "missing"),
        ('name = "Storm"', 'name = "wolf"', "bag.tokens[5].name", "twice"),
        ('name = "Storm"', 'name = "Storm", counter = "Rain"', "bag.tokens[5].counter", "not a shared counter"),
        ("[bag]", '[[piles]]\nname = "Deck"\ncards = ["A"]\n[bag]', "piles", "whole screen"),
        ('under = "Land"', 'under = "Trail"', "options[2].under", "earlier option"),
        ('land = "Coast"', 'land = "Cost"', "options[2].under", "Dunes"),
        ('land = "Coast"', 'land = "Hills"', "options[2].under", "Coast"),
    ],
)
def test_a_slip_is_named_with_its_cure(old, new, field, cure):
    assert old in EXAMPLE
    with pytest.raises(Invalid) as refused:
        catalog_with(EXAMPLE.replace(old, new, 1))
    assert refused.value.field == field
    assert cure in english(refused.value.message)


def test_past_the_bound_on_work_there_are_no_odds_but_the_bag_still_plays():
    names = [f"T{n}" for n in range(24)]
    tokens = (f'{{ name = "T{n}", value = {n * n % 97}, again = true, cancels = "C{n}" }}' for n in range(24))
    head = 'format = 1\nkind = "game"\nname = "Big"\nplayers = [1]\n[bag]\nname = "Cup"\n'
    table = sit(
        f"{head}tokens = [{', '.join(tokens)}]\n[[bag.setups]]\nput = {names * 4}\n[[bag.setups]]\nput = {names}"
    )
    assert outlook(table.screen()) == ["?"] * 5
    assert table.do("draw", pile="cup").piles["cup--drawn"].count == 100
    with pytest.raises(NotNow):
        table.do("add-card", pile="cup", card="cup--t0")
