"""Our own printed sheet, found by its corner markers."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from checker.model import Line, Player, Reading
from checker.model import sheet_template as form
from checker.model.evidence import Evidence
from checker.model.sheet_template import OwnSheet, Table
from checker.vision.engines.base import Engine
from checker.vision.images import Gray
from checker.vision.layouts.corner_markers import locate_sheet
from checker.vision.layouts.player_fields import player_from
from checker.vision.layouts.tables import scaled_to_writing, table_rows
from checker.vision.layouts.tick_boxes import read_ticks
from checker.vision.page import ink as inks
from checker.vision.page import quality
from checker.vision.page.region import Region
from checker.vision.page.rows import Row, read_rows
from checker.vision.page.writing import SIZE, find_writing, to_strip

PIXELS_PER_MM = 7.5


def read_own_sheet(image: Gray, templates: Sequence[OwnSheet], engine: Engine) -> Reading | None:
    """Read the picture as one of these sheets; None if it shows none of them."""
    located = locate_sheet(image, templates)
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
        ticks = read_ticks(sheet, table)
        lines = [_with_ticks(line, ticks[place]) for line, place in zip(lines, places, strict=True)]
        lines += [
            _tick_alone(sheet, table, row, engine) for row in range(table.rows) if row not in places and ticks[row][0]
        ]
    corners = ((left, top), (right, top), (right, table.bottom), (left, table.bottom))
    return replace(reading, lines=tuple(lines), incomplete=reading.incomplete or sheet.margin(corners) < -2)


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
