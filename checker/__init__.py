"""Read deck lists, typed or photographed, and check that they are legal. docs/library.md describes this API."""

from checker.api import Checker, check, check_text
from checker.errors import Conflict, DeckcheckError, EngineError, EventError, InputError, NoListFound, UsageError
from checker.games import BUILT_IN_GAMES, support_for
from checker.intake.documents import Document, Source, expand_folders
from checker.lists.people_preview import COLUMN_ROLES, ColumnChoice, Preview
from checker.matching.line_parsing import MAX_COUNT
from checker.model import (
    Back,
    Box,
    Deck,
    Entry,
    Failure,
    Finding,
    Identity,
    Inspection,
    Level,
    Line,
    Picture,
    Player,
    Report,
    RuleId,
    Scan,
    ScannedCard,
    SlabLabel,
    Verdict,
)
from checker.model.findings import rule_title
from checker.output import to_dict, write_list
from checker.pipeline.format_files import OwnFormat, formats
from checker.pipeline.items import Item
from checker.review.catalogue_status import catalogue_status
from checker.review.corrections import (
    add_entry,
    as_written,
    choose_sheets,
    confirm_whole,
    correct_card,
    correct_counts,
    correct_entry,
    dismiss,
    remove_entry,
)
from checker.review.debug_folder import write_debug
from checker.review.doubts import (
    CountDoubt,
    Doubt,
    accept_guesses,
    count_doubts_in,
    doubts_beside,
    doubts_in,
    search_cards,
)
from checker.review.remedy import remedy_may_help, replace_with_energy

__all__ = [
    "BUILT_IN_GAMES",
    "COLUMN_ROLES",
    "MAX_COUNT",
    "Back",
    "Box",
    "Checker",
    "ColumnChoice",
    "Conflict",
    "CountDoubt",
    "Deck",
    "DeckcheckError",
    "Document",
    "Doubt",
    "EngineError",
    "Entry",
    "EventError",
    "Failure",
    "Finding",
    "Identity",
    "InputError",
    "Inspection",
    "Item",
    "Level",
    "Line",
    "NoListFound",
    "OwnFormat",
    "Picture",
    "Player",
    "Preview",
    "Report",
    "RuleId",
    "Scan",
    "ScannedCard",
    "SlabLabel",
    "Source",
    "UsageError",
    "Verdict",
    "accept_guesses",
    "add_entry",
    "as_written",
    "catalogue_status",
    "check",
    "check_text",
    "choose_sheets",
    "confirm_whole",
    "correct_card",
    "correct_counts",
    "correct_entry",
    "count_doubts_in",
    "dismiss",
    "doubts_beside",
    "doubts_in",
    "expand_folders",
    "formats",
    "remedy_may_help",
    "remove_entry",
    "replace_with_energy",
    "rule_title",
    "search_cards",
    "support_for",
    "to_dict",
    "write_debug",
    "write_list",
]
