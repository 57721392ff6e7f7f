"""Several seats under one token: no secret leaves without a logged look, and the table is told what it should know."""

import json

import pytest

from tests.support.seated import SeatedTable

SECRET = "Hold three cities"
NAMES = ["Ann", "Bob", "Cy", "Dev", "Eve", "Flo", "Gus"]


class Shared(SeatedTable):
    def share(self, *seats, by="", **more):
        return self.post("seats", by, seats=list(seats), **more).json

    def look(self, seat, by, **more):
        return self.post(f"seats/{seat}/look", by, **more)

    def turn(self, seat, by):
        return self.look(seat, by).json["token"]

    def second_looks(self):
        return {key: seat["second_looks"] for key, seat in self.view()["seats"].items() if seat["second_looks"]}

    def announced(self, by=""):
        return [part.partition("</b>")[0] for part in self.page(by).split("data-announced><b>")[1:]]


@pytest.fixture
def table(app):
    """Uthuk is on their own phone. Daqan, who has written a note, shares one with Latari."""
    made = Shared(app, "uthuk")
    made.phone = made.share("daqan", "latari")["token"]
    made.do("note", made.turn("daqan", made.phone), about="objective", text=SECRET)
    return made


def seven(app, *phones):
    """Avalon, with these groups of players each on a phone. Gives the table and the phones' tokens."""
    table = Shared(app, game="avalon", choices={"players": 7}, players=NAMES)
    seats = [[f"player-{NAMES.index(name) + 1}" for name in group.split()] for group in phones]
    grants = (table.share(*each) if len(each) > 1 else table.post(f"seats/{each[0]}").json for each in seats)
    return table, *(grant["token"] for grant in grants)


def test_outside_a_turn_a_shared_phone_gets_what_the_key_does(table):
    assert table.view(table.phone) == table.view()
    assert SECRET not in "".join(table.page(table.phone, path) for path in ("", "/log", "/parts", "/seats"))
    order = {"id": "one", "action": "order", "order": 1, "version": table.view()["version"]}
    assert table.post("actions", table.phone, **order).status_code == 409


def test_no_page_of_a_players_own_phone_holds_their_secret(table):
    table.do("note", "uthuk", about="objective", text="My own plan")
    assert "My own plan" in str(table.view("uthuk"))
    assert "My own plan" not in "".join(table.page("uthuk", path) for path in ("", "/log", "/parts"))


def test_a_look_is_logged_and_its_token_ends_with_the_next(table):
    look = table.look("daqan", table.phone).json
    last = table.view()["log"][-1]
    assert (SECRET in str(look["view"]), last["action"], last["who"]) == (True, "look", "Daqan")
    assert table.seat_of(look["token"]) == "daqan"
    other = table.look("latari", table.phone).json
    assert (table.seat_of(look["token"]), SECRET in str(other)) == (None, False)


@pytest.mark.parametrize("by", ["", "uthuk"])
def test_only_its_own_phone_may_look_at_a_seat(table, by):
    version = table.view()["version"]
    assert (table.look("daqan", by).status_code, table.view()["version"]) == (409, version)


def test_a_look_sent_again_is_one_look_until_the_phone_moves_on(table):
    first, again = (table.look("latari", table.phone, id="same").json for _ in range(2))
    assert first == again
    table.turn("daqan", table.phone)
    assert [table.look(seat, table.phone, id="same").status_code for seat in ("latari", "daqan")] == [409, 409]


def test_one_look_for_each_choice_is_never_a_second(table):
    for order in (1, 2):
        for seat in ("daqan", "latari"):
            table.do("order", table.turn(seat, table.phone), order=order)
        table.do("order", "uthuk", order=order)
        table.do("reveal-orders", waiqar=order)
        table.do("next-season")
    assert (table.second_looks(), table.announced()) == ({}, [])


def peek_before_their_turn(table):
    table.turn("latari", table.phone)


def peek_and_bury_it(table):
    table.turn("latari", table.phone)
    for action in ("next-season", "undo") * 30:
        table.do(action)


def choose_already(table):
    table.do("order", table.turn("latari", table.phone), order=1)


@pytest.mark.parametrize("before", [peek_before_their_turn, peek_and_bury_it, choose_already])
def test_any_other_look_is_announced_on_every_phone(table, before):
    before(table)
    table.turn("latari", table.phone)
    assert table.second_looks() == {"latari": 1}
    assert [table.announced(by) for by in ("", "uthuk", table.phone)] == [["Second look: Latari."]] * 3


def test_on_a_players_own_phone_only_the_first_look_is_logged(table):
    version = table.view()["version"]
    for _ in range(3):
        table.turn("uthuk", "uthuk")
    assert (table.view()["version"], table.second_looks()) == (version + 1, {})


