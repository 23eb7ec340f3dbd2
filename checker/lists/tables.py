"""Lists kept as tables: CSV, TSV and the sheets of a workbook."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from card_db import textfiles
from card_db.names import name_key
from checker.intake.spreadsheet import Row
from checker.lists import card_rows, headers, parts
from checker.lists.card_rows import COUNT, Value
from checker.lists.columns import Column, column_called, plain
from checker.model import Cell, Line

log = logging.getLogger(__name__)
Block = dict[int, Column]
PARTLY_STRUCK = "Part of its row is struck through."
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")
_COMMENT = re.compile(r"//|#(?!\s*\d|[A-Z/0]+[!?]?$)")  # but not "#4", or an error such as "#REF!"
_LIST_LINES = 4  # a cell with so many lines holds a list, and is not just wrapped
_LABEL = re.compile(r"(?i)(player|player ?name|player ?id|name|date of birth|dob|division|deck|deck ?name):?")


@dataclass(frozen=True)
class Table:
    """A header and the rows under it."""

    header: Row
    body: list[Row]
    blocks: list[Block]  # several, if tables stand side by side


def delimited_rows(text: str) -> list[Row] | None:
    """The rows of a CSV file or the like; None if the text is no table."""
    separators = textfiles.likely_separators(text)
    splits = [_split(text, separator) for separator in separators]
    for separator, rows in zip(separators, splits, strict=True):
        if any(map(headers.is_header, rows)):
            log.debug("A table with a header, parted by %r", separator)
            return list(map(Row, rows))
    filled = [line for line in text.split("\n") if line.strip()] if separators else []
    if separators and sum(separators[0] in line for line in filled) > 0.7 * len(filled):
        log.debug("A table with no header, parted by %r", separators[0])
        return list(map(Row, splits[0]))
    return None


def _split(text: str, separator: str) -> list[list[str]]:
    """The rows. Where quotation marks do not pair up, each line is split alone, so that one cannot swallow the rest."""
    if text.count('"') % 2:
        return [row for line in text.splitlines(True) for row in textfiles.split_table(line, separator) or [[]]]
    return textfiles.split_table(text, separator)


def find(rows: Sequence[Row]) -> tuple[list[Row], list[Table]]:
    """The rows above the first header, and the tables under one another."""
    rows = [row for row in rows if (row or row.notes) and not _is_rule(row)]
    starts = [at for at, row in enumerate(rows) if headers.is_header(row)]
    tables = []
    for start, end in pairwise([*starts, len(rows)]):
        body = rows[start + 1 : end]
        cards = [row for row in body if not _is_remark(row)]
        tables.append(Table(rows[start], body, headers.blocks(rows[start], cards)))
    return rows[: starts[0]] if starts else rows, tables


def _is_rule(row: Row) -> bool:
    return any(row) and all(_MARKDOWN_RULE.fullmatch(cell) for cell in row if cell)


def _is_remark(row: Sequence[str]) -> bool:
    """Whether the row is a comment, or a label with its value, whichever columns it stands in."""
    filled = [cell for cell in row if cell]
    return bool(filled and (_COMMENT.match(filled[0]) or (len(filled) == 2 and _LABEL.fullmatch(filled[0]))))


def read(rows: Sequence[Row]) -> list[Line]:
    """The lines of all the tables among the rows. Raises `InputError` if they give the lists of several players."""
    above, tables = find(rows)
    if not tables:
        return _read_plain(above)
    if len(owners := rows_by_owner(tables)) > 1:
        raise parts.several_lists(len(owners))
    lines = [line for row in above for line in _as_typed(row, row)]
    own = [list(_block_lines(table, block)) for table in tables for block in table.blocks]
    if sum(parts.is_whole([line for line in block if not parts.is_part(line.zone or "")]) for block in own) > 1:
        own = [parts.in_doubt(block, "The tables may be separate lists.") for block in own]
    return [*lines, *(line for block in own for line in block)]


def rows_by_owner(tables: Sequence[Table]) -> dict[tuple[str, ...], list[tuple[Table, Row]]]:
    """The rows of each player or deck that the tables' columns name. An empty cell means the one above."""
    owners: dict[tuple[str, ...], list[tuple[Table, Row]]] = {}
    for table in tables:
        block = {at: column for own in table.blocks for at, column in own.items()}
        roles = ("player name", "player first", "player last", "player id")
        places = [at for at, column in block.items() if column.role in roles]
        places += [at for at, column in block.items() if column.role == "deck name" and _parts_decks(table, at)]
        owner = [""] * len(places)
        for row in table.body if places else ():
            is_card = not _is_remark(row) and card_rows.names_a_card(_values(row, block))
            given = [name_key(_cell(row, at)) if is_card else "" for at in places]
            if any(new and old and new != old for new, old in zip(given, owner, strict=True)) or not any(owner):
                owner = given
            if any(owner) or is_card:
                owners.setdefault(tuple(owner), []).append((table, row))
    return owners


def _parts_decks(table: Table, at: int) -> bool:
    """Whether a column of deck names has several, each over enough cards to be a list."""
    decks: dict[str, list[Line]] = {}
    deck = ""
    for row in table.body:
        deck = _cell(row, at) or deck
        decks.setdefault(deck, []).append(card_rows.line_from(_values(row, table.blocks[0])))
    return sum(map(parts.is_whole, decks.values())) > 1


