"""In the pseudo-language, no printable shows an untranslated word, and its longer words overfill nothing."""

import pickle
import re

import pytest

from companion import languages
from companion.printing import html, orders
from companion.printing.players import with_players
from tests.content.examples import catalog_with
from tests.printing.reading import Pdf, assert_fit_to_print, assert_poker_cards
from tests.printing.samples import ADDRESS, CATALOG, GAMES, PRINTED_CODES, extreme, printed, spread
from tests.printing.test_kits import every_box, kit_boxes
from tests.support.wording import english_in, pseudo, read_on

# What this user writes has no English in it, so it needs no list of exceptions.
PLAYER = "Åsa"
OWN_GAME = """format = 1
kind = "game"
name = "Żółw"
players = [1, 2, 3]
options = [{ name = "Määrä", values = ["Ää", "Öö"] }]
picks = [{ name = "Gość", values = ["Żuk", "Łoś", "Ryś", "Wąż"], per_player = true }]
piles = [{ name = "Pölkky", cards = ["Ää", "Öö"] }]
steps = [{ title = "Żuć", text = "Łącz {players}." }, { title = "Śpi", text = "Śnij.", when = { players = 2 } }]
"""


def order_of(printable, game, setup, paper="a4", code=languages.PSEUDO):
    seats = game.players_in(setup.choices)
    with languages.speaking(languages.find(code)):
        match printable:
            case "deck":
                return orders.deck(game, {**game.seatings[seats], **every_box(game)}, {}, "", 9, paper, ADDRESS)
            case "booklet":
                return orders.booklet(game, seats, paper, ADDRESS)
            case "kit":
                return orders.kit(game, kit_boxes(game), None, "", paper, ADDRESS)
            case "tent":
                return orders.tent(setup, ADDRESS, paper)
        named = with_players(game, setup, [PLAYER] * len(game.roles_in(setup)))
        return orders.of_setup(printable, game, named, paper, ADDRESS)


def untranslated(order, texts):
    """A code may be broken over lines at its dashes."""
    codes = [entry.setup.code for entry in order.entries]
    codes += (chosen.code for chosen in (order.selection.cards if order.selection else ()))
    groups = {group for code in codes for group in code.split("-")}
    words = (word for text in texts for word in re.split(r"[\s-]", text) if word not in groups)
    return sorted(set(english_in(" ".join(words), [ADDRESS, *PRINTED_CODES])))


def untranslated_html(order):
    with languages.speaking(pseudo()):
        page = html.html(order.title, html.pages(order), order.note, html.Links("print.css", "icon.svg", "print.js"))
    return untranslated(order, read_on(page))


@pytest.mark.parametrize("printable", orders.PRINTABLES)
@pytest.mark.parametrize("game_id", GAMES)
def test_every_printable_of_every_game(game_id, printable):
    game, setups = CATALOG.game(game_id), spread(game_id)
    some = [*setups[:: max(1, len(setups) // 4)], setups[-1]] if printable in orders.OF_A_SETUP else setups[-1:]
    for setup in some:
        assert untranslated_html(order_of(printable, game, setup)) == [], setup.code


@pytest.mark.parametrize("printable", orders.PRINTABLES)
def test_every_printable_of_an_own_game(printable):
    content, catalog = catalog_with(OWN_GAME)
    game = catalog.game(content.id)
    assert untranslated_html(order_of(printable, game, game.roll({"players": 2}, {}, ""))) == []


@pytest.mark.parametrize(
    ("game_id", "printable"),
    [
        ("spirit-island", "sheet"),
        ("runewars", "cards"),
        ("sylvion", "tracker"),
        ("edge-dawnfall", "deck"),
        ("kingdom-rush", "kit"),
        ("spirit-island", "tent"),
    ],
)
def test_a_pdf_is_in_its_orders_language_and_fit_to_print(game_id, printable):
    order = order_of(printable, CATALOG.game(game_id), extreme(game_id, "largest"), "letter")
    result = printed(pickle.loads(pickle.dumps(order)))
    assert untranslated(order, [result.text]) == []
    for page in result.pages:
        assert_fit_to_print(page, "letter", margin=4.5)
    if printable in orders.OF_CARDS:
        assert_poker_cards(result.pages[0])


def test_the_test_sheet():
    with languages.speaking(pseudo()):
        assert untranslated_html(orders.kit(CATALOG.game("sylvion"), {}, ["alignment"], "", "a4", ADDRESS)) == []


def test_a_server_keeps_each_languages_pdf_apart(server):
    code = CATALOG.setup("sylvion", {}).code
    asked = (server.http.get(f"/s/{code}/tracker.pdf?lang={each}") for each in ("en", languages.PSEUDO, "en"))
    first, translated, again = (Pdf(answer.content).text for answer in asked)
    assert "Winning and losing" in first
    assert again == first
    assert english_in(translated, [code]) == []
