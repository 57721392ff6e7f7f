"""What a game's file may say, what it is told when it can't, and how the cost of reading it grows."""

import sys
import tracemalloc
from collections import Counter

import pytest
import tomli_w

from companion.catalog import own
from companion.catalog.catalog import Catalog
from companion.engine.errors import Invalid
from companion.engine.game import Content
from companion.engine.messages import english
from companion.engine.text.ids import ids_of
from tests.content.examples import EXAMPLES, catalog_with, changed
from tests.support.sitting import Sitting
from tests.support.wording import values_of

HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [1]\n'
DECK = '[[piles]]\nname = "Deck"\ncards = ["Ash", "Elm"]\n'


def sit(text, mode="dealt", **choices):
    content, catalog = catalog_with(HEAD + text)
    return Sitting(content.id, choices, mode, catalog=catalog)


def test_a_deck_of_52_has_52_cards():
    names = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "♠♥♦♣"]
    table = sit(f'[[piles]]\nname = "Deck"\ncards = {names}', "tracked")
    assert Counter(each.name for each in table.view().piles["deck"].unseen) == Counter(names)
    assert table.do("draw", pile="deck", card="A♥").piles["deck--drawn"].cards[0].id == "deck--a-hearts"
    with pytest.raises(Invalid):
        table.do("draw", pile="deck", card="A♥")


@pytest.mark.parametrize(
    "names",
    [
        ("+1", "-1", "1", "plus 1"),
        ("♠", "♥", "★"),
        ("1.5", "1,5", "1/5"),
        ("Run", "Run!", "Run?"),
        ("कि", "का"),
        ("A", "A+"),
    ],
)
def test_names_that_a_reader_tells_apart_stay_apart(names):
    assert len(set(ids_of(names).values())) == len(names)
    lists = {
        "options": [{"name": "Pick one", "values": [{"name": name, "life": 1} for name in names]}],
        "counters": [{"name": name} for name in names],
        "phases": [{"name": name} for name in names],
        "piles": [{"name": name, "cards": ["x"]} for name in names],
        "buttons": [{"name": name, "effects": [{"do": "draw", "pile": name}]} for name in names],
    }
    table = sit(tomli_w.dumps(lists), pick_one=names[1])
    assert values_of(table.setup.subtitle, "value")[-1] == names[1]
    assert len(table.setup.figures) == len({phase.id for phase in table.setup.phases}) == len(names)
    view = table.do("press", button=names[1])
    assert [values_of(pile.name, "pile") for pile in view.piles.values() if pile.cards] == [[names[1]]]
    assert [key.endswith("--drawn") for key, pile in view.piles.items() if pile.cards] == [True]


def test_a_card_with_another_sign_is_not_taken_for_the_one_that_is_left():
    table = sit('[[piles]]\nname = "Deck"\ncards = ["+1", "-1", "0"]', "tracked")
    table.do("draw", pile="deck", card="−1")
    with pytest.raises(Invalid):
        table.do("draw", pile="deck", card="-1")


def test_spellings_of_one_name_are_one_card_and_ids_keep_their_form():
    table = sit('[[piles]]\nname = "Deck"\ncards = ["Clear sky", "clear-SKY", "+2 Gold!"]')
    assert {each.id: each.count for each in table.view().piles["deck"].unseen} == {
        "deck--2-gold": 1,
        "deck--clear-sky": 2,
    }


def test_a_scenarios_cards_and_towers_stay_apart():
    text = changed("scenario", '"Green 1", "Yellow 2"', '"Special +1", "Special -1"')
    content, catalog = catalog_with(text.replace("[towers]", '[towers]\n4 = ["Mage", "Mage+"]'))
    table = Sitting("kingdom-rush", {"scenario": content.id, "players": 4}, catalog=catalog)
    assert [side.name for side in table.view().piles["spawn-1"].sides[:2]] == ["+1", "-1"]
    assert table.setup.figures["towers"] == {"Mage": 1, "Mage+": 1}


def button(*effects):
    return f'{DECK}[[buttons]]\nname = "Go"\neffects = [{", ".join(effects)}]'


