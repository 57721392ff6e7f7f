"""Box kits: their figures against the Setups', and where their ink falls."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise, takewhile

import pytest

from companion.engine.errors import Invalid
from companion.engine.messages import ENGLISH
from companion.engine.setups.kit import Grid, KitCounts, Note
from companion.engine.setups.pictures import Picture
from companion.engine.setups.setup import RecipeCard
from companion.printing import html, orders, pdf
from companion.printing.cards import faces
from companion.printing.kits.selection import groups, kit_of
from companion.printing.layout.blocks import TextBlock, height
from companion.printing.printer_settings import read_printer
from companion.printing.sheets import sections
from tests.content.examples import catalog_with
from tests.printing.reading import Box, assert_fit_to_print, assert_poker_cards, leaves, letters, missing
from tests.printing.samples import ADDRESS, CATALOG, GAMES, WHOLE, extreme, order_for, printed, spread
from tests.printing.workers import ROOT

_FULLEST = {"dominion": ["nocturne", "rising-sun", "promo"], "aeons-end": ["base", "the-descent"]}


def every_box(game):
    return {option.id: list(option.by_value) for option in game.options if option.id == "expansions"}


def kit_boxes(game):
    """Some randomisers have hundreds of cards, so the quick form takes their boxes that bring most."""
    return {"expansions": _FULLEST[game.id]} if game.id in _FULLEST and not WHOLE else every_box(game)


in_english = ENGLISH.localized


@cache
def kit(game_id):
    game = CATALOG.game(game_id)
    return in_english(kit_of(game, kit_boxes(game)))


def order(game_id, cards=None, paper="a4", sleeves="", **printer):
    game = CATALOG.game(game_id)
    return orders.kit(game, kit_boxes(game), cards, sleeves, paper, ADDRESS).on(read_printer(printer))


def cards_of(game_id, deck_id):
    return next(deck.cards for deck in kit(game_id).decks if deck.id == deck_id)


def setups(game, card):
    """The card's setup at each player count."""
    found = {}
    for players, seating in game.seatings.items():
        with suppress(Invalid):
            found[players] = in_english(game.setup({**seating, **card.choices, "players": players}))
    assert found
    return found


def parts(card, kind):
    return [part for part in (*card.front, *card.back) if isinstance(part, kind)]


def counts(card):
    return {count.label: count.value for part in parts(card, KitCounts) for count in part.counts}


def column(card, heading, grid=-1):
    found = [each for each in parts(card, Grid) if str(heading) in each.head]
    return {row[0]: row[found[grid].head.index(str(heading))] for row in found[grid].rows} if found else {}


def words(card):
    return " ".join(" ".join((note.title, note.text, *note.items, note.check)) for note in parts(card, Note))


def test_kingdom_rush_figures():
    for card in cards_of("kingdom-rush", "scenarios"):
        piles = [
            [slot.name for slot in pile if isinstance(slot, RecipeCard)]
            for pile in zip(*card.front[0].rows, strict=True)
        ]
        for players, setup in setups(CATALOG.game("kingdom-rush"), card).items():
            figures = setup.figures
            assert piles == figures["spawn_piles"]
            assert counts(card) == {name.title(): figures[name] for name in ("hearts", "gems", "gold")}
            shown = {name: count for name, count in column(card, players).items() if count != "–"}
            assert shown == {**figures["towers"], "Abilities per hero": figures["abilities_per_hero"]}
            assert missing([" ".join(figures["map_tiles"]), " ".join(figures["map_hordes"])], words(card)) == []


