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
    CARD_LIMIT = "card-limit"
    RARITY_POINTS = "rarity-points"
    NOT_IN_FORMAT = "not-in-format"
    ALLOWED = "allowed"  # the findings of this rule and the next go by not-in-format
    FROM_SET = "from-set"
    BANNED = "banned"
    BASIC_POKEMON = "basic-pokemon"
    ONE_PER_DECK = "one-per-deck"
    FAMILY_LIMIT = "family-limit"
    EXCLUSIVE_NAMES = "exclusive-names"
    ONE_TYPE = "one-type"
    VALUE_LIMIT = "value-limit"
    MATCH_LEADER = "match-leader"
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
    PHOTOS_OVERLAP = "photos-overlap"
    BACKS = "backs"
    # These are only ever notes.
    TYPO = "typo"
    REPRINT = "reprint"
    PROMO = "promo"
    MISSING_NUMBER = "missing-number"
    ASSUMED_COUNT = "assumed-count"
    ASSUMED_RARITY = "assumed-rarity"
    STRUCK_OUT = "struck-out"
    LEFT_OUT = "left-out"
    NO_CATALOGUE = "no-catalogue"
    DAMAGED_CATALOGUE = "damaged-catalogue"
    UNMATCHED_NAME = "unmatched-name"
    NO_POOL = "no-pool"
    LIST_ONLY = "list-only"
    PRINT_UNCONFIRMED = "print-unconfirmed"


_TITLES: dict[str, str] = {
    RuleId.LEGIBLE: "Legibility",
    RuleId.DECK_SIZE: "Deck size",
    RuleId.CARD_TYPE: "Card in the wrong part of the deck",
    RuleId.COPY_LIMIT: "Too many copies",
    RuleId.CARD_LIMIT: "Over this format's limit",
    RuleId.RARITY_POINTS: "Rarity Points",
    RuleId.NOT_IN_FORMAT: "Not in this format",
    RuleId.ALLOWED: "Allowed cards",
    RuleId.FROM_SET: "The event's set",
    RuleId.BANNED: "Banned card",
    RuleId.BASIC_POKEMON: "No Basic Pokémon",
    RuleId.ONE_PER_DECK: "Only one allowed",
    RuleId.FAMILY_LIMIT: "Too many of one family",
    RuleId.EXCLUSIVE_NAMES: "Cards that may not be played together",
    RuleId.ONE_TYPE: "More than one type",
    RuleId.VALUE_LIMIT: "Too many different kinds",
    RuleId.MATCH_LEADER: "Does not match the leader",
    RuleId.PRINT_NEEDED: "Set and number needed",
    RuleId.NOT_IN_POOL: "Not in the player's pool",
    RuleId.LANGUAGE: "Card language",
    RuleId.PROTECTORS: "Sleeves and other protectors",
    RuleId.DECK_MISMATCH: "Deck and list differ",
    RuleId.MARKED_CARDS: "Marked cards",
    RuleId.CHECKLIST: "Checked by hand",
    RuleId.UNKNOWN_CARD: "Unknown card",
    RuleId.AMBIGUOUS_CARD: "Could be several cards",
    RuleId.NAME_NUMBER_MISMATCH: "Name and number disagree",
    RuleId.UNREADABLE: "Not read for sure",
    RuleId.RETAKE: "Take the photo again",
    RuleId.SEVERAL_SHEETS: "Several sheets in the photo",
    RuleId.SEVERAL_LISTS: "May be several lists",
    RuleId.STALE_CATALOGUE: "Catalogue out of date",
    RuleId.CARD_UNREAD: "Card not recognised",
    RuleId.PHOTOS_OVERLAP: "May be in two photos",
    RuleId.BACKS: "Card backs",
    RuleId.TYPO: "Spelling",
    RuleId.REPRINT: "Legal as a reprint",
    RuleId.PROMO: "Promo card",
    RuleId.MISSING_NUMBER: "Set or number missing",
    RuleId.ASSUMED_COUNT: "No count written",
    RuleId.ASSUMED_RARITY: "No rarity written",
    RuleId.STRUCK_OUT: "Struck out",
    RuleId.LEFT_OUT: "Left out of the photo",
    RuleId.NO_CATALOGUE: "No card list",
    RuleId.DAMAGED_CATALOGUE: "Damaged catalogue",
    RuleId.UNMATCHED_NAME: "Unknown name in the format file",
    RuleId.NO_POOL: "No pool given",
    RuleId.LIST_ONLY: "Protectors not declared",
    RuleId.PRINT_UNCONFIRMED: "Print not confirmed",
}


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
class Citation:
    section: str
    rulebook: str | None = None

    def __str__(self) -> str:
        return f"section {self.section}" + (f" of the {self.rulebook}" if self.rulebook else "")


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
    rulebook: str | None = None  # that `section` is in, where it is not the format's first
    needs_update: bool = False  # only a newer catalogue can decide it
    about_print: bool = False  # a doubt about the print itself, which is the same whoever plays it
    ruled_illegal: bool = False  # a doubt that a judge has made a fault, or the note that says who did and why
    ruling: int | None = None  # the number of the event's ruling that settled it

    @property
    def citation(self) -> str | None:
        """The section with its rulebook, as a report shows it."""
        return self.section and str(Citation(self.section, self.rulebook))

    @property
    def title(self) -> str:
        """The rule's name for people."""
        return rule_title(RuleId.STALE_CATALOGUE if self.needs_update else self.rule)

    @property
    def suggestion(self) -> str | None:
        """The suggested severity and penalty as a sentence, if there are any."""
        if not self.severity:
            return None
        condition = "If it is confirmed, the" if self.level is Level.REVIEW else "The"
        return f"{condition} handbook suggests {self.severity}: {self.penalty}. The judge decides."


def rule_title(rule: str) -> str:
    """What to call a rule in front of people, such as "Too many copies" for "copy-limit". Other text is only tidied."""
    words = " ".join(rule.replace("-", " ").replace("_", " ").split())
    return _TITLES.get(rule, words[:1].upper() + words[1:])
