"""A form's answers: a table with a player and a list in each row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from card_db.names import name_key
from checker.errors import InputError
from checker.intake import limits
from checker.intake.documents import Document
from checker.intake.kinds import kind_of, may_be_a_form
from checker.intake.spreadsheet import Row
from checker.lists.answers import Answer
from checker.lists.people import addresses, cells, form_lists, form_times, previews
from checker.lists.people.columns import NAME_ROLES, Columns, choose_details, mostly
from checker.lists.people.headings import heading
from checker.lists.people.previews import COLUMN_ROLES, ColumnChoice, Preview
from checker.lists.people.tables import Table, tables_in

_CARD_A_COLUMN = re.compile(rb"(?i)[,;\t](card|character|veefriend) ?#?5\b")
_STRUCK = "This row is struck out, so its list was not taken. Remove the strike-through if it counts."
_AMENDED = "Part of this list is struck out, so it was not taken. Delete that part, or remove the strike-through."


@dataclass(frozen=True)
class Form:
    """The answers in a file, and how its columns were read."""

    answers: Sequence[Answer]
    preview: Preview | None = None  # none for a file that has no columns to choose


def read(document: Document, columns: ColumnChoice | None = None, oldest_first: bool = False) -> Form | None:
    """The form in a document, or None if it is none. The answers keep their order, unless `oldest_first` is set."""
    chosen = previews.headings_in(columns)
    if kind_of(document.head) == "text" and not _may_be_one(document, chosen):
        return None
    tables = tables_in(document, chosen)
    found = [own for table in tables if (own := _columns(table, chosen))]
    used = [own for own in found if not own.table.is_hidden]
    if not used:
        return None
    previews.require_headings([own.table for own in used], chosen)
    if sum(len(own.table.rows) for own in used) > limits.FORM_ROWS:
        raise InputError(f"This is over the limit of {limits.FORM_ROWS:,} rows for a form. Split it.")
    notes = list(previews.notes_on(used))
    notes += _sheet_notes(tables, used)
    given = [(own, answer) for own in used for answer in _answers(own, bool(chosen))]
    answers = [answer for _, answer in given]
    taken = [(own, answer) for own, answer in given if not answer.problem]
    if oldest_first:
        stamps = [form_times.stamps_in(own, own.table.rows[answer.row]) for own, answer in taken]
        headings = " ".join(own.table.labels[at] for own in used for at in own.of("time"))
        order = form_times.oldest_first([answer for _, answer in taken], stamps, headings)
        answers = order.answers + [answer for answer in answers if answer.problem]
        notes += filter(None, [order.note])
        used[0].doubts |= {"time": order.doubt} if order.doubt else {}
    players = [answer.player for _, answer in taken]
    return Form(answers, previews.preview_of(document.name, used, [*COLUMN_ROLES], players, notes)) if answers else None


def _may_be_one(document: Document, chosen: Mapping[str, Sequence[str]]) -> bool:
    return may_be_a_form(document.head) or bool(chosen.get("list") or _CARD_A_COLUMN.search(document.head))


def _columns(table: Table, chosen: Mapping[str, Sequence[str]]) -> Columns | None:
    """The table's columns, if it has lists and something that tells its rows apart as answers."""
    columns = previews.as_chosen(table, chosen)
    is_chosen = "list" in columns.taken
    if not is_chosen:
        form_lists.choose_lists(columns)
    if not (columns.of("list") or is_chosen):
        return None
    choose_details(columns)
    if "time" not in columns.taken:
        form_times.choose_times(columns)
    if not columns.of(*NAME_ROLES, "id"):
        if not (is_chosen or columns.of("time") or _has_senders(columns)):
            return None
        if "name" not in chosen:
            _doubt_unknown_names(columns)
    if not columns.of("list"):
        columns.doubts["list"] = "No column is taken for the lists."
    if "note" not in columns.taken:
        form_lists.choose_notes(columns)
    addresses.choose_addresses(columns)
    return columns


def _has_senders(columns: Columns) -> bool:
    """Whether a column has addresses or user names, or several rows each have a deck of much the same size."""
    table = columns.table
    written = [cell for at in columns.of("list") for cell in table.cells(at)]
    sizes = [cells.size_of(cell) if "\n" in cell else 0 for cell in written]
    are_sections = any(heading(cell).section for at in columns.free() for cell in table.cells(at)[:20])
    are_decks = len(sizes) > 1 and min(sizes) >= max(form_lists.SMALLEST_DECK, form_lists.SAME_SIZE * max(sizes))
    if are_decks and len(columns.of("list")) == 1 and not are_sections:
        return True
    by_heading = any(table.headings[at].says("handle", "other") for at in columns.free())
    return by_heading or any(mostly(table.cells(at), cells.EMAIL.fullmatch) for at in columns.free())


def _doubt_unknown_names(columns: Columns) -> None:
    """Lists should not go to nobody because the names stand under a heading that we do not know."""
    table = columns.table
    for at in columns.free():
        if table.headings[at].main == {"?"} and mostly(table.cells(at), cells.is_full_name):
            columns.doubts.setdefault("name", f"“{table.labels[at]}” may hold the players' names.")


def _answers(columns: Columns, is_chosen: bool) -> Iterator[Answer]:
    table = columns.table
    unchosen = _columns(table, {}) if is_chosen else columns
    for number, row in table.rows.items():
        player, text = columns.player_in(row), form_lists.text_in(columns, row)
        if not name_key(f"{player}{text}"):
            continue
        contact = addresses.contact_in(columns, row)
        answer = Answer(number, player, text, row, table.sheet, problem=_problem(columns, row), contact=contact)
        # A row that the organiser has us read in another way must not pass for the one that is stored already.
        if is_chosen and not (
            unchosen and (unchosen.player_in(row), form_lists.text_in(unchosen, row)) == (player, text)
        ):
            answer = replace(answer, cells=[*row, str(player), text], as_chosen=True)
        yield answer


def _problem(columns: Columns, row: Row) -> str | None:
    if columns.is_struck(row):
        return _STRUCK
    return None if row.amended_cells.isdisjoint(columns.of("list")) else _AMENDED


def _sheet_notes(tables: Sequence[Table], used: Sequence[Columns]) -> list[str]:
    others = [table for table in tables if not any(table is own.table for own in used)]
    why = {True: "is hidden", False: "has no column of lists"}
    return [f"Left out, since it {why[table.is_hidden]}: {table.place([*table.rows])}." for table in others]
