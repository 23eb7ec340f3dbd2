"""Which column an import takes for what, and the organiser's own choice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from checker.errors import InputError, UsageError
from checker.lists.people import addresses
from checker.lists.people.columns import Columns
from checker.lists.people.tables import Table
from checker.model import Player, listed

# A heading or several for each role. "" or () takes none, and a role that is left out is chosen for the organiser.
ColumnChoice = Mapping[str, str | Sequence[str]]
COLUMN_ROLES = {
    "name": "Name",
    "first": "First name",
    "last": "Last name",
    "id": "Player ID",
    "birth": "Date of birth",
    "division": "Division",
    "email": "E-mail",
    "time": "Time sent",
    "list": "Deck list",
    "note": "Notes on the list",
}
FIRST_PLAYERS = 3


@dataclass(frozen=True)
class Preview:
    """How a roster or a form is read. While it has `doubts`, nothing of it is imported."""

    source: str  # the file's name
    headings: tuple[str, ...]  # of every column that holds something
    taken: Mapping[str, tuple[str, ...]]  # the headings for each role of `COLUMN_ROLES` that the file could have
    rows: int  # how many players or answers it gives
    first_players: tuple[Player, ...]
    doubts: Mapping[str, str]  # by role: why the organiser has to choose its column
    notes: tuple[str, ...]  # on rows and sheets that are hidden, struck out or left out

    @property
    def summary(self) -> str:
        """The columns in words."""
        taken = [f"{COLUMN_ROLES[role]}: {_quoted(headings)}." for role, headings in self.taken.items() if headings]
        unused = [one for one in self.headings if not any(one in headings for headings in self.taken.values())]
        return " ".join([*taken, f"Not used: {_quoted(unused)}."] if unused else taken)

    def refuse_if_in_doubt(self) -> None:
        """Raise `InputError` if there are `doubts`, with the choice that settles each."""
        if self.doubts:
            advice = (f"{doubt} {_advice_for(role)}" for role, doubt in self.doubts.items())
            raise InputError(f"{' '.join(advice)} Nothing was taken from this file.")


def headings_in(choice: ColumnChoice | None) -> dict[str, list[str]]:
    """The choice with a list of headings for each role. Raises `UsageError` for an unknown role."""
    for role in (choice or {}).keys() - COLUMN_ROLES.keys():
        raise UsageError(f"A column cannot be taken for {role!r}. Choose from: {', '.join(COLUMN_ROLES)}.")
    return {role: [*filter(None, [own] if isinstance(own, str) else own)] for role, own in (choice or {}).items()}


def as_chosen(table: Table, chosen: Mapping[str, Sequence[str]], this_year: int | None = None) -> Columns:
    """The table with the organiser's columns. A role whose headings are all on other sheets stays open."""
    found = {role: [at for wanted in own for at in table.find(wanted)] for role, own in chosen.items()}
    return Columns(
        table, this_year, {role: [*dict.fromkeys(own)] for role, own in found.items() if own or not chosen[role]}
    )


def require_headings(tables: Sequence[Table], chosen: Mapping[str, Sequence[str]]) -> None:
    """Raise `InputError` if the organiser named a heading that no table has."""
    for wanted in (wanted for own in chosen.values() for wanted in own):
        if tables and not any(table.find(wanted) for table in tables):
            labels = dict.fromkeys(label for table in tables for label in table.labels)
            raise InputError(f"No one column is headed “{wanted}”. The headings are {_quoted([*labels])}.")


def preview_of(
    source: str, used: Sequence[Columns], roles: Sequence[str], players: Sequence[Player], notes: Sequence[str]
) -> Preview:
    """One preview for all the tables that are `used`."""
    filled = (label for own in used for at, label in enumerate(own.table.labels) if own.table.cells(at))
    taken = {role: tuple(dict.fromkeys(own.table.labels[at] for own in used for at in own.of(role))) for role in roles}
    headings = dict.fromkeys([*filled, *(label for own in taken.values() for label in own)])
    doubts = {role: doubt for own in reversed(used) for role, doubt in own.doubts.items()}
    return Preview(source, tuple(headings), taken, len(players), tuple(players[:FIRST_PLAYERS]), doubts, tuple(notes))


def notes_on(used: Sequence[Columns]) -> Iterator[str]:
    """Which sheets are taken, and what becomes of their unusual rows."""
    if sheets := [*dict.fromkeys(own.table.sheet for own in used if own.table.sheet)]:
        yield f"Sheets taken: {_quoted(sheets)}."
    for own in used:
        yield from _row_notes(own)
        yield from addresses.notes_on(own)


def _row_notes(columns: Columns) -> Iterator[str]:
    """What becomes of the rows that are not plain to see. A filter hides rows, but only a person strikes them out."""
    table = columns.table
    taken = {number: row for number, row in table.rows.items() if not columns.is_struck(row)}
    if hidden := [number for number, row in taken.items() if row.hidden]:
        yield f"Hidden, and taken all the same: {table.place(hidden)}."
    details = {*columns.of(*columns.taken)} - {*columns.of("list")}
    if partly := [number for number, row in taken.items() if details & (row.struck_cells | row.amended_cells)]:
        yield f"Partly struck out, and taken with the struck text: {table.place(partly)}."
    if struck := [number for number in table.rows if number not in taken]:
        yield f"Struck out, and left out: {table.place(struck)}."
    if table.skipped:
        yield f"Left out as a heading or a total: {table.place([*table.skipped])}."


def _advice_for(role: str) -> str:
    """The command line finds the role by the words `column for “Name”`, and adds its option."""
    column = f"column for “{COLUMN_ROLES[role]}”"
    if role == "time":
        return f"Write the dates as YYYY-MM-DD, or take no {column} to let the lowest row count."
    several = ", or several if they make one list together" if role == "list" else ""
    return f"Choose the {column}{several}."


def _quoted(headings: Sequence[str]) -> str:
    return listed(f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”" for text in headings)
