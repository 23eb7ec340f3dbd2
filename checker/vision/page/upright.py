"""Turn a photo so that its lines of writing run level and its margins straight, from the writing alone."""

import numpy as np
from numpy.typing import NDArray

from checker.vision.engines.base import Engine, legibility
from checker.vision.images import Gray
from checker.vision.page.cores import Cores
from checker.vision.page.region import Points, Region, projection
from checker.vision.pixels import full_contrast

CORE_THICKNESS = 17  # pixels that a region's cores are scaled to; capitals come out about 26 pixels high
MAX_REGION_PIXELS = 9_000_000
MARGIN_CORES = 9  # the margin around the writing, in thicknesses of a core
SAMPLE_LINES = 6  # about how many are read to tell which way is up


def upright(image: Gray, cores: Cores, engine: Engine) -> Region | None:
    """The region around the writing, level and right way up. None if the cores hold no line of writing."""
    long = cores.long
    if not long.any():
        return None
    turn = _turn(cores.where(long))
    cores = Cores(_left_to_right(projection(turn)(cores.ends)), cores.thickness)
    slopes = np.abs(np.diff(cores.ends[..., 1])[:, 0]) / cores.length
    lines = cores.where(long & (slopes < 0.3))
    if not len(lines.ends):
        return None
    level = _level(lines)
    if _is_upside_down(image, level @ turn, Cores(projection(level)(lines.ends), lines.thickness), engine):
        level = np.diag([-1.0, -1.0, 1.0]) @ level
    lines = Cores(_left_to_right(projection(level)(lines.ends)), lines.thickness)
    matrix = _straighten_margins(lines) @ level
    return _framed(image, matrix @ turn, projection(matrix)(cores.ends), float(np.median(lines.thickness)))


def _left_to_right(ends: Points) -> Points:
    return np.where((ends[:, 0, 0] > ends[:, 1, 0])[:, None, None], ends[:, ::-1], ends)


def _turn(lines: Cores) -> NDArray[np.float64]:
    """The rotation about the middle of the writing that levels the lines' commonest direction."""
    dx, dy = (lines.ends[:, 1] - lines.ends[:, 0]).T
    doubled = np.exp(2j * np.arctan2(dy, dx))  # doubling the angle makes opposite directions equal
    alike = (doubled[:, None] * doubled.conj()).real > np.cos(0.35)
    weights = alike[(alike @ lines.length).argmax()] * lines.length
    angle = np.angle(doubled @ weights) / 2
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    centre = np.average(lines.ends.mean(axis=1), axis=0, weights=weights)
    return np.vstack([np.column_stack([rotation, -rotation @ centre]), [0, 0, 1]])


def _level(lines: Cores) -> NDArray[np.float64]:
    """The homography that levels the lines. In perspective their slope changes with their height on the page."""
    dx, dy = (lines.ends[:, 1] - lines.ends[:, 0]).T
    y, weights = lines.ends[..., 1].mean(axis=1), lines.length / lines.length.mean()
    span = max(float(np.abs(lines.ends).max()), 1)
    terms = np.column_stack([np.ones_like(y), y / span])
    for _ in range(3):  # reweighted least squares, so that stray lines count for little
        weighted = terms * weights[:, None] ** 2
        slope, change = np.linalg.solve(weighted.T @ terms + np.diag([1e-6, 0.1]), weighted.T @ (dy / dx))
        weights = lines.length / lines.length.mean() / (1 + ((dy / dx - terms @ [slope, change]) / 0.03) ** 2)
    return np.array([[1, 0, 0], [-slope, 1, 0], [np.clip(change, -0.3, 0.3) / span, 0, 1]])


def _straighten_margins(lines: Cores) -> NDArray[np.float64]:
    """The homography, of shear and taper, under which most lines begin above one another."""
    x, y = lines.ends[np.argsort(-lines.length)[:60], 0].T
    span = max(float(np.abs(lines.ends).max()), 1)
    shear, taper = (
        grid.reshape(-1, 1) for grid in np.meshgrid(np.linspace(-0.16, 0.16, 41), np.linspace(-0.14, 0.14, 15))
    )
    starts = (x - shear * y) / (1 + taper * y / span)
    starts = (starts / np.median(lines.thickness)).astype(np.float32)
    apart = np.minimum(np.abs(starts[:, :, None] - starts[:, None, :]), 8)  # np.exp is slow for results near zero
    # A single margin fits any taper, so taper and shear have a cost, and the least that fits is chosen.
    aligned = np.exp(-(apart**2)).sum(axis=(1, 2)) * (1 - 0.8 * np.abs(taper[:, 0]) - 0.1 * np.abs(shear[:, 0]))
    best = aligned.argmax()
    return np.array([[1, -shear[best, 0], 0], [0, 1, 0], [0, taper[best, 0] / span, 1]])


def _is_upside_down(image: Gray, matrix: NDArray[np.float64], lines: Cores, engine: Engine) -> bool:
    """Whether a sample of the lines reads better turned round. `matrix` maps the image to where `lines` are."""
    whole = Region(image, projection(np.linalg.inv(matrix)), 1, 1)
    order = np.argsort(-lines.length)[: 4 * SAMPLE_LINES]
    strips = []
    for index in order[:: max(len(order) // SAMPLE_LINES, 1)]:
        (x, y), thickness = lines.ends[index].mean(axis=0), lines.thickness[index]
        reach = min(lines.length[index] / 2 + thickness, 7 * thickness)
        strip = whole.part(x - reach, y - 1.4 * thickness, x + reach, y + 1.4 * thickness, CORE_THICKNESS / thickness)
        strips.append(full_contrast(strip.image))
    lead = 0.0
    for first in range(0, len(strips), 2):
        pair = strips[first : first + 2]
        readings = engine.read([*pair, *(np.ascontiguousarray(strip[::-1, ::-1]) for strip in pair)])
        merits = [legibility(reading.text, reading.mean_confidence) for reading in readings]
        lead += sum(merits[: len(pair)]) - sum(merits[len(pair) :])
        if abs(lead) > 14:  # letters; enough to stop reading
            break
    return lead < 0


def _framed(image: Gray, matrix: NDArray[np.float64], ends: Points, thickness: float) -> Region:
    """The region around the cores' `ends`, which are given after `matrix`, at the usual scale if that fits."""
    low = ends.reshape(-1, 2).min(axis=0) - MARGIN_CORES * thickness
    high = ends.reshape(-1, 2).max(axis=0) + MARGIN_CORES * thickness
    largest = min(float(np.sqrt(MAX_REGION_PIXELS / np.prod(high - low))), 30_000 / max(high - low))
    zoom = min(CORE_THICKNESS / thickness, largest)
    return Region(image, projection(np.linalg.inv(matrix)), 1, 1).part(low[0], low[1], high[0], high[1], zoom)
