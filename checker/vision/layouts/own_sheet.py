"""Our own printed sheet, found by its corner markers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from checker.model import Line, Player, Reading
from checker.model import sheet_template as form
from checker.model.evidence import Evidence
from checker.model.sheet_template import OwnSheet, Table
from checker.vision.engines.base import Engine
from checker.vision.images import Gray
from checker.vision.layouts.player_fields import player_from
from checker.vision.layouts.tables import scaled_to_writing, table_rows
from checker.vision.page import ink as inks
from checker.vision.page import quality
from checker.vision.page.region import Points, Region, projection
from checker.vision.page.rows import Row, read_rows
from checker.vision.page.writing import SIZE, find_writing, to_strip
from checker.vision.pixels import rescaled

PIXELS_PER_MM = 7.5
SEARCH_SIDE = 1400  # pixels on the long side of the picture in which markers are searched for
MARKERS_NEEDED = 3
# Square millimetres of ink in a tick box: the least for a clear tick, and the most for an empty box.
TICKED, UNTOUCHED = 0.9, 0.35


def read_own_sheet(image: Gray, templates: Sequence[OwnSheet], engine: Engine) -> Reading | None:
    """Read the picture as one of these sheets; None if it shows none of them."""
    located = _locate(image, templates)
    if located is None:
        return None
    layout, sheet = located
    tables = [_read_table(sheet, table, layout, engine) for table in layout.tables]
    player, has_more_pages = _read_player(sheet, engine), _is_one_of_several(sheet, engine)
    return replace(quality.combined(tables), player=player, reaches_edge=has_more_pages)


def _is_one_of_several(sheet: Region, engine: Engine) -> bool:
    """Whether the sheet's title has a page number."""
    title = sheet.part(form.MARKER + 3, -0.5, form.WIDTH - form.MARKER - 3, 6.5, 4).image
    return bool(re.search(r"page\s*\d", engine.read([title])[0].text))


def find_markers(image: Gray) -> dict[int, Points]:
    """The four corners of each marker in the picture, by its number."""
    scale = min(SEARCH_SIDE / max(image.shape), 1)
    if min(image.shape) * scale < 100:
        return {}
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, ids, _ = detector.detectMarkers(rescaled(image, scale))
    found = zip([] if ids is None else ids.ravel().tolist(), corners, strict=True)
    return {int(marker): np.asarray((own.reshape(4, 2) + 0.5) / scale - 0.5, np.float64) for marker, own in found}


