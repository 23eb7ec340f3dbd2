"""A picture of a list to a Reading."""

from dataclasses import replace

import numpy as np

from checker.model import Box, LeftOut, Line, Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.vision import stages
from checker.vision.engines import engine_named
from checker.vision.engines.base import STRIP_HEIGHT, Engine
from checker.vision.images import Gray, open_gray
from checker.vision.layouts.corner_markers import find_markers
from checker.vision.layouts.own_sheet import read_own_sheet
from checker.vision.layouts.plain_page import read_plain_page
from checker.vision.layouts.publisher_sheet import read_publisher_sheet
from checker.vision.page import paper, quality
from checker.vision.page.cores import Cores, first_look
from checker.vision.page.region import Points
from checker.vision.page.upright import upright
from checker.vision.threads import meanwhile

WORKING_PIXELS = 6_000_000
MAX_SHEETS = 4


def read_page(picture: Picture, engine: str, guide: PageGuide) -> Reading:
    """Read the likeliest sheet in the picture with the engine of this name. Other whole sheets are read beside it."""
    image, in_colour, scale = open_gray(picture, WORKING_PIXELS, paper.SIDE**2)
    with meanwhile(lambda: first_look(image)) as cores:
        colour, reader = paper.reduced(in_colour(), image.shape), engine_named(engine)
        # This search is free while the detector runs. Most photos have no marker, and then no sheet is searched again.
        if not find_markers(image):
            guide = replace(guide, own_sheets=())
    sheets = paper.find_sheets(colour, image.shape, cores.result())
    stages.show_sheets(colour, sheets)
    first, *others = sheets
    whole = [sheet for sheet in others if sheet.whole][: MAX_SHEETS - 1]
    reading, *more = (_read(sheet.alone(image), sheet.cores, reader, guide) for sheet in (first, *whole))
    left_out = [_outline(LeftOut.COVER, corners) for corners in first.covers]
    left_out += [_outline(LeftOut.PARTIAL_SHEET, sheet.corners) for sheet in others if sheet not in whole]
    more = [replace(other, outline=_outline("", sheet.corners)) for other, sheet in zip(more, whole, strict=True)]
    outline = _outline("", first.corners) if more else None
    reading = replace(reading, left_out=(*reading.left_out, *left_out), other_sheets=tuple(more), outline=outline)
    return _enlarged(reading, scale)


def load_models(_: Picture, engine: str) -> None:
    """Load all that `read_page` needs, ahead of the first picture."""
    blank = np.full((STRIP_HEIGHT, STRIP_HEIGHT), 255, np.uint8)
    first_look(blank)
    engine_named(engine).read_closely([blank])


def read_stages(picture: Picture, engine: str, guide: PageGuide) -> list[stages.Stage]:
    """Read the picture, and return an image of each stage in place of the reading."""
    with stages.recording() as recorded:
        read_page(picture, engine, guide)
    return recorded


def _read(image: Gray, cores: Cores, engine: Engine, guide: PageGuide) -> Reading:
    """Read one sheet with the first layout that fits: our own, a publisher's, or a plain page."""
    if reading := read_own_sheet(image, guide.own_sheets, engine):
        return reading
    region = upright(image, cores, engine)
    if region is None:
        return Reading((), advice=(quality.advice_for_no_writing(image),))
    for template in guide.publisher_sheets:
        if reading := read_publisher_sheet(region, cores, template, engine):
            return reading
    return read_plain_page(region, cores, engine, guide.ending_keys)


def _outline(what: str, corners: Points) -> Line:
    return Line(str(what), box=tuple((x, y) for x, y in corners.tolist()))


def _enlarged(reading: Reading, scale: float) -> Reading:
    """The reading with every box multiplied by `scale`, which gives the pixels of the file."""

    def box(corners: Box) -> Box:
        return tuple((x * scale, y * scale) for x, y in corners)

    def line(old: Line) -> Line:
        marks = tuple(replace(mark, box=box(mark.box)) for mark in old.evidence.marks) if old.evidence else ()
        return replace(old, box=box(old.box), evidence=old.evidence and replace(old.evidence, marks=marks))

    return reading.with_each_line(line)
