"""A whole event in one SQLite file. docs/library.md describes this API."""

from checker.event.checks.deck_checks import Coverage, Draw
from checker.event.event import Event, details_of
from checker.event.exports.deck_report import write_report
from checker.event.exports.missing import missing_players, write_missing
from checker.event.exports.named_sheets import write_sheets
from checker.event.exports.open_lists import OpenListOwner, open_list_key, write_open_list_key, write_open_lists
from checker.event.exports.packet import write_packet
from checker.event.exports.poster import HAND_IN_PATH, hand_in_link, write_poster
from checker.event.exports.print_order import Participant, divisions_of, in_print_order
from checker.event.exports.replies import Reply, player_replies, write_replies
from checker.event.exports.result_files import RESULT_KINDS, results, results_file, summary, write_results
from checker.event.from_tdf import create_from_tdf
from checker.event.judging.differences import describe_changes
from checker.event.judging.minor_notes import MinorNotes
from checker.event.judging.rulings import RulingOffer
from checker.event.players.roster_files import read_roster
from checker.event.pools.pools import Pool
from checker.event.readiness import OBSTACLES, Obstacle, Readiness
from checker.event.reading.added_pages import ADDED_PAGE
from checker.event.reading.background import BackgroundReader
from checker.event.records import Added, DeckCheck, Details, OpenList, Penalty, RosterEntry, StoredList
from checker.event.rule_changes import RuleChange
from checker.event.storage.guards import ReasonNeeded
from checker.event.submissions.deadlines import time_in_words
from checker.event.submissions.receipts import HandedIn, Receipt, WrongCode
from checker.event.submissions.submissions import ReadList, SubmissionsClosed
from checker.event.tournament.entrants import Seat, Table
from checker.event.tournament.following import Imported
from checker.event.tournament.tdf import TournamentFile, read_tournament
from checker.event.tournament.tournament import CutEntry
from checker.event.uploads.photos import PHOTO_BYTES, PHOTO_PIXELS
from checker.lists.people.contact import Contact

__all__ = [
    "ADDED_PAGE",
    "HAND_IN_PATH",
    "OBSTACLES",
    "PHOTO_BYTES",
    "PHOTO_PIXELS",
    "RESULT_KINDS",
    "Added",
    "BackgroundReader",
    "Contact",
    "Coverage",
    "CutEntry",
    "DeckCheck",
    "Details",
    "Draw",
    "Event",
    "HandedIn",
    "Imported",
    "MinorNotes",
    "Obstacle",
    "OpenList",
    "OpenListOwner",
    "Participant",
    "Penalty",
    "Pool",
    "ReadList",
    "Readiness",
    "ReasonNeeded",
    "Receipt",
    "Reply",
    "RosterEntry",
    "RuleChange",
    "RulingOffer",
    "Seat",
    "StoredList",
    "SubmissionsClosed",
    "Table",
    "TournamentFile",
    "WrongCode",
    "create_from_tdf",
    "describe_changes",
    "details_of",
    "divisions_of",
    "hand_in_link",
    "in_print_order",
    "missing_players",
    "open_list_key",
    "player_replies",
    "read_roster",
    "read_tournament",
    "results",
    "results_file",
    "summary",
    "time_in_words",
    "write_missing",
    "write_open_list_key",
    "write_open_lists",
    "write_packet",
    "write_poster",
    "write_replies",
    "write_report",
    "write_results",
    "write_sheets",
]
