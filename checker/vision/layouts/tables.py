"""The rows of a form's table: its first column holds counts, and each of its rows one card."""

import numpy as np

from checker.model import text_pieces
from checker.vision.page.region import Region
from checker.vision.page.rows import Row, without_specks
from checker.vision.page.writing import SIZE, Run, Writing, letter_size


def scaled_to_writing(region: Region, count_edge: float, first_rows: float) -> tuple[Region, float | None]:
    """A table's region, zoomed so that its writing is of about the usual size; and the height of a capital in it.

    The writing is measured right of the x `count_edge` and above the y `first_rows`.
    """
    size = letter_size(region.part(count_edge, 0, 0.6 * region.width, min(first_rows, region.height)).image)
    zoom = float(np.clip(SIZE / (size or SIZE), 0.7, 2.2))
    return region.part(0, 0, region.width, region.height, zoom), size and size * zoom


def table_rows(writing: Writing, count_edge: float) -> list[Row]:
    """The rows, each with its runs left of the x `count_edge` as its count.

    They follow the writing and not the ruling, since players squeeze rows in and overrun them.
    """
    rows = []
    for level in text_pieces.rows(writing.runs):
        written = without_specks(level, writing)
        # A small count far from its name looks like a speck, so a mark in the count's cell is kept if it has no other.
        has_count = any(run.left < count_edge for run in written)
        kept = [run for run in level if run in written or (not has_count and run.right < count_edge)]
        runs = [part for run in kept for part in _count_apart(run, writing, count_edge)]
        count = [run for run in runs if (run.left + run.right) / 2 < count_edge]
        if runs:  # beside an empty count cell, the writing may begin with a count of its own
            rows.append(Row(runs, count or None))
    return rows


def _count_apart(run: Run, writing: Writing, count_edge: float) -> list[Run]:
    """The run cut in two, if it has a gap where it crosses from the count's cell into the name's."""
    if run.left < count_edge - 0.5 * writing.size and run.right > count_edge + writing.size:
        return writing.split(run, count_edge, 0.5 * writing.size, 0.5 * writing.size)
    return [run]