@pytest.mark.parametrize(
    ("text", "field", "said"),
    [
        (button('{ do = "drew" }'), "buttons[1].effects[1].do", "Did you mean “draw”"),
        (button('{ do = "draw" }'), "buttons[1].effects[1].pile", "draw needs it"),
        (button('{ do = "draw", pile = "Deck", to = "top" }'), "buttons[1].effects[1].to", "takes only"),
        (button('{ do = "draw", pile = "Deck", count = "Rate" }'), "buttons[1].effects[1].count", "a track or a pile"),
        (button('{ do = "remove", pile = "Deck", card = "Oak" }'), "buttons[1].effects[1].card", "not a card"),
        (DECK + 'if_short = [{ do = "remove", pile = "Deck" }]', "piles[1].if_short[1]", "only a button or a phase"),
        (DECK + "split = 2", "piles[1].into_each", "go together"),
        (DECK + 'split = 2\ninto_each = ["Ash"]', "piles[1].into_each[1]", "Rename one"),
        (DECK + "bag = true\nremove = 1", "piles[1].remove", "a bag has no order"),
        (DECK + 'layers = [{ pool = ["Oak"] }]', "piles[1].layers[1].pick", "how many"),
        ('[[piles]]\nname = "Deck"\ncards = []', "piles[1].cards", "at least one card"),
        ('[[steps]]\ntitle = "Take {Gold}"', "steps[1].title", "in braces is not"),
        ('options = [{ name = "Foe", values = [{ name = "A", life = 1 }, "B"] }]', "options[1].values[2]", "“life”"),
        ('figures = [{ name = "Life", value = "foe.life" }]', "figures[1].value", "not an attribute"),
    ],
)
def test_a_fault_has_its_field(text, field, said):
    with pytest.raises(Invalid, match=said) as refused:
        own.understand(HEAD + text)
    assert refused.value.field == field


def test_braces_in_a_title_are_filled_in():
    assert english(sit('[[steps]]\ntitle = "Seat {players}"').setup.steps[0].title) == "Seat 1"


def test_a_pile_of_only_commas_is_refused():
    with pytest.raises(Invalid, match="at least one card"):
        sit(DECK).do("new-pile", name="Pile", faces=", ,")


def test_a_list_of_the_wrong_length_says_which_is_right():
    with pytest.raises(Invalid, match="exactly 3 entries, not 4"):
        own.understand(changed("adversary", "[4, 4, 4]", "[4, 4, 3, 2]"))


def test_an_adversary_may_have_a_long_rule_and_no_level_0():
    text = changed("adversary", "[[levels]]\nlevel = 0\ndifficulty = 1\nfear_cards = [3, 3, 3]\n", "")
    content, catalog = catalog_with(text.replace("deal +1 Damage.", "x" * 456))
    assert own.understand(own.written(content)) == content
    figures = [catalog.setup("spirit-island", {"adversary": content.id, "level": n}).figures for n in (0, 2)]
    assert [(each["difficulty"], each["fear_deck"]) for each in figures] == [(0, [3, 3, 3]), (4, [4, 4, 3])]


def _swollen():
    values = [f"{n:02}{'x' * 78}" for n in range(12)]
    cards = [{"name": str(n), "text": "{p}" * 7} for n in range(400)]
    picks = [{"name": "p", "values": values, "count": 12}]
    return {
        "format": 1,
        "kind": "game",
        "name": "T",
        "players": [1],
        "picks": picks,
        "piles": [{"name": "D", "cards": cards}],
    }


def test_filled_in_text_has_a_limit_and_a_file_stored_before_it_still_opens():
    content = Content("own-" + "0" * 16, "game", _swollen())
    with pytest.raises(Invalid, match="limit of 1,000,000 characters"):
        own.understand(own.written(content))
    table = Sitting(content.id, catalog=Catalog({content.id: content}.get))
    assert sum(len(face.text) for face in table.table.parts.faces.values()) <= 400 * 600


def _large(cards):
    effect = 'effects = [{ do = "remove", pile = "Deck", card = "C 1" }]'
    listed = ",\n".join(f'{{ name = "C {n}", text = "{{players}}", {effect} }}' for n in range(cards))
    return f'{HEAD}[[piles]]\nname = "Deck"\nsplit = 20\ninto_each = ["X"]\nwithin = 20\ncards = [{listed}]'


def _cost(text):
    """Calls made, which unlike time don't vary, and the most memory held, to read, set up and play a file."""
    calls = Counter()
    tracemalloc.start()
    sys.setprofile(lambda frame, event, arg: calls.update((event,)))
    try:
        content, catalog = catalog_with(text)
        table = Sitting(content.id, catalog=catalog)
        table.do("draw", pile="deck")
        table.screen()
        return calls.total(), tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


def test_work_and_memory_grow_in_line_with_a_files_size():
    _cost(EXAMPLES["game"].replace("Night deck", "Deck"))
    small, large = _cost(_large(25)), _cost(_large(200))
    assert all(more < 10 * less for less, more in zip(small, large, strict=True)), (small, large)
