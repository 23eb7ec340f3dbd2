"""Find the tables of people in a file: each sheet's header, and the rows below it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from card_db import textfiles
from card_db.errors import UnreadableText
from card_db.names import name_key
from checker.intake import limits, spreadsheet
from checker.intake.documents import Document
from checker.intake.kinds import kind_of
from checker.intake.spreadsheet import Row
from checker.lists.people.cells import EMAIL, has_digit
from checker.lists.people.headings import Heading, heading

HEADER_WITHIN = 30  # rows from the top
HEADINGS_TRIED = 100  # of a row, to tell whether it is the header
_DETAILS = ("name", "first", "last", "id", "birth", "division", "time")
_SUMMARY = re.compile(r"(?i)(grand )?total\b.*|\d+ (players|rows|records).*")
GROUP = re.compile(
    r"(?i)\W*((age )?division\W*)?(juniors?|seniors?|masters?|junioren|senioren|wait(ing)? ?list|reserves?|dropped"
    r"|judges|staff|cancell?ed|refunded)"
    r"( (age )?(division|players))?\W*(\d[\w -]*|born .*)?\W*"
)
_LAST_AND_FIRST = re.compile(r"([^\d,@]+), (\w[^\d@]*)")
_SURVEY_SUBHEADING = re.compile(r"(open-ended )?response|\{\"importid.*", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """A header and its rows. Rows that are empty, or only divide or sum up the others, are gone."""

    sheet: str
    header: Sequence[str]
    rows: dict[int, Row]  # by the spreadsheet's own numbers
    is_hidden: bool = False
    skipped: Mapping[int, str] = field(default_factory=dict)  # the rows with a group's name or a total, as text
    above: Sequence[str] = ()  # the row above the header

    @cached_property
    def headings(self) -> list[Heading]:
        """One for each column, also for those beyond the header's end."""
        width = max(map(len, [self.header, *self.rows.values()]))
        return [heading(cell_of(self.header, at)) for at in range(width)]

    @cached_property
    def labels(self) -> list[str]:
        """What to call each column: its heading, with its letter if that is needed to tell it from others."""
        texts = [" ".join(own.text.split()) for own in self.headings]
        copies = Counter(texts)
        return [
            text if text and copies[text] == 1 else f"{text} (column {letter(at)})".strip()
            for at, text in enumerate(texts)
        ]

    def cells(self, column: int) -> list[str]:
        """The column's cells that are not empty."""
        return [row[column] for row in self.rows.values() if column < len(row) and row[column]]

    def find(self, wanted: str) -> list[int]:
        """The columns that a person means by a label, a heading, a column's letter, or a part of just one heading."""
        key, keys = name_key(wanted), [name_key(own.text) for own in self.headings]
        columns = range(len(keys))
        in_part = [at for at in columns if len(key) > 2 and key in keys[at]]
        return (
            [at for at in columns if self.labels[at] == wanted]
            or [at for at in columns if key and keys[at] == key]
            or [at for at in columns if letter(at) == wanted.upper()]
            or (in_part if len(in_part) == 1 else [])
        )

    def place(self, numbers: Sequence[int]) -> str:
        """These rows in words, such as "rows 2, 5 of “Juniors”"."""
        shown = ", ".join(map(str, numbers[:20])) + (f" and {len(numbers) - 20} more" if numbers[20:] else "")
        return f"{'rows' if numbers[1:] else 'row'} {shown}" + (f" of “{self.sheet}”" if self.sheet else "")


