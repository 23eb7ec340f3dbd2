"""The notes that name a Minor infraction, across an event."""

from dataclasses import dataclass

from card_db.names import name_key
from checker.api import Checker
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_lists
from checker.event.storage.stored_decks import unpacked
from checker.model import Level


@dataclass(frozen=True)
class MinorNotes:
    """A list that counts, with the messages of its notes that name a Minor infraction, such as a missing number."""

    stored: StoredList
    notes: tuple[str, ...]
    penalty: str  # that the handbook suggests


def minor_notes(db: Connection, checker: Checker) -> list[MinorNotes]:
    """Carry out `Lists.minor_notes`."""
    if not (minor := checker.format.penalties.get("minor")):
        return []
    found, severity = [], minor.name_on(checker.date)
    for stored in find_lists(db, "counts AND status IN ('legal', 'review', 'illegal')"):
        result = unpacked(db.execute("SELECT result FROM results WHERE list = ?", [stored.number]).fetchone()[0])
        notes = (own for own in result["findings"] if own["level"] == Level.NOTE and own["severity"] == severity)
        if messages := tuple(own["message"] for own in notes if own["message"]):
            found.append(MinorNotes(stored, messages, minor.penalty))
    return sorted(found, key=lambda own: (name_key(own.stored.title), own.stored.number))
