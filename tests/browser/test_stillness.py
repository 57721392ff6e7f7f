"""Through whole games, at every size and in three languages: no control moves or is covered, no word breaks, no
instruction is hidden behind the large button, and from 375 x 660 up nothing scrolls.

Each game is played by its rules alone, and its frames are handed to a real page in place of the stream. Its screens are
shared out among the sizes and languages. With EVERY_SCREEN=1, each is seen in all of them, and a table that is dealt
the other way is played to its end too. STILL_IN=fr,es names other languages.
"""

import json
import os
import re
import secrets
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from companion import languages
from companion.app.tables.screens import REAL_CARDS
from companion.store.tables import Stored
from companion.web.rendering.frames import Frames
from tests.support.audit import PAINTED, TEXT_FAULTS, axe_faults, faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.random_play import MANY_PILES_FILE, OWN_FILE, playing
from tests.support.variants import every_variant, whole_game

STILL = ((375, 660), (390, 664), (820, 1180), (1180, 820))
SCROLLING = ((360, 560), (844, 390))
SIZES = (*STILL, *SCROLLING)
LANGUAGES = os.environ.get("STILL_IN", f"en,{languages.PSEUDO},de").split(",")
VARIANTS = every_variant()
EVERY_SCREEN = bool(os.environ.get("EVERY_SCREEN"))
NO_STREAM = """EventSource = class {
    constructor() { window.stream = this }
    addEventListener(name, ping) { setInterval(ping, 500) }
    close() {}
}"""
_MEASURE = Path(__file__).with_name("stillness.js").read_text().rstrip(";\n")
_WATCH = f"""async ([frames, still]) => {{
    const seen = [];
    for (const data of frames) {{
        const before = document.querySelector(".now").textContent;
        stream.onmessage({{ data }});
        document.getElementById("restored")?.remove();
        await new Promise(requestAnimationFrame);
        const found = ({_MEASURE})(still), isNew = before !== document.querySelector(".now").textContent;
        if (isNew && found.hidesWords && found.offersStep) found.faults.push("the step is offered over hidden words");
        seen.push({{ ...found, faults: [...found.faults, ...({TEXT_FAULTS})()] }});
    }}
    return seen;
}}"""


def both_ways(game, variant):
    """The variant, and the same table dealt the other way if that differs. Each with the most moves to play."""
    yield variant, 120
    for mode in playing(next(whole_game(game, variant)).setup.code).rules.modes:
        if mode != variant.mode:
            yield replace(variant, mode=mode), 120 if EVERY_SCREEN else 40


def screens_of(frames, game, variant, most):
    """A whole game's setup code, and its stored tables, without those whose screens differ only in a number."""
    screens = {}
    for sitting in whole_game(game, variant, most=most):
        stored = Stored("id", "key", sitting.table, tuple(entry.line for entry in sitting.entries[-50:]))
        parts = frames.page(stored, variant.seat).parts
        shown = "".join(html for name, html in parts.items() if name.startswith(("now/", "stage/", "bar/next")))
        screens.setdefault(re.sub(r"\d", "0", shown), stored)
    return sitting.setup.code, list(screens.values())


def looks_for(number):
    """Each size in the first language, and in one of the others, which take turns."""
    first, *others = LANGUAGES
    if EVERY_SCREEN or not others:
        return list(product(SIZES, LANGUAGES))
    return [(size, each) for at, size in enumerate(SIZES) for each in (first, others[(at + number) % len(others)])]


def still_at(size, language):
    """What must not scroll. Longer words may lengthen the panels that a tablet shows at its side."""
    parts = {"html": True, ".stage": True, ".panels": size in STILL, ".side": language == "en"}
    return ", ".join(part for part, is_still in parts.items() if is_still)


def watch(page, frames, size, language):
    """Shows each frame at this size. Gives each fault, with when it was first seen."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(PAINTED)
    # Only a server that has restarted may take the page back to an earlier version.
    restart = {"epoch": secrets.token_hex()}
    sent = [json.dumps(frame | restart) for frame in frames]
    seen, faults = page.evaluate(_WATCH, [sent, still_at(size, language)]), {}
    firsts = {}
    for frame, found in zip(frames, seen, strict=True):
        # Players who change who deals are given other controls.
        first = firsts.setdefault(f"sheets/{REAL_CARDS}" in frame["order"], found["places"])
        if found["hidesReason"] and language != languages.PSEUDO:
            found["faults"].append("the reason for the ending is cut off")
        for key in first.keys() | found["places"].keys():
            was, now = (each.get(key, [None, ""]) for each in (first, found["places"]))
            if was[0] != now[0]:
                faults.setdefault(f"{key} moved", f"{was} became {now}")
        for fault in found["faults"]:
            faults.setdefault(fault, f"after {frame['news']}")
    return faults


@pytest.mark.parametrize("name", VARIANTS)
def test_a_whole_game(app, phone, server, name):
    game, fullest = VARIANTS[name]
    frames = Frames(playing, app.jinja_env, "")
    games = {variant.mode: screens_of(frames, game, variant, most) for variant, most in both_ways(game, fullest)}
    for file in (OWN_FILE, MANY_PILES_FILE) if game == "own" else ():
        server.upload(file.read_text())
    player, faults = phone(host=INSECURE_HOST), []
    player.context.add_init_script(NO_STREAM)
    page = player.open(server.table_for(games[fullest.mode][0]).join_path).page
    page.wait_for_selector("main.table")
    player.until("'stream' in window")

    looks = looks_for(number := list(VARIANTS).index(name))
    audited = looks[number % len(looks)]
    for (turn, (size, language)), (mode, (_, screens)) in product(enumerate(looks), games.items()):
        assert len(screens) > 2
        seen = screens if EVERY_SCREEN else [screens[0], *screens[1 + turn :: len(looks)]]
        with languages.speaking(languages.find(language)):
            share = [json.loads(frames.page(stored, fullest.seat).whole) for stored in seen]
        found = [f"{fault}: {when}" for fault, when in watch(page, share, size, language).items()]
        if EVERY_SCREEN or ((size, language), mode) == (audited, fullest.mode):
            # No line of a narrow phone with large text could hold the pseudo-language's longest words.
            found += axe_faults(page) if language == languages.PSEUDO else faults_of(player, language != "en")
        faults += (f"{mode}, {language}, {size}: {fault}" for fault in found)
    assert not faults + player.errors, "\n".join(faults + player.errors)
