"""The boxes on our own sheet in which a player ticks a rarity."""

import cv2
import numpy as np

from checker.model import sheet_template as form
from checker.model.sheet_template import Table
from checker.vision.page import ink as inks
from checker.vision.page.region import Region

PIXELS_PER_MM = 7.5
# Square millimetres of ink in a tick box: the least for a clear tick, and the most for an empty box.
TICKED, UNTOUCHED = 0.9, 0.35


def read_ticks(sheet: Region, table: Table) -> list[tuple[tuple[str, ...], bool]]:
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
