"""A whole event in one SQLite file. docs/library.md describes this API."""

from checker.event.deck_report import write_report
from checker.event.event import Event
from checker.event.exports import results, summary, write_results
from checker.event.records import DeckCheck, OpenList, Penalty, RosterEntry, StoredList

__all__ = [
    "DeckCheck",
    "Event",
    "OpenList",
    "Penalty",
    "RosterEntry",
    "StoredList",
    "results",
    "summary",
    "write_report",
    "write_results",
]
