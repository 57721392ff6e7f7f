"""Private seats: sealed Orders and bids, the ledger, and what undo may not do."""

from dataclasses import replace

import pytest

from companion.engine.errors import Invalid, NotNow
from companion.engine.messages import english
from companion.engine.rules import play
from companion.engine.rules.arguments import Ask
from companion.engine.views.screen import Paragraph, Rows
from companion.games.runewars.table.slots import LEDGER, NOTES, ORDER, ORDERS
from tests.games.runewars.seated import THREE, alerts, block, button, laid_out, said, seated
from tests.support.wording import values_of


def note_token(table, seat, area, rune):
    return table.do("ledger", seat, change="add", area=area, rune=rune)


def ledger(table, seat):
    return {row.value: row.label for rows in block(table, "ledger", Rows, seat) for row in rows.rows}


def test_orders_stay_sealed_until_every_seat_has_chosen():
    table = seated(*THREE)
    seen = table.view().version
    table.do("order", "daqan", seen, order=6)
    table.do("order", "uthuk", seen, order=2)
    assert [ORDER.each("daqan").of(table.view(seat)) for seat in ("", "uthuk", "daqan")] == [None, None, 6]
    assert (english(table.screen().primary.label), table.screen().primary.off) == ("Waiting for Latari", True)
    with pytest.raises(NotNow, match="Latari"):
        table.do("reveal-orders", latari=1)
    table.do("order", "latari", seen, order=8)
    table.do("order", "latari", seen, order=3)
    view = table.press(table.screen().primary)
    assert said(view) == "Orders: Uthuk 2 Mobilize, Latari 3 Conquer, Daqan 6 Rally Support."
    with pytest.raises(NotNow):
        table.do("order", "latari", order=1)
    table.do("next-season")
    with pytest.raises(Invalid):
        table.do("order", "latari", order=3)
    assert '"4 Harvest ★"' in table.shown("latari") and '"2 Mobilize"' in table.shown("latari")


def test_players_with_no_seat_are_asked_at_the_reveal():
    table = seated("latari")
    table.do("order", "latari", order=5)
    with pytest.raises(Ask) as question:
        table.do("reveal-orders")
    assert [field.name for field in question.value.fields] == ["daqan", "uthuk"]
    with pytest.raises(Invalid):
        table.do("reveal-orders", daqan=1, uthuk=2, latari=3)
    assert ORDERS.at(table.do("reveal-orders", daqan=1, uthuk=7), 0) == {"daqan": 1, "latari": 5, "uthuk": 7}


def test_named_players_are_awaited_asked_and_logged_by_name():
    table = seated("daqan", "latari")
    table.table = replace(table.table, players=("Ann", "", "Cy"))
    assert english(table.screen().primary.label) == "Waiting for Ann and Latari"
    table.do("order", "daqan", order=5)
    table.do("order", "latari", order=6)
    with pytest.raises(Ask) as question:
        table.do("reveal-orders")
    assert values_of(question.value.fields[0].label, "faction") == ["Cy"]
    assert said(table.do("reveal-orders", uthuk=1)) == "Orders: Cy 1 Strategize, Ann 5 Recruit, Latari 6 Rally Support."


def test_nobody_waits_for_an_eliminated_player_or_sees_what_they_sealed():
    table = seated(*THREE)
    table.do("order", "uthuk", order=7)
    table.do("eliminate", faction="uthuk")
    with pytest.raises(NotNow, match="out of the game"):
        table.do("bid", "uthuk", influence=1)
    for season in (0, 1):
        table.do("order", "daqan", order=season + 1)
        table.do("order", "latari", order=season + 3)
        assert set(ORDERS.at(table.do("reveal-orders"), season)) == {"daqan", "latari"}
        table.do("next-season")
    assert not any("Acquire" in english(line.text) for line in table.view().log)


def test_bids_are_revealed_together_highest_first():
    table = seated("daqan", "latari")
    table.do("bid", "daqan", influence=0)
    assert (table.screen().waiting, table.screen("latari").secrets[0].id) == (("latari",), "bid")
    with pytest.raises(NotNow, match="Latari"):
        table.do("reveal-bids", uthuk=1)
    table.do("bid", "latari", influence=3)
    assert said(table.do("reveal-bids", uthuk=1)) == "Bids: Latari 3, Uthuk 1, Daqan 0."
    assert (table.screen().waiting, table.screen("latari").secrets[0].id) == (("daqan", "latari"), "order")


