"""Games show no untranslated word on a screen, in a question or refusal, or in the log.

The pseudo-language shows that every word is a Message, and each shipped language that its catalog has them all.
"""

from functools import lru_cache

import pytest

from companion import languages
from companion.engine.rules.arguments import Ask
from companion.store.tables import Stored
from companion.web.rendering.frames import Frames
from tests.support.random_play import attempt, carry_out, next_move, playing, seats_of, start
from tests.support.sitting import TABLE_GAMES
from tests.support.variants import every_variant, whole_game
from tests.support.wording import english_in, gaps_in_catalogs, noting_messages, pseudo, read_on

VARIANTS = {name: each for name, each in every_variant().items() if each[0] != "own"}
TYPED = ("text", "Sat")
"""What the tests' own players write."""
read_part = lru_cache(500)(read_on)
"""Most parts of a frame are as they were in the last one."""


@pytest.fixture
def frames(app):
    with app.test_request_context(), languages.speaking(pseudo()):
        yield Frames(playing, app.jinja_env, "")


def own_words(game):
    names = (each for value in game.setup.choices.values() if isinstance(value, list) for each in value)
    taught = (text for topic in game.table.lessons.values() for each in topic.values() for text in each.values())
    return [*TYPED, *map(str, taught), *(name for name in names if isinstance(name, str) and name.istitle())]


def shown_to(frames, game, seat):
    stored = Stored("id", "key", game.table, tuple(entry.line for entry in game.entries[-50:]))
    frame = frames.page(stored, seat)
    lines = [languages.render(text) for line in game.view(seat).log[-1:] for text in (line.who, line.text)]
    for page in frames.secrets(stored, seat) if seat else ():
        labels = (page["title"], page["question"], *(key["label"] for key in page["keys"]))
        lines += (*read_on(page["html"]), *map(languages.render, labels))
    return {*lines, *(text for part in frame.parts.values() for text in read_part(part))}


def left_in_english(frames, game, seat):
    own = own_words(game)
    # Setting aside the players' own words is slow, and few texts have any.
    return {text for text in shown_to(frames, game, seat) if english_in(text) and english_in(text, own)}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_whole_game_to_its_result(frames, name):
    game_id, variant = VARIANTS[name]
    left = set()
    with noting_messages() as said:
        for game in whole_game(game_id, variant):
            left |= left_in_english(frames, game, variant.seat)
        assert carry_out(game, "", "finish", {}, start(game_id, 0)[1])[1] is None
        left |= left_in_english(frames, game, variant.seat)
    assert game.table.version > 5
    assert left == set()
    assert len(said) > 30
    assert gaps_in_catalogs(said) == set()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", TABLE_GAMES)
def test_random_play_with_its_questions_and_refusals(frames, name, seed):
    game, dice = start(name, seed)
    left = set()

    def heard(game, seat, action, args):
        refusal = attempt(game, seat, action, args)
        if isinstance(refusal, Ask):
            left.update(text for text in read_on(frames.question(refusal)) if english_in(text, own_words(game)))
        # Any other is about an argument that no page would send, and names it by its id.
        elif refusal and refusal.status == 409 and english_in(said := languages.render(refusal.plain), own_words(game)):
            left.add(said)
        return refusal

    for _ in range(60):
        seat = dice.choice(seats_of(game))
        carry_out(game, seat, *next_move(game, dice, seat), dice, heard)
        left |= left_in_english(frames, game, seat)
    assert left == set()
