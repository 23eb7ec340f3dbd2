"""One player's list, in a file that holds several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from card_db.names import name_key
from checker.lists.people.contact import Contact
from checker.model import Player

_SECTION = re.compile(r"[^\W\d][\w ]*: ?\d*")
_NOTE = "// "


@dataclass(frozen=True)
class Answer:
    """A player and their list's text."""

    row: int  # as the spreadsheet numbers it, or its place in a JSON array, from 1
    player: Player
    text: str
    cells: Sequence[str]  # all that the file says of it, for its fingerprint
    sheet: str = ""  # its name, in a workbook of several
    sent: datetime | None = None  # if the form says so exactly
    problem: str | None = None  # why the list is not taken
    as_chosen: bool = False  # the organiser's choice of columns changed how it reads
    contact: Contact = field(default_factory=Contact)


def cards_in(text: str) -> tuple[str, ...]:
    """An answer's list without its notes. It is the same whatever the order and the headings of the form's columns."""
    sections = [[""]]
    for line in (" ".join(line.casefold().split()) for line in text.splitlines() if not line.startswith(_NOTE)):
        if _SECTION.fullmatch(line):
            sections.append([name_key(line).rstrip("0123456789s")])
        elif line:
            sections[-1].append(line)
    return tuple(sorted("\n".join(section) for section in sections))


def notes_in(text: str) -> dict[str, str]:
    """The lines of an answer's notes, each under its words without its column's heading."""
    return {name_key(line.split(": ", 1)[-1]): line for line in text.splitlines() if line.startswith(_NOTE)}
