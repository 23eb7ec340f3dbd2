"""What a file or a picture says, line by line, before any line is matched to a card."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from checker.model.evidence import Box, Evidence
from checker.model.player import Player

TO_CHECK = "[check]"  # ends a line in doubt when a list is written back, and keeps it in doubt when that is read
CUT_OFF = "The list is cut off at the edge of the picture. Take it again with the whole page in view."


@dataclass(frozen=True)
class Picture:
    """An image file, or one page of a PDF or a TIFF."""

    data: bytes = field(repr=False)
    page: int | None = None  # from 1


@dataclass(frozen=True)
class CardFields:
    """A card as it arrived in the named cells of a table, or under the keys of a JSON object."""

    name: str  # empty if the set and the number alone give the card
    set: str = ""
    number: str = ""
    rarity: str = ""
    language: str = ""

    def __str__(self) -> str:
        """For people. Matching takes the fields themselves."""
        endings = (f"- {self.rarity}" if self.rarity else "", f"[{self.language}]" if self.language else "")
        return " ".join(filter(None, (self.name, self.set, self.number, *endings)))


@dataclass(frozen=True)
class Cell:
    """A value of a table or a JSON list, under a heading or a key whose meaning its reader does not know."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


@dataclass(frozen=True)
class Line:
    """One line of a list as it was written, or one row of its table.

    A reader drops nothing. What it has no field for goes in `spare`, and matching decides whether it matters. Values
    that stand beside no card make a line with no text.
    """

    text: str
    count: str | None = None  # when it came in a cell of its own; `text` is then the rest
    zone: str | None = None  # the heading that the file or form put it under
    box: Box = ()
    picture: int = 0
    evidence: Evidence | None = field(default=None, repr=False, compare=False)  # none for typed text
    struck: bool = False
    # Where the file gave these in fields, `text` only shows them.
    fields: CardFields | None = field(default=None, repr=False, compare=False)
    player: Player | None = field(default=None, repr=False, compare=False)
    spare: tuple[Cell, ...] = field(default=(), repr=False, compare=False)
    count_doubt: str | None = field(default=None, repr=False, compare=False)  # such as two counts that differ
    # Where it is, if outside the list: "a hidden row".
    apart: str | None = field(default=None, repr=False, compare=False)
    # These two are for a line that matching set aside as a question.
    why: str | None = None
    amends: bool = False  # it may take cards off the list or change them, so that no fault is certain
    # The count, card and zone that it had, if a person struck it out.
    counted: tuple[int, str, str | None] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of_player(cls, label: str, detail: str, value: str) -> "Line":
        """A field that gives one of the player's details, which `detail` names as `Player` does."""
        return cls(f"{label}: {value}", player=Player().with_detail(detail, value))

    @property
    def written(self) -> str:
        """The line's words, with its count before them if that was read apart."""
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
class Reading:
    """All the lines of one list, with what is known of the pictures that they stand in."""

    lines: tuple[Line, ...]
    pictures: tuple[Picture, ...] = ()
    player: Player = Player()
    advice: tuple[str, ...] = ()  # why the photo should be taken again
    incomplete: bool = False  # part of the list is missing from the picture
    reaches_edge: bool = False  # nothing is seen to be missing, but the list may go on past the edge
    left_out: tuple[Line, ...] = ()  # parts of the picture that are not the list's writing; the text says what they are
    other_sheets: "tuple[Reading, ...]" = ()  # more whole sheets in the same picture
    outline: Line | None = None  # of its sheet, where a picture shows several

    def with_each_line(self, change: Callable[[Line], Line]) -> "Reading":
        """The reading with `change` applied to every line and outline, those of other sheets too."""
        return replace(
            self,
            lines=tuple(map(change, self.lines)),
            left_out=tuple(map(change, self.left_out)),
            other_sheets=tuple(other.with_each_line(change) for other in self.other_sheets),
            outline=self.outline and change(self.outline),
        )
