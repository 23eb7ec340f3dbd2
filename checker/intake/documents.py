"""Tell what a file is from its content, since endings lie."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits

Kind = Literal["text", "spreadsheet", "picture", "pdf"]
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\0\0\0\0|....ftyp(hei|hev|mif1|msf1|avif)",
    re.DOTALL,
)
_LIMITS: dict[Kind, tuple[int, str]] = {
    "text": (limits.TEXT_BYTES, "a typed list"),
    "spreadsheet": (limits.SPREADSHEET_UNPACKED_BYTES, "a spreadsheet"),
    "picture": (limits.PICTURE_BYTES, "a picture"),
    "pdf": (limits.PDF_BYTES, "a PDF"),
}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_HEAD_BYTES = 1024


@dataclass(frozen=True)
class Document:
    """The content of one input, and the name that its report goes by."""

    name: str
    data: bytes = field(repr=False)

    @classmethod
    def from_text(cls, text: str, name: str = "text") -> "Document":
        return cls(name, text.encode("utf-8", "replace"))

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> "Document":
        try:
            with Path(path).open("rb") as file:
                head = file.read(_HEAD_BYTES)
                limit, what = _LIMITS[_sniff(head)]
                limits.check_bytes(os.fstat(file.fileno()).st_size, limit, what)
                # A pipe has no size, and reading "up to the limit" would set that much memory aside.
                rest = file.read() if Path(path).is_file() else file.read(min(limit, limits.PICTURE_BYTES))
                return cls(os.fspath(path), head + rest)
        except OSError as error:
            raise InputError(f"The file could not be opened: {error.strerror}.") from error

    def kind(self) -> Kind:
        kind = _sniff(self.data[:_HEAD_BYTES])
        limits.check_bytes(len(self.data), *_LIMITS[kind])
        return kind

    def text(self) -> str:
        try:
            return textfiles.decode(self.data)
        except UnreadableText as error:
            raise InputError(f"{error} Give it a photo, a PDF, text, CSV or XLSX.") from error


def files_under(folder: str | os.PathLike[str]) -> Iterator[str]:
    """A folder's files in name order, without those that the system hides."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(_is_visible, folders))
        yield from (os.path.join(parent, name) for name in sorted(filter(_is_visible, files)))  # noqa: PTH118


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def _sniff(head: bytes) -> Kind:
    if _PICTURE.match(head):
        return "picture"
    if head.startswith(b"PK\x03\x04"):
        return "spreadsheet"
    if b"%PDF-" in head:
        return "pdf"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Office file. Save it as XLSX or CSV, with no password.")
    if head.startswith(b"{\\rtf"):
        raise InputError("This is rich text (RTF). Save it as plain text, or paste the list.")
    return "text"
