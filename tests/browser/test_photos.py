"""Putting a photo on a step, from a phone."""

from playwright.sync_api import expect

from tests.support.adding_photos import add_photo, choose_photo
from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.photos import CAMERA, camera_photo, is_red, opened

STEP = "Lay out the map"


def test_a_large_photo_is_shrunk_upright_and_shown_on_the_page_and_the_sheet(phone, server):
    player, code = phone(), server.code("kingdom-rush")
    taken = camera_photo((3600, 2700), turned=True, grainy=True, quality=90)
    assert len(taken) > 2_000_000
    width, height = add_photo(player.open(f"/s/{code}"), STEP, taken)
    assert 1000 < height <= 2000 and abs(width / height - 3 / 4) < 0.01
    stored = player.page.request.get(player.page.evaluate("document.images[0].src")).body()
    assert len(stored) <= 500_000 and CAMERA.encode() not in stored
    # A quarter turn clockwise brings the left half to the top.
    small = opened(stored).resize((2, 2))
    assert [is_red(small.getpixel(at)) for at in ((0, 0), (1, 0), (0, 1), (1, 1))] == [True, True, False, False]
    expect(player.page.locator("img.photo")).to_have_count(1)
    assert faults_of(player) == []
    expect(player.open(f"/s/{code}/sheet.html").page.locator("image")).to_be_visible()
    assert faults_of(player.open(f"/s/{code}/steps/3/photos")) == []
    assert faults_of(player.open("/shelf").tap("Your photos")) == []
    player.open("/shelf/photos").tap("Remove").tap("Yes, remove it").sees("This shelf has 0 of 100.")
    assert player.errors == []


def test_a_png_is_turned_and_what_is_no_picture_is_refused(phone, server, tmp_path):
    player, code = phone(host=INSECURE_HOST), server.code("kingdom-rush")
    player.open(f"/s/{code}/steps/3/photos")
    choose_photo(player, b"%PDF-1.7 the rulebook")
    player.sees("not a picture that this browser can open")
    # From a file, since Playwright is slow to hand over so many bytes.
    (large := tmp_path / "IMG_0002.JPG").write_bytes(bytes(40_000_001))
    player.page.locator("[name=photo]").set_input_files(large)
    player.sees("40 MB at most")
    assert add_photo(player.open(f"/s/{code}"), STEP, camera_photo(kind="PNG"), turns=3) == (300, 400)
