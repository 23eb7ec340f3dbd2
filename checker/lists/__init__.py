"""Typed lists in every dialect, turned into lines."""

from collections.abc import Mapping, Sequence

from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits
from checker.intake.spreadsheet import Row
from checker.lists import deck_files, tables, workbooks
from checker.model import Cell, Line, Reading


def read_text(text: str) -> Reading:
    """The lines of a deck file, a table or a plain list. Raises `InputError` if it holds several players' lists."""
    try:
        lines = deck_files.read(text)
        if lines is None:
            limits.check_lines(len(text.rstrip().split("\n")))
            rows = tables.delimited_rows(text)
            lines = tables.read(rows) if rows else [Line(row.strip()) for row in text.split("\n")]
    except UnreadableText as error:
        raise InputError(str(error)) from error
    return _reading(lines)


def read_sheets(sheets: Mapping[str, Sequence[Row]]) -> Reading:
    """The lines of a workbook. Those of a sheet that is no part of the list are set apart."""
    return _reading(workbooks.read(sheets))


def _reading(lines: list[Line]) -> Reading:
    limits.check_lines(sum(bool(line.text or line.spare) for line in lines))
    limits.check_line_length(max((len(line.text) for line in lines if not line.apart), default=0))
    return Reading(tuple(map(_short_enough, lines)))


def _short_enough(line: Line) -> Line:
    """A paragraph on a sheet of notes is no cause to refuse the list. It is no card's name either."""
    if len(line.text) <= limits.LINE_CHARACTERS:
        return line
    return Line("", spare=(Cell("note", line.written), *line.spare), apart=line.apart)
