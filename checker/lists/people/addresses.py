"""The e-mail addresses in a roster or a form. An address that is nearly right is a stranger's, so none is mended."""

import re
from collections.abc import Iterator, Sequence

from checker.lists.people.columns import Columns, mostly
from checker.lists.people.contact import Contact
from checker.lists.people.headings import Heading
from checker.lists.people.tables import cell_of
from checker.model.player import is_no_answer

LONGEST_CELL = 500
_ADDRESS = re.compile(r"\w[\w.+'%&=-]*@[\w-]+(\.[\w-]+)*\.[^\W\d_][\w-]+")
_BETWEEN = re.compile(r"[,;/\n]| (?:and|or|&) |(?<=\w) +(?=[^\s@]+@)")
_ASKS = re.compile(r"(?i)mail(?!ing)|courriel|correo|correio|e-?post|sähköposti|メール|邮箱|이메일")
_NO_RECIPIENT = re.compile(
    r"(?i)organi[sz]er|staff|judge|opponent|emergency|notfall|urgence|emergencia|friend|referr|store|shop|paypal"
    r"|(checked|created|modified|edited) by"
)


def addresses_in(cell: str) -> tuple[str, ...]:
    """The addresses in a cell that holds nothing else, but for a name before one in <> or a remark in brackets."""
    if "@" not in cell or len(cell) > LONGEST_CELL:
        return ()
    bare = re.sub(r"(?i)mailto:|\([^()@]*\)", "", re.sub(r"[^<>;@]*<([^<>]*)>", r";\1;", cell)).replace("’", "'")
    parts = [part for written in _BETWEEN.split(bare) if (part := written.strip(" \t.'\""))]
    return tuple(dict.fromkeys(parts)) if all(map(_ADDRESS.fullmatch, parts)) else ()


def asks_for_address(heading: Heading) -> bool:
    return bool(_ASKS.search(heading.text))


def choose_addresses(columns: Columns) -> None:
    """Take the columns with addresses, unless the organiser chose: the player's first, and a parent's last."""
    if "email" in columns.taken:
        return
    table = columns.table
    found = [
        at
        for at, heading in enumerate(table.headings)
        if not _NO_RECIPIENT.search(re.split(r"[(?]", heading.text)[0]) and _has_addresses(heading, table.cells(at))
    ]
    place = {"player": 0, "child": 0, "": 1, "other": 2}
    columns.taken["email"] = sorted(found, key=lambda at: place[table.headings[at].whose])


def contact_in(columns: Columns, row: Sequence[str]) -> Contact:
    addresses = next(filter(None, (addresses_in(cell_of(row, at)) for at in columns.of("email"))), ())
    return Contact(addresses, columns.surname_in(row))


def notes_on(columns: Columns) -> Iterator[str]:
    """Which rows have a mistyped address, and no good one."""
    mistyped = [
        number
        for number, row in columns.table.rows.items()
        if any(_is_given(cell_of(row, at)) for at in columns.of("email")) and not contact_in(columns, row).addresses
    ]
    if mistyped:
        yield f"Taken without an e-mail address, since what is written is not one: {columns.table.place(mistyped)}."


def _has_addresses(heading: Heading, cells: Sequence[str]) -> bool:
    if asks_for_address(heading):
        return any("@" in cell for cell in cells)
    return mostly([cell for cell in cells if _is_given(cell)], addresses_in)


def _is_given(cell: str) -> bool:
    """Microsoft Forms writes "anonymous", in the form's language, for whoever is not signed in."""
    return "@" in cell or not (is_no_answer(cell) or cell.isalpha())
