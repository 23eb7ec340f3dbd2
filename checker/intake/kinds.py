"""Tell what a file is from its first bytes, since endings lie."""

import re
from functools import lru_cache
from typing import Literal

import puremagic

from checker.errors import InputError
from checker.intake import limits

Kind = Literal["text", "spreadsheet", "picture", "pdf", "zip"]
HEAD_BYTES = 4096
_KINDS: dict[str, Kind] = {".zip": "zip"}
_KINDS |= dict.fromkeys([".jpg", ".png", ".gif", ".webp", ".tiff", ".bmp", ".heic", ".heif", ".avif"], "picture")
_REFUSALS = {
    ".doc": "This is an old or password-protected Office file. Save it as XLSX or CSV, with no password.",
    ".rtf": "This is rich text (RTF). Save it as plain text, or paste the list.",
} | dict.fromkeys(
    [".rar", ".7z", ".gz", ".xz", ".bz2", ".tar"],
    "deckcheck opens only zip archives. Unpack this one, and give it the folder.",
)
_LIMITS: dict[Kind, tuple[int, str]] = {
    "text": (limits.TEXT_BYTES, "a typed list"),
    "spreadsheet": (limits.SPREADSHEET_UNPACKED_BYTES, "a spreadsheet"),
    "picture": (limits.PICTURE_BYTES, "a picture"),
    "pdf": (limits.PDF_BYTES, "a PDF"),
    "zip": (limits.ZIP_UNPACKED_BYTES, "a zip"),
}
# An office file is a zip too. The name of its first member, from the 30th byte on, tells them apart.
_OFFICE_FILE = re.compile(rb"(?s).{30}(\[Content_Types\]|_rels/|docProps/|xl/|word/|mimetype|customXml/|\[trash\]/)")
_JSON_RECORDS = re.compile(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"')
# Some phones mark a HEIF photo in ways that the library does not know.
puremagic.magic_header_array += [puremagic.PureMagic(brand, 4, ".heif", "", "") for brand in (b"ftypmif1", b"ftypmsf1")]


@lru_cache(maxsize=8)
def kind_of(head: bytes) -> Kind:
    """The kind of a file that begins with these HEAD_BYTES. Raises `InputError` for a kind that we refuse."""
    try:
        extensions = [match.extension for match in puremagic.magic_string(head)]
    except (puremagic.PureError, ValueError):
        extensions = []
    # Typed text has no zero byte, and may hold a signature by chance: a title that begins with "BM" is no bitmap.
    for extension in (own for own in extensions if b"\0" in head or own in (".zip", ".rtf")):
        if extension in _REFUSALS:
            raise InputError(_REFUSALS[extension])
        if extension in _KINDS:
            return "spreadsheet" if extension == ".zip" and _OFFICE_FILE.match(head) else _KINDS[extension]
    return "pdf" if b"%PDF-" in head[:1024] else "text"  # a PDF may have other bytes before its signature


def may_be_a_form(head: bytes) -> bool:
    """Whether text has a cell in quotation marks, as a cell of several lines must be, or a very long one."""
    return bool(re.search(rb'[,;\t\n]\0?("|[^\r\n]{120})', head)) and not head.lstrip().startswith((b"{", b"[", b"<"))


def check_size(head: bytes, size: int, as_one_list: bool = False) -> None:
    """Refuse a file that is too large for its kind. Text that may hold several lists may be larger."""
    if kind_of(head) == "text" and may_be_a_form(head) and not as_one_list:
        limits.check_bytes(size, limits.FORM_BYTES, "a table")
    elif kind_of(head) == "text" and _JSON_RECORDS.match(head) and not as_one_list:
        limits.check_bytes(size, limits.JSON_BYTES, "a JSON file")
    else:
        limits.check_bytes(size, *_LIMITS[kind_of(head)])
