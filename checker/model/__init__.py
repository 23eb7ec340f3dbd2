"""What flows through deckcheck: file -> Reading -> Deck -> Report."""

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum, StrEnum
from typing import Literal

from card_db import Card
from checker.model.evidence import Box as Box
from checker.model.evidence import Evidence

Severity = Literal["minor", "major"]
WHICH_SHEET = "It may be on another player's sheet."  # the doubt of every count, while `other_sheets` is open
CUT_OFF = "The list is cut off at the edge of the picture. Take it again with the whole page in view."


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    REVIEW = "review"


class Level(StrEnum):
    ILLEGAL = "illegal"
    REVIEW = "review"
    NOTE = "note"


class Sureness(IntEnum):
    """How far a line is known to be a card. A fault may rest only on what is firm."""

    UNKNOWN = 0  # its name, if it has one, is only the nearest
    RECOGNISED = 1  # a picture shows a card's name here, if not surely which
    NAME_LIKELY = 2  # the name is sure, but not the print or the rarity
    NAME_FIRM = 3
    LIKELY = 4  # the name and all else are sure
    FIRM = 5

    @property
    def of_name_alone(self) -> "Sureness":
        return {Sureness.LIKELY: Sureness.NAME_LIKELY, Sureness.FIRM: Sureness.NAME_FIRM}.get(self, self)

    @property
    def confirmed(self) -> "Sureness":
        return {Sureness.NAME_LIKELY: Sureness.NAME_FIRM, Sureness.LIKELY: Sureness.FIRM}.get(self, self)

    @property
    def unconfirmed(self) -> "Sureness":
        return {Sureness.NAME_FIRM: Sureness.NAME_LIKELY, Sureness.FIRM: Sureness.LIKELY}.get(self, self)


@dataclass(frozen=True)
class Picture:
    """An image file, or one page of a PDF or a TIFF."""

    data: bytes = field(repr=False)
    page: int | None = None  # from 1


@dataclass(frozen=True)
class Line:
    text: str
    count: str | None = None  # when it came in a cell of its own; `text` is then the rest
    zone: str | None = None  # the heading that the file or form put it under
    box: Box = ()
    picture: int = 0
    evidence: Evidence | None = field(default=None, repr=False, compare=False)  # none for typed text
    struck: bool = False

    @property
    def written(self) -> str:
        return f"{self.count} {self.text}" if self.count else self.text


class LeftOut(StrEnum):
    """What a part of a picture is, if it is not the list's writing."""

    PARTIAL_SHEET = "A sheet that is only partly in view"
    OTHER_PAPER = "Other paper, or a card"
    OTHER_LIST = "Another list"
    COVER = "Something that lies on the sheet"
    FORM = "The form's own print"
    SPECK = "A speck"


@dataclass(frozen=True)
class Player:
    name: str | None = None
    id: str | None = None
    birth_year: int | None = None
    division: str | None = None
    format: str | None = None  # as ticked or written on the list

    def over(self, other: "Player") -> "Player":
        """These details, with the other's where these have none."""
        return Player(**vars(other) | {key: value for key, value in vars(self).items() if value})

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.id)))


@dataclass(frozen=True)
class Reading:
    lines: tuple[Line, ...]
    pictures: tuple[Picture, ...] = ()
    player: Player = Player()
    advice: tuple[str, ...] = ()  # why the photo should be taken again
    incomplete: bool = False  # part of the list is missing from the picture
    reaches_edge: bool = False  # nothing is seen to be missing, but the list may go on past the edge
    left_out: tuple[Line, ...] = ()  # parts of the picture that are not the list's writing; the text says what they are
    other_sheets: "tuple[Reading, ...]" = ()  # more whole sheets in the same picture
    outline: Line | None = None  # of its sheet, where a picture shows several


@dataclass(frozen=True)
class Remark:
    """Something that matching has to say about one line. It becomes a finding."""

    rule: str
    level: Level
    message: str
    severity: Severity | None = None


@dataclass(frozen=True)
class Identity:
    """Which card a line stands for."""

    name: str | None = None
    cards: tuple[Card, ...] = field(default=(), repr=False)  # every print that fits
    set: str | None = None
    number: str | None = None
    rarity: str | None = None
    language: str | None = None
    sureness: Sureness = Sureness.UNKNOWN
    number_written: bool = False
    rarity_written: bool = False
    candidates: tuple[str, ...] = ()  # other readings, best first, each as a line without its count
    remarks: tuple[Remark, ...] = ()

    @property
    def recognised(self) -> bool:
        return self.sureness >= Sureness.RECOGNISED

    @property
    def name_sure(self) -> bool:
        return self.sureness >= Sureness.NAME_LIKELY

    @property
    def sure(self) -> bool:
        """The true card is one of `cards`."""
        return self.sureness >= Sureness.LIKELY

    @property
    def firm(self) -> bool:
        return self.sureness is self.sureness.confirmed

    @property
    def print_label(self) -> str:
        return " ".join(filter(None, [self.name, self.set, self.number]))

    @property
    def label(self) -> str:
        """The card as a clean list would write it."""
        words = self.print_label + (f" - {self.rarity}" if self.rarity else "")
        return words + (f" [{self.language.upper()}]" if self.language else "")


