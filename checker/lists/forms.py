"""Tables of people: a form's answers, with a player and a list in each row, and the columns that rosters share."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from card_db import textfiles
from card_db.errors import UnreadableText
from card_db.names import name_key
from checker.errors import InputError
from checker.intake import limits, spreadsheet
from checker.intake.documents import Document
from checker.intake.kinds import kind_of, may_be_a_form
from checker.lists.answers import Answer
from checker.lists.columns import plain
from checker.model import Player, birth_year

Rows = Sequence[Sequence[str]]
# In order: the first that fits a heading wins.
_COLUMNS = {
    "": r".*(parent|guardian|email|phone|deckname|store|tournament|event|nick|screen|username|discord).*",
    "birth": r".*(birth|geburt|naissance|nacimiento|nascita|nascimento).*|dob|yob|born|bday",
    "first": r"(players?|your)?(first|given|fore)(name)?|vorname|prenom",
    "last": r"(players?|your)?(last|family|sur)(name)?|nachname|nomdefamille|apellidos?|cognome|sobrenome",
    "id": r".*(player|pop|pokemon|user|member|play|spieler|joueur)s?(id|number|no|nr).*|pid|id(number|no)?",
    "division": r"(your)?(age)?(division|group)|agecategory|altersklasse",
    "name": r"(whatis)?(your|players?|participant|attendee)?(full)?name(.{0,3}first.*)?|players?|participant"
    r"|attendee|nom(complet)?|nombre|nome|spieler(name)?|joueur|jugador|firstandlastname",
}
_LIST_HEADING = re.compile(r"list|deck")
LIST_LINES, LIST_CHARACTERS = 4, 120  # a cell with so many holds a whole list


def answers(document: Document) -> list[Answer]:
    """The rows of a form's table; none if the document is no form."""
    if kind_of(document.head) == "text" and not may_be_a_form(document.head):
        return []
    for rows in tables(document):
        found = _list_column(rows)
        if found is None:
            continue
        top, column = found
        roles = {role: at for role, at in columns(rows[top]).items() if at != column}
        body = [(at, row) for at, row in enumerate(rows, 1) if at > top + 1 and any(row)]
        if len(body) > limits.FORM_ROWS:
            raise InputError(f"This is over the limit of {limits.FORM_ROWS:,} rows for a form. Split it.")
        given = [Answer(at, player_in(row, roles), row[column] if column < len(row) else "", row) for at, row in body]
        return [answer for answer in given if name_key(f"{answer.player}{answer.text}")]
    return []


def tables(document: Document) -> Iterator[Rows]:
    """Each sheet of a workbook, or the text split at each separator that it may have."""
    if kind_of(document.head) == "spreadsheet":
        yield from spreadsheet.read_sheets(document.data, limits.FORM_ROWS + 100).values()
        return
    for separator in textfiles.likely_separators(document.text()[:100_000]) or [","]:
        with suppress(UnreadableText):
            yield textfiles.split_table(document.text(), separator)


def columns(header: Sequence[str]) -> dict[str, int]:
    """The column of each of a player's details, in a row that may be a header."""
    found: dict[str, int] = {}
    for at, cell in enumerate(header):
        key = name_key(re.sub(r"\(.*\)", "", cell).replace("#", "no"))
        role = next((role for role, pattern in _COLUMNS.items() if re.fullmatch(pattern, key)), "")
        # A form numbers its own rows under "ID", so a later "Player ID" takes its place.
        if role and (role not in found or (role == "id" and name_key(header[found[role]]) == "id")):
            found[role] = at
    if "first" in found and "last" not in found and "name" in found:
        found["last"] = found.pop("name")
    return found


def player_in(row: Sequence[str], roles: dict[str, int], this_year: int | None = None) -> Player:
    """The player in this row. `roles` come from `columns`, and `this_year` is as for `birth_year`."""
    cells = {role: plain(row[at]) for role, at in roles.items() if at < len(row)}
    name = " ".join(filter(None, (cells.get("first"), cells.get("last")))) or cells.get("name")
    player_id = re.sub(r"^#|(?<=\d)[ ,.'](?=\d{3}\b)", "", cells.get("id", ""))
    born = cells.get("birth", "")
    if re.fullmatch(r"[1-5]\d{4}", born):  # a date that Excel saved as its count of days
        born = str(date(1899, 12, 30) + timedelta(int(born)))
    return Player(name or None, player_id or None, birth_year(born, this_year), cells.get("division") or None)


def _list_column(rows: Rows) -> tuple[int, int] | None:
    """The header's row, and the column of the lists."""
    for top, header in enumerate(rows[:30]):
        if not columns(header).keys() & {"name", "id", "first", "last"}:
            continue
        shares = {at: _share_of_lists(rows[top + 1 :], at, heading) for at, heading in enumerate(header)}
        best = max(shares, key=shares.__getitem__)
        if shares[best] >= 0.5:
            return top, best
    return None


def _share_of_lists(rows: Rows, column: int, heading: str) -> float:
    cells = [row[column] for row in rows[:200] if column < len(row) and row[column]]
    named = bool(_LIST_HEADING.search(heading.lower()))
    lists = sum(cell.count("\n") >= LIST_LINES or (named and len(cell) > LIST_CHARACTERS) for cell in cells)
    return lists / len(cells) + 0.4 * named if lists else 0
