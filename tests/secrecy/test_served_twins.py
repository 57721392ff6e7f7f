"""Twin tables in whole apps: every answer, page, stream, printable and export, and what the databases hold."""

import os
from dataclasses import replace

import pytest
import tomli_w

from companion.engine.rules import play
from companion.store import database
from companion.web.rendering.frames import Frames
from tests.games.avalon.playing import Avalon
from tests.games.declarative import generated_seats
from tests.secrecy.games import avalon, generated
from tests.secrecy.served import served
from tests.secrecy.twin_play import World
from tests.support.twins import Leak, compare

GAMES = int(os.environ.get("TWIN_GAMES", "0"))


def sent_to(viewer, world, folder, text):
    with served(folder, world, text) as table:
        table.watch(viewer)
        answers = [(move[0], table.do(*move)) for move in world.moves]
        refusals = [table.act(viewer, action, {}) for action in ("peek", "move", "take-back", "finish", "vote", "pick")]
        told = [text for seat, text in answers if seat == viewer] + [each.text for each in refusals]
        return table.everything_for(viewer) | {"answers": "\n".join(told)}


def compare_served(twins, folder, text="", most=99):
    """For each viewer, the two tables that it took longest to tell apart."""
    latest = {viewer: pair for viewer, *pair in twins.pairs}
    for viewer in sorted(latest)[:most]:
        ours, theirs = (
            sent_to(viewer, world, folder / f"{viewer} {n}", text) for n, world in enumerate(latest[viewer])
        )
        for name in ours:
            compare(f"{name}, for {viewer or 'the shared screen'},", ours[name], theirs[name])
    return set(latest)


@pytest.mark.parametrize("seed", range(GAMES // 10 or 1))
def test_avalon(witness, tmp_path, seed):
    twins = avalon(witness, seed, 60 if GAMES else 12)
    assert compare_served(twins, tmp_path, most=99 if GAMES else 2) == set(twins.main.viewers)


@pytest.mark.parametrize("seed", range(GAMES // 10 or 1))
def test_a_generated_game(witness, tmp_path, seed):
    twins, text = generated(witness, seed, 40 if GAMES else 10), tomli_w.dumps(generated_seats.data_of(seed))
    assert compare_served(twins, tmp_path, text, 99 if GAMES else 2)


def test_the_twins_find_a_page_that_leaks(monkeypatch, witness, tmp_path):
    page = Frames.page

    def leaking(frames, stored, *seats):
        frame = page(frames, stored, *seats)
        return replace(
            frame, head={**frame.head, "faces": [p.cards[0].face for p in stored.table.parts.piles.values()]}
        )

    monkeypatch.setattr(Frames, "page", leaking)
    with pytest.raises(Leak):
        compare_served(avalon(witness, 0, 0), tmp_path, most=1)


def quest_stored(folder, failing):
    """Both Evil players go on the first quest, and one of them fails it."""
    game = Avalon()
    with served(folder, World(game, [])) as table:
        table.do("", "next", {})
        table.do("", "choose", dict.fromkeys(game.evil, True))
        for seat in game.seats:
            table.do(seat, "vote", {"answer": "approve"})
        table.do("", "next", {})
        table.do("", "next", {})
        for seat in game.evil:
            table.do(seat, "vote", {"answer": "fail" if seat == game.evil[failing] else "success"})
        stored = [table.database(), {path.name: path.read_bytes() for path in folder.glob("*.sqlite3*")}]
        table.do("", "next", {})
        assert table.stored.table.parts.counters["failures"].value == 1
        return [*stored, table.database()]


def half_counts_in(files):
    return [name for name, data in files.items() if b'{"fail":1}' in data or b'{"success":1}' in data]


def test_nothing_stored_says_who_played_which_card(tmp_path):
    (sealed, files, opened), (sealed_too, _, opened_too) = (quest_stored(tmp_path / str(n), n) for n in (0, 1))
    assert (sealed, opened) == (sealed_too, opened_too)
    assert any(b'{"fail":1,"success":1}' in data for data in files.values())
    assert half_counts_in(files) == []


def test_the_databases_would_show_an_argument_that_was_kept(monkeypatch, tmp_path):
    act = play.act

    def keeping(rules, table, request, fetch):
        table, entry = act(rules, table, request, fetch)
        return table, replace(entry, given=request.args)

    monkeypatch.setattr(play, "act", keeping)
    monkeypatch.setattr(database.Database, "_empty_log", lambda self: None)
    (_, files, opened), (_, _, opened_too) = (quest_stored(tmp_path / str(n), n) for n in (0, 1))
    assert opened != opened_too
    assert half_counts_in(files)