def test_spirit_island_figures():
    game, levels = CATALOG.game("spirit-island"), cards_of("spirit-island", "adversaries")
    table = next(card for card in cards_of("spirit-island", "aids") if card.id == "fear-and-blight")
    assert len(levels) == 1 + 8 * 7
    for card in (*levels, *cards_of("spirit-island", "scenarios")):
        for players, setup in setups(game, card).items():
            figures, own, usual = setup.figures, column(card, players), column(table, players, 0)
            assert own.get("Fear pool", usual["Fear pool"]) == figures["fear_pool"]
            assert own.get("Blight", usual["Blight on card"]) == figures["blight"]
            assert own.get("Towns in all") == figures["town_supply"]
            said = re.sub(r"\((\d+)\s×\s\w+\)", lambda found, n=players: str(int(found[1]) * n), words(card))
            assert missing([rule.text for rule in setup.rules], said) == []
            if card not in levels:
                assert int(card.subtitle.split()[1].replace("−", "-")) == figures["difficulty"]
                continue
            fear = "/".join(map(str, figures["fear_deck"]))
            assert counts(card) == {"Difficulty": figures["difficulty"], "Fear deck": fear}
            (strip,) = parts(card, Picture)
            assert "".join(label.text for label in strip.shapes[1::2]) == figures["invader_deck"].replace("-", "")
    for players in range(1, 6):
        plain = game.setup({**every_box(game), "players": players, "extra_board": True, "blight_card": False})
        extra = column(table, players, 1)
        assert (extra["Fear pool"], extra["Blight, no card"]) == (plain.figures["fear_pool"], plain.figures["blight"])


def test_a_spirits_card_has_its_lands_on_every_board():
    river = next(card for card in cards_of("spirit-island", "spirits") if card.id == "river-surges-in-sunlight")
    for board in "ABCDEFGH":
        choices = {**river.choices, "players": 1, "spirits": [river.id], "boards": [board]}
        (island,) = CATALOG.setup("spirit-island", choices).figures["island"]
        assert column(river, board)["Lands"] == str(
            max(land["number"] for land in island["lands"] if land["terrain"] == "wetland")
        )


def test_a_kit_holds_only_the_boxes_owned():
    names = {name for group in groups(kit_of(CATALOG.game("spirit-island"), {})) for name in group.members}
    assert {"adversaries.england-6", "spirits.thunderspeaker", "scenarios.blitz"} <= names
    assert not {"adversaries.france-1", "layouts.crab-5", "dividers.events"} & names


def test_sylvion_figures():
    for card in cards_of("sylvion", "modes"):
        for players, setup in setups(CATALOG.game("sylvion"), card).items():
            figures, shown = setup.figures, counts(card)
            assert shown["Ravage"] == f"4×{figures['ravage_stacks'][0]}"
            assert (shown["Bloom"], int(shown.get("Draft deck", 0))) == (figures["bloom_edges"], figures["draft_deck"])
            assert [*column(card, players).values()] == [figures["starting_hand"], figures["hand_limit"] or "?"]


def test_the_edge_figures():
    game = CATALOG.game("edge-dawnfall")
    fights = (*cards_of(game.id, "bosses"), *cards_of(game.id, "scenarios"))
    assert len(fights) == 6 + 12
    for card in fights:
        for level in ("Easy", "Normal", "Hard"):
            figures = game.setup({**card.choices, "difficulty": level}).figures
            shown = [int(figure.split()[0]) for figure in column(card, level).values()]
            assert shown == [figures["crystals"], figures["boss_cards"]]
            assert f"{figures['boss_deck'][0]} first, {figures['boss_deck'][-1]} last" in words(card)
    for card in cards_of(game.id, "factions"):
        figures = game.setup({"mode": "pvp", "bosses": [card.id, "ish" if card.id != "ish" else "uulsot"]}).figures
        expected = [figures[name][0] for name in ("endurance", "extra_crystals", "tokens")]
        assert [int(value) for value in counts(card).values()] == expected


def test_runewars_figures():
    game = CATALOG.game("runewars")
    for card in cards_of(game.id, "modes"):
        for players, setup in setups(game, card).items():
            figures = setup.figures
            assert counts(card) == {"Years": figures["years"], "Runes": figures["runes_to_win"]}
            assert [*column(card, players).values()] == [figures[n] for n in ("map_tiles", "true_runes", "false_runes")]
    figures = game.setup({"players": 4}).figures
    for card in cards_of(game.id, "factions"):
        assert [*counts(card).values()][:2] == [figures["influence"][card.id], figures["tactics"][card.id]]


