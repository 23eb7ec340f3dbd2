"""Whether a photo is good enough to trust, and what to do if it is not."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from checker.model import CUT_OFF, LeftOut, Line, Reading, text_pieces
from checker.vision.images import Gray
from checker.vision.page.region import Region
from checker.vision.page.rows import Row
from checker.vision.page.writing import Writing
from checker.vision.pixels import dilated, percentile

TOO_DARK = "The photo is too dark. Take it again in better light."
TOO_SMALL = "The writing is too small in the picture. Take it again from closer, or send it at full size."
TOO_BLURRED = "The photo is blurred. Hold the camera still, tap the list to focus, and take it again."
NOTHING_SEEN = "No writing was seen. Take the photo from straight above, with the list filling the picture."
HARD_TO_READ = "is hard to read"
DARKEST_PAPER = 50  # of 255
SMALLEST_CAPITAL = 7.5  # pixels of the file
MOST_BLUR = 0.105  # the spread of an edge, in capital heights


def advice_for_no_writing(image: Gray) -> str:
    """What to tell the person whose picture showed no writing."""
    if np.percentile(image[::4, ::4], 99) < DARKEST_PAPER:
        return TOO_DARK
    return TOO_SMALL if max(image.shape) < 500 else NOTHING_SEEN


def assessed(lines: Sequence[Line], rows: Sequence[Row], writing: Writing, region: Region) -> Reading:
    """The lines as a Reading, with advice on the photo. In a poor photo every line gets a doubt."""
    if not lines:
        return Reading((), advice=(advice_for_no_writing(region.source),), left_out=specks(rows, writing, region))
    advice = []
    around = dilated(writing.owner[::4, ::4] > 0, 5)
    if np.percentile(region.image[::4, ::4][around], 90) < DARKEST_PAPER:
        advice.append(TOO_DARK)
    if writing.size / region.zoom < SMALLEST_CAPITAL:
        advice.append(TOO_SMALL)
    elif blur(writing) > MOST_BLUR:
        advice.append(TOO_BLURRED)
    if advice:
        lines = [_with_doubt(line, HARD_TO_READ) for line in lines]
    return Reading(tuple(lines), advice=tuple(advice), left_out=specks(rows, writing, region))


def _with_doubt(line: Line, doubt: str | None) -> Line:
    """Set or clear the line's HARD_TO_READ doubt. Any other doubt stays."""
    if line.evidence is None or line.evidence.doubt not in (None, HARD_TO_READ):
        return line
    return replace(line, evidence=replace(line.evidence, doubt=doubt))


def specks(rows: Sequence[Row], writing: Writing, region: Region) -> tuple[Line, ...]:
    """A left-out line for each mark of ink that is in no row."""
    used = {owner for row in rows for run in row.runs for owner in run.owners}
    pieces = [*writing.unclaimed, *(run for run in writing.runs if used.isdisjoint(run.owners))]
    return tuple(Line(LeftOut.SPECK.value, box=region.box(text_pieces.box_around([piece]))) for piece in pieces)


def combined(tables: Sequence[Reading], cut_off: bool = False) -> Reading:
    """A form's tables as one Reading. `cut_off` says that part of the form is outside the picture.

    Only the fullest table's advice counts, since tiny writing squeezed into another is not the camera's fault.
    """
    cut_off = cut_off or any(table.incomplete for table in tables)
    lines = [line for table in tables for line in table.lines]
    advice = [*max(tables, key=lambda table: len(table.lines)).advice]
    if not advice:
        lines = [_with_doubt(line, None) for line in lines]
    if cut_off:
        advice.append(CUT_OFF)
    return Reading(
        tuple(lines),
        advice=tuple(advice) if lines else ("The sheet's tables are empty.",),
        incomplete=cut_off,
        left_out=tuple(line for table in tables for line in table.left_out),
    )


def blur(writing: Writing) -> float:
    """The spread σ of the ink's edges in capital heights, in the worse direction, since shake blurs only one.

    A blur of σ leaves an edge no steeper than its contrast over 2.5 σ.
    """
    written = np.flatnonzero(writing.owner > 0)
    ink = cv2.blur(writing.ink, (2, 2))
    changes = (
        ink.take(written + step, mode="clip") - ink.take(written - step, mode="clip") for step in (1, ink.shape[1])
    )
    steepness = min(percentile(np.abs(change), 97) / 2 for change in changes)
    return percentile(ink.take(written), 97) / (2.5 * steepness + 1e-6) / writing.size
