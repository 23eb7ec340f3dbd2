"""A picture of a list to a Reading."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from checker.model import Picture, Reading
from checker.vision.engines import Engine, engine_named
from checker.vision.images import Gray, open_picture
from checker.vision.layouts.official_sheet import read_official_sheet
from checker.vision.layouts.own_sheet import read_own_sheet
from checker.vision.layouts.plain_page import read_plain_page
from checker.vision.page import quality
from checker.vision.page.upright import upright

WORKING_PIXELS = 6_000_000


def read_page(picture: Picture, engine: str, details: Collection[str]) -> Reading:
    image, scale = open_picture(picture, "L", WORKING_PIXELS)
    reading = _read(np.asarray(image), engine_named(engine), details)
    lines = (replace(line, box=tuple((x * scale, y * scale) for x, y in line.box)) for line in reading.lines)
    return replace(reading, lines=tuple(lines))


def _read(image: Gray, engine: Engine, details: Collection[str]) -> Reading:
    if own := read_own_sheet(image, engine):
        return own
    view = upright(image, engine)
    if view is None:
        return Reading((), advice=(quality.advice_for_no_writing(image),))
    return read_official_sheet(view, engine) or read_plain_page(view, engine, details)