TEA = """
format = 1
kind = "game"
name = "Tea"
players = [1, 2, 3]
options = [{ name = "Pot", values = ["Small", "Large"] }]
picks = [{ name = "Guest", values = ["Aunt", "Vicar", "Dog", "Cat"], per_player = true }]
figures = [{ name = "Cups", value = { pot = { small = 2, large = { players = { 1 = 3, 2 = 5, 3 = 8 } } } } }]
steps = [{ title = "Pour", text = "Fill {cups} cups." }, { title = "Sit", text = "Find a chair." }]
rules = [{ title = "Crumbs", text = "It eats what falls.", when = { guest = "Dog" } }]
"""


def test_a_game_written_as_data_gets_its_kit_from_its_options_and_picks():
    content, catalog = catalog_with(TEA)
    (small, large), guests, (setup,) = (deck.cards for deck in in_english(kit_of(catalog.game(content.id), {})).decks)
    assert [column(large, players)["Cups"] for players in (1, 2, 3)] == ["3", "5", "8"]
    assert "Fill 2 cups." in words(small)
    assert "Fill 3/5/8 cups." in words(large)
    assert "Find a chair." in words(setup)
    assert [card.title for card in (small, large, *guests, setup) if "eats" in words(card)] == ["Dog"]


def test_every_figure_of_a_game_written_as_data_is_on_its_cards():
    content, catalog = catalog_with((ROOT / "docs/examples/game.toml").read_text(encoding="utf-8"))
    for game in (catalog.game(content.id), *(game for game in CATALOG.games() if game.kit is None)):
        for card in (card for deck in in_english(kit_of(game, {})).decks if deck.id == "setups" for card in deck.cards):
            for players, setup in setups(game, card).items():
                shown = column(card, players)
                for figure in setup.headlines:
                    assert shown.get(f"{figure.label} {figure.detail}".strip(), "0") == figure.value


def descendants(piece):
    yield piece
    for child in piece.children:
        yield from descendants(child)


@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_is_cut_short_or_overfills_a_card_and_no_heading_is_bare(game_id):
    whole = order(game_id)
    ids = [name for group in groups(kit(game_id)) for name in group.members]
    assert len(set(ids)) == len(whole.selection.cards) + len(whole.selection.dividers)
    for piece in (each for page in html.pages(whole) for each in descendants(page)):
        assert "…" not in "".join(piece.runs)
        if piece.classes == "card" and piece.children[1].classes.startswith("body"):
            band, body = piece.children[:2]
            assert 0 < height(body.children) <= faces.room_under(band)
            assert "heading" not in body.children[-1].classes


def faces_in_reading_order(pages):
    """Each card's two faces as their body's pieces and their foot, or None for a back that is only a picture."""

    def read(card):
        _, body, foot, *_ = (*card.children, None)
        is_text = body.classes.startswith("body")
        return (body.children, " ".join(run for line in foot.children for run in line.runs)) if is_text else None

    return [
        read(card)
        for page in pages
        for pair in descendants(page)
        if pair.classes == "pair"
        for card in descendants(pair)
        if card.classes == "card"
    ]


def is_listed(piece):
    return piece.classes in ("point", "item", "aside")


def assert_whole(sides):
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        assert ("Turn over." in front[1]) == bool(back), front[1]
    for (before, _), (body, _) in pairwise(filter(None, sides)):
        assert not before[-1].keep, before[-1].runs
        assert not is_listed(body[0]), body[0].runs
        if body[0].runs[0].endswith("continued") and is_listed(body[1]):
            start = list(takewhile(is_listed, reversed(before)))
            whole = [*before[-len(start) - 1 :], *takewhile(is_listed, body[1:])]
            assert height(whole) > 0.7 * faces.HEIGHT, "Only a list that fills a card may be divided."


