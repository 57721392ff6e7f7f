"""Each printable of each game, read back from the PDF."""

import re
from itertools import product

import pytest

from companion.engine.messages import ENGLISH, sentences
from companion.engine.setups.options import per_player
from companion.printing import html, orders
from tests.printing.reading import assert_fit_to_print, assert_poker_cards, letters, missing, sides
from tests.printing.samples import (
    ADDRESS,
    CATALOG,
    GAMES,
    WHOLE,
    extreme,
    link,
    most_pages,
    order_for,
    printed,
    spread,
    wording,
)

SIZES, PAPERS = ("smallest", "largest"), ("a4", "letter")
extremes = pytest.mark.parametrize(("game_id", "which", "paper"), list(product(GAMES, SIZES, PAPERS)))


def papers_for(game_id, turn=0):
    """For what has one size on either paper. The games take turns, unless WHOLE_KITS is set."""
    return PAPERS if WHOLE else [PAPERS[(GAMES.index(game_id) + turn) % 2]]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_sheet_keeps_to_its_page_limit_on_the_shorter_paper(game_id):
    pages = {setup.code: len(html.pages(order_for("sheet", setup, "letter"))) for setup in spread(game_id)}
    assert [setup.code for setup in spread(game_id) if pages[setup.code] > most_pages(setup)] == []


@pytest.mark.parametrize("game_id", [each for each in GAMES if CATALOG.game(each).facts])
def test_a_sheet_still_fits_with_the_players_own_facts_and_their_longer_code(game_id):
    game, setup = CATALOG.game(game_id), next(each for each in reversed(spread(game_id)) if each.unconfirmed)
    facts = {doubt.id: ENGLISH.localized(doubt.value) for doubt in setup.unconfirmed if doubt.value is not None}
    own = game.setup({**setup.choices, "overrides": facts})
    assert len(own.code) > len(setup.code)
    assert len(html.pages(order_for("sheet", own, "letter"))) <= most_pages(own)


@extremes
def test_sheet(game_id, which, paper):
    setup = extreme(game_id, which)
    sheet = printed(order_for("sheet", setup, paper))
    assert 1 <= len(sheet.pages) <= most_pages(setup)
    for page in sheet.pages:
        assert_fit_to_print(page, paper, margin=10)
    assert sheet.pages[0].links == [link(setup)]
    figures = [sentences(figure.value, figure.label) for figure in setup.headlines]
    components = [sentences(part.name, "" if part.count is None else str(part.count)) for part in setup.components]
    assert missing([setup.code, *wording(setup), *figures, *components], sheet.text) == []
    assert sheet.text.count("☐") >= len(setup.steps)


@pytest.mark.parametrize(
    ("game_id", "which", "paper"),
    [(game, which, paper) for game in GAMES for turn, which in enumerate(SIZES) for paper in papers_for(game, turn)],
)
def test_cards(game_id, which, paper):
    setup = extreme(game_id, which)
    cards = printed(order_for("cards", setup, paper))
    for page in cards.pages:
        assert_fit_to_print(page, paper, margin=4.5)
        assert_poker_cards(page)
    faces = sides(cards)
    numbered = [face for face in faces if re.search(r"Card \d+ of", face)]
    assert all(f"Card {at // 2 + 1} of {(len(numbered) + 1) // 2}" in face for at, face in enumerate(numbered))
    assert len(numbered) >= 2
    ((text, place),) = (code for page in cards.pages for code in page.codes)
    assert text == link(setup)
    assert cards.pages[0].cards()[0].holds(place)
    assert missing(wording(setup), " ".join(faces)) == []
    for player in setup.player_cards:
        theirs = " ".join(face for face in faces if letters(face).startswith(letters(player.title)))
        assert missing([player.title, *player.lines], theirs) == []


@extremes
def test_tracker(game_id, which, paper):
    setup = extreme(game_id, which)
    tracker = printed(order_for("tracker", setup, paper))
    (page,) = tracker.pages
    assert_fit_to_print(page, paper, margin=10)
    assert page.links == [link(setup)]
    # A table that only deals hidden roles has nothing to count.
    assert bool(setup.tallies) == (setup.has_table and not setup.choices.get("real_tokens"))
    for tally in setup.tallies:
        boxes = tally.labels or [str(number + 1) for number in range(tally.boxes)]
        assert missing([sentences(tally.name, tally.note, *boxes)], tracker.text) == []


@pytest.mark.parametrize(("game_id", "paper"), list(product(GAMES, ("a4", "letter"))))
def test_deck(game_id, paper):
    """The most players on Letter, and the fewest on A4."""
    game = CATALOG.game(game_id)
    boxes = {option.id: list(option.by_value) for option in game.options if option.kind == "set"}
    locks = {**game.seatings[max(game.seatings)], **boxes} if paper == "letter" else game.seatings[min(game.seatings)]
    order = orders.deck(game, locks, {}, "deck", 6, paper, ADDRESS)
    page, backs = printed(order).pages
    said = [text for card in backs.cards() if (text := letters(backs.text_in(card)))]
    assert said == [letters(sentences(game.name, "Deck of rolls"))] * len(order.entries)
    assert_fit_to_print(page, paper, margin=4.5)
    assert_poker_cards(page)
    if len(set(page.links)) != 6:
        assert len(set(page.links)) == len({game.roll(locks, {}, str(seed)).code for seed in range(30)}) < 6
    for text, place in page.codes:
        setup = CATALOG.open(text)[1]
        assert text == link(setup)
        assert all(setup.choices[name] == value for name, value in locks.items())
        (face,) = (page.text_in(card) for card in page.cards() if card.holds(place))
        places = per_player(game.options)
        chosen = [option.describe(item) for option in places for item in setup.choices[option.id] if item]
        figures = [sentences(figure.label, figure.value) for figure in setup.headlines]
        assert missing([setup.title, setup.subtitle, *chosen, *figures], face) == []
        assert "…" not in face


@pytest.mark.parametrize("game_id", GAMES)
def test_booklet(game_id):
    game, paper = CATALOG.game(game_id), ("a4", "letter")[GAMES.index(game_id) % 2]
    seats = max(game.seatings)
    setups = [game.setup(choices) for choices in game.tour(seats)]
    booklet = printed(orders.booklet(game, seats, paper, ADDRESS))
    (_, cover), *marks = booklet.bookmarks()
    assert cover == 0
    assert len(booklet.pages) == 1 + len(setups)
    assert_fit_to_print(booklet.pages[0], paper, margin=10)
    for setup, (title, at) in zip(setups, marks, strict=True):
        assert letters(title).startswith(letters(setup.title))
        listed = f"{letters(setup.title)}({letters(setup.subtitle)})?page{at + 1}"
        assert re.search(listed, letters(booklet.pages[0].text))
        assert f"Page {at + 1} " in booklet.pages[at].text
        assert booklet.pages[at].links == [link(setup)]
        assert_fit_to_print(booklet.pages[at], paper, margin=10)


@pytest.mark.parametrize(("game_id", "paper"), [(game, paper) for game in GAMES for paper in papers_for(game)])
def test_tent(game_id, paper):
    setup, join = extreme(game_id, "largest"), f"{ADDRESS}/join/abcdefgh#AbCdEfGhIjKlMnOpQrSt-_"
    tent = printed(orders.tent(setup, join, paper))
    (page,) = tent.pages
    assert_fit_to_print(page, paper, margin=10)
    assert page.links == [join, join]
    assert sorted(place.bottom < page.height / 2 for _, place in page.codes) == [False, True]
    assert missing([setup.title, join], tent.text) == []
