"""Writing that a page's reader does not reach: outside a form's tables, or sideways along a margin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from checker.model import Box, LeftOut, Line, Reading, text_pieces
from checker.vision.engines.base import Engine, legibility
from checker.vision.images import Gray
from checker.vision.page.cores import Cores, find_cores, strokes_of
from checker.vision.page.ink import darkness
from checker.vision.page.region import Points, Region
from checker.vision.page.rows import Row, read_rows
from checker.vision.page.upright import CORE_THICKNESS
from checker.vision.page.writing import SIZE, find_writing
from checker.vision.pixels import full_contrast

LEVEL = 0.9  # a line runs with the page if the cosine between them is at least this
FEWEST_LETTERS = 3
LEGIBLE = 0.6  # mean confidence


def sideways(cores: Cores, page: Region) -> Cores:
    """The long cores that do not run with the page."""
    return cores.where(cores.long & (np.abs(_cosines(cores, page)) < LEVEL))


def along_margin(strip: Region) -> Cores:
    """The cores that run up or down a narrow margin, in the source's pixels. The first look often misses them."""
    turned = Region(
        strip.source,
        lambda points: strip.to_source(points[..., ::-1] * [-1, 1] + [strip.width, 0]),
        strip.height,
        strip.width,
    )
    if ((darkness(turned.image, SIZE) > 0.25) & turned.inside).sum() < 4 * SIZE:
        return Cores(np.zeros((0, 2, 2)), np.zeros(0))
    cores = strokes_of(find_cores(turned.image, turned.inside))
    return Cores(turned.to_source(cores.ends), cores.thickness / turned.zoom).where(cores.long)


def read_margins(
    cores: Cores, page: Region, engine: Engine, is_print: Callable[[str], bool] = lambda _: False
) -> Reading:
    """Read each core along its own direction. `is_print` tells the form's own text, which is left out.

    One quick reading tells whether a core is legible, and which way up. Only then is it read in full.
    """
    lines, left_out = [], []
    # A sideways line may be either way up. A level one is taken to run as the page does.
    ways = [
        [ends, ends[::-1]] if abs(cosine) < LEVEL else [ends if cosine > 0 else ends[::-1]]
        for ends, cosine in zip(cores.ends, _cosines(cores, page), strict=True)
    ]
    choices = [
        [_along(page.source, way, thickness) for way in line_ways]
        for line_ways, thickness in zip(ways, cores.thickness, strict=True)
    ]
    glances = iter(engine.read([_strip(region) for regions in choices for region in regions]))
    for regions in choices:
        tried = [(region, next(glances)) for region in regions]
        region, glance = max(tried, key=lambda pair: legibility(pair[1].text, pair[1].mean_confidence))
        is_legible = sum(map(str.isalpha, glance.text)) >= FEWEST_LETTERS and glance.mean_confidence > LEGIBLE
        read = _read(region, engine) if is_legible and not is_print(glance.text) else []
        if any(is_print(text) for text in [glance.text, *(line.text for line in read)]):
            left_out.append(Line(LeftOut.FORM.value, box=region.box(_middle_of(region))))
        elif read:
            lines += read
        else:
            left_out.append(Line(LeftOut.SPECK.value, box=region.box(_middle_of(region))))
    return Reading(tuple(lines), left_out=tuple(left_out))


def _cosines(cores: Cores, page: Region) -> Points:
    """The cosine of the angle between each core and the page's rows."""
    start, end = page.to_source(np.array([[0, page.height / 2], [page.width, page.height / 2]], np.float64))
    directions = cores.ends[:, 1] - cores.ends[:, 0]
    return np.asarray(directions @ (end - start) / cores.length / np.linalg.norm(end - start))


def _along(source: Gray, ends: Points, thickness: float) -> Region:
    """A level region around one line, with room before it for a count that the detector missed."""
    length = float(np.linalg.norm(ends[1] - ends[0]))
    right = (ends[1] - ends[0]) / length
    axes = np.array([right, [-right[1], right[0]]])
    turned = Region(source, lambda points: ends[0] + points @ axes, 1, 1)
    zoom = CORE_THICKNESS / thickness
    return turned.part(-4 * thickness, -3 * thickness, length + 4 * thickness, 3 * thickness, zoom)


def _middle_of(region: Region) -> Box:
    """The box of the line itself, in a region that `_along` made."""
    left, top = 3 * CORE_THICKNESS, region.height / 2 - CORE_THICKNESS
    return text_pieces.box_around([text_pieces.Piece("", left, top, region.width - left, region.height - top)])


def _strip(region: Region) -> Gray:
    (left, top), _, (right, bottom), _ = _middle_of(region)
    return full_contrast(region.image[round(top) - 4 : round(bottom) + 4, round(left) : round(right)])


def _read(region: Region, engine: Engine) -> list[Line]:
    writing = find_writing(region.image, region.inside)
    runs = [run for run in writing.runs if abs(run.middle - region.height / 2) < 0.6 * writing.size]
    lines = read_rows([Row(sorted(runs, key=lambda run: run.left))], writing, region, engine) if runs else []
    return [
        replace(line, evidence=line.evidence and replace(line.evidence, in_margin=True, printed=False))
        for line in lines
    ]