@pytest.mark.parametrize("game_id", GAMES)
def test_a_front_says_when_its_back_has_text_and_no_list_is_parted_from_its_heading(game_id):
    setups = spread(game_id) if WHOLE else [extreme(game_id, "smallest"), extreme(game_id, "largest")]
    folded = read_printer({"sides": "fold", "margins": "wide"})
    for each in (order(game_id), *(order_for("cards", setup) for setup in setups)):
        assert_whole(faces_in_reading_order(html.pages(each.on(folded))))


@pytest.mark.parametrize("card", ["habsburg-livestock-5", "russia-3", "england-6"])
def test_an_adversarys_loss_condition_is_on_a_front_that_the_first_card_points_to(card):
    pages = html.pages(order("spirit-island", [f"adversaries.{card}"], sides="fold", margins="wide"))
    (_, foot), _, (rules, _), _ = faces_in_reading_order(pages)
    assert "See card 2." in foot
    assert any(piece.runs[0].startswith("Lose (") for piece in rules)


def test_a_list_too_long_for_one_face_repeats_its_title_on_the_next():
    items = tuple(f"Lay out tile {number}." for number in range(40))
    blocks = [TextBlock("plain", text="First."), *sections.note(Note("Tiles", items=items))]
    first, *others = faces.poured(blocks, 150)
    assert [each.pieces[0].runs[0] for each in others] == ["Tiles, continued"] * len(others) != []
    assert all(height(each.pieces) <= 150 for each in (first, *others))
    assert sum(piece.classes == "point" for each in (first, *others) for piece in each.pieces) == 40


def test_the_largest_kingdom_rush_scenario_takes_one_sheet_in_any_browser():
    cards = order_for("cards", CATALOG.open("KR1-187T")[1]).on(read_printer({"margins": "wide"}))
    assert len(html.pages(cards)) == 2


def sample(game_id):
    """The card of each deck that says most."""
    fullest = ((deck, max(deck.cards, key=lambda card: len(words(card)))) for deck in kit(game_id).decks)
    return [deck.id if WHOLE else f"{deck.id}.{card.id}" for deck, card in fullest]


def assert_behind(front, place, back, other, right=0, down=0):
    """Each face's band starts the same way inside its card's edges."""
    other = Box(other.left + right, other.top + down, other.right + right, other.bottom + down)
    one, two = (
        page.dark_in(replace(box.shrunk(0.7), bottom=box.top + 7)) for page, box in ((front, place), (back, other))
    )
    expected = (front.width - one.right + right, front.width - one.left + right, one.top + down)
    assert (two.left, two.right, two.top) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize(
    ("game_id", "paper"),
    [
        (game, paper)
        for at, game in enumerate(GAMES)
        for n, paper in enumerate(("a4", "letter"))
        if WHOLE or at % 2 == n
    ],
)
def test_each_back_lands_behind_its_own_front_and_its_qr_code_opens_the_printed_code(game_id, paper):
    wanted = order(game_id, sample(game_id), paper)
    result, found = printed(wanted), []
    for page in result.pages:
        assert_fit_to_print(page, paper, margin=4.5)
        assert_poker_cards(page)
    for front, place, back, other in leaves(result):
        assert_behind(front, place, back, other)
        links = [link for page, box in ((front, place), (back, other)) for link, at in page.codes if box.holds(at)]
        assert missing([CATALOG.open(link)[1].code for link in links], front.text_in(place)) == []
        found += links
    assert found == [chosen.link for chosen in wanted.selection.cards if chosen.link]
    assert missing([chosen.card.title for chosen in wanted.selection.cards], result.text) == []


