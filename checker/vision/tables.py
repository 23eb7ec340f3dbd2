"""The rows of a form's table: its first column holds counts, and each of its rows one card."""

from checker import layout
from checker.vision.plain_page import without_specks
from checker.vision.rows import Row
from checker.vision.writing import Run, Writing


def table_rows(writing: Writing, count_edge: float) -> list[Row]:
    """Rows come from the writing and not from the ruling, since players squeeze rows in and overrun."""
    rows = []
    for found in layout.rows(writing.runs):
        runs = [part for run in without_specks(found, writing) for part in _count_apart(run, writing, count_edge)]
        runs = runs or [run for run in found if run.right < count_edge]  # a count with no name is still a question
        count = [run for run in runs if (run.left + run.right) / 2 < count_edge]
        # Writing that runs on from the count column may begin with a count.
        runs_on = not count and runs and runs[0].left < count_edge - writing.size
        if runs:
            rows.append(Row(runs, None if runs_on else count))
    return rows


def _count_apart(run: Run, writing: Writing, count_edge: float) -> list[Run]:
    if run.left < count_edge - 0.5 * writing.size and run.right > count_edge + writing.size:
        return writing.split(run, count_edge, 0.5 * writing.size, 0.5 * writing.size)
    return [run]
