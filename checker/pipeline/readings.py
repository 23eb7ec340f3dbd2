"""OCR for a picture, unless its reading is known already."""

import hashlib
import re
from collections.abc import MutableMapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from card_db.names import name_key
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.pipeline.items import fingerprint
from checker.vision import worker

Readings = MutableMapping[str, Reading]
_READER_FILES = ("vision/**/*", "model/*", "intake/pdf.py", "intake/pictures.py", "pipeline/packing.py")
_LONGEST_CODE = 3  # letters; the reader never takes so short a word for a name, in any game


def read_picture(picture: Picture, engine: str, guide: PageGuide, seconds: float, known: Readings | None) -> Reading:
    """The picture's lines, from `known` if they are there. Otherwise OCR reads them, and they are added to it."""
    from checker.pipeline.packing import rounded  # it needs numpy, which a typed list does without

    stem = "" if known is None else _stem(picture, engine, guide)
    for key in [key for key in known or () if key.startswith(stem)]:
        if known and (reading := known.get(key)) and key == stem + _endings_in(reading, guide):
            return replace(reading, pictures=(picture,))
    # Always rounded, so that a reading which was stored gives the very same deck as a fresh one.
    reading = rounded(worker.read_picture(picture, engine, guide, seconds))
    if known is not None:
        known[stem + _endings_in(reading, guide)] = reading
    return replace(reading, pictures=(picture,))


def _stem(picture: Picture, engine: str, guide: PageGuide) -> str:
    """The start of a key: all that a reading depends on, but for the game and its catalogue."""
    return fingerprint(picture.data, picture.page, engine, guide.own_sheets, guide.publisher_sheets, reader_version())


def _endings_in(reading: Reading, guide: PageGuide) -> str:
    """The end of a key: which of the game's set names and rarities end a line on the page.

    They tell the reader a column of sets from a second column of cards. It uses nothing else of the game.
    """
    lines = [line for sheet in (reading, *reading.other_sheets) for line in sheet.lines]
    keys = [re.sub(r"\d+[a-z]?$", "", name_key(line.text)) for line in lines]
    ends = {key[at:] for key in keys for at in range(len(key) - _LONGEST_CODE)}
    return fingerprint(sorted(ends & guide.ending_keys))[:16]


@cache
def reader_version() -> str:
    """A digest of the reader's code, thresholds and models, so that any change to them outdates old readings."""
    digest, package = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted(path for pattern in _READER_FILES for path in package.glob(pattern)):
        if path.suffix in (".py", ".toml", ".onnx"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
