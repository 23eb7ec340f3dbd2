"""A publisher's deck list sheet. Editions differ, so its tables are found by the dark bars that head them."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from card_db.names import name_key
from checker.model import LeftOut, Line, Reading
from checker.model.sheet_template import PublisherSheet
from checker.vision.engines.base import Engine
from checker.vision.layouts.publisher_header import read_header
from checker.vision.layouts.tables import scaled_to_writing, table_rows
from checker.vision.page import ink as inks
from checker.vision.page import margins, quality
from checker.vision.page.cores import Cores
from checker.vision.page.region import Points, Region
from checker.vision.page.rows import Row, read_rows
from checker.vision.page.writing import find_writing
from checker.vision.pixels import closed, components, full_contrast, opened, rescaled
from checker.vision.threads import meanwhile

BAR_HEIGHT = 44  # pixels, in the flattened region; a bar is as high as a row
BAR_DARKNESS = 0.55  # against the paper, from 0 to 1
SEARCH_WIDTH = 900  # pixels across the reduced page in which bars are searched for
SIDE_MARGIN, CLEAR_OF_BAR, BELOW_LAST_BAR = 0.6, 0.54, 12  # how far a table reaches, in bar heights
SMALL_PRINT_WORDS = 8  # a line with this many words is the sheet's small print
SHADED = 0.12  # how much darker than the paper
SHORTEST_OF_THE_FOOTER, LIKE_THE_FOOTER = 8, 85  # letters, and a fuzz ratio


@dataclass(frozen=True)
class Bar:
    """The dark bar at the head of a table, in the upright region's pixels."""

    left: float
    right: float
    thickness: float
    curve: NDArray[np.float64]  # its middle, as a polynomial in x
    name_at: float = 0  # where the NAME heading begins, as a share of its length

    def at(self, share: NDArray[np.float64] | float) -> Points:
        """The point of its middle line at this share of its length."""
        x = self.left + np.asarray(share) * (self.right - self.left)
        return np.stack([x, np.polyval(self.curve, x)], axis=-1)


def read_publisher_sheet(region: Region, cores: Cores, template: PublisherSheet, engine: Engine) -> Reading | None:
    """Read the upright region as this sheet; None if it is not one. `cores` show writing outside the tables."""
    bars = [bar for dark in _dark_bars(region) if (bar := _with_headings(dark, region, template, engine))]
    if not bars:
        return None
    flat, ys, width = _flattened(region, bars)
    margin = SIDE_MARGIN * BAR_HEIGHT
    count_edge = float(np.median([bar.name_at for bar in bars])) * width - 0.35 * BAR_HEIGHT
    ends = [*(ys[1:] - CLEAR_OF_BAR * BAR_HEIGHT), ys[-1] + BELOW_LAST_BAR * BAR_HEIGHT]
    regions = [
        flat.part(-margin, y + CLEAR_OF_BAR * BAR_HEIGHT, width + margin, end) for y, end in zip(ys, ends, strict=True)
    ]
    with meanwhile(lambda: _around_the_tables(flat, (ys[0], width, ends[-1]), region, cores, template, engine)) as rest:
        tables = [_read_table(table, count_edge + margin, template, engine) for table in regions]
    last_row = ys[-1] + 4 * BAR_HEIGHT
    outside = -flat.margin(((0, ys[0]), (width, ys[0]), (width, last_row), (0, last_row)))
    reading = quality.combined(tables, cut_off=len(bars) < len(template.tables) or outside > BAR_HEIGHT / 2)
    beside = rest.result()
    lines, left_out = (*reading.lines, *beside.lines), (*reading.left_out, *beside.left_out)
    return replace(reading, lines=lines, left_out=left_out, player=beside.player)


