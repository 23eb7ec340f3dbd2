"""Text, tables and XML as people's programs save them. Card lists and deck lists both come through here."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from charset_normalizer import from_bytes

from card_db.errors import UnreadableText

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # the likeliest first
SEPARATORS = "\t;,|"
HEADER_WITHIN = 100  # lines
_SEPARATOR_NOTE = re.compile(r'(?i)^"?sep=.*\n')  # Excel's
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\ufe0f\ufe0e"))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """A file's text, tidied. Raises `UnreadableText` if it is in none of ENCODINGS."""
    # A list full of symbols looks like noise to the library, so it has no threshold, and our order decides.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise UnreadableText("This is not a kind of file that deckcheck reads, or it is text that is not in UTF-8.")
    return tidy(_TERMINAL_COLOUR.sub("", str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))))


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no invisible characters."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", text)).translate(_INVISIBLE)
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode())


def separator_in(line: str) -> str:
    """What parts the cells of this row. A row of one cell is taken to have commas, as Excel takes it."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(line[:2000], SEPARATORS).delimiter
    except csv.Error:
        return ","


def header_line(text: str, known_headings: Callable[[Sequence[str]], int]) -> str:
    """The line with most cells that `known_headings` counts. A title or a short row would mislead `separator_in`."""
    lines = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    return max(lines, key=lambda line: known_headings(re.split(f"[{SEPARATORS}]", line[:2000])))


def split_table(text: str, separator: str) -> list[list[str]]:
    """The rows of a CSV file or the like, with their cells stripped."""
    try:
        rows = csv.reader(io.StringIO(_SEPARATOR_NOTE.sub("", text)), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise UnreadableText(f"The table could not be read: {error}.") from error


def parse_xml(text: str) -> "Element":
    """The root element. Raises `UnreadableText` if the XML is damaged or declares entities."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root: Element = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text).strip())
    except DefusedXmlException as error:
        raise UnreadableText("The XML declares entities, which deckcheck refuses. Export the file again.") from error
    except ElementTree.ParseError as error:
        raise UnreadableText(f"The XML is cut off or damaged ({error}). Export the file again.") from error
    return root
