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


@dataclass(frozen=True, eq=False)
class Row:
    runs: Sequence[Run]
    count: Sequence[Run] | None = None  # what stands in a form's count column; None where there is no such column
    zone: str | None = None
    first_reading: Recognised | None = None


def read_rows(rows: Sequence[Row], writing: Writing, view: View, engine: Engine) -> list[Line]:
    size = writing.size
    inks = {row: writing.joined(row.runs) for row in rows}
    first = {row: row.first_reading for row in rows if row.first_reading}
    first |= _read(engine, {row: to_strip(inks[row], size) for row in rows if row not in first})
    probed = [row for row in rows if first[row].lattice]
    doubted = [row for row in probed if first[row].confidence < SECOND_READING_BELOW]
    second = _read(engine, {row: to_strip(inks[row], size, padding=0.32, stretch=1.35) for row in doubted})
    counts = {row: count for row in probed if (count := _count_ink(row, inks[row], first[row], writing)) is not None}
    alone = _read(engine, {row: _repeated(count, size) for row, count in counts.items()})

    lines = []
    for row in rows:
        box = layout.box_around(row.runs)
        readings = [first[row], *([second[row]] if row in second else [])]
        text = max(readings, key=lambda reading: reading.mean_confidence).text
        struck, altered = alterations.strikes([writing.cut(run) for run in row.runs], size)
        (left, top), _, (right, bottom), _ = box
        tight = (
            (left, top + 0.3 * size),
            (right, top + 0.3 * size),
            (right, bottom - 0.3 * size),
            (left, bottom - 0.3 * size),
        )
        evidence = Evidence(
            first[row].confidence,
            tuple(reading.lattice for reading in readings if reading.lattice),
            alone[row].lattice if row in alone else None,
            count_missing=row.count is not None and not row.count,
            count_travel=alterations.pen_travel(counts[row], inks[row]) if row in counts else 0,
            altered=altered,
            cut_off=view.margin(tight) < 0.08 * size,
        )
        lines.append(Line(text, zone=row.zone, box=view.box(box), evidence=evidence, struck=struck))
    return lines


def _read(engine: Engine, strips: dict[Row, Gray]) -> dict[Row, Recognised]:
    return dict(zip(strips, engine.read(list(strips.values())), strict=True))


def _count_ink(row: Row, ink: Ink, reading: Recognised, writing: Writing) -> Ink | None:
    if row.count is None:
        return _first_word(ink, reading, writing.size)
    return writing.joined(row.count) if row.count else None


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
