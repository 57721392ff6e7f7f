"""Avalon for seven: on seven phones, and on three of which one dies. The static site's tests have it on one."""

from playwright.sync_api import expect

from tests.support.audit import faults_of
from tests.support.avalon_on_phones import PLAYERS, Game, interrupted
from tests.support.browser import INSECURE_HOST
from tests.support.server import Server
from tests.support.turns import Turn

SMALL = {"viewport": {"width": 375, "height": 660}}


def table_for_seven(server):
    return server.table_for(server.code("avalon", players=7), players=PLAYERS)


def test_seven_phones_play_to_the_assassination(phone, server):
    table = table_for_seven(server)
    game = Game({name: phone(host=INSECURE_HOST, **SMALL).join(table) for name in PLAYERS})
    for name, own in game.phones.items():
        assert own.tap("Take a seat").tap(f"Sit as {name}").tap("Go to the table").live().taps == 3
    game.read_roles()
    interrupted(game, "Cy")
    for number in range(3):
        game.round(number, evil_wins=False)
    game.keeps_no_secret()
    assert [seat["second_looks"] for seat in table.view()["seats"].values()] == [0] * 7
    assassin = game.phones[game.who("Assassin")[0]]
    assassin.sees("Assassin").primary().tap("Choose a player").tap(game.who("Loyal Servant of Arthur")[0]).tap("Go on")
    game.end("Good")
    assert [own.errors for own in game.phones.values()] == [[]] * 7


def share(phone, names):
    phone.tap("Take a seat").tap("Some share this phone")
    for name in names:
        phone.page.get_by_role("checkbox", name=name).check()
    return phone.tap("Share this phone").live()


def test_two_shared_phones_play_on_when_a_third_dies_in_a_vote(phone, tmp_path):
    with Server(tmp_path, "--limit", "refusal_seconds=1") as server:
        table = table_for_seven(server)
        left, right, own = (phone(server, **SMALL).join(table) for _ in range(3))
        share(left, PLAYERS[:3]), share(right, PLAYERS[3:6]), own.sit("Gus")
        game = Game(dict(zip(PLAYERS, [left] * 3 + [right] * 3 + [own], strict=True)))
        game.read_roles()
        looks = interrupted(game, "Bob")
        for each in (left, right, own):
            expect(each.page.locator("#now [data-announced]")).to_have_text("Second look: Bob.")
        assert table.view()["seats"]["player-2"]["second_looks"] == looks

        team = [game.evil[0], next(name for name in PLAYERS if name not in game.evil)]
        game.propose(team)
        game.seal(dict.fromkeys(PLAYERS[:6], "Approve"))
        own.page.close()
        right.tap("Seats").tap("Phone lost?: Gus").tap("Ask the other seats").live()
        left.tap("Answer the request").tap("Approve: Gus").live()
        for each in (left, right):
            each.sees("Gus moved to a shared phone")
        game.phones["Gus"] = right
        turn = game.turn("Gus")
        assert game.role("Gus") in turn.read()
        turn.choose("Approve")
        game.quest(team, game.evil)
        for number in (1, 2):
            game.round(number, evil_wins=True)
        game.keeps_no_secret()
        game.end("Evil")
        assert left.errors == right.errors == []


def test_every_screen_of_a_turn_for_ten_fits_stays_still_and_passes_axe(phone, server):
    names = [*PLAYERS, "Maximiliana", "Ivo", "Jo"]
    table = server.table_for(server.code("avalon", players=10, percival=True, morgana=True), players=names)
    player = phone(**SMALL).join(table).tap("Take a seat").tap("Everyone shares this phone").live()
    page, faults = player.page, []

    def audit():
        assert page.evaluate("(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight)(turn.firstChild)")
        faults.extend(faults_of(player))
        page.set_viewport_size(SMALL["viewport"])

    def places():
        return [page.locator(each).bounding_box() for each in ("#topics", "#pane", "#hold", "#confirm")]

    player.tap("Secrets", exact=True), audit()
    player.tap("Maximiliana"), audit()
    turn = Turn(player).take("Maximiliana")
    before = places()
    with turn.held():
        assert places() == before
        assert page.evaluate("secret.scrollHeight <= secret.clientHeight")
    page.locator("#keep-open").press("Enter")
    audit()
    faults += faults_of(turn.close().phone.tap("Seats")) + faults_of(player.tap("Add players to this phone"))
    assert faults + player.errors == []
