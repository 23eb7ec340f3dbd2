"""Lists kept as tables: CSV, TSV and the sheets of a workbook."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from card_db import textfiles
from card_db.names import name_key
from checker.intake.worksheets import MAX_CELLS, Row, check_room
from checker.lists import card_rows, headers, whole_lists
from checker.lists.card_rows import COUNT, EMPTY, Value
from checker.lists.columns import Column, column_called, plain
from checker.lists.part_names import is_deck_or_part, is_outside_the_deck, is_part, is_section, means_the_deck
from checker.lists.plain_rows import Block, as_typed, cell_at, holds_a_list, marked, read_plain
from checker.model import Cell, Line

log = logging.getLogger(__name__)
DITTO = "〃"
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")
_COMMENT = re.compile(r"//|#(?!\s*\d|[A-Z/0]+[!?]?$)")  # but not "#4", or an error such as "#REF!"
_OWNER_ROLES = ("player name", "player first", "player last", "player id")
_TOTAL = re.compile(r"(?i)((sub|grand)[ -]?)?total( cards)?:?|summe?:?|gesamt:?")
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
    if separator in "|\t":  # a quotation mark alone in its cell is a ditto mark
        text = re.sub(r'(?m)(^|[|\t]) *" *(?=[|\t])', rf"\1{DITTO}", text)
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
        check_room(MAX_CELLS - max(map(len, rows[start:end])) * len(body))
        cards = [row for row in body if not _is_remark(row)]
        tables.append(Table(rows[start], body, headers.blocks(rows[start], cards)))
    return rows[: starts[0]] if starts else rows, tables


def _is_rule(row: Row) -> bool:
    return any(row) and all(_MARKDOWN_RULE.fullmatch(cell) for cell in row if cell)


def _is_remark(row: Sequence[str]) -> bool:
    """Whether the row is a comment, a total, or a label with its value, whichever columns it stands in."""
    first, *rest = [cell for cell in row if cell] or [""]
    return bool(_COMMENT.match(first) or _TOTAL.fullmatch(first) or (len(rest) == 1 and _LABEL.fullmatch(first)))


def read(rows: Sequence[Row]) -> list[Line]:
    """The lines of all the tables among the rows. Raises `InputError` if they give the lists of several players."""
    above, tables = find(rows)
    if not tables:
        return read_plain(above)
    if len(owners := rows_by_owner(tables)) > 1 and not tables[0].header.sheet_hidden:
        raise whole_lists.several_lists(len(owners))
    own = [list(_block_lines(table, block)) for table in tables for block in table.blocks]
    if sum(map(_may_be_a_whole_list, own)) > 1:
        own = [whole_lists.in_doubt(block, "The tables may be separate lists.") for block in own]
    return [*_title_lines(above), *_under_headings(line for block in own for line in block)]


def _under_headings(lines: Iterable[Line]) -> Iterator[Line]:
    """Below a row such as "Sideboard", a card's type must not put it back in the deck."""
    is_outside = False
    for line in lines:
        if not (line.count or line.zone) and line.text:
            heading = line.text.partition("\t")[0]
            is_outside = is_outside_the_deck(heading) or (is_outside and not means_the_deck(heading))
        if is_outside and line.zone and not is_outside_the_deck(line.zone):
            yield replace(line, zone=None, spare=(*line.spare, Cell("type", line.zone)))
        else:
            yield line


def _may_be_a_whole_list(lines: list[Line]) -> bool:
    zones = {line.zone or "" for line in lines if line.count or line.zone}
    return whole_lists.is_whole(lines) and not (len(zones) == 1 and is_part(*zones))


def _title_lines(rows: Sequence[Row]) -> Iterator[Line]:
    """The rows above the header. A row of labels such as "Name, Player ID" has the player's details under it."""
    labels: list[Column] = []
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        if labels:
            values = [(labels[at] if at < len(labels) else Column(""), text) for at, text in enumerate(row) if text]
            spare = tuple(Cell(column.label, text) for column, text in values if not card_rows.is_players(column))
            yield from card_rows.player_lines(card_rows.player_details(values))
            yield marked(Line("", spare=spare), row, None)
            labels = []
        elif below and sum(map(bool, row)) > 1 and all(_LABEL.fullmatch(cell) for cell in row if cell):
            labels = [column_called("Player" if name_key(cell) == "name" else cell) for cell in row]
        else:
            yield from as_typed(row, row)


def rows_by_owner(tables: Sequence[Table]) -> dict[tuple[str, ...], list[tuple[Table, Row]]]:
    """The rows of each player or deck that the tables' columns name. An empty cell means the one above."""
    owners: dict[tuple[str, ...], list[tuple[Table, Row]]] = {}
    for table in tables:
        block = {at: column for own in table.blocks for at, column in own.items()}
        places = [at for at, column in block.items() if column.role in _OWNER_ROLES]
        places += [at for at, column in block.items() if column.role == "deck name" and _parts_decks(table, at)]
        owner = [""] * len(places)
        for row in table.body if places else ():
            given = [name_key(cell_at(row, at)) if _may_name_its_owner(row, block) else "" for at in places]
            if any(new and old and new != old for new, old in zip(given, owner, strict=True)) or not any(owner):
                owner = given
            if any(owner) or card_rows.names_a_card(_values(row, block)):
                owners.setdefault(tuple(owner), []).append((table, row))
    return owners if sum(map(any, owners)) > 1 else {}