@pytest.mark.parametrize("action", ["cancel-bids", "next-season"])
def test_a_dropped_bid_is_never_shown(action):
    views = []
    for amount in (1, 5):
        table = seated(*THREE)
        table.do("bid", "daqan", influence=amount)
        views.append(table.do(action, "uthuk"))
    assert views[0] == views[1]
    assert not views[0].values["bid-daqan"].is_set


@pytest.mark.parametrize("action", ["order", "bid", "ledger", "note"])
def test_a_shared_screen_keeps_no_secret(action):
    with pytest.raises(NotNow, match="Take a seat"):
        seated(*THREE).do(action)


def test_only_its_own_seat_undoes_a_secret():
    table = seated(*THREE)
    table.do("order", "daqan", order=6)
    note_token(table, "daqan", "4B", "mine-true")
    for other in ("", "uthuk"):
        with pytest.raises(NotNow, match="nothing to undo"):
            table.do("undo", other)
    assert LEDGER.each("daqan").of(table.do("undo", "daqan"))["tokens"] == []
    with pytest.raises(NotNow):
        table.do("redo", "uthuk")
    assert ORDER.each("daqan").of(table.do("undo", "daqan")) is None


def test_a_season_is_not_undone_from_under_a_sealed_order():
    table = seated(*THREE)
    table.do("next-season")
    table.do("order", "daqan", order=6)
    with pytest.raises(NotNow, match="Daqan has acted in secret"):
        table.do("undo", "uthuk")
    table.do("undo", "daqan")
    assert table.do("undo", "uthuk").tracks["season"].at == 0


@pytest.mark.parametrize(("kind", "args"), [("order", {"order": 4}), ("bid", {"influence": 2})])
def test_a_reveal_is_final_for_everyone(kind, args):
    table = seated("daqan")
    table.do(kind, "daqan", **args)
    table.do(f"reveal-{kind}s", "daqan", latari=1, uthuk=2)
    for seat in ("", "daqan"):
        with pytest.raises(NotNow, match="final"):
            table.do("undo", seat)


def test_the_ledger_counts_only_ones_own_true_runes():
    table = seated("daqan", exploration=True)
    for area, rune in (("1A", "mine-true"), ("1B", "mine-false"), ("2A", "seen-true"), ("2B", "mine-true")):
        note_token(table, "daqan", area, rune)
    assert block(table, "ledger", Paragraph, "daqan")[0].text.startswith("You control 2 of")
    table.do("ledger", "daqan", change="receive", true_area="3A", false_area="3B", control="false")
    table.do("ledger", "daqan", change="edit", area="2a", rune="mine-true")
    table.do("ledger", "daqan", change="edit", area="1B", rune="none")
    table.do("ledger", "daqan", change="places", count=3)
    assert block(table, "ledger", Paragraph, "daqan")[0].text.startswith("You control 6 of")
    assert list(ledger(table, "daqan")) == ["1A", "2A", "2B", "3B", "3A", "3"]
    assert table.view("daqan").proposal is None


def test_an_area_holds_one_token():
    table = seated("daqan")
    note_token(table, "daqan", "4B", "mine-false")
    noting = button(table, "ledger", "daqan", change="add")
    with pytest.raises(Ask, match="one rune token"):
        table.press(noting, "daqan", area="4 b", rune="mine-true")
    other = table.copy()
    other.press(noting, "daqan", area="4 b", rune="mine-true", confirm=True)
    assert ledger(other, "daqan") == {"4 b": "Mine: true"}
    for change, areas in (
        ("receive", {"true_area": "5A", "false_area": "5a", "control": "both"}),
        ("fortify", {"area": "5A", "other_area": "5a", "rune": "none", "other_rune": "none"}),
    ):
        with pytest.raises(Invalid) as refusal:
            table.do("ledger", "daqan", change=change, **areas)
        assert refusal.value.field in areas and "_" not in english(refusal.value.plain)
    table.do("ledger", "daqan", change="fortify", area="4B", rune="none", other_area="Home", other_rune="mine-false")
    assert ledger(table, "daqan") == {"Home": "Mine: false"}


def test_a_rivals_fortify_casts_doubt_on_what_was_seen():
    table = seated("daqan")
    note_token(table, "daqan", "4B", "seen-true")
    table.do("order", "daqan", order=8)
    table.do("reveal-orders", latari=1, uthuk=2)
    assert "Fortify" not in ledger(table, "daqan")["4B"]
    table.do("next-season")
    table.do("order", "daqan", order=1)
    table.do("reveal-orders", latari=8, uthuk=3)
    table.do("next-season")
    note_token(table, "daqan", "5C", "seen-false")
    assert [("Fortify" in text) for text in ledger(table, "daqan").values()] == [True, False]


