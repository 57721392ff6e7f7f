"""Checks a photo, and copies it without its metadata. The static site has no image library to do that."""

import re
from base64 import b64decode
from dataclasses import dataclass

from companion.engine.errors import Invalid, TooLarge
from companion.engine.messages import msg

MOST_KILOBYTES = 500
LONGEST_SIDE = 2000

_START, _END = b"\xff\xd8", b"\xff\xd9"
_FRAMES = (0xC0, 0xC1, 0xC2)
"""Baseline, extended and progressive: those that browsers and PDF readers show."""
_SCAN, _COLOUR_TRANSFORM = 0xDA, 0xEE
_NEEDED = (*_FRAMES, _SCAN, _COLOUR_TRANSFORM, 0xC4, 0xDB, 0xDD)
"""With the Huffman and quantisation tables, and the restart interval. All else is dropped."""
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_TRANSFORM_BYTES = 16


@dataclass(frozen=True)
class Jpeg:
    data: bytes
    width: int
    height: int


def _not_a_picture(field: str) -> Invalid:
    return Invalid(msg("This file is not a whole JPEG picture. Nothing was added."), field)


def cleaned(raw: bytes, field: str) -> Jpeg:
    if not raw.startswith(_START):
        raise _not_a_picture(field)
    if len(raw) > MOST_KILOBYTES * 1000:
        raise TooLarge(msg("A photo may have {most} kB at most. Nothing was added.", most=MOST_KILOBYTES), field)
    segments = [each for each in _segments(raw, field) if each[1] in _NEEDED]
    segments = [each for each in segments if each[1] != _COLOUR_TRANSFORM or len(each) == _TRANSFORM_BYTES]
    frames = [each for each in segments if each[1] in _FRAMES]
    if len(frames) != 1 or len(frames[0]) < 13 or all(each[1] != _SCAN for each in segments):
        raise _not_a_picture(field)
    height, width = int.from_bytes(frames[0][5:7]), int.from_bytes(frames[0][7:9])
    if not (width and height):
        raise _not_a_picture(field)
    if max(width, height) > LONGEST_SIDE:
        message = msg("A photo may be {most:,} pixels long at most. Nothing was added.", most=LONGEST_SIDE)
        raise TooLarge(message, field)
    return Jpeg(b"".join([_START, *segments, _END]), width, height)


def from_base64(text: object, field: str) -> Jpeg:
    try:
        raw = b64decode(text, validate=True) if isinstance(text, str) else b""
    except ValueError:
        raise _not_a_picture(field) from None
    return cleaned(raw, field)


def _segments(raw: bytes, field: str) -> list[bytes]:
    """Each from its marker on, up to the picture's end. A scan has its coded data too."""
    found, marker = list[bytes](), _MARKER.search(raw, len(_START))
    while marker and marker[0] != _END:
        start = marker.start()
        end = start + 2 + int.from_bytes(raw[start + 2 : start + 4])
        if end < start + 4:
            raise _not_a_picture(field)
        marker = _MARKER.search(raw, end)
        found.append(raw[start : marker.start() if marker and raw[start + 1] == _SCAN else end])
    if marker is None:
        raise _not_a_picture(field)
    return found
