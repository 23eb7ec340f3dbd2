"""Lists kept as tables: CSV, TSV and spreadsheets."""

import logging
import re
from collections.abc import Sequence

from card_db import textfiles
from checker.lists import columns
from checker.model import Line

log = logging.getLogger(__name__)
Rows = Sequence[Sequence[str]]
Block = dict[str, int]  # role to column
_SMALL_NUMBER = re.compile(r"[x×]?\s*\d{1,2}\s*[x×]?([.,]0+)?", re.IGNORECASE)
_FIRST_NUMBER = "first number"  # the role of the earlier of two number columns
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")


def read_delimited(text: str) -> list[Line] | None:
    """The lines of a CSV file or the like; None if the text is no table."""
    separators = textfiles.likely_separators(text)
    tables = [_split(text, separator) for separator in separators]
    for separator, rows in zip(separators, tables, strict=True):
        if any(len(block) > 1 for row in rows for block in _blocks(row)[:1]):
            log.debug("A table with a header, parted by %r", separator)
            return read_with_header(rows)
    filled = [line for line in text.split("\n") if line.strip()]
    if separators and sum(separators[0] in line for line in filled) > 0.7 * len(filled):
        log.debug("A table with no header, parted by %r", separators[0])
        return read_plain(tables[0])
    return None


def _split(text: str, separator: str) -> list[list[str]]:
    """The rows. Where quotation marks do not pair up, each line is split alone, so that one cannot swallow the rest."""
    if text.count('"') % 2:
        return [row for line in text.splitlines(True) for row in textfiles.split_table(line, separator) or [[]]]
    return textfiles.split_table(text, separator)


def read_with_header(rows: Rows) -> list[Line] | None:
    """The lines of each table among the rows, side by side or under one another. None if no row is a header."""
    rows = [row for row in rows if not any(_MARKDOWN_RULE.fullmatch(cell) for cell in row)]
    starts = [at for at, row in enumerate(rows) if _blocks(row)]
    if not starts:
        return None
    lines = [_joined(row) for row in rows[: starts[0]]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : end]
        blocks = [_settle_number(block, body) for block in _blocks(rows[start])]
        edges = [0, *(min(block.values()) for block in blocks[1:]), None]
        for block, first, last in zip(blocks, edges, edges[1:], strict=False):
            lines += [_line(row, block, slice(first, last)) for row in body]
    return lines


def read_plain(rows: Rows) -> list[Line]:
    """The lines of a table with no header. Its cells have no known meaning, so each row reads as a typed line.

    Where the second column holds small numbers and the first does not, those are the counts.
    """
    filled = [[cell for cell in row if cell] for row in rows]
    full = [row for row in filled if len(row) > 1]
    if full and not any(_SMALL_NUMBER.fullmatch(row[0]) for row in full):
        counted = [row for row in full if _SMALL_NUMBER.fullmatch(row[1])]
        if len(counted) > 0.7 * len(full):
            filled = [[row[1], row[0], *row[2:]] if row in counted else row for row in filled]
    return [_joined(row) for row in filled]


def _blocks(row: Sequence[str]) -> list[Block]:
    """The tables that this row heads. A column that comes again begins the next table."""
    blocks: list[Block] = [{}]
    for at, cell in enumerate(row):
        if role := columns.role_of(cell):
            if role in blocks[-1] and role in ("name", "count") and "name" in blocks[-1]:
                blocks.append({})
            if role == "number" and role in blocks[-1]:
                blocks[-1][_FIRST_NUMBER] = blocks[-1].pop(role)
            blocks[-1].setdefault(role, at)
    known = sum(map(len, blocks))
    if known < 2 and sum(map(bool, row)) > 1:
        return []  # "Name, Ash" is a player's name
    return [block for block in blocks if "name" in block]


def _settle_number(block: Block, body: Rows) -> Block:
    """The block with the meaning of a column called "#" or "No.": row numbers, counts or collector numbers."""
    role = _FIRST_NUMBER if _FIRST_NUMBER in block else "number"
    if role not in block:
        return block
    at = block[role]
    values = [row[at] for row in body if len(row) > at and row[at]]
    rest = {other: column for other, column in block.items() if other != role}
    if len(values) > 2 and [value.rstrip(".") for value in values] == [str(n + 1) for n in range(len(values))]:
        return rest
    beside_name = at < block["name"] or "set" not in block
    if "count" not in block and beside_name and all(_SMALL_NUMBER.fullmatch(value) for value in values):
        return rest | {"count": at}
    return block


def _line(row: Sequence[str], block: Block, span: slice) -> Line:
    cells = {role: row[at] for role, at in block.items() if at < len(row)}
    if cells.get("name"):
        return columns.line_from(cells)
    return _joined(row[span])


def _joined(row: Sequence[str]) -> Line:
    return Line("\t".join(filter(None, map(columns.plain, row))))
