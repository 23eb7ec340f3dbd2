"""Read and judge a list again, after a catalogue update or with one more page, keeping what judges did to it."""

from checker.api import Checker
from checker.event.judging import differences
from checker.event.reading import added_pages
from checker.event.reading.tasks import Outcome
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.revisions import add_revision, judged, load_revision, save_result
from checker.event.storage.store import Store, catalogue_checksum
from checker.event.storage.stored_decks import from_blob, to_blob
from checker.model import Failure

_LAST_READING = """SELECT coalesce(as_read, deck) FROM revisions WHERE list = ? AND kind IN ('read', 'recheck')
                   ORDER BY revision DESC"""
_NO_CARDS = "it shows no line of a list. Take it again."


def mark(store: Store, unless_under_way: bool = False) -> None:
    """Mark every list for a re-check. With `unless_under_way`, one that began with today's catalogue just goes on."""
    today = 1 + catalogue_checksum(store.checker)  # never 0, which stands for a list that is not marked
    with store.writing() as db:
        if not (unless_under_way and db.execute("SELECT 1 FROM lists WHERE to_recheck = ?", [today]).fetchone()):
            db.execute("UPDATE lists SET to_recheck = ?", [today])


def marked(store: Store) -> list[int]:
    """The numbers of the lists that a re-check has still to reach. A purged event has none."""
    query = "SELECT number FROM lists, event WHERE to_recheck AND purged_at IS NULL ORDER BY number"
    with store.reading() as db:
        return [row[0] for row in db.execute(query)]


def save_recheck(db: Connection, stored: StoredList, files: list[bytes], outcome: Outcome, checker: Checker) -> bool:
    """Store a list's new reading, with the judges' changes laid over it. False if the old deck had to be kept.

    A new page that gives nothing becomes a question, so that the list cannot stay legal without it.
    """
    names, result = checker.names, outcome.result
    old, accepted = load_revision(db, stored.number, stored.revision, names)
    as_read = db.execute(_LAST_READING, [stored.number]).fetchone()[0]
    files_read = db.execute("SELECT files_read FROM lists WHERE number = ?", [stored.number]).fetchone()[0]
    added = range(files_read, len(files))
    # A page that was read before and fails now, for want of an engine say, must not take its cards away.
    lost = [why for at, why in outcome.unread.items() if at not in added and not added_pages.was_asked_about(old, at)]
    problems = {at: why for at, why in outcome.unread.items() if at in added}
    if isinstance(result, Failure) or lost:
        deck, problems = old, dict.fromkeys(added, result.message if isinstance(result, Failure) else lost[0])
    else:
        first, as_read = from_blob(as_read, files, names), to_blob(result.deck, files, names)
        fresh = from_blob(as_read, files, names)  # as it would be stored, so that it compares equal to stored decks
        if added or len(fresh.pictures) > len(first.pictures):
            deck, has_lines = added_pages.with_corrections(first, old, fresh, names)
            problems = problems if has_lines else dict.fromkeys(added, _NO_CARDS) | problems
        else:
            deck = differences.with_corrections(first, old, fresh, names)
    deck = added_pages.with_questions(deck, problems)
    if deck != old:
        summary = differences.describe_changes(old, deck, checker.format.game)
        summary = "A page that was added could not be read." if problems else summary
        add_revision(db, stored, "recheck", "", summary, to_blob(deck, files, names), accepted, as_read=as_read)
    save_result(db, stored, judged(checker, stored, deck, accepted))
    return not (isinstance(result, Failure) or lost)
