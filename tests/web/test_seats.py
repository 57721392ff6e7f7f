import pytest

SECRET = "Hold three cities"


@pytest.fixture
def table(server):
    made = server.table("runewars", players=3)
    made.seats = list(made.view()["seats"])
    made.grants = [made.sit(seat).json() for seat in made.seats]
    return made


def answer(table, grant, by, approve=True):
    path = f"{table.api}/seats/{grant['seat']}/approvals"
    return table.server.http.post(path, json={"claim": grant["claim"], "approve": approve}, headers=table.auth(by))


def seat_of(table, grant):
    return table.view(grant["token"]).get("seat")


def test_a_token_opens_its_seat_and_the_key_none(table):
    assert [seat_of(table, grant) for grant in table.grants] == table.seats
    assert table.view()["seat"] == ""
    assert table.sit(table.seats[0]).status_code == 409
    assert table.sit("throne").status_code == 422


def test_recovery_words_move_a_seat_and_end_the_old_token_and_its_stream(table):
    old = table.grants[0]
    assert table.sit(old["seat"], words=table.grants[1]["words"]).status_code == 422
    with table.stream(old["token"]) as events:
        assert next(events)[1]["seat"] == old["seat"]
        new = table.sit(old["seat"], words=old["words"].upper().replace(" ", ", ")).json()
        assert list(events) == []
    assert (seat_of(table, new), seat_of(table, old)) == (old["seat"], None)
    assert "moved to another phone" in table.view()["log"][-1]["text"]
    assert old["words"] not in str(table.view())


def test_a_later_claim_takes_no_approval_from_an_earlier_one(table):
    old, second, third = table.grants
    first = table.sit(old["seat"], ask=True).json()
    answer(table, first, second["token"])
    later = table.sit(old["seat"], ask=True).json()
    assert table.view()["seats"][old["seat"]]["approvals"] == []
    answer(table, later, third["token"])
    answer(table, later, old["token"], approve=False)
    assert answer(table, later, second["token"]).status_code == 409
    assert [seat_of(table, each) for each in (first, later, old)] == [None, None, old["seat"]]


def post(table, seat, step, token=None, **body):
    return table.server.http.post(f"{table.api}/seats/{seat}/{step}", json=body, headers=table.auth(token))


def page(table, token=None, path=""):
    return " ".join(table.server.http.get(f"/t/{table.id}{path}", headers=table.auth(token)).text.split())


def turn(table, token):
    """What the seat's own phone is sent when its player looks."""
    return table.server.http.post(f"/t/{table.id}/seats/daqan/look", json={}, headers=table.auth(token)).text


def seated(server, *seats):
    table = server.table("runewars", factions=["daqan", "latari", "uthuk"])
    return table, *(table.sit(seat).json()["token"] for seat in seats)


def test_only_the_asker_cancels_a_request(table):
    old, second, _ = table.grants
    new = table.sit(old["seat"], ask=True).json()
    assert post(table, old["seat"], "withdrawal").status_code == 409
    done = table.server.http.post(
        f"{table.api}/seats/{old['seat']}/withdrawal", json={"token": new["token"]}, headers=table.auth()
    )
    assert done.json()["seats"][old["seat"]]["claim"] == ""
    assert answer(table, new, second["token"]).status_code == 409


def test_a_refusal_stays_on_the_askers_screen_while_play_goes_on(table):
    new = table.sit(table.seats[0], ask=True).json()
    answer(table, new, table.grants[1]["token"], approve=False)
    table.do("next-season")
    for path in ("", f"/seats/{table.seats[0]}"):
        assert f'The request marked <b translate="no">{new["claim"]}</b>' in page(table, path=path)


@pytest.mark.parametrize("last", ["seal", "undo", "take back"])
def test_the_next_to_sit_can_read_nothing_of_the_last(server, last):
    table, daqan = seated(server, "daqan")
    line = table.do("next-season")["version"]
    table.do("note", daqan, about="objective", text=SECRET)
    table.do("order", daqan, order=7)
    assert SECRET in turn(table, daqan) and "You chose" in turn(table, daqan)
    if last == "undo":
        table.do("undo", daqan)
    elif last == "take back":
        table.do("take-back", entry=line, confirm=True)
    left = post(table, "daqan", "release", daqan)
    assert (left.status_code, SECRET in left.text, table.view(daqan).get("seat")) == (200, False, None)
    successor = table.sit("daqan").json()["token"]
    for action in ("redo", "undo", "undo", "redo", "redo"):
        table.send(action, successor)
        view = table.view(successor)
        seen = str(view) + turn(table, successor) + page(table, successor, "/log")
        assert (SECRET in seen, "You chose" in seen, view["values"]["order-daqan"]["value"]) == (False, False, None)
    table.do("note", successor, about="objective", text="My own")
    assert "My own" in turn(table, successor)


def test_new_words_end_the_old_and_only_the_seat_gets_them(table):
    old, second, _ = table.grants
    assert [post(table, old["seat"], "words", by).status_code for by in (None, second["token"])] == [409, 409]
    words = post(table, old["seat"], "words", old["token"]).json()["words"]
    assert (seat_of(table, old), words in str(table.view())) == (old["seat"], False)
    assert [table.sit(old["seat"], words=each).status_code for each in (old["words"], words)] == [422, 201]
