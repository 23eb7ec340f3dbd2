"""Text, tables and XML as people's programs save them. Card lists and deck lists both come through here."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from typing import TYPE_CHECKING

from card_db.errors import UnreadableText

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SEPARATORS = "\t;,|"
# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_WESTERN_ENCODINGS = ["cp1252", "mac_roman", "cp850"]
_WESTERN_CHARACTERS = set("éÉèêëàáâãäåæçíìîïñóòôõöøúùûüßÄÅÖØÜÁÇÑÓ’‘“”–—•×\xa0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\ufe0f\ufe0e"))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """Text in any common encoding, tidied."""
    text = _TERMINAL_COLOUR.sub("", _decode(data).rstrip("\0"))
    if len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise UnreadableText("This is not a kind of file that deckcheck reads.")
    return tidy(text)


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no invisible characters."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", text)).translate(_INVISIBLE)
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode())


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.count(0) > len(data) // 4:
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # A list has too few accents for statistics, so first try the encodings of the games' own languages.
    text = max((data.decode(encoding, "replace") for encoding in _WESTERN_ENCODINGS), key=_western_share)
    if _western_share(text) >= 0.7:
        return text
    from charset_normalizer import from_bytes

    return str(from_bytes(data).best() or text)


def _western_share(text: str) -> float:
    unusual = [character for character in text if not character.isascii()]
    # Mac's apostrophe is Windows' Õ and the reverse, so a letter counts for a little less than a common é or ’.
    weights = [1 if character in "é’" else 0.8 * (character in _WESTERN_CHARACTERS) for character in unusual]
    return sum(weights) / max(len(weights), 1)


def split_table(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise UnreadableText(f"The table could not be read: {error}.") from error


def likely_separators(text: str) -> list[str]:
    """The separators in the text, the one on most lines first. Excel's `sep=` line settles it."""
    if declared := re.match(r'"?sep=(.)', text, re.IGNORECASE):
        return [declared[1]]
    lines = Counter(separator for line in text.split("\n") for separator in SEPARATORS if separator in line)
    return sorted(lines, key=lambda separator: (-lines[separator], SEPARATORS.index(separator)))


def parse_xml(text: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root: Element = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text).strip())
    except DefusedXmlException as error:
        raise UnreadableText("The XML declares entities, which deckcheck refuses. Export the file again.") from error
    except ElementTree.ParseError as error:
        raise UnreadableText(f"The XML is cut off or damaged ({error}). Export the file again.") from error
    return root
