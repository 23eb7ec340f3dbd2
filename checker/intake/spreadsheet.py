"""XLSX files to rows of text."""

import io
import warnings
import zipfile

from checker.errors import InputError
from checker.intake import limits
from checker.intake.worksheets import MAX_CELLS, rows_of
from checker.intake.worksheets import Row as Row


def unpacked_size(data: bytes) -> int:
    """The bytes of all its parts. Any damage is left for `read_sheets` to report."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except Exception:
        return len(data)


def read_sheets(data: bytes, max_rows: int = limits.FORM_ROWS) -> dict[str, list[Row]]:
    """The rows of each sheet, hidden ones too, by its name. A row's place in the list is its place in the sheet."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("This is not an XLSX spreadsheet. Save it as XLSX, PDF or plain text.")
        limits.check_bytes(unpacked_size(data), limits.SPREADSHEET_UNPACKED_BYTES, "an unpacked spreadsheet")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, rich_text=True)
            sheets, room = {}, MAX_CELLS
            for sheet in book.worksheets:
                sheets[sheet.title] = rows_of(sheet, max_rows, room)
                room -= sum(len(row) or 1 for row in sheets[sheet.title])
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("The spreadsheet is damaged or cut off. Save it again as XLSX or CSV.") from error
