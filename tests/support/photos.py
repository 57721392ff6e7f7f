"""Pictures as a camera makes them."""

import io
import random

from PIL import Image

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
