"""Deck list sheets as data. Printing and reading both follow these templates, which games keep as TOML files."""

from dataclasses import dataclass, field

# What all our own sheets share. Lengths are millimetres from the form's top left corner; it fits both A4 and Letter.
WIDTH, HEIGHT = 190.0, 255.0
MARKER = 9.0
# The top left of each corner marker, clockwise. A marker's id is four times the sheet's number, plus its place here.
MARKER_CORNERS = ((0.0, 0.0), (WIDTH - MARKER, 0.0), (WIDTH - MARKER, HEIGHT - MARKER), (0.0, HEIGHT - MARKER))
SIGNATURE = "deckcheck sheet"  # printed on each, so that its PDF is known too
FIELD_TOP, FIELD_HEIGHT = 15.0, 9.0
FIELDS = {"name": (0.0, 92.0), "id": (98.0, 152.0), "birth_year": (158.0, WIDTH)}  # left and right
TITLE_HEIGHT = 5.5
TABLES_TOP = 31.5
COUNT_WIDTH = 11.0
TICK_BOX, TICK_COLUMN = 4.5, 17.0
NOTICE_TOP = 238.0


@dataclass(frozen=True)
class Table:
    """A table on our own sheet, with one card a row."""

    width: float
    rows: int
    zone: str | None = None  # the part of the deck that it holds; None for any
    left: float = 0
    rows_above: int = 0  # how far down it begins
    row_height: float = 7.8
    counted: bool = True  # if not, the first column numbers the rows
    columns: dict[str, float] = field(default_factory=dict)  # those after the name, each with its left edge
    ticks: tuple[str, ...] = ()  # rarities, a box each at the right end

    @property
    def top(self) -> float:
        return TABLES_TOP + self.rows_above * self.row_height

    @property
    def bottom(self) -> float:
        return self.top + self.rows * self.row_height

    @property
    def writing_width(self) -> float:
        return self.width - TICK_COLUMN * len(self.ticks)

    def tick_centre(self, row: int, tick: int) -> tuple[float, float]:
        return self.left + self.writing_width + TICK_COLUMN * (tick + 0.5), self.top + (row + 0.5) * self.row_height


@dataclass(frozen=True)
class OwnSheet:
    """A sheet that we print. Printed sheets stay in use for years, so a changed layout takes a new number."""

    number: int  # its corner markers tell it
    tables: tuple[Table, ...]


@dataclass(frozen=True)
class PublisherSheet:
    """A publisher's sheet whose tables each begin with a dark bar. Editions differ, so it is known by its words."""

    tables: tuple[str, ...]  # their titles, from the top
    count_heading: str  # these two stand in each bar
    name_heading: str
    pdf_signature: str  # text that tells its PDF from any other table with those headings
    fields: dict[str, str]  # each of the player's details with its printed label
    fields_as_read: str  # a regular expression for that whole line in a photo, with a group for each detail
    formats: tuple[str, ...]  # the tick boxes above the player's details
    divisions: tuple[str, ...]  # and those below
    header_left: float  # how far the header reaches left of the tables, in their widths
    header_top: float  # and above the first bar, in its heights
    small_print_starts: tuple[str, ...]  # how the lines under the last table begin
    footer: str
    printed_words: tuple[str, ...]  # regular expressions for words of the sheet's print that no card's name holds


@dataclass(frozen=True)
class PageGuide:
    """All that the reader of a photo or a PDF knows about games."""

    ending_keys: frozenset[str]  # of the words that may follow a card's name, such as set codes and rarities
    own_sheets: tuple[OwnSheet, ...]
    publisher_sheets: tuple[PublisherSheet, ...]
