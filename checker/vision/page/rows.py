"""Read one row of writing into a Line, with the evidence that matching needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from checker.model import Line, text_pieces
from checker.model.evidence import Evidence
from checker.vision import stages
from checker.vision.engines.base import Engine, Recognised
from checker.vision.images import Gray
from checker.vision.page import strikes
from checker.vision.page.ink import Ink
from checker.vision.page.marks import marks_of
from checker.vision.page.region import Region
from checker.vision.page.writing import STRIP_MARGIN, Run, Writing, to_strip
from checker.vision.pixels import Mask
from checker.vision.threads import meanwhile

# A row with a weaker character is read again from the photo itself, since finding the ink may have cost a stroke.
SECOND_READING_BELOW = 0.9
# A row with a lower mean confidence is read closely. That is most rows in a difficult hand, and few in a tidy one.
HARD_BELOW = 0.9
# In print, nearly every row has no weak character.
PRINT_CONFIDENCE, PRINTED_SHARE = 0.9, 0.9
STROKE_SHARE, SHORTEST_STROKE = 0.7, 3.0  # a strike covers this share of its row, and this many capital heights


@dataclass(frozen=True, eq=False)
class Row:
    """The runs that make one line of the list."""

    runs: Sequence[Run]
    count: Sequence[Run] | None = None  # what stands in a form's count column; None where there is no such column
    zone: str | None = None
    first_reading: Recognised | None = None  # if the caller has read it already


def read_rows(rows: Sequence[Row], writing: Writing, region: Region, engine: Engine) -> list[Line]:
    """One Line for each row, in order, with its box in the pixels of the region's source."""
    size = writing.size
    inks = {row: writing.joined(row.runs) for row in rows}
    with meanwhile(lambda: _readings(inks, writing, engine)) as reading:
        across, along = strikes.strokes_across_lines(writing), strikes.lone_level_strokes(writing)
        marks = {row: marks_of(row.runs, ink, writing, region) for row, ink in inks.items()}
        crossings = {row: strikes.crossings(ink, size) for row, ink in inks.items()}
    attempts = reading.result()
    printed = sum(first.confidence > PRINT_CONFIDENCE for first, *_ in attempts.values()) >= PRINTED_SHARE * len(rows)
    stages.show_rows(region, writing, [row.runs for row in rows])

    lines = []
    for row, ink in inks.items():
        readings = [_placed(attempt, ink.shape[1] / size) for attempt in attempts[row]]
        best = max(readings, key=lambda reading: reading.mean_confidence)
        xs, ys = writing.origins(row.runs)
        path = np.clip(ys, 0, across.shape[0] - 1).astype(int), np.clip(xs, 0, across.shape[1] - 1).astype(int)
        evidence = Evidence(
            engine.calibration,
            readings[0].confidence,
            tuple(reading.lattice for reading in readings if reading.lattice),
            best.places[: len(best.text)],
            marks[row],
            crossings[row],
            printed,
            count_column=None if row.count is None else len(writing.origins(row.count)[0]) / size,
            doubt="may be struck out" if across[path].any() or _runs_along(along[path], size) else None,
        )
        box = region.box(text_pieces.box_around(row.runs))
        lines.append(Line(best.text, zone=row.zone, box=box, evidence=evidence))
    return lines


def _readings(inks: dict[Row, Ink], writing: Writing, engine: Engine) -> dict[Row, list[Recognised]]:
    """Each row's readings: one of its ink, and for a weak row one of the photo too."""

    def of_ink(row: Row) -> Gray:
        return to_strip(inks[row], writing.size)

    def of_photo(row: Row) -> Gray:
        return writing.as_photographed(row.runs, first[row].text)

    first = {row: row.first_reading for row in inks if row.first_reading}
    unread = [row for row in inks if row not in first]
    first |= zip(unread, engine.read(list(map(of_ink, unread))), strict=True)
    weak = [row for row in inks if first[row].lattice and first[row].confidence < SECOND_READING_BELOW]
    hard = [row for row in weak if first[row].mean_confidence < HARD_BELOW and len(first[row].text) > 1]
    weak = [row for row in weak if row not in hard]
    readings = {row: [first[row]] for row in inks}
    for row, second in zip(weak, engine.read(list(map(of_photo, weak))), strict=True):
        readings[row].append(second)
    both = iter(engine.read_closely([cut(row) for row in hard for cut in (of_ink, of_photo)]))
    return readings | {row: [next(both), next(both)] for row in hard}


def _runs_along(on_a_stroke: Mask, size: float) -> bool:
    return bool(on_a_stroke.sum() > max(STROKE_SHARE * len(on_a_stroke), SHORTEST_STROKE * size))


def _placed(reading: Recognised, length: float) -> Recognised:
    """The reading with its places turned from shares of the strip into capital heights. `length` is the ink's."""
    whole = length + 2 * STRIP_MARGIN
    lattice = reading.lattice and replace(reading.lattice, places=reading.lattice.places * whole - STRIP_MARGIN)
    return replace(reading, places=tuple(share * whole - STRIP_MARGIN for share in reading.places), lattice=lattice)


def without_specks(row: list[Run], writing: Writing) -> list[Run]:
    """The row without small undetected marks far from its writing: punch holes, stains and the table's grain."""
    size = writing.size
    written = [run for run in row if run.detected or run.right - run.left > 2 * size]
    return [
        run
        for run in row
        if run in written
        or any(other.left - 8 * size < run.right and run.left < other.right + 8 * size for other in written)
    ]
