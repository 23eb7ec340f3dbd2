"""What a roster file says of its players beyond their name, ID and year of birth."""

from collections.abc import Mapping

from checker.event.database import Connection
from checker.intake.documents import Document
from checker.lists.people_preview import ColumnChoice
from checker.model import Player


def keep(
    db: Connection, document: Document, year: int, columns: ColumnChoice | None, numbers: Mapping[Player, int]
) -> None:
    """Store it, in the import's transaction. `numbers` has the roster number of each player that the file gave."""