def _around_the_tables(
    flat: Region,
    extent: tuple[float, float, float],
    page: Region,
    cores: Cores,
    template: PublisherSheet,
    engine: Engine,
) -> Reading:
    """The header and the margins. `extent` is the tables' top, right and bottom in the `flat` region."""
    (top, width, bottom), margin = extent, SIDE_MARGIN * BAR_HEIGHT
    header_left, header_top = -template.header_left * width, top - template.header_top * BAR_HEIGHT
    header = flat.part(header_left, header_top, width + margin, top - 1.5 * BAR_HEIGHT)
    player, explained = read_header(header, template, engine)
    all_tables = flat.part(-margin, top - 1.6 * BAR_HEIGHT, width + margin, bottom)
    right_margin = flat.part(width + 0.1 * BAR_HEIGHT, top - 5 * BAR_HEIGHT, width + 3.5 * BAR_HEIGHT, bottom)
    for part in (all_tables, *explained, right_margin):
        cores = cores.where(cores.long & (part.holds(cores.along).mean(axis=1) < 0.5))
    cores = _on_blank_paper(cores, page) + margins.sideways(margins.along_margin(right_margin), page)
    beside = margins.read_margins(cores, page, engine, lambda text: _is_the_forms_own(text, template))
    return replace(beside, player=player)


def _on_blank_paper(cores: Cores, region: Region) -> Cores:
    """The cores that are not in the sheet's shaded boxes, which hold only print."""
    scale = SEARCH_WIDTH / 2 / max(region.source.shape)
    small = rescaled(region.source, scale)
    shade = inks.darkness(inks.paper_level(small, 5), SEARCH_WIDTH / 30)
    x, y = np.moveaxis(np.clip(cores.along * scale, 0, np.array(small.shape[::-1]) - 1).astype(int), -1, 0)
    return cores.where(np.median(shade[y, x], axis=1) < SHADED)


def _is_the_forms_own(text: str, template: PublisherSheet) -> bool:
    """Whether text outside the tables is the form's own: its small print, or a row of set codes with no word."""
    is_codes = not any(len(word) > 3 for word in re.findall(r"[^\W\d]+", text)) and not text[:1].isdigit()
    return is_codes or _is_small_print(text, template)


def _read_table(region: Region, count_edge: float, template: PublisherSheet, engine: Engine) -> Reading:
    """`region` reaches down to the next bar, since players overrun the rows. Counts end at the x `count_edge`."""
    unscaled = region.width
    region, size = scaled_to_writing(region, count_edge, 3.4 * BAR_HEIGHT)
    zoom = region.width / unscaled
    writing = find_writing(region.image, region.inside, size=size)
    rows = _above_small_print(table_rows(writing, count_edge * zoom), region.width)
    read = dict(zip(rows, read_rows(rows, writing, region, engine), strict=True))
    title_bar = region.height - 1.2 * BAR_HEIGHT * zoom
    kept = {row: line for row, line in read.items() if not _is_printed(line, row.runs[0].middle > title_bar, template)}
    reading = quality.assessed(list(kept.values()), rows, writing, region)
    printed = [Line(LeftOut.FORM.value, box=line.box) for row, line in read.items() if row not in kept]
    return replace(reading, left_out=(*reading.left_out, *printed))


def _dark_bars(region: Region) -> list[Bar]:
    """Long solid bars, from the top down."""
    small = region.part(0, 0, region.width, region.height, SEARCH_WIDTH / region.width)
    dark = inks.darkness(small.image, SEARCH_WIDTH / 16) > BAR_DARKNESS
    solid = opened(closed(opened(dark, SEARCH_WIDTH / 30, 1), 1, 13), 9, 7)  # closing fills in the light headings
    labels, stats = components(solid)
    bars, scale = [], region.width / SEARCH_WIDTH
    for label, (x, y, width, height, area) in enumerate(stats[1:], 1):
        if not 18 < width**2 / area < 45 or width < SEARCH_WIDTH / 5:  # width**2 / area is length over thickness
            continue
        patch = labels[y : y + height, x : x + width] == label
        thickness = patch.sum(axis=0)
        even = np.flatnonzero(np.abs(thickness - np.median(thickness)) <= 1)
        if len(even) > 0.6 * width:
            middles = (patch * np.arange(height)[:, None]).sum(axis=0)[even] / thickness[even] + y
            curve = np.polyfit((even + x) * scale, middles * scale, 3)
            bars.append(Bar(x * scale, (x + width) * scale, float(thickness[even].mean()) * scale, curve))
    return sorted(bars, key=lambda bar: bar.at(0.5)[1])