def _may_name_its_owner(row: Row, block: Block) -> bool:
    """Whether it is a card's row, or gives only a player. A section's word may stand in any column."""
    values = [(column, text) for column, text in _values(row, block) if text]
    if _is_remark(row) or card_rows.names_a_card(values):
        return not _is_remark(row)
    return all((card_rows.is_players(c) or c.role == "deck name") and not is_part(text) for c, text in values)


def _parts_decks(table: Table, at: int) -> bool:
    """Whether a column of deck names has several, each over enough cards to be a list."""
    decks: dict[str, list[Line]] = {}
    deck = ""
    for row in table.body:
        deck = cell_at(row, at) or deck
        decks.setdefault(deck, []).append(card_rows.line_from(_values(row, table.blocks[0])))
    return sum(map(whole_lists.is_whole, decks.values())) > 1


def settled_header(table: Table) -> Row:
    """The header for some of the table's rows, which alone may not show what "Name" or "#" stands for."""
    labels = {"player name": "Player", "row number": "Row", "count": "Count"}
    columns = [column for block in table.blocks for column in block.values()]
    return Row(c.label if c.role == column_called(c.label).role else labels.get(c.role or "", c.label) for c in columns)


def _values(row: Row, block: Block) -> list[Value]:
    return [
        (column, cell_at(row, at))
        for at, column in block.items()
        if column.role != "row number" or not re.fullmatch(r"\d+[.)]?", plain(cell_at(row, at)))
    ]


def players_in(table: Table, rows: Sequence[Row]) -> list[Line]:
    """The lines for what these rows' columns say of the player."""
    blocks = [block for block in table.blocks if any(map(card_rows.is_players, block.values()))]
    given = [_values(row, block) for row in rows for block in blocks if _may_name_its_owner(row, block)]
    return list(dict.fromkeys(line for own in given for line in card_rows.player_lines(card_rows.player_details(own))))


def _block_lines(table: Table, block: Block) -> Iterator[Line]:
    first = min(block)
    if not first:
        yield from players_in(table, table.body)
    # The heading of an empty column stands beside no card.
    unused = [c.label for at, c in block.items() if not c.role and not any(cell_at(row, at) for row in table.body)]
    beside = [Cell(EMPTY, label) for label in unused if card_rows.is_strange(label)]
    beside += [Cell("comment", text) for at, text in table.header.notes.items() if at in block]
    if beside:
        yield Line("", spare=tuple(beside))
    has_counts = any(cell_at(row, at) for row in table.body for at, column in block.items() if column.is_count)
    names = [column.label for column in block.values() if column.role == "name" and name_key(column.label) != "item"]
    keys = list(filter(is_part, names))
    groups, group = _group_column(table, block), ""
    above: dict[Column, str] = {}
    for row in table.body:
        values = [value for value in _values(row, block) if has_counts or not value[0].is_count]
        values = [(column, above.get(column, text) if text in (DITTO, '"', "”") else text) for column, text in values]
        above = dict(values)
        own = [row[at] for at in block if at < len(row)]
        if groups is not None:
            group = cell_at(row, groups) or group
            # An empty cell under a rarity may as well mean the plain card.
            carried = f"{group}?" if block[groups].role == "rarity" else group
            values = [(column, text or carried if column is block[groups] else text) for column, text in values]
        if _is_remark(own) or not _is_a_card(values) or holds_a_list(own):
            used = [at for at, c in block.items() if c.role == "row number" and cell_at(row, at).isdecimal()]
            used += [at for at, c in block.items() if card_rows.is_players(c) and _may_name_its_owner(row, block)]
            own = [row[at] for at in block if at < len(row) and at not in used]
            yield from as_typed(own, row, block)
        else:
            yield from (marked(_card_line(board, keys), row, block) for board in card_rows.by_board(values))


def _is_a_card(values: Sequence[Value]) -> bool:
    """A count under "Name" shows that the row does not keep to the columns. A section's word there is a heading."""
    names = [text for column, text in values if column.role == "name" and text]
    is_bare = not any(text for column, text in values if column.role != "name" and not column.is_count)
    if is_bare and all(is_deck_or_part(text) or _TOTAL.fullmatch(text) for text in names):
        return False
    return card_rows.names_a_card(values) and not any(map(COUNT.fullmatch, names))


def _group_column(table: Table, block: Block) -> int | None:
    """The column, left of the names, that gives each section's or rarity's word once, on its first row."""
    for at, column in block.items():
        if column.role == "name":
            break
        words = [text for row in table.body if (text := cell_at(row, at)) and not _is_remark(row)]
        are_zones = all(is_section(w) or is_outside_the_deck(w) or means_the_deck(w) for w in words)
        if (column.role == "rarity" or (column.role == "zone" and are_zones)) and len(set(words)) == len(words) > 1:
            return at
    return None


def _card_line(values: Sequence[Value], keys: Sequence[str]) -> Line:
    ticks = [(column, text) for column, text in values if column.role == "in deck"]
    line = card_rows.line_from([v for v in values if v not in ticks and not card_rows.is_players(v[0])], keys)
    unticked = [column.label for column, text in ticks if headers.NO_TICK.fullmatch(plain(text))]
    return replace(line, apart=f"a row with no tick under “{unticked[0]}”") if unticked else line
