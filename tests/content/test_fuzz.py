"""Damaged files are refused or work; none crashes. FUZZ=100 runs a hundred times as many."""

import copy
import os
import random
import tomllib
from contextlib import suppress
from dataclasses import fields

import pytest
import tomli_w

from companion.catalog import builtin, own
from companion.catalog.catalog import Catalog
from companion.catalog.kinds import kinds
from companion.engine.content.records import written_name
from companion.engine.errors import Refusal
from companion.engine.messages import english
from companion.games.declarative.file import setup_parts
from tests.content.examples import EXAMPLES, ROOT
from tests.games.declarative.generated import data_of
from tests.support.sitting import Sitting

TIMES = int(os.environ.get("FUZZ", "1"))
REGATTA = (ROOT / "tests/compatibility/content/randomiser.toml").read_text(encoding="utf-8")
TEXTS = {
    **EXAMPLES,
    **{game: builtin.source(game) for game in builtin.prefixes() if builtin.is_data(game)},
    "generated": tomli_w.dumps(data_of(1)),
    "regatta": REGATTA.replace("[[boxes]]\n", "[[boxes]]\nadded = 1\n"),
    "boss": (ROOT / "scenarios/kingdom-rush/dark-elf-4.toml").read_text(encoding="utf-8"),
    "france": (ROOT / "scenarios/spirit-island/adversary-france.toml").read_text(encoding="utf-8"),
}
RANDOMISING = {
    "boxes": setup_parts.BoxSpec,
    "lists": setup_parts.ListSpec,
    "tags": setup_parts.TagSpec,
    "options": setup_parts.OptionSpec,
    "picks": setup_parts.PickSpec,
    "limits": setup_parts.LimitSpec,
    "wishes": setup_parts.WishSpec,
    "drafts": setup_parts.DraftSpec,
}
ODD = [
    0,
    1,
    2,
    3,
    -1,
    99,
    10**30,
    2.5,
    float("nan"),
    True,
    False,
    "",
    "none",
    "{",
    "{x}",
    "own-1",
    "☃",
    "a\0",
    [],
    [[]],
    {},
]
BYTES = [b"", b'"', b"'''", b"[", b"]]", b"{", b"=", b"\n", b"\0", b"\xff", b"\\", b"9" * 5000, b"1979-05-27", b"."]


def tries(name, usual):
    """A game of hundreds of cards is slow to read, and has no field that the small ones lack."""
    return usual * TIMES // (1 if len(TEXTS[name]) < 12_000 else 8)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def damaged(rng, data):
    data = copy.deepcopy(data)
    for _ in range(rng.choice((1, 1, 2))):
        found = list(places(data))
        (holder, key), (donor, other) = rng.choice(found), rng.choice(found)
        alike = [each[at] for each, at in found if type(each[at]) is type(holder[key])]
        if rng.random() < 0.3:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(rng.choice([rng.choice(ODD), donor[other], rng.choice(alike)]))
    return tomli_w.dumps(data)


def roll_anyhow(rng, catalog, game):
    """With any players, boxes and wishes, it refuses in words, or gives a setup that its code opens."""

    def any_value(option):
        if option.kind == "flag":
            return rng.random() < 0.5
        values = [each.value for each in option.values]
        return rng.choice(values) if option.kind == "one" else rng.sample(values, min(len(values), rng.randrange(4)))

    locks = {option.id: any_value(option) for option in game.options if option.id in ("players", "expansions")}
    try:
        setup = game.roll(locks, {option.id: any_value(option) for option in game.constraints}, "seed")
    except Refusal as refusal:
        assert english(refusal.plain).isprintable()
    else:
        assert catalog.open(setup.code)[1].choices == setup.choices
        game.draft(setup.choices)


def play(rng, content):
    """What is accepted must set up, roll, open and take its large button."""
    kind, catalog = kinds()[content.kind], Catalog({content.id: content}.get)
    game, choices = kind.game or content.id, kind.choose(content.id, content.data)
    assert own.understand(own.written(content)) == content
    catalog.setup(game, choices)
    if content.kind == "game":
        roll_anyhow(rng, catalog, catalog.game(game))
    sitting = Sitting(game, catalog.roll(game, choices, {}, str(rng.random())).choices, catalog=catalog)
    for _ in range(6):
        if button := sitting.screen().primary:
            with suppress(Refusal):
                sitting.press(button)


def test_the_files_have_every_field_of_a_randomiser():
    had = set()
    for data in map(tomllib.loads, TEXTS.values()):
        had |= {(heading, key) for heading in RANDOMISING for entry in data.get(heading, ()) for key in entry}
    every = {(heading, written_name(each.name)) for heading, spec in RANDOMISING.items() for each in fields(spec)}
    assert every - had == set()


@pytest.mark.parametrize("name", TEXTS)
def test_damaged_values(name):
    rng, data, worked = random.Random(name), tomllib.loads(TEXTS[name]), 0
    for _ in range(tries(name, 80)):
        try:
            content = own.understand(damaged(rng, data))
        except Refusal as refusal:
            assert refusal.field
        else:
            play(rng, content)
            worked += 1
    assert 0 < worked < tries(name, 80)


@pytest.mark.parametrize("name", TEXTS)
def test_damaged_bytes(name):
    rng, refused = random.Random(name), 0
    for _ in range(tries(name, 120)):
        raw = TEXTS[name].encode(rng.choice(("utf-8", "utf-8", "utf-16")))
        at = rng.randrange(len(raw))
        try:
            own.understand(own.text_of(raw[:at] + rng.choice(BYTES) + raw[at + rng.choice((0, 1, 9, len(raw))) :]))
        except Refusal as refusal:
            assert english(refusal.message).isprintable()
            refused += 1
    assert refused > tries(name, 40)