def _with_headings(bar: Bar, region: Region, template: PublisherSheet, engine: Engine) -> Bar | None:
    """The bar with the place of its NAME heading, if it has the sheet's headings."""
    y, reach = bar.at(0.12)[1], 0.3 * (bar.right - bar.left)
    top, bottom = y - 0.45 * bar.thickness, y + 0.45 * bar.thickness
    strip = region.part(bar.left, top, bar.left + reach, bottom, 48 / bar.thickness)
    image = 255 - full_contrast(strip.image)
    inked = np.flatnonzero(image[12:-12, 10:].min(axis=0) < 128) + 10
    if len(inked) < 2:
        return None
    (read,) = engine.read([image[:, : inked[-1] + 24]])
    if fuzz.ratio(name_key(read.text), name_key(template.count_heading + template.name_heading)) < 70:
        return None
    return replace(bar, name_at=0.3 * inked[np.diff(inked).argmax() + 1] / strip.width)


def _flattened(region: Region, bars: list[Bar]) -> tuple[Region, NDArray[np.float64], float]:
    """A region in which the bars are straight, level and begin at x = 0; the y of each in it; and their length."""
    zoom = BAR_HEIGHT / float(np.mean([bar.thickness for bar in bars]))
    width = float(np.mean([bar.right - bar.left for bar in bars])) * zoom
    ys = np.array([bar.at(0.5)[1] for bar in bars]) * zoom
    if len(bars) == 1:
        below = replace(bars[0], curve=bars[0].curve + np.array([0, 0, 0, 100]))
        guides, guide_ys = [bars[0], below], np.array([ys[0], ys[0] + 100 * zoom])
    else:
        guides, guide_ys = bars, ys

    # For each bar: its left end, its length, its rise from end to end, and its curve.
    table = np.array([[bar.left, bar.right - bar.left, bar.at(1)[1] - bar.at(0)[1], *bar.curve] for bar in guides]).T

    def to_region(points: Points) -> Points:
        share, y = points[..., 0] / width, points[..., 1]
        within, upper = np.minimum(np.maximum(share, 0), 1), np.searchsorted(guide_ys[1:-1], y)
        left, length, rise, *curve = table[:, np.array([upper, upper + 1])]
        x = left + within * length
        # Beyond its ends a bar goes on straight.
        height = ((curve[0] * x + curve[1]) * x + curve[2]) * x + curve[3] + (share - within) * rise
        start, end = np.stack([left + share * length, height], axis=-1)
        down = (y - guide_ys[upper]) / (guide_ys[upper + 1] - guide_ys[upper])
        return np.asarray(start + down[..., None] * (end - start))

    return Region(region.source, lambda points: region.to_source(to_region(points)), 1, 1), ys, width


def _above_small_print(rows: list[Row], width: float) -> list[Row]:
    """The rows without the small print: a run across most of the table, and the long uncounted rows after it."""
    spans = [max(run.right - run.left for run in row.runs) / width for row in rows]
    first = next((index for index, span in enumerate(spans) if span > 0.75), len(rows))
    return [row for index, row in enumerate(rows) if index < first or row.count or spans[index] < 0.3]


def _is_printed(line: Line, in_title_bar: bool, template: PublisherSheet) -> bool:
    """Whether the line is the next table's title, or a sentence of the small print."""
    if in_title_bar and any(fuzz.ratio(name_key(line.text), name_key(title)) > 75 for title in template.tables[1:]):
        return True
    return _is_small_print(line.text, template)


def _is_small_print(text: str, template: PublisherSheet) -> bool:
    """Whether the text is the sheet's own. Two entries on one row may be as long, but they begin with a count."""
    is_long = sum(word.isalpha() for word in text.split()) >= SMALL_PRINT_WORDS
    key, footer = name_key(text), name_key(template.footer)
    in_the_footer = len(key) >= SHORTEST_OF_THE_FOOTER and fuzz.partial_ratio(key, footer) >= LIKE_THE_FOOTER
    has_printed_word = re.search("|".join(template.printed_words), text, re.IGNORECASE)
    return bool(is_long or in_the_footer or has_printed_word) and not re.match(r"\W*[\dlI]{1,2}[xX]?\s", text)
