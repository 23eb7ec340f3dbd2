"""Rows whose cells have no known meaning, which read as typed lines."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from checker.intake.worksheets import Row
from checker.lists.card_rows import COUNT
from checker.lists.columns import Column, column_called, plain
from checker.lists.part_names import is_deck_or_part, means_the_deck
from checker.model import Cell, Line

Block = dict[int, Column]
TWO_COLUMNS = "The counts stand in two columns, which may be two lists."
PARTLY_STRUCK = "Part of its row is struck through."
_LIST_LINES = 4  # a cell with so many lines holds a list, and is not just wrapped


def read_plain(rows: Sequence[Row]) -> list[Line]:
    """The lines of a table with no header. Its cells have no known meaning, so each row reads as a typed line.

    Where the second column holds small numbers and the first does not, those are the counts.
    """
    for top, row in enumerate(rows):
        if spans := _section_columns(row, rows[top + 1 :]):
            return [*read_plain(rows[:top]), *(line for span in spans for line in _column_lines(rows[top:], span))]
    filled = [list(filter(None, with_merged_cells(row))) for row in rows]
    full = [cells for cells in filled if len(cells) > 1]
    if _are_numbered(wide := [cells for cells in full if len(cells) > 2 and cells[0].isdecimal()]):
        for cells in wide:
            del cells[0]
    counted = sum(bool(COUNT.fullmatch(cells[1])) for cells in full)
    if counted > 0.7 * len(full) and not any(COUNT.fullmatch(cells[0]) for cells in full):
        filled = [[c[1], c[0], *c[2:]] if len(c) > 1 and COUNT.fullmatch(c[1]) else c for c in filled]
    in_one_of_two = _counted_in_one_of_two(rows)
    return [
        replace(line, count_doubt=line.count_doubt or TWO_COLUMNS) if in_one_of_two(row) else line
        for cells, row in zip(filled, rows, strict=True)
        if not (len(cells) == 1 and column_called(cells[0]).role == "name" and not means_the_deck(cells[0]))
        for line in as_typed(cells, row)
    ]


def _counted_in_one_of_two(rows: Sequence[Row]) -> Callable[[Row], bool]:
    """A test for the rows whose count is in only one of two columns, such as "Old" and "New", that are both in use."""

    def places(row: Row) -> tuple[int, ...]:
        return tuple(at for at, cell in enumerate(row) if at and COUNT.fullmatch(cell))

    alone = {own[0] for row in rows if len(own := places(row)) == 1 and sum(map(bool, row)) == 2 and row[0]}
    return lambda row: len(alone) > 1 and len(places(row)) == 1


def _are_numbered(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the rows begin 1, 2, 3, each with a count next."""
    return len(rows) > 2 and all(row[0] == str(at) and COUNT.fullmatch(row[1]) for at, row in enumerate(rows, 1))


def _section_columns(row: Row, below: Sequence[Row]) -> list[range]:
    """The columns under each word of a row such as "Pokémon, Trainer, Energy", if each has its own cards."""
    starts = [at for at, cell in enumerate(row) if cell]
    if len(starts) < 2 or not all(is_deck_or_part(row[at]) for at in starts):
        return []
    spans = [range(*edges) for edges in pairwise([*starts, max(map(len, [row, *below]))])]
    texts = ("".join(own[span.start : span.stop]) for own in below for span in spans)
    if any(any(own[: starts[0]]) for own in below) or any(map(str.isdecimal, texts)):
        return []
    return spans


def _column_lines(rows: Sequence[Row], span: range) -> list[Line]:
    block = dict.fromkeys(span, Column(""))
    return [line for row in rows for line in as_typed(row[span.start : span.stop], row, block)]


def holds_a_list(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and filled[0].count("\n") + 1 >= _LIST_LINES


def as_typed(cells: Sequence[str], row: Row, block: Block | None = None) -> list[Line]:
    """The cells as one line, with tabs between them. A cell that holds a whole list gives its lines."""
    lists = [cell for cell in cells if holds_a_list([cell])]
    joined = "\t".join(filter(None, (plain(cell) for cell in cells if cell not in lists)))
    texts = [joined, *(text.strip() for cell in lists for text in cell.split("\n"))]
    return [marked(Line(text), row, block) for text in texts]


def marked(line: Line, row: Row, block: Block | None) -> Line:
    """The line, with what the workbook shows of its cells. `block` says which cells those are; None for all."""
    if not (row.hidden or row.struck_cells or row.amended_cells or row.notes):
        return line
    filled = {at for at, text in enumerate(row) if text and (block is None or at in block)}
    names = {at for at in filled if block and block[at].role == "name"}
    struck = filled & row.struck_cells
    is_struck = bool(struck) and (names <= struck if names else 2 * len(struck) > len(filled))
    is_amended = not is_struck and bool(struck or filled & row.amended_cells)
    notes = [Cell("comment", text) for at, text in row.notes.items() if not block or at in block or not min(block)]
    hidden = "a hidden sheet" if row.sheet_hidden else "a hidden row" if row.hidden else None
    return replace(
        line,
        struck=is_struck,
        apart=hidden or line.apart,
        count_doubt=PARTLY_STRUCK if is_amended else line.count_doubt,
        spare=(*line.spare, *notes),
    )


def with_merged_cells(row: Row) -> list[str]:
    return [cell_at(row, at) for at in range(max([len(row) - 1, *row.merged]) + 1)]


def cell_at(row: Row, at: int) -> str:
    """A count that is merged over several rows may be their sum, so it is not repeated as other text is."""
    if at < len(row) and row[at]:
        return row[at]
    above = row.merged.get(at, "")
    return "" if not above or COUNT.fullmatch(above) else above
