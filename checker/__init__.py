"""Read deck lists, typed or photographed, and check that they are legal. docs/library.md describes this API."""

from checker.api import Checker, check, check_text
from checker.corrections import add_entry, confirm_whole, correct_card, correct_entry, dismiss, remove_entry
from checker.errors import DeckcheckError, EngineError, InputError, NoListFound, UsageError
from checker.export import to_dict, write_list
from checker.format_files import formats
from checker.intake.documents import Document
from checker.model import Deck, Entry, Failure, Finding, Level, Report, Verdict
from checker.physical import Inspection, Scan

__all__ = [
    "Checker",
    "Deck",
    "DeckcheckError",
    "Document",
    "EngineError",
    "Entry",
    "Failure",
    "Finding",
    "InputError",
    "Inspection",
    "Level",
    "NoListFound",
    "Report",
    "Scan",
    "UsageError",
    "Verdict",
    "add_entry",
    "check",
    "check_text",
    "confirm_whole",
    "correct_card",
    "correct_entry",
    "dismiss",
    "formats",
    "remove_entry",
    "to_dict",
    "write_list",
]
