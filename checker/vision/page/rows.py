"""Read one row of writing into a Line, with the evidence that matching needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from checker import layout
from checker.model import Evidence, Line
from checker.vision.engines import Engine, Recognised
from checker.vision.images import Gray
from checker.vision.page import alterations
from checker.vision.page.count_crops import ALONE, AMONG_DIGITS, count_strip, first_word
from checker.vision.page.ink import Ink
from checker.vision.page.view import View
from checker.vision.page.writing import Run, Writing, to_strip

# A row whose characters average less is read again, larger.
SECOND_READING_BELOW = 0.88
# In print, nearly every row has no weak character.
PRINT_CONFIDENCE, PRINTED_SHARE = 0.9, 0.9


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
    doubted = [row for row in probed if first[row].mean_confidence < SECOND_READING_BELOW]
    second = _read(engine, {row: to_strip(inks[row], size, padding=0.22, stretch=1.2) for row in doubted})
    counts = {row: count for row in probed if (count := _count_ink(row, inks[row], first[row], writing)) is not None}
    printed = sum(first[row].confidence > PRINT_CONFIDENCE for row in rows) >= PRINTED_SHARE * len(rows)
    patterns = [AMONG_DIGITS] if printed else [AMONG_DIGITS, ALONE]
    alone = {p: _read(engine, {row: count_strip(ink, p, size) for row, ink in counts.items()}) for p in patterns}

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
            tuple((p, lattice) for p, own in alone.items() if row in own and (lattice := own[row].lattice)),
            printed,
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
        return first_word(ink, reading, writing.size)
    return writing.joined(row.count) if row.count else None