def _cell(row: Row, at: int) -> str:
    """A count that is merged over several rows may be their sum, so it is not repeated as other text is."""
    if at < len(row) and row[at]:
        return row[at]
    above = row.merged.get(at, "")
    return "" if not above or COUNT.fullmatch(above) else above


def with_merged_cells(row: Row) -> list[str]:
    return [_cell(row, at) for at in range(max([len(row) - 1, *row.merged]) + 1)]


def settled_header(table: Table) -> Row:
    """The header for some of the table's rows, which alone may not show what "Name" or "#" stands for."""
    labels = {"player name": "Player", "row number": "Row", "count": "Count"}
    columns = [column for block in table.blocks for column in block.values()]
    return Row(c.label if c.role == column_called(c.label).role else labels.get(c.role or "", c.label) for c in columns)


def _values(row: Row, block: Block) -> list[Value]:
    return [
        (column, _cell(row, at))
        for at, column in block.items()
        if column.role != "row number" or not re.fullmatch(r"\d+[.)]?", plain(_cell(row, at)))
    ]


def players_in(table: Table, rows: Sequence[Row]) -> list[Line]:
    """The lines for what these rows' columns say of the player."""
    given = [_values(row, block) for row in rows if not _is_remark(row) for block in table.blocks]
    details = [card_rows.player_details(values) for values in given if card_rows.names_a_card(values)]
    return list(dict.fromkeys(line for own in details for line in card_rows.player_lines(own)))


def _block_lines(table: Table, block: Block) -> Iterator[Line]:
    first = min(block)
    if not first:
        yield from players_in(table, table.body)
    # The heading of an empty column stands beside no card.
    unused = [c.label for at, c in block.items() if not c.role and not any(_cell(row, at) for row in table.body)]
    beside = [Cell("", label) for label in unused if re.search(r"\d", label)]
    beside += [Cell("comment", text) for at, text in table.header.notes.items() if at in block]
    if beside:
        yield Line("", spare=tuple(beside))
    has_counts = any(_cell(row, at) for row in table.body for at, column in block.items() if column.is_count)
    keys = [column.label for column in block.values() if column.role == "name" and parts.is_part(column.label)]
    groups, group = _group_column(table, block), ""
    for row in table.body:
        values = [value for value in _values(row, block) if has_counts or not value[0].is_count]
        own = [row[at] for at in block if at < len(row)]
        if groups is not None:
            group = _cell(row, groups) or group
            values = [(column, group if column is block[groups] else text) for column, text in values]
        if _is_remark(own) or not card_rows.names_a_card(values) or _holds_a_list(own):
            numbering = [at for at, column in block.items() if column.role == "row number"]
            own = [row[at] for at in block if at < len(row) and not (at in numbering and row[at].isdecimal())]
            yield from _as_typed(own, row, block)
        else:
            yield _marked(_card_line(values, keys), row, block)


def _group_column(table: Table, block: Block) -> int | None:
    """The column, left of the names, that gives each section's word once, on its first row."""
    for at, column in block.items():
        if column.role == "name":
            break
        words = [text for row in table.body if (text := _cell(row, at)) and not _is_remark(row)]
        are_zones = all(parts.is_section(w) or parts.is_outside_the_deck(w) or parts.means_the_deck(w) for w in words)
        if column.role == "zone" and len(set(words)) == len(words) > 1 and are_zones:
            return at
    return None


def _card_line(values: Sequence[Value], keys: Sequence[str]) -> Line:
    ticks = [(column, text) for column, text in values if column.role == "in deck"]
    line = card_rows.line_from([v for v in values if v not in ticks and not card_rows.is_players(v[0])], keys)
    unticked = [column.label for column, text in ticks if headers.NO_TICK.fullmatch(plain(text))]
    return replace(line, apart=f"a row with no tick under “{unticked[0]}”") if unticked else line


def _marked(line: Line, row: Row, block: Block | None) -> Line:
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


def _read_plain(rows: Sequence[Row]) -> list[Line]:
    """The lines of a table with no header. Its cells have no known meaning, so each row reads as a typed line.

    Where the second column holds small numbers and the first does not, those are the counts.
    """
    filled = [list(filter(None, with_merged_cells(row))) for row in rows]
    full = [cells for cells in filled if len(cells) > 1]
    counted = sum(bool(COUNT.fullmatch(cells[1])) for cells in full)
    if counted > 0.7 * len(full) and not any(COUNT.fullmatch(cells[0]) for cells in full):
        filled = [[c[1], c[0], *c[2:]] if len(c) > 1 and COUNT.fullmatch(c[1]) else c for c in filled]
    return [
        line
        for cells, row in zip(filled, rows, strict=True)
        if not (len(cells) == 1 and column_called(cells[0]).role == "name" and not parts.means_the_deck(cells[0]))
        for line in _as_typed(cells, row)
    ]


def _holds_a_list(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and filled[0].count("\n") + 1 >= _LIST_LINES


def _as_typed(cells: Sequence[str], row: Row, block: Block | None = None) -> list[Line]:
    """The cells as one line, with tabs between them. A cell that holds a whole list gives its lines."""
    lists = [cell for cell in cells if _holds_a_list([cell])]
    joined = "\t".join(filter(None, (plain(cell) for cell in cells if cell not in lists)))
    texts = [joined, *(text.strip() for cell in lists for text in cell.split("\n"))]
    return [_marked(Line(text), row, block) for text in texts]
