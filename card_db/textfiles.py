"""Text, tables and XML as people's programs save them. Card lists and deck lists both come through here."""

import csv
import io
import logging
import math
import re
import unicodedata
from collections import Counter
from typing import TYPE_CHECKING

from charset_normalizer import from_bytes

from card_db.errors import UnreadableText

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

log = logging.getLogger(__name__)
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]  # the first that fits; the last fits any bytes
SEPARATORS = "\t;,|"
_SEPARATOR_NOTE = re.compile(r'(?i)^"?sep=(.).*\n')
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\ufe0f\ufe0e"))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """A file's text, tidied. Raises `UnreadableText` if the file is no text."""
    # A list full of symbols looks like noise to the library, so it has no threshold, and our order decides.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    text = _TERMINAL_COLOUR.sub("", str(reading).replace("\0", ""))
    if reading is None or len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise UnreadableText("This is not a kind of file that deckcheck reads.")
    log.debug("Text in %s", reading.encoding)
    return tidy(text)


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no invisible characters."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", text)).translate(_INVISIBLE)
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode())


def likely_separators(text: str) -> list[str]:
    """The separators in the text, the one on most lines first. Excel's `sep=` line settles it.

    Callers take the one that gives headings they know. `csv.Sniffer` is misled by titles, short rows and notes.
    """
    if declared := _SEPARATOR_NOTE.match(text):
        return [declared[1]]
    lines = Counter(separator for line in text.split("\n") for separator in SEPARATORS if separator in line)
    return sorted(lines, key=lambda separator: (-lines[separator], SEPARATORS.index(separator)))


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
