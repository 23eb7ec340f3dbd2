"""What a cell in a roster or a form holds, told from the cell itself."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from card_db.names import name_key
from checker.lists.columns import plain
from checker.model import birth_year
from checker.model.player import is_no_answer, player_id

LIST_LINES, LIST_CHARACTERS = 5, 120  # a cell with so many may hold a whole list
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)+")
PHONE = re.compile(r"\+?\(?\d(?:[ ().-]{0,2}\d){6,}")
LINK = re.compile(r"(?i)(https?://|www\.)\S+")
_YES_OR_NO = re.compile(r"y|yes|no|true|false|ok|okay|ja|nein|oui|non|si|sim|nao|(i)?(agree|accept|confirm)(ed)?")
_COUNTED = re.compile(r"^\W*x?(\d{1,2}) ?[x×]? +[^\W\d]|[^\W\d] +[x×] ?(\d{1,2})$")
_ROW_NUMBER = re.compile(r"^\d{1,4}[.)] (?=[^\W\d])")
_SHORT_DATE = re.compile(r"(\d\d)[-./ ]\d\d?[-./ ](\d\d?)")


def is_yes_or_no(cell: str) -> bool:
    return len(cell) < 20 and bool(_YES_OR_NO.fullmatch(name_key(cell)))


def name_in(cell: str) -> str:
    """The name, or "" for "N/A" and the like. Na and No are names too."""
    name = _ROW_NUMBER.sub("", plain(cell))
    return "" if re.fullmatch(r"(?i)n[/.]a\.?|none|anonymous|same( as above)?|\W*", name) else name


def is_name(cell: str) -> bool:
    is_short = len(cell) < LIST_CHARACTERS and cell.count("\n") < 2
    return is_short and any(map(str.isalpha, cell)) and not EMAIL.search(cell) and not is_yes_or_no(cell)


def is_full_name(cell: str) -> bool:
    words = cell.split()
    return is_name(cell) and 2 <= len(words) <= 4 and not has_digit(cell) and not words[-1].islower()


def id_in(cell: str) -> str:
    """The Player ID without its separators and the words around it, or "" if there is none."""
    text = re.sub(r"^# ?|(?<=\d)[ ,.'](?=\d{3}\b)", "", plain(cell))
    if " " in text and re.search(r"[^\W\d]", text):
        numbers = re.findall(r"(?<!\S)#?(\d{5,})\b", text)
        if len(numbers) == 1 or text.count(" ") > 1:
            text = numbers[0] if len(numbers) == 1 else ""
    return player_id(text) or ""


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def are_row_numbers(ids: Sequence[str]) -> bool:
    """Whether these count a table's rows, which may since have been sorted or thinned out."""
    return bool(ids) and all(re.fullmatch(r"\d{1,5}", one) for one in ids) and min(map(int, ids)) < 100


def is_year_first(heading: str, cells: Sequence[str]) -> bool:
    """Whether dates such as 16-03-02 begin with their year, as the heading or any one of them shows."""
    dates = [found for cell in cells if (found := _SHORT_DATE.fullmatch(cell))]
    if any(int(found[2]) > 31 for found in dates):
        return False
    return bool(re.search(r"(?i)\b(y+|aa|jj)\W?mm?\W?(d|t|j)", heading)) or any(int(found[1]) > 31 for found in dates)


def year_in(cell: str, year_first: bool, this_year: int | None) -> int | None:
    """The year of birth. `this_year` is as for `birth_year`."""
    born = plain(cell)
    if re.fullmatch(r"[1-5]\d{4}", born):  # a date that Excel saved as its count of days
        born = str(date(1899, 12, 30) + timedelta(int(born)))
    if year_first and (short := _SHORT_DATE.fullmatch(born)):
        born = f"1.1.{short[1]}"
    return birth_year(born, this_year)


def counts_in(cell: str) -> list[int]:
    """The count of each item that has one, where items are parted by line ends, commas or semicolons."""
    found = (_COUNTED.search(item.strip()) for item in re.split(r"[\n,;]", cell))
    return [int(count[1] or count[2]) for count in found if count]


def size_of(cell: str) -> int:
    """Roughly how many cards the cell lists."""
    return max(sum(counts_in(cell)), cell.count("\n") + 1)


def holds_cards(cell: str, under_list_heading: bool) -> bool:
    """Whether the cell looks like several cards of a list. A heading that says so makes less enough."""
    lines = cell.count("\n") + 1
    if under_list_heading:
        return lines >= LIST_LINES or len(cell) > LIST_CHARACTERS or len(counts_in(cell)) > 1
    return len(counts_in(cell)) >= LIST_LINES - 1 or (lines >= LIST_LINES and len(cell) / lines < 40)


def is_free_text(cell: str) -> bool:
    """Whether the cell has words of its own, and is no tick, number, date, link or address."""
    words = re.sub(r"(?i)\b(am|pm|utc|gmt)\b|(?<=\d)[TZ]", "", LINK.sub("", EMAIL.sub("", cell)))
    return bool(re.search(r"[^\W\d_]{2}", words)) and not is_yes_or_no(cell) and not _is_blank(cell)


def _is_blank(cell: str) -> bool:
    # "I forgot 1 Iono" begins as "I forgot" does.
    return is_no_answer(cell) and len(cell.split()) < 3 and not re.match(r"(?i)(i )?(forgot|need) \w", cell)
