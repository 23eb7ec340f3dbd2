"""Read and judge a list again after a catalogue update, keeping what judges did to it."""

from checker.api import Checker
from checker.event import differences
from checker.event.database import Connection
from checker.event.records import StoredList
from checker.event.revisions import add_revision, judged, load_revision, save_result
from checker.event.store import originals
from checker.event.stored_decks import from_blob, to_blob
from checker.model import Failure, Report

_LAST_READING = """SELECT coalesce(as_read, deck) FROM revisions WHERE list = ? AND kind IN ('read', 'recheck')
                   ORDER BY revision DESC"""


def save_recheck(db: Connection, stored: StoredList, result: Report | Failure, checker: Checker) -> None:
    """Store a list's new reading, with the judges' changes laid over it. If it failed, judge the old deck again."""
    names = checker.names
    deck, accepted = load_revision(db, stored.number, stored.revision, names)
    if isinstance(result, Report):
        files = [document.data for document in originals(db, stored.number)]
        first = from_blob(db.execute(_LAST_READING, [stored.number]).fetchone()[0], files, names)
        as_read = to_blob(result.deck, files, names)
        fresh = from_blob(as_read, files, names)  # as it would be stored, so that it compares equal to stored decks
        old, deck = deck, differences.with_corrections(first, deck, fresh, names)
        if deck != old:
            summary = differences.describe_changes(old, deck)
            add_revision(db, stored, "recheck", "", summary, to_blob(deck, files, names), accepted, as_read=as_read)
    save_result(db, stored, judged(checker, stored, deck, accepted))
