"""A whole event in one SQLite file. docs/library.md describes this API."""

from checker.event.added_pages import ADDED_PAGE
from checker.event.background import BackgroundReader
from checker.event.deadlines import time_in_words
from checker.event.deck_report import write_report
from checker.event.differences import describe_changes
from checker.event.event import Event, details_of
from checker.event.exports import RESULT_KINDS, results, results_csv, summary, write_results
from checker.event.photos import PHOTO_BYTES, PHOTO_PIXELS
from checker.event.poster import HAND_IN_PATH, hand_in_link, write_poster
from checker.event.receipts import HandedIn, Receipt, WrongCode
from checker.event.records import Added, DeckCheck, Details, OpenList, Penalty, RosterEntry, StoredList
from checker.event.store import ReasonNeeded
from checker.event.submissions import ReadList, SubmissionsClosed

__all__ = [
    "ADDED_PAGE",
    "HAND_IN_PATH",
    "PHOTO_BYTES",
    "PHOTO_PIXELS",
    "RESULT_KINDS",
    "Added",
    "BackgroundReader",
    "DeckCheck",
    "Details",
    "Event",
    "HandedIn",
    "OpenList",
    "Penalty",
    "ReadList",
    "ReasonNeeded",
    "Receipt",
    "RosterEntry",
    "StoredList",
    "SubmissionsClosed",
    "WrongCode",
    "describe_changes",
    "details_of",
    "hand_in_link",
    "results",
    "results_csv",
    "summary",
    "time_in_words",
    "write_poster",
    "write_report",
    "write_results",
]
