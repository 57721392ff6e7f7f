"""The database's seventh version, with a campaign, a lesson, a photo and a vote under way. Never change the samples.

In Dunwich's first game a Tablet was added to the bag, which starts with none. At the table of Avalon, the first three
of five seats have approved a team.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion.store.database import FILE_NAME
from tests.campaigns.playing import view
from tests.compatibility.test_codes_and_databases import holds
from tests.shelf.groups import Group, Table
from tests.support.apps import app_on
from tests.support.photos import opened

HERE = Path(__file__).parent
SHOWN = json.loads((HERE / "database-7.json").read_bytes())


@pytest.fixture
def old(tmp_path):
    shutil.copy(HERE / "database-7.sqlite3", tmp_path / FILE_NAME)
    with app_on(tmp_path) as app:
        yield app.test_client(use_cookies=False)


def assert_it_keeps_all(group):
    for name in ("campaigns", "lessons", "photos"):
        assert SHOWN[name] and holds(group.get(f"/{name}").json[name], SHOWN[name])
    assert group.get(f"/campaigns/{SHOWN['campaigns'][0]['id']}").json["carried"]["pile_chaos_bag"]["tablet"] == 1
    assert opened(group.get(SHOWN["photos"][0]["url"]).data).size == (16, 12)


def test_the_shelf_reads_as_it_did_and_its_campaign_goes_on(old):
    assert_it_keeps_all(group := Group(old, SHOWN["shelf"]))
    Table(old, SHOWN["second_game"]).do("finish", outcome="loss")
    third = Table(old, group.do("POST", f"/campaigns/{SHOWN['campaigns'][0]['id']}/next", {}))
    assert [card["id"] for card in view(third)["piles"]["chaos-bag"]["cards"]].count("tablet") == 1


def test_the_export_brings_it_all(client):
    (group := Group(client)).take_in(SHOWN["export"])
    assert_it_keeps_all(group)


def test_each_seat_keeps_its_secrets_and_the_vote_is_finished(old):
    seats = SHOWN["avalon"]["seats"]
    phones = [Table(old, {"id": SHOWN["avalon"]["id"], "key": seat["token"]}) for seat in seats.values()]
    for phone, then in zip(phones, seats.values(), strict=True):
        assert ([card["id"] for card in view(phone)["hand"]], view(phone)["knows"]) == (then["hand"], then["knows"])
    for phone in phones[3:]:
        phone.do("vote", answer="reject")
    phones[0].do("next")
    assert [view(phones[0])["counters"][answer]["value"] for answer in ("approve", "reject")] == [3, 2]
