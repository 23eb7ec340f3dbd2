"""XLSX files to rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from card_db.textfiles import tidy
from checker.errors import InputError
from checker.intake import limits

MAX_COLUMNS = 100
# Formatting makes a sheet claim a million rows, so only this many empty ones are waited for.
MAX_EMPTY_ROWS = 5_000


class Row(list[str]):
    """The cells of one row."""

    hidden = False  # it, or its whole sheet
    struck = False


def read_sheets(data: bytes, max_rows: int = limits.TEXT_LINES) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("This is not an XLSX spreadsheet. Save it as XLSX, PDF or plain text.")
            unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_bytes(unpacked, limits.SPREADSHEET_UNPACKED_BYTES, "an unpacked spreadsheet")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                sheet.title: list(_rows(sheet, max_rows)) for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("The spreadsheet is damaged or cut off. Save it again as XLSX or CSV.") from error


def _rows(sheet: Any, max_rows: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong ones
    filled = 0
    for seen, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)):
        cells = Row(map(_text, values))
        while cells and not cells[-1]:
            cells.pop()
        filled += bool(cells)
        if filled > max_rows:
            raise InputError(f"This is over the limit of {max_rows:,} lines for such a table. Split it.")
        if seen - filled > MAX_EMPTY_ROWS:
            return
        yield cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value)).strip()
