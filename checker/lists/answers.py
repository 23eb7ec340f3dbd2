"""One player's list, in a file that holds several."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from checker.model import Player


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
