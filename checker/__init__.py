"""Read deck lists, typed or photographed, and check that they are legal. docs/library.md describes this API."""

from checker.api import Checker, check, check_text
from checker.errors import Conflict, DeckcheckError, EngineError, EventError, InputError, NoListFound, UsageError
from checker.intake.documents import Document
from checker.model import Deck, Entry, Failure, Finding, Level, Player, Report, Verdict
from checker.model.inspection import Inspection, Scan
from checker.output.export import to_dict, write_list
from checker.pipeline.format_files import formats
from checker.review.corrections import (
    add_entry,
    choose_sheets,
    confirm_whole,
    correct_card,
    correct_counts,
    correct_entry,
    dismiss,
    remove_entry,
)
from checker.review.doubts import accept_guesses, count_doubts_in, doubts_in
from checker.review.remedy import replace_with_energy

__all__ = [
    "Checker",
    "Conflict",
    "Deck",
    "DeckcheckError",
    "Document",
    "EngineError",
    "Entry",
    "EventError",
    "Failure",
    "Finding",
    "InputError",
    "Inspection",
    "Level",
    "NoListFound",
    "Player",
    "Report",
    "Scan",
    "UsageError",
    "Verdict",
    "accept_guesses",
    "add_entry",
    "check",
    "check_text",
    "choose_sheets",
    "confirm_whole",
    "correct_card",
    "correct_counts",
    "correct_entry",
    "count_doubts_in",
    "dismiss",
    "doubts_in",
    "formats",
    "remove_entry",
    "replace_with_energy",
    "to_dict",
    "write_list",
]
