"""A whole event in one SQLite file. docs/library.md describes this API."""

from checker.event.added_pages import ADDED_PAGE
from checker.event.background import BackgroundReader
from checker.event.deck_report import write_report
from checker.event.differences import describe_changes
from checker.event.event import Event, details_of
from checker.event.exports import RESULT_KINDS, results, results_csv, summary, write_results
from checker.event.photos import PHOTO_BYTES, PHOTO_PIXELS
from checker.event.records import Added, DeckCheck, Details, OpenList, Penalty, RosterEntry, StoredList
from checker.event.store import ReasonNeeded

__all__ = [
    "ADDED_PAGE",
    "PHOTO_BYTES",
    "PHOTO_PIXELS",
    "RESULT_KINDS",
    "Added",
    "BackgroundReader",
    "DeckCheck",
    "Details",
    "Event",
    "OpenList",
    "Penalty",
    "ReasonNeeded",
    "RosterEntry",
    "StoredList",
    "describe_changes",
    "details_of",
    "results",
    "results_csv",
    "summary",
    "write_report",
    "write_results",
]
