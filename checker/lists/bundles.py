"""Files that hold the lists of several players, other than a form's answers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits, spreadsheet
from checker.intake.documents import Document
from checker.intake.kinds import HEAD_BYTES, kind_of
from checker.intake.spreadsheet import Row
from checker.lists import card_rows, deck_files, json_lists, json_values, tables, whole_lists, workbooks
from checker.lists.answers import Answer
from checker.lists.columns import column_called
from checker.lists.part_names import is_part
from checker.lists.plain_rows import with_merged_cells
from checker.model import Player

_CELL_BREAK = re.compile(r'["\n\t;,|]')


def answers(document: Document) -> list[Answer]:
    """Each player's list; none if the document holds just one."""
    if kind_of(document.head) == "spreadsheet":
        return _in_workbook(spreadsheet.read_sheets(document.data))
    text = document.text()
    head = text[:HEAD_BYTES]
    try:
        value = deck_files.json_in(text) if "{" in head or "[" in head else None
    except InputError:
        return []  # the reader of one list reports the damage
    if value is not None:
        return list(_in_json(value))
    if not _may_name_owners(head):
        return []
    try:
        return _in_rows(tables.delimited_rows(text) or [])
    except UnreadableText as error:
        raise InputError(str(error)) from error


def _may_name_owners(head: str) -> bool:
    """Whether some line has a heading such as "Player", "Name" or "Deck" among other cells."""
    lines = (line for line in head.split("\n") if _CELL_BREAK.search(line) and not line[:1].isdigit())
    roles = {column_called(cell).role or "" for line in lines for cell in _CELL_BREAK.split(line)}
    return any(role.startswith("player") or role.endswith("name") for role in roles)


def _in_json(value: json_values.Json) -> Iterator[Answer]:
    for place, (key, own) in enumerate(json_lists.separate_lists(value), 1):
        text = own if isinstance(own, str) else json_values.dump(own)
        player = json_lists.player_in(own)
        is_name = key and not (key.isdecimal() or is_part(key)) and workbooks.is_named(key)
        yield Answer(place, player.over(Player(key if is_name else None)), text, (key, text))


def _in_workbook(sheets: workbooks.Sheets) -> list[Answer]:
    shown = {name: rows for name, rows in sheets.items() if rows and not rows[-1].sheet_hidden}
    by_rows = {name: _in_rows(rows) for name, rows in shown.items()}
    if len(shown) < 2:
        return [answer for own in by_rows.values() for answer in own]
    lines = workbooks.lines_by_sheet({name: rows for name, rows in shown.items() if not by_rows[name]})
    if any(by_rows.values()):
        players = [
            name for name, own in lines.items() if whole_lists.is_whole(own) and workbooks.may_be_a_players(name)
        ]
    else:
        players = workbooks.players_sheets(shown, lines)
    found = []
    for place, (name, rows) in enumerate(shown.items(), 1):
        found += by_rows[name]
        if name in players:
            title, text = textfiles.tidy(name), _as_text(rows)
            player = workbooks.player_on(lines[name]).over(Player(title if workbooks.is_named(name) else None))
            found.append(Answer(place, player, text, (title, text)))
    return found


def _in_rows(rows: Sequence[Row]) -> list[Answer]:
    """The lists in a table with a card in each row, and a column for its player or its deck."""
    above, found = tables.find(rows)
    if sum(len(table.body) for table in found) > limits.FORM_ROWS:
        raise InputError(f"This is over the limit of {limits.FORM_ROWS:,} rows for a table of lists. Split it.")
    owners = tables.rows_by_owner(found)
    if len(owners) < 2:
        return []
    numbers = {id(row): number for number, row in enumerate(rows, 1) if row}
    answers = []
    for own in owners.values():
        kept, last = list(above), None
        for table, row in own:
            kept += [row] if table is last else [tables.settled_header(table), row]
            last = table
        player = card_rows.player_of([line for table, row in own for line in tables.players_in(table, [row])])
        text = _as_text(kept)
        answers.append(Answer(numbers[id(own[0][1])], player, text, (text,)))
    return answers


def _as_text(rows: Iterable[Row]) -> str:
    """The rows with tabs between their cells. Text has no hidden or struck rows, so those become comments."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter="\t", lineterminator="\n")
    for row in filter(lambda row: any(row) or row.notes, rows):
        cells = with_merged_cells(row)
        if row.hidden or row.struck_cells or row.amended_cells:
            how = "Hidden" if row.hidden else "Struck through" if row.struck else "Partly struck through"
            cells = [" ".join(f"// {how}: {' '.join(cells)}".split())]
        writer.writerows([cells, *([f"// {note}"] for note in row.notes.values())])
    return buffer.getvalue()
