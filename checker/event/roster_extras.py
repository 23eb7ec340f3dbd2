"""What a roster file says of its players beyond their name, ID and year of birth."""

from collections.abc import Mapping

from checker.event import contacts
from checker.event.database import Connection
from checker.event.roster_files import read_contacts
from checker.intake.documents import Document
from checker.lists.people_preview import ColumnChoice
from checker.model import Player


def keep(
    db: Connection, document: Document, year: int, columns: ColumnChoice | None, numbers: Mapping[Player, int]
) -> None:
    """Store it, in the import's transaction. `numbers` has the roster number of each player that the file gave."""
    for player, contact in read_contacts(document, year, columns):
        if player in numbers:
            contacts.keep_for_player(db, numbers[player], contact)
