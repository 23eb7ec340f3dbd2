"""Tell what a file is from its content, since endings lie."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits

Kind = Literal["text", "spreadsheet", "picture", "pdf", "zip"]
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\0\0\0\0|....ftyp(hei|hev|mif1|msf1|avif)",
    re.DOTALL,
)
_LIMITS: dict[Kind, tuple[int, str]] = {
    "text": (limits.TEXT_BYTES, "a typed list"),
    "spreadsheet": (limits.SPREADSHEET_UNPACKED_BYTES, "a spreadsheet"),
    "picture": (limits.PICTURE_BYTES, "a picture"),
    "pdf": (limits.PDF_BYTES, "a PDF"),
    "zip": (limits.ZIP_UNPACKED_BYTES, "a zip"),
}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
HEAD_BYTES = 4096
# An office file is a zip too. The name of its first member tells them apart.
_FIRST_MEMBER_NAME = 30
_OFFICE_PART = re.compile(rb"\[Content_Types\]|_rels/|docProps/|xl/|word/|mimetype|customXml/|\[trash\]/")
_OTHER_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ|BZh\d1AY|.{257}ustar", re.DOTALL)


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
        with opened(path) as file:
            return cls.from_file(os.fspath(path), file, os.fstat(file.fileno()).st_size)

    @classmethod
    def from_file(cls, name: str, file: IO[bytes], size: int) -> "Document":
        """Refuses a file that is too large before it is read."""
        head = file.read(HEAD_BYTES)
        kind = sniff(head)
        # A form's answers are text too. One list's own limit is checked when it is read.
        limit, what = (limits.FORM_BYTES, "a table") if kind == "text" and may_hold_lists(head) else _LIMITS[kind]
        limits.check_bytes(size, limit, what)
        # A pipe has no size, and reading "up to the limit" would set that much memory aside.
        return cls(name, head + file.read(size or min(limit, limits.PICTURE_BYTES)))

    def kind(self) -> Kind:
        kind = sniff(self.data[:HEAD_BYTES])
        limits.check_bytes(len(self.data), *_LIMITS[kind])
        return kind

    def text(self) -> str:
        try:
            return textfiles.decode(self.data)
        except UnreadableText as error:
            raise InputError(f"{error} Give it a photo, a PDF, text, CSV or XLSX.") from error


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112
            raise InputError("The folder holds no files.") from error
        raise InputError(f"The file could not be opened: {getattr(error, 'strerror', error)}.") from error


def files_under(folder: str | os.PathLike[str]) -> Iterator[str]:
    """A folder's files in name order, without those that the system hides."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(is_visible, folders))
        yield from (os.path.join(parent, name) for name in sorted(filter(is_visible, files)))  # noqa: PTH118


def is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def is_tiff(data: bytes) -> bool:
    return data.startswith((b"II*\0", b"MM\0*"))


def may_hold_lists(head: bytes) -> bool:
    """Whether it has a cell in quotation marks, as one of several lines must be, or a very long one."""
    return bool(re.search(rb'[,;\t\n]\0?("|[^\r\n]{120})', head)) and not head.lstrip().startswith((b"{", b"[", b"<"))


def sniff(head: bytes) -> Kind:
    if _PICTURE.match(head):
        return "picture"
    if head.startswith(b"PK\x03\x04"):
        return "spreadsheet" if _OFFICE_PART.match(head, _FIRST_MEMBER_NAME) else "zip"
    if head.startswith(b"PK\x05\x06"):
        return "zip"
    if _OTHER_ARCHIVE.match(head):
        raise InputError("deckcheck opens only zip archives. Unpack this one, and give it the folder.")
    if b"%PDF-" in head[:1024]:
        return "pdf"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Office file. Save it as XLSX or CSV, with no password.")
    if head.startswith(b"{\\rtf"):
        raise InputError("This is rich text (RTF). Save it as plain text, or paste the list.")
    return "text"
