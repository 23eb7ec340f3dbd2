"""Tables as CSV or XLSX files, in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from card_db.textfiles import tidy
from checker.errors import UsageError

CSV_ENCODING = "utf-8-sig"  # Excel takes a CSV file for UTF-8 only if it begins with the mark
Row = Sequence[object]
TABLE_KINDS = ("csv", "xlsx")
_CELL_CHARACTERS = 32_000  # Excel's limit
_WIDTHS = {"Findings": 60, "Body": 80, "Subject": 45, "Address": 32, "Warning": 60}


def table_file(title: str, rows: Iterable[Row], kind: str) -> bytes:
    """The content of a csv or xlsx file. The first row has the headings."""
    if kind == "csv":
        return csv_text(rows).encode(CSV_ENCODING)
    if kind != "xlsx":
        raise UsageError(f"This table can be written as {' or '.join(TABLE_KINDS)}, not {kind!r}.")
    add_sheet(book := new_workbook(), title, rows)
    return workbook_file(book)


def new_workbook() -> Any:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    return book


def add_sheet(book: Any, title: str, rows: Iterable[Row]) -> Any:
    """Give the workbook a sheet with these rows, and return it."""
    from openpyxl.styles import Font

    sheet = book.create_sheet(title)
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, tidy(value)[:_CELL_CHARACTERS] if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # or "=1+1" would be a formula
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = _WIDTHS.get(cell.value, 18)
    sheet.freeze_panes = "A2"
    return sheet


def workbook_file(book: Any) -> bytes:
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, in which no cell is a formula."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_as_text, row) for row in rows)
    return buffer.getvalue()


def _as_text(value: object) -> str:
    """The value, with a quote before it if a spreadsheet would run it as a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