def test_notes_are_kept_and_cleared():
    table = seated("daqan")
    table.do("note", "daqan", about="objective", text="Hold two cities")
    table.do("note", "daqan", about="rewards", text="A sword")
    view = table.do("note", "daqan", about="rewards", text="")
    assert NOTES.each("daqan").of(view) == {"objective": "Hold two cities", "rewards": ""}


def test_bids_revealed_after_the_orders_lie_open_at_the_top():
    table = seated("daqan")
    table.do("bid", "daqan", influence=1)
    table.do("reveal-bids", latari=2, uthuk=0)
    table.do("order", "daqan", order=7)
    table.do("reveal-orders", latari=1, uthuk=2)
    assert alerts(table) == []
    table.do("bid", "daqan", influence=3)
    table.do("reveal-bids", latari=2, uthuk=0)
    assert (alerts(table), values_of(table.screen().alerts, "bid")) == (["bids"], [3, 2, 0])
    assert [english(name) for name in values_of(table.screen().alerts, "faction")] == ["Daqan", "Latari", "Uthuk"]


def with_secrets(order, bid, area):
    table = seated(*THREE)
    table.do("order", "daqan", order=order)
    table.do("bid", "daqan", influence=bid)
    table.do("note", "daqan", about="objective", text=f"Hold {area}")
    note_token(table, "daqan", area, "mine-true" if bid else "mine-false")
    return table


def test_a_seats_open_screen_is_the_same_whatever_its_secrets():
    def in_plain_sight(table):
        screen, view = table.screen("daqan"), table.view("daqan")
        outside = tuple((page.id, page.title, page.question, len(page.choices)) for page in screen.secrets)
        return replace(screen, secrets=()), outside, view.undo, [line.public for line in view.log]

    tables = with_secrets(7, 4, "4B"), with_secrets(2, 0, "Home")
    assert in_plain_sight(tables[0]) == in_plain_sight(tables[1])
    told = [block(tables[0], page, Paragraph, "daqan")[0].text for page in ("order", "bid", "notes")]
    assert told == ["You have sealed 7 Acquire Power.", "You have sealed a bid of 4 influence.", "Hold 4B"]


@pytest.mark.parametrize("action", ["next-season", "eliminate", "cancel-bids"])
def test_what_drops_a_seal_asks_first(action):
    assert "can't be undone" in english(button(with_secrets(7, 4, "4B"), action).asks.text)


def test_a_season_with_nothing_sealed_is_left_without_a_question():
    assert button(seated(*THREE), "next-season").asks is None


def test_a_seat_that_is_left_goes_back_to_real_cards_and_its_seals_are_never_shown():
    tables = with_secrets(7, 4, "4B"), with_secrets(2, 0, "Home")
    for table in tables:
        table.keep(*play.note(table.table, "Left.", replace(table.table.parts.seats["daqan"], taken=False)))
        assert laid_out(table)[0] == ("Daqan", "Order", "By hand")
        for seat in THREE[1:]:
            table.do("order", seat, order=1)
            table.do("bid", seat, influence=1)
        for reveal in ("reveal-bids", "reveal-orders"):
            with pytest.raises(Ask) as question:
                table.do(reveal)
            assert [field.name for field in question.value.fields] == ["daqan"]
            table.do(reveal, daqan=5)
        assert laid_out(table)[-1][1] == "5 Recruit"
    assert tables[0].view() == tables[1].view()


def test_a_fortify_that_makes_a_rune_is_questioned_and_may_be_overruled():
    table = seated("daqan")
    note_token(table, "daqan", "1A", "mine-true")
    note_token(table, "daqan", "1B", "mine-false")
    fortify, areas = button(table, "ledger", "daqan", change="fortify"), {"area": "1A", "other_area": "1B"}
    table.press(fortify, "daqan", **areas, rune="mine-false", other_rune="mine-true")
    doubled = {**areas, "rune": "mine-true", "other_rune": "mine-true"}
    with pytest.raises(Ask, match=r"had 1 true and 1 false .* 2 true and 0 false"):
        table.press(fortify, "daqan", **doubled)
    assert "Fortify only moves" in said(table.copy().do("ledger", "daqan", change="fortify", **doubled))
    table.press(fortify, "daqan", **doubled, confirm=True)
    assert ledger(table, "daqan") == {"1A": "Mine: true", "1B": "Mine: true"}
    assert said(table.view()) == "Wrote in their ledger."
