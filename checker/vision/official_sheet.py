"""The Play! Pokémon deck list sheet. Editions differ, so its tables are found by their dark QTY and NAME bars."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from card_db.names import name_key
from checker.model import Line, Reading
from checker.vision import ink as inks
from checker.vision import quality
from checker.vision.engines import Engine
from checker.vision.official_header import read_header
from checker.vision.rows import Row, read_rows
from checker.vision.tables import table_rows
from checker.vision.view import Points, View
from checker.vision.writing import find_writing

TABLES = 3
BAR_HEIGHT = 44  # in the view that we read; a bar is as high as a row
BAR_DARKNESS = 0.55
SEARCH_WIDTH = 900
# In bar heights.
SIDE_MARGIN = 0.6
BELOW_LAST_BAR = 11
SMALL_PRINT_WORDS = 8


@dataclass(frozen=True)
class Bar:
    left: float
    right: float
    thickness: float
    curve: NDArray[np.float64]  # its middle, as a polynomial in x
    name_at: float = 0  # where the NAME heading begins, as a share of its length

    def at(self, share: NDArray[np.float64] | float) -> Points:
        x = self.left + np.asarray(share) * (self.right - self.left)
        return np.stack([x, np.polyval(self.curve, x)], axis=-1)


def read_official_sheet(view: View, engine: Engine) -> Reading | None:
    """None if the view shows no such sheet."""
    bars = [bar for found in _dark_bars(view) if (bar := _with_headings(found, view, engine))]
    if not bars:
        return None
    flat, ys, width = _flattened(view, bars)
    left, top = -SIDE_MARGIN * BAR_HEIGHT, ys[0]
    tables = flat.part(left, top, width - left, ys[-1] + BELOW_LAST_BAR * BAR_HEIGHT)
    usable, image = tables.inside.copy(), tables.image.copy()
    for y in ys - top:
        usable[max(round(y - 0.58 * BAR_HEIGHT), 0) : round(y + 0.58 * BAR_HEIGHT)] = False
        # The detector would take the headings for part of the first row.
        image[max(round(y - 0.58 * BAR_HEIGHT), 0) : round(y + 0.62 * BAR_HEIGHT)] = np.median(image)
    writing = find_writing(image, usable)
    count_edge = float(np.median([bar.name_at for bar in bars])) * width - left - 0.35 * BAR_HEIGHT
    rows = table_rows(writing, count_edge)
    rows = [row for row in rows if not _is_small_print(row, ys[-1] - top, width)]
    read = zip(rows, read_rows(rows, writing, tables, engine), strict=True)
    kept = [(row, line) for row, line in read if not _is_printed(line, row, ys - top)]
    reading = quality.assessed([line for _, line in kept], [row for row, _ in kept], writing, tables)
    last_row = ys[-1] - top + 4 * BAR_HEIGHT
    whole = (
        tables.margin(((-left, 0), (width - left, 0), (width - left, last_row), (-left, last_row))) > -BAR_HEIGHT / 2
    )
    if len(bars) < TABLES or not whole:
        reading = replace(reading, incomplete=True, advice=tuple(dict.fromkeys([*reading.advice, quality.CUT_OFF])))
    header = flat.part(-0.78 * width, top - 14 * BAR_HEIGHT, width - left, top - 1.5 * BAR_HEIGHT)
    return replace(reading, player=read_header(header, engine), reaches_edge=False)


def _dark_bars(view: View) -> list[Bar]:
    """The longest solid bars, from the top down. The legend's are shorter."""
    small = view.part(0, 0, view.width, view.height, SEARCH_WIDTH / view.width)
    dark = (inks.darkness(small.image, SEARCH_WIDTH / 16) > BAR_DARKNESS).astype(np.uint8)
    solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, inks.block(SEARCH_WIDTH / 30, 1))
    solid = cv2.morphologyEx(
        cv2.morphologyEx(solid, cv2.MORPH_CLOSE, inks.block(1, 13)), cv2.MORPH_OPEN, inks.block(9, 7)
    )
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    bars, scale = [], view.width / SEARCH_WIDTH
    for label in range(1, count):
        x, y, width, height, area = stats[label]
        if not 18 < width**2 / area < 45 or width < SEARCH_WIDTH / 5:
            continue
        own = labels[y : y + height, x : x + width] == label
        thickness = own.sum(axis=0)
        even = np.flatnonzero(np.abs(thickness - np.median(thickness)) <= 1)
        if len(even) > 0.6 * width:
            middles = (own * np.arange(height)[:, None]).sum(axis=0)[even] / thickness[even] + y
            curve = np.polyfit((even + x) * scale, middles * scale, 3)
            bars.append(Bar(x * scale, (x + width) * scale, float(thickness[even].mean()) * scale, curve))
    longest = max((bar.right - bar.left for bar in bars), default=0)
    return sorted((bar for bar in bars if bar.right - bar.left > 0.75 * longest), key=lambda bar: bar.at(0.5)[1])


