"""Zips. Members are read into memory one at a time, and never written to disk."""

import re
import zipfile
import zlib
from typing import IO

from checker.errors import InputError
from checker.intake import limits
from checker.intake.documents import Document, is_visible
from checker.intake.kinds import HEAD_BYTES, kind_of

_ARCHIVE_NAME = re.compile(r"(?i)\.(zip|7z|rar|tar|tgz|gz|bz2|xz)$")
_NESTED = "An archive inside a zip is past the limit: deckcheck opens no nested archive. Unpack it first."
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError)
_ENCRYPTED = 0x1


class Archive:
    """A zip, opened within the limits. Its `members` are its visible files, in order of name."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = zipfile.ZipFile(file)
        except (*_DAMAGED, NotImplementedError) as error:
            raise InputError("The zip is damaged or cut off. Make or download it again.") from error
        files = [member for member in self._zip.infolist() if not member.filename.endswith(("/", "\\"))]
        if len(files) > limits.ZIP_FILES:
            raise InputError(f"This is over the limit of {limits.ZIP_FILES:,} files for a zip. Split it.")
        limits.check_bytes(sum(member.file_size for member in files), limits.ZIP_UNPACKED_BYTES, "an unpacked zip")
        shown = [file for file in files if all(step in (".", "..") or is_visible(step) for step in _steps(file))]
        self.members = sorted(shown, key=lambda member: member.filename)
        if any(_ARCHIVE_NAME.search(member.filename) for member in self.members):
            raise InputError(_NESTED)
        if not self.members:
            raise InputError("The zip holds no files.")

    def read(self, member: zipfile.ZipInfo) -> Document:
        if ".." in _steps(member) or re.match(r"[/\\]|[A-Za-z]:[/\\]", member.filename):
            raise InputError("This file's path leads out of the zip, so it was left out. Zip the folder again.")
        if member.flag_bits & _ENCRYPTED:
            raise InputError("This file in the zip needs a password. Unpack the zip, and give the folder.")
        try:
            with self._zip.open(member) as file:
                if kind_of(file.read(HEAD_BYTES)) == "zip":
                    raise InputError(_NESTED)
                file.seek(0)
                return Document.from_file(member.filename, file, member.file_size)
        except (*_DAMAGED, RuntimeError) as error:
            raise InputError("This file in the zip is damaged, or packed in an unusual way. Unpack the zip.") from error


def _steps(member: zipfile.ZipInfo) -> list[str]:
    return re.split(r"[/\\]", member.filename)
