"""Typed lists in every dialect, turned into lines."""

from collections.abc import Mapping, Sequence

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits
from checker.intake.spreadsheet import Row
from checker.lists import deck_files, tables
from checker.model import Line, Reading


def read_text(text: str) -> Reading:
    """The lines of a deck file, a table or a plain list."""
    try:
        lines = deck_files.read(text)
        if lines is None:
            limits.check_lines(len(text.rstrip().split("\n")))
            lines = tables.read_delimited(text) or [Line(row.strip()) for row in text.split("\n")]
    except UnreadableText as error:
        raise InputError(str(error)) from error
    return _reading(lines)


def read_sheets(sheets: Mapping[str, Sequence[Row]]) -> Reading:
    """The lines of a workbook. If some sheets have a header row, the others are taken for notes and left out."""
    found = {name: lines for name, rows in sheets.items() if (lines := tables.read_with_header(rows))}
    found = found or {name: tables.read_plain(rows) for name, rows in sheets.items() if any(rows)}
    if len(found) == 1:
        return _reading(*found.values())
    return _reading([line for name, lines in found.items() for line in [Line(f"# {textfiles.tidy(name)}"), *lines]])


def _reading(lines: list[Line]) -> Reading:
    limits.check_lines(sum(bool(line.text) for line in lines))
    if any(len(line.text) > limits.LINE_CHARACTERS for line in lines):
        raise InputError(f"A line is over the limit of {limits.LINE_CHARACTERS} characters. Write one card a line.")
    return Reading(tuple(lines))
