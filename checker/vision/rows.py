"""Read one row of writing into a Line, with the evidence that matching needs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from checker import layout
from checker.model import Evidence, Line
from checker.vision import alterations
from checker.vision.engines import Engine, Recognised
from checker.vision.images import Gray
from checker.vision.ink import Ink
from checker.vision.view import View
from checker.vision.writing import Run, Writing, blank_spans, to_strip

# A row read with less confidence is read again, wider and with more room around it.
SECOND_READING_BELOW = 0.97


@dataclass(frozen=True)
class Row:
    runs: Sequence[Run]
    count: Sequence[Run] | None = None  # what stands in a form's count column; None where there is no such column
    zone: str | None = None
    first_reading: Recognised | None = None


def read_rows(rows: Sequence[Row], writing: Writing, view: View, engine: Engine) -> list[Line]:
    inks = [writing.joined(row.runs) for row in rows]
    unread = [to_strip(ink, writing.size) for row, ink in zip(rows, inks, strict=True) if row.first_reading is None]
    fresh = iter(engine.read(unread))
    return [
        _line(row, ink, row.first_reading or next(fresh), writing, view, engine)
        for row, ink in zip(rows, inks, strict=True)
    ]


def _line(row: Row, ink: Ink, first: Recognised, writing: Writing, view: View, engine: Engine) -> Line:
    size = writing.size
    box = layout.box_around(row.runs)
    strokes = [alterations.stroke_through(writing.cut(run), size) for run in row.runs]
    longest = max(range(len(row.runs)), key=lambda at: row.runs[at].right - row.runs[at].left)
    share, length = strokes[longest]
    if share > alterations.STRUCK_SHARE and length > 2 * size:
        return Line(first.text, zone=row.zone, box=view.box(box), struck=True)
    readings = [first]
    if first.lattice and first.confidence < SECOND_READING_BELOW:
        readings += engine.read([to_strip(ink, size, padding=0.32, stretch=1.35)])
    count = writing.joined(row.count) if row.count else _first_word(ink, first, size) if row.count is None else None
    own = engine.read([_repeated(count, size)]) if count is not None and first.lattice else []
    tight = ((box[0][0], box[0][1] + 0.3 * size), (box[2][0], box[2][1] - 0.3 * size))
    evidence = Evidence(
        first.confidence,
        tuple(reading.lattice for reading in readings if reading.lattice),
        own[0].lattice if own else None,
        count_missing=row.count is not None and not row.count,
        count_travel=alterations.pen_travel(count, ink) if count is not None else 0,
        altered=max(length for _, length in strokes) > alterations.PART_STRUCK_SIZES * size,
        cut_off=view.margin(tight) < 0.08 * size,
    )
    text = max(readings, key=lambda reading: reading.mean_confidence).text
    return Line(text, zone=row.zone, box=view.box(box), evidence=evidence)


def _first_word(ink: Ink, reading: Recognised, size: float) -> Ink | None:
    """What stands before the first clear gap, if it is narrow enough to be a count."""
    width = ink.shape[1] + 0.7 * size
    lead = re.match(r"\S{1,3}?(?= )|\d{1,2}[xX×.)]?", reading.text)
    gaps = [(start, end) for start, end in blank_spans(ink) if start < 3.2 * size and end - start > 0.15 * size]
    if lead and lead.end() < len(reading.text):
        following = lead.end() + (reading.text[lead.end()] == " ")
        low, high = (reading.places[at] * width - 0.35 * size for at in (lead.end() - 1, following))
        gaps = [(start, end) for start, end in gaps if end > low and start < high] or gaps
    return ink[:, : max(gaps, key=lambda gap: gap[1] - gap[0])[0] + 1] if gaps else None


def _repeated(count: Ink, size: float) -> Gray:
    """The recogniser loses a lone digit, but reads a row of them."""
    gap = np.zeros((len(count), round(0.3 * size)), np.float32)
    return to_strip(np.hstack([count, gap] * Evidence.COUNT_REPEATS)[:, : -gap.shape[1]], size, padding=0.25)