def test_an_offset_moves_the_backs_alone_and_a_shuffled_decks_backs_are_alike():
    cards = [f"adversaries.{name}" for name in ("none", "england-0", "sweden-0")]
    result = printed(order("spirit-island", cards, "letter", offset_x=-1.5, offset_y="1.2"))
    backs = set()
    for front, place, back, other in leaves(result):
        assert_behind(front, place, back, other, right=-1.5, down=1.2)
        backs.add(back.text_in(other))
    assert [letters(text) for text in backs] == ["SpiritIslandAdversaries"]


def test_folded_cards_have_the_back_across_the_fold_and_low_ink_spares_it():
    plain, low = (printed(order("kingdom-rush", ["scenarios"], sides="fold", ink=ink)) for ink in ("colour", "low"))
    (page,) = low.pages
    assert_fit_to_print(page, "a4", margin=4.5)
    for pair, chosen in zip(page.cards(), cards_of("kingdom-rush", "scenarios"), strict=True):
        assert (pair.right - pair.left, pair.bottom - pair.top) == pytest.approx((88, 126), abs=0.3)
        front, back = page.text_in(replace(pair, bottom=pair.top + 63)), page.text_in(replace(pair, top=pair.top + 63))
        assert missing([chosen.title, "Pile 1"], front) + missing([chosen.title, "Hearts"], back) == []
    darkness = [sum(255 - grey for grey in each.pages[0].picture.tobytes()) for each in (low, plain)]
    assert darkness[0] < 0.6 * darkness[1]


@pytest.mark.parametrize(("sleeves", "width", "tall"), [("bare", 88, 71), ("sleeved", 92, 75)])
def test_a_divider_has_its_size_and_its_tab_is_named_on_both_sides(sleeves, width, tall):
    front, back = printed(order("kingdom-rush", ["dividers.wave-1"], "letter", sleeves)).pages
    ink = front.ink
    assert (ink.right - ink.left, ink.bottom - ink.top) == pytest.approx((width, tall), abs=0.5)
    tab = Box(ink.left, ink.top, ink.left + 0.44 * width, ink.top + 8)
    assert front.text_in(tab).strip() == "Wave 1"
    assert back.text_in(replace(tab, left=front.width - tab.right, right=front.width - tab.left)).strip() == "Wave 1"


def test_any_browser_gets_four_dividers_to_a_page_each_with_its_tab_behind_its_tab():
    names = ["dividers.wave-1", "dividers.wave-2", "dividers.towers", "dividers.heroes"]
    front, back = printed(order("kingdom-rush", names, "a4", "sleeved", margins="wide")).pages
    ink = front.ink
    assert (ink.right - ink.left, ink.bottom - ink.top) == pytest.approx((2 * 75, 2 * 92), abs=0.5)
    tab = Box(ink.left + 67, ink.top, ink.left + 75, ink.top + 0.44 * 92)
    behind = replace(tab, left=front.width - tab.right, right=front.width - tab.left)
    assert letters(front.text_in(tab)) == letters(back.text_in(behind)) == letters("Wave 1")


def test_the_test_sheet_puts_each_line_of_its_back_off_by_its_figure():
    front, back = printed(order("sylvion", ["alignment"], offset_x=2)).pages
    middle, top = front.width / 2, front.height / 2 - 88
    for half in (-4, 0, 3):
        x, y = middle + 9 * half, top + 118 + 8 * half
        across, down = Box(x - 3, top + 45, x + 3, top + 55), Box(middle - 5, y - 3, middle + 5, y + 3)
        assert back.dark_in(across).left - front.dark_in(across).left == pytest.approx(half / 2, abs=0.25)
        assert back.dark_in(down).top - front.dark_in(down).top == pytest.approx(half / 2, abs=0.25)
        figure = f"{half / 2:g}".replace("-", "−")
        assert back.text_in(Box(x - 4 + half / 2, top + 57, x + 4 + half / 2, top + 63)).strip() == figure


def test_a_kit_reports_each_page():
    seen = []
    pdf.render(order("runewars", ["factions"], margins="wide"), lambda done, total: seen.append((done, total)))
    assert seen == [(0, 2), (1, 2), (2, 2)]