@pytest.mark.parametrize("action", ["next-season", "undo", "redo"])
def test_a_look_makes_no_tap_stale_and_is_not_what_undo_takes_back(table, action):
    for step in ("next-season", "next-season", "undo"):
        seen = table.do(step)
    for seat in ("daqan", "latari"):
        table.turn(seat, table.phone)
    done = table.post("actions", id="late", action=action, version=seen["version"])
    assert done.json["tracks"]["season"]["at"] == (0 if action == "undo" else 2)


def test_a_move_between_two_looks_still_makes_undo_stale(table):
    seen = table.do("next-season")
    table.turn("daqan", table.phone), table.do("next-season"), table.turn("latari", table.phone)
    assert table.post("actions", id="late", action="undo", version=seen["version"]).status_code == 409


def test_a_seat_undoes_its_own_secret_from_its_turn(table):
    token = table.turn("daqan", table.phone)
    pages = table.client.post(f"/t/{table.id}/seats/daqan/look", json={}, headers=table._auth(token)).json["pages"]
    assert [key["values"] for key in pages[-1]["keys"]] == [{"action": "undo"}]
    assert SECRET not in str(table.do("undo", table.turn("daqan", table.phone))["values"])


def test_a_taken_seat_is_never_just_added_and_a_refusal_takes_no_other(table):
    assert table.post("seats", table.phone, seats=["waiqar", "uthuk"]).status_code == 409
    assert table.post("seats", table.phone, seats=["uthuk"], words="otter otter otter otter").status_code == 422
    assert [table.post("seats", seats=seats).status_code for seats in ([], ["throne"])] == [409, 422]
    assert not table.view()["seats"]["waiqar"]["taken"]


def test_adding_a_seat_is_announced_and_makes_an_own_phone_a_shared_one(table):
    assert table.share("waiqar", by="uthuk") == {"token": "", "seats": ["uthuk", "waiqar"], "claim": ""}
    assert (table.seat_of("uthuk"), table.announced()) == ("", ["Waiqar joined the phone of Uthuk."])
    numbers = [seat["shared"] for seat in table.view()["seats"].values()]
    assert numbers[0] == numbers[1] != numbers[2] == numbers[3] != 0


def test_leaving_a_role_and_sitting_down_again_are_both_announced(app):
    table, ann = seven(app, "Ann")
    role = table.look("player-1", ann).json["view"]["hand"]
    table.post("seats/player-1/release", ann)
    assert "Ann left the private seat. Its cards stay with it" in table.announced()[0]
    table.post("seats/player-2")
    assert table.view(table.post("seats/player-1").json["token"])["hand"] == role
    assert table.announced() == ["Ann took a private seat. Another phone had it before."]


def test_recovery_words_move_a_seat_to_a_shared_phone_at_once(app):
    table, phone = seven(app, "Ann Bob")
    old = table.post("seats/player-7").json
    role = table.view(old["token"])["hand"]
    assert table.share("player-7", by=phone, words=old["words"])["seats"] == ["player-1", "player-2", "player-7"]
    assert (table.seat_of(old["token"]), table.look("player-7", phone).json["view"]["hand"]) == (None, role)
    assert "Gus joined the phone of Ann and Bob" in table.announced()[0]


@pytest.mark.parametrize(("approving", "moves"), [(2, False), (3, True)])
def test_of_seven_phones_three_must_approve(app, approving, moves):
    table, *phones = seven(app, *NAMES)
    token = table.ask_to_move("player-7")
    for phone in phones[:approving] * 2:
        assert table.answer("player-7", phone) == 200
    assert table.seat_of(token) is None
    table.let_time_run_out()
    assert (table.seat_of(token) == "player-7") == moves


def test_a_shared_phone_counts_as_one_however_many_seats_it_has(app):
    table, five, flo, _ = seven(app, "Ann Bob Cy Dev Eve", "Flo", "Gus")
    table.share("player-7", by=five, ask=True)
    table.let_time_run_out()
    assert table.look("player-7", five).status_code == 409
    table.answer("player-7", flo)
    assert table.look("player-7", five).status_code == 200


def test_two_dead_phones_of_seven_move_with_one_answer_from_each_approver(app):
    table, *phones = seven(app, *NAMES)
    assert table.share("player-6", "player-7", by=phones[0], ask=True)["claim"]
    for phone in phones[1:3]:
        table.answer("player-6", phone)
    table.let_time_run_out()
    assert [table.look(f"player-{n}", phones[0]).status_code for n in (1, 6, 7, 2)] == [200, 200, 200, 409]


@pytest.mark.parametrize("refuses", [False, True])
def test_the_only_phone_can_be_replaced_unless_it_refuses(app, refuses):
    table, old = seven(app, " ".join(NAMES))
    role = table.look("player-3", old).json["view"]["hand"]
    new = table.share(*table.view()["seats"], ask=True)["token"]
    assert table.look("player-3", new).status_code == 404
    if refuses:
        table.answer("player-5", old, approve=False)
    table.let_time_run_out()
    holder, other = (old, new) if refuses else (new, old)
    assert (table.look("player-3", holder).json["view"]["hand"], table.seat_of(other)) == (role, None)
    assert {seat["shared"] > 0 for seat in table.view()["seats"].values()} == {True}