def _locate(image: Gray, templates: Sequence[OwnSheet]) -> tuple[OwnSheet, Region] | None:
    """The template that the corner markers name, and the sheet as a region measured in millimetres."""
    if not templates or not (corners_of := find_markers(image)):
        return None
    number, count = Counter(marker // 4 for marker in corners_of).most_common(1)[0]
    layout = next((layout for layout in templates if layout.number == number), None)
    if layout is None or count < MARKERS_NEEDED:
        return None
    markers = [marker for marker in corners_of if marker // 4 == number]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * form.MARKER
    on_form = np.vstack([square + form.MARKER_CORNERS[marker % 4] for marker in markers])
    in_picture = np.vstack([corners_of[marker] for marker in markers])
    matrix, _ = cv2.findHomography(on_form, in_picture)
    if matrix is None:
        return None
    return layout, Region(image, projection(np.asarray(matrix, np.float64)), round(form.WIDTH), round(form.HEIGHT))


def _read_table(sheet: Region, table: Table, layout: OwnSheet, engine: Engine) -> Reading:
    left = table.left - 1.5 if table.counted else table.left + form.COUNT_WIDTH - 1
    right = table.left + table.writing_width + 1.5
    # Down to the next table's title or the notice, for a row that was squeezed in below the last.
    below = [
        other.top - form.TITLE_HEIGHT + 1
        for other in layout.tables
        if other.left == table.left and other.top > table.top
    ]
    top, bottom = table.top - 0.3, min(below, default=form.NOTICE_TOP)
    count_edge = (table.left + form.COUNT_WIDTH - left) * PIXELS_PER_MM if table.counted else 0
    region = sheet.part(left, top, right, bottom, PIXELS_PER_MM)
    region, size = scaled_to_writing(region, count_edge, 4 * table.row_height * PIXELS_PER_MM)
    per_mm = region.height / (bottom - top)
    writing = find_writing(region.image, region.inside, size=size)
    rows = table_rows(writing, count_edge * per_mm / PIXELS_PER_MM)
    rows = [Row(row.runs, row.count if table.counted else (), table.zone) for row in rows]
    reading = quality.assessed(read_rows(rows, writing, region, engine), rows, writing, region)
    lines = list(reading.lines)
    if table.ticks:
        places = [min(int(row.runs[0].middle / per_mm / table.row_height), table.rows - 1) for row in rows]
        ticks = _ticks(sheet, table)
        lines = [_with_ticks(line, ticks[place]) for line, place in zip(lines, places, strict=True)]
        lines += [
            _tick_alone(sheet, table, row, engine) for row in range(table.rows) if row not in places and ticks[row][0]
        ]
    corners = ((left, top), (right, top), (right, table.bottom), (left, table.bottom))
    return replace(reading, lines=tuple(lines), incomplete=reading.incomplete or sheet.margin(corners) < -2)


def _ticks(sheet: Region, table: Table) -> list[tuple[tuple[str, ...], bool]]:
    """For each row, the marked rarities, the most inked first, and whether that is clear."""
    left = table.left + table.writing_width
    image = sheet.part(left, table.top, table.left + table.width, table.bottom, PIXELS_PER_MM).image
    dark = inks.darkness(image, (form.TICK_BOX + 2) * PIXELS_PER_MM)
    cells = np.array(
        [
            [_cell(dark, table.tick_centre(row, tick), (left, table.top)) for tick in range(len(table.ticks))]
            for row in range(table.rows)
        ]
    )
    # Most boxes are empty, so the median cell shows how dark the printed box is in this photo.
    printed = float(np.median(cells.max(axis=(2, 3))))
    amounts = (cells > min(printed, 0.3) + 0.1).sum(axis=(2, 3)) / PIXELS_PER_MM**2
    marked = [[tick for tick in np.argsort(-row) if row[tick] > UNTOUCHED] for row in amounts]
    return [
        (tuple(table.ticks[tick] for tick in boxes), len(boxes) < 2 and all(row[tick] > TICKED for tick in boxes))
        for boxes, row in zip(marked, amounts, strict=True)
    ]


def _cell(dark: inks.Ink, centre: tuple[float, float], origin: tuple[float, float]) -> inks.Ink:
    """The 11 by 6.4 mm around a tick box. `centre` and `origin`, the top left of `dark`, are in millimetres."""
    x, y = ((value - start) * PIXELS_PER_MM for value, start in zip(centre, origin, strict=True))
    size = round(2 * 5.5 * PIXELS_PER_MM), round(2 * 3.2 * PIXELS_PER_MM)
    return np.asarray(cv2.getRectSubPix(dark, size, (x, y)), np.float32)


def _with_ticks(line: Line, ticks: tuple[tuple[str, ...], bool]) -> Line:
    return replace(line, evidence=line.evidence and replace(line.evidence, ticked=ticks[0], ticks_clear=ticks[1]))


def _tick_alone(sheet: Region, table: Table, row: int, engine: Engine) -> Line:
    """An empty line for a row with a tick but no name, which becomes a question."""
    top, bottom = table.top + row * table.row_height, table.top + (row + 1) * table.row_height
    left, right = table.left, table.left + table.width
    box = sheet.box(((left, top), (right, top), (right, bottom), (left, bottom)))
    return Line("", box=box, evidence=Evidence(engine.calibration))


def _read_player(sheet: Region, engine: Engine) -> Player:
    strips = {}
    top, bottom = form.FIELD_TOP + 0.8, form.FIELD_TOP + form.FIELD_HEIGHT - 0.5
    for field, (left, right) in form.FIELDS.items():
        image = sheet.part(left + 0.8, top, right - 0.8, bottom, PIXELS_PER_MM).image
        dark = inks.darkness(image, SIZE)
        ink, inked = inks.find_ink(image, dark > 0.1, SIZE), np.flatnonzero((dark > 0.35).any(axis=0))
        if len(inked) > SIZE / 2:
            strips[field] = to_strip(ink[:, inked[0] : inked[-1] + 1], SIZE)
    texts = {field: reading.text for field, reading in zip(strips, engine.read(list(strips.values())), strict=True)}
    return player_from(texts)