def cell_of(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def tables_in(document: Document, chosen: Mapping[str, Sequence[str]]) -> list[Table]:
    """The tables of each sheet, or of the text. `chosen` has the headings that the organiser named."""
    keys = {name_key(text) for own in chosen.values() for text in own} - {""}
    if kind_of(document.head) == "spreadsheet":
        sheets = spreadsheet.read_sheets(document.data, limits.FORM_ROWS + 100)
        filled = {name: rows for name, rows in sheets.items() if any(rows)}
        return [
            table for name, rows in filled.items() for table in _tables(name if len(filled) > 1 else "", rows, keys)
        ]
    splits: list[list[Row]] = []
    for separator in textfiles.likely_separators(document.text()[:100_000]) or [","]:
        with suppress(UnreadableText):
            splits.append(list(map(Row, textfiles.split_table(document.text(), separator))))
    rows = max(filter(any, splits), key=lambda rows: _header(rows, keys)[0], default=None)
    if rows and _has_last_names_first(document.text()):
        rows = [Row([", ".join(row)]) for row in rows]
    return list(_tables("", rows, keys)) if rows else []


def _has_last_names_first(text: str) -> bool:
    """Whether one heading stands over lines such as "Lee, Ann", whose comma parts no columns."""
    header, _, body = text.strip().partition("\n")
    if "," not in body or textfiles.likely_separators(header) or not heading(header).fit("name"):
        return False
    lines = [line for line in body.split("\n") if "," in line]
    names = [found for line in lines if (found := _LAST_AND_FIRST.fullmatch(line)) and found[2][0].isupper()]
    # Most surnames are one word, so "Ann Lee, Paid" is a whole name and a remark.
    return len(names) == len(lines) and 2 * sum(" " not in found[1].strip() for found in names) >= len(names)


def _header(rows: Sequence[Row], wanted: set[str]) -> tuple[tuple[int, bool], int]:
    """The best header's score and index. With no heading that we know, it is the first row of several cells."""
    scores = [(_known(row, wanted), sum(map(bool, row)) > 1) for row in rows[:HEADER_WITHIN]]
    return max(scores), scores.index(max(scores))


def _known(row: Sequence[str], wanted: set[str]) -> int:
    """How many kinds of heading the row has. A row with an address, a long number or a pasted list is no header."""
    if any(cell.count("\n") > 3 or EMAIL.fullmatch(cell) or re.fullmatch(r"[\d/.: -]{4,}", cell) for cell in row):
        return 0
    headings = [heading(cell) for cell in row[:HEADINGS_TRIED] if cell]
    details = sum(any(own.fit(role) for own in headings) for role in _DETAILS)
    lists = len(headings) > 1 and any(own.says("list") for own in headings)
    return details + lists + 2 * sum(name_key(own.text) in wanted for own in headings)


def _tables(sheet: str, rows: Sequence[Row], wanted: set[str]) -> Iterator[Table]:
    """The table under the best header, and one more under each further header."""
    best = _header(rows, wanted)[1]
    is_hidden = all(row.sheet_hidden for row in rows if any(row))
    tops = [at for at, row in enumerate(rows) if at == best or row == rows[best] or _is_header(row)]
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        header: Sequence[str] = rows[top]
        body = {at + 1: rows[at] for at in range(top + 1, end) if re.search(r"\w", "".join(rows[at]))}
        if top + 2 in body and _is_subheader(body[top + 2]):
            header = _joined(header, body.pop(top + 2))
        elif top and _spans(rows[top - 1], header):
            header = _joined(rows[top - 1], header)
        skipped = {number: " ".join(row) for number, row in body.items() if _is_no_person(row)}
        for number in skipped:
            del body[number]
        if body:
            yield Table(sheet, header, body, is_hidden, skipped, rows[top - 1] if top else ())


def _is_header(row: Row) -> bool:
    if any(map(has_digit, row)):
        return False
    names = any(heading(cell).says("name", "last") and "?" not in heading(cell).main for cell in row)
    return names and _known(row, set()) > 1


def _is_subheader(row: Row) -> bool:
    """Whether the row is the second half of a header, as survey tools and merged cells make it."""
    cells = [cell for cell in row if cell]
    parts = [cell for cell in cells if heading(cell).main & {"first", "last"} and "?" not in heading(cell).main]
    return not any(map(has_digit, cells)) and (len(parts) > 1 or any(map(_SURVEY_SUBHEADING.fullmatch, cells)))


def _spans(above: Sequence[str], header: Sequence[str]) -> bool:
    """Whether the row above groups the headings, as "Parent" and "Player" do, or has those that the header lacks."""
    cells = [at for at, cell in enumerate(above) if cell]
    fills_gaps = any(not cell_of(header, at) and _known([above[at], "-"], set()) for at in cells)
    groups = all(heading(above[at]).main <= {"other", "player", "child", "?"} for at in cells)
    says_whose = any(heading(above[at]).whose == "other" for at in cells)
    return len(cells) > 1 and (fills_gaps or (groups and says_whose))


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    header, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or (group if below else "")
        whose = heading(group).whose.replace("other", "parent")
        header.append(f"{whose.title()} {below}".strip() if below and not _SURVEY_SUBHEADING.match(below) else group)
    return header


def _is_no_person(row: Row) -> bool:
    first, *others = filter(None, row)
    if _SUMMARY.fullmatch(first):
        return not any(re.search(r"\d{4}|\n", cell) for cell in others)
    return not others and (first.startswith("#") or bool(GROUP.fullmatch(first)))
