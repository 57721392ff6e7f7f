"""Every game's pictures, on a page and on the sheet, and the steps for each way of dealing."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from companion.engine.messages import english, sentences
from companion.engine.setups.pictures import WIDTH, Label, Picture, Rectangle, Tile, key, tiles
from companion.printing import html
from companion.printing.layout import svg as drawing
from companion.printing.layout.labels import laid_out
from tests.printing.samples import CATALOG, GAMES, order_for, printed, spread
from tests.support.sitting import TABLE_GAMES

_BOXES = ["base", "jagged-earth"]


def pictures(setup):
    return [laid_out(picture) for step in setup.steps for picture in step.pictures]


def drawn_on_sheet(setup, paper="a4"):
    return html.html("", html.pages(order_for("sheet", setup, paper))).count('class="drawn"')


@pytest.mark.parametrize("game_id", GAMES)
def test_every_picture_is_well_formed_and_has_its_icons(game_id):
    for setup in spread(game_id):
        found = pictures(setup)
        icons = set(re.findall('id="([^"]+)"', drawing.icons_for_page(game_id, found)))
        for picture in found:
            svg = ElementTree.fromstring(drawing.for_page(picture))
            assert svg.get("aria-label") and "…" not in "".join(svg.itertext())
            assert {use.get("href")[1:] for use in svg.iter("use")} <= icons


@pytest.mark.parametrize("game_id", TABLE_GAMES)
def test_the_sheet_carries_the_pictures(game_id):
    setup = CATALOG.setup(game_id, {})
    assert drawn_on_sheet(setup, "letter") == len(pictures(setup)) > 0
    words = Counter(
        word
        for each in pictures(setup)
        for shape in each.shapes
        if isinstance(shape, Label)
        for word in shape.text.split()
    )
    text = printed(order_for("sheet", setup)).text
    assert [word for word in words if word not in text] == []


def test_pictures_give_way_to_words_before_a_sheet_takes_another_page():
    setup = CATALOG.setup("spirit-island", {"players": 6, "expansions": _BOXES})
    long = replace(setup, notes=("Words. " * 600,))
    assert drawn_on_sheet(setup) == drawn_on_sheet(replace(long, sheet_pages=2)) == 8
    (page,) = html.pages(order_for("sheet", long))
    assert drawn_on_sheet(long) == 1
    assert "Disease to land 2" in " ".join(html.html("", [page]).split())


def test_players_words_stay_text_in_a_picture():
    name = '"><b>&'
    picture = tiles([Tile(name, "heart")], 3)
    for svg in (drawing.for_page(picture), drawing.for_paper("", laid_out(picture), 1)):
        assert next(ElementTree.fromstring(svg).iter("text")).text == name


def labels(picture):
    return [shape for shape in laid_out(picture).shapes if isinstance(shape, Label)]


def test_a_tile_grows_to_hold_its_whole_name_by_the_width_of_its_letters():
    narrow, wide = (tiles([Tile(" ".join([letter * 4] * 4))], 3) for letter in "iW")
    assert [label.text for label in labels(narrow)] == ["iiii iiii iiii iiii"]
    assert [label.text for label in labels(wide)] == ["WWWW"] * 4
    assert labels(wide)[-1].y < laid_out(wide).height


def test_a_label_is_cut_short_only_past_its_room():
    names = ("Whirlwind", "Whirlwind of the North")
    picture = Picture(80, 40, tuple(Label(40, 20, name, 13, room=70) for name in names), "")
    whole, cut = (label.text for label in labels(picture))
    assert whole == "Whirlwind"
    assert cut.startswith("Whirl") and cut.endswith("…") and len(cut) < 12


@pytest.mark.parametrize(("word", "columns"), [("Mountain", 4), ("Feuchtgebiet", 3)])
def test_a_key_has_fewer_columns_for_longer_words(word, columns):
    picture = key([(word, "heart", "")] * 6)
    assert len({label.x for label in labels(picture)}) == columns
    assert laid_out(picture).width == WIDTH


def test_the_battlefield_has_its_edges_stacks_and_spaces():
    field = pictures(CATALOG.setup("sylvion", {"mode": "introductory"}))[0]
    assert Counter(shape.tone for shape in field.shapes if isinstance(shape, Rectangle)) == {
        "": 16,
        "green": 6,
        "grey": 6,
        "red": 4,
    }
    assert [shape.text for shape in field.shapes if isinstance(shape, Label)] == ["12"] * 4


@pytest.mark.parametrize("game_id", GAMES)
def test_no_step_is_for_another_way_of_dealing(game_id):
    for setup in spread(game_id):
        dealt = [step.dealt or step for step in setup.steps if not step.by_hand]
        by_hand, by_app = (
            english(sentences(*(sentences(s.text, *s.items) for s in each))) for each in (setup.steps, dealt)
        )
        assert not re.search(r"(?i)skip this|(if|unless) the app|the app (deals|counts)", by_hand)
        # What a shelf has been taught is no part of a Setup, so that one condition is left to the players.
        by_app = by_app.replace("Skip this if your shelf knows", "")
        assert not re.search(r"(?i)skip this|(if|unless) the app|turn up|Accelerate:|Shuffle each Stage", by_app)