def test_a_shared_phone_lets_a_seat_go_without_the_wait_but_not_without_the_others(table):
    token = table.ask_to_move("daqan")
    assert (table.answer("daqan", table.phone), table.seat_of(token)) == (200, None)
    table.answer("daqan", "uthuk")
    assert SECRET in json.dumps(table.view(token))
    assert (table.look("daqan", table.phone).status_code, table.seat_of(table.phone)) == (409, "")


@pytest.mark.parametrize("is_undone", [False, True])
def test_an_open_move_in_anothers_turn_does_not_hide_the_look(app, is_undone):
    table, phone = seven(app, " ".join(NAMES))
    table.do("next")
    table.do("choose", **{"player-1": True, "player-2": True})
    table.do("new-counter", table.turn("player-1", phone), name="Snacks")
    if is_undone:
        table.do("undo")
    table.turn("player-1", phone)
    assert table.second_looks() == {"player-1": 1}


def test_trading_names_is_announced_once_a_role_has_been_seen(app):
    """Otherwise the phone says "Pass to Bob", and shows him Ann's role."""
    table, phone = seven(app, " ".join(NAMES))

    def name(*first):
        table.client.post(f"/t/{table.id}/players", data={"player": [*first, *NAMES[2:]]}, headers=table._auth(phone))

    name("Anna", "Bob")
    assert table.announced() == []
    table.turn("player-1", phone)
    name("Bob", "Anna")
    (told,) = table.announced()
    assert told.startswith("Now playing: Bob, Anna, Cy")


def test_harmless_corrections_do_not_cover_a_look_at_anothers_role(app):
    table, phone = seven(app, "Ann")
    table.do("move", phone, pile="role--of--player-2", to="role--of--player-1", at=0, confirm=True)
    table.do("undo", phone)
    for value in (1, 0):
        table.do("set", phone, counter="rejections", value=value)
    table.do("mark", phone, marker="leader", **{"player-1": True})
    latest, earlier = table.announced()
    assert ("Corrected." in latest, "from Role of Bob" in earlier) == (True, True)


class Again:
    """Ann has her own phone, Bob and Cy share one, and the game is over."""

    def __init__(self, app):
        self.app, self.last = app, seven(app)[0]
        self.ann, self.pair = self.joined(), self.joined()
        self.ann.post(f"/t/{self.last.id}/seats/player-1")
        self.pair.post(f"/t/{self.last.id}/seats", data={"seat": ["player-2", "player-3"]})
        self.last.do("finish", winner="good")

    def joined(self):
        phone = self.app.test_client()
        phone.post(f"/api/v1/tables/{self.last.id}/cookie", headers=self.last._auth(""))
        return phone

    def tap(self, phone):
        self.page = phone.post(f"/t/{self.last.id}/again").location
        return self.view(phone)

    def view(self, phone):
        return phone.get(self.page.replace("/t/", "/api/v1/tables/")).json


def taken(view):
    return {key: bool(seat["shared"]) for key, seat in view["seats"].items() if seat["taken"]}


def test_play_again_gives_each_phone_the_seats_that_it_had(app):
    again = Again(app)
    assert taken(again.tap(again.joined())) == {}
    assert again.tap(again.ann)["seat"] == again.tap(again.ann)["seat"] == "player-1"
    view = again.tap(again.pair)
    assert (taken(view), view["hand"]) == ({"player-1": False, "player-2": True, "player-3": True}, [])
    assert again.pair.post(f"{again.page}/seats/player-3/look", json={}).status_code == 200


def test_recovery_words_last_into_the_next_game(app):
    table = seven(app)[0]
    grant = table.post("seats/player-1").json
    table.do("finish", winner="good")
    page = table.client.post(f"/t/{table.id}/again", headers=table._auth(grant["token"])).location
    made = table.core.tables.get(page.removeprefix("/t/"))
    table.id, table.key = made.id, made.key
    assert table.post("seats/player-1", words=grant["words"]).status_code == 201


@pytest.mark.parametrize("change", ["renamed", "taken", "left", "elsewhere"])
def test_play_again_leaves_alone_a_seat_that_the_players_have_changed(app, change):
    again = Again(app)
    again.tap(other := again.joined())
    if change == "renamed":
        other.post(f"{again.page}/players", data={"player": NAMES[::-1]})
    elif change == "elsewhere":
        key = again.last.core.tables.get(new := again.page.removeprefix("/t/")).key
        again.ann.post(f"/api/v1/tables/{new}/cookie", headers={"Authorization": f"Bearer {key}"})
        again.ann.post(f"{again.page}/seats/player-5")
    else:
        other.post(f"{again.page}/seats/player-1")
    if change == "left":
        other.post(f"{again.page}/seats/player-1/release")
    assert again.tap(again.ann)["seat"] == ("player-5" if change == "elsewhere" else "")
