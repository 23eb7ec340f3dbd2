"""How large one list may be, with all its files together. `limits` has the limits for each file."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

from checker.errors import InputError
from checker.intake.limits import LINE_CHARACTERS, MEGABYTE, PDF_BYTES, TEXT_LINES

VISITOR_PICTURES = 8
VISITOR_BYTES = 50 * MEGABYTE


class Measure(StrEnum):
    """What is limited, as the message names it. The last two count for each page alone."""

    FILES = "files"
    BYTES = "MB"
    TYPED_BYTES = "MB of text and unpacked spreadsheets"
    PAGES = "pages"
    PICTURES = "pictures"
    LINES = "lines"
    CHARACTERS = "characters"
    CHARACTERS_ON_A_PAGE = "characters on a page"
    PIECES_ON_A_PAGE = "lines and cells on a page"


FOR_STAFF = {
    Measure.FILES: 200,
    Measure.BYTES: PDF_BYTES,
    Measure.TYPED_BYTES: 100 * MEGABYTE,
    Measure.PAGES: 200,
    Measure.PICTURES: 100,
    Measure.LINES: TEXT_LINES,
    Measure.CHARACTERS: TEXT_LINES * LINE_CHARACTERS,
    Measure.CHARACTERS_ON_A_PAGE: 200_000,
    Measure.PIECES_ON_A_PAGE: TEXT_LINES,
}
FOR_VISITORS = {
    Measure.FILES: 100,
    Measure.BYTES: VISITOR_BYTES,
    Measure.TYPED_BYTES: 2 * MEGABYTE,
    Measure.PAGES: 20,
    Measure.PICTURES: VISITOR_PICTURES,
    Measure.LINES: 500,
    Measure.CHARACTERS: 30_000,  # matching so many takes a few seconds, and cannot be cancelled
    Measure.CHARACTERS_ON_A_PAGE: 20_000,
    Measure.PIECES_ON_A_PAGE: 500,
}


class Allowance:
    """What one list has used of its `limits`. Passing one raises `InputError`."""

    def __init__(self, limits: Mapping[Measure, int]) -> None:
        self.limits = limits
        self._used: Counter[Measure] = Counter()

    def use(self, measure: Measure, amount: int = 1) -> None:
        self._used[measure] += amount
        self.check(measure, self._used[measure])

    def check(self, measure: Measure, amount: int) -> None:
        """Refuse an `amount` that is too much by itself."""
        if amount > (limit := self.limits[measure]):
            shown = limit // MEGABYTE if measure in (Measure.BYTES, Measure.TYPED_BYTES) else limit
            raise InputError(f"This is over the limit of {shown:,} {measure} for one list. Give only the list itself.")
