"""Pictures as a camera makes them, and a player who puts one on a step."""

import io
import random

from PIL import Image
from playwright.sync_api import expect

RED, BLUE = (220, 0, 0), (0, 0, 220)
CAMERA = "Kameraname"


def camera_photo(size=(400, 300), kind="JPEG", turned=False, grainy=False, **options):
    """Red on the left and blue on the right, with a camera's name and a place. `turned` asks for a quarter turn."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    if grainy:
        grain = Image.frombytes("RGB", (size[0] // 3, size[1] // 3), random.Random(1).randbytes(size[0] * size[1] // 3))
        picture = Image.blend(picture, grain.resize(size), 0.3)
    exif = Image.Exif()
    exif[0x0110], exif[0x0112], exif[0x8825] = CAMERA, 6 if turned else 1, {1: "N", 2: (52.0, 31.0, 0.0)}
    picture.save(file := io.BytesIO(), kind, exif=exif, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def is_red(pixel):
    return pixel[0] > pixel[2] + 60


def choose_photo(phone, data, name="IMG_0001.JPG"):
    phone.page.locator("[name=photo]").set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})


def add_photo(phone, step, data, turns=0):
    """From a setup's page and back to it. Gives the size at which the step has it."""
    page = phone.page
    page.locator("summary:visible", has_text=step).click()
    page.get_by_role("link", name="Add a photo").click()
    page.wait_for_load_state()
    choose_photo(phone, data)
    for _ in range(turns):
        page.get_by_role("button", name="Turn it").click()
    expect(page.locator("#preview")).to_be_visible()
    page.get_by_role("button", name="Add the photo").dblclick()
    expect(page.get_by_role("img", name=f"Your photo for “{step}”")).to_be_in_viewport()
    return tuple(phone.until("(i => i.naturalWidth && [i.naturalWidth, i.naturalHeight])(document.images[0])"))
