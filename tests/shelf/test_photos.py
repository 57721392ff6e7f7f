"""A player's own photos on setup steps."""

import io
import random
import re
from base64 import b64encode

import pytest

from companion.app.photos import jpeg
from companion.cli import main
from companion.engine.errors import Refusal
from companion.settings import Limits
from tests.games.kingdom_rush.test_campaign import OWN
from tests.printing.reading import Pdf
from tests.shelf.groups import Group
from tests.support.apps import app_on
from tests.support.photos import CAMERA, camera_photo, is_red, opened
from tests.support.random_play import OWN_FILE

MAP = 3
"""Kingdom Rush's step "Lay out the map"."""


@pytest.fixture
def group(client):
    return Group(client)


def send(group, code, data, step=MAP, **more):
    return group.send("POST", "/photos", {"setup": code, "step": step, "jpeg": b64encode(data).decode(), **more})


def add(group, code, data=None, **more):
    answer = send(group, code, data or camera_photo(), **more)
    assert answer.status_code == 201, answer.text
    return answer.json


def shown(group, code):
    """The steps that have a photo on this setup's page."""
    page = group.client.get(f"/s/{code}", headers=group.auth).text
    return re.findall(r'<img [^>]*alt="Your photo for “([^”]*)”"', page)


def listed(group):
    return group.get("/photos").json["photos"]


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"keep_rgb": True}])
def test_it_loses_its_metadata_and_no_pixel(group, options):
    secrets = {"comment": "Wohnzimmer", "xmp": b"<x>Balkon</x>", "icc_profile": b"Profilname"}
    taken = camera_photo(**secrets, **options) + b"Bewegtbild"
    stored = group.get(add(group, group.code("kingdom-rush"), taken)["url"]).data
    for word in (CAMERA, "Wohnzimmer", "Balkon", "Profilname", "Bewegtbild"):
        assert word.encode() in taken and word.encode() not in stored
    assert not opened(stored).getexif() and opened(stored).tobytes() == opened(taken).tobytes()


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"%PDF-1.7 the rulebook", 422, "not a whole JPEG picture"),
        (b"", 422, "not a whole JPEG picture"),
        (b"<svg onload='alert(1)'/>", 422, "not a whole JPEG picture"),
        (b"\xff\xd8\xff\xd9", 422, "not a whole JPEG picture"),
        (camera_photo()[:-200], 422, "not a whole JPEG picture"),
        (camera_photo((2001, 30)), 413, "2,000 pixels"),
        (camera_photo().ljust(500_001, b"\0"), 413, "500 kB"),
    ],
    ids=["pdf", "empty", "svg", "hollow", "cut short", "long", "heavy"],
)
def test_what_is_no_picture_or_too_large_is_refused(group, data, status, words):
    code = group.code("kingdom-rush")
    answer = send(group, code, data)
    assert answer.status_code == status and words in answer.json["message"]
    form = {"photo": (io.BytesIO(data), "map.jpg")}
    page = group.client.post(f"/s/{code}/steps/{MAP}/photos", data=form, headers=group.auth)
    assert page.status_code == status and words in page.text
    assert listed(group) == []


def test_a_photo_at_both_limits_is_taken(group):
    add(group, group.code("kingdom-rush"), camera_photo((2000, 30)).ljust(500_000, b"\0"))


def test_damage_is_refused_or_read_and_never_an_error():
    whole, dice = camera_photo((32, 32), progressive=True), random.Random(26)
    outcomes = set()
    for _ in range(2000):
        damaged = bytearray(whole)
        for _ in range(dice.randint(1, 6)):
            damaged[dice.randrange(len(damaged))] = dice.choice([0, 1, 0xFF, 0xDA, 0xC0, 0xD9])
        try:
            once = jpeg.cleaned(bytes(damaged), "photo")
        except Refusal:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            # Whatever is stored must be readable, and importable, again.
            assert jpeg.cleaned(once.data, "photo") == once
    assert outcomes == {"refused", "read"}


@pytest.mark.parametrize(
    ("scope", "expected"), [("subtitle", [1, 0, 0]), ("", [1, 1, 0]), ("title", [1, 1, 0]), ("game", [1, 1, 1])]
)
def test_it_shows_in_the_setups_that_it_is_for(group, scope, expected):
    choices = [{"players": 2}, {"players": 3}, {"players": 2, "scenario": "dark-elf-2"}]
    codes = [group.code("kingdom-rush", **each) for each in choices]
    add(group, codes[0], scope=scope)
    assert [shown(group, code) for code in codes] == [["Lay out the map"] * count for count in expected]
    assert shown(group, group.code("sylvion")) == []


