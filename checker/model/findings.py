"""What a rule has to say about a deck."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Severity = Literal["minor", "major"]


class RuleId(StrEnum):
    """What a finding is about. docs/rules.md explains each."""

    # A format file can name these rules. They run in this order.
    LEGIBLE = "legible"
    DECK_SIZE = "deck-size"
    CARD_TYPE = "card-type"
    COPY_LIMIT = "copy-limit"
    RARITY_POINTS = "rarity-points"
    NOT_IN_FORMAT = "not-in-format"
    BANNED = "banned"
    BASIC_POKEMON = "basic-pokemon"
    ONE_PER_DECK = "one-per-deck"
    FAMILY_LIMIT = "family-limit"
    EXCLUSIVE_NAMES = "exclusive-names"
    ONE_TYPE = "one-type"
    PRINT_NEEDED = "print-needed"
    NOT_IN_POOL = "not-in-pool"
    LANGUAGE = "language"
    PROTECTORS = "protectors"
    DECK_MISMATCH = "deck-mismatch"
    MARKED_CARDS = "marked-cards"
    CHECKLIST = "checklist"
    # These ask for a review.
    UNKNOWN_CARD = "unknown-card"
    AMBIGUOUS_CARD = "ambiguous-card"
    NAME_NUMBER_MISMATCH = "name-number-mismatch"
    UNREADABLE = "unreadable"
    RETAKE = "retake"
    SEVERAL_SHEETS = "several-sheets"
    SEVERAL_LISTS = "several-lists"
    STALE_CATALOGUE = "stale-catalogue"
    CARD_UNREAD = "card-unread"
    BACKS = "backs"
    # These are only ever notes.
    TYPO = "typo"
    REPRINT = "reprint"
    MISSING_NUMBER = "missing-number"
    ASSUMED_COUNT = "assumed-count"
    ASSUMED_RARITY = "assumed-rarity"
    STRUCK_OUT = "struck-out"
    LEFT_OUT = "left-out"
    NO_CATALOGUE = "no-catalogue"
    UNMATCHED_NAME = "unmatched-name"
    NO_POOL = "no-pool"
    LIST_ONLY = "list-only"
    PRINT_UNCONFIRMED = "print-unconfirmed"


class Level(StrEnum):
    """How grave a finding is, the gravest first."""

    ILLEGAL = "illegal"
    REVIEW = "review"
    NOTE = "note"


@dataclass(frozen=True)
class Remark:
    """Something that matching has to say about one line. It becomes a finding."""

    rule: RuleId
    level: Level
    message: str
    severity: Severity | None = None


@dataclass(frozen=True)
class Finding:
    """One thing that a rule says about a deck. `entries` are the indexes of the lines that it rests on."""

    rule: RuleId
    level: Level
    message: str
    entries: tuple[int, ...] = ()
    section: str | None = None
    remedy: str | None = None
    severity: str | None = None  # the handbook's, as a suggestion
    penalty: str | None = None
    candidates: tuple[str, ...] = ()  # what the line may be corrected to
    accepted: str | None = None  # a judge's reason for letting it pass, which makes it a note

    @property
    def suggestion(self) -> str | None:
        if not self.severity:
            return None
        condition = "If it is confirmed, the" if self.level is Level.REVIEW else "The"
        return f"{condition} handbook suggests {self.severity}: {self.penalty}. The judge decides."
