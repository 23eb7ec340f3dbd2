"""Past these sizes an input is refused at once."""

from checker.errors import InputError

MEGABYTE = 2**20
PICTURE_BYTES = 100 * MEGABYTE
PICTURE_PIXELS = 250_000_000
TEXT_BYTES = 1 * MEGABYTE
TEXT_LINES = 2_000
LINE_CHARACTERS = 2_000  # a whole list may stand on one line
SPREADSHEET_UNPACKED_BYTES = 50 * MEGABYTE
PDF_BYTES = 2 * 1024 * MEGABYTE
PDF_PAGES = 5_000
FORM_BYTES = 50 * MEGABYTE
JSON_BYTES = 10 * MEGABYTE  # with the lists of several players
FORM_ROWS = 20_000
ZIP_FILES = 20_000
ZIP_UNPACKED_BYTES = 20 * 1024 * MEGABYTE
OCR_SECONDS = 120.0


def check_bytes(size: int, limit: int, what: str) -> None:
    """Refuse a `size` over the `limit`. `what` names the input in the message, such as "a PDF"."""
    if size > limit:
        amount = f"{limit // 2**30} GB" if limit % 2**30 == 0 else f"{limit // MEGABYTE:,} MB"
        raise InputError(f"This is over the limit of {amount} for {what}. Split it, or save it smaller.")


def check_lines(count: int) -> None:
    if count > TEXT_LINES:
        raise InputError(f"This is over the limit of {TEXT_LINES:,} lines for a typed list. Put one list in a file.")


def check_line_length(characters: int) -> None:
    if characters > LINE_CHARACTERS:
        raise InputError(f"A line is over the limit of {LINE_CHARACTERS:,} characters. Write one card a line.")