def test_it_stays_on_its_shelf(group, client):
    code, stranger = group.code("kingdom-rush"), Group(client)
    photo = add(group, code)
    assert shown(stranger, code) == [] and listed(stranger) == []
    for who in (stranger.auth, {}):
        for path in (photo["url"], f"/shelf/photos/{photo['id']}.jpg"):
            assert client.get(path, headers=who).status_code == 404
        assert client.delete(photo["url"], headers=who).status_code == 404
    assert group.send("DELETE", photo["url"]).status_code == 204 and shown(group, code) == []


def test_the_sheet_has_it_for_that_shelf_alone(group, client):
    def red_and_blue(headers):
        pdf = Pdf(client.get(f"/s/{code}/sheet.pdf", headers=headers).data)
        colours = [pair for page in pdf.pages for pair in page._page.render(scale=1).to_pil().getcolors(10**6)]
        return sum(count for count, (r, g, b) in colours if g < 20 and abs(r - b) > 200)

    code = group.code("kingdom-rush")
    add(group, code)
    # In square points: a column is over 240 wide, and the photo is 4 by 3.
    assert red_and_blue(group.auth) > 240 * 180 and red_and_blue({}) == 0


def test_a_shelf_has_a_limit_and_a_repeat_is_one_photo(tmp_path):
    with app_on(tmp_path, limits=Limits(shelf_photos=2)) as app:
        group = Group(app.test_client())
        code = group.code("kingdom-rush")
        assert add(group, code) == add(group, code) != add(group, code, step=1) == add(group, code, step=1)
        refused = send(group, code, camera_photo(), step=2)
        assert refused.status_code == 413 and "2 photos at most" in refused.json["message"]
        assert len(listed(group)) == 2 and send(group, code, camera_photo(), step=99).status_code == 404


def test_it_follows_an_own_game_through_an_edit_and_an_export(group, other_client):
    text = OWN_FILE.read_text()
    game = group.upload(text)
    add(group, group.code(game), step=1, scope="game")
    (title,) = shown(group, group.code(game))
    edited = group.upload(text.replace("[[steps]]", '[[steps]]\ntitle = "Sit"\n[[steps]]', 1), replaces=game)
    assert shown(group, group.code(edited)) == [title]
    export, there = group.get("/export").json, Group(other_client)
    assert there.do("POST", "/import", export)["kept"] == {"photo": 1}
    assert there.do("POST", "/import", export)["kept"] == {}
    assert shown(there, there.code(edited)) == [title]
    assert is_red(opened(there.get(listed(there)[0]["url"]).data).getpixel((0, 0)))


def test_it_stays_when_an_edit_renames_its_scenario_or_its_step(group):
    old, another = group.upload(OWN), group.upload(OWN.replace("The Mill", "The Ford"))
    add(group, group.code("kingdom-rush", scenario=old))
    new = group.upload(OWN.replace("at Dusk", "at Dawn"), replaces=old)
    found = [shown(group, group.code("kingdom-rush", scenario=each)) for each in (old, new, another)]
    assert found == [["Lay out the map"], ["Lay out the map"], []]

    text = (
        'format = 1\nkind = "game"\nname = "Pond"\nplayers = [2]\n[[steps]]\ntitle = "Fil"\n[[steps]]\ntitle = "Sit"\n'
    )
    add(group, group.code(game := group.upload(text)), step=1)
    assert shown(group, group.code(group.upload(text.replace("Fil", "Fill"), replaces=game))) == ["Fill"]
    assert shown(group, group.code(group.upload(text.replace('[[steps]]\ntitle = "Fil"\n', ""), replaces=game))) == []


@pytest.mark.parametrize(
    "damage", [{"body": {"jpeg": "bm8="}}, {"body": 3}, {"key": "x"}, {"changed": "soon"}, {"kind": "film"}]
)
def test_a_damaged_export_adds_nothing(group, other_client, damage):
    add(group, code := group.code("kingdom-rush"))
    group.log(setup=code)
    export, there = group.get("/export").json, Group(other_client)
    export["kept"][0] |= damage
    answer = there.send("POST", "/import", export)
    assert answer.status_code == 422 and next(iter(answer.json["errors"])).startswith("kept[1]")
    assert listed(there) == [] == there.plays()


def test_it_travels_in_a_backup_and_to_a_shelf_that_is_joined(tmp_path):
    with app_on(tmp_path / "old") as app:
        group = Group(app.test_client())
        add(group, code := group.code("kingdom-rush"))
    main(["backup", str(tmp_path / "all.zip"), "--data", str(tmp_path / "old")])
    main(["restore", str(tmp_path / "all.zip"), "--data", str(tmp_path / "new")])
    with app_on(tmp_path / "new") as app:
        group, friends = Group(app.test_client(), group.key), Group(app.test_client())
        group.client.post("/shelf/join", data={"link": friends.key, "bring": "on"}, headers=group.auth)
        assert shown(group, code) == shown(friends, code) == ["Lay out the map"]
