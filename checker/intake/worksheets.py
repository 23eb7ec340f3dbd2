"""One sheet of a workbook: its text, and what is hidden, struck through, merged or commented.

openpyxl's streaming sheets do not say which rows are hidden, and its full ones make an object of every cell in a
merged or formatted range. So this runs the parser that lies under both.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from card_db.textfiles import tidy
from checker.errors import InputError

# In a workbook. An empty row counts as one cell, and so does each empty cell left of a filled one.
MAX_CELLS = 5_000_000
MORE_ROWS = "(more rows follow, which were not read)"


class Row(list[str]):
    """The cells of one row. A formula with no stored value is given as its text, such as "=A1+B1"."""

    hidden = False  # the row is hidden, or its whole sheet is
    sheet_hidden = False
    struck = False  # most of its filled cells are struck through
    struck_cells: frozenset[int] = frozenset()  # columns, from 0
    amended_cells: frozenset[int] = frozenset()  # only part of their text is struck
    merged: Mapping[int, str] = MappingProxyType({})  # the text of a cell above that reaches down into this row
    notes: Mapping[int, str] = MappingProxyType({})  # the comments that hang on its cells


def rows_of(sheet: Any, max_rows: int, room: int) -> list[Row]:
    """The rows down to the last filled one. `max_rows` bounds the filled rows, and `room` the cells."""
    is_hidden = sheet.sheet_state != "visible"
    filled: dict[int, Row] = {}
    with sheet._get_source() as source:
        parser = _parser(sheet, source)
        for number, cells in parser.parse():
            looks = parser.row_dimensions.pop(str(number), {})
            if not (row := _row(cells, sheet.parent)):
                continue
            row.hidden = looks.get("hidden") in ("1", "true") or looks.get("ht") in ("0", "0.0")
            filled[number] = row
            room -= len(row) - 1
            check_room(room - number)
            if len(filled) > max_rows:
                if not is_hidden:
                    raise InputError(
                        f"The sheet “{_text(sheet.title)}” is over the limit of {max_rows:,} lines for such a table. "
                        "Split it."
                    )
                filled[number] = Row([MORE_ROWS])  # a template's table of all cards is no cause to refuse the list
                break
    _spread_merged_cells(parser.merged_cells, filled, room)
    for number, column, text in _comments(sheet):
        row = filled.setdefault(number, Row())
        row.notes = {**row.notes, column: text}
    check_room(room - max(filled, default=0))
    empty = Row()
    for row in (empty, *filled.values()) if is_hidden else ():
        row.hidden = row.sheet_hidden = True
    return [filled.get(number, empty) for number in range(1, max(filled, default=0) + 1)]


def check_room(room: int) -> None:
    if room < 0:
        raise InputError(
            f"This is over the limit of {MAX_CELLS:,} cells for a table. Copy the filled ones to a new file."
        )


def _parser(sheet: Any, source: Any) -> Any:
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> Any:
            cell, formula = super().parse_cell(element), element.find(FORMULA_TAG)
            # With the type "str", the formula was worked out and gave an empty text.
            if formula is not None and cell["value"] is None and element.get("t") != "str":
                cell["value"] = f"={formula.text or 'formula'}"
            return cell

    book = sheet.parent
    return Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats, rich_text=True)


def _row(cells: list[dict[str, Any]], book: Any) -> Row:
    texts = {cell["column"] - 1: (text, cell) for cell in cells if (text := _text(cell["value"]))}
    row = Row([""] * (max(texts, default=-1) + 1))
    for column, (text, cell) in texts.items():
        row[column] = text
        struck = _struck_runs(cell, book)
        if all(struck):
            row.struck_cells |= {column}
        elif any(struck):
            row.amended_cells |= {column}
    row.struck = 2 * len(row.struck_cells) > len(texts)
    return row


def _struck_runs(cell: dict[str, Any], book: Any) -> list[bool]:
    """Whether each differently styled part of the cell's text is struck through."""
    styles, at = book._cell_styles, cell["style_id"] or 0
    whole = at < len(styles) and styles[at].fontId < len(book._fonts) and bool(book._fonts[styles[at].fontId].strike)
    if not isinstance(cell["value"], list):
        return [whole]
    return [whole if isinstance(run, str) else bool(run.font.strike) for run in cell["value"] if str(run).strip()]


def _spread_merged_cells(merged: Any, filled: dict[int, Row], room: int) -> None:
    numbers = sorted(filled)
    for area in merged.mergeCell if merged else ():
        top, column = filled.get(area.min_row, Row()), area.min_col - 1
        if column < len(top) and top[column]:
            for number in numbers[bisect_right(numbers, area.min_row) : bisect_right(numbers, area.max_row)]:
                filled[number].merged = {**filled[number].merged, column: top[column]}
                room -= len(filled[number].merged)
            check_room(room)


def _comments(sheet: Any) -> Iterator[tuple[int, int, str]]:
    """Each comment's row from 1, its column from 0, and its text."""
    from openpyxl.comments.comment_sheet import CommentSheet
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.xml.constants import COMMENTS_NS
    from openpyxl.xml.functions import fromstring

    archive, links = sheet.parent._archive, get_rels_path(sheet._worksheet_path)
    for link in get_dependents(archive, links).find(COMMENTS_NS) if links in archive.namelist() else ():
        for place, comment in CommentSheet.from_tree(fromstring(archive.read(link.target))).comments:
            number, column = coordinate_to_tuple(place.partition(":")[0])
            yield number, column - 1, " ".join(_text(comment.text).split())


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value)).strip()