def _with_headings(bar: Bar, view: View, engine: Engine) -> Bar | None:
    """The bar with the place of its NAME heading, if it has the sheet's headings."""
    (x, y), reach = bar.at(0.12), 0.3 * (bar.right - bar.left)
    strip = view.part(
        bar.left, y - 0.45 * bar.thickness, bar.left + reach, y + 0.45 * bar.thickness, 48 / bar.thickness
    )
    image = np.asarray(255 - cv2.normalize(strip.image, strip.image.copy(), 0, 255, cv2.NORM_MINMAX), np.uint8)
    if fuzz.ratio(name_key(engine.read([image])[0].text), "qtyname") < 70:
        return None
    inked = np.flatnonzero(image[12:-12, 10:].min(axis=0) < 128) + 10
    if len(inked) < 2:
        return None
    return replace(bar, name_at=0.3 * inked[np.diff(inked).argmax() + 1] / strip.width)


def _flattened(view: View, bars: list[Bar]) -> tuple[View, NDArray[np.float64], float]:
    """A view in which the bars are straight and level; their heights in it; and their length."""
    zoom = BAR_HEIGHT / float(np.mean([bar.thickness for bar in bars]))
    width = float(np.mean([bar.right - bar.left for bar in bars])) * zoom
    ys = np.array([bar.at(0.5)[1] for bar in bars]) * zoom
    if len(bars) == 1:
        below = replace(bars[0], curve=bars[0].curve + np.array([0, 0, 0, 100]))
        guides, guide_ys = [bars[0], below], np.array([ys[0], ys[0] + 100 * zoom])
    else:
        guides, guide_ys = bars, ys

    def to_view(points: Points) -> Points:
        share, y = points[..., 0] / width, points[..., 1]
        within = np.clip(share, 0, 1)
        # Beyond its ends a bar goes on straight.
        along = np.stack([bar.at(within) + (share - within)[..., None] * (bar.at(1) - bar.at(0)) for bar in guides])
        upper = np.clip(np.searchsorted(guide_ys, y) - 1, 0, len(guides) - 2)
        start, end = (np.take_along_axis(along, index[None, ..., None], axis=0)[0] for index in (upper, upper + 1))
        down = (y - guide_ys[upper]) / (guide_ys[upper + 1] - guide_ys[upper])
        return np.asarray(start + down[..., None] * (end - start))

    return View(view.source, lambda points: view.to_source(to_view(points)), 1, 1), ys, width


def _is_small_print(row: Row, last_bar: float, width: float) -> bool:
    """No card's name runs across the whole table without a gap, so such a row need not be read."""
    return row.runs[0].middle > last_bar and max(run.right - run.left for run in row.runs) > 0.8 * width


def _is_printed(line: Line, row: Row, bars: NDArray[np.float64]) -> bool:
    """The next table's title, or a sentence of the small print."""
    y = row.runs[0].middle
    if y > bars[-1]:
        return sum(word.isalpha() for word in line.text.split()) >= SMALL_PRINT_WORDS
    in_title_bar = any(0 < bar - y < 1.5 * BAR_HEIGHT for bar in bars)
    return in_title_bar and max(fuzz.ratio(name_key(line.text), title) for title in ("trainer", "energy")) > 75
