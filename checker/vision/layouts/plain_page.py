"""A list on plain or ruled paper, or in a screenshot."""

from collections.abc import Collection
from dataclasses import replace

import cv2
import numpy as np

from checker.model import Line, Reading, text_pieces
from checker.vision.engines.base import Engine
from checker.vision.page import margins, quality
from checker.vision.page.cores import Cores
from checker.vision.page.region import Region
from checker.vision.page.rows import Row, read_rows, without_specks
from checker.vision.page.writing import Run, Writing, find_writing, to_strip

MAX_RUNS = 600
BLOCK_GAP = 2.6  # line spacings


def read_plain_page(region: Region, cores: Cores, engine: Engine, ending_keys: Collection[str]) -> Reading:
    """Read an upright page with no known form.

    `cores` are the whole sheet's, for lines that run sideways. `ending_keys` are those of words that may follow a name.
    """
    writing = find_writing(region.image, region.inside, any_polarity=True)
    runs = _parted_at_columns(writing)
    if len(runs) > MAX_RUNS:
        return Reading((), advice=("The picture holds far more writing than a deck list does.",))
    readings = engine.read([to_strip(writing.cut(run), writing.size) for run in runs])
    reading_of = {replace(run, text=reading.text): reading for run, reading in zip(runs, readings, strict=True)}
    rows = [
        Row(row, first_reading=reading_of[row[0]] if len(row) == 1 else None)
        for row in (without_specks(row, writing) for row in text_pieces.arrange(list(reading_of), ending_keys))
        if row
    ]
    reading = quality.assessed(_with_strays_in_doubt(read_rows(rows, writing, region, engine)), rows, writing, region)
    beside = margins.read_margins(margins.sideways(cores, region), region, engine)
    level = [line for line in reading.lines if not any(_lies_in(line, other) for other in beside.lines)]
    return replace(reading, lines=(*level, *beside.lines), left_out=(*reading.left_out, *beside.left_out))


def _lies_in(line: Line, other: Line) -> bool:
    """Whether all the line's marks are in or near the other's box. A slanting line must not count again as a row."""
    outline, marks = np.array(other.box, np.float32), line.evidence.marks if line.evidence else ()
    reach = -0.7 * float(np.linalg.norm(outline[3] - outline[0]))
    middles = [np.mean(mark.box, axis=0).tolist() for mark in marks]
    return bool(marks) and all(cv2.pointPolygonTest(outline, middle, True) > reach for middle in middles)


def _with_strays_in_doubt(lines: list[Line]) -> list[Line]:
    """Doubt a few lines that stand apart at the picture's top or bottom. They may be on a sheet under the list."""
    marks = {index: line.evidence.marks for index, line in enumerate(lines) if line.evidence and line.evidence.marks}
    order = sorted(marks, key=lambda index: marks[index][0].on_page[2])
    steps = np.diff([marks[index][0].on_page[2] for index in order])
    if (steps > 1).sum() < 4:
        return lines
    pitch = float(np.median(steps[steps > 1]))
    blocks = np.split(np.array(order), np.flatnonzero(steps > BLOCK_GAP * pitch) + 1)
    result = list(lines)
    for block, outermost in ((blocks[0], order[0]), (blocks[-1], order[-1])):
        if len(block) < 0.4 * len(order) and np.median([mark.to_edge for mark in marks[outermost]]) < 1.2 * pitch:
            for index in block:
                evidence = lines[index].evidence
                if evidence and not evidence.printed:
                    result[index] = replace(lines[index], evidence=replace(evidence, doubt="may be on another sheet"))
    return result


def _parted_at_columns(writing: Writing) -> list[Run]:
    """Where a long line nearly touches the next column, part the two at that column's margin."""
    size, runs = writing.size, list(writing.runs)
    starts = np.array([run.left for run in runs if run.right - run.left > 4 * size])
    inner = starts[starts > starts.min() + 8 * size] if len(starts) else starts
    support = [(np.abs(inner - start) < size).sum() for start in inner]
    if max(support, default=0) < 4:
        return runs
    margin = float(np.median(inner[np.abs(inner - inner[np.argmax(support)]) < size]))
    crossing = [run for run in runs if run.left < margin - 4 * size and run.right > margin + 2 * size]
    return [
        part
        for run in runs
        for part in (writing.split(run, margin - 0.5 * size, 0.6 * size, 0.7 * size) if run in crossing else [run])
    ]