@dataclass(frozen=True)
class Entry:
    line: Line
    count: int
    card: Identity
    zone: str | None = None
    count_doubt: str | None = None
    other_counts: tuple[int, ...] = ()  # what a count from a picture could be instead, even a sure one; 0 if struck out
    corrected: bool = False
    entered: str | None = None  # the card as a judge typed or chose it
    count_shape: int | None = None  # the same for all the counts of a picture that look alike
    count_box: Box = ()

    @property
    def count_sure(self) -> bool:
        return self.count_doubt is None

    @property
    def sure(self) -> bool:
        return self.count_sure and self.card.sure

    @property
    def name(self) -> str | None:
        return self.card.name

    @property
    def title(self) -> str:
        """What a message calls this entry. The nearest name to an unknown card is not what it is called."""
        if self.name and self.card.recognised:
            return self.card.label
        return f"“{self.line.written.removeprefix(f'{self.count} ')}”"


@dataclass(frozen=True)
class Deck:
    """Every line of a Reading ends in one of the first four fields."""

    entries: tuple[Entry, ...]
    questions: tuple[Line, ...] = ()  # writing that may or may not be a card
    struck: tuple[Line, ...] = ()
    other: tuple[Line, ...] = ()  # headings, totals, titles and player details
    player: Player = Player()
    pictures: tuple[Picture, ...] = ()
    advice: tuple[str, ...] = ()
    incomplete: bool = False
    reaches_edge: bool = False
    left_out: tuple[Line, ...] = ()
    other_sheets: "tuple[Deck, ...]" = ()  # until a person says whether they are part of this list
    outline: Line | None = None  # of its sheet, where a picture shows several

    @property
    def total(self) -> int:
        return sum(entry.count for entry in self.entries)

    def key_of(self, finding: "Finding") -> str:
        """The same for as long as the same fault rests on the same lines, however its message is worded."""
        entries = (self.entries[at] for at in finding.entries)
        lines = sorted(
            f"{entry.count} {entry.card.label if entry.card.sure else entry.line.written}" for entry in entries
        )
        return "\n".join([finding.rule, *(lines or [finding.message])])

    @property
    def may_hold_more(self) -> bool:
        return bool(self.questions or self.other_sheets) or self.incomplete or self.reaches_edge


@dataclass(frozen=True)
class Finding:
    rule: str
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


@dataclass(frozen=True)
class Meter:
    """An amount against its limit, such as Rarity Points."""

    label: str
    value: int
    limit: int


@dataclass(frozen=True)
class Report:
    source: str
    format: str
    date: date
    deck: Deck
    findings: tuple[Finding, ...]
    sections: tuple[tuple[str, int], ...] = ()
    meters: tuple[Meter, ...] = ()
    page: int | None = None
    member: str | None = None  # of a zip
    row: int | None = None  # of a form's spreadsheet

    @property
    def verdict(self) -> Verdict:
        levels = {finding.level for finding in self.findings}
        if Level.ILLEGAL in levels:
            return Verdict.ILLEGAL
        return Verdict.REVIEW if Level.REVIEW in levels else Verdict.LEGAL

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.deck.entries

    @property
    def total(self) -> int:
        return self.deck.total

    @property
    def objections(self) -> tuple[str, ...]:
        """The messages of the findings that stand between the list and legal."""
        return tuple(finding.message for finding in self.findings if finding.level is not Level.NOTE)

    def level_of(self, entry: int) -> Level | None:
        """The gravest level that the findings on an entry have, notes aside."""
        levels = {finding.level for finding in self.findings if entry in finding.entries}
        return next((level for level in (Level.ILLEGAL, Level.REVIEW) if level in levels), None)


@dataclass(frozen=True)
class Failure:
    """Stands in for the Report of an input that could not be read."""

    source: str
    format: str
    date: date
    message: str
    page: int | None = None
    member: str | None = None
    row: int | None = None
    player: Player = Player()

    @property
    def verdict(self) -> str:
        return "error"


def whereabouts(source: str, member: str | None, page: int | None, row: int | None) -> str:
    return source + f", {member}" * bool(member) + f", page {page}" * bool(page) + f", row {row}" * bool(row)
