"""A shipped game's names and texts are translated. A player's own never are, and their places stay numbers."""

import pytest

from companion.catalog import builtin, own, starts
from companion.catalog.catalog import Catalog
from companion.engine.messages import english
from tests.content.examples import catalog_with
from tests.support.sitting import CATALOG, Sitting
from tests.support.wording import english_in, messages_of, pseudo

HEAD = 'format = 1\nkind = "game"\nname = "Test"\nplayers = [2, 3]\n'


def _read(setup):
    """All that a setup says, less its ids."""
    steps = [text for step in setup.steps for text in (step.title, step.text, step.check, *step.items)]
    rules = [text for rule in setup.rules for text in (rule.title, rule.text, rule.check)]
    phases = [text for phase in setup.phases for text in (phase.name, phase.text)]
    slots = [text for pile in setup.piles for slot in pile.slots for text in (slot.name, slot.text)]
    names = [each.name for each in (*setup.components, *setup.piles, *setup.tallies)]
    labels = [each.label for each in (*setup.headlines, *setup.tags)]
    return [
        setup.title,
        setup.subtitle,
        *setup.win,
        *setup.lose,
        *setup.notes,
        *steps,
        *rules,
        *phases,
        *slots,
        *names,
        *labels,
    ]


@pytest.mark.parametrize("game_id", starts.games())
def test_every_setup_of_a_shipped_game_is_translated(game_id):
    game = CATALOG.game(game_id)
    texts = [game.blurb, *(text for option in game.options for text in (option.label, option.help))]
    locks = {"players": max(4, min(game.seatings))}
    texts += [text for seed in range(30) for text in _read(game.roll(locks, {}, str(seed)))]
    assert {word for text in texts for word in english_in(pseudo().render(text))} == set()


def test_a_copy_of_a_shipped_game_is_its_players_own_words():
    content, catalog = catalog_with(builtin.source("pandemic"))
    table = Sitting(content.id, catalog=catalog)
    assert pseudo().render(table.setup.title) == "Pandemic"
    assert pseudo().render(table.setup.steps[1].text).endswith("Deal 4 to each player.")
    assert pseudo().render(table.screen().primary.label) == "Infect nine cities"


def test_a_players_text_is_not_looked_up_even_where_the_app_says_the_same():
    text = 'win = "Player {number}"\nlose = "Which pile?"\nfigures = [{ name = "number", value = 1 }]'
    content, catalog = catalog_with(HEAD + text)
    setup = catalog.setup(content.id, {})
    assert [pseudo().render(each) for each in (*setup.win, *setup.lose)] == ["Player 1", "Which pile?"]


def test_the_numbers_in_a_players_text_are_values():
    figures = (
        'figures = [{ name = "+1 cards", value = { players = { 2 = 5, 3 = 7 } } }, { name = "-1 cards", value = 9 }]'
    )
    content, catalog = catalog_with(f'{HEAD}win = "{{+1 cards}} and {{-1 cards}} for {{players}}."\n{figures}')
    [two], [three] = (catalog.setup(content.id, {"players": count}).win for count in (2, 3))
    assert two.template == three.template
    assert [[value for _, value in text.values] for text in (two, three)] == [[5, 9, 2], [7, 9, 3]]
    assert list(messages_of(two)) == [two]


def test_braces_that_name_nothing_are_shown_as_written():
    """Only a stored file can have them."""
    content = own.understand(HEAD + 'win = "{2} {{players}} {1:+} {} } {"', stored=True)
    [text] = Catalog({content.id: content}.get).setup(content.id, {}).win
    assert english(text) == pseudo().render(text) == "{2} {2} {1:+} {} } {"


def test_a_players_word_for_a_round_stands_in_translated_sentences():
    content, catalog = catalog_with(HEAD + 'round_name = "Day"\nrounds = 3\nphases = [{ name = "Dawn" }]')
    label = Sitting(content.id, catalog=catalog).screen().primary.label
    assert (english(label), english_in(pseudo().render(label))) == ("Start day 1", ["day"])


def test_an_effect_finds_its_card_by_id_and_not_by_what_it_is_called():
    table = Sitting("aeons-end")
    table.do("new-pile", name="Spare", faces="Nemesis")
    table.do("draw", pile="extra-1")
    table.do("move", pile="extra-1-drawn", to="turn-order--discards")
    assert table.do("press", button="nemesis-cards-back").piles["turn-order--discards"].count == 1
